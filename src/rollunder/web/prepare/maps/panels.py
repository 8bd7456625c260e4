"""The forms beside the editor's map: for what is selected, or else for the whole site."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import combinations, pairwise
from typing import Any

from rollunder.core.game import Spec
from rollunder.core.names import counted
from rollunder.encounters.maps.map import NO_MAP, Backdrop
from rollunder.encounters.maps.materials import materials
from rollunder.encounters.maps.plan import KINDS, as_stated, points_of
from rollunder.web.prepare.forms import Slot
from rollunder.web.prepare.maps import backdrops
from rollunder.web.prepare.maps.canvas import Canvas
from rollunder.web.prepare.maps.drawing import OPENINGS, Picked
from rollunder.web.prepare.mentions import rename_zone
from rollunder.web.prepare.page import on
from rollunder.web.prepare.shapes import as_text
from rollunder.web.prepare.sheet_form import SheetForm
from rollunder.web.ui import controls as ui
from rollunder.web.ui.markup import Child, Node, button, el

_CHOICES = {"state": ("closed", "locked", "open"), "cover": ("minor", "moderate", "major")}
_GRAVITIES = ("micro", "0.17", "0.38", "1", "1.5")


def selected_panel(canvas: Canvas) -> Node:
    if picked := canvas.part:
        return _PartForm(canvas, picked).draw()
    if fighter := canvas.fighter:
        return _fighter(canvas, *fighter)
    return _site(canvas)


def _heading(canvas: Canvas, words: str, *buttons: Child) -> Node:
    close = ui.icon_button("✕", "Select nothing", on(canvas.select), aria_keyshortcuts="Escape")
    return el(".line", el("h2.heading.grow", words), *buttons, close)


class _PartForm:
    def __init__(self, canvas: Canvas, picked: Picked) -> None:
        self._canvas, self._picked = canvas, picked
        self._stated = as_stated(picked.kind, picked.part)

    def draw(self) -> Node:
        kind, part = self._picked.kind, self._picked.part
        metres = sum(math.dist(*ends) for ends in pairwise(self._picked.run))
        words = "Zone" if kind == "zones" else f"{kind[:-1]}, {metres:.1f} m"
        delete = button("Delete", on(self._delete), "danger", aria_keyshortcuts="Delete")
        body = self._zone() if kind == "zones" else self._feature()
        # With its place in the key, what is typed for one part never reaches the next.
        key = f"{kind} {points_of(part)[0]}"
        return ui.panel(
            "Selected", _heading(self._canvas, words, delete), el(".stack", *body, key=key)
        )

    def _feature(self) -> Iterator[Child]:
        kind, part = self._picked.kind, self._picked.part
        is_straight = len(part["points"]) == 2
        kinds = {it: it[:-1].title() for it in KINDS[:-1] if it != "doors" or is_straight}
        named = {name: name.capitalize() for name in materials()}
        usual = materials().get(part.get("material", ""), (None, None))
        yield el(
            ".boxes",
            self._box("name"),
            ui.choice("Kind", kinds, kind, act=on(self._turn_into)),
            *(
                self._choice(key, {word: word.title() for word in words})
                for key, words in _CHOICES.items()
                if key in part
            ),
            self._choice("material", {"": "None", **named}),
            *(
                self._box(key, placeholder=as_text(figure) or "None")
                for key, figure in zip(("armor", "durability"), usual, strict=True)
                if key in part
            ),
        )

    def _zone(self) -> Iterator[Child]:
        draft, chosen = self._canvas.draft, self._picked.part["conditions"]
        label = self._canvas.page.form.label
        known = draft.game_forms.conditions(draft.setup()["tables"])
        yield el(
            ".boxes",
            self._box("name"),
            self._box("gravity", "Gravity in g", hints=_GRAVITIES, placeholder="As the site"),
            self._choice("hazard", {"": "None"} | {name: name for name in draft.hazard_names}),
        )
        ticks = (
            ui.tick(label(word), word in chosen, act=on(self._tick_condition, word))
            for word in dict.fromkeys([*known, *chosen])
        )
        yield el(".boxes.close", *ticks)

    def _box(self, key: str, label: str = "", **more: Any) -> Node:
        shown = as_text(self._stated.get(key))
        return ui.text(label or key.title(), shown, act=on(self._put, key), **more)

    def _choice(self, key: str, options: dict[str, str]) -> Node:
        return ui.choice(
            key.title(), options, self._picked.part.get(key, ""), act=on(self._put, key)
        )

    def _put(self, key: str, value: object) -> None:
        changes = {key: value.strip() if isinstance(value, str) else value}
        if key == "material":  # or figures that were typed for another would hide its own
            changes |= {"armor": None, "durability": None}
        with self._canvas.drawing(f"changing {self._picked.words}") as drawing:
            changed = drawing.change(self._picked, self._picked.kind, **changes)
            self._canvas.select(changed)
            old = self._picked.part["name"]
            if changed.kind == "zones" and all(it["name"] != old for it in drawing.plan["zones"]):
                rename_zone(self._canvas.draft, old, changed.part["name"])

    def _tick_condition(self, word: str, ticked: str) -> None:
        others = [other for other in self._picked.part["conditions"] if other != word]
        self._put("conditions", [*others, word] if ticked else others)

    def _turn_into(self, kind: str) -> None:
        if kind in KINDS[:-1]:
            with self._canvas.drawing(f"changing {self._picked.words}") as drawing:
                changed = drawing.change(self._picked, kind)
                if kind in OPENINGS and len(changed.run) == 2:
                    drawing.cut_walls(changed.run)
                self._canvas.select(changed)

    def _delete(self) -> None:
        with self._canvas.drawing(f"deleting {self._picked.words}") as drawing:
            drawing.remove(self._picked)


def _fighter(canvas: Canvas, side: str, position: int, sheet: Spec) -> Node:
    page = canvas.page
    slot = Slot.top(canvas.draft)["sides"][side][position]
    edit = button("Its sheet", on(lambda: page.open(SheetForm(page, side, position))))
    keys = (key for key in ("height", "unaware", "hidden") if key in slot.shape.parts)
    heading = _heading(canvas, str(sheet.get("name") or "Unnamed"), edit)
    return ui.panel("Selected", heading, *(page.form.field(slot[key]) for key in keys))


def _site(canvas: Canvas) -> Node:
    draft, form, top = canvas.draft, canvas.page.form, Slot.top(canvas.draft)
    drawn, has_walls = draft.map, draft.map.terrain.has_walls

    def switch_fog(ticked: str) -> None:
        with canvas.editing("turning fog on or off"):
            canvas.put(replace(draft.map, fog=None if bool(ticked) == has_walls else bool(ticked)))

    fog = has_walls if drawn.fog is None else drawn.fog
    return ui.panel(
        "The site",
        el("h2.heading", "The site"),
        el(
            ".boxes",
            form.text(top["gravity"].but(help=""), "Gravity in g", hints=_GRAVITIES),
            form.text(top["earshot"].but(help=""), "Earshot in metres"),
        ),
        ui.tick("Fog: players see only what their side does", fog, act=on(switch_fog)),
        *_allies(canvas),
        None if drawn.is_blank else canvas.page.fold("More", "the map", partial(_more, canvas)),
    )


def _allies(canvas: Canvas) -> Iterator[Child]:
    draft, form = canvas.draft, canvas.page.form

    def switch(one: str, other: str, ticked: str) -> None:
        form.change("changing who is allied", draft.ally, one, other, bool(ticked))

    sides = list(draft.sides)[:12]
    if len(sides) < 3 and not draft.allies:
        yield ui.note("For allies, add a third side under Fighters.")
        return
    for one, other in combinations(sides, 2):
        allied = any(one in team and other in team for team in draft.allies)
        yield ui.tick(f"{one} and {other} are allies", allied, act=on(switch, one, other))


def _more(canvas: Canvas) -> Iterator[Child]:
    drawn = canvas.draft.map

    def replace_map(change: str, **changes: Any) -> None:
        with canvas.editing(change):
            canvas.put(replace(canvas.draft.map, **changes) if changes else NO_MAP)

    yield ui.note(", ".join(counted(len(it), kind[:-1]) for kind, it in drawn.plan.items() if it))
    if drawn.backdrop is not None:
        yield from _picture(canvas, drawn.backdrop)
        remove = on(partial(replace_map, "removing the picture", backdrop=None))
        yield button("Remove the picture", remove)
    yield button("Clear the map", on(replace_map, "clearing the map"), "danger")


def _picture(canvas: Canvas, backdrop: Backdrop) -> Iterator[Child]:
    def crop() -> None:
        with canvas.drawing("erasing what is off the picture") as drawing:
            drawing.keep_only(partial(backdrops.touches, backdrop))

    labels = {"width": "Picture's width", "left": "Its left edge", "bottom": "Its bottom edge"}
    boxes = (
        ui.text(
            label, as_text(getattr(backdrop, key)), act=on(backdrops.place_picture, canvas, key)
        )
        for key, label in labels.items()
    )
    yield el(".boxes", *boxes)
    parts = (part for parts in canvas.draft.map.plan.values() for part in parts)
    if not all(backdrops.touches(backdrop, points_of(part)) for part in parts):
        yield button("Erase what is off the picture", on(crop))
