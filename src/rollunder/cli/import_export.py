"""`import`, `export`, `catalog` and `schema`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from rollunder.cli.options import Force, Json
from rollunder.cli.output import print_file, print_json, say, warn
from rollunder.core.errors import Malformed
from rollunder.core.names import listed
from rollunder.games.registry import SYSTEMS, game_named

if TYPE_CHECKING:
    from rollunder.formats.catalog import Found

_ANY_SYSTEM = listed(SYSTEMS, "or")
System = Annotated[str | None, typer.Option("--system", metavar="S", help=f"{_ANY_SYSTEM}.")]
Catalogs = Annotated[
    list[Path] | None,
    typer.Option("--catalog", metavar="FILE", help="A catalog of your own. May be repeated."),
]


def import_files(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="- reads standard input.")],
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="OUT.yaml", help="Standard output if absent."),
    ] = None,
    system: System = None,
    morph: Annotated[
        str | None, typer.Option("--morph", metavar="NAME", help="Which of a character's morphs.")
    ] = None,
    catalog: Catalogs = None,
    force: Force = False,
) -> None:
    """Make an encounter of PDFs, stat blocks, creator saves, Foundry actors or rosters."""
    from rollunder.encounters.importing.detect import import_paths
    from rollunder.formats.text import write_file

    if output is not None and any(output.resolve() == file.resolve() for file in files):
        raise Malformed("This is one of the files to import. Choose another name.").at(str(output))
    imported = import_paths(files, system, morph, catalog or ())
    warn("\n".join(imported.report))
    text = imported.encounter.as_yaml()
    if output is None:
        print_file(text)
    else:
        write_file(output, text, overwrite=force)
        warn(f"Wrote {output}.")


def export(
    file: Annotated[
        str | None, typer.Argument(metavar="[FILE]", help="An encounter. A template if absent.")
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="OUT", help="A .csv, .tsv, .xlsx or .ods file."),
    ] = None,
    system: System = None,
    force: Force = False,
) -> None:
    """Save an encounter's fighters as a roster, or with --system alone, a template to fill in."""
    from rollunder.encounters.folders import find
    from rollunder.encounters.importing.export import export_roster, export_template
    from rollunder.encounters.load import load_encounter
    from rollunder.formats.text import write_file

    kind = "csv" if output is None else output.suffix.lower().removeprefix(".")
    if file is not None:
        encounter = load_encounter(find(file))
        roster = export_roster(encounter, kind)
        if left := encounter.as_data().keys() - {"system", "sides", "title"}:
            warn(f"A roster holds fighters only. Left out: {', '.join(sorted(left))}.")
    elif system is not None:
        roster = export_template(game_named(system).name, kind)
    else:
        raise Malformed(f"Name an encounter, or for a template, --system {_ANY_SYSTEM}.")
    if output is None:
        typer.echo(roster, nl=False)
    else:
        write_file(output, roster, overwrite=force)
        warn(f"Wrote {output}.")


def catalog(
    words: Annotated[
        list[str] | None, typer.Argument(metavar="[WORD]...", help="Everything if absent.")
    ] = None,
    system: System = None,
    own: Catalogs = None,
    as_json: Json = False,
) -> None:
    """Search the weapons, armor, morphs, races and stock fighters that a sheet can name."""
    from rollunder.encounters.load import catalog_for
    from rollunder.formats.catalog import search

    if own and system is None:
        raise Malformed(f"Say which game the catalog is for: --system {_ANY_SYSTEM}.")
    games = [game_named(name) for name in ([system] if system else SYSTEMS)]
    text = " ".join(words or [])
    found = {game: search(catalog_for(game, own or ()), text) for game in games}
    if as_json:
        print_json({game.name: [_as_json(one) for one in found[game]] for game in games})
        return
    if not any(found.values()):
        say(f"Nothing in the catalog fits '{text}'.")
    for game in games:
        for section in dict.fromkeys(one.section for one in found[game]):
            say(f"{game.title}: {section}")
            for one in found[game]:
                if one.section == section:
                    say(f"  {one.name}: {one.figures}. {one.about}".rstrip())
        if found[game]:
            say(f"{game.credit}\n")


def _as_json(found: Found) -> dict[str, str]:
    return {key: getattr(found, key) for key in ("section", "name", "figures", "about")}


def schema() -> None:
    """Print the JSON Schema with which editors complete encounter files."""
    from rollunder.encounters.importing.editor_schema import editor_schema

    print_file(editor_schema())
