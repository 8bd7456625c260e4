"""The Eclipse Phase catalog's toxins, nanotoxins and environments, against the book's figures."""

import pytest

from rollunder.games.eclipse_phase.catalog import bundled
from tests.games.eclipse_phase.arena import RIFLE
from tests.hazards.scenes import begun, data, hazards_of, scene, table, target

NAMES = [entry["name"] for entry in bundled()["hazards"].values()]
AIR = ["Asphyxiation", "Vacuum", "Cold of space", "Toxic atmosphere", "Corrosive atmosphere"]
MEDICHINES = {"implants": ["Medichines"]}


def exposed(hazard, dice="", **bo):
    fight = scene(bo={"durability": 200, "wound_threshold": 200} | bo)
    return (fight.play(f"dice {dice}") if dice else fight).play(f"Bo suffer {hazard}")


@pytest.mark.parametrize("name", NAMES)
def test_every_hazard_of_the_book_runs_its_course_and_is_told(name):
    fight = table(data(bo={"healing": "none"}), typed=False)
    fight.play(f"Bo suffer {name}", "rest 9 hours")
    assert fight.text().startswith(f"Bo is exposed to {name}.")
    assert len(fight.json()["log"]) > 2


@pytest.mark.parametrize("name", sorted({*NAMES} - {"Nutcracker", "Underwater"}))
def test_a_synthmorph_is_safe(name):
    assert "Bo is safe" in exposed(name, morph="synthmorph").text()


@pytest.mark.parametrize("name", [*AIR, "Nervex", "CR gas"])
@pytest.mark.parametrize("suit", ["light vacsuit", {"name": "shell", "kinetic": 1, "sealed": True}])
def test_a_sealed_suit_is_safe(name, suit):
    assert "thanks to a sealed suit" in exposed(name, armor=[suit]).text()


@pytest.mark.parametrize(("damage", "laid"), [("5", []), ("6", ["Twitch"])])
def test_a_hit_that_does_damage_takes_a_toxin_past_a_seal(damage, laid):
    gun = RIFLE | {"damage": damage, "payload": "Twitch"}
    fight = begun(ada={"weapons": [gun]}, bo={"armor": ["light vacsuit"]})
    assert hazards_of(fight.play("dice attack=50 defense=98", "Ada shoot Bo"), "Bo") == laid


@pytest.mark.parametrize(
    ("implant", "name", "safe"),
    [
        ("Toxin Filters", "BTX", True),
        ("Toxin Filters", "Necrosis", False),
        ("Nanophages", "Necrosis", True),
        ("Medichines", "Oxytocin-A", True),
        ("Vacuum Sealing", "Vacuum", True),
    ],
)
def test_an_implant_stops_what_the_book_says(implant, name, safe):
    assert ("is safe" in exposed(name, implants=[implant]).text()) is safe


@pytest.mark.parametrize(("bo", "needs", "taken"), [({}, 30, 60), (MEDICHINES, 60, 30)])
def test_btx_does_three_rounds_of_damage_which_medichines_halve(bo, needs, taken):
    fight = exposed("frog bite", "resist=98 damage=10,10,10", **bo).play("rest 59 minutes")
    assert (target(fight, "resist"), fight["Bo"].damage, fight["Bo"].status) == (
        needs,
        taken,
        "out",
    )


@pytest.mark.parametrize(("bo", "status"), [({}, "dead"), (MEDICHINES, "up")])
def test_nervex_kills_in_ten_minutes_but_medichines_clear_it(bo, status):
    fight = exposed("Nervex", "resist=98", **bo)
    assert fight.play("rest 59 seconds")["Bo"].status == "up"
    assert fight.play("rest 4 minutes")["Bo"].status == "out"
    assert fight.play("rest 301 seconds")["Bo"].status == status


def test_cr_gas_is_worse_on_perception():
    fight = exposed("CR gas", "damage=1 test=50,50", skills={"perception": 40}).play(
        "rest 1 minute"
    )
    needs = [target(fight.play(f"Bo test {skill}"), "test") for skill in ("fray", "perception")]
    assert needs == [20, 10]


def test_disruption_lowers_three_aptitudes_each_hour_and_paralyses_at_0():
    fight = exposed("Disruption").play("rest 1 hour")
    assert [fight["Bo"].aptitudes[name] for name in ("coo", "ref", "cog", "som")] == [5, 5, 5, 15]
    assert fight.play("rest 1 hour")["Bo"].status == "out"
    assert (fight.play("rest 6 hours")["Bo"].status, fight["Bo"].aptitudes["coo"]) == ("up", 15)


def test_ignoring_wounds_eases_neuropath():
    fight = exposed("Neuropath", "resist=1", traits=["Pain Tolerance 2"]).play("rest 1 minute")
    assert fight["Bo"].effects[0]["modifier"] == -10


def test_asphyxiation_has_harder_tests_until_one_fails_and_then_damage_without_wounds():
    fight = exposed("Asphyxiation", "resist=1,1,98", durability=40, wound_threshold=8)
    fight.play("rest 4 minutes")
    assert [roll["target"] for roll in fight.rolls("resist")] == [45, 30, 20]
    assert (fight["Bo"].status, fight["Bo"].damage, fight["Bo"].wounds) == ("out", 20, 0)
    assert fight.play("Bo suffer Asphyxiation off")["Bo"].status == "up"


def test_vacuum_does_nothing_for_a_minute():
    fight = exposed("Vacuum", "resist=1").play("rest 59 seconds")
    assert (len(fight.rolls()), len(fight.play("rest 1 second").rolls())) == (0, 1)


@pytest.mark.parametrize(
    ("name", "dice", "taken"),
    [("toxic air", "resist=98", 30), ("toxic air", "resist=1,1", 0), ("corrosive air", "", 30)],
)
def test_bad_air_does_10_a_round_unless_the_breath_is_held_against_it(name, dice, taken):
    assert exposed(name, dice).play("rest 2 rounds")["Bo"].damage == taken


def test_water_hinders_physical_tests_and_slows_even_a_synthmorph():
    fight = exposed("water", "test=50,50", morph="synthmorph")
    needs = [target(fight.play(f"Bo test {skill}"), "test") for skill in ("fray", "wil")]
    assert (needs, fight["Bo"].movement_left) == ([20, 45], 5)


@pytest.mark.parametrize(("seconds", "after"), [(89, []), (90, ["Underwater"])])
def test_one_who_has_begun_to_drown_goes_on_out_of_the_water(seconds, after):
    zone = {"outline": [[1, -1], [3, -1], [3, 1], [1, 1]], "hazard": "water"}
    fight = scene(ada={"at": [0, 5]}, bo={"at": [0, 0]}, map={"zones": [zone]})
    fight.play("Bo move to 2,0", "dice resist=99", f"rest {seconds} seconds", "Bo set at 0,0")
    fight.play("dice initiative=5,5", "start")
    assert hazards_of(fight, "Bo") == after


def test_an_oxygen_reserve_keeps_toxic_air_out_for_three_hours():
    fight = exposed("toxic air", implants=["Oxygen Reserve"])
    assert fight["Bo"].hazards[0]["strikes_in"] == 3 * 3600
