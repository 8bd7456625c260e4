"""Forms made from the schemas. Each control is drawn from the draft, and writes straight to it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from rollunder.core.errors import Invalid
from rollunder.core.game import Spec
from rollunder.core.names import fold
from rollunder.core.notation import span_read
from rollunder.web.prepare import stand_ins
from rollunder.web.prepare.draft import Draft
from rollunder.web.prepare.page import Page, on
from rollunder.web.prepare.shapes import ASIDE, Path, Shape, as_text, encounter_shape
from rollunder.web.prepare.wording import cause_of, label_of
from rollunder.web.ui import controls as ui
from rollunder.web.ui.markup import Child, Node, el, named

UNFILLED = " "  # stored for a box that must be filled: a blank would be dropped, and not refused
_WIDE = ("notes", "description", "order", "judged")
_DICE = ("damage", "healing", "concussion", "stress", "full_auto")
_RANKS = {"flag": 1, "mapping": 2, "group": 2, "records": 2}


@dataclass(frozen=True)
class Slot:
    """A place in the draft. `slot["weapons"][0]` is a place inside it."""

    path: Path
    shape: Shape
    typed: Any
    used: Any = None  # what the fight makes of it, where that is known

    @classmethod
    def top(cls, draft: Draft) -> Slot:
        return cls((), encounter_shape(draft.game.name), draft.data)

    def __getitem__(self, step: str | int) -> Slot:
        typed, used = (_inside(whole, step) for whole in (self.typed, self.used))
        return Slot((*self.path, step), self.shape.inside(step), typed, used)

    def but(self, **changes: Any) -> Slot:
        """The same place, shown with another `help`, `default` or `kind`."""
        return replace(self, shape=replace(self.shape, **changes))

    @property
    def key(self) -> str:
        return str(self.path[-1])

    @property
    def usual(self) -> Any:
        """What holds while its box is empty."""
        return self.shape.default if self.used is None else self.used


def _inside(whole: Any, step: str | int) -> Any:
    if isinstance(whole, list) and isinstance(step, int):
        return whole[step] if step < len(whole) else None
    return whole.get(step) if isinstance(whole, dict) else None


@dataclass
class DraftForm:
    """It keeps no value of its own: every box is drawn from the draft."""

    page: Page
    draft: Draft
    fault: Invalid | None = None
    focus: Path | None = None  # the box that is to take the cursor
    hints: Mapping[str, Sequence[str]] = field(default_factory=dict)  # known names, by key

    def label(self, word: str) -> str:
        return label_of(word, self.draft.game_forms.words)

    # Writing

    def put(self, slot: Slot, value: Any, then: Callable[[Spec], object] | None = None) -> None:
        """Stores a value, or removes it if None. `then` may adjust the group that holds it."""
        typing = slot.path if slot.shape.kind in ("text", "series") else None
        with self.draft.edit(f"changing {self.label(slot.key)}", typing):
            holder = self.draft.holder(slot.path[:-1])
            if value is None:
                holder.pop(slot.key, None)
            else:
                holder[slot.key] = value
                stand_ins.typed_over(holder, slot.key)
            if then is not None:
                then(holder)
            if slot.key == "count" and self.draft.make_room(holder):
                self.page.tell(f"Moved to {as_text(holder['at'])}, where there is room for all.")

    def change(self, words: str, function: Callable[..., object], *arguments: object) -> None:
        """Calls a function that changes the draft. `words` name that step for Undo."""
        with self.draft.edit(words):
            function(*arguments)

    # Single controls

    def field(self, slot: Slot, label: str = "") -> Node:
        shape, label = slot.shape, label or self.label(slot.key)
        if shape.kind == "flag" and shape.default is not None:
            return self.tick(slot, label)
        if shape.kind in ("flag", "choice"):
            return self.choice(slot, label)
        if shape.kind in ("text", "series"):
            return self.text(slot, label)
        heading = el("h3.subtitle", label)
        return el(".stack", heading, ui.note(shape.help), *self.parts(slot), key=slot.key)

    def text(self, slot: Slot, label: str, empty: str | None = None, **more: Any) -> Node:
        """A cleared box stores `empty`, and shows in grey what the fight uses instead."""
        typed = "" if slot.typed == UNFILLED else as_text(slot.typed)
        usual, help = as_text(slot.usual), slot.shape.help
        if typed and slot.used is not None and _squeezed(usual) != _squeezed(typed):
            help = f"Read as {usual}."
        if slot.key in _DICE and (span := span_read(typed)):
            help = f"{span}."
        topic = slot.path[-3] if slot.key == "name" and slot.path[2:] else slot.key
        hints = self.draft.hazard_names if topic == "payload" else self.hints.get(str(topic), ())
        settings: dict[str, Any] = self._common(slot) | {
            "act": on(lambda text: self.put(slot, text if text.strip() else empty)),
            "live": True,
            "help": help,
            "placeholder": usual or None,
            "hints": hints,
            "look": "wide" if slot.key in _WIDE else "",
        }
        return ui.text(label, typed, **settings | more)

    def choice(self, slot: Slot, label: str, take: Callable[[str], object] | None = None) -> Node:
        shape = slot.shape
        options = {word: self.label(word) for word in shape.options}
        options = options or {"True": "Yes", "False": "No"}
        value = as_text(slot.typed)
        if shape.default is not None:
            value = value or as_text(slot.usual)
        elif not shape.required:
            usual = None if value else options.get(as_text(slot.used))
            options = {"": f"As usual: {usual}" if usual else "—", **options}
        act = on(take or (lambda word: self.put(slot, word or None)))
        return ui.choice(label, options, value, act=act, **self._common(slot))

    def menu(
        self, slot: Slot, label: str, options: Mapping[str, str], value: str, empty: Any = None
    ) -> Node:
        """A list of the caller's own. Its blank option stores `empty`."""
        act = on(lambda word: self.put(slot.but(kind="choice"), word or empty))
        return ui.choice(label, options, value, act=act, **self._common(slot))

    def tick(self, slot: Slot, label: str) -> Node:
        ticked = slot.typed if slot.used is None else slot.used
        ticked = slot.shape.default if ticked is None else ticked in (True, "true")
        act = on(lambda word: self.put(slot, word == ui.TICKED))
        return ui.tick(label, ticked, act=act, **self._common(slot))

    def _common(self, slot: Slot) -> dict[str, Any]:
        error = cause_of(self.fault) if self.fault and self.is_at_fault(slot.path) else ""
        return {
            "key": "/".join(map(str, slot.path)),
            "help": slot.shape.help,
            "error": "This is needed." if error and slot.typed == UNFILLED else error,
            "focus": (self.focus or ())[: len(slot.path)] == slot.path or None,
        }

    def is_at_fault(self, path: Path) -> bool:
        """Whether the fault is there, or somewhere inside."""
        steps = self.fault.path[: len(path)] if self.fault else ()
        return [fold(str(step)) for step in steps] == [fold(str(step)) for step in path]

    def own_error(self, slot: Slot) -> Child:
        """For a fault in a whole list or group, which has no one box."""
        if self.fault is None or self.fault.path != slot.path:
            return None
        focus = self.focus == slot.path or None
        return el("p.error", cause_of(self.fault), role="alert", tabindex="-1", focus=focus)

    # Several

    def fields(self, group: Slot, keys: Iterable[str]) -> Iterator[Node]:
        """Boxes first, then ticks, then whatever has parts of its own."""
        slots = [group[key] for key in keys]
        for rank, row in enumerate((".boxes", ".boxes", ".stack")):
            if some := [slot for slot in slots if _RANKS.get(slot.shape.kind, 0) == rank]:
                yield el(row, *map(self.field, some))

    def fold(self, title: str, slots: Iterable[Slot], draw: Callable[[], Iterable[Child]]) -> Node:
        """It opens by itself to show a fault at one of those slots."""
        paths = [slot.path for slot in slots]
        key = (title, paths[0][:-1])
        if any(map(self.is_at_fault, paths)):
            self.page.unfolded.add(key)
        return self.page.fold(title, key, draw)

    def parts(self, slot: Slot) -> Iterator[Child]:
        yield self.own_error(slot)
        if slot.shape.kind == "mapping":
            yield from self._mapping(slot)
        elif slot.shape.kind == "records":
            yield from (self.card(slot, at) for at in range(len(slot.typed or ())))
            words = f"Add to {self.label(slot.key).lower()}"
            yield ui.link_button(words, on(self.change, "adding a row", self.extend, slot, [{}]))
        else:
            yield from self.fields(slot, slot.shape.parts)

    def extend(self, records: Slot, items: Iterable[Spec]) -> None:
        self.draft.holder(records.path[:-1]).setdefault(records.key, []).extend(items)

    def card(
        self, records: Slot, at: int, front: Iterable[Child] = (), rest: Sequence[str] = ()
    ) -> Node:
        """One record: its first boxes, and the `rest` of its keys folded away."""
        record = records[at]
        if not front:
            keys = sorted(record.shape.parts, key=lambda key: key == "stand_in")
            front, rest = self.fields(record, keys[:3]), keys[3:]
        name = as_text(record.typed.get("name")) or f"row {at + 1}"
        remove = on(self.change, f"removing {name}", records.typed.pop, at)
        figures = el(".stack.grow", *self.figures(record, front, rest))
        cross = ui.icon_button("✕", f"Remove {name}", remove, key="remove")
        number = el("span.note", str(at + 1))
        return named(".card", name, number, figures, cross, key=f"{records.key} {at}")

    def figures(self, group: Slot, front: Iterable[Child], rest: Sequence[str]) -> list[Child]:
        slots = [group[key] for key in rest]
        more = self.fold("More figures", slots, lambda: self.fields(group, rest)) if rest else None
        return [*front, self.own_error(group), self.stand_in(stand_ins.labelled(group.typed)), more]

    def stand_in(self, holders: Sequence[Spec]) -> Child:
        """Says which figures are invented, and lets the user vouch for them."""

        def vouch() -> None:
            for holder in holders:
                del holder["stand_in"]

        if not holders:
            return None
        which = holders[0]["stand_in"] if len(holders) == 1 else "some of these figures"
        act = on(self.change, "taking off a stand-in label", vouch)
        return el(".wrap", ui.note(f"Stand-in: {which}."), ui.link_button("My book agrees", act))

    def _mapping(self, slot: Slot) -> Iterator[Child]:
        """Names of the user's own, each with a value. Those that the rules add show in grey."""
        typed, item = slot.typed or {}, slot.shape.inside("")
        known = {fold(name) for name in typed}
        names = [*typed, *(name for name in slot.used or () if fold(name) not in known)]

        def add(name: str) -> None:
            if fold(name) and fold(name) not in map(fold, [*names, ASIDE]):
                needed = {key: UNFILLED for key, part in item.parts.items() if part.required}
                self.put(slot[name.strip()].but(kind="group"), needed if item.parts else UNFILLED)

        def row(name: str) -> Node:
            one = slot[name]
            if item.parts:
                control = self.field(one, name)
            else:  # a name that has just been added takes the cursor
                empty, focus = UNFILLED if name in typed else None, one.typed == UNFILLED
                control = self.text(one, name, empty, **({"focus": True} if focus else {}))
            drop = on(self.put, one.but(kind="group"), None)
            remove = ui.icon_button("✕", f"Remove {name}", drop)
            look = ".card.wide" if item.parts else ".pair"
            return el(look, control, remove if name in typed else None, key=name)

        label, hints = f"Add to {self.label(slot.key).lower()}", self.hints.get(slot.key, ())
        adder = ui.text(label, act=on(add), placeholder="Its name", hints=hints)
        yield el(".boxes", *map(row, names), el("", adder, key="adder"))


def _squeezed(text: str) -> str:
    """Without the differences of spelling that change no figure."""
    return "".join(letter for letter in text.casefold() if letter not in " ,/+")
