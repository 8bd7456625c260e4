"""What `balance` does with its options."""

from __future__ import annotations

from rollunder.encounters.encounter import Encounter
from rollunder.encounters.party import with_party
from rollunder.fight import opening


def open_encounter(file: str, party: str | None) -> Encounter:
    encounter = opening.open_encounter(file, "Balancing changes sheets")
    return encounter if party is None else with_party(encounter, opening.open_party(party))
