"""A sheet with its ego apart from its morph."""

import pytest

from rollunder.core.errors import Refusal
from rollunder.games.eclipse_phase.game import GAME
from tests.support import table

START = ("dice initiative=90,10", "start")
EGO = {"aptitudes": {"coo": 15, "ref": 15, "som": 20}, "skills": {"fray": 50, "kinetic": 45}}


def with_ada(**sheet):
    ada = {"name": "Ada", "player": True, "ego": EGO, "morph": "Olympian"} | sheet
    ada = {key: value for key, value in ada.items() if value is not None}
    sides = {"Firewall": [ada], "Raiders": [{"name": "Bo", "stock": "Soldier"}]}
    return table({"system": "eclipse-phase", "sides": sides})


def aptitudes(fight, names="coo ref som"):
    return [fight["Ada"].aptitudes[name] for name in names.split()]


def workings(fight):
    return dict(GAME.workings(fight.fight.state, fight["Ada"].raw))


def test_an_aptitude_is_the_egos_plus_the_catalogs_fixed_bonus_and_skills_follow():
    fight = with_ada()
    assert aptitudes(fight, "coo ref som wil") == [20, 20, 30, 15]
    assert fight["Ada"].skills == {"fray": 55, "kinetic": 50}


def test_the_sheet_lists_what_is_carried_and_each_other_morph():
    tank = {
        "name": "Tank",
        "morph": "Flat",
        "damage": 7,
        "weapons": ["knife"],
        "gear": ["2 flares"],
    }
    gun = {"name": "heavy pistol", "spare": {"regular": 32, "zap": 16}}
    rows = workings(with_ada(weapons=[gun], gear=["rope"], counters={"rez": 3}, morphs=[tank]))
    assert rows["Spare rounds"] == "heavy pistol: 32 regular, 16 zap"
    assert (rows["Gear"], rows["Counters"]) == ("rope", "rez 3")
    assert rows["Spare: Tank"] == "Flat, 7 damage, knife, flares x2"


def test_a_stated_bonus_replaces_the_catalogs():
    assert aptitudes(with_ada(morph_bonus={"Reflexes": 10})) == [15, 25, 20]


def test_the_maximum_comes_before_implants_and_a_skill_falls_with_its_aptitude():
    ego = {"aptitudes": {"som": 28}, "skills": {"blades": 60}}
    fight = with_ada(ego=ego, morph="Flat", implants=["Muscle Augmentation"])
    assert (aptitudes(fight, "som"), fight["Ada"].skills) == ([25], {"blades": 57})
    parts = workings(fight)
    assert parts["SOM"] == "25 = ego 28, held to the maximum of 20, Muscle Augmentation +5"
    assert parts["Skills"] == "Blades 57 = ego 60, morph -8, Muscle Augmentation +5"


def test_a_morph_may_have_one_lower_maximum_and_bonuses_to_skills():
    strong = {"aptitudes": {"som": 30, "cog": 30}, "skills": {"swimming": 40}}
    assert aptitudes(with_ada(ego=strong, morph="Neotenic"), "som cog") == [20, 30]
    assert with_ada(ego=strong, morph="Octomorph")["Ada"].skills == {"swimming": 70}


@pytest.mark.parametrize(
    "sheet",
    [
        {},
        {"implants": ["Reflex Boosters"]},
        {"morph_bonus": {"ref": 10}},
        {"morph_bonus": {"ref": 20}},
    ],
)
def test_a_reapers_reflex_boosters_count_once(sheet):
    fight = with_ada(morph="Reaper", **sheet)
    assert (aptitudes(fight, "ref"), fight["Ada"].speed) == ([35], 2)


def test_a_furys_speed_is_its_neurachem():
    assert with_ada(morph="Fury", implants=["Neurachem", "Neurachem 1"])["Ada"].speed == 2


def test_a_sheet_of_final_totals_takes_no_bonus_or_maximum():
    fight = with_ada(ego=None, aptitudes={"som": 35}, skills={"blades": 50})
    assert (aptitudes(fight), fight["Ada"].skills) == ([15, 15, 35], {"blades": 50})
    assert "morph_bonus" not in fight["Ada"].raw.card.spec


def test_a_bonus_of_the_players_choice_is_asked_for_until_it_is_stated():
    assert "+5 to 1 aptitude of the player's choice" in with_ada().play(*START).text()
    assert workings(with_ada(morph="Exalt"))["Not yet chosen"] == "+5 to 3 aptitudes"
    stated = with_ada(morph_bonus={"coo": 5, "ref": 5, "som": 10, "wil": 5})
    assert "player's choice" not in stated.play(*START).text()


@pytest.mark.parametrize("total", [0, 3, 22, 30, 36])
def test_what_is_typed_over_an_aptitude_becomes_the_total(total):
    fight = with_ada(implants=["Reflex Boosters"]).play(f"Ada set ref {total}")
    assert (aptitudes(fight, "ref"), fight["Ada"].skills["fray"]) == ([total], total + 35)
    assert aptitudes(with_ada().play(f"Ada set som {total}"), "som") == [total]


def test_what_is_typed_over_a_skill_becomes_the_total_and_the_ego_keeps_it():
    fight = with_ada().play("Ada set fray 70", "Ada set skill blades 50")
    assert fight["Ada"].skills == {"fray": 70, "kinetic": 50, "blades": 50}
    assert fight["Ada"].ego["skills"] == {"fray": 65, "kinetic": 45, "blades": 40}
    assert "blades" not in fight.play("Ada set blades default")["Ada"].skills


def test_the_egos_own_figure_can_be_set():
    fight = with_ada().play("Ada set ego fray 60", "Ada set ego ref 20")
    assert (aptitudes(fight, "ref"), fight["Ada"].skills["fray"]) == ([25], 70)


def test_a_weapon_uses_the_egos_specialization():
    ego = {"skills": {"kinetic weapons": 40, "kinetic weapons (pistols)": 50}}
    assert with_ada(ego=ego, weapons=["heavy pistol"])["Ada"].raw.sheet.weapons[0].skill.total == 55


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        ({"skills": {"fray": 1}}, "has its skills there"),
        ({"ego": None, "morph_bonus": {"ref": 5}}, "needs an 'ego'"),
        ({"ego": None, "morphs": ["Fury"]}, "needs an 'ego'"),
        ({"morph_bonus": {"luck": 5}}, "'luck' is not known"),
        ({"morphs": ["Fury", "Fury"]}, "Two morphs are called"),
        ({"morphs": ["Furry thing"]}, "not in the catalog"),
        ({"morphs": [{"morph": "Fury", "moxie": 3}]}, "belongs to the character"),
        ({"morphs": [{"morph": "Fury", "morphs": ["Case"]}]}, "morphs"),
        ({"morphs": ["Fury"] * 21}, "past the limit of 20"),
    ],
)
def test_a_sheet_that_could_mean_two_things_is_refused(sheet, cause):
    with pytest.raises(Refusal, match=cause):
        with_ada(**sheet)
