"""The frames of a replay tell the same fight as its log."""

import pickle

import pytest

from rollunder.analysis.opening import opening_of
from rollunder.analysis.styles import restyled
from rollunder.fight.fight import Fight
from rollunder.fight.frames import frames_of
from rollunder.fight.view import view
from rollunder.games.registry import SYSTEMS
from tests.analysis.test_aims import escort
from tests.support import encounter, table


def assert_same_fight(opening, number):
    frames = pickle.loads(pickle.dumps(frames_of(opening, 5, number)))
    seen = view(Fight.replay(opening, 5, number))
    lines = [entry["text"] for entry in seen["log"] if entry["kind"] != "sighting"]
    assert [line for frame in frames for line in frame.lines] == lines
    for figure in frames[-1].figures:
        fighter = seen["fighters"][figure.name]
        assert figure.status == fighter["status"]
        assert [figure.x, figure.y] == pytest.approx(fighter["at"], abs=0.06)
    assert frames[-1].doors == seen["map"]["doors"]
    return frames


@pytest.mark.parametrize("example", ["airlock", "showdown", "silent-hauler", "pump-station"])
@pytest.mark.parametrize("number", [1, 2])
def test_frames_run_from_the_opening_to_the_end_of_the_replayed_fight(example, number):
    opening = opening_of(encounter(example).snapshot())
    frames = assert_same_fight(opening, number)
    assert {figure.status for figure in frames[0].figures} == {"up"}
    assert (frames[0].lines, len(frames) > 3) == ([], True)


@pytest.mark.parametrize("example", ["airlock", "showdown"])
def test_frames_follow_a_cunning_fighter_too(example):
    cunning = restyled(encounter(example).snapshot(), [0], {"style": "cunning", "playouts": 8})
    assert_same_fight(opening_of(cunning), 1)


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("goal", [{"survive": 2}, {"protect": "Witness"}, {"defeat": "Thug 1"}])
def test_frames_end_where_a_goal_decides_the_fight(system, goal):
    assert_same_fight(opening_of(escort(system, goals={"Crew": goal}).snapshot()), 1)


@pytest.mark.parametrize("example", ["airlock", "cantina-brawl"])
def test_frames_can_begin_in_the_middle_of_a_fight(example):
    fight = table(example, typed=False).play("start", "auto").fight
    assert assert_same_fight(opening_of(fight.snapshot()), 1)[0].round == 1
