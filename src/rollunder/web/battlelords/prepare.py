"""What preparing a Battlelords fight, and recovering from one, has of its own."""

from __future__ import annotations

from functools import partial

from nicegui import ui

from rollunder.battlelords.rules.warrior import Warrior
from rollunder.battlelords.schema import KEYS_BY_KIND, ArmorSchema, WeaponSchema
from rollunder.core.fighter import DEAD, UNLIMITED
from rollunder.core.game import Spec
from rollunder.web.prepare import widgets as w
from rollunder.web.prepare.draft import Draft
from rollunder.web.prepare.forms import Path, spot_of
from rollunder.web.prepare.kit import Care, Kit
from rollunder.web.prepare.shapes import Shape, keys_of
from rollunder.web.prepare.sheet_form import SheetForm

_ARMOR_FIRST = ("threshold", "absorption", "integrity")
_INVENTED = "its chance to hit"
_TO_HIT: Spec = {"accuracy": [70, 60, 50, 40, 25, 10], "attack": 60}
"""Stand-ins, so that an attack needs no more than a name and its damage."""


def _blank_weapon() -> Spec:
    return {
        "name": "Attack",
        "kind": "gun",
        "accuracy": [*_TO_HIT["accuracy"]],
        "stand_in": _INVENTED,
    }


def _fits(weapon: Spec, key: str) -> bool:
    return key not in KEYS_BY_KIND or weapon.get("kind") in KEYS_BY_KIND[key]


def _weapon(editor: SheetForm, weapon: Spec, path: Path) -> list[str]:
    def take_kind() -> None:
        for key in [key for key in weapon if not _fits(weapon, key)]:
            del weapon[key]
        for key, figure in _TO_HIT.items():
            if _fits(weapon, key) and key not in weapon:
                weapon.update({key: figure, "stand_in": weapon.get("stand_in") or _INVENTED})
        editor.rebuilt()

    def own_figure() -> None:
        if weapon.get("stand_in") == _INVENTED:
            del weapon["stand_in"]
            label.visible = False
            editor.changed()

    form, spot = editor.form, partial(spot_of, weapon, WeaponSchema, path=path, help="")
    with ui.element().classes("prep-fields"):
        form.text(spot("name"), "Weapon")
        form.choice(spot("kind", default="gun"), "Kind").on_value_change(take_kind)
        form.text(spot("damage"), "Damage").props('placeholder="like 2d6"')
        for key, words in (("accuracy", "Accuracy by range"), ("attack", "Attack number")):
            if _fits(weapon, key):
                form.text(spot(key), words).on_value_change(own_figure)
    label = w.note(f"Stand-in: {weapon.get('stand_in')}.")
    label.visible = bool(weapon.get("stand_in"))
    first = ("name", "kind", "damage", *_TO_HIT)
    return [key for key in keys_of(WeaponSchema) if key not in first and _fits(weapon, key)]


def _essentials(editor: SheetForm) -> None:
    form, sheet = editor.form, editor.sheet
    armor = editor.spot("armor").container({})
    races = tuple(editor.draft.setup()["tables"]["races"])
    with ui.element().classes("prep-fields"):
        form.field(editor.spot("body_points", help=""))
        form.field(editor.spot("race", help="", shape=Shape("choice", races)))
    with w.line():
        ui.label(f"Armor: {armor['name']}" if "name" in armor else "Armor").classes("prep-subtitle")
        w.tags(["Stand-in"] if armor.get("stand_in") else [])
        ui.space()
        wear = lambda name: sheet.update(armor=editor.gear("armor", name))  # noqa: E731
        editor.catalog_button("Find armor", "armor", wear)
    with ui.element().classes("prep-card"), w.stack():
        form.fields(armor, ArmorSchema, _ARMOR_FIRST, ("armor",))
        rest = [key for key in keys_of(ArmorSchema) if key not in _ARMOR_FIRST]
        w.section("More figures", partial(form.fields, armor, ArmorSchema, rest, ("armor",)))
    editor.attacks(partial(_weapon, editor))


def _offers(draft: Draft) -> dict[str, list[str]]:
    weapons = draft.catalog["weapons"].values()
    skills = sorted({weapon["skill"] for weapon in weapons if "skill" in weapon})
    return {"skill": skills, "skills": skills}


def _reserves(fighter: Warrior) -> list[str]:
    power = fighter.sheet.power_points
    return [
        *([f"Power points {fighter.power_points} of {power}"] if power else []),
        *([f"BRIs {fighter.bris}"] if fighter.bris != UNLIMITED else []),
    ]


KIT = Kit(
    health="body_points",
    health_name="Body points",
    words={
        "bri": "BRI",
        "bris": "BRIs",
        "bris_used": "BRIs used",
        "deaths_door": "Death's Door",
        "rof": "Rate of fire",
    },
    offers=_offers,
    blank_attack=_blank_weapon,
    essentials=_essentials,
    sections={
        "Statistics and skills": ("strength", "dexterity", "agility", "constitution", "skills"),
        "Matrices": ("power_points", "matrices"),
        "How it begins": (
            *("cover", "concealment", "damage", "temporary_damage", "fitness", "seconds_rested"),
            *("power_points_spent", "bris", "bris_used", "dead", "injuries"),
        ),
        "Override a derived figure": (
            *("size", "sprint", "initiative_modifier", "defensive_modifier", "agility_bonus"),
            *("dexterity_bonus", "damage_bonus", "deaths_door", "resurrection", "saves"),
            "stand_in",
        ),
    },
    conditions=lambda tables: dict(tables["situations"]),
    imports="a spreadsheet's rows with their headings, or another encounter or party",
    cares=(
        Care("Aid", "{helper} aid {name}", lambda one: one.dies_in > 0),
        Care("BRI", "{helper} bri {name}", lambda one: one.damage > 0 and one.status != DEAD),
        Care("Revive", "{name} revive", lambda one: one.status == DEAD),
        Care(
            "Repair armor",
            "{name} repair",
            lambda one: "armor" in one.card.spec,
            for_all="Repair all armor",
        ),
        Care("Restock", "{name} restock", for_all="Restock everyone"),
        Care(
            "Restore power points",
            "{name} recharge",
            lambda one: one.power_points < one.sheet.power_points,
            for_all="Restore all power points",
        ),
    ),
    reserves=_reserves,
)
