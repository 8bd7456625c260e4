"""Finds the command that was asked for, runs it, and turns a refusal into one message."""

from __future__ import annotations

import errno
import os
import sys
from importlib import import_module
from typing import Annotated

import typer

from rollunder.cli.output import say, tolerate_any_console, warn
from rollunder.core.errors import Malformed, Refusal
from rollunder.core.names import listed, suggestion
from rollunder.games.registry import SYSTEMS, short_title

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
    except typer.TyperException as misuse:
        command = f"{arguments[0]} " if arguments and arguments[0] in COMMANDS else ""
        warn(f"{_sentence(misuse.format_message())} See 'rollunder {command}--help'.")
    except typer.Abort:
        return 130
    except OSError as error:
        return _after_failure(error)
    else:
        return status
    return REFUSED


def application(*names: str) -> typer.Typer:
    """The program with only the named commands loaded, or with all if none is named."""
    app = typer.Typer(
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback(help=_ABOUT)(_rollunder)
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
    app = application(first) if first in COMMANDS else application()
    # Given no arguments, Typer reads them itself, and on Windows expands '*.json' and '~'.
    given = None if arguments == sys.argv[1:] else arguments
    status = typer.main.get_command(app).main(given, "rollunder", standalone_mode=False)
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


def _rollunder(
    version: Annotated[
        bool, typer.Option("--version", help="Show the version, and if the rules are compiled.")
    ] = False,
) -> None:
    """Declares the options that come before any command."""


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
