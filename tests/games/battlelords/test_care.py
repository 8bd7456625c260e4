"""Dying, aid and rest: what the referee is told, and that no declared help is lost."""

import re

import pytest

from tests.games.battlelords.kit import before_start, events, gun, idle, started, who


def choking():
    fight = started([who("Henry", body_points=8), who("Ernie")], who("Fredd"))
    return fight.play("dice critical=1", "Henry damage 2")


def warnings(fight):
    return [int(re.search(r"(\d+) round", event["text"])[1]) for event in events(fight, "dying")]


def test_the_log_counts_down_to_a_death_without_aid():
    fight = idle(choking().play("go"), 19)
    assert warnings(fight) == [10, 3, 2, 1]
    assert fight["Henry"].status == "dead"


def test_a_wound_in_the_action_phase_leaves_20_whole_rounds():
    fight = started(who("Fredd", gun()), who("Henry", body_points=8))
    fight.play("Fredd shoot Henry", "dice attack=1 damage=2 critical=1", "go")
    assert (fight["Henry"].dies_in, warnings(fight)) == (20, [20])


def test_who_is_dying_is_said_once_when_the_fight_is_decided_and_again_when_it_ends():
    fight = choking().play("Fredd surrender", "note they search him")
    assert warnings(fight) == [20]
    assert "without aid, Henry dies in 20 rounds (60 seconds)" in fight.text()
    assert warnings(fight.play("end", "rest 30 seconds")) == [20, 20, 10]
    assert "Warning" not in fight.text(fight.seat("Fredd"))
    assert fight.play("rest 30 seconds")["Henry"].status == "dead"


def test_aid_is_given_at_once_when_the_fight_is_decided_during_declarations():
    fight = choking().play("Fredd surrender", "Ernie aid Henry")
    assert fight["Henry"].dies_in is None


@pytest.mark.parametrize(("ernie", "status"), [("", "up"), ("Ernie flee", "dead")])
def test_declared_aid_is_still_given_if_the_fight_ends_first(ernie, status):
    fight = choking().play("Ernie aid Henry", ernie, "end", "rest 8 days")
    assert fight["Henry"].status == status


def test_a_declared_bri_is_given_once_if_the_fight_ends_first():
    fight = started(who("Al", damage=3, bris=2), who("Bo")).play("Al bri", "end", "rest 1 day")
    assert (fight["Al"].body_points, fight["Al"].bris) == (100, 1)
    assert "Al's BRI works." in fight.text()


def test_rest_says_how_fit_it_leaves_the_hurt():
    fight = before_start(who("Al", body_points=5), who("Bo"))
    fight.play("dice critical=2", "Al damage 2", "rest 1 day")
    assert [event["text"] for event in events(fight, "fitness")] == ["Al is 62 % fit."]


def test_the_log_says_why_one_who_started_hurt_dies_sooner():
    fight = started(who("Al"), who("Fredd", constitution=116, body_points=18, damage=14))
    assert "Fredd starts 22 % fit" in fight.text()
    assert "Fredd is dead (Death's Door is -7)." in fight.play("Fredd damage 11").text()
    assert "Door" not in fight.text(fight.seat("Al"))


def test_a_round_that_is_cut_short_does_not_lengthen_the_clock():
    fight = started(who("Fredd", gun()), who("Henry", body_points=2))
    fight.play("Fredd shoot Henry then shoot Henry", "dice attack=1 damage=2 critical=1", "next")
    assert fight.play("end", "rest 57 seconds")["Henry"].status == "out"
    assert fight.play("rest 3 seconds")["Henry"].status == "dead"
