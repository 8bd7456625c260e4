"""What lasts from one evening to the next: the party, saved fights and the bundled examples."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import closing
from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from rollunder.cli.options import File, Force
from rollunder.cli.output import console, for_shell, print_file, say
from rollunder.core import limits
from rollunder.core.errors import Illegal, Malformed, Refusal
from rollunder.core.names import listed, matching, suggestion
from rollunder.encounters import folders
from rollunder.encounters.load import load_encounter
from rollunder.fight.fight import Fight
from rollunder.fight.opening import open_party
from rollunder.fight.runner import is_over
from rollunder.formats.text import decode, read_bytes, write_file

Output = Annotated[
    str | None,
    typer.Option("--output", "-o", metavar="OUT.yaml", help="Write it here, not on the screen."),
]


def party(file: File, output: Output = None, force: Force = False) -> None:
    """Keep the players' fighters, injuries and all, for the next fight."""
    roster = open_party(file)
    _deliver(roster.as_yaml(), output, force)
    if output is not None:
        names = listed(sheet["name"] for sheets in roster.sides.values() for sheet in sheets)
        say(f"Wrote {names} to {output}.")
        say(f"Bring them along with: rollunder play ENCOUNTER --party {for_shell(output)}")


def examples(
    name: Annotated[
        str | None, typer.Argument(metavar="[NAME]", help="The one to print or copy.")
    ] = None,
    output: Output = None,
    force: Force = False,
) -> None:
    """List the bundled encounters, or copy one out to edit."""
    bundled = folders.examples()
    if name is None:
        if output is not None:
            raise Illegal(f"Name the example to copy: {listed(bundled, 'or')}.")
        _list_examples(bundled)
        return
    known = matching(name, bundled)
    if known is None:
        raise Malformed(f"There is no example called '{name}'.{suggestion(name, bundled)}")
    _deliver(decode(read_bytes(bundled[known], limits.ENCOUNTER_BYTES)), output, force)
    if output is not None:
        say(f"Wrote {output}. Edit it, then: rollunder check {for_shell(output)}")


def fights() -> None:
    """List the fights that were saved without --save, the latest first."""
    folder = folders.data_folder("fights")
    saved = [(path.stat().st_mtime, path) for path in folder.glob("*.fight") if path.is_file()]
    if not saved:
        say(f"There are no saved fights in {folder}.")
        return
    saved.sort(reverse=True)
    _columns(
        (f"{datetime.fromtimestamp(changed):%Y-%m-%d %H:%M}", path.name, _standing(path))
        for changed, path in saved
    )
    say(f"\nThey are in {folder}. Go on with the latest:")
    say(f"rollunder play {for_shell(str(saved[0][1]))}")


def _deliver(text: str, output: str | None, force: bool) -> None:
    if output is None:
        print_file(text)
    else:
        write_file(Path(output), text, overwrite=force)


def _list_examples(bundled: dict[str, Path]) -> None:
    encounters = {name: load_encounter(path) for name, path in bundled.items()}
    _columns(
        (name, encounter.game.title, encounter.description or listed(encounter.sides, "against"))
        for name, encounter in sorted(encounters.items(), key=lambda item: item[1].game.name)
    )
    say("\nPlay one with 'rollunder play NAME'. 'rollunder examples NAME -o mine.yaml' copies it.")


def _standing(path: Path) -> str:
    try:
        with closing(Fight.open(path, writable=False)) as fight:
            stage = f"round {fight.state.round}" if fight.state.round else "not begun"
            return f"{fight.title}: {'over' if is_over(fight.state) else stage}"
    except Refusal as refusal:
        return refusal.cause


def _columns(rows: Iterable[tuple[str, ...]]) -> None:
    from rollunder.cli.grid import Grid  # Rich is slow to import, and most commands do without

    console().print(Grid(rows))
