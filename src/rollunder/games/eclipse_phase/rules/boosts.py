"""Drugs, implants and traits."""

from __future__ import annotations

from typing import Any, Final, final

MOST_IGNORED_WOUNDS: Final = 3
RULING: Final = "Referee's ruling"  # what `set` adds to a total that the sheet alone cannot give


@final
class Boost:
    def __init__(self, spec: dict[str, Any]) -> None:
        self.name: str = spec["name"]
        counted: dict[str, Any] = {} if spec.get("included") else spec
        self.aptitudes: dict[str, int] = counted.get("aptitudes", {})
        self.skills: dict[str, int] = counted.get("skills", {})
        self.speed: int = counted.get("speed", 0)
        self.durability: int = counted.get("durability", 0)
        initiative: int = spec.get("initiative", 0)
        self.initiative = 0 if self.name == RULING else initiative  # on the roll
        self.initiative_stat = initiative if self.name == RULING else 0
        self.ignore_wounds: int = spec.get("ignore_wounds", 0)
        self.ignores_alone: bool = spec.get("ignores_alone", False)
        self.each_wound: int = spec.get("each_wound", 0)
        self.unarmed_dice: int = spec.get("unarmed_dice", 0)
        self.psi_defense: int = spec.get("psi_defense", 0)
        self.resleeving: int = spec.get("resleeving", 0)
        self.healing: str = spec.get("healing", "")
        self.triggered: bool = spec.get("triggered", False)


def painkillers(boosts: list[Boost], numb_body: bool) -> list[tuple[str, int]]:
    """Each source of ignored wounds, with how many it ignores.

    A source that cannot be combined (`ignores_alone`) replaces the rest if it ignores more.
    """
    sources = [("synthmorph", 1)] if numb_body else []
    sources += [(b.name, b.ignore_wounds) for b in boosts if not b.ignores_alone]
    for boost in boosts:
        if boost.ignores_alone and boost.ignore_wounds > sum([count for _, count in sources]):
            sources = [(boost.name, boost.ignore_wounds)]
    kept: list[tuple[str, int]] = []
    room = MOST_IGNORED_WOUNDS
    for name, count in sources:
        if count and room:
            kept.append((name, min(count, room)))
            room -= min(count, room)
    return kept
