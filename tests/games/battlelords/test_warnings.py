"""Nothing costly happens without a word of warning."""

import pytest

from tests.games.battlelords.kit import before_start, events, grenade, gun, next_round, started, who


def choking(victim="Henry", *friends):
    """The victim has 60 seconds to live."""
    crew = [who("Henry", body_points=8, player=True), who("Ernie", body_points=8, bris=1), *friends]
    return started(crew, who("Fredd", body_points=8)).play("dice critical=1", f"{victim} damage 2")


@pytest.mark.parametrize("victim", ["Henry", "Ernie"])
def test_rest_asks_before_a_character_or_a_friend_dies_of_it(victim):
    fight = choking(victim).play("Fredd surrender")
    assert fight.refused("rest 1 minute") == f"{victim} would die during this rest. Give aid first."
    assert fight.play("rest 1 minute anyway")[victim].status == "dead"


def test_rest_does_not_ask_when_the_dying_will_outlast_it():
    assert choking().play("end", "rest 57 seconds")["Henry"].dies_in == 1


def test_rest_does_not_ask_about_a_beaten_enemy():
    assert choking("Fredd").play("end", "rest 1 day")["Fredd"].status == "dead"


def test_rest_counts_aid_that_is_declared_but_not_a_bri_that_comes_too_late():
    aided = choking().play("Ernie aid Henry", "Fredd surrender", "rest 1 day")
    assert aided["Henry"].status == "up"
    assert "Henry would die" in choking().play("end", "Ernie bri Henry").refused("rest 1 day")


def test_once_a_side_counts_its_bris_a_helper_without_any_has_none_to_give():
    fight = choking("Henry", who("Zed"))
    assert "Zed has no BRI left" in fight.refused("Zed bri Henry")
    assert "Zed has no BRI left" in fight.play("end").refused("Zed bri Henry")
    assert fight.play("Ernie bri Henry")["Ernie"].bris == 0


def test_a_side_that_counts_no_bris_has_as_many_as_it_needs():
    fight = before_start(who("Al", damage=5), who("Bo", bris=1)).play("Al bri", "rest 3 minutes")
    assert (fight["Al"].damage, fight["Al"].bris) == (0, None)


def test_a_grenade_at_a_spot_names_the_friends_whom_the_thrower_knows_to_be_in_its_blast():
    crew = [
        who("Al", grenade(), at=[0, 0], player=True),
        who("Near", at=[20, 8]),
        who("Clear", at=[20, 9]),
        who("Lurker", at=[20, 1], hidden=True),
    ]
    fight = started(crew, who("Bo", at=[21, 0])).play("Al throw at 20,0")
    assert "Warning: Al's grenade would catch Near and Lurker." in fight.text()
    assert "Warning: Al's grenade would catch Near." in fight.text(fight.seat("Al"))
    assert "Warning" not in fight.text(fight.seat("Bo"))


def test_repeating_an_attack_on_one_who_has_fallen_is_warned_of():
    fight = started(who("Al", gun()), [who("Bo"), who("Cy")])
    next_round(fight.play("Al shoot Bo", "dice attack=99", "go", "Bo surrender"))
    assert fight.json()["grid"]["Al"]["fallen_targets"] == ["Bo"]
    (warning,) = events(fight.play("Al again"), "fallen")
    assert warning["text"] == "Warning: Al is attacking Bo, who is already out of the fight."
