"""Generating a matrix, and its taking effect."""

from __future__ import annotations

from typing import Any, ClassVar, final

from mypy_extensions import i64, mypyc_attr

from rollunder.core.fighter import NOBODY, OUT
from rollunder.core.objection import Objection
from rollunder.core.tally import Tally
from rollunder.core.targeting import is_foe
from rollunder.games.battlelords.rules.acts import Act
from rollunder.games.battlelords.rules.attack import Attack, Hits
from rollunder.games.battlelords.rules.damage import break_concentration, burn, wound
from rollunder.games.battlelords.rules.dropping import (
    TARGET_GONE,
    TOO_FAR,
    drop,
    drop_for,
    is_there,
)
from rollunder.games.battlelords.rules.fighter import Fighter
from rollunder.games.battlelords.rules.healing import heal
from rollunder.games.battlelords.rules.modifiers import (
    add_those_on,
    lay_effect,
    roll_under,
    topic_of,
)
from rollunder.games.battlelords.rules.movement import range_of
from rollunder.games.battlelords.rules.options import REACH
from rollunder.games.battlelords.rules.state import DECLARATION, State
from rollunder.games.battlelords.rules.weapon import Matrix


@final
@mypyc_attr(acyclic=True)
class Generate(Attack):
    """It begins with segment 1, and completes after the matrix's seconds, even in a later round."""

    words: ClassVar[str] = "generate {gear} at {whom}"
    noun: ClassVar[str] = "matrix"

    def gear(self, sheet: Any) -> str:
        return str(sheet.matrices[self.item].name)

    def is_due(self, state: State, fighter: Fighter) -> bool:
        return fighter.generating is not None and fighter.matrix_due <= state.second()

    def harms(self, fighter: Fighter) -> bool:
        return fighter.sheet.matrices[self.item].harms()

    def reaches(self, state: State, fighter: Fighter, metres: i64) -> bool:
        return fighter.sheet.matrices[self.item].reaches(metres)

    def objections_to_gear(self, state: State, fighter: Fighter, earlier: Act) -> list[Objection]:
        if fighter.can_pay_for(self.item):
            return []
        matrix, left = fighter.sheet.matrices[self.item], fighter.power_points
        return [Objection("too costly", gear=matrix.name, cost=matrix.cost, left=left)]

    def make(self, state: State, generator: Fighter, hits: Hits, /) -> bool:
        """There is no attack roll, but the target may have a save."""
        generator.generating = None
        matrix, target = generator.sheet.matrices[self.item], state.fighters[self.target]
        helps_the_fallen = target.status == OUT and not matrix.harms()
        if not is_there(state, self, self.target) and not helps_the_fallen:
            return drop(state, generator, self, TARGET_GONE)
        hindrance = self.hindrance(state, generator, self.target)
        if hindrance is not None:
            return drop_for(state, generator, self, hindrance)
        metres = range_of(state, generator, self, self.target)
        if not matrix.reaches(metres) and not self.details().waived:
            return drop(state, generator, self, TOO_FAR)
        if state.logging:
            state.tell(
                "matrix", generator, whom=target.index, matrix=matrix.name, stand_in=matrix.stand_in
            )
        saved = matrix.save != "" and roll_under(
            state, "save", target, save_chance(state, matrix, target)
        )
        if not (saved and matrix.save_negates):
            _take_effect(state, generator, target, matrix, 2 if saved else 1)
        return True


def enemy_in_reach(state: State, fighter: Fighter) -> i64:
    """The first enemy in sight who could break its concentration with a blow, or NOBODY."""
    for other in state.fighters:
        if (
            is_foe(state, fighter, other)
            and state.battlefield.metres(fighter, other) <= REACH
            and state.battlefield.in_reach(fighter, other, REACH)
        ):
            return other.index
    return NOBODY


def begin_matrix(state: State, generator: Fighter, act: Act) -> None:
    """As segment 1 begins. The power points are spent now, whatever comes of it."""
    matrix = generator.sheet.matrices[act.item]
    if not generator.can_pay_for(act.item) and not act.details().waived:
        drop(state, generator, act, "too few power points are left")
        return
    generator.power_points = max(generator.power_points - matrix.cost, 0)
    generator.generating = act
    generator.matrix_due = state.second() + matrix.seconds
    if state.logging:
        state.tell(
            "generate",
            generator,
            matrix=matrix.name,
            seconds=matrix.seconds,
            cost=matrix.cost,
            stand_in=matrix.stand_in,
        )


def abandon_matrix(state: State, generator: Fighter) -> None:
    """Before the actions begin, that frees it to declare something else."""
    break_concentration(state, generator)
    if state.phase == DECLARATION:
        generator.first = None


def save_chance(state: State, matrix: Matrix, target: Fighter) -> Tally:
    chance = Tally(matrix.save, target.sheet.saves.get(matrix.save, 0), state.logging)
    add_those_on(chance, target, [topic_of(matrix.save)])
    return chance


def _take_effect(
    state: State, generator: Fighter, target: Fighter, matrix: Matrix, divisor: i64
) -> None:
    """`divisor` is 2 after a save that halves. Damage and penalties are then rounded toward 0."""
    target.times_hit += 1
    if matrix.penalty:
        lay_effect(state, target, matrix.name, -(-matrix.penalty // divisor), matrix.rounds)
    if matrix.harms():
        damage = matrix.damage
        past = 0 if damage is None else burn(state, generator, target, matrix, damage, divisor)
        wound(state, target, past, 0, "")
    if matrix.healing is not None:
        heal(state, target, state.dice.throw("healing", generator, matrix.healing) // divisor)
