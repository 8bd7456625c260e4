"""The small values that a fighter's state holds. None is changed once it is in use."""

from __future__ import annotations

from typing import Any, Final, final

from mypy_extensions import i64, mypyc_attr

from rollunder.core.fighter import NOBODY

# Saved fights hold these numbers. Up to THROW, an act is a half action, but for full auto.
PASS: Final = 0
MOVE: Final = 1
TARGET: Final = 2
DRAW: Final = 3
SHOOT: Final = 4
THROW: Final = 5
RUN: Final = 6
FIGHT: Final = 7
GENERATE: Final = 8
CONTINUE: Final = 9  # a matrix from an earlier round
RELOAD: Final = 10  # from here on, they complete in segment 3
CLEAR: Final = 11
AID: Final = 12
BRI: Final = 13
TEST: Final = 14

SINGLE: Final = 0
BURST: Final = 1
AUTO: Final = 2

UNSTATED: Final = -1


@final
class Details:
    """What a command may add to an act. Tactics mostly do without."""

    def __init__(self) -> None:
        self.others: tuple[int, ...] = ()  # the targets after the first
        self.fallen: tuple[int, ...] = ()  # its targets, or its actor, if not up when declared
        self.point: list[float] = []  # where to move or throw, if not at a fighter
        self.metres: i64 = UNSTATED
        self.apart: i64 = UNSTATED
        self.size: i64 = UNSTATED
        self.cover: i64 = UNSTATED  # the target's, or for a move, where it ends
        self.concealment: i64 = UNSTATED
        self.called = ""
        self.words: tuple[str, ...] = ()
        self.lifted: tuple[str, ...] = ()  # conditions that do not hold for it
        self.bonus: i64 = 0
        self.parries: tuple[int, ...] = ()  # which attacks are parries, counted from 0
        self.skill = ""
        self.rival_skill = ""
        self.rival_bonus: i64 = 0
        self.waived = False  # reach, range and ammunition do not stop it

    def copy(self) -> Details:
        twin = Details()
        twin.others = self.others
        twin.fallen = self.fallen
        twin.point = self.point
        twin.metres = self.metres
        twin.apart = self.apart
        twin.size = self.size
        twin.cover = self.cover
        twin.concealment = self.concealment
        twin.called = self.called
        twin.words = self.words
        twin.lifted = self.lifted
        twin.bonus = self.bonus
        twin.parries = self.parries
        twin.skill = self.skill
        twin.rival_skill = self.rival_skill
        twin.rival_bonus = self.rival_bonus
        twin.waived = self.waived
        return twin


_PLAIN: Final = Details()


@final
@mypyc_attr(acyclic=True)
class Act:
    """A half or full action. `item` is a weapon's or a matrix's place on the sheet."""

    def __init__(
        self,
        kind: i64 = PASS,
        target: i64 = NOBODY,
        item: i64 = 0,
        mode: i64 = SINGLE,
        stated: Details | None = None,
    ) -> None:
        self.kind = kind
        self.target = target
        self.item = item
        self.mode = mode
        self.stated = stated

    def details(self) -> Details:
        stated = self.stated
        return _PLAIN if stated is None else stated

    def is_half(self) -> bool:
        return self.kind <= THROW and self.mode != AUTO

    def is_attack(self) -> bool:
        return self.kind in (SHOOT, THROW, FIGHT, GENERATE)

    def targets(self) -> list[int]:
        return [] if self.target == NOBODY else [self.target, *self.details().others]

    def at(self, target: i64) -> Act:
        return Act(self.kind, target, self.item, self.mode, self.stated)


PASSING: Final = Act(PASS)
CONTINUING: Final = Act(CONTINUE)


@final
class Injury:
    """A row of the critical table."""

    def __init__(self, spec: dict[str, Any] | None = None) -> None:
        row = spec or {}
        sprint = row.get("sprint")
        self.name: str = row.get("name", "")
        self.part: str = row.get("part") or ""
        self.days: i64 = row.get("days", 1)
        self.penalty: i64 = row.get("penalty", 0)
        self.dies_after: i64 = row.get("dies_after", 0)
        self.sprint: i64 = UNSTATED if sprint is None else sprint
        self.halves_sprint: bool = row.get("halves_sprint", False)
        self.stand_in: str = row.get("stand_in", "")


@final
class Effect:
    """A named modifier on all of a fighter's chances."""

    def __init__(self, name: str = "", modifier: i64 = 0, last_round: i64 = UNSTATED) -> None:
        self.name = name
        self.modifier = modifier
        self.last_round = last_round
