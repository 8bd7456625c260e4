"""What the checks in this folder run on: every game in the registry, and its encounters."""

import ast
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

import rollunder
from rollunder.encounters.folders import examples
from rollunder.encounters.importing.detect import import_bytes
from rollunder.encounters.importing.export import export_template
from rollunder.formats.yaml_file import load_yaml
from rollunder.games.registry import SYSTEMS, package_of
from tests.support import encounter

SOURCE = Path(rollunder.__file__).parent
EXAMPLES = {
    name: load_yaml(path.read_text("utf-8"), name).data["system"]
    for name, path in examples().items()
}
# A game with no bundled example is played with the fighters of its roster template.
ENCOUNTERS = [*EXAMPLES, *(system for system in SYSTEMS if system not in EXAMPLES.values())]
PLAYED = [name for name in ENCOUNTERS if not name.startswith("bench")]

every_game = pytest.mark.parametrize("system", SYSTEMS)


def encounter_named(name):
    if name in EXAMPLES:
        return encounter(name)
    return import_bytes(export_template(name, "csv"), "template.csv").encounter


def encounters_of(system):
    return [encounter_named(name) for name in PLAYED if EXAMPLES.get(name, name) == system]


def folder_of(system):
    return SOURCE / "games" / package_of(system)


@cache
def syntax_of(path):
    """Every node of a source file."""
    return list(ast.walk(ast.parse(path.read_text("utf-8"))))


def in_style(source, style):
    """The encounter with everyone's tactics in that style, and nobody automatic."""

    def styled(sheet):
        return sheet | {"automatic": False, "tactics": sheet.get("tactics", {}) | {"style": style}}

    sides = {side: list(map(styled, sheets)) for side, sheets in source.sides.items()}
    return replace(source, sides=sides)
