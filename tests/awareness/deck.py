"""A small site for both games: a hall, a room behind a hatch, and a vault round two corners.

y=8  +---------+---------+---------+
     |  hall   |  room   '  vault  |     The hatch is at 10,0, and the vault's
y=0  |         H         |         |     open doorway at 20,7.
y=-8 +---------+---------+---------+
    x=0       10        20        30
"""

import pytest

from rollunder.fight.sender import Sender
from tests.support import table
from tests.web.playing import GUN, RIFLE, agent, skirmish, trooper

FRAG = {"name": "frag", "kind": "grenade", "damage": "1d10+6", "ammo": 5}
SHARDS = FRAG | {"damage": "1d4", "blast": [{"up_to": 3, "fragments": 2}]}
MAP = {
    "walls": [
        [[10, 1], [10, 8], [0, 8], [0, -8], [10, -8], [10, -1]],
        [[10, 8], [30, 8], [30, -8], [10, -8]],
        [[20, -8], [20, 6]],
    ],
    "doors": [{"name": "Hatch", "from": [10, -1], "to": [10, 1], "state": "closed"}],
}
HALL, BY_THE_HATCH, ROOM, NOOK, VAULT = [2, 0], [9, 0], [15, 0], [11, -7], [28, -6]
games = pytest.mark.parametrize("fighter", [agent, trooper])


def site(fighter, foes, ada=None, **more):
    """`foes` maps each name to the keys of its sheet. They act after Ada, in that order."""
    weapons = [RIFLE, FRAG] if fighter is agent else [GUN, SHARDS]
    party = [fighter("Ada", 1, **{"at": BY_THE_HATCH, "weapons": weapons} | (ada or {}))]
    others = [fighter(name, place, **keys) for place, (name, keys) in enumerate(foes.items(), 3)]
    return skirmish(party, others, **{"map": MAP} | more)


def dozing(at, **more):
    return {"at": at, "unaware": True, **more}


def started(fighter, foes, ada=None, **more):
    return table(site(fighter, foes, ada, **more), typed=False).play("start")


def as_ada(fight, *lines):
    for line in lines:
        fight.fight.act(line, Sender(fight.seat("Ada")))
    return fight


def carry_out(fight, line):
    """In Battlelords a round follows the declaration, unless a lull has made it needless."""
    fight.play(line)
    declared = fight.json().get("declarations")
    return fight.play("go") if declared else fight
