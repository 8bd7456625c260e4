"""What preparing an Eclipse Phase fight, and recovering from one, has of its own."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from rollunder.core.errors import Illegal, Invalid, Refusal
from rollunder.core.fighter import DEAD
from rollunder.core.game import Catalog, Spec
from rollunder.core.names import fold, listed
from rollunder.formats.schema import validate
from rollunder.games.eclipse_phase.ammunition import CARRIERS
from rollunder.games.eclipse_phase.catalog import expand_weapon
from rollunder.games.eclipse_phase.ego_schema import AptitudesSchema
from rollunder.games.eclipse_phase.gear_schema import WeaponSchema, boost_table
from rollunder.games.eclipse_phase.resleeving import resleeved
from rollunder.games.eclipse_phase.rules.fighter import Fighter
from rollunder.games.eclipse_phase.rules.healing import CARE
from rollunder.games.eclipse_phase.rules.skills import LINKS, Rating, skill_key
from rollunder.games.eclipse_phase.rules.weapon import USUAL_SKILLS
from rollunder.games.eclipse_phase.rules.words import WORDS
from rollunder.games.eclipse_phase.schema import BODIES, SheetSchema
from rollunder.web.games.eclipse_phase import split_form
from rollunder.web.prepare.forms import DraftForm, Slot
from rollunder.web.prepare.game_forms import Care, GameForms
from rollunder.web.prepare.page import on
from rollunder.web.prepare.replacing import asking_first
from rollunder.web.prepare.shapes import as_text, without_blanks
from rollunder.web.prepare.sheet_form import SheetForm, SheetLayout
from rollunder.web.ui import controls as ui
from rollunder.web.ui.markup import Child, Node, el

_CARE = {word: f"{word} conditions" for word in CARE}
_WEAPON_FIRST = ("name", "kind", "damage", "ammunition", "regular")
_WEAPON_NEXT = ("ap", "modes", "ammo", "spare", "ranges", "skill")


def _blank_weapon() -> Spec:
    return {"name": "Attack", "kind": "kinetic"}


def _skill_box(editor: SheetForm, skill: str, rating: Rating | None, key: str) -> Node:
    """The fighter's figure in a skill, and what it rolls against if that is something else."""
    skills = (editor.sheet["ego"] if split_form.is_split(editor.sheet) else editor.sheet)["skills"]
    same = (name for name in skills.typed or () if skill_key(name) == skill_key(skill))
    slot = skills[next(same, skill)]
    if rating is not None and rating.total != slot.used:
        slot = slot.but(help=f"Rolls against {rating.total}.")
    return editor.form.text(slot, f"{skill.capitalize()} skill", placeholder="untrained", key=key)


def _weapon(editor: SheetForm, weapon: Slot) -> tuple[list[Child], list[str]]:
    form, typed, at = editor.form, weapon.typed, int(weapon.key)
    unarmed = fold(as_text(typed.get("name"))) == "unarmed"
    usual = "unarmed combat" if unarmed else USUAL_SKILLS.get(typed.get("kind"), "kinetic weapons")
    skill = as_text(typed.get("skill")).strip().lower() or usual
    rating = editor.fighter.sheet.weapons[at].skill if weapon.used else None
    load = on(_change_ammunition, form, weapon)
    loads = typed.get("kind") in ("kinetic", "seeker") or "ammunition" in typed
    boxes = el(
        ".boxes",
        form.text(weapon["name"], "Weapon"),
        form.choice(weapon["kind"].but(help=""), "Kind"),
        form.text(weapon["damage"].but(help=""), "Damage", placeholder="like 2d10+6"),
        _skill_box(editor, skill, rating, f"skill {skill}"),
        form.text(weapon["ammunition"].but(help=""), "Ammunition", act=load, live=None)
        if loads
        else None,
    )
    rest = dict.fromkeys([*_WEAPON_NEXT, *weapon.shape.parts])
    return [boxes], [key for key in rest if key not in _WEAPON_FIRST]


def _loaded(weapon: Spec, catalog: Catalog) -> Spec:
    """With its ammunition worked into its figures. Raises `Refusal`."""
    given = {"kind": "kinetic", "damage": "0"} | without_blanks(weapon)
    loaded: Spec = validate(WeaponSchema, expand_weapon(given, catalog)).spec()
    return loaded


def _settle(sheet: Spec, catalog: Catalog) -> None:
    """Writes what new ammunition does into the weapon's boxes, as soon as it can be worked out."""
    for weapon in sheet.get("weapons", []):
        worked_in = weapon.get("regular", {}).get("ammunition", "")
        if "damage" in weapon and weapon.get("ammunition", "") != worked_in:
            with suppress(Refusal):
                loaded = _loaded(weapon, catalog)
                weapon.clear()
                weapon.update(loaded)


def _change_ammunition(form: DraftForm, weapon: Slot, name: str) -> None:
    """New ammunition starts again from the regular figures, so ask if any were typed over."""
    change = partial(form.put, weapon["ammunition"].but(kind="choice"), name.strip() or None)
    typed_over = []
    with suppress(Refusal):
        regular, catalog = weapon.typed.get("regular", {}), form.draft.catalog
        now = _loaded(weapon.typed | {"ammunition": regular.get("ammunition")}, catalog)
        unloaded = expand_weapon(
            now | {"ammunition": None, "regular": regular | {"ammunition": "-"}}, catalog
        )
        afresh = _loaded(unloaded | {"ammunition": now.get("ammunition")}, catalog)
        typed_over = [form.label(key) for key in regular if now.get(key) != afresh.get(key)]
    if typed_over:
        question = f"That replaces what you typed for {listed(typed_over)}."
        form.page.ask("Change the ammunition?", question, {"Change it": change})
    else:
        change()


def _essentials(editor: SheetForm) -> Iterator[Child]:
    form, sheet, armor = editor.form, editor.sheet, editor.sheet["armor"]
    in_pieces = isinstance(armor.typed, list)

    def sleeve(morph: str) -> None:
        editor.draft.drop_blank_attack(sheet.typed)
        any_body = {"name": morph, "morph": "biomorph", "durability": 1}
        ego = editor.draft.worked_out(sheet.typed | any_body)
        if ego.fault:
            raise Illegal(f"Put this right first. {editor.draft.in_words(ego.fault, sheet.typed)}")
        split_form.retype(editor, resleeved(ego.spec, morph, editor.draft.catalog))

    def wear(name: str) -> None:
        worn = armor.typed if in_pieces else _as_pieces(armor.typed)
        sheet.typed["armor"] = [*worn, *editor.gear("armor", name)]

    def add_up() -> None:
        if editor.fighter is None:
            raise Illegal("Finish the fighter first, so that its armor can be added up.")
        sheet.typed["armor"] = f"{editor.fighter.armor(True)}/{editor.fighter.armor(False)}"

    def boosted(key: str) -> Slot:
        total = editor.fighter and getattr(editor.fighter.sheet, key)
        differs = total and total != sheet[key].usual
        return sheet[key].but(help=f"{total} with implants, traits and drugs." if differs else "")

    body = [sheet["durability"], sheet["speed"]]
    take_morph = asking_first(form, "morphs", sheet["morph"], body, sleeve)
    one_figure = ui.link_button("Armor as one figure", on(form.change, "adding up armor", add_up))
    yield el(
        ".wrap",
        el("h3.subtitle.grow", f"Body: {sheet['morph'].typed or 'biomorph'}"),
        editor.catalog_button("Find a morph", "morphs", take_morph),
        editor.catalog_button("Find armor", "armor", wear),
        one_figure if in_pieces else None,
        split_form.split_button(editor),
    )
    fray = editor.fighter and editor.fighter.sheet.abilities.skill("fray")
    yield el(
        ".boxes",
        form.text(boosted("durability"), "Durability (health)"),
        None if in_pieces else form.text(armor.but(help="", kind="text"), "Armor, energy/kinetic"),
        _skill_box(editor, "fray", fray, "fray"),
        form.field(boosted("speed")),
    )
    yield form.field(armor.but(help="")) if in_pieces else None
    yield editor.attacks(partial(_weapon, editor))
    yield from split_form.ego_and_morphs(editor)


def _as_pieces(rating: object) -> list[Spec]:
    """A typed rating becomes the first piece, so that what is found adds to it."""
    stated = {"name": "Armor", "durability": 1, "armor": rating}
    energy, kinetic = str(validate(SheetSchema, stated).armor).split("/")
    piece = {"name": "Armor", "energy": energy, "kinetic": kinetic}
    return [] if energy == kinetic == "0" else [piece]


def _as_shown(sheet: Spec) -> None:
    needed = ["body"] if fold(str(sheet.get("morph", "biomorph"))) not in BODIES else []
    needed += ["durability"] if sheet.get("body", "infomorph") != "infomorph" else []
    for key in needed:
        if key not in sheet:
            raise Invalid(f"'{key}' is missing.", (key,))
    if isinstance(sheet.get("armor"), list):
        sheet["armor"] = [{"energy": 0, "kinetic": 0} | piece for piece in sheet["armor"]]
    elif any(letter.isalpha() for letter in str(sheet.get("armor", ""))):
        raise Invalid("Give energy/kinetic, like 6/8, or click Find armor.", ("armor",))
    for at, weapon in enumerate(sheet.get("weapons", [])):
        weapon.setdefault("kind", "kinetic")
        if "damage" not in weapon:
            raise Invalid("'damage' is missing.", ("weapons", at, "damage"))


def _hints(catalog: Catalog) -> dict[str, list[str]]:
    shelves = {"ammunition": catalog["ammunition"], **boost_table()}
    names = {key: [entry["name"] for entry in shelf.values()] for key, shelf in shelves.items()}
    toxins = [one for one in catalog["hazards"].values() if "oxin" in one.get("about", "")]
    names["ammunition"] += [f"{one['name']} {kind}" for one in toxins for kind in CARRIERS]
    names["spare"] = [name.lower() for name in names["ammunition"]]
    return names | {"skill": sorted(LINKS), "skills": sorted(LINKS)}


def _reserves(fighter: Fighter) -> list[str]:
    return [f"Moxie {fighter.moxie} of {fighter.sheet.moxie}"] if fighter.sheet.moxie else []


def _hurt(fighter: Fighter) -> bool:
    return fighter.status != DEAD and fighter.damage + fighter.wounds > 0


def _hurt_flesh(fighter: Fighter) -> bool:
    return _hurt(fighter) and not fighter.sheet.synth


def _skill(name: str, fighter: Fighter) -> int:
    return fighter.sheet.abilities.skill(name).total


LAYOUT = SheetLayout(
    health="durability",
    essentials=_essentials,
    essential_keys=("durability", "speed", "armor", "weapons", *split_form.SPLIT_KEYS),
    sections={
        "Aptitudes and skills": ("moxie", "melee_defense", "aptitudes", "skills"),
        "Morph": ("morph", "body", "size", "movement", "healing", "swarm", "flies"),
        "Implants, traits, drugs and psi": ("implants", "traits", "drugs", "sleights"),
        "How it begins": (
            *("cover", "damage", "wounds", "stress", "traumas", "moxie_spent", "prone"),
            "first_aid",
        ),
        "From its last fight": ("carried_over",),
        "Override a derived figure": (
            *("initiative", "initiative_modifier", "wound_threshold", "death_rating"),
        ),
    },
    hints=_hints,
    unused=lambda sheet: (
        ("aptitudes", "skills")
        if split_form.is_split(sheet) and not (sheet["aptitudes"].typed or sheet["skills"].typed)
        else ()
    ),
)

FORMS = GameForms(
    health_name="Durability",
    words={
        **{aptitude: aptitude.upper() for aptitude in AptitudesSchema.model_fields},
        "ss": "Single shot",
        "sa": "Semi-automatic",
        "bf": "Burst fire",
        "fa": "Full auto",
        "ap": "Armor penetration",
        "spare": "Spare rounds",
        "som_bonus": "SOM bonus",
        "d10": "d10",
        "d100": "d100",
    },
    blank_attack=_blank_weapon,
    as_shown=_as_shown,
    settle=_settle,
    conditions=lambda tables: {word: tables["modifiers"].get(word) for word in WORDS},
    imports="a PDF or its text, a character creator's save or text export, a Foundry"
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
        Care(
            "Resleeve", "{name} resleeve {pick}", lambda one: "ego" not in one.card.spec, "morphs"
        ),
    ),
    reserves=_reserves,
)
