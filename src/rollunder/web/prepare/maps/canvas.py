"""What the editor's tools and panels share: the draft's map, and what is selected on it."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from rollunder.core.game import Spec
from rollunder.encounters.maps.map import Map
from rollunder.encounters.maps.plan import Plan, check_size, points_of
from rollunder.web.prepare import draft_map
from rollunder.web.prepare.draft_page import DraftPage
from rollunder.web.prepare.lineup import where_it_stands
from rollunder.web.prepare.maps.drawing import Drawing, Picked

_UNDO_CHARACTERS = 50_000_000  # each step holds the whole plan, which for a cave is a megabyte


class Canvas:
    def __init__(self, page: DraftPage) -> None:
        self.page, self.draft = page, page.draft
        self.view = 0  # rises when the browser should fit the map anew
        self._part: Picked | None = None
        self._fighter: tuple[str, int] | None = None  # a side, and a position on it

    def select(self, part: Picked | None = None, fighter: tuple[str, int] | None = None) -> None:
        self._part, self._fighter = part, fighter

    @property
    def part(self) -> Picked | None:
        """The selected part as it is now, for Undo may have changed it or taken it away."""
        if (was := self._part) is None:
            return None
        name, points = was.part["name"], points_of(was.part)
        for part in reversed(self.draft.map.plan[was.kind]):
            if points_of(part) == points or (name and part["name"] == name):
                return Picked(was.kind, part)
        return None

    @property
    def fighter(self) -> tuple[str, int, Spec] | None:
        if self._fighter is None:
            return None
        side, position = self._fighter
        sheets = self.draft.sides.get(side, [])
        return (side, position, sheets[position]) if position < len(sheets) else None

    @contextmanager
    def editing(self, change: str) -> Iterator[None]:
        """One step for Undo, after which everyone has a place."""
        draft = self.draft
        with draft.edit(change):
            yield
            if draft.mapped:
                draft.give_places()
        while len(draft.done) > 1 and sum(len(it.data) for it in draft.done) > _UNDO_CHARACTERS:
            del draft.done[0]

    @contextmanager
    def drawing(self, change: str) -> Iterator[Drawing]:
        with self.editing(change):
            drawing = Drawing(self.draft.map.plan)
            yield drawing
            check_size(drawing.plan)
            if drawing.plan != self.draft.map.plan:
                self.draft.give_places()  # first, or one short wall would gather everyone round it
                self._step_aside(drawing.plan)
                self.put(replace(self.draft.map, plan=drawing.plan))

    def _step_aside(self, plan: Plan) -> None:
        """Moves anyone off a wall that has just been drawn through them."""
        old = {id(part) for parts in self.draft.map.plan.values() for part in parts}
        new = Drawing({kind: [it for it in plan[kind] if id(it) not in old] for kind in plan})
        for sheet in self.draft.sheets:
            if (at := where_it_stands(sheet)) and (clear := new.clear_of_walls(at)) != at:
                sheet["at"] = clear

    def put(self, drawn: Map) -> None:
        """Within `editing`."""
        self.draft.data.pop("map", None)
        if text := draft_map.packed(drawn):
            self.draft.data["map"] = text
