"""`play` with scripts and saved fights."""

import json
from pathlib import Path

import pytest

from rollunder.encounters.folders import data_folder, examples
from tests.cli.program import DATA, play, run, spawn


def scripted(name):
    script = DATA / f"{name}.script"
    return spawn("play", examples()[name], "--script", script, "--typed", "--json").json()


def rolls_of(fight, name):
    rolls = [event for event in fight["log"] if event["kind"] == "roll" and event["name"] == name]
    return [(roll["who"], roll["target"], roll["value"]) for roll in rolls]


@pytest.mark.slow
def test_the_airlock_script_gives_what_its_comments_say():
    fight = scripted("airlock")
    fighters = fight["fighters"]
    initiative = [(name, fighters[name]["initiative"]) for name in fight["order"]]
    assert initiative == [("Ada", 120), ("Bo", 115), ("Drone 2", 80), ("Drone 1", 70)]
    assert rolls_of(fight, "attack")[:3] == [("Ada", 65, 30), ("Ada", 65, 80), ("Bo", 30, 25)]
    assert rolls_of(fight, "defense")[0] == ("Bo", 22, 50)
    assert rolls_of(fight, "shock") == [("Ada", 60, 75)]
    assert (fighters["Bo"]["damage"], fighters["Bo"]["wounds"]) == (21, 1)
    assert (fighters["Ada"]["damage"], fighters["Ada"]["wounds"]) == (20, 1)
    assert (fight["round"], fight["turn"], fighters["Ada"]["status"]) == (2, "Bo", "up")


@pytest.mark.slow
def test_the_showdown_script_gives_what_its_comments_say():
    fight = scripted("showdown")
    fredd = fight["fighters"]["Fredd"]
    assert rolls_of(fight, "attack") == [("Henry", 42, 42), ("Henry", 62, 63)]
    assert [event["segment"] for event in fight["log"] if event.get("name") == "attack"] == [1, 2]
    assert (fredd["body_points"], fredd["armor"]["absorption"]) == (13, 0)
    assert (len(fredd["injuries"]), fredd["at"]) == (1, [2, 0])


@pytest.mark.parametrize("name", examples())
@pytest.mark.slow
def test_every_bundled_example_checks_and_plays_to_its_end(name):
    shown = run("check", name).done()
    opening = run("check", name, "--json").json()
    assert all(fighter in shown for fighter in opening["fighters"])
    assert (opening["round"], opening["turn"], opening["over"]) == (0, None, False)
    unaware = [who for who, fighter in opening["fighters"].items() if fighter["unaware"]]
    script = "\n".join([*(f'"{who}" alert' for who in unaware), "auto fight"])
    told = run("play", name, "--seed", 1, "--script", "-", stdin=script).done()
    assert "The fight is decided" in told


def test_a_script_tells_the_log_that_its_json_holds():
    arguments = ("play", "airlock", "--script", DATA / "airlock.script", "--typed")
    told = [line.strip() for line in run(*arguments).done().splitlines()]
    log = [event["text"] for event in run(*arguments, "--json").json()["log"]]
    assert [line for line in told if line in log] == log


def test_the_same_seed_gives_the_same_fight_and_another_does_not():
    logs = [play("airlock", "auto fight", flags=["--seed", seed])["log"] for seed in (5, 5, 6)]
    assert logs[0] == logs[1] != logs[2]


def test_a_script_without_save_writes_nothing(tmp_path):
    assert play("airlock", "start")["round"] == 1
    assert list(tmp_path.iterdir()) == []


def test_json_without_a_script_prints_the_state_and_writes_nothing(saved):
    before = saved.read_bytes()
    assert run("play", saved, "--json").json()["fighters"]["Bo"]["damage"] == 3
    assert run("play", "airlock", "--json").json()["round"] == 0
    assert saved.read_bytes() == before
    assert not data_folder("fights").exists()


def test_a_script_stops_at_a_refused_line_and_what_came_before_stays_saved():
    Path("s.txt").write_text("start\nBo damage 4\n\nAda shot Bo\nBo damage 5\n", encoding="utf-8")
    outcome = run("play", "airlock", "--script", "s.txt", "--save", "a.fight", "--json")
    assert outcome.refusal() == "s.txt, line 4: 'shot' is not a verb. Did you mean 'shoot'?"
    assert outcome.out == ""
    assert run("check", "a.fight", "--json").json()["fighters"]["Bo"]["damage"] == 4


def test_a_script_goes_on_in_a_saved_fight_and_can_undo_an_earlier_evening(saved):
    play(saved, "Bo damage 2")
    assert run("check", saved, "--json").json()["fighters"]["Bo"]["damage"] == 5
    assert play(saved, "undo", "undo")["fighters"]["Bo"]["damage"] == 0


def test_saving_a_saved_fight_elsewhere_leaves_the_first_alone(saved):
    before = saved.read_bytes()
    play(saved, "Bo damage 2", flags=["--save", "copy.fight"])
    assert saved.read_bytes() == before
    assert play("copy.fight")["fighters"]["Bo"]["damage"] == 5


def test_a_saved_fight_may_be_saved_in_itself(saved):
    play(saved, "Bo damage 2", flags=["--save", saved.name])
    assert play(saved)["fighters"]["Bo"]["damage"] == 5


def test_a_seed_with_a_saved_fight_is_said_to_be_unused(saved):
    outcome = run("play", saved, "--seed", 3, "--script", "-", "--json", stdin="Bo heal 3")
    assert (outcome.status, json.loads(outcome.out)["fighters"]["Bo"]["damage"]) == (0, 0)
    assert "--seed was not used" in outcome.err


def test_typed_dice_that_are_missing_refuse_a_script():
    outcome = run("play", "airlock", "--typed", "--script", "-", stdin="start")
    assert outcome.refusal().startswith("standard input, line 1: A real die is missing: Ada")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_script_is_read_as_notepad_saves_it(encoding):
    script = "note café – ouvert\r\nstart\r\n".encode(encoding)
    Path("s.txt").write_bytes(script)
    for source in ("s.txt", "-"):
        fight = run("play", "airlock", "--script", source, "--json", stdin=script).json()
        assert fight["log"][0]["text"] == "Note: café – ouvert"


def test_a_missing_script_makes_no_saved_fight():
    outcome = run("play", "airlock", "--script", "lost.txt", "--save", "a.fight")
    assert outcome.refusal() == "lost.txt: There is no such file."
    assert not Path("a.fight").exists()


@pytest.mark.parametrize("through_a_file", [True, False])
def test_the_party_keeps_its_injuries_and_leaves_its_old_enemies(saved, through_a_file):
    play(saved, "Ada damage 14", "Bo set name Cutter", "end")
    party = saved
    if through_a_file:
        party = "party.yaml"
        assert "Wrote Ada to party.yaml" in run("party", saved, "-o", party).done()
    fighters = play("airlock", flags=["--party", party])["fighters"]
    assert (fighters["Ada"]["damage"], fighters["Ada"]["wounds"]) == (14, 1)
    assert (fighters["Bo"]["damage"], "Cutter" in fighters) == (0, False)


def test_a_party_cannot_join_a_saved_fight(saved):
    assert "has its own dice and fighters" in run("play", saved, "--party", saved).refusal()


def test_an_example_is_copied_out_whole():
    listing = run("examples").done()
    assert all(name in listing for name in examples())
    run("examples", "Showdown", "-o", "mine.yaml").done()
    original = examples()["showdown"].read_text(encoding="utf-8")
    assert Path("mine.yaml").read_text(encoding="utf-8") == original
    assert run("examples", "showdown").done() == original


def test_fights_lists_what_the_prompt_saved_and_names_a_damaged_one():
    assert "no saved fights" in run("fights").done()
    run("play", "airlock", stdin="start").done()
    (data_folder("fights") / "bad.fight").write_bytes(b"something else entirely, and long")
    listing = run("fights").done()
    assert "round 1" in listing
    assert "not a fight saved by Rollunder" in listing


def test_check_shows_each_part_of_a_derived_figure():
    ada = run("check", "airlock").done().split("\n\n")[1]
    (initiative,) = [line for line in ada.splitlines() if "Initiative" in line]
    assert all(part in initiative for part in ("80", "INT 20", "REF 20"))
