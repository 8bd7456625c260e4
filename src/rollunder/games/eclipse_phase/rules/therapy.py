"""Psychotherapy: an hour for each point of stress, and then eight for each trauma."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from rollunder.core.fighter import DEAD
from rollunder.core.objection import Objection
from rollunder.games.eclipse_phase.rules.action import Action
from rollunder.games.eclipse_phase.rules.check import Check, bare_check, new_check
from rollunder.games.eclipse_phase.rules.fighter import Fighter
from rollunder.games.eclipse_phase.rules.healing import HOUR, end_if_decided, rest, rest_objections
from rollunder.games.eclipse_phase.rules.mind import ease, is_troubled
from rollunder.games.eclipse_phase.rules.rolls import passes
from rollunder.games.eclipse_phase.rules.skills import Rating, family_of, skill_key
from rollunder.games.eclipse_phase.rules.slots import during_fight, unfit
from rollunder.games.eclipse_phase.rules.state import State

_HOURS_FOR_A_TRAUMA: Final = 8
_FIELDS: Final = ("psychiatry", "psychology", "psychotherapy")
_FAMILIES: Final = ("medicine", "academics", "academic", "profession", "professional", *_FIELDS)


def therapy_skill(fighter: Fighter) -> Rating | None:
    """Its best of Medicine: Psychiatry, Academics: Psychology and Profession: Psychotherapy."""
    abilities = fighter.sheet.abilities
    best: Rating | None = None
    for name in abilities.listed:
        key = skill_key(name)
        if family_of(key) in _FAMILIES and any(field in key for field in _FIELDS):
            rating = abilities.skill(name)
            if best is None or rating.total > best.total:
                best = rating
    return best


@final
class Therapy(Action):
    """One session, whose hours pass for everyone. It treats stress, or with none left, a trauma."""

    def __init__(self, actor: i64, target: i64) -> None:
        super().__init__(actor)
        self.target = target
        self.hired_skill = 0  # of a therapist or an AI that is not on the table
        self.most_hours = 0  # for a session that treats only part of the stress
        self.bonus = 0

    def hours(self, patient: Fighter) -> int:
        stress: int = patient.stress
        return min(stress, self.most_hours or stress) if stress else _HOURS_FOR_A_TRAUMA

    def objections(self, state: State) -> list[Objection]:
        therapist, patient = state.fighters[self.actor], state.fighters[self.target]
        found = during_fight(state)
        if patient.status == DEAD:
            found.append(Objection("patient dead", whom=self.target))
        elif not is_troubled(patient):
            found.append(Objection("patient untroubled", whom=self.target))
        elif not patient.stress and 0 < self.most_hours < self.hours(patient):
            found.append(Objection("session too short", hours=self.hours(patient)))
        if not self.hired_skill:
            found += unfit(therapist)
            if self.actor == self.target or therapy_skill(therapist) is None:
                found.append(Objection("no therapist", whom=self.target))
        return found + rest_objections(state, self.hours(patient) * HOUR)

    def apply(self, state: State) -> None:
        therapist, patient = state.fighters[self.actor], state.fighters[self.target]
        hours, for_stress = self.hours(patient), patient.stress > 0
        end_if_decided(state)
        hired = self.hired_skill > 0
        state.tell("therapy", therapist, whom=patient.index, hours=hours, hired=hired)
        if not state.under_way():
            state.tell("rest", None, amount=hours, unit="hour")
            rest(state, hours * HOUR)
        if passes(state, "psychotherapy", therapist, self._check(state, therapist)):
            ease(state, patient, hours if for_stress else 0, 0 if for_stress else 1)

    def _check(self, state: State, therapist: Fighter) -> Check:
        if self.hired_skill:
            check = bare_check(state, Rating("the therapist's skill", self.hired_skill, []))
        else:
            untrained = therapist.sheet.abilities.times("cog", 1)
            check = new_check(state, therapist, therapy_skill(therapist) or untrained)
        check.add("referee", self.bonus)
        return check.capped(state.rules)
