"""Gives a fight's party a file among the saved parties, which then follows every change."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

from rollunder.core.names import fold
from rollunder.encounters.party import members
from rollunder.encounters.party_file import PartyFile
from rollunder.encounters.shelves import PARTIES, keep
from rollunder.fight.fight import Fight
from rollunder.fight.opening import open_party


def save_party(fight: Fight, title: str, path: Path, overwrite: bool) -> None:
    party = replace(fight.party(), title=title)
    keep(path, party.as_yaml(), overwrite=overwrite)
    fight.history.follow_with(PartyFile.at(path, party))


def keep_party(fight: Fight) -> None:
    """If it has no file yet, it gets a new one. No other party's is written over."""
    if fight.history.party_file() is None and members(fight.state):
        title = fight.party().title
        save_party(fight, title, PARTIES.unused_place_for(title), overwrite=False)


def bring_along(file: PartyFile | None, fight: Fight) -> None:
    """The file follows its party into this fight, unless someone has been left out of it."""
    if file is None or not file.is_current():
        return
    saved = {fold(one.name) for one in open_party(file.path).new_state().fighters}
    if saved <= {fold(one.name) for one in fight.state.fighters if one.card.player}:
        fight.history.follow_with(file)
