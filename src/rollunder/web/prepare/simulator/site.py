"""The table's map with what the simulator found on it: falls, or one frame of a replayed fight."""

from __future__ import annotations

import math

from rollunder.analysis.chances import percent
from rollunder.analysis.falls import Square
from rollunder.encounters.maps.map import Map
from rollunder.fight.frames import DESTROYED, Figure, Frame
from rollunder.web.prepare.draft_map import ShownPicture
from rollunder.web.prepare.simulator.outcome import Outcome
from rollunder.web.ui import map as widget
from rollunder.web.ui.map_shapes import Plan, Point, path_of
from rollunder.web.ui.markup import Child, Node, el

_LOOKS = {"up": "", "stunned": "", "waiting": "unseen", "fled": "unseen"}  # any other is down
_FAINTEST, _STRONGEST = 0.08, 0.8


class Site:
    def __init__(self, outcome: Outcome, drawn: Map) -> None:
        self._outcome, self._state, self._plan = outcome, outcome.state, drawn.plan
        self._pictures = [ShownPicture.of(drawn.backdrop)] if drawn.backdrop else []
        self._portraits = {f.name: f.card.spec.get("portrait", "") for f in self._state.fighters}
        self._plans: dict[tuple[tuple[str, str], ...], Plan] = {}

    def at_start(self, *layers: Child, around: list[Point] | None = None) -> Node:
        state = self._state
        placed = state.present() if state.battlefield.mapped else []
        tokens = [self._token(one.name, state.sides[one.side], (one.x, one.y)) for one in placed]
        return self._view(self._plan, tokens, [t.at for t in tokens] + (around or []), *layers)

    def with_falls(self, side: str) -> Node:
        falls = self._outcome.result.falls
        assert falls is not None
        squares = falls.squares[side]
        total = sum(square.count for square in squares)

        def shaded(square: Square) -> Node:
            # By the root, or one deadly square would make all the others too faint to see.
            depth = math.sqrt(square.count / squares[0].count)
            return el(
                "rect",
                el("title", f"{percent(square.count / total)} of their falls"),
                x=square.at[0] - falls.width / 2,
                y=square.at[1] - falls.width / 2,
                width=falls.width,
                height=falls.width,
                fill_opacity=round(_FAINTEST + (_STRONGEST - _FAINTEST) * depth, 2),
            )

        layer = el("g.falls", *map(shaded, squares))
        return self.at_start(layer, around=[square.at for square in squares])

    def at_frame(self, frames: list[Frame], step: int) -> Node:
        frame, before = frames[step], frames[max(step - 1, 0)]
        moves = [
            [(was.x, was.y), (now.x, now.y)]
            for was, now in zip(before.figures, frame.figures, strict=True)
            if (was.x, was.y) != (now.x, now.y)
        ]
        tokens = [self._figure(one, one.name == frame.actor) for one in frame.figures]
        everywhere = {(one.x, one.y) for each in frames for one in each.figures}
        layer = el("path.moved", d=path_of(moves))
        return self._view(self._with_doors(frame), tokens, [*everywhere], layer)

    def _figure(self, one: Figure, acting: bool) -> widget.Token:
        looks = f"{_LOOKS.get(one.status, 'down')}.{'acting' if acting else ''}"
        title = f"{one.name} ({one.status}, {one.health}/{one.full_health})"
        return self._token(one.name, one.side, (one.x, one.y), looks, title)

    def _token(
        self, name: str, side: str, at: Point, looks: str = "", title: str = ""
    ) -> widget.Token:
        number = self._state.sides.index(side)
        team = self._state.team(number)
        return widget.Token(name, at, number, looks, title, self._portraits[name], team=team)

    def _with_doors(self, frame: Frame) -> Plan:
        """The same plan for as long as no door changes, so that its walls are drawn once."""
        key = tuple(frame.doors.items())
        if key not in self._plans:
            states = [(door, frame.doors[door["name"]]) for door in self._plan["doors"]]
            doors = [
                door | ({DESTROYED: True} if state == DESTROYED else {"state": state})
                for door, state in states
            ]
            self._plans[key] = {**self._plan, "doors": doors}
        return self._plans[key]

    def _view(
        self, plan: Plan, tokens: list[widget.Token], around: list[Point], *layers: Child
    ) -> Node:
        frame = widget.frame_of(plan, self._pictures, around)
        return widget.map_view(plan, tokens, self._pictures, *layers, name="simulated", frame=frame)
