"""Medicine, and what is done between fights."""

from __future__ import annotations

from functools import partial

from rollunder.commands.verb import Deed
from rollunder.games.eclipse_phase.rules.downtime import Restock, refresh_moxie
from rollunder.games.eclipse_phase.rules.healing import CARE, Aid, Bandage, Operate, Wake, set_care
from rollunder.games.eclipse_phase.verbs import reading
from rollunder.games.eclipse_phase.verbs.reading import Command, free_verb, referees_verb, slot_verb


def _tend(action: type[Aid | Bandage], command: Command) -> Aid | Bandage:
    patient = reading.other_or_self(command)
    command.must_know(patient)
    return action(command.actor.index, patient.index)


def _wake(command: Command) -> Wake:
    sleeper = command.fighter()
    command.must_know(sleeper)
    return Wake(command.actor.index, sleeper.index)


def _operate(is_repair: bool, command: Command) -> Operate:
    return Operate(command.actor.index, reading.other_or_self(command).index, is_repair)


def _refresh(command: Command) -> Deed:
    command.accept("moxie")
    return Deed(partial(refresh_moxie, command.state, command.actor))


def _care(command: Command) -> Deed:
    return Deed(partial(set_care, command.state, command.actor, command.expect(*CARE)))


VERBS = (
    slot_verb(
        "NAME aid [FIGHTER]",
        "First aid: a Medicine test heals 1d10 and a wound.",
        partial(_tend, Aid),
    ),
    slot_verb("NAME wake FIGHTER", "Bring round one whom a wound has knocked out.", _wake),
    referees_verb("NAME surgery [on] FIGHTER", "Operate.", partial(_operate, False), "on"),
    referees_verb("NAME repair [FIGHTER]", "Mend a synthmorph.", partial(_operate, True)),
    free_verb(
        "NAME bandage [FIGHTER]",
        "Apply a nanobandage, for faster healing.",
        partial(_tend, Bandage),
    ),
    referees_verb("NAME restock", "Fill every weapon and renew worn armor.", reading.bare(Restock)),
    referees_verb("NAME care good | poor | harsh", "The conditions of rest.", _care, *CARE),
    referees_verb("NAME refresh", "Give back all Moxie.", _refresh),
)
