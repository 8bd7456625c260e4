"""A screen gets the same answers about a typed action as about the command that it would send."""

import pytest

from rollunder.core.errors import Illegal, Refusal
from rollunder.core.fighter import NOBODY
from rollunder.fight.what_if.look_ahead import first_attack
from tests.support import everything, table


def answer(question, *arguments):
    try:
        return question(*arguments)
    except Refusal as refusal:
        return refusal.cause


@pytest.mark.parametrize("seat", [None, [0]])
@pytest.mark.parametrize("lines", [(), ("start",), ("start", "auto round")])
@pytest.mark.parametrize("example", ["airlock", "showdown"])
@pytest.mark.slow
def test_an_action_has_the_objections_and_first_roll_of_its_command(example, lines, seat):
    fight = table(example, typed=False).play(*lines).fight
    before, actor = everything(fight), fight.state.fighters[0]
    actions = [a for at in (NOBODY, 1) for a in fight.game.conceivable(fight.state, actor, at)]
    assert len(actions) > 10
    for action in actions:
        line = fight.line(action)
        assert answer(fight.objections, action, seat) == answer(fight.objections, line, seat), line
        if fight.game.worth_ranking(fight.state, action):
            roll = answer(first_attack, fight, action, seat)
            assert roll == answer(first_attack, fight, line, seat), line
    assert everything(fight) == before


def test_a_player_is_told_nothing_of_anothers_action():
    fight = table("airlock", typed=False).play("start").fight
    bos = fight.game.conceivable(fight.state, fight.state.fighters[1], 0)[0]
    for question in (fight.objections, fight.read):
        with pytest.raises(Illegal, match="Bo is not your character"):
            question(bos, [0])
