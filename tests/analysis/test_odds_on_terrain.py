"""On a map, exact odds agree with the same action played out many times."""

import math

import pytest

from rollunder.analysis.odds import odds_of
from rollunder.core.dice import SeededDice
from rollunder.core.stream import seeded
from rollunder.games.battlelords.rules import turns
from tests.games.battlelords import kit
from tests.games.eclipse_phase.arena import KNIFE, RIFLE, arena
from tests.games.hold import AT_THE_DOOR, INSIDE, OUTSIDE, crates, hatch, port, zone

PLAYED = 1200
FRAG = {"name": "frag", "kind": "grenade", "damage": "1d10+4", "ranges": [30, 40, 50, 60]}
PISTOL = RIFLE | {"damage": "1d10+4"}
SMALL_BLAST = [{"up_to": 3, "fragments": 1}]
DOOR = hatch(armor=1, durability=4)


def agree(fight, line, finish):
    """Each mean damage is within four standard errors of the exact one."""
    game, (state, action) = fight.fight.game, fight.fight.read(line)
    odds = odds_of(game, state, action)
    assert odds.exact
    dice, dealt = SeededDice(seeded(1)), {}
    for _ in range(PLAYED):
        after = state.copy()
        after.dice = dice
        action.apply(after)
        finish(after)
        ground = after.battlefield
        harm = {one.name: one.damage for one in after.fighters}
        harm |= {one.name: ground.damage_to(one) for one in ground.terrain.features}
        for name, damage in harm.items():
            dealt[name] = dealt.get(name, 0) + damage
    assert {name for name in dealt if dealt[name]} <= odds.targets.keys()
    assert any(dealt.values())
    for name, found in odds.targets.items():
        mean = odds.mean(name)
        variance = sum((value - mean) ** 2 * chance for value, chance in found["damage"].items())
        assert abs(dealt[name] / PLAYED - mean) <= 4 * math.sqrt(variance / PLAYED), name


@pytest.mark.parametrize(
    ("drawn", "at", "line"),
    [
        (crates() | zone(conditions=["dim"]), OUTSIDE, "shoot Bo with rifle single"),
        (DOOR, OUTSIDE, "shoot Bo with rifle single through"),
        (port(armor=2), OUTSIDE, "shoot Bo with rifle semi"),
        (port(), [13, 0], "throw frag at -60,0 anyway range 5"),
        (hatch(state="open"), OUTSIDE, "throw frag at Bo"),
        (DOOR, OUTSIDE, "shoot Hatch with rifle semi"),
        (DOOR, AT_THE_DOOR, "strike Hatch"),
        (DOOR, [13, 0], "throw frag at Hatch"),
    ],
)
@pytest.mark.slow
def test_eclipse_phase_odds_agree_with_play(drawn, at, line):
    ada = {"at": at, "weapons": [PISTOL, KNIFE, FRAG]}
    fight = arena(ada, {"at": INSIDE}, {"at": [11, 3]}, map=drawn)
    agree(fight, f"Ada {line}", lambda state: None)


@pytest.mark.parametrize(
    ("drawn", "at", "line"),
    [
        (crates(), OUTSIDE, "shoot Rex"),
        (DOOR, OUTSIDE, "shoot Rex burst through"),
        (DOOR, AT_THE_DOOR, "open Hatch then shoot Rex burst"),
        (port(armor=2), OUTSIDE, "shoot Rex auto"),
        (port(), [13, 0], "throw at -9,0"),
        (DOOR, OUTSIDE, "shoot Hatch burst then shoot Hatch"),
        (DOOR, [14, 0], "move to 11,0 then fight Hatch with unarmed"),
    ],
)
@pytest.mark.slow
def test_battlelords_odds_agree_with_play(drawn, at, line):
    ada = kit.who("Ada", kit.gun(damage="1d8"), kit.grenade(blast=SMALL_BLAST), at=at)
    fight = kit.started(ada, [kit.who("Rex", at=INSIDE), kit.who("Sal", at=[11, 3])], map=drawn)
    agree(fight, f"Ada {line}", turns.resolve_round)
