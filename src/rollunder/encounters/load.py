"""Reads an encounter, and refuses it whole at its first fault."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from rollunder.core import limits
from rollunder.core.errors import Invalid, located
from rollunder.core.game import AnyGame, Catalog, Spec
from rollunder.core.names import matching, suggestion
from rollunder.encounters import hazards
from rollunder.encounters.allies import checked_allies
from rollunder.encounters.encounter import Encounter
from rollunder.encounters.enlisting import checked_sheet
from rollunder.encounters.folders import own_catalogs
from rollunder.encounters.goals import checked_goals
from rollunder.encounters.maps.map import NO_MAP, Map, read_map, with_known_conditions
from rollunder.encounters.schema import EncounterSchema
from rollunder.formats.catalog import load_catalog
from rollunder.formats.schema import validate
from rollunder.formats.sheet_filling import under
from rollunder.formats.text import decode, read_bytes
from rollunder.formats.yaml_file import Document, load_yaml
from rollunder.games.registry import SYSTEMS, game_named


def catalog_for(game: AnyGame, files: Sequence[Path] = ()) -> Catalog:
    """The bundled catalog under the user's own, under these files."""
    return load_catalog(game.catalog(), [*own_catalogs(game.name), *files], SYSTEMS)


def load_encounter(path: Path) -> Encounter:
    return _located(_read(path), path.parent, path.stem)


def parse_encounter(text: str, file: str) -> Encounter:
    """From text that has no folder, such as an upload, and so can name no other file."""
    return _located(load_yaml(text, file), None, Path(file).stem)


def encounter_from(
    data: Any, folder: Path | None = None, title: str = "", drawn: Map = NO_MAP
) -> Encounter:
    """From an encounter file's keys and values. `Invalid.path` leads to a fault.

    `drawn` is a map that has been read already, for data that has none.
    """
    if not isinstance(data, dict):
        raise Invalid("This is not an encounter, which has 'system:' and 'sides:'.")
    top = validate(EncounterSchema, data)
    game = game_named(top.system)
    catalogs = tuple(_beside(folder, name, "catalog") for name in top.catalog)
    catalog = catalog_for(game, catalogs)
    sides = _sides(game, top, catalog)
    stated = _stated_setup(game, top, folder, catalog)
    with under("map"):
        if top.map is not None:
            drawn = read_map(top.map, lambda name: _beside(folder, name))
        drawn = with_known_conditions(drawn, game, stated)
    if borrowed := hazards.from_own_catalogs(catalog, sides, drawn.terrain.plan["zones"]):
        stated["hazards"] = hazards.joined(stated.get("hazards", {}), borrowed)
    encounter = Encounter(
        game,
        sides,
        stated,
        top.title or title,
        top.description,
        top.distance,
        catalogs,
        map=drawn,
        gravity=top.gravity,
        earshot=top.earshot,
        allies=checked_allies(top.allies, list(sides)),
        goals=checked_goals(top.goals, sides),
    )
    state = encounter.new_state()  # some faults show only when the sheets are resolved
    hazards.check_zones(state)
    return encounter


def _read(path: Path) -> Document:
    with located(str(path)):
        return load_yaml(decode(read_bytes(path, limits.ENCOUNTER_BYTES)), str(path))


def _located(document: Document, folder: Path | None, title: str) -> Encounter:
    try:
        return encounter_from(document.data, folder, title)
    except Invalid as fault:
        raise document.locate(fault) from None


def _beside(folder: Path | None, name: str, *key: str) -> Path:
    if folder is None:
        cause = f"'{name}' cannot be read, as this encounter was not opened from a folder."
        raise Invalid(cause, key)
    return (folder / name).absolute()


def _stated_setup(
    game: AnyGame, top: EncounterSchema, folder: Path | None, catalog: Catalog
) -> Spec:
    given = {"rules": top.rules, "conditions": top.conditions, "tables": top.tables}
    given["hazards"] = hazards.stated_hazards(top.hazards, catalog)
    tables_file = None
    if isinstance(top.tables, str):
        tables_file = _read(_beside(folder, top.tables, "tables"))
        given["tables"] = tables_file.data
    stated = {key: value for key, value in given.items() if value is not None}
    try:
        validate(game.setup_schema, stated)
    except Invalid as fault:
        if tables_file is not None and fault.path[:1] == ("tables",):
            raise tables_file.locate(Invalid(fault.cause, fault.path[1:])) from None
        raise
    return stated


def _sides(game: AnyGame, top: EncounterSchema, catalog: Catalog) -> dict[str, list[Spec]]:
    sides: dict[str, list[Spec]] = {}
    fighters = 0
    for side, sheets in top.sides.items():
        if matching(side, sides):
            raise Invalid(f"There are two sides called '{side}'.", ("sides", side))
        if not isinstance(sheets, list | None):
            cause = f"{side} should be a list of fighters, each beginning with '- name:'."
            raise Invalid(cause, ("sides", side))
        sides[side] = []
        for position, sheet in enumerate(sheets or []):
            with under("sides", side, position):
                sides[side].append(checked_sheet(game, sheet, catalog))
                fighters += sides[side][-1].get("count", 1)
                if fighters > limits.FIGHTERS:
                    raise Invalid(f"A fight is limited to {limits.FIGHTERS} fighters.")
    if not fighters:
        raise Invalid("There are no fighters under 'sides'.", ("sides",))
    _share_tactics(sides, top)
    return sides


def _share_tactics(sides: dict[str, list[Spec]], top: EncounterSchema) -> None:
    for side, tactics in top.tactics.items():
        if (known := matching(side, sides)) is None:
            cause = f"There is no side called '{side}'.{suggestion(side, sides)}"
            raise Invalid(cause, ("tactics", side))
        for sheet in sides[known]:
            sheet["tactics"] = tactics.spec() | sheet.get("tactics", {})
