"""The former names of what `declared` holds."""

from rollunder.games.eclipse_phase.rules.declared import (
    DISARM,
    GRAPPLE,
    KNOCKBACK,
    LOCATION,
    NONE,
    PAST_ARMOR,
    PLAIN,
    TRIP,
    UNSTATED,
    DeclaredAttack,
    distance,
)

Plan = DeclaredAttack
__all__ = [
    "DISARM",
    "GRAPPLE",
    "KNOCKBACK",
    "LOCATION",
    "NONE",
    "PAST_ARMOR",
    "PLAIN",
    "TRIP",
    "UNSTATED",
    "Plan",
    "distance",
]
