"""A zone's conditions, which hold for attacks on whoever is in it."""

from __future__ import annotations

from collections.abc import Sequence

from rollunder.core.battlefield import Battlefield


def in_zones(
    battlefield: Battlefield,
    x: float,
    y: float,
    words: tuple[str, ...],
    stated: tuple[str, ...],
    lifted: tuple[str, ...],
    rivals: Sequence[Sequence[str]],
) -> tuple[str, ...]:
    """An attack's modifier `words`, with those of the zones that its target at x, y is in.

    Of rivals, such as dim and dark, a word that the command `stated` wins over a zone's, and a
    zone's over the fight's. `lifted` are those that the command gave with `without`.
    """
    for zone in battlefield.zones_at(x, y):
        for word in zone.conditions:
            ousted = [other for group in rivals if word in group for other in group]
            if word in words or word in lifted or any(other in stated for other in ousted):
                continue
            words = (*[other for other in words if other not in ousted], word)
    return words
