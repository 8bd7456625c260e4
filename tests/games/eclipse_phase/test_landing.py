"""The log says where a grenade landed."""

from tests.games.eclipse_phase.arena import arena, armed


def thrower():
    return arena(armed("frag grenade", at=[0, 0]), {"at": [0, 6]})


def test_a_grenade_that_hits_goes_off_at_the_point_aimed_at():
    fight = thrower().play("dice attack=20 damage=3", "Ada throw at 20,0")
    assert "goes off at 20,0" in fight.text()


def test_one_that_misses_goes_off_where_it_scattered_to_and_the_event_has_the_place():
    fight = thrower().play("dice attack=51 scatter=1 damage=3", "Ada throw at 20,0")
    (blast,) = [event for _, event in fight.fight.events() if event["kind"] == "blast"]
    assert (blast["at"], blast["radius"]) == ([21, 0], 17)
    assert "goes off at 21,0" in fight.text()


def test_a_timed_grenade_lies_where_it_landed():
    fight = thrower().play("dice attack=20", "Ada throw at 20,0 timer 2")
    assert "live at 20,0" in fight.text()
