"""What walls cost the simulator."""

import math
import random

from bench.fights import GAMES, pace
from bench.rows import Row, side_by_side
from rollunder.encounters.load import encounter_from

ROOM = 8  # metres to a side
DOORWAY = 2
STARTS = ((-13, 3), (11, 3))  # two rooms lie between the sides


def deck(segments):
    """A map of square rooms with about that many wall segments, the same near its middle.

    Every room has a doorway to each neighbour, a third of them with a closed door, and a pillar.
    """
    across = round(math.sqrt(segments / 8))
    first, last = -(across // 2), across - across // 2
    walls, doors = [], []
    for column in range(first, last + 1):
        for row in range(first, last + 1):
            rng = random.Random(f"{column} {row}")
            x, y = column * ROOM, row * ROOM
            for dx, dy, outer in ((1, 0, row in (first, last)), (0, 1, column in (first, last))):
                start, has_door = rng.randint(1, ROOM - DOORWAY - 1), rng.random() < 1 / 3
                if column + dx > last or row + dy > last:
                    continue
                ends = [[x + dx * m, y + dy * m] for m in (0, start, start + DOORWAY, ROOM)]
                walls += [ends[:2], ends[2:]] + [ends[1:3]] * outer
                if has_door and not outer:
                    doors.append({"name": f"Door {len(doors) + 1}", "from": ends[1], "to": ends[2]})
            if column < last and row < last:
                x, y = x + rng.choice((1.5, 5.5)), y + rng.choice((1.5, 5.5))
                walls.append([[x, y], [x + 1, y], [x + 1, y + 1], [x, y + 1], [x, y]])
    return {"walls": walls, "doors": doors}


def on_a_map(encounter, drawn):
    """With default tactics. Among walls one side is unaware, so that the simulator alerts it.

    Each side then knows where the other began, and they meet on the way.
    """
    sides = {}
    for (side, sheets), (x, y) in zip(encounter.sides.items(), STARTS, strict=True):
        changes = {"tactics": {}, "unaware": bool(drawn and sides)}
        sides[side] = [sheet | changes | {"at": [x + n, y]} for n, sheet in enumerate(sheets)]
    return encounter_from(encounter.as_data() | {"sides": sides, "map": drawn}, None)


def walls():
    rows = []
    for game, encounter in GAMES.items():
        maps = ({}, deck(500), deck(5_000))
        none, few, many = side_by_side(*(pace(on_a_map(encounter, m), "fights") for m in maps))
        what = f"{game}: fights a second"
        rows.append(Row(f"{what}, with no walls", f"{none:,.0f}"))
        for words, rate, rival, least in (
            ("among 500 wall segments against none", few, none, 1 / 4),
            ("among 5,000 against 500", many, few, 1 / 3),
        ):
            measured = f"{rate:,.0f} against {rival:,.0f}"
            rows.append(Row(f"{what}, {words}", measured, rate / rival, least))
    return rows
