"""The fight at a glance, and one fighter's sheet."""

from __future__ import annotations

from typing import Any

from rich.console import Group, RenderableType
from rich.text import Text

from rollunder.cli.grid import Grid, styled
from rollunder.core.fighter import NOBODY, STATUS_NAMES, UP, WAITING
from rollunder.core.game import Glance
from rollunder.core.names import listed
from rollunder.core.voice import Voice
from rollunder.fight.fight import Fight
from rollunder.fight.goal_view import KnownGoals
from rollunder.fight.runner import is_over, winner
from rollunder.fight.sightings import is_out_of_partys_sight

_SIDE_COLOURS = ("cyan", "magenta", "yellow", "blue", "green")
_FEW = 6
_ACTING = ">"


def heading(fight: Fight) -> Text:
    state = fight.state
    facts = [
        fight.game.title,
        "on a map" if state.battlefield.mapped else f"sides {state.battlefield.distance:g} m apart",
    ]
    facts += [f"{listed(state.sides[at] for at in sides)} allied" for sides in state.allies]
    facts += ["fog"] if state.fog and state.battlefield.mapped else []
    if state.battlefield.gravity != 1:
        facts.append(
            f"{state.battlefield.gravity:g} g" if state.battlefield.gravity else "microgravity"
        )
    return styled(fight.title, "bold") + styled(f" ({', '.join([*facts, *state.conditions])})")


def goal_lines(fight: Fight) -> list[str]:
    goals = KnownGoals(fight.history, Voice(fight.state)).listed(fight.state.round)
    return [
        f"Goal of {goal['side']}: {goal['text']}"
        + (f" ({goal['progress']})" if goal["progress"] else "")
        for goal in goals
    ]


class Board:
    """Everyone in the order in which they act, then those who have no place in it."""

    def __init__(self, fight: Fight) -> None:
        self._fight = fight
        self._round = 0
        self._stage = ""
        self._rows: list[list[Text]] = []
        self._goals: list[str] = []

    def whole(self) -> RenderableType:
        self._look()
        return self._drawn(self._rows)

    def changes(self) -> RenderableType | None:
        """A big fight is drawn whole only once a round, or it would push the log off the screen."""
        round_, stage, before = self._round, self._stage, self._rows
        goals = self._goals
        self._look()
        if (stage, before, goals) == (self._stage, self._rows, self._goals):
            return None
        if len(self._rows) <= _FEW or round_ != self._round:
            return self._drawn(self._rows)
        known = {tuple(cell.plain for cell in row[1:]) for row in before}

        def is_news(row: list[Text]) -> bool:
            return row[0].plain.startswith(_ACTING) or tuple(c.plain for c in row[1:]) not in known

        return self._drawn(list(filter(is_news, self._rows)))

    def _look(self) -> None:
        fight, state = self._fight, self._fight.state
        described = fight.game.describe_fight(state, Voice(state))
        declared = described.get("declarations") or {}
        places = {index: place for place, index in enumerate(state.order)}
        fighters = sorted(state.present(), key=lambda one: places.get(one.index, len(places)))
        self._rows = [_row(fight, fighter, declared.get(fighter.name)) for fighter in fighters]
        self._round, self._stage = state.round, described["stage"]
        self._goals = goal_lines(fight)
        if state.lulled:
            self._stage += ": a lull, in which nobody has a turn"
        if is_over(state) and state.turn == NOBODY:
            side = winner(state)
            self._stage = f"Over in round {state.round}" + (f", won by {side}" if side else "")
            how = KnownGoals(fight.history, Voice(state)).won_by()
            self._stage += f". {how}" if how else ""

    def _drawn(self, rows: list[list[Text]]) -> RenderableType:
        return Group(Text(), styled(self._stage, "bold"), Grid(rows), *map(styled, self._goals))


def sheet(fight: Fight, fighter: Any) -> RenderableType:
    state, game = fight.state, fight.game
    glance = game.glance(state, fighter)
    skills = game.describe(state, fighter)["skills"]
    now = [f"{glance.health} of {glance.full_health} left", *_notes(fighter, glance)]
    rows = [
        ("Now", ", ".join(filter(None, [*now, _place(fight, fighter)]))),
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
    notes = styled(", ".join(_notes(fighter, glance)))
    if fighter.status != UP:
        notes.stylize("bold red", 0, len(notes.plain.split(",")[0]))
    if is_out_of_partys_sight(state, fighter):
        notes += styled(f"{', ' if notes else ''}out of the party's sight", "dim")
    if declared:
        notes += styled(f"{'; ' if notes else ''}will {declared}", "italic")
    initiative = f"{fighter.initiative:>3}" if fighter.index in state.order else ""
    row = [
        styled(f"{_ACTING if acting else ' '} {initiative}", "bold" if acting else ""),
        styled(fighter.name, f"{'bold ' if acting else ''}{_colour(fighter)}"),
        styled(state.sides[fighter.side], _colour(fighter)),
        styled(f"{glance.health}/{glance.full_health} left", _health_colour(glance)),
        styled(_place(fight, fighter), "dim"),
        notes,
    ]
    if not fighter.standing():
        for cell in row[:-1]:
            cell.stylize("dim")
    return row


def _notes(fighter: Any, glance: Glance) -> list[str]:
    notes = []
    if fighter.status == WAITING:
        notes.append(f"arrives in round {fighter.card.arrives}")
    elif fighter.status != UP:
        notes.append(STATUS_NAMES[fighter.status])
    notes += glance.tags
    if fighter.card.hidden:
        notes.append("hidden")
    if fighter.unaware:
        notes.append("unaware")
    if glance.armor:
        notes.append(f"armor {glance.armor}")
    notes += [f"{weapon} {rounds}" for weapon, rounds in glance.ammo.items()]
    return list(dict.fromkeys(notes))


def _place(fight: Fight, fighter: Any) -> str:
    mapped = fight.state.battlefield.mapped
    place = f"at {round(fighter.x, 1):g},{round(fighter.y, 1):g}" if mapped else ""
    return f"{place} height {fighter.height:g}".strip() if fighter.height else place


def _colour(fighter: Any) -> str:
    return _SIDE_COLOURS[int(fighter.side) % len(_SIDE_COLOURS)]


def _health_colour(glance: Glance) -> str:
    if glance.health >= glance.full_health:
        return "green"
    return "yellow" if 2 * glance.health > glance.full_health else "red"
