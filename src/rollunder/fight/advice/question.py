"""Who may ask for advice, and the question that a worker is then given."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

from rollunder.analysis.search.advice import to_be_advised
from rollunder.core.errors import Illegal
from rollunder.core.fighter import NOBODY
from rollunder.core.names import listed
from rollunder.core.snapshot import Snapshot
from rollunder.core.state import State
from rollunder.core.voice import Seat, Voice
from rollunder.fight.advice.guessing import guess_for
from rollunder.fight.as_players_see_it import apparent
from rollunder.fight.fight import Fight
from rollunder.fight.runner import must_own
from rollunder.fight.thoughts import mark_of
from rollunder.fight.view import pending_view

if TYPE_CHECKING:
    from rollunder.fight.fog.memory import Memory

_MOST_NAMED = 4


@dataclass(frozen=True)
class Question:
    """A player's holds no secret."""

    snapshot: Snapshot
    actor: int  # in the snapshot
    by_player: bool = False
    explored: Memory | None = None  # under fog, the ground to which a player's moves are held
    stand_ins: list[str] = field(default_factory=list)  # those of them who are standing
    remarks: list[str] = field(default_factory=list)

    @cached_property
    def mark(self) -> str:
        """An answer stays good for as long as this stays the same."""
        return f"{mark_of(self.snapshot)}/{self.actor}"


def is_allowed_advice(fighter: Any) -> bool:
    return bool(fighter.card.player and fighter.card.spec.get("advice"))


def question_for(fight: Fight, seat: Seat, actor: int = NOBODY) -> Question:
    """For that fighter. Otherwise a seat asks for its own, and the referee for the turn's."""
    voice = Voice(fight.state, seat)
    if seat is not None:
        actor = _asker(voice, seat, actor)
    if pending_view(fight, voice):
        raise Illegal("An action is waiting for a die, so there is no choice to make yet.")
    state = apparent(fight.game, voice)
    actor = to_be_advised(fight.game, state, actor)
    if seat is None:
        return Question(fight.snapshot(), actor)
    asker = state.fighters[actor]
    guess = guess_for(fight.history, Voice(state, seat), asker)
    if guess.state.decided():
        raise Illegal(f"{asker.name} sees no foe who is fighting, so there is nothing to weigh.")
    snapshot = Snapshot.of(fight.game, fight.history.about["setup"], guess.state)
    explored = _explored(fight, fight.state, voice.team)
    closed = [one.name for one, _ in guess.pairs() if one.standing() and not guess.knows(one.index)]
    remarks = _remarks(fight, closed, asker)
    return Question(snapshot, guess.index(actor), True, explored, closed, remarks)


def _asker(voice: Voice, seat: Collection[int], actor: int) -> int:
    if not seat:
        raise Illegal("Only the referee and players can ask for advice.")
    actor = min(seat) if actor == NOBODY else actor
    must_own(voice, actor)
    if not is_allowed_advice(voice.state.fighters[actor]):
        raise Illegal("The referee has not allowed you advice.")
    return actor


def _explored(fight: Fight, state: State[Any], team: int) -> Memory | None:
    if not (state.fog and state.battlefield.mapped):
        return None
    from rollunder.fight.fog.memory import recalled  # Shapely is slow to import

    return recalled(fight.history.scenery, state, team)


def _remarks(fight: Fight, names: list[str], asker: Any) -> list[str]:
    remarks = [f"This counts only the fighters, ground and goals that {asker.name} knows of."]
    if not names:
        return remarks
    who = listed(names) if len(names) <= _MOST_NAMED else f"{len(names)} fighters"
    stand_ins = (
        f"The figures of {who} are secret, so {'each is' if names[1:] else 'it is'} played by a"
        f" stand-in: an unhurt equal of {asker.name}. The true chances may be far from these."
    )
    return [stand_ins, fight.game.guess_proviso, *remarks]
