"""Rollunder's library. The names in `__all__` are promised for good; all else is private."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from rollunder.api import Ambiguous, Fight, Illegal, Malformed, Refusal, load

__all__ = ["Ambiguous", "Fight", "Illegal", "Malformed", "Refusal", "load"]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        # Every command and worker process imports this package, and most need none of this.
        if name not in __all__:
            raise AttributeError(f"module 'rollunder' has no attribute '{name}'")
        from rollunder import api

        return getattr(api, name)
