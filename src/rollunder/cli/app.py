"""Finds the command that was asked for, runs it, and turns a refusal into one message."""

from __future__ import annotations

import errno
import os
import sys
from importlib import import_module
from typing import TYPE_CHECKING

from rollunder.cli.output import say, tolerate_any_console, warn
from rollunder.core.errors import Malformed, Refusal
from rollunder.core.names import listed, suggestion
from rollunder.games.registry import SYSTEMS, short_title

if TYPE_CHECKING:
    from typer import Typer

REFUSED = 2
COMMANDS = {
    "serve": ("serve", "serve"),
    "play": ("play", "play"),
    "check": ("check", "check"),
    "party": ("saved_files", "party"),
    "fights": ("saved_files", "fights"),
    "examples": ("saved_files", "examples"),
    "odds": ("analyse", "odds"),
    "simulate": ("analyse", "simulate"),
    "balance": ("analyse", "balance"),
    "advise": ("advise", "advise"),
    "import": ("import_export", "import_files"),
    "export": ("import_export", "export"),
    "catalog": ("import_export", "catalog"),
    "schema": ("import_export", "schema"),
}
"""Each command's module and function."""
_ABOUT = (
    f"A game master's combat engine for {listed([short_title(name) for name in SYSTEMS])}.\n\n"
    "With no command it opens the table in a browser. To begin in the terminal instead, try "
    "'rollunder play airlock'."
)


def run(arguments: list[str]) -> int:
    """Returns the exit status."""
    tolerate_any_console()
    try:
        status = _dispatch(arguments or ["serve"])
        sys.stdout.flush()
    except Refusal as refusal:
        warn(str(refusal))
    except OSError as error:
        return _after_failure(error)
    else:
        return status
    return REFUSED


def application(*names: str) -> Typer:
    """The program with only the named commands loaded, or with all if none is named."""
    from typer import Typer

    from rollunder.cli.options import before_any_command

    app = Typer(
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback(help=_ABOUT)(before_any_command)
    for name in names or COMMANDS:
        module, function = COMMANDS[name]
        app.command(name)(getattr(import_module(f"rollunder.cli.{module}"), function))
    return app


def _dispatch(arguments: list[str]) -> int:
    first = arguments[0]
    if first == "help":
        return _dispatch([*arguments[1:2], "--help"])
    if first == "--version":  # without loading every command
        say(_version())
        return 0
    if first not in COMMANDS and not first.startswith("-"):
        raise Malformed(f"'{first}' is not a command.{_what_was_meant(first)}")
    words = [word for word in arguments[1:] if word != "--json"]
    if first == "odds" and len(words) >= 2 and _need_no_parsing(words):
        from rollunder.cli.odds import show_odds_in

        show_odds_in(words[0], words[1:], as_json="--json" in arguments)
        return 0
    return _parse_and_run(arguments)


def _need_no_parsing(words: list[str]) -> bool:
    """Typer takes longer to load than most odds take to work out, and would change nothing here."""
    return os.name != "nt" and not any(word.startswith("-") for word in words)


def _parse_and_run(arguments: list[str]) -> int:
    import typer

    names = [name for name in arguments[:1] if name in COMMANDS]
    program = typer.main.get_command(application(*names))
    # Given no arguments, Typer reads them itself, and on Windows expands '*.json' and '~'.
    given = None if arguments == sys.argv[1:] else arguments
    try:
        status = program.main(given, "rollunder", standalone_mode=False)
    except typer.TyperException as misuse:
        asking = " ".join(["rollunder", *names, "--help"])
        raise Malformed(f"{_sentence(misuse.format_message())} See '{asking}'.") from None
    except typer.Abort:
        return 130
    return status if isinstance(status, int) else 0


def _what_was_meant(word: str) -> str:
    from rollunder.encounters.folders import examples

    if os.path.lexists(word) or word in examples():
        return f" Did you mean 'rollunder play {word}' or 'rollunder serve {word}'?"
    return suggestion(word, COMMANDS) or " 'rollunder --help' lists them."


def _version() -> str:
    from importlib.metadata import version

    from rollunder.analysis.batch import COMPILED

    return f"rollunder {version('rollunder')} ({'compiled' if COMPILED else 'uncompiled'})"


def _sentence(message: str) -> str:
    line = " ".join(message.split())
    return line if line.endswith((".", "?")) else f"{line}."


def _after_failure(error: OSError) -> int:
    """Reports a failed pipe, disk or device that no command caught. Gives the exit status."""
    try:
        sys.stdout.flush()
    except OSError:  # or Python would try again as it exits, and complain
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    if error.errno == errno.EPIPE:
        return 1
    place = f"{error.filename}: " if error.filename else ""
    warn(f"{place}The system refused to read or write: {error.strerror or error}.")
    return REFUSED
