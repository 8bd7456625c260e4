"""What preparing an Eclipse Phase fight, and recovering from one, has of its own."""

from __future__ import annotations

from functools import partial

from nicegui import ui

from rollunder.core.fighter import DEAD
from rollunder.core.game import Spec
from rollunder.eclipse_phase.gear_schema import WeaponSchema, boost_table
from rollunder.eclipse_phase.party import resleeved
from rollunder.eclipse_phase.rules.fighter import Fighter
from rollunder.eclipse_phase.rules.healing import CARE
from rollunder.eclipse_phase.rules.skills import LINKS
from rollunder.eclipse_phase.rules.weapon import USUAL_SKILLS
from rollunder.eclipse_phase.rules.words import WORDS
from rollunder.eclipse_phase.schema import AptitudesSchema
from rollunder.web.prepare import widgets as w
from rollunder.web.prepare.draft import Draft
from rollunder.web.prepare.forms import Path, spot_of
from rollunder.web.prepare.kit import Care, Kit
from rollunder.web.prepare.shapes import Key, Shape, keys_of
from rollunder.web.prepare.sheet_form import SheetForm

_TEXT = Shape("text")
_CARE = {word: f"{word} conditions" for word in CARE}
_WEAPON_FIRST = ("name", "kind", "damage")
_WEAPON_NEXT = ("ap", "modes", "ammo", "ammunition", "ranges", "skill")
_UNSKILLED = 'placeholder="empty: untrained"'
_KEPT_BY_CATALOG = ("regular",)


def _blank_weapon() -> Spec:
    return {"name": "Attack", "kind": "kinetic"}


def _weapon(editor: SheetForm, weapon: Spec, path: Path) -> list[str]:
    form, spot = editor.form, partial(spot_of, weapon, WeaponSchema, path=path, help="")

    def draw_skill() -> None:
        """The fighter's figure in whichever skill the weapon uses now."""
        skill = str(weapon.get("skill", "")).strip().lower() or USUAL_SKILLS[weapon["kind"]]
        if not place.is_deleted and place.props.get("data-skill") != skill:
            place.props["data-skill"] = skill
            with place.clear():
                form.text(
                    editor.spot("skills").inner(Key(skill, _TEXT)), f"{skill.capitalize()} skill"
                ).props(_UNSKILLED)

    weapon.setdefault("kind", "kinetic")
    with ui.element().classes("prep-fields"):
        form.text(spot("name"), "Weapon")
        form.choice(spot("kind"), "Kind")
        form.text(spot("damage", default="like 2d10+6"), "Damage")
        place = ui.element()
    draw_skill()
    editor.followers.append(draw_skill)
    rest = dict.fromkeys([*_WEAPON_NEXT, *keys_of(WeaponSchema)])
    return [key for key in rest if key not in (*_WEAPON_FIRST, *_KEPT_BY_CATALOG)]


def _essentials(editor: SheetForm) -> None:
    form, sheet = editor.form, editor.sheet
    pieces = sheet.get("armor") if isinstance(sheet.get("armor"), list) else None

    def sleeve(morph: str) -> None:
        editor.drop_blank_attacks()
        ego = editor.draft.checked({"name": morph} | sheet | {"durability": 1})
        sleeved = resleeved(ego, morph, editor.draft.catalog)
        sheet.clear()
        sheet.update({key: value for key, value in sleeved.items() if value != []})

    def wear(name: str) -> None:
        sheet["armor"] = [*(pieces or []), *editor.gear("armor", name)]

    def one_figure() -> None:
        del sheet["armor"]
        editor.rebuilt()

    with w.line():
        ui.label(f"Body: {sheet.get('morph', 'biomorph')}").classes("prep-subtitle prep-grow")
        editor.catalog_button("Find a morph", "morphs", sleeve)
        editor.catalog_button("Find armor", "armor", wear)
        if pieces is not None:
            w.quiet_button("Armor as one figure", one_figure)
    armor = editor.spot("armor", help="")
    with ui.element().classes("prep-fields"):
        form.text(editor.spot("durability", help=""), "Durability (health)")
        if pieces is None:
            form.text(editor.spot("armor", help="", shape=_TEXT), "Armor, energy/kinetic")
        form.text(editor.spot("skills").inner(Key("fray", _TEXT)), "Fray skill").props(_UNSKILLED)
        form.field(editor.spot("speed", help=""))
    if pieces is not None:
        ui.label("Armor").classes("prep-subtitle")
        form.records(armor, blank=None)
    editor.attacks(partial(_weapon, editor))


def _offers(draft: Draft) -> dict[str, list[str]]:
    shelves = {"ammunition": draft.catalog["ammunition"], **boost_table()}
    names = {key: [entry["name"] for entry in shelf.values()] for key, shelf in shelves.items()}
    return names | {"skill": sorted(LINKS), "skills": sorted(LINKS)}


def _reserves(fighter: Fighter) -> list[str]:
    return [f"Moxie {fighter.moxie} of {fighter.sheet.moxie}"] if fighter.sheet.moxie else []


def _hurt(fighter: Fighter) -> bool:
    return fighter.status != DEAD and fighter.damage + fighter.wounds > 0


def _hurt_flesh(fighter: Fighter) -> bool:
    return _hurt(fighter) and not fighter.sheet.synth


def _skill(name: str, fighter: Fighter) -> int:
    return fighter.sheet.abilities.skill(name).total


KIT = Kit(
    health="durability",
    health_name="Durability",
    words={
        **{aptitude: aptitude.upper() for aptitude in keys_of(AptitudesSchema)},
        "ss": "Single shot",
        "sa": "Semi-automatic",
        "bf": "Burst fire",
        "fa": "Full auto",
        "ap": "Armor penetration",
        "som_bonus": "SOM bonus",
        "d10": "d10",
        "d100": "d100",
    },
    offers=_offers,
    blank_attack=_blank_weapon,
    essentials=_essentials,
    sections={
        "Aptitudes and skills": ("moxie", "melee_defense", "aptitudes", "skills"),
        "Morph": ("morph", "body", "size", "movement", "healing", "swarm"),
        "Implants, traits, drugs and psi": ("implants", "traits", "drugs", "sleights"),
        "How it begins": (
            *("cover", "damage", "wounds", "stress", "traumas", "moxie_spent", "prone"),
            "first_aid",
        ),
        "Override a derived figure": (
            *("initiative", "initiative_modifier", "wound_threshold", "death_rating"),
        ),
    },
    conditions=lambda tables: {word: tables["modifiers"].get(word) for word in WORDS},
    imports="stat blocks copied from a PDF, a character creator's save or text export, a Foundry"
    " actor, a spreadsheet, or another encounter or party",
    cares=(
        Care("First aid", "{helper} aid {name}", _hurt_flesh, skill=partial(_skill, "medicine")),
        Care("Surgery", "{helper} surgery {name}", _hurt_flesh),
        Care(
            "Repair",
            "{helper} repair {name}",
            lambda one: _hurt(one) and not _hurt_flesh(one),
            skill=partial(_skill, "hardware"),
        ),
        Care("Nanobandage", "{name} bandage", _hurt_flesh),
        Care("Wake", "{helper} wake {name}", lambda one: one.knocked_out and one.status != DEAD),
        Care(
            "Rests in", "{name} care {pick}", _hurt_flesh, options=_CARE, now=lambda one: one.care
        ),
        Care("Restock", "{name} restock", for_all="Restock everyone"),
        Care(
            "Refresh Moxie",
            "{name} refresh",
            lambda one: one.moxie < one.sheet.moxie,
            for_all="Refresh all Moxie",
        ),
        Care("Resleeve", "{name} resleeve {pick}", section="morphs"),
    ),
    reserves=_reserves,
)
