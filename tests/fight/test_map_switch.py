"""Switching the map off and on."""

import pytest

from tests.support import table

BODIES = {"eclipse-phase": {"durability": 30}, "battlelords": {"body_points": 10}}


def unmapped(system):
    sides = {"Blue": [{"name": "Ada"} | BODIES[system]], "Red": [{"name": "Bo"} | BODIES[system]]}
    return table({"system": system, "sides": sides})


def places(fight):
    return {name: list(fields["at"]) for name, fields in fight.json()["fighters"].items()}


@pytest.mark.parametrize("system", BODIES)
def test_the_map_comes_back_with_every_place_and_newcomers_beside_friends(system):
    fight = unmapped(system).play("set map on", "Ada set at 0,0", "Bo set at 3,4.5")
    fight.play("set map off", "add Ada named Cy", "add Bo named Di to Green", "set map on")
    assert places(fight) == {"Ada": [0, 0], "Bo": [3, 4.5], "Cy": [0, 1], "Di": [23, 0]}


@pytest.mark.parametrize("system", BODIES)
def test_a_fight_that_never_had_a_map_is_lined_up(system):
    fight = unmapped(system).play("set map off", "set map on")
    assert places(fight) == {"Ada": [-10, 0], "Bo": [10, 0]}
