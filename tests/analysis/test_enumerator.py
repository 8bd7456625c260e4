"""The dice that fall every way, tried on games small enough to work out by hand."""

import itertools
from collections import Counter
from fractions import Fraction

import pytest

from rollunder.analysis.chances import binned, interval, percent, with_tail
from rollunder.analysis.enumerator import (
    Allowance,
    EveryWay,
    TooMuchWork,
    ways_to_roll,
)
from tests.support import table


@pytest.fixture
def who():
    return table("airlock")["Ada"].raw


def chances(play, steps=10_000, seconds=60):
    dice, found = EveryWay(Allowance(steps, seconds), {}), Counter()
    while True:
        outcome = play(dice)
        found[outcome] += Fraction(dice.weight(), dice.total())
        if not dice.next_run():
            return found


@pytest.mark.parametrize(("count", "sides"), [(1, 1), (1, 10), (3, 6), (4, 3)])
def test_a_sum_has_as_many_ways_as_there_are_faces_that_make_it(count, sides):
    sums = Counter(map(sum, itertools.product(range(sides), repeat=count)))
    assert ways_to_roll(count, sides) == [sums[total] for total in sorted(sums)]


def test_a_roll_that_only_sometimes_happens_shares_out_the_chance_that_it_does(who):
    def two_dice_on_a_six(dice):
        return dice.roll("b", who, 2, 2, 10) if dice.roll("a", who, 1, 6, 0) == 6 else 0

    quarter = Fraction(1, 6) / 4
    expected = {0: Fraction(5, 6), 12: quarter, 13: 2 * quarter, 14: quarter}
    assert chances(two_dice_on_a_six) == expected


@pytest.mark.parametrize("lowest", [0, 1])
def test_a_percentile_reads_from_its_lowest_face(who, lowest):
    found = chances(lambda dice: dice.percentile("attack", who, lowest, None))
    assert found == dict.fromkeys(range(lowest, lowest + 100), Fraction(1, 100))


def test_a_choice_is_declined_whatever_tactics_advise(who):
    assert chances(lambda dice: dice.choose("moxie", who, ["no", "swap"], "swap")) == {"no": 1}


def test_a_huge_roll_is_given_up_before_it_is_worked_out(who):
    with pytest.raises(TooMuchWork):
        chances(lambda dice: dice.roll("damage", who, 100, 1_000, 0))


def test_the_clock_stops_work_that_the_count_of_steps_would_allow(who):
    with pytest.raises(TooMuchWork):
        chances(lambda dice: dice.roll("damage", who, 10, 100, 0), seconds=-1)


def test_the_interval_is_wilsons():
    assert interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert interval(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)
    assert interval(20, 20)[1] == 1


def test_a_percentage_never_rounds_to_impossible_or_certain():
    shown = map(percent, (0, 1e-9, Fraction(61, 100), 1 - 1e-9, 1))
    assert list(shown) == ["0%", "<0.1%", "61.0%", ">99.9%", "100%"]


def test_a_histogram_keeps_its_gaps_and_all_of_its_chance():
    assert binned({1: 0.25, 2: 0.25, 6: 0.5}, 3) == [("1-2", 0.5), ("3-4", 0), ("5-6", 0.5)]


def test_a_few_long_fights_share_the_last_bar():
    assert with_tail({1: 10, 2: 8, 40: 1, 100: 1}, 3) == [("1", 0.5), ("2", 0.4), ("later", 0.1)]
