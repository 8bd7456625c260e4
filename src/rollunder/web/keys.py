"""The keys that let people in. They outlast a restart, so that open pages find their way back."""

from __future__ import annotations

import json
import os
import secrets
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from rollunder.core.errors import Illegal


@dataclass(frozen=True)
class Holder:
    """Whom a key is for: the referee, the TV, or the seat of the character so named."""

    role: str
    character: str = ""


REFEREE = Holder("referee")
TV = Holder("tv")


def seat_of(character: str) -> Holder:
    return Holder("seat", character)


class Keys:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._keys: dict[Holder, str] = {}
        with suppress(OSError, ValueError, TypeError):  # lost keys are simply made anew
            saved = json.loads(path.read_text(encoding="utf-8"))
            self._keys = {Holder(role, name): key for role, name, key in saved if _is_key(key)}

    def key(self, holder: Holder) -> str:
        if holder not in self._keys:
            with suppress(Illegal):  # it still works until the table closes
                self.revoke(holder)
        return self._keys[holder]

    def holder(self, key: str) -> Holder | None:
        given = key.encode(errors="replace")
        fits = (h for h, own in self._keys.items() if secrets.compare_digest(own.encode(), given))
        return next(fits, None)

    def revoke(self, holder: Holder) -> None:
        """Gives it a new key in place of the old."""
        self._keys[holder] = secrets.token_urlsafe(18)
        rows = [[holder.role, holder.character, key] for holder, key in self._keys.items()]
        fresh = self._path.with_suffix(f".{os.getpid()}")
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            fresh.touch(mode=0o600)
            fresh.write_text(json.dumps(rows), encoding="utf-8")
            fresh.replace(self._path)
        except OSError as error:
            raise Illegal(
                f"The new key could not be saved ({error.strerror}), so the old one will work"
                " again when Rollunder is next started."
            ) from None


def _is_key(key: object) -> bool:
    return isinstance(key, str) and len(key) >= 24
