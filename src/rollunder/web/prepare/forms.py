"""Forms made from the schemas. They edit plain values in place, and the schemas judge them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from nicegui import ui
from pydantic import BaseModel

from rollunder.core.errors import Invalid
from rollunder.core.game import Spec
from rollunder.core.names import fold
from rollunder.web.prepare.shapes import Key, as_text, keys_of
from rollunder.web.prepare.widgets import icon_button, labelled, quiet_button, section

Path = tuple[str | int, ...]
_WIDE = ("notes", "description", "order", "judged")
_LABELS = {
    "at": "Place on the map",
    "arrives": "Arrives in round",
    "automatic": "Played by tactics",
    "count": "How many",
    "player": "Player's character",
    "stand_in": "Stand-in figures",
}


@dataclass(frozen=True)
class Spot:
    """One key's place in the data."""

    holder: Spec
    key: Key
    path: Path  # with the key last

    @property
    def value(self) -> Any:
        return self.holder.get(self.key.name)

    @property
    def topic(self) -> str:
        """Its key, or for a record's name the key of the list."""
        return str(self.path[-3] if self.key.name == "name" and self.path[2:] else self.key.name)

    def container(self, empty: Any) -> Any:
        if not isinstance(self.value, type(empty)):
            self.holder[self.key.name] = empty
        return self.value

    def inner(self, key: Key) -> Spot:
        return Spot(self.container({}), key, (*self.path, key.name))


@dataclass
class Form:
    changed: Callable[[], None]
    words: Mapping[str, str] = field(default_factory=dict)  # for keys and choices, a game's own
    offers: Mapping[str, Sequence[str]] = field(default_factory=dict)  # known names, by key
    _boxes: list[tuple[Path, ui.input | ui.select]] = field(default_factory=list)
    _fault: Invalid | None = None

    def label(self, word: str) -> str:
        return label_of(word, self.words)

    def put(self, spot: Spot, value: Any) -> None:
        if value in (None, "", []):
            spot.holder.pop(spot.key.name, None)
        else:
            spot.holder[spot.key.name] = value
        for path, box in list(self._boxes):  # one figure may be shown in two places
            if path == spot.path and not box.is_deleted:
                box.value = value
        self.changed()

    def show_fault(self, fault: Invalid | None) -> None:
        """Under the box that it is about, whenever that is drawn."""
        self._fault = fault
        self._boxes[:] = [(path, box) for path, box in self._boxes if not box.is_deleted]
        for path, box in self._boxes:
            box.error = self._fault_at(path)

    def _fault_at(self, path: Path) -> str | None:
        if self._fault is None:
            return None
        steps = [fold(str(step)) for step in self._fault.path[: len(path)]]
        return _split(self._fault)[1] if steps == [fold(str(step)) for step in path] else None

    def fields(
        self, holder: Spec, schema: type[BaseModel], names: Iterable[str], path: Path = ()
    ) -> None:
        """Boxes first, then ticks, then whatever has parts of its own."""
        keys = [keys_of(schema)[name] for name in names]
        rank = {"flag": 1, "mapping": 2, "group": 2, "records": 2}
        for wanted in range(3):
            row = [key for key in keys if rank.get(key.shape.kind, 0) == wanted]
            if row:
                with ui.element().classes("prep-fields" if wanted < 2 else "prep-stack"):
                    for key in row:
                        self.field(Spot(holder, key, (*path, key.name)))

    def field(self, spot: Spot, label: str = "") -> None:
        label, shape = label or self.label(spot.key.name), spot.key.shape
        if shape.kind == "flag" and spot.key.default is not None:
            self.tick(spot, label)
        elif shape.kind == "flag" or shape.options:
            self.choice(spot, label)
        elif shape.kind == "text" and spot.topic in self.offers:
            self.known_or_typed(spot, label)
        elif shape.kind in ("text", "series"):
            self.text(spot, label)
        else:
            with ui.element().classes("prep-stack"):
                ui.label(label).classes("prep-subtitle")
                if spot.key.help:
                    ui.label(spot.key.help).classes("prep-help")
                self.parts(spot)

    def parts(self, spot: Spot) -> None:
        shape = spot.key.shape
        if shape.kind == "mapping":
            self.mapping(spot)
        elif shape.kind == "records":
            self.records(spot)
        elif shape.schema is not None:
            self.fields(spot.container({}), shape.schema, keys_of(shape.schema), spot.path)

    def text(self, spot: Spot, label: str) -> ui.input:
        box = ui.input(
            label,
            value=as_text(spot.value),
            placeholder=as_text(spot.key.default),
            on_change=lambda event: self.put(spot, event.value),
        ).props("autocomplete=off")
        self._dress(box, spot)
        return box.classes("prep-wide" if spot.key.name in _WIDE else "")

    def choice(self, spot: Spot, label: str) -> ui.select:
        shape, usual = spot.key.shape, spot.key.default
        options: dict[Any, str] = {word: self.label(word) for word in shape.options}
        options = options or {True: "Yes", False: "No"}
        several = shape.kind == "series"
        value = usual if spot.value is None else spot.value
        box = ui.select(
            options,
            label=label,
            value=[v for v in value or [] if v in options] if several else _known(value, options),
            multiple=several,
            clearable=usual is None,
            on_change=lambda event: self.put(spot, event.value),
        ).props("options-dense")
        self._dress(box, spot)
        return box

    def known_or_typed(self, spot: Spot, label: str) -> None:
        names = list(dict.fromkeys([*self.offers[spot.topic], *filter(None, [spot.value])]))
        box = ui.select(
            names,
            label=label,
            value=spot.value,
            new_value_mode="add-unique",
            clearable=True,
            on_change=lambda event: self.put(spot, event.value),
        )
        self._dress(box.props("options-dense"), spot)

    def tick(self, spot: Spot, label: str) -> None:
        ticked = spot.key.default if spot.value is None else spot.value in (True, "true")
        with ui.element().classes("prep-tick"):
            box = ui.checkbox(label, value=ticked).props("dense")
            box.on_value_change(lambda event: self.put(spot, bool(event.value)))
            ui.label(spot.key.help).classes("prep-help")

    def _dress(self, box: ui.input | ui.select, spot: Spot) -> None:
        box.without_auto_validation().props("dense outlined stack-label no-error-icon")
        if spot.key.help:
            box.props["hint"] = spot.key.help
        else:
            box.props("hide-bottom-space")
        box.error = self._fault_at(spot.path)
        self._boxes.append((spot.path, box))

    def mapping(self, spot: Spot) -> None:
        """Names of the user's own, each with a value."""
        entries, inner = spot.container({}), spot.key.shape.inner
        assert inner is not None
        noun = self.label(spot.key.name).lower()

        def draw(newest: str = "") -> None:
            with rows.clear():
                for name in entries:
                    one = spot.inner(Key(name, inner))
                    with ui.element().classes(
                        "prep-wide prep-card" if inner.schema else "prep-pair"
                    ):
                        if inner.schema:
                            self.field(one, name)
                        else:
                            self.text(one, name).props("autofocus" if name == newest else "")
                        icon_button("close", f"Remove {name}", partial(drop, name))

        def drop(name: str) -> None:
            entries.pop(name, None)
            draw()
            self.changed()

        def add() -> None:
            if name := adder.value.strip():
                name = next((other for other in entries if fold(other) == fold(name)), name)
                entries.setdefault(name, {} if inner.schema else "")
                adder.value = ""
                draw(name)

        rows = ui.element().classes("prep-fields")
        draw()
        with ui.element().classes("prep-line"):
            adder = ui.input(
                f"Add to {noun}",
                placeholder="Its name",
                autocomplete=[*self.offers.get(spot.topic, ())],
            )
            adder.props("dense outlined stack-label").on("keydown.enter", add)
            labelled(quiet_button("Add", add, "add"), f"Add this to {noun}")

    def records(
        self,
        spot: Spot,
        front: Callable[[Spec, Path], Iterable[str]] | None = None,
        blank: Callable[[], Spec] | None = dict,
    ) -> None:
        """A card for each. `front` draws its first boxes, and gives the keys left for 'More'."""
        items, schema = spot.container([]), spot.key.shape.schema
        assert schema is not None
        front = front or partial(self._first_boxes, schema)

        def draw() -> None:
            with cards.clear():
                for at, item in enumerate(items):
                    with ui.element().classes("prep-card"):
                        with ui.element().classes("prep-stack"):
                            path = (*spot.path, at)
                            if rest := list(front(item, path)):
                                section(
                                    "More figures", partial(self.fields, item, schema, rest, path)
                                )
                        name = item.get("name") or f"number {at + 1}"
                        icon_button(
                            "close", f"Remove {name}", partial(edit, partial(items.pop, at))
                        )

        def edit(change: Callable[[], object]) -> None:
            change()
            draw()
            self.changed()

        cards = ui.element().classes("prep-stack")
        draw()
        if blank is not None:
            label = f"Add to {self.label(spot.key.name).lower()}"
            quiet_button(label, lambda: edit(lambda: items.append(blank())), "add")

    def _first_boxes(self, schema: type[BaseModel], item: Spec, path: Path) -> list[str]:
        names = sorted(keys_of(schema), key=lambda name: name == "stand_in")
        self.fields(item, schema, names[:3], path)
        return names[3:]


def spot_of(
    holder: Spec, schema: type[BaseModel], name: str, path: Path = (), **changes: Any
) -> Spot:
    """`changes` replace the key's `help`, `default` or `shape`."""
    return Spot(holder, replace(keys_of(schema)[name], **changes), (*path, name))


def label_of(word: str, words: Mapping[str, str]) -> str:
    plain = word.replace("_", " ").replace("-", " ")
    return words.get(word) or _LABELS.get(word) or plain[:1].upper() + plain[1:]


def in_words(fault: Invalid, words: Mapping[str, str]) -> str:
    """With its box named as the form names it."""
    key, cause = _split(fault)
    return f"{label_of(key, words)}: {cause}" if key else cause


def _split(fault: Invalid) -> tuple[str, str]:
    """The key with which its cause begins, if any, and the rest."""
    key = next((step for step in reversed(fault.path) if isinstance(step, str)), "")
    if fault.cause.startswith(f"'{key}' is missing"):
        return key, "This is needed."
    cause = fault.cause.removeprefix(f"{key}: ")
    return (key if cause != fault.cause else ""), cause


def _known(value: Any, options: Mapping[Any, str]) -> Any:
    return value if isinstance(value, str | bool) and value in options else None
