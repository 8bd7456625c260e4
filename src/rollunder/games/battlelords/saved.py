"""How a Battlelords fight is saved. See `core/codec.py` and docs/saved-fights.md."""

from __future__ import annotations

from rollunder.core.codec import Key, Record, SaveFormat, keys
from rollunder.core.saved import (
    FIGHTER_KEYS,
    FIGHTER_UNSAVED,
    STATE_KEYS,
    STATE_PARTS,
    STATE_UNSAVED,
)
from rollunder.games.battlelords.rules.fighter import Fighter
from rollunder.games.battlelords.rules.records import Act, Details, Effect, Injury
from rollunder.games.battlelords.rules.state import State

_STATE = Record(
    "Battle",
    State,
    [
        *STATE_KEYS,
        *keys(int, "phase", "segment"),
        Key("warned", bool),
        Key("answered", tuple, default=()),
    ],
    unsaved=(*STATE_UNSAVED, "_held_hits"),
    parts=STATE_PARTS,
)
_FIGHTER = Record(
    "Warrior",
    Fighter,
    [
        *FIGHTER_KEYS,
        # Gear
        *keys(int, "threshold", "absorption", "integrity", "jammed", "held"),
        *keys(int, "power_points", "bris", "cover", "concealment"),
        Key("sections", dict),
        Key("ammo", list),
        # Body
        *keys(int, "temporary", "implied", "injuries_felt", "dies_in", "bri_in"),
        *keys(int, "rested", "rested_briefly", "damage_bonus", "deaths_door", "resurrection"),
        *keys(tuple, "injuries", "effects"),
        *keys(float, "fitness_cap", "vigor"),
        # Its place in the round
        *keys(Act | None, "first", "second", "last_first", "last_second", "generating"),
        *keys(int, "speed", "done", "parries", "placed_by", "initiative_bonus", "target"),
        *keys(int, "ready_in_round", "matrix_due"),
        # Counts
        *keys(int, "fired", "times_hit", "criticals"),
        Key("marked", float),
    ],
    unsaved=FIGHTER_UNSAVED,
)
_RECORDS = (
    Record(
        "Act", Act, [*keys(int, "kind", "target", "item", "mode"), Key("stated", Details | None)]
    ),
    Record(
        "Details",
        Details,
        [
            *keys(tuple, "others", "fallen", "words", "lifted", "parries"),
            *keys(int, "metres", "apart", "size", "cover", "concealment", "bonus", "rival_bonus"),
            *keys(str, "called", "skill", "rival_skill"),
            Key("point", list),
            Key("waived", bool),
        ],
    ),
    Record(
        "Injury",
        Injury,
        [
            *keys(str, "name", "part", "stand_in"),
            *keys(int, "days", "penalty", "dies_after", "sprint"),
            Key("halves_sprint", bool),
        ],
    ),
    Record("Effect", Effect, [Key("name", str), *keys(int, "modifier", "last_round")]),
)

SAVED = SaveFormat(_STATE, _FIGHTER, _RECORDS)
