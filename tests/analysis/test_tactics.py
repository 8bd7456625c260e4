"""What Eclipse Phase tactics do with a slot, and that sense beats chance in both games."""

import random
from dataclasses import replace

import pytest

from rollunder.analysis.batch import play_fight
from rollunder.analysis.odds import odds_of
from rollunder.analysis.opening import opening_of
from rollunder.analysis.simulate import simulate
from rollunder.core.errors import Refusal
from rollunder.core.snapshot import encode
from rollunder.fight.fight import Fight
from rollunder.games.eclipse_phase.game import GAME
from tests.analysis.sheets import KNIFE, RIFLE, fighter, skirmish
from tests.support import encounter, table

GRENADE = {"name": "grenade", "kind": "grenade", "damage": "3d10+6", "ammo": 2}
PISTOL = {"name": "pistol", "damage": "1d10"}


def turn(ours, theirs, *before, seed=1, **top):
    """The first of ours goes first, and tactics take its slot."""
    ours = [ours[0] | {"initiative_modifier": 500}, *ours[1:]]
    return table(skirmish(ours, theirs, **top), False, seed).play("start", *before, "auto")


def events(game, kind):
    return [event for _, event in game.fight.events() if event["kind"] == kind]


def attack(game):
    """The weapon, mode and target of the first attack."""
    first = events(game, "attack")[0]
    return first["weapon"], first["mode"], game.fight.state.fighters[first["targets"][0]].name


def sources(game):
    return [modifier["source"] for modifier in game.rolls("attack")[0]["modifiers"]]


@pytest.mark.parametrize("example", ["bench-4v4", "bench-battlelords"])
@pytest.mark.parametrize("sensible", [0, 1])
@pytest.mark.slow
def test_sensible_tactics_beat_equals_who_act_at_random(example, sensible):
    fight = encounter(example)
    sheets = next(iter(fight.sides.values()))
    styles = ["sensible", "random"] if sensible == 0 else ["random", "sensible"]
    sides = {
        style: [s | {"name": f"{style} {s['name']}", "tactics": {"style": style}} for s in sheets]
        for style in styles
    }
    result = simulate(replace(fight, sides=sides).snapshot(), 200, 1, workers=1)
    assert result.interval("sensible")[0] > 0.6


def test_it_aims_the_weapon_and_mode_that_do_most():
    game = turn([fighter("Ada", PISTOL, KNIFE, RIFLE)], [fighter("Bo", armor=8)])
    assert attack(game) == ("rifle", "burst", "Bo")
    assert "aim" in sources(game)


@pytest.mark.parametrize("armor", [0, 16, 24, 32])
@pytest.mark.slow
def test_its_choice_does_nearly_the_damage_of_the_best_by_exact_odds(armor):
    sides = [fighter("Ada", RIFLE)], [fighter("Bo", armor=armor, durability=500)]
    fight, game = table(skirmish(*sides)).fight, turn(*sides)
    means = {
        (mode, trick): odds_of(GAME, *fight.read(f"Ada shoot Bo aim {mode} {trick}")).mean("Bo")
        for mode in ("semi", "burst", "auto")
        for trick in ("", "called")
    }
    chosen = attack(game)[1], "called" if "called shot" in sources(game) else ""
    assert means[chosen] >= 0.95 * max(means.values())


def test_armor_that_nothing_passes_calls_for_a_called_shot():
    assert "called shot" in sources(turn([fighter("Ada", PISTOL)], [fighter("Bo", armor=40)]))


@pytest.mark.parametrize(
    ("bo", "cy"), [({}, {"damage": 20}), ({"cover": "major"}, {}), ({"armor": 25}, {})]
)
def test_it_picks_the_foe_that_it_can_soonest_put_out(bo, cy):
    game = turn([fighter("Ada", RIFLE)], [fighter("Bo", **bo), fighter("Cy", **cy)])
    assert attack(game)[2] == "Cy"


def test_it_charges_a_foe_that_it_can_reach():
    game = turn([fighter("Ada", KNIFE, at=[0, 0])], [fighter("Bo", at=[12, 0])])
    assert "charge" in sources(game)
    assert game["Ada"].at == [10, 0]


@pytest.mark.parametrize("weapon", [KNIFE, PISTOL | {"ranges": [10]}])
def test_it_runs_at_a_foe_beyond_its_reach(weapon):
    game = turn([fighter("Ada", weapon, at=[0, 0])], [fighter("Bo", at=[50, 0])])
    assert (game["Ada"].at, game.rolls("attack"), game.json()["turn"]) == ([20, 0], [], "Bo")


def test_it_reloads_rather_than_use_a_feeble_weapon():
    game = turn([fighter("Ada", PISTOL, RIFLE | {"loaded": 0})], [fighter("Bo")])
    assert game["Ada"].ammo["rifle"] == 30


@pytest.mark.parametrize(("friend", "weapon"), [([-5, 0], "grenade"), ([28, 0], "pistol")])
def test_grenades_are_kept_off_friends(friend, weapon):
    ours = [fighter("Ada", PISTOL, GRENADE, at=[0, 0]), fighter("Al", at=friend)]
    assert attack(turn(ours, [fighter("Bo", at=[30, 0])]))[0] == weapon


def test_a_grenade_goes_where_foes_stand_together():
    theirs = [fighter("Bo", at=[0, 30]), fighter("Cy", at=[30, 0], count=3)]
    assert attack(turn([fighter("Ada", GRENADE, at=[0, 0])], theirs))[2] == "Cy 2"


def test_a_stunner_is_worth_more_than_its_damage_but_not_against_a_synthmorph():
    stunner = {"name": "stunner", "kind": "beam", "damage": "1d10/2", "shock": True}
    ada = fighter("Ada", PISTOL, stunner)
    assert attack(turn([ada], [fighter("Bo")]))[0] == "stunner"
    assert attack(turn([ada], [fighter("Bo", morph="synthmorph")]))[0] == "pistol"


def test_psi_is_used_past_armor_unless_the_strain_would_put_the_user_out():
    def used(**figures):
        ada = fighter("Ada", PISTOL, sleights=["psychic stab"], durability=60, **figures)
        game = turn([ada], [fighter("Bo", armor=40, skills={"fray": 10})])
        return attack(game)[0]

    assert used() == "unarmed"  # the touch that comes before the sleight
    assert used(damage=58) == "pistol"


def test_simple_tactics_spend_moxie_to_turn_any_miss_into_a_hit():
    ada = fighter("Ada", PISTOL, moxie=1, tactics={"style": "simple"})
    game = turn([ada], [fighter("Bo")], "dice attack=91")
    assert [(event["use"], event["reads"]) for event in events(game, "moxie")] == [("swap", 19)]


@pytest.mark.parametrize(("damage", "status"), [(14, "up"), (15, "fled")])
def test_it_flees_at_its_morale(damage, status):
    ada = fighter("Ada", PISTOL, damage=damage, tactics={"morale": 50})
    assert turn([ada], [fighter("Bo")])["Ada"].status == status


def ordered(order, *weapons, target="weakest", **figures):
    tactics = {"order": order, "target": target}
    return [fighter("Ada", *(weapons or [RIFLE]), tactics=tactics, **figures)]


@pytest.mark.parametrize(("target", "name"), [("weakest", "Cy"), ("nearest", "Di")])
def test_an_order_is_given_at_its_kind_of_target_and_ties_go_to_the_first(target, name):
    theirs = [
        fighter("Bo", at=[5, 0], damage=30),
        fighter("Cy", at=[20, 0], damage=9),
        fighter("Di", at=[9, 0], damage=9),
        fighter("Ed", at=[0, 9]),
    ]
    game = turn(ordered("shoot with rifle semi", target=target, at=[0, 0]), theirs)
    assert attack(game) == ("rifle", "semi", name)
    assert "aim" not in sources(game)


def test_an_order_is_never_wasted_on_an_infomorph():
    theirs = [{"name": "Muse", "morph": "infomorph"}, fighter("Bo")]
    assert attack(turn(ordered("shoot"), theirs))[2] == "Bo"


def test_a_random_target_is_any_foe():
    ours, theirs = ordered("shoot", target="random"), [fighter("Bo"), fighter("Cy")]
    assert {attack(turn(ours, theirs, seed=seed))[2] for seed in range(8)} == {"Bo", "Cy"}


@pytest.mark.parametrize(("loaded", "after"), [(2, 30), (3, 0)])
def test_an_order_reloads_only_when_one_attack_lacks_the_rounds(loaded, after):
    game = turn(ordered("shoot burst", RIFLE | {"loaded": loaded}), [fighter("Bo")])
    assert game["Ada"].ammo["rifle"] == after


def test_with_an_order_it_stands_still_though_nobody_is_in_reach():
    game = turn(ordered("strike", KNIFE, at=[0, 0]), [fighter("Bo", at=[9, 0])])
    assert (game["Ada"].at, len(events(game, "pass"))) == ([0, 0], 1)


@pytest.mark.parametrize(
    ("order", "kind"),
    [
        ("throw grenade", "blast"),
        ("throw with grenade", "blast"),
        ("suppress", "suppress"),
        ("defend", "defend"),
    ],
)
def test_an_order_need_not_be_a_shot(order, kind):
    assert len(events(turn(ordered(order, RIFLE, GRENADE), [fighter("Bo")]), kind)) == 1


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        ("shot burst", "Did you mean 'shoot'"),
        ("shoot with riffle", "Did you mean 'rifle'"),
        ("shoot single", "no 'single' mode"),
        ("shoot semi concentrate", "needs a beam weapon"),
        ("shoot Bo", "'Bo' does not fit"),
    ],
)
def test_a_bad_order_is_refused_when_the_encounter_is_loaded(order, cause):
    with pytest.raises(Refusal, match=f"Ada cannot follow the order.*{cause}"):
        encounter(skirmish(ordered(order), [fighter("Bo")]))


def any_fighter(draw, name):
    catalog = GAME.catalog()
    return fighter(
        name,
        *(entry["name"] for entry in draw.sample(list(catalog["weapons"].values()), 3)),
        at=[draw.randrange(30), draw.randrange(30)],
        morph=draw.choice(["biomorph", "pod", "synthmorph"]),
        armor=draw.randrange(15),
        speed=draw.randint(1, 3),
        moxie=draw.randrange(3),
        prone=draw.random() < 0.2,
        sleights=["psychic stab"] * (draw.random() < 0.3),
        tactics={"style": draw.choice(["sensible", "random"]), "morale": draw.choice([0, 30])},
    )


@pytest.mark.parametrize("seed", range(15))
@pytest.mark.slow
def test_with_any_gear_tactics_break_no_rule_and_owe_nothing_to_earlier_fights(seed):
    """A replay starts afresh, and checks each action as it would a typed one."""
    draw = random.Random(seed)
    sides = ([any_fighter(draw, f"{side}{at}x") for at in range(3)] for side in "AB")
    rules = draw.choice(["quick", "book", "revised"])
    opening = opening_of(encounter(skirmish(*sides, rules=rules)).snapshot())
    seasoned = opening.restore()
    ends = [play_fight(GAME, seasoned, seed, number) for number in range(1, 9)]
    assert ends[-1].attacks > 0
    assert encode(Fight.replay(opening, seed, 8).state) == encode(ends[-1])
