"""Undo, real dice, pending actions and what survives a restart."""

from contextlib import closing

import pytest

from rollunder.core.errors import Illegal, Malformed
from rollunder.fight.fight import Fight
from rollunder.fight.sender import Sender, Stale, moment_of
from rollunder.fight.what_if.look_ahead import first_attack, needs_ahead
from tests.support import Table, everything, table

START = ("dice initiative=40,55,10,20", "start")
KILLING_BURST = ("dice attack=1 defense=90 damage=30", "Ada shoot Drone 1 with rifle auto")


@pytest.fixture
def airlock():
    return table("airlock").play(*START)


def reopened(played, path):
    played.fight.save_as(path)
    played.fight.close()
    return Table(Fight.open(path))


def test_a_killing_burst_is_undone_and_redone_with_the_same_dice(airlock):
    before = airlock.json()
    after = airlock.play(*KILLING_BURST).json()
    assert (airlock["Drone 1"].status, airlock["Ada"].ammo["rifle"]) == ("dead", 20)
    assert airlock.play("undo").json() == before
    assert airlock.play("redo").json() == after


def test_undo_brings_back_worn_armor():
    fight = table("showdown").play("dice initiative=3,7", "start", "Henry shoot Fredd")
    before = fight.json()
    fight.play("dice attack=5 damage=6", "go")
    assert fight["Fredd"].armor["absorption"] == 1
    assert fight.play("undo").json() == before


@pytest.mark.parametrize("name", ["airlock", "showdown"])
def test_two_rounds_are_undone_step_by_step_expired_effects_included(name):
    fight = table(name, typed=False).play("start")
    marked = fight.json()["order"][0]
    fight.play(f"{marked} effect dazzled -10 for 1 round")
    earlier = []
    while fight.json()["round"] < 3:
        earlier.append(fight.json())
        fight.play("pass" if name == "airlock" else "go")
    assert earlier[0]["fighters"][marked]["effects"]
    assert not fight[marked].effects
    for state in reversed(earlier):
        assert fight.play("undo").json() == state


def test_undoing_is_no_way_to_reroll():
    fight = table("airlock", typed=False)
    first = fight.play("start").rolls()
    assert fight.play("undo", "start").rolls() == first


def test_typed_dice_can_be_typed_anew_after_an_undo(airlock):
    airlock.play("undo", "dice initiative=1;2; 3,4", "start")
    assert [roll["value"] for roll in airlock.rolls()] == [1, 2, 3, 4]


def test_undo_and_redo_survive_a_restart(airlock, tmp_path):
    after = airlock.play(*KILLING_BURST).json()
    fight = reopened(airlock.play("undo"), tmp_path / "a.fight")
    with closing(fight.fight):
        assert fight.play("redo").json() == after
        assert fight.play("undo", "undo").json()["round"] == 0
        assert "nothing to undo" in fight.refused("undo")


def test_a_new_command_drops_what_was_undone(airlock):
    airlock.play("Bo damage 3", "undo", "Bo damage 4")
    assert "nothing to redo" in airlock.refused("redo")


def test_a_typed_roll_is_marked_and_the_rest_are_rolled():
    fight = table("airlock", typed=False).play("dice initiative=08,00", "start")
    rolls = [(roll["value"], roll["typed"]) for roll in fight.rolls()]
    assert rolls[:2] == [(8, True), (0, True)]
    assert [typed for _, typed in rolls[2:]] == [False, False]


def test_00_is_100_in_battlelords():
    fight = table("showdown").play("dice initiative=3,7", "start", "Henry shoot Fredd")
    assert fight.play("dice attack=00", "go").rolls("attack")[0]["value"] == 100


def test_11_on_a_d10_is_refused_and_nothing_changes():
    assert "1 to 10, not 11" in table("showdown").refused("dice initiative=3,11", "start")


def test_a_bad_die_does_not_spoil_the_next_try():
    fight = table("showdown").fight
    fight.act("dice initiative=11,3")
    with pytest.raises(Malformed):
        fight.act("start")
    fight.act("dice initiative=1,3")
    fight.act("start")
    assert fight.state.round == 1


def test_a_script_under_typed_is_refused_a_missing_die(airlock):
    assert "Ada rolls d100 for attack, and needs 65" in airlock.refused("Ada shoot Bo with rifle")


def test_dice_left_at_a_scripts_end_are_refused_at_their_line(airlock):
    with pytest.raises(Malformed, match=r"line 2: .*never used: atack=3"):
        airlock.play("Bo damage 1", "dice atack=3", "Bo damage 1")
    assert airlock["Bo"].damage == 2


def test_only_a_fighter_with_real_dice_is_asked():
    fight = table("airlock", typed=False).play("Bo set dice real")
    fight.fight.act("start")
    assert fight.json()["pending"]["who"] == "Bo"
    fight.fight.act("dice initiative=55")
    assert [roll["typed"] for roll in fight.rolls()] == [False, True, False, False]


def test_a_pending_action_survives_a_restart_with_its_dice(airlock, tmp_path):
    airlock.fight.act("Ada shoot Bo with rifle semi once")
    airlock.fight.answer({"attack": ["30"]})
    fight = reopened(airlock, tmp_path / "a.fight")
    with closing(fight.fight):
        assert fight.json()["pending"]["name"] == "defense"
        assert "Another action is waiting: Bo rolls" in fight.refused("Bo damage 1")
        fight.fight.answer({"defense": ["90"], "damage": ["total:18"], "shock": ["5"]})
        assert fight["Bo"].damage == 18 + 5 - 2


def test_cancelling_an_action_leaves_no_trace(airlock):
    before = everything(airlock.fight)
    airlock.fight.act("Ada shoot Bo with rifle")
    airlock.fight.answer({"attack": ["auto"]})
    airlock.fight.act("cancel")
    assert (everything(airlock.fight), airlock.fight.pending) == (before, None)


def test_a_wrong_answer_keeps_the_action_waiting(airlock):
    airlock.fight.act("Ada shoot Bo with rifle")
    with pytest.raises(Malformed, match="0 to 99"):
        airlock.fight.answer({"attack": ["100"]})
    assert airlock.json()["pending"]["name"] == "attack"


def test_one_die_is_corrected_while_the_others_stand():
    fight = table("airlock", typed=False).play(*START)
    fight.play("dice attack=30,12 defense=90,91", "Ada shoot Bo with rifle semi")
    before = [(roll["name"], roll["value"], roll["typed"]) for roll in fight.rolls()]
    fight.play("correct 2 attack=13")
    after = [(roll["name"], roll["value"], roll["typed"]) for roll in fight.rolls()]
    assert after == [
        ("attack", 13, True) if roll[:2] == ("attack", 12) else roll for roll in before
    ]
    assert fight.play("undo")["Bo"].damage == 0


def test_a_form_can_ask_for_all_the_rolls_of_an_action(airlock):
    assert first_attack(airlock.fight, "Ada shoot Bo with rifle semi aim").target == 75
    airlock.fight.act("Ada shoot Bo with rifle semi")
    assert [need.name for need in needs_ahead(airlock.fight)] == ["attack", "defense", "damage"] * 2


def test_a_request_that_is_repeated_happens_once_even_after_undo(airlock):
    for _ in range(2):
        airlock.fight.act("Bo damage 3", Sender(request="tap"))
    assert airlock["Bo"].damage == 3
    airlock.play("undo").fight.act("Bo damage 3", Sender(request="tap"))
    assert airlock["Bo"].damage == 0


def test_a_command_from_a_stale_page_is_refused(airlock):
    seat = airlock.seat("Ada")
    stale = Sender(seat, moment=moment_of(airlock.fight.history, seat))
    airlock.fight.act("pass", stale)
    airlock.play("pass", "pass", "pass")
    assert airlock.json()["turn"] == "Ada"
    with pytest.raises(Stale):
        airlock.fight.act("pass", stale)


@pytest.mark.parametrize(
    "command",
    [
        "Bo pass",
        "Ada heal 5",
        "Ada set speed 4",
        "undo",
        "dice attack=1",
        "auto",
        "Ada shoot Bo with rifle +30",
        "Ada strike Bo anyway",
    ],
)
def test_a_seat_acts_for_nobody_else_and_has_no_referees_verb(airlock, command):
    with pytest.raises(Illegal, match=r"not your character|Only the referee"):
        airlock.fight.act(command, Sender(airlock.seat("Ada")))


def test_a_seat_cannot_answer_for_anothers_die(airlock):
    ada = Sender(airlock.seat("Ada"))
    airlock.fight.act("shoot Bo with rifle semi once", ada)
    airlock.fight.answer({"attack": ["30"], "defense": ["99"]}, True, ada)
    assert airlock.json()["pending"]["who"] == "Bo"
    with pytest.raises(Illegal, match="not yours"):
        airlock.fight.answer({"defense": ["99"]}, sender=ada)


def test_a_slip_is_refused_before_the_new_rounds_initiative_is_asked_for():
    fight = table("showdown").play("dice initiative=3,7", "start", "go").fight
    with pytest.raises(Malformed, match="Did you mean 'Fredd'"):
        fight.act("Henry shoot Frdd")
    assert fight.pending is None
