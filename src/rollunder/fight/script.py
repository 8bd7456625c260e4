"""Plays a list of commands with nobody there to ask."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from rollunder.core.errors import Malformed, located
from rollunder.fight.dice.queue import in_words
from rollunder.fight.fight import Fight


def run_script(
    fight: Fight, text: str, file: str, after_line: Callable[[str], None] = lambda line: None
) -> None:
    """Stops at the first refused line. Dice that are left at the end are refused too."""
    manner = fight.manner
    fight.manner = replace(manner, asking=False)
    queued_on: dict[str, int] = {}
    try:
        for number, line in enumerate(text.split("\n"), 1):
            before = fight.queue
            with located(file, number):
                fight.act(line)
            for name, values in fight.queue.items():
                if len(values) > len(before.get(name, ())):
                    queued_on[name] = number
            after_line(line)
        if left := in_words(fight.queue):
            first = min(queued_on.get(name, 1) for name, values in fight.queue.items() if values)
            raise Malformed(f"These dice were queued and never used: {left}.").at(file, first)
    finally:
        fight.manner, fight.queue = manner, {}
