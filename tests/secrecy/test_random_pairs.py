"""Random commands in the bundled examples, with and without someone hidden far away."""

import random

import pytest

from rollunder.core.errors import Refusal
from rollunder.encounters.folders import examples
from rollunder.fight.sender import Sender
from rollunder.fight.view import view
from tests.conformance.random_play import any_command
from tests.secrecy.pairs import SECRET, assert_same
from tests.support import encounter, table
from tests.web.playing import agent, trooper

COMMANDS = 60


def fights_of(example):
    """The hidden one acts first, and is listed first, which shifts every other's index."""
    plain = encounter(example).as_data()
    sides = plain["sides"] = {
        side: [sheet | {"automatic": False} for sheet in sheets]
        for side, sheets in plain["sides"].items()
    }
    lurker = (trooper if plain["system"] == "battlelords" else agent)(SECRET, -2, hidden=True)
    if any("at" in sheet for sheets in sides.values() for sheet in sheets):
        lurker["at"] = [900, 900]
    lurker["unaware"] = any(sheet.get("unaware") for sheets in sides.values() for sheet in sheets)
    last = list(sides)[-1]
    lurking = plain | {"sides": sides | {last: [lurker, *sides[last]]}}
    return [table(each).fight for each in (lurking, plain)]


def seat_in(fight):
    return [fighter.index for fighter in fight.state.fighters if fighter.card.player][:1]


def sent_by(fight, line, by_player, seed):
    """The refusal, or the views at each die and at the end."""
    dice, sent, head = random.Random(seed), [], fight.history.head
    try:
        fight.act(line, Sender(seat_in(fight) if by_player else None))
        while fight.pending:
            need, fighters = fight.pending.need, fight.state.fighters
            value = need.options[0] if need.options else need.count * need.lowest
            if need.who >= len(fighters) or fighters[need.who].name != SECRET:
                sent.append(view(fight, seat_in(fight), log_after=head))
                rolled = sum(dice.randrange(need.sides) for _ in range(need.count))
                value = dice.choice(need.options) if need.options else value + rolled
            fight.answer({need.name: [str(value)]})
    except Refusal as refusal:
        return refusal.cause if by_player else "refused"
    return [*sent, *(view(fight, seat, log_after=head) for seat in (seat_in(fight), []))]


def pass_its_turns(fight):
    while view(fight, log_after=fight.history.head)["turn"] == SECRET:
        sent_by(fight, f"{SECRET} pass", False, 0)


@pytest.mark.parametrize("example", examples())
@pytest.mark.slow
def test_no_command_shows_a_hidden_fighter(example):
    (lurking, plain), dice = fights_of(example), random.Random(example)
    for number in range(COMMANDS):
        line = any_command(plain, dice) if plain.state.round else "start"
        by_player = bool(seat_in(plain)) and dice.random() < 0.3
        sent = [sent_by(fight, line, by_player, number) for fight in (lurking, plain)]
        if plain.state.won():  # that the fight is not over is told
            break
        assert_same(*sent, line)
        pass_its_turns(lurking)
    assert plain.history.head > 5
