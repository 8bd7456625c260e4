"""Opens whatever FILE names: an encounter, a bundled example or a saved fight."""

from __future__ import annotations

import os
from contextlib import closing

from rollunder.core.errors import Illegal
from rollunder.encounters.encounter import Encounter
from rollunder.encounters.load import load_encounter
from rollunder.encounters.party import party_of, with_party
from rollunder.encounters.places import find
from rollunder.table.fight import Fight
from rollunder.table.store import is_saved_fight

File = str | os.PathLike[str]


def open_fight(
    file: File, *, seed: int | None = None, party: File | None = None, writable: bool = True
) -> Fight:
    """A saved fight goes on in its own file. An encounter begins in memory, with the party."""
    path = find(file)
    if is_saved_fight(path):
        if seed is not None or party is not None:
            cause = "A saved fight has its own dice and fighters, so it takes no seed or party."
            raise Illegal(cause).at(str(path))
        return Fight.open(path, writable=writable)
    encounter = load_encounter(path)
    if party is not None:
        encounter = with_party(encounter, open_party(party))
    return Fight.begin(encounter, seed)


def open_party(file: File) -> Encounter:
    """The players' fighters as they stand in a saved fight, a party file or an encounter."""
    path = find(file)
    if is_saved_fight(path):
        with closing(Fight.open(path, writable=False)) as fight:
            return fight.party()
    encounter = load_encounter(path)
    return party_of(encounter.game, encounter.muster(), encounter.stated)
