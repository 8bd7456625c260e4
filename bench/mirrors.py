"""Seeded fights in which the two sides are each other's mirror image, and so is the map."""

import random

from rollunder.encounters.load import encounter_from

SIDES = ("West", "East")
# A team has two of the line, and two of any kind. All are the catalog's stock fighters.
LINE = {
    "eclipse-phase": ["Security guard", "Police officer", "Pirate", "Soldier"],
    "battlelords": ["Security guard", "Gen-Human soldier", "Orion smuggler", "Street thug"],
}
OTHERS = {
    "eclipse-phase": ["Street thug", "Sniper", "Security drone", "Rogue async", "Elite mercenary"],
    "battlelords": [
        "Phentari bounty hunter",
        "Eridani swordsman",
        "Cizerack scout",
        "Python gunner",
        "Mutzachan controller",
    ],
}


def mirror_match(system, seed, walls):
    """Four against four, 20 to 36 m apart, with default tactics.

    With `walls` they are in a hall with crates, pillars and partitions, placed without regard to
    where anyone starts. Without, they are on an empty floor.
    """
    rng = random.Random(f"{system} {seed}")
    kinds = rng.sample(LINE[system], 2)
    kinds += rng.sample([kind for kind in LINE[system] + OTHERS[system] if kind not in kinds], 2)
    rng.shuffle(kinds)
    front, half_width = rng.randint(10, 16), rng.randint(8, 12)
    rows = rng.sample(range(-6, 7, 2), 4)
    places = [(front + rng.randint(0, 2), y) for y in rows]
    sides = {
        side: [
            {"stock": kind, "name": f"{side} {kind.lower()}", "at": [sign * x, y]}
            for kind, (x, y) in zip(kinds, places, strict=True)
        ]
        for side, sign in zip(SIDES, (-1, 1), strict=True)
    }
    drawn = {"map": _hall(rng, front + 6, half_width, places)} if walls else {}
    return encounter_from({"system": system, "sides": sides, **drawn}, None)


def _hall(rng, half_length, half_width, places):
    """The east half is furnished, and then mirrored. Nothing lies on a whole metre."""

    def somewhere():
        return rng.randint(2, half_length - 4) + 0.3, rng.randint(
            1 - half_width, half_width - 4
        ) + 0.3

    walls, obstacles = [], []
    for _ in range(rng.randint(1, 2)):
        x, y = somewhere()
        while any(x < at_x < x + 1.4 and y < at_y < y + 1.4 for at_x, at_y in places):
            x, y = somewhere()  # or the pillar would wall someone in
        walls.append([(x, y), (x + 1.4, y), (x + 1.4, y + 1.4), (x, y + 1.4), (x, y)])
    x, edge = somewhere()[0], rng.choice((-1, 1))
    walls.append([(x, edge * half_width), (x, edge * (half_width - rng.randint(3, 6) - 0.4))])
    for _ in range(rng.randint(4, 6)):
        (x, y), cover = somewhere(), rng.choice(("minor", "moderate", "moderate", "major"))
        obstacles.append(([(x, y), (x + rng.choice((-1, 0, 0, 1)), y + rng.randint(2, 4))], cover))

    def flipped(points, sign):
        return [[round(sign * x, 2), round(y, 2)] for x, y in points]

    corners = [(1, 1), (1, -1), (-1, -1), (-1, 1), (1, 1)]
    return {
        "walls": [[[x * half_length, y * half_width] for x, y in corners]]
        + [flipped(wall, sign) for wall in walls for sign in (-1, 1)],
        "obstacles": [
            {"name": f"{side} crates {number}", "points": flipped(points, sign), "cover": cover}
            for number, (points, cover) in enumerate(obstacles, 1)
            for side, sign in zip(SIDES, (-1, 1), strict=True)
        ],
    }
