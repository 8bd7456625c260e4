"""Random play on a deck with unaware foes, with and without someone in a sealed cell."""

import random

import pytest

from tests.awareness.deck import HALL, MAP, NOOK, ROOM, VAULT, dozing, games, site
from tests.conformance.random_play import any_command
from tests.secrecy.pairs import SECRET, assert_same
from tests.secrecy.test_random_pairs import pass_its_turns, sent_by
from tests.support import table

CELL = [[50, -5], [60, -5], [60, 5], [50, 5], [50, -5]]
COMMANDS = 70


def fights_of(fighter, unaware):
    foes = {"Guard": dozing(ROOM), "Cook": dozing(NOOK), "Ogre": dozing(VAULT)}
    foes |= {} if unaware else {"Rex": {"at": HALL}}
    plain = site(fighter, foes, map=MAP | {"walls": [*MAP["walls"], CELL]}, earshot=6)
    plain["sides"]["Party"].append(fighter("Bo", 2, at=[3, 3], player=True))
    lurker = fighter(SECRET, -2, at=[55, 0], unaware=unaware, open_sheet=True)
    lurking = plain | {"sides": plain["sides"] | {"Foes": [lurker, *plain["sides"]["Foes"]]}}
    return [table(each).fight for each in (lurking, plain)]


def next_line(fight, dice):
    state = fight.state
    if not state.round:
        return "start"
    name = state.fighters[state.turn].name if state.turn >= 0 else dice.choice(["Ada", "Guard"])
    place = f"{dice.randrange(1, 29)}.5,{dice.randrange(-7, 7)}.5"
    own = [f"{name} move to {place}", f"{name} throw frag at {place}", "set door Hatch open"]
    own += [f"{name} close Hatch", f"{name} pass", f"{name} set unaware on", "Rex surrender"]
    return dice.choices([any_command(fight, dice), *own], [20, 14, 1, 3, 1, 4, 1, 0.5])[0]


def check_the_flow(state):
    assert state.lulled == state.lull()
    assert not (state.lulled and state.turn >= 0)
    assert not any(state.fighters[index].unaware for index in state.order)


@games
@pytest.mark.parametrize("unaware", [False, True])
@pytest.mark.slow
def test_no_command_shows_who_is_behind_a_wall(fighter, unaware):
    (lurking, plain), dice = fights_of(fighter, unaware), random.Random(0)
    for number in range(COMMANDS):
        line, by_player = next_line(plain, dice), plain.state.round and dice.random() < 0.3
        sent = [sent_by(fight, line, by_player, number) for fight in (lurking, plain)]
        check_the_flow(plain.state)
        # That the fight is not over is told, and so is whether there is a lull.
        if plain.state.won() or plain.state.lulled != lurking.state.lulled:
            break
        assert_same(*sent, line)
        sent_by(lurking, f"{SECRET} set at {dice.randrange(51, 59)},1", False, 0)
        pass_its_turns(lurking)
    assert plain.history.head > 10
