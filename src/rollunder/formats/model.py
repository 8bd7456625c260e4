"""Classes whose annotations are checked by pydantic's engine, `pydantic_core`.

pydantic's own `BaseModel` takes longer to import and to subclass than a whole command may take.
This is the part of it that files need, under the same names, and nothing is worked out until a
model is first used. `tests/formats/test_model.py` holds the two side by side.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator
from functools import cache, partial
from inspect import get_annotations
from types import NoneType, UnionType
from typing import Annotated, Any, ClassVar, Literal, Self, TypeVar, Union, get_args, get_origin

from pydantic_core import PydanticKnownError, SchemaSerializer, SchemaValidator
from pydantic_core import core_schema as core

from rollunder.formats.declarations import BOUNDS, REQUIRED, Declared, Validator

Made = TypeVar("Made")
Check = Any  # one of `core_schema`'s dictionaries, which are never changed once made

_PLAIN: dict[Any, str] = {int: "int", float: "float", str: "str", bool: "bool", Any: "any"}
_AROUND: dict[str, Any] = {
    "before": core.no_info_before_validator_function,
    "after": core.no_info_after_validator_function,
    "wrap": core.no_info_wrap_validator_function,
}
_COMPARISONS: dict[str, tuple[Any, Any]] = {
    "gt": (operator.gt, "greater_than"),
    "ge": (operator.ge, "greater_than_equal"),
    "le": (operator.le, "less_than_equal"),
}


def once_a_model(work: Callable[[Any], Made]) -> Callable[[type], Made]:
    """`cache`, whose own type does not admit a class."""
    return cache(work)


class Key:
    """One key of a model. `own` is what follows its `=`, and outweighs a `Field` in its type."""

    def __init__(self, annotation: Any, value: Any) -> None:
        if type(value).__module__.startswith("pydantic."):  # it would pass for a default
            raise TypeError(f"{value!r} is not from `formats.declarations`.")
        self.annotation = annotation
        self.own = value if isinstance(value, Declared) else Declared({"default": value})
        marks = get_args(annotation)[1:] if get_origin(annotation) is Annotated else ()
        fields = [mark for mark in (*marks, self.own) if isinstance(mark, Declared)]
        stated = {option: given for field in fields for option, given in field.stated.items()}
        self.default = stated.get("default", REQUIRED)
        self.default_factory = stated.get("default_factory")
        self.validate_default: bool | None = stated.get("validate_default")
        self.alias: str | None = stated.get("alias")
        self.description: str | None = stated.get("description")

    def is_required(self) -> bool:
        return self.default is REQUIRED and self.default_factory is None


class _Keys:
    def __get__(self, instance: object, model: type) -> dict[str, Key]:
        return _keys_of(model)


class Model:
    """A key that it does not declare is refused."""

    __slots__ = (
        "__dict__",
        "__pydantic_extra__",
        "__pydantic_fields_set__",
        "__pydantic_private__",
    )
    __pydantic_fields_set__: set[str]

    model_fields = _Keys()

    def __init__(self, **given: Any) -> None:
        _validator(type(self)).validate_python(given, self_instance=self)

    @classmethod
    def model_validate(cls, given: Any) -> Self:
        """Raises pydantic's `ValidationError`."""
        checked: Self = _validator(cls).validate_python(given)
        return checked

    def model_dump(self, **options: Any) -> dict[str, Any]:
        dumped: dict[str, Any] = _serializer(type(self)).to_python(self, **options)
        return dumped

    @property
    def model_fields_set(self) -> set[str]:
        """The keys that were given, or have been assigned to since."""
        return self.__pydantic_fields_set__

    def __setattr__(self, name: str, value: Any) -> None:
        object.__setattr__(self, name, value)
        if name in self.model_fields:
            self.model_fields_set.add(name)

    def __iter__(self) -> Iterator[tuple[str, Any]]:
        return iter(vars(self).items())

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{key}={value!r}' for key, value in self)})"


@once_a_model
def _own_keys(model: type) -> dict[str, Key]:
    return {
        name: Key(annotation, vars(model).get(name, REQUIRED))
        for name, annotation in get_annotations(model, locals={}, eval_str=True).items()
        if not name.startswith("_") and ClassVar not in (annotation, get_origin(annotation))
    }


@once_a_model
def _keys_of(model: type) -> dict[str, Key]:
    return {name: key for base in reversed(model.__mro__) for name, key in _own_keys(base).items()}


@once_a_model
def _validator(model: type) -> SchemaValidator:
    return SchemaValidator(_model_check(model))


@once_a_model
def _serializer(model: type) -> SchemaSerializer:
    return SchemaSerializer(_model_check(model))


@once_a_model
def _model_check(model: type) -> Check:
    members = {name: one for base in reversed(model.__mro__) for name, one in vars(base).items()}
    validators: dict[str | None, list[Validator]] = {}  # by key, with None for the whole model
    for name, member in members.items():
        if marked := getattr(member, "validates", None):
            validators.setdefault(marked[0], []).append(Validator(marked[1], getattr(model, name)))
    fields = {
        name: _key_check(key, validators.pop(name, [])) for name, key in _keys_of(model).items()
    }
    whole = validators.pop(None, [])
    if validators:
        raise TypeError(f"{model.__name__} has a validator for no key: {list(validators)}.")
    keys = core.model_fields_schema(fields, model_name=model.__name__, extra_behavior="forbid")
    made = core.model_schema(model, _marked(keys, [one for one in whole if one.mode == "before"]))
    return _marked(made, [one for one in whole if one.mode == "after"])


def _key_check(key: Key, validators: list[Validator]) -> Check:
    is_marked = get_origin(key.annotation) is Annotated
    bare, *marks = get_args(key.annotation) if is_marked else [key.annotation]
    check = _marked(_type_check(bare), [key.own, *marks, *validators])
    if not key.is_required():
        default = {} if key.default_factory else {"default": key.default}
        check = core.with_default_schema(
            check,
            **default,
            default_factory=key.default_factory,
            validate_default=key.validate_default,
        )
    return core.model_field(check, validation_alias=key.alias, serialization_alias=key.alias)


def _type_check(annotation: Any) -> Check:
    origin, parts = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return _marked(_type_check(parts[0]), list(parts[1:]))
    if origin in (Union, UnionType):
        choices = [_type_check(part) for part in parts if part is not NoneType]
        check = choices[0] if len(choices) == 1 else core.union_schema(choices)
        return core.nullable_schema(check) if NoneType in parts else check
    if origin is Literal:
        return core.literal_schema(list(parts))
    if origin is list:
        return core.list_schema(_type_check(parts[0]))
    if origin is dict:
        return core.dict_schema(_type_check(parts[0]), _type_check(parts[1]))
    if annotation in _PLAIN:
        return {"type": _PLAIN[annotation]}
    if isinstance(annotation, type) and issubclass(annotation, Model):
        return _model_check(annotation)
    raise TypeError(f"A key cannot be of the type {annotation}.")


def _marked(check: Check, marks: list[Any]) -> Check:
    for mark in marks:
        if isinstance(mark, Validator):
            check = _AROUND[mark.mode](mark.function, check)
        elif isinstance(mark, Declared):
            for bound in BOUNDS:
                if bound in mark.stated:
                    check = _bounded(check, bound, mark.stated[bound])
        else:
            raise TypeError(f"{mark!r} is not from `formats.declarations`.")
    return check


def _bounded(check: Check, bound: str, limit: float) -> Check:
    if check["type"] == "nullable":
        return core.nullable_schema(_bounded(check["schema"], bound, limit))
    if check["type"] in (("int", "float") if bound in _COMPARISONS else ("str", "list", "dict")):
        return check | {bound: limit}
    if bound not in _COMPARISONS:
        raise TypeError(f"'{bound}' must stand on text, a list or a mapping, before any reader.")
    return core.no_info_after_validator_function(partial(_compared, bound, limit), check)


def _compared(bound: str, limit: float, value: Any) -> Any:
    holds, fault = _COMPARISONS[bound]
    if not holds(value, limit):
        raise PydanticKnownError(fault, {bound: limit})
    return value
