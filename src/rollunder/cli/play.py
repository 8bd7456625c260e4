"""`rollunder play`."""

from __future__ import annotations

import sys
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from rollunder.cli.options import File, Force, Json, Party, Seed
from rollunder.cli.output import print_json, warn
from rollunder.core import limits
from rollunder.core.errors import Illegal, located
from rollunder.encounters.folders import find, new_fight_path
from rollunder.fight.dice.source import Manner
from rollunder.fight.fight import Fight
from rollunder.fight.opening import open_fight
from rollunder.fight.saving.store import is_saved_fight
from rollunder.fight.script import run_script
from rollunder.fight.view import view
from rollunder.formats.text import decode, read_bytes, too_big

_SEED_UNUSED = "A saved fight goes on with its own dice, so --seed was not used."


def play(
    file: File,
    script: Annotated[
        str | None,
        typer.Option("--script", metavar="S", help="Play a file of commands; - is standard input."),
    ] = None,
    save: Annotated[
        str | None, typer.Option("--save", metavar="FIGHT", help="Save the fight in this file.")
    ] = None,
    seed: Seed = None,
    typed: Annotated[
        bool, typer.Option("--typed", help="Everyone uses real dice, which you type in.")
    ] = False,
    party: Party = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Run a fight in the terminal, at a prompt or from a script.

    With --json and no script there is no prompt: it prints the fight as it stands.
    """
    source = find(file)
    resumed = is_saved_fight(source)
    commands = None if script is None else _read_script(script)
    copy = _copy_wanted(source, save, resumed)
    plays_in_place = copy is None and (commands is not None or not as_json)
    fight = open_fight(source, seed=None if resumed else seed, party=party, writable=plays_in_place)
    with closing(fight):
        fight.manner = Manner(typed=typed)
        if copy is not None:
            fight.save_as(copy, overwrite=force)
        if commands is not None:
            _play_script(fight, *commands, quietly=as_json)
        if resumed and seed is not None:
            warn(_SEED_UNUSED)
        if as_json:
            print_json(view(fight))
        elif commands is None:
            _play_at_prompt(fight)


def _copy_wanted(source: Path, save: str | None, resumed: bool) -> Path | None:
    if save is None:
        return None
    try:
        same = source.samefile(save)
    except OSError:
        same = False
    if same and not resumed:
        raise Illegal("That is the encounter itself. Save the fight under another name.").at(save)
    return None if same else Path(save)


def _read_script(script: str) -> tuple[str, str]:
    """Its text, and what to call it in a refusal."""
    name = "standard input" if script == "-" else script
    with located(name):
        if script != "-":
            return decode(read_bytes(Path(script), limits.ENCOUNTER_BYTES)), name
        data = sys.stdin.buffer.read(limits.ENCOUNTER_BYTES + 1) if sys.stdin else b""
        if len(data) > limits.ENCOUNTER_BYTES:
            raise too_big(limits.ENCOUNTER_BYTES)
        return decode(data), name


def _play_script(fight: Fight, text: str, name: str, *, quietly: bool) -> None:
    if quietly:
        run_script(fight, text, name)
        return
    from rollunder.cli.board import Board
    from rollunder.cli.reporting import Screen

    screen = Screen(fight)
    run_script(fight, text, name, screen.echo)
    screen.show(Board(fight).whole())
    screen.say_where_saved()


def _play_at_prompt(fight: Fight) -> None:
    from rollunder.cli.prompt import Prompt

    if fight.path is None:
        fight.save_as(new_fight_path(fight.title))
    Prompt(fight).run()
