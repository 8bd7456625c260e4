"""Kills, full disks and bad files, against the program in a process of its own."""

import os
import random
import re
import signal
import sqlite3
import tempfile
import time
from collections import Counter
from contextlib import closing
from pathlib import Path

import pytest

from rollunder.fight.dice.source import Manner
from rollunder.fight.fight import Fight
from rollunder.fight.opening import open_fight
from rollunder.fight.saving.store import FORMAT
from rollunder.fight.view import view
from tests.cli.program import Forked, play, posix_only, run
from tests.support import everything

KILLS = 100  # in each game
LINES = 80
_DELAYS = {"opening": 0.1, "playing": 0.03, "saving": 0.0005, "idle": 0.01}  # at most, in seconds
_NOBODY = 65_534
_ECHO = re.compile("> .* # typed")  # the prompt has read a line


def whole(fight):
    return everything(fight), view(fight)


def rehearsal(name, chance):
    """Lines that each change the fight once, and all that the fight holds after each."""
    with closing(open_fight(name, seed=1)) as fight:
        fight.manner = Manner(typed=True)
        lines, after = [], [whole(fight)]
        while len(lines) < LINES:
            if need := fight.pending and fight.pending.need:
                line = f"dice {need.name}={need.options[0] if need.options else 'auto'}"
            elif fight.state.decided() or (fight.history.head > 3 and chance.random() < 0.2):
                line = "undo"
            else:
                line = chance.choice(["auto"] * 3 + [f"{fight.state.fighters[1].name} damage 1"])
            fight.act(line)
            lines.append(f"{line} # typed")
            after.append(whole(fight))
        assert fight.history.revision == LINES
    return lines, after


def kill_at_random(path, arguments, lines, chance):
    """What the program had printed by then, and whether it was in the middle of saving."""
    journal = Path(f"{path}-journal")
    program, seen = Forked("play", *arguments, "--typed").type(*lines), ""
    (aim,) = chance.choices(list(_DELAYS), [2, 4, 3, 1])
    echoes = 0 if aim == "opening" else len(lines) if aim == "idle" else chance.randint(1, 3)
    while len(_ECHO.findall(seen)) < echoes:
        seen += program.read_until("# typed")
    if aim == "idle":
        seen += program.read_until("\n")
    patience = time.monotonic() + 0.2
    while aim == "saving" and not journal.exists() and time.monotonic() < patience:
        continue
    time.sleep(chance.random() * _DELAYS[aim])
    program.signal(signal.SIGKILL)
    outcome = program.finish()
    assert (outcome.status, outcome.err) == (-signal.SIGKILL, "")
    return seen + outcome.out, journal.exists()


@posix_only
@pytest.mark.parametrize("name", ["airlock", "showdown"])
@pytest.mark.slow
def test_killed_at_any_moment_it_keeps_all_that_was_shown_and_nothing_half_done(name, tmp_path):
    chance, path, landed, done = random.Random(1), tmp_path / "killed.fight", Counter(), 0
    lines, after = rehearsal(name, chance)
    run("play", name, stdin="auto").done()  # so that the forks have nothing left to import
    for _ in range(KILLS):
        if done > LINES - 4:
            path.unlink()
            done = 0
        arguments = [path] if path.exists() else [name, "--seed", 1, "--save", path]
        seen, saving = kill_at_random(path, arguments, lines[done : done + 4], chance)
        begun = len(_ECHO.findall(seen))
        unanswered = bool(begun) and not _ECHO.split(seen)[-1].strip()
        if not path.exists():
            assert not begun
            continue
        reopened = run("play", path, "--json").json()
        with closing(Fight.open(path)) as fight:
            assert begun - unanswered <= fight.history.revision - done <= begun
            done = fight.history.revision
            assert whole(fight) == after[done]
            assert reopened["turn"] == after[done][1]["turn"]
            landed.update(
                in_a_command=unanswered,
                in_a_transaction=saving,
                asking_for_a_die=fight.pending is not None,
                between_commands=bool(begun) and not unanswered,
            )
        # One that SQLite had no need to roll back would be counted again.
        Path(f"{path}-journal").unlink(missing_ok=True)
    assert min(landed.values()) > 0, landed


def files_limited_to(size):
    def prepare():
        import resource

        resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

    return prepare


@posix_only
def test_a_full_disk_refuses_the_command_and_leaves_the_file_as_it_was(saved):
    before = saved.read_bytes()
    program = Forked("play", saved, "--script", "-", prepare=files_limited_to(0))
    assert "disk is full" in program.type("Bo damage 9").finish().refusal()
    assert saved.read_bytes() == before


@posix_only
def test_a_disk_that_fills_during_play_keeps_exactly_what_was_shown(saved):
    chance = random.Random(1)
    notes = [f"note {chance.randbytes(700).hex()}" for _ in range(12)]
    room = files_limited_to(saved.stat().st_size + 8_192)
    outcome = Forked("play", saved, prepare=room).type(*notes).finish()
    shown = outcome.out.count("Note: ")
    assert (outcome.status, outcome.err.count("disk is full")) == (0, len(notes) - shown)
    assert 0 < shown < len(notes)
    assert sum(event["kind"] == "note" for event in play(saved)["log"]) == shown


@posix_only
def test_a_full_disk_leaves_no_part_of_a_new_fight(tmp_path):
    program = Forked("play", "airlock", "--save", "a.fight", prepare=files_limited_to(1_000))
    assert program.finish().refusal().startswith("a.fight: It cannot be written")
    assert list(tmp_path.iterdir()) == []


@posix_only
def test_a_fight_in_a_read_only_folder_can_be_read_and_not_played(saved):
    def as_an_ordinary_user():
        if not os.geteuid():
            os.setgid(_NOBODY)
            os.setuid(_NOBODY)

    def attempt(*arguments):
        return Forked(*arguments, prepare=as_an_ordinary_user).finish()

    # An ordinary user may be unable to read this Python's modules, and each command imports its
    # own only when it is run. So each is run here first.
    for arguments in (["play", saved], ["party", saved], ["check", saved, "--json"]):
        run(*arguments).done()
    with tempfile.TemporaryDirectory() as name:
        folder, before = Path(name), saved.read_bytes()
        path = folder / saved.name
        path.write_bytes(before)
        path.chmod(0o666)
        folder.chmod(0o555)
        assert "read-only" in attempt("play", path).refusal()
        assert "read-only" in attempt("play", path, "--save", folder / "new.fight").refusal()
        assert "read-only" in attempt("party", path, "-o", folder / "party.yaml").refusal()
        assert attempt("check", path, "--json").json()["fighters"]["Bo"]["damage"] == 3
        assert (list(folder.iterdir()), path.read_bytes()) == ([path], before)
        folder.chmod(0o700)


def cut_to(share):
    return lambda path: path.write_bytes(path.read_bytes()[: int(path.stat().st_size * share)])


def altered(statement):
    def alter(path):
        with closing(sqlite3.connect(path, isolation_level=None)) as database:
            database.execute(statement)

    return alter


@pytest.mark.parametrize("command", ["play", "check", "party"])
@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (cut_to(0.999), "cut off or damaged"),
        (cut_to(0.5), "cut off or damaged"),
        (cut_to(0.01), "cut off or damaged"),
        (cut_to(0), "not a fight saved by Rollunder"),
        (lambda path: path.write_bytes(b"\x89PNG" * 999), "not a fight saved by Rollunder"),
        (altered("PRAGMA application_id = 7"), "not a fight saved by Rollunder"),
        (altered(f"PRAGMA user_version = {FORMAT + 1}"), "saved by a newer Rollunder"),
        (altered("UPDATE steps SET state = x'00'"), "cut off or damaged"),
        (altered("DROP TABLE sheets"), "cut off or damaged"),
    ],
)
@pytest.mark.slow
def test_a_cut_off_foreign_or_newer_file_is_refused_and_left_alone(saved, command, spoil, words):
    spoil(saved)
    before = saved.read_bytes()
    message = run(command, saved, stdin="Bo damage 1").refusal()
    assert message.startswith(f"{saved}: ")
    assert words in message
    assert saved.read_bytes() == before


@posix_only
def test_a_fight_opened_twice_is_played_only_by_the_first(saved):
    first = Forked("play", saved).type("Bo damage 1")
    try:
        first.read_until("31/35")
        before = saved.read_bytes()
        assert "open in another" in run("play", saved, stdin="Bo damage 9").refusal()
        assert "open in another" in run("play", "airlock", "--save", saved, "--force").refusal()
        assert run("check", saved, "--json").json()["fighters"]["Bo"]["damage"] == 4
        assert saved.read_bytes() == before
        first.type("Bo damage 1")
    finally:
        first.finish().done()
    assert play(saved)["fighters"]["Bo"]["damage"] == 5


@pytest.mark.parametrize(
    "arguments", ["play airlock --save", "party airlock -o", "examples airlock -o"]
)
def test_no_file_is_overwritten_unasked(arguments):
    mine = Path("mine")
    mine.write_bytes(b"precious")
    assert "--force" in run(*arguments.split(), mine).refusal()
    assert mine.read_bytes() == b"precious"
    run(*arguments.split(), mine, "--force").done()
    assert "Ada" in run("check", mine).done()


def test_a_fight_is_never_saved_over_its_own_encounter():
    run("examples", "airlock", "-o", "mine.yaml").done()
    before = Path("mine.yaml").read_bytes()
    outcome = run("play", "mine.yaml", "--save", "./mine.yaml", "--force")
    assert "the encounter itself" in outcome.refusal()
    assert Path("mine.yaml").read_bytes() == before
