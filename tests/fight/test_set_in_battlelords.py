"""What is typed over a Battlelords figure is the figure, however hurt or worn the fighter."""

import pytest

from tests.support import table

VETERAN = {
    "name": "Ada",
    "body_points": 20,
    "damage": 8,
    "armor": {"threshold": 5, "absorption": 40, "integrity": 30}
    | {"absorption_lost": 9, "integrity_lost": 4},
    "power_points": 9,
    "power_points_spent": 4,
    "bris": 3,
    "bris_used": 1,
    "skills": {"climbing": 2},
}
FIELDS = (
    "size", "sprint", "initiative_modifier", "defensive_modifier", "dexterity_bonus",
    "agility_bonus", "damage_bonus", "resurrection", "power_points", "bris", "damage", "fitness",
)  # fmt: skip


def veteran():
    sides = {"Blue": [VETERAN], "Red": [{"name": "Bo", "body_points": 10}]}
    return table({"system": "battlelords", "sides": sides}).play("Ada set injury smashed foot")


def shown(ada):
    return {
        **{field: getattr(ada, field) for field in FIELDS},
        **ada.armor,
        **{f"armor {key}": figure for key, figure in ada.armor.items()},
        **ada.skills,
        "body points": ada.full_body_points,
    }


@pytest.mark.parametrize("figure", [5, 9])
def test_every_figure_reads_back_as_it_was_typed(figure):
    fight = veteran()
    for key in shown(fight["Ada"]):
        assert shown(fight.play(f"Ada set {key} {figure}")["Ada"])[key] == figure, key


def test_a_figure_that_an_injury_rules_out_is_refused():
    fight = veteran().play("Ada set injury compound leg fracture")
    assert "limits the sprint to 1 m" in fight.refused("Ada set sprint 5")
    assert "60" in fight.refused("Ada set fitness 90")
