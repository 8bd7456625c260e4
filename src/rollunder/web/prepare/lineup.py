"""Who is on which side of a draft, and where they stand. Copies stand in a line, 1 m apart."""

from __future__ import annotations

import copy
import re
import string
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from rollunder.core import limits
from rollunder.core.battlefield import USUAL_DISTANCE, Battlefield
from rollunder.core.errors import Illegal, Invalid, Malformed
from rollunder.core.game import Spec
from rollunder.core.names import fold, matching
from rollunder.core.notation import read_metres
from rollunder.core.roster import family_name
from rollunder.encounters.maps import placing
from rollunder.encounters.maps.map import Map
from rollunder.encounters.schema import EncounterSchema
from rollunder.formats.fighter_schema import FighterSchema
from rollunder.formats.schema import validate
from rollunder.web.prepare import draft_map
from rollunder.web.prepare.shapes import ASIDE, set_aside, take_back
from rollunder.web.prepare.wording import cause_of


@dataclass
class Lineup:
    data: Spec  # an encounter file's keys, with values as they were typed

    @property
    def sides(self) -> dict[str, list[Spec]]:
        sides: dict[str, list[Spec]] = self.data["sides"]
        return sides

    @property
    def sheets(self) -> list[Spec]:
        return [sheet for sheets in self.sides.values() for sheet in sheets]

    def copies(self) -> Iterator[tuple[str, int, list[str]]]:
        """Each sheet's side and position, and the names that the fight will give its copies.

        It follows `enlist`, which a draft with one unfinished fighter could not go through.
        """
        highest: dict[str, int] = {}
        for side, sheets in self.sides.items():
            for position, sheet in enumerate(sheets):
                read, name = as_read(sheet), str(sheet.get("name") or "Unnamed").strip()
                first, count = highest.get(fold(name), 0) + 1, read.count if read else 1
                names = [f"{name} {first + at}" for at in range(count)] if count > 1 else [name]
                family = family_name(names[-1])
                number = int(names[-1][len(family) :][:20] or 1)
                highest[fold(family)] = max(highest.get(fold(family), 0), number)
                yield side, position, names

    def add(self, side: str, sheet: Spec, *, player: bool) -> Spec:
        """A copy joins that side, under a free name and with a place if there is a map."""
        if len(self.sheets) >= limits.FIGHTERS:
            raise Illegal(f"A fight is limited to {limits.FIGHTERS} fighters.")
        side = next((own for own in self.sides if fold(own) == fold(side)), side)
        added = copy.deepcopy(sheet)
        _mark(added, player)
        if added.get("name"):
            added["name"] = self.free_name(str(added["name"]))
        if (self.sheets and not self.mapped) or not self.map.is_blank:
            added.pop("at", None)
        self.sides.setdefault(side, []).append(added)
        if self.mapped:
            self.give_places()
        return added

    def duplicate(self, side: str, sheet: Spec) -> Spec:
        twin = {key: value for key, value in sheet.items() if key not in ("at", ASIDE)}
        return self.add(side, twin, player=bool(sheet.get("player")))

    def move(self, sheet: Spec, side: str) -> None:
        self.remove(sheet)
        _mark(sheet, self.is_party(side))
        self.sides[side].append(sheet)

    def remove(self, sheet: Spec) -> None:
        for sheets in self.sides.values():
            sheets[:] = [other for other in sheets if other is not sheet]

    def is_party(self, side: str) -> bool:
        """Whether a newcomer to this side is taken for a player's character."""
        if sheets := self.sides.get(side):
            return any(sheet.get("player") for sheet in sheets)
        return side == next(iter(self.sides)) and not any(one.get("player") for one in self.sheets)

    def name_side(self, name: str, old: str | None = None) -> None:
        """A new side, or a new name for an old one."""
        try:
            [name] = validate(EncounterSchema, {"system": "-", "sides": {name: []}}).sides
        except Invalid as fault:
            raise Invalid(cause_of(fault)) from None
        if any(fold(name) == fold(side) for side in self.sides if side != old):
            raise Invalid(f"There is a side called '{name}' already.")
        self._set_allies([[name if it == old else it for it in team] for team in self.allies])
        for key in self.data.keys() & {"sides", "tactics", "goals"}:
            self.data[key] = {name if k == old else k: v for k, v in self.data[key].items()}
        self.sides.setdefault(name, [])

    def remove_side(self, side: str) -> None:
        del self.sides[side]
        for key in ("tactics", "goals"):
            self.data.get(key, {}).pop(side, None)
        self._set_allies(self.allies)

    @property
    def allies(self) -> list[list[str]]:
        """Each team's sides, as `sides` spells them."""
        teams = self.data.get("allies", [])
        return [[side for it in team if (side := matching(str(it), self.sides))] for team in teams]

    def ally(self, one: str, other: str, allied: bool) -> None:
        """Their teams become one. Or, if not `allied`, the other leaves the team."""
        teams = self.allies
        if allied:
            theirs = [team for team in teams if one in team or other in team]
            joined = dict.fromkeys([*(side for team in theirs for side in team), one, other])
            self._set_allies([*(team for team in teams if team not in theirs), [*joined]])
        else:
            self._set_allies([[side for side in team if side != other] for team in teams])

    def _set_allies(self, teams: list[list[str]]) -> None:
        self.data["allies"] = [team for team in teams if len(team) > 1]
        if not self.data["allies"]:
            del self.data["allies"]

    @property
    def map(self) -> Map:
        return draft_map.unpacked(str(self.data.get("map") or ""))

    @property
    def zone_names(self) -> list[str]:
        return list(dict.fromkeys(zone["name"] for zone in self.map.plan["zones"]))

    @property
    def mapped(self) -> bool:
        return any("at" in sheet for sheet in self.sheets) or not self.map.is_blank

    def drop_places(self) -> None:
        for sheet in self.sheets:
            set_aside(sheet, "at")

    def give_places(self) -> None:
        """Whoever had a place gets it back. Anyone else goes at the end of their side."""
        apart = USUAL_DISTANCE
        with suppress(Malformed):
            apart = read_metres(str(self.data.get("distance")))
        for sheet in self.sheets:
            take_back(sheet, "at")
        for number, sheets in enumerate(self.sides.values()):
            for sheet in sheets:
                if not sheet.get("at") and not self.map.is_blank:
                    sheet["at"] = self._place_on_the_map(sheets, (number + 0.5) / len(self.sides))
                elif not sheet.get("at"):
                    ends = [[x, last + 2] for x, _, last in filter(None, map(_line, sheets))]
                    sheet["at"] = ends[-1] if ends else [number * apart, 0]
                    self.make_room(sheet)

    def _place_on_the_map(self, side: list[Spec], share_across: float) -> list[float]:
        """With the last of its side, or else so far across the map, and on no wall."""
        left, bottom, width, height = placing.extent(self.map)
        apart = [round(left + width * share_across, 1), round(bottom + height / 2, 1)]
        x, y = [apart, *filter(None, map(where_it_stands, side))][-1]
        lines = filter(None, map(_line, self.sheets))
        taken = [
            [at, first + up] for at, first, last in lines for up in range(round(last - first) + 1)
        ]
        return placing.free_near(Battlefield(True, 0.0, self.map.terrain), [x, y], [[x, y], *taken])

    def make_room(self, sheet: Spec) -> bool:
        """Slides it along its line until no copy stands on anyone. True if it had to move.

        Among walls it stays, or it might slide into another room. Its copies find room there.
        """
        if (line := _line(sheet)) is None or self.map.terrain.has_walls:
            return False
        x, first, last = line
        y = first
        others = [_line(other) for other in self.sheets if other is not sheet]
        for their_x, their_first, their_last in sorted(
            filter(None, others), key=lambda one: one[1]
        ):
            if abs(their_x - x) < 1 and their_first - 1 < y + last - first and y < their_last + 1:
                y = their_last + 2
        if y != first:
            sheet["at"] = [x, y]
        return y != first

    def free_name(self, name: str) -> str:
        """A name that is taken gets a letter, as in 'Guard B'. Numbers are left for copies."""
        taken = {fold(str(sheet.get("name", ""))) for sheet in self.sheets}
        stem = re.sub(" [B-Z]$", "", name)[: limits.NAME_LENGTH - 8]
        names = (name, *(f"{stem} {letter}" for letter in string.ascii_uppercase[1:]))
        return next((free for free in names if fold(free) not in taken), name)


def _mark(sheet: Spec, player: bool) -> None:
    sheet.pop("player", None)
    if player:
        sheet["player"] = True


def _line(sheet: Spec) -> tuple[float, float, float] | None:
    """Its x, and the y of its first and last copies. None if they cannot be read."""
    read = as_read(sheet)
    return (read.at[0], read.at[1], read.at[1] + read.count - 1) if read and read.at else None


def where_it_stands(sheet: Spec) -> list[float] | None:
    read = as_read(sheet)
    return read.at if read else None


def as_read(sheet: Spec) -> FighterSchema | None:
    """Those of its keys that bear on the map. None if they cannot be read."""
    stated = {key: sheet.get(key) for key in ("at", "count", "hidden", "arrives", "unaware")}
    with suppress(Invalid):
        return validate(FighterSchema, {"name": "anyone"} | stated)
    return None
