"""Other tactics for a snapshot's fighters, and how many fights their tactics leave time for."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from rollunder.core.fighter import Card
from rollunder.core.game import Spec
from rollunder.core.roster import members
from rollunder.core.snapshot import Snapshot

RANGE = ("sensible", "cunning")  # the party's styles, at the two ends of a range
CUNNING_FIGHTS = 100  # in place of the usual number, since each takes thousands of times as long


def restyled(snapshot: Snapshot, fighters: Iterable[int], stated: Spec) -> Snapshot:
    """`stated` has checked keys of `tactics`, which go over those that the fighters have."""
    sheets = list(snapshot.sheets)
    # Asking for a style means 'choose for yourself', which a fixed order would prevent.
    dropped = ("order", "target") if "style" in stated else ()
    for index in fighters:
        before = sheets[index].get("tactics", {})
        kept = {key: value for key, value in before.items() if key not in dropped}
        sheets[index] = sheets[index] | {"tactics": kept | stated}
    return replace(snapshot, sheets=sheets)


def with_party_style(snapshot: Snapshot, style: str) -> Snapshot:
    party = [fighter.index for fighter in members(snapshot.restore())]
    return restyled(snapshot, party, {"style": style})


def without_cunning(snapshot: Snapshot) -> Snapshot:
    """For a figure that must come quickly: the cunning are sensible, and nothing else changes."""
    sheets = [
        sheet | {"tactics": sheet["tactics"] | {"style": "sensible"}}
        if Card(sheet).cunning
        else sheet
        for sheet in snapshot.sheets
    ]
    return replace(snapshot, sheets=sheets)


def is_anyone_cunning(snapshot: Snapshot) -> bool:
    return any(Card(sheet).cunning for sheet in snapshot.sheets)
