"""Two fights that differ only behind a wall look the same to a player."""

import pytest

from tests.awareness.deck import HALL, NOOK, ROOM, VAULT, as_ada, dozing, games, site, started
from tests.secrecy.pairs import SECRET, Pair
from tests.support import table
from tests.web.playing import agent, trooper

DICE = {"attack": 12, "defense": 98}
GUESSES = [
    *(f"shoot {name}" for name in (SECRET, "Lurk", "Rex")),
    *("throw at Rex", "throw at 9,5", "move to 5,5", f"move to {SECRET}", f"aid {SECRET}"),
    *(f"{SECRET} pass", f"{SECRET} alert", "pass", "again", "full-aim"),
]
REX = {"Rex": {"at": HALL, "open_sheet": True}}


def pair_of(fighter, one, other, **more):
    return Pair(site(fighter, one, **more), site(fighter, other, **more), DICE, GUESSES)


def names(fight, seat=(0,)):
    return list(fight.json(list(seat))["fighters"])


@games
def test_a_player_and_the_tv_are_sent_only_those_in_sight(fighter):
    fight = started(fighter, {"Guard": {"at": ROOM}, "Cook": {"at": VAULT}})
    assert names(fight) == names(fight, []) == fight.json([0])["order"] == ["Ada"]
    fight.play("set door Hatch open")
    assert names(fight) == names(fight, []) == ["Ada", "Guard"]
    assert names(fight.play("set fog off")) == ["Ada", "Guard", "Cook"]
    assert names(fight.play("set fog on")) == ["Ada", "Guard"]


@games
def test_whom_a_fighter_sees_names_nobody_unknown_to_the_seat(fighter):
    foes = {"Guard": {"at": ROOM}, "Cook": {"at": NOOK}, "Spy": {"at": HALL, "hidden": True}}
    fight = started(fighter, foes).play("set door Hatch open")
    assert fight["Guard"].sees == ["Ada", "Cook", "Spy"]
    seen = fight.json([0])["fighters"]
    assert (seen["Guard"]["sees"], seen["Ada"]["sees"]) == (["Ada"], ["Guard"])


@games
def test_players_on_opposing_sides_each_see_through_their_own_eyes(fighter):
    fight = started(fighter, {"Bo": {"at": ROOM, "player": True}, "Cook": {"at": VAULT}})
    assert (names(fight), names(fight, [1]), names(fight, [])) == (["Ada"], ["Bo", "Cook"], ["Ada"])
    assert "Ada" not in fight.text([1])


@games
def test_the_fallen_see_nothing_and_a_hidden_friend_lends_no_eyes(fighter):
    scene = site(fighter, {"Guard": {"at": ROOM}})
    scene["sides"]["Party"].append(fighter("Scout", at=NOOK))
    fight = table(scene, typed=False).play("start")
    assert "Guard" in names(fight)
    assert names(fight.play("Scout hide")) == ["Ada"]
    assert names(fight.play("Scout reveal", "Scout damage 500")) == ["Ada", "Scout"]


@games
def test_a_hidden_character_still_sees(fighter):
    assert names(started(fighter, {"Guard": dozing(HALL)}, {"hidden": True})) == ["Ada", "Guard"]


@games
def test_what_happened_out_of_sight_stays_out_of_the_log_and_what_was_seen_stays_in(fighter):
    fight = started(fighter, {"Guard": {"at": ROOM}}).play("Guard surrender", "undo")
    fight.play("Guard cover " + ("major" if fighter is agent else "75") + " anyway")
    fight.play("set door Hatch open")
    assert [line for line in fight.text([0]).splitlines() if "Guard" in line] == [
        "Guard comes into view."
    ]
    fight.play("Guard surrender", "set door Hatch closed")
    assert "Guard surrenders." in fight.text([0])
    assert "cover" not in fight.play("set fog off").text([0])


@games
def test_one_who_walks_out_of_sight_is_not_followed(fighter):
    fight = started(fighter, {"Guard": dozing(ROOM)}, {"hidden": True}).play("set door Hatch open")
    told = fight.play("Guard move to 28,-6").text([0])
    assert told.endswith("Guard comes into view.\nGuard is now out of sight.")


@games
def test_a_players_own_move_is_told_before_whom_it_brings_into_view(fighter):
    fight = started(fighter, {"Guard": dozing(NOOK)})
    kinds = [
        entry["kind"] for entry in as_ada(fight, "open Hatch", "move to 15,0").json([0])["log"]
    ]
    assert kinds.index("move") < kinds.index("sighted") < kinds.index("alert")


@games
def test_one_who_wakes_as_it_walks_into_view_does_not_show_how_far_it_came(fighter):
    fight = started(fighter, {"Guard": dozing(VAULT)}, {"at": ROOM}).play("Guard move to 11,0")
    assert "Guard moves" in fight.text()
    assert "Guard moves" not in fight.text([0])


@games
def test_one_who_walks_into_view_does_not_show_where_from(fighter):
    pair = pair_of(fighter, {SECRET: dozing(VAULT)}, {SECRET: dozing(NOOK)}, ada={"hidden": True})
    pair.play("start", "set door Hatch open", f"{SECRET} move to 15,0")
    assert f"{SECRET} comes into view." in pair.told()


@games
@pytest.mark.slow
def test_a_lull_shows_neither_how_many_are_left_nor_where(fighter):
    more = {SECRET: dozing(ROOM), "Cook": dozing(NOOK, open_sheet=True)}
    pair = pair_of(fighter, more, {SECRET: dozing(VAULT)}, earshot=0).play("start").probe()
    pair.ada("move to 2,5").secretly(f"{SECRET} move to 18,-3").secretly("Cook damage 500")
    pair.secretly("add Cook at 25,0").probe("move to 9,0")


@pytest.mark.slow
def test_eclipse_phase_turns_behind_a_wall_leave_no_sign():
    lurker = {SECRET: {"at": ROOM, "open_sheet": True}}
    pair = pair_of(agent, lurker | REX, {SECRET: dozing(VAULT)} | REX, earshot=0)
    pair.play("start").probe().ada("shoot Rex once")
    assert pair.both[0].has_secret_turn()
    pair.secretly(f"{SECRET} move to 18,-6").secretly(f"{SECRET} pass")
    pair.play("Rex pass").probe("shoot Rex")


@pytest.mark.slow
def test_a_battlelords_round_behind_a_wall_leaves_no_sign():
    pair = pair_of(trooper, REX | {SECRET: {"at": ROOM}}, REX | {SECRET: dozing(VAULT)}, earshot=0)
    pair.play("start").secretly(f"{SECRET} run to 28,-6").probe()
    pair.play("Rex shoot Ada").ada("shoot Rex").play("go", "round").probe("again")


@games
def test_a_blast_out_of_sight_is_not_told(fighter):
    bombs = site(fighter, {})["sides"]["Party"][0]["weapons"]
    fight = started(fighter, {"Guard": {"at": VAULT, "weapons": bombs}}).play("Ada pass")
    if fighter is agent:
        fight.play("dice attack=1", "Guard throw frag at 22,5 timer 2")
        assert (len(fight.json()["areas"]), fight.json([0])["areas"]) == (1, [])
        fight.play("Ada pass", "Guard pass", "Ada pass", "Guard pass")
    else:
        fight.play("Guard throw frag at 22,5", "dice attack=1", "go")
    assert "22,5" in fight.text()
    assert not any(word in fight.text([0]) for word in ("22,5", "frag", "grenade"))


@games
def test_harm_from_out_of_sight_is_told_but_not_who_did_it(fighter):
    fight = started(fighter, {"Guard": {"at": ROOM}}).play("Ada pass")
    if fighter is agent:
        fight.play("dice attack=1 defense=98", "Guard shoot Ada with rifle once anyway")
    else:
        fight.play("Guard shoot Ada anyway", "dice attack=2", "go")
    harm = [entry for entry in fight.json([0])["log"] if entry["kind"] == "hurt"]
    assert harm
    assert not harm[0].get("working")
    assert "Guard" not in fight.text([0])


def test_changing_target_does_not_show_whether_the_last_one_is_still_up():
    pair = pair_of(trooper, *[REX | {SECRET: {"at": [3, 3]}}] * 2).play("start")
    pair.ada(f"shoot {SECRET}").play("go", f"{SECRET} set at 15,0", "round")
    pair.secretly(f"{SECRET} damage 500")
    assert [each.refusal("shoot Rex") for each in pair.both] == ["", ""]
