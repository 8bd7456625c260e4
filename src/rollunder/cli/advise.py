"""The command `advise`."""

from __future__ import annotations

from contextlib import closing
from typing import Annotated

from typer import Option

from rollunder.analysis.chances import percent
from rollunder.analysis.search import advice
from rollunder.cli.options import File, Json, Party
from rollunder.cli.output import print_json, say
from rollunder.core.errors import Illegal, located
from rollunder.core.fighter import NOBODY
from rollunder.encounters.folders import find
from rollunder.fight.fight import Fight
from rollunder.fight.opening import open_fight
from rollunder.fight.saving.store import is_saved_fight


def advise(
    file: File,
    name: Annotated[
        str | None, Option("--for", metavar="NAME", help="Whoever has the turn if absent.")
    ] = None,
    playouts: Annotated[
        int, Option("-n", "--playouts", metavar="N", help="Fights to play out, in all.")
    ] = advice.USUAL_PLAYOUTS,
    seed: Annotated[
        int, Option(metavar="N", help="For the playouts, and an encounter's initiative.")
    ] = 0,
    party: Party = None,
    as_json: Json = False,
) -> None:
    """The best few turns for whoever is to act."""
    with closing(_begun(file, seed, party)) as fight, located(file):
        found = advice_in(fight, name, playouts, seed)
        if fight.path is None:
            found.remarks.append(f"This is the first turn of the encounter with seed {seed}.")
    if as_json:
        print_json(found.as_json())
    else:
        show_advice(found)


def _begun(file: str, seed: int, party: Party) -> Fight:
    if is_saved_fight(find(file)):
        return open_fight(file, party=party, writable=False, pictured=False)
    fight = open_fight(file, seed=seed, party=party, pictured=False)
    fight.after_command = lambda _: None  # or automatic fighters would play on
    with located(file):
        fight.act("start")
        while fight.pending:
            fight.act("dice auto")
    return fight


def advice_in(
    fight: Fight, name: str | None, playouts: int = advice.USUAL_PLAYOUTS, seed: int = 0
) -> advice.Advice:
    if fight.pending:
        raise Illegal("An action is waiting for a die. Finish it or cancel it first.")
    actor = fight.command(name).fighter().index if name else NOBODY
    return advice.advise(fight.game, fight.state, actor, playouts, seed)


def show_advice(found: advice.Advice) -> None:
    say(f"Advice for {found.fighter}, with the chance that {found.side} wins:")
    for choice in found.choices:
        figures = f"{percent(choice.chance):>6} ±{100 * choice.error:.1f}"
        first, *rest = choice.commands
        say(f"  {'=' if choice.tied else ' '} {figures}  {first}")
        for command in rest:
            say(f"{'':{len(figures) + 6}}{command}")
    for remark in found.remarks:
        say(remark)
