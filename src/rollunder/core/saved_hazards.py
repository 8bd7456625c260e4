"""How the hazards at work on a fighter are saved, in any game. See `codec`."""

from __future__ import annotations

from rollunder.core.affliction import ENDLESS, Affliction, Mark
from rollunder.core.codec import Key, Record, keys

FIGHTER_KEY = Key("afflictions", tuple, default=())
RECORDS = (
    Record(
        "Affliction",
        Affliction,
        [
            Key("hazard", dict, default={}),
            *keys(int, "stage", "struck", "wait", default=0),
            Key("ends_in", int, default=ENDLESS),
            *keys(bool, "failed", "zoned", default=False),
            Key("marks", tuple, default=()),
        ],
    ),
    Record(
        "Mark",
        Mark,
        [
            *keys(str, "cause", "on", default=""),
            *keys(int, "stage", "modifier", "status", default=0),
            Key("seconds", int, default=ENDLESS),
            Key("aptitudes", dict, default={}),
            Key("slows", int, default=1),
        ],
    ),
)
