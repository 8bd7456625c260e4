"""A file among the saved parties, kept up to date whenever its party is not fighting."""

from __future__ import annotations

import hashlib
from dataclasses import dataclass, replace
from pathlib import Path

from rollunder.encounters.encounter import Encounter
from rollunder.encounters.folders import data_folder
from rollunder.formats.text import write_file


def _digest(path: Path) -> str:
    try:
        return hashlib.sha256(path.read_bytes()).hexdigest()
    except OSError:
        return ""


@dataclass(frozen=True)
class PartyFile:
    name: str
    digest: str  # of the file as it was last read or written
    title: str
    description: str

    @classmethod
    def at(cls, path: Path, party: Encounter) -> PartyFile:
        return cls(path.name, _digest(path), party.title, party.description)

    @property
    def path(self) -> Path:
        return data_folder("parties") / Path(self.name).name

    def is_current(self) -> bool:
        """False once it is deleted, edited or replaced, as by the party after a later fight."""
        return bool(self.digest) and _digest(self.path) == self.digest

    def rewritten(self, party: Encounter) -> PartyFile:
        party = replace(party, title=self.title, description=self.description)
        write_file(self.path, party.as_yaml(), overwrite=True)
        return replace(self, digest=_digest(self.path))
