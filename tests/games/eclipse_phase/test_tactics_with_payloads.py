"""Tactics value a weapon that does no damage but carries a toxin."""

import pytest

from rollunder.analysis.batch import play_fight
from rollunder.encounters.load import encounter_from


@pytest.mark.parametrize(("body", "used"), [("biomorph", True), ("synthmorph", False)])
def test_a_dart_is_fired_at_a_foe_that_its_toxin_can_affect(body, used):
    dart = {"name": "light pistol", "damage": "0", "payload": "Twitch"}
    ada = {"name": "Ada", "durability": 30, "skills": {"kinetic weapons": 70}, "weapons": [dart]}
    foe = {"name": "Bo", "durability": 30, "body": body, "tactics": {"order": "pass"}}
    encounter = encounter_from({"system": "eclipse-phase", "sides": {"A": [ada], "B": [foe]}}, None)
    assert bool(play_fight(encounter.game, encounter.new_state(), 1, 1).fighters[0].fired) == used
