"""The commands `odds`, `simulate` and `balance`. Each imports only what it uses, when it runs."""

from __future__ import annotations

from contextlib import closing
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from rollunder.cli.options import File, Force, Json, Party, Seed
from rollunder.cli.output import print_json

Workers = Annotated[int | None, Option(metavar="N", help="Processes to use. All cores if absent.")]
Tactics = Annotated[
    list[str] | None,
    Option(
        metavar="WHO=HOW",
        help="For a side or fighter, like Raiders=random or 'Ada=target nearest, morale 25'.",
    ),
]


def odds(
    file: File,
    command: Annotated[
        list[str],
        Argument(help="An attack, like 'Ada shoot Bo burst'; or 'Ada at Bo' to rank them all."),
    ],
    by: Annotated[
        Literal["damage", "out", "hit"], Option(help="What a ranking puts first.")
    ] = "damage",
    party: Party = None,
    as_json: Json = False,
) -> None:
    """Exact odds of one action, whoever's turn it is."""
    from rollunder.cli.odds import show_odds_in

    show_odds_in(file, command, by, party, as_json)


def simulate(
    file: File,
    fights: Annotated[int, Option("-n", "--fights", metavar="N", help="Fights to play.")] = 10_000,
    seed: Seed = None,
    workers: Workers = None,
    tactics: Tactics = None,
    party: Party = None,
    report: Annotated[
        Path | None, Option(metavar="FILE.html", help="Write one page with plots.")
    ] = None,
    replay: Annotated[
        str | None,
        Option(
            metavar="WHICH",
            help="One fight's log: its number, or the first 'SIDE wins', 'SIDE loses' or 'draw'.",
        ),
    ] = None,
    save: Annotated[
        Path | None, Option(metavar="FIGHT", help="Keep the replayed fight in this file.")
    ] = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Many fights, played by tactics."""
    from rollunder.cli import analysis_simulation as simulation
    from rollunder.cli.analysis_tactics import with_tactics
    from rollunder.fight.opening import open_fight

    request = simulation.Request(fights, seed, workers, report, replay, save, force, as_json)
    with closing(open_fight(file, party=party, writable=False, pictured=False)) as fight:
        snapshot, title = with_tactics(fight.snapshot(), tactics or []), fight.title
    simulation.run(request, snapshot, title, file)


def balance(
    file: Annotated[str, Argument(help="An encounter or a bundled example.")],
    what: Annotated[
        list[str],
        Argument(help="A fighter or side and what to vary: 'Guard count', 'Raiders armor' ..."),
    ],
    chance: Annotated[
        str, Option(metavar="PERCENT", help="The chance of winning that the side should have.")
    ] = "75",
    side: Annotated[
        str | None, Option(metavar="NAME", help="The players' side if absent, or else the first.")
    ] = None,
    low: Annotated[int | None, Option("--from", metavar="N", help="The least to try.")] = None,
    high: Annotated[int | None, Option("--to", metavar="N", help="The most to try.")] = None,
    fights: Annotated[
        int, Option("-n", "--fights", metavar="N", help="Fights for each value tried.")
    ] = 2_000,
    seed: Seed = None,
    workers: Workers = None,
    tactics: Tactics = None,
    party: Party = None,
    as_json: Json = False,
) -> None:
    """Search a count or a figure for a wanted chance of winning."""
    from rollunder.analysis.balance import balance as search
    from rollunder.cli import analysis_balance as asked
    from rollunder.cli import analysis_drawing as drawing
    from rollunder.cli.analysis_tactics import with_tactics
    from rollunder.encounters import knobs

    encounter = asked.open_encounter(file, party)
    knob = knobs.knob_in(encounter, " ".join(what))
    with drawing.progress_bar() as show:
        found = search(
            lambda value: with_tactics(knob.set_to(value).snapshot(), tactics or []),
            knobs.side_in(encounter, side),
            knobs.read_chance(chance),
            *knob.bounds(low, high),
            fights=fights,
            seed=seed,
            workers=workers,
            progress=lambda value, done, wanted: show(done, wanted, f"{knob.label} {value}"),
        )
    if as_json:
        print_json({"varied": knob.label, **found.as_json()})
    else:
        drawing.show_balance(found, knob.label)
