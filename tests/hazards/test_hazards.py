"""The one shape of a hazard, in every game."""

import json
from contextlib import closing
from fractions import Fraction

import pytest

import rollunder
from rollunder.core import limits
from rollunder.core.errors import Refusal
from rollunder.encounters.load import load_encounter
from rollunder.fight.fight import Fight
from tests.cli.program import run
from tests.games.battlelords import kit
from tests.games.eclipse_phase.arena import RIFLE
from tests.hazards.scenes import (
    ACID,
    armored,
    begun,
    data,
    every_game,
    hazards_of,
    next_fight,
    next_round,
    playing,
    scene,
    start,
    table,
    target,
)
from tests.support import everything

NERVE_GAS = {
    "affects": ["biomorph", "pod"],
    "test": "som",
    "failure": {"incapacitated": "10 minutes"},
    "success": {"modifier": -20, "lasts": "10 minutes"},
}
POOL = [[4, -2], [6, -2], [6, 2], [4, 2]]


def loaded(source, tmp_path):
    (tmp_path / "scene.yaml").write_text(json.dumps(source))
    return rollunder.load(tmp_path / "scene.yaml")


@every_game
def test_a_hazard_strikes_now_and_at_the_start_of_each_round_so_many_times_in_all(system):
    fight = begun(system, bo=armored(system, 5), hazards={"Acid": ACID})
    taken = [fight.play("dice damage=4", "Bo suffer acid")["Bo"].damage]
    taken += [next_round(fight, f"damage={die}")["Bo"].damage for die in (5, 6, 7)]
    assert taken == [1, 3, 6, 6]
    assert hazards_of(fight, "Bo") == []


@every_game
def test_a_hazard_that_is_lifted_strikes_no_more(system):
    fight = begun(system, hazards={"Acid": ACID}).play("dice damage=4", "Bo suffer Acid")
    assert next_round(fight.play("all Raiders suffer Acid off"))["Bo"].damage == 4
    assert "not suffering" in fight.refused("Bo suffer Acid off")


def test_the_test_is_the_roll_resist_and_only_a_failure_brings_the_failure():
    fight = scene(hazards={"Horror": {"test": "wil x3", "failure": {"stress": "1d10+3"}}})
    fight.play("dice resist=46,45 stress=1", "Ada and Bo suffer Horror")
    assert (target(fight, "resist"), fight["Ada"].stress, fight["Bo"].stress) == (45, 4, 0)


def test_incapacitation_and_a_modifier_last_their_time():
    fight = scene(hazards={"Nerve gas": NERVE_GAS})
    fight.play("dice resist=90,1 test=50", "Ada and Bo suffer Nerve gas", "Bo test fray")
    assert (fight["Ada"].status, target(fight, "test")) == ("out", 20)
    assert fight.play("rest 9 minutes")["Ada"].status == "out"
    assert (fight.play("rest 1 minute")["Ada"].status, fight["Bo"].effects) == ("up", [])


@every_game
def test_one_who_is_briefly_incapacitated_loses_its_turns_but_not_the_fight(system):
    fight = begun(system, hazards={"Jolt": {"incapacitated": "2 rounds"}}).play("Bo suffer Jolt")
    assert (fight["Bo"].status, fight.json()["over"]) == ("stunned", False)
    assert [next_round(fight)["Bo"].status for _ in range(2)] == ["stunned", "up"]


@every_game
def test_the_referee_can_stand_up_one_who_is_incapacitated(system):
    fight = scene(system, hazards={"Sleep": {"incapacitated": "1 hour"}}).play("Bo suffer Sleep")
    assert fight["Bo"].status == "out"
    assert (fight.play("Bo set status up")["Bo"].status, fight["Bo"].hazards) == ("up", [])


def test_a_hazard_spares_the_bodies_that_it_does_not_affect_unless_the_referee_insists():
    fight = scene(bo={"morph": "synthmorph"}, hazards={"Gas": NERVE_GAS}).play("Bo suffer Gas")
    assert fight.text() == "Bo is safe from Gas, thanks to being a synthmorph."
    assert fight.text(fight.seat("Ada")) == "Bo is exposed to Gas."
    assert fight.play("dice resist=90", "Bo suffer Gas anyway")["Bo"].status == "out"


def test_a_battlelords_hazard_is_resisted_with_a_save_and_may_spare_a_race():
    fumes = {"affects": "Human", "test": "poison", "failure": {"damage": 5}}
    fight = scene(
        "battlelords", {"saves": {"poison": 30}}, {"race": "Phentari"}, hazards={"F": fumes}
    )
    fight.play("dice resist=31", "Ada and Bo suffer F")
    assert (target(fight, "resist"), fight["Ada"].damage, fight["Bo"].damage) == (30, 5, 0)


@every_game
def test_an_onset_runs_through_rounds_a_rest_and_into_the_next_fight(system):
    fight = begun(system, hazards={"Slow": {"onset": "66 seconds", "damage": 5}})
    next_round(fight.play("Ada suffer Slow")).play("end", "rest 57 seconds")
    following = start(next_fight(fight, data(system)))
    assert following["Ada"].hazards == [{"name": "Slow", "strikes_in": 3, "marks": []}]
    assert (following["Ada"].damage, next_round(following)["Ada"].damage) == (0, 5)


def test_a_lowered_aptitude_lowers_its_skills_into_the_next_fight_until_it_ends():
    fight = scene(hazards={"Palsy": {"aptitudes": {"ref": -5}, "lasts": "1 hour"}})
    fight = next_fight(fight.play("Ada suffer Palsy"), data())
    assert (fight["Ada"].aptitudes["ref"], fight["Ada"].skills["fray"]) == (10, 35)
    assert fight.play("rest 1 hour", "Ada set speed 2")["Ada"].skills["fray"] == 40


def test_a_lowered_battlelords_score_counts_into_the_next_fight_until_it_ends():
    weak = {"Weak": {"aptitudes": {"strength": -30}, "lasts": "1 hour"}}
    fight = scene("battlelords", {"strength": 100}, hazards=weak).play("Ada suffer Weak")
    fight = next_fight(fight, data("battlelords"))
    check = ("dice test=50", "Ada test strength")
    assert target(fight.play("Ada set agility 60", *check), "test") == 70
    assert target(fight.play("rest 1 hour", "Ada set agility 61", *check), "test") == 100


@every_game
def test_a_rest_that_is_sure_to_kill_a_players_character_needs_anyway(system):
    fight = scene(system, hazards={"Doom": {"onset": "1 hour", "kills": True}})
    fight.play("Ada suffer Doom", "rest 59 minutes")
    assert "Ada would die of Doom" in fight.refused("rest 1 minute")
    assert fight.play("rest 1 minute anyway")["Ada"].status == "dead"


def test_a_rest_with_too_many_strikes_is_refused():
    fight = scene(hazards={"Itch": {"every": "1 round", "modifier": -1}}).play("Ada suffer Itch")
    assert "Ada suffer Itch off" in fight.refused("rest 1 day")


@every_game
def test_a_hazard_under_way_is_saved_and_undone(system, tmp_path):
    palsy = {"aptitudes": {"agility" if system == "battlelords" else "ref": -5}, **ACID}
    fight = begun(system, hazards={"Palsy": palsy})
    before = everything(fight.fight)
    fight.play("dice damage=4", "Bo suffer Palsy").fight.save_as(tmp_path / "a.fight")
    shown = fight.json()
    fight.fight.close()
    with closing(Fight.open(tmp_path / "a.fight")) as opened:
        assert playing(opened).json() == shown
        assert everything(playing(opened).play("undo").fight) == before


def dart(system, **more):
    gun = kit.gun(rof=1) if system == "battlelords" else RIFLE
    return {"weapons": [gun | {"damage": "3", "payload": "Venom"} | more]}


def shoot(fight, attack=50):
    if fight.fight.game.name == "battlelords":
        return fight.play("Ada shoot Bo", f"dice attack={attack}", "go")
    return fight.play(f"dice attack={attack} defense=98", "Ada shoot Bo")


@every_game
@pytest.mark.parametrize(("attack", "armor", "taken"), [(50, 0, 10), (50, 3, 0), (99, 0, 0)])
def test_a_payload_is_laid_by_a_hit_and_may_be_stopped_by_armor(system, attack, armor, taken):
    venom = {"Venom": {"damage": 7, "stopped_by": "armor"}}
    fight = begun(system, dart(system), armored(system, armor), hazards=venom)
    assert shoot(fight, attack)["Bo"].damage == taken


@every_game
def test_a_party_takes_its_payloads_along(system):
    fight = scene(system, dart(system), hazards={"Venom": {"damage": 7}, "Acid": ACID})
    assert list(fight.fight.party().stated["hazards"]) == ["Venom"]
    assert shoot(start(next_fight(fight, data(system))))["Bo"].damage == 10


def test_a_users_catalog_gives_hazards_and_ammunition_with_a_payload(tmp_path):
    own = {
        "hazards": {"Venom": {"damage": 7}, "Mist": {"like": "Twitch", "onset": "1 hour"}},
        "ammunition": [{"name": "Fang", "payload": "Venom"}],
    }
    (tmp_path / "own.yaml").write_text(json.dumps(own))
    source = data(
        ada={"weapons": [RIFLE | {"damage": "3", "ammunition": "Fang"}]}, catalog="own.yaml"
    )
    (tmp_path / "scene.yaml").write_text(json.dumps(source))
    fight = shoot(start(playing(Fight.begin(load_encounter(tmp_path / "scene.yaml"), 1))))
    assert fight["Bo"].damage == 10
    assert fight.play("Bo suffer Mist")["Bo"].hazards[0]["strikes_in"] == 3600


@every_game
def test_the_odds_of_an_attack_count_what_its_payload_does_at_once(system, tmp_path):
    test = "agility" if system == "battlelords" else "som"
    venom = {"Venom": {"test": test, "failure": {"incapacitated": "1 hour"}}}
    with loaded(data(system, dart(system), hazards=venom), tmp_path) as fight:
        odds = fight.odds("Ada shoot Bo")["targets"]["Bo"]
    fails = 45 if system == "battlelords" else 54  # over Agility 55; over SOM x 3 = 45
    assert Fraction(odds["out"]) == Fraction(odds["hit"]) * Fraction(fails, 100) != 0


def with_pool(system, hazard, **places):
    zones = [{"name": "Pool", "outline": POOL, "hazard": "Pool"}]
    ada, bo = ({"at": places.get(name, usual)} for name, usual in (("ada", [0, 0]), ("bo", [0, 9])))
    return data(system, ada, bo, map={"zones": zones}, hazards={"Pool": hazard})


@every_game
@pytest.mark.parametrize(("place", "taken"), [("3,0", 0), ("5,0", 2), ("8,0", 2)])
def test_a_zones_hazard_befalls_whoever_enters_or_crosses_it(system, place, taken):
    assert (
        table(with_pool(system, {"damage": 2})).play(f"Ada move to {place}")["Ada"].damage == taken
    )


@every_game
@pytest.mark.parametrize("hazard", [{"damage": 2}, {"damage": 2, "rounds": 3}])
def test_a_zones_hazard_strikes_once_in_each_round_that_is_begun_there(system, hazard):
    fight = start(table(with_pool(system, hazard, bo=[5, 0])))
    assert [fight["Bo"].damage, next_round(fight)["Bo"].damage, fight["Ada"].damage] == [2, 4, 0]


@every_game
def test_staying_in_a_zone_does_not_restart_a_clock_and_leaving_ends_an_exposure(system):
    cold = {"onset": "2 rounds", "every": "1 round", "damage": 2, "while_exposed": True}
    fight = start(table(with_pool(system, cold, ada=[5, 0])))
    assert [next_round(fight)["Ada"].damage for _ in range(3)] == [0, 2, 4]
    assert "carried_over" not in fight.fight.party().sides["Crew"][0]
    assert hazards_of(fight.play("end", "Ada move to 0,0"), "Ada") == []


@every_game
def test_hazards_work_in_simulation(system, tmp_path):
    source = with_pool(system, {"kills": True}, bo=[5, 0])
    with loaded(source, tmp_path) as fight:
        assert fight.simulate(5, seed=1)["wins"] == {"Crew": 5, "Raiders": 0}


@pytest.mark.parametrize(
    ("system", "hazard", "cause"),
    [
        ("eclipse-phase", {"test": "will"}, "not a test"),
        ("eclipse-phase", {"failure": {"damage": 1}}, "without 'test'"),
        ("eclipse-phase", {"affects": "synth"}, "synthmorph"),
        ("eclipse-phase", {"onset": "10"}, "not a length of time"),
        ("eclipse-phase", {"then": [{"aptitudes": {"str": -5}}]}, "'str' is not known"),
        ("eclipse-phase", {"like": "Nervx"}, "Nervex"),
        ("battlelords", {"stress": "1d10"}, "no stress"),
    ],
)
def test_a_fault_in_a_hazard_is_refused_with_its_cause(system, hazard, cause):
    with pytest.raises(Refusal, match=cause):
        scene(system, hazards={"X": hazard})


@every_game
def test_a_zone_or_payload_that_names_no_hazard_is_refused(system):
    for source in (data(system, dart(system)), with_pool(system, {}) | {"hazards": None}):
        with pytest.raises(Refusal, match="not under 'hazards'"):
            table(source)


@every_game
def test_check_shows_each_hazard_and_payload_as_it_was_read(system, tmp_path):
    venom = {"Venom": {"test": "fray", "failure": {"damage": "3-12", "kills": True}}}
    (tmp_path / "scene.yaml").write_text(json.dumps(data(system, dart(system), hazards=venom)))
    told = " ".join(run("check", tmp_path / "scene.yaml").done().split())
    assert "Hazard Venom: test fray; failure (damage 3-12, read as 3d4; kills)" in told
    assert "payload Venom" in told


@pytest.mark.parametrize(
    ("hazards", "limit"),
    [
        ({f"H{n}": {"damage": 1} for n in range(limits.HAZARDS + 1)}, limits.HAZARDS),
        ({"H": {"then": [{"damage": 1}] * 11}}, 10),
        ({"H": {"stopped_by": [f"ward {n}" for n in range(31)]}}, 30),
        ({"H": {"damage": "101d6"}}, limits.DICE),
    ],
)
def test_hazards_are_bounded(hazards, limit):
    with pytest.raises(Refusal, match=rf"\b{limit}\b"):
        scene(hazards=hazards)


def test_the_hazards_on_one_fighter_are_bounded():
    fight = scene().play(*(f"Ada effect e{n}x -1 for 1 hour" for n in range(limits.AFFLICTIONS)))
    assert f"limit of {limits.AFFLICTIONS}" in fight.refused("Ada suffer Nervex")


@pytest.mark.parametrize(("affects", "taken"), [(["biomorph", "pod"], 7), (["synthmorph"], 0)])
def test_every_battlelords_race_is_a_biomorph(affects, taken):
    fight = scene("battlelords", hazards={"Gas": {"affects": affects, "damage": 7}})
    assert fight.play("Bo suffer Gas")["Bo"].damage == taken


def test_a_misspelt_race_is_refused_lest_it_spare_everyone():
    with pytest.raises(Refusal, match="Did you mean 'Human'"):
        scene("battlelords", hazards={"Gas": {"affects": "Humans", "damage": 7}})


def test_a_score_that_is_set_while_it_is_lowered_is_the_one_in_use():
    fight = scene("battlelords", hazards={"Gas": {"aptitudes": {"agility": -10}}})
    assert fight.play("Bo suffer Gas", "Bo set agility 70")["Bo"].scores["agility"] == 70
    assert fight.play("Bo suffer Gas off")["Bo"].scores["agility"] == 80


def test_check_shows_every_battlelords_score(tmp_path):
    (tmp_path / "scene.yaml").write_text(
        json.dumps(data("battlelords", {"aggression": 7, "iq": 9}))
    )
    assert "Aggression 7, IQ 9" in run("check", tmp_path / "scene.yaml").out
