"""The zone that a guard is posted to."""

from __future__ import annotations

from rollunder.core.battlefield import Battlefield
from rollunder.core.errors import Invalid
from rollunder.core.fighter import Card
from rollunder.core.names import matching, suggestion


def check_post(battlefield: Battlefield, card: Card) -> None:
    post, path = card.spec.get("tactics", {}).get("post"), ("tactics", "post")
    if post is None:
        return
    if not battlefield.mapped:
        raise Invalid("A post needs a map. Without one, 'role: guard' stays where it is.", path)
    names = [zone.name for zone in battlefield.terrain.zones]
    if isinstance(post, str) and matching(post, names) is None:
        hint = suggestion(post, names) if names else " Draw one, or give a point like [3, 4]."
        raise Invalid(f"There is no zone called '{post}' to post a guard to.{hint}", path)
