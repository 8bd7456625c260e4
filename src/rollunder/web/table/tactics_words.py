"""The choices of a fighter's tactics in plain words, for the builder and the table alike."""

from __future__ import annotations

from rollunder.core.fighter import USUAL_PLAYOUTS
from rollunder.core.game import Spec

STYLES = {
    "sensible": "Sensible: uses cover, follows goals",
    "cunning": "Cunning: looks ahead, and is slow",
    "simple": "Simple: stands and shoots",
    "random": "Random: does anything",
}
ROLES = {
    "fighter": "Fighter",
    "guard": "Guard: holds a place",
    "keep-away": "Keeps away, and only shoots",
    "non-combatant": "Non-combatant: hides",
}
OWN_PLACE = "Where it starts"
_EFFORTS = {USUAL_PLAYOUTS // 5: "Quick", USUAL_PLAYOUTS: "Usual", USUAL_PLAYOUTS * 5: "Deep"}
PLAYOUTS = {str(count): f"{word}: {count:,} fights a turn" for count, word in _EFFORTS.items()}


def role_in(tactics: Spec) -> str:
    """A post alone makes a guard."""
    return str(tactics.get("role") or ("guard" if tactics.get("post") else "fighter"))


def unused_in(tactics: Spec) -> str:
    """Says which of the choices on show make no difference."""
    if tactics.get("order"):
        return "It has a fixed order, so its style and role are not used."
    if tactics.get("style") in ("simple", "random") and role_in(tactics) != "fighter":
        return "Only a sensible or cunning fighter keeps to a role."
    if tactics.get("post") and role_in(tactics) != "guard":
        return "Only a guard keeps to a post."
    return ""
