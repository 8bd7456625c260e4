"""What a worker does with a question."""

from __future__ import annotations

import math
from dataclasses import replace
from typing import Any

from rollunder.analysis.search.advice import Advice, Choice, advise, ties_in_words
from rollunder.core.dice import SeededDice
from rollunder.core.errors import Illegal, Refusal
from rollunder.core.state import State
from rollunder.core.stream import seeded
from rollunder.fight import runner
from rollunder.fight.advice.question import Question
from rollunder.fight.fight_command import FightCommand
from rollunder.fight.fog.scene import Scene
from rollunder.fight.verbs.vocabulary import verbs_of


def answer(question: Question, playouts: int) -> Advice:
    state = question.snapshot.restore()
    advice = advise(question.snapshot.game, state, question.actor, playouts)
    if question.by_player:
        advice = _with_only(advice, [c for c in advice.choices if _may_say(question, state, c)])
    return replace(advice, remarks=question.remarks + advice.remarks)


def _may_say(question: Question, before: State[Any], choice: Choice) -> bool:
    """It is the verbs that know what a player may ask for, so the commands are given."""
    game, state = question.snapshot.game, before.copy()
    state.dice = SeededDice(seeded(0))
    if question.explored is not None:
        from rollunder.fight.fog.explored import Explored  # Shapely is slow to import

        explored = Explored(question.explored, Scene.of(state.battlefield), ())
        state.battlefield = state.battlefield.with_known_ways(explored.holds_way)
    verbs, features = verbs_of(game), state.battlefield.terrain.features
    try:
        for line in choice.commands:
            runner.run(
                FightCommand(
                    line, game, verbs, state, [question.actor], game.catalog, lambda: features
                )
            )
    except Refusal:
        return False
    return True


def _with_only(advice: Advice, kept: list[Choice]) -> Advice:
    if kept == advice.choices:
        return advice
    if not kept:
        raise Illegal(f"Each turn worth advising for {advice.fighter} needs the referee's word.")
    best, *others = kept
    if best is not advice.choices[0]:  # they were compared with one that is gone
        others = [replace(one, tied=_are_close(best, one)) for one in others]
    ties = sum(one.tied for one in others)
    outdated = ties_in_words(sum(one.tied for one in advice.choices[1:]))
    remarks = [remark for remark in advice.remarks if remark != outdated]
    return replace(
        advice,
        choices=[replace(best, tied=ties > 0), *others],
        remarks=[ties_in_words(ties), *remarks] if ties else remarks,
    )


def _are_close(best: Choice, other: Choice) -> bool:
    return best.chance - other.chance <= math.hypot(best.error, other.error)
