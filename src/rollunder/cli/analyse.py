"""The commands `odds`, `simulate` and `balance`. Each imports only what it uses, when it runs."""

from __future__ import annotations

from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from rollunder.cli.options import File, Force, Json, Party, Seed
from rollunder.core.errors import Malformed

Workers = Annotated[int | None, Option(metavar="N", help="Processes to use. All cores if absent.")]
Tactics = Annotated[
    list[str] | None,
    Option(
        metavar="WHO=HOW",
        help="For a side or fighter, like Raiders=random or 'Ada=target nearest, morale 25'.",
    ),
]


Aims = Annotated[
    list[str] | None,
    Option("--aim", metavar="TEXT", help="Like 'nobody dies', or 'win and the witness lives'."),
]
Ranged = Annotated[
    bool, Option("--range", help="Play the party both sensibly and cunningly, on the same seeds.")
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
    later: Annotated[
        list[str] | None,
        Argument(metavar="LATER", help="Encounters through which the party is carried on."),
    ] = None,
    fights: Annotated[
        int | None,
        Option(
            "-n",
            "--fights",
            metavar="N",
            help="10,000 fights or 1,000 runs if absent, or 100 if anyone is cunning.",
        ),
    ] = None,
    aim: Aims = None,
    ranged: Ranged = False,
    rest: Annotated[
        list[str] | None,
        Option(
            metavar="TIME",
            help="Between encounters, like '8 hours' or 'none': one for all, or one for each gap."
            " 10 minutes if absent.",
        ),
    ] = None,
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
            help="One fight's log: its number, or the first 'SIDE wins', 'SIDE loses' or 'draw',"
            " or the first that 'fails' the --aim.",
        ),
    ] = None,
    save: Annotated[
        Path | None, Option(metavar="FIGHT", help="Keep the replayed fight in this file.")
    ] = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Many fights, played by tactics. With several files, a run of encounters."""
    from rollunder.analysis.simulate import any_seed
    from rollunder.cli.analysis_request import Request
    from rollunder.fight.opening import open_fight

    asked = (fights, any_seed(seed), workers, tactics or [], aim or [], ranged, as_json)
    request = Request(*asked, report, replay, save, force)
    request.check()
    if rest and not later:
        raise Malformed("--rest comes between encounters, so it needs two files or more.")
    with closing(open_fight(file, party=party, writable=False, pictured=False)) as fight:
        if later:
            from rollunder.cli import analysis_run
            from rollunder.fight.runs import open_run

            work = partial(analysis_run.run, request, open_run(fight, later, rest or []))
        else:
            from rollunder.cli import analysis_simulation

            work = partial(analysis_simulation.run, request, fight.snapshot(), fight.title, file)
    work()  # with a saved fight's file let go


def balance(
    file: Annotated[str, Argument(help="An encounter or a bundled example.")],
    what: Annotated[
        list[str],
        Argument(help="A fighter or side and what to vary: 'Guard count', 'Raiders armor' ..."),
    ],
    chance: Annotated[
        str, Option(metavar="PERCENT", help="The chance that the side should have.")
    ] = "75",
    side: Annotated[
        str | None, Option(metavar="NAME", help="The players' side if absent, or else the first.")
    ] = None,
    low: Annotated[int | None, Option("--from", metavar="N", help="The least to try.")] = None,
    high: Annotated[int | None, Option("--to", metavar="N", help="The most to try.")] = None,
    fights: Annotated[
        int | None,
        Option(
            "-n",
            "--fights",
            metavar="N",
            help="Fights for each value: 2,000 if absent, or 100 if anyone is cunning.",
        ),
    ] = None,
    aim: Aims = None,
    ranged: Ranged = False,
    seed: Seed = None,
    workers: Workers = None,
    tactics: Tactics = None,
    party: Party = None,
    as_json: Json = False,
) -> None:
    """Search a count or a figure for a wanted chance of winning, or of another aim."""
    from rollunder.analysis.simulate import any_seed
    from rollunder.cli import analysis_balance
    from rollunder.cli.analysis_request import Request
    from rollunder.encounters.knobs import knob_in, read_chance, side_in

    request = Request(fights, any_seed(seed), workers, tactics or [], aim or [], ranged, as_json)
    encounter = analysis_balance.open_encounter(file, party)
    knob = knob_in(encounter, " ".join(what))
    wanted = side_in(encounter, side), read_chance(chance)
    analysis_balance.run(request, knob, *wanted, knob.bounds(low, high))
