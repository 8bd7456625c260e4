"""Time between fights: who is warned of, and what a repair takes."""

from tests.games.eclipse_phase.arena import arena, unstarted

BLEEDING = {"damage": 120, "wounds": 1}
WRECK = {"morph": "synthmorph", "damage": 11, "wounds": 1}


def test_a_rest_that_would_let_a_players_character_bleed_to_death_needs_anyway():
    fight = unstarted(BLEEDING | {"player": True}, rules="book")
    assert "Ada is bleeding, and would die in 30 rounds" in fight.refused("rest 90 seconds")
    assert fight.play("rest 1 minute")["Ada"].damage == 140
    assert fight.play("rest 1 day anyway")["Ada"].status == "dead"


def test_the_bandaged_and_the_referees_own_rest_without_a_warning():
    fight = unstarted(BLEEDING | {"player": True}, BLEEDING, rules="book")
    fight.play("Ada bandage", "rest 1 hour")
    assert (fight["Ada"].status, fight["Bo"].status) == ("out", "dead")


def test_a_repairs_hours_pass_for_everyone_even_if_it_fails():
    fight = unstarted({"damage": 9, "drugs": ["Kick"]}, WRECK)
    fight.play("dice hardware=90 healing=4", "Ada repair Bo")
    assert "Time passes: 12 hours." in fight.text()
    assert (fight["Ada"].damage, fight["Ada"].speed, fight["Bo"].damage) == (5, 1, 11)


def test_a_repair_ends_a_decided_fight_but_takes_no_time_in_one_that_goes_on():
    fight = arena({}, WRECK).play("dice hardware=90", "Ada repair Bo anyway")
    assert "Time passes" not in fight.text()
    fight.play("Bo surrender", "dice hardware=1", "Ada repair Bo")
    assert (fight.json()["stage"], fight["Bo"].damage) == ("After the fight", 0)


def test_a_repair_warns_of_a_players_character_bleeding_meanwhile():
    fight = unstarted({}, WRECK, BLEEDING | {"player": True}, rules="book")
    assert "Cy is bleeding" in fight.refused("Ada repair Bo")


def test_a_rest_rolls_for_the_beaten_without_asking_and_asks_for_the_party():
    fight = arena({"damage": 3, "player": True}, {"damage": 60}).play("Bo surrender")
    assert "Ada rolls" in fight.refused("rest 1 day")
    fight.play("dice healing=5", "rest 1 day")
    assert (fight["Ada"].damage, 40 <= fight["Bo"].damage <= 58) == (0, True)
