"""A fight with a hidden enemy, or one yet to arrive, looks to players like a fight without."""

import pytest

from rollunder.analysis.opening import opening_of
from rollunder.fight.narration import BUSY
from tests.secrecy.pairs import SECRET, Pair
from tests.support import encounter, table
from tests.web.playing import GUN, RIFLE, agent, skirmish, trooper

FRAG = {"name": "frag", "kind": "grenade", "damage": "1d10+6", "ammo": 5}
SHARDS = FRAG | {"damage": "1d4", "blast": [{"up_to": 3, "fragments": 2}]}
DICE = {"attack": 12, "defense": 98}
GUESSES = [
    *(f"shoot {name}" for name in (SECRET, "Lurk", "Lurkr", "Rex", "Rx", "Sal")),
    *("throw at Rex", "throw at 30,2", "move to 30,2", f"move to {SECRET}", f"aid {SECRET}"),
    *(f"test fray against {SECRET} fray", f"{SECRET} pass", "full-aim", "pass", "again", "undo"),
]
SECRETS = {
    "hidden": {"hidden": True},
    "hidden, with an open sheet": {"hidden": True, "open_sheet": True},
    "yet to arrive": {"arrives": 9},
}
games = pytest.mark.parametrize("fighter", [agent, trooper])


def scene(fighter, lurker=None, first=False, party=None, **more):
    """Ada, Rex, Bo and Sal act in that order. The lurker is the weakest foe, and the nearest."""
    weapons = [RIFLE, FRAG] if fighter is agent else [GUN, SHARDS]
    ours = [
        fighter(name, place, at=[0, place], weapons=weapons, **party or {})
        for name, place in (("Ada", 1), ("Bo", 5))
    ]
    foes = [fighter("Rex", 3, at=[20, 0], open_sheet=True), fighter("Sal", 7, at=[20, 9])]
    if lurker is not None:
        sheet = {"place": 4, "at": [12, 14], "damage": 30} | lurker
        foes.insert(0 if first else 2, fighter(SECRET, **sheet))
    return skirmish(ours, foes, **more)


def with_and_without(fighter, lurker, dice=DICE, first=False, **more):
    scenes = scene(fighter, lurker, first, **more), scene(fighter, **more)
    return Pair(*scenes, dice, GUESSES)


def pass_its_turn(pair):
    if pair.both[0].has_secret_turn():
        pair.secretly(f"{SECRET} pass")


@pytest.mark.parametrize("secret", SECRETS)
@pytest.mark.slow
def test_two_eclipse_phase_rounds_show_no_sign_of_it(secret):
    pair = with_and_without(agent, SECRETS[secret], first=True).play("start").probe()
    for _ in range(2):
        pair.ada("shoot Rex once").play("Rex shoot Ada with rifle once")
        pass_its_turn(pair)
        pair.play("Bo throw at Rex", "Sal pass")
    assert "Round 3" in pair.told()


@pytest.mark.parametrize("secret", SECRETS)
@pytest.mark.slow
def test_two_battlelords_rounds_show_no_sign_of_it(secret):
    pair = with_and_without(trooper, SECRETS[secret], first=True).play("start")
    pair.play("Sal shoot Bo").ada("shoot Rex").play("Bo throw at Rex")
    if secret != "yet to arrive":
        pair.secretly(f"{SECRET} run to 12,30")
    pair.probe().play("Rex pass", "go").probe("pass", "again")
    pair.play("round").ada("again").play("go")
    assert "Ada fires" in pair.told()


@games
@pytest.mark.slow
def test_a_hidden_side_does_not_show(fighter):
    third = scene(fighter)
    third["sides"] = {"Others": [fighter(SECRET, 4, at=[-90, 70], hidden=True)]} | third["sides"]
    Pair(third, scene(fighter), DICE, GUESSES).play("start").probe()


@games
@pytest.mark.slow
def test_what_the_referee_does_with_it_does_not_show(fighter):
    pair = with_and_without(fighter, {"hidden": True}).play("start")
    for deed in ("set at 50,50", "damage 1", "heal 1", "effect dazzled -10", "note waits", "flee"):
        pair.secretly(f"{SECRET} {deed}")
    pair.secretly(f"{SECRET} remove")


@pytest.mark.parametrize("place", [0, 2, 4])
@pytest.mark.slow
def test_its_turn_is_shown_as_the_next_fighters(place):
    pair = with_and_without(agent, {"hidden": True, "place": place}).play("start")
    for name in ("Ada", "Rex")[: place // 2]:
        pair.play(f"{name} pass")
    assert pair.both[0].has_secret_turn()
    pair.probe("shoot Lurk", "shoot Ada", "stand").secretly(f"{SECRET} move to 12,16")
    pair.secretly(f"{SECRET} test fray")


def test_a_player_who_acts_during_its_turn_is_asked_to_wait():
    pair = with_and_without(agent, {"hidden": True, "place": 0}).play("start")
    assert [watched.refusal("pass") for watched in pair.both] == [BUSY, ""]


def test_its_phases_do_not_show_when_initiative_is_rolled_once():
    lurker = {"hidden": True, "place": 9, "speed": 3}
    pair = with_and_without(agent, lurker, rules={"initiative": "once"})
    pair.play("start", "Ada pass", "Rex pass", "Bo pass")
    fight = pair.both[0].table.play("Sal pass")
    for _ in range(3):
        shown = fight.json([])
        assert (shown["stage"], shown["turn"]) == ("Round 2, phase 1", "Ada")
        fight.play(f"{SECRET} pass")


def test_its_phases_do_not_show_while_the_next_round_waits_for_dice():
    lurker = {"hidden": True, "place": 9, "speed": 3}
    fight = table(scene(agent, lurker, rules={"initiative": "each-round"}), typed=False)
    fight.play("start", "pass", "pass", "pass")
    for _ in range(3):
        assert fight.play("pass").json([])["stage"] == "Round 1, phase 1"


def test_its_battlelords_action_is_shown_as_the_next_fighters():
    pair = with_and_without(trooper, {"hidden": True}).play("start")
    pair.play("Bo shoot Rex", "Rex shoot Bo").secretly(f"{SECRET} move to 12,16").play("next")
    assert pair.both[0].has_secret_turn()
    pair.secretly("next").play("next")


def test_a_round_that_waits_for_dice_does_not_show_that_it_had_yet_to_declare():
    pair = with_and_without(trooper, {"hidden": True}).play("start")
    pair.play("Sal shoot Ada", "Bo shoot Rex")
    assert pair.both[0].has_secret_turn()
    pair.play("go")


@games
def test_a_move_toward_it_looks_like_a_move_to_that_place(fighter):
    pair = with_and_without(fighter, {"hidden": True, "at": [20, 90]}).play("start")
    if fighter is agent:
        pair.play("Ada pass", (f"Rex move toward {SECRET}", "Rex move toward 20,90"))
    else:
        fight = pair.both[0].table.play(f"Rex move to {SECRET}", "go")
        assert "Rex moves" in fight.text([])
        assert "someone" not in fight.text([])


@games
@pytest.mark.slow
def test_a_blast_does_not_say_whether_it_caught_someone_hidden(fighter):
    scenes = [scene(fighter, {"hidden": True, "at": at, "damage": 0}) for at in ([30, 2], [90, 9])]
    pair = Pair(*scenes, DICE).play("start").probe("throw at 30,2").ada("throw at 30,2")
    if fighter is trooper:
        pair.play("go")
    assert [watched.table[SECRET].damage > 0 for watched in pair.both] == [True, False]


@games
@pytest.mark.parametrize("secret", SECRETS)
@pytest.mark.slow
def test_a_reinforcement_is_not_placed_beside_it(fighter, secret):
    with_and_without(fighter, SECRETS[secret]).play("add Rex", "start", "add 2 Sal")


@games
def test_a_new_map_leaves_no_gap_for_it(fighter):
    scenes = scene(fighter, {"hidden": True}, first=True), scene(fighter)
    for sheet in (sheet for each in scenes for side in each["sides"].values() for sheet in side):
        del sheet["at"]
    Pair(*scenes, DICE).play("set map on")


@games
@pytest.mark.parametrize(
    "tactics",
    [{}, {"style": "random"}, {"order": "shoot"}, *({"target": t} for t in ("nearest", "random"))],
    ids=str,
)
@pytest.mark.slow
def test_tactics_neither_attack_it_nor_are_steered_by_it(fighter, tactics):
    lurker = {"hidden": True, "at": [19, 9], "place": 8}
    pair = with_and_without(fighter, lurker, party={"tactics": tactics}).play("start")
    if fighter is agent:
        pair.play("auto", "Rex pass", "auto")
    else:
        pair.secretly(f"{SECRET} pass").play("Sal pass", "auto", "Rex pass", "auto", "go")
    assert pair.both[0].table[SECRET].damage >= 30


@games
def test_the_simulator_reveals_it_and_the_referee_is_told_that_auto_does_not(fighter):
    lurking = scene(fighter, {"hidden": True})
    assert not any(
        f.card.hidden for f in opening_of(encounter(lurking).snapshot()).restore().fighters
    )
    fight = table(lurking, typed=False).play("auto round")
    assert "safe from tactics" in fight.text()
    assert SECRET not in fight.text([])


@pytest.mark.slow
def test_a_refusal_is_the_same_when_its_name_is_part_of_another():
    scenes = [scene(agent, {"hidden": True}), scene(agent)]
    for each in scenes:
        each["sides"]["Foes"][1]["name"] = f"{SECRET} 2"
    pair = Pair(*scenes, DICE).play("start").probe(f"strike {SECRET} 2")
    assert "m away" in pair.both[0].refusal(f"strike {SECRET} 2")


@games
def test_the_comparison_sees_a_fighter_that_is_not_hidden(fighter):
    with pytest.raises(AssertionError, match="A secret shows"):
        with_and_without(fighter, {})
