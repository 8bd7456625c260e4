"""Doors, windows and obstacles as things to reach, attack and destroy."""

from __future__ import annotations

from typing import Any, Final, final

from mypy_extensions import i64, mypyc_attr

from rollunder.core.awareness import look_around
from rollunder.core.battlefield import Battlefield, Spot, rounded
from rollunder.core.errors import Illegal
from rollunder.core.fighter import Fighter
from rollunder.core.state import F, State
from rollunder.core.terrain.features import KIND_NAMES, OBSTACLE, Feature
from rollunder.core.terrain.segments import length_of

NO_FEATURE: Final = -1  # in place of a feature's index
_IN_FRONT: Final = 0.05  # metres from a feature's line, so that it does not hide its own face
_FROM_THE_END: Final = 0.1  # metres, since a feature's very end may show in the next room
_SHOT_DIVISOR: Final = 3


def called(feature: Feature) -> str:
    """Its name, or such as 'a wall'."""
    return feature.name or f"{'an' if feature.kind == OBSTACLE else 'a'} {KIND_NAMES[feature.kind]}"


def metres_from(battlefield: Battlefield, feature: Feature, x: float, y: float) -> float:
    """Along the ground, since walls and doors have no top."""
    nearest = battlefield.nearest_point(feature, x, y)
    return length_of(nearest.x - x, nearest.y - y)


def range_to(battlefield: Battlefield, feature: Feature, fighter: Fighter) -> i64:
    return rounded(metres_from(battlefield, feature, fighter.x, fighter.y))


@final
@mypyc_attr(acyclic=True)
class _Face:
    def __init__(self, x: float, y: float, away: float) -> None:
        self.x = x
        self.y = y
        self.away = away


def face_of(battlefield: Battlefield, feature: Feature, x: float, y: float) -> Spot:
    """Where someone at x, y touches or aims at it: the nearest part of it that is in sight."""
    faces = _faces(feature, x, y)
    nearest = faces[0]
    seen: _Face | None = None
    for face in faces:
        if face.away < nearest.away:
            nearest = face
        is_nearer = seen is None or face.away < seen.away
        if is_nearer and battlefield.in_sight(x, y, face.x, face.y):
            seen = face
    best = seen or nearest
    return Spot(best.x, best.y)


def _faces(feature: Feature, x: float, y: float) -> list[_Face]:
    """Just in front of each stretch's nearest point, middle and ends."""
    found: list[_Face] = []
    for at in range(1, len(feature.points)):
        from_x, from_y = float(feature.points[at - 1][0]), float(feature.points[at - 1][1])
        dx, dy = float(feature.points[at][0]) - from_x, float(feature.points[at][1]) - from_y
        length = length_of(dx, dy) or _IN_FRONT
        least = min(0.5, _FROM_THE_END / length)
        nearest = ((x - from_x) * dx + (y - from_y) * dy) / (length * length)
        for share in (max(least, min(nearest, 1.0 - least)), 0.5, least, 1.0 - least):
            on_x, on_y = from_x + dx * share, from_y + dy * share
            away = length_of(x - on_x, y - on_y)
            back = _IN_FRONT / max(away, _IN_FRONT)
            found.append(_Face(on_x + (x - on_x) * back, on_y + (y - on_y) * back, away))
    return found


def metres_from_blast(battlefield: Battlefield, feature: Feature, spot: Spot) -> i64 | None:
    """None if something shields it from a blast there."""
    face = face_of(battlefield, feature, spot.x, spot.y)
    if not battlefield.is_clear(spot.x, spot.y, face.x, face.y):
        return None
    return rounded(metres_from(battlefield, feature, spot.x, spot.y))


def is_breakable(battlefield: Battlefield, feature: Feature) -> bool:
    return feature.durability >= 0 and not battlefield.is_destroyed(feature)


def require_breakable(battlefield: Battlefield, feature: Feature) -> None:
    if battlefield.is_destroyed(feature):
        raise Illegal(f"{feature.name} is destroyed already.")
    if feature.durability < 0:
        raise Illegal(f"{feature.name} has no material or durability, so it cannot be attacked.")


def harm_object(
    state: State[F], by: Fighter, feature: Feature, value: i64, armor: i64, shot: bool
) -> None:
    """One hit of that damage `value`. A shot mostly passes through, and does a third."""
    battlefield = state.battlefield
    if battlefield.is_destroyed(feature):
        return
    past = max(0, value - armor)
    damage = past // _SHOT_DIVISOR if shot else past
    total = battlefield.damage_to(feature) + damage
    if damage:
        state.battlefield = battlefield.with_damage(feature, total)
    if state.logging:
        state.tell(
            "object-hit",
            by,
            thing=feature.name,
            value=value,
            armor=armor,
            shot=shot,
            damage=damage,
            left=max(0, feature.durability - total),
            durability=feature.durability,
        )
    if state.battlefield.is_destroyed(feature):
        state.tell("destroyed", by, thing=feature.name)
        look_around(state)


# A trial's findings go by a fighter's index. An object's are under a number below every index.


def findings_on(
    feature: Feature, before: Battlefield, after: Battlefield, hit: bool
) -> dict[int, dict[str, Any]]:
    """What an attack did to an object, for its odds. It is `out` when it is destroyed."""
    damage = after.damage_to(feature) - before.damage_to(feature)
    found: dict[str, Any] = {"hit": hit, "out": after.is_destroyed(feature), "damage": damage}
    return {-1 - int(feature.index): found}


def subject_named(state: State[F], subject: int) -> str:
    """The fighter or object that a trial's findings are about."""
    if subject >= 0:
        return state.fighters[subject].name
    return state.battlefield.terrain.features[-1 - subject].name
