"""The saved keys that every game's state and fighters have. See `codec`."""

from __future__ import annotations

from rollunder.core.battlefield import Battlefield
from rollunder.core.codec import Key, keys
from rollunder.core.state import USUAL_EARSHOT

STATE_KEYS = (
    *keys(list, "fighters", "order"),
    *keys(tuple, "sides", "conditions"),
    *keys(int, "round", "turn", "moment", "side_at_end", "attacks"),
    Key("ended", bool),
    Key("mapped", bool, "battlefield.mapped"),
    Key("distance", float, "battlefield.distance"),
    Key("tactics_held", str, default=""),
    Key("allies", tuple, default=()),
    *keys(bool, "fog", "has_unaware", "lulled", default=False),
    Key("earshot", float, default=USUAL_EARSHOT),
    Key("sightings", dict, default={}),
)
STATE_PARTS = {"battlefield": Battlefield}
_BATTLEFIELD_UNSAVED = ("terrain", "digest", "gravity", "doors", "damage", "_layout")
STATE_UNSAVED = (
    *(f"battlefield.{name}" for name in _BATTLEFIELD_UNSAVED),
    "rules",
    "dice",
    "logging",
    "events",
    "trail",
    "last_look",
)

FIGHTER_KEYS = (
    *keys(int, "index", "side", "status", "damage", "initiative"),
    *keys(float, "x", "y"),
    Key("unaware", bool, default=False),
    Key("height", float, default=0.0),
)
FIGHTER_UNSAVED = ("card", "sheet")
