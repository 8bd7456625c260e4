"""What preparing a Battlelords fight, and recovering from one, has of its own."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from rollunder.core.belongings import REGULAR
from rollunder.core.errors import Invalid
from rollunder.core.fighter import DEAD, UNLIMITED
from rollunder.core.game import Catalog, Spec
from rollunder.games.battlelords.rules.fighter import Fighter
from rollunder.games.battlelords.rules.healing import bris_carried
from rollunder.games.battlelords.schema import KEYS_BY_KIND
from rollunder.games.battlelords.tables import default_tables
from rollunder.web.prepare import stand_ins
from rollunder.web.prepare.forms import DraftForm, Slot
from rollunder.web.prepare.game_forms import Care, GameForms
from rollunder.web.prepare.replacing import asking_first
from rollunder.web.prepare.shapes import set_aside, take_back
from rollunder.web.prepare.sheet_form import SheetForm, SheetLayout
from rollunder.web.ui.markup import Child, el

_ARMOR_FIRST = ("threshold", "absorption", "integrity")
_TO_HIT = {"accuracy": "70, 60, 50, 40, 25, 10", "attack": "60"}
"""Stand-ins, so that an attack needs no more than a name and its damage."""


def _blank_weapon() -> Spec:
    return {
        "name": "Attack",
        "kind": "gun",
        "accuracy": _TO_HIT["accuracy"],
        "stand_in": "accuracy",
    }


def _fits(weapon: Spec, key: str) -> bool:
    return key not in KEYS_BY_KIND or weapon.get("kind") in KEYS_BY_KIND[key]


def _refit(weapon: Spec) -> None:
    """After a change of kind. Figures that the new kind lacks wait for the old one's return."""
    for key in KEYS_BY_KIND:
        invented = stand_ins.invented(weapon)
        if _fits(weapon, key):
            take_back(weapon, key)
            if key in _TO_HIT and key not in weapon:
                weapon[key] = _TO_HIT[key]
                stand_ins.relabel(weapon, [*invented, key])
        elif key in invented and weapon.get(key) == _TO_HIT.get(key, ""):
            stand_ins.typed_over(weapon, key)
            del weapon[key]
        else:
            set_aside(weapon, key)


def _weapon(form: DraftForm, weapon: Slot) -> tuple[list[Child], list[str]]:
    def plain(key: str) -> Slot:
        return weapon[key].but(help="")

    shown = [key for key in weapon.shape.parts if _fits(weapon.typed, key) or key in weapon.typed]
    boxes = el(
        ".boxes",
        form.text(plain("name"), "Weapon"),
        form.choice(plain("kind"), "Kind", partial(form.put, weapon["kind"], then=_refit)),
        form.text(plain("damage"), "Damage", placeholder="like 2d6"),
        form.text(plain("accuracy"), "Accuracy by range", look="double")
        if "accuracy" in shown
        else None,
        form.text(plain("attack"), "Attack number") if "attack" in shown else None,
    )
    return [boxes], [key for key in shown if key not in ("name", "kind", "damage", *_TO_HIT)]


def _essentials(editor: SheetForm) -> Iterator[Child]:
    form, sheet, armor = editor.form, editor.sheet, editor.sheet["armor"]

    def wear(name: str) -> None:
        sheet.typed["armor"] = editor.gear("armor", name)

    races = tuple(editor.draft.setup()["tables"]["races"])
    race = sheet["race"].but(help="", kind="choice", options=races)
    yield el(".boxes", form.field(sheet["body_points"].but(help="")), form.field(race))
    name = armor["name"].typed
    heading = el("h3.subtitle.grow", f"Armor: {name}" if name else "Armor")
    take = asking_first(form, "armor", armor["name"], [armor[key] for key in _ARMOR_FIRST], wear)
    yield el(".wrap", heading, editor.catalog_button("Find armor", "armor", take))
    rest = [key for key in armor.shape.parts if key not in _ARMOR_FIRST]
    figures = form.figures(armor, form.fields(armor, _ARMOR_FIRST), rest)
    yield el(".card", el(".stack.grow", *figures), role="group", aria_label="Armor")
    yield editor.attacks(partial(_weapon, form))


def _as_shown(sheet: Spec) -> None:
    if "armor" in sheet:
        sheet["armor"] = {"threshold": 0, "absorption": 0} | sheet["armor"]
    for matrix in sheet.get("matrices", []):
        matrix.update({"seconds": 1, "cost": 0} | matrix)
    for at, weapon in enumerate(sheet.get("weapons", [])):
        for key in ("kind", "damage"):
            if key not in weapon:
                raise Invalid(f"'{key}' is missing.", ("weapons", at, key))


def _hints(catalog: Catalog) -> dict[str, list[str]]:
    weapons = catalog["weapons"].values()
    skills = sorted({weapon["skill"] for weapon in weapons if "skill" in weapon})
    parts = list(default_tables()["called_shots"])
    return {"skill": skills, "skills": skills, "sections": parts, "spare": [REGULAR]}


def _reserves(fighter: Fighter) -> list[str]:
    power, bris = fighter.sheet.power_points, bris_carried(fighter)
    return [
        *([f"Power points {fighter.power_points} of {power}"] if power else []),
        *([f"BRIs {bris}"] if bris != UNLIMITED else []),
    ]


def _doses(helper: Fighter) -> int:
    """Ranks helpers: one who carries a BRI, then one whose sheet does not count them."""
    return 0 if bris_carried(helper) == UNLIMITED else bris_carried(helper) or -1


LAYOUT = SheetLayout(
    health="body_points",
    essentials=_essentials,
    essential_keys=("body_points", "race", "armor", "weapons"),
    sections={
        "Statistics and skills": (
            "strength",
            "dexterity",
            "agility",
            "constitution",
            "aggression",
            "intuition",
            "iq",
            "charisma",
            "encumbrance",
            "saves",
            "skills",
        ),
        "Matrices": ("power_points", "matrices"),
        "Helmet and flux shield": ("helmet", "shield"),
        "How it begins": (
            *("cover", "concealment", "damage", "temporary_damage", "fitness", "seconds_rested"),
            *("power_points_spent", "bris", "bris_used", "dead", "injuries"),
        ),
        "Override a derived figure": (
            *("size", "sprint", "initiative_modifier", "defensive_modifier", "agility_bonus"),
            *("dexterity_bonus", "damage_bonus", "deaths_door", "resurrection"),
            "stand_in",
        ),
    },
    hints=_hints,
)

FORMS = GameForms(
    health_name="Body points",
    words={
        "ap": "Armor penetration",
        "bri": "BRI",
        "bris": "BRIs",
        "bris_used": "BRIs used",
        "deaths_door": "Death's Door",
        "iq": "IQ",
        "rof": "Rate of fire",
        "spare": "Spare rounds",
    },
    blank_attack=_blank_weapon,
    as_shown=_as_shown,
    conditions=lambda tables: dict(tables["situations"]),
    imports="a spreadsheet's rows with their headings, or another encounter or party",
    cares=(
        Care("Aid", "{helper} aid {name}", lambda one: one.dies_in > 0, skill=_doses),
        Care(
            "BRI",
            "{helper} bri {name}",
            lambda one: one.damage > 0 and one.status != DEAD,
            skill=_doses,
        ),
        Care("Revive", "{name} revive", lambda one: one.status == DEAD),
        Care(
            "Repair armor",
            "{name} repair",
            lambda one: "armor" in one.card.spec or "helmet" in one.card.spec,
            for_all="Repair all armor",
        ),
        Care("Restock", "{name} restock", for_all="Restock everyone"),
        Care(
            "Restore power points",
            "{name} recharge",
            lambda one: one.power_points < one.sheet.power_points,
            for_all="Restore all power points",
        ),
        Care("Recharge shield", "{name} recharge", lambda one: one.shield < one.sheet.shield),
    ),
    reserves=_reserves,
)
