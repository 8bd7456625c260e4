"""What one viewer may be told, and the words that all games' logs share."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from rollunder.core.names import listed
from rollunder.core.objection import Objection
from rollunder.core.state import NO_SIDE, Event, State
from rollunder.core.tally import Part
from rollunder.core.throws import Need

Seat = Collection[int] | None
"""The indexes of a player's fighters, or None for the referee."""

_LEFT_OUT: Part = {"source": "the target's own modifiers", "value": 0, "secret": True}


@dataclass(frozen=True)
class Voice:
    """Speaks to the referee, or to a player whose fighters are `seat`. A TV has an empty seat.

    Code that makes words asks it what the viewer may know, and what to call each fighter.
    """

    state: State[Any]
    seat: Seat = None
    unseen: Collection[int] = ()  # hidden at the time told of, whatever they are now
    sight: Sequence[int] | None = None  # `State.sight` at the time told of; empty for no fog

    @property
    def referee(self) -> bool:
        return self.seat is None

    @property
    def team(self) -> int:
        """Through whose eyes it sees. A TV has the party's, and the referee NO_SIDE."""
        if self.seat is None:
            return NO_SIDE
        fighters = self.state.fighters
        if self.seat:
            return self.state.team(fighters[min(self.seat)].side)
        return self.state.team(next((one.side for one in fighters if one.card.player), 0))

    def owns(self, index: int) -> bool:
        """Whether the viewer plays that fighter, and so may know even its secret declarations."""
        return self.seat is None or index in self.seat

    def sees(self, index: int) -> bool:
        """Whether the viewer may know that the fighter is there."""
        if self.owns(index):
            return True
        return not (index in self.unseen or self.state.concealed(index) or self._fogged(index))

    def _fogged(self, index: int) -> bool:
        if self.sight is None:
            return self.state.fog and not self.state.shows(self.team, index)
        if not self.sight:
            return False
        return self.team >= len(self.sight) or not self.sight[self.team] >> index & 1

    def sees_place(self, x: float, y: float) -> bool:
        """Whether the viewer may know what lies there now."""
        return self.referee or self.state.shows_place(self.team, x, y)

    def knows(self, index: int) -> bool:
        """Whether the viewer may know its figures: armor, skills, health and target numbers."""
        if self.owns(index):
            return True
        card = self.state.fighters[index].card
        return self.sees(index) and bool(card.player or card.open_sheet)

    def name(self, index: int) -> str:
        return str(self.state.fighters[index].name) if self.sees(index) else "someone"

    def names(self, indexes: Iterable[int]) -> str:
        return listed(self.name(index) for index in indexes if self.sees(index)) or "someone"

    def fill(self, template: str, facts: Mapping[str, Any]) -> str:
        """Fill in a template such as '{who} hits {whom} for {damage}.', with names for indexes."""
        names = {key: self.name(facts[key]) for key in ("who", "whom") if key in facts}
        return template.format_map({**facts, **names})

    def objection(self, objection: Objection, wording: ObjectionWords) -> str:
        words = wording[objection.code]
        if isinstance(words, str):
            return self.fill(words, objection.details())
        return words(objection, self)

    def against(self, parts: list[Part]) -> dict[str, Any]:
        """The `target` and `modifiers` of a roll, without those that are another's secret.

        If any is left out, a last modifier says so.
        """
        known = [part for part in parts if self._knows_part(part)]
        shown = [
            {"source": part["source"], "value": part["value"]}
            for part in known
            if part["value"] or "of" not in part
        ]
        shown += [] if self.knows_all(parts) else [_LEFT_OUT]
        return {"target": sum(part["value"] for part in shown), "modifiers": shown}

    def knows_all(self, parts: list[Part]) -> bool:
        """Whether no modifier is secret. If one is, a roll's margin would give it away."""
        return all(map(self._knows_part, parts))

    def _knows_part(self, part: Part) -> bool:
        if "heard_by" in part:
            return self.owns(part["of"]) or any(map(self.owns, part["heard_by"]))
        return self.knows(part["of"]) if "of" in part else "secret" not in part

    def shown(self, need: Need) -> Need:
        return need if need.target is None else replace(need, **self.against(need.modifiers))

    def roll(self, event: Event, verdict: str = "") -> str:
        """A roll in words. The verdict, like 'a hit by 33', must hold no figure that is secret."""
        who, purpose = self.name(event["who"]), event["name"]
        ending = f": {verdict}." if verdict else "."
        if not self.knows(event["who"]):
            return f"{who} rolls for {purpose}{ending}"
        value = f"{event['value']}{' (real dice)' if event['typed'] else ''}"
        if "target" not in event:
            return f"{who} rolls {event['dice']} for {purpose} and gets {value}{ending}"
        aim = "" if purpose in ("attack", "test") else f" for {purpose}"
        shown = self.against(event["modifiers"])
        reasons = explained(shown["modifiers"])
        return f"{who} needs {shown['target']}{aim} ({reasons}) and rolls {value}{ending}"


ObjectionWords = Mapping[str, str | Callable[[Objection, Voice], str]]
"""For each objection's code, a template for `Voice.fill` or a function that gives the sentence."""


def explained(modifiers: list[Part]) -> str:
    """'Kinetic Weapons 65, wound -10', from `Tally.modifiers`."""
    base, *rest = modifiers
    parts = [f"{base['source']} {base['value']}"]
    parts += [f"{part['source']} {part['value']:+d}" for part in rest if part["value"]]
    parts += [f"leaving out {part['source']}" for part in rest if "secret" in part]
    return ", ".join(parts)
