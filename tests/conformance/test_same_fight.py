"""On the same dice, a fight ends the same at the table, with its log, as in the simulator."""

from contextlib import closing

import pytest

from rollunder.analysis.batch import last_round, play_fight
from rollunder.analysis.opening import opening_of
from rollunder.core.dice import SeededDice
from rollunder.core.snapshot import encode
from rollunder.core.stream import seeded
from rollunder.fight.fight import Fight
from tests.conformance.games import ENCOUNTERS, encounter_named, in_style

SEED = 9


def turn_by_turn(game, state, number):
    """With the log on, and without the game's own loop."""
    state.dice = SeededDice(seeded(SEED, number))
    state.keep_log()
    limit = last_round(state)
    game.start(state)
    while not state.decided():
        assert state.round <= limit
        game.resume(state)
        game.tactics_turn(state)
        game.settle(state)
    return state


@pytest.mark.parametrize("style", ["sensible", "random"])
@pytest.mark.parametrize("name", ENCOUNTERS)
@pytest.mark.slow
def test_a_fight_ends_the_same_simulated_replayed_and_turn_by_turn(name, style):
    opening = opening_of(in_style(encounter_named(name), style).snapshot())
    game, shared = opening.game, opening.restore()
    for number in (1, 2, 3):
        simulated = play_fight(game, shared, SEED, number)
        game.settle(simulated)  # as the table does after every command
        with closing(Fight.replay(opening, SEED, number)) as fight:
            assert encode(fight.state) == encode(simulated)
            assert any(event["kind"] == "roll" for _, event in fight.events())
        if simulated.decided():
            assert encode(turn_by_turn(game, opening.restore(), number)) == encode(simulated)


@pytest.mark.parametrize("name", ENCOUNTERS)
def test_a_state_that_is_reset_keeps_nothing_of_the_fight_played_on_it(name):
    opening = opening_of(encounter_named(name).snapshot())
    shared = opening.restore()
    before = encode(shared)
    reused = play_fight(opening.game, shared, SEED, 1)
    assert encode(reused) != before
    reused.reset_to(shared)
    assert encode(reused) == encode(shared) == before
    assert [one.sheet for one in reused.fighters] == [one.sheet for one in shared.fighters]
