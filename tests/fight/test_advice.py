"""Who may ask for advice in a running fight, and playing an advised turn."""

import pytest

from rollunder.analysis.search.advice import Advice, Choice
from rollunder.core.errors import Illegal
from rollunder.fight.advice import answer as answering
from rollunder.fight.advice.question import question_for
from rollunder.fight.fight import Fight
from rollunder.fight.sender import Sender
from tests.awareness.deck import HALL, NOOK, ROOM, games, started
from tests.web.playing import agent

REX = {"Rex": {"at": HALL}}
TURN = ["Ada move to 8,3", "Ada shoot Rex with rifle once"]


@games
def test_a_player_may_ask_only_once_allowed_and_that_is_saved(fighter, tmp_path):
    fight = started(fighter, REX).fight
    with pytest.raises(Illegal, match="has not allowed"):
        question_for(fight, [0])
    with pytest.raises(Illegal, match="Only the referee"):
        fight.act("Ada set advice true", Sender([0]))
    fight.act("Ada set advice true")
    fight.save_as(tmp_path / "it.fight")
    fight.close()
    reopened = Fight.open(tmp_path / "it.fight")
    assert question_for(reopened, [0]).by_player
    with pytest.raises(Illegal, match="Rex is not your character"):
        question_for(reopened, [0], 1)
    with pytest.raises(Illegal, match="Only the referee and players"):
        question_for(reopened, [])
    reopened.close()


def test_there_is_no_advice_out_of_turn_or_while_a_die_is_awaited():
    fight = started(agent, REX, {"advice": True}).play("Ada set dice real", "Ada pass").fight
    with pytest.raises(Illegal, match="Ada has no choice"):
        question_for(fight, [0])
    fight.act("Rex pass")
    fight.act("Ada shoot Rex")
    for seat in (None, [0]):
        with pytest.raises(Illegal, match="waiting for a die"):
            question_for(fight, seat)


@games
def test_a_turn_that_the_seat_may_not_give_is_left_out_and_the_ties_follow(fighter, monkeypatch):
    choices = [
        Choice(['"Ada" shoot "Rex" +30'], 0.9, 0.05, True),
        Choice(['"Ada" shoot "Rex"'], 0.88, 0.05, True),
        Choice(['"Ada" move to 11,3'], 0.87, 0.05, True),  # behind the hatch, and unexplored
        Choice(['"Ada" pass'], 0.5, 0.05, False),
    ]
    found = Advice("Ada", "Party", choices, 50, 0, ["3 of these are too close to tell apart."])
    monkeypatch.setattr(answering, "advise", lambda *_: found)
    fight = started(fighter, REX, {"advice": True}).fight
    told = answering.answer(question_for(fight, [0]), 100)
    assert [(one.chance, one.tied) for one in told.choices] == [(0.88, False), (0.5, False)]
    assert "too close" not in str(told.remarks)
    assert answering.answer(question_for(fight, None, 0), 100) == found


def test_a_turn_is_one_step_even_with_real_dice():
    table = started(agent, REX).play("Ada set dice real")
    fight, head = table.fight, table.fight.history.head
    assert fight.play_turn(TURN, Sender([0])) == []
    fight.act("dice attack=98")
    assert (fight.history.head, table["Ada"].at, table.json()["turn"]) == (head + 1, [8, 3], "Rex")


def test_a_turn_whose_first_command_is_refused_is_not_begun():
    fight = started(agent, REX).fight
    with pytest.raises(Illegal):
        fight.play_turn(["Ada move to 15,0", TURN[1]])
    assert fight.history.head == 1


@pytest.mark.parametrize("seat", [None, [0]])
@pytest.mark.parametrize(("hidden", "goes_on"), [(False, False), (True, True)])
def test_a_turn_stops_when_its_move_brings_a_foe_into_view(seat, hidden, goes_on):
    foes = {"Rex": {"at": ROOM}, "Cook": {"at": NOOK, "hidden": hidden}}
    table = started(agent, foes).play("set door Hatch open")
    causes = table.fight.play_turn(["Ada move to 12,0", TURN[1]], Sender(seat))
    assert causes == ([] if goes_on else ["Another foe has come into view."])
    assert table["Ada"].at == [12, 0]
    assert bool(table.rolls("attack")) == goes_on
