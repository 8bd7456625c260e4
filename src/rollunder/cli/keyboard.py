"""Where the prompt's lines come from: a terminal, with editing and completion, or a pipe."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable

from rollunder.cli.output import plain, say
from rollunder.core import limits
from rollunder.formats.text import decode

Completions = Callable[[str], Iterable[tuple[str, int, str]]]
"""From the text before the cursor: each word, how many characters it replaces, and a note."""

Keyboard = Callable[[str, str], str]
"""Given a label and a hint, reads a line. The end raises `EOFError`, Ctrl-C `KeyboardInterrupt`."""

_LONGEST_LINE = 4 * limits.COMMAND_LENGTH + 8  # in bytes; enough to be refused as too long


def at_terminal() -> bool:
    return bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty())


def piped(label: str, hint: str) -> str:
    """The line is echoed, so that the output reads as it would in a terminal."""
    data = more = sys.stdin.buffer.readline(_LONGEST_LINE) if sys.stdin else b""
    if not data:
        raise EOFError
    while len(more) == _LONGEST_LINE and not more.endswith(b"\n"):
        more = sys.stdin.buffer.readline(_LONGEST_LINE)
    line = decode(data).rstrip("\n")
    say(f"{label}{line}")
    return line


def terminal(completions: Completions) -> Keyboard:
    from prompt_toolkit import PromptSession
    from prompt_toolkit.completion import CompleteEvent, Completer, Completion
    from prompt_toolkit.document import Document
    from prompt_toolkit.formatted_text import StyleAndTextTuples
    from prompt_toolkit.styles import Style

    class Words(Completer):
        def get_completions(self, document: Document, _: CompleteEvent) -> Iterable[Completion]:
            for word, length, note in completions(document.text_before_cursor):
                yield Completion(word, -length, display_meta=plain(note))

    session: PromptSession[str] = PromptSession(
        completer=Words(),
        complete_while_typing=False,
        reserve_space_for_menu=6,
        style=Style.from_dict({"label": "bold", "hint": "ansibrightblack"}),
    )

    def read(label: str, hint: str) -> str:
        def while_empty() -> StyleAndTextTuples:
            return [("class:hint", "" if session.app.is_done else plain(hint))]

        return session.prompt([("class:label", plain(label))], placeholder=while_empty)

    return read
