"""What a hit does: its damage value, armor, and the purpose that it was made for."""

from __future__ import annotations

import math
from typing import Final

from mypy_extensions import i64

from rollunder.core.awareness import look_around
from rollunder.core.battlefield import Spot, rounded
from rollunder.core.exposure import pass_through
from rollunder.core.fighter import NOBODY
from rollunder.core.formula import Formula
from rollunder.core.objects import called
from rollunder.core.tally import Tally
from rollunder.core.terrain.features import Feature
from rollunder.games.eclipse_phase.rules import declared
from rollunder.games.eclipse_phase.rules.armor import pierced
from rollunder.games.eclipse_phase.rules.check import plain_check
from rollunder.games.eclipse_phase.rules.damage import fall_prone, hurt
from rollunder.games.eclipse_phase.rules.declared import DeclaredAttack, distance
from rollunder.games.eclipse_phase.rules.fighter import Fighter
from rollunder.games.eclipse_phase.rules.obstruction import barriers, words_against
from rollunder.games.eclipse_phase.rules.outcome import EXCELLENT, EXCEPTIONAL, Outcome
from rollunder.games.eclipse_phase.rules.reach import band_at
from rollunder.games.eclipse_phase.rules.rolls import passes
from rollunder.games.eclipse_phase.rules.specials import aftermath, leave_to_referee, shock
from rollunder.games.eclipse_phase.rules.state import State
from rollunder.games.eclipse_phase.rules.swarms import swarm_dice, thin_swarm
from rollunder.games.eclipse_phase.rules.weapon import AUTO, BURST, Weapon

IGNORED: Final = -1  # in place of armor
_NO_DICE: Final = Formula()

Causes = list[tuple[str, int]] | None  # gathers the parts of a figure, when they will be logged


def margin_bonus(weapon: Weapon, margin: i64) -> i64:
    """Extra damage for an excellent hit. The +10 replaces the +5; Psychic Stab has no +10."""
    if margin >= EXCEPTIONAL and not weapon.stab:
        return 10
    return 5 if margin >= EXCELLENT else 0


def extra_dice(
    state: State,
    attack: DeclaredAttack,
    weapon: Weapon,
    focused: bool,
    target: i64,
    causes: Causes = None,
) -> i64:
    """The d10s that the manner of attack adds. Full auto's dice are added in `damage_value`."""
    dice = weapon.extra_dice
    if attack.mode == BURST and focused:
        dice += _noted(causes, "the burst", 1)
    if weapon.melee:
        dice += _noted(causes, "extra weapons", min(3, len(attack.others)))
        if attack.charge:
            dice += _noted(causes, "the charge", 1)
        if attack.sawing:
            dice += _noted(causes, "sawing", 2)
        if weapon.injects_gas:
            words = words_against(state, attack, target)
            dice += _noted(
                causes, "the gas", 2 if "vacuum" in words or "underwater" in words else 0
            )
    elif weapon.cone:
        attacker = state.fighters[attack.actor]
        band = band_at(state, attacker, weapon, distance(state, attack, attacker, target))
        dice += _noted(causes, "the cone's range", 1 - min(2, band))
    return dice


def _noted(causes: Causes, cause: str, figure: i64) -> i64:
    """The figure, with its cause noted for the log."""
    if causes is not None:
        causes.append((cause, figure))
    return figure


def roll_damage(state: State, attacker: Fighter, own: Formula, tens: i64, more: Formula) -> i64:
    """The weapon's `own` dice, `tens` more d10s (or fewer dice, if negative), and `more` dice.

    All the d10s are one roll. A weapon's dice that are not plain d10s are a roll of their own.
    """
    dice = state.dice
    total: i64 = 0
    plus: i64 = 0
    if own.sides == 10 and own.plain:
        tens += own.count
        plus = own.constant
    elif tens < 0:
        total = dice.throw("damage", attacker, own.fewer(-tens, 10))
        tens = 0
    else:
        total = dice.throw("damage", attacker, own)
    if more.sides == 10 and more.plain:
        tens += more.count
        plus += more.constant
        more = _NO_DICE
    total += dice.roll("damage", attacker, tens, 10, plus) if tens > 0 else plus
    return total if more is _NO_DICE else total + dice.throw("damage", attacker, more)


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
    parts = [weapon.damage.in_words()]
    for cause, count in weapon.boosted_dice + (causes or []):
        if count:
            parts.append(f"{'+' if count > 0 else '-'} {abs(count)}d10 for {cause}")
    if more is not _NO_DICE:
        parts.append(f"+ {more} for full auto")
    return " ".join(parts) + " ="


def halve(value: Tally, source: str) -> None:
    """Rounded up."""
    value.add(source, -(value.total // 2))


def armor_against(
    target: Fighter,
    weapon: Weapon,
    sawing: bool,
    causes: Causes = None,
    shot_through: list[Feature] | None = None,
) -> i64:
    """After penetration. Whatever the shot has gone through adds twice its own armor."""
    if weapon.psi:
        return _noted(causes, "Psi Shield", target.sheet.psi_shield)
    armor = _noted(causes, "energy" if weapon.energy else "kinetic", target.armor(weapon.energy))
    if shot_through is not None:
        armor += _armor_of_barriers(shot_through, causes)
    if weapon.doubles_armor:
        armor += _noted(causes, "doubled", armor)
    if weapon.special and weapon.special == "ignite":
        armor += _noted(causes, "fireproofing", target.sheet.armor.against_fire)
    return pierced(armor, _noted(causes, "AP", weapon.ap - 3 if sawing else weapon.ap))


def _armor_of_barriers(shot_through: list[Feature], causes: Causes) -> i64:
    armor: i64 = 0
    for thing in shot_through:
        armor += _noted(causes, f"through {called(thing)}", 2 * max(0, thing.armor))
    return armor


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
        _tell_hit(state, target, value, armor, by, why)
    hurt(state, target, value.total - max(0, armor))


def _tell_hit(state: State, target: Fighter, value: Tally, armor: i64, by: i64, why: str) -> None:
    whom = {} if by == NOBODY else {"whom": by}
    rating = None if armor == IGNORED else armor
    state.tell(
        "hit", target, dv=value.total, parts=value.modifiers(), armor=rating, why=why, **whom
    )


def bypasses_armor(attack: DeclaredAttack, weapon: Weapon, outcome: Outcome) -> str:
    """What gets the hit past armor, or '' if nothing does. A critical Psychic Stab doubles."""
    if outcome.critical and not weapon.stab:
        return "a critical"
    return (
        "the called shot"
        if attack.purpose == declared.PAST_ARMOR and outcome.margin >= EXCELLENT
        else ""
    )


def take_blow(
    state: State,
    attack: DeclaredAttack,
    weapon: Weapon,
    target: Fighter,
    value: Tally,
    outcome: Outcome,
    shot_through: list[Feature] | None = None,
) -> None:
    """Armor and damage, for a DV that is complete."""
    if target.sheet.swarm and _thins_swarm(state, attack, weapon, target, True):
        return
    bypass = bypasses_armor(attack, weapon, outcome)
    if bypass:
        suffer(state, target, value, IGNORED, attack.actor, bypass)
    else:
        causes: Causes = [] if state.logging else None
        armor = armor_against(target, weapon, attack.sawing, causes, shot_through)
        suffer(state, target, value, armor, attack.actor, armor_named(causes) if causes else "")
    if target.sheet.armor.wears and not weapon.psi:
        _wear_armor(state, target)


def _thins_swarm(
    state: State, attack: DeclaredAttack, weapon: Weapon, swarm: Fighter, in_blast: bool
) -> bool:
    """False if the weapon does its usual damage, which is then the caller's to deal."""
    dice = swarm_dice(weapon, in_blast)
    if dice is not None and weapon.against_swarms != "emp":  # a pulse strikes in the aftermath
        thin_swarm(state, swarm, dice, attack.actor)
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
    attack: DeclaredAttack,
    weapon: Weapon,
    target: Fighter,
    outcome: Outcome,
    focused: bool,
    concentrated: bool,
    aimed_at: i64,
) -> None:
    """Shock, then damage, then what the hit was meant to do, then the weapon's other effects.

    Fire is `focused` if it is not spread over several targets. `aimed_at` is the target itself,
    unless that is only CAUGHT in a cone.
    """
    margin, damage_before = outcome.margin, target.damage
    halved = weapon.shock and shock(state, target)
    harms = not weapon.harmless and (attack.purpose < declared.KNOCKBACK or outcome.critical)
    if harms and not (target.sheet.swarm and _thins_swarm(state, attack, weapon, target, False)):
        causes: Causes = [] if state.logging else None
        tens = extra_dice(state, attack, weapon, focused, aimed_at, causes)
        attacker = state.fighters[attack.actor]
        value = damage_value(state, attacker, weapon, tens, focused and attack.mode == AUTO, causes)
        if concentrated:
            value.add("concentrated fire", (value.total + 1) // 2)
        value.add("margin", margin_bonus(weapon, margin))
        if weapon.stab and outcome.critical:
            value.add("critical", value.total)
        if halved:
            halve(value, "shock resisted")
        if attack.purpose == declared.DISARM and margin >= EXCELLENT:
            halve(value, "disarming")
        shot_through = barriers(state, attack, weapon, target)
        take_blow(state, attack, weapon, target, value, outcome, shot_through)
    if attack.purpose > declared.PAST_ARMOR and outcome.hit:
        _achieve(state, attack, target, margin)
    if weapon.has_aftermath:
        aftermath(state, weapon, target, margin, target.damage > damage_before)


def _achieve(state: State, attack: DeclaredAttack, target: Fighter, margin: i64) -> None:
    """What the hit was meant to do. All but a knockback need an excellent margin."""
    attacker = state.fighters[attack.actor]
    if attack.purpose == declared.KNOCKBACK:
        _knock_back(state, attacker, target, margin // 10)
    elif margin < EXCELLENT:
        state.tell("not-enough", attacker)
    elif attack.purpose == declared.DISARM:
        _disarm(state, target)
    elif attack.purpose == declared.LOCATION:
        leave_to_referee(state, target, f"the effect of a hit to the {attack.location}")
    elif attack.purpose == declared.TRIP:
        fall_prone(state, target)
    elif attack.purpose == declared.GRAPPLE:
        attacker.holding = target.index
        target.held_by = attacker.index
        state.tell("grappled", target, whom=attack.actor)


def _knock_back(state: State, attacker: Fighter, target: Fighter, metres: i64) -> None:
    """A wall may stop it short."""
    x, y = target.x, target.y
    state.tell("knockback", target, whom=attacker.index, metres=metres)
    if state.battlefield.push(target, attacker, metres):
        target.cover = 0
    if state.battlefield.walled:
        state.amend_last("knockback", metres=rounded(math.hypot(target.x - x, target.y - y)))
        look_around(state)
    if not state.battlefield.plain:
        pass_through(state, target, [Spot(x, y), Spot(target.x, target.y)])


def _disarm(state: State, target: Fighter) -> None:
    """The target may lose the first weapon on its sheet that it still holds."""
    for weapon in target.sheet.weapons:
        if not weapon.built_in and weapon.name not in target.dropped:
            check = plain_check(state, target, target.sheet.toughness, "disarming", -30)
            if not target.standing() or not passes(state, "disarm", target, check):
                target.dropped = (*target.dropped, weapon.name)
                target.extra_blades = max(0, target.extra_blades - 1)
                state.tell("disarmed", target, weapon=weapon.name)
            return
