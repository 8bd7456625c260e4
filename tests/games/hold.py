"""A walled hold west of x = 10, with one way in at y = 0. Its parts can be swapped."""

WALLS = [[[10, 1], [10, 8], [0, 8], [0, -8], [10, -8], [10, -1]]]
GAP = {"from": [10, -1], "to": [10, 1]}
INSIDE, OUTSIDE, AT_THE_DOOR = [5, 0], [20, 0], [11, 0]


def hatch(**keys):
    return {"walls": WALLS, "doors": [{"name": "Hatch", **GAP, **keys}]}


def port(**keys):
    return {"walls": WALLS, "windows": [{"name": "Port", **GAP, **keys}]}


def crates(cover="moderate", x=6, **keys):
    """On open ground."""
    return {"obstacles": [{"name": "Crates", "from": [x, -2], "to": [x, 2], "cover": cover} | keys]}


def zone(**keys):
    """The hold's floor, on open ground."""
    return {"zones": [{"name": "Hold", "outline": [[0, -8], [10, -8], [10, 8], [0, 8]], **keys}]}


def doors(fight):
    return fight.json()["map"]["doors"]


def damage_to(fight, name):
    battlefield = fight.fight.state.battlefield
    return battlefield.damage_to(battlefield.terrain.feature_named(name))
