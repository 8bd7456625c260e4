"""The exact odds of two bursts, against two dice libraries that must give the same answer.

A Sentinel of the benchmark fight fires at a Veteran. A state is (hit, damage, wounds).
"""

import gc
import time
import warnings
from collections import Counter
from fractions import Fraction
from functools import cache, partial

import dyce
import icepool

from bench.rows import Row, milliseconds, side_by_side
from rollunder.analysis.odds import odds_of
from rollunder.fight.opening import open_fight

SKILL, HALF_FRAY, DURABILITY, THRESHOLD, ARMOR, CONSTANT = 60, 25, 40, 8, 10, 6
UNHURT = (False, 0, 0)
MISS = -99


def blow(attack, defense, wounds):
    """MISS, or what margin and armor add to the damage dice."""
    if attack > SKILL:
        return MISS
    margin, dodge = SKILL - attack, HALF_FRAY - 10 * wounds
    if (defense <= dodge or defense == 0) and max(dodge - defense, 0) >= margin:
        return MISS
    return _bonus(attack)


def _bonus(attack):
    margin = SKILL - attack
    return CONSTANT + (10 if margin >= 60 else 5 if margin >= 30 else 0) - ARMOR * bool(attack % 11)


def hurt(state, bonus, dice):
    if bonus == MISS:
        return state
    dealt = max(dice + bonus, 0)
    return True, state[1] + dealt, state[2] + (dealt > THRESHOLD)


def with_icepool():
    d100, dice = icepool.Die(range(100)), 3 @ icepool.Die(range(1, 11))
    blows = cache(lambda wounds: icepool.map(partial(blow, wounds=wounds), d100, d100))

    def burst(state):
        if state[1] >= DURABILITY:
            return state
        return icepool.map(partial(hurt, state), blows(state[2]), dice)

    return dict(icepool.Die([UNHURT]).map(burst, star=False).map(burst, star=False).items())


def with_dyce():
    d100, dice = dyce.H(100) - 1, 3 @ dyce.H(10)
    blows = cache(lambda wounds: d100.apply(partial(blow, wounds=wounds), d100))

    def burst(result):
        state = result.outcome
        if state[1] >= DURABILITY:
            return state
        return blows(state[2]).apply(partial(hurt, state), dice)

    return dict(dyce.expand(burst, dyce.expand(burst, dyce.H({UNHURT: 1}))))


def with_tuned_dyce():
    """Dodges are counted by arithmetic, and a burst's harm is worked out once for each wound."""
    dice = 3 @ dyce.H(10)

    @cache
    def harm(wounds):
        blows = Counter({MISS: 100 * (99 - SKILL)})
        for attack in range(SKILL + 1):
            dodges = max(0, HALF_FRAY - 10 * wounds - (SKILL - attack) + 1)
            blows[MISS] += dodges
            blows[_bonus(attack)] += 100 - dodges
        return dyce.H(blows).apply(partial(hurt, UNHURT), dice)

    def second(result):
        hit, damage, wounds = result.outcome
        if damage >= DURABILITY:
            return result.outcome
        return harm(wounds).apply(lambda more: (hit or more[0], damage + more[1], wounds + more[2]))

    return dict(dyce.expand(second, harm(0)))


def _findings(weights):
    """What Rollunder reports too, so that each is timed to the same finish."""
    total, damage, wounds = sum(weights.values()), Counter(), Counter()
    for state, weight in weights.items():
        damage[state[1]] += weight
        wounds[state[2]] += weight
    return {
        "hit": 1 - Fraction(weights[UNHURT], total),
        "damage": {value: Fraction(weight, total) for value, weight in damage.items() if weight},
        "wounds": {value: Fraction(weight, total) for value, weight in wounds.items() if weight},
    }


def _seconds(work, answers):
    gc.collect()
    began = time.process_time()
    answer = work()
    seconds = time.process_time() - began
    answers.append({key: answer[key] for key in ("hit", "damage", "wounds")})
    return seconds


def two_bursts():
    rivals = {"icepool": with_icepool, "dyce": with_dyce, "hand-tuned dyce": with_tuned_dyce}
    answers = []

    def ours():
        fight = open_fight("bench-4v4")  # anew, so that nothing is remembered
        state, action = fight.read("Sentinel 1 shoot Veteran 1 burst")
        return _seconds(lambda: odds_of(fight.game, state, action).targets["Veteran 1"], answers)

    def theirs(rival):
        return _seconds(lambda: _findings(rival()), answers)

    with warnings.catch_warnings(action="ignore"):  # dyce calls `expand` experimental
        own, *others = side_by_side(
            ours, *(partial(theirs, rival) for rival in rivals.values()), repeats=11
        )
    if any(answer != answers[0] for answer in answers):
        raise SystemExit("Unequal work: the odds differ.")
    return [
        Row(
            f"Exact odds of two bursts, cold, against {name}",
            milliseconds(own, other),
            own / other,
            most=1,
        )
        for name, other in zip(rivals, others, strict=True)
    ]
