"""The fight at a glance, and one fighter's sheet."""

from __future__ import annotations

from typing import Any

from rich.console import Group, RenderableType
from rich.text import Text

from rollunder.cli.grid import Grid, styled
from rollunder.core.fighter import REMOVED, STATUS_NAMES, UP, WAITING
from rollunder.core.game import Glance
from rollunder.core.voice import Voice
from rollunder.table.fight import Fight
from rollunder.table.runner import is_over, winner

_SIDE_COLOURS = ("cyan", "magenta", "yellow", "blue", "green")


def heading(fight: Fight) -> Text:
    state = fight.state
    facts = [fight.game.title, "on a map" if state.mapped else f"sides {state.distance:g} m apart"]
    return styled(fight.title, "bold") + styled(f" ({', '.join([*facts, *state.conditions])})")


def stage(fight: Fight) -> str:
    state = fight.state
    if not is_over(state):
        return str(fight.game.describe_fight(state, Voice(state))["stage"])
    side = winner(state)
    return f"Over in round {state.round}" + (f", won by {side}" if side else "")


def board(fight: Fight) -> RenderableType:
    """Everyone in the order in which they act, then those who have no place in it."""
    state = fight.state
    declared = fight.game.describe_fight(state, Voice(state)).get("declarations") or {}
    places = {index: place for place, index in enumerate(state.order)}
    fighters = sorted(
        (fighter for fighter in state.fighters if fighter.status != REMOVED),
        key=lambda fighter: places.get(fighter.index, len(places)),
    )
    rows = [_row(fight, fighter, declared.get(fighter.name)) for fighter in fighters]
    return Group(Text(), styled(stage(fight), "bold"), Grid(rows))


def sheet(fight: Fight, fighter: Any) -> RenderableType:
    state, game = fight.state, fight.game
    glance = game.glance(state, fighter)
    skills = game.describe(state, fighter)["skills"]
    now = [f"{glance.health} of {glance.full_health} left", *_notes(fight, fighter, glance)]
    rows = [
        ("Now", ", ".join(now)),
        *game.workings(state, fighter),
        ("Skills", ", ".join(f"{name} {figure}" for name, figure in skills.items())),
    ]
    side = state.sides[fighter.side] + (", a player" if fighter.card.player else "")
    title = styled(fighter.name, f"bold {_colour(fighter)}") + styled(f" ({side})")
    lines = [(styled(label, "dim"), words) for label, words in rows if words]
    return Group(Text(), title, Grid(lines, indent=2))


def _row(fight: Fight, fighter: Any, declared: str | None) -> list[Text]:
    state = fight.state
    glance = fight.game.glance(state, fighter)
    acting = fighter.index == state.turn
    notes = styled(", ".join(_notes(fight, fighter, glance)))
    if fighter.status != UP:
        notes.stylize("bold red", 0, len(notes.plain.split(",")[0]))
    if declared:
        notes += styled(f"{'; ' if notes else ''}will {declared}", "italic")
    initiative = f"{fighter.initiative:>3}" if fighter.index in state.order else ""
    row = [
        styled(f"{'>' if acting else ' '} {initiative}", "bold" if acting else ""),
        styled(fighter.name, f"{'bold ' if acting else ''}{_colour(fighter)}"),
        styled(state.sides[fighter.side], _colour(fighter)),
        styled(f"{glance.health}/{glance.full_health}", _health_colour(glance)),
        notes,
    ]
    if not fighter.standing():
        for cell in row[:-1]:
            cell.stylize("dim")
    return row


def _notes(fight: Fight, fighter: Any, glance: Glance) -> list[str]:
    notes = []
    if fighter.status == WAITING:
        notes.append(f"arrives in round {fighter.card.arrives}")
    elif fighter.status != UP:
        notes.append(STATUS_NAMES[fighter.status])
    notes += glance.tags
    if fighter.card.hidden:
        notes.append("hidden")
    if glance.armor:
        notes.append(f"armor {glance.armor}")
    notes += [f"{weapon} {rounds}" for weapon, rounds in glance.ammo.items()]
    if fight.state.mapped:
        notes.append(f"at {round(fighter.x, 1):g},{round(fighter.y, 1):g}")
    return list(dict.fromkeys(notes))


def _colour(fighter: Any) -> str:
    return _SIDE_COLOURS[int(fighter.side) % len(_SIDE_COLOURS)]


def _health_colour(glance: Glance) -> str:
    if glance.health >= glance.full_health:
        return "green"
    return "yellow" if 2 * glance.health > glance.full_health else "red"
