"""Exact odds, against icepool given the rules afresh, and against the fight as it is played."""

import random
from collections import Counter
from fractions import Fraction

import icepool
import pytest

from rollunder.analysis.odds import FULL, Budget, odds_of
from rollunder.core.dice import SeededDice
from rollunder.core.errors import Refusal
from rollunder.core.stream import seeded
from tests.games.battlelords.kit import before_start, fire_blast, grenade, gun, started, sword, who
from tests.support import attack_commands, table

DEATHS_DOOR = -10


def odds(fight, command, budget=FULL):
    state, action = fight.fight.read(command)
    return odds_of(fight.fight.game, state, action, budget)


def random_case(seed):
    draw = random.Random(seed)
    return {
        "body": draw.randint(3, 14),
        "threshold": draw.randint(0, 3),
        "absorption": draw.randint(0, 5),
        "integrity": draw.choice([None, 1, 3]),
        "reduction": draw.randint(0, 2),
        "sides": draw.choice([3, 4, 6]),
        "chance": draw.randint(-5, 105),
        "laser": draw.random() < 0.3,
        "rof": draw.randint(2, 3),
    }


def target_of(case):
    armor = {key: case[key] for key in ("threshold", "absorption", "integrity")}
    return who("Bo", body_points=case["body"], armor=armor)


def weapon_of(case):
    return {"damage": f"1d{case['sides']}", "integrity_reduction": case["reduction"]}


class Reckoning:
    """States are (damage, absorption, integrity, critical, hit)."""

    def __init__(self, case):
        self.case = case
        integrity = 999 if case["integrity"] is None else case["integrity"]
        self.die = icepool.Die([(0, case["absorption"], integrity, False, False)])

    def lose(self, state, points):
        damage, absorption, integrity, critical, hit = state
        left = self.case["body"] - damage
        return damage + points, absorption, integrity, critical or 0 < left <= 4 * points, hit

    def struck(self, state, roll):
        damage, absorption, integrity, critical, hit = state
        if integrity > 0:
            if roll <= self.case["threshold"]:
                return state
            roll -= self.case["threshold"]
            soaked = 0 if self.case["laser"] else min(roll, absorption)
            roll, absorption = roll - soaked, absorption - soaked
            integrity = max(0, integrity - self.case["reduction"])
        return self.lose((damage, absorption, integrity, critical, hit), roll)

    def strikes(self, state, count):
        die = icepool.Die([state])
        for _ in range(count):
            die = icepool.map(self.struck, die, icepool.d(self.case["sides"]), star=False)
        return die

    def attack(self, outcomes):
        """`outcomes` gives a die of states for a target that is still up."""
        up = self.case["body"]
        self.die = self.die.map(lambda s: outcomes(s) if s[0] < up else s, star=False)

    def volley(self, rounds):
        hits = min(max(self.case["chance"], 1), 99)

        def outcomes(state):
            landed = icepool.d(rounds).map(lambda count: self.strikes((*state[:4], True), count))
            return icepool.Die([landed, icepool.Die([state])], times=[hits, 100 - hits])

        self.attack(outcomes)

    def findings(self):
        found, body = Counter(), self.case["body"]
        spread = Counter()
        for (damage, _, _, critical, hit), ways in self.die.items():
            chance = Fraction(ways, self.die.denominator())
            spread[damage] += chance
            facts = {"hit": hit, "critical": critical, "out": damage >= body}
            for key, holds in (facts | {"dead": body - damage <= DEATHS_DOOR}).items():
                found[key] += chance * holds
        return {**found, "damage": dict(spread)}


def agree(fight, command, reckoning):
    result = odds(fight, command)
    assert result.exact
    assert sum(result.targets["Bo"]["damage"].values()) == 1
    assert result.targets["Bo"] == reckoning.findings()


@pytest.mark.parametrize("seed", range(16))
def test_odds_of_shooting_equal_an_independent_calculation(seed):
    case = random_case(seed)
    rof = case["rof"]
    command, volleys = [
        ("shoot Bo", [1]),
        ("shoot Bo burst then shoot Bo single", [rof, 1]),
        ("shoot Bo burst then shoot Bo burst", [rof, rof]),
        ("shoot Bo auto", [rof, rof, 7 - 2 * rof if rof == 3 else rof]),
    ][seed % 4]
    kind = "laser" if case["laser"] else "gun"
    rifle = gun(kind=kind, accuracy=[case["chance"]] * 3, rof=rof, ammo=7, **weapon_of(case))
    reckoning = Reckoning(case)
    for rounds in volleys:
        reckoning.volley(rounds)
    agree(before_start(who("Al", rifle), target_of(case)), f"Al {command}", reckoning)


@pytest.mark.parametrize("seed", range(20, 25))
def test_odds_of_hand_fighting_equal_an_independent_calculation(seed):
    case = random_case(seed) | {"laser": False}
    reckoning = Reckoning(case)
    for _ in range(4):
        reckoning.volley(1)
    al = who("Al", sword(attack=case["chance"], attacks=5, **weapon_of(case)))
    agree(before_start(al, target_of(case)), "Al fight Bo strike parry", reckoning)


@pytest.mark.parametrize("seed", range(30, 34))
def test_odds_of_a_grenade_equal_an_independent_calculation(seed):
    case = random_case(seed) | {"laser": False}
    reckoning = Reckoning(case)

    def blast(state, roll):
        off = max(0, -(-(roll - 70) // 5))
        state = (*state[:4], not off)
        if off <= 1:
            return reckoning.strikes(state, 3).map(lambda s: reckoning.lose(s, 2), star=False)
        return reckoning.strikes(state, int(off <= 4))

    reckoning.attack(lambda state: icepool.d100.map(lambda roll: blast(state, roll)))
    rows = [{"up_to": 1, "fragments": 3, "concussion": 2}, {"up_to": 4, "fragments": 1}]
    al = who("Al", grenade(blast=rows, **weapon_of(case)), at=[0, 0])
    agree(before_start(al, target_of(case) | {"at": [10, 0]}), "Al throw at Bo", reckoning)


@pytest.mark.parametrize("seed", range(40, 43))
def test_odds_of_a_matrix_equal_an_independent_calculation(seed):
    case = random_case(seed) | {"laser": False, "reduction": 0}
    reckoning = Reckoning(case)
    damage = icepool.map(
        lambda save, roll: roll // (1 + (save <= 20)), icepool.d100, 4 @ icepool.d6
    )
    reckoning.attack(
        lambda state: damage.map(lambda roll: reckoning.struck((*state[:4], True), roll))
    )
    al = who("Al", matrices=[fire_blast(save="fire", seconds=5)], power_points=2)
    agree(before_start(al, target_of(case)), "Al generate Fire Blast at Bo", reckoning)


def crowd(**keys):
    rows = [{"up_to": 1, "fragments": 2, "concussion": "1d2"}, {"up_to": 4, "fragments": 1}]
    rifle = gun(rof=5, damage="1d4", integrity_reduction=1, malfunction=90)
    al = who("Al", rifle, grenade(blast=rows, damage="1d3"), at=[0, 0], body_points=2)
    armor = {"threshold": 1, "absorption": 1, "integrity": 1}
    foes = [who("Bo", at=[4, 0], body_points=3, armor=armor), who("Cy", at=[4, 1], body_points=2)]
    return started(al, foes, **keys)


@pytest.mark.parametrize(
    ("command", "rules"),
    [
        ("Al shoot Bo and Cy auto", None),
        ("Al throw at Bo then throw at Cy", None),
        ("Al throw at Cy then shoot Bo burst", None),
        ("Al move to -9,0 then throw at 4,4", None),
        ("Al shoot Bo burst", {"hit_locations": True}),
    ],
)
@pytest.mark.slow
def test_odds_agree_with_rounds_played_in_full(command, rules):
    fight, played = crowd(rules=rules), 2_000
    result = odds(fight, command)
    opening, counts = fight.play(command, "Bo pass", "Cy pass").fight.state, Counter()
    for number in range(played):
        state = opening.copy()
        state.dice = SeededDice(seeded(7, number))
        fight.fight.game.tactics_turn(state)
        for fighter in state.fighters:
            counts[fighter.name, "out"] += fighter.down()
            counts[fighter.name, "critical"] += fighter.criticals > 0
            counts[fighter.name, fighter.damage] += 1
    assert result.exact
    for name, found in result.targets.items():
        assert sum(found["damage"].values()) == 1
        for key, chance in (
            {"out": found["out"], "critical": found["critical"]} | found["damage"]
        ).items():
            error = (chance * (1 - chance) / played) ** 0.5
            assert abs(counts[name, key] / played - chance) <= 4 * error + 1 / played
    assert all(counts[name, 0] == played for name in {"Al", "Bo", "Cy"} - set(result.targets))


def test_sampled_odds_agree_with_exact_ones():
    fight, command = crowd(), "Al shoot Bo burst then shoot Bo burst"
    exact, sampled = odds(fight, command), odds(fight, command, Budget(1, 2_048, 600))
    assert not sampled.exact
    for key in ("hit", "out", "critical"):
        assert abs(sampled.targets["Bo"][key] - exact.targets["Bo"][key]) < 2 * sampled.error


def test_odds_refuse_what_is_no_attack_or_against_the_rules():
    fight = before_start(who("Al", gun(rof=1)), who("Bo"))
    with pytest.raises(Refusal, match="for an attack"):
        odds(fight, "Al reload")
    with pytest.raises(Refusal, match="ROF 1"):
        odds(fight, "Al shoot Bo burst")


@pytest.mark.parametrize("example", ["showdown", "cantina-brawl", "convoy-ambush", "reactor-raid"])
def test_every_attack_offered_for_ranking_is_legal(example):
    fight = table(example, typed=False).play("start", "auto round", "round")
    state, offered = fight.fight.state, 0
    standing = [fighter for fighter in state.fighters if fighter.standing()]
    for attacker in standing:
        for target in (other for other in standing if other.side != attacker.side):
            for command in attack_commands(fight.fight, attacker, target):
                copy, action = fight.fight.read(f'"{attacker.name}" {command}')
                assert action.objections(copy) == []
                offered += 1
    assert offered or state.decided()


@pytest.mark.parametrize("seed", range(50, 54))
@pytest.mark.slow
def test_odds_of_a_spray_on_full_auto_equal_an_independent_calculation(seed):
    """A burst is fired while either target is up, and strikes both, up or not."""
    case = random_case(seed) | {"body": 3, "sides": 3, "threshold": 1, "absorption": 1}
    reckoning = Reckoning(case)

    def share(state, chance):
        landed = icepool.d2.map(lambda count: reckoning.strikes((*state[:4], True), count))
        return icepool.Die([landed, icepool.Die([state])], times=[chance, 100 - chance])

    def burst(bo, cy):
        return icepool.tupleize(share(bo, 70), share(cy, 50)) if min(bo[0], cy[0]) < 3 else (bo, cy)

    both = icepool.tupleize(reckoning.die, reckoning.die).map(burst, star=True, repeat=3)
    kind = "laser" if case["laser"] else "gun"
    al = who("Al", gun(kind=kind, accuracy=[70] * 3, rof=5, **weapon_of(case)))
    fight = before_start(al, [target_of(case), target_of(case) | {"name": "Cy"}])
    result = odds(fight, "Al shoot Bo and Cy auto")
    for at, name in enumerate(("Bo", "Cy")):
        reckoning.die = both.marginals[at]
        assert result.targets[name] == reckoning.findings()


def test_odds_of_a_machine_gun_sprayed_on_full_auto_are_exact_in_few_steps():
    armor = {"threshold": 3, "absorption": 8, "integrity": 10}
    foes = [who(name, body_points=18, armor=armor) for name in ("Bo", "Cy")]
    fight = before_start(who("Al", gun(rof=7, damage="2d4", integrity_reduction=1)), foes)
    assert odds(fight, "Al shoot Bo and Cy auto apart 2", Budget(60_000, 1, 600)).exact
