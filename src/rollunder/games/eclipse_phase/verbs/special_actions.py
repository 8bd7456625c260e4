"""Ambushes, Moxie, holds, hazards, sleights and drugs."""

from __future__ import annotations

from functools import partial

from rollunder.commands.verb import Deed, Verb
from rollunder.core.battlefield import rounded
from rollunder.core.errors import Illegal, Malformed
from rollunder.core.fighter import NOBODY
from rollunder.core.targeting import is_foe
from rollunder.formats.schema import validate
from rollunder.games.eclipse_phase.gear_schema import BoostSchema, boost_table
from rollunder.games.eclipse_phase.rules import hazards, psi, stunts, surprise
from rollunder.games.eclipse_phase.rules.drugs import follow_boosts
from rollunder.games.eclipse_phase.rules.slots import unfit
from rollunder.games.eclipse_phase.rules.specials import set_alight
from rollunder.games.eclipse_phase.verbs.reading import (
    Command,
    Contested,
    free_verb,
    named_weapon,
    one_of,
    other_or_self,
)


def _ambush(command: Command) -> Deed:
    leader = command.actor
    targets = [other for other in command.state.fighters if is_foe(leader, other)]
    if command.more() and not command.ahead(["alert"])[1]:
        targets = command.fighters()
    alert = bool(command.accept("alert"))
    if not targets or any(target.side == leader.side for target in targets):
        raise Illegal("An ambush is laid for another side.")
    surprise.refuse_late_ambush(command.state)
    return Contested(partial(surprise.ambush, command.state, leader, targets, alert), unfit(leader))


def _moxie(command: Command) -> Deed:
    command.expect("first")
    surprise.refuse_vain_hurry(command.state, command.actor)
    return Contested(partial(surprise.hurry, command.state, command.actor), unfit(command.actor))


def _wield(command: Command) -> Deed:
    fighter = command.actor
    weapons = [named_weapon(command, lambda weapon: weapon.melee)]
    while command.accept("and"):
        weapons.append(named_weapon(command, lambda weapon: weapon.melee))
    if len(set(weapons)) < len(weapons) or not all(weapon.melee for weapon in weapons):
        raise Illegal("Name melee weapons, each once.")

    def do() -> None:
        fighter.extra_blades = len(weapons) - 1
        command.state.tell("wields", fighter, weapons=[weapon.name for weapon in weapons])

    return Contested(do, unfit(fighter))


def _release(command: Command) -> Deed:
    fighter, state = command.actor, command.state
    held = [state.fighters[fighter.holding].name] if fighter.holding != NOBODY else []
    at = one_of(command, [*fighter.sustained, *held], "hold or sustained sleight")

    def do() -> None:
        if at < len(fighter.sustained):
            state.tell("drops", fighter, sleight=fighter.sustained[at])
            fighter.sustained = fighter.sustained[:at] + fighter.sustained[at + 1 :]
        else:
            state.tell("lets-go", fighter, whom=fighter.holding)
            fighter.holding = NOBODY

    return Deed(do)


def _sleight(command: Command) -> stunts.UseSleight:
    own = command.actor.sheet.own_sleights
    at = one_of(command, [sleight["name"] for sleight in own], "sleight to use on oneself")
    return stunts.UseSleight(command.actor.index, own[at])


def _take(command: Command) -> stunts.TakeDrug:
    if command.ahead(["cover"])[1]:
        raise Malformed("'take' is for drugs. Say 'cover minor', 'moderate' or 'major'.")
    drugs = [*command.actor.card.spec.get("drugs", []), *boost_table()["drugs"].values()]
    known = {drug["name"]: drug for drug in reversed(drugs)}
    chosen = list(known.values())[command.name(list(known), "drug")]
    if chosen not in command.actor.card.spec.get("drugs", []):
        command.referee_only("a drug that is not on the sheet")
    return stunts.TakeDrug(command.actor.index, validate(BoostSchema, chosen).spec())


def _trigger(command: Command) -> Deed:
    fighter, spec = command.actor, command.actor.card.spec
    fitted = [*spec.get("implants", []), *spec.get("traits", [])]
    names = [entry["name"] for entry in fitted if entry.get("triggered")]
    name = names[one_of(command, names, "implant to trigger")]
    working = not command.accept("off")

    def do() -> None:
        others = tuple(other for other in fighter.triggered if other != name)
        fighter.triggered = (*others, name) if working else others
        command.state.tell("drug", fighter, drug=name, working=working)
        follow_boosts(command.state, fighter)

    return Contested(do, unfit(fighter))


def _fall(command: Command) -> Deed:
    metres = rounded(command.metres("the height"))
    if metres < 1:
        raise Illegal("A fall is of 1 m or more.")
    return Deed(partial(hazards.fall, command.state, command.actor, metres))


def _burn(command: Command) -> Deed:
    state, fighter = command.state, command.actor
    if not command.accept("off"):
        return Deed(partial(set_alight, state, fighter, False))
    return Deed(partial(hazards.put_out, state, fighter))


def _stress(command: Command) -> Deed:
    return Deed(partial(psi.take_stress, command.state, command.actor, command.whole("the stress")))


VERBS = (
    Verb(
        "escape",
        "NAME escape",
        "Try to break a hold.",
        lambda command: stunts.Escape(command.actor.index),
    ),
    Verb(
        "recover",
        "NAME recover",
        "Pick up a dropped weapon, as the quick action.",
        lambda command: stunts.Recover(command.actor.index),
    ),
    Verb(
        "smother",
        "NAME smother",
        "Lie on a live grenade.",
        lambda command: stunts.Smother(command.actor.index),
    ),
    Verb(
        "extinguish",
        "NAME extinguish [FIGHTER]",
        "Put out a fire.",
        lambda command: stunts.Extinguish(command.actor.index, other_or_self(command).index),
    ),
    Verb("sleight", "NAME sleight [SLEIGHT]", "Use a sleight on oneself.", _sleight),
    Verb("take", "NAME take DRUG", "Take a drug, as the quick action.", _take),
    free_verb("NAME trigger [IMPLANT] [off]", "Switch an implant on or off.", _trigger, "off"),
    free_verb("NAME release [FIGHTER | SLEIGHT]", "Let go of a hold or a sleight.", _release),
    free_verb("NAME wield WEAPON [and WEAPON ...]", "Hold several, to block.", _wield, "and"),
    free_verb("NAME moxie first", "Spend Moxie to go first in a phase.", _moxie, "first"),
    free_verb(
        "NAME ambush [TARGET [and TARGET ...]] [alert]",
        "Before the fight: that side tries for surprise.",
        _ambush,
        *("and", "alert"),
        for_players=False,
    ),
    free_verb("NAME fall METRES", "Falling damage.", _fall, for_players=False),
    free_verb("NAME burn [off]", "Catch fire, or stop burning.", _burn, "off", for_players=False),
    free_verb("NAME stress POINTS", "Stress from one event.", _stress, for_players=False),
)
