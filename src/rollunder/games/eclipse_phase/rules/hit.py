"""What a hit does: its damage value, armor, and the purpose that it was made for."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from rollunder.core.fighter import NOBODY
from rollunder.core.formula import Formula
from rollunder.core.tally import Tally
from rollunder.games.eclipse_phase.rules.armor import pierced
from rollunder.games.eclipse_phase.rules.check import plain_check
from rollunder.games.eclipse_phase.rules.contest import CRITICAL, margin_in
from rollunder.games.eclipse_phase.rules.damage import fall_prone, hurt
from rollunder.games.eclipse_phase.rules.fighter import Fighter
from rollunder.games.eclipse_phase.rules.outcome import Outcome
from rollunder.games.eclipse_phase.rules.plan import (
    DISARM,
    GRAPPLE,
    KNOCKBACK,
    LOCATION,
    PAST_ARMOR,
    TRIP,
    Plan,
    distance,
)
from rollunder.games.eclipse_phase.rules.rolls import passes
from rollunder.games.eclipse_phase.rules.specials import aftermath, leave_to_referee, shock
from rollunder.games.eclipse_phase.rules.state import State
from rollunder.games.eclipse_phase.rules.swarms import swarm_dice, thin_swarm
from rollunder.games.eclipse_phase.rules.weapon import AUTO, BURST, Weapon

EXCELLENT: Final = 30
IGNORED: Final = -1  # in place of armor
_NO_DICE: Final = Formula()

Causes = list[tuple[str, int]] | None  # gathers the parts of a figure, when they will be logged


def margin_bonus(weapon: Weapon, margin: i64) -> i64:
    """Extra damage for an excellent hit. The +10 replaces the +5; Psychic Stab has no +10."""
    if margin >= 60 and not weapon.stab:
        return 10
    return 5 if margin >= EXCELLENT else 0


def extra_dice(
    state: State, plan: Plan, weapon: Weapon, focused: bool, target: i64, causes: Causes = None
) -> i64:
    """The d10s that the manner of attack adds, but for full auto's. `focused` is not spread."""
    dice = weapon.extra_dice
    if plan.mode == BURST and focused:
        dice += _owed_to(causes, "the burst", 1)
    if weapon.melee:
        dice += _owed_to(causes, "extra weapons", min(3, len(plan.others)))
        if plan.charge:
            dice += _owed_to(causes, "the charge", 1)
        if plan.sawing:
            dice += _owed_to(causes, "sawing", 2)
        if weapon.injects_gas and ("vacuum" in plan.words or "underwater" in plan.words):
            dice += _owed_to(causes, "the gas", 2)
    elif weapon.cone:
        band = weapon.band(distance(state, plan, state.fighters[plan.actor], target))
        dice += _owed_to(causes, "the cone's range", 1 - min(2, band))
    return dice


def _owed_to(causes: Causes, cause: str, figure: i64) -> i64:
    if causes is not None:
        causes.append((cause, figure))
    return figure


def roll_damage(state: State, attacker: Fighter, own: Formula, tens: i64, more: Formula) -> i64:
    """All the d10s are one roll. Halved dice, or dice of another kind, are a roll of their own."""
    dice = state.dice
    total: i64 = 0
    plus: i64 = 0
    if own.sides == 10 and not own.halved:
        tens += own.count
        plus = own.constant
    elif tens < 0:
        fewer = Formula(max(0, own.count + tens), own.sides, own.constant, own.halved)
        total = dice.throw("damage", attacker, fewer)
        tens = 0
    else:
        total = dice.throw("damage", attacker, own)
    if more.sides == 10 and not more.halved:
        tens += more.count
        plus += more.constant
        more = _NO_DICE
    total += dice.roll("damage", attacker, tens, 10, plus) if tens > 0 else plus
    return total + dice.throw("damage", attacker, more)


def damage_value(
    state: State,
    attacker: Fighter,
    weapon: Weapon,
    tens: i64,
    full_auto: bool,
    causes: Causes = None,
) -> Tally:
    """The DV before concentrated fire and the margin."""
    more = state.rules.full_auto if full_auto else _NO_DICE
    rolled = roll_damage(state, attacker, weapon.damage, tens, more)
    source = _dice_named(weapon, causes, more) if state.logging else ""
    value = Tally(source, rolled, state.logging)
    if weapon.som_bonus or weapon.wil_bonus:
        value.add("SOM bonus", weapon.som_bonus)
        value.add("WIL bonus", weapon.wil_bonus)
    if weapon.half_damage:
        halve(value, weapon.modifier_source)
    if weapon.double_damage:
        value.add("doubled", value.total)
    return value


def _dice_named(weapon: Weapon, causes: Causes, more: Formula) -> str:
    parts = [str(weapon.damage)]
    for cause, count in weapon.boosted_dice + (causes or []):
        if count:
            parts.append(f"{'+' if count > 0 else '-'} {abs(count)}d10 for {cause}")
    if more is not _NO_DICE:
        parts.append(f"+ {more} for full auto")
    return " ".join(parts) + " ="


def halve(value: Tally, source: str) -> None:
    """Rounded up."""
    value.add(source, -(value.total // 2))


def armor_against(target: Fighter, weapon: Weapon, sawing: bool, causes: Causes = None) -> i64:
    """After penetration."""
    if weapon.psi:
        return _owed_to(causes, "Psi Shield", target.sheet.psi_shield)
    armor = _owed_to(causes, "energy" if weapon.energy else "kinetic", target.armor(weapon.energy))
    if weapon.doubles_armor:
        armor += _owed_to(causes, "doubled", armor)
    if weapon.special and weapon.special == "ignite":
        armor += _owed_to(causes, "fireproofing", target.sheet.armor.against_fire)
    return pierced(armor, _owed_to(causes, "AP", weapon.ap - (3 if sawing else 0)))


def armor_named(causes: Causes) -> str:
    """Such as 'kinetic 8, AP -6'. Empty if there was no armor to speak of."""
    parts = [(cause, figure) for cause, figure in causes or [] if figure]
    if not parts or parts[0][0] == "AP":
        return ""
    more = [f"{cause} {figure:+d}" for cause, figure in parts[1:]]
    return ", ".join([f"{parts[0][0]} {parts[0][1]}", *more])


def suffer(state: State, target: Fighter, value: Tally, armor: i64, by: i64, why: str) -> None:
    """Damage is DV less armor. `why` gives the log the armor's parts, or what ignores it."""
    if state.logging:
        whom = {} if by == NOBODY else {"whom": by}
        parts = value.modifiers()
        rating = None if armor == IGNORED else armor
        state.tell("hit", target, dv=value.total, parts=parts, armor=rating, why=why, **whom)
    hurt(state, target, value.total - max(0, armor))


def bypasses_armor(plan: Plan, weapon: Weapon, outcome: Outcome) -> str:
    """What gets the hit past armor, or '' if nothing does. A critical Psychic Stab doubles."""
    if outcome.critical and not weapon.stab:
        return "a critical"
    return "the called shot" if plan.purpose == PAST_ARMOR and outcome.margin >= EXCELLENT else ""


def take_blow(
    state: State, plan: Plan, weapon: Weapon, target: Fighter, value: Tally, outcome: i64
) -> None:
    """Armor and damage, for a DV that is complete."""
    if target.sheet.swarm and _thins_swarm(state, plan, weapon, target, True):
        return
    if outcome & CRITICAL and not weapon.stab:
        suffer(state, target, value, IGNORED, plan.actor, "a critical")
    elif plan.purpose == PAST_ARMOR and margin_in(outcome) >= EXCELLENT:
        suffer(state, target, value, IGNORED, plan.actor, "the called shot")
    else:
        causes: Causes = [] if state.logging else None
        armor = armor_against(target, weapon, plan.sawing, causes)
        suffer(state, target, value, armor, plan.actor, armor_named(causes) if causes else "")
    if target.sheet.armor.wears and not weapon.psi:
        _wear_armor(state, target)


def _thins_swarm(state: State, plan: Plan, weapon: Weapon, swarm: Fighter, in_blast: bool) -> bool:
    """False if the weapon does its usual damage, which is then the caller's to deal."""
    dice = swarm_dice(weapon, in_blast)
    if dice is not None and weapon.against_swarms != "emp":  # a pulse strikes in the aftermath
        thin_swarm(state, swarm, dice, plan.actor)
    return dice is not None


def _wear_armor(state: State, target: Fighter) -> None:
    armor, before = target.sheet.armor, target.armor_wear
    ablated = armor.worn(before, "ablative", 1)
    target.armor_wear = armor.worn(ablated, "reactive", 1)
    if target.armor_wear != before:
        state.tell("armor-wears", target, energy=target.armor(True), kinetic=target.armor(False))
    if target.armor_wear != ablated:
        suffer(state, target, Tally("reactive coating", 1, state.logging), IGNORED, NOBODY, "that")


def land_hit(
    state: State,
    plan: Plan,
    weapon: Weapon,
    target: Fighter,
    outcome: i64,
    focused: bool,
    concentrated: bool,
    aimed_at: i64,
) -> None:
    """`outcome` is the contest's, or 0 for one who is only caught in the cone at `aimed_at`."""
    margin = margin_in(outcome)
    halved = weapon.shock and shock(state, target)
    harms = not weapon.harmless and (plan.purpose < KNOCKBACK or outcome & CRITICAL != 0)
    if harms and not (target.sheet.swarm and _thins_swarm(state, plan, weapon, target, False)):
        causes: Causes = [] if state.logging else None
        tens = extra_dice(state, plan, weapon, focused, aimed_at, causes)
        attacker = state.fighters[plan.actor]
        value = damage_value(state, attacker, weapon, tens, focused and plan.mode == AUTO, causes)
        if concentrated:
            value.add("concentrated fire", (value.total + 1) // 2)
        value.add("margin", margin_bonus(weapon, margin))
        if weapon.stab and outcome & CRITICAL:
            value.add("critical", value.total)
        if halved:
            halve(value, "shock resisted")
        if plan.purpose == DISARM and margin >= EXCELLENT:
            halve(value, "disarming")
        take_blow(state, plan, weapon, target, value, outcome)
    if plan.purpose > PAST_ARMOR and outcome:
        _achieve(state, plan, target, margin)
    if weapon.has_aftermath:
        aftermath(state, weapon, target, margin)


def _achieve(state: State, plan: Plan, target: Fighter, margin: i64) -> None:
    attacker = state.fighters[plan.actor]
    if plan.purpose == KNOCKBACK:
        state.tell("knockback", target, whom=plan.actor, metres=margin // 10)
        if state.battlefield.push(target, attacker, margin // 10):
            target.cover = 0
    elif margin < EXCELLENT:
        state.tell("not-enough", attacker)
    elif plan.purpose == DISARM:
        _disarm(state, target)
    elif plan.purpose == LOCATION:
        leave_to_referee(state, target, f"the effect of a hit to the {plan.location}")
    elif plan.purpose == TRIP:
        fall_prone(state, target)
    elif plan.purpose == GRAPPLE:
        attacker.holding = target.index
        target.held_by = attacker.index
        state.tell("grappled", target, whom=plan.actor)


def _disarm(state: State, target: Fighter) -> None:
    """It stands to lose the first weapon on its sheet that it still holds."""
    for weapon in target.sheet.weapons:
        if not weapon.built_in and weapon.name not in target.dropped:
            check = plain_check(state, target, target.sheet.toughness, "disarming", -30)
            if not target.standing() or not passes(state, "disarm", target, check):
                target.dropped = (*target.dropped, weapon.name)
                target.extra_blades = max(0, target.extra_blades - 1)
                state.tell("disarmed", target, weapon=weapon.name)
            return
