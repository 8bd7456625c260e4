"""How an Eclipse Phase fight is saved. See `core/codec.py` and docs/saved-fights.md."""

from __future__ import annotations

from rollunder.core import saved as common
from rollunder.core import saved_hazards
from rollunder.core.battlefield import Spot
from rollunder.core.codec import Key, Record, SaveFormat, keys
from rollunder.core.game import Spec
from rollunder.games.eclipse_phase.rules.fighter import Fighter
from rollunder.games.eclipse_phase.rules.records import Dose, Effect, Suppression, Timer
from rollunder.games.eclipse_phase.rules.skills import LINKS, Abilities, family_of, skill_key
from rollunder.games.eclipse_phase.rules.state import State
from rollunder.games.eclipse_phase.rules.weapon import usual_aptitude

_STATE = Record(
    "State",
    State,
    [
        *common.STATE_KEYS,
        *keys(int, "phase", "place", "slot", "moved_at", "paused", "due"),
        *keys(bool, "phase_begun", "spent", "hurrying"),
        *keys(tuple, "interrupted", "timers", "suppressions"),
    ],
    unsaved=(*common.STATE_UNSAVED, "hazards"),
    parts=common.STATE_PARTS,
)
_FIGHTER = Record(
    "Fighter",
    Fighter,
    [
        *common.FIGHTER_KEYS,
        saved_hazards.FIGHTER_KEY,
        # Gear
        Key("ammo", list),
        *keys(int, "fired", "moxie"),
        *keys(tuple, "heat", "dropped", "armor_wear"),
        # Body and mind
        *keys(int, "wounds", "stress", "traumas", "reckoned", "burning"),
        *keys(bool, "stunned", "knocked_out", "slain", "dazed", "torched"),
        *keys(tuple, "effects", "doses", "triggered", "sustained"),
        # Healing
        *keys(int, "since_hurt", "rested", "spray_age"),
        *keys(bool, "treated", "bandaged"),
        Key("care", str),
        Key("calm", int, default=0),
        # Stance
        *keys(int, "cover", "sprinted", "held_by", "holding", "extra_blades"),
        *keys(bool, "prone", "charging"),
        Key("moved", float),
        # Its place in the round
        *keys(int, "initiative_base", "placed_at", "startled", "passed", "forfeit", "hurries_from"),
        *keys(bool, "rolled_double", "surprised", "ambushing", "acted", "given_up", "delaying"),
        # Aim and defense
        *keys(bool, "quick_used", "aimed"),
        *keys(int, "full_aim", "zeroed", "guard", "guard_round"),
        Key("guard_skill", str),
    ],
    unsaved=common.FIGHTER_UNSAVED,
)
_RECORDS = (
    common.GOAL,
    *saved_hazards.RECORDS,
    Record("Effect", Effect, [Key("name", str), Key("modifier", int), Key("on", str, default="")]),
    Record("Dose", Dose, [Key("drug", dict), Key("age", int), Key("working", bool)]),
    Record("Spot", Spot, [*keys(float, "x", "y"), Key("near", list)]),
    Record(
        "Timer",
        Timer,
        [
            *keys(int, "kind", "who", "round", "phase", "slot", "every", "smothered_by"),
            Key("name", str),
            Key("spot", Spot | None),
        ],
    ),
    Record(
        "Suppression",
        Suppression,
        [
            *keys(int, "who", "round", "metres", "bonus"),
            *keys(list, "named", "cone", "attacked"),
            Key("weapon", str),
            Key("words", tuple),
            Key("lifted", tuple, default=()),
        ],
    ),
)


def _list_specializations(sheet: Spec) -> Spec:
    """In edition 1, a weapon whose specialization was unlisted used an aptitude, not the skill."""
    abilities = Abilities(sheet, [])
    listed = [skill_key(name) for name in abilities.listed]
    for weapon in sheet.get("weapons", []):
        key = skill_key(weapon.get("skill", ""))
        if "(" in key and key not in listed and family_of(key) in listed:
            aptitude = LINKS.get(family_of(key), usual_aptitude(weapon.get("kind", "kinetic")))
            sheet["skills"][key] = abilities.natural[aptitude]
    return sheet


def _keep_bonuses_off_specializations(sheet: Spec) -> Spec:
    """In edition 1, an implant's +10 to Fray did not reach 'fray (full defense)'."""
    for boost in sheet.get("implants", []) + sheet.get("traits", []):
        bonuses = {skill_key(name): bonus for name, bonus in boost.get("skills", {}).items()}
        for name in sheet.get("skills", {}):
            family = family_of(skill_key(name))
            if family != skill_key(name) and family in bonuses:
                boost["skills"][name] = boost["skills"].get(name, 0) - bonuses[family]
    return sheet


def _from_edition_1(sheet: Spec) -> Spec:
    return _keep_bonuses_off_specializations(_list_specializations(sheet))


SAVED = SaveFormat(_STATE, _FIGHTER, _RECORDS, sheet_upgrades=[_from_edition_1])
