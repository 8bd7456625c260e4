"""Merging, one trial for each target and sampling must all leave the odds as they are."""

import gc
import json
from collections import Counter, defaultdict
from fractions import Fraction

import pytest

from rollunder.analysis.enumerator import Allowance, EveryWay
from rollunder.analysis.odds import Budget, odds_of
from rollunder.core.dice import SeededDice
from rollunder.core.errors import Illegal
from rollunder.core.fighter import DEAD, STUNNED
from rollunder.core.snapshot import encode
from rollunder.core.stream import seeded
from tests.analysis.sheets import KNIFE, RIFLE, fighter, skirmish
from tests.support import table

SMALL = {"damage": "1d2+5"}
ARSENAL = [
    {"name": "pistol", "modes": "sa bf fa", **SMALL},
    {"name": "zeroer", "modes": "sa", "zeroes": True, **SMALL},
    {"name": "popper", "modes": "ss", "proximity": True, **SMALL},
    {"name": "zapper", "kind": "beam", "modes": "sa", "shock": True, **SMALL},
    {"name": "pain ray", "kind": "beam", "modes": "sa", "special": "agony", **SMALL},
    {"name": "sprayer", "kind": "spray", "modes": "sa", "ranges": [2, 20], **SMALL},
    {"name": "grenade", "kind": "grenade", "ammo": 1, **SMALL},
    {"name": "seeker", "kind": "seeker", "modes": "sa", "damage": "7"},
    KNIFE | SMALL,
]
ABLATIVE = [{"name": "patches", "energy": 2, "kinetic": 2, "special": "ablative"}]


def crowd(rules="quick"):
    ours = [fighter("Ada", *ARSENAL, at=[0, 0], moxie=1, sleights=["psychic stab"])]
    theirs = [
        fighter("Bo", RIFLE | SMALL, at=[10, 0], durability=10, armor=ABLATIVE),
        fighter("Cy", at=[10, 1], durability=14, armor=1),
        fighter("Di", at=[2, 0], durability=12),
        fighter("Ed", at=[2, 1], durability=12),
        fighter("Far", at=[90, 0]),
    ]
    return table(skirmish(ours, theirs, rules=rules))


def outcome(state, after):
    """What the odds report, but for `hit`, which leaves no mark."""
    for old, new in zip(state.fighters, after.fighters, strict=True):
        yield (old.name, "damage"), new.damage - old.damage
        yield (old.name, "wounds"), new.wounds - old.wounds
        yield (old.name, "out"), new.down()
        yield (old.name, "dead"), new.status == DEAD
        yield (old.name, "stunned"), new.status == STUNNED


def by_brute_force(state, action):
    """The whole action on the whole fight, once for each way that the dice can fall."""
    dice, ends = EveryWay(Allowance(10**7, 600), {}), Counter()
    while True:
        after = state.copy()
        after.dice = dice
        action.apply(after)
        ends[tuple(outcome(state, after)), dice.total()] += dice.weight()
        if not dice.next_run():
            break
    found = defaultdict(Counter)
    for (end, total), weight in ends.items():
        for key, value in end:
            found[key][value] += Fraction(weight, total)
    return found


def assert_same_as_brute_force(game, command):
    state, action = game.fight.read(command)
    odds = odds_of(game.fight.game, state, action)
    assert odds.exact
    assert any(odds.mean(name) for name in odds.targets)
    for (name, key), spread in by_brute_force(state, action).items():
        if name in odds.targets:
            found = odds.targets[name][key]
            assert found == (spread if isinstance(found, dict) else spread[True]), (name, key)
        elif name != "Ada":
            assert spread == {0: 1}, f"{name} is left out, but can be hurt"


@pytest.mark.parametrize(
    ("rules", "command"),
    [
        ("quick", "shoot Bo with pistol semi"),
        ("book", "shoot Bo with pistol semi"),
        ("quick", "shoot Bo with pistol semi disarm"),
        ("quick", "shoot Bo with pistol semi moxie swap"),
        ("quick", "shoot Bo and Cy and Di with pistol auto"),
        ("quick", "shoot Bo and Cy then Cy with pistol burst -50"),
        ("quick", "shoot Bo with pistol and zeroer"),
        ("revised", "shoot Bo with zeroer"),
        ("quick", "shoot Bo then Cy with zapper"),
        ("book", "shoot Cy with zapper"),
        ("quick", "shoot Bo with pain ray"),
        ("quick", "shoot Bo with sprayer catching Cy"),
        ("quick", "shoot Bo with popper"),
        ("book", "throw grenade at Bo"),
        ("quick", "throw grenade at 5,0"),
        ("quick", "shoot Bo with seeker"),
        ("quick", "strike Di and Ed with knife"),
        ("book", "charge Bo with knife"),
        ("book", "psi Di"),
    ],
)
@pytest.mark.slow
def test_odds_equal_brute_force(rules, command):
    assert_same_as_brute_force(crowd(rules), f"Ada {command}")


def test_odds_allow_for_the_free_attack_of_suppressive_fire():
    game = crowd().play("dice initiative=50,90,4,3,2,1", "start", "Bo suppress Ada")
    game.play("Ada damage 25")
    assert_same_as_brute_force(game, "Ada shoot Cy with pistol semi once")


def test_a_burst_over_two_targets_twice_is_exact_and_agrees_with_play():
    ours, theirs = [fighter("Ada", RIFLE | SMALL)], [fighter("Bo", count=2, durability=10)]
    fight = table(skirmish(ours, theirs)).fight
    state, action = fight.read("Ada shoot Bo 1 and Bo 2 burst")
    odds, outs, tries = odds_of(fight.game, state, action), Counter(), 4_000
    for number in range(tries):
        after = state.copy()
        after.dice = SeededDice(seeded(1, number))
        action.apply(after)
        outs.update(target.name for target in after.fighters if target.down())
    assert odds.exact
    for name, findings in odds.targets.items():
        assert outs[name] / tries == pytest.approx(findings["out"], abs=0.025)


@pytest.mark.parametrize(
    ("example", "command"),
    [("airlock", "Ada shoot Bo burst"), ("showdown", "Henry shoot Fredd then shoot Fredd")],
)
@pytest.mark.slow
def test_past_its_budget_it_samples_and_agrees_within_the_error_it_states(example, command):
    fight = table(example).fight
    exact = odds_of(fight.game, *fight.read(command))
    sampled = odds_of(fight.game, *fight.read(command), Budget(10, 4_096, 600))
    assert (exact.exact, sampled.exact, sampled.samples) == (True, False, 4_096)
    assert sampled.error == pytest.approx(0.0153, abs=1e-4)
    for name, findings in exact.targets.items():
        assert sum(sampled.targets[name]["damage"].values()) == 1
        for key in ("hit", "out", "dead"):
            assert abs(sampled.targets[name][key] - findings[key]) <= 1.5 * sampled.error
        assert float(sampled.mean(name)) == pytest.approx(float(exact.mean(name)), rel=0.05)


def test_the_largest_roll_there_can_be_is_sampled_and_its_json_says_so():
    fight = table(
        skirmish([fighter("Ada", {"name": "gun", "damage": "100d1000"})], [fighter("Bo")])
    )
    small = Budget(steps=4_000, samples=2_048, seconds=0.1)
    odds = odds_of(fight.fight.game, *fight.fight.read("Ada shoot Bo"), small)
    written = json.loads(json.dumps(odds.as_json()))
    assert written["exact"] is False
    assert written["error"] > 0
    assert sum(written["targets"]["Bo"]["damage"].values()) == 1


def test_exact_chances_are_written_as_fractions():
    ours = [fighter("Ada", {"name": "gun", "damage": "1"})]
    game = table(skirmish(ours, [fighter("Bo", damage=30)]))
    assert odds_of(game.fight.game, *game.fight.read("Ada shoot Bo")).as_json() == {
        "exact": True,
        "targets": {
            "Bo": {
                "hit": "61/100",
                "out": "1",
                "dead": "0",
                "stunned": "0",
                "damage": {"0": "39/100", "1": "3/10", "6": "3/10", "11": "1/100"},
                "wounds": {"0": "99/100", "1": "1/100"},
            }
        },
    }


def test_working_out_odds_changes_nothing():
    fight = crowd("book").fight
    state, action = fight.read("Ada throw grenade at Bo")
    before = encode(state)
    odds_of(fight.game, state, action)
    assert encode(state) == before


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("Ada pass", "Only an attack"),
        ("Ada strike Bo with knife", "melee reaches 2 m"),
        ("Ada shoot Bo with zapper auto", "no 'auto' mode"),
        ("Ada throw grenade at Bo timer 2", "timed grenade"),
        ("Ada throw grenade at 0,500", "Nobody is near"),
    ],
)
def test_what_cannot_be_done_has_no_odds(command, cause):
    fight = crowd().fight
    with pytest.raises(Illegal, match=cause):
        odds_of(fight.game, *fight.read(command))


@pytest.mark.parametrize(
    ("file", "command"), [("airlock", "Bo shoot Ada"), ("showdown", "Henry shoot Fredd")]
)
def test_the_odds_leave_no_garbage_while_the_collector_rests_and_then_wake_it(file, command):
    fight = table(file).fight
    state, action = fight.read(command)
    gc.collect()
    odds_of(fight.game, state, action)
    assert gc.isenabled()
    assert gc.collect() == 0
