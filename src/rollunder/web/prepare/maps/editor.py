"""The builder's Map tab: the tools, and the map that they work on."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import pairwise

from rollunder.core import limits
from rollunder.encounters.maps.plan import points_of
from rollunder.web.prepare.draft_map import ShownPicture
from rollunder.web.prepare.draft_page import DraftPage
from rollunder.web.prepare.maps import backdrops
from rollunder.web.prepare.maps.canvas import Canvas
from rollunder.web.prepare.maps.drawing import OPENINGS, Picked
from rollunder.web.prepare.maps.tokens import tokens
from rollunder.web.prepare.maps.tools import TOOLS, use_tool
from rollunder.web.prepare.page import on
from rollunder.web.server.open_pages import MAP_UPLOADS
from rollunder.web.ui import controls as ui
from rollunder.web.ui.map import Frame, map_view
from rollunder.web.ui.map_shapes import middle, path_of, pin
from rollunder.web.ui.markup import Child, Node, button, el, named

_GRIDS = {"0": "No grid", **{step: f"{step} m grid" for step in ("0.25", "0.5", "1", "1.5")}}
_BLANK_SHEET = Frame(-12, -14, 32, 14)  # around the places that two sides first get
_MOST_HANDLES = 300
_FIELDS = ("gesture", "points", "near", "corner")
_TO_BEGIN = "Draw a room, or drop a Universal VTT file or a picture here."


class MapEditor:
    def __init__(self, page: DraftPage) -> None:
        self.canvas = Canvas(page)
        drawn = page.draft.map
        self._tool = "Room" if drawn.is_blank else "Select"
        self._grid = "0.25" if drawn.backdrop else "1"
        self._opening = ""  # the name of the file that is being read

    def draw(self) -> Iterator[Child]:
        draft, tool = self.canvas.draft, TOOLS[self._tool]
        drawn, picked = draft.map, self.canvas.part
        view = map_view(
            drawn.plan,
            [*tokens(self.canvas)],
            [ShownPicture.of(drawn.backdrop)] if drawn.backdrop else [],
            _outlined(picked, self._tool == "Select") if picked else None,
            name=f"editor {self.canvas.view}",
            snap=0.1,
            frame=_BLANK_SHEET if drawn.is_blank and not draft.mapped else None,
        )
        boxes = (el("input", type="hidden", name=name) for name in _FIELDS)
        yield el(
            ".map-editor.stack",
            self._toolbar(),
            self._hint(),
            view,
            el("form", *boxes, act=on(self._use_tool), key="gesture", hidden=True),
            data_tool=self._tool,
            data_shape=tool.shape,
            data_grid=self._grid,
        )

    def _toolbar(self) -> Node:
        tools = (
            button(
                name,
                on(setattr, self, "_tool", name),
                aria_pressed=name == self._tool,
                aria_keyshortcuts=tool.key,
                title=f"Key: {tool.key.upper()}",
                data_repeats="",
            )
            for name, tool in TOOLS.items()
        )
        options = (el("option", words, value=step) for step, words in _GRIDS.items())
        grid = el(
            "select.box.menu",
            *options,
            shown=self._grid,
            act=on(self._snap_to),
            aria_label="Snap to",
        )
        file = ui.file_button(
            "Open a map or picture",
            backdrops.SUFFIXES,
            on(self._open),
            data_address=MAP_UPLOADS,
            data_most_bytes=limits.MAP_BYTES,
        )
        return el(".wrap", named(".wrap.grow.map-tools", "Tools", *tools), grid, file)

    def _hint(self) -> Node:
        draft, words = self.canvas.draft, TOOLS[self._tool].hint
        if self._opening:
            words = f"Reading {self._opening}…"
        elif draft.map.is_blank and self._tool == "Room":
            words = f"{_TO_BEGIN} {words}"
        place = on(self.canvas.page.form.change, "turning the map on", draft.give_places)
        unplaced = any("at" not in sheet for sheet in draft.sheets)
        return el(
            ".line.map-hint",
            el("p.note.grow", words, role="status"),
            ui.link_button("Put the fighters on it", place) if unplaced else None,
        )

    def _snap_to(self, step: str) -> None:
        self._grid = step if step in _GRIDS else self._grid

    def _use_tool(self, fields: Mapping[str, str]) -> None:
        use_tool(self.canvas, self._tool, fields)

    def _open(self, name: str, content: bytes) -> None:
        async def read() -> None:
            try:
                await backdrops.bring_in(self.canvas, name, content)
            finally:
                self._opening = ""
            self._tool, self._grid = "Scale" if backdrops.is_picture(name) else "Select", "0.25"

        self._opening = name
        self.canvas.page.start(read())


def _outlined(picked: Picked, movable: bool) -> Node:
    """With a handle on each corner, and a lesser one between each two to make a corner there."""
    points, handles = points_of(picked.part), list[Node]()
    if movable and len(points) <= _MOST_HANDLES:
        if picked.kind not in OPENINGS:
            handles += [
                pin(middle(*ends), el("circle", r=4), look="lesser", data_new_corner=number)
                for number, ends in enumerate(pairwise(picked.run))
            ]
        handles += [
            pin(at, el("circle", r=6), data_corner=number) for number, at in enumerate(points)
        ]
    look = ".area" if picked.kind == "zones" else ""
    return el("g.selected", el(f"path.outline{look}", d=path_of([picked.run])), *handles)
