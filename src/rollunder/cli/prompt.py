"""The interactive prompt."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import partial

from rollunder.cli import help, keyboard
from rollunder.cli.board import Board, heading, sheet
from rollunder.cli.completion import completions
from rollunder.cli.output import say, warn
from rollunder.cli.reporting import Screen
from rollunder.core.errors import Malformed, Refusal, Waivable
from rollunder.core.fighter import NOBODY
from rollunder.core.names import fold, listed
from rollunder.core.throws import Need
from rollunder.core.voice import Voice
from rollunder.fight.dice.queue import in_words
from rollunder.fight.dice.source import ROLL_IT
from rollunder.fight.fight import Fight
from rollunder.fight.narration import need_in_words
from rollunder.fight.runner import is_over
from rollunder.fight.verbs.vocabulary import HISTORY
from rollunder.fight.view import view
from rollunder.fight.what_if.choice_effects import stakes

_LOG_LINES = 20
_RECAP_LINES = 6
_SYNONYMS = {"exit": "quit", "?": "help", "advice": "advise"}
_ON_HISTORY = {verb.word for verb in HISTORY}


class Prompt:
    """Reads commands until `quit` or the end of input. A refusal is told, and play goes on."""

    def __init__(self, fight: Fight) -> None:
        self._fight = fight
        self._screen = Screen(fight)
        self._board = Board(fight)
        self._at_terminal = keyboard.at_terminal()
        self._read: keyboard.Keyboard = keyboard.piped
        if self._at_terminal:
            self._read = keyboard.terminal(partial(completions, fight))
        self._refused = ""  # the last command, if `anyway` would let it through

    def run(self) -> None:
        self._welcome()
        try:
            while True:
                self._take_a_line()
        except EOFError:
            self._screen.say_where_saved()

    def _welcome(self) -> None:
        fight, screen = self._fight, self._screen
        screen.show(heading(fight))
        if fight.history.head:
            self._log(_RECAP_LINES)
        elif description := fight.history.about.get("description"):
            screen.remark(description, "italic")
        say(f"Every command is saved in {fight.path}")
        screen.remark("'help' lists the commands, Tab completes, and 'quit' leaves.")
        screen.show(self._board.whole())
        if fight.pending is not None:
            screen.remark(f"This was left waiting: {fight.pending.text}", "yellow")
            screen.tell_pending()

    def _take_a_line(self) -> None:
        try:
            for line in self._ask().split("\n"):  # several, if they were pasted
                self._obey_offering_anyway(line.strip())
        except Refusal as refusal:
            warn(str(refusal))

    def _ask(self) -> str:
        fight = self._fight
        if queued := in_words(fight.queue):
            self._screen.remark(f"Dice queued: {queued}.")
        need = fight.need
        try:
            if need is None:
                return self._read(*self._label_and_hint())
            self._screen.remark(need_in_words(need, Voice(fight.state)), "bold yellow")
            for option, stake in stakes(fight).items():
                self._screen.remark(f"{option}: {stake}")
            return self._read(f"{need.name}> ", _how_to_answer(need))
        except KeyboardInterrupt:
            if not self._at_terminal:
                raise
            self._screen.remark("'cancel' drops this action." if need else "'quit' leaves.")
            return "#"

    def _label_and_hint(self) -> tuple[str, str]:
        state = self._fight.state
        if state.turn != NOBODY and state.awaits_orders():
            return f"{state.fighters[state.turn].name}> ", ""
        words = [verb.word for verb in self._fight.game.verbs if not verb.has_actor]
        if state.lulled:
            words = ["NAME move to X,Y", "NAME open DOOR", "NAME alert"]
        if not state.round or is_over(state):
            words = ["rest 1 day", "quit"] if state.round else ["start"]
        return "> ", "try " + listed((f"'{word}'" for word in words or ["help"]), "or")

    def _obey_offering_anyway(self, line: str) -> None:
        if fold(line) == "anyway" and self._refused:
            line = f"{self._refused} anyway"
        self._refused = ""
        try:
            self._obey(line)
        except Waivable as refusal:
            self._refused = line.split("#")[0]
            raise Refusal(f"{refusal} Say 'anyway' to allow it.") from None

    def _obey(self, line: str) -> None:
        fight = self._fight
        if line.startswith("#") or self._obeyed_own_word(line):
            return
        if fight.need is not None and fold((line.split() or [""])[0]) not in _ON_HISTORY:
            self._answer(fight.need, line)
        else:
            fight.act(line)
        self._screen.tell_news()
        if fight.pending is None and (changes := self._board.changes()):
            self._screen.show(changes)

    def _answer(self, need: Need, line: str) -> None:
        if "=" in line:
            self._fight.act(f"dice {line}")
        elif need.options:
            self._fight.answer({need.name: [line or need.options[0]]})
        elif fold(line) == ROLL_IT:
            self._fight.answer({}, roll_the_rest=True)
        elif line[:1].isalpha() and ":" not in line:
            raise Malformed(f"A die is wanted first: {_how_to_answer(need)}.")
        else:
            self._fight.answer({need.name: re.split(r"[,\s]+", line or ROLL_IT)})

    def _obeyed_own_word(self, line: str) -> bool:
        command = self._fight.command(line)
        word, length = command.ahead([*help.OWN_WORDS, *_SYNONYMS])
        named = command.exact([fighter.name for fighter in command.roster()])[1]
        if not word or length <= named < len(command.tokens):  # a fighter called Log may act
            return False
        del command.tokens[:length]
        match _SYNONYMS.get(word, word):
            case "quit":
                raise EOFError
            case "help" if command.more():
                self._screen.show(help.explanation(self._fight, command.rest()))
            case "help":
                self._screen.show(help.overview(self._fight))
            case "odds":
                self._odds(line[len(word) :].strip())
            case "advise":
                self._advise(line[len(word) :].strip())
            case "log" if command.accept("all"):
                self._log(None)
            case "log":
                self._log(command.whole("a number of lines", 1) if command.more() else _LOG_LINES)
            case "status" if not command.more():
                self._screen.show(self._board.whole())
            case _:
                fighter = command.fighter() if command.more() else command.actor
                self._screen.show(sheet(self._fight, fighter))
        return True

    def _odds(self, attack: str) -> None:
        from rollunder.cli.odds import show_odds

        if not attack:
            raise Malformed(
                "Give an attack, like 'odds Ada shoot Bo'. 'odds Ada at Bo' ranks them."
            )
        self._until_interrupted(partial(show_odds, self._fight, attack))

    def _advise(self, name: str) -> None:
        from rollunder.cli.advise import advice_in, show_advice

        self._until_interrupted(lambda: show_advice(advice_in(self._fight, name)))

    def _until_interrupted(self, show: Callable[[], None]) -> None:
        try:
            show()
        except KeyboardInterrupt:  # nothing was being changed, so play can go on
            if not self._at_terminal:
                raise

    def _log(self, lines: int | None) -> None:
        """Shows the last so many lines of the log, or with None, all of it."""
        after = 0 if lines is None else max(self._fight.history.head - 10 * lines, 0)
        entries = view(self._fight, log_after=after)["log"]
        self._screen.tell(entries[-(lines or 0) :])
        if not entries:
            self._screen.remark("Nothing has happened yet.")


def _how_to_answer(need: Need) -> str:
    if need.options:
        return f"Enter takes '{need.options[0]}'; or 'cancel'"
    return "type it; Enter rolls it; 'auto' rolls the rest; or 'cancel'"
