"""Seeded random numbers that are the same on every machine, compiled or not."""

from typing import Final, final

from mypy_extensions import i64

_WORD: Final = 0xFFFFFFFF
_GOLDEN: Final = 0x9E3779B9


def _scramble(word: i64) -> i64:
    # The multipliers are under 2**31, so no product leaves a signed 64-bit integer.
    word = ((word ^ (word >> 16)) * 0x21F0AAAD) & _WORD
    word = ((word ^ (word >> 15)) * 0x735A2D97) & _WORD
    return word ^ (word >> 15)


@final
class Stream:
    """xoshiro128** (Blackman and Vigna) on 32-bit words."""

    def __init__(self, a: i64, b: i64, c: i64, d: i64) -> None:
        self.a = a
        self.b = b
        self.c = c
        self.d = d

    def words(self) -> list[int]:
        """`Stream(*words)` goes on from here."""
        return [self.a, self.b, self.c, self.d]

    def below(self, limit: i64) -> i64:
        """0 to limit - 1 with equal chance, by Lemire's rejection."""
        product = self._next() * limit
        if product & _WORD < limit:
            biased = (_WORD + 1) % limit
            while product & _WORD < biased:
                product = self._next() * limit
        return product >> 32

    def total(self, count: i64, sides: i64) -> i64:
        """The sum of some dice."""
        total = count
        for _die in range(count):  # compiled, a bare _ would be boxed for each die
            total += self.below(sides)
        return total

    def _next(self) -> i64:
        fivefold = (self.b * 5) & _WORD
        result = ((fivefold << 7 | fivefold >> 25) * 9) & _WORD
        shifted = (self.b << 9) & _WORD
        self.c ^= self.a
        self.d ^= self.b
        self.b ^= self.c
        self.a ^= self.d
        self.c ^= shifted
        self.d = (self.d << 11 | self.d >> 21) & _WORD
        return result


def seeded(seed: int, fight: i64 = 0) -> Stream:
    """The stream of one numbered fight. Only the seed's low 64 bits count."""
    low: i64 = seed & _WORD
    high: i64 = (seed >> 32) & _WORD
    a = _scramble((low + _GOLDEN) & _WORD)
    b = _scramble(((fight ^ a) + _GOLDEN) & _WORD)
    c = _scramble(((high ^ b) + _GOLDEN) & _WORD)
    d = _scramble((c + a + _GOLDEN) & _WORD)
    return Stream(a ^ d, b, c, d | 1)
