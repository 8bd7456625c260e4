"""What friends do for each other when a fight is over."""

from __future__ import annotations

from collections.abc import Sequence

from rollunder.core.fighter import UP
from rollunder.games.eclipse_phase.rules.check import plain_check
from rollunder.games.eclipse_phase.rules.fighter import Fighter
from rollunder.games.eclipse_phase.rules.healing import Aid
from rollunder.games.eclipse_phase.rules.state import State


def give_first_aid(state: State, friends: Sequence[Fighter]) -> None:
    """The best medic who is up tries once for each patient whom it could help."""

    def medicine(medic: Fighter) -> int:
        return plain_check(state, medic, medic.sheet.abilities.skill("medicine")).total

    for patient in friends:
        medics = [
            medic
            for medic in friends
            if medic.status == UP and not Aid(medic.index, patient.index).objections(state)
        ]
        if medics:
            Aid(max(medics, key=medicine).index, patient.index).apply(state)
