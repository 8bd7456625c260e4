"""The referee's `set` on the battlefield: doors, features, gravity and a fighter's height."""

from __future__ import annotations

from rollunder.commands.features import read_door
from rollunder.core import limits
from rollunder.core.battlefield import Battlefield
from rollunder.core.errors import Illegal, Malformed
from rollunder.core.game import Spec
from rollunder.core.names import fold
from rollunder.core.notation import read_metres
from rollunder.core.objects import called, metres_from
from rollunder.core.terrain.features import CLOSED, COVER_NAMES, KIND_NAMES, LOCKED, OPEN, Feature
from rollunder.core.terrain.terrain import terrain_of
from rollunder.encounters.maps.materials import material_named, materials
from rollunder.encounters.maps.plan import check_size, free_names, read_part
from rollunder.encounters.maps.schema import read_gravity
from rollunder.fight.fight_command import FightCommand

_NEAR = 1.0  # metres within which a point picks out a feature
_LISTS = ("doors", "windows", "obstacles", "walls")  # in the order of a terrain's features
FEATURE_CHANGES = (*KIND_NAMES, *COVER_NAMES[1:], "material", "armor", "durability", "damage")
_KEPT = ("name", "points", "material", "armor", "durability", "state", "cover")
_NOT_FOR = {
    "wall": ("durability", "state", "cover"),
    "door": ("cover",),
    "window": ("state", "cover"),
    "obstacle": ("state",),
}


def set_door(command: FightCommand) -> None:
    state, door = command.state, read_door(command)
    command.accept("to")
    now = command.expect(OPEN, CLOSED, LOCKED)
    if state.battlefield.is_destroyed(door):
        raise Illegal(f"{door.name} is destroyed. 'set feature {door.name} damage 0' mends it.")
    state.battlefield = state.battlefield.with_door(door, now)
    state.amend_last("set", change=f"{door.name} to {now}")


def set_gravity(command: FightCommand) -> None:
    if not command.more():
        raise Malformed("Give 'micro', or a number of g such as 0.38.")
    state, was = command.state, command.state.battlefield
    gravity = read_gravity(command.rest())
    state.battlefield = Battlefield(
        was.mapped, was.distance, was.terrain, gravity, was.doors, was.damage
    )
    for fighter in state.present():  # weight counts in initiative
        command.game.review(state, fighter)


def set_height(command: FightCommand) -> None:
    metres = read_metres(command.take("a height"))
    command.accept("m", "metres", "meters")
    if abs(metres) > limits.FIGURE:
        raise Malformed(f"A height is limited to {limits.FIGURE:,} m.")
    command.actor.height = float(metres)


def set_feature(command: FightCommand) -> None:
    """Change what a door, window, obstacle or wall is, what it is made of, or its damage."""
    state, feature = command.state, _read_feature(command)
    command.accept("to")
    wanted = " ".join(token.text for token in command.tokens)
    state.amend_last("set", change=f"{called(feature)} to {wanted}")
    kind, keys, damage = _read_changes(command, feature)
    if keys or kind != KIND_NAMES[feature.kind]:
        state.battlefield, feature = _remade(state.battlefield, feature, kind, keys)
    if damage is not None:
        if feature.durability < 0:
            raise Illegal(
                f"Only what has a durability takes damage, and {called(feature)} has none."
            )
        state.battlefield = state.battlefield.with_damage(feature, min(damage, feature.durability))


def _read_feature(command: FightCommand) -> Feature:
    """By its name or, since most walls have none, by a point on it."""
    battlefield: Battlefield = command.state.battlefield
    if battlefield.plain or not battlefield.terrain.features:
        raise Illegal("There is no wall, door, window or obstacle here.")
    point = command.point()
    if point is None:
        named = command.known_features()
        return named[command.name([feature.name for feature in named], "feature")]
    x, y = point
    nearest = min(battlefield.terrain.features, key=lambda one: metres_from(battlefield, one, x, y))
    if metres_from(battlefield, nearest, x, y) > _NEAR:
        raise Illegal(f"There is nothing within {_NEAR:g} m of {x:g},{y:g}.")
    return nearest


def _read_changes(command: FightCommand, feature: Feature) -> tuple[str, Spec, int | None]:
    """The kind that it is to be, the keys that change, and its damage if that is given."""
    kind, damage = KIND_NAMES[feature.kind], None
    keys: Spec = {}
    while True:
        word = command.expect(*FEATURE_CHANGES, "destroyed")
        if word in KIND_NAMES:
            kind = word
        elif word in COVER_NAMES:
            keys["cover"] = word
        elif word == "material":
            name = material_named(
                command.phrase("a material", until=FEATURE_CHANGES[len(KIND_NAMES) :])
            )
            armor, durability = materials()[name]
            keys = keys | {"material": name, "armor": armor, "durability": durability}
        elif word in ("armor", "durability"):
            keys[word] = command.whole(f"the {word}", 0 if word == "armor" else 1)
        else:
            damage = limits.FIGURE if word == "destroyed" else command.whole("the damage")
        if not command.more():
            break
    if "cover" in keys and kind != "obstacle":
        raise Illegal("Only an obstacle has a degree of cover.")
    if "durability" in keys and "material" not in keys and kind == "wall":
        raise Illegal("A wall has no durability. Make it a door or an obstacle first.")
    return kind, keys, damage


def _remade(was: Battlefield, old: Feature, kind: str, keys: Spec) -> tuple[Battlefield, Feature]:
    """The battlefield on a new plan, and that feature in it. The others stay as they are."""
    plan = {key: list(parts) for key, parts in was.terrain.plan.items()}
    stated = [part for key in _LISTS for part in plan[key]][old.index]
    given = {key: stated[key] for key in _KEPT if stated.get(key) not in (None, "")} | keys
    part = read_part(f"{kind}s", {k: v for k, v in given.items() if k not in _NOT_FOR[kind]})
    if not part["name"] and kind != "wall":
        taken = {fold(feature.name) for feature in was.terrain.features}
        part["name"] = next(free_names(f"{kind}s", taken))
    parts_before = [each for key in _LISTS for each in plan[key]]
    own_list = f"{KIND_NAMES[old.kind]}s"
    plan[own_list] = [each for each in plan[own_list] if each is not stated]
    plan[f"{kind}s"].append(part)
    check_size(plan)

    terrain = terrain_of(plan)
    places = {id(each): at for at, each in enumerate(one for key in _LISTS for one in plan[key])}
    places[id(stated)] = places[id(part)]
    moved = [terrain.features[places[id(each)]] for each in parts_before]
    now = Battlefield(was.mapped, was.distance, terrain, was.gravity)
    for index, door_state in was.doors:
        if index != old.index or kind == "door":
            now = now.with_door(moved[index], door_state)
    for index, total in was.damage:
        if moved[index].durability >= 0:
            now = now.with_damage(moved[index], total)
    return now, moved[old.index]
