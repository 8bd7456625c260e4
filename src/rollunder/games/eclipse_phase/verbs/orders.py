"""Reads a sheet's `order`, which is a command without its actor and target."""

from __future__ import annotations

from contextlib import suppress
from typing import Any

from rollunder.commands.verb import Verb
from rollunder.commands.words import Token, Words, split
from rollunder.core.battlefield import Battlefield
from rollunder.core.errors import Illegal, Invalid, Malformed, Refusal
from rollunder.core.fighter import UNLIMITED
from rollunder.games.eclipse_phase.refusals import in_words
from rollunder.games.eclipse_phase.rules.actions import Pass, Reload, Suppress
from rollunder.games.eclipse_phase.rules.attack import Attack
from rollunder.games.eclipse_phase.rules.fighter import Fighter, new_fighter
from rollunder.games.eclipse_phase.rules.objections import attack_objections
from rollunder.games.eclipse_phase.rules.state import State
from rollunder.games.eclipse_phase.verbs import attacks, turns
from rollunder.games.eclipse_phase.verbs.reading import Command

_TARGET = "its target"
_UNTARGETED = ("defend", "reload", "pass")
_VERBS = {
    verb.word: verb
    for verb in (*attacks.VERBS, *turns.VERBS)
    if verb in attacks.VERBS or verb.word in _UNTARGETED
}


def read_order(state: State, fighter: Fighter) -> Any:
    """The action, as fighter 0 would take it against fighter 1. One with no body passes."""
    if fighter.sheet.bodiless:
        return Pass(0)
    words = Words(split(fighter.card.order))
    return _read(_trial_fight(state, fighter), _VERBS[words.expect(*_VERBS)], words.tokens)


def check_order(state: State, fighter: Fighter) -> None:
    """Raises `Invalid` if it has an order that it could never follow."""
    order = fighter.card.order
    try:
        if order:
            _refuse_impossible(_trial_fight(state, fighter), read_order(state, fighter))
    except Refusal as refusal:
        cause = f"{fighter.name} cannot follow the order '{order[:100]}'. {refusal.cause}"
        raise Invalid(cause, ("tactics", "order")) from None


def _trial_fight(state: State, fighter: Fighter) -> State:
    """The fighter, unhurt and fully loaded, facing a dummy. What fails here would always fail."""
    stage = State(state.rules)
    stage.conditions, stage.round = state.conditions, 1
    actor = Fighter(0, fighter.card, fighter.sheet, [UNLIMITED] * len(fighter.ammo))
    actor.moxie = 1
    stage.fighters = [actor, new_fighter(1, {"name": _TARGET, "durability": 1}, state.rules)]
    return stage


def _read(stage: State, verb: Verb, options: list[Token]) -> Any:
    def read(tokens: list[Token]) -> Any:
        command = Command(tokens, stage, verb.keywords)
        command.named = stage.fighters[0]
        action = verb.read(command)
        return command.reject(verb.keywords) if command.more() else action

    if verb.word in _UNTARGETED:
        return read(options)
    target = Token(_TARGET, quoted=True)
    if verb.word == "throw":
        with suppress(Malformed):  # 'throw grenade', as well as 'throw with grenade'
            return read([target, Token("with", quoted=False), *options])
    return read([target, *options])


def _refuse_impossible(stage: State, action: Any) -> None:
    if isinstance(action, Reload) and action.refit is not None:
        raise Malformed("An order cannot change the type of ammunition.")
    attack = action.attack if isinstance(action, Suppress) else action
    if not isinstance(attack, Attack):
        return
    if attack.then or attack.caught or len(attack.targets) > 1:
        raise Malformed("An order names no targets.")
    actor = stage.fighters[0]
    stage.battlefield = Battlefield(False, float(actor.sheet.weapons[attack.weapon].min_range))
    if found := attack_objections(stage, attack):
        raise Illegal(in_words(stage, found))
