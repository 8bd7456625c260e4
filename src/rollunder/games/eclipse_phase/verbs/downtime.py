"""Medicine, and what is done between fights."""

from __future__ import annotations

from functools import partial

from rollunder.commands.verb import Deed, Verb
from rollunder.core.errors import Invalid
from rollunder.core.fighter import WAITING
from rollunder.core.game import Spec
from rollunder.games.eclipse_phase import carry_over
from rollunder.games.eclipse_phase.rules.damage import rejoin
from rollunder.games.eclipse_phase.rules.fighter import Fighter, new_fighter
from rollunder.games.eclipse_phase.rules.healing import (
    CARE,
    Aid,
    Operate,
    Wake,
    end_if_decided,
    in_the_fray,
)
from rollunder.games.eclipse_phase.rules.magazines import full
from rollunder.games.eclipse_phase.rules.specials import leave_to_referee
from rollunder.games.eclipse_phase.rules.state import State
from rollunder.games.eclipse_phase.verbs.orders import check_order
from rollunder.games.eclipse_phase.verbs.reading import (
    Command,
    Contested,
    catalog_of,
    free_verb,
    other_or_self,
)


def _patient(command: Command) -> Fighter:
    patient = other_or_self(command)
    command.must_know(patient)
    return patient


def _wake(command: Command) -> Wake:
    sleeper = command.fighter()
    command.must_know(sleeper)
    return Wake(command.actor.index, sleeper.index)


def _operate(is_repair: bool, command: Command) -> Operate:
    return Operate(command.actor.index, other_or_self(command).index, is_repair)


def _restock(command: Command) -> Deed:
    fighter = command.actor

    def do() -> None:
        fighter.ammo = full(fighter.sheet.weapons)
        fighter.armor_wear = (0,) * len(fighter.armor_wear)
        fighter.spray_age = 0
        command.state.tell("restock", fighter)

    return Contested(do, in_the_fray(command.state))


def _refresh(command: Command) -> Deed:
    fighter = command.actor
    command.accept("moxie")

    def do() -> None:
        fighter.moxie = fighter.sheet.moxie
        command.state.tell("refresh", fighter, left=fighter.moxie)

    return Deed(do)


def _care(command: Command) -> Deed:
    fighter, care = command.actor, command.expect(*CARE)

    def do() -> None:
        fighter.care = care
        command.state.tell("care", fighter, care=care)

    return Deed(do)


def _bandage(command: Command) -> Deed:
    patient = _patient(command)

    def do() -> None:
        patient.bandaged = patient.treated = True
        command.state.tell("bandage", patient)

    inert = [f"A nanobandage does nothing for {patient.name}."] if patient.sheet.synth else []
    return Contested(do, in_the_fray(command.state) + inert)


def _following_orders(state: State, old: Fighter, spec: Spec) -> Fighter:
    """Its fixed order is dropped if the new body cannot follow it."""
    new = new_fighter(old.index, spec, state.rules)
    try:
        check_order(state, new)
    except Invalid:
        leave_to_referee(state, old, f"the new body cannot follow '{new.card.order}', now dropped")
        tactics = {key: value for key, value in spec["tactics"].items() if key != "order"}
        return new_fighter(old.index, spec | {"tactics": tactics}, state.rules)
    return new


def _resleeve(command: Command) -> Deed:
    state, old = command.state, command.actor
    command.accept("into", "in")
    shelves = catalog_of(command)
    spec: Spec = carry_over.resleeved(
        carry_over.carry_over(old), command.phrase("a morph"), shelves
    )

    def do() -> None:
        end_if_decided(state)
        new = _following_orders(state, old, spec)
        new.side, new.x, new.y = old.side, old.x, old.y
        new.initiative, new.placed_at = old.initiative, old.placed_at
        new.initiative_base, new.passed = old.initiative_base, old.passed
        if old.status == WAITING:
            new.status = WAITING
        state.fighters[old.index] = new
        state.set_timers([timer for timer in state.timers if timer.who != old.index])
        state.tell("resleeve", new, morph=new.sheet.morph)
        rejoin(state, new)

    return Contested(do, in_the_fray(state))


VERBS = (
    Verb(
        "aid",
        "NAME aid [FIGHTER]",
        "First aid: a Medicine test heals 1d10 and a wound.",
        lambda command: Aid(command.actor.index, _patient(command).index),
    ),
    Verb(
        "wake",
        "NAME wake FIGHTER",
        "Bring round one whom a wound has knocked out.",
        _wake,
    ),
    free_verb(
        "NAME surgery [on] FIGHTER", "Operate.", partial(_operate, False), "on", for_players=False
    ),
    free_verb(
        "NAME repair [FIGHTER]", "Mend a synthmorph.", partial(_operate, True), for_players=False
    ),
    free_verb("NAME bandage [FIGHTER]", "Apply a nanobandage, for faster healing.", _bandage),
    free_verb(
        "NAME restock", "Fill every weapon and renew worn armor.", _restock, for_players=False
    ),
    free_verb(
        "NAME care good | poor | harsh",
        "The conditions of rest.",
        _care,
        *CARE,
        for_players=False,
    ),
    free_verb("NAME refresh", "Give back all Moxie.", _refresh, for_players=False),
    free_verb(
        "NAME resleeve [into] MORPH", "Move into a new body.", _resleeve, "into", for_players=False
    ),
)
