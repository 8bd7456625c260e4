"""Opens whatever FILE names: an encounter, a bundled example or a saved fight."""

from __future__ import annotations

import os
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from rollunder.core.errors import Illegal
from rollunder.encounters.encounter import Encounter
from rollunder.encounters.folders import find
from rollunder.encounters.load import load_encounter
from rollunder.encounters.party import party_of, with_party
from rollunder.encounters.party_file import PartyFile
from rollunder.fight.fight import Fight
from rollunder.fight.saving.store import is_saved_fight

File = str | os.PathLike[str]


def open_fight(
    file: File,
    *,
    seed: int | None = None,
    party: File | None = None,
    writable: bool = True,
    pictured: bool = True,
) -> Fight:
    """A saved fight goes on in its own file. An encounter begins in memory, with the party.

    A large map's picture takes seconds to shrink, so work that shows none is not `pictured`.
    """
    path = find(file)
    if is_saved_fight(path):
        if seed is not None or party is not None:
            cause = "A saved fight has its own dice and fighters, so it takes no seed or party."
            raise Illegal(cause).at(str(path))
        return Fight.open(path, writable=writable)
    encounter = load_encounter(path)
    if party is not None:
        encounter = with_party(encounter, open_party(party))
    if not pictured:
        encounter = replace(encounter, map=replace(encounter.map, backdrop=None))
    return Fight.begin(encounter, seed)


def open_encounter(file: File, why_not_saved: str) -> Encounter:
    path = find(file)
    if is_saved_fight(path):
        raise Illegal(f"{why_not_saved}, so give an encounter, not a saved fight.").at(str(file))
    return load_encounter(path)


def open_later_encounters(files: Sequence[File]) -> list[Encounter]:
    """Those of a run that follow its first."""
    return [open_encounter(file, "Only the first of a run can be under way") for file in files]


def open_party(file: File) -> Encounter:
    """The players' fighters as they stand in a saved fight, a party file or an encounter."""
    path = find(file)
    if is_saved_fight(path):
        with closing(Fight.open(path, writable=False)) as fight:
            return fight.party()
    encounter = load_encounter(path)
    party = party_of(encounter.game, encounter.new_state(), encounter.stated)
    if len(encounter.sides) > 1:
        return party
    return replace(party, title=encounter.title, description=encounter.description)


def open_for_rest(path: Path) -> Fight:
    """One of the saved parties, as a fight in memory whose every change is written back to it."""
    file = file_of_party(path)
    fight = Fight.begin(open_party(path))
    if file is not None:
        fight.history.follow_with(file)
    return fight


def file_of_party(path: Path) -> PartyFile | None:
    """None for a file that holds others beside the party: rewriting it would lose them."""
    party = open_party(path)
    alone = len(party.new_state().fighters) == len(load_encounter(path).new_state().fighters)
    return PartyFile.at(path, party) if alone else None
