"""Every game has the same shape, and nothing else knows which games there are."""

import ast
import re
import subprocess
import sys
from importlib import import_module

import pytest

from rollunder.core import game as protocols
from rollunder.encounters.sheet_edit import fields_of
from rollunder.games.registry import SYSTEMS, game_named, module_of, package_of
from tests.conformance.games import SOURCE, every_game, folder_of, syntax_of

# Each module, and the names that it must hold. A game may have more of both.
SKELETON = {
    "game": ["GAME"],
    "schema": ["SheetSchema"],
    "setup_schema": ["SetupSchema"],
    "carried_schema": [],
    "catalog": ["bundled", "expand"],
    "views": ["describe", "describe_fight", "glance"],
    "workings": ["workings"],
    "totals": ["restated"],
    "narration": ["EVENTS"],
    "refusals": ["OBJECTIONS"],
    "carry_over": ["carry_over"],
    "first_aid": ["give_first_aid"],
    "guessing": ["stand_in_sheet", "fill_in"],
    "saved": ["SAVED"],
    "rules.state": ["State"],
    "rules.fighter": ["Fighter", "new_fighter"],
    "rules.sheet": ["Sheet"],
    "rules.weapon": ["Weapon"],
    "rules.options": ["Rules"],
    "rules.records": [],
    "rules.turns": ["start", "resume", "settle", "join", "swap", "end"],
    "rules.actions": [],
    "rules.legal": ["conceivable", "legal"],
    "rules.objections": [],
    "rules.attack": [],
    "rules.modifiers": [],
    "rules.damage": [],
    "rules.healing": [],
    "rules.movement": [],
    "tactics.play": ["next_action", "tactics_turn", "fight_out"],
    "tactics.candidates": ["candidates", "has_a_say", "see_through", "health"],
    "tactics.judge": [],
    "tactics.sensible": [],
    "tactics.at_random": [],
    "tactics.orders": [],
    "odds.trials": ["trials"],
    "verbs": ["VERBS"],
    "verbs.reading": [],
    "verbs.writing": ["written"],
    "verbs.setters": ["SETTERS"],
    "verbs.downtime": [],
    "importers.rows": ["ROWS"],
    "importers.documents": ["DOCUMENTS"],
}


def lacking(system, module, names):
    path = folder_of(system).joinpath(*module.split("."))
    if not (path.is_dir() or path.with_suffix(".py").is_file()):
        return [module]
    return [f"{module}.{name}" for name in names if not hasattr(module_of(system, module), name)]


@every_game
def test_a_game_has_the_same_files_and_names_as_every_other(system):
    assert [gap for part in SKELETON.items() for gap in lacking(system, *part)] == []
    assert (folder_of(system) / "data").is_dir()


@every_game
def test_a_game_has_every_member_of_the_protocol(system):
    game = game_named(system)
    members = [name for name in dir(protocols.Game) if not name.startswith("_")]
    assert [name for name in members if not hasattr(game, name)] == []
    assert game.name == system


@every_game
def test_a_game_has_the_weapons_and_stock_fighters_that_shared_screens_look_for(system):
    game = game_named(system)
    assert {"weapons", "stock"} <= game.catalog().keys()
    assert {"name", "damage"} <= fields_of(fields_of(game.fighter_schema)["weapons"]).keys()


@every_game
def test_a_game_has_screens_for_the_table_and_forms_for_preparing(system):
    package = f"rollunder.web.games.{package_of(system)}"
    assert import_module(f"{package}.screens").SCREENS
    assert import_module(f"{package}.prepare").FORMS


def test_every_package_of_a_game_is_in_the_registry():
    for folder in (SOURCE / "games", SOURCE / "web" / "games"):
        packages = {path.parent.name for path in folder.glob("*/__init__.py")}
        assert packages == set(map(package_of, SYSTEMS))


def lines_that_match(pattern, left_out):
    """In all of the program's code, scripts, styles and pages, but for those under some paths."""
    return [
        f"{path.relative_to(SOURCE)}: {line.strip()}"
        for suffix in ("py", "js", "css", "html")
        for path in SOURCE.rglob(f"*.{suffix}")
        if not any(path.is_relative_to(other) for other in left_out)
        for line in path.read_text("utf-8").splitlines()
        if re.search(pattern, line, re.IGNORECASE)
    ]


@every_game
def test_only_its_own_packages_and_the_registry_name_a_game(system):
    own = [folder_of(system), SOURCE / "web" / "games" / package_of(system)]
    name = rf"(?<![a-z]){system.replace('-', '[-_ ]?')}(?![a-z])"
    assert lines_that_match(name, [*own, SOURCE / "games" / "registry.py"]) == []


def test_nothing_counts_on_there_being_two_games():
    assert (
        lines_that_match(r"\b(both|either|two) games?\b|SYSTEMS\[", list(map(folder_of, SYSTEMS)))
        == []
    )


@every_game
def test_no_rule_asks_whether_there_is_a_map(system):
    assert [
        f"{path.name}, line {node.lineno}"
        for path in folder_of(system).glob("rules/**/*.py")
        for node in syntax_of(path)
        if isinstance(node, ast.Attribute) and node.attr == "mapped"
    ] == []


@every_game
@pytest.mark.slow
def test_a_game_is_loaded_without_its_importers_or_any_other_game(system):
    probe = (
        "import sys, rollunder.fight.fight; from rollunder.games.registry import game_named;"
        "game_named(sys.argv[1]).catalog()['stock']; print(*sys.modules)"
    )
    ended = subprocess.run([sys.executable, "-c", probe, system], capture_output=True, check=True)
    loaded = re.findall(r"rollunder\.games\.(\w+)\.(\w+)", ended.stdout.decode())
    assert {package for package, _ in loaded} == {package_of(system)}
    assert "importers" not in {part for _, part in loaded}
