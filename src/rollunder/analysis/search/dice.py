"""Dice for comparing choices. They have nothing to do with the dice that the fight will roll."""

from __future__ import annotations

import zlib
from typing import Any, Final, final

from mypy_extensions import i64

from rollunder.core.dice import Dice
from rollunder.core.fighter import Fighter
from rollunder.core.state import State
from rollunder.core.stream import Stream, seeded
from rollunder.core.tally import Tally

_NAME_CODES: Final[dict[str, int]] = {}
_NAMES: Final = 4096
_ROLLERS: Final = 1024


def _code(name: str) -> i64:
    code = _NAME_CODES.get(name)
    if code is None:
        code = _NAME_CODES[name] = zlib.crc32(name.encode()) % _NAMES
    return code


@final
class MatchedDice(Dice):
    """A stream for each fighter, name of roll and round.

    So with one seed, Bo's first attack roll of round 3 is the same whatever was done before it.
    Two choices then meet much the same luck, and far fewer playouts tell them apart.
    """

    def __init__(self, state: State[Any], seed: int) -> None:
        self.state = state
        # A stream's first roll goes by its seed's low word alone, and most of these roll only once.
        mixed = seeded(seed)
        self.seed = int(mixed.c) + (int(mixed.d) << 32)
        self.streams: dict[int, Stream] = {}

    def _stream(self, name: str, who: i64) -> Stream:
        key: i64 = (self.state.round * _ROLLERS + who + 1) * _NAMES + _code(name)
        stream = self.streams.get(key)
        if stream is None:
            stream = self.streams[key] = seeded(self.seed, key)
        return stream

    def roll(self, name: str, who: Fighter, count: i64, sides: i64, plus: i64) -> i64:
        return self._stream(name, who.index).total(count, sides) + plus

    def percentile(self, name: str, who: Fighter, lowest: i64, against: Tally | None) -> i64:
        return self._stream(name, who.index).below(100) + lowest

    def pick(self, count: i64) -> i64:
        return self._stream("pick", self.state.turn).below(count)

    def choose(self, name: str, who: Fighter, options: list[str], advised: str) -> str:
        return advised

    def follows_advice(self) -> bool:
        return True
