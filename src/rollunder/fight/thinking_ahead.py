"""What a worker does for a command that has stopped at a cunning fighter's decision."""

from __future__ import annotations

from contextlib import suppress

from rollunder.analysis.search import cunning
from rollunder.analysis.search.search import Search
from rollunder.core.errors import Refusal
from rollunder.core.snapshot import Snapshot
from rollunder.core.table_dice import TableDice
from rollunder.fight.dice.attempt import Attempt
from rollunder.fight.dice.source import DiceSource, Manner
from rollunder.fight.thoughts import Decisions, Puzzle, mark_of


def solve(puzzle: Puzzle) -> Decisions:
    """That decision, and those that follow if the dice fall as the program would roll them.

    Each is made from its own position alone. Playing on only saves the command from being run
    again for every one.
    """
    game, state = puzzle.snapshot.game, puzzle.snapshot.restore()
    source = DiceSource(state, Attempt("", stream=puzzle.stream), Manner(asking=False))
    source.unattended = True
    state.dice = TableDice(state, source)
    state.keep_log()
    decisions: Decisions = {}

    def think(search: Search) -> int:
        mark = mark_of(Snapshot.of(game, puzzle.snapshot.setup, state))
        if mark not in decisions:
            decisions[mark] = cunning.think_here(search)
        return decisions[mark]

    first = think(cunning.search_for_turn(game, state))
    with suppress(Refusal):  # the command will meet it too, and say so
        if puzzle.whole_round:
            cunning.fight_out(game, state, state.round, think)
        else:
            cunning.take_turn(game, state, think)
    return decisions | {puzzle.mark: first}
