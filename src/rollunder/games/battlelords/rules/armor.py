"""What a hit meets on its way to the body: a shield, and then a threshold and absorption."""

from __future__ import annotations

from typing import Any

from mypy_extensions import i64

from rollunder.core.names import fold
from rollunder.games.battlelords.rules.fighter import Fighter
from rollunder.games.battlelords.rules.impact import Impact
from rollunder.games.battlelords.rules.plates import HEAD, HELMET, UNBREAKABLE
from rollunder.games.battlelords.rules.state import State


def over_threshold(damage: i64, threshold: i64) -> i64:
    """Damage at or under the threshold does nothing. Otherwise the threshold is subtracted."""
    return damage - threshold if damage > threshold else i64(0)


def shield_against(victim: Fighter, impact: Impact) -> i64:
    """The points of its shield that this kind of hit must use up."""
    stops = victim.sheet.shield_stops
    met = not impact.skips_shield and (not stops or impact.kind in stops)
    return victim.shield if met else 0


def plate_met(victim: Fighter, part: str) -> str:
    """The helmet or section that a hit there meets, or '' for the suit's own figures."""
    part = fold(part) if part else victim.sheet.unplaced_section
    if part == HEAD and HELMET in victim.plates:
        return HELMET
    return part if part in victim.plates else ""


def meet_armor(state: State, victim: Fighter, damage: i64, impact: Impact, part: str) -> i64:
    """Wear the shield and the armor, and give the damage that passes them."""
    if victim.shield and damage:
        damage = _meet_shield(state, victim, damage, impact)
        if not damage:
            return 0
    by_section = state.rules.hit_locations
    plate = plate_met(victim, part) if victim.plates else ""
    threshold, absorption, integrity = victim.threshold, victim.absorption, victim.integrity
    if plate:
        figures = victim.plates[plate]
        threshold, absorption, integrity = figures[0], figures[1], figures[2]
    elif by_section:
        integrity = victim.sections.get(part, victim.integrity)
    if integrity == 0:  # broken armor stops nothing
        return damage

    passing = impact.passing(damage)
    rest = damage - passing
    over = rest if impact.skips_threshold else over_threshold(rest, max(threshold + impact.ap, 0))
    absorbed = i64(0) if impact.skips_absorption else min(over, absorption)
    eaten = min(impact.threshold_reduction, threshold)
    worn: i64 = 0
    if over > 0 and integrity != UNBREAKABLE:
        worn = min(impact.integrity_reduction, integrity)

    if plate:
        left = (int(threshold - eaten), int(absorption - absorbed), int(integrity - worn))
        victim.plates = {**victim.plates, plate: left}
    else:
        victim.threshold -= eaten
        victim.absorption -= absorbed
        if not by_section:
            victim.integrity -= worn
        elif worn:
            victim.sections = {**victim.sections, part: integrity - worn}
    if state.logging:
        did: dict[str, Any] = {"stopped": rest - over, "absorbed": absorbed, "worn": worn}
        if impact.is_special and (threshold or absorption):
            skipped = _skipped(impact, threshold, absorption)
            did.update({"passing": passing, "eaten": eaten, "skipped": skipped})
        where, held = plate or (part if by_section else ""), over == absorbed and not passing
        _tell_of_armor(state, victim, where, did, worn == integrity, held)
    return passing + over - absorbed


def _tell_of_armor(
    state: State, victim: Fighter, part: str, did: dict[str, Any], broken: bool, held: bool
) -> None:
    if any(did.values()):
        piece = victim.card.spec.get("helmet" if part == HELMET else "armor", {})
        label = piece.get("stand_in", "")
        state.tell("armor", victim, broken=broken, held=held, part=part, stand_in=label, **did)


def _skipped(impact: Impact, threshold: i64, absorption: i64) -> list[str]:
    """For the log: the layers that it has, and that this kind of hit ignores."""
    layers = ["threshold"] if impact.skips_threshold and threshold else []
    if impact.skips_absorption and absorption:
        layers.append("absorption")
    return layers


def _meet_shield(state: State, victim: Fighter, damage: i64, impact: Impact) -> i64:
    """It takes point for point, until it has none left."""
    taken = min(damage, shield_against(victim, impact))
    victim.shield -= taken
    if state.logging:
        label = victim.card.spec.get("shield", {}).get("stand_in", "")
        facts = {"taken": taken, "left": victim.shield, "held": taken == damage}
        state.tell("shield", victim, stand_in=label, **facts)
    return damage - taken
