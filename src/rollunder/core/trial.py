"""One action cut into steps, for working out its odds."""

from __future__ import annotations

from typing import Any

from rollunder.core.dice import Dice


class Trial:
    """An action part-way through, on a private copy of the fight.

    The odds run each step once for every way its dice can fall, and merge the trials whose keys
    are then equal. So a step should be small: one attack, or one round striking.
    """

    def step(self, dice: Dice) -> bool:
        """Run the game's own rules for one step, and say whether more steps follow."""
        raise NotImplementedError

    def copy(self) -> Trial:
        """It may share the fighters who take no part in the action."""
        raise NotImplementedError

    def reused_for(self, source: Trial) -> Trial:
        """A copy of another trial of the same subject, for which this one may be overwritten."""
        return source.copy()

    def key(self) -> object:
        """All that `findings` or a later step reads, hashable, and no more."""
        raise NotImplementedError

    def findings(self) -> dict[int, dict[str, Any]]:
        """By fighter index. A bool is reported as a chance, an int as a distribution."""
        raise NotImplementedError

    def state(self) -> Any:
        """The private copy, so that a preview can turn on its log."""
        raise NotImplementedError
