"""Ranks every attack that one fighter could make on another."""

from __future__ import annotations

import re
from collections.abc import Collection
from contextlib import suppress
from typing import Any, NamedTuple

from rollunder.analysis.odds import BRISK, Odds, odds_of
from rollunder.commands.words import quoted
from rollunder.core.errors import Illegal, Malformed
from rollunder.core.fighter import NOBODY, Fighter
from rollunder.core.names import fold
from rollunder.fight.fight import Fight

_MOST_ATTACKS = 120


class Ranking(NamedTuple):
    attacker: str
    target: str
    attacks: list[tuple[str, Odds]]  # each command, without its actor; the best first
    left_out: int

    def as_json(self) -> dict[str, Any]:
        ranking = [
            {"command": f"{quoted(self.attacker)} {command}", **odds.as_json()}
            for command, odds in self.attacks
        ]
        names = {"attacker": self.attacker, "target": self.target}
        return {**names, "ranking": ranking, "left_out": self.left_out}


def pair_in(fight: Fight, text: str) -> tuple[Fighter, Fighter] | None:
    """The two fighters of 'Ada at Bo', 'Ada Bo', or 'Bo' on Ada's turn. None for a command."""
    command = fight.command(text)
    try:
        attacker = command.fighter()
    except Malformed:
        return None
    if not command.more() and fight.state.turn != NOBODY:
        return command.actor, attacker
    if command.accept("at", "against", "vs"):
        target = command.fighter()
        return command.reject() if command.more() else (attacker, target)
    with suppress(Malformed):
        if not command.ahead(command.verbs)[0]:
            target = command.fighter()
            return None if command.more() else (attacker, target)
    return None


def _unquoted(command: str, reserved: Collection[str]) -> str:
    """A name keeps its quotation marks only if it holds a reserved word or an odd character."""

    def plainly(name: re.Match[str]) -> str:
        plain = re.fullmatch(r"[^\W\d]\w*(?:[ -]\w+)*", name[1])
        words = fold(name[1]).split()
        return name[1] if plain and not any(word in reserved for word in words) else name[0]

    return re.sub('"([^"]*)"', plainly, command)


def rank(fight: Fight, attacker: Fighter, target: Fighter, by: str) -> Ranking:
    if attacker.index == target.index:
        raise Illegal(f"Name a target other than {attacker.name}.")
    game, state = fight.game, fight.state
    # Not just the legal ones: a ranking does not wait for the attacker's turn.
    conceivable = game.conceivable(state, attacker, target.index)
    actions = [action for action in conceivable if game.worth_ranking(state, action)]
    attacks, reason, reserved = [], "", fight.command("").reserved
    for action in actions[:_MOST_ATTACKS]:
        try:
            odds = odds_of(game, state, action, BRISK)
        except Illegal as refusal:
            reason = reason or f" {refusal.cause}"
        else:
            if target.name in odds.targets:
                attacks.append((_unquoted(game.written(state, action), reserved), odds))
    if not attacks:
        raise Illegal(f"{attacker.name} has no attack that can reach {target.name}.{reason}")

    def merit(attack: tuple[str, Odds]) -> tuple[Any, ...]:
        odds = attack[1]
        figures = odds.targets[target.name] | {"damage": odds.mean(target.name)}
        return figures[by], figures["damage"], figures["out"], figures["hit"]

    attacks.sort(key=merit, reverse=True)
    return Ranking(attacker.name, target.name, attacks, len(actions[_MOST_ATTACKS:]))
