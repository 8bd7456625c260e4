"""An encounter being edited. It may be unfinished or wrong, and every change is on the disk."""

from __future__ import annotations

import copy
import json
import re
import secrets
import string
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from rollunder.core import limits
from rollunder.core.errors import Illegal, Invalid, Malformed, Refusal
from rollunder.core.game import AnyGame, Catalog, Spec
from rollunder.core.names import fold
from rollunder.core.notation import read_number
from rollunder.core.state import State
from rollunder.encounters.encounter import DISTANCE, Encounter
from rollunder.encounters.games import game_named
from rollunder.encounters.load import catalog_for, encounter_from, load_encounter
from rollunder.encounters.muster import checked_sheet, enlist
from rollunder.encounters.schema import EncounterSchema
from rollunder.files.fighter_schema import FighterSchema
from rollunder.files.schema import as_key, validate
from rollunder.files.text import decode, read_bytes
from rollunder.web.prepare.folders import DRAFTS, delete, keep

PARTY, OPPONENTS = "Party", "Opponents"
TYPING = "the last changes to boxes"  # a run of them is undone as one
ASIDE = "set aside"  # the key for what was typed but does not apply now. No fight sees it
_UNDO_STEPS = 50
_IDLE_DRAFTS = 20  # kept though nothing in them is unsaved, as their pages may still be open


class Outdated(Illegal):
    """Another window has changed the draft."""


@dataclass
class Draft:
    data: Spec  # an encounter file's keys, with values as they were typed
    clean: Spec = field(default_factory=dict)  # `data` as it was opened or last saved
    file: str = ""  # the user's file that it was opened from or saved as
    file_text: str = ""  # what that held, to notice changes made elsewhere
    key: str = field(default_factory=lambda: secrets.token_hex(8))
    revision: int = 0

    def __post_init__(self) -> None:
        self.clean = self.clean or copy.deepcopy(self.data)
        self._earlier: list[tuple[str, Spec]] = []
        self._stored = copy.deepcopy(self.data)

    @classmethod
    def blank(cls, game: AnyGame) -> Draft:
        return cls({"system": game.name, "sides": {PARTY: [], OPPONENTS: []}})

    @classmethod
    def of(cls, encounter: Encounter) -> Draft:
        data = copy.deepcopy(encounter.as_data())
        if "conditions" in data:
            data["conditions"] = encounter.setup()["conditions"]
        for key in data.keys() & {"rules", "tables"}:
            data[key] = _respelled(data[key], encounter.setup()[key])
        if len(data["sides"]) == 1:
            [sheets] = data["sides"].values()
            is_party = any(sheet.get("player") for sheet in sheets)
            data["sides"] = data["sides"] if is_party else {PARTY: [], **data["sides"]}
            if len(data["sides"]) == 1:
                data["sides"].setdefault(OPPONENTS, [])
        _hoist_tactics(data)
        return cls(data)

    @classmethod
    def of_file(cls, path: Path) -> Draft:
        """Unsaved work on that file is taken up again."""
        earlier = (draft for draft in unsaved_drafts() if draft.file == str(path))
        return next(earlier, None) or replace(
            cls.of(load_encounter(path)), file=str(path), file_text=_text_of(path)
        )

    @classmethod
    def load(cls, key: str) -> Draft:
        try:
            if not re.fullmatch("[0-9a-f]{16}", key):
                raise ValueError(key)
            draft = cls(**json.loads((DRAFTS.path / f"{key}.json").read_text(encoding="utf-8")))
            if not (draft.game and all(isinstance(sheet, dict) for sheet in draft.sheets)):
                raise ValueError(key)
        except (OSError, ValueError, TypeError, KeyError, AttributeError):
            raise Malformed("That draft has been discarded, or cannot be read.") from None
        return draft

    @property
    def path(self) -> Path:
        return DRAFTS.path / f"{self.key}.json"

    @property
    def game(self) -> AnyGame:
        return game_named(self.data["system"])

    @cached_property
    def catalog(self) -> Catalog:
        return catalog_for(self.game)

    @property
    def title(self) -> str:
        return str(self.data.get("title") or "Untitled encounter")

    @property
    def sides(self) -> dict[str, list[Spec]]:
        sides: dict[str, list[Spec]] = self.data["sides"]
        return sides

    @property
    def sheets(self) -> list[Spec]:
        return [sheet for sheets in self.sides.values() for sheet in sheets]

    @property
    def unsaved(self) -> bool:
        return bool(without_blanks(self.data) != without_blanks(self.clean))

    def store(self) -> None:
        with suppress(Malformed):
            if Draft.load(self.key).revision != self.revision:
                raise Outdated("This encounter was changed in another window.")
        keep(self.path, json.dumps(asdict(self) | {"revision": self.revision + 1}), overwrite=True)
        self.revision += 1
        self._stored = copy.deepcopy(self.data)

    def is_own_file(self, path: Path) -> bool:
        """Saving there would replace only what this draft was made from."""
        with suppress(Refusal):
            return str(path) == self.file and _text_of(path) == self.file_text
        return False

    def save_as(self, path: Path, *, overwrite: bool) -> None:
        text = self.encounter().as_yaml()
        keep(path, text, overwrite=overwrite)
        self.file, self.file_text, self.clean = str(path), text, copy.deepcopy(self.data)
        self.store()

    # Checking

    def encounter(self) -> Encounter:
        """Raises `Invalid`. A side with nobody on it is left out."""
        data = without_blanks(self.data)
        sides = {side: sheets for side, sheets in data.get("sides", {}).items() if sheets}
        if not sides:
            raise Invalid("Add a fighter first.", ("sides",))
        tactics = {side: own for side, own in data.get("tactics", {}).items() if side in sides}
        return encounter_from(data | {"sides": sides, "tactics": tactics}, title=self.title)

    def setup(self, stated: Spec | None = None) -> Spec:
        """Every option and table spelled out: the draft's, unless others are stated."""
        if stated is None:
            stated = {key: self.data.get(key) for key in ("rules", "tables")}
        return _spelled_out(self.game.name, json.dumps(without_blanks(stated)))

    def resolved(self, sheet: Spec) -> tuple[State[Any], Any]:
        """A fight of that one fighter under the draft's rules. Raises `Invalid`."""
        state = self.game.new_state(self.setup())
        one = self.checked(sheet) | {"count": 1}
        return state, enlist(self.game, state, PARTY, one, numbered=False)[0]

    def checked(self, sheet: Spec) -> Spec:
        return checked_sheet(self.game, without_blanks(sheet), self.catalog)

    def fault_of(self, sheet: Spec) -> Invalid | None:
        if not str(sheet.get("name", "")).strip():
            return Invalid("Give it a name.", ("name",))
        try:
            self.resolved(sheet)
        except Invalid as fault:
            return fault
        return None

    # Editing

    def remember(self, change: str) -> None:
        """Before a change is stored, so that `undo` can take it back."""
        if change != TYPING or self.undoable != TYPING:
            self._earlier = [*self._earlier[-_UNDO_STEPS:], (change, self._stored)]

    @property
    def undoable(self) -> str:
        return self._earlier[-1][0] if self._earlier else ""

    def undo(self) -> None:
        if self._earlier:
            self.data = copy.deepcopy(self._earlier.pop()[1])

    def add(self, side: str, sheet: Spec) -> Spec:
        """A copy joins that side, under a free name and with a place if there is a map."""
        if len(self.sheets) >= limits.FIGHTERS:
            raise Illegal(f"A fight is limited to {limits.FIGHTERS} fighters.")
        side = next((own for own in self.sides if fold(own) == fold(side)), side)
        added = copy.deepcopy(sheet)
        added.get(ASIDE, {}).pop("at", None)  # that place is the original's
        if added.get("name"):
            added["name"] = self.free_name(added["name"])
        if self.sheets and not self.mapped:
            added.pop("at", None)
        self.sides.setdefault(side, []).append(added)
        if self.mapped:
            self.give_places()
        return added

    def remove(self, sheet: Spec) -> None:
        for sheets in self.sides.values():
            sheets[:] = [other for other in sheets if other is not sheet]

    def is_party(self, side: str) -> bool:
        """Whether a newcomer to this side is taken for a player's character."""
        if sheets := self.sides.get(side):
            return all(sheet.get("player") for sheet in sheets)
        return side == next(iter(self.sides)) and not any(one.get("player") for one in self.sheets)

    def name_side(self, name: str, old: str | None = None) -> None:
        """A new side, or a new name for an old one."""
        [name] = validate(EncounterSchema, {"system": "-", "sides": {name: []}}).sides
        if any(fold(name) == fold(side) for side in self.sides if side != old):
            raise Invalid(f"There is a side called '{name}' already.")
        self.remember("naming a side")
        for key in self.data.keys() & {"sides", "tactics"}:
            self.data[key] = {name if k == old else k: v for k, v in self.data[key].items()}
        self.sides.setdefault(name, [])

    def remove_side(self, side: str) -> None:
        del self.sides[side]
        self.data.get("tactics", {}).pop(side, None)

    @property
    def mapped(self) -> bool:
        return any("at" in sheet for sheet in self.sheets)

    def drop_places(self) -> None:
        for sheet in self.sheets:
            set_aside(sheet, "at")

    def give_places(self) -> None:
        """To those that have none. Whoever had one before gets it back."""
        for sheet in self.sheets:
            take_back(sheet, "at")
        for side, sheets in self.sides.items():
            for sheet in sheets:
                sheet["at"] = sheet.get("at") or self._free_place(side)

    def _free_place(self, side: str) -> list[float]:
        """At the end of its side's line."""
        with suppress(Invalid):
            for sheet in reversed(self.sides.get(side, [])):
                stated = {key: sheet.get(key) for key in ("at", "count")}
                last = validate(FighterSchema, {"name": "last"} | stated)
                if last.at:
                    return [last.at[0], last.at[1] + last.count + 1]
        distance = DISTANCE
        with suppress(Malformed):
            distance = read_number(str(self.data.get("distance", DISTANCE)))
        return [[*self.sides, side].index(side) * distance, 0]

    def free_name(self, name: str) -> str:
        """Letters, since `count` hands out the numbers."""
        taken = {fold(str(sheet.get("name", ""))) for sheet in self.sheets}
        stem = re.sub(" [B-Z]$", "", name)[: limits.NAME_LENGTH - 8]
        names = (name, *(f"{stem} {letter}" for letter in string.ascii_uppercase[1:]))
        return next((free for free in names if fold(free) not in taken), name)


def set_aside(holder: Spec, key: str) -> None:
    if key in holder:
        holder.setdefault(ASIDE, {})[key] = holder.pop(key)


def take_back(holder: Spec, key: str) -> None:
    if key in holder.get(ASIDE, {}):
        holder.setdefault(key, holder[ASIDE].pop(key))


def without_blanks(value: Any) -> Any:
    """A copy without what a form leaves behind when its boxes are emptied."""
    if isinstance(value, list):
        return [without_blanks(item) for item in value]
    if not isinstance(value, dict):
        return value
    parts = {key: without_blanks(part) for key, part in value.items() if key != ASIDE}
    return {key: part for key, part in parts.items() if part not in (None, "", {}, [])}


def fault_in(schema: type[BaseModel], data: Spec) -> Invalid | None:
    try:
        validate(schema, without_blanks(data))
    except Invalid as fault:
        return fault
    return None


def unsaved_drafts() -> list[Draft]:
    """The newest first. Old drafts that hold nothing unsaved are cleared away."""
    drafts = []
    for path in DRAFTS.files():
        with suppress(Refusal):
            drafts.append(Draft.load(path.stem))
    for idle in [draft for draft in drafts if not draft.unsaved][_IDLE_DRAFTS:]:
        with suppress(Refusal):
            delete(idle.path)
    return [draft for draft in drafts if draft.unsaved]


@lru_cache(maxsize=16)
def _spelled_out(system: str, stated: str) -> Spec:
    """The usual rules stand in while those stated are wrong. Shared, so not to be changed."""
    try:
        return Encounter(game_named(system), {}, json.loads(stated)).setup()
    except Invalid:
        return Encounter(game_named(system), {}).setup()


def _text_of(path: Path) -> str:
    return decode(read_bytes(path, limits.ENCOUNTER_BYTES))


def _respelled(stated: Any, spelled_out: Spec) -> Spec:
    """Just the options or tables that were stated, with the keys and values that a form shows."""
    keys = map(as_key, stated) if isinstance(stated, dict) else ["preset"]
    return {key: spelled_out[key] for key in keys if key in spelled_out}


def _hoist_tactics(data: Spec) -> None:
    """Tactics that a whole side shares are shown as the side's."""
    for side, sheets in data["sides"].items():
        shared = sheets[0].get("tactics") if len(sheets) > 1 else None
        if shared and all(sheet.get("tactics") == shared for sheet in sheets):
            data.setdefault("tactics", {})[side] = dict(shared)
            for sheet in sheets:
                del sheet["tactics"]
