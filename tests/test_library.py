import subprocess
import sys

import pytest

import rollunder


def test_a_fight_is_loaded_played_saved_and_read(tmp_path):
    with rollunder.load("airlock", typed=True) as fight:
        fight.save(tmp_path / "a.fight")
        fight.act("dice initiative=40,55,10,20 attack=30,80 defense=50 damage=12")
        fight.act("start")
        said = fight.act("Ada shoot Bo with rifle burst")
        assert any("Ada needs 65" in line for line in said)
        state = fight.state()
    assert (state["turn"], state["fighters"]["Bo"]["damage"]) == ("Bo", 21)
    with rollunder.load(tmp_path / "a.fight") as again:
        assert again.state() == state


def test_each_kind_of_bad_command_has_its_own_error():
    fight = rollunder.load("airlock", seed=1)
    for command, error in [
        ("Ada fly", rollunder.Malformed),
        ("Drone damage 1", rollunder.Ambiguous),
        ("undo", rollunder.Illegal),
    ]:
        with pytest.raises(error):
            fight.act(command)


def test_saving_never_replaces_a_file(tmp_path):
    (tmp_path / "mine").write_text("notes", encoding="utf-8")
    with pytest.raises(rollunder.Refusal, match="mine"):
        rollunder.load("airlock").save(tmp_path / "mine")
    assert (tmp_path / "mine").read_text(encoding="utf-8") == "notes"


def test_odds_and_simulation_leave_the_fight_alone():
    fight = rollunder.load("showdown", seed=1)
    before = fight.state()
    assert fight.odds("Henry shoot Fredd")["targets"]["Fredd"]["hit"] == "21/50"
    assert fight.simulate(20, seed=1)["fights"] == 20
    assert fight.state() == before


def test_importing_the_package_loads_nothing_else():
    probe = "import sys, rollunder; print(sum('rollunder' in name for name in sys.modules))"
    shown = subprocess.run([sys.executable, "-c", probe], capture_output=True, check=True)
    assert shown.stdout.strip() == b"1"
