"""What `balance` does with its options."""

from __future__ import annotations

from rollunder.core.errors import Illegal
from rollunder.encounters.encounter import Encounter
from rollunder.encounters.folders import find
from rollunder.encounters.load import load_encounter
from rollunder.encounters.party import with_party
from rollunder.fight.opening import open_party
from rollunder.fight.saving.store import is_saved_fight


def open_encounter(file: str, party: str | None) -> Encounter:
    path = find(file)
    if is_saved_fight(path):
        raise Illegal("Balancing changes sheets, so give an encounter, not a saved fight.").at(file)
    encounter = load_encounter(path)
    return encounter if party is None else with_party(encounter, open_party(party))
