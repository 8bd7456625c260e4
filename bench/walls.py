"""What walls cost the simulator."""

import math
import random

ROOM = 8  # metres to a side
DOORWAY = 2


def deck(segments):
    """A plan of square rooms with about that many wall segments, the same near its middle.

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
                    doors.append({"name": f"Door {len(doors) + 1}", "points": ends[1:3]})
            if column < last and row < last:
                x, y = x + rng.choice((1.5, 5.5)), y + rng.choice((1.5, 5.5))
                walls.append([[x, y], [x + 1, y], [x + 1, y + 1], [x, y + 1], [x, y]])
    return {"walls": [{"points": run} for run in walls], "doors": doors}
