"""When a player may declare, and that no refusal or prompt depends on a secret."""

import pytest

from rollunder.core.errors import Refusal
from rollunder.fight.sender import Sender
from tests.games.battlelords.kit import fire_blast, grenade, gun, next_round, started, who


def say(fight, name, command):
    """The refusal, or nothing."""
    try:
        fight.fight.act(command, Sender(fight.seat(name)))
    except Refusal as refusal:
        return refusal.cause
    return ""


def slow_player(**foe):
    return started(who("Fast", gun(), **foe), who("Vesna", gun(), player=True))


def test_a_faster_declaration_that_came_first_does_not_lock_a_player_in():
    fight = slow_player().play("Fast shoot Vesna")
    assert [say(fight, "Vesna", line) for line in ("pass", "shoot Fast")] == ["", ""]
    assert "faster" in say(fight.play("Fast pass"), "Vesna", "pass")


def test_a_hidden_fighters_declaration_locks_nobody_in():
    fight = slow_player(hidden=True)
    say(fight, "Vesna", "pass")
    assert say(fight.play("Fast shoot Vesna"), "Vesna", "move 3") == ""


def test_being_locked_in_ends_with_the_round():
    fight = next_round(slow_player().play("Vesna pass", "Fast pass", "go"))
    assert [say(fight, "Vesna", line) for line in ("pass", "shoot Fast")] == ["", ""]


@pytest.mark.parametrize("line", ["pass", "again", "shoot Fast", "aid", "bri", "test mental"])
def test_a_player_cannot_begin_the_next_round(line):
    fight = slow_player().play("Vesna pass", "go")
    assert "referee" in say(fight, "Vesna", line)
    assert fight.json()["stage"] == "Round 1 is over"


@pytest.mark.parametrize(("before", "ending"), [("", " free"), ("end", "")])
def test_a_player_takes_no_opposed_test_that_costs_no_action(before, ending):
    fight = slow_player().play(before)
    assert "Only the referee" in say(fight, "Vesna", f"test mental against Fast mental{ending}")


def test_a_players_opposed_test_tells_nothing_of_the_rivals_skills():
    assert say(slow_player(skills={"spotting": 3}), "Vesna", "test agility against Fast spot") == ""


@pytest.mark.parametrize("secret", ["pass", "run to Vesna"])
def test_a_faster_enemys_run_does_not_bring_it_into_a_players_range(secret):
    vesna = who("Vesna", gun(accuracy=[50]), player=True, at=[0, 0])
    fight = started(who("Fast", at=[20, 0]), vesna).play(f"Fast {secret}")
    assert say(fight, "Vesna", "shoot Fast") == "20 m is out of range for rifle."


def test_a_hidden_enemy_in_reach_does_not_mask_the_warning_about_a_seen_one():
    mage = who("Mage", matrices=[fire_blast()], power_points=9, player=True, at=[0, 0])
    fight = started(mage, [who("Lurker", hidden=True, at=[1, 0]), who("Bo", at=[0, 1])])
    say(fight, "Mage", "generate at Bo")
    assert "Bo is within reach" in fight.text(fight.seat("Mage"))


def test_a_player_is_told_when_to_declare():
    fight = slow_player()

    def prompt(*lines):
        return fight.play(*lines).json(fight.seat("Vesna"))["prompt"]

    assert prompt() == "Declare now"
    assert prompt("Vesna pass") == "Declared"
    assert prompt("go") == "Wait for the next round"
    assert prompt("Vesna surrender") == "Out of the fight"


def test_tactics_declare_the_same_with_or_without_a_hidden_enemy():
    def declared(*lurkers):
        mage = who(
            "Mage", gun(), grenade(ammo=9), matrices=[fire_blast()], power_points=9, at=[0, 0]
        )
        fight = started(mage, [who("Bo", at=[14, 0]), *lurkers])
        fight.play("Bo pass", *["auto"] * (len(lurkers) + 1))
        return fight.json()["declarations"]["Mage"]

    for place in ([1, 0], [14, 1]):
        assert declared(who("Lurker", gun(), body_points=1, hidden=True, at=place)) == declared()
