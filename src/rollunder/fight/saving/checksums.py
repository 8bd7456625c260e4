"""The tables of a save file, with checksums over everything in them.

Each value has a checksum beside it, which is checked whenever the value is read. So damage to an
old step does not keep the present one from opening. A row that has vanished, or whose key has
changed, shows in the `ledger`: the sum of the checksums of all keys, which is checked on opening.
"""

from __future__ import annotations

import sqlite3
import zlib
from collections.abc import Iterable
from typing import Any, NamedTuple

SCHEMA = """
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL, value_crc INTEGER);
CREATE TABLE sheets (id INTEGER PRIMARY KEY, sheet TEXT NOT NULL UNIQUE, sheet_crc INTEGER);
CREATE TABLE steps (
    number INTEGER PRIMARY KEY,
    attempt BLOB NOT NULL, attempt_crc INTEGER,
    events BLOB NOT NULL, events_crc INTEGER,
    state BLOB NOT NULL, state_crc INTEGER
);
CREATE TABLE requests (id TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE attachments (name TEXT PRIMARY KEY, content BLOB NOT NULL, content_crc INTEGER);
CREATE TABLE ledger (total INTEGER NOT NULL);
"""
Database = sqlite3.Connection


class Damaged(sqlite3.DatabaseError):
    """A checksum does not match."""


def _crc(*parts: object) -> int:
    crc = 0
    for part in parts:
        crc = zlib.crc32(part if isinstance(part, bytes) else f"{part}\0".encode(), crc)
    return crc


class Table(NamedTuple):
    name: str
    key: str
    columns: tuple[str, ...] = ()

    def read(self, db: Database, column: str, first: object, last: object) -> list[tuple[Any, Any]]:
        """Each key in that range, in order, with its value."""
        rows = db.execute(
            f"SELECT {self.key}, {column}, {column}_crc FROM {self.name}"
            f" WHERE {self.key} BETWEEN ? AND ? ORDER BY {self.key}",
            (first, last),
        ).fetchall()
        if any(crc != _crc(column, key, value) for key, value, crc in rows):
            raise Damaged
        return [(key, value) for key, value, _ in rows]

    def get(self, db: Database, column: str, key: object) -> Any:
        """None if there is no such row."""
        rows = self.read(db, column, key, key)
        return rows[0][1] if rows else None

    def put(self, db: Database, key: object, *values: str | bytes) -> None:
        """It replaces a row with that key."""
        self.delete(db, key, key)
        row = {self.key: key}
        for column, value in zip(self.columns, values, strict=True):
            row |= {column: value, f"{column}_crc": _crc(column, key, value)}
        marks = ", ".join("?" * len(row))
        db.execute(f"INSERT INTO {self.name} ({', '.join(row)}) VALUES ({marks})", [*row.values()])
        db.execute("UPDATE ledger SET total = total + ?", (self.in_ledger([(key,)]),))

    def delete(self, db: Database, first: object, last: object) -> None:
        within = f"FROM {self.name} WHERE {self.key} BETWEEN ? AND ?"
        keys = db.execute(f"SELECT {self.key} {within}", (first, last)).fetchall()
        if keys:
            db.execute(f"DELETE {within}", (first, last))
            db.execute("UPDATE ledger SET total = total - ?", (self.in_ledger(keys),))

    def in_ledger(self, keys: Iterable[tuple[object]]) -> int:
        """What rows with these keys add to it."""
        start = _crc(self.name)
        return sum([zlib.crc32(f"{key}\0".encode(), start) for (key,) in keys])

    def key_rows(self, db: Database) -> list[tuple[object]]:
        return db.execute(f"SELECT {self.key} FROM {self.name}").fetchall()


META = Table("meta", "key", ("value",))
SHEETS = Table("sheets", "id", ("sheet",))
STEPS = Table("steps", "number", ("attempt", "events", "state"))
REQUESTS = Table("requests", "id")
ATTACHMENTS = Table("attachments", "name", ("content",))
_TABLES = (META, SHEETS, STEPS, REQUESTS, ATTACHMENTS)


def create(db: Database) -> None:
    for statement in SCHEMA.split(";"):  # `executescript` would commit a migration half way
        db.execute(statement)
    db.execute("INSERT INTO ledger VALUES (0)")


def check_structure(db: Database) -> None:
    """SQLite's own check of its pages and indexes, without which a look-up can miss a row."""
    if db.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
        raise Damaged


def check_ledger(db: Database) -> None:
    total = sum(table.in_ledger(table.key_rows(db)) for table in _TABLES)
    if db.execute("SELECT total FROM ledger").fetchall() != [(total,)]:
        raise Damaged


def from_format_1(db: Database) -> None:
    """Format 1 had no checksums, and its sheets, all of the first edition, did not say so."""
    for table in _TABLES:
        db.execute(f"ALTER TABLE {table.name} RENAME TO old_{table.name}")
    db.execute("""UPDATE old_sheets SET sheet = '{"edition": 1, "sheet": ' || sheet || '}'""")
    create(db)
    for table in _TABLES:
        columns = ", ".join((table.key, *table.columns))
        for row in db.execute(f"SELECT {columns} FROM old_{table.name}").fetchall():
            table.put(db, *row)
        db.execute(f"DROP TABLE old_{table.name}")
