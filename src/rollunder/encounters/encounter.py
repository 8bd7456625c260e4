"""A checked encounter."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from rollunder.core.battlefield import USUAL_DISTANCE, Battlefield
from rollunder.core.game import AnyGame, Spec
from rollunder.core.snapshot import Snapshot
from rollunder.core.state import State
from rollunder.encounters.enlisting import enlist
from rollunder.formats.schema import validate
from rollunder.formats.sheet_filling import under
from rollunder.formats.yaml_file import dump_yaml


@dataclass(frozen=True)
class Encounter:
    """Its sheets stand alone: catalog names and side-wide tactics have been written into them."""

    game: AnyGame
    sides: dict[str, list[Spec]]
    stated: Spec = field(default_factory=dict)  # rules, conditions and tables, as given
    title: str = ""
    description: str = ""
    distance: float = USUAL_DISTANCE
    catalogs: tuple[Path, ...] = ()

    def setup(self) -> Spec:
        """Every option and table spelled out."""
        checked = validate(self.game.setup_schema, self.stated)
        setup: Spec = checked.model_dump(mode="json", by_alias=True)
        return setup

    def new_state(self) -> State[Any]:
        """Everyone in place, before `start`."""
        setup = self.setup()
        state: State[Any] = self.game.new_state(setup)
        state.sides = tuple(self.sides)
        state.conditions = tuple(setup.get("conditions") or ())
        mapped = any("at" in sheet for sheets in self.sides.values() for sheet in sheets)
        state.battlefield = Battlefield(mapped, self.distance)
        for side, sheets in self.sides.items():
            for position, sheet in enumerate(sheets):
                with under("sides", side, position):
                    enlist(self.game, state, side, sheet, numbered=sheet.get("count", 1) > 1)
        return state

    def snapshot(self) -> Snapshot:
        return Snapshot.of(self.game, self.setup(), self.new_state())

    def as_data(self) -> dict[str, Any]:
        """What `encounter_from` reads back as the same encounter."""
        heading = {"title": self.title, "description": self.description, **self.stated}
        if self.distance != USUAL_DISTANCE:
            heading["distance"] = self.distance
        stated = {key: value for key, value in heading.items() if value or value == 0}
        return {"system": self.game.name, **stated, "sides": self.sides}

    def as_yaml(self) -> str:
        return dump_yaml(self.as_data())
