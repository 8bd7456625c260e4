"""With any goals and any company, sensible tactics break no rule and replay as they were played."""

import random

import pytest

from rollunder.analysis.batch import play_fight
from rollunder.analysis.opening import opening_of
from rollunder.core.snapshot import encode
from rollunder.encounters.load import encounter_from
from rollunder.fight.fight import Fight
from rollunder.games.registry import SYSTEMS

STOCK = {
    "eclipse-phase": ["thug", "police officer", "pirate", "soldier", "async", "war machine"],
    "battlelords": ["guard", "thug", "soldier", "swordsman", "gunner", "controller"],
}
RULES = {
    "eclipse-phase": ["quick", "book", "revised"],
    "battlelords": [{}, {"change_target": "free"}, {"hit_locations": True}],
}
OWN_KEY = {"eclipse-phase": "moxie", "battlelords": "bris"}
WALLS = [[[10.5, -1.5], [10.5, 2.5]], [[14.5, 4.5], [14.5, 9.5]]]


def any_encounter(system, seed):
    draw = random.Random(f"{system} {seed}")
    sides = {
        side: [
            {
                "stock": draw.choice(STOCK[system]),
                "name": f"{side}{at}x",
                "at": [x + draw.randrange(3), at],
                OWN_KEY[system]: draw.randrange(3),
            }
            for at in range(5)
        ]
        for side, x in (("A", 0), ("B", 22))
    }
    goals = {"A": {draw.choice(["capture", "defeat"]): "B0x"}, "B": {"protect": "B1x"}}
    return encounter_from(
        {"system": system, "sides": sides, "rules": draw.choice(RULES[system])}
        | ({"goals": goals} if seed % 3 else {})
        | ({"map": {"walls": WALLS}} if seed % 2 else {})
    )


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("seed", range(6))
@pytest.mark.slow
def test_a_logged_fight_is_the_one_that_was_simulated(system, seed):
    """A replay checks each action as it would a typed one."""
    opening = opening_of(any_encounter(system, seed).snapshot())
    seasoned = opening.restore()
    for number in (1, 2):
        replayed = Fight.replay(opening, seed, number)
        ended = play_fight(replayed.game, seasoned, seed, number)
        assert ended.attacks > 0
        assert encode(replayed.state) == encode(ended)
