"""Rolls, initiative, declarations and the action phase."""

import pytest

from tests.games.battlelords.kit import (
    before_start,
    chances,
    events,
    grenade,
    gun,
    idle,
    next_round,
    segments,
    started,
    sword,
    who,
)


@pytest.mark.parametrize(
    ("bonus", "roll", "hits"),
    [(0, "50", True), (0, "51", False), (-90, "1", True), (-90, "2", False), (90, "99", True),
     (90, "00", False)],
)  # fmt: skip
def test_at_or_under_hits_1_always_does_and_00_never(bonus, roll, hits):
    fight = started(who("Al", gun(damage=1)), who("Bo"))
    fight.play(f"Al shoot Bo {bonus:+d}", f"dice attack={roll}", "go")
    assert (chances(fight), fight["Bo"].damage) == ([50 + bonus], int(hits))


def test_a_check_is_50_and_10_a_level_and_completes_in_segment_3():
    fight = started(who("Al", skills={"climbing": 3}), who("Bo"))
    fight.play(
        "Al test climbing untrained -5", "Bo test climbing untrained", "dice test=75,51", "go"
    )
    assert (chances(fight, "test"), segments(fight, "test")) == ([75, 50], [3, 3])
    assert "a success" in fight.rolls("test")[0]["text"]
    assert "a failure" in fight.rolls("test")[1]["text"]


@pytest.mark.parametrize(("rolls", "words"), [("20", "gets the"), ("30", "does not get the")])
def test_an_opposed_check_needs_the_larger_margin(rolls, words):
    fight = started(who("Al"), who("Bo"))
    fight.play(
        f"dice test={rolls} defense=30", "Al test sneak untrained against Bo watch untrained free"
    )
    assert f"Al {words} better of Bo" in fight.text()
    assert not fight.json()["grid"]["Al"]["declared"]


def test_the_lowest_initiative_acts_first_and_may_be_negative():
    fight = started(who("Al"), who("Bo", agility=150), "1,2")
    assert (fight.json()["order"], fight["Bo"].initiative) == (["Bo", "Al"], -5)


def test_ties_go_to_the_lower_modifier_then_to_the_one_listed_first():
    fight = started([who("Al"), who("Bo")], who("Cy", initiative_modifier=-1), "4,4,5")
    assert fight.json()["order"] == ["Cy", "Al", "Bo"]
    assert fight.play("Al swap with Bo", "Al set cover 25").json()["order"] == ["Cy", "Bo", "Al"]
    assert fight.play("undo", "undo").json()["order"] == ["Cy", "Al", "Bo"]


def test_the_referee_modifies_this_initiative_or_the_next():
    fight = started(who("Al"), who("Bo")).play("Bo initiative -3")
    assert (fight.json()["order"], fight.json()["turn"]) == (["Bo", "Al"], "Al")
    assert next_round(fight.play("go", "Al initiative +5"))["Al"].initiative == 6
    assert next_round(fight.play("go"))["Al"].initiative == 1


def test_initiative_is_rolled_again_with_the_first_command_that_needs_it_and_not_for_the_dead():
    fight = started([who("Al"), who("Bo")], who("Cy")).play("Al damage 200", "go", "Bo cover 25")
    assert (fight.json()["round"], fight.json()["turn"]) == (1, None)
    state = fight.play("dice initiative=9,2", "pass").json()
    assert (state["round"], state["order"], state["turn"]) == (2, ["Cy", "Bo"], "Cy")


def test_declarations_go_from_the_slowest_to_the_fastest():
    fight, turns = started([who("Al"), who("Bo")], who("Cy"), "5,9,1"), []
    for _ in range(3):
        turns.append(fight.json()["turn"])
        fight.play("pass")
    assert (turns, fight.json()["turn"]) == (["Bo", "Al", "Cy"], None)


def test_the_referee_may_change_a_declaration_until_the_action_phase():
    fight = started(who("Al", gun()), who("Bo", gun()))
    fight.play("Bo pass", "Al shoot Bo", "Bo shoot Al", "dice attack=99", "next")
    assert "too late" in fight.refused("Bo pass")
    assert fight.play("Bo pass anyway").json()["phase"] == "between rounds"


def test_actions_go_segment_by_segment_and_by_initiative_within_each():
    fight = started(who("Al", gun()), who("Bo", gun()), "8,3")
    fight.play("Al shoot Bo auto", "Bo shoot Al then shoot Al")
    turns = [fight.play("dice attack=99", "next").json()["turn"] for _ in range(5)]
    made = [(roll["segment"], roll["who"]) for roll in fight.rolls("attack")]
    assert made == [(1, "Bo"), (1, "Al"), (2, "Bo"), (2, "Al"), (3, "Al")]
    assert turns == ["Al", "Bo", "Al", "Al", None]


@pytest.mark.parametrize(
    "too_much",
    [
        "shoot Bo then shoot Bo then shoot Bo",
        "shoot Bo auto then pass",
        "draw sword then run to Bo",
        "reload then shoot Bo",
        "test climbing untrained then pass",
        "shoot Bo then fight Bo with unarmed",
    ],
)
def test_a_round_holds_two_half_actions_or_one_full(too_much):
    fight = started(who("Al", gun(), sword()), who("Bo"))
    assert "round" in fight.refused(f"Al {too_much} anyway")


@pytest.mark.parametrize(
    ("declaration", "x"),
    [("move to 50,0", 8), ("move to 50,0 then move to 50,0", 16), ("run to 50,0", 24),
     ("run to 11,0", 11), ("run to Bo", 18)],
)  # fmt: skip
def test_a_move_is_the_sprint_number_and_a_run_three_times_that(declaration, x):
    fight = started(who("Al", at=[0, 0]), who("Bo", at=[20, 0])).play(f"Al {declaration}", "go")
    assert fight["Al"].at == [x, 0]


def test_a_move_that_names_a_fighter_follows_it():
    fight = started(who("Al", at=[0, 0]), who("Bo", at=[0, 5], sprint=3), "9,1")
    assert fight.play("Al run to Bo", "Bo run to 0,50", "go")["Al"].at == [0, 12]


def test_moving_leaves_cover_and_may_end_in_cover():
    fight = started(who("Al", at=[0, 0], cover=75), who("Bo", at=[9, 9], cover=75))
    fight.play("Al move to 1,0", "Bo move to 9,8 cover moderate", "go")
    assert (fight["Al"].cover, fight["Bo"].cover) == (0, 50)


def test_a_reload_takes_the_whole_round():
    fight = started(who("Al", gun(spent=30)), who("Bo"))
    assert "empty" in fight.refused("Al shoot Bo")
    fight.play("Al reload", "go")
    assert (fight["Al"].ammo["rifle"], events(fight, "reload")[0]["segment"]) == (30, 3)


def test_an_action_by_or_at_one_who_has_gone_down_is_dropped_and_costs_nothing():
    fight = started(who("Al", gun(damage=200)), who("Bo", gun()))
    fight.play("Bo shoot Al", "Al shoot Bo auto", "dice attack=5 hits=1", "go")
    assert (fight["Al"].ammo["rifle"], fight["Bo"].ammo["rifle"]) == (27, 30)
    assert [event["who"] for event in events(fight, "dropped")] == ["Bo", "Al", "Al"]
    assert (fight.json()["winner"], fight.json()["round"]) == ("A", 1)


def test_a_shot_with_a_weapon_that_has_run_empty_is_dropped():
    fight = started(who("Al", gun(ammo=1)), who("Bo"))
    fight.play("Al shoot Bo then shoot Bo", "dice attack=99", "go")
    assert "empty" in events(fight, "dropped")[0]["text"]


def test_a_target_that_was_already_out_takes_every_attack():
    fight = started(who("Al", gun(damage=8)), [who("Bo", damage=100), who("Cy")])
    fight.play("Al shoot Bo auto", "dice attack=5,5,5 hits=1,1,1", "go")
    assert (fight["Bo"].body_points, fight["Bo"].status) == (-24, "dead")


def test_a_weapon_other_than_the_first_must_be_drawn():
    fight = started(who("Al", sword(), gun()), who("Bo"))
    assert "draw rifle" in fight.refused("Al shoot Bo")
    fight.play("Al draw rifle then shoot Bo", "dice attack=99", "go")
    assert (segments(fight), fight["Al"].held) == ([2], "rifle")
    assert "draw sword" in next_round(fight).refused("Al fight Bo with sword")


def test_grenades_and_natural_weapons_need_no_drawing():
    claws = {"name": "claws", "kind": "unarmed", "damage": 1}
    fight = started(who("Al", gun(), grenade(), claws), who("Bo"))
    assert "throw grenade" in fight.play("Al throw grenade at Bo").json()["declarations"]["Al"]
    assert "with claws" in fight.play("Al fight Bo").json()["declarations"]["Al"]


def after_shooting_at_bo(**keys):
    fight = started(who("Al", gun()), [who("Bo"), who("Cy")], **keys)
    return next_round(fight.play("Al shoot Bo", "dice attack=99", "go"))


def test_shooting_at_another_while_the_target_is_up_costs_a_half_action():
    fight = after_shooting_at_bo()
    assert "half action on changing target to Cy" in fight.refused("Al shoot Cy")
    assert "half action" in fight.refused("Al shoot Bo then shoot Cy")
    assert segments(fight.play("Al target Cy then shoot Cy", "dice attack=99", "go")) == [1, 2]


def test_changing_target_is_free_once_it_is_down_or_by_option():
    by_option = after_shooting_at_bo(rules={"change_target": "free"})
    for fight in (by_option, after_shooting_at_bo().play("Bo damage 200")):
        assert segments(fight.play("Al shoot Cy", "dice attack=99", "go")) == [1, 1]


@pytest.mark.parametrize("leaving", ["flee", "surrender", "remove", "damage 200"])
def test_the_fight_is_decided_when_one_side_has_anyone_up(leaving):
    state = started(who("Al"), who("Bo")).play(f"Bo {leaving}").json()
    assert (state["over"], state["winner"], state["turn"]) == (True, "A", None)


def test_the_referee_may_play_on_once_it_is_decided():
    fight = started(who("Al"), who("Bo")).play("Bo flee", "go", "dice initiative=1", "Al pass")
    assert fight.json()["round"] == 2
    assert "ended" in fight.play("end").refused("Al pass")


def test_again_repeats_the_last_declaration():
    fight = started(who("Al", gun()), who("Bo"))
    assert "no earlier" in fight.refused("Al again")
    fight.play("Al shoot Bo burst +5", "dice attack=99", "go")
    next_round(fight).play("Al again", "dice attack=99", "go")
    assert (chances(fight), fight["Al"].ammo["rifle"]) == ([55, 55], 24)


def test_removing_the_fighter_whose_turn_it_is_moves_play_on():
    fight = started([who("Al", gun()), who("Bo", gun())], [who("Cy"), who("Di")])
    assert fight.play("Di remove").json()["turn"] == "Cy"
    fight.play("Bo shoot Cy", "Al shoot Cy", "dice attack=99", "next", "Bo remove")
    assert (len(fight.rolls("attack")), fight.json()["turn"]) == (1, None)
    assert fight.play("Al remove", "Cy remove", "go").json()["order"] == []


def test_a_newcomer_joins_the_declarations_but_waits_out_an_action_phase():
    fight = started(who("Al", gun()), who("Bo")).play("dice initiative=9", "add Al named Cy to A")
    assert (fight.json()["order"], fight.json()["turn"]) == (["Al", "Bo", "Cy"], "Bo")
    fight.play("Al shoot Bo then shoot Bo", "dice attack=99", "next", "add Al named Di to A")
    assert fight.json()["turn"] == "Al"
    assert "Di can act from round 2" in fight.text()


def test_reinforcements_roll_initiative_in_the_round_that_they_arrive():
    fight = started(who("Al"), who("Bo", arrives=2))
    assert (fight.json()["order"], fight.json()["over"]) == (["Al"], False)
    assert fight.play("go", "dice initiative=5,1", "round").json()["order"] == ["Bo", "Al"]


@pytest.mark.parametrize("initiative", ["1,2", "2,1"])
def test_a_2_round_effect_costs_2_rounds_whatever_the_place_in_the_order(initiative):
    fight = started(who("Al", gun()), who("Bo"), initiative)
    fight.play("Al effect blinded -30 for 2 rounds", "Al shoot Bo", "dice attack=99", "go")
    for _ in range(2):
        fight.play(f"dice initiative={initiative} attack=99", "Al again", "go")
    assert chances(fight) == [20, 20, 50]


def test_an_effect_laid_after_a_fighter_has_acted_still_costs_whole_rounds():
    fight = started(who("Al", gun()), who("Bo"))
    fight.play("Al shoot Bo auto", "dice attack=99", "next", "Al effect dazed -10 for 1 round")
    assert fight.play("dice attack=99,99", "go")["Al"].effects
    assert idle(fight, 1)["Al"].effects == []


def test_attacks_wait_for_the_start_but_moving_and_drawing_do_not():
    fight = before_start(who("Al", gun(), sword(), at=[0, 0]), who("Bo", at=[5, 5]))
    assert "start" in fight.refused("Al shoot Bo")
    fight.play("Al draw sword then move to 40,0")
    assert (fight["Al"].held, fight["Al"].at) == ("sword", [40, 0])
