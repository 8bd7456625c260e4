"""How a Battlelords fight is saved. See `core/codec.py` and docs/saved-fights.md."""

from __future__ import annotations

from rollunder.core import saved, saved_hazards
from rollunder.core.codec import Key, Record, SaveFormat, keys
from rollunder.games.battlelords.rules.acts import Act, Continue, Details, Pass
from rollunder.games.battlelords.rules.care import Aid, Bri
from rollunder.games.battlelords.rules.checks import Check
from rollunder.games.battlelords.rules.doors import Close, Open
from rollunder.games.battlelords.rules.fighter import Fighter
from rollunder.games.battlelords.rules.grenades import Throw
from rollunder.games.battlelords.rules.hand_fighting import HandFight
from rollunder.games.battlelords.rules.handing_over import Give, Loot
from rollunder.games.battlelords.rules.handling import Clear, Draw, Reload, Target
from rollunder.games.battlelords.rules.matrices import Generate
from rollunder.games.battlelords.rules.movement import Move, Run
from rollunder.games.battlelords.rules.records import Effect, Injury
from rollunder.games.battlelords.rules.shooting import Shoot
from rollunder.games.battlelords.rules.state import State

_STATE = Record(
    "Battle",
    State,
    [
        *saved.STATE_KEYS,
        *keys(int, "phase", "segment"),
        Key("warned", bool),
        Key("lull_broken", bool, default=False),
        Key("answered", tuple, default=()),
    ],
    unsaved=(*saved.STATE_UNSAVED, "hazards"),
    parts=saved.STATE_PARTS,
)
_FIGHTER = Record(
    "Warrior",
    Fighter,
    [
        *saved.FIGHTER_KEYS,
        saved_hazards.FIGHTER_KEY,
        # Gear
        *keys(int, "threshold", "absorption", "integrity", "jammed", "held"),
        *keys(int, "power_points", "bris", "cover", "concealment"),
        Key("sections", dict),
        Key("plates", dict, default={}),
        Key("shield", int, default=0),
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
    unsaved=saved.FIGHTER_UNSAVED,
)


def _act(kind: int, holder: type[Act], *own_keys: Key) -> Record:
    """`kind` tells the acts apart in a file. Older files give every act a fire mode."""
    shared = [*keys(int, "target", "item"), Key("stated", Details | None)]
    dropped = () if holder is Shoot else ("mode",)
    return Record("Act", holder, [*shared, *own_keys], when={"kind": kind}, dropped=dropped)


_HANDED = (Key("thing", str, default=""), Key("count", int, default=1))
_RECORDS = (
    saved.GOAL,
    *saved_hazards.RECORDS,
    _act(0, Pass),
    _act(1, Move),
    _act(2, Target),
    _act(3, Draw),
    _act(4, Shoot, Key("mode", int)),
    _act(5, Throw),
    _act(6, Run),
    _act(7, HandFight),
    _act(8, Generate),
    _act(9, Continue),
    _act(10, Reload, Key("rounds", str, default="")),
    _act(11, Clear),
    _act(12, Aid),
    _act(13, Bri),
    _act(14, Check),
    _act(30, Give, *_HANDED),
    _act(31, Loot, *_HANDED),
    _act(20, Open),
    _act(21, Close),
    Record(
        "Details",
        Details,
        [
            *keys(tuple, "others", "fallen", "words", "lifted", "parries"),
            *keys(int, "metres", "apart", "size", "cover", "concealment", "bonus", "rival_bonus"),
            *keys(str, "called", "skill", "rival_skill"),
            Key("point", list),
            Key("waived", bool),
            Key("feature", str, default=""),
            Key("through", bool, default=False),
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
    Record(
        "Effect",
        Effect,
        [Key("name", str), *keys(int, "modifier", "last_round"), Key("on", str, default="")],
    ),
)

SAVED = SaveFormat(_STATE, _FIGHTER, _RECORDS)
