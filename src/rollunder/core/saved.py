"""The saved keys that every game's state and fighters have. See `codec`."""

from __future__ import annotations

import json
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from rollunder.core.battlefield import Battlefield
from rollunder.core.codec import Key, Record, keys
from rollunder.core.goal import Goal
from rollunder.core.state import USUAL_EARSHOT, State
from rollunder.core.terrain.terrain import Terrain, terrain_of

STATE_KEYS = (
    *keys(list, "fighters", "order"),
    *keys(tuple, "sides", "conditions"),
    *keys(int, "round", "turn", "moment", "side_at_end", "attacks"),
    Key("ended", bool),
    Key("mapped", bool, "battlefield.mapped"),
    Key("distance", float, "battlefield.distance"),
    Key("terrain", str, "battlefield.digest", default=""),  # see `restore_terrain`
    Key("gravity", float, "battlefield.gravity", default=1.0),
    Key("doors", tuple, "battlefield.doors", default=()),
    Key("object_damage", tuple, "battlefield.damage", default=()),
    Key("tactics_held", str, default=""),
    *keys(tuple, "allies", "goals", "settled_goals", default=()),
    *keys(bool, "fog", "has_unaware", "lulled", default=False),
    Key("earshot", float, default=USUAL_EARSHOT),
    Key("sightings", dict, default={}),
)
GOAL = Record(
    "Goal",
    Goal,
    [
        *keys(int, "side", "rounds", default=0),
        *keys(str, "kind", "name", default=""),
        Key("fighters", tuple, default=()),
    ],
)
STATE_PARTS = {"battlefield": Battlefield}
_BATTLEFIELD_UNSAVED = ("terrain", "plain", "walled", "zoned", "earthlike", "_layout", "_knows_way")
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
    Key("searched", int, default=0),
    Key("searching", int, default=-1),
)
FIGHTER_UNSAVED = ("card", "sheet")


@lru_cache(maxsize=4)
def plan_as_text(terrain: Terrain) -> str:
    """JSON, which is far quicker to send to a worker than the plan's many lists."""
    return json.dumps(terrain.plan) if terrain.digest else ""


@lru_cache(maxsize=4)
def _terrain_in(plan: str) -> Terrain:
    return terrain_of(json.loads(plan))


def restore_terrain(state: State[Any], plan_of: Callable[[str], str]) -> None:
    """A decoded state has only its terrain's digest. `plan_of` gives the plan's text for that."""
    was = state.battlefield
    terrain = _terrain_in(plan_of(was.digest)) if was.digest else was.terrain
    # Even on open ground it is made anew, as it derives some fields from the others.
    state.battlefield = Battlefield(
        was.mapped, was.distance, terrain, was.gravity, was.doors, was.damage
    )
