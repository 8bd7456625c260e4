"""A checked map: its plan and its picture, read from whatever files the encounter names."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from rollunder.core import limits
from rollunder.core.errors import Invalid, Refusal
from rollunder.core.game import AnyGame, Spec
from rollunder.core.terrain.terrain import Terrain, terrain_of
from rollunder.encounters.maps.plan import Plan, empty_plan, plan_of, plan_of_file, written
from rollunder.encounters.maps.schema import MapSchema
from rollunder.formats import vtt
from rollunder.formats.picture import Picture
from rollunder.formats.schema import validate
from rollunder.formats.sheet_filling import under
from rollunder.formats.text import read_bytes

Read = TypeVar("Read")
Beside = Callable[[str], Path]
"""Finds a file that the encounter names, or refuses."""


@dataclass(frozen=True)
class Backdrop:
    """A picture and where it lies, in metres."""

    picture: Picture
    left: float
    bottom: float
    width: float
    height: float

    def holds(self, x: float, y: float) -> bool:
        return 0 < x - self.left < self.width and 0 < y - self.bottom < self.height

    def place_as_data(self) -> Spec:
        corner = {key: at for key, at in (("left", self.left), ("bottom", self.bottom)) if at}
        return {"width": self.width, "height": self.height, **corner}


@dataclass(frozen=True)
class Map:
    """Its plan is shared with fights and other maps, so it is never changed."""

    plan: Plan = field(default_factory=empty_plan, repr=False)
    backdrop: Backdrop | None = None
    fog: bool | None = None  # None: it is on if there are walls

    @classmethod
    def of_vtt(cls, content: bytes, square: float) -> Map:
        file = vtt.read_vtt(content, square)
        if file.picture is None:
            return cls(plan_of_file(file))
        return cls(plan_of_file(file), Backdrop(file.picture, 0.0, 0.0, file.width, file.height))

    @cached_property
    def terrain(self) -> Terrain:
        return terrain_of(self.plan)

    @property
    def is_blank(self) -> bool:
        return self.backdrop is None and not any(self.plan.values())

    def as_data(self) -> Spec:
        """The keys under `map`, but for `picture`. They name no file."""
        fog = {} if self.fog is None else {"fog": self.fog}
        return fog | written(self.plan) | (self.backdrop.place_as_data() if self.backdrop else {})


NO_MAP = Map()


def read_map(stated: MapSchema, beside: Beside) -> Map:
    """`Invalid.path` leads from the map to a fault."""
    of_file = NO_MAP
    if stated.file:
        with under("file"):
            of_file = _from_file(stated.file, beside, lambda it: Map.of_vtt(it, stated.square))
    elif "square" in stated.model_fields_set:
        raise Invalid("'square' is the scale of a Universal VTT 'file'. Name one.", ("square",))
    plan = plan_of(stated, of_file.plan)
    if not stated.picture:
        for key in sorted(stated.model_fields_set & {"width", "height", "left", "bottom"}):
            cause = "Scale a 'file' with 'square'." if stated.file else "Name one."
            raise Invalid(f"'{key}' goes with a 'picture'. {cause}", (key,))
        return Map(plan, of_file.backdrop, stated.fog)
    with under("picture"):
        if stated.picture.startswith("data:"):
            picture = Picture.of_text(stated.picture)
        else:
            picture = _from_file(stated.picture, beside, Picture.of)
    return Map(plan, backdrop_of(picture, stated, of_file.backdrop), stated.fog)


def backdrop_of(picture: Picture, stated: MapSchema, in_place_of: Backdrop | None) -> Backdrop:
    width = stated.width or (in_place_of and in_place_of.width)
    if not width:
        raise Invalid("A picture needs its 'width' in metres, like 'width: 60'.", ("picture",))
    height = stated.height or round(width * picture.height / picture.width, 4)
    if not 0 < height <= limits.FIGURE:
        raise Invalid(f"At that width, the picture would be {height:,g} m high.", ("width",))
    return Backdrop(picture, stated.left, stated.bottom, width, height)


def _from_file(name: str, beside: Beside, read: Callable[[bytes], Read]) -> Read:
    path = beside(name)
    try:
        return read(read_bytes(path, limits.MAP_BYTES))
    except Refusal as refusal:
        raise Invalid(f"{name[:200]}: {refusal.cause}") from None


def with_known_conditions(drawn: Map, game: AnyGame, stated: Spec) -> Map:
    """Checks the zones' conditions, and spells them as the game does. `stated` is the set-up."""
    zones, spelled = [], dict[tuple[str, ...], list[str]]({(): []})
    for position, zone in enumerate(drawn.plan["zones"]):
        words = tuple(zone["conditions"])
        if words not in spelled:
            with under("zones", position):
                setup = validate(game.setup_schema, stated | {"conditions": list(words)})
            spelled[words] = setup.conditions
        zones.append(zone | {"conditions": spelled[words]})
    if zones == drawn.plan["zones"]:
        return drawn
    return replace(drawn, plan=drawn.plan | {"zones": zones})
