"""Ambushes, Moxie, holds, hazards, sleights and drugs."""

from __future__ import annotations

from functools import partial

from rollunder.commands.verb import Deed
from rollunder.core.battlefield import rounded
from rollunder.core.belongings import UNCOUNTED, count_of
from rollunder.core.errors import Illegal, Malformed, Waivable
from rollunder.core.fighter import NOBODY
from rollunder.core.gravity import is_weightless
from rollunder.core.targeting import is_foe
from rollunder.formats.schema import validate
from rollunder.games.eclipse_phase.gear_schema import BoostSchema, boost_table
from rollunder.games.eclipse_phase.rules import free_actions, hazards, psi, stunts
from rollunder.games.eclipse_phase.rules.specials import set_alight
from rollunder.games.eclipse_phase.rules.surprise import Ambush, GoFirst
from rollunder.games.eclipse_phase.verbs import reading
from rollunder.games.eclipse_phase.verbs.reading import Command, bare, free_verb, slot_verb


def _ambush(command: Command) -> Ambush:
    targets = [
        other for other in command.state.fighters if is_foe(command.state, command.actor, other)
    ]
    targets = [other for other in targets if not other.unaware] or targets
    if command.more() and not command.ahead(["alert"])[1]:
        targets = command.fighters()
    return Ambush(command.actor.index, reading.indexes(targets), bool(command.accept("alert")))


def _moxie(command: Command) -> GoFirst:
    command.expect("first")
    return GoFirst(command.actor.index)


def _wield(command: Command) -> free_actions.Wield:
    weapons = [reading.named_weapon(command, lambda weapon: weapon.melee)]
    while command.accept("and"):
        weapons.append(reading.named_weapon(command, lambda weapon: weapon.melee))
    return free_actions.Wield(command.actor.index, weapons)


def _release(command: Command) -> free_actions.DropSleight | free_actions.LetGo:
    fighter, sleights = command.actor, command.actor.sustained
    held = [command.state.fighters[fighter.holding].name] if fighter.holding != NOBODY else []
    at = reading.one_of(command, [*sleights, *held], "hold or sustained sleight")
    if at < len(sleights):
        return free_actions.DropSleight(fighter.index, sleights[at])
    return free_actions.LetGo(fighter.index)


def _extinguish(command: Command) -> stunts.Extinguish:
    return stunts.Extinguish(command.actor.index, reading.other_or_self(command).index)


def _sleight(command: Command) -> stunts.UseSleight:
    own = command.actor.sheet.own_sleights
    at = reading.one_of(command, [sleight["name"] for sleight in own], "sleight to use on oneself")
    return stunts.UseSleight(command.actor.index, own[at])


def _take(command: Command) -> stunts.TakeDrug:
    if command.ahead(["cover"])[1]:
        raise Malformed("'take' is for drugs. Say 'cover minor', 'moderate' or 'major'.")
    drugs = [*command.actor.card.spec.get("drugs", []), *boost_table()["drugs"].values()]
    known = {drug["name"]: drug for drug in reversed(drugs)}
    chosen = list(known.values())[command.name(list(known), "drug")]
    counted = count_of(command.actor, chosen["name"]) != UNCOUNTED
    if not counted and chosen not in command.actor.card.spec.get("drugs", []):
        command.referee_only("a drug that is not on the sheet")
    return stunts.TakeDrug(command.actor.index, validate(BoostSchema, chosen).spec())


def _trigger(command: Command) -> free_actions.Trigger:
    names = free_actions.switchable(command.actor)
    name = names[reading.one_of(command, names, "implant to trigger")]
    return free_actions.Trigger(command.actor.index, name, on=not command.accept("off"))


def _fall(command: Command) -> Deed:
    metres = rounded(command.metres("the height"))
    if metres < 1:
        raise Illegal("A fall is of 1 m or more.")
    if is_weightless(command.state.battlefield, command.actor) and not command.waived:
        raise Waivable("Nobody falls in microgravity.")
    return Deed(partial(hazards.fall, command.state, command.actor, metres))


def _burn(command: Command) -> Deed:
    state, fighter = command.state, command.actor
    if not command.accept("off"):
        return Deed(partial(set_alight, state, fighter, False))
    return Deed(partial(hazards.put_out, state, fighter))


def _stress(command: Command) -> Deed:
    state, fighter, dice = command.state, command.actor, command.dice("the stress")
    return Deed(partial(psi.roll_stress, state, fighter, dice))


VERBS = (
    slot_verb("NAME escape", "Try to break a hold.", bare(stunts.Escape)),
    slot_verb(
        "NAME recover", "Pick up a dropped weapon, as the quick action.", bare(stunts.Recover)
    ),
    slot_verb("NAME smother", "Lie on a live grenade.", bare(stunts.Smother)),
    slot_verb("NAME extinguish [FIGHTER]", "Put out a fire.", _extinguish),
    slot_verb("NAME sleight [SLEIGHT]", "Use a sleight on oneself.", _sleight),
    slot_verb("NAME take DRUG", "Take a drug, as the quick action.", _take),
    free_verb("NAME trigger [IMPLANT] [off]", "Switch an implant on or off.", _trigger, "off"),
    free_verb("NAME release [FIGHTER | SLEIGHT]", "Let go of a hold or a sleight.", _release),
    free_verb("NAME wield WEAPON [and WEAPON ...]", "Hold several, to block.", _wield, "and"),
    free_verb("NAME moxie first", "Spend Moxie to go first in a phase.", _moxie, "first"),
    reading.referees_verb(
        "NAME ambush [TARGET [and TARGET ...]] [alert]",
        "Before the fight: that side tries for surprise.",
        _ambush,
        "and",
        "alert",
    ),
    reading.referees_verb("NAME fall METRES", "Falling damage.", _fall),
    reading.referees_verb("NAME burn [off]", "Catch fire, or stop burning.", _burn, "off"),
    reading.referees_verb("NAME stress DICE", "Stress from one event.", _stress),
)
