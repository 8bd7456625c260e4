"""Where a walk first wakes someone, against looking at every few centimetres of it."""

import random

import pytest

from rollunder.core.moving import advance
from tests.awareness.deck import dozing, started
from tests.web.playing import agent


@pytest.mark.parametrize("seed", range(6))
def test_a_walk_stops_at_the_first_place_that_a_foe_can_see(seed):
    dice = random.Random(seed)

    def place(left, right):
        return [round(dice.uniform(left, right), 2), round(dice.uniform(0, 30), 2)]

    # A screen keeps the walker's start out of sight.
    walls = [[[4, -1], [4, 31]], *([place(8, 30), place(8, 30)] for _ in range(4))]
    foes = {f"Guard {number}": dozing(place(20, 30)) for number in range(2)}
    state = started(agent, foes, {"at": place(0, 3)}, map={"walls": walls}).fight.state.copy()
    (ada, *guards), field, goal = state.fighters, state.battlefield, (35, 15)
    path = field.path(ada.x, ada.y, *goal)
    steps = (step / 25 for step in range(int(path.length * 25)))
    first = next(
        (at for at in steps if any(field.in_sight(g.x, g.y, *path.point_at(at)) for g in guards)),
        path.length,
    )
    assert advance(state, ada, *goal, 1000) == pytest.approx(first, abs=0.1)
    assert [not guard.unaware for guard in guards] == [field.sees(ada, guard) for guard in guards]
    assert not state.lull()
