"""One line of the results, and the way in which rivals are measured."""

import math
import statistics
from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    """The ratio compares two things measured in the same run, and should lie within the bounds."""

    what: str
    measured: str
    ratio: float | None = None
    least: float = 0
    most: float = math.inf

    @property
    def missed(self):
        return self.ratio is not None and not self.least <= self.ratio <= self.most

    def cells(self):
        if self.least:
            target = f"at least {_times(self.least)}"
        else:
            target = f"at most {_times(self.most)}" if self.most < math.inf else ""
        ratio = "" if self.ratio is None else _times(self.ratio)
        verdict = "MISSED" if self.missed else "met" if target else ""
        return self.what, self.measured, ratio, target, verdict


def _times(ratio):
    return (
        f"1/{1 / ratio:.3g}"
        if ratio < 0.5
        else f"{ratio:.3g} x"
        if ratio < 100
        else f"{ratio:,.0f} x"
    )


def side_by_side(*measures, repeats=5):
    """The median of each. They take turns, so that a busy moment falls on all alike."""
    turns = [[measure() for measure in measures] for _ in range(repeats)]
    return [statistics.median(figures) for figures in zip(*turns, strict=True)]


def milliseconds(*seconds):
    return " against ".join(f"{1000 * figure:,.2f}" for figure in seconds) + " ms"
