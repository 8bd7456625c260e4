"""What a worker does for a fight to be watched. It imports no screen, so as to start quickly."""

from __future__ import annotations

from rollunder.analysis.opening import opening_of
from rollunder.core.snapshot import Snapshot
from rollunder.fight.frames import Frame, frames_of


def replayed(snapshot: Snapshot, seed: int, number: int) -> list[Frame]:
    return frames_of(opening_of(snapshot), seed, number)
