from pathlib import Path

import pytest

from rollunder.core.voice import Voice
from rollunder.fight.fight import Fight
from tests.games.eclipse_phase.arena import STUNNER, arena, armed, missing, passes, turn, unstarted
from tests.support import encounter, table


def test_the_airlock_script_gives_what_its_comments_say():
    script = Path(__file__).parents[2] / "data" / "airlock.script"
    fight = table("airlock").play(script.read_text(encoding="utf-8"))
    assert fight.json()["order"] == ["Ada", "Bo", "Drone 2", "Drone 1"]
    assert (fight["Bo"].damage, fight["Bo"].wounds) == (21, 1)
    assert (fight["Ada"].damage, fight["Ada"].wounds, fight["Ada"].status) == (20, 1, "up")
    assert (fight.json()["round"], turn(fight)) == (2, "Bo")
    assert fight["Drone 2"].ammo == {"bolter": 49}


def test_initiative_is_twice_int_and_ref_plus_modifiers_plus_d100_highest_first():
    fight = unstarted({"aptitudes": {"int": 15, "ref": 20}, "initiative_modifier": 10})
    fight.play("dice initiative=00,21", "start")
    assert (fight["Ada"].initiative_stat, fight["Ada"].initiative) == (70, 80)
    assert fight.json()["order"] == ["Bo", "Ada"]


def test_initiative_is_rolled_once_and_wounds_do_not_change_it():
    fight = arena().play("Ada damage 21", "Ada damage 21", "Ada damage 21")
    assert passes(fight, 4) == "ABAB"
    assert (len(fight.rolls("initiative")), fight["Ada"].initiative) == (2, 150)


def test_a_tie_goes_to_the_higher_stat_then_to_the_first_listed_and_each_has_a_slot():
    fight = unstarted({}, {}, {"initiative": 70}).play("dice initiative=40,40,30", "start")
    assert passes(fight, 3) == "CAB"


def test_the_referee_can_swap_tied_fighters_and_the_swap_lasts():
    fight = unstarted().play("dice initiative=40,40", "start", "Ada swap with Bo", "Ada set fray 9")
    assert passes(fight, 4) == "BABA"


def test_a_swap_with_one_who_has_acted_gives_nobody_a_second_slot():
    fight = arena({}, {}, {}).play("pass", "Ada swap with Cy")
    assert passes(fight, 5) == "BCCBA"


@pytest.mark.parametrize(("speeds", "slots"), [((3, 1, 2), "ABCACA"), ((1, 4, 4), "ABCBCBCBC")])
def test_everyone_takes_a_first_action_before_anyone_takes_a_second(speeds, slots):
    fight = arena(*({"speed": speed} for speed in speeds))
    assert passes(fight, len(slots) - 1) == slots[:-1]
    assert (fight.json()["round"], turn(fight)[0]) == (1, slots[-1])
    assert fight.play("pass").json()["round"] == 2


def test_one_who_is_out_is_skipped():
    assert passes(arena({}, {}, {}).play("Bo damage 100"), 4) == "ACAC"


def test_acting_out_of_turn_is_refused_and_when_allowed_costs_no_slot():
    fight = arena()
    assert "not Bo's turn" in fight.refused("Bo shoot Ada")
    missing(fight, "Bo shoot Ada anyway")
    assert passes(fight, 2) == "AB"


def test_a_slot_holds_one_quick_action():
    fight = arena().play("Ada cover minor")
    assert turn(fight) == "Ada"
    assert "quick action" in fight.refused("Ada prone")
    assert "quick action" in fight.refused("Ada shoot Bo aim")


@pytest.mark.parametrize("speed", [1, 3])
@pytest.mark.parametrize(("shooter", "victim"), [("Ada", "Cy"), ("Cy", "Ada")])
def test_a_two_round_stun_always_costs_two_rounds_of_slots(speed, shooter, victim):
    quick = armed(STUNNER, speed=speed, durability=50)
    fight = arena(quick, {}, quick)
    passes(fight, 0 if shooter == "Ada" else 2)
    fight.play("dice attack=50 defense=98 shock=72 damage=1", f"{shooter} shoot {victim}")
    slots = 0
    while fight.json()["round"] < 5:
        slots += passes(fight, 1) == victim[0]
    assert slots + (victim == "Ada") == 2 * speed


def test_an_effect_ends_as_its_slot_comes_round_even_if_that_fighter_has_left():
    fight = arena({}, {}, {}).play(
        "pass", "Ada effect blinded -30 for 1 round", "Bo remove", "pass"
    )
    assert missing(fight, "Ada shoot Cy") == 30
    assert fight["Ada"].effects == []


def test_an_effect_without_a_duration_lasts_until_lifted():
    fight = arena().play("Ada effect sick -10")
    passes(fight, 8)
    assert missing(fight, "Ada shoot Bo") == 50
    assert fight.play("Ada effect sick off")["Ada"].effects == []


def test_a_faster_newcomer_leaves_the_turn_alone_and_has_the_slots_still_to_come():
    fight = arena().play("pass", "dice initiative=99", "add {name: Cy, durability: 9, speed: 2}")
    assert "Cy first acts in the next phase" in fight.text()
    assert passes(fight, 5) == "BCCAB"


def test_a_slower_newcomer_acts_in_this_phase():
    fight = arena().play("dice initiative=0", "add {name: Cy, durability: 9}")
    assert passes(fight, 4) == "ABCA"


def test_reinforcements_roll_initiative_in_the_round_they_arrive():
    fight = arena({}, {}, {"arrives": 2}).play("pass", "dice initiative=95", "pass")
    assert passes(fight, 3) == "CAB"


def test_removing_the_last_fighter_on_its_own_turn_moves_play_on():
    fight = arena({}, {}, {}).play("pass", "pass", "Cy remove")
    assert (fight.json()["round"], passes(fight, 3)) == (2, "ABA")
    assert turn(fight.play("Ada remove", "Bo remove")) is None


@pytest.mark.parametrize("ending", ["Bo damage 100", "Bo flee", "Bo surrender"])
def test_the_fight_is_decided_when_one_side_has_anyone_up_or_stunned(ending):
    shown = arena().play(ending).json()
    assert (shown["over"], shown["winner"], shown["turn"]) == (True, "Firewall", None)


def test_a_stunned_fighter_keeps_its_side_in_the_fight():
    fight = arena().play("Bo set status stunned")
    assert not fight.json()["over"]
    assert passes(fight, 2) == "AA"
    assert passes(fight.play("Bo set status up"), 2) == "AB"


def test_the_referee_may_play_on_once_it_is_decided():
    fight = arena().play("Bo damage 100", "Ada pass", "Ada pass", "Bo heal 50")
    assert (fight.json()["round"], turn(fight)) == (2, "Bo")


def test_an_overridden_initiative_moves_the_fighter():
    fight = arena({}, {}, {}).play("Cy set initiative 140")
    assert passes(fight, 3) == "ACB"


def test_undo_brings_back_an_expired_effect():
    fight = arena().play("Bo effect dazzled -10 for 1 round", "pass", "pass")
    assert fight["Bo"].effects == []
    assert fight.play("undo")["Bo"].effects[0]["name"] == "dazzled"


def test_an_infomorph_cannot_be_attacked_and_keeps_no_side_in_the_fight():
    fight = arena({}, {}, {"morph": "infomorph", "durability": None})
    assert "no body" in fight.refused("Ada shoot Cy")
    assert fight.play("Bo damage 100").json()["winner"] == "Firewall"


def test_a_round_that_waits_for_initiative_is_not_called_an_ambush():
    fight = Fight.begin(encounter("airlock"), 1)
    fight.act("Ada set dice real")
    fight.act("start")
    so_far = fight.state_so_far
    assert fight.game.describe_fight(so_far, Voice(so_far, None))["stage"] == "Round 1"
