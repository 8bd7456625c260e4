"""Checks a value against a type's annotation, and says in plain words what is wrong with it."""

from __future__ import annotations

import operator
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from rollunder.core.errors import Invalid
from rollunder.core.names import suggestion
from rollunder.formats.declarations import BOUNDS, Declared, Validator

Check = Callable[[Any], Any]
"""Gives the value as it is to be kept, or raises `Fault`."""

_COMPARISONS = {
    "gt": (operator.gt, "{} should be more than {:,g}."),
    "ge": (operator.ge, "{} is below the least allowed, {:,g}."),
    "le": (operator.le, "{} is past the limit of {:,g}."),
}


class Fault(Exception):
    """`path` grows as it passes up through whatever holds the value."""

    def __init__(self, cause: str, path: tuple[str | int, ...] = ()) -> None:
        self.cause, self.path = cause, path
        self.names_its_key = bool(path)


def at(step: Any, check: Check, value: Any) -> Any:
    try:
        return check(value)
    except Fault as fault:
        fault.path = (step if isinstance(step, str | int) else str(step), *fault.path)
        raise


def check_of(annotation: Any, first: Sequence[Declared] = ()) -> Check:
    """The bounds that are stated `first` apply to the bare type, within any validators."""
    bare, *marks = get_args(annotation) if get_origin(annotation) is Annotated else [annotation]
    check = _bare_check(bare)
    for mark in (*first, *marks):
        if isinstance(mark, Validator):
            check = validated(check, mark)
        elif isinstance(mark, Declared):
            for bound in BOUNDS:
                if bound in mark.stated:
                    check = _bounded(check, bound, mark.stated[bound], bare)
        else:
            raise TypeError(f"{mark!r} is not from `formats.declarations`.")
    return check


def validated(check: Check, validator: Validator) -> Check:
    run = partial(_run, validator.function)
    if validator.mode == "before":
        return lambda value: check(run(value))
    if validator.mode == "after":
        return lambda value: run(check(value))
    return lambda value: run(value, check)


def _run(function: Callable[..., Any], *arguments: Any) -> Any:
    try:
        return function(*arguments)
    except ValueError as error:
        problem = error.args[0]
        if isinstance(problem, Invalid) and problem.path:
            raise Fault(problem.cause, problem.path) from None
        raise Fault(str(problem)) from None


def _bare_check(annotation: Any) -> Check:
    origin, parts = get_origin(annotation), get_args(annotation)
    if origin in (Union, UnionType):
        return partial(_any_of, parts, [check_of(one) for one in parts if one is not NoneType])
    if origin is Literal:
        return partial(_one_of, parts)
    if origin is list:
        return partial(_list, check_of(parts[0]))
    if origin is dict:
        return partial(_mapping, check_of(parts[0]), check_of(parts[1]))
    check: Check | None = _PLAIN.get(annotation) or getattr(annotation, "checked", None)
    if check is None:
        raise TypeError(f"A key cannot be of the type {annotation}.")
    return check


def _any_of(types: tuple[Any, ...], checks: list[Check], value: Any) -> Any:
    if type(value) in _KEPT_AS_THEY_ARE and type(value) in types:
        return value
    faults = []
    for check in checks:
        try:
            return check(value)
        except Fault as fault:
            faults.append(fault)
    raise faults[0]


def _one_of(choices: tuple[str, ...], value: Any) -> Any:
    if value not in choices:
        raise Fault(f"'{value}' is not known.{suggestion(str(value), choices)}")
    return value


def _list(check: Check, value: Any) -> list[Any]:
    if not isinstance(value, list | tuple):
        raise Fault("It should be a list.")
    return [at(position, check, item) for position, item in enumerate(value)]


def _mapping(check_key: Check, check: Check, value: Any) -> dict[Any, Any]:
    if not isinstance(value, Mapping):
        raise Fault("It should hold keys and values, like {fray: 60}.")
    return {at(key, check_key, key): at(key, check, part) for key, part in value.items()}


def _text(value: Any) -> str:
    if not isinstance(value, str):
        raise Fault("It should be text.")
    return value


def _whole(value: Any) -> int:
    with suppress(ValueError):
        if isinstance(value, str) and value.isascii():
            return int(re.sub(r"(?<=[0-9])\.0+$", "", value.strip()))
    if isinstance(value, int) or (isinstance(value, float) and value.is_integer()):
        return int(value)
    raise Fault("It should be a whole number.")


def _number(value: Any) -> float:
    with suppress(ValueError, OverflowError):
        if isinstance(value, int | float) or (isinstance(value, str) and value.isascii()):
            return float(value)
    raise Fault("It should be a number.")


def _flag(value: Any) -> bool:
    if not isinstance(value, bool):
        raise Fault("It should be true or false.")
    return value


_PLAIN: dict[Any, Check] = {str: _text, int: _whole, float: _number, bool: _flag}
_KEPT_AS_THEY_ARE = (NoneType, *_PLAIN)
_PLAIN[Any] = lambda value: value


def _bounded(check: Check, bound: str, limit: int, annotation: Any) -> Check:
    if bound in _COMPARISONS:
        return partial(_compared, check, bound, limit)
    if bound == "min_length":
        return partial(_long_enough, check, limit)
    return partial(_short_enough, check, limit, get_origin(annotation))


def _compared(check: Check, bound: str, limit: int, given: Any) -> Any:
    value = check(given)
    holds, cause = _COMPARISONS[bound]
    if value is not None and not holds(value, limit):
        raise Fault(cause.format(given, limit))
    return value


def _long_enough(check: Check, least: int, given: Any) -> Any:
    value = check(given)
    if value is not None and len(value) < least:
        raise Fault(f"It needs at least {least} {'entry' if least == 1 else 'entries'}.")
    return value


def _short_enough(check: Check, most: int, holder: type | None, given: Any) -> Any:
    """A list or mapping that is too long is refused before any of it is read."""
    if holder is list and isinstance(given, list | tuple) and len(given) > most:
        raise Fault(f"{len(given)} entries are past the limit of {most:,}.")
    if holder is dict and isinstance(given, Mapping) and len(given) > most:
        raise Fault(f"Its entries are past the limit of {most:,}.")
    value = check(given)
    if isinstance(value, str):
        if not value.isascii() and re.search("[\ud800-\udfff]", value):
            raise Fault("It should be text that is valid Unicode.")
        if len(value) > most:
            raise Fault(f"The text is past the limit of {most:,} characters.")
    elif value is not None and len(value) > most:  # a reader has made it longer
        raise Fault(f"{len(value)} entries are past the limit of {most:,}.")
    return value
