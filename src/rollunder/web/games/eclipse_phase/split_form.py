"""The builder's form for an ego, its morph's bonuses, and the morphs that it owns."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial

from rollunder.core.errors import Illegal
from rollunder.core.game import Spec
from rollunder.core.names import fold
from rollunder.games.eclipse_phase import splitting
from rollunder.games.eclipse_phase.resleeving import checked, in_owned_morph, unused_name
from rollunder.games.eclipse_phase.rules.skills import APTITUDES
from rollunder.games.eclipse_phase.split_sheets import choosable, chosen, free_bonus
from rollunder.web.prepare.forms import Slot
from rollunder.web.prepare.page import on
from rollunder.web.prepare.shapes import ASIDE, without_blanks
from rollunder.web.prepare.sheet_form import SheetForm
from rollunder.web.ui import controls as ui
from rollunder.web.ui.markup import Child, Node, el

SPLIT_KEYS = (
    "ego", "morph_name", "morph_bonus", "aptitude_maximum", "morph_skills", "free_bonus",
    "totals_in", "morphs",
)  # fmt: skip


def is_split(sheet: Slot) -> bool:
    return "ego" in sheet.typed


def retype(editor: SheetForm, spec: Spec) -> None:
    """Put a whole checked sheet in the boxes. The name stays as it was typed."""
    typed = editor.sheet.typed
    kept = {key: typed[key] for key in typed.keys() & {"name", ASIDE}}
    fresh = without_blanks({key: value for key, value in spec.items() if key != "name"})
    typed.clear()
    typed.update(kept | fresh)


def _rework(editor: SheetForm, change: Callable[[Spec], Spec]) -> None:
    typed, draft = editor.sheet.typed, editor.draft
    draft.drop_blank_attack(typed)
    worked = draft.worked_out(typed | {"name": typed.get("name") or "Unnamed"})
    if worked.fault:
        raise Illegal(f"Put this right first. {draft.in_words(worked.fault, typed)}")
    retype(editor, change(worked.spec))


def _button(editor: SheetForm, label: str, change: Callable[[Spec], Spec]) -> Node:
    return ui.link_button(label, on(editor.form.change, label.lower(), _rework, editor, change))


def split_button(editor: SheetForm) -> Child:
    def split(spec: Spec) -> Spec:
        apart, notes = splitting.split(spec, (), editor.draft.catalog)
        if notes:
            editor.page.tell(f"Check these: {'; '.join(notes)}.")
        return apart

    return None if is_split(editor.sheet) else _button(editor, "Split into ego and morph", split)


def ego_and_morphs(editor: SheetForm) -> Iterator[Child]:
    form, sheet = editor.form, editor.sheet
    if not is_split(sheet):
        return
    yield el(".boxes", *_free_bonus_menus(editor))
    if (sheet["free_bonus"].typed or {}).get("in_ego"):
        yield ui.note("The totals had that bonus in them, so choosing it takes it out of the ego.")
    yield form.fold(
        "Ego", [sheet["ego"]], lambda: form.fields(sheet["ego"], ("aptitudes", "skills"))
    )
    parts = [
        sheet[key] for key in ("morph_name", "morph_bonus", "aptitude_maximum", "morph_skills")
    ]
    yield form.fold("What the morph adds", parts, partial(_morphs_parts, editor))
    yield el(
        ".wrap",
        el("h3.subtitle.grow", "Other morphs owned"),
        editor.catalog_button("Add a spare morph", "morphs", partial(_own, editor)),
    )
    yield form.own_error(sheet["morphs"])
    for position, owned in enumerate(sheet["morphs"].typed or ()):
        yield _owned(editor, position, owned)


def _morphs_parts(editor: SheetForm) -> Iterator[Child]:
    form, sheet = editor.form, editor.sheet
    yield form.field(sheet["morph_name"])
    for key, label in (("morph_bonus", "bonus"), ("aptitude_maximum", "maximum")):
        yield el(".boxes", *(form.text(sheet[key][a], f"{a.upper()} {label}") for a in APTITUDES))
    yield form.field(sheet["morph_skills"])


def _free_bonus_menus(editor: SheetForm) -> Iterator[Child]:
    """A menu for each bonus of the player's choice. None is chosen for them."""
    spec = editor.fighter.card.spec if editor.fighter else {}
    free, picked = free_bonus(spec), chosen(spec)
    options = {"": "Not yet chosen"} | {name: name.upper() for name in choosable(spec)}

    def choose(position: int, name: str) -> None:
        picks = list(filter(None, [*picked[:position], name, *picked[position + 1 :]]))
        change = partial(splitting.assigned, choices=picks)
        editor.form.change("choosing a bonus", _rework, editor, change)

    for position in range(free.choices):
        label = f"Player's choice {position + 1}, {free.worth:+d}"
        value = picked[position] if position < len(picked) else ""
        yield ui.choice(label, options, value, act=on(choose, position))


def _own(editor: SheetForm, morph: str) -> None:
    def add(spec: Spec) -> Spec:
        owned = spec.get("morphs", [])
        another = {"name": unused_name(morph, owned), "morph": morph}
        return checked(spec | {"morphs": [*owned, another]}, editor.draft.catalog)

    _rework(editor, add)


def _owned(editor: SheetForm, position: int, owned: Spec) -> Node:
    """It is edited by putting the ego in it, so that one form serves every body."""
    name, morph = str(owned.get("name", "")), str(owned.get("morph", ""))
    lists = (owned.get(key) for key in ("implants", "traits", "armor", "weapons"))
    things = [str(one.get("name")) for part in lists if isinstance(part, list) for one in part]
    about = [
        morph if fold(morph) != fold(name) else "",
        f"{owned['damage']} damage" if owned.get("damage") else "",
        *things,
        *owned.get("gear", ()),
    ]
    switch = partial(
        in_owned_morph,
        position=position,
        catalog=editor.draft.catalog,
        keeping=True,
        bringing_gear=False,
    )
    remove = on(editor.form.change, "removing a morph", editor.sheet["morphs"].typed.pop, position)
    return ui.entry(
        name,
        ", ".join(filter(None, about)),
        _button(editor, "Wear and edit", switch),
        ui.icon_button("✕", f"Remove {name}", remove),
    )
