"""What a schema's keys hold, in the terms that a form needs."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel

from rollunder.core.game import Spec
from rollunder.encounters.schema import EncounterSchema
from rollunder.games.registry import game_named

Path = tuple[str | int, ...]
ASIDE = "set aside"  # the key for what was typed but does not apply now. No fight sees it


@dataclass(frozen=True)
class Shape:
    """A 'series' is figures or words typed in one box. 'Records' are a list of groups."""

    kind: Literal["flag", "choice", "text", "series", "mapping", "group", "records"]
    options: tuple[str, ...] = ()  # of a choice
    parts: Mapping[str, Shape] = field(default_factory=dict)  # of a group
    item: Shape | None = None  # of each record, or each value of a mapping
    or_text: bool = False  # one figure may stand in place of its parts
    help: str = ""
    default: Any = None
    required: bool = False

    def inside(self, step: str | int) -> Shape:
        return self.item or self.parts[str(step)]


TEXT = Shape("text")


@cache
def encounter_shape(system: str) -> Shape:
    game = game_named(system)
    sides = Shape("mapping", item=Shape("records", item=shape_of(game.fighter_schema)))
    parts = {**shape_of(EncounterSchema).parts, **shape_of(game.setup_schema).parts}
    allies = Shape("records", item=Shape("series"))
    # A draft's map is one text: see draft_map.py.
    return Shape("group", parts=parts | {"sides": sides, "allies": allies, "map": TEXT})


def shape_of(annotation: Any) -> Shape:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return shape_of(arguments[0])
    if origin in (Union, UnionType):
        shapes = [shape_of(one) for one in arguments if one is not NoneType]
        nested = (replace(shape, or_text=True) for shape in shapes if shape.item)
        flat = next((shape for shape in shapes if shape.kind == "series"), TEXT)
        return shapes[0] if len(shapes) == 1 else next(nested, flat)
    if origin is Literal:
        return Shape("choice", tuple(map(str, arguments)))
    if origin is dict:
        return Shape("mapping", item=shape_of(arguments[1]))
    if origin is list:
        item = shape_of(arguments[0])
        return Shape("records", item=item) if item.parts else Shape("series")
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        parts = {
            key.alias or name: replace(
                shape_of(key.annotation),
                help=key.description or "",
                default=None if key.is_required() or key.default_factory else key.default,
                required=key.is_required(),
            )
            for name, key in annotation.model_fields.items()
        }
        return Shape("group", parts=parts)
    return Shape("flag") if annotation is bool else TEXT


def drop_misfits(holder: Any, shape: Shape, path: Path = ()) -> list[Path]:
    """Takes out whatever no control could show, such as a number for a list, and says where."""
    dropped: list[Path] = []
    steps: list[Any] = [*holder] if isinstance(holder, dict) else [*range(len(holder))]
    for step in reversed(steps):
        value = holder[step]
        if step == ASIDE and isinstance(value, dict) and shape.parts:
            dropped += drop_misfits(value, shape, path)
        elif value is None and shape.parts:
            del holder[step]
        elif not ((shape.item or step in shape.parts) and _fits(value, shape.inside(step))):
            del holder[step]
            dropped.append((*path, step))
        elif isinstance(value, dict | list) and shape.inside(step).kind != "series":
            dropped += drop_misfits(value, shape.inside(step), (*path, step))
    return dropped


def _fits(value: Any, shape: Shape) -> bool:
    if isinstance(value, dict):
        return shape.kind in ("group", "mapping")
    if isinstance(value, list):
        flat = not any(isinstance(item, dict | list) for item in value)
        return shape.kind == "records" or (shape.kind == "series" and flat)
    return shape.or_text or not (shape.parts or shape.item)


def as_text(value: Any) -> str:
    """A value as it is typed into a box, and as its schema reads it back."""
    if isinstance(value, list | tuple):
        return ", ".join("-" if item is None else as_text(item) for item in value)
    if isinstance(value, float):
        return f"{value:.6f}".rstrip("0").removesuffix(".")
    return "" if value is None else str(value)


def without_blanks(value: Any) -> Any:
    """A copy without emptied boxes, or what is set aside."""
    if isinstance(value, list):
        return [without_blanks(item) for item in value]
    if not isinstance(value, dict):
        return value
    # A weapon's `regular` figures are no boxes: a blank there says what new ammunition must clear.
    parts = {key: part if key == "regular" else without_blanks(part) for key, part in value.items()}
    return {k: part for k, part in parts.items() if k != ASIDE and part not in (None, "", {}, [])}


def set_aside(holder: Spec, key: str) -> None:
    if key in holder:
        holder.setdefault(ASIDE, {})[key] = holder.pop(key)


def take_back(holder: Spec, key: str) -> None:
    if key in holder.get(ASIDE, {}):
        holder.setdefault(key, holder[ASIDE].pop(key))
