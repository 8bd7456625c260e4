"""A weapon's sheet entry with another type of rounds in it, for `reload` and for tactics."""

from __future__ import annotations

import json
from functools import lru_cache

from rollunder.core.errors import Illegal, Invalid
from rollunder.core.game import Catalog, Spec
from rollunder.formats.schema import validate
from rollunder.games.eclipse_phase.catalog import bundled, expand_weapon
from rollunder.games.eclipse_phase.gear_schema import WeaponSchema


def _without_spare(entry: Spec) -> Spec:
    return {key: value for key, value in entry.items() if key != "spare"}


def refitted(entry: Spec, kind: str, catalog: Catalog) -> Spec:
    """Its `spare` is left off, as reloading changes that. Raises `Illegal`."""
    try:
        loaded = expand_weapon(_without_spare(entry) | {"ammunition": kind}, catalog)
        return validate(WeaponSchema, loaded).spec()
    except Invalid as fault:
        raise Illegal(fault.cause) from None


def refitted_to_harm(entry: Spec, kind: str) -> Spec | None:
    """For tactics, which know the bundled types. None for any other, or one that does no harm."""
    return _refitted_to_harm(json.dumps(_without_spare(entry)), kind)


@lru_cache(maxsize=256)
def _refitted_to_harm(entry: str, kind: str) -> Spec | None:
    try:
        refit = refitted(json.loads(entry), kind, bundled())
    except Illegal:
        return None
    return refit if refit.get("damage", "0") != "0" or refit.get("shock") else None
