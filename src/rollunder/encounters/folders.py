"""Where bundled encounters and the user's own files live."""

from __future__ import annotations

import os
import re
from datetime import datetime
from pathlib import Path

from platformdirs import user_data_path

from rollunder.core.errors import Malformed
from rollunder.core.names import matching, suggestion

_EXAMPLES = Path(__file__).parent.parent / "examples"


def examples() -> dict[str, Path]:
    return {path.stem: path for path in sorted(_EXAMPLES.glob("*.yaml"))}


def find(file: str | os.PathLike[str]) -> Path:
    """The file of that name, or else the bundled example."""
    path = Path(file)
    # Unlike Path.exists, this takes a name that is too long for one that is not there.
    if os.path.lexists(path):
        return path
    bundled = examples()
    if name := matching(str(file).removesuffix(".yaml"), bundled):
        return bundled[name]
    beside = [str(other) for other in path.parent.glob("*.*")] if os.path.isdir(path.parent) else []  # noqa: PTH112
    hint = suggestion(str(file), [*beside, *bundled])
    raise Malformed(f"There is no such file or bundled example.{hint}").at(str(file))


def data_folder(name: str) -> Path:
    """`fights`, `catalogs` and so on, in the user's data folder or ROLLUNDER_HOME."""
    home = os.environ.get("ROLLUNDER_HOME")
    return (Path(home) if home else user_data_path("rollunder", appauthor=False)) / name


def own_catalogs(system: str) -> list[Path]:
    """The catalog files that apply to every encounter of a game."""
    return sorted((data_folder("catalogs") / system).glob("[!.~]*.*"))


def new_fight_path(title: str) -> Path:
    """An unused name in the folder of saved fights, which is made if need be."""
    folder = data_folder("fights")
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        cause = f"The folder for saved fights cannot be made: {error.strerror}."
        raise Malformed(cause).at(str(folder)) from None
    words = re.sub(r"\W+", "-", title.lower()).strip("-")[:40] or "fight"
    stem = f"{words}-{datetime.now():%Y-%m-%d}"
    path, number = folder / f"{stem}.fight", 1
    while path.exists():
        number += 1
        path = folder / f"{stem}-{number}.fight"
    return path
