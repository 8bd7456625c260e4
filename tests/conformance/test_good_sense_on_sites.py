"""More turns that sensible fighters spare a referee, of the kinds that a site brings up."""

import pytest

from rollunder.analysis.opening import opening_of
from rollunder.core.dice import SeededDice
from rollunder.core.stream import seeded
from tests.conformance.games import every_game
from tests.conformance.test_good_sense import GATED, SEEDS, sheet
from tests.conformance.test_manoeuvres import ARMS, HALL, PASSIVE, Played, Scene, crates
from tests.support import encounter


def test_nobody_walks_up_to_open_a_door_that_a_friend_is_already_at():
    scene = Scene("battlelords").ada([6.2, 0]).ada([1, 0], name="Al").bo([30, 0], **PASSIVE)
    for seed in range(1, 11):
        fight = Played(*scene.opening(map=GATED), 1, seed)
        assert not [event for event in fight.events if event["kind"] == "hindered"]
        assert fight["Ada"].x > 8


def test_it_keeps_a_slow_sword_in_hand_between_blows():
    scene = Scene("battlelords").ada([0, 0]).bo([1, 0], None, **PASSIVE)
    sheet(scene, "Bo").update(armor="Combat armor", body_points=200)
    sheet(scene, "Ada").update(
        weapons=["Two-handed sword", "Shotgun"],
        skills={"two-handed sword": 8},
        strength=130,
    )
    assert [scene.played(rounds)["Ada"].held for rounds in range(1, 5)] == [0] * 4
    assert len(scene.played(4).attacks("Ada")) == 2


@every_game
@pytest.mark.parametrize(("damage", "charges"), [(0, True), (500, False)])
def test_with_an_empty_gun_only_the_fit_leave_cover_to_charge(system, damage, charges):
    scene = Scene(system).ada([0, 0]).bo([15, 0], **PASSIVE)
    pistol = {"name": "Pistol" if system == "battlelords" else "medium pistol", "spare": 0}
    sheet(scene, "Ada")["weapons"] = [pistol, ARMS[system]["blade"]]
    game, state = scene.opening(map={"obstacles": [crates(0.5, 0)]})
    ada = state.fighters[0]
    ada.damage, ada.ammo = damage, type(ada.ammo)([0, *ada.ammo[1:]])
    assert (Played(game, state, 2)["Ada"].x > 5) == charges


@every_game
@pytest.mark.parametrize(
    ("style", "earshot", "hears"),
    [("sensible", 40, True), ("sensible", 5, False), ("simple", 40, False)],
)
def test_a_searcher_hears_a_fight_between_others(system, style, earshot, hears):
    scene = Scene(system).ada([-9, 11], style=style).bo([20, 10])
    scene.add("Others", "Cy", [24, 10], **PASSIVE)
    game, state = scene.opening(map=GATED, earshot=earshot)
    fight = Played(game, state, 1)
    heard = fight.state.sighting(state.team(0), fight["Bo"].index)
    assert heard == ((20, 10) if hears else None)


@pytest.mark.parametrize(
    ("site", "leader", "wall"),
    [("silent-hauler", "Captain Vesk", 6), ("pump-station", "Boss Queth", -3)],
)
def test_an_alerted_leader_keeps_to_its_room(site, leader, wall):
    loaded = encounter(site)
    state = opening_of(loaded.snapshot()).restore()
    for fighter in state.fighters:
        fighter.unaware = False
    there = Played(loaded.game, state, 3)[leader]
    assert there.x > 36 and there.y < wall


def test_it_gets_up_to_strike_a_blow():
    game, state = Scene("eclipse-phase").ada([0, 0], "blade").bo([1, 0], **PASSIVE).opening()
    state.dice = SeededDice(seeded(1, 1))
    game.start(state)
    ada, bo = state.fighters
    ada.prone = True
    game.fight_out(state, 2)
    assert (ada.prone, bo.damage > 0) == (False, True)


@every_game
def test_captors_leave_a_bystander_alone(system):
    scene = Scene(system).ada([0, 0]).bo([30, 9], **PASSIVE)
    scene.bo([3, 0], None, "Cy", role="non-combatant")
    drawn = {"walls": [HALL, [[8, 2], [8, 12]], [[8, 2], [36, 2]]]}
    for seed in SEEDS:
        game, state = scene.opening(map=drawn, goals={"Us": {"capture": "Bo"}})
        assert not Played(game, state, 1, seed).attacks("Ada")


def test_it_does_not_move_to_shoot_at_one_who_has_said_it_is_leaving():
    loaded = encounter("pump-station")
    opening = opening_of(loaded.snapshot()).restore()
    heard = 0
    for seed in range(1, 21):
        fight = Played(loaded.game, opening, 2, seed)
        teel, leaver = fight["Teel"], fight["Lookout 1"]
        if teel.x > 5 and leaver.x > 10 and leaver.initiative > teel.initiative:
            heard += 1
            assert not fight.did("Teel", "hindered")
    assert heard
