"""Where the rules leave a choice in the middle of an action, they ask what tactics would do.

The advice is followed for fighters whom tactics play. Anyone else is asked.
"""

from __future__ import annotations

from mypy_extensions import i64


class Advisor:
    """The questions. `tactics/advice.py` has the answers."""

    def ignores_modifiers(self, target: i64, without_modifiers: i64) -> bool:
        """Whether to spend Moxie to roll against the second target number."""
        raise NotImplementedError

    def use_of_moxie(self, uses: list[str], losing: bool) -> str:
        """One of `uses`, after a roll. The first is to keep the point."""
        raise NotImplementedError

    def concentrates(self, mean_damage: float, armor: i64, second_shot: i64) -> bool:
        """Whether a beam that has hit gives up a second shot, which has that target number."""
        raise NotImplementedError
