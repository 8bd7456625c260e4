"""A character's sheet from one fight to the next, and from one body to the next."""

from __future__ import annotations

from collections.abc import Sequence

from rollunder.core import limits
from rollunder.core.fighter import DEAD, UNLIMITED
from rollunder.core.game import Spec
from rollunder.core.names import fold
from rollunder.formats import carried_hazards
from rollunder.formats.carried_schema import LONGEST
from rollunder.games.eclipse_phase.hazard_schema import HazardSchema
from rollunder.games.eclipse_phase.rules.fighter import Fighter
from rollunder.games.eclipse_phase.rules.healing import aid_helps
from rollunder.games.eclipse_phase.rules.mind import is_troubled
from rollunder.games.eclipse_phase.rules.records import Effect, Timer
from rollunder.games.eclipse_phase.rules.weapon import NOTHING

_OF_THE_MOMENT = (
    "damage", "wounds", "stress", "traumas", "moxie_spent", "first_aid", "drugs", "prone",
    "carried_over",
)  # fmt: skip
_LONG_AGO = 10**9


def carry_over(fighter: Fighter, timers: Sequence[Timer] = ()) -> Spec:
    """Effects that one of the `timers` would end are left behind with the fight."""
    spec = fighter.card.spec
    sheet = {key: value for key, value in spec.items() if key not in _OF_THE_MOMENT}
    slain = fighter.sheet.death_rating if fighter.slain else 0
    damage = min(max(fighter.damage, slain), limits.FIGURE)
    now = {
        "damage": damage,
        "wounds": min(fighter.wounds, limits.FIGURE),
        "stress": min(fighter.stress, limits.FIGURE),
        "traumas": min(fighter.traumas, limits.FIGURE),
        "moxie_spent": max(0, fighter.sheet.moxie - fighter.moxie),
        "drugs": [dose.drug | {"taken": min(dose.age, _LONG_AGO)} for dose in fighter.doses],
        "carried_over": _carried_over(fighter, damage, timers),
    }
    sheet |= {key: value for key, value in now.items() if value}
    if (fighter.damage or fighter.wounds or fighter.knocked_out) and not aid_helps(fighter):
        sheet["first_aid"] = False
    if "weapons" in spec:
        sheet["weapons"] = [_weapon(fighter, at, w) for at, w in enumerate(spec["weapons"])]
    if isinstance(spec.get("armor"), list):
        worn = zip(spec["armor"], fighter.armor_wear, strict=True)
        sheet["armor"] = [
            _with(piece, "used", min(used, limits.FIGURE) or None) for piece, used in worn
        ]
    return sheet


def _carried_over(fighter: Fighter, damage: int, timers: Sequence[Timer]) -> Spec:
    timed = {fold(timer.name) for timer in timers if timer.who == fighter.index}
    hurt = fighter.damage or fighter.wounds or fighter.knocked_out
    carried = {
        "care": fighter.care != "good" and fighter.care,
        "bandaged": fighter.bandaged,
        "knocked_out": fighter.knocked_out,
        "dead": fighter.status == DEAD and damage < fighter.sheet.death_rating,
        "seconds_rested": min(fighter.rested, LONGEST),
        "seconds_since_hurt": hurt and aid_helps(fighter) and fighter.since_hurt,
        "seconds_of_spray": _wears_spray(fighter) and fighter.spray_age,
        "seconds_calm": is_troubled(fighter) and fighter.calm,
        "extra_moxie": max(0, fighter.moxie - fighter.sheet.moxie),
        "effects": [
            {"name": effect.name, "modifier": effect.modifier}
            | ({"on": effect.on} if effect.on else {})
            for effect in fighter.effects
            if fold(effect.name) not in timed
        ],
        "hazards": carried_hazards.carried(fighter),
    }
    return {key: value for key, value in carried.items() if value}


def _wears_spray(fighter: Fighter) -> bool:
    wear = fighter.armor_wear
    return fighter.sheet.armor.worn(wear, "spray", 1) != wear


def resume(fighter: Fighter) -> None:
    """A newly made fighter takes up what its sheet has under `carried_over`."""
    carried = fighter.card.spec.get("carried_over", {})
    fighter.care = carried.get("care", fighter.care)
    fighter.bandaged = carried.get("bandaged", False)
    fighter.knocked_out = carried.get("knocked_out", False)
    fighter.slain = carried.get("dead", False)
    fighter.rested = carried.get("seconds_rested", 0)
    fighter.since_hurt = carried.get("seconds_since_hurt", 0)
    fighter.spray_age = carried.get("seconds_of_spray", 0)
    fighter.calm = carried.get("seconds_calm", 0)
    fighter.moxie += carried.get("extra_moxie", 0)
    effects = carried.get("effects", ())
    fighter.effects = tuple(
        Effect(e["name"], e.get("modifier", 0), e.get("on", "")) for e in effects
    )
    if "hazards" in carried:
        fighter.afflictions = carried_hazards.resumed(HazardSchema, fighter.card.spec)
        fighter.rederive()
    fighter.status = fighter.reckoned = fighter.due_status()


def _with(entry: Spec, key: str, value: object) -> Spec:
    others = {name: figure for name, figure in entry.items() if name != key}
    return others if value is None else others | {key: value}


def _weapon(fighter: Fighter, at: int, weapon: Spec) -> Spec:
    held = fighter.sheet.weapons[at]
    full, left = held.capacity, fighter.ammo[at]
    if full == UNLIMITED or held.source != NOTHING:
        return weapon
    if held.battery:
        used = max(held.battery - fighter.ammo[held.battery_at], 0)
        weapon = _with(weapon, "battery_used", used or None)
    return _with(weapon | {"ammo": full}, "loaded", left if left < full else None)
