"""The fight from which a player is advised can be played out, wherever the true one has got to."""

import pytest

from rollunder.analysis.opening import opening_of
from rollunder.core.dice import SeededDice
from rollunder.core.errors import Illegal
from rollunder.core.stream import seeded
from rollunder.fight.advice.question import question_for
from rollunder.fight.fight import Fight
from rollunder.fight.saving.history import History
from tests.support import encounter


def with_an_unseen_first_fighter(name, seed):
    """So that everyone else is renumbered. The rest of its side are players."""
    opening = opening_of(encounter(name).snapshot())
    about = {"system": opening.game.name, "setup": opening.setup, "title": name, "stated": {}}
    fight = Fight(History.begin(about, opening.restore(), seeded(seed).words()))
    first, *others = fight.state.fighters
    party = [one.name for one in others if one.side == first.side]
    lines = [f'"{one}" set {key} true' for one in party for key in ("player", "advice")]
    fight.act_together([f'"{first.name}" hide', f'"{others[-1].name}" set open sheet true', *lines])
    return fight


@pytest.mark.parametrize("name", ["pump-station", "silent-hauler", "convoy-ambush", "reactor-raid"])
@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.slow
def test_a_guess_can_be_played_out_at_every_turn_of_a_player(name, seed):
    fight, guessed = with_an_unseen_first_fighter(name, seed), 0
    while fight.state.round < 6 and not (fight.state.round and fight.state.decided()):
        fight.act("auto")
        try:
            question = question_for(fight, [fight.state.turn % len(fight.state.fighters)])
        except Illegal:  # it is no player's turn, or no foe is in view
            continue
        guess, guessed = question.snapshot.restore(), guessed + 1
        assert fight.game.has_a_say(guess, guess.fighters[question.actor])
        guess.dice = SeededDice(seeded(guessed))
        guess.keep_log()  # so that each action is checked as a command is
        fight.game.fight_out(guess, guess.round + 1)
        assert guess.decided() or guess.round > fight.state.round
    assert guessed
