"""A game's list of legal actions agrees with its commands and its tactics, all through a fight."""

import random
from collections import Counter

import pytest

from rollunder.commands.words import quoted
from rollunder.core.dice import SeededDice
from rollunder.core.errors import Refusal
from rollunder.core.fighter import NOBODY
from rollunder.core.stream import seeded
from rollunder.fight.dice.source import Manner
from rollunder.fight.fight import Fight
from rollunder.games.registry import module_of
from tests.conformance.games import encounters_of, every_game, in_style

POSITIONS = 20  # in each encounter
TRIED = 5  # of the legal actions in each position, and as many of the others


def fields(value):
    """An action as plain data. It works on compiled classes too, which have no `vars`."""
    if isinstance(value, list | tuple):
        return list(map(fields, value))
    if not type(value).__module__.startswith("rollunder"):
        return value
    found = {name: getattr(value, name) for name in dir(value) if not name.startswith("_")}
    return type(value), {name: fields(part) for name, part in found.items() if not callable(part)}


def positions_in(system, style, dice):
    for source in encounters_of(system):
        yield from positions(in_style(source, style), dice)


def positions(source, dice):
    """The fight, each time that someone is to act. Random legal actions and tactics move it on."""
    fight = Fight.begin(source, dice.randrange(1000))
    fight.manner = Manner(typed=False)
    act(fight, "start")
    for _ in range(POSITIONS):
        state = fight.state
        if state.decided():
            return
        if not state.awaits_orders():
            act(fight, "auto")
            continue
        yield fight
        actor = state.fighters[state.turn]
        legal = fight.game.legal(state, actor, any_target(state, dice))
        chosen = legal and dice.random() < 0.6
        act(fight, command(fight, actor, dice.choice(legal)) if chosen else "auto")


def act(fight, text):
    fight.act(text)
    while fight.pending:
        fight.answer({}, roll_the_rest=True)


def any_target(state, dice):
    return NOBODY if dice.random() < 0.3 else dice.choice(state.fighters).index


def command(fight, actor, action):
    return f"{quoted(actor.name)} {fight.game.written(fight.state, action)}"


def is_accepted(fight, text):
    try:
        act(fight, text)
    except Refusal:
        return False
    fight.act("undo")
    return True


@every_game
@pytest.mark.slow
def test_just_the_legal_actions_are_accepted_and_each_reads_back_as_itself(system):
    dice, tried = random.Random(system), Counter()
    for number, fight in enumerate(positions_in(system, "random", dice)):
        game, state = fight.game, fight.state
        waiting = [fighter for fighter in state.fighters if fighter.index != state.turn]
        actor = state.fighters[state.turn] if number % 5 else dice.choice(waiting)
        target = any_target(state, dice)
        conceivable = [command(fight, actor, one) for one in game.conceivable(state, actor, target)]
        legal = {command(fight, actor, one): one for one in game.legal(state, actor, target)}
        assert len(set(conceivable)) == len(conceivable)
        assert legal.keys() <= set(conceivable)
        for text, action in legal.items():
            assert fields(fight.read(text)[1]) == fields(action), text
        for texts in (list(legal), [text for text in conceivable if text not in legal]):
            for text in dice.sample(texts, min(TRIED, len(texts))):
                assert is_accepted(fight, text) == (text in legal), text
                tried[text in legal] += 1
    assert min(tried[True], tried[False]) > 0


@pytest.mark.parametrize("style", ["sensible", "random"])
@every_game
@pytest.mark.slow
def test_tactics_choose_from_the_legal_actions(system, style):
    next_action, checked = module_of(system, "tactics.play").next_action, 0
    for fight in positions_in(system, style, random.Random(system + style)):
        game, state = fight.game, fight.state.copy()
        state.dice = SeededDice(seeded(checked))
        actor = state.fighters[state.turn]
        if actor.card.order:  # a fixed order may have any option that can be typed
            continue
        action = next_action(state, actor)
        chosen = command(fight, actor, action)
        assert not action.objections(state), chosen
        assert fields(fight.read(chosen)[1]) == fields(action), chosen
        if len(getattr(action, "acts", ())) > 1:  # there are too many combinations to list
            continue
        targets = [NOBODY, *range(len(state.fighters))]
        legal = (one for target in targets for one in game.legal(state, actor, target))
        assert any(command(fight, actor, one) == chosen for one in legal), chosen
        checked += 1
    assert checked
