"""`roll`, `damage`, `stress`, `test`, `save` and `effect`, for one fighter or several."""

import pytest

from rollunder.cli.completion import completions
from rollunder.core.errors import Illegal
from rollunder.fight.dice.source import Manner
from rollunder.fight.sender import Sender
from tests.hazards.scenes import (
    armored,
    begun,
    data,
    every_game,
    next_fight,
    next_round,
    scene,
    sheet,
    target,
)


def crowd(system="eclipse-phase", **more):
    return begun(system, more=[sheet(system, "Guard", count=2, **more)])


@every_game
def test_a_roll_is_logged_as_the_roll_roll_with_its_total(system):
    fight = scene(system).play("dice roll=7", "roll 1d10 + 3 for the noise")
    assert [(roll["value"], roll["total"]) for roll in fight.rolls("roll")] == [(7, 10)]
    told = "The referee rolls 1d10+3 for the noise and gets 10 (the dice show 7, real dice)."
    assert fight.text() == fight.text(fight.seat("Ada")) == told


def test_a_roll_says_how_a_span_was_read_and_tells_several_rolls_once():
    fight = scene().play("dice roll=5,2,3", "Bo roll 3-12", "roll 1d4x10+1d6")
    assert "Bo rolls 3-12, read as 3d4, and gets 5" in fight.text()
    assert fight.text().endswith("1d4x10+1d6 and gets 23 (the dice show 2 and 3, real dice).")


def test_a_fighters_roll_adds_its_own_som_bonus_once():
    fight = scene(ada={"aptitudes": {"som": 25}}).play("dice roll=4", "Ada roll 1d10 + (SOM ÷ 10)")
    assert fight.rolls("roll")[0]["total"] == 6
    assert "not whose" in fight.refused("roll 1d10 + (SOM ÷ 10)")


@pytest.mark.parametrize(
    "line", ["roll d6 secret", "Ada roll d6 secret for x", "roll d6 for x secret"]
)
def test_the_referees_secret_roll_is_never_shown_to_a_player_nor_asked_of_one(line):
    fight = scene()
    fight.fight.manner = Manner(typed=True)
    fight.fight.act(line)
    assert fight.json()["pending"]["yours"]
    assert fight.json(fight.seat("Ada"))["pending"] is None
    fight.fight.act("dice roll=4")
    assert "in secret and gets 4" in fight.text()
    assert fight.json(fight.seat("Ada"))["log"] == []


def test_a_player_may_roll_and_its_secret_is_shared_with_the_referee_alone():
    fight = scene()
    fight.fight.manner = Manner(typed=True)
    ada = fight.seat("Ada")
    for line in ("roll d6", "dice roll=2", "roll d6 secret", "dice roll=5"):
        fight.fight.act(line, Sender(ada))
    totals = [[entry["total"] for entry in fight.json(seat)["log"]] for seat in (None, ada, [])]
    assert totals == [[2, 5], [2, 5], [2]]


def test_the_referees_own_roll_can_be_corrected():
    fight = scene().play("dice roll=7", "roll 1d10+3", "correct roll=1")
    assert fight.rolls("roll")[0]["total"] == 4


@every_game
@pytest.mark.parametrize(
    ("words", "taken"),
    [
        ("1d10+3", 12),
        ("1d10 + 3 against armor", 7),
        ("1d10+3 against kinetic ap -2", 9),
        ("1d10+3 against energy ap 2", 9),
        ("1d10+3 ap 9 against armor", 12),
        ("4 against armor", 0),
        ("4", 4),
    ],
)
def test_damage_is_past_armor_unless_it_is_against_it(system, words, taken):
    fight = scene(system, bo=armored(system, 5)).play("dice damage=9", f"Bo damage {words}")
    assert fight["Bo"].damage == taken


def test_damage_meets_the_kind_of_armor_that_is_named():
    fight = scene(bo={"armor": "2/6"})
    assert fight.play("Bo damage 10 against energy")["Bo"].damage == 8
    assert fight.play("Bo damage 10 against kinetic")["Bo"].damage == 12


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Bo damage 1d10 ap 2", "say which"),
        ("Bo damage -3", "from 0"),
        ("Bo damage 2d", "not dice"),
        ("roll 7", "no dice"),
        ("Ada and Bo pass", "one fighter at a time"),
        ("all Nobody damage 3", "no side or fighter called 'Nobody'"),
        ("Ada effect x -10 on frey", "'fray'"),
        ("Ada and Bo effect x off", "no effect"),
    ],
)
def test_a_slip_is_refused_with_its_cause(line, cause):
    assert cause in begun().refused(line)


def test_stress_says_how_its_dice_were_read():
    fight = scene(hazards={"Dread": {"stress": "1-4"}})
    fight.play("dice stress=3,2", "Ada stress 2-7", "Bo suffer Dread")
    assert "Ada takes 4 stress (2-7, read as 1d6+1)" in fight.text()
    assert "Bo takes 2 stress (1-4, read as 1d4)" in fight.text()


@every_game
def test_set_says_how_a_span_was_read(system):
    weapon = scene(system).fight.state.fighters[0].sheet.weapons[0].name
    fight = scene(system).play(f"Ada set {weapon} damage 3-12")
    assert "damage to 3-12, read as 3d4." in fight.text()
    assert "read as" not in scene(system).play("Ada set notes 3-12").text()


def test_stress_is_rolled_as_the_roll_stress():
    assert scene().play("dice stress=2", "Ada stress 1d10+3")["Ada"].stress == 5


@every_game
@pytest.mark.parametrize(
    ("who", "taken"),
    [
        ("Ada and Bo", [1, 2, 0, 0]),
        ("all Raiders", [0, 1, 2, 3]),
        ("all Guard", [0, 0, 1, 2]),
        ("Ada and all guards and Guard 1", [1, 0, 2, 3]),
    ],
)
def test_each_of_several_rolls_for_itself_in_one_step_of_undo(system, who, taken):
    fight = crowd(system).play("dice damage=1,2,3", f"{who} damage 1d6")
    assert [one.damage for one in fight.fight.state.fighters] == taken
    assert [one.damage for one in fight.play("undo").fight.state.fighters] == [0] * 4


def test_a_player_cannot_command_several():
    fight = begun()
    with pytest.raises(Illegal, match="Only the referee"):
        fight.fight.act("Ada and Bo test fray", Sender(fight.seat("Ada")))


@pytest.mark.parametrize(
    ("system", "test"), [("eclipse-phase", "fray"), ("battlelords", "agility")]
)
def test_a_test_for_several_is_free_and_the_log_sums_up_who_failed(system, test):
    fight = crowd(system).play("Guard 2 set status out")
    turn = fight.json()["turn"]
    fight.play("dice test=90,10,80", f"Ada and all Raiders test {test}")
    assert fight.json()["turn"] == turn
    assert fight.text().endswith("Failed: Ada and Guard 1. In no state to try: Guard 2.")


def test_the_summary_of_a_test_leaves_out_the_hidden():
    fight = crowd(hidden=True).play("dice test=90,90,10,90,90", "all Guard test fray")
    assert "ailed" not in fight.text(fight.seat("Ada"))
    fight.play("all Raiders test fray")
    assert fight.text(fight.seat("Ada")).endswith("Nobody failed.")


def test_aptitudes_can_be_added_up_for_a_test():
    fight = scene(ada={"aptitudes": {"cog": 10, "int": 20, "sav": 5}})
    assert target(fight.play("dice test=50", "Ada test cog+int+sav"), "test") == 35
    assert target(fight.play("dice test=50", "Ada test COG + INT -10"), "test") == 20


def test_a_battlelords_save_or_score_is_rolled_against_as_the_sheet_has_it():
    fight = begun("battlelords", {"saves": {"fire": 35}, "strength": 70, "aggression": 20})
    assert target(fight.play("dice save=50", "Ada save fire +5"), "save") == 40
    assert target(fight.play("dice test=50", "Ada test strength free"), "test") == 70
    assert target(fight.play("dice test=50", "Ada test aggression free"), "test") == 20


@pytest.mark.parametrize("line", ["Ada test juggling free", "Ada save juggling"])
def test_a_word_that_is_not_on_a_battlelords_sheet_is_refused_with_a_way_to_roll_it(line):
    fight = begun("battlelords")
    assert "juggling untrained'" in fight.refused(line)
    assert target(fight.play("dice test=50", "Ada test juggling untrained free"), "test") == 50


@pytest.mark.parametrize(
    ("on", "attack", "defense", "test"),
    [
        ("kinetic weapons", 40, 20, 40),
        ("attacks", 40, 20, 40),
        ("defense", 60, 0, 40),
        ("fray", 60, 0, 20),
        ("initiative", 60, 20, 40),
    ],
)
def test_an_effect_is_only_on_the_skill_or_kind_of_test_that_it_names(on, attack, defense, test):
    fight = begun().play(f"Ada and Bo effect dazzled -20 on {on}")
    fight.play("dice attack=1 defense=98 damage=2 test=50", "Ada shoot Bo", "Bo test fray free")
    assert [target(fight, roll) for roll in ("attack", "defense", "test")] == [
        attack,
        defense,
        test,
    ]


def test_an_effect_on_initiative_moves_a_fighter_until_it_ends():
    fight = begun().play("Ada effect slow -900 on initiative")
    assert fight.json()["order"] == ["Bo", "Ada"]
    assert fight.play("Ada effect slow off").json()["order"] == ["Ada", "Bo"]


@pytest.mark.parametrize(
    ("effect", "change"),
    [
        ("Ada effect x -20 on attacks", -20),
        ("Ada effect x -20 on rifle for 2 minutes", -20),
        ("Ada effect x -20 on strength", 0),
        ("Bo effect x -20 on defense", 20),
    ],
)
def test_a_battlelords_effect_is_only_on_what_it_names(effect, change):
    shot = ("Ada shoot Bo", "dice attack=99", "go")
    plain, changed = begun("battlelords").play(*shot), begun("battlelords").play(effect, *shot)
    assert target(changed, "attack") - target(plain, "attack") == change


def test_a_battlelords_effect_on_initiative_is_added_to_the_roll():
    fight = begun("battlelords").play("Ada effect slow +50 on initiative")
    assert next_round(fight).json()["order"] == ["Bo", "Ada"]


@every_game
def test_an_effect_for_minutes_runs_through_the_fight_a_rest_and_the_next_fight(system):
    fight = next_round(begun(system).play("Ada effect sick -10 on attacks for 2 minutes"))
    assert fight["Ada"].effects == [
        {"name": "sick", "modifier": -10, "rounds": 39, "on": "attacks"}
    ]
    fight = next_fight(fight.play("end", "rest 1 minute"), data(system))
    assert fight["Ada"].effects[0]["rounds"] == 19
    assert fight.play("rest 1 minute")["Ada"].effects == []


@every_game
def test_an_effect_replaces_its_namesake_however_long_each_lasts(system):
    fight = begun(system).play("Ada effect x -10 for 1 hour", "Ada effect x -20 for 2 rounds")
    assert [one["modifier"] for one in fight["Ada"].effects] == [-20]
    assert [one["modifier"] for one in fight.play("Ada effect x -5 for 1 hour")["Ada"].effects] == [
        -5
    ]
    assert fight.play("Ada and Bo effect x off")["Ada"].effects == []


@every_game
def test_an_endless_effect_keeps_what_it_is_on_in_the_next_fight(system):
    fight = next_fight(scene(system).play("Ada effect limp -10 on defense"), data(system))
    assert fight["Ada"].effects[0]["on"] == "defense"


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("Ada suffer Ner", "Nervex"),
        ("Ada and B", "Bo"),
        ("all Rai", "Raiders"),
        ("all Guard su", "suffer"),
    ],
)
def test_completion_knows_hazards_and_several_fighters(typed, offered):
    assert offered in [word for word, _, _ in completions(crowd().fight, typed)]


@pytest.mark.parametrize("who", ["Ada, Bo and Guard 2", "Ada, Bo, and Guard 2", "Guard 2, Ada, Bo"])
def test_several_can_be_listed_with_commas(who):
    fight = crowd().play(f"{who} damage 3")
    assert [one.damage for one in fight.fight.state.fighters] == [3, 3, 0, 3]


def test_a_name_may_hold_a_comma():
    fight = scene(more=[sheet("eclipse-phase", "Cy") | {"name": "Ada, Bo"}]).play(
        "Ada, Bo damage 3"
    )
    assert [one.damage for one in fight.fight.state.fighters] == [0, 0, 3]


@every_game
def test_an_effects_time_may_come_before_what_it_is_on(system):
    fight = begun(system).play("Bo effect dazzled -20 for 1 hour on attacks")
    assert fight["Bo"].effects == [
        {"name": "dazzled", "modifier": -20, "rounds": 1200, "on": "attacks"}
    ]


@every_game
@pytest.mark.parametrize("length", ["", "for 2 rounds", "for 2 hours"])
@pytest.mark.parametrize("order", [1, -1])
def test_an_effect_and_a_hazard_of_one_name_leave_each_other_alone(system, length, order):
    fight = scene(system, hazards={"Gas": {"onset": "1 minute", "damage": 7}})
    fight.play(*["Bo suffer Gas", f"Bo effect Gas -10 {length}"][::order])
    assert [effect["modifier"] for effect in fight["Bo"].effects] == [-10]
    fight.play("Bo effect Gas off", "rest 1 minute")
    assert (fight["Bo"].effects, fight["Bo"].damage) == ([], 7)


def test_any_battlelords_save_can_be_set_and_the_others_stay():
    fight = scene("battlelords", {"saves": {"poison": 30}})
    fight.play("Ada set save cold 20", "Ada set mental save to 60")
    assert fight["Ada"].saves == {"mental": 60, "fire": 20, "poison": 30, "cold": 20}
    assert "sets Ada's save cold to 20" in fight.text()


def test_a_save_that_is_a_score_is_pointed_to_test():
    assert "say 'test strength'." in scene("battlelords").refused("Ada save strength")
