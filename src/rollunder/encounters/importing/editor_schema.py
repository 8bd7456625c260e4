"""The JSON Schema with which editors complete and check encounter files.

It is made from the games' own schemas, widened to what an author may write before the catalog is
filled in. It knows keys in their usual spelling only.
"""

from __future__ import annotations

import json
from typing import Any

from pydantic import BaseModel

from rollunder.core.game import AnyGame, Spec
from rollunder.encounters.schema import EncounterSchema
from rollunder.encounters.sheet_edit import fields_of
from rollunder.games.registry import SYSTEMS, game_named

_STOCK = {"description": "The stock fighter that gives the rest."}
_LIKE = {"type": "string", "description": "The catalog entry that gives the figures left out."}


def editor_schema() -> str:
    definitions: Spec = {}
    top = _schema_of(EncounterSchema, "", definitions)
    top["properties"]["system"] |= {"enum": list(SYSTEMS), "type": "string"}
    document = {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "Rollunder encounter",
        **top,
        "required": ["system", "sides"],
        "allOf": [
            {
                "if": {"properties": {"system": {"const": system}}},
                "then": {"properties": _of_game(game_named(system), definitions)},
            }
            for system in SYSTEMS
        ],
        "definitions": definitions,
    }
    return json.dumps(document, indent=1, ensure_ascii=False) + "\n"


def _of_game(game: AnyGame, definitions: Spec) -> Spec:
    prefix, catalog = f"{game.name}.", game.catalog()
    setup: Spec = _schema_of(game.setup_schema, prefix, definitions)["properties"]
    fighter = definitions[f"{prefix}Fighter"] = _schema_of(game.fighter_schema, prefix, definitions)
    keys = fighter["properties"]

    def named(section: str) -> Spec:
        """Any text will do, for a user's catalog; the bundled names are offered."""
        return {"type": "string", "examples": [one["name"] for one in catalog[section].values()]}

    for section in catalog:
        if section == "stock":
            keys[section] = named(section) | _STOCK
        elif section.endswith("s") and section[:-1] in keys:  # it names one entry
            keys[section[:-1]] |= named(section)
        elif model := fields_of(game.fighter_schema).get(section):
            parts = definitions[f"{prefix}{model.__name__}"]["properties"]
            parts["like"] = _LIKE
            if "ammunition" in parts and "ammunition" in catalog:
                parts["ammunition"] = _one_or_many(named("ammunition"))
                parts["ammo"]["type"] = ["integer", "string"]
            item = {"$ref": f"#/definitions/{prefix}{model.__name__}"}
            rating = [{"type": "integer"}] if section == "armor" else []
            keys[section] = _one_or_many({"anyOf": [named(section), item, *rating]})
    if "morphs" in keys:
        keys["aptitude_maximum"]["type"] = ["object", "integer"]
        owned = {"anyOf": [named("morphs"), {"type": "object"}]}
        keys["morphs"] = _one_or_many(owned) | {"description": keys["morphs"]["description"]}
        del definitions[f"{prefix}OwnedMorphSchema"]  # it would repeat the whole sheet
    fighter["anyOf"] = [{"required": ["name"]}, {"required": ["stock"]}]
    side = {"type": ["array", "null"], "items": {"$ref": f"#/definitions/{prefix}Fighter"}}
    or_name = {
        key: {"anyOf": [{"type": "string"}, setup[key]]}
        for key in ("rules", "tables")
        if key in setup
    }
    return setup | or_name | {"sides": {"additionalProperties": side}}


def _one_or_many(item: Spec) -> Spec:
    return {"anyOf": [item, {"type": "array", "items": item}]}


def _schema_of(model: type[BaseModel], prefix: str, definitions: Spec) -> Spec:
    schema = model.model_json_schema(ref_template=f"#/definitions/{prefix}{{model}}")
    for name, inner in schema.pop("$defs", {}).items():
        definitions[f"{prefix}{name}"] = _widened(inner)
    return _widened(schema)


def _widened(schema: Spec) -> Spec:
    """Nothing is required, as the catalog or the defaults may supply it."""
    wide: Spec = {}
    for key, value in schema.items():
        if key == "properties":
            wide[key] = {name: _widened(inner) for name, inner in value.items()}
        elif key == "anyOf":
            wide[key] = [_widened(inner) for inner in value]
        elif key in ("items", "additionalProperties") and isinstance(value, dict):
            wide[key] = _widened(value)
        elif key not in ("title", "required", "propertyNames") and value is not None:
            wide[_BOUNDS.get(key, key)] = value
    return _with_shorthand(wide)


_BOUNDS = {"ge": "minimum", "le": "maximum", "gt": "exclusiveMinimum"}


def _with_shorthand(schema: Spec) -> Spec:
    kind: Any = schema.get("type")
    if kind == "array":  # one item, or text such as 'sa, bf'
        return schema | {"type": ["array", "string", "number", "object"]}
    if kind == "string" and "enum" not in schema:  # plain damage; a name that is a number
        return schema | {"type": ["string", "number", "boolean"]}
    if kind in ("integer", "number", "boolean"):  # +5, 08, 25%, 1/4, off
        return schema | {"type": [kind, "string"]}
    if "enum" in schema and any(str(word).isdigit() for word in schema["enum"]):
        digits = [int(word) for word in schema["enum"] if str(word).isdigit()]
        return schema | {"type": ["string", "integer"], "enum": [*schema["enum"], *digits]}
    if kind == "object" and "name" in schema.get("properties", {}):  # its name alone
        return schema | {"type": ["object", "string"]}
    return schema
