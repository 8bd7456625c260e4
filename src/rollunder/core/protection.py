"""Who is safe from a hazard, and what eases it for the others."""

from __future__ import annotations

from typing import Any, Final, final

from rollunder.core.affliction import ENDLESS
from rollunder.core.durations import read_duration
from rollunder.core.hazard_rules import HazardRules
from rollunder.core.names import fold

_BROKEN_BY_A_WOUND: Final = ("armor", "sealed")
_IN_WORDS: Final[dict[str, str]] = {"sealed": "a sealed suit"}


def safety(rules: HazardRules, fighter: Any, stage: dict[str, Any], pierced: bool) -> str:
    """What keeps the fighter safe, or ''. A hit that has `pierced` its armor gets past a seal."""
    body, affected = rules.body_of(fighter), stage.get("affects")
    if not (rules.is_among(fighter, affected) if affected else rules.has_body(fighter)):
        return f"being {'an' if fold(body)[:1] in 'aeiou' else 'a'} {body}"
    if "stopped_by" not in stage:
        return ""
    held = [fold(name) for name in rules.protections(fighter)]
    for name in stage["stopped_by"]:
        if fold(name) in held and not (pierced and fold(name) in _BROKEN_BY_A_WOUND):
            return _IN_WORDS.get(fold(name), str(name))
    return ""


@final
class Easing:
    """All that a fighter's implants and gear do to ease one stage of a hazard.

    What eases the hazard eases every stage of it, but only delays the first.
    """

    def __init__(
        self, rules: HazardRules, fighter: Any, hazard: dict[str, Any], stage: dict[str, Any]
    ) -> None:
        self.on_the_test: list[tuple[str, int]] = []
        self.on_the_modifier = 0
        self.halved_by = ""
        self.delay = 0
        self.duration = read_duration(hazard["duration"]) if "duration" in hazard else ENDLESS
        self.sources: list[str] = []
        own: dict[str, Any] = stage.get("eased_by", {})
        every: dict[str, Any] = {**hazard.get("eased_by", {}), **own}
        held = [fold(name) for name in rules.protections(fighter)] if every else []
        for name, ease in every.items():
            if fold(name) in held:
                self._add(name, ease, name in own)

    def _add(self, name: str, ease: dict[str, Any], may_delay: bool) -> None:
        self.sources.append(name)
        self.on_the_test.append((name, ease.get("test", 0)))
        self.on_the_modifier += ease.get("modifier", 0)
        if "damage" in ease:
            self.halved_by = name
        if may_delay and "delay" in ease:
            self.delay = max(self.delay, read_duration(ease["delay"]))
        if "duration" in ease:
            shorter = read_duration(ease["duration"])
            self.duration = shorter if self.duration == ENDLESS else min(self.duration, shorter)

    def modifier(self, full: int) -> int:
        """Easing never turns a penalty into a bonus."""
        return min(full + self.on_the_modifier, 0) if full < 0 else full
