"""Bringing in a Universal VTT file or a picture, and setting its scale."""

from __future__ import annotations

import asyncio
from collections.abc import Mapping
from dataclasses import replace

from rollunder.core.errors import Illegal, Refusal, located
from rollunder.core.notation import read_metres
from rollunder.encounters.maps.map import Backdrop, Map, backdrop_of
from rollunder.encounters.maps.placing import extent
from rollunder.encounters.maps.schema import MapSchema
from rollunder.formats import vtt
from rollunder.formats.picture import Picture
from rollunder.formats.schema import validate
from rollunder.web.prepare.folders import check_suffix
from rollunder.web.prepare.lineup import where_it_stands
from rollunder.web.prepare.maps.canvas import Canvas
from rollunder.web.prepare.maps.drawing import Drawing
from rollunder.web.prepare.page import on
from rollunder.web.ui import controls as ui
from rollunder.web.ui.markup import Node, button, el

_PICTURES = (".png", ".jpg", ".jpeg", ".webp", ".gif")
SUFFIXES = (*vtt.SUFFIXES, ".json", *_PICTURES)
_USUAL_WIDTH = 40.0  # metres, until the scale is set


def is_picture(name: str) -> bool:
    return name.lower().endswith(_PICTURES)


async def bring_in(canvas: Canvas, name: str, content: bytes) -> None:
    """A VTT file replaces the whole map. A picture replaces only the picture."""
    check_suffix(name, SUFFIXES)
    with located(name):
        found = await asyncio.to_thread(_read, name, content)
    draft = canvas.draft
    with canvas.editing(f"opening {name}"):
        if isinstance(found, Picture):
            left, bottom, width, _ = extent(draft.map)
            where = {"left": left, "bottom": bottom, "width": width or _USUAL_WIDTH}
            found = replace(draft.map, backdrop=_laid(found, where))
        canvas.put(replace(found, fog=draft.map.fog))
        for sheet in draft.sheets:  # whoever is off the picture gets a new place on it
            if (at := where_it_stands(sheet)) and found.backdrop and not found.backdrop.holds(*at):
                del sheet["at"]
    canvas.select()
    canvas.view += 1


def _read(name: str, content: bytes) -> Picture | Map:
    """Shrinking is slow, so it too is done away from the server's loop."""
    if is_picture(name):
        return Picture.of(content).kept
    drawn = Map.of_vtt(content, vtt.USUAL_SQUARE)
    if drawn.backdrop is None:
        return drawn
    return replace(drawn, backdrop=replace(drawn.backdrop, picture=drawn.backdrop.picture.kept))


def _laid(picture: Picture, where: Mapping[str, object]) -> Backdrop:
    return backdrop_of(picture, validate(MapSchema, dict(where)), None)


def place_picture(canvas: Canvas, key: str, typed: str) -> None:
    """Changes its `width`, `left` or `bottom`, and leaves what is drawn where it is."""
    drawn = canvas.draft.map
    if (was := drawn.backdrop) is not None:
        where = {"width": was.width, "left": was.left, "bottom": was.bottom, key: typed}
        moved = _laid(was.picture, where | ({} if key == "width" else {"height": was.height}))
        with canvas.editing("placing the picture"):
            canvas.put(replace(drawn, backdrop=moved))


def ask_length(canvas: Canvas, measured: float) -> None:
    page, error = canvas.page, ""

    def submit(fields: Mapping[str, str]) -> None:
        nonlocal error
        try:
            _scale(canvas, read_metres(fields.get("metres", "")) / measured)
        except Refusal as refusal:
            error = refusal.cause
        else:
            page.close()

    def draw() -> Node:
        about = f"It is now {measured:.2f} m. The picture, the walls and the places scale together."
        box = ui.text("Its length in metres", name="metres", help=about, error=error, focus=True)
        buttons = el(".wrap.end", button("Cancel", on(page.close)), ui.submit("Set the scale"))
        form = el("form.stack", box, buttons, act=on(submit), key="length")
        return ui.dialog("How long is that?", on(page.close), form)

    page.open(draw)


def _scale(canvas: Canvas, factor: float) -> None:
    if factor <= 0:
        raise Illegal("Give a length of more than 0.")
    drawn = canvas.draft.map
    drawing, backdrop = Drawing(drawn.plan), drawn.backdrop
    drawing.scale(factor)
    if backdrop is not None:
        where = {key: round(at * factor, 4) for key, at in backdrop.place_as_data().items()}
        backdrop = _laid(backdrop.picture, where)
    with canvas.editing("setting the scale"):
        canvas.put(Map(drawing.plan, backdrop, drawn.fog))
        for sheet in canvas.draft.sheets:
            if at := where_it_stands(sheet):
                sheet["at"] = [round(at[0] * factor, 2), round(at[1] * factor, 2)]
    canvas.view += 1


def touches(backdrop: Backdrop, run: vtt.Run) -> bool:
    """Whether the box around a run lies on the picture at all."""
    xs, ys = [x for x, _ in run], [y for _, y in run]
    across = max(xs) >= backdrop.left and min(xs) <= backdrop.left + backdrop.width
    return across and max(ys) >= backdrop.bottom and min(ys) <= backdrop.bottom + backdrop.height
