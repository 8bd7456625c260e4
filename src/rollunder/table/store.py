"""The save file: one SQLite database a fight, and one transaction a command."""

from __future__ import annotations

import json
import os
import sqlite3
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from rollunder.core.errors import Illegal, Malformed, Refusal
from rollunder.files.text import write_file

FORMAT = 1
MIGRATIONS: dict[int, Callable[[sqlite3.Connection], None]] = {}
"""From each old format to the next. See docs/saved-fights.md."""

_APPLICATION = int.from_bytes(b"Roll")
_SQLITE = b"SQLite format 3\0"
_TABLES = f"""
PRAGMA application_id = {_APPLICATION};
PRAGMA user_version = {FORMAT};
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE sheets (id INTEGER PRIMARY KEY, sheet TEXT NOT NULL UNIQUE);
CREATE TABLE steps (
    number INTEGER PRIMARY KEY, attempt BLOB NOT NULL, events BLOB NOT NULL, state BLOB NOT NULL
);
CREATE TABLE requests (id TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE attachments (name TEXT PRIMARY KEY, content BLOB NOT NULL);
"""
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


def _pack(value: Any) -> bytes:
    return zlib.compress(json.dumps(value, separators=(",", ":")).encode(), 3)


def _unpack(blob: bytes) -> Any:
    return json.loads(zlib.decompress(blob))


class Store:
    """While it may write, it holds SQLite's write lock, which keeps out a second writer alone."""

    def __init__(self, path: Path | None = None, *, writable: bool = True) -> None:
        """Opens a saved fight, or with no path starts an empty one in memory."""
        self.path, self._writable = path, writable
        target = ":memory:" if path is None else f"{path.absolute().as_uri()}?mode=rw"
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
            self._db.executescript(_TABLES)
            return
        version = self._checked_version(self.path)
        if self._writable:
            if not all(os.access(place, os.W_OK) for place in (self.path, self.path.parent)):
                raise Illegal(_CAUSES["SQLITE_READONLY"])
            self._db.execute("PRAGMA synchronous = FULL")
            self._db.execute("BEGIN IMMEDIATE")
        elif version < FORMAT:  # only looking, so it is a copy that is brought up to date
            file, self._db = self._db, sqlite3.connect(":memory:", isolation_level=None)
            file.backup(self._db)
            file.close()
        if version < FORMAT:
            with self._atomically():
                for old in range(version, FORMAT):
                    MIGRATIONS[old](self._db)
                self._db.execute(f"PRAGMA user_version = {FORMAT}")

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
            except (sqlite3.Error, zlib.error, json.JSONDecodeError) as error:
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
            with self._atomically():
                yield

    @contextmanager
    def _atomically(self) -> Iterator[None]:
        if not self._db.in_transaction:
            self._db.execute("BEGIN IMMEDIATE")
        try:
            yield
            self._db.commit()
        finally:
            self._db.rollback()
            self._relock()

    def _relock(self) -> None:
        try:
            self._db.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError:
            return  # what was committed stands, and the next transaction reports the cause

    def _one(self, query: str, *values: object) -> Any:
        with self._plain_errors():
            rows = self._db.execute(query, values).fetchall()
            return rows[0][0] if rows else None

    def copy_to(self, path: Path, *, overwrite: bool) -> Store:
        """The copy appears whole or not at all."""
        if overwrite and path.exists() and is_saved_fight(path):
            _refuse_if_open(path)
        with self._plain_errors():
            content = self._db.serialize()
        write_file(path, content, overwrite=overwrite)
        return Store(path)

    def close(self) -> None:
        self._db.close()

    def get(self, key: str) -> Any:
        with self._plain_errors():
            return json.loads(self._one("SELECT value FROM meta WHERE key = ?", key) or "null")

    def put(self, **values: Any) -> None:
        rows = [(key, json.dumps(value)) for key, value in values.items()]
        self._db.executemany("INSERT OR REPLACE INTO meta VALUES (?, ?)", rows)

    def sheet(self, number: int) -> Any:
        with self._plain_errors():
            return json.loads(self._one("SELECT sheet FROM sheets WHERE id = ?", number) or "")

    def add_sheet(self, sheet: object) -> int:
        text = json.dumps(sheet)
        self._db.execute("INSERT OR IGNORE INTO sheets (sheet) VALUES (?)", (text,))
        return int(self._one("SELECT id FROM sheets WHERE sheet = ?", text))

    def add_step(self, number: int, attempt: object, events: object, state: object) -> None:
        """It replaces those that were undone."""
        self._db.execute("DELETE FROM steps WHERE number >= ?", (number,))
        row = (number, _pack(attempt), _pack(events), _pack(state))
        self._db.execute("INSERT INTO steps VALUES (?, ?, ?, ?)", row)

    def attempt(self, number: int) -> Any:
        """None if there is no such step."""
        with self._plain_errors():
            blob = self._one("SELECT attempt FROM steps WHERE number = ?", number)
            return blob and _unpack(blob)

    def state(self, number: int) -> Any:
        with self._plain_errors():
            return _unpack(self._one("SELECT state FROM steps WHERE number = ?", number) or b"")

    def events(self, first: int, last: int) -> list[tuple[int, Any]]:
        query = "SELECT number, events FROM steps WHERE number BETWEEN ? AND ? ORDER BY number"
        with self._plain_errors():
            rows = self._db.execute(query, (first, last)).fetchall()
            return [(number, event) for number, blob in rows for event in _unpack(blob)]

    def has_request(self, request: str) -> bool:
        return bool(self._one("SELECT 1 FROM requests WHERE id = ?", request))

    def add_request(self, request: str) -> None:
        self._db.execute("INSERT OR IGNORE INTO requests VALUES (?)", (request,))

    def attachment(self, name: str) -> bytes | None:
        content: bytes | None = self._one("SELECT content FROM attachments WHERE name = ?", name)
        return content

    def attach(self, name: str, content: bytes | None) -> None:
        """Keeps something with the fight, outside undo, such as a map's picture. None drops it."""
        with self.transaction():
            self._db.execute("DELETE FROM attachments WHERE name = ?", (name,))
            if content is not None:
                self._db.execute("INSERT INTO attachments VALUES (?, ?)", (name, content))


def _refuse_if_open(path: Path) -> None:
    try:
        Store(path).close()
    except Refusal as refusal:
        if refusal.cause == _CAUSES["SQLITE_BUSY"]:
            raise
