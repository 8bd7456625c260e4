"""The list of legal actions, and the commands that they are written as."""

import pytest

from rollunder.core.errors import Illegal, Malformed
from rollunder.core.fighter import NOBODY
from rollunder.games.battlelords.game import GAME
from rollunder.games.battlelords.rules.actions import action_of
from rollunder.games.battlelords.rules.acts import Act, SlowAct
from rollunder.games.battlelords.rules.handling import Reload
from rollunder.games.battlelords.rules.legal import single_acts
from rollunder.games.battlelords.rules.shooting import Shoot
from rollunder.games.battlelords.saved import SAVED
from rollunder.games.battlelords.tactics.play import next_action, tactics_turn
from tests.games.battlelords.kit import before_start, fire_blast, grenade, gun, started, sword, who
from tests.support import table


def armed(*weapons, **sheet):
    return who("Al", *(weapons or (gun(), sword(), grenade())), at=[0, 0], **sheet)


def on_a_map(al, metres=10, begin=started):
    return begin([al, who("Cy", at=[0, 1])], [who("Bo", at=[metres, 0]), who("Di", at=[metres, 1])])


def commands(fight, target, listing=GAME.legal):
    """Al's, without their quotation marks."""
    state = fight.fight.state
    index = next((fighter.index for fighter in state.fighters if fighter.name == target), NOBODY)
    actions = listing(state, state.fighters[0], index)
    return [GAME.written(state, action).replace('"', "") for action in actions]


def ranked(state, fighter, target):
    return [one for one in GAME.legal(state, fighter, target) if GAME.worth_ranking(state, one)]


def test_an_attack_comes_with_the_draw_or_change_of_target_that_it_needs():
    fight = on_a_map(armed(gun(rof=1), gun(name="pistol", rof=1))).play("Al set target Di")
    assert [line for line in commands(fight, "Bo") if "shoot" in line] == [
        "target Bo then shoot Bo with rifle single"
    ]
    assert "draw pistol then shoot Di with pistol single" in commands(fight, "Di")


def test_an_empty_gun_is_conceivable_but_not_legal_and_can_be_reloaded():
    fight = on_a_map(armed()).play("Al set ammo rifle 0")
    assert "shoot Bo with rifle single" in commands(fight, "Bo", GAME.conceivable)
    assert not [line for line in commands(fight, "Bo") if "shoot" in line]
    assert commands(fight, None) == ["pass", "reload rifle", "draw sword"]


def test_a_blow_from_too_far_away_is_legal_but_not_ranked():
    far, near = on_a_map(armed(sword()), 30), on_a_map(armed(sword()), 5)
    assert {"fight Bo with sword", "run to Bo"} <= set(commands(far, "Bo"))
    assert commands(far, "Bo", ranked) == []
    assert "move to Bo then fight Bo with sword" in commands(near, "Bo", ranked)


def test_a_gun_just_out_of_range_is_offered_after_a_move():
    fight = on_a_map(armed(gun(rof=1, accuracy=[50] + [None] * 7)), 8)
    shots = [line for line in commands(fight, "Bo", ranked) if "shoot" in line]
    assert shots == ["move to Bo then shoot Bo with rifle single"]


def test_care_is_offered_for_friends_only():
    fight = on_a_map(armed())
    assert {"aid Cy", "bri Cy"} <= set(commands(fight, "Cy"))
    assert commands(fight, "Al") == ["aid Al", "bri Al"]
    assert "aid Bo" not in commands(fight, "Bo")


@pytest.mark.parametrize("begin", [started, before_start])
def test_every_conceivable_action_reads_back_as_itself(begin):
    fight = on_a_map(armed(matrices=[fire_blast()]), begin=begin).fight
    state = fight.state
    for target in range(NOBODY, len(state.fighters)):
        actions = GAME.conceivable(state, state.fighters[0], target)
        read = [fight.read(f"Al {GAME.written(state, action)}")[1] for action in actions]
        assert read == actions
        assert read[0] != actions[1]


@pytest.mark.parametrize(
    "line",
    [
        "shoot Bo and Di auto range 12 apart 2 size 3 cover 50 concealment 25 smoke -10",
        "shoot Bo without dark called head then throw at 3.25,-0.00001",
        "draw sword then fight Bo strike parry",
        "move to 100,0 cover 75 then target Di",
        "generate at Bo range 3",
        "shoot Bo anyway",
        "test agility +5 against Bo strength -5",
        'test "sleight of hand" untrained free',
    ],
)
def test_every_option_is_written(line):
    fight = on_a_map(armed(matrices=[fire_blast()])).fight
    state, action = fight.read(f"Al {line}")
    assert fight.read(f"Al {GAME.written(state, action)}")[1] == action


@pytest.mark.parametrize("line", ["move", "run 7 cover 50", "throw at Bo and Di apart 3"])
def test_what_can_be_said_only_without_a_map_is_written(line):
    fight = started(who("Al", grenade()), [who("Bo"), who("Di")]).fight
    state, action = fight.read(f"Al {line}")
    assert fight.read(f"Al {GAME.written(state, action)}")[1] == action


def test_a_button_cannot_put_more_into_a_round_than_a_command_can():
    state = on_a_map(armed()).fight.state
    with pytest.raises(Malformed, match="two half actions"):
        action_of(state, state.fighters[0], [Reload(), Shoot(2)])


@pytest.mark.parametrize("example", ["cantina-brawl", "convoy-ambush", "reactor-raid"])
def test_tactics_make_their_rounds_of_acts_that_the_rules_list(example):
    def outline(act):
        return type(act), act.target, act.item

    state = table(example, typed=False).play("start").fight.state
    for fighter in (one for one in state.fighters if one.standing()):
        action = next_action(state, fighter)
        assert action.objections(state) == []
        for act in action.acts:
            listed = [
                one for each in GAME.conceivable(state, fighter, act.target) for one in each.acts
            ]
            assert outline(act) in map(outline, listed + single_acts(fighter, act.target))


@pytest.mark.parametrize(("target", "cause"), [(0, "someone else"), (2, "not arrived")])
def test_a_button_cannot_aim_where_a_command_cannot(target, cause):
    state = started(who("Al", gun()), [who("Bo"), who("Di", arrives=3)]).fight.state
    action = action_of(state, state.fighters[0], [Shoot(target)])
    with pytest.raises(Illegal, match=cause):
        action.objections(state)
    with pytest.raises(Illegal, match=cause):
        GAME.trials(state, action)


def test_tactics_answer_a_slower_declaration_even_with_no_log():
    state = started(who("Al", gun()), who("Bo", gun())).play("Bo pass").fight.state.copy()
    tactics_turn(state)
    assert (state.logging, state.answered) == (False, (1,))


def test_every_act_has_a_saved_number_of_its_own():
    def leaves(kind):
        return [leaf for sub in kind.__subclasses__() for leaf in leaves(sub)] or [kind]

    kinds = {record.holder: record.when["kind"] for record in SAVED.records if record.tag == "Act"}
    assert set(kinds) == set(leaves(Act))
    assert len(set(kinds.values())) == len(kinds)
    slow = {"reload", "clear", "aid", "bri", "test", "give", "loot"}
    assert {kind().verb for kind in leaves(SlowAct)} == slow
