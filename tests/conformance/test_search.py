"""Cunning fighters and advice, in every game."""

import json

import pytest

from rollunder.analysis.batch import play_fight
from rollunder.analysis.opening import opening_of
from rollunder.analysis.search.advice import advise
from rollunder.analysis.search.dice import MatchedDice
from rollunder.analysis.search.search import Search
from rollunder.cli.app import run
from rollunder.core.codec import encode
from rollunder.core.errors import Illegal
from rollunder.encounters.load import encounter_from
from rollunder.fight.fight import Fight
from rollunder.games.registry import SYSTEMS

pytestmark = pytest.mark.parametrize("system", SYSTEMS)

CUNNING = {"style": "cunning", "playouts": 40}
WALL = {"walls": [[[14, -30], [14, 30]]]}


def guard(name, x, y, **keys):
    return {"stock": "security guard", "name": name, "at": [x, y], **keys}


def encounter(system, *more_foes, ada=CUNNING, bo=None, **keys):
    foes = [guard("Bo", 8, 0, tactics=bo or {}), guard("Cy", 8, 3), *more_foes]
    sides = {"Us": [guard("Ada", 0, 0, tactics=ada)], "Them": foes}
    return encounter_from({"system": system, "sides": sides, **keys})


def at_adas_turn(made, seed=1):
    """The foes in view pass, and so nobody is hurt."""
    fight = Fight.begin(made, seed)
    fight.act("start")
    while fight.state.turn != 0:
        fight.act("pass")
    return fight


def statuses(state):
    return [(one.status, one.damage, one.x, one.y) for one in state.fighters]


def test_every_action_that_is_tried_is_legal_and_tried_once(system):
    fight = at_adas_turn(encounter(system))
    lines = [fight.line(one) for one in Search(fight.game, fight.state, 0, 1).short_list]
    assert len(set(lines)) == len(lines) > 3
    assert [line for line in lines if fight.objections(line)] == []
    assert all(any(word in line for line in lines) for word in ('"Bo"', '"Cy"', "move"))


def test_a_search_leaves_the_fight_and_its_dice_alone(system):
    fight = at_adas_turn(encounter(system))
    before = encode(fight.state), fight.history.stream
    advise(fight.game, fight.state, playouts=100)
    assert (encode(fight.state), fight.history.stream) == before


def test_a_cunning_fighter_goes_for_the_foe_who_would_win_the_fight(system):
    """Told to shoot the nearest, its own tactics would not."""
    told = {"style": "cunning", "playouts": 300, "target": "nearest"}
    fight = at_adas_turn(encounter(system, ada=told, goals={"Us": {"defeat": "Cy"}}))
    cy = fight.state.fighters[2]
    cy.damage = fight.game.health(cy)[1] - 1
    search = Search(fight.game, fight.state, 0, 1)
    assert '"Bo"' in fight.line(search.actions[0])
    assert '"Cy"' in fight.line(search.actions[search.best(300)])


@pytest.mark.parametrize("unknown", [{"hidden": True}, {"arrives": 2}, {"at": [20, 0]}])
def test_advice_is_the_same_whatever_the_side_does_not_know(system, unknown):
    def choices(**keys):
        lurker = guard("Lurker", 4, 9) | unknown | keys
        fight = at_adas_turn(encounter(system, lurker, map=WALL), seed=3)
        fight.state.fighters[0].initiative = 50  # the same, whoever else has rolled
        return advise(fight.game, fight.state, playouts=100)

    harmless, deadly = (
        choices(weapons=[]),
        choices(stock="sniper" if "-" in system else "python gunner"),
    )
    assert harmless.choices == deadly.choices
    assert "leaves out 1 foe unknown to Ada" in harmless.remarks[-1]


def test_matched_dice_give_a_fighter_its_rolls_whatever_was_rolled_before(system):
    state = at_adas_turn(encounter(system)).state
    ada, bo, _ = state.fighters
    plain, busy = MatchedDice(state, 5), MatchedDice(state, 5)
    busy.roll("damage", bo, 3, 10, 0)
    busy.percentile("attack", ada, 0, None)
    rolls = [[dice.percentile("attack", bo, 0, None) for _ in range(9)] for dice in (plain, busy)]
    assert rolls[0] == rolls[1]
    assert len(set(rolls[0])) > 1


def test_a_cunning_fight_replays_as_it_was_simulated(system):
    opening = opening_of(encounter(system).snapshot())
    for number in (1, 2):
        simulated = play_fight(opening.game, opening.restore(), 7, number)
        assert statuses(Fight.replay(opening, 7, number).state) == statuses(simulated)
        assert simulated.won()


def test_auto_round_plays_one_round_with_a_cunning_fighter(system):
    fight = Fight.begin(
        encounter(
            system,
        ),
        1,
    )
    fight.act("Ada set armor 90")
    fight.act("auto round")
    assert fight.state.rounds_over() == 1


def test_every_advised_turn_can_be_played_and_ends_the_turn(system):
    fight = at_adas_turn(encounter(system, ada={}))
    found, head = advise(fight.game, fight.state, playouts=200), fight.history.head
    chances = [choice.chance for choice in found.choices]
    assert chances == sorted(chances, reverse=True)
    for choice in found.choices:
        for command in choice.commands:
            fight.act(command)
        assert not fight.game.has_a_say(fight.state, fight.state.fighters[0])
        assert 0 < choice.error < 0.3
        while fight.history.head > head:
            fight.act("undo")


def test_choices_that_win_equally_often_are_said_to_be_tied(system):
    fight = at_adas_turn(encounter(system, goals={"Us": {"survive": 1}}))
    fight.act("Ada set armor 900")
    found = advise(fight.game, fight.state, playouts=100)
    assert all(choice.tied for choice in found.choices)
    assert "too close to tell apart" in found.remarks[0]


def test_there_is_no_advice_before_the_start_or_after_the_end(system):
    fight = Fight.begin(encounter(system), 1)
    with pytest.raises(Illegal, match="yet to start"):
        advise(fight.game, fight.state)
    fight.act("start")
    fight.act("Ada damage 900")
    with pytest.raises(Illegal, match="is over"):
        advise(fight.game, fight.state)


def test_the_command_advises_a_saved_fight_the_same_each_time(system, tmp_path, capsys):
    fight = at_adas_turn(encounter(system))
    fight.save_as(tmp_path / "it.fight")
    fight.close()
    printed = []
    for _ in range(2):
        assert run(["advise", str(tmp_path / "it.fight"), "-n", "100", "--json"]) == 0
        printed.append(json.loads(capsys.readouterr().out))
    assert printed[0] == printed[1]
    assert printed[0]["choices"][0].keys() == {"commands", "chance", "error", "tied"}
    assert printed[0]["choices"][0]["commands"][0].startswith('"Ada" ')
