"""The ways in which a fighter can use each weapon, and what each would do to a foe."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from rollunder.core.seeking import has_way_round, window_armor
from rollunder.core.targeting import has_clear_line
from rollunder.games.eclipse_phase.rules import hit, modifiers
from rollunder.games.eclipse_phase.rules.attack import Attack
from rollunder.games.eclipse_phase.rules.declared import NONE, PAST_ARMOR, PLAIN
from rollunder.games.eclipse_phase.rules.fighter import Fighter
from rollunder.games.eclipse_phase.rules.legal import attacks_with
from rollunder.games.eclipse_phase.rules.objections import target_objections, weapon_objections
from rollunder.games.eclipse_phase.rules.obstruction import barriers
from rollunder.games.eclipse_phase.rules.reach import REACH, can_close, in_reach, metres_left
from rollunder.games.eclipse_phase.rules.skills import skill_key
from rollunder.games.eclipse_phase.rules.state import State
from rollunder.games.eclipse_phase.rules.swarms import swarm_dice
from rollunder.games.eclipse_phase.rules.volley import attacks_planned
from rollunder.games.eclipse_phase.rules.weapon import AUTO, Weapon, rounds_for
from rollunder.games.eclipse_phase.tactics import estimates
from rollunder.games.eclipse_phase.tactics.estimates import LUCKS, UNDEFENDED, steady_value
from rollunder.games.eclipse_phase.tactics.pointing import Pointer

NO_USE: Final = 0
IN_RANGE: Final = 1
CLOSING: Final = 2

_SURE: Final = 200  # a target number past which nothing improves
_MOST_REMEMBERED: Final = 4096
_AGAINST_A_SWARM: Final = 1 << 50  # added to a key of `Arm.known`; no figures come so high


@final
class Way:
    """One mode and trick, as an attack that has yet to be pointed at anyone."""

    def __init__(self, attack: Attack, weapon: Weapon, can_aim: bool) -> None:
        self.hasty: Final = Pointer(attack)
        self.aimed: Final = Pointer(attack.copy())
        self.aimed.attack.aim = can_aim
        self.attacks: i64 = attacks_planned(attack, weapon) if weapon.ranged else 1
        self.rounds: i64 = self.attacks * rounds_for(attack.mode)


@final
class Prospect:
    """What one whole action is likely to do."""

    def __init__(self, way: Way, hits: float, damage: float) -> None:
        self.way = way
        self.hits = hits
        self.damage = damage


@final
class Arm:
    """A weapon, or a charge with it, and the ways of using it that tactics weigh.

    `plain`, `aimed` and `close_up` (as from its least range) are never made. They are put to the
    rules, to learn a target number or whether a foe is in range.
    """

    def __init__(self, state: State, fighter: Fighter, weapon: Weapon, charge: bool) -> None:
        self.weapon = weapon
        self.charge = charge
        trained = "unarmed combat" in map(skill_key, fighter.sheet.abilities.listed)
        self.last_resort = weapon.implicit and not trained
        self.usual_value = steady_value(state, fighter.index, weapon, 0, False, LUCKS[1])
        self.high_value = steady_value(state, fighter.index, weapon, 0, False, LUCKS[2])
        self.plain = Attack(fighter.index, weapon.index, weapon.modes[0], [fighter.index])
        self.plain.words = state.conditions
        self.plain.charge = charge
        self.aimed = self.plain.copy()
        self.aimed.aim = not charge and (weapon.ranged or not state.rules.strict_tricks)
        self.close_up = self.plain.copy()
        self.close_up.metres = weapon.min_range
        listed = attacks_with(fighter, weapon, NONE, state.conditions)
        self.ways = [
            Way(attack, weapon, self.aimed.aim)
            for purpose in (PLAIN, PAST_ARMOR)
            for attack in listed
            if attack.purpose == purpose and attack.charge == charge
            # Aiming is settled slot by slot. Tactics do not weigh the other two.
            if not (attack.aim or attack.concentrate or attack.sawing)
        ]
        self.known: dict[int, list[Prospect]] = {}

    def in_hand(self, state: State, fighter: Fighter) -> bool:
        """It can be used now, if it is loaded."""
        if self.charge and (fighter.quick_used or fighter.prone or not state.battlefield.mapped):
            return False
        return not weapon_objections(fighter, self.weapon, self.plain.mode, 0)

    def reach(self, state: State, fighter: Fighter, foe: Fighter) -> i64:
        """IN_RANGE, CLOSING if a move would help and can be made, or else NO_USE."""
        weapon = self.weapon
        if not has_clear_line(state, fighter, foe):
            return IN_RANGE if self._serves_through_a_window(state, fighter, foe) else NO_USE
        if self.charge and (in_reach(state, fighter, foe) or not can_close(state, fighter, foe)):
            return NO_USE
        # The rules would say so too, but making their objection is slower.
        too_far = weapon.melee and not (self.charge or in_reach(state, fighter, foe))
        faint = weapon.close and not state.battlefield.in_reach(fighter, foe, modifiers.CLOSE_PSI)
        if not (faint or too_far or target_objections(state, self.plain, weapon, foe.index)):
            return IN_RANGE
        if target_objections(state, self.close_up, weapon, foe.index):
            return NO_USE
        may_move = state.battlefield.mapped and not (self.charge or fighter.quick_used)
        if may_move and metres_left(state, fighter) >= 1:
            metres = state.battlefield.metres(fighter, foe)
            return CLOSING if metres > max(REACH, weapon.min_range) else NO_USE
        return IN_RANGE if faint else NO_USE

    def _serves_through_a_window(self, state: State, fighter: Fighter, foe: Fighter) -> bool:
        """A window that would stop the usual hit is shot through only if there is no way round."""
        weapon, battlefield = self.weapon, state.battlefield
        if (
            weapon.melee
            or weapon.explodes
            or target_objections(state, self.plain, weapon, foe.index)
        ):
            return False
        thick = not weapon.psi and 2 * window_armor(battlefield, fighter, foe) > self.usual_value
        return not (thick and has_way_round(battlefield, fighter, foe))

    def prospects(self, state: State, stance: Attack, foe: Fighter) -> list[Prospect]:
        """What each way would do to the foe, the best first.

        `stance` is `plain`, `aimed` or `close_up`. The answer is remembered under the very
        figures that it is worked out from, so remembering can never change a choice.
        """
        weapon = self.weapon
        attack = modifiers.attack_check(state, stance, weapon, foe.index, 0, False).total
        attack = max(-1, min(attack, _SURE))
        defense: i64 = UNDEFENDED
        if modifiers.defends(stance, foe):
            defense = max(-1, min(modifiers.defense_check(state, foe, weapon).total, _SURE))
        armor = hit.armor_against(foe, weapon, False, None, barriers(state, stance, weapon, foe))
        varies = weapon.cone or weapon.injects_gas  # its dice, by range or by the foe's zone
        dice = hit.extra_dice(state, stance, weapon, False, foe.index) if varies else 0
        key = ((armor * 512 + attack) * 512 + defense) * 8 + dice
        if foe.sheet.swarm:
            key += _AGAINST_A_SWARM
        found = self.known.get(key)
        if found is None:
            found = [
                self._prospect(state, way, foe, stance.metres, attack, defense, armor)
                for way in self.ways
            ]
            found.sort(key=_merit)
            if len(self.known) < _MOST_REMEMBERED:
                self.known[key] = found
        return found

    def _prospect(
        self,
        state: State,
        way: Way,
        foe: Fighter,
        metres: i64,
        attack: i64,
        defense: i64,
        armor: i64,
    ) -> Prospect:
        weapon, pointed = self.weapon, way.hasty.attack.at([foe.index])
        pointed.metres = metres
        called = pointed.purpose == PAST_ARMOR
        hits = estimates.blows(
            state.rules, attack + modifiers.CALLED_SHOT if called else attack, defense
        )
        attacks = float(way.attacks)
        landed = attacks * estimates.chance_of(hits)
        thinning = swarm_dice(weapon, weapon.explodes) if foe.sheet.swarm else None
        if thinning is not None:
            return Prospect(way, landed, landed * thinning.mean())
        tens = hit.extra_dice(state, pointed, weapon, True, foe.index)
        damage = 0.0
        for luck in LUCKS:
            value = steady_value(state, pointed.actor, weapon, tens, pointed.mode == AUTO, luck)
            for blow in hits:
                bare = hit.bypasses_armor(pointed, weapon, blow.outcome)
                dealt = (
                    value + hit.margin_bonus(weapon, blow.outcome.margin) - (0 if bare else armor)
                )
                damage += blow.chance * float(max(0, dealt)) / len(LUCKS)
        return Prospect(way, landed, 0.0 if weapon.harmless else attacks * damage)


def _merit(prospect: Prospect) -> tuple[float, float, int]:
    return -prospect.damage, -prospect.hits, prospect.way.rounds


def arms_of(state: State, fighter: Fighter) -> list[Arm]:
    """In the sheet's order, so bare hands come last unless the sheet lists them."""
    return [
        Arm(state, fighter, weapon, charge)
        for weapon in fighter.sheet.weapons
        for charge in ([False, True] if weapon.melee else [False])
        if not (weapon.needs_air and "vacuum" in state.conditions)
    ]
