"""The attacks that are worth ranking, as commands."""

from __future__ import annotations

from rollunder.commands.words import quoted
from rollunder.games.eclipse_phase.rules.fighter import Fighter
from rollunder.games.eclipse_phase.rules.modifiers import beam_tricks
from rollunder.games.eclipse_phase.rules.state import State
from rollunder.games.eclipse_phase.rules.weapon import MODE_WORDS, SEMI, Weapon


def attack_commands(state: State, attacker: Fighter, target: Fighter) -> list[str]:
    """Some may prove out of range or short of rounds, which the rules say when they are read."""
    commands: list[str] = []
    for weapon in attacker.sheet.weapons:
        whom = f"{quoted(target.name)} with {quoted(weapon.name)}"
        for manner in _manners(state, weapon):
            commands += [f"{weapon.verb} {whom}{manner}{aim}" for aim in ("", " aim")]
            if weapon.melee:
                commands.append(f"charge {whom}{manner}")
    return commands


def _manners(state: State, weapon: Weapon) -> list[str]:
    modes = [f" {MODE_WORDS[mode]}" for mode in weapon.modes] if weapon.verb == "shoot" else [""]
    if SEMI in weapon.modes and beam_tricks(state, weapon) and not weapon.harmless:
        modes.append(" semi concentrate")
    if weapon.psi or weapon.harmless:
        return modes
    return [mode + trick for mode in modes for trick in ("", " called")]
