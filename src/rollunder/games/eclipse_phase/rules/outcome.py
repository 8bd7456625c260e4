"""What comes of an attack roll and its defense."""

from __future__ import annotations

from functools import cache
from typing import Final, final

from mypy_extensions import i64

# The margins at which a hit does more.
EXCELLENT: Final = 30
EXCEPTIONAL: Final = 60


def tier(margin: i64) -> i64:
    """The margin, rounded down to EXCEPTIONAL, EXCELLENT or 0."""
    if margin >= EXCEPTIONAL:
        return EXCEPTIONAL
    return EXCELLENT if margin >= EXCELLENT else 0


@final
class Outcome:
    """Equal outcomes are one object, from `_shared`, so that the odds can add up their chances.

    `margin` is that of a hit, or of a failed throw that scatters, rounded down to what matters.
    """

    def __init__(self, result: str, margin: i64, attacker_pays: bool, defender_pays: bool) -> None:
        self.result = result
        self.hit = result in ("hit", "critical")
        self.critical = result == "critical"
        self.dodged = result == "dodged"
        self.near_miss = result == "near miss"
        self.margin = margin
        self.attacker_pays = attacker_pays  # a point of Moxie
        self.defender_pays = defender_pays

    def paid_for(self, by_attacker: bool, by_defender: bool) -> Outcome:
        """The same, with a note of who spent Moxie on the way."""
        if not (by_attacker or by_defender):
            return self
        return _shared(self.result, self.margin, by_attacker, by_defender)


@cache
def _shared(result: str, margin: int, attacker_pays: bool, defender_pays: bool) -> Outcome:
    return Outcome(result, margin, attacker_pays, defender_pays)


def _unpaid(result: str, margin: int = 0) -> Outcome:
    return _shared(result, margin, False, False)


MISS: Final = _unpaid("miss")
DODGED: Final = _unpaid("dodged")
NEAR_MISS: Final = _unpaid("near miss")  # close enough to set off a proximity round
CAUGHT: Final = _unpaid("caught")  # in a blast or cone that was not aimed at it

_TIERS: Final = (0, EXCELLENT, EXCEPTIONAL)
_HITS: Final[list[Outcome]] = [_unpaid("hit", margin) for margin in _TIERS]
_CRITICALS: Final[list[Outcome]] = [_unpaid("critical", margin) for margin in _TIERS]
_WIDE: Final[list[Outcome]] = [_unpaid("miss", margin) for margin in _TIERS]


def hit_by(margin: i64, critical: bool) -> Outcome:
    return (_CRITICALS if critical else _HITS)[tier(margin) // EXCELLENT]


def knockback_by(margin: i64, critical: bool) -> Outcome:
    """Every 10 points of the margin count."""
    return _unpaid("critical" if critical else "hit", margin // 10 * 10)


def wide_by(margin: i64) -> Outcome:
    """A throw that scatters. It goes further for a failure by over 30, and by over 60."""
    return _WIDE[tier(margin - 1) // EXCELLENT]
