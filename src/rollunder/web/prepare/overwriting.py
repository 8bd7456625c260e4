"""Writing the user's files, and never over one without asking."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from rollunder.web.prepare.folders import Folder
from rollunder.web.prepare.page import Page


def choose_place(
    page: Page, folder: Folder, title: str, write: Callable[[Path, bool], object]
) -> None:
    """Calls `write(path, overwrite)`, unless the name is taken and the user cancels."""
    path = folder.place_for(title)
    if not path.exists():
        write(path, False)
        return
    answers = {
        "Keep both": lambda: write(folder.unused_place_for(title), False),
        "Replace": lambda: write(path, True),
    }
    question = f"You have a file called {path.name} already. Replace it, or keep both?"
    page.ask("That name is taken", question, answers)
