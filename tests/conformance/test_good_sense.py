"""Turns that a referee would be embarrassed to play, and that sensible fighters do not."""

import itertools
import math
from importlib.resources import files

import pytest
import yaml

from rollunder.analysis.opening import opening_of
from rollunder.analysis.search.playouts import Record
from rollunder.analysis.search.search import Search
from rollunder.core.dice import SeededDice
from rollunder.core.fighter import STUNNED
from rollunder.core.stream import seeded
from rollunder.encounters.load import encounter_from
from rollunder.games.eclipse_phase.rules.fighter import ANYONE
from tests.conformance.games import every_game
from tests.conformance.test_manoeuvres import (
    ACID,
    HALL,
    PASSIVE,
    Played,
    Scene,
    crates,
    square,
)
from tests.conformance.test_search import at_adas_turn, encounter

GATED = {
    "walls": [HALL, [[8, -12], [8, -1]], [[8, 1], [8, 12]]],
    "doors": [{"name": "Hatch", "from": [8, -1], "to": [8, 1]}],
}
TEAM = ["Ada", "Al", "Amy", "Art"]
SEEDS = range(1, 6)
STUNNER = {"weapons": ["submachine gun", "stunner"], "skills": {"kinetic weapons": 90}}


def sheet(scene, name):
    return next(one for side in scene.sides.values() for one in side if one["name"] == name)


def team_before_a_door(system):
    scene = Scene(system).bo([30, 0], **PASSIVE)
    for at, name in enumerate(TEAM):
        scene.ada([0, at - 1], name=name)
    game, state = scene.opening(map=GATED)
    state.note_sighting(state.team(1), 0, 30, 0)
    return game, state


@every_game
def test_one_goes_to_a_closed_door_and_the_rest_stand_back_and_apart(system):
    fight = Played(*team_before_a_door(system), 1)
    away = sorted(math.dist(fight.place(name), (8, 0)) for name in TEAM)
    assert away[0] < 1.5 and away[1] > 2
    assert min(fight.apart(*pair) for pair in itertools.combinations(TEAM, 2)) >= 1.5


@every_game
def test_those_who_stood_back_follow_through_the_door(system):
    fight = Played(*team_before_a_door(system), 5)
    assert all(fight.attacks(name) for name in TEAM)


def test_nobody_walks_up_to_open_a_door_that_a_friend_has_said_it_will_open():
    scene = Scene("battlelords").ada([6.2, 0]).ada([1, 0], name="Al").bo([30, 0], **PASSIVE)
    heard = [Played(*scene.opening(map=GATED), 1, seed) for seed in SEEDS]
    heard = [fight for fight in heard if fight["Al"].initiative < fight["Ada"].initiative]
    assert heard
    assert not [event for fight in heard for event in fight.events if event["kind"] == "hindered"]


@every_game
def test_nobody_waits_for_a_guard_to_open_its_door(system):
    scene = Scene(system).ada([0, 0]).ada([7.3, 0], name="Al", role="guard").bo([30, 0], **PASSIVE)
    assert scene.played(6, map=GATED).attacks("Ada")


def test_a_witness_does_not_run_toward_her_hunters_for_cover():
    scene = Scene("eclipse-phase").ada([0, 0], None, "Witness").ada([0, -3], **PASSIVE)
    scene.bo([18, 0], **PASSIVE).bo([18, 1], name="Cy", **PASSIVE)
    sheet(scene, "Witness")["durability"] = 30
    drawn = {"obstacles": [crates(7, 3)]}
    assert scene.played(1, map=drawn, goals={"Us": {"protect": "Witness"}})["Witness"].x <= 0


def test_the_badly_hurt_do_not_leave_cover_to_run_at_the_foe():
    data = yaml.safe_load((files("rollunder") / "examples/convoy-ambush.yaml").read_text())
    convoy = encounter_from(data)
    game, opening = convoy.game, opening_of(convoy.snapshot()).restore()
    hurt = [seed for seed in SEEDS if 10 <= Played(game, opening, 1, seed)["Skarn"].damage < 19]
    assert hurt
    assert all(Played(game, opening, 2, seed)["Skarn"].x >= 34 for seed in hurt)


def test_it_does_not_shuttle_between_a_shot_and_cover_that_has_none():
    scene = Scene("eclipse-phase").ada([0, 0]).bo([14, 0], **PASSIVE)
    sheet(scene, "Ada").update(durability=30, skills={"kinetic weapons": 30})
    sheet(scene, "Bo")["cover"] = "major"
    places = [scene.played(n, map={"obstacles": [crates(-7, 1)]})["Ada"].x for n in range(1, 5)]
    assert places == sorted(places)


def test_it_holds_a_hopeless_shot_on_the_run():
    scene = Scene("eclipse-phase").ada([0, 0]).bo([48, 0], **PASSIVE)
    sheet(scene, "Ada")["skills"] = {"kinetic weapons": 25}
    first = scene.played(1)
    assert (first["Ada"].x > 4, first.attacks("Ada")) == (True, [])
    assert scene.played(4).attacks("Ada")


def test_it_takes_no_full_aim_with_the_foe_upon_it():
    def aims(metres):
        scene = Scene("eclipse-phase").ada([0, 0], role="guard").bo([metres, 0], **PASSIVE)
        sheet(scene, "Ada").update(skills={"kinetic weapons": 30}, cover="minor")
        return bool(scene.played(2).did("Ada", "full-aim"))

    assert (aims(2), aims(8)) == (False, True)


def test_one_who_took_full_aim_does_not_charge():
    scene = Scene("eclipse-phase").ada([0, 0]).bo([18, 0], **PASSIVE)
    scene.sides["Us"] = [{"stock": "Street thug", "name": "Ada", "at": [0, 0]}]
    sheet(scene, "Bo").update(durability=30, armor=8, cover="major")
    game, state = scene.opening()
    state.dice = SeededDice(seeded(1, 1))
    game.start(state)
    state.fighters[0].full_aim = ANYONE
    assert not getattr(game.next_action(state, state.fighters[0]), "charge", False)


def test_it_turns_from_a_foe_in_deep_cover_to_one_in_the_open():
    scene = Scene("battlelords").ada([0, 0], role="guard").bo([20, 0], **PASSIVE)
    scene.bo([24, 9], name="Cy", **PASSIVE)
    sheet(scene, "Ada").update(weapons=["Pistol"], skills={"archaic powder": 1})
    sheet(scene, "Bo")["cover"] = 75
    fight = scene.played(3)
    assert (fight["Ada"].target, bool(fight.attacks("Ada"))) == (fight["Cy"].index, True)


@pytest.mark.parametrize(("level", "walks"), [(0, True), (3, False)])
def test_a_grenade_is_thrown_at_once_unless_the_throw_would_be_wild(level, walks):
    scene = Scene("battlelords").ada([0, 0]).bo([30, 0], **PASSIVE)
    sheet(scene, "Ada").update(weapons=["Fragmentation grenade"], skills={"throwing": level})
    fight = scene.played(1)
    assert (fight["Ada"].x > 0, bool(fight.did("Ada", "throw"))) == (walks, not walks)


def test_a_guard_keeps_its_grenade_rather_than_throw_it_wild():
    scene = Scene("battlelords").ada([0, 0], role="guard").bo([38, 0], **PASSIVE)
    sheet(scene, "Ada").update(weapons=["Fragmentation grenade"], skills={})
    assert not scene.played(3).did("Ada", "throw")


def test_aid_that_can_wait_does_while_a_friend_has_a_foe_in_sight():
    scene = Scene("battlelords").ada([4, 6]).ada([0, -8], name="Al").bo([28, -8], **PASSIVE)
    scene.ada([-6, 10], name="Amy", **PASSIVE)
    game, state = scene.opening(map={"walls": [HALL, [[6, -3], [6, 12]]]})
    next(one for one in state.fighters if one.name == "Amy").dies_in = 50
    assert Played(game, state, 1)["Ada"].x >= 4


@pytest.mark.parametrize(("medicine", "helps"), [(15, False), (60, True)])
def test_first_aid_that_can_wait_is_left_to_those_who_know_how(medicine, helps):
    scene = Scene("eclipse-phase").ada([0, 0]).ada([1, 0], name="Al").bo([30, 0], **PASSIVE)
    sheet(scene, "Ada")["skills"] = {"medicine": medicine}
    sheet(scene, "Al")["damage"] = 902
    fight = scene.played(1, map=GATED)
    assert (fight.place("Ada") == (0, 0)) == helps


def test_nobody_waits_at_a_door_for_a_friend_who_is_far_behind():
    scene = Scene("battlelords").ada([2, 0]).ada([-9, 11], name="Al").bo([30, 0], **PASSIVE)
    sheet(scene, "Al")["sprint"] = 2
    for seed in SEEDS:
        game, state = scene.opening(map=GATED)
        state.note_sighting(state.team(1), 0, 30, 0)
        assert Played(game, state, 1, seed)["Ada"].x > 7


def captors(**sheet_of_ada):
    scene = Scene("eclipse-phase").ada([0, 0]).bo([18, 0], **PASSIVE)
    sheet(scene, "Ada").update(sheet_of_ada)
    return scene


def test_one_with_a_stunner_fires_no_bullets_at_a_captive():
    fight = captors(**STUNNER).played(2, goals={"Us": {"capture": "Bo"}})
    guns = fight["Ada"].sheet.weapons
    assert (fight["Ada"].ammo[0] == guns[0].capacity, bool(fight.attacks("Ada"))) == (True, True)


def after_stunning_bo(scene):
    game, state = scene.opening(goals={"Us": {"capture": "Bo"}})
    state.dice = SeededDice(seeded(1, 1))
    game.start(state)
    state.fighters[1].status = STUNNED
    game.fight_out(state, 1)
    return state.fighters


def test_it_goes_up_to_a_stunned_captive_whom_nobody_defends():
    assert after_stunning_bo(captors())[0].x >= 16


def test_it_leaves_a_stunned_captive_for_a_foe_who_is_up():
    scene = captors(skills={"kinetic weapons": 150}).bo([9, 3], name="Cy", **PASSIVE)
    _, bo, cy = after_stunning_bo(scene)
    assert (bo.damage, cy.damage > 0) == (0, True)


@every_game
def test_it_goes_round_a_hazard_whose_corner_touches_a_pillar(system):
    pillar = [[11, 1], [14, 1], [14, 3], [11, 3], [11, 1]]
    pool = {"name": "Pool", "outline": [[14, -12], [18, -12], [18, 2], [14, 2]], "hazard": "Acid"}
    scene = Scene(system).ada([24, 0]).bo([50, 50], None, **PASSIVE)
    drawn = {"walls": [HALL, pillar], "zones": [pool, square("Out", 6, -5)]}
    fight = scene.played(9, map=drawn, hazards=ACID, goals={"Us": {"reach": "Out"}})
    assert (fight["Ada"].damage, fight.state.side_left()) == (0, 0)


@pytest.mark.parametrize(("last_win", "departs"), [(1.0, False), (0.0, True)])
def test_a_slight_lead_sways_a_search_only_while_the_outcome_is_open(
    monkeypatch, last_win, departs
):
    fight = at_adas_turn(encounter("battlelords"))
    search = Search(fight.game, fight.state, 0, 1)
    usual, rival = map(Record, search.short_list[:2])
    usual.wins = rival.wins = [1.0, 1.0, 1.0, last_win]
    usual.scores, rival.scores = [1.0] * 4, [1.2, 1.2, 1.2, 0.8]  # a lead of one standard error
    monkeypatch.setattr(search, "_race", lambda *_: [usual, rival])
    assert bool(search.best(40)) == departs
