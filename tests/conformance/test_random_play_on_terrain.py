"""Among walls, whatever is typed is done or refused, and nobody ever passes through one."""

import random

import pytest

from rollunder.analysis.odds import Budget, odds_of
from rollunder.core.errors import Refusal
from rollunder.core.fighter import NOBODY
from tests.conformance.games import every_game
from tests.games.battlelords import kit
from tests.games.eclipse_phase import arena
from tests.games.hold import WALLS, crates, hatch, zone
from tests.support import table

COMMANDS = 250
FRAG = {"name": "frag", "kind": "grenade", "damage": "2d10", "ranges": [9, 15, 20, 30]}
SPRAYER = {"name": "sprayer", "kind": "spray", "damage": "2d10", "ranges": [5, 10, 20, 30]}
SHEETS = {
    "eclipse-phase": arena.sheet("", {"weapons": [arena.RIFLE, arena.KNIFE, FRAG, SPRAYER]}),
    "battlelords": kit.who("", kit.gun(), kit.sword(), kit.grenade(ammo=20)),
}
PLACES = {"Ada": [11, 0], "Al": [16, 4], "Bo": [8.5, 0], "Cy": [4, 1], "Caged": [21, -5]}
CAGE = [[20, -6], [22, -6], [22, -4], [20, -4], [20, -6]]
SITE = {
    **hatch(armor=2, durability=12),
    **crates(durability=9),
    **zone(conditions=["dark"], gravity="micro"),
    "walls": [{"points": WALLS[0], "armor": 4}],
    "windows": [{"name": "Cage", "points": CAGE}],
}
ATTACKS = {
    "eclipse-phase": [
        "shoot {} with rifle",
        "shoot {} with rifle semi through",
        "charge {}",
        "strike {} knockback",
        "strike {}",
        "throw frag at {}",
        "shoot {} with sprayer",
        "suppress {} with rifle",
        "throw frag at {} timer 1",
        "throw back",
        "smother",
    ],
    "battlelords": [
        "shoot {} burst",
        "shoot {} auto through",
        "throw at {}",
        "again",
        "open Hatch then shoot {}",
        "move to 11,1 then fight {} with unarmed",
        "run to {}",
    ],
}
COMMON = ["move to {}", "open Hatch", "close Hatch", "pass"]


def typed(system, fight, dice):
    game, state = fight.game, fight.state
    actor = state.fighters[state.turn] if state.turn != NOBODY else dice.choice(state.fighters)
    if dice.random() < 0.3:
        target = dice.choice([NOBODY, *range(len(state.fighters))])
        return fight.line(dice.choice(game.conceivable(state, actor, target)))
    point = f"{dice.randint(-2, 24)},{dice.randint(-9, 9)}"
    aim = dice.choice([*PLACES, "Hatch", "Crates", "Cage", point, point])
    waived = " anyway" if dice.random() < 0.15 else ""
    return f"{actor.name} {dice.choice(ATTACKS[system] + COMMON).format(aim)}{waived}"


@every_game
@pytest.mark.slow
def test_random_commands_break_nothing_and_nobody_gets_into_or_out_of_the_cage(system):
    sheets = [SHEETS[system] | {"name": name, "at": at} for name, at in PLACES.items()]
    sides = {"A": sheets[:2], "B": sheets[2:]}
    played = table({"system": system, "map": SITE, "sides": sides}, typed=False).play("start")
    fight, dice, done = played.fight, random.Random(system), 0
    for number in range(COMMANDS):
        line = typed(system, fight, dice)
        try:
            if number % 5 == 0:
                odds_of(fight.game, *fight.read(line), Budget(200, 2, 0.1))
        except Refusal:
            pass
        try:
            fight.act("go" if system == "battlelords" and number % 9 == 0 else line)
            done += 1
        except Refusal:
            continue
        while fight.pending:
            fight.answer({}, roll_the_rest=True)
        caged = [f.name for f in fight.state.fighters if 20 < f.x < 22 and -6 < f.y < -4]
        assert caged == ["Caged"], line
    assert done > COMMANDS / 5
    assert len(played.text(played.seat("Ada"))) < len(played.text())
