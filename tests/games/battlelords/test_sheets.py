"""Derived figures, replaceable tables, and sheets that are refused."""

import pytest

from rollunder.core.errors import Refusal
from tests.games.battlelords.kit import before_start, chances, gun, sides, started, sword, who
from tests.support import encounter

BY_TENS = {
    ("dexterity", "dexterity_bonus"): "-40 -20 -10 -5 -2 0 0 1 2 4 6 8 10 11 12",
    ("strength", "damage_bonus"): "-4 -2 -1 0 0 0 1 1 2 2 3 3 4 5 6",
    ("constitution", "deaths_door"): "-5 -6 -7 -8 -9 -10 -10 -11 -12 -13 -14 -15 -16 -17 -18",
    ("constitution", "resurrection"): "30 35 40 45 50 55 60 65 70 75 80 85 90 95 100",
}
AGILITIES = "14 22 30 38 46 62 70 78 86 94 102 110 118 126 130 134 138 142 146 150"
BY_AGILITY = {
    "initiative_modifier": "25 10 8 4 2 0 0 0 -1 -1 -2 -2 -3 -3 -4 -4 -5 -5 -6 -7",
    "defensive_modifier": "100 80 60 40 20 0 0 -2 -4 -6 -8 -10 -12 -14 -16 -18 -20 -22 -24 -26",
    "agility_bonus": "-25 -15 -10 -6 -2 0 2 4 6 8 10 12 14 16 18 20 22 24 26 28",
}
COLUMNS = [(*keys, range(10, 151, 10), row) for keys, row in BY_TENS.items()] + [
    ("agility", key, list(map(int, AGILITIES.split())), row) for key, row in BY_AGILITY.items()
]


@pytest.mark.parametrize(("score", "key", "bounds", "row"), COLUMNS)
def test_each_score_up_to_a_bound_gives_that_columns_figure(score, key, bounds, row):
    figures = list(map(int, row.split()))
    scores = [*bounds, *(bound + 1 for bound in bounds)]
    sheets = [who(f"F{at}", **{score: value}) for at, value in enumerate(scores)]
    fighters = before_start(sheets, who("Bo", **{key: -33 if key == "deaths_door" else 33})).json()[
        "fighters"
    ]
    assert [fighters[sheet["name"]][key] for sheet in sheets] == figures + figures[1:] + figures[
        -1:
    ]
    assert abs(fighters["Bo"][key]) == 33


@pytest.mark.parametrize(
    ("race", "sprint", "size", "mental", "fire"),
    [
        ("Chatilian", 7, 4, 80, 15), ("Cizerack", 20, 4, 28, 30), ("Eridani", 10, 4, 65, 10),
        ("gen human", 9, 4, 50, 20), (None, 8, 4, 45, 20), ("Mazian", 2, 1, 24, 12),
        ("Mutzachan", 6, 4, 65, 60), ("Orion Rogue", 8, 4, 35, 20), ("Phentari", 12, 4, 40, 10),
        ("Python", 7, 8, 10, 8), ("Ram Python", 7, 8, 8, 12), ("Zen Rigeln", 8, 4, 30, 20),
    ],
)  # fmt: skip
def test_a_race_gives_sprint_size_and_saves(race, sprint, size, mental, fire):
    al = before_start(who("Al", race=race), who("Bo"))["Al"]
    assert (al.sprint, al.size, al.saves) == (sprint, size, {"mental": mental, "fire": fire})


def test_an_encounter_replaces_whole_tables_and_single_entries():
    tables = {
        "range brackets": [30],
        "situations": {"Fog": -7},
        "races": {"Golem": {"sprint": 3, "size": 6}},
        "criticals": [{"up_to": 4, "name": "Dent"}, {"up_to": 6, "name": "Crack", "days": 2}],
    }
    al = who("Al", gun(accuracy=[70, 10], damage=50))
    fight = started(al, who("Bo", race="Golem"), tables=tables, conditions=["fog"])
    assert "d6" in fight.play("Al shoot Bo dark").refused("dice attack=1 critical=7", "go")
    fight.play("dice attack=1 critical=5", "go")
    assert (chances(fight), fight["Bo"].injuries) == ([70 + 10 - 7 - 20], ["Crack"])
    assert "Stand-in" not in fight.text()


def test_the_log_repeats_the_label_of_a_stand_in():
    fight = started(who("Al", gun(stand_in="its damage")), who("Bo", race="Ram Python"))
    text = fight.play("Al shoot Bo", "dice attack=99", "go").text()
    assert "[Stand-in: its damage.]" in text
    assert "size (stand-in) +20" in text


@pytest.mark.parametrize(
    ("sheet", "keys", "words"),
    [
        (who("Al", race="Pyton"), {}, "Did you mean 'Python'"),
        (who("Al", gun(accuracy=None)), {}, "'accuracy' is missing"),
        (who("Al", gun(rof="1/2")), {}, "whole number"),
        (who("Al", gun(parry=5)), {}, "has no 'parry'"),
        (who("Al", sword(attacks="2/3")), {}, "not a rate"),
        (who("Al", gun(), gun()), {}, "Two of its weapons"),
        (who("Al", gun(), tactics={"order": "shoot with riffle"}), {}, "Did you mean 'rifle'"),
        (who("Al", gun(rof=1), tactics={"order": "shoot burst"}), {}, "ROF 1"),
        (who("Al"), {"conditions": ["drak"]}, "Did you mean 'dark'"),
        (who("Al"), {"rules": {"change_target": "fre"}}, "Did you mean 'free'"),
        (who("Al"), {"tables": {"range_brackets": [9, 5]}}, "more than the row before"),
        (who("Al"), {"tables": {"cover": {"up_to": [1, 2], "modifier": [0]}}}, "needs 2 figures"),
        (who("Al"), {"tables": {"attack_matrix": [{"segments": [1, 1, 0]}]}}, "add up to 1"),
    ],
)
def test_a_bad_sheet_or_table_is_refused_with_its_cause(sheet, keys, words):
    with pytest.raises(Refusal, match=words):
        encounter(sides(sheet, who("Bo"), **keys)).new_state()


def test_workings_say_where_each_figure_comes_from():
    fight = before_start(who("Al", sword(stand_in=True), strength=110, deaths_door=-9), who("Bo"))
    rows = dict(fight.fight.game.workings(fight.fight.state, fight["Al"].raw))
    assert (rows["Damage bonus"], rows["Death's Door"]) == ("+3 (Strength 110)", "-9 (stated)")
    assert "4 attacks a round" in rows["sword"]
    assert "stand-in" in rows["sword"]
