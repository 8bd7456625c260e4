"""`odds`, `simulate` and `balance`, as they are typed."""

import json
import os
import signal
import subprocess
import time
from fractions import Fraction
from pathlib import Path

import psutil
import pytest

from tests.analysis.sheets import RIFLE, fighter, skirmish
from tests.cli.program import PROGRAM, play, posix_only, run

FEW = ("-n", 40, "--seed", 1, "--workers", 1)


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("FORCE_COLOR", raising=False)


def test_odds_are_drawn_with_their_fractions_and_a_histogram():
    hit = run("odds", "airlock", "Ada shoot Bo semi once", "--json").json()["targets"]["Bo"]["hit"]
    text = run("odds", "airlock", "Ada shoot Bo semi once").done()
    assert f"{float(Fraction(hit)):.1%}  {hit}" in text
    assert "█" in text


def test_battlelords_odds_say_that_nobody_else_acts():
    assert "nobody else" in run("odds", "showdown", "Henry shoot Fredd").done()


def test_odds_from_a_saved_fight_count_its_wounds_and_ignore_the_turn():
    lines = "dice initiative=1,99,2,3", "start", "Ada damage 11"
    assert play("airlock", *lines, flags=["--save", "night.fight"])["turn"] == "Bo"
    wounded = run("odds", "night.fight", "Ada shoot Bo", "--json").json()
    assert wounded == run("odds", "airlock", "Ada shoot Bo -10", "--json").json()


@pytest.mark.parametrize(
    ("example", "pair"), [("airlock", ["Bo at Ada"]), ("showdown", ["Henry", "Fredd"])]
)
@pytest.mark.slow
def test_two_names_rank_every_attack_by_the_odds_that_each_has_alone(example, pair):
    found = run("odds", example, *pair, "--by", "hit", "--json").json()
    hits = [Fraction(row["targets"][found["target"]]["hit"]) for row in found["ranking"]]
    assert len(hits) > 3
    assert hits == sorted(hits, reverse=True)
    best = found["ranking"][0]
    assert run("odds", example, best["command"], "--json").json()["targets"] == best["targets"]


@pytest.mark.slow
def test_a_ranking_holds_every_weapon_mode_and_trick():
    text = run("odds", "airlock", "Drone 1", "Ada").done()
    for words in (
        "shoot Ada with bolter semi aim",
        "semi called",
        "semi concentrate",
        "charge",
        "unarmed",
    ):
        assert words in text


def test_a_target_alone_ranks_for_the_turn_and_only_awkward_names_are_quoted():
    ada = fighter("Ada", RIFLE | {"name": "auto gun", "modes": "ss"}, initiative_modifier=500)
    Path("duel.yaml").write_text(json.dumps(skirmish([ada], [fighter("Bo")])), encoding="utf-8")
    play("duel.yaml", "start", flags=["--save", "duel.fight"])
    found = run("odds", "duel.fight", "Bo", "--json").json()
    assert found["ranking"][0]["command"] == '"Ada" shoot Bo with "auto gun" single aim'


def test_simulate_prints_the_promised_fields():
    result = run("simulate", "airlock", *FEW, "--json").json()
    assert (result["fights"], result["seed"]) == (40, 1)
    assert sum(result["wins"].values()) + result["draws"] == sum(result["rounds"].values()) == 40
    assert result["fighters"]["Ada"]["out"] == result["wins"]["Raiders"]
    assert result["fighters"]["Ada"]["dead"] <= result["fighters"]["Ada"]["out"]
    assert min(result["attacks"], result["mean_rounds"], result["seconds"]) > 0
    assert isinstance(result["compiled"], bool)
    text = run("simulate", "airlock", *FEW).done()
    assert f"{result['wins']['Firewall'] / 40:.1%}" in text
    assert "40 fights, seed 1" in text


def test_without_a_seed_it_reports_one_that_repeats_the_run():
    first = run("simulate", "airlock", "-n", 20, "--json").json()
    again = run("simulate", "airlock", "-n", 20, "--seed", first["seed"], "--json").json()
    assert first | {"seconds": 0} == again | {"seconds": 0}


def test_tactics_can_be_set_for_a_side_copies_or_one_fighter():
    flags = ["Raiders=random", "recruit=order shoot semi, target nearest", "Proxy 2=morale 100"]
    result = run("simulate", "bench-4v4", *FEW, *(f"--tactics={flag}" for flag in flags), "--json")
    fighters = result.json()["fighters"]
    assert fighters["Veteran 1"]["tactics"] == "random"
    assert fighters["Recruit 2"]["tactics"] == "'shoot semi' at the nearest target"
    assert fighters["Proxy 2"]["fled"] > fighters["Proxy 1"]["fled"] == 0


def test_the_first_lost_fight_is_replayed_and_saved():
    number = run("simulate", "airlock", *FEW, "--json").json()["first_loss"]["Firewall"]
    lost = run("simulate", "airlock", *FEW, "--replay", "firewall loses", "--save", "lost.fight")
    saved = play("lost.fight")
    assert saved["winner"] == "Raiders"
    assert f"Fight {number} with seed 1" in lost.done()
    assert "\n".join(event["text"] for event in saved["log"]) in lost.out
    by_number = run("simulate", "airlock", "--seed", 1, "--replay", number, "--json").json()
    assert by_number["log"] == saved["log"]


def test_a_report_stands_alone_escapes_names_and_replaces_no_file_unasked():
    fight = skirmish([fighter("<script>x</script>", RIFLE)], [fighter("[bold]Bo", RIFLE)])
    Path("duel.yaml").write_text(json.dumps(fight | {"title": "<b>"}), encoding="utf-8")
    assert "[bold]Bo" in run("simulate", "duel.yaml", *FEW, "--report", "duel.html").done()
    page = Path("duel.html").read_text(encoding="utf-8")
    assert "&lt;script&gt;x" in page
    assert "<svg" in page
    assert not [markup for markup in ("<script", "<b>", "http", "src=") if markup in page]
    assert "--force" in run("simulate", "airlock", *FEW, "--report", "duel.html").refusal()
    assert Path("duel.html").read_text(encoding="utf-8") == page


@pytest.mark.parametrize(
    ("example", "what", "rises"),
    [
        ("airlock", "Drone", False),
        ("airlock", "Ada armor", True),
        ("airlock", "Raiders beam weapons", False),
        ("bench-battlelords", "Rebels body points", False),
    ],
)
@pytest.mark.slow
def test_balance_varies_a_count_or_any_figure(example, what, rises):
    found = run("balance", example, what, *FEW, "--chance", "65%", "--json").json()
    chances = [point["chance"] for point in found["curve"]]
    assert (found["wanted"], found["reached"]) == (0.65, True)
    assert (chances[-1] > chances[0]) is rises
    assert abs(found["chance"] - 0.65) == min(abs(chance - 0.65) for chance in chances)


def test_balance_keeps_within_what_a_sheet_allows_and_says_if_that_is_not_enough():
    text = run("balance", "airlock", "Bo speed", *FEW, "--side", "raid", "--chance", 99).done()
    assert "No value from 1 to 4 gives 99.0%" in text


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["odds", "airlock", "Ada shot Bo"], "Did you mean 'shoot'"),
        (["odds", "airlock", "Ada at Boo"], "Did you mean 'Bo'"),
        (["odds", "airlock", "Ada at Ada"], "other than Ada"),
        (["odds", "airlock", "undo"], "airlock"),
        (["odds", "airlock", ""], "airlock"),
        (["simulate", "airlock", "-n", "0"], "from 1 fight"),
        (["simulate", "airlock", "--workers", "0"], "1 worker or more"),
        (["simulate", "airlock", "--save", "x.fight"], "needs --replay"),
        (["simulate", "airlock", "--replay", "0"], "numbered from 1"),
        (["simulate", "airlock", "--replay", "Firewal wins"], "Did you mean 'Firewall wins'"),
        (["simulate", "airlock", *FEW, "--replay", "draw"], "None of the 40 fights"),
        (["simulate", "airlock", "--report", "no/such.html"], "folder does not exist"),
        (["simulate", "airlock", "--tactics", "Raider=random"], "Did you mean 'Raiders'"),
        (["simulate", "airlock", "--tactics", "Bo=randm"], "Did you mean 'random'"),
        (["simulate", "airlock", "--tactics", "Bo=order shoot auto"], "no 'auto' mode"),
        (["balance", "airlock", "Ada amor"], "Did you mean 'armor'"),
        (["balance", "airlock", "Drone", "--chance", "100"], "between 0 and 100%"),
        (["balance", "airlock", "Drone", "--to", "501"], "limit"),
        (["balance", "airlock", "Drone", "--from", "5", "--to", "2"], "from 5 down to 2"),
        (["balance", "showdown", "Fredd armor"], "Vary 'armor threshold' or 'armor absorption'."),
    ],
)
def test_a_bad_request_is_refused_with_its_cause(arguments, cause):
    assert cause in run(*arguments).refusal()


@posix_only
@pytest.mark.slow
@pytest.mark.parametrize("tactics", ["Raiders=sensible", "Raiders=cunning, playouts 100000"])
def test_ctrl_c_stops_the_workers_without_a_traceback_or_finishing_their_fights(tactics):
    command = [*PROGRAM, "simulate", "bench-4v4", "-n", "1000000000", "--workers", "2"]
    command += ["--tactics", tactics]
    with psutil.Popen(
        command,
        stderr=subprocess.PIPE,
        start_new_session=True,
        # A test run in the background of a script inherits a deafness to Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as program:
        try:
            while len(family := program.children()) < 3 and program.poll() is None:
                time.sleep(0.02)  # for two workers, and the process that tidies up after them
            os.killpg(program.pid, signal.SIGINT)
            errors = program.communicate(timeout=60)[1]
        finally:
            if program.poll() is None:
                os.killpg(program.pid, signal.SIGKILL)
    assert (program.returncode, len(family)) == (130, 3)
    assert b"Traceback" not in errors
    ended = (psutil.STATUS_ZOMBIE, psutil.STATUS_DEAD)
    assert all(child.status() in ended for child in psutil.wait_procs(family, 5)[1])
