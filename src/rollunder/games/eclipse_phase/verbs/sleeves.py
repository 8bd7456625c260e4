"""Changing bodies, splitting a sheet, and psychotherapy."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from rollunder.commands.verb import Deed
from rollunder.core.errors import Illegal, Invalid
from rollunder.core.fighter import DEAD
from rollunder.core.game import Catalog, Spec
from rollunder.core.names import fold
from rollunder.core.objection import Objection
from rollunder.formats.catalog_index import require
from rollunder.games.eclipse_phase import catalog, splitting
from rollunder.games.eclipse_phase.carry_over import carry_over, resume
from rollunder.games.eclipse_phase.ego_schema import AptitudesSchema
from rollunder.games.eclipse_phase.ego_workings import ask_for_free_bonus
from rollunder.games.eclipse_phase.resleeving import in_owned_morph, resleeved
from rollunder.games.eclipse_phase.rules.damage import rejoin
from rollunder.games.eclipse_phase.rules.fighter import Fighter, new_fighter
from rollunder.games.eclipse_phase.rules.resleeving import CIRCUMSTANCES, Resleeve
from rollunder.games.eclipse_phase.rules.skills import APTITUDES
from rollunder.games.eclipse_phase.rules.specials import leave_to_referee
from rollunder.games.eclipse_phase.rules.state import State
from rollunder.games.eclipse_phase.rules.therapy import Therapy
from rollunder.games.eclipse_phase.split_sheets import with_choices
from rollunder.games.eclipse_phase.verbs import reading
from rollunder.games.eclipse_phase.verbs.orders import check_order
from rollunder.games.eclipse_phase.verbs.reading import Command, referees_verb

_OF_THE_SHEET = ("choosing", "keeping", "bringing gear")
_AFTER_THE_MORPH = (*_OF_THE_SHEET, "untested", *CIRCUMSTANCES)
_APTITUDES = {name: name for name in APTITUDES} | AptitudesSchema.synonyms


def _aptitudes(command: Command) -> list[str]:
    """'WIL', or 'WIL and COG'."""
    found = [command.expect(*_APTITUDES)]
    while command.accept("and") or command.ahead(_APTITUDES)[1]:
        found.append(command.expect(*_APTITUDES))
    return [_APTITUDES[word] for word in found]


class _Asking(NamedTuple):
    """A resleeve, and then the question of the new morph's free bonus."""

    resleeve: Resleeve

    def objections(self, state: State, /) -> list[Objection]:
        return self.resleeve.objections(state)

    def apply(self, state: State, /) -> None:
        self.resleeve.apply(state)
        ask_for_free_bonus(state, state.fighters[self.resleeve.actor])


def _resleeve(command: Command) -> _Asking:
    command.accept("into", "in")
    morph = command.phrase("a morph", _AFTER_THE_MORPH)
    words: list[str] = []
    choices: list[str] = []
    bonus = 0
    while True:
        if (signed := command.signed()) is not None:
            command.referee_only("a modifier")
            bonus += signed
        elif word := command.accept(*_AFTER_THE_MORPH):
            words.append(word)
            if word == "choosing":
                choices += _aptitudes(command)
            elif word not in _OF_THE_SHEET:
                command.referee_only(f"'{word}'")
        else:
            break
    old = command.actor
    shelves = catalog.bundled() if command.by_player else reading.catalog_of(command)
    if "ego" in old.card.spec:
        spec = _in_another_body(old, morph, words, shelves)
        spec = with_choices(spec, choices) if choices else spec
    elif bonus or set(words) - {"untested"}:
        raise Illegal(f"That needs {old.name}'s ego apart from the morph. Say 'split' first.")
    else:
        spec = _with_the_same_totals(old, morph, shelves)
    action = Resleeve(old.index, _sleeved(command.state, old, spec))
    action.tested = "ego" in spec and "untested" not in words
    action.circumstances = [word for word in CIRCUMSTANCES if word in words]
    action.bonus = bonus
    return _Asking(action)


def _in_another_body(old: Fighter, morph: str, words: list[str], shelves: Catalog) -> Spec:
    """A morph that it owns comes before the catalog's of that name. A corpse is never kept."""
    sheet, alive = carry_over(old), old.status != DEAD
    owned = [fold(body["name"]) for body in sheet.get("morphs", ())]
    if "keeping" in words and not alive:
        raise Illegal(f"{old.name}'s {old.sheet.morph} is dead, and cannot be kept.")
    if fold(morph) not in owned:
        return resleeved(sheet, morph, shelves, keeping="keeping" in words)
    bringing = "bringing gear" in words or not alive
    position = owned.index(fold(morph))
    return in_owned_morph(sheet, position, shelves, keeping=alive, bringing_gear=bringing)


def _with_the_same_totals(old: Fighter, morph: str, shelves: Catalog) -> Spec:
    spec = resleeved(carry_over(old), morph, shelves)
    earlier = spec.pop("totals_in", old.sheet.morph)
    return spec if fold(earlier) == fold(spec["morph"]) else spec | {"totals_in": earlier}


def _sleeved(state: State, old: Fighter, spec: Spec) -> Fighter:
    """A fixed order is left off the new sheet if the new body cannot follow it."""
    try:
        check_order(state, new_fighter(old.index, spec, state.rules))
    except Invalid:
        del spec["tactics"]["order"]
    fighter = new_fighter(old.index, _with_initiative_moved(state, old, spec), state.rules)
    resume(fighter)
    return fighter


def _with_initiative_moved(state: State, old: Fighter, spec: Spec) -> Spec:
    """A stated Initiative keeps its lead over the one that INT and REF give."""
    if "ego" not in spec or "initiative" not in spec:
        return spec

    def derived(sheet: Spec) -> int:
        bare = {key: sheet[key] for key in sheet.keys() - {"initiative", "implants"}}
        return new_fighter(0, bare, state.rules).sheet.natural_initiative

    moved = spec["initiative"] + derived(spec) - derived(old.card.spec)
    return spec | {"initiative": max(0, moved)}


def _take_sheet(state: State, fighter: Fighter, spec: Spec) -> None:
    spec = _with_initiative_moved(state, fighter, spec)
    fighter.take_sheet(new_fighter(fighter.index, spec, state.rules))
    rejoin(state, fighter)


def _split(command: Command) -> Deed:
    state, fighter, shelves = command.state, command.actor, reading.catalog_of(command)
    sheet = fighter.card.spec
    if "ego" in sheet:
        raise Illegal(f"{fighter.name}'s sheet has its ego apart already.")
    if command.accept("from"):
        earlier = require(shelves, "morphs", command.phrase("a morph", ("choosing",)))["name"]
        sheet = sheet | {"totals_in": earlier if earlier != fighter.sheet.morph else None}
    choices = _aptitudes(command) if command.accept("choosing") else []
    spec, notes = splitting.split(sheet, choices, shelves)

    def do() -> None:
        _take_sheet(state, fighter, spec)
        morph = sheet.get("totals_in") or fighter.sheet.morph
        state.tell("split", fighter, morph=morph, ego=dict(fighter.sheet.abilities.ego))
        for note in notes:
            leave_to_referee(state, fighter, note)
        ask_for_free_bonus(state, fighter)

    return Deed(do)


def _assign(command: Command) -> Deed:
    fighter = command.actor
    if "ego" not in fighter.card.spec:
        raise Illegal(f"{fighter.name}'s sheet has final totals. Say 'split' first.")
    choices = [] if command.accept("none") else _aptitudes(command)
    spec = splitting.assigned(fighter.card.spec, choices)
    return Deed(partial(_take_bonus, command.state, fighter, spec))


def _take_bonus(state: State, fighter: Fighter, spec: Spec) -> None:
    state.tell("assigns", fighter, morph=fighter.sheet.morph, bonus=dict(spec["morph_bonus"]))
    _take_sheet(state, fighter, spec)


def _therapy(command: Command) -> Therapy:
    command.accept("on")
    for_self = not command.more() or command.ahead(("skill", "for"))[1]
    therapy = Therapy(command.actor.index, (command.actor if for_self else command.fighter()).index)
    while True:
        if (signed := command.signed()) is not None:
            therapy.bonus += signed
        elif command.accept("skill"):
            therapy.hired_skill = command.whole("the therapist's skill", 1)
        elif command.accept("for"):
            therapy.most_hours = command.whole("the hours", 1)
            command.accept("hours", "hour")
        else:
            return therapy


_RESLEEVE = referees_verb(
    "NAME resleeve [into] MORPH [choosing APTITUDE...] [keeping] [bringing gear] [untested] "
    "[CIRCUMSTANCE...] [+N | -N]",
    "Move into another body. A split sheet is worked out again, and tests Integration and "
    "Alienation.",
    _resleeve,
    *("into", *_AFTER_THE_MORPH),
)
_ASSIGN = referees_verb(
    "NAME assign APTITUDE... | none",
    "Choose where the morph's bonuses of the player's choice go.",
    _assign,
    *(*APTITUDES, "none"),
)
VERBS = (
    replace(_RESLEEVE, self_service=True),
    replace(_ASSIGN, self_service=True),
    referees_verb(
        "NAME split [from MORPH] [choosing APTITUDE...]",
        "Turn a sheet of final totals into an ego and a morph.",
        _split,
        *("from", "choosing", *APTITUDES),
    ),
    referees_verb(
        "NAME therapy [on] [FIGHTER] [skill N] [for N hours] [+N | -N]",
        "A session of psychotherapy, for stress or a trauma. 'skill' is a hired therapist's.",
        _therapy,
        *("on", "skill", "for", "hours"),
    ),
)
