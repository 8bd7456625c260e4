"""`python -m bench [NAME ...]` measures the named groups of rows, or all of them."""

import argparse
import platform
import sys
from importlib import import_module

from rich.console import Console
from rich.table import Table

from rollunder.analysis.batch import COMPILED
from rollunder.analysis.workers import cores

GROUPS = {
    "attacks": "fights:attacks",
    "tactics": "fights:tactics",
    "cover": "tactics:cover",
    "cunning": "search:cunning",
    "advice": "search:advice",
    "scale": "fights:scale",
    "walls": "walls:walls",
    "workers": "processes:workers",
    "memory": "processes:memory",
    "odds": "odds:two_bursts",
    "long-fight": "long_fight:early_and_late",
    "start-up": "processes:start_up",
    "table": "table:measure",
}


def main():
    parser = argparse.ArgumentParser(prog="python -m bench")
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(GROUPS))
    names = parser.parse_args().names or list(GROUPS)
    if unknown := [name for name in names if name not in GROUPS]:
        parser.error(f"there is no {unknown[0]}. The groups are {', '.join(GROUPS)}.")

    rows = []
    for name in names:
        print(f"Measuring {name} ...", file=sys.stderr)
        module, function = GROUPS[name].split(":")
        rows += getattr(import_module(f"bench.{module}"), function)()

    machine = f"{platform.system()} {platform.machine()}, {cores()} cores"
    build = "compiled" if COMPILED else "uncompiled"
    table = Table("What", "Measured", "Ratio", "Target", "", box=None)
    for row in rows:
        table.add_row(*row.cells())
    console = Console(markup=False, highlight=False, width=160)
    console.print(f"Python {platform.python_version()}, {build}, {machine}", table)
    return int(any(row.missed for row in rows))


if __name__ == "__main__":
    sys.exit(main())
