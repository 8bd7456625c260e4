"""What each of the editor's gestures does to a plan."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from rollunder.core.errors import Illegal
from rollunder.core.game import Spec
from rollunder.core.names import fold
from rollunder.encounters.maps.plan import (
    KINDS,
    SCHEMAS,
    Plan,
    as_stated,
    free_names,
    name_is_taken,
    plain_wall,
    points_of,
    read_part,
)
from rollunder.formats.vtt import Run, without_repeats
from rollunder.web.prepare.maps import lines
from rollunder.web.prepare.maps.lines import TOUCHING, Foot, Point

BARRIERS = ("walls", "doors", "windows")
OPENINGS = ("doors", "windows")
_USUAL_OPENING = 1.5  # metres
_OFF_A_WALL = 0.3  # metres
_MOST_BULGE = 0.3  # of a curved wall from the door across it, in widths of the door


@dataclass(frozen=True)
class Picked:
    kind: str  # the plan's list that it is in
    part: Spec

    @property
    def run(self) -> Run:
        """Its line as drawn: a zone's ends where it began."""
        points = points_of(self.part)
        return [*points, points[0]] if self.kind == "zones" else points

    @property
    def words(self) -> str:
        return str(self.part["name"] or "a wall")


class Drawing:
    """Makes a new plan from an old one, whose lists and parts it leaves as they are."""

    def __init__(self, plan: Plan) -> None:
        self.plan = {kind: list(plan[kind]) for kind in KINDS}

    def runs(self, *kinds: str) -> Iterator[Run]:
        return (points_of(part) for kind in kinds for part in self.plan[kind])

    def welded(self, point: Point) -> Point:
        return lines.welded(point, self.runs(*BARRIERS, "obstacles"))

    # Pointing

    def nearest(self, point: Point, within: float, *kinds: str) -> tuple[Picked, Foot] | None:
        """Of two as near, the one whose kind is named first."""
        parts = (Picked(kind, part) for kind in kinds for part in self.plan[kind])
        found = [(it, foot) for it in parts if (foot := lines.foot_on(it.run, point, within))]
        return min(found, key=lambda pair: round(pair[1].gap, 2), default=None)

    def part_at(self, point: Point, within: float) -> Picked | None:
        if found := self.nearest(point, within, *OPENINGS, "obstacles", "walls", "zones"):
            return found[0]
        zones = (zone for zone in self.plan["zones"][::-1] if lines.holds(zone["outline"], point))
        return next((Picked("zones", zone) for zone in zones), None)

    def clear_of_walls(self, at: Point) -> Point:
        """A place to stand. One who stood on a wall would be in the rooms on both sides of it."""
        for _ in range(2):  # in a corner there are two
            if found := self.nearest(at, _OFF_A_WALL / 2, *BARRIERS):
                at = lines.aside(found[0].run, found[1], at, _OFF_A_WALL)
        return at

    # Adding

    def add(self, kind: str, points: Run, **keys: object) -> Picked:
        stated = {"outline" if kind == "zones" else "points": points, **keys}
        part = self._named(kind, read_part(kind, stated))
        self.plan[kind].append(part)
        return Picked(kind, part)

    def _named(self, kind: str, part: Spec) -> Spec:
        """With a name of its own, if it needs one. Zones may share theirs with other kinds."""
        rivals = ("zones",) if kind == "zones" else (*BARRIERS, "obstacles")
        taken = {fold(it["name"]) for rival in rivals for it in self.plan[rival] if it["name"]}
        if fold(part["name"]) in taken:
            raise Illegal(name_is_taken(part["name"]))
        if part["name"] or kind == "walls":
            return part
        return part | {"name": next(free_names(kind, taken))}

    def add_walls(self, run: Run) -> None:
        """Not where there is a wall, door or window already: two rooms share the wall between."""
        pieces = lines.not_along(run, self.runs(*BARRIERS))
        self.plan["walls"] += map(plain_wall, pieces)

    def go_on(self, kind: str, start: Point, end: Point) -> Picked | None:
        """One more segment of the wall or obstacle that is being drawn corner by corner."""
        last = self.plan[kind][-1] if self.plan[kind] else None
        is_clear = lines.not_along([start, end], self.runs(*BARRIERS)) == [[start, end]]
        if last and last["points"][-1] == start and (is_clear or kind != "walls"):
            self.plan[kind][-1] = last | {"points": [*last["points"], end]}
            return Picked(kind, self.plan[kind][-1])
        if kind != "walls":
            return self.add(kind, [start, end])
        self.add_walls([start, end])
        return None

    def add_opening(self, kind: str, line: Run, **keys: object) -> Picked:
        """A door or a window, which cuts its gap in any wall under it."""
        for other in OPENINGS:
            for part in self.plan[other]:
                if lines.cut(part["points"], line) != [part["points"]]:
                    raise Illegal(f"{part['name']} is there already.")
        opening = self.add(kind, line, **keys)
        self.cut_walls(line)
        return opening

    def opening_at(self, point: Point, within: float, width: float = _USUAL_OPENING) -> Run | None:
        """The ends of a door in the wall that is there."""
        found = self.nearest(point, within, "walls")
        return lines.stretch_around(found[0].run, found[1], width) if found else None

    def room_at(self, point: Point) -> Run | None:
        return lines.room_around(point, [*self.runs(*BARRIERS)])

    # Taking away

    def cut_walls(self, line: Run) -> None:
        """A wall that both ends of the line touch is cut even where it curves away between."""
        walls = []
        for wall in self.plan["walls"]:
            spanned = all(lines.foot_on(wall["points"], end, TOUCHING) for end in line)
            depth = _MOST_BULGE * math.dist(*line) if spanned else TOUCHING
            walls += _in_pieces(wall, lines.cut(wall["points"], line, depth))
        self.plan["walls"] = walls

    def remove(self, picked: Picked) -> int:
        """Gives the position that it had."""
        parts = self.plan[picked.kind]
        position = parts.index(picked.part)
        del parts[position]
        return position

    def erase(self, picked: Picked, foot: Foot | None) -> None:
        """Of a wall, only the segment that was pointed at."""
        position, run = self.remove(picked), picked.run
        if picked.kind == "walls" and foot:
            pieces = [run[: foot.segment + 1], run[foot.segment + 1 :]]
            rest = _in_pieces(picked.part, [piece for piece in pieces if len(piece) > 1])
            self.plan["walls"][position:position] = rest

    def keep_only(self, is_wanted: Callable[[Run], bool]) -> None:
        for kind in KINDS:
            self.plan[kind] = [part for part in self.plan[kind] if is_wanted(points_of(part))]

    # Changing

    def change(self, picked: Picked, kind: str, **changes: object) -> Picked:
        """Gives it other keys, or makes it another kind. A key set to None is taken away."""
        stated = as_stated(picked.kind, picked.part) | changes
        kept = {key: value for key, value in stated.items() if key in SCHEMAS[kind].model_fields}
        if kind != picked.kind and _has_its_first_name(picked):
            kept.pop("name", None)
        part, position = read_part(kind, kept), self.remove(picked)
        part = self._named(kind, part)
        self.plan[kind].insert(position if kind == picked.kind else len(self.plan[kind]), part)
        return Picked(kind, part)

    def _reshape(self, picked: Picked, points: Run) -> Picked:
        key = "outline" if picked.kind == "zones" else "points"
        return self.change(picked, picked.kind, **{key: points})

    def add_corner(self, picked: Picked, after: int, point: Point) -> Picked:
        points = points_of(picked.part)
        return self._reshape(picked, [*points[: after + 1], point, *points[after + 1 :]])

    def move_corner(self, picked: Picked, corner: int, to: Point) -> Picked:
        """The corner of a wall, door or window takes along whatever else has a corner there."""
        old = points_of(picked.part)[corner]

        def moved(one: Picked) -> Run:
            return [to if at == old else at for at in points_of(one.part)]

        for kind in (*BARRIERS, "zones") if picked.kind in BARRIERS else ():
            for part in [it for it in self.plan[kind] if old in points_of(it)]:
                other = Picked(kind, part)
                if kind == "walls" and len(without_repeats(moved(other))) < 2:
                    if part != picked.part:
                        self.remove(other)
                elif part != picked.part:
                    self._reshape(other, moved(other))
        return self._reshape(picked, moved(picked))

    def shift(self, picked: Picked, dx: float, dy: float, within: float) -> Picked:
        """A door or window closes the gap that it leaves, and settles into a wall that is near."""
        points = [lines.tidy(x + dx, y + dy) for x, y in points_of(picked.part)]
        if picked.kind not in OPENINGS or len(points) != 2:
            return self._reshape(picked, points)
        self.remove(picked)
        self._close_gap(picked.run)
        middle = lines.between(points[0], points[1], 0.5)
        line = self.opening_at(middle, within, math.dist(*points)) or points
        keys = as_stated(picked.kind, picked.part)
        del keys["points"]
        return self.add_opening(picked.kind, line, **keys)

    def _close_gap(self, gap: Run) -> None:
        """If it is between walls. Two that were one straight wall become one again."""
        walls = self.plan["walls"]
        for start, end in gap, gap[::-1]:
            before = next((wall for wall in walls if wall["points"][-1] == start), None)
            after = next((wall for wall in walls if wall["points"][0] == end), None)
            if before and after and before["armor"] == after["armor"]:
                self._join(before, after)
                return
        if all(self.nearest(end, TOUCHING, *BARRIERS) for end in gap):
            self.add_walls(gap)

    def _join(self, before: Spec, after: Spec) -> None:
        seam = len(before["points"]) - 1
        run = before["points"] + (after["points"][:2] if before is after else after["points"])
        for at in seam + 1, seam:
            if lines.foot_on([run[at - 1], run[at + 1]], run[at], 1e-3):
                del run[at]
        if before is after:  # a loop again, which now begins at its first corner
            run = run[1:]
        else:
            self.remove(Picked("walls", after))
        self._reshape(Picked("walls", before), run)

    def scale(self, factor: float) -> None:
        for kind, parts in self.plan.items():
            key = "outline" if kind == "zones" else "points"
            scaled = ([lines.tidy(x * factor, y * factor) for x, y in part[key]] for part in parts)
            self.plan[kind] = [
                read_part(kind, as_stated(kind, part) | {key: run})
                for part, run in zip(parts, map(without_repeats, scaled), strict=True)
                if len(run) > 1 or kind != "walls"
            ]


def _in_pieces(wall: Spec, pieces: list[Run]) -> list[Spec]:
    """Each is of the wall's material, and the first keeps its name."""
    if len(pieces) == 1 and pieces[0] is wall["points"]:
        return [wall]
    names = [wall["name"], *[""] * len(pieces)]
    return [wall | {"name": name, "points": run} for name, run in zip(names, pieces, strict=False)]


def _has_its_first_name(picked: Picked) -> bool:
    """Such as 'Door 3', which would be a poor name for a window."""
    word, _, number = picked.part["name"].partition(" ")
    return bool(number.isdigit() and word in (picked.kind[:-1].title(), "Object"))
