"""What an importer makes of one fighter, and what it has to tell the referee."""

from __future__ import annotations

from dataclasses import dataclass, field

from rollunder.core.game import Spec


@dataclass
class Reading:
    """An unchecked sheet. One that stays empty was passed over, and `unused` says why."""

    name: str
    sheet: Spec = field(default_factory=dict)
    side: str | None = None
    line: int | None = None
    read: list[str] = field(default_factory=list)  # how a total was arrived at
    assumed: list[str] = field(default_factory=list)
    unused: list[str] = field(default_factory=list)
    morphs: list[str] = field(default_factory=list)  # those that could have been chosen
