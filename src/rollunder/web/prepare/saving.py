"""Writing the user's files, and never over one without asking."""

from __future__ import annotations

from pathlib import Path

from nicegui import ui

from rollunder.encounters.encounter import Encounter
from rollunder.web.prepare import widgets as w
from rollunder.web.prepare.folders import Folder, delete, file_name


async def chosen_place(folder: Folder, title: str) -> tuple[Path, bool] | None:
    """Where to write, and whether what is there may go. None if the user backs out."""
    path = folder.place_for(title)
    if not path.exists():
        return path, False
    question = f"You have a file called {path.name} already. Replace it, or keep both?"
    answer = await w.ask("That name is taken", question, "Keep both", "Replace")
    if answer is None:
        return None
    return (path, True) if answer == "Replace" else (folder.unused_place_for(title), False)


async def deleted(path: Path, name: str) -> bool:
    if await w.ask("Delete", f"Delete {name} for good?", "Delete") is None:
        return False
    delete(path)
    return True


def download(encounter: Encounter) -> None:
    ui.download.content(encounter.as_yaml(), file_name(encounter.title), "application/yaml")
