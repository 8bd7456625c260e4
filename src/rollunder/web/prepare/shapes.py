"""What a schema's keys hold, in the terms that a form needs."""

from __future__ import annotations

from dataclasses import dataclass
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel
from pydantic_core import PydanticUndefined

Kind = Literal["flag", "choice", "text", "series", "mapping", "group", "records"]


@dataclass(frozen=True)
class Shape:
    kind: Kind
    options: tuple[str, ...] = ()  # of a choice, or of each item in a series
    schema: type[BaseModel] | None = None  # of a group, or of each record
    inner: Shape | None = None  # of a mapping's values


@dataclass(frozen=True)
class Key:
    name: str
    shape: Shape
    help: str = ""
    default: Any = None


def keys_of(schema: type[BaseModel]) -> dict[str, Key]:
    return {
        field.alias or name: Key(
            field.alias or name,
            shape_of(field.annotation),
            field.description or "",
            None if field.default is PydanticUndefined else field.default,
        )
        for name, field in schema.model_fields.items()
    }


def inner_schema(schema: type[BaseModel], key: str) -> type[BaseModel]:
    inner = keys_of(schema)[key].shape.schema
    assert inner is not None
    return inner


def shape_of(annotation: Any) -> Shape:
    origin, parts = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return shape_of(parts[0])
    if origin in (Union, UnionType):
        return _either([shape_of(part) for part in parts if part is not NoneType])
    if origin is Literal:
        return Shape("choice", tuple(map(str, parts)))
    if origin is dict:
        return Shape("mapping", inner=shape_of(parts[1]))
    if origin is list:
        item = shape_of(parts[0])
        return (
            Shape("records", schema=item.schema) if item.schema else Shape("series", item.options)
        )
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return Shape("group", schema=annotation)
    return Shape("flag" if annotation is bool else "text")


def _either(shapes: list[Shape]) -> Shape:
    """Of a figure or a list of parts, the list; of a figure or a word, free text."""
    nested = [shape for shape in shapes if shape.schema]
    return shapes[0] if len(shapes) == 1 else next(iter(nested), Shape("text"))


def as_text(value: Any) -> str:
    """A value as it is typed into a box, and as its schema reads it back."""
    if isinstance(value, list | tuple):
        return ", ".join("-" if item is None else as_text(item) for item in value)
    if isinstance(value, float):
        return f"{value:.6f}".rstrip("0").removesuffix(".")
    return "" if value is None else str(value)
