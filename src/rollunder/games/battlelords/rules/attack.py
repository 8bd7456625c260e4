"""What shots, throws, blows and matrices share: range, the attack roll, and landing hits."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64, mypyc_attr

from rollunder.core.errors import Illegal
from rollunder.core.fighter import FLED, NOBODY, UNLIMITED
from rollunder.core.formula import Formula
from rollunder.core.gravity import as_at_one_g, gravity_on
from rollunder.core.line_of_fire import object_objection, sight_objection, through_objection
from rollunder.core.objection import Objection
from rollunder.core.tally import Tally
from rollunder.core.terrain.features import Feature
from rollunder.games.battlelords.rules.acts import Act, Details
from rollunder.games.battlelords.rules.damage import concuss, strike
from rollunder.games.battlelords.rules.fighter import Fighter
from rollunder.games.battlelords.rules.handling import Draw
from rollunder.games.battlelords.rules.modifiers import SUCCESS, result_of_roll
from rollunder.games.battlelords.rules.movement import declared_speed, range_of
from rollunder.games.battlelords.rules.objects import object_of, strike_object
from rollunder.games.battlelords.rules.options import SEGMENTS
from rollunder.games.battlelords.rules.records import UNSTATED
from rollunder.games.battlelords.rules.state import State
from rollunder.games.battlelords.rules.weapon import LASER, OUT_OF_RANGE, Weapon


class Hits:
    """Where an attack sends its hits. These land at once; a subclass may land them later."""

    def land(
        self,
        state: State,
        actor: Fighter,
        victim: Fighter,
        weapon: Weapon,
        count: i64,
        how: Details,
    ) -> None:
        """All of them land, even if the first drops the victim."""
        for earlier in range(count):
            if state.logging:
                state.dice.enter(_hit_named(weapon, earlier + 1), actor, victim.index)
            strike(state, actor, victim, weapon, how.called, how.through)
            if state.logging:
                state.dice.leave()

    def concuss(
        self, state: State, actor: Fighter, victim: Fighter, weapon: Weapon, dice: Formula
    ) -> None:
        concuss(state, actor, victim, dice)

    def land_on_object(
        self, state: State, by: Fighter, thing: Feature, weapon: Weapon, dice: Formula, count: i64
    ) -> None:
        for earlier in range(count):
            if state.logging:
                name = _hit_named(weapon, earlier + 1) if dice is weapon.damage else "blast"
                state.dice.enter(name, by, NOBODY)
            strike_object(state, by, thing, weapon, dice)
            if state.logging:
                state.dice.leave()


_AT_ONCE: Final = Hits()


@mypyc_attr(acyclic=True)
class Attack(Act):
    def is_attack(self) -> bool:
        return True

    def harms(self, fighter: Fighter) -> bool:
        return True

    def reaches(self, state: State, fighter: Fighter, metres: i64) -> bool:
        weapon = fighter.sheet.weapons[self.item]
        return accuracy_from(state, fighter, weapon, metres) != OUT_OF_RANGE

    def passes_windows(self) -> bool:
        return True

    def obstruction(self, state: State, fighter: Fighter, target: i64) -> Objection | None:
        """What on the map keeps it from that target, as things stand."""
        battlefield = state.battlefield
        if not battlefield.walled:
            return None
        if target == NOBODY:
            feature = object_of(state, self)
            if feature is None:
                return None
            return object_objection(battlefield, fighter, feature, self.passes_windows())
        if self.details().through:
            return through_objection(battlefield, fighter, state.fighters[target])
        return sight_objection(battlefield, fighter, state.fighters[target])

    def hindrance(self, state: State, fighter: Fighter, target: i64) -> Objection | None:
        """When its segment comes: a door may have shut, or the target moved out of sight."""
        if not state.battlefield.walled or self.details().waived:
            return None
        return self.obstruction(state, fighter, target)

    def _obstructions(self, state: State, fighter: Fighter, earlier: Act) -> list[Objection]:
        """After its first half action. Others move too, so after a move either place will do."""
        then: State = earlier.foreseen(state, fighter)
        found: list[Objection] = []
        for target in self.targets() or [NOBODY]:
            later = self.obstruction(then, then.fighters[fighter.index], target)
            if later is None:
                continue
            now = self.obstruction(state, fighter, target) if earlier.is_move() else later
            if now is not None:
                found.append(now)
        return found

    def can_come_in_range(self, state: State, fighter: Fighter, target: i64, own_move: i64) -> bool:
        """On a map, its own move or one that the target has declared may close the distance."""
        metres = range_of(state, fighter, self, target)
        if self.reaches(state, fighter, metres):
            return True
        if self.details().metres != UNSTATED:
            return False
        closing = own_move
        if target != NOBODY:
            closing += SEGMENTS * state.fighters[target].speed
        return self.reaches(state, fighter, state.battlefield.after_closing(metres, closing))

    def objections(self, state: State, fighter: Fighter, earlier: Act) -> list[Objection]:
        targets = self.targets()
        found = [Objection("fled", whom=at) for at in targets if state.fighters[at].status == FLED]
        found += self.objections_to_gear(state, fighter, earlier)
        if self.details().feature and object_of(state, self) is None:
            raise Illegal(f"{self.details().feature} is no longer there to be attacked.")
        if state.battlefield.walled:
            found += self._obstructions(state, fighter, earlier)
        own_move = declared_speed(state, fighter, earlier)
        for target in targets or [NOBODY]:  # a throw at a point has no target
            if not self.can_come_in_range(state, fighter, target, own_move):
                metres, gear = range_of(state, fighter, self, target), self.gear(fighter.sheet)
                found.append(Objection("out of range", metres=metres, gear=gear))
        return found

    def objections_to_gear(self, state: State, fighter: Fighter, earlier: Act) -> list[Objection]:
        """Why its weapon or matrix cannot be used now."""
        raise NotImplementedError

    def objections_unless_drawn(self, fighter: Fighter, earlier: Act) -> list[Objection]:
        held = earlier.item if isinstance(earlier, Draw) else fighter.held
        if held == self.item or not fighter.sheet.weapons[self.item].must_be_drawn():
            return []
        return [Objection("not drawn", fighter.index, gear=self.gear(fighter.sheet))]

    def accuracy_at(self, state: State, fighter: Fighter, weapon: Weapon, metres: i64) -> i64:
        """If the referee waives the range, the farthest bracket with a figure serves."""
        accuracy = accuracy_from(state, fighter, weapon, metres)
        if accuracy == OUT_OF_RANGE and self.details().waived:
            return _last_figure(weapon.accuracy if weapon.is_gun() else state.rules.grenade_chances)
        return accuracy

    def rounds_to_fire(self, fighter: Fighter, wanted: i64) -> i64:
        """As many as are wanted, or what is left if that is less."""
        left: i64 = fighter.ammo[self.item]
        if left == UNLIMITED or left >= wanted or (left == 0 and self.details().waived):
            return wanted
        return left

    def spend(self, fighter: Fighter, rounds: i64) -> None:
        left: i64 = fighter.ammo[self.item]
        if left != UNLIMITED:
            fighter.ammo[self.item] = max(left - rounds, 0)
        fighter.fired += rounds

    def carry_out(self, state: State, fighter: Fighter) -> bool:
        return self.make(state, fighter, _AT_ONCE)

    def make(self, state: State, fighter: Fighter, hits: Hits, /) -> bool:
        """Attack once, and say whether that could be done."""
        raise NotImplementedError


def _last_figure(figures: list[int]) -> i64:
    return [figure for figure in figures if figure != OUT_OF_RANGE][-1]


def felt_range(state: State, fighter: Fighter, weapon: Weapon, metres: i64) -> i64:
    """The distance to look up, in the gravity where the fighter is. A laser feels none."""
    if state.battlefield.earthlike or weapon.kind == LASER:
        return metres
    pull = gravity_on(state.battlefield, fighter)
    return as_at_one_g(metres, weapon.farthest(state.rules), pull)


def accuracy_from(state: State, fighter: Fighter, weapon: Weapon, metres: i64) -> i64:
    """The weapon's figure at that distance, or OUT_OF_RANGE."""
    return weapon.accuracy_at(felt_range(state, fighter, weapon, metres))


def roll_attack(
    state: State, attacker: Fighter, target: Fighter | None, chance: Tally, malfunction: i64
) -> i64:
    """With no `target`, it is at an object."""
    state.attacks += 1
    result = result_of_roll(state, "attack", attacker, chance, malfunction)
    if result == SUCCESS and target is not None:
        target.times_hit += 1
    if state.logging:
        whom = {} if target is None else {"whom": target.index}
        state.amend(success=result == SUCCESS, **whom)
    return result


def _hit_named(weapon: Weapon, number: i64) -> str:
    """What tells one hit's dice from the next one's. A blow is one hit, so needs no name."""
    if weapon.is_for_hand_fighting():
        return ""
    return f"{'hit' if weapon.is_gun() else 'fragment'} {number}"
