"""The game master's own encounters, parties, fighters and saved fights."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from rollunder.core.errors import Refusal
from rollunder.core.game import AnyGame, Spec
from rollunder.core.names import listed
from rollunder.encounters.encounter import Encounter
from rollunder.encounters.folders import data_folder, examples
from rollunder.encounters.load import load_encounter
from rollunder.formats.text import write_file

_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d")  # Windows keeps these names
_OF_ONE_ENCOUNTER = ("count", "at", "height", "hidden", "unaware", "arrives", "cover")


def file_name(title: str, suffix: str = ".yaml") -> str:
    """Safe on any system and in a download, whatever the title holds."""
    stem = re.sub(r"[\W_]+", "-", title.casefold())[:60].strip("-") or "untitled"
    return f"{stem}-file{suffix}" if _DEVICES.fullmatch(stem) else f"{stem}{suffix}"


def check_suffix(name: str, suffixes: tuple[str, ...], advice: str = "") -> None:
    """A browser's file chooser suggests these kinds of file, but lets any other through."""
    if not name.lower().endswith(suffixes):
        cause = f"This kind of file cannot be read here. Choose a {listed(suffixes, 'or')} file."
        raise Refusal(f"{cause} {advice}".strip()).at(name)


@dataclass(frozen=True)
class Folder:
    """Found afresh each time, since files come and go behind the table's back."""

    name: str
    suffix: str = ".yaml"

    @property
    def path(self) -> Path:
        return data_folder(self.name)

    def files(self) -> list[Path]:
        """The newest first."""
        dated = []
        for file in self.path.glob(f"[!.]*{self.suffix}"):
            with suppress(OSError):
                dated.append((file.stat().st_mtime, file))
        return [file for _, file in sorted(dated, reverse=True)]

    def place_for(self, title: str) -> Path:
        return self.path / file_name(title, self.suffix)

    def unused_place_for(self, title: str) -> Path:
        first = path = self.place_for(title)
        number = 1
        while path.exists():
            number += 1
            path = first.with_stem(f"{first.stem}-{number}")
        return path


ENCOUNTERS = Folder("encounters")
PARTIES = Folder("parties")
FIGHTS = Folder("fights", ".fight")
DRAFTS = Folder("drafts", ".json")


@cache
def bundled() -> list[Encounter]:
    """The examples, but for those that only time the simulator."""
    paths = examples().values()
    return [load_encounter(path) for path in paths if not path.stem.startswith("bench")]


def keep(path: Path, content: str | bytes, *, overwrite: bool = False) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Refusal(f"This folder cannot be made: {error.strerror}.").at(
            str(path.parent)
        ) from None
    write_file(path, content, overwrite=overwrite)


def delete(path: Path) -> None:
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise Refusal(f"It cannot be deleted: {error.strerror}.").at(path.name) from None


def library(game: AnyGame) -> Folder:
    """Each fighter has a file, written as an encounter so that the command line can check it."""
    return Folder(f"fighters/{game.name}")


def library_file(game: AnyGame, sheet: Spec) -> str:
    kept = {key: value for key, value in sheet.items() if key not in _OF_ONE_ENCOUNTER}
    return Encounter(game, {"Library": [kept]}).as_yaml()


def library_fighters(game: AnyGame) -> tuple[list[tuple[Path, Spec]], list[Refusal]]:
    """Those that can be read, by name, and why any others cannot."""
    fighters, faults = [], []
    for path in sorted(library(game).files()):
        try:
            sides = load_encounter(path).sides.values()
        except Refusal as refusal:
            faults.append(refusal)
        else:
            fighters += [(path, sheet) for sheets in sides for sheet in sheets]
    return fighters, faults
