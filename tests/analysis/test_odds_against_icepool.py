"""Seeded random attacks, under each preset and under random mixes of options."""

import random

import pytest

from rollunder.analysis.odds import odds_of
from tests.analysis.oracle import PRESETS, QUICK, Attack, Oracle, Target
from tests.support import table

COVERS = ("none", "minor", "moderate", "major")
MODES = {
    "kinetic": ("single", "semi", "burst", "auto"),
    "beam": ("semi", "semi", "burst"),
    "melee": ("strike", "charge"),
    "psi": ("psi",),
}


def random_target(draw, name, kind):
    durability = draw.randrange(15, 46)
    return Target(
        name,
        draw.choice(["biomorph", "biomorph", "pod"] + ["synthmorph"] * (kind != "psi")),
        durability,
        draw.choice([0, draw.randrange(durability)]),
        draw.choice([0, 0, 1, 2, 7]),
        energy=draw.randrange(14),
        kinetic=draw.randrange(14),
        fray=draw.randrange(10, 96),
        som=draw.randrange(10, 31),
        wil=draw.randrange(10, 31),
        cover=draw.choice([0, 0, 1, 2, 3]),
    )


def random_attack(draw, rules):
    kind = draw.choice(["kinetic"] * 3 + ["beam"] * 3 + ["melee"] * 2 + ["psi"])
    mode, ranged = draw.choice(MODES[kind]), kind in ("kinetic", "beam")
    joins = {"semi": ["then"], "burst": ["then", "and"], "auto": ["and"]}.get(mode, [])
    joined = draw.choice(["", "", *joins])
    possible = {
        "dark": True,
        "aim": mode != "charge" and (ranged or not rules["strict_tricks"]),
        "called": kind != "psi",
        "shock": kind != "psi",
        "smartlink": ranged,
        "once": mode in ("semi", "burst") and not joined,
        "concentrate": kind == "beam" and mode == "semi" and not joined,
    }
    words = {word for word, fits in possible.items() if fits and draw.random() < 0.3}
    if "once" in words:
        words.discard("concentrate")
    if mode == "burst" and joined == "and":
        words.add("once")
    return Attack(
        kind,
        mode,
        joined,
        skill=draw.randrange(40, 111),
        wounds=draw.choice([0, 0, 1, 2]),
        som=draw.randrange(10, 31),
        dice=draw.choice([1, 1, 2]),
        constant=draw.randrange(7),
        ap=-draw.randrange(7),
        metres=draw.choice([2, 10, 11, 25, 60]) if ranged else 2,
        bonus=draw.choice([0, 0, 15, -10, 80]),
        ammo=draw.choice([30, 30, 30, 4]) if mode == "burst" and not joined else 30,
        words=frozenset(words),
    )


def encounter_for(rules, attack, targets):
    weapon = {"name": "arm", "kind": attack.kind, "skill": "arms", "ap": attack.ap}
    weapon |= {"damage": f"{attack.dice}d10+{attack.constant}"}
    weapon |= {flag: flag in attack.words for flag in ("shock", "smartlink")}
    if attack.kind in ("kinetic", "beam"):
        weapon |= {"modes": "ss sa bf fa", "ammo": attack.ammo, "ranges": [10, 25, 40, 60]}
    attacker = {"name": "Ada", "durability": 40, "wounds": attack.wounds, "weapons": [weapon]}
    attacker |= {"aptitudes": {"som": attack.som}, "skills": {"arms": attack.skill}}
    sheets = [
        {key: getattr(target, key) for key in ("name", "morph", "durability", "damage", "wounds")}
        | {"armor": f"{target.energy}/{target.kinetic}", "cover": COVERS[target.cover]}
        | {"aptitudes": {"som": target.som, "wil": target.wil}, "skills": {"fray": target.fray}}
        | {"melee_defense": "dodge"}
        for target in targets
    ]
    sides = {"Firewall": [attacker], "Raiders": sheets}
    return {"system": "eclipse-phase", "rules": rules, "distance": attack.metres, "sides": sides}


def command_for(attack, targets):
    names = f" {attack.joined} ".join(target.name for target in targets)
    shoots = attack.kind in ("kinetic", "beam")
    verb, mode = ("shoot", attack.mode) if shoots else (attack.mode, "")
    words = " ".join(sorted(attack.words - {"shock", "smartlink"}))
    return f"Ada {verb} {names} with arm {mode} {words} {attack.bonus:+d}"


@pytest.mark.parametrize("seed", range(14))
@pytest.mark.parametrize("preset", [*PRESETS, "mixed"])
@pytest.mark.slow
def test_odds_equal_an_independent_calculation(preset, seed):
    draw = random.Random(f"{preset} {seed}")
    mixed = {option: draw.choice(list(PRESETS.values()))[option] for option in QUICK}
    rules = PRESETS.get(preset, mixed)
    attack = random_attack(draw, rules)
    names = ("Bo", "Cy") if attack.joined else ("Bo",)
    targets = [random_target(draw, name, attack.kind) for name in names]
    fight = table(encounter_for(preset if preset in PRESETS else mixed, attack, targets)).fight

    odds = odds_of(fight.game, *fight.read(command_for(attack, targets)))

    assert odds.exact
    assert odds.targets == Oracle(rules, attack, targets).findings()
    for findings in odds.targets.values():
        assert sum(findings["damage"].values()) == sum(findings["wounds"].values()) == 1
