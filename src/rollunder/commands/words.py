"""A cursor over the words of one command."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple, NoReturn

from rollunder.core import limits
from rollunder.core.errors import Ambiguous, Malformed
from rollunder.core.formula import Formula
from rollunder.core.names import fold, listed, plain_dashes, suggestion
from rollunder.core.notation import read_formula, read_metres, read_whole

_TOKEN = re.compile(
    r"""\s*(?: (?P<comment>\#.*)
             | ["“„](?P<double>[^"“”]*)["”“]
             | ['‘](?P<single>[^'’]*)['’](?=\s|$)
             | (?P<sheet>\{.*\})
             | (?P<bare>[^\s"“”„\#]+) )""",
    re.VERBOSE | re.DOTALL,
)
_NUMBER = r"[+-]?[0-9]*\.?[0-9]+"
_POINT = re.compile(rf"[(\[]?({_NUMBER}) ?, ?({_NUMBER})[)\]]?")
_SIGNED = re.compile(r"[+-][0-9]+")
_NOT_TEXT = re.compile(r"[\x00-\x08\x0e-\x1f\ud800-\udfff]")
_LONGEST_PHRASE = 4


class Token(NamedTuple):
    text: str
    quoted: bool


def split(line: str) -> list[Token]:
    if len(line) > limits.COMMAND_LENGTH:
        raise Malformed(f"A command is limited to {limits.COMMAND_LENGTH:,} characters.")
    if _NOT_TEXT.search(line):
        raise Malformed("The command holds a character that is not text. Type it again.")
    tokens, position, line = [], 0, line.strip()
    while position < len(line):
        match = _TOKEN.match(line, position)
        if match is None:
            raise Malformed("A quotation mark is never closed.")
        if match.lastgroup is not None and match.lastgroup != "comment":
            tokens.append(Token(match[match.lastgroup], match.lastgroup != "bare"))
        position = match.end()
    return tokens


def quoted(name: str) -> str:
    """A name as a program should write it into a command."""
    return f'"{name}"'


class Words:
    """Each reader takes what it returns, or raises a refusal that says what was expected."""

    def __init__(self, tokens: list[Token], reserved: Collection[str] = ()) -> None:
        self.tokens = tokens
        self.reserved = reserved  # folded words that never shorten a name

    def more(self) -> bool:
        return bool(self.tokens)

    def peek(self) -> str:
        """The next word as typed, or '' at the end."""
        return self.tokens[0].text if self.tokens else ""

    def take(self, what: str) -> str:
        if not self.tokens:
            raise Malformed(f"The command ends where {what} should follow.")
        return self.tokens.pop(0).text

    def rest(self) -> str:
        text = " ".join(token.text for token in self.tokens)
        self.tokens.clear()
        return text

    def ahead(self, phrases: Iterable[str]) -> tuple[str, int]:
        """The longest of these keywords that comes next and its length in words, or ('', 0)."""
        by_fold = {fold(phrase): phrase for phrase in phrases}
        for length in range(min(_LONGEST_PHRASE, len(self.tokens)), 0, -1):
            if not any(token.quoted for token in self.tokens[:length]):
                found = by_fold.get(self._folded(length))
                if found is not None:
                    return found, length
        return "", 0

    def accept(self, *phrases: str) -> str:
        """Take one of these keywords if it comes next. Returns it as given here, or ''."""
        found, length = self.ahead(phrases)
        del self.tokens[:length]
        return found

    def expect(self, *phrases: str) -> str:
        return self.accept(*phrases) or self.reject(phrases)

    def reject(self, expected: Iterable[str] = ()) -> NoReturn:
        """Refuse the next word, suggesting the nearest of those that would have done."""
        if not self.tokens:
            wanted = listed((f"'{word}'" for word in expected), "or") or "more"
            raise Malformed(f"The command ends where {wanted} should follow.")
        word, known = self.peek(), list(expected)
        hint = "" if fold(word) in map(fold, known) else suggestion(word, known)
        raise Malformed(f"'{word}' does not fit here.{hint}")

    def whole(self, what: str, least: int = 0, most: int = limits.FIGURE) -> int:
        number = read_whole(self.take(what))
        if not least <= number <= most:
            raise Malformed(f"Give {what} from {least:,} to {most:,}, not {number}.")
        return number

    def words_until(self, what: str, until: Collection[str]) -> str:
        """At least one word, as typed, up to one of those keywords."""
        words = [self.take(what)]
        while self.more() and not self.ahead(until)[1]:
            words.append(self.take(what))
        return " ".join(words)

    def dice(self, what: str, until: Collection[str] = ()) -> Formula:
        """Dice, which may hold spaces, or a plain number of 0 or more."""
        dice = read_formula(self.words_until(what, until))
        if not dice.count and dice.constant < 0:
            raise Malformed(f"Give {what} from 0 to {limits.FIGURE:,}, not {dice}.")
        return dice

    def metres(self, what: str = "a distance") -> float:
        """`12`, `12.5`, `12m` or `12 m`."""
        number = read_metres(self.take(what))
        if number < 0:
            raise Malformed(f"Give {what} of 0 or more, not {number:g}.")
        self.accept("m", "metres", "meters")
        return number

    def signed(self) -> int | None:
        """Take `+10` or `-10` if it comes next."""
        if _SIGNED.fullmatch(plain_dashes(self.peek())):
            return read_whole(self.take("a modifier"))
        return None

    def point(self) -> tuple[float, float] | None:
        """Take `3,4` if it comes next."""
        for length in (1, 2, 3):
            text = " ".join(token.text for token in self.tokens[:length])
            if match := _POINT.fullmatch(plain_dashes(text)):
                x, y = float(match[1]), float(match[2])
                if max(abs(x), abs(y)) > limits.FIGURE:
                    raise Malformed(f"{text} is past the map's limit of {limits.FIGURE:,} m.")
                del self.tokens[:length]
                return x, y
        return None

    def phrase(self, what: str, until: Collection[str] = ()) -> str:
        """Free words, such as a skill's name, up to a signed number or one of `until`."""
        if self.tokens and self.tokens[0].quoted:
            words = [self.take(what)]
        else:
            words = []
            while self.more() and not (
                self.ahead(until)[1] or _SIGNED.fullmatch(plain_dashes(self.peek()))
            ):
                words.append(self.take(what))
        text = " ".join(words).strip()
        if not text:
            raise Malformed(f"The command lacks {what}.")
        if len(text) > limits.NAME_LENGTH:
            raise Malformed(f"A name is limited to {limits.NAME_LENGTH} characters.")
        return text

    def exact(self, names: Sequence[str]) -> tuple[int, int]:
        """The position of the longest name that comes next in full and its length, or (0, 0)."""
        by_fold = {fold(name): at for at, name in reversed(list(enumerate(names)))}
        for length in range(self._span(names), 0, -1):
            if (at := by_fold.get(self._folded(length))) is not None:
                return at, length
        return 0, 0

    def name(self, names: Sequence[str], what: str) -> int:
        """The position of the one named: the longest exact name, or else a unique shortening."""
        if not self.tokens:
            raise Malformed(f"The command ends where the name of a {what} should follow.")
        at, length = self.exact(names)
        if not length:
            at, length = self._shortened(names, what)
        del self.tokens[:length]
        return at

    def _shortened(self, names: Sequence[str], what: str) -> tuple[int, int]:
        free = 0
        for token in self.tokens[: self._span(names)]:
            if not token.quoted and fold(token.text) in self.reserved:
                break
            free += 1
        for fits_name in (_begins, _ends):
            for length in range(free, 0, -1):
                typed = self._folded(length).split()
                fits = [at for at, name in enumerate(names) if fits_name(fold(name).split(), typed)]
                numbered = length < free and self.tokens[length].text.isdigit()
                if fits and numbered and all(names[at][-1].isdigit() for at in fits):
                    raise self._unknown(length + 1, names, what)  # 'Guard 2' is never Guard 1
                if len(fits) == 1:
                    return fits[0], length
                if fits:
                    choices = listed((names[at] for at in fits), "or")
                    raise Ambiguous(f"'{self._typed(length)}' could be {choices}.")
        raise self._unknown(1, names, what)

    def _unknown(self, length: int, names: Sequence[str], what: str) -> Malformed:
        typed = self._typed(length)
        return Malformed(f"There is no {what} called '{typed}'.{suggestion(typed, names)}")

    def _span(self, names: Sequence[str]) -> int:
        """How many of the next words one name could take up. A quoted name is whole."""
        if self.tokens and self.tokens[0].quoted:
            return 1
        return min(len(self.tokens), max((len(name.split()) + 2 for name in names), default=0))

    def _typed(self, length: int) -> str:
        return " ".join(token.text for token in self.tokens[:length])

    def _folded(self, length: int) -> str:
        # A lone dash folds to nothing, and must not ride along with the word before it.
        last = fold(self.tokens[length - 1].text)
        signed = _SIGNED.fullmatch(plain_dashes(self.tokens[length - 1].text))
        return fold(self._typed(length)) if last and not signed else ""


def _begins(name: list[str], typed: list[str]) -> bool:
    """Each word typed begins the name's word in that place, but a number is never cut short."""
    return 0 < len(typed) <= len(name) and all(
        word == part or (word.startswith(part) and not (part.isdigit() and word.isdigit()))
        for word, part in zip(name, typed, strict=False)
    )


def _ends(name: list[str], typed: list[str]) -> bool:
    """'rifle' for 'assault rifle'."""
    return bool(typed) and not typed[0].isdigit() and name[-len(typed) :] == typed
