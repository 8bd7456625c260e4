"""Ranks every attack that one fighter could make on another."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from rollunder.analysis.odds import BRISK, Odds, odds_of
from rollunder.core.errors import Illegal, Malformed
from rollunder.core.fighter import Fighter
from rollunder.language.words import quoted
from rollunder.table.fight import Fight

_MOST_ATTACKS = 120


@dataclass(frozen=True)
class Ranking:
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
    """The two fighters of 'Ada at Bo' or 'Ada Bo'. None if the text is a command instead."""
    command = fight.command(text)
    try:
        attacker = command.fighter()
    except Malformed:
        return None
    if command.accept("at", "against", "vs"):
        target = command.fighter()
        return command.reject() if command.more() else (attacker, target)
    with suppress(Malformed):
        if not command.ahead(command.verbs)[0]:
            target = command.fighter()
            return None if command.more() else (attacker, target)
    return None


def rank(fight: Fight, attacker: Fighter, target: Fighter, by: str) -> Ranking:
    if attacker.index == target.index:
        raise Illegal(f"Name a target other than {attacker.name}.")
    commands = fight.game.attack_commands(fight.state, attacker, target)
    attacks, reason = [], ""
    for command in commands[:_MOST_ATTACKS]:
        try:
            state, action = fight.read(f"{quoted(attacker.name)} {command}")
            odds = odds_of(fight.game, state, action, BRISK)
        except Illegal as refusal:
            reason = reason or f" {refusal.cause}"
        else:
            if target.name in odds.targets:
                attacks.append((command, odds))
    if not attacks:
        raise Illegal(f"{attacker.name} has no attack that can reach {target.name}.{reason}")

    def merit(attack: tuple[str, Odds]) -> tuple[Any, ...]:
        odds = attack[1]
        figures = odds.targets[target.name] | {"damage": odds.mean(target.name)}
        return figures[by], figures["damage"], figures["out"], figures["hit"]

    attacks.sort(key=merit, reverse=True)
    return Ranking(attacker.name, target.name, attacks, len(commands[_MOST_ATTACKS:]))
