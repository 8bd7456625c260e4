"""Drugs setting in and wearing off."""

from __future__ import annotations

from typing import Any

from rollunder.games.eclipse_phase.rules.damage import rejoin
from rollunder.games.eclipse_phase.rules.fighter import Fighter
from rollunder.games.eclipse_phase.rules.records import DOSE_TURNS, Dose, Timer
from rollunder.games.eclipse_phase.rules.state import ROUND_SECONDS, State
from rollunder.games.eclipse_phase.rules.timers import start_for


def take_drug(state: State, fighter: Fighter, drug: dict[str, Any]) -> None:
    """A second dose does not add to the first: it makes it last anew."""
    onset: int = drug.get("onset", 0)
    working = any(dose.working and dose.drug["name"] == drug["name"] for dose in fighter.doses)
    others = [dose for dose in fighter.doses if dose.drug["name"] != drug["name"]]
    fighter.doses = (*others, Dose(drug, onset if working else 0, working))
    state.tell("takes", fighter, drug=drug["name"], seconds=0 if working else onset)
    if state.under_way():
        wait = 0 if working else onset
        for seconds in (wait, wait + drug.get("duration", 0)):
            if seconds:
                rounds = (seconds + ROUND_SECONDS - 1) // ROUND_SECONDS
                start_for(state, Timer(DOSE_TURNS, fighter.index), rounds)
    review_doses(state, fighter)


def age_doses(fighter: Fighter, seconds: int) -> None:
    fighter.doses = tuple([Dose(d.drug, d.age + seconds, d.working) for d in fighter.doses])


def review_doses(state: State, fighter: Fighter) -> None:
    kept: list[Dose] = []
    changed = False
    for dose in fighter.doses:
        if dose.worn_off():
            state.tell("drug", fighter, drug=dose.drug["name"], working=False)
            changed = True
        elif dose.set_in() and not dose.working:
            state.tell("drug", fighter, drug=dose.drug["name"], working=True)
            kept.append(Dose(dose.drug, dose.age, True))
            changed = True
        else:
            kept.append(dose)
    if changed:
        fighter.doses = tuple(kept)
        follow_boosts(state, fighter)


def follow_boosts(state: State, fighter: Fighter) -> None:
    fighter.rederive()
    rejoin(state, fighter)
