"""The controls that declare a Battlelords round do what they show."""

import pytest

from rollunder.core.voice import Voice
from rollunder.web.server.keys import REFEREE, TV, seat_of
from tests.games.battlelords.kit import grenade
from tests.web.playing import GUN, SWORD, skirmish, trooper
from tests.web.tapping import (
    Viewer,
    as_drawn,
    begin,
    marked,
    quiet_host,
    text_of,
    walk,
    within_reach,
)

host = pytest.fixture(quiet_host)


def dockers(*places, weapon=SWORD):
    return [trooper(f"Docker {n}", 1, at=at, weapons=[weapon]) for n, at in enumerate(places, 1)]


def aiming(host, actor, target):
    referee = Viewer(host, REFEREE)
    referee.look()
    referee.use({"pick": {"actor": actor, "target": target}})
    return referee


def declared(fight):
    return fight.game.describe_fight(fight.state, Voice(fight.state))["declarations"]


def test_a_group_gets_the_chosen_parries_and_is_undone_as_one(host):
    fight = begin(
        host, skirmish([trooper("Ada", at=[0, 0])], dockers([1, 0], [0, 1], [1, 1])), "start"
    )
    referee = aiming(host, "Docker 1", "Ada")
    referee.press(
        "Attack 1: strike", "Attack 3: strike", "All Foes (3)", "Declare for 3: fight Ada"
    )
    assert [*declared(fight).values()] == [
        "fight Ada with sword (parry, strike, parry, strike)"
    ] * 3
    fight.act("undo")
    assert declared(fight) == {}


def test_one_of_a_group_who_is_too_far_to_strike_runs(host):
    fight = begin(host, skirmish([trooper("Ada", at=[0, 0])], dockers([1, 0], [46, 0])), "start")
    aiming(host, "Docker 1", "Ada").press("All Foes (2)", "Declare for 2: fight Ada")
    assert declared(fight)["Docker 2"] == "run to Ada"


def test_one_of_a_group_whom_the_rules_would_refuse_is_named_and_left_out(host):
    foes = dockers([9, 0], [9, 1], [99, 0], weapon=GUN)
    fight = begin(host, skirmish([trooper("Ada", at=[0, 0])], foes), "start")
    referee = aiming(host, "Docker 1", "Ada")
    referee.press("2 bursts", "All Foes (3)")
    assert "Docker 3 is left out. 99 m is out of range for gun." in referee.text()
    referee.press("Declare for 2: 2 bursts at Ada")
    assert sorted(declared(fight)) == ["Docker 1", "Docker 2"]


def test_a_hand_fighter_out_of_reach_is_offered_the_run_and_may_still_await_a_charge(host):
    fight = begin(host, skirmish([trooper("Ada", at=[0, 0])], dockers([46, 0])), "start")
    aiming(host, "Docker 1", "Ada").press("Declare: run to Ada")
    assert declared(fight) == {"Docker 1": "run to Ada"}
    referee = aiming(host, "Docker 1", "Ada")
    referee.press("Await a charge")
    assert "Ada is 46 m away, and must come closer" in referee.text()
    referee.press("Declare: await a charge by Ada")
    assert declared(fight)["Docker 1"].startswith("fight Ada")


def test_one_who_must_both_move_and_draw_is_offered_both(host):
    fight = begin(host, skirmish([trooper("Ada", at=[0, 0])], dockers([8, 0])), "start")
    aiming(host, "Ada", "Docker 1").press("sword", "Declare: close on Docker 1")
    assert declared(fight) == {"Ada": "move to Docker 1, then draw sword"}


def test_repeating_the_last_round_leaves_out_those_whose_target_has_fallen(host):
    party = [trooper("Ada", at=[0, 0], body_points=900), trooper("Bo", at=[0, 1])]
    orders = ["Docker 1 shoot Bo", "Docker 2 shoot Ada", "Docker 3 shoot Ada", "go"]
    encounter = skirmish(party, dockers([9, 0], [9, 1], [9, 2], weapon=GUN))
    fight = begin(host, encounter, "start", *orders, "Bo damage 41", "round")
    referee = Viewer(host, REFEREE)
    assert "Bo is out of the fight, so give Docker 1 new orders." in referee.text()
    referee.press("Repeat last round for 2 of 3")
    assert sorted(declared(fight)) == ["Docker 2", "Docker 3"]
    assert "Same as last round" not in aiming(host, "Docker 1", "Ada").buttons()


def test_a_grenade_names_the_friends_in_its_blast_before_it_is_declared(host):
    party = [trooper("Ada", at=[0, 0], weapons=[grenade()]), trooper("Bo", at=[20, 3])]
    begin(host, skirmish(party, dockers([20, 0])), "start")
    phone = Viewer(host, seat_of("Ada"))
    phone.press("Docker 1")
    assert "Friends in the blast: Bo." in phone.text()
    phone.click_the_map("20,-9")
    assert "Friends in the blast" not in phone.text()
    phone.click_the_map("18,3")
    assert phone.text().count("Friends in the blast: Bo.") == 1


def test_a_phone_says_when_to_declare_and_offers_the_fallen_nothing(host):
    encounter = skirmish([trooper("Ada", at=[0, 0]), trooper("Bo", at=[0, 1])], dockers([9, 0]))
    fight = begin(host, encounter, "start", "Docker 1 run to Ada")
    phone = Viewer(host, seat_of("Ada"))
    assert "Declare now" in phone.text()
    assert "Docker 1: run to Ada" in phone.text()
    fight.act("Ada damage 41")
    assert "Declare now" not in phone.text()
    assert not {"Pass", "Docker 1", "Two half actions…"} & set(phone.buttons())


def test_while_a_round_waits_for_a_die_every_screen_shows_how_far_it_has_come(host):
    foe = trooper("Rex", -1, weapons=[GUN | {"damage": 7}])
    encounter = skirmish([trooper("Ada"), trooper("Bo")], [foe])
    orders = ["Ada set dice real", "Rex shoot Bo", "Ada shoot Rex", "Bo pass"]
    fight = begin(host, encounter, "start", *orders, "dice attack=1", "go")
    assert fight.pending
    for holder in (REFEREE, TV, seat_of("Bo")):
        shown = Viewer(host, holder).text()
        assert "Round 1, segment 1" in shown
        assert "33/40" in shown.replace(" ", "")
    fight.act("cancel")
    assert "Round 1: declarations" in Viewer(host, TV).text()


def test_nobody_has_won_while_the_round_still_waits_for_a_die(host):
    encounter = skirmish([trooper("Ada", weapons=[GUN | {"damage": 41}])], [trooper("Rex", 1)])
    fight = begin(
        host, encounter, "start", "Rex set dice real", "Ada shoot Rex", "dice attack=1", "go"
    )
    assert fight.pending.need.name == "critical"
    assert "Party won" not in Viewer(host, TV).text()
    fight.act("dice critical=9")
    assert "Party won" in Viewer(host, TV).text()


def test_screens_can_be_drawn_while_initiative_waits_for_a_die(host):
    encounter = skirmish([trooper("Ada"), trooper("Bo")], [trooper("Rex")])
    fight = begin(host, encounter, "Bo set dice real", "start")
    for holder in (REFEREE, TV, seat_of("Ada"), seat_of("Bo")):
        shown = Viewer(host, holder).text()
        assert "Round 1" in shown
        assert "Declare now" not in shown
    assert fight.pending.need.name == "initiative"


def test_two_half_actions_are_offered_in_plain_words_and_do_what_they_say(host):
    ada = trooper("Ada", at=[0, 0], weapons=[GUN, SWORD])
    fight = begin(host, skirmish([ada], dockers([9, 0])), "start")
    referee = aiming(host, "Ada", "Docker 1")
    referee.click_the_map("3,4")
    referee.press("Two half actions…")
    form = next(node for node in walk(within_reach(referee.look())) if node[0] == "form")
    options = {text_of(node): node[1]["value"] for node in walk(form) if node[0] == "option"}
    assert list(options) == [
        "Do nothing",
        "Move toward the place clicked (3,4)",
        "Move toward Docker 1",
        "Change target to Docker 1",
        "Fire one shot at Docker 1 with gun",
        "Fire a burst at Docker 1 with gun",
        "Draw sword",
    ]
    picked = ("Fire a burst at Docker 1 with gun", "Move toward the place clicked (3,4)")
    referee.use(form[1]["act"], **{str(n): options[words] for n, words in enumerate(picked)})
    assert declared(fight) == {"Ada": "shoot Docker 1 with gun, burst, then move to 3,4"}


def test_every_pick_reaches_both_shots_whatever_the_names_hold(host):
    foes = [trooper("Now then", 1, at=[9, 0]), trooper("Rex", 1, at=[9, 1])]
    fight = begin(host, skirmish([trooper("Ada", at=[0, 0])], foes), "start")
    referee = aiming(host, "Ada", "Now then")
    referee.press("2 bursts")
    picks = {"also/Rex": "on", "word/smoke": "on", "bonus": "7", "range": "3", "called": "leg"}
    referee.use({"pick": picks})
    referee.press("Declare: 2 bursts at Now then")
    ada = fight.state.fighters[0]
    for shot in (ada.first, ada.second):
        details = shot.details()
        assert shot.targets() == [1, 2]
        assert (details.words, details.bonus, details.metres) == (("smoke",), 7, 3)
        assert details.called == "leg"


@pytest.mark.parametrize("typed", [{"bonus": "1.5"}, {"bonus": "9" * 30}, {"range": "-3"}])
def test_a_figure_that_cannot_be_used_is_explained_and_nothing_can_be_declared(host, typed):
    begin(host, skirmish([trooper("Ada", at=[0, 0])], dockers([9, 0])), "start")
    referee = aiming(host, "Ada", "Docker 1")
    referee.use({"pick": typed})
    assert marked(referee.look(), "objection")
    assert not any(label.startswith("Declare") for label in referee.buttons())


def test_an_empty_gun_is_not_the_first_choice_but_says_why_when_picked(host):
    weapons = [GUN | {"ammo": 0}, GUN | {"name": "spare"}]
    begin(host, skirmish([trooper("Ada", at=[0, 0], weapons=weapons)], dockers([9, 0])), "start")
    referee = aiming(host, "Ada", "Docker 1")
    assert "Declare: draw, shot at Docker 1" in referee.buttons()
    referee.press("gun")
    assert "gun is empty." in referee.text()


def test_no_attack_is_offered_on_one_who_has_not_arrived(host):
    foes = [trooper("Rex", at=[9, 0]), trooper("Sal", at=[99, 0], arrives=3)]
    begin(host, skirmish([trooper("Ada", at=[0, 0])], foes), "start")
    referee = aiming(host, "Ada", "Sal")
    assert "Sal has not arrived yet." in referee.text()
    assert not any(label.startswith(("Declare", "Allow")) for label in referee.buttons())


def test_a_bri_is_first_offered_to_the_worst_hurt_friend(host):
    party = [trooper(name) for name in ("Ada", "Bo", "Cy")]
    begin(host, skirmish(party, [trooper("Rex")]), "start", "Cy damage 2", "Rex damage 5")
    referee = aiming(host, "Ada", "")
    referee.press("More actions…", "Give a BRI…")
    assert as_drawn(within_reach(referee.look())) == {"0": "Cy"}


def test_the_cell_of_a_throw_leaves_out_the_grenade_to_make_room_for_the_target(host):
    encounter = skirmish([trooper("Ada", weapons=[grenade()])], [trooper("Rex")])
    begin(host, encounter, "start", "Ada throw at Rex")
    assert "throw at Rex" in map(text_of, marked(Viewer(host, REFEREE).look(), "segment"))
