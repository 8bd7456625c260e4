"""A fight's state as JSON values, for the save file and for worker processes."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from rollunder.core.game import AnyGame, Spec
from rollunder.core.state import State

_UNSAVED = {"card", "sheet", "rules", "dice", "events", "logging"}
_PLAIN = (bool, int, float, str, type(None))
_saved_fields: dict[type, list[str]] = {}


def saved_fields(record: object) -> list[str]:
    kind = type(record)
    if kind not in _saved_fields:
        # A compiled class has no __dict__.
        names = getattr(kind, "__mypyc_attrs__", None) or vars(record)
        _saved_fields[kind] = sorted(n for n in names if n not in _UNSAVED and n[0] != "_")
    return _saved_fields[kind]


def encode(value: Any) -> Any:
    """Lists stay lists. Anything else that holds values becomes an object tagged with `$`."""
    if isinstance(value, _PLAIN):
        return value
    if isinstance(value, list):
        return [encode(item) for item in value]
    if isinstance(value, tuple):
        return {"$": "tuple", "items": [encode(item) for item in value]}
    if isinstance(value, dict):
        return {"$": "dict", "items": [[encode(k), encode(v)] for k, v in value.items()]}
    fields = {name: encode(getattr(value, name)) for name in saved_fields(value)}
    return {"$": type(value).__name__, **fields}


def _decode(value: Any, records: dict[str, type]) -> Any:
    if isinstance(value, list):
        return [_decode(item, records) for item in value]
    if not isinstance(value, dict):
        return value
    if value["$"] == "tuple":
        return tuple(_decode(value["items"], records))
    if value["$"] == "dict":
        return dict(_decode(value["items"], records))
    return _fill(records[value["$"]](), value, records)


def _fill(record: Any, saved: dict[str, Any], records: dict[str, type]) -> Any:
    """A field that the save lacks keeps its default, so adding one needs no migration."""
    for name, value in saved.items():
        if name != "$":
            setattr(record, name, _decode(value, records))
    return record


def decode(
    game: AnyGame, blank: State[Any], saved: dict[str, Any], fresh: Callable[[int], Any]
) -> State[Any]:
    """`blank` is from `Game.new_state`; `fresh` gives a newly made fighter by index."""
    records = {record.__name__: record for record in game.records}
    state: State[Any] = _fill(blank.copy(), {**saved, "fighters": []}, records)
    for index, fields in enumerate(saved["fighters"]):
        model = fresh(index)
        fighter = _fill(model.copy(), fields, records)
        fighter.take_sheet(model)
        state.fighters.append(fighter)
    return state


@dataclass(frozen=True)
class Snapshot:
    """All that it takes to go on with a fight elsewhere. It can be pickled."""

    game: AnyGame
    setup: Spec
    sheets: list[Spec]
    saved: dict[str, Any]

    @classmethod
    def of(cls, game: AnyGame, setup: Spec, state: State[Any]) -> Snapshot:
        return cls(game, setup, [fighter.card.spec for fighter in state.fighters], encode(state))

    def restore(self) -> State[Any]:
        game, blank = self.game, self.game.new_state(self.setup)
        return decode(
            game, blank, self.saved, lambda at: game.new_fighter(blank, at, self.sheets[at])
        )
