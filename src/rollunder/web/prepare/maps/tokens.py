"""The draft's fighters on the editor's map."""

from __future__ import annotations

import copy
from collections.abc import Iterator
from dataclasses import dataclass

from rollunder.core.battlefield import Battlefield
from rollunder.core.game import Spec
from rollunder.encounters.maps.placing import in_a_row
from rollunder.encounters.maps.schema import read_point
from rollunder.web.prepare.lineup import Lineup, as_read
from rollunder.web.prepare.maps import lines
from rollunder.web.prepare.maps.canvas import Canvas
from rollunder.web.prepare.maps.drawing import Drawing
from rollunder.web.prepare.page import on
from rollunder.web.ui.map import Token


@dataclass(frozen=True)
class Standing:
    """One copy of a fighter, as the fight will name and place it."""

    side: str
    position: int  # of its sheet, on that side
    name: str
    at: lines.Point
    looks: str


def standing(lineup: Lineup) -> Iterator[Standing]:
    ground, seen = Battlefield(True, 0.0, lineup.map.terrain), list[lines.Point]()
    for side, position, names in lineup.copies():
        read = as_read(lineup.sides[side][position])
        if read is None or not read.at:
            continue
        places = in_a_row(ground, read.at, read.count, seen)
        is_unseen = read.hidden or read.arrives > 1
        seen += [] if is_unseen else places
        looks = "unseen" if is_unseen else "unaware" if read.unaware else ""
        for name, at in zip(names, places, strict=True):
            yield Standing(side, position, name, at, looks)


def tokens(canvas: Canvas) -> Iterator[Token]:
    draft, selected = canvas.draft, canvas.fighter or ("", -1)
    sides = [side for side, sheets in draft.sides.items() if sheets]
    for one in standing(draft):
        where = one.side, one.position
        portrait = str(draft.sides[one.side][one.position].get("portrait") or "")
        yield Token(
            one.name,
            one.at,
            sides.index(one.side),
            f"{one.looks}.target" if where == selected[:2] else one.looks,
            portrait=portrait if portrait.startswith("data:image/") else "",
            act=on(canvas.select, None, where),
            drag=on(_drop, canvas, one),
        )


def _drop(canvas: Canvas, one: Standing, place: str) -> None:
    """The first of several copies takes the others along. Any other parts them."""
    draft = canvas.draft
    at = Drawing(draft.map.plan).clear_of_walls(read_point(place))
    copies = [it for it in standing(draft) if (it.side, it.position) == (one.side, one.position)]
    which = copies.index(one) if one in copies else 0
    with canvas.editing(f"moving {one.name}"):
        sheets = draft.sides[one.side]
        if which:
            sheets[one.position : one.position + 1] = _apart(sheets[one.position], copies)
            canvas.page.tell(f"{copies[0].name} to {copies[-1].name} now each have a sheet.")
        sheets[one.position + which]["at"] = at
    canvas.select(None, (one.side, one.position + which))


def _apart(sheet: Spec, copies: list[Standing]) -> list[Spec]:
    single = {key: value for key, value in sheet.items() if key != "count"}
    return [copy.deepcopy(single) | {"name": one.name, "at": one.at} for one in copies]
