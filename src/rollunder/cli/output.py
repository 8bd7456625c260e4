"""Printing. What comes from a user's file is never read as markup or as a terminal's escapes."""

from __future__ import annotations

import io
import json
import re
import shlex
import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.console import Console

# Control characters, but for the tab and the line end, and the marks that reverse text.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def tolerate_any_console() -> None:
    """A letter that the console cannot encode is printed as '?'."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")


def plain(text: str) -> str:
    return _CONTROLS.sub("?", text)


def say(text: str = "") -> None:
    print(plain(text), flush=True)


def warn(text: str) -> None:
    print(plain(text), file=sys.stderr, flush=True)


def print_json(value: object) -> None:
    """In ASCII, which every console can carry without loss."""
    print(json.dumps(value, indent=2), flush=True)


def print_file(text: str) -> None:
    """What may be redirected into a file is UTF-8, whatever the console's encoding."""
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8")
    say(text.removesuffix("\n"))


def for_shell(argument: str) -> str:
    """As the user would type it."""
    if sys.platform == "win32":
        return f'"{argument}"' if re.search(r"[^\w.:\\/-]", argument) else argument
    return shlex.quote(argument)


def console(*, stderr: bool = False) -> Console:
    from rich.console import Console

    made = Console(stderr=stderr, markup=False, emoji=False, highlight=False)
    if not made.is_terminal:
        made.width = 10_000  # whoever reads a file or a pipe wraps it themselves
    return made
