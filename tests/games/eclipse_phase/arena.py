"""Ada against Bo, and others if asked for, acting in the order listed."""

from tests.support import table

RIFLE = {
    "name": "rifle",
    "kind": "kinetic",
    "damage": "2d10+6",
    "modes": ["ss", "sa", "bf", "fa"],
    "ammo": 30,
    "ranges": [20, 40, 60, 80],
}
LASER = {"name": "laser", "kind": "beam", "damage": "2d10", "modes": ["sa", "ss"], "ammo": 10}
KNIFE = {"name": "knife", "kind": "melee", "skill": "blades", "damage": "1d10+2"}
SWORD = {"name": "sword", "kind": "melee", "skill": "blades", "damage": "2d10"}
STUNNER = {"name": "stunner", "kind": "beam", "damage": "1d10", "shock": True}
MIND = {"name": "lash", "kind": "psi", "damage": "1d10"}
ATTACK_SKILLS = [
    *(f"{kind} weapons" for kind in ("kinetic", "beam", "spray", "throwing", "seeker")),
    *("blades", "unarmed combat", "psi assault"),
]


def sheet(name, changes):
    """Attack skills 60, Fray 40, Durability 100 (so a wound threshold of 20), no armor."""
    skills = dict.fromkeys(ATTACK_SKILLS, 60) | {"fray": 40} | changes.get("skills", {})
    usual = {"name": name, "durability": 100, "weapons": [RIFLE]}
    whole = usual | changes | {"skills": {k: v for k, v in skills.items() if v is not None}}
    return {key: value for key, value in whole.items() if value is not None}


def unstarted(ada=None, bo=None, cy=None, di=None, **setup):
    others = {"Bo": bo or {}, "Cy": cy, "Di": di}
    raiders = [sheet(name, changes) for name, changes in others.items() if changes is not None]
    sides = {"Firewall": [sheet("Ada", ada or {})], "Raiders": raiders}
    return table({"system": "eclipse-phase", "sides": sides} | setup)


def arena(*fighters, **setup):
    fight = unstarted(*fighters, **setup)
    return fight.play(in_order(fight), "start")


def in_order(fight):
    """Initiative dice that put everyone standing in the order listed."""
    state = fight.fight.state
    dice = [9, 7, 5, 3] if state.rules.initiative_d10 else [90, 70, 50, 30]
    standing = sum(fighter.standing() for fighter in state.fighters)
    return "dice initiative=" + ",".join(map(str, dice[:standing]))


def armed(*weapons, **changes):
    return {"weapons": list(weapons)} | changes


def turn(fight):
    return fight.json()["turn"]


def passes(fight, count):
    """Who had each of the next slots, as initials."""
    initials = ""
    for _ in range(count):
        initials += turn(fight)[0]
        fight.play("pass")
    return initials


def needed(fight, roll="attack", at=-1):
    """The target number of a roll, whose listed modifiers must add up to it."""
    event = fight.rolls(roll)[at]
    assert sum(part["value"] for part in event["modifiers"]) == event["target"]
    return event["target"]


def sources(fight, roll="attack", at=-1):
    return {part["source"]: part["value"] for part in fight.rolls(roll)[at]["modifiers"][1:]}


def missing(fight, command):
    """The target number of one attack, which misses."""
    return needed(fight.play("dice attack=99", command))


def dodging(fight, command):
    """The target number of a defense, which fails."""
    fight.play("dice attack=1 defense=99 damage=2", command)
    return needed(fight, "defense")


def hit(fight, command, attack=50, damage=10, more=""):
    """One undefended hit. Gives the damage that Bo has afterward."""
    fight.play(f"dice attack={attack} defense=98 damage={damage} {more}", command)
    return fight["Bo"].damage
