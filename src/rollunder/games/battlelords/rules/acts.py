"""What every half and full action has, and when in the round it happens.

Each act is a class beside its rule, such as `Shoot` in `shooting.py`. It takes its timing from the
class that it extends, or overrides `is_half`, `is_due` and `times_in`.
"""

from __future__ import annotations

from copy import copy
from typing import Any, ClassVar, Final, final

from mypy_extensions import i64, mypyc_attr

from rollunder.core.fighter import NOBODY
from rollunder.core.objection import Objection
from rollunder.games.battlelords.rules.options import SEGMENTS
from rollunder.games.battlelords.rules.records import UNSTATED


@final
class Details:
    """The options that a command adds to an act. Change only a copy."""

    def __init__(self) -> None:
        self.others: tuple[int, ...] = ()  # the targets after the first
        self.fallen: tuple[int, ...] = ()  # the targets or actor who were down when declared
        self.point: list[float] = []  # where to move or throw, if not at a fighter
        self.feature = ""  # the door that it works, or the object that it attacks
        self.through = False  # a shot goes through a door or wall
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
        self.waived = False  # sight, reach, range and ammunition do not stop it

    def copy(self) -> Details:
        return copy(self)


_NO_DETAILS: Final = Details()


@mypyc_attr(acyclic=True)
class Act:
    """A full action that happens in each of the three segments. It is never changed.

    `item` is the place on the sheet of its weapon or matrix. Fighters hold acts, so this file
    cannot import `State` and `Fighter`: the subclasses give those arguments their types.
    """

    words: ClassVar[str] = ""  # its command, with {whom} and {gear} to be filled in
    noun: ClassVar[str] = "action"  # as in "Ada's shot is dropped"

    def __init__(self, target: i64 = NOBODY, item: i64 = 0, stated: Details | None = None) -> None:
        self.target = target
        self.item = item
        self.stated = stated

    def remade(self, target: i64, stated: Details | None) -> Act:
        """The same act, with another target or other details."""
        return type(self)(target, self.item, stated)

    def at(self, target: i64) -> Act:
        return self.remade(target, self.stated)

    @property
    def verb(self) -> str:
        return self.words.split()[0]

    def details(self) -> Details:
        stated = self.stated
        return _NO_DETAILS if stated is None else stated

    def targets(self) -> list[int]:
        return [] if self.target == NOBODY else [self.target, *self.details().others]

    def gear(self, sheet: Any) -> str:
        """The name of its weapon or matrix."""
        return str(sheet.weapons[self.item].name)

    def is_attack(self) -> bool:
        return False

    def is_move(self) -> bool:
        return False

    # Timing

    def is_half(self) -> bool:
        return False

    def is_due(self, state: Any, fighter: Any) -> bool:
        """Whether it needs a turn in the present segment, which is one of those that it fills."""
        return True

    def times_in(self, fighter: Any, segment: i64) -> i64:
        """How often it is carried out in a segment in which it is due."""
        return 1

    # The rule

    def objections(self, state: Any, fighter: Any, earlier: Act) -> list[Objection]:
        """`earlier` is the half action declared before it, or a pass if there is none."""
        return []

    def foreseen(self, state: Any, fighter: Any) -> Any:
        """For judging the act that follows: the state with this one's move made or door worked."""
        return state

    def carry_out(self, state: Any, fighter: Any) -> bool:
        """Do it once, and say whether it could be done."""
        return True

    def do_at_leisure(self, state: Any, fighter: Any) -> None:
        """Do it outside the rounds, where there is time to get anywhere and reach anyone."""
        self.carry_out(state, fighter)


@mypyc_attr(acyclic=True)
class HalfAct(Act):
    """It falls in segment 1, or in segment 2 if it is declared second."""

    def is_half(self) -> bool:
        return True


@mypyc_attr(acyclic=True)
class SlowAct(Act):
    """A full action that does nothing until it completes, in segment 3."""

    def is_due(self, state: Any, fighter: Any) -> bool:
        segment: i64 = state.segment
        return segment == SEGMENTS


@final
@mypyc_attr(acyclic=True)
class Pass(HalfAct):
    words: ClassVar[str] = "pass"

    def is_due(self, state: Any, fighter: Any) -> bool:
        return False


@final
@mypyc_attr(acyclic=True)
class Continue(Act):
    """Stands in for the declaration of one who is generating a matrix from an earlier round."""

    words: ClassVar[str] = "go on generating"

    def is_due(self, state: Any, fighter: Any) -> bool:
        return False


PASSING: Final[Act] = Pass()
CONTINUING: Final[Act] = Continue()
