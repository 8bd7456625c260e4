"""Aims, ranges and runs of encounters, as they are typed and as the library has them."""

import json
from pathlib import Path

import pytest

import rollunder
from rollunder.cli import analysis_request
from tests.analysis.sheets import RIFLE, fighter, skirmish
from tests.analysis.test_aims import escort
from tests.cli.program import play, run

FEW = ("-n", 12, "--seed", 1, "--workers", 1)
RUN = ("simulate", "extraction", "airlock", "derelict")


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    site = escort(goals={"Crew": {"protect": "Witness"}})
    Path("escort.yaml").write_text(site.as_yaml(), encoding="utf-8")
    ada = fighter("Ada", RIFLE, player=True, tactics={"playouts": 4})
    Path("duel.yaml").write_text(json.dumps(skirmish([ada], [fighter("Bo", RIFLE)])), "utf-8")


def timeless(result):
    return result | {"seconds": 0}


def test_the_summary_gives_goals_aims_and_the_deadliest_places():
    asked = ("simulate", "escort.yaml", *FEW, "--aim", "the witness lives", "--aim", "no deaths")
    result, text = run(*asked, "--json").json(), run(*asked).done()
    assert list(result["aims"]) == ["Witness lives", "nobody in the party dies"]
    low, high = result["aim_intervals"]["Witness lives"]
    assert low < result["aims"]["Witness lives"] / 12 <= high
    for words in ("The goal of Crew: protect Witness.", "left dying", "Crew falls most in Dock"):
        assert words in text
    assert "only out counts as alive" in text
    library = rollunder.load("escort.yaml").simulate(
        12, seed=1, aims=["witness lives", "no deaths"]
    )
    assert timeless(library) == timeless(result)


def test_the_first_fight_in_which_an_aim_fails_is_replayed():
    asked = ("simulate", "escort.yaml", *FEW, "--aim", "Ada stays up", "--json")
    seen = run(*asked, "--replay", "fails").json()
    assert seen["fight"] == run(*asked).json()["first_failure"]["Ada stays up"]
    assert seen["fighters"]["Ada"]["status"] in ("out", "dead")


def test_the_report_is_written_even_if_there_is_no_such_fight_to_replay():
    asked = ("simulate", "airlock", *FEW, "--replay", "draw", "--report", "page.html")
    assert "None of the 12 fights" in run(*asked).refusal()
    assert "Who wins" in Path("page.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "asked",
    [
        ("simulate", "duel.yaml"),
        ("simulate", "duel.yaml", "duel.yaml"),
        ("balance", "duel.yaml", "Bo armor", "--to", 1, "--aim", "Ada lives"),
    ],
)
def test_a_range_is_the_same_seeds_with_the_party_in_each_style(asked):
    asked = (*asked, "-n", 3, *FEW[2:])
    both = run(*asked, "--range", "--json").json()
    assert list(both) == ["sensible", "cunning"]
    for style, result in both.items():
        alone = run(*asked, "--tactics", f"Ada={style}", "--json").json()
        assert timeless(result) == timeless(alone)
    assert "if the party is cunning" in run(*asked, "--range").done()


def test_fewer_fights_are_played_if_anyone_is_cunning_and_it_says_so(monkeypatch):
    monkeypatch.setattr(analysis_request, "CUNNING_FIGHTS", 2)
    ended = run("simulate", "duel.yaml", "--tactics", "Ada=cunning", "--workers", 1, "--json")
    assert json.loads(ended.out)["fights"] == 2
    assert "2 fights in place of 10,000" in ended.err


def test_a_run_states_its_rests_and_names_its_weak_link():
    asked = (*RUN, *FEW, "--rest", "8 hours", "--rest", "none", "--aim", "nobody dies")
    result, text = run(*asked, "--json").json(), run(*asked, "--report", "run.html").done()
    links = result["encounters"]
    assert [link["rest_before"] for link in links] == [None, "8 hours", "none"]
    assert [link["reached"] for link in links] == [12, links[0]["won"], links[1]["won"]]
    for words in ("8 hours", f"The weak link is {result['weak_link']}", "first aid"):
        assert words in text
        assert words in Path("run.html").read_text(encoding="utf-8")
    library = rollunder.load(RUN[1]).simulate_run(
        RUN[2:], 12, rest=["8 hours", "none"], seed=1, aims="nobody dies"
    )
    assert timeless(library) == timeless(result)


def test_the_first_run_that_breaks_is_replayed_and_its_last_fight_saved():
    seen = run(*RUN, *FEW, "--replay", "party loses", "--save", "last.fight", "--json").json()
    assert seen["run"] == run(*RUN, *FEW, "--json").json()["first_loss"]
    assert play("last.fight")["log"] == seen["encounters"][-1]["log"]
    text = run(*RUN, *FEW, "--replay", "party wins").done()
    assert (text.count("with seed 1"), text.count("10 minutes")) == (3, 2)


def test_tactics_for_the_partys_side_follow_it_into_an_encounter_that_calls_it_otherwise():
    asked = ("simulate", "airlock", "duel.yaml", *FEW, "--json", "--tactics")
    by_name, by_side = (run(*asked, f"{who}=random").json() for who in ("Ada", "Firewall"))
    assert timeless(by_side) == timeless(by_name) != timeless(run(*asked[:-1]).json())


def test_a_run_may_begin_in_a_saved_fight_or_with_another_party():
    play("airlock", "Ada damage 10", flags=["--save", "hurt.fight"])
    for first in (["hurt.fight"], ["dockside", "--party", "hurt.fight"]):
        links = run("simulate", *first, "duel.yaml", *FEW, "--json").json()["encounters"]
        ada = links[0]["party"]["Ada"]
        assert ada["health"] == ada["full_health"] - 10
    assert "Only the first" in run("simulate", "airlock", "hurt.fight").refusal()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["simulate", "airlock", "--aim", "Adda lives"], "Did you mean 'Ada'"),
        (["simulate", "airlock", "--replay", "fails"], "needs one --aim"),
        (["simulate", "airlock", "--range", "--replay", "1"], "Leave out --range"),
        (["simulate", "airlock", "--rest", "1 hour"], "two files or more"),
        (["simulate", "airlock", "showdown"], "The party plays Eclipse Phase"),
        (["simulate", "airlock", "airlok"], "Did you mean 'airlock'"),
        (["simulate", *["airlock"] * 21], "limit of 20"),
        ([*RUN, "--rest", "a while"], "not a length of time"),
        ([*RUN, "--rest", "1 hour, 2 hours, 3 hours"], "each of the 2 gaps, not 3"),
        ([*RUN, "--replay", "draw"], "takes a number"),
        ([*RUN, "--tactics", "Zed=random"], "no side or fighter"),
        (["balance", "airlock", "Drone", "--aim", "win", "--aim", "no deaths"], "with 'and'"),
    ],
)
def test_a_bad_request_is_refused_with_its_cause(arguments, cause):
    assert cause in run(*arguments).refusal()
