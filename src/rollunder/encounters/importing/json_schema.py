"""A schema's JSON Schema, which pydantic writes from a model of its own with the same keys."""

from __future__ import annotations

import operator
from functools import reduce
from types import UnionType
from typing import Annotated, Any, Union, get_args, get_origin

import pydantic

from rollunder.core.game import Spec
from rollunder.formats.declarations import Declared, Validator
from rollunder.formats.model import once_a_model
from rollunder.formats.schema import Schema

_VALIDATORS = {"before": pydantic.BeforeValidator, "after": pydantic.AfterValidator}


def json_schema(schema: type[Schema], ref_template: str) -> Spec:
    return _twin(schema).model_json_schema(ref_template=ref_template)


@once_a_model
def _twin(schema: type[Schema]) -> type[pydantic.BaseModel]:
    keys: dict[str, Any] = {
        name: (_translated(key.annotation), _translated(key.own))
        for name, key in schema.model_fields.items()
    }
    config = pydantic.ConfigDict(extra="forbid", json_schema_extra=schema.json_schema_extra)
    return pydantic.create_model(schema.__name__, __doc__=schema.__doc__, __config__=config, **keys)


def _translated(part: Any) -> Any:
    """A type, or a mark on one, in pydantic's own classes."""
    origin = get_origin(part)
    if isinstance(part, Declared):
        return pydantic.Field(**part.stated)
    if isinstance(part, Validator):
        return _VALIDATORS[part.mode](part.function)
    if origin in (Union, UnionType):
        return reduce(operator.or_, map(_translated, get_args(part)))
    if origin in (Annotated, list, dict):
        return origin[tuple(map(_translated, get_args(part)))]
    return _twin(part) if isinstance(part, type) and issubclass(part, Schema) else part
