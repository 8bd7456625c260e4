"""What a choice in mid-action would do to its maker's next roll."""

from __future__ import annotations

from contextlib import suppress

from rollunder.core.errors import Refusal
from rollunder.core.throws import Need
from rollunder.core.voice import explained
from rollunder.table.attempt import Attempt
from rollunder.table.cup import Cup, Missing, Reply
from rollunder.table.fight import Fight


class _EmptyCup(Cup):
    """Stops at the first die that has not been thrown, so it gives none away."""

    thrown = 0

    def roll(self, need: Need) -> tuple[int, bool]:
        if len(self.throws) >= self.thrown:
            raise Missing(need)
        return super().roll(need)


def _next_roll(fight: Fight, pending: Attempt, choice: Need, option: str) -> Need | None:
    state = fight.state.copy()
    cup = _EmptyCup(state, pending, {choice.name: [option]}, Reply(), fight.manner)
    cup.thrown = len(pending.throws)
    with suppress(Refusal):
        _, missing = fight.perform(pending, state, cup)
        if missing and missing.need.who == choice.who and missing.need.target is not None:
            return missing.need
    return None


def stakes(fight: Fight) -> dict[str, str]:
    """In words, by option. Empty unless the options lead to one test at different numbers."""
    pending = fight.pending
    if pending is None or (choice := pending.need) is None:
        return {}
    rolls = {}
    for option in choice.options:
        if (need := _next_roll(fight, pending, choice, option)) is None:
            return {}
        rolls[option] = need
    if len({n.name for n in rolls.values()}) != 1 or len({n.target for n in rolls.values()}) < 2:
        return {}
    return {
        option: f"{need.name} at {need.target} or under ({explained(need.modifiers)})"
        for option, need in rolls.items()
    }
