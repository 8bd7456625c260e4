import pytest

from tests.cli.program import play


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("FORCE_COLOR", raising=False)


@pytest.fixture
def saved(tmp_path):
    """A fight on Ada's first turn, in which Bo has 3 damage."""
    path = tmp_path / "night.fight"
    flags = ["--save", path, "--seed", 1]
    play("airlock", "dice initiative=40,55,10,20", "start", "Bo damage 3", flags=flags)
    return path
