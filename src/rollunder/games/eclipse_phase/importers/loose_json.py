"""Reading another program's JSON, in which any key may be absent or of an unexpected type."""

from __future__ import annotations

from typing import Any

from rollunder.core import limits
from rollunder.core.errors import Malformed, Refusal
from rollunder.core.game import Spec
from rollunder.core.notation import read_number, read_whole


def part(value: Any) -> Spec:
    """A JSON object, or nothing."""
    return value if isinstance(value, dict) else {}


def parts(holder: Spec, *keys: str) -> list[Spec]:
    """The objects listed under these keys. PHP writes a list with gaps as an object."""
    found: list[Spec] = []
    for key in keys:
        items = holder.get(key)
        items = list(items.values()) if isinstance(items, dict) else items
        if isinstance(items, list):
            found += [item for item in items if isinstance(item, dict)]
    if len(found) > limits.SIDES:
        raise Malformed(f"'{keys[0]}' is past the limit of {limits.SIDES:,} entries.")
    return found


def text_of(holder: Spec, key: str) -> str:
    value = holder.get(key)
    return " ".join(str(value)[:500].split()) if isinstance(value, str | int | float) else ""


def whole(holder: Spec, key: str, absent: int = 0) -> int:
    """Numbers arrive as numbers, text or null."""
    value = holder.get(key)
    if value is None or value == "":
        return absent
    try:
        return read_whole(str(value)[:100])
    except Refusal as refusal:
        owner = f" of {text_of(holder, 'name')}" if text_of(holder, "name") else ""
        raise Malformed(f"'{key}'{owner}: {refusal.cause}") from None


def amount(holder: Spec, key: str, inner: str = "value") -> int:
    """A figure is kept bare, or as a value with its maximum."""
    value = holder.get(key)
    if isinstance(value, dict):
        return whole(value, inner, whole(value, "value"))
    return whole(holder, key)


def factor(holder: Spec, key: str) -> float:
    return read_number(text_of(holder, key) or "1") or 1
