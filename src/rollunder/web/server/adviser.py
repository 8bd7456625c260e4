"""Advice for the holder of one key. All its pages and bots share one job."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field

from rollunder.analysis.search.advice import USUAL_PLAYOUTS, Advice
from rollunder.core.errors import Illegal, Refusal
from rollunder.core.fighter import NOBODY
from rollunder.core.voice import Seat
from rollunder.fight.advice.answer import answer
from rollunder.fight.advice.question import Question, question_for
from rollunder.fight.fight import Fight
from rollunder.fight.sender import Stale
from rollunder.web.server.pools import Lane, Pools

PLAYOUTS = USUAL_PLAYOUTS  # for the button, and the most that a seat may ask for
_MOVED_ON = "The fight has moved on, so that advice no longer holds."


@dataclass
class Consultation:
    """While it has neither `advice` nor a `fault`, a worker is at it."""

    fight: Fight
    seat: Seat
    actor: int
    question: Question
    playouts: int
    revision: int  # at which the question was last found to be the same
    advice: Advice | None = None
    fault: str = ""
    job: asyncio.Task[None] = field(init=False)

    @property
    def fighter(self) -> str:
        return str(self.question.snapshot.sheets[self.question.actor]["name"])


class Adviser:
    """`arrived` is called whenever there is something new to show."""

    def __init__(self, pools: Pools, arrived: Callable[[], None]) -> None:
        self._pools, self._arrived = pools, arrived
        self.latest: Consultation | None = None

    def ask(
        self, fight: Fight, seat: Seat, actor: int = NOBODY, playouts: int | None = None
    ) -> Consultation:
        """A new question takes the last one's place. The same one again costs nothing."""
        playouts = PLAYOUTS if playouts is None else playouts
        if seat is not None and playouts > PLAYOUTS:
            raise Illegal(f"A player may ask for {PLAYOUTS:,} playouts at most.")
        question, last = question_for(fight, seat, actor), self.latest
        if last and (last.question.mark, last.playouts, last.fault) == (
            question.mark,
            playouts,
            "",
        ):
            return last
        self.drop()
        asked = Consultation(fight, seat, actor, question, playouts, fight.history.revision)
        asked.job = asyncio.create_task(self._work_out(asked))
        self.latest = asked
        return asked

    async def _work_out(self, asked: Consultation) -> None:
        lane: Lane = "referee's advice" if asked.seat is None else "seats' advice"
        try:
            asked.advice = await self._pools.search(lane, answer, asked.question, asked.playouts)
        except Refusal as refusal:
            asked.fault = refusal.cause
        self._arrived()

    async def wait_for(self, asked: Consultation) -> Advice:
        await asyncio.wait([asked.job])
        if asked is not self.latest:
            raise Stale("The fight moved on, or other advice was asked for, before this was ready.")
        if asked.advice is None:
            raise Illegal(asked.fault)
        return asked.advice

    def commands_of(self, mark: str, position: str) -> list[str]:
        """Of a choice that a page was showing."""
        asked = self.latest
        if asked and asked.advice and asked.question.mark == mark:
            for at, choice in enumerate(asked.advice.choices):
                if str(at) == position:
                    return choice.commands
        raise Stale(_MOVED_ON)

    def review(self, fight: Fight | None) -> None:
        """After any change. A player's advice outlasts a secret one, or its going would tell."""
        asked = self.latest
        if asked is None:
            return
        try:
            if fight is asked.fight and _still_holds(asked):
                asked.revision = asked.fight.history.revision
        finally:  # even after a fault, which would otherwise spoil every later command
            if fight is not asked.fight or asked.revision != asked.fight.history.revision:
                self.drop()

    def drop(self) -> None:
        if self.latest is not None:
            self.latest.job.cancel()
        self.latest = None


def _still_holds(asked: Consultation) -> bool:
    if asked.revision == asked.fight.history.revision:
        return True
    try:
        return question_for(asked.fight, asked.seat, asked.actor).mark == asked.question.mark
    except Refusal:
        return False
