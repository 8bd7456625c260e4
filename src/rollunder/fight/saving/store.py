"""The save file: one SQLite database a fight, and one transaction a command."""

from __future__ import annotations

import json
import os
import sqlite3
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path, PurePath
from typing import Any
from urllib.parse import quote

from rollunder.core.errors import Illegal, Malformed, Refusal
from rollunder.fight.saving import checksums
from rollunder.fight.saving.checksums import ATTACHMENTS, META, REQUESTS, SHEETS, STEPS
from rollunder.formats.text import write_file

FORMAT = 2
MIGRATIONS: dict[int, Callable[[sqlite3.Connection], None]] = {1: checksums.from_format_1}
"""From each old format to the next. See docs/saved-fights.md."""

_APPLICATION = int.from_bytes(b"Roll")
_SQLITE = b"SQLite format 3\0"
_PAST_THE_LAST_STEP = 1 << 62
DAMAGED = "This saved fight is cut off or damaged. It has been left as it is."
_CAUSES = {
    "SQLITE_BUSY": "This fight is open in another window or terminal. Close it there first.",
    "SQLITE_FULL": "The disk is full, so this was not saved or done. Free some space and retry.",
    "SQLITE_READONLY": "This fight or its folder is read-only. Copy it somewhere else to play.",
    "SQLITE_CANTOPEN": "This fight cannot be opened, or its folder cannot be written to.",
    "SQLITE_IOERR": "The disk is full or failed, so this was not saved or done.",
}


def is_saved_fight(path: Path) -> bool:
    """By its name or its first bytes, so that a damaged one is not taken for an encounter."""
    if path.suffix.lower() == ".fight":
        return True
    try:
        if not path.is_file():  # reading from a pipe would use up its first bytes
            return False
        with path.open("rb") as file:
            return file.read(len(_SQLITE)) == _SQLITE
    except OSError:
        return False


def uri_of(path: PurePath) -> str:
    """For an absolute path. SQLite refuses a host, so a network path's server goes in the path."""
    text = path.as_posix()
    rooted = text if text.startswith("/") else f"/{text}"  # a drive letter
    return f"file://{quote(os.fsencode(rooted), safe='/:')}?mode=rw"


def _pack(value: Any) -> bytes:
    return zlib.compress(json.dumps(value, separators=(",", ":")).encode(), 3)


def _unpack(blob: bytes) -> Any:
    return json.loads(zlib.decompress(blob))


class Store:
    """A writable store holds SQLite's write lock throughout. Others can still read the file."""

    def __init__(self, path: Path | None = None, *, writable: bool = True) -> None:
        """Opens a saved fight, or with no path starts an empty one in memory."""
        self.path, self._writable = path, writable
        target = ":memory:" if path is None else uri_of(path.absolute())
        with self._plain_errors():
            self._db = sqlite3.connect(
                target, uri=True, isolation_level=None, timeout=1, check_same_thread=False
            )
            try:
                self._prepare()
            except BaseException:
                self._db.close()
                raise

    def _prepare(self) -> None:
        if self.path is None:
            self._db.execute(f"PRAGMA application_id = {_APPLICATION}")
            self._db.execute(f"PRAGMA user_version = {FORMAT}")
            checksums.create(self._db)
            return
        self._checked_version(self.path)  # a foreign file is not to be locked
        if self._writable:
            if not all(os.access(place, os.W_OK) for place in (self.path, self.path.parent)):
                raise Illegal(_CAUSES["SQLITE_READONLY"])
            # With less, a power cut can bring back the journal, which undoes the last command.
            self._db.execute("PRAGMA synchronous = EXTRA")
            self._db.execute("PRAGMA fullfsync = ON")  # macOS otherwise stops at the drive's cache
        self._db.execute("BEGIN IMMEDIATE" if self._writable else "BEGIN")
        version = self._checked_version(self.path)
        checksums.check_structure(self._db)
        if version < FORMAT:
            self._migrate(version)
        checksums.check_ledger(self._db)

    def _migrate(self, version: int) -> None:
        """Nothing is committed before `opened`."""
        if not self._writable:  # only looking, so it is a copy that is brought up to date
            file, self._db = self._db, sqlite3.connect(":memory:", check_same_thread=False)
            with closing(file):
                file.backup(self._db)
        for old in range(version, FORMAT):
            MIGRATIONS[old](self._db)
        self._db.execute(f"PRAGMA user_version = {FORMAT}")

    def opened(self) -> None:
        """The fight has been read whole. A migration is kept, and a reader lets the file go."""
        with self._plain_errors():
            self._db.commit()
        if self._writable:
            self._relock()

    def _checked_version(self, path: Path) -> int:
        if self._one("PRAGMA application_id") != _APPLICATION:
            raise Malformed("This is not a fight saved by Rollunder.")
        version: int = self._one("PRAGMA user_version")
        if version > FORMAT:
            raise Malformed(
                f"This fight was saved by a newer Rollunder (format {version}; this one reads up"
                f" to {FORMAT}). Update Rollunder to open it."
            )
        size = self._one("PRAGMA page_count") * self._one("PRAGMA page_size")
        if version < 1 or path.stat().st_size < size:
            raise Malformed(DAMAGED)
        return version

    @contextmanager
    def _plain_errors(self) -> Iterator[None]:
        try:
            try:
                yield
            except sqlite3.ProgrammingError:
                raise Illegal("This fight has been closed.") from None
            except (sqlite3.Error, zlib.error, json.JSONDecodeError, UnicodeDecodeError) as error:
                code = "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])
                if code == "SQLITE_NOTADB":
                    raise Malformed("This is not a fight saved by Rollunder.") from None
                raise Illegal(_CAUSES.get(code, DAMAGED)) from None
        except Refusal as refusal:
            raise refusal if self.path is None else refusal.at(str(self.path)) from None

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All of it is on the disk when this ends, or none of it."""
        with self._plain_errors():
            if not self._writable:
                raise Illegal("This fight was opened only to be read.")
            if not self._db.in_transaction:
                self._db.execute("BEGIN IMMEDIATE")
            try:
                yield
                self._db.commit()
            finally:
                self._db.rollback()
                self._relock()

    def _relock(self) -> None:
        # If this fails, what was committed stands, and the next transaction reports the cause.
        with suppress(sqlite3.OperationalError):
            self._db.execute("BEGIN IMMEDIATE")

    def _one(self, query: str, *values: object) -> Any:
        with self._plain_errors():
            found = self._db.execute(query, values).fetchall()
            return found[0][0] if found else None

    def copy_to(self, path: Path, *, overwrite: bool) -> Store:
        """The copy appears whole or not at all."""
        if overwrite and path.exists() and is_saved_fight(path):
            _refuse_if_open(path)
        with self._plain_errors():
            content = self._db.serialize()
        write_file(path, content, overwrite=overwrite)
        copy = Store(path)
        copy.opened()
        return copy

    def close(self) -> None:
        self._db.close()

    def get(self, key: str) -> Any:
        with self._plain_errors():
            return json.loads(META.get(self._db, "value", key) or "null")

    def put(self, **values: Any) -> None:
        for key, value in values.items():
            META.put(self._db, key, json.dumps(value))

    def sheet(self, number: int) -> tuple[Any, int]:
        """A saved sheet, and the edition of the rules that it was written for."""
        with self._plain_errors():
            saved = json.loads(SHEETS.get(self._db, "sheet", number) or "")
            return saved["sheet"], saved["edition"]

    def add_sheet(self, sheet: object, edition: int) -> int:
        text = json.dumps({"edition": edition, "sheet": sheet})
        number: int | None = self._one("SELECT id FROM sheets WHERE sheet = ?", text)
        if number is None:
            number = (self._one("SELECT max(id) FROM sheets") or 0) + 1
            SHEETS.put(self._db, number, text)
        return number

    def add_step(self, number: int, attempt: object, events: object, state: object) -> None:
        """Saves a step, dropping any from that number on, which were undone."""
        STEPS.delete(self._db, number, _PAST_THE_LAST_STEP)
        STEPS.put(self._db, number, _pack(attempt), _pack(events), _pack(state))

    def attempt(self, number: int) -> Any:
        """None if there is no such step."""
        with self._plain_errors():
            blob = STEPS.get(self._db, "attempt", number)
            return blob and _unpack(blob)

    def state(self, number: int) -> Any:
        with self._plain_errors():
            return _unpack(STEPS.get(self._db, "state", number) or b"")

    def events(self, first: int, last: int) -> list[tuple[int, Any]]:
        with self._plain_errors():
            steps = STEPS.read(self._db, "events", first, last)
            return [(number, event) for number, blob in steps for event in _unpack(blob)]

    def has_request(self, request: str) -> bool:
        return bool(self._one("SELECT 1 FROM requests WHERE id = ?", request))

    def add_request(self, request: str) -> None:
        REQUESTS.put(self._db, request)

    def plan(self, digest: str) -> str:
        """A map's plan as JSON. Each is kept once, however many steps are played on it."""
        with self._plain_errors():
            return zlib.decompress(self.attachment(f"plan {digest}") or b"").decode()

    def add_plan(self, digest: str, plan: str) -> None:
        name = f"plan {digest}"
        if digest and not self._one("SELECT 1 FROM attachments WHERE name = ?", name):
            ATTACHMENTS.put(self._db, name, zlib.compress(plan.encode(), 3))

    def attachment(self, name: str) -> bytes | None:
        with self._plain_errors():
            content: bytes | None = ATTACHMENTS.get(self._db, "content", name)
            return content

    def attach(self, name: str, content: bytes) -> None:
        """Keeps something with the fight for good, such as a map's picture."""
        with self.transaction():
            ATTACHMENTS.put(self._db, name, content)


def _refuse_if_open(path: Path) -> None:
    try:
        Store(path).close()
    except Refusal as refusal:
        if refusal.cause == _CAUSES["SQLITE_BUSY"]:
            raise
