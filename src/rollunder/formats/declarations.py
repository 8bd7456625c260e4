"""What a schema says of its keys, in the words that pydantic uses. See `model.py`."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Literal, NamedTuple, TypeVar

Method = TypeVar("Method")
Mode = Literal["before", "after", "wrap"]

REQUIRED: Any = ...
BOUNDS = ("le", "ge", "gt", "min_length", "max_length")
_OPTIONS = ("default_factory", "validate_default", "alias", "description", "json_schema_extra")


class Declared:
    """What one `Field(...)` states."""

    def __init__(self, stated: dict[str, Any]) -> None:
        self.stated = stated


def Field(default: Any = REQUIRED, **stated: Any) -> Any:  # noqa: N802
    """As a key's value in the class, or within `Annotated`."""
    if unknown := stated.keys() - {*BOUNDS, *_OPTIONS}:
        raise TypeError(f"A field cannot state {sorted(unknown)}.")
    return Declared(stated if default is REQUIRED else stated | {"default": default})


class Validator(NamedTuple):
    """A function that is run before or after the check of a type, or in place of it."""

    mode: Mode
    function: Callable[..., Any]


def model_validator(*, mode: Literal["before", "after"]) -> Callable[[Method], Method]:
    """Marks a class method that takes the keys as given, or a method of the checked model."""
    return _marker(mode, None)


def field_validator(key: str, *, mode: Mode = "after") -> Callable[[Method], Method]:
    """Marks a class method that takes one key's value."""
    return _marker(mode, key)


def _marker(mode: Mode, key: str | None) -> Callable[[Any], Any]:
    def mark(method: Any) -> Any:
        method.validates = (key, mode)
        return method

    return mark
