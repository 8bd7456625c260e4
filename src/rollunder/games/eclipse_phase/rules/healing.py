"""Rest, first aid, surgery and repair."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from rollunder.core import belongings, exposure
from rollunder.core.fighter import DEAD, NOBODY, REMOVED
from rollunder.core.objection import Objection
from rollunder.core.state import NO_SIDE
from rollunder.games.eclipse_phase.rules.action import Action
from rollunder.games.eclipse_phase.rules.actions import TargetedAction
from rollunder.games.eclipse_phase.rules.check import plain_check
from rollunder.games.eclipse_phase.rules.damage import bleeding, heal, rejoin, restate
from rollunder.games.eclipse_phase.rules.drugs import age_doses, review_doses
from rollunder.games.eclipse_phase.rules.fighter import Fighter
from rollunder.games.eclipse_phase.rules.hazards import bleed, put_out
from rollunder.games.eclipse_phase.rules.mind import heal_naturally
from rollunder.games.eclipse_phase.rules.reach import in_reach
from rollunder.games.eclipse_phase.rules.rolls import passes
from rollunder.games.eclipse_phase.rules.slots import during_fight, unfit
from rollunder.games.eclipse_phase.rules.state import ROUND_SECONDS, State
from rollunder.games.eclipse_phase.rules.swarms import EMP, is_scrambled
from rollunder.games.eclipse_phase.rules.turns import end
from rollunder.games.eclipse_phase.rules.upkeep import end_effect, lapse

HOUR: Final = 3600
DAY: Final = 86400
CARE: Final[dict[str, int]] = {"good": 1, "poor": 2, "harsh": 3}  # times as long to heal
# Hours for 1d10 damage, and for a wound.
_RATES: Final[dict[str, list[int]]] = {
    "none": [24, 168],
    "basic": [12, 72],
    "nanobandage": [2, 24],
    "medichines": [1, 12],
}


def rest(state: State, seconds: int) -> None:
    _run_timers(state, seconds // ROUND_SECONDS)
    for fighter in state.fighters:
        exposure.pass_time(state, fighter, seconds)
        if bleeding(state, fighter):
            bleed(state, fighter, seconds // ROUND_SECONDS)
        if fighter.status != DEAD and fighter.status != REMOVED:
            _recuperate(state, fighter, seconds)


def rest_objections(state: State, seconds: int) -> list[Objection]:
    """No player's character bleeds to death without a warning."""
    for fighter in state.fighters:
        rounds: int = fighter.sheet.death_rating - fighter.damage
        if fighter.card.player and bleeding(state, fighter) and rounds * ROUND_SECONDS <= seconds:
            return [Objection("would bleed out", whom=fighter.index, rounds=rounds)]
    return []


def set_care(state: State, fighter: Fighter, care: str) -> None:
    fighter.care = care
    state.tell("care", fighter, care=care)


def _run_timers(state: State, rounds: int) -> None:
    unbegun = 0 if state.round else 1  # before the start, timers count from round 1
    _bring_forward(state, rounds + unbegun)
    lapse(state, NOBODY)
    _bring_forward(state, -unbegun)


def _bring_forward(state: State, rounds: int) -> None:
    timers = [timer.copy() for timer in state.timers]
    for timer in timers:
        timer.round -= rounds
    state.set_timers(timers)


def _recuperate(state: State, fighter: Fighter, seconds: int) -> None:
    put_out(state, fighter)
    fighter.knocked_out = False
    fighter.since_hurt += seconds
    fighter.spray_age += seconds
    halves = fighter.spray_age // (DAY // 2)
    fighter.armor_wear = fighter.sheet.armor.worn(fighter.armor_wear, "spray", halves)
    fighter.spray_age %= DAY // 2
    age_doses(fighter, seconds)
    review_doses(state, fighter)
    restate(state, fighter)
    if fighter.status != DEAD:
        _mend(state, fighter, seconds)
        if not _is_beaten_enemy(state, fighter):
            heal_naturally(state, fighter, seconds)


def healing_kind(fighter: Fighter) -> str:
    """Its row of `_RATES`, or nothing if it does not heal by itself."""
    sheet = fighter.sheet
    if sheet.healing == "medichines":
        return sheet.healing
    if sheet.synth or sheet.bodiless:
        return ""
    return "nanobandage" if fighter.bandaged else sheet.healing


def _is_beaten_enemy(state: State, fighter: Fighter) -> bool:
    """One whose healing dice nobody at the table wants to roll."""
    players_teams = [state.team(other.side) for other in state.fighters if other.card.player]
    team = state.team(fighter.side)
    if not (state.ended or state.lulled) or team in players_teams:
        return False
    return bool(players_teams) or NO_SIDE < state.team(state.side_at_end) != team


def _mend(state: State, fighter: Fighter, seconds: int) -> None:
    """All damage heals before any wound. In harsh conditions no wound heals."""
    kind = healing_kind(fighter)
    if not kind:
        return
    slowness = HOUR * CARE[fighter.care]
    per_die, per_wound = _RATES[kind][0] * slowness, _RATES[kind][1] * slowness
    time: int = seconds + fighter.rested
    roll = state.dice.roll_unasked if _is_beaten_enemy(state, fighter) else state.dice.roll
    damage, wounds = 0, 0
    while damage < fighter.damage and time >= per_die:
        time -= per_die
        damage += roll("healing", fighter, 1, 10, 0)
    closing = damage >= fighter.damage and fighter.care != "harsh"
    if closing:
        wounds = min(int(fighter.wounds), time // per_wound)
        time -= wounds * per_wound
    if damage or wounds:
        heal(state, fighter, damage, wounds)
    fighter.rested = time if fighter.damage or (fighter.wounds and closing) else 0
    if not (fighter.damage or fighter.wounds):
        fighter.bandaged = False


def aid_helps(patient: Fighter) -> bool:
    """First aid helps once for each injury, and only within a day of it."""
    return not patient.treated and patient.since_hurt <= DAY


def patient_objections(patient: Fighter, repair: bool) -> list[Objection]:
    if patient.status == DEAD:
        return [Objection("patient dead", whom=patient.index)]
    if patient.sheet.synth != repair:
        code = "needs a repair" if patient.sheet.synth else "needs medicine"
        return [Objection(code, whom=patient.index)]
    hurt = patient.damage or patient.wounds or patient.knocked_out or is_scrambled(patient)
    return [] if hurt else [Objection("patient unhurt", whom=patient.index)]


def treat(state: State, medic: Fighter, patient: Fighter, treatment: str) -> None:
    """First aid and surgery each heal 1d10 and a wound, and stop bleeding."""
    _keep_the_win(state, patient)
    state.tell("treats", medic, whom=patient.index, treatment=treatment)
    check = plain_check(state, medic, medic.sheet.abilities.skill("medicine"))
    if passes(state, "medicine", medic, check):
        patient.treated = True
        patient.knocked_out = False
        heal(state, patient, state.dice.roll("healing", medic, 1, 10, 0), 1)


def end_if_decided(state: State) -> None:
    """End a fight that one side has won. That fixes the winner, whoever gets up afterward."""
    if state.under_way() and state.won():
        state.side_at_end = state.side_left()
        end(state)
        state.ended = True
        state.tell("end", None)


def _keep_the_win(state: State, patient: Fighter) -> None:
    """Tending one of the beaten does not start the fight again."""
    if state.team(patient.side) != state.team_left(False):
        end_if_decided(state)


def repair_hours(patient: Fighter) -> int:
    """2 for each 10 damage or part of it, and 8 for each wound."""
    return (patient.damage + 9) // 10 * 2 + patient.wounds * 8


def repair(state: State, mechanic: Fighter, patient: Fighter) -> None:
    """The hours that it takes pass for everyone, success or not, unless a fight is still on."""
    hours = repair_hours(patient)
    end_if_decided(state)
    state.tell("repairs", mechanic, whom=patient.index, hours=hours)
    hardware = mechanic.sheet.abilities.skill("hardware")
    check = plain_check(state, mechanic, hardware, "wounds to repair", -10 * patient.wounds)
    if passes(state, "hardware", mechanic, check):
        patient.knocked_out = False
        heal(state, patient, patient.damage, patient.wounds)
        if is_scrambled(patient):
            end_effect(state, patient, EMP)
    if hours and not state.under_way():
        state.tell("rest", None, amount=hours, unit="hour")
        rest(state, hours * HOUR)


def _out_of_reach(state: State, fighter: Fighter, other: Fighter) -> list[Objection]:
    far = state.in_turns() and not in_reach(state, fighter, other)
    return [Objection("patient out of reach", whom=other.index)] if far else []


@final
class Aid(TargetedAction):
    def own_objections(self, state: State, fighter: Fighter) -> list[Objection]:
        patient = state.fighters[self.target]
        found = patient_objections(patient, False) + _out_of_reach(state, fighter, patient)
        if not aid_helps(patient):
            found.append(Objection("aid given"))
        return found

    def perform(self, state: State, fighter: Fighter) -> None:
        treat(state, fighter, state.fighters[self.target], "first aid")


@final
class Wake(TargetedAction):
    def own_objections(self, state: State, fighter: Fighter) -> list[Objection]:
        patient = state.fighters[self.target]
        if not patient.knocked_out:
            return [Objection("cannot be woken", whom=self.target)]
        return _out_of_reach(state, fighter, patient)

    def perform(self, state: State, fighter: Fighter) -> None:
        _keep_the_win(state, state.fighters[self.target])
        state.tell("wakes", fighter, whom=self.target)
        state.fighters[self.target].knocked_out = False
        rejoin(state, state.fighters[self.target])


_BANDAGES: Final = ("nanobandages", "bandages")


@final
class Bandage(Action):
    """A nanobandage stops bleeding, and speeds up healing."""

    def __init__(self, actor: i64, target: i64) -> None:
        super().__init__(actor)
        self.target = target

    def objections(self, state: State) -> list[Objection]:
        found = during_fight(state)
        if state.fighters[self.target].sheet.synth:
            found.append(Objection("bandage on a synthmorph", whom=self.target))
        supplier, name = self._supply(state)
        return found + belongings.none_left(supplier, name)

    def _supply(self, state: State) -> tuple[Fighter, str]:
        """Whose bandage it is, the helper's or else the patient's, and what it is called."""
        both = [state.fighters[self.actor], state.fighters[self.target]]
        stocks = [(owner, name) for owner in both for name in _BANDAGES]
        for least in (1, 0):
            for owner, name in stocks:
                if belongings.count_of(owner, name) >= least:
                    return owner, name
        return stocks[0]

    def apply(self, state: State) -> None:
        patient = state.fighters[self.target]
        patient.bandaged = patient.treated = True
        state.tell("bandage", patient)
        supplier, name = self._supply(state)
        belongings.use_one(state, supplier, name)


@final
class Operate(Action):
    """Surgery or a repair, between fights."""

    def __init__(self, actor: i64, target: i64, is_repair: bool) -> None:
        super().__init__(actor)
        self.target = target
        self.is_repair = is_repair

    def objections(self, state: State) -> list[Objection]:
        patient = state.fighters[self.target]
        found = during_fight(state) + unfit(state.fighters[self.actor])
        found += patient_objections(patient, self.is_repair)
        if self.is_repair:
            found += rest_objections(state, repair_hours(patient) * HOUR)
        return found

    def apply(self, state: State) -> None:
        actor, patient = state.fighters[self.actor], state.fighters[self.target]
        if self.is_repair:
            repair(state, actor, patient)
        else:
            treat(state, actor, patient, "surgery")
