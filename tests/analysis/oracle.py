"""Eclipse Phase attacks worked out with icepool, from the rules' text and none of their code."""

import math
from collections import namedtuple
from dataclasses import dataclass
from fractions import Fraction
from functools import cache

import icepool

D100 = icepool.Die(range(100))
QUICK = {
    "margin": "under",
    "opposed": "higher-margin",
    "modifier_cap": "none",
    "wounds": "single",
    "wound_effects": False,
    "shock": "simple",
    "switch_target": 0,
    "strict_tricks": False,
    "full_auto": "1d10+10",
    "critical_failure": "99",
    "initiative": "once",
}
BOOK = QUICK | {
    "opposed": "higher-roll",
    "modifier_cap": 60,
    "wounds": "multiple",
    "wound_effects": True,
    "shock": "book",
    "switch_target": -20,
    "strict_tricks": True,
    "critical_failure": "doubles",
    "initiative": "each-round",
}
PRESETS = {"quick": QUICK, "book": BOOK, "revised": BOOK | {"margin": "roll", "full_auto": "3d10"}}


@dataclass(frozen=True)
class Target:
    name: str
    morph: str
    durability: int
    damage: int
    wounds: int
    energy: int
    kinetic: int
    fray: int
    som: int
    wil: int
    cover: int


@dataclass(frozen=True)
class Attack:
    """`mode` is a fire mode, or strike, charge or psi. `joined` is 'and', 'then' or ''."""

    kind: str
    mode: str
    joined: str
    skill: int
    wounds: int
    som: int
    dice: int
    constant: int
    ap: int
    metres: int
    bonus: int
    ammo: int
    words: frozenset  # aim, called, once, concentrate, dark; and the flags shock, smartlink


@dataclass(frozen=True, order=True)
class Body:
    """What has become of a target. Not a tuple, or icepool would look for dice inside it."""

    damage: int
    wounds: int
    hit: bool = False
    knocked_out: bool = False
    prone: bool = False
    stunned: bool = False
    shocked: bool = False

    def but(self, **changes):
        return Body(**(vars(self) | changes))


Shot = namedtuple("Shot", "modifier extra_dice extra multiplied")
MISSED = -1


def succeeds(roll, target):
    return roll == 0 or (roll <= target and roll != 99)


def after(die, then):
    return die.map(then, star=False)


class Oracle:
    def __init__(self, rules, attack, targets):
        self.rules, self.attack, self.targets = rules, attack, targets
        self.ranged = attack.kind in ("kinetic", "beam")
        self.blows, self.struck = cache(self.blows), cache(self.struck)
        self.hurt = cache(self.hurt)

    def capped(self, modifiers):
        cap = self.rules["modifier_cap"]
        return modifiers if cap == "none" else max(-cap, min(cap, modifiers))

    def margin(self, roll, target):
        return roll if self.rules["margin"] == "roll" else max(target - roll, 0)

    def penalty(self, target, body):
        ignored = self.rules["wound_effects"] and target.morph == "synthmorph"
        return -10 * max(body.wounds - ignored, 0) - 30 * body.shocked

    def attack_number(self, target, body, shot):
        attack, words = self.attack, self.attack.words
        total = attack.bonus + shot.modifier - 10 * attack.wounds - 20 * ("dark" in words)
        total += 10 * (("aim" in words) + ("smartlink" in words) - ("called" in words))
        if self.ranged:
            total -= 10 * sum(attack.metres > limit for limit in (10, 25, 40)) + 10 * target.cover
            total += 10 * (attack.metres <= 2) - 10 * (body.prone and attack.metres >= 10)
        return attack.skill + self.capped(total - 10 * (attack.mode == "charge"))

    def defense_number(self, target, body):
        if body.stunned or self.is_out(target, body):
            return None
        if self.attack.kind == "psi":
            pod = 30 * (target.morph == "pod")
            return 2 * target.wil + self.capped(self.penalty(target, body) + pod)
        return target.fray // (2 if self.ranged else 1) + self.capped(self.penalty(target, body))

    def is_out(self, target, body):
        return body.knocked_out or body.damage >= target.durability

    def blow(self, roll, number, dodge, defense):
        """MISSED, or the margin's bonus, plus one if armor is ignored."""
        if not succeeds(roll, number):
            return MISSED
        margin = self.margin(roll, number)
        if defense is not None and succeeds(dodge, defense):
            if self.rules["opposed"] == "higher-roll":
                if (roll % 11 == 0, roll) <= (dodge % 11 == 0, dodge):
                    return MISSED
            elif margin <= self.margin(dodge, defense):
                return MISSED
        bare = roll % 11 == 0 or ("called" in self.attack.words and margin >= 30)
        return (10 if margin >= 60 else 5 if margin >= 30 else 0) + bare

    def blows(self, number, defense, roll=None):
        rolls = range(100) if roll is None else [roll]
        return icepool.Die(
            [self.blow(one, number, dodge, defense) for one in rolls for dodge in range(100)]
        )

    def shoot(self, target, body, shot, roll=None):
        number, defense = self.attack_number(target, body, shot), self.defense_number(target, body)
        return after(
            self.blows(number, defense, roll),
            lambda blow: body if blow == MISSED else self.struck(target, body, shot, blow),
        )

    def struck(self, target, body, shot, blow):
        body = body.but(hit=True)
        if "shock" not in self.attack.words or target.morph == "synthmorph":
            return self.damaged(target, body, shot, blow, False)
        number = target.durability - body.damage + target.energy
        if self.rules["shock"] == "book":
            return after(D100, lambda roll: succeeds(roll, number)).if_else(
                self.damaged(target, body.but(shocked=True), shot, blow, True),
                self.damaged(
                    target, body.but(shocked=True, stunned=True, prone=True), shot, blow, False
                ),
            )
        return after(D100, lambda roll: not succeeds(roll, number) and roll - number >= 10).if_else(
            self.damaged(target, body.but(stunned=True), shot, blow, False),
            self.damaged(target, body, shot, blow, False),
        )

    def damaged(self, target, body, shot, blow, halved):
        attack = self.attack
        rating = {"beam": target.energy, "psi": 0}.get(attack.kind, target.kinetic)
        armor = 0 if blow % 5 else max(rating + attack.ap, 0)

        def past_armor(dice):
            value = (
                dice + attack.constant + shot.extra + (attack.kind == "melee") * attack.som // 10
            )
            value = (math.ceil(value * 1.5) if shot.multiplied else value) + blow - blow % 5
            return max((math.ceil(value / 2) if halved else value) - armor, 0)

        dealt = after((attack.dice + shot.extra_dice) @ icepool.d10, past_armor)
        return after(dealt, lambda amount: self.hurt(target, body, amount))

    def hurt(self, target, body, amount):
        threshold = math.ceil(target.durability / 5)
        wounds = amount // threshold if self.rules["wounds"] == "multiple" else amount > threshold
        body = body.but(damage=body.damage + amount, wounds=body.wounds + wounds)
        if (
            not (self.rules["wound_effects"] and wounds)
            or self.is_out(target, body)
            or body.stunned
        ):
            return body
        number = 3 * target.som + self.capped(self.penalty(target, body))
        holds = icepool.Die([succeeds(roll, number) for roll in range(100)])
        fallen = holds.if_else(body, body.but(prone=True))
        if wounds < 2:
            return fallen
        return holds.if_else(fallen, after(fallen, lambda down: down.but(knocked_out=True)))

    def plain_shot(self):
        mode = self.attack.mode
        if self.attack.joined == "and":
            return Shot(0, 0, 0, False)
        if mode == "auto":
            return (
                Shot(0, 3, 0, False) if self.rules["full_auto"] == "3d10" else Shot(0, 1, 10, False)
            )
        return Shot(0, int(mode in ("burst", "charge")), 0, False)

    def attacks(self):
        attack = self.attack
        twice = attack.mode in ("semi", "burst") and "once" not in attack.words
        return 2 if twice and attack.ammo >= (6 if attack.mode == "burst" else 2) else 1

    def at_one(self, target):
        shot, fresh = self.plain_shot(), Body(target.damage, target.wounds)
        concentrated = "concentrate" in self.attack.words
        first = self.shoot(target, fresh, shot._replace(multiplied=concentrated))

        def second(body):
            if self.is_out(target, body) or (concentrated and body.hit):
                return body
            sweep = self.attack.kind == "beam" and self.attack.mode == "semi" and not body.hit
            return self.shoot(target, body, shot._replace(modifier=10 * sweep))

        return first if self.attacks() == 1 else after(first, second)

    def one_then_another(self, one, other):
        shot, fresh = self.plain_shot(), Body(other.damage, other.wounds)
        first = self.shoot(one, Body(one.damage, one.wounds), shot)
        sweeps = self.attack.kind == "beam" and self.attack.mode == "semi"
        sweeps = sweeps and not self.rules["strict_tricks"]

        def second(hit):
            modifier = self.rules["switch_target"] + 10 * (sweeps and not hit)
            return self.shoot(other, fresh, shot._replace(modifier=modifier))

        if self.attacks() == 1:
            return first, icepool.Die([fresh])
        return first, after(after(first, lambda body: body.hit), second)

    def findings(self):
        """A spread is one attack here, so that each target's odds stand alone."""
        if self.attack.joined == "then":
            ends = self.one_then_another(*self.targets)
        else:
            ends = map(self.at_one, self.targets)
        return {t.name: self.report(t, end) for t, end in zip(self.targets, ends, strict=True)}

    def report(self, target, ends):
        def spread(of):
            die = after(ends, of)
            return {value: Fraction(ways, die.denominator()) for value, ways in die.items()}

        fatal = math.ceil(target.durability * (2 if target.morph == "synthmorph" else 1.5))
        chances = {
            "hit": lambda body: body.hit,
            "out": lambda body: self.is_out(target, body),
            "dead": lambda body: body.damage >= fatal,
            "stunned": lambda body: body.stunned and not self.is_out(target, body),
        }
        return {name: spread(of).get(True, 0) for name, of in chances.items()} | {
            "damage": spread(lambda body: body.damage - target.damage),
            "wounds": spread(lambda body: body.wounds - target.wounds),
        }
