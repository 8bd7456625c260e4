"""The arguments and flags that several commands share."""

from typing import Annotated

import typer

File = Annotated[
    str, typer.Argument(metavar="FILE", help="An encounter, a saved fight or a bundled example.")
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object and nothing else.")]
Force = Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")]
Seed = Annotated[
    int | None, typer.Option("--seed", metavar="N", help="The same seed gives the same dice.")
]
Party = Annotated[
    str | None,
    typer.Option(
        "--party", metavar="FILE", help="Bring the players in from a party file or a saved fight."
    ),
]


def before_any_command(
    version: Annotated[
        bool, typer.Option("--version", help="Show the version, and if the rules are compiled.")
    ] = False,
) -> None:
    """Declares the options that come before any command."""
