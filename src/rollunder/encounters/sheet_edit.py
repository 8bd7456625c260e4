"""Changes one figure of a sheet, named as a referee would name it."""

from __future__ import annotations

import copy
from collections.abc import Iterable
from typing import Any, get_args

from pydantic import BaseModel

from rollunder.core.game import AnyGame, KeyPath, Spec
from rollunder.core.names import fold


def sheet_keys(game: AnyGame, spec: Spec, skills: Iterable[str] = ()) -> dict[str, KeyPath]:
    """Phrases such as 'speed', 'ref', 'fray' and 'rifle damage', and where each leads."""
    full: dict[str, KeyPath] = {}
    short: dict[str, KeyPath] = {}
    for key, inner in fields_of(game.fighter_schema).items():
        full[fold(key)] = (key,)
        value = spec.get(key)
        if isinstance(value, list):
            full |= _keys_of_entries(key, value, inner)
        elif inner is not None and isinstance(value, dict | None):
            for part in fields_of(inner):
                full[fold(f"{key} {part}")] = short[fold(part)] = (key, part)
    for skill in [*skills, *spec.get("skills", {})]:
        short[fold(skill)] = ("skills", skill)
    if "ego" in spec:  # 'ego ref' is the ego's own part of what 'ref' gives in total
        inside = {k: path for k, path in short.items() if path[0] in ("aptitudes", "skills")}
        full |= {f"ego {phrase}": ("ego", *path) for phrase, path in inside.items()}
    for synonym, key in game.fighter_schema.synonyms.items():
        short[fold(synonym)] = (key,)
    del full["count"]
    return short | full


def with_value(spec: Spec, path: KeyPath, value: Any) -> Spec:
    """An unchecked copy with that value. None leaves the key out."""
    edited = copy.deepcopy(spec)
    holder: Any = edited
    for step in path[:-1]:
        holder = holder[step] if isinstance(step, int) else holder.setdefault(step, {})
    for key in [key for key in holder if fold(key) == fold(str(path[-1]))]:
        del holder[key]
    if value is not None:
        holder[path[-1]] = value
    return edited


def _keys_of_entries(key: str, entries: list[Any], schema: type | None) -> dict[str, KeyPath]:
    return {
        fold(f"{entry['name']} {part}"): (key, position, part)
        for position, entry in enumerate(entries)
        if schema is not None and isinstance(entry, dict) and "name" in entry
        for part in fields_of(schema)
    }


def fields_of(schema: Any) -> dict[str, type | None]:
    """Each key, with the schema of what it holds if that has keys too."""
    return {
        field.alias or name: _schema_in(field.annotation)
        for name, field in schema.model_fields.items()
    }


def _schema_in(annotation: Any) -> type | None:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return annotation
    return next(filter(None, map(_schema_in, get_args(annotation))), None)
