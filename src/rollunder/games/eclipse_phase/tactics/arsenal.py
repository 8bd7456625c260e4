"""The ways in which a fighter can use each weapon, and what each would do to a foe."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from rollunder.core.fighter import NOBODY
from rollunder.core.seeking import has_way_round, window_armor
from rollunder.core.targeting import has_clear_line
from rollunder.games.eclipse_phase.rules import hit, modifiers
from rollunder.games.eclipse_phase.rules.attack import Attack
from rollunder.games.eclipse_phase.rules.declared import GRAPPLE, NONE, PAST_ARMOR, PLAIN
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
from rollunder.games.eclipse_phase.tactics.estimates import (
    FINE_LUCKS,
    LUCKS,
    UNDEFENDED,
    Blow,
    steady_value,
)
from rollunder.games.eclipse_phase.tactics.pointing import Pointer

NO_USE: Final = 0
IN_RANGE: Final = 1
CLOSING: Final = 2

_SURE: Final = 200  # a target number past which nothing improves
_USUAL_BONUS: Final = 20
_USUAL_MARGIN: Final = 3  # damage
_MOST_REMEMBERED: Final = 4096
_AGAINST_A_SWARM: Final = 1 << 50  # added to a key of `Arm.known`; no figures come so high

Harm = tuple[float, int]  # the chance of one kind of hit, and its damage past armor


@final
class Way:
    """One mode and trick, as an attack that has yet to be pointed at anyone."""

    def __init__(self, attack: Attack, weapon: Weapon, can_aim: bool) -> None:
        self.weapon: Final = weapon
        self.hasty: Final = Pointer(attack)
        self.aimed: Final = Pointer(attack.copy())
        self.aimed.attack.aim = can_aim
        self.attacks: i64 = attacks_planned(attack, weapon) if weapon.ranged else 1
        self.rounds: i64 = self.attacks * rounds_for(attack.mode)
        self._values: dict[tuple[int, bool, float], int] = {}

    def value(self, state: State, tens: i64, full_auto: bool, luck: float) -> i64:
        """The damage value on dice with that much luck."""
        value = self._values.get((tens, full_auto, luck))
        if value is None:
            value = steady_value(state, self.hasty.attack.actor, self.weapon, tens, full_auto, luck)
            self._values[tens, full_auto, luck] = value
        return value


@final
class Prospect:
    """What one whole action is likely to do."""

    def __init__(self, way: Way, target_number: i64, blows: list[Blow], armor: i64) -> None:
        self.way = way
        self.target_number = target_number
        self.blows = blows
        self.armor = armor
        self.hits = float(way.attacks) * estimates.chance_of(blows)
        self.tens: i64 = 0  # the d10s that its manner adds
        self.damage = 0.0
        self.unfocused = 0.0  # on full auto: the damage to each of several targets
        self._risks: dict[tuple[int, int], float] = {}

    def harms(self, state: State, tens: i64, full_auto: bool, lucks: list[float]) -> list[Harm]:
        """Each way in which one attack can hit."""
        attack, weapon = self.way.hasty.attack, self.way.weapon
        found: list[Harm] = []
        for luck in lucks:
            value = self.way.value(state, tens, full_auto, luck)
            for blow in self.blows:
                armor = 0 if hit.bypasses_armor(attack, weapon, blow.outcome) else self.armor
                dealt = value + hit.margin_bonus(weapon, blow.outcome.margin) - armor
                found.append((blow.chance, max(0, dealt)))
        return found

    def mean_damage(self, state: State, tens: i64, full_auto: bool) -> float:
        damage = 0.0
        for chance, dealt in self.harms(state, tens, full_auto, LUCKS):
            damage += chance * float(dealt) / len(LUCKS)
        return float(self.way.attacks) * damage

    def risk_of_killing(self, state: State, health: i64, life: i64) -> float:
        """The share of hits that kill a foe whom `health` damage puts out, and `life` kills."""
        if not self.damage:
            return 0.0
        risk = self._risks.get((health, life))
        if risk is None:
            harms = self.harms(state, self.tens, self.way.hasty.attack.mode == AUTO, FINE_LUCKS)
            risk = _share_dealing(harms, life)
            for chance, dealt in harms if self.way.attacks > 1 else []:
                if dealt < health:  # or else the second is held
                    risk += chance / len(FINE_LUCKS) * _share_dealing(harms, life - dealt)
            self._risks[health, life] = risk
        return risk


def _share_dealing(harms: list[Harm], least: i64) -> float:
    every = enough = 0.0
    for chance, dealt in harms:
        every += chance
        enough += chance if dealt >= least else 0.0
    return enough / every


@final
class Arm:
    """A weapon, or a charge with it, and the ways of using it that tactics weigh.

    `plain`, `aimed`, `close_up` (as from its least range) and `free` (as in suppressive fire) are
    never made. They are put to the rules, to learn a target number or whether a foe is in range.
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
        self.free = self.plain.copy()
        self.free.free = True
        listed = attacks_with(fighter, weapon, NONE, state.conditions)
        self.ways = [
            Way(attack, weapon, self.aimed.aim)
            for purpose in (PLAIN, PAST_ARMOR)
            for attack in listed
            if attack.purpose == purpose and attack.charge == charge
            # Aiming is settled slot by slot. Tactics do not weigh the other two.
            if not (attack.aim or attack.concentrate or attack.sawing)
        ]
        self.at_best = 0.0  # about the most damage that an action with it can be expected to do
        self.spray: Way | None = None  # full auto, if it can be shared among several foes
        for way in self.ways:
            attack = way.hasty.attack
            self.at_best = max(self.at_best, _at_best(state, way))
            if attack.mode == AUTO and attack.purpose == PLAIN and not weapon.explodes:
                self.spray = way
        holds = [attack for attack in listed if attack.purpose == GRAPPLE and not charge]
        self.hold = Way(holds[0], weapon, self.aimed.aim) if holds else None
        self.known: dict[int, list[Prospect]] = {}

    def stance(self, fighter: Fighter) -> Attack:
        return self.plain if fighter.quick_used else self.aimed

    def delay(self, state: State, fighter: Fighter, foe: Fighter) -> float:
        """How many times less an attack is worth, if it must close with the foe first."""
        return 2 + float(state.battlefield.metres(fighter, foe)) / fighter.sheet.run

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

        `stance` is one of the four above. The answer is remembered under the very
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
        number = attack + modifiers.CALLED_SHOT if called else attack
        prospect = Prospect(way, number, estimates.blows(state.rules, number, defense), armor)
        thinning = swarm_dice(weapon, weapon.explodes) if foe.sheet.swarm else None
        if thinning is not None:
            prospect.damage = prospect.unfocused = prospect.hits * thinning.mean()
        elif not weapon.harmless:
            prospect.tens = hit.extra_dice(state, pointed, weapon, True, foe.index)
            prospect.damage = prospect.mean_damage(state, prospect.tens, pointed.mode == AUTO)
            if way is self.spray:
                prospect.unfocused = prospect.mean_damage(state, prospect.tens, False)
        return prospect


def _at_best(state: State, way: Way) -> float:
    """With aim, and against no armor or defense."""
    attack, weapon = way.hasty.attack.copy(), way.weapon
    attack.metres = weapon.min_range
    tens = 0 if weapon.injects_gas else hit.extra_dice(state, attack, weapon, True, NOBODY)
    value = steady_value(state, attack.actor, weapon, tens, attack.mode == AUTO, LUCKS[1])
    chance = min(1.0, float(max(0, weapon.skill.total) + _USUAL_BONUS) / 100)
    return float(way.attacks * (value + _USUAL_MARGIN)) * chance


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
