"""A checked encounter."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from rollunder.core import limits
from rollunder.core.battlefield import USUAL_DISTANCE, Battlefield
from rollunder.core.errors import Illegal
from rollunder.core.game import AnyGame, Spec
from rollunder.core.posts import check_post
from rollunder.core.snapshot import Snapshot
from rollunder.core.state import USUAL_EARSHOT, State
from rollunder.encounters.enlisting import enlist
from rollunder.encounters.goals import resolved
from rollunder.encounters.maps.map import NO_MAP, Map
from rollunder.encounters.maps.schema import written_gravity
from rollunder.formats.picture import KEPT_SIDE
from rollunder.formats.schema import validate
from rollunder.formats.sheet_filling import under
from rollunder.formats.yaml_file import dump_yaml

_LEAST_FOR_A_PICTURE = 50_000  # bytes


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
    map: Map = NO_MAP
    gravity: float = 1.0
    earshot: float = USUAL_EARSHOT
    allies: Sequence[Sequence[str]] = ()
    goals: dict[str, Spec] = field(default_factory=dict)  # by side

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
        state.allies = tuple(tuple(map(state.sides.index, team)) for team in self._teams())
        state.conditions = tuple(setup.get("conditions") or ())
        placed = any("at" in sheet for sheets in self.sides.values() for sheet in sheets)
        mapped, terrain = placed or not self.map.is_blank, self.map.terrain
        state.battlefield = Battlefield(mapped, self.distance, terrain, self.gravity)
        state.fog = terrain.has_walls if self.map.fog is None else self.map.fog and mapped
        state.earshot = self.earshot
        for side, sheets in self.sides.items():
            for position, sheet in enumerate(sheets):
                with under("sides", side, position):
                    enlist(self.game, state, side, sheet, numbered=sheet.get("count", 1) > 1)
                    check_post(state.battlefield, state.fighters[-1].card)
        state.goals = resolved(state, self.goals)
        return state

    def _teams(self) -> list[list[str]]:
        """The allies, without any side that has since been left out."""
        teams = ([side for side in team if side in self.sides] for team in self.allies)
        return [team for team in teams if len(team) > 1]

    def snapshot(self) -> Snapshot:
        return Snapshot.of(self.game, self.setup(), self.new_state())

    def as_data(self) -> dict[str, Any]:
        """What `encounter_from` reads back as the same encounter."""
        heading = {"title": self.title, "description": self.description, **self.stated}
        if self.distance != USUAL_DISTANCE:
            heading["distance"] = self.distance
        if self.gravity != 1:
            heading["gravity"] = written_gravity(self.gravity)
        if self.earshot != USUAL_EARSHOT:
            heading["earshot"] = self.earshot
        heading["allies"] = self._teams()
        heading["goals"] = self.goals
        stated = {key: value for key, value in heading.items() if value or value == 0}
        drawn = self.map.as_data()  # last, as it can be very long
        if self.map.backdrop is not None:
            drawn["picture"] = self.map.backdrop.picture.kept.as_text()
        data = {"system": self.game.name, **stated, "sides": self.sides}
        return data | {"map": drawn} if drawn else data

    def as_yaml(self) -> str:
        """A file that stands alone. The map's picture shrinks if the file would be too big."""
        text, backdrop = dump_yaml(self.as_data()), self.map.backdrop
        excess = len(text.encode("utf-8", "replace")) - limits.ENCOUNTER_BYTES
        if excess <= 0:
            return text
        room = len(backdrop.picture.kept.content) - excess if backdrop else 0
        if backdrop is None or room < _LEAST_FOR_A_PICTURE:
            limit = f"the limit of {limits.ENCOUNTER_BYTES // 1_000_000} MB"
            raise Illegal(f"Its file would be past {limit}, and could not be opened again.")
        smaller = replace(backdrop, picture=backdrop.picture.kept.fitted(room, KEPT_SIDE))
        return dump_yaml(replace(self, map=replace(self.map, backdrop=smaller)).as_data())
