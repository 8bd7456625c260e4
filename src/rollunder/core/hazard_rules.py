"""What a game supplies so that hazards work in it, and the hazards that a fight knows."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Final, final

from rollunder.core.errors import Illegal, Invalid
from rollunder.core.formula import Formula
from rollunder.core.names import fold, suggestion

Hazard = dict[str, Any]
"""Checked, in the keys of an encounter file, with its `name`, and without what is unstated."""

# What a modifier can be on, beside a skill.
ATTACKS: Final = "attacks"
DEFENSE: Final = "defense"
INITIATIVE: Final = "initiative"
KINDS_OF_TEST: Final = (ATTACKS, DEFENSE, INITIATIVE)


@final
class Harm:
    """Damage that nobody's weapon deals. With no `against`, it is past armor."""

    def __init__(self, cause: str, dice: Formula, against: str = "", ap: int = 0) -> None:
        self.cause = cause
        self.dice = dice
        self.against = against
        self.ap = ap  # negative
        self.halved_by = ""
        self.wounds = True  # it can cause wounds or criticals


def stated_only(value: Any) -> Any:
    """A set-up spells out every key. Those that say nothing are dropped."""
    if isinstance(value, list):
        return [stated_only(item) for item in value]
    if not isinstance(value, dict):
        return value
    return {key: stated_only(part) for key, part in value.items() if part}


class HazardRules:
    """`stated` are the encounter's own hazards, and `bundled` looks one up in the catalog.

    A game's subclass takes its own state and fighter wherever these methods say `Any`.
    """

    def __init__(
        self,
        stated: dict[str, Any] | None = None,
        bundled: Callable[[str], Hazard | None] | None = None,
    ) -> None:
        self.own: dict[str, Hazard] = {
            fold(name): {**stated_only(hazard), "name": name}
            for name, hazard in (stated or {}).items()
        }
        self.bundled = bundled

    def find(self, name: str) -> Hazard | None:
        own, bundled = self.own.get(fold(name)), self.bundled
        return own if own is not None or bundled is None else bundled(name)

    def named(self, name: str) -> Hazard:
        hazard = self.find(name)
        if hazard is None:
            raise Illegal(f"This fight has no hazard called '{name}'.")
        return hazard

    def check_payloads(self, sheet: dict[str, Any]) -> None:
        for at, weapon in enumerate(sheet.get("weapons", ())):
            if "payload" in weapon:
                self.check_name(weapon["payload"], ("weapons", at, "payload"))

    def check_name(self, name: str, path: tuple[str | int, ...]) -> None:
        if self.find(name) is None:
            hint = suggestion(name, [hazard["name"] for hazard in self.own.values()])
            raise Invalid(f"'{name}' is not under 'hazards', nor in the catalog.{hint}", path)

    def topic(self, fighter: Any, words: str) -> str:
        """The skill or kind of test that a modifier is to be on. Raises `Malformed` for a slip."""
        raise NotImplementedError

    def body_of(self, fighter: Any) -> str:
        """The word for its kind of body, as a hazard's `affects` has it."""
        raise NotImplementedError

    def is_among(self, fighter: Any, bodies: list[str]) -> bool:
        return fold(self.body_of(fighter)) in [fold(body) for body in bodies]

    def has_body(self, fighter: Any) -> bool:
        return True

    def protections(self, fighter: Any) -> list[str]:
        """The names of its implants, armor and gear, with 'armor' and 'sealed' if they apply."""
        raise NotImplementedError

    def has_acted(self, state: Any, fighter: Any) -> bool:
        """In the present round."""
        raise NotImplementedError

    def aptitude(self, fighter: Any, name: str) -> int:
        """As it stands now."""
        raise NotImplementedError

    def resists(self, state: Any, fighter: Any, test: str, parts: list[tuple[str, int]]) -> bool:
        """Make the test, with those modifiers, as the roll `resist`."""
        raise NotImplementedError

    def harm(self, state: Any, fighter: Any, harm: Harm) -> None:
        """Roll it as the roll `damage`, and deal it as one hit."""
        raise NotImplementedError

    def stress(self, state: Any, fighter: Any, dice: Formula) -> None:
        """Roll it as the roll `stress`, and deal it as one event."""
        raise NotImplementedError

    def kill(self, state: Any, fighter: Any) -> None:
        raise NotImplementedError

    def follow(self, state: Any, fighter: Any, figures: bool) -> None:
        """Its afflictions have changed: bring its status into line, and its `figures` if so."""
        raise NotImplementedError
