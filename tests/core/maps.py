"""Battlefields and fighters for tests of geometry."""

from rollunder.core.battlefield import Battlefield
from rollunder.core.fighter import Card, Fighter
from rollunder.core.terrain.terrain import Terrain

ROOM = [[10, 1], [10, 8], [0, 8], [0, -8], [10, -8], [10, -1]]
HATCH = {"name": "Hatch", "points": [[10, -1], [10, 1]], "state": "closed", "durability": 50}


def field(*walls, **others):
    return Battlefield(True, 20.0, Terrain({"walls": [{"points": run} for run in walls], **others}))


def opened(battlefield, name="Hatch", state="open"):
    return battlefield.with_door(battlefield.terrain.feature_named(name), state)


def at(x, y, height=0.0, index=0):
    fighter = Fighter(index, Card({"name": "Someone"}))
    fighter.x, fighter.y, fighter.height = float(x), float(y), height
    return fighter
