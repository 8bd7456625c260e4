"""Classes whose annotations say what a file may hold. They are declared as pydantic's are.

pydantic takes longer to load and to prepare than a whole command may take. Here, nothing about a
key is worked out until a file states it. `tests/formats/test_model.py` holds the two side by side.
"""

from __future__ import annotations

import copy
import sys
from collections.abc import Callable, Iterator, Mapping
from functools import cache, cached_property, partial
from inspect import get_annotations
from typing import Annotated, Any, Self, TypeVar, get_args, get_origin

from rollunder.formats.checks import Check, Fault, at, check_of, validated
from rollunder.formats.declarations import REQUIRED, Declared, Validator

Made = TypeVar("Made")


def once_a_model(work: Callable[[Any], Made]) -> Callable[[type], Made]:
    """`cache`, whose own type does not admit a class."""
    return cache(work)


class Key:
    """One key of a model. `own` is what follows its `=`."""

    def __init__(self, model: type, written: Any, value: Any) -> None:
        if type(value).__module__.startswith("pydantic."):  # it would pass for a default
            raise TypeError(f"{value!r} is not from `formats.declarations`.")
        self._module, self._written = sys.modules[model.__module__], written
        self.own = value if isinstance(value, Declared) else Declared({"default": value})
        self.default = self.own.stated.get("default", REQUIRED)
        self.default_factory = self.own.stated.get("default_factory")
        self.alias: str | None = self.own.stated.get("alias")

    @cached_property
    def annotation(self) -> Any:
        written = self._written
        return eval(written, vars(self._module)) if isinstance(written, str) else written

    @cached_property
    def check(self) -> Check:
        return check_of(self.annotation, [self.own])

    @property
    def description(self) -> str | None:
        marks = get_args(self.annotation) if get_origin(self.annotation) is Annotated else ()
        fields = [mark.stated for mark in (self.own, *marks[::-1]) if isinstance(mark, Declared)]
        return next((field["description"] for field in fields if "description" in field), None)

    def is_required(self) -> bool:
        return self.default is REQUIRED and self.default_factory is None

    def new_default(self) -> Any:
        if self.default_factory is not None:
            return self.default_factory()
        is_changeable = isinstance(self.default, list | dict | Model)
        return copy.deepcopy(self.default) if is_changeable else self.default


class _Keys:
    def __get__(self, instance: object, model: type) -> dict[str, Key]:
        return _keys_of(model)


class Model:
    """A key that it does not declare is refused."""

    __slots__ = ("__dict__", "model_fields_set")
    model_fields_set: set[str]  # the keys that were given, or have been assigned to since

    model_fields = _Keys()

    def __init__(self) -> None:
        """With every default."""
        usual = self.checked({})
        vars(self).update(usual)
        self.model_fields_set = usual.model_fields_set

    @classmethod
    def checked(cls, given: Any) -> Self:
        """Raises `Fault`."""
        made: Self = _check_of(cls)(given)
        return made

    def model_dump(self, *, by_alias: bool = False, only_stated: bool = False) -> dict[str, Any]:
        """As JSON values."""
        keys, dumped = self.model_fields, {}
        for name, value in self:
            if not only_stated or (name in self.model_fields_set and value is not None):
                written = keys[name].alias if by_alias else None
                dumped[written or name] = _dumped(value, by_alias, only_stated)
        return dumped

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


def _dumped(value: Any, by_alias: bool, only_stated: bool) -> Any:
    if isinstance(value, Model):
        return value.model_dump(by_alias=by_alias, only_stated=only_stated)
    if isinstance(value, list | tuple):
        return [_dumped(item, by_alias, only_stated) for item in value]
    if isinstance(value, dict):
        return {str(key): _dumped(part, by_alias, only_stated) for key, part in value.items()}
    return value


@once_a_model
def _own_keys(model: type) -> dict[str, Key]:
    return {
        name: Key(model, written, vars(model).get(name, REQUIRED))
        for name, written in get_annotations(model).items()
        if not str(written).removeprefix("typing.").startswith("ClassVar")
    }


@once_a_model
def _keys_of(model: type) -> dict[str, Key]:
    bases = [base for base in reversed(model.__mro__) if base is not Model]
    return {name: key for base in bases for name, key in _own_keys(base).items()}


@once_a_model
def _check_of(model: type[Model]) -> Check:
    """A subclass's validators are outside those that it inherits: first before, and last after."""
    members = {name: one for base in reversed(model.__mro__) for name, one in vars(base).items()}
    validators: dict[str | None, list[Validator]] = {}  # by key, with None for the whole model
    for name, member in members.items():
        if marked := getattr(member, "validates", None):
            validators.setdefault(marked[0], []).append(Validator(marked[1], getattr(model, name)))
    if strays := validators.keys() - {None, *model.model_fields}:
        raise TypeError(f"{model.__name__} has a validator for no key: {strays}.")
    whole = validators.get(None, [])
    from_keys = _within(partial(_made, model, validators), whole, "before")
    return _within(
        lambda given: given if type(given) is model else from_keys(given), whole, "after"
    )


def _within(check: Check, validators: list[Validator], *modes: str) -> Check:
    for validator in validators:
        if validator.mode in modes:
            check = validated(check, validator)
    return check


def _made(model: type[Model], validators: dict[str | None, list[Validator]], given: Any) -> Model:
    if not isinstance(given, Mapping):
        raise Fault("It should hold keys and values, like {name: Ada}.")
    made, unread = object.__new__(model), dict(given)
    made.model_fields_set = set()
    for name, key in model.model_fields.items():
        written = key.alias or name
        is_stated = written in unread
        if not is_stated and key.is_required():
            raise Fault(f"'{written.replace('_', ' ')}' is missing.", (written,))
        value = unread.pop(written) if is_stated else key.new_default()
        if is_stated or key.own.stated.get("validate_default"):
            check = _within(key.check, validators.get(name, []), "before", "after", "wrap")
            value = at(written, check, value)
        vars(made)[name] = value
        if is_stated:
            made.model_fields_set.add(name)
    for written in unread:
        raise Fault(f"'{written}' is not a key here.", (str(written),))
    return made
