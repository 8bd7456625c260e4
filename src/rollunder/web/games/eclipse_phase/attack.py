"""An attack, made from what has been picked."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from rollunder.commands.situation import favours_among
from rollunder.commands.words import quoted
from rollunder.games.eclipse_phase.rules.weapon import MODE_WORDS, attacks_in, widest_spread
from rollunder.games.eclipse_phase.rules.words import SURROUNDINGS, WORDS
from rollunder.web.table.context import Context, habit
from rollunder.web.table.panels.action import situation_words
from rollunder.web.table.sight import Seen

PURPOSES = ("called", "disarm", "knockback", "trip", "grapple")


@dataclass(frozen=True)
class Attack:
    context: Context
    actor: Seen
    target: Seen | None  # None for a point on the map
    weapon: dict[str, Any]  # as in the JSON view
    mode: str
    wanted: tuple[str, ...]  # the tricks picked for this attack, the latest first
    aims: bool  # by habit, whenever the rules allow it

    @property
    def is_melee(self) -> bool:
        return bool(self.weapon["verb"] == "strike")

    @property
    def has_second(self) -> bool:
        return bool(self.mode) and attacks_in(MODE_WORDS.index(self.mode)) == 2

    @property
    def takes_several(self) -> bool:
        """By a spread, a cone or a sweep of the blade; or a blast, where no map finds them."""
        if self.weapon["blast"] is not None:
            return not self.context.sight.mapped
        spreads = bool(self.mode) and widest_spread(MODE_WORDS.index(self.mode)) > 1
        return spreads or self.is_melee or self.weapon["kind"] == "spray"

    def _tricks_known(self) -> list[str]:
        """Those that mean anything for this sort of weapon. The rules say which are allowed."""
        if self.weapon["verb"] == "psi" or self.weapon["blast"] is not None:
            return ["aim"]
        if self.is_melee:
            return ["aim", "charge", *PURPOSES, "sawing"]
        return ["aim", *PURPOSES[:2], *["once", "concentrate"] * self.has_second]

    def tricks_offered(self) -> list[str]:
        known = self._tricks_known()
        return [trick for trick in known if self.has(trick) or self.toggled(trick).has(trick)]

    @cached_property
    def tricks(self) -> frozenset[str]:
        """Those in use. Under 'More options' the referee may pick one that a rule forbids."""
        overrules = bool(self.context.get("situation"))
        held: frozenset[str] = frozenset()
        for trick in (*self.wanted, *["aim"] * self.aims):
            if trick in self._tricks_known():
                before = self.context.objections(self._line(held))
                after = self.context.objections(self._line(held | {trick}))
                waived = overrules and after.waivable and trick in self.wanted
                if waived or set(after.reasons) <= set(before.reasons):
                    held |= {trick}
        return held

    @property
    def _on_sheet(self) -> list[dict[str, Any]]:
        return list(self.actor.sheet.get("weapons", ()))

    def has(self, trick: str) -> bool:
        return trick in self.tricks

    def toggled(self, trick: str) -> Attack:
        """An attack has one purpose, so a new one replaces the old."""
        rivals = PURPOSES if trick in PURPOSES else (trick,)
        kept = tuple(other for other in self.wanted if other not in rivals)
        on = not self.has(trick)
        aims = on if trick == "aim" else self.aims
        return replace(self, wanted=(trick, *kept) if on else kept, aims=aims)

    def partners(self) -> list[str]:
        """The weapons that could be used together with this one."""
        verb, carried = self.weapon["verb"], {weapon["name"] for weapon in self._on_sheet}
        fitting = [w["name"] for w in self.actor.fields["weapons"] if w["verb"] == verb]
        fitting = [name for name in fitting if name in carried and name != self.weapon["name"]]
        return fitting if verb in ("shoot", "strike") and self.weapon["name"] in carried else []

    @property
    def verb(self) -> str:
        return self._verb(self.tricks)

    def _verb(self, tricks: frozenset[str]) -> str:
        return next((verb for verb in ("grapple", "charge") if verb in tricks), self.weapon["verb"])

    def line(self) -> str:
        return self._line(self.tricks)

    def _line(self, tricks: frozenset[str]) -> str:
        context, verb = self.context, self._verb(tricks)
        weapons = [self.weapon["name"], *(n for n in self.partners() if context.get(f"with/{n}"))]
        words = [
            self.actor.quoted,
            verb,
            f"at {self._aimed_at()}" if verb == "throw" else self._aimed_at(),
            "" if verb == "grapple" else f"with {' and '.join(map(quoted, weapons))}",
            self.mode,
            *sorted(tricks - {"charge", "grapple"}),
            *self._details(tricks),
            *situation_words(context, self.situation_known()),
        ]
        return " ".join(filter(None, words))

    def situation_known(self) -> list[str]:
        sight = self.context.sight
        if sight.referee:
            return [*WORDS, "running", "surprised"]
        barred = {*favours_among(sight.setup["tables"]["modifiers"]), *SURROUNDINGS}
        return [*(w for w in WORDS if w not in barred or w in sight.conditions), "running"]

    def _aimed_at(self) -> str:
        if self.target is None:
            return self.context.place
        named = [self.target, *(self._picked("also") if self.takes_several else [])]
        return " and ".join(seen.quoted for seen in named)

    def _picked(self, key: str) -> list[Seen]:
        others = (seen for seen in self.context.sight.fighters.values() if seen is not self.target)
        return [seen for seen in others if self.context.get(f"{key}/{seen.name}")]

    def _details(self, tricks: frozenset[str]) -> list[str]:
        context = self.context
        then = " and ".join(seen.quoted for seen in self._picked("then"))
        timed = self.weapon["kind"] == "grenade" and context.get("timer")
        location = context.get("location").replace('"', "").strip()
        return [
            f"then {then}" if then and self.has_second and "once" not in tricks else "",
            f"timer {context.get('timer')}" if timed else "",
            f"location {quoted(location)}" if location and "called" in tricks else "",
            f"moxie {context.get('moxie')}" if context.get("moxie") else "",
        ]


def picked_attack(
    context: Context, actor: Seen, target: Seen | None, name: str = ""
) -> Attack | None:
    """With the weapon named, or else the one last used. At a point, only a blast will do."""
    weapons = {w["name"]: w for w in actor.fields["weapons"] if target or w["blast"] is not None}
    name = name or context.one_of(habit(actor, "weapon"), list(weapons))
    if name not in weapons:
        return None
    mode = context.one_of(habit(actor, f"mode/{name}"), weapons[name]["modes"])
    wanted = tuple(dict.fromkeys(context.get("tricks").split()))
    aims = bool(context.get(habit(actor, "aim")))
    return Attack(context, actor, target, weapons[name], mode, wanted, aims)
