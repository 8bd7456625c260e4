"""One attack, pointed at one target after another, and kept for the next time."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from rollunder.eclipse_phase.rules.attack import Attack


@final
class Pointer:
    def __init__(self, attack: Attack) -> None:
        self.attack: Final = attack
        self.by_target: list[Attack | None] = []

    def at(self, target: i64) -> Attack:
        while target >= len(self.by_target):
            self.by_target.append(None)
        pointed = self.by_target[target]
        if pointed is None:
            pointed = self.by_target[target] = self.attack.at([target])
        return pointed
