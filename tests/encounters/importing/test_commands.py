import json
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest
import yaml

from rollunder.encounters.folders import examples
from rollunder.encounters.importing.editor_schema import editor_schema
from tests.encounters.importing.made import PAGE, ROSTER, creator_save
from tests.support import encounter

PUBLISHED = Path(__file__).parents[3] / "docs" / "encounter.schema.json"


@pytest.fixture
def run(tmp_path):
    (tmp_path / "page.txt").write_text(PAGE, encoding="utf-8")
    (tmp_path / "crew.csv").write_text(ROSTER, encoding="utf-8")
    (tmp_path / "ines.json").write_text(json.dumps(creator_save()), encoding="utf-8")

    def rollunder(*words):
        command = [sys.executable, "-m", "rollunder", *words]
        return subprocess.run(
            command, cwd=tmp_path, capture_output=True, encoding="utf-8", errors="replace"
        )

    return rollunder


@pytest.mark.slow
def test_import_prints_only_the_encounter_and_reports_on_standard_error(run):
    done = run("import", "page.txt", "ines.json", "page.txt")
    sides = encounter(done.stdout).sides
    assert [sheet["name"] for sheet in sides["page"]][1:] == [
        "Wardens",
        "Duct Crawlers 2",
        "Wardens 2",
    ]
    assert sides["ines"][0]["name"] == "Ines"
    assert all(kind in done.stderr for kind in ("Read:", "Assumed:", "Could not use:"))


@pytest.mark.slow
def test_import_never_overwrites_unasked(run, tmp_path):
    (tmp_path / "out.yaml").write_text("mine", encoding="utf-8")
    assert run("import", "crew.csv", "-o", "out.yaml").returncode == 2
    assert (tmp_path / "out.yaml").read_text(encoding="utf-8") == "mine"
    assert run("import", "crew.csv", "-o", "out.yaml", "--force").returncode == 0
    assert "Zoë" in (tmp_path / "out.yaml").read_text(encoding="utf-8")


@pytest.mark.slow
def test_one_bad_file_means_that_nothing_is_written(run, tmp_path):
    done = run("import", "crew.csv", "missing.txt", "-o", "out.yaml")
    assert done.returncode == 2
    assert "missing.txt" in done.stderr
    assert not (tmp_path / "out.yaml").exists()


@pytest.mark.slow
def test_an_exported_roster_imports_as_the_same_fighters(run):
    run("export", "showdown", "-o", "roster.xlsx")
    assert encounter(run("import", "roster.xlsx").stdout).sides == encounter("showdown").sides


@pytest.mark.slow
def test_the_catalog_is_searched_with_its_credit(run):
    shown = run("catalog", "heavy", "pistol").stdout
    assert "2d10+4" in shown
    assert "CC BY-NC-SA" in shown


def test_the_published_schema_is_current():
    assert PUBLISHED.read_text(encoding="utf-8") == editor_schema(), (
        "rollunder schema > docs/encounter.schema.json"
    )


def faults(text):
    schema = json.loads(PUBLISHED.read_text(encoding="utf-8"))
    jsonschema.Draft7Validator.check_schema(schema)
    return list(jsonschema.Draft7Validator(schema).iter_errors(yaml.safe_load(text)))


@pytest.mark.slow
def test_the_schema_accepts_every_example_as_written_and_as_expanded():
    for name, path in examples().items():
        assert not faults(path.read_text(encoding="utf-8")), name
        assert not faults(encounter(name).as_yaml()), name


@pytest.mark.parametrize(
    ("fighter", "is_right"),
    [
        ("{stock: security guard, count: 3}", True),
        (
            "{name: A, morph: Fury, armor: [armor vest], weapons: [knife, {name: SMG, ammo: 8}]}",
            True,
        ),
        ("{name: A, durability: 30, armor: 6/6, implants: [medichines]}", True),
        ("{name: A, durabilty: 30}", False),
        ("{name: A, body_points: 30}", False),
        ("{name: A, durability: 30, weapons: [{name: gun, kind: magic}]}", False),
    ],
)
@pytest.mark.slow
def test_the_schema_takes_what_authors_write_and_marks_mistakes(fighter, is_right):
    assert (not faults(f"system: eclipse-phase\nsides: {{A: [{fighter}]}}")) == is_right
