"""`rollunder check`."""

from __future__ import annotations

from contextlib import closing

from rollunder.cli.options import File, Json
from rollunder.cli.output import console, print_json, say
from rollunder.core.hazard_words import figures_in_words
from rollunder.core.names import counted
from rollunder.fight.opening import open_fight
from rollunder.fight.view import view


def check(file: File, as_json: Json = False) -> None:
    """Check a file, and show every fighter with its derived figures."""
    with closing(open_fight(file, writable=False)) as fight:
        shown = view(fight)  # this reads the whole log, so it finds a damaged one too
        if as_json:
            print_json(shown)
            return
        from rollunder.cli.board import goal_lines, heading, sheet

        out = console()
        out.print(heading(fight))
        for fighter in fight.state.present():
            out.print(sheet(fight, fighter))
        if goals := goal_lines(fight):
            say("\n".join(["", *goals]))
        for hazard in fight.state.hazards.own.values():
            say(f"\nHazard {hazard['name']}: {figures_in_words(hazard) or 'does nothing'}")
        sides = {fighter["side"] for fighter in shown["fighters"].values()}
        count = f"{counted(len(shown['fighters']), 'fighter')} on {counted(len(sides), 'side')}"
        say(f"\n{file} is in order: {count}.")
