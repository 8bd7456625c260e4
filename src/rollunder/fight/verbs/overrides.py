"""`set`: the referee changes any figure, of a fighter or of the fight."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from rollunder.commands.verb import Deed
from rollunder.commands.words import Token
from rollunder.core import limits
from rollunder.core.affliction import roused
from rollunder.core.errors import Illegal, Invalid, Malformed
from rollunder.core.fighter import STATUS_NAMES, SURRENDERED, WAITING
from rollunder.core.game import Catalog, Edit, KeyPath, Spec
from rollunder.core.names import fold, suggestion
from rollunder.core.notation import span_read
from rollunder.core.posts import check_post
from rollunder.encounters.enlisting import checked_sheet, refuse_taken, side_index
from rollunder.encounters.sheet_edit import sheet_keys, with_value
from rollunder.fight.fight_command import FightCommand
from rollunder.fight.verbs import awareness, goals, terrain
from rollunder.fight.verbs.belongings import count_setters, counter_setters
from rollunder.fight.verbs.map_switch import lay_out, put_away
from rollunder.formats.schema import key_in_words, validate
from rollunder.formats.yaml_file import load_yaml

Setter = Callable[[FightCommand], None]


def read_set(command: FightCommand) -> Deed:
    """The value is read only when it is set, since each setter knows its own value's form."""
    tokens, command.tokens = _undotted(command.tokens), []
    if not tokens:
        raise Malformed("Say what to set, like 'Bo set speed 2'.")

    def do() -> None:
        command.tokens = list(tokens)
        if command.named is None and (key := command.accept(*OF_THE_FIGHT)):
            setter = OF_THE_FIGHT[key]
        else:
            command.named = command.actor
            setter = _setter(command)
        command.state.tell("set", command.named, change=_in_words(setter, tokens, command.tokens))
        command.accept("to")
        setter(command)
        if command.named is not None:
            command.game.review(command.state, command.named)
        if command.more():
            command.reject()

    return Deed(do)


def _in_words(setter: Setter, given: list[Token], after_key: list[Token]) -> str:
    """'wounds to 1', for the log. A new skill's name counts as part of the key."""
    words = [token.text for token in given]
    key_length = len(words) - (1 if setter in (_skill, _save) else len(after_key))
    key = "place" if setter is _place else key_in_words(" ".join(words[:key_length]))
    if fold(key) == "portrait" and words[-1].startswith("data:"):
        return "portrait to a new picture"
    key, value = key.removesuffix(" to"), " ".join(words[key_length:]).removeprefix("to ")
    takes_dice = fold(key).endswith(("damage", "healing", "concussion", "full auto"))
    return f"{key} to {(takes_dice and span_read(value)) or value}"


def settable(command: FightCommand) -> dict[str, Setter]:
    """Every key that `set` takes for the actor. A changing figure hides a sheet's namesake."""
    fighter, game = command.actor, command.game
    keys = sheet_keys(game, fighter.card.spec, game.describe(command.state, fighter)["skills"])
    setters: dict[str, Setter] = {
        key: partial(_on_sheet, path)
        for key, path in keys.items()
        if path[0] != "carried_over"  # read only as a fighter enters a fight
    }
    if "initiative" in keys:
        setters["initiative stat"] = setters["initiative"]
    if fighter.index in command.state.order or "initiative" not in keys:
        setters["initiative"] = _initiative
    if "saves" in keys:
        saves = game.describe(command.state, fighter)["saves"]
        setters |= {f"{kind} save": partial(_on_sheet, ("saves", kind)) for kind in saves}
        setters["save"] = _save
    spec = fighter.card.spec
    setters = counter_setters(spec, _on_sheet) | setters | count_setters(spec, _on_sheet)
    return setters | OF_A_FIGHTER | dict(game.setters)


def _setter(command: FightCommand) -> Setter:
    setters = settable(command)
    keys = list(setters)
    at, length = command.exact(keys)
    if not length:
        typed = " ".join(token.text for token in command.tokens[:-1]) or command.peek()
        hint = suggestion(typed, keys) or " A new skill is 'set skill NAME FIGURE'."
        raise Malformed(f"'{typed}' is not a figure of {command.actor.name}'s.{hint}")
    del command.tokens[:length]
    return setters[keys[at]]


def _undotted(tokens: list[Token]) -> list[Token]:
    """'armor.kinetic 8' is 'armor kinetic 8'."""
    if not tokens or tokens[0].quoted:
        return tokens
    return [Token(part, False) for part in tokens[0].text.split(".") if part] + tokens[1:]


def _on_sheet(path: KeyPath, command: FightCommand) -> None:
    text = command.rest()
    if not text:
        raise Malformed(f"Give a value for {key_in_words(str(path[-1]))}, or 'default'.")
    value = load_yaml(text, "the value").data if text[0] in "[{" else text
    was_called = command.actor.name
    typed = change_sheet(
        command, path, None if fold(text) == "default" else value, command.catalog()
    )
    _explain(command, str(path[0]), typed, was_called)


def changed_sheet(
    command: FightCommand, path: KeyPath, value: object, catalog: Catalog
) -> tuple[Spec, object]:
    """The actor's sheet as it would be, and what was read under the path's first key."""
    fighter, state = command.actor, command.state
    edit = Edit(path, value is None, catalog)
    edited = with_value(fighter.card.spec, path, value)
    try:
        spec = checked_sheet(command.game, edited, edit.catalog)
    except Invalid as fault:
        key = str(path[-1])
        raise Invalid(fault.cause.replace(key, key_in_words(key), 1), fault.path) from None
    typed = spec.get(str(path[0]))
    return command.game.restated(state, fighter, spec, edit), typed


def change_sheet(command: FightCommand, path: KeyPath, value: object, catalog: Catalog) -> object:
    """None stands for the default. Returns what was read under the path's first key."""
    fighter, state = command.actor, command.state
    spec, typed = changed_sheet(command, path, value, catalog)
    if fold(spec["name"]) != fold(fighter.name):
        refuse_taken(state, spec["name"])
    fresh = command.game.new_fighter(state, fighter.index, spec)
    if path in (("tactics",), ("tactics", "post")):
        check_post(state.battlefield, fresh.card)
    fighter.take_sheet(fresh)
    if path == ("name",):
        goals.follow_new_name(state, fighter)
    if path == ("arrives",):
        _reschedule(command, fresh.status)
    return typed


def _explain(command: FightCommand, key: str, typed: object, was_called: str) -> None:
    """Add to the log's line whatever the typed words alone would misstate."""
    fighter, state = command.actor, command.state
    if key == "name":
        state.amend_last("set", was_called=was_called, now_called=fighter.name)
    # Where the sheet has the full figure, the view has what is left of it under the same key.
    left = command.game.describe(state, fighter).get(key)
    if type(typed) is int and type(left) is int and abs(typed) != abs(left):
        state.amend_last("set", left=left)


def _reschedule(command: FightCommand, on_arrival: int) -> None:
    fighter, state = command.actor, command.state
    later = fighter.card.arrives > max(state.round, 1)
    if later and state.round and fighter.status != WAITING:
        raise Illegal(f"{fighter.name} has arrived already.")
    if later:
        fighter.status = WAITING
    elif fighter.status == WAITING:
        _arrive(command, on_arrival)


def _arrive(command: FightCommand, status: int) -> None:
    command.actor.status = status
    if command.state.under_way():
        command.game.join(command.state, command.actor)


def _skill(command: FightCommand) -> None:
    _named_figure(command, "skill", "fray 60")


def _save(command: FightCommand) -> None:
    _named_figure(command, "save", "poison 30")


def _named_figure(command: FightCommand, kind: str, example: str) -> None:
    name = " ".join(token.text for token in command.tokens[:-1]).removesuffix(" to")
    if not name:
        raise Malformed(f"Give the {kind} and its figure, like 'set {kind} {example}'.")
    del command.tokens[:-1]
    _on_sheet((f"{kind}s", name), command)


def _damage(command: FightCommand) -> None:
    command.actor.damage = command.whole("the damage")


def _status(command: FightCommand) -> None:
    status = STATUS_NAMES.index(command.expect(*STATUS_NAMES[: SURRENDERED + 1]))
    if command.actor.status == WAITING:
        _arrive(command, status)
    command.actor.status = status
    command.actor.afflictions = roused(command.actor.afflictions, status)


def _initiative(command: FightCommand) -> None:
    if command.actor.index not in command.state.order:
        raise Illegal(f"{command.actor.name} has not rolled initiative yet.")
    command.actor.initiative = command.whole("the initiative", -limits.FIGURE)


def _side(command: FightCommand) -> None:
    command.actor.side = side_index(command.state, command.phrase("the side's name"))


def _place(command: FightCommand) -> None:
    point = command.point()
    if point is None:
        raise Malformed("Give a place in metres, like 3,4.")
    if not command.state.battlefield.mapped:
        raise Illegal("This fight has no map. Switch the map on first.")
    command.actor.x, command.actor.y = point


def _distance(command: FightCommand) -> None:
    ground = command.state.battlefield
    command.state.battlefield = ground.with_map(ground.mapped, command.metres())


def _conditions(command: FightCommand) -> None:
    words = [] if command.accept("none") else command.rest().strip("[]").replace(",", " ").split()
    checked = validate(command.game.setup_schema, command.setup | {"conditions": words})
    command.state.conditions = tuple(checked.conditions)


def _map(command: FightCommand) -> None:
    if command.expect("on", "off") == "off":
        put_away(command.game, command.state)
    else:
        lay_out(command.state)


OF_A_FIGHTER: dict[str, Setter] = {
    "damage": _damage,
    "status": _status,
    "side": _side,
    "unaware": awareness.set_unaware,
    "at": _place,
    "height": terrain.set_height,
    "skill": _skill,
    "skills": _skill,
}
OF_THE_FIGHT: dict[str, Setter] = {
    "fog": awareness.set_fog,
    "earshot": awareness.set_earshot,
    "allies": awareness.set_allies,
    "goal": goals.set_goal,
    "door": terrain.set_door,
    "feature": terrain.set_feature,
    "gravity": terrain.set_gravity,
    "distance": _distance,
    "conditions": _conditions,
    "map": _map,
}
