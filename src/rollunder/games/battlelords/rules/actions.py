"""What a command, a button or a tactic asks for: a declared round, or acts done at once."""

from __future__ import annotations

from typing import final

from mypy_extensions import i64

from rollunder.core.awareness import look_around, wake
from rollunder.core.codec import encode
from rollunder.core.errors import Illegal, Malformed
from rollunder.core.fighter import DEAD, UP, WAITING
from rollunder.core.objection import Objection
from rollunder.games.battlelords.rules import turns
from rollunder.games.battlelords.rules.acts import PASSING, Act, Pass
from rollunder.games.battlelords.rules.announcing import announce
from rollunder.games.battlelords.rules.care import Bri, Care
from rollunder.games.battlelords.rules.checks import Check
from rollunder.games.battlelords.rules.doors import DoorAct
from rollunder.games.battlelords.rules.fighter import Fighter
from rollunder.games.battlelords.rules.hand_fighting import HandFight
from rollunder.games.battlelords.rules.handing_over import HandOver
from rollunder.games.battlelords.rules.handling import Draw, Reload
from rollunder.games.battlelords.rules.matrices import Generate, begin_matrix
from rollunder.games.battlelords.rules.movement import Move, Movement
from rollunder.games.battlelords.rules.objections import objections_to, require_target
from rollunder.games.battlelords.rules.state import ACTION, BETWEEN_ROUNDS, State


class Action:
    """One fighter's acts. `action_of` makes the right kind."""

    def __init__(self, actor: i64, acts: list[Act], by_player: bool) -> None:
        self.actor = actor
        self.acts = acts
        self.by_player = by_player  # a player may do less, and is told less, than the referee

    def objections(self, state: State, /) -> list[Objection]:
        raise NotImplementedError

    def apply(self, state: State, /) -> None:
        raise NotImplementedError

    def require_targets(self, state: State) -> None:
        fighter = state.fighters[self.actor]
        for act in self.acts:
            for index in act.targets():
                require_target(fighter, state.fighters[index], isinstance(act, (Care, Generate)))

    def __eq__(self, other: object) -> bool:
        """Acts are alike if they would be saved alike."""
        if not isinstance(other, Action) or type(other) is not type(self):
            return False
        return self.actor == other.actor and bool(encode(self.acts) == encode(other.acts))


@final
class Declaration(Action):
    """A fighter's whole round: two half actions, or one full action."""

    def __init__(self, actor: i64, acts: list[Act], by_player: bool) -> None:
        _require_one_round(acts)
        super().__init__(actor, acts, by_player)
        self.first = acts[0]
        self.second = acts[1] if len(acts) > 1 else None

    def objections(self, state: State, /) -> list[Objection]:
        fighter = state.fighters[self.actor]
        self.require_targets(state)
        state.require_fight()
        if fighter.status == WAITING:
            raise Illegal(f"{fighter.name} has not arrived yet.")
        if self.by_player and state.phase == BETWEEN_ROUNDS and not state.lulled:
            raise Illegal(f"Round {state.round} is over. Wait for the referee to begin the next.")
        known = _as_heard_by(state, fighter) if self.by_player else state
        found = objections_to(known, fighter, self.first, self.second)
        if isinstance(self.first, Check):
            found += self.first.misspellings(state, fighter, self.by_player)
        if fighter.unaware:
            found.insert(0, Objection("unaware", fighter.index))
        if state.phase == ACTION:
            found.insert(0, Objection("too late"))
        elif self.by_player and fighter.index in state.answered and fighter.has_declared():
            raise Illegal("Someone faster has declared since, so only the referee can change it.")
        return found

    def apply(self, state: State, /) -> None:
        fighter = state.fighters[self.actor]
        wake(state, fighter)
        state.lull_broken = state.lull_broken or state.lulled
        if state.phase != ACTION:
            turns.resume(state)
        if fighter.index not in state.order:  # it was not standing when the round began
            turns.roll_initiative(state, fighter)
        turns.declare(state, fighter, self.first, self.second)
        announce(state, fighter)
        state.note_declaration(fighter)
        if state.phase == ACTION and isinstance(self.first, Generate):
            begin_matrix(state, fighter, self.first)


@final
class AtOnce(Action):
    """Acts that take no place in a round."""

    def objections(self, state: State, /) -> list[Objection]:
        fighter = state.fighters[self.actor]
        self.require_targets(state)
        found: list[Objection] = []
        then = state  # with the earlier acts done, as far as they bear on a door or a way
        for act in self.acts:
            if isinstance(act, (Movement, DoorAct)) and state.battlefield.walled:
                found += act.objections(then, then.fighters[self.actor], PASSING)
                then = act.foreseen_at_leisure(then, then.fighters[self.actor])
            if fighter.status != UP and not _is_own_dose(act, fighter):
                found.append(Objection("not up", fighter.index))
            if isinstance(act, Care):
                patient = state.fighters[act.target]
                if patient.status == DEAD:
                    raise Illegal(f"{patient.name} is dead, and past that help.")
                found += act.objections(state, fighter, PASSING)
            elif isinstance(act, (HandOver, Reload)):
                found += act.objections(state, fighter, PASSING)
            elif isinstance(act, Check):
                if self.by_player and act.details().rival_skill:  # many tries would measure a rival
                    raise Illegal("Only the referee can give an opposed test that takes no action.")
                found += act.misspellings(state, fighter, self.by_player)
        return found

    def apply(self, state: State, /) -> None:
        for act in self.acts:
            act.do_at_leisure(state, state.fighters[self.actor])
            if state.has_unaware:
                look_around(state)
                if state.lulled and not state.lull():  # it has woken someone, so the rest must wait
                    return


def action_of(
    state: State, fighter: Fighter, acts: list[Act], by_player: bool = False, waived: bool = False
) -> Action:
    """`waived` is for the referee's `anyway`. Raises `Malformed` if a round cannot hold them."""
    noted = as_of_now(state, fighter, acts, waived)
    if _need_no_round(state, fighter, noted, by_player):
        return AtOnce(fighter.index, noted, by_player)
    return Declaration(fighter.index, noted, by_player)


def _require_one_round(acts: list[Act]) -> None:
    """Nobody can waive how much a round holds."""
    if len(acts) == 1:
        return
    if len(acts) == 2 and isinstance(acts[1], HandFight):
        if not isinstance(acts[0], (Move, Draw, DoorAct, Pass)):
            raise Malformed(
                "Hand fighting takes the whole round, but for a move, a draw or a door first."
            )
    elif len(acts) > 2 or not all(act.is_half() for act in acts):
        raise Malformed("A round holds two half actions, or one full action alone.")


def _need_no_round(state: State, fighter: Fighter, acts: list[Act], by_player: bool) -> bool:
    first = acts[0]
    if fighter.down() and not by_player and _is_own_dose(first, fighter):
        return True  # the referee gives it
    if state.lulled:
        return not any(act.is_attack() for act in acts)
    if not state.under_way():
        return not isinstance(first, Pass) and not any(act.is_attack() for act in acts)
    return len(acts) == 1 and isinstance(first, (Care, Check, HandOver)) and state.is_calm()


def as_of_now(state: State, fighter: Fighter, acts: list[Act], waived: bool) -> list[Act]:
    """Each act, with a note of who is down already and whether the referee waives objections."""
    noted = []
    for act in acts:
        fallen = [index for index in act.targets() if not state.fighters[index].standing()]
        if fighter.status != UP:
            fallen.append(fighter.index)
        details = act.details().copy()
        details.fallen = tuple(fallen)
        details.waived = waived
        noted.append(act.remade(act.target, details))
    return noted


def _is_own_dose(act: Act, fighter: Fighter) -> bool:
    return isinstance(act, Bri) and act.target == fighter.index


def _as_heard_by(state: State, fighter: Fighter) -> State:
    """Without the moves that faster fighters have declared, which a refusal would give away."""
    known = state.copy()
    known.forget_unheard([fighter.index])
    return known
