"""An encounter being edited. It may be unfinished or wrong, and every change is on the disk."""

from __future__ import annotations

import copy
import hashlib
import json
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, fields, replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from rollunder.core import limits
from rollunder.core.errors import Illegal, Invalid, Malformed, Refusal
from rollunder.core.game import AnyGame, Catalog, Spec
from rollunder.core.hazard_rules import stated_only
from rollunder.core.names import matching
from rollunder.encounters.encounter import Encounter
from rollunder.encounters.enlisting import checked_sheet, enlist
from rollunder.encounters.load import catalog_for, encounter_from, load_encounter
from rollunder.encounters.maps.map import NO_MAP
from rollunder.encounters.party_file import PartyFile
from rollunder.encounters.schema import EncounterSchema
from rollunder.encounters.shelves import keep
from rollunder.formats.schema import as_key, validate
from rollunder.formats.sheet_filling import under
from rollunder.formats.text import decode, read_bytes
from rollunder.games.registry import game_named
from rollunder.web.prepare import draft_map, shapes
from rollunder.web.prepare.folders import DRAFTS, delete
from rollunder.web.prepare.game_forms import GameForms, forms_for
from rollunder.web.prepare.lineup import Lineup
from rollunder.web.prepare.mentions import following_fighters
from rollunder.web.prepare.shapes import drop_misfits, encounter_shape, without_blanks
from rollunder.web.prepare.wording import cause_of, place_of

PARTY, OPPONENTS = "Party", "Opponents"
_FORMAT = 2  # in format 1, a name could draw figures from the catalog that no box showed
_IDLE_DRAFTS = 20  # kept though nothing in them is unsaved, as their pages may still be open


class Outdated(Illegal):
    """Another window has changed the draft."""


@dataclass(frozen=True)
class Step:
    change: str  # in words that follow 'Undo'
    data: str  # the draft on the other side of that change, as JSON


@dataclass(frozen=True)
class WorkedOut:
    """A sheet as a fight under the draft's rules would have it, or why it would not."""

    fault: Invalid | None = None
    spec: Spec = field(default_factory=dict)
    state: Any = None
    fighter: Any = None


@dataclass
class Draft(Lineup):
    clean: Spec = field(default_factory=dict)  # `data` as it was opened or last saved
    file: str = ""  # the user's file that it was opened from or saved as
    file_text: str = ""  # what that held, to notice changes made elsewhere
    party: list[str] = field(default_factory=list)  # the `PartyFile` that its players came from
    key: str = field(default_factory=lambda: secrets.token_hex(8))
    revision: int = 0
    format: int = _FORMAT

    def __post_init__(self) -> None:
        self.clean = self.clean or copy.deepcopy(self.data)
        self.done: list[Step] = []
        self.undone: list[Step] = []
        self.unreadable: list[str] = []  # the parts of its file that had to be left out
        self.typing: shapes.Path | None = None  # the box that the last change was typed in
        self._worked_out = lru_cache(2 * limits.FIGHTERS)(self._work_out)

    @classmethod
    def blank(cls, game: AnyGame) -> Draft:
        return cls({"system": game.name, "sides": {PARTY: [], OPPONENTS: []}})

    @classmethod
    def of(cls, encounter: Encounter) -> Draft:
        data = copy.deepcopy(replace(encounter, map=NO_MAP).as_data())
        if drawn := draft_map.packed(encounter.map):
            data["map"] = drawn
        if "conditions" in data:
            data["conditions"] = encounter.setup()["conditions"]
        if "hazards" in data:
            spelled_out = encounter.setup()["hazards"].items()
            data["hazards"] = {name: stated_only(hazard) for name, hazard in spelled_out}
        for key in data.keys() & {"rules", "tables"}:
            data[key] = _respelled(data[key], encounter.setup()[key])
        if len(data["sides"]) == 1:  # a party gets opponents, and opponents get a party
            [sheets] = data["sides"].values()
            if not any(sheet.get("player") for sheet in sheets):
                data["sides"] = {PARTY: [], **data["sides"]}
            if len(data["sides"]) == 1:
                data["sides"].setdefault(OPPONENTS, [])
        _hoist_tactics(data)
        return cls(data)

    @classmethod
    def of_file(cls, path: Path) -> Draft:
        """The unsaved draft of that file, if there is one, or else a new draft of it."""
        earlier = (draft for draft in unsaved_drafts() if draft.file == str(path))
        return next(earlier, None) or replace(
            cls.of(load_encounter(path)), file=str(path), file_text=_in_short(_text_of(path))
        )

    @classmethod
    def load(cls, key: str) -> Draft:
        try:
            if not re.fullmatch("[0-9a-f]{16}", key):
                raise ValueError(key)
            text = (DRAFTS.path / f"{key}.json").read_text(encoding="utf-8")
            draft = cls(**{"format": 1} | json.loads(text) | {"key": key})
            draft.file, draft.revision = str(draft.file), int(draft.revision)
            draft.clean = draft.clean if isinstance(draft.clean, dict) else {}
            draft._repair()
        except (OSError, ValueError, TypeError, LookupError, AttributeError, RecursionError):
            raise Malformed("That draft has been discarded, or cannot be read.") from None
        return draft

    def _repair(self) -> None:
        """Leaves out what no box could show, and brings an earlier format up to date."""
        shape, written = encounter_shape(self.game.name), copy.deepcopy(self.data)
        misfits = reversed(drop_misfits(self.data, shape))
        self.unreadable = [
            place_of(path, written, self.game_forms.words) or "Sides" for path in misfits
        ]
        try:
            _ = self.map
        except Invalid:
            del self.data["map"]
            self.unreadable.append("Map")
        self.data["sides"] = self.data.get("sides") or {PARTY: [], OPPONENTS: []}
        for side in [side for side in self.data.get("goals", ()) if not matching(side, self.sides)]:
            self.sides[side] = []  # or no form could reach its goals
        if self.format == 1:
            with suppress(Refusal):  # the user's own catalog is at fault, so try again next time
                catalog, unsaved = self.catalog, self.unsaved
                for sheet in self.sheets:
                    with suppress(Invalid):
                        sheet.update(checked_sheet(self.game, without_blanks(sheet), catalog))
                self.clean = self.clean if unsaved else copy.deepcopy(self.data)
                self.format = _FORMAT

    @property
    def path(self) -> Path:
        return DRAFTS.path / f"{self.key}.json"

    @property
    def party_file(self) -> PartyFile | None:
        try:
            return PartyFile(*map(str, self.party))
        except TypeError:  # there is none, or the draft's file is damaged
            return None

    @property
    def game(self) -> AnyGame:
        return game_named(self.data["system"])

    @property
    def game_forms(self) -> GameForms:
        return forms_for(self.game)

    @cached_property
    def catalog(self) -> Catalog:
        return catalog_for(self.game)

    @property
    def title(self) -> str:
        return str(self.data.get("title") or "Untitled encounter")

    @property
    def unsaved(self) -> bool:
        return bool(without_blanks(self.data) != without_blanks(self.clean))

    def store(self) -> None:
        """Raises `Outdated` rather than write over what another window has stored."""
        with suppress(OSError, ValueError, TypeError, LookupError):
            if int(json.loads(self.path.read_bytes())["revision"]) != self.revision:
                raise Outdated("This encounter was changed in another window.")
        stored = {one.name: getattr(self, one.name) for one in fields(self)}
        keep(self.path, json.dumps(stored | {"revision": self.revision + 1}), overwrite=True)
        self.revision += 1

    def is_own_file(self, path: Path) -> bool:
        """Whether it is this draft's file, and nothing else has changed it since."""
        with suppress(Refusal):
            return str(path) == self.file and _in_short(_text_of(path)) == _in_short(self.file_text)
        return False

    def save_as(self, path: Path, *, overwrite: bool) -> None:
        text = self.encounter().as_yaml()
        keep(path, text, overwrite=overwrite)
        self.file, self.file_text = str(path), _in_short(text)
        self.clean = copy.deepcopy(self.data)
        self.store()

    # Checking

    def encounter(self) -> Encounter:
        """Raises `Invalid`. A side with nobody on it is left out, unless it has goals to keep."""
        data = without_blanks(self.data) | {"sides": {}, "map": None}
        validate(EncounterSchema, data)  # so that these faults show even before there is a fighter
        setup = {key: data[key] for key in data.keys() & self.game.setup_schema.model_fields}
        validate(self.game.setup_schema, setup)
        for side, sheets in self.sides.items():
            if side in data.get("goals", ()):  # a party may join it later
                data["sides"][side] = []
            for position, sheet in enumerate(sheets):
                with under("sides", side, position):
                    data["sides"].setdefault(side, []).append(self._as_shown(sheet))
        if not self.sheets:
            raise Invalid("Add a fighter first.", ("sides",))
        tactics = {k: own for k, own in data.get("tactics", {}).items() if k in data["sides"]}
        if data.pop("allies", None):
            teams = ([side for side in team if side in data["sides"]] for team in self.allies)
            data["allies"] = [team for team in teams if len(team) > 1]
        try:
            return encounter_from(data | {"tactics": tactics}, title=self.title, drawn=self.map)
        except Invalid as fault:
            raise self._at_its_box(fault) from None

    def _at_its_box(self, fault: Invalid) -> Invalid:
        """A side's tactics are checked on its sheets, but are typed in its own dialog."""
        match fault.path:
            case ("sides", str(side), int(position), "tactics", str(key), *_):
                own = without_blanks(self.sides[side][position].get("tactics", {}))
                if key not in own and key in self.data.get("tactics", {}).get(side, ()):
                    return Invalid(fault.cause, ("tactics", side, key))
        return fault

    def setup(self, stated: Spec | None = None) -> Spec:
        """Every option and table spelled out, from `stated` or else from the draft."""
        if stated is None:
            stated = {key: self.data.get(key) for key in ("rules", "tables")}
        return _spelled_out(self.game.name, json.dumps(without_blanks(stated)))

    def _as_shown(self, sheet: Spec) -> Spec:
        shown: Spec = without_blanks(sheet)
        if "name" not in shown:
            raise Invalid("'name' is missing.", ("name",))
        self.drop_blank_attack(shown)
        self.game_forms.as_shown(shown)
        return shown

    def drop_blank_attack(self, sheet: Spec) -> None:
        """A new fighter's form offers a blank attack, which counts only once it is typed in."""
        if without_blanks(sheet.get("weapons", [])[-1:]) == [self.game_forms.blank_attack()]:
            sheet["weapons"].pop()

    @property
    def hazard_names(self) -> list[str]:
        """The encounter's own, and then the catalog's."""
        listed = (entry["name"] for entry in self.catalog["hazards"].values())
        return list(dict.fromkeys([*self.data.get("hazards", {}), *listed]))

    def worked_out(self, sheet: Spec) -> WorkedOut:
        rules = {key: self.data.get(key) for key in ("rules", "tables")}
        return self._worked_out(json.dumps([sheet, rules, self.hazard_names]))

    def _work_out(self, sheet_and_rules: str) -> WorkedOut:
        sheet, rules, hazards = json.loads(sheet_and_rules)
        named: Spec = {name: {} for name in hazards}  # a sheet needs no more of its payloads
        try:
            spec = checked_sheet(self.game, self._as_shown(sheet), self.catalog)
            state = self.game.new_state(self.setup(rules) | {"hazards": named})
            [fighter] = enlist(self.game, state, PARTY, spec | {"count": 1}, numbered=False)
        except Invalid as fault:
            return WorkedOut(fault)
        return WorkedOut(None, spec, state, fighter)

    def in_words(self, fault: Invalid, inside: Spec | None = None) -> str:
        """The fault after the name of its box. Its path starts at the top, or `inside` a sheet."""
        place = place_of(
            fault.path, inside or self.data | {"map": self.map.plan}, self.game_forms.words
        )
        return f"{place}: {cause_of(fault)}" if place else fault.cause

    # Editing and undoing

    @contextmanager
    def edit(self, change: str, typing: shapes.Path | None = None) -> Iterator[None]:
        """What is changed inside is stored, as one step for Undo. A refusal changes nothing.

        `typing` is the path of a text box. Keystrokes that follow each other there share a step.
        """
        before = json.dumps(self.data)
        try:
            with following_fighters(self):
                yield
        except Refusal:
            self._restore(before)
            raise
        for sheet in self.sheets:
            self.game_forms.settle(sheet, self.catalog)
        if json.dumps(self.data) != before:
            if typing is None or typing != self.typing:
                self.done.append(Step(change, before))
            self.undone, self.typing = [], typing
            self.store()

    def undo(self) -> None:
        self._step(self.done, self.undone)

    def redo(self) -> None:
        self._step(self.undone, self.done)

    def _step(self, source: list[Step], target: list[Step]) -> None:
        if source:
            step = source.pop()
            target.append(Step(step.change, json.dumps(self.data)))
            self._restore(step.data)
            self.store()

    def _restore(self, data: str) -> None:
        self.data, self.typing = json.loads(data), None

    def end_typing(self) -> None:
        """Whatever is typed next is a step of its own."""
        self.typing = None

    def holder(self, path: shapes.Path) -> Spec:
        """The group at that path, which is made if it is not there yet."""
        found: Any = self.data
        for step in path:
            found = found[step] if isinstance(step, int) else found.setdefault(step, {})
        group: Spec = found
        return group


def unsaved_drafts() -> list[Draft]:
    """The newest first. Old drafts that hold nothing unsaved are cleared away."""
    drafts = []
    for path in DRAFTS.files():
        with suppress(Refusal):
            drafts.append(Draft.load(path.stem))
    for idle in [draft for draft in drafts if not draft.unsaved][_IDLE_DRAFTS:]:
        with suppress(Refusal):
            delete(idle.path)
    draft_map.clear_unused_pictures(draft.data.get("map") for draft in drafts)
    return [draft for draft in drafts if draft.unsaved]


@lru_cache(maxsize=16)
def _spelled_out(system: str, stated: str) -> Spec:
    """The usual rules, if those stated are at fault. The result is cached: do not change it."""
    try:
        return Encounter(game_named(system), {}, json.loads(stated)).setup()
    except Invalid:
        return Encounter(game_named(system), {}).setup()


def _text_of(path: Path) -> str:
    return decode(read_bytes(path, limits.ENCOUNTER_BYTES))


def _in_short(text: str) -> str:
    """A long text's digest stands for it, or a map's picture would be stored at each keystroke."""
    return text if len(text) < 10_000 else hashlib.sha256(text.encode()).hexdigest()


def _respelled(stated: Any, spelled_out: Spec) -> Spec:
    """Just the options or tables that were stated, with the keys and values that a form shows."""
    keys = map(as_key, stated) if isinstance(stated, dict) else ["preset"]
    return {key: spelled_out[key] for key in keys if key in spelled_out}


def _hoist_tactics(data: Spec) -> None:
    """Whatever tactics a whole side shares are shown as the side's."""
    for side, sheets in data["sides"].items():
        own = [sheet.get("tactics", {}) for sheet in sheets] or [{}]
        shared = {key: v for key, v in own[0].items() if all(one.get(key) == v for one in own)}
        for key, value in shared.items():
            data.setdefault("tactics", {}).setdefault(side, {})[key] = value
            for one in own:
                del one[key]
