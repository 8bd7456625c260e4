"""Well-formed commands of the whole chapter, at random, under random mixes of options."""

import random

import pytest

from rollunder.core.errors import Refusal
from rollunder.core.fighter import NOBODY, UP
from rollunder.core.snapshot import Snapshot, encode
from rollunder.games.eclipse_phase.game import GAME
from rollunder.games.eclipse_phase.setup_schema import PRESETS
from tests.support import table

WEAPONS = [
    *("submachine gun (proximity)", "heavy pistol (zap)", "shredder", "torch", "freezer"),
    *("plasma rifle", "laser pulser", "laser pulser stun", "agonizer", "seeker pistol"),
    *("frag grenade", "concussion grenade", "overload grenade", "knife", "shock baton"),
]
TRICKS = ["", "", "aim", "disarm", "knockback", "moxie swap", "then {other}", "timer 1", "burst"]
OTHERS = [
    *("delay", "defend", "full-aim {foe}", "suppress {foe} with submachine", "grapple {foe}"),
    *("escape", "smother", "throw back", "recover", "stand", "prone", "cover minor", "pass"),
    *("move toward {foe}", "sprint to {foe}", "take kick", "trigger", "aid {other}", "release"),
]
INTERRUPTIONS = [
    *("moxie first", "burn", "stress 7", "fall 3", "heal 30", "damage 14", "set status up"),
    *("effect odd -10 for 2 rounds", "swap with {other}", "defend", "pass", "restock anyway"),
]


def mixed_fight(dice):
    def fighter(name, x):
        return {
            "name": name,
            "player": x < 0,
            "morph": dice.choice(["Ghost", "Fury", "Synth", "Worker pod"]),
            "durability": 90,
            "wound_threshold": 9,
            "moxie": 3,
            "sleights": ["Psychic Stab"],
            "armor": ["armor vest", "ablative patches", "reactive coating"],
            "skills": {"psi assault": 60, "blades": 80, "unarmed combat": 80, "fray": 30},
            "aptitudes": {"coo": 70},
            "weapons": WEAPONS,
        } | ({"at": [x, dice.randint(0, 2)]} if mapped else {})

    mapped = dice.random() < 0.5
    rules = {key: value for key, value in PRESETS["revised"].items() if dice.random() < 0.5}
    sides = {
        "L": [fighter("Ada", -1), fighter("Bo", -4)],
        "R": [fighter("Cy", 1), fighter("Di", 4)],
    }
    encounter = {"system": "eclipse-phase", "rules": rules, "distance": 6, "sides": sides}
    return table(encounter, typed=False, seed=dice.randrange(1000)).play("start")


def any_command(dice, state):
    other, foe = (fighter.name for fighter in dice.sample(state.fighters, 2))
    if state.turn == NOBODY or dice.random() < 0.2:
        words = f"{dice.choice(state.fighters).name} {dice.choice(INTERRUPTIONS)}"
    elif dice.random() < 0.5:
        words = dice.choice(OTHERS)
    else:
        weapon = dice.choice(state.fighters[state.turn].sheet.weapons)
        verb = dice.choice(["strike", "charge"]) if weapon.melee else weapon.verb
        words = f'{verb} {{foe}} with "{weapon.name}" {dice.choice(TRICKS)}'
    return words.format(foe=foe, other=other)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.slow
def test_any_fight_can_be_copied_saved_and_told_and_the_turn_is_with_one_who_is_up(seed):
    dice = random.Random(seed)
    fight, done = mixed_fight(dice), 0
    for _ in range(120):
        try:
            fight.play(any_command(dice, fight.fight.state))
        except Refusal:
            continue
        done += 1
        state = fight.fight.state
        assert state.turn == NOBODY or state.fighters[state.turn].status == UP
        assert len(set(state.order)) == len(state.order)
        assert all(fighter.moxie >= 0 for fighter in state.fighters)
        assert encode(state.copy()) == encode(state)
    setup = {"rules": state.rules.chosen, "tables": {"modifiers": state.rules.modifiers}}
    assert encode(Snapshot.of(GAME, setup, state).restore()) == encode(state)
    assert done > 30
    assert len(fight.text(fight.seat("Ada"))) < len(fight.text())
