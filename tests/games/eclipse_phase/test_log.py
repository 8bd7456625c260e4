"""The log reads like a referee talking: each number with its reason, and each thing said once."""

import pytest

from tests.games.eclipse_phase.arena import KNIFE, STUNNER, arena, armed
from tests.support import table


def told(fight, *lines, seat=None):
    """The sentences that these lines add."""
    before = len(fight.json(seat)["log"])
    added = fight.play(*lines).json(seat)["log"][before:]
    return [entry["text"].replace(" (real dice)", "") for entry in added]


def test_a_hit_is_told_from_the_shot_to_the_wound():
    fight = table("airlock").play("dice initiative=40,55,10,20", "start")
    lines = ("dice attack=30,80 defense=50 damage=12", "Ada shoot Bo with rifle burst")
    assert told(fight, *lines) == [
        "Ada fires a burst at Bo with the rifle.",
        "Ada needs 65 (Kinetic Weapons 65) and rolls 30: a hit by 35, unless Bo defends.",
        "Bo needs 22 for defense (half Fray 22) and rolls 50: a failure.",
        "Ada rolls 3d10 for damage and gets 12.",
        "Bo is hit for DV 23 (2d10+6 + 1d10 for the burst = 18, margin +5), "
        "less armor 2 (kinetic 8, AP -6).",
        "Bo takes 21 damage and 1 wound (threshold 7), and has 14 of 35 Durability left.",
        "Ada fires again at Bo.",
        "Ada needs 65 (Kinetic Weapons 65) and rolls 80: a miss by 15.",
    ]


@pytest.mark.parametrize(
    ("rules", "dice", "ending"),
    [
        ("quick", "attack=50 defense=5", "a success by 15, so the attack misses."),
        ("quick", "attack=40 defense=5 damage=2", "but the attack's margin is larger."),
        ("book", "attack=50 defense=5 damage=2", "but the attack's roll is higher."),
        ("book", "attack=11 defense=15 damage=2", "but a critical beats it."),
    ],
)
def test_a_successful_defense_says_whether_it_was_enough(rules, dice, ending):
    fight = arena({}, {}, rules=rules).play(f"dice {dice}", "Ada shoot Bo")
    assert fight.rolls("defense")[0]["text"].endswith(ending)


def test_a_stun_is_one_line_and_explains_the_missing_defense():
    fight = arena(armed(STUNNER, speed=3), {"durability": 40})
    lines = told(fight, "dice attack=50 defense=90 shock=65 damage=1", "Ada shoot Bo")
    assert [line for line in lines if "stunned" in line] == ["Bo is stunned for 2 rounds."]
    lines = told(fight, "dice attack=50 shock=1 damage=1", "Ada shoot Bo")
    assert lines[1].endswith("a hit by 10, and Bo cannot defend.")


def test_armor_that_stops_a_hit_says_so():
    lines = told(arena({}, {"armor": 9}), "dice attack=50 defense=90 damage=2", "Ada shoot Bo")
    assert lines[-1] == "Bo is hit for DV 8 (2d10+6 = 8), all stopped by armor 9 (kinetic 9)."


def test_moxie_that_ignores_modifiers_is_told_before_the_roll():
    lines = told(arena({"moxie": 1}), "dice attack=90", "Ada shoot Bo dark moxie ignore")
    assert lines[1] == "Ada spends Moxie (0 left) to ignore modifiers."
    assert lines[2].startswith("Ada needs 60 (Kinetic Weapons 60, dark -20, Moxie +20)")


def test_a_later_phase_is_announced_to_the_referee_alone():
    fight = arena({"player": True}, {"speed": 2, "hidden": True}).play("pass")
    assert told(fight, "pass") == ["Bo passes.", "Phase 2."]
    assert "Phase" not in fight.text(fight.seat("Ada"))


def test_one_who_goes_out_is_not_told_a_new_initiative():
    lines = told(arena({}, {}, {}, rules="book"), "Bo damage 100")
    assert lines == [
        "Bo takes 100 damage and 5 wounds (threshold 20): 100 in all, "
        "against Durability 100 and death at 150.",
        "Bo is out.",
    ]


def test_a_charge_on_a_map_tells_its_run():
    fight = arena(armed(KNIFE, at=[0, 0]), {"at": [12, 0]})
    assert told(fight, "dice attack=90", "Ada charge Bo")[0] == "Ada runs 10 m to 10,0."
