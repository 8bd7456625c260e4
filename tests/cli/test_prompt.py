"""The interactive prompt, fed through a pipe and once through a terminal."""

import os
import re
import select
import shlex
import subprocess
from pathlib import Path

import pytest

from rollunder.cli.completion import completions
from rollunder.cli.help import OWN_WORDS
from rollunder.encounters.folders import data_folder
from rollunder.fight.opening import open_fight
from rollunder.fight.verbs.overrides import OF_THE_FIGHT, settable
from tests.cli.program import PROGRAM, play, posix_only, run, spawn
from tests.support import table

BEGUN = ("dice initiative=40,55,10,20", "start")


def session(file, *lines, flags=()):
    return run("play", file, *flags, stdin="\n".join(lines) + "\n")


def after(line, transcript):
    """What was printed in answer to the last line that ends so."""
    return transcript.rpartition(f"> {line}\n")[2]


def rolls(file):
    log = play(file)["log"]
    return [(e["name"], e["value"], e["typed"]) for e in log if e["kind"] == "roll"][4:]


@pytest.mark.slow
def test_interactive_play_always_saves_and_says_how_to_go_on():
    told = spawn("play", "airlock", stdin="start\nBo damage 6\n").done()
    (path,) = data_folder("fights").iterdir()
    assert str(path) in told.splitlines()[-1]
    assert shlex.split(told.splitlines()[-1].split("with: ")[1])[:2] == ["rollunder", "play"]
    assert play(path)["fighters"]["Bo"]["damage"] == 6


def test_the_board_shows_the_order_the_turn_and_everyones_state(saved):
    rows = after("status", session(saved, "Drone 1 hide", "status").done()).splitlines()[2:6]
    names = [re.search(r"Ada|Bo|Drone \d", row)[0] for row in rows]
    assert names == ["Ada", "Bo", "Drone 2", "Drone 1"]
    assert [row.startswith(">") for row in rows] == [True, False, False, False]
    assert all(part in rows[1] for part in ("115", "32/35", "6/8", "stunner 200"))
    assert "hidden" in rows[3]


def test_the_board_shows_what_each_battlelord_has_declared():
    told = session("showdown", "start", "Fredd run to 2,0").done()
    (fredd,) = [row for row in after("Fredd run to 2,0", told).splitlines() if "Lizards" in row]
    assert "run" in fredd


def test_a_refusal_changes_nothing_and_play_goes_on(saved):
    outcome = session(saved, "Ada shot Bo", "show Zed", "log x", "help fly", "Bo damage 1")
    assert (outcome.status, len(outcome.err.splitlines())) == (0, 4)
    assert play(saved)["fighters"]["Bo"]["damage"] == 4


def test_nothing_after_quit_is_played(saved):
    session(saved, "quit", "Bo damage 1").done()
    assert play(saved)["fighters"]["Bo"]["damage"] == 3


def test_a_rules_refusal_offers_anyway_which_alone_repeats_the_command(saved):
    outcome = session(saved, "Bo pass", "anyway")
    assert outcome.err.endswith("Say 'anyway' to allow it.\n")
    assert "The referee allows it anyway" in outcome.out


def test_anyway_alone_repeats_only_the_command_just_refused(saved):
    assert "allows it" not in session(saved, "Bo pass", "status", "anyway").out


def test_each_real_die_is_asked_for_and_each_event_is_told_once(saved):
    told = session(saved, "shoot Bo semi once", "30", "50", "12", flags=["--typed"]).done()
    assert "Ada rolls d100 for attack, and needs 65 or under (Kinetic Weapons 65)." in told
    assert told.index("and rolls 30") < told.index("Bo rolls d100 for defense, and needs 22")
    assert told.count("and rolls 30") == 1
    assert rolls(saved) == [("attack", 30, True), ("defense", 50, True), ("damage", 12, True)]


def test_a_bad_value_is_asked_for_again(saved):
    outcome = session(saved, "shoot Bo semi once", "101", "Bo pass", "90", flags=["--typed"])
    assert "not 101" in outcome.err
    assert "A die is wanted first" in outcome.err
    assert outcome.out.count("attack> ") == 3
    assert rolls(saved)[0] == ("attack", 90, True)


def test_enter_rolls_one_die_and_auto_rolls_the_rest(saved):
    session(saved, "Ada test fray against Bo fray", "", "31", flags=["--typed"]).done()
    assert [typed for _, _, typed in rolls(saved)] == [False, True]
    session(saved, "undo", "shoot Bo semi", "attack=5", "auto", flags=["--typed"]).done()
    first, *others = (typed for _, _, typed in rolls(saved))
    assert (first, set(others), play(saved)["pending"]) == (True, {False}, None)


def test_only_a_fighter_with_real_dice_is_asked(saved):
    told = session(saved, "Bo set dice real", "dice attack=30", "shoot Bo semi once", "50").done()
    assert re.findall(r"^(attack|defense|damage)> ", told, re.MULTILINE) == ["defense"]


def test_cancel_drops_the_waiting_action(saved):
    before = play(saved)
    told = session(saved, "shoot Bo burst", "30", "cancel", flags=["--typed"]).done()
    assert "Cancelled: shoot Bo burst" in told
    assert play(saved) == before


def test_an_action_left_waiting_goes_on_after_a_restart(saved):
    session(saved, "shoot Bo semi once", "30", flags=["--typed"]).done()
    told = session(saved, "50", "12").done()
    assert "This was left waiting: shoot Bo semi once" in told
    assert [value for _, value, _ in rolls(saved)] == [30, 50, 12]


def test_a_choice_is_offered_with_its_options(saved):
    lines = ("Ada set moxie 2", "dice attack=71", "shoot Bo semi once", "swap")
    told = session(saved, *lines).done()
    assert re.search(r"Ada chooses.*swap", told)
    assert "17" in after("swap", told)


def test_undo_says_what_it_reversed_and_redo_tells_it_again(saved):
    told = session(saved, "note hello", "undo", "redo").done()
    assert after("undo", told).startswith("Undone: note hello")
    assert "Note: hello" in after("redo", told)


def test_a_corrected_die_tells_the_command_afresh(saved):
    told = session(saved, "dice test=80", "test fray", "correct test=8").done()
    assert after("correct test=8", told).startswith("Corrected: test fray")
    assert "rolls 8 " in after("correct test=8", told)


def test_queued_dice_are_shown_until_they_are_used(saved):
    told = session(saved, "dice test=80 damage=4", "test fray", "dice clear").done()
    assert re.findall("Dice queued: (.*)", told) == ["test=80 and damage=4.", "damage=4."]


def test_log_shows_the_last_lines(saved):
    told = session(saved, "note one", "note two", "note three", "log 2").done()
    assert re.findall("Note: (.*)", after("log 2", told)) == ["two", "three"]
    assert "The fight begins." in after("log all", session(saved, "log all").done())


def test_show_and_odds_change_nothing(saved):
    before = saved.read_bytes()
    told = session(saved, "show bo", "odds shoot Bo burst").done()
    assert "stunner" in after("show bo", told).split("> odds")[0]
    assert run("odds", saved, "shoot Bo burst").done() in told
    assert saved.read_bytes() == before


@pytest.mark.parametrize("name", ["airlock", "showdown"])
def test_help_lists_every_verb_and_gives_its_grammar(name):
    verbs = open_fight(name).verbs
    told = session(name, "help", *(f"help {verb.word}" for verb in verbs)).done()
    listed = re.findall(r"^  (\S+)  ", after("help", told).split("> help ")[0], re.MULTILINE)
    assert sorted(listed) == sorted([*(verb.word for verb in verbs), *OWN_WORDS])
    assert all(verb.grammar in told for verb in verbs)


@pytest.mark.parametrize(("name", "own"), [("airlock", "wounds"), ("showdown", "helmet")])
def test_help_for_set_lists_keys_that_set_takes(name, own):
    told = " ".join(session(name, "help set").done().split())
    listed = set(", ".join(re.findall(r"Of [a-z ]+: ([^.]+)\.", told)).split(", "))
    fight = open_fight(name)
    command = fight.command("")
    command.named = fight.state.fighters[0]
    assert {"door", "gravity", "fog", "allies", "height", "unaware", "gear", own} <= listed
    assert listed - {*OF_THE_FIGHT, *settable(command)} == set()


def test_a_fighter_may_share_its_name_with_a_word_of_the_prompt(saved):
    session(saved, "Bo set name Log", "Log damage 2", "log").done()
    assert play(saved)["fighters"]["Log"]["damage"] == 5


def completed(fight, text):
    return [text[: len(text) - length] + word for word, length, _ in completions(fight, text)]


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("dr", ["Drone 1", "Drone 2"]),
        ("drone ", ["Drone 1", "Drone 2"]),
        ("Ada sho", ["Ada shoot"]),
        ("Ada und", []),
        ("shoot ", ["shoot Bo", "shoot Drone 1", "shoot Drone 2"]),
        ("Ada shoot Bo and Drone 2", ["Ada shoot Bo and Drone 2"]),
        ("shoot Bo with r", ["shoot Bo with rifle"]),
        ("Bo shoot Ada with s", ["Bo shoot Ada with stunner"]),
        ("shoot Bo bu", ["shoot Bo burst"]),
        ("Ada test kinetic w", ["Ada test kinetic weapons"]),
        ("Bo set durab", ["Bo set durability"]),
        ("add Drone to Ra", ["add Drone to Raiders"]),
        ("odds Ada shoot B", ["odds Ada shoot Bo"]),
        ("help sho", ["help shoot", "help show"]),
        ("show A", ["show Ada"]),
        ('shoot "never closed', []),
    ],
)
def test_completion_offers_what_fits_there(text, lines):
    assert completed(table("airlock").play(*BEGUN).fight, text) == lines


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("Henry generate f", ["Henry generate Fire Blast"]),
        ("Henry throw g", ["Henry throw grenade"]),
        ("Henry throw grenade at F", ["Henry throw grenade at Fredd"]),
        ("Henry target Fredd then sho", ["Henry target Fredd then shoot"]),
        (
            "Henry target Fredd then shoot Fredd with m",
            ["Henry target Fredd then shoot Fredd with M-20 Blaster"],
        ),
    ],
)
def test_completion_follows_a_battlelords_declaration(text, lines):
    assert completed(table("showdown").fight, text) == lines


@pytest.mark.parametrize("name", ["airlock", "showdown"])
@pytest.mark.parametrize("begun", [False, True])
@pytest.mark.slow
def test_whatever_is_completed_goes_on_from_what_was_typed(name, begun):
    fight = table(name, typed=False).play("start" if begun else "").fight
    actor = fight.state.fighters[0].name
    for verb in fight.verbs:
        for text in (verb.word, f"{actor} {verb.word}"):
            for joint in (" ", " with ", " x then ", " and ", ' "', " {"):
                lines = completed(fight, text + joint)
                assert all(line.lower().startswith(text.lower()) for line in lines)


def test_a_big_fight_shows_only_the_rows_that_changed_and_whose_turn_it_is():
    lines = ("dice initiative=99,1,2,3,4,5,6,7", "start", "Recruit 1 damage 2", "note quiet")
    told = session("bench-4v4", *lines).done()
    assert after("start", told).split("Recruit 1 damage")[0].count(" left") == 8
    rows = re.findall(r"(\w+ \d) .*/\d+ left", after("Recruit 1 damage 2", told))
    assert rows == ["Sentinel 1", "Recruit 1"]


def test_a_name_that_holds_a_reserved_word_is_completed_in_quotes():
    fight = table("airlock").play(*BEGUN, 'Bo set name "Salt and Pepper"').fight
    assert completed(fight, "shoot sa") == ['shoot "Salt and Pepper"']


@posix_only
@pytest.mark.slow
def test_in_a_terminal_tab_completes_and_ctrl_c_only_clears_the_line(saved):
    keys, terminal = os.openpty()

    def wait_for(words):
        seen = b""
        while words not in seen:
            assert select.select([keys], [], [], 60)[0], seen
            seen += os.read(keys, 4_096)

    ends = dict.fromkeys(["stdin", "stdout", "stderr"], terminal)
    env = os.environ | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
    program = subprocess.Popen([*PROGRAM, "play", Path(saved)], env=env, **ends)
    try:
        for shown, typed in [
            (b"Ada>", b"Bo damage 20\x03"),
            (b"'quit' leaves", b""),
            (b"", b"Bo surr\t"),
            (b"ender", b"\r"),
            (b"Bo surrenders.", b"quit\r"),
            (b"Saved.", b""),
        ]:
            wait_for(shown)
            os.write(keys, typed)
        assert program.wait(60) == 0
    finally:
        program.kill()
        os.close(keys)
        os.close(terminal)
    bo = play(saved)["fighters"]["Bo"]
    assert (bo["status"], bo["damage"]) == ("surrendered", 3)


def test_an_offer_of_moxie_says_what_each_answer_is_worth():
    told = session("airlock", *BEGUN, "Ada set moxie 1", "shoot Bo semi once dark").out
    assert "no: attack at 45 or under" in told
    assert "yes: attack at 65 or under" in told


def test_advice_is_asked_for_by_the_buttons_word_too():
    assert session("airlock", "advice").err == "The fight has yet to start.\n"
