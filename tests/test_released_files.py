"""Files that a release wrote, in `released/format-N`, each beside the JSON that it showed then."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import rollunder
from rollunder.fight.fight import Fight
from rollunder.fight.saving import store
from rollunder.fight.saving.checksums import SHEETS
from tests.released import logs
from tests.released.record import LOGS, attack_figures

FILES = sorted(
    path
    for path in (Path(__file__).parent / "released").glob("format-*/*")
    if path.suffix in (".fight", ".yaml")
)
FIGURES = [path for path in FILES if path.stem.endswith("-figures")]
FIGHTS = [path for path in FILES if path.suffix == ".fight" and path not in FIGURES]


def assert_holds(now, then):
    """Later releases may add fields and reword sentences."""
    if isinstance(then, dict):
        for key in then.keys() - {"text", "stage", "attacks by command"}:
            assert_holds(now[key], then[key])
    elif isinstance(then, list):
        for item_now, item_then in zip(now, then, strict=True):
            assert_holds(item_now, item_then)
    else:
        assert now == then


def test_the_present_format_has_a_fight_of_each_game_a_party_and_an_encounter():
    names = {path.name for path in FILES if path.parent.name == f"format-{store.FORMAT}"}
    for game in ("eclipse-phase", "battlelords"):
        assert {f"{game}.fight", f"{game}-party.yaml", f"{game}-encounter.yaml"} <= names


@pytest.mark.parametrize("path", FILES, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_a_released_file_opens_whole(path, tmp_path):
    with rollunder.load(shutil.copy(path, tmp_path)) as fight:
        then = json.loads(path.with_suffix(".json").read_text(encoding="utf-8"))
        assert_holds(fight.state(), then)


@pytest.mark.parametrize("path", FIGHTS, ids=lambda path: f"{path.parent.name}/{path.name}")
@pytest.mark.slow
def test_a_released_fight_undoes_to_its_start_and_plays_to_its_end(path, tmp_path):
    with closing(Fight.open(Path(shutil.copy(path, tmp_path)))) as fight:
        steps = fight.history.head
        if fight.pending:
            fight.act("dice auto")
            assert fight.history.head == steps + 1
        while fight.history.head:
            fight.act("undo")
        assert fight.state.round == 0
        for _ in range(steps):
            fight.act("redo")
        fight.act("auto fight")
        assert fight.state.decided()


@pytest.mark.parametrize("path", FIGURES, ids=lambda path: f"{path.parent.name}/{path.name}")
@pytest.mark.slow
def test_every_weapon_in_a_released_fight_hits_as_often_and_as_hard_as_it_did(path, tmp_path):
    """If this fails after a correction, add to the game's `sheet_upgrades`."""
    then = json.loads(path.with_suffix(".json").read_text(encoding="utf-8"))["attacks by command"]
    with rollunder.load(shutil.copy(path, tmp_path)) as fight:
        assert {command: attack_figures(fight, command) for command in then} == then
    assert len(then) > 20


@pytest.mark.parametrize("path", sorted(LOGS.glob("*.jsonl")), ids=lambda path: path.stem)
@pytest.mark.slow
def test_a_seeded_script_rolls_and_does_what_it_did_when_released(path):
    """Later releases may tell of more, but roll nothing more or less."""
    heading, steps = logs.read(path)
    with logs.begin(LOGS, heading) as fight:
        played = logs.play(fight, [command for command, *_ in steps])
        for (command, events, changes), then in zip(played, steps, strict=True):
            assert [*filter(logs.is_roll, events)] == [*filter(logs.is_roll, then[1])], command
            assert changes == then[2], command
            remaining = iter(events)
            assert [event for event in then[1] if event not in remaining] == [], command


@pytest.fixture
def outdated(tmp_path, monkeypatch):
    """A fight that is one format behind."""
    path = tmp_path / "old.fight"
    with rollunder.load("airlock") as fight:
        fight.save(path)
    monkeypatch.setattr(store, "FORMAT", store.FORMAT + 1)
    return path


def rename_ada(database):
    for (number,) in SHEETS.key_rows(database):
        SHEETS.put(database, number, SHEETS.get(database, "sheet", number).replace("Ada", "Eda"))


def test_a_migration_runs_once_and_only_on_a_file_opened_for_play(outdated, monkeypatch):
    monkeypatch.setitem(store.MIGRATIONS, store.FORMAT - 1, rename_ada)
    before = outdated.read_bytes()
    with closing(Fight.open(outdated, writable=False)) as fight:
        assert (fight.state.fighters[0].name, outdated.read_bytes()) == ("Eda", before)
    Fight.open(outdated).close()
    monkeypatch.delitem(store.MIGRATIONS, store.FORMAT - 1)
    with closing(Fight.open(outdated)) as fight:
        assert fight.state.fighters[0].name == "Eda"


def test_a_migration_that_fails_leaves_the_file_as_it_was(outdated, monkeypatch):
    def failing(database):
        rename_ada(database)
        raise sqlite3.DatabaseError

    monkeypatch.setitem(store.MIGRATIONS, store.FORMAT - 1, failing)
    before = outdated.read_bytes()
    with pytest.raises(rollunder.Refusal):
        Fight.open(outdated)
    assert outdated.read_bytes() == before
