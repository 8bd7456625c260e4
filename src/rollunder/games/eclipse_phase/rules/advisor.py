"""Where the rules leave a choice in the middle of an action, they ask what tactics would do.

The advice is followed for fighters whom tactics play. Anyone else is asked. A state holds its
advisor, so this file cannot import `State`, `Fighter` or `Contest`: the answers give those types.
"""

from __future__ import annotations

from typing import Any

from mypy_extensions import i64


class Advisor:
    """The questions. `tactics/advice.py` has the answers.

    `test` is the name of a roll. `contest` is the attack that it makes or meets, or else None.
    """

    def ignores_modifiers(
        self, who: Any, test: str, contest: Any, target: i64, without_modifiers: i64
    ) -> bool:
        """Whether to spend Moxie to roll against the second target number."""
        raise NotImplementedError

    def use_of_moxie(self, who: Any, test: str, contest: Any, uses: list[str], losing: bool) -> str:
        """One of `uses`, after a roll. The first is to keep the point."""
        raise NotImplementedError

    def concentrates(self, state: Any, attack: Any, defender: Any) -> bool:
        """Whether a beam that has hit gives up its second shot."""
        raise NotImplementedError

    def next_target(self, state: Any, attack: Any, foes: list[Any]) -> i64:
        """Which of these takes a second shot whose target is down: its index, or NOBODY."""
        raise NotImplementedError
