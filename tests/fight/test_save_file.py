"""A save file opens as it was saved, or is refused in plain words."""

import random
import shutil
import sqlite3
from collections import Counter
from contextlib import closing
from pathlib import Path, PurePosixPath, PureWindowsPath

import pytest

from rollunder.core.errors import Illegal, Invalid, Refusal
from rollunder.fight import picture
from rollunder.fight.fight import Fight
from rollunder.fight.saving import store
from rollunder.fight.sender import Sender
from rollunder.fight.view import view
from tests.cli.program import posix_only
from tests.support import everything, table

FORMAT_1 = Path(__file__).parent.parent / "released" / "format-1"
REQUESTS = ("first tap", "second tap")
GIF = b"GIF89a" + random.Random(0).randbytes(5_000)


def save_everything(path):
    """A fight with requests, a picture, a changed sheet, an undone step and a pending action."""
    with closing(table("dockside", typed=False).play("start", "auto round").fight) as fight:
        name = fight.state.fighters[0].name
        for request in REQUESTS:
            fight.act(f"{name} damage 1", Sender(request=request))
        picture.keep(fight.history, GIF, 1)
        for line in (f"{name} set dice real", "note undone", "undo", f"{name} test fray"):
            fight.act(line)
        assert fight.pending
        fight.save_as(path)


def contents(path):
    """All that can be read from it."""
    with closing(Fight.open(path, writable=False)) as fight:
        history, steps = fight.history, []
        while not steps or history.attempt(len(steps)):
            state, stream, _ = history.load(len(steps))
            sheets = [fighter.card.spec for fighter in state.fighters]
            steps.append(
                (history.store.state(len(steps)), sheets, stream, history.attempt(len(steps)))
            )
        return (
            (everything(fight), view(fight), steps, history.about, history.revision),
            (fight.pending, [history.store.has_request(request) for request in REQUESTS]),
            (picture.placement(fight.history), picture.content(fight.history)),
        )


def flip_bits(path, flips, seed):
    """How many copies with one bit flipped read the same, read otherwise, and were refused."""
    whole, expected, chance = path.read_bytes(), contents(path), random.Random(seed)
    used = [at for at in range(len(whole)) if any(whole[max(at - 2, 0) : at + 3])]
    outcomes = Counter()
    for _ in range(flips):
        spoiled = bytearray(whole)
        page = chance.randrange(0, len(whole), 4096)  # half aim at the pages' own bookkeeping
        spoiled[chance.choice([chance.choice(used), page + chance.randrange(16)])] ^= (
            1 << chance.randrange(8)
        )
        path.write_bytes(spoiled)
        try:
            outcomes["same" if contents(path) == expected else "different"] += 1
        except Refusal:
            outcomes["refused"] += 1
    return outcomes


@pytest.fixture
def saved(tmp_path):
    save_everything(tmp_path / "a.fight")
    return tmp_path / "a.fight"


def alter(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        assert database.execute(statement).rowcount


@pytest.mark.slow
def test_a_flipped_bit_is_harmless_or_refused(saved):
    assert flip_bits(saved, 120, seed=1).keys() == {"same", "refused"}


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE sheets SET sheet = replace(sheet, 'Imani', 'Imanj')",
        "UPDATE meta SET value = value - 1 WHERE key = 'head'",
        "UPDATE meta SET key = 'qending' WHERE key = 'pending'",
        "UPDATE requests SET id = 'first tip' WHERE id = 'first tap'",
        "UPDATE attachments SET content = x'474946383961'",
        "DELETE FROM attachments",
        "DELETE FROM steps WHERE number = 1",
        "UPDATE steps SET number = 99 WHERE number = 2",
        "UPDATE steps SET events = (SELECT events FROM steps WHERE number = 1) WHERE number = 2",
    ],
)
def test_every_part_of_the_file_has_a_checksum(saved, statement):
    alter(saved, statement)
    with pytest.raises(Refusal, match="damaged"):
        contents(saved)


def test_a_damaged_old_state_stops_only_the_undo_that_reaches_it(saved):
    with closing(Fight.open(saved)) as fight:
        fight.act("cancel")
        before = everything(fight)
    alter(saved, f"UPDATE steps SET state = x'00' WHERE number = {before[-1] - 1}")
    with closing(Fight.open(saved)) as fight:
        with pytest.raises(Refusal, match="damaged"):
            fight.act("undo")
        assert everything(fight) == before
        fight.act("auto round")


def test_a_commit_waits_for_the_disk_itself(saved):
    with closing(store.Store(saved)) as opened:
        assert [opened._one(f"PRAGMA {name}") for name in ("synchronous", "fullfsync")] == [3, 1]


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\nas\games\a.fight"), "file:////nas/games/a.fight"),
        (PureWindowsPath(r"C:\My games\a.fight"), "file:///C:/My%20games/a.fight"),
        (PureWindowsPath(r"\\?\C:\a.fight"), "file:////%3F/C:/a.fight"),
        (PurePosixPath("/games/100% #1?.fight"), "file:///games/100%25%20%231%3F.fight"),
    ],
)
def test_a_uri_names_no_host_and_escapes_what_sqlite_would_read(path, uri):
    assert store.uri_of(path) == f"{uri}?mode=rw"


@posix_only
def test_sqlite_opens_a_path_in_the_form_of_a_network_path(saved):
    odd = saved.rename(saved.with_name("100% #1? é.fight"))
    assert contents(Path(f"/{odd}")) == contents(odd)


def test_a_sheet_that_would_not_reopen_is_not_saved(saved, monkeypatch):
    with closing(Fight.open(saved)) as fight:
        fight.act("cancel")
        before, make = everything(fight), fight.game.new_fighter

        def only_in_play(state, index, spec):
            if spec["name"] == "Nobody" and not state.fighters:
                raise Invalid("It has no such weapon.")
            return make(state, index, spec)

        monkeypatch.setattr(type(fight.game), "new_fighter", staticmethod(only_in_play))
        with pytest.raises(Illegal, match="could not be reopened: It has no such weapon"):
            fight.act("Imani set name Nobody")
        assert everything(fight) == before
        fight.act("Imani set name Somebody")
        after = everything(fight)
    assert contents(saved)[0][0] == after


@pytest.mark.parametrize("effects", [(object(),), ({1, 2},)])
def test_a_state_that_cannot_be_written_is_not_saved(effects):
    fight = table("airlock").play("Bo damage 1").fight
    before, state = everything(fight), fight.state.copy()
    state.fighters[0].effects = effects
    with pytest.raises(Illegal, match="could not be reopened"):
        fight.history.add(1, fight.last_attempt(), state, [], "")
    assert (everything(fight), fight.history.attempt(2)) == (before, None)


def format_of(path):
    with closing(sqlite3.connect(path)) as database:
        return database.execute("PRAGMA user_version").fetchone()[0]


def test_a_format_1_file_gains_checksums_and_loses_nothing(tmp_path):
    path = Path(shutil.copy(FORMAT_1 / "eclipse-phase.fight", tmp_path))
    alter(path, "INSERT INTO requests VALUES ('first tap')")
    alter(path, "INSERT INTO attachments VALUES ('picture', x'474946383961')")
    alter(
        path,
        """INSERT INTO attachments VALUES
        ('picture placement', CAST('{"digest": "ab", "ratio": 2}' AS BLOB))""",
    )
    before = contents(path)
    assert (before[1][1], before[2]) == ([True, False], (picture.Placement("ab", 2), b"GIF89a"))
    assert format_of(path) == 1
    Fight.open(path).close()
    assert (format_of(path), contents(path)) == (store.FORMAT, before)
    alter(path, "DELETE FROM requests")
    with pytest.raises(Refusal, match="damaged"):
        contents(path)


def test_a_format_1_file_that_does_not_open_is_not_migrated(tmp_path):
    path = Path(shutil.copy(FORMAT_1 / "battlelords.fight", tmp_path))
    alter(path, "UPDATE sheets SET sheet = replace(sheet, 'body_points', 'body_paints')")
    before = path.read_bytes()
    with pytest.raises(Refusal, match="damaged"):
        Fight.open(path)
    assert path.read_bytes() == before


def test_laying_scaling_and_removing_a_picture_are_each_undone(tmp_path):
    fight, seen = table("dockside", typed=False).fight, []
    for change in (
        lambda: picture.keep(fight.history, GIF, 1),
        lambda: picture.rescale(fight.history, "80", "1", "2"),
        lambda: fight.act("start"),
        lambda: picture.drop(fight.history),
        lambda: picture.keep(fight.history, GIF + b"other", 2),
    ):
        seen.append((picture.placement(fight.history), picture.content(fight.history)))
        change()
    assert [content for _, content in seen] == [None, GIF, GIF, GIF, None]
    fight.save_as(tmp_path / "a.fight")
    fight.close()
    with closing(Fight.open(tmp_path / "a.fight")) as fight:
        for earlier in reversed(seen):
            fight.act("undo")
            assert (picture.placement(fight.history), picture.content(fight.history)) == earlier
