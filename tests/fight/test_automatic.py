"""Tactics that play on by themselves, as in the terminal and the library."""

import pytest

from rollunder.analysis.opening import opening_of
from rollunder.core import limits
from rollunder.fight.fight import Fight
from tests.support import encounter, table


def harmless(name, count, **more):
    return {"name": name, "count": count, "durability": 30, "tactics": {"order": "pass"}, **more}


def standoff(each=10, **more):
    ada = harmless("Ada", 1, initiative=5000, player=True)
    sides = {
        "Party": [ada, harmless("Ally", each, automatic=True)],
        "Foes": [harmless("Foe", each, automatic=True, **more)],
    }
    return {"system": "eclipse-phase", "sides": sides}


def stalemates(fight):
    return [entry["text"] for entry in fight.json()["log"] if entry["kind"] == "stalemate"]


def test_automatic_fighters_stop_at_a_stalemate_and_only_the_referee_is_told():
    fight = table(standoff(), typed=False).play("start", "Ada flee")
    assert stalemates(fight) == [
        "Stalemate: nobody has been hurt in 5 rounds, so the tactics stop."
    ]
    assert fight.json()["round"] == 7
    assert "Stalemate" not in fight.text(fight.seat("Ada"))


@pytest.mark.slow
def test_a_stalemate_is_not_played_again_until_the_next_auto_even_once_reopened(tmp_path):
    fight = table(standoff(), typed=False).play("start", "Ada flee")
    fight.fight.save_as(tmp_path / "a.fight")
    fight.fight.close()
    fight.fight = Fight.open(tmp_path / "a.fight")
    head = fight.fight.history.head
    assert fight.play("note tea", "Foe 1 damage 1").fight.history.head == head + 2
    assert len(stalemates(fight.play("auto"))) == 2
    fight.fight.close()


def test_rounds_in_which_a_person_acts_never_add_up_to_a_stalemate():
    fight = table(standoff(), typed=False).play("start", *["Ada pass"] * 8)
    assert (stalemates(fight), fight.json()["turn"]) == ([], "Ada")


def test_auto_stop_makes_automatic_fighters_wait_and_auto_lets_them_play():
    fight = table(standoff(1), typed=False).play("start", "auto stop", "Ada pass")
    assert fight.json()["round"] == 1
    assert fight.play("auto").json()["turn"] == "Ada"


def test_undo_sets_nothing_going():
    fight = table(standoff(1), typed=False).play("start", "Ada pass")
    head = fight.fight.history.head
    assert fight.play("undo").fight.history.head == head - 1


@pytest.mark.parametrize(
    ("system", "sheet"),
    [("eclipse-phase", {"durability": 30}), ("battlelords", {"body_points": 30})],
)
@pytest.mark.parametrize(("each", "quiet"), [(1, 50), (5, 10), (20, 5)])
def test_the_fewer_who_fight_the_longer_a_stalemate_takes(system, sheet, each, quiet):
    idle = {"count": each, "tactics": {"order": "pass"}, **sheet}
    sides = {"A": [{"name": "Ann", **idle}], "B": [{"name": "Bo", **idle}]}
    fight = table({"system": system, "sides": sides}, typed=False).play("auto fight")
    assert [f"in {quiet} rounds" in text for text in stalemates(fight)] == [True]
    assert fight.fight.history.head == 1


@pytest.mark.parametrize(
    ("durability", "told"),
    [(9_000, ["Stalemate: no side has won in 11 rounds, so the tactics stop."]), (30, [])],
)
def test_scratches_that_would_never_fell_a_side_are_a_stalemate(durability, told):
    sides = {name: [{"name": name, "count": 10, "durability": durability}] for name in ("A", "B")}
    fight = table({"system": "eclipse-phase", "sides": sides}, typed=False).play("auto fight")
    assert (stalemates(fight), fight.json()["over"]) == (told, not told)


def test_there_is_no_stalemate_while_someone_is_on_the_way():
    fight = table(standoff(arrives=12), typed=False).play("auto fight")
    assert fight.json()["round"] > 12


def test_a_replay_goes_on_as_long_as_the_simulated_fight_did():
    fight = Fight.replay(opening_of(encounter(standoff(1)).snapshot()), 1, 1)
    assert fight.state.round == limits.ROUNDS + 1


@pytest.mark.parametrize("example", ["bench-4v4", "bench-battlelords"])
def test_a_fight_played_in_several_steps_has_the_same_dice(example):
    whole, in_steps = table(example, typed=False), table(example, typed=False)
    in_steps.fight.automatic.turns_in_a_step = 1
    assert in_steps.play("auto fight").json() == whole.play("auto fight").json()
    assert in_steps.fight.history.head > whole.fight.history.head == 1
