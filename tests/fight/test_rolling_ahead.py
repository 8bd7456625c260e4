"""Players roll their own dice for a round while someone else's die is awaited."""

import pytest

from rollunder.core.errors import Illegal
from tests.fight.real_dice import Page
from tests.support import table
from tests.web.playing import skirmish, trooper


@pytest.fixture
def resolving():
    party = [trooper("Ada", 1, dice="real"), trooper("Bo", 2, dice="real")]
    fight = table(skirmish(party, [trooper("Rex", 0, dice="real")]), typed=False)
    fight.play("dice initiative=1,1,1", "start", "Bo shoot Rex", "Ada shoot Rex", "Rex shoot Ada")
    Page(fight).say("go")
    return fight


def rolls_by(fight, name):
    return [roll["value"] for roll in fight.rolls() if roll["who"] == name][1:]


def test_dice_typed_out_of_turn_are_kept_for_their_own_rolls(resolving):
    Page(resolving, "Bo").fill({"attack": 11, "damage": 5})
    Page(resolving, "Ada").fill({"attack": 22, "damage": 6})
    assert resolving.json()["pending"]["who"] == "Rex"
    Page(resolving).fill({"Rex: attack": 90})
    assert resolving.fight.pending is None
    assert (rolls_by(resolving, "Bo"), rolls_by(resolving, "Ada")) == ([11, 5], [22, 6])


def test_a_player_who_rolls_ahead_is_shown_and_may_fill_only_its_own_rolls(resolving):
    bo = Page(resolving, "Bo")
    assert {label.partition(":")[0] for label in bo.dice.rows} == {"Bo"}
    others = [(row.need, "5") for row in Page(resolving, "Ada").dice.rows.values()]
    with pytest.raises(Illegal, match="not yours"):
        resolving.fight.fill(others, sender=bo.sender)


def test_leaving_the_rest_to_the_program_rolls_nobody_elses_dice(resolving):
    Page(resolving, "Bo").fill({}, rest=True)
    assert resolving.json()["pending"]["who"] == "Rex"
    Page(resolving).fill({"Rex: attack": 90})
    assert resolving.json()["pending"]["who"] == "Ada"
