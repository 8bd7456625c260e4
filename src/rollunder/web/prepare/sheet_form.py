"""One fighter's form: what a minor enemy needs, with everything else folded away."""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from rollunder.core.errors import Invalid
from rollunder.core.game import Catalog
from rollunder.encounters.enlisting import checked_sheet
from rollunder.formats.portrait import portrait_from
from rollunder.web.prepare.draft_page import DraftPage
from rollunder.web.prepare.finder import find, from_catalog
from rollunder.web.prepare.forms import DraftForm, Slot
from rollunder.web.prepare.game_forms import module_for
from rollunder.web.prepare.page import on
from rollunder.web.prepare.shapes import without_blanks
from rollunder.web.prepare.tactics_form import tactics_boxes
from rollunder.web.prepare.wording import place_of
from rollunder.web.table.character_sheet import character_sheet
from rollunder.web.ui import controls as ui
from rollunder.web.ui.markup import Child, Node, button, el
from rollunder.web.ui.portrait import portrait_chooser

_FIRST = ("name", "count", "player")
_AT_THE_TABLE = (
    "dice",
    "arrives",
    "at",
    "height",
    "notes",
    "hidden",
    "unaware",
    "open_sheet",
    "self_service",
    "advice",
    "automatic",
)


@dataclass(frozen=True)
class SheetLayout:
    """How a game lays out a fighter's form. Its `prepare` module calls it LAYOUT."""

    health: str  # the sheet's key for it
    essentials: Callable[[SheetForm], Iterable[Child]]  # the boxes for health, armor and attacks
    essential_keys: Sequence[str]  # which keys those are
    sections: Mapping[str, Sequence[str]]  # any key that is not placed goes under "Other"
    hints: Callable[[Catalog], Mapping[str, Sequence[str]]]  # the names that a key often holds
    unused: Callable[[Slot], Sequence[str]] = lambda sheet: ()  # keys that this sheet cannot have


class SheetForm:
    """A dialog. It edits the sheet where it lies in the draft, so nothing is only on the screen."""

    form: DraftForm
    sheet: Slot
    fighter: Any  # as the fight would have it, or None while the sheet is at fault

    def __init__(self, page: DraftPage, side: str, position: int, *, new: bool = False) -> None:
        self.page, self.draft = page, page.draft
        self._layout: SheetLayout = module_for(page.draft.game).LAYOUT
        self._side, self._position, self._new = side, position, new
        self._before = copy.deepcopy(self.draft.sides[side][position])
        self._steps_before = len(self.draft.done)
        self.draft.end_typing()
        self._undone_before = [*self.draft.undone]
        self._insisting = not new  # a blank form is not scolded for being blank

    def __call__(self) -> Node:
        draft = self.draft
        slot = Slot.top(draft)["sides"][self._side][self._position]
        worked = draft.worked_out(slot.typed)
        fault = self._fault(slot, worked.fault)
        if fault and not self._insisting and " is missing" in fault.cause:
            fault = None
        focus = self.page.form.focus or (None if slot.typed.get("name") else (*slot.path, "name"))
        self.form = DraftForm(self.page, draft, fault, focus, self._layout.hints(draft.catalog))
        tactics = draft.data.get("tactics", {}).get(self._side, {}) | worked.spec.get("tactics", {})
        self.sheet = replace(slot, used=worked.spec | {"tactics": tactics})
        self.fighter = worked.fighter
        sheet = (
            None
            if worked.fault
            else character_sheet(draft.game, worked.state, worked.fighter, with_notes=True)
        )
        waiting = "Derived figures show here once the fighter is complete." if worked.fault else ""
        if worked.fault and worked.fault.path:
            waiting += f" Next: {place_of(worked.fault.path, slot.typed, draft.game_forms.words)}."
        heading = el("h3.heading", "Worked out")
        aside = el("aside.stack", heading, sheet, ui.note(waiting), aria_label="Worked out")
        cause = draft.in_words(Invalid(fault.cause, fault.path[3:]), slot.typed) if fault else ""
        # Only this dialog's own steps: an earlier one could take the fighter from under it.
        redoable = [] if draft.undone == self._undone_before else draft.undone
        foot = [
            ui.alert(cause),
            *self.page.undo_and_redo(draft.done[self._steps_before :], redoable),
            button("Cancel", on(self._cancel)),
            button("Done", on(self._done), "primary"),
        ]
        body = el(".prep-sheet", el(".stack", *self._boxes()), aside)
        return ui.dialog("Fighter", on(self._close), body, foot=foot, look="large")

    def _fault(self, slot: Slot, own: Invalid | None) -> Invalid | None:
        """Its own, or one that shows only beside the others, such as a name that is taken."""
        if own is not None:
            return Invalid(own.cause, slot.path + own.path)
        fault = self.page.form.fault
        return fault if fault and fault.path[:3] == slot.path else None

    def _boxes(self) -> Iterator[Child]:
        form, sheet = self.form, self.sheet
        name = form.text(sheet["name"], "Name", look="double")
        yield el(".boxes", name, *(form.field(sheet[key].but(help="")) for key in _FIRST[1:]))
        yield self._portrait()
        yield form.stand_in([sheet.typed] if sheet.typed.get("stand_in") else [])
        yield el(".stack", *self._layout.essentials(self))
        sections = {
            "At the table": _AT_THE_TABLE,
            "Tactics": ("tactics",),
            "Gear and counters": ("gear", "counters"),
            **self._layout.sections,
        }
        placed = {*_FIRST, "portrait", *self._layout.essential_keys}.union(*sections.values())
        sections["Other"] = [key for key in sheet.shape.parts if key not in placed]
        folds = [
            form.fold(title, [sheet[key] for key in keys], partial(self._section, keys))
            for title, keys in sections.items()
            if keys
        ]
        yield el("", *folds)

    def _portrait(self) -> Node:
        slot = self.sheet["portrait"].but(kind="group")  # each choice is a step, unlike typing
        choose = on(lambda _, content: self.form.put(slot, portrait_from(content)))
        chooser = portrait_chooser(str(slot.used or ""), choose, on(self.form.put, slot, None))
        clear = ui.link_button("Clear it", on(self.form.put, slot, None))
        error = self.form.own_error(slot)
        return el(".stack", chooser, error, clear if error else None)

    def _section(self, keys: Sequence[str]) -> Iterator[Child]:
        if keys == ("tactics",):
            shared = self.draft.data.get("tactics", {}).get(self._side, {})
            yield from tactics_boxes(self.form, self.sheet["tactics"], shared)
            return
        unused = self._layout.unused(self.sheet)
        yield from self.form.fields(self.sheet, [key for key in keys if key not in unused])
        for key in keys:
            if key in self.draft.catalog:
                yield self.catalog_button(f"Find {key}", key, partial(self._add_gear, key))

    # For the games' own parts of the form

    def catalog_button(self, label: str, section: str, take: Callable[[str], object]) -> Node:
        def taken(name: str) -> None:
            self.form.change(f"taking {name}", take, name)

        offers = partial(from_catalog, self.draft.catalog, section, taken)
        return ui.link_button(label, on(find, self.page, label, offers))

    def gear(self, key: str, name: str) -> Any:
        """What a sheet holds under that key when it names just that entry of the catalog."""
        bare = {"name": name, self._layout.health: 1, key: [name]}
        return checked_sheet(self.draft.game, bare, self.draft.catalog)[key]

    def attacks(self, boxes: Callable[[Slot], tuple[Iterable[Child], Sequence[str]]]) -> Node:
        """`boxes` gives a weapon's first boxes, and the keys that are left for 'More figures'."""
        weapons = self.sheet["weapons"]
        cards = [
            self.form.card(weapons, at, *boxes(weapons[at]))
            for at in range(len(weapons.typed or ()))
        ]
        heading = el(
            ".wrap",
            el("h3.subtitle.grow", "Attacks"),
            self.catalog_button("Find a weapon", "weapons", partial(self._add_gear, "weapons")),
            ui.link_button("Add an attack", on(self.form.change, "adding an attack", self._attack)),
        )
        return el(".stack", heading, self.form.own_error(weapons), *cards)

    def _attack(self) -> None:
        attack = self.draft.game_forms.blank_attack()
        weapons = self.sheet.typed.setdefault("weapons", [])
        if any(weapon.get("name") == attack["name"] for weapon in weapons):
            attack["name"] += f" {len(weapons) + 1}"
        weapons.append(attack)

    def _add_gear(self, key: str, name: str) -> None:
        if key == "weapons":
            self.draft.drop_blank_attack(self.sheet.typed)
        self.form.extend(self.sheet[key], self.gear(key, name))

    # Leaving

    def _done(self) -> None:
        self._insisting = True
        own = self.draft.worked_out(self.sheet.typed).fault
        if fault := self._fault(self.sheet, own):
            self.page.form.focus = fault.path
        else:
            self._close()

    def _close(self) -> None:
        """What was typed stays. A new fighter in which nothing was typed does not."""
        if self._new and without_blanks(self.sheet.typed) == without_blanks(self._before):
            self._cancel()
            return
        self.page.close()
        self.draft.drop_blank_attack(self.sheet.typed)
        if self.draft.mapped:
            self.draft.give_places()
        self.draft.store()

    def _cancel(self) -> None:
        """Undoes every change made in this dialog, so that Redo can bring them back."""
        self.page.close()
        while len(self.draft.done) > self._steps_before - self._new:
            self.draft.undo()
