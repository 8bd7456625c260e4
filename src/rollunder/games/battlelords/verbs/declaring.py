"""A fighter's whole round as one action, and the same acts done at once outside a fight."""

from __future__ import annotations

from dataclasses import dataclass
from difflib import get_close_matches

from rollunder.commands.command import Command
from rollunder.commands.situation import favours_among
from rollunder.commands.words import split
from rollunder.core.errors import Illegal, Invalid, Malformed, Refusal
from rollunder.core.fighter import DEAD, REMOVED, UP, WAITING
from rollunder.core.names import fold
from rollunder.games.battlelords.rules import records, turns
from rollunder.games.battlelords.rules.acting import do_at_leisure
from rollunder.games.battlelords.rules.checks import check_names
from rollunder.games.battlelords.rules.fighter import Fighter
from rollunder.games.battlelords.rules.healing import bris_left
from rollunder.games.battlelords.rules.matrices import begin_matrix
from rollunder.games.battlelords.rules.objections import objections_to
from rollunder.games.battlelords.rules.records import Act
from rollunder.games.battlelords.rules.state import ACTION, BETWEEN_ROUNDS, State
from rollunder.games.battlelords.verbs.reading import ACT_READERS, Reader, Spoken
from rollunder.games.battlelords.wording import announce

_CARE = (records.AID, records.BRI)
_ALIKE = 0.8  # how near a word must be to a name on the sheet to be taken for a slip
_ORDERS = ("shoot", "throw", "fight", "generate", "pass")


@dataclass(frozen=True)
class Declaration:
    actor: int
    first: Act
    second: Act | None
    by_player: bool

    def objections(self, state: State, /) -> list[str]:
        fighter = state.fighters[self.actor]
        require_fight(state)
        if fighter.status == WAITING:
            raise Illegal(f"{fighter.name} has not arrived yet.")
        if self.by_player and state.phase == BETWEEN_ROUNDS:
            raise Illegal(f"Round {state.round} is over. Wait for the referee to begin the next.")
        known = _as_heard_by(state, fighter) if self.by_player else state
        found = objections_to(known, fighter, self.first, self.second)
        found += _misspelt(state, fighter, self.first, self.by_player)
        if state.phase == ACTION:
            found.insert(0, "The action phase has begun, so it is too late to declare.")
        elif self.by_player and fighter.index in state.answered and fighter.has_declared():
            raise Illegal("Someone faster has declared since, so only the referee can change it.")
        return found

    def apply(self, state: State, /) -> None:
        fighter = state.fighters[self.actor]
        if state.phase != ACTION:
            turns.resume(state)
        if fighter.index not in state.order:  # it was not standing when the round began
            turns.roll_initiative(state, fighter)
        turns.declare(state, fighter, self.first, self.second)
        announce(state, fighter)
        if state.phase == ACTION and self.first.kind == records.GENERATE:
            begin_matrix(state, fighter, self.first)


@dataclass(frozen=True)
class AtOnce:
    """Acts that take no place in a round."""

    actor: int
    acts: list[Act]
    by_player: bool

    def objections(self, state: State, /) -> list[str]:
        fighter, found = state.fighters[self.actor], []
        for act in self.acts:
            if act.kind in _CARE and state.fighters[act.target].status == DEAD:
                raise Illegal(f"{state.fighters[act.target].name} is dead, and past that help.")
            if fighter.status != UP and not _is_own_dose(act, fighter):
                found.append(f"{fighter.name} is not up, and cannot act.")
            if act.kind == records.BRI and bris_left(state, fighter) == 0:
                found.append(f"{fighter.name} has no BRI left.")
            if self.by_player and act.details().rival_skill:  # enough tries would measure a rival
                raise Illegal("Only the referee can give an opposed test that takes no action.")
            found += _misspelt(state, fighter, act, self.by_player)
        return found

    def apply(self, state: State, /) -> None:
        for act in self.acts:
            do_at_leisure(state, state.fighters[self.actor], act)


def require_fight(state: State) -> None:
    if not state.under_way():
        raise Illegal("The fight has ended." if state.ended else "The fight has yet to start.")


def is_lull(state: State) -> bool:
    """Before the start, after the end, or once decided."""
    return not state.under_way() or state.decided()


def read_declaration(verb: str, command: Spoken) -> Declaration | AtOnce:
    state, fighter = command.state, command.actor
    reader = Reader(command, fighter)
    reader.read(verb)
    free = verb == "test" and bool(command.accept("free"))
    while not free and command.accept("then"):
        reader.read(command.expect(*ACT_READERS))
    acts = reader.acts
    peaceful = not any(act.is_attack() for act in acts) and verb != "pass"
    unhurried = len(acts) == 1 and verb in ("aid", "bri", "test") and is_lull(state)
    given_by_referee = fighter.down() and not command.by_player and _is_own_dose(acts[0], fighter)
    if free or unhurried or given_by_referee or (peaceful and not state.under_way()):
        return AtOnce(fighter.index, acts, command.by_player)
    _refuse_too_much(acts)
    return _declaration(command, acts)


def read_again(command: Spoken) -> Declaration:
    fighter = command.actor
    acts = [act for act in (fighter.last_first, fighter.last_second) if act is not None]
    if not acts:
        raise Illegal(f"{fighter.name} has no earlier declaration to repeat.")
    for index in (index for act in acts for index in act.targets()):
        if command.state.fighters[index].status == REMOVED or not command.voice.sees(index):
            raise Illegal(f"The one that {fighter.name} named last time is no longer there.")
    if command.by_player and any(_was_eased(command.state, act) for act in acts):
        raise Illegal("That had the referee's own modifiers, so only the referee can repeat it.")
    return _declaration(command, acts)


def _was_eased(state: State, act: Act) -> bool:
    """Whether it holds anything that a player could not have said."""
    details = act.details()
    stated = (details.metres, details.apart, details.size, details.cover, details.concealment)
    figures = act.is_attack() and any(figure != records.UNSTATED for figure in stated)
    words = any(word in details.words for word in favours_among(state.rules.situations))
    return bool(figures or words or details.lifted or details.bonus or details.rival_bonus)


def read_order(state: State, fighter: Fighter) -> Act:
    """A fighter's standing order, with no target yet."""
    try:
        command: Spoken = Command(split(fighter.card.order), state, ("with", "at"))
        reader = Reader(command, fighter, aimed=False)
        reader.read(command.expect(*_ORDERS))
        if command.more():
            command.reject()
        act = reader.acts[0]
        if act.mode != records.SINGLE and fighter.sheet.weapons[act.item].rof == 1:
            raise Illegal("A weapon of ROF 1 fires single shots only.")
        if act.details().point:
            raise Illegal("An order's target is chosen by 'target', so name none.")
    except Refusal as refusal:
        raise Invalid(f"order: {refusal.cause}", ("tactics", "order")) from None
    return act


def _declaration(command: Spoken, acts: list[Act]) -> Declaration:
    first, *rest = [_as_of_now(command, act) for act in acts]
    return Declaration(command.actor.index, first, rest[0] if rest else None, command.by_player)


def _as_of_now(command: Spoken, act: Act) -> Act:
    """Note who is down already, and whether the referee waives what would stop it."""
    fighters, details = command.state.fighters, act.details().copy()
    fallen = [index for index in act.targets() if not fighters[index].standing()]
    if command.actor.status != UP:
        fallen.append(command.actor.index)
    details.fallen = tuple(fallen)
    details.waived = command.waived
    return Act(act.kind, act.target, act.item, act.mode, details)


def _refuse_too_much(acts: list[Act]) -> None:
    if len(acts) == 1:
        return
    if len(acts) == 2 and acts[1].kind == records.FIGHT:
        if acts[0].kind not in (records.MOVE, records.DRAW, records.PASS):
            raise Malformed("Hand fighting takes the whole round, but for a move or a draw first.")
    elif len(acts) > 2 or not all(act.is_half() for act in acts):
        raise Malformed("A round holds two half actions, or one full action alone.")


def _is_own_dose(act: Act, fighter: Fighter) -> bool:
    return act.kind == records.BRI and act.target == fighter.index


def _as_heard_by(state: State, fighter: Fighter) -> State:
    """Without the moves that faster fighters have declared, which a refusal would give away."""
    known = state.copy()
    known.forget_unheard([fighter.index])
    return known


def _misspelt(state: State, fighter: Fighter, act: Act, by_player: bool) -> list[str]:
    """A check of a word that is nearly on the sheet. A player is told nothing of a rival's."""
    details = act.details()
    checks = [(fighter, details.skill)] if details.skill else []
    if details.rival_skill and not by_player:
        checks.append((state.fighters[act.target], details.rival_skill))
    return [
        f"{who.name} has no '{word}', and would be unskilled. Did you mean '{meant}'?"
        for who, word in checks
        if (meant := _likely_meant(word, check_names(who)))
    ]


def _likely_meant(word: str, names: list[str]) -> str:
    """The name that a word misspells, shortens or draws out, if it is not one itself."""
    by_fold, typed = {fold(name): name for name in names}, fold(word)
    if typed in by_fold or typed.removesuffix(" save") in by_fold:
        return ""
    near = get_close_matches(typed, by_fold, n=1, cutoff=_ALIKE)
    near += [name for name in by_fold if len(typed) > 2 and name.startswith(typed)]
    near += [name for name in by_fold if name in typed.split()]
    return by_fold[near[0]] if near else ""
