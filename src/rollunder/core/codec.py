"""Turns a fight's state into JSON values and back, as each game's `saved.py` declares it.

A declaration is the file format. Tags and key names are never changed: when a class or an
attribute is renamed or moved, its declaration is pointed at the new one.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field
from functools import cached_property
from operator import attrgetter
from typing import Any, Final, NamedTuple

from rollunder.core.errors import Malformed

TAG: Final = "$"
REQUIRED: Final = object()  # in place of a key's default
_PLAIN: Final = frozenset({bool, int, float, str, type(None)})
_declared: dict[type, Record] = {}


class Undeclared(ValueError):
    """A record, key or value that the declarations do not allow."""


class Key(NamedTuple):
    """One saved field. `kind` is its value's type, such as `int` or `Act | None`."""

    name: str
    kind: Any
    attribute: str = ""  # if not `name`. 'field.mapped' is in one of the record's `parts`
    default: Any = REQUIRED  # for a key that older files lack: the value that means "as before"

    @property
    def path(self) -> str:
        return self.attribute or self.name

    def checked(self, value: Any) -> Any:
        """Compiled classes refuse a value of the wrong type, so uncompiled ones must too."""
        if not isinstance(value, (int, float) if self.kind is float else self.kind):
            raise Undeclared(f"'{self.name}' cannot be {value!r}.")
        return value

    def must_be_in(self, record: str, saved: Mapping[str, Any]) -> None:
        if self.name not in saved and self.default is REQUIRED:
            raise Undeclared(f"{record} lacks its key '{self.name}'.")


def _refuse_unknown(record: str, saved: Mapping[str, Any], known: Iterable[str]) -> None:
    if unknown := saved.keys() - known:
        raise Undeclared(f"{record} has no key '{min(unknown)}'.")


def keys(kind: Any, *names: str, default: Any = REQUIRED) -> list[Key]:
    """Declares several keys of one type, each held in the attribute of its own name."""
    return [Key(name, kind, default=default) for name in names]


@dataclass(frozen=True)
class Record:
    """How one class is saved."""

    tag: str
    holder: type
    keys: Sequence[Key]
    unsaved: Sequence[str] = ()  # attributes that are derived, or that last for one command
    blank: Callable[[], Any] | None = None  # makes one to fill in, if `holder()` cannot
    parts: Mapping[str, Callable[[], Any]] = field(default_factory=dict)  # makers, by attribute
    when: Mapping[str, Any] = field(default_factory=dict)  # tells apart classes with one tag
    dropped: Sequence[str] = ()  # keys of older files that this class has no use for

    def __post_init__(self) -> None:
        _declared[self.holder] = self

    @cached_property
    def _readers(self) -> list[tuple[Key, Callable[[Any], Any]]]:
        return [(key, attrgetter(key.path)) for key in self.keys]

    @cached_property
    def known(self) -> frozenset[str]:
        return frozenset([TAG, *self.when, *self.dropped, *(key.name for key in self.keys)])

    def encode(self, record: Any) -> dict[str, Any]:
        saved = {TAG: self.tag, **self.when}
        for key, read in self._readers:
            value = read(record)
            plain = type(value) is key.kind and key.kind in _PLAIN  # most are, and need no more
            saved[key.name] = value if plain else encode(key.checked(value))
        return saved

    def fits(self, saved: Mapping[str, Any]) -> bool:
        return saved[TAG] == self.tag and self.when.items() <= saved.items()


@dataclass(frozen=True)
class PlainRecord:
    """How a dataclass is saved as a JSON object with no tag, as a command and its dice are."""

    name: str
    holder: type
    keys: Sequence[Key]
    within: Mapping[str, PlainRecord] = field(default_factory=dict)  # by key: what it holds

    def encode(self, value: Any) -> Any:
        """Takes one such object, a list of them, or None. So does `decode`."""
        if isinstance(value, list):
            return [self.encode(item) for item in value]
        if value is None:
            return None
        saved = {key.name: key.checked(getattr(value, key.path)) for key in self.keys}
        return saved | {name: inner.encode(saved[name]) for name, inner in self.within.items()}

    def decode(self, saved: Any) -> Any:
        if isinstance(saved, list):
            return [self.decode(item) for item in saved]
        if not isinstance(saved, dict):
            return saved  # None, or else a value that its key refuses
        _refuse_unknown(self.name, saved, (key.name for key in self.keys))
        values = {}
        for key in self.keys:
            key.must_be_in(self.name, saved)
            value = saved[key.name] if key.name in saved else copy(key.default)
            inner = self.within.get(key.name)
            values[key.path] = key.checked(inner.decode(value) if inner else value)
        return self.holder(**values)


def encode(value: Any) -> Any:
    """Lists stay lists. Anything else that holds values becomes an object tagged with `$`."""
    if type(value) in _PLAIN:
        return value
    if isinstance(value, list):
        return [encode(item) for item in value]
    if isinstance(value, tuple):
        return {TAG: "tuple", "items": [encode(item) for item in value]}
    if isinstance(value, dict):
        return {TAG: "dict", "items": [[encode(k), encode(v)] for k, v in value.items()]}
    if type(value) not in _declared:
        raise Undeclared(f"No game's saved.py declares {type(value).__name__}.")
    return _declared[type(value)].encode(value)


@dataclass(frozen=True)
class SaveFormat:
    """All that one game saves.

    A sheet is saved with the edition of the rules that it was written for. When the rules come to
    derive another figure from the same sheet, a function is added to `sheet_upgrades`: it rewrites
    a sheet of the edition before, so that it goes on giving the figures that it gave then.
    """

    state: Record
    fighter: Record
    records: Sequence[Record]  # whatever the state and the fighters hold
    sheet_upgrades: Sequence[Callable[[dict[str, Any]], dict[str, Any]]] = ()

    @property
    def edition(self) -> int:
        return len(self.sheet_upgrades) + 1

    def upgraded(self, sheet: dict[str, Any], edition: int) -> dict[str, Any]:
        if edition > self.edition:
            raise Malformed(
                "This fight was saved by a newer Rollunder. Update Rollunder to open it."
            )
        for upgrade in self.sheet_upgrades[edition - 1 :]:
            sheet = upgrade(sheet)
        return sheet

    def decode_state(self, saved: Mapping[str, Any], blank: Any, fighters: Iterable[Any]) -> Any:
        """`blank` is from `Game.new_state`, and `fighters` are from `decode_fighter`."""
        state = self._fill(self.state, blank.copy(), {**saved, "fighters": []})
        state.fighters.extend(fighters)
        return state

    def decode_fighter(self, saved: Mapping[str, Any], fresh: Any) -> Any:
        """`fresh` is newly made from its sheet."""
        fighter = self._fill(self.fighter, fresh.copy(), saved)
        fighter.take_sheet(fresh)
        return fighter

    def decode(self, value: Any) -> Any:
        if isinstance(value, list):
            return [self.decode(item) for item in value]
        if not isinstance(value, dict):
            return value
        if value[TAG] == "tuple":
            return tuple(self.decode(value["items"]))
        if value[TAG] == "dict":
            return dict(self.decode(value["items"]))
        for record in self.records:
            if record.fits(value):
                return self._fill(record, (record.blank or record.holder)(), value)
        raise Undeclared(f"There is no such record as {value[TAG]}.")

    def _fill(self, record: Record, target: Any, saved: Mapping[str, Any]) -> Any:
        if not record.fits(saved):
            raise Undeclared(f"{saved[TAG]} is in the place of {record.tag}.")
        _refuse_unknown(record.tag, saved, record.known)
        for attribute, make in record.parts.items():  # anew, as copies may share the old one
            setattr(target, attribute, make())
        for key in record.keys:
            key.must_be_in(record.tag, saved)
            value = self.decode(saved[key.name] if key.name in saved else encode(key.default))
            part, _, attribute = key.path.rpartition(".")
            setattr(attrgetter(part)(target) if part else target, attribute, key.checked(value))
        return target
