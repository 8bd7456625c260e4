"""The controls for one fighter's slot."""

from __future__ import annotations

from dataclasses import replace
from typing import cast

from rollunder.core.fighter import NOBODY
from rollunder.core.terrain.features import Feature
from rollunder.games.eclipse_phase.rules.action import Action
from rollunder.games.eclipse_phase.rules.actions import Pass
from rollunder.games.eclipse_phase.rules.attack import Attack
from rollunder.games.eclipse_phase.rules.legal import suppressions
from rollunder.games.eclipse_phase.rules.movement import Move, Sprint, toward
from rollunder.games.eclipse_phase.rules.moxie import USES
from rollunder.games.eclipse_phase.rules.objects import aim_at_object, harms_objects
from rollunder.games.eclipse_phase.rules.obstruction import is_shot
from rollunder.games.eclipse_phase.rules.reach import band_at
from rollunder.games.eclipse_phase.rules.state import State
from rollunder.games.eclipse_phase.rules.weapon import MODE_WORDS
from rollunder.web.games.eclipse_phase.attack import PickedAttack, aimed_attack, picked_attack
from rollunder.web.table.context import Context, habit
from rollunder.web.table.offers import objection, offer
from rollunder.web.table.panels import action
from rollunder.web.table.panels.terrain import through_switch
from rollunder.web.table.sight import Seen, Sight
from rollunder.web.ui.controls import box, menu
from rollunder.web.ui.markup import Act, Child, Node, chip, el, group, pick

_BUTTONS = {"shoot": "Fire at", "throw": "Throw at", "psi": "Assault"}
RANGE_BANDS = ("short", "medium", "long", "extreme")
_TRICKS = {"called": "called shot", "once": "one attack"}
_SHORTCUTS: dict[str, str | None] = {
    "Break the hold": None,
    "Stand up": None,
    "Throw the grenade back": None,
    "Move": None,
    "Take cover": None,
    "Reload": None,
    "Full defense": None,
    "Stunt": None,
    "Pass": "p",
}


def orders(context: Context, actor: Seen) -> Child:
    target = None if context.target is actor else context.target
    attack = aimed_attack(context, actor, target)
    return el(
        ".stack",
        action.targets(context, actor),
        _at_the_point(context, actor),
        _attack(attack) if attack else action.no_target(context),
        action.shortcuts(context, actor, _SHORTCUTS),
    )


def state_of(sight: Sight) -> State:
    """The fight as the rules hold it."""
    return cast(State, sight.voice.state)


def object_attacks(context: Context, actor: Seen, feature: Feature) -> dict[str, Action]:
    """Each weapon that can harm it, in each of its modes."""
    found: dict[str, Action] = {}
    for weapon in filter(harms_objects, context.sight.in_full(actor).sheet.weapons):
        for mode in weapon.modes:
            attack = Attack(actor.index, weapon.index, mode, [])
            attack.words = context.sight.conditions
            aim_at_object(state_of(context.sight), attack, feature)
            how = f", {MODE_WORDS[mode]}" if len(weapon.modes) > 1 else ""
            found[f"{weapon.name}{how} at {feature.name}"] = attack
    return found


def _at_the_point(context: Context, actor: Seen) -> Child:
    if context.point is None:
        return None
    fighter, route = context.sight.in_full(actor), toward(NOBODY)
    route.x, route.y = context.point
    actions: dict[str, Action] = {
        "Move there": Move(actor.index, route),
        "Sprint": Sprint(actor.index, route),
    }
    for fire in suppressions(fighter, NOBODY, context.sight.conditions):
        fire.attack.x, fire.attack.y = context.point
        actions[f"Suppress with {fighter.sheet.weapons[fire.attack.weapon].name}"] = fire
    offers = (offer(context, label, context.sight.line(each)) for label, each in actions.items())
    return action.at_the_point(context, *offers)


def _attack(attack: PickedAttack) -> Node:
    context, actor, target = attack.context, attack.actor, attack.target
    unfolded, in_use = bool(context.get("situation")), _in_use(context)
    shoots = attack.weapon.verb == "shoot"
    several = attack.takes_several and (unfolded or shoots or "also" in in_use)
    second = attack.has_second and (unfolded or "then" in in_use)
    return el(
        ".stack",
        None if attack.misread else action.target_number(context, attack.action, target),
        _friends_in_blast(attack),
        _main_button(attack),
        through_switch(context, actor, target) if is_shot(attack.weapon) else None,
        _weapons(attack),
        _modes(attack) if shoots else None,
        _tricks(attack),
        action.also(context, actor, target, "Also at", "also") if target and several else None,
        action.also(context, actor, target, "Second at", "then") if target and second else None,
        _particulars(attack, unfolded),
        action.situation(context, attack.situation_known()),
    )


def _main_button(attack: PickedAttack) -> Node:
    context, tricks = attack.context, attack.tricks
    verb = next((verb for verb in ("grapple", "charge") if verb in tricks), attack.weapon.verb)
    whom = attack.target.name if attack.target else context.place
    label = f"{_BUTTONS.get(verb, verb.capitalize())} {whom}{_range(attack)}"
    if not attack.misread:
        return action.main_offer(context, label, attack.action)
    nothing = pick({})
    return el(
        ".stack", action.main_button(label, nothing, False), objection(attack.misread, nothing)
    )


def _friends_in_blast(attack: PickedAttack) -> Child:
    context, radius = attack.context, attack.blast
    aimed = attack.target.fields["at"] if attack.target else context.point
    if radius is None or aimed is None:
        return None
    return action.friends_in_blast(context, attack.actor, aimed, radius)


def _in_use(context: Context) -> set[str]:
    return {key.partition("/")[0] for key, value in context.picks.items() if value}


def _range(attack: PickedAttack) -> str:
    sight = attack.context.sight
    if attack.target is None or not sight.mapped or attack.context.get("range"):
        return ""
    metres, weapon = sight.metres(attack.actor, attack.target) or 0, attack.weapon
    reached = band_at(state_of(sight), sight.in_full(attack.actor), weapon, metres)
    band = "".join(RANGE_BANDS[reached:][:1]) if weapon.ranges else ""
    return f" ({metres} m{f', {band}' if band else ''})"


def _choice(label: str, act: Act, on: bool, result: PickedAttack) -> Node:
    """Whatever bars even a pass, such as whose turn it is, says nothing about this choice."""
    context = result.context
    in_any_case = context.objections(Pass(result.actor.index)).reasons
    objections = result.misread or context.objections(result.action)
    if reasons := [why for why in objections.reasons if why not in in_any_case]:
        return chip(label, act, on, "not now", title=" ".join(reasons))
    return chip(label, act, on, action.odds_note(context, result.action, result.target))


def _weapons(attack: PickedAttack) -> Child:
    context, actor = attack.context, attack.actor
    names = [weapon["name"] for weapon in actor.fields["weapons"]]
    chips = (
        _choice(name, pick({habit(actor, "weapon"): name}), other.weapon == attack.weapon, other)
        for name in names
        if (other := picked_attack(context, actor, attack.target, name))
    )
    return group("Weapon", chips)


def _modes(attack: PickedAttack) -> Child:
    key = habit(attack.actor, f"mode/{attack.weapon.name}")
    chips = (
        _choice(word, pick({key: word}), mode == attack.mode, replace(attack, mode=mode))
        for mode, word in enumerate(MODE_WORDS)
        if attack.weapon.fires(mode)
    )
    return group("Mode", chips) if len(attack.weapon.modes) > 1 else None


def _tricks(attack: PickedAttack) -> Child:
    """Each shows the odds with it, whether it is on or off."""
    chips = []
    for trick in attack.tricks_offered():
        other, on = attack.toggled(trick), trick in attack.tricks
        aim = {habit(attack.actor, "aim"): "on" if other.aims else ""}
        act = pick({"tricks": " ".join(other.wanted), **aim})
        chips.append(_choice(_TRICKS.get(trick, trick), act, on, attack if on else other))
    return group("Tricks", chips)


def _particulars(attack: PickedAttack, unfolded: bool) -> Child:
    context = attack.context

    def typed(key: str, label: str, **attributes: object) -> Node:
        entry = box(label, context.get(key), act=pick({key: "{}"}), **attributes)
        return el("label.small-field", label, entry)

    use = context.get("moxie")
    moxie = menu("Spend Moxie on", USES, "Moxie: offer it", use, act=pick({"moxie": "{}"}))
    partners = [
        chip(f"and {name}", context.toggle(f"with/{name}"), bool(context.get(f"with/{name}")))
        for name in (weapon.name for weapon in attack.partners())
        if unfolded or context.get(f"with/{name}")
    ]
    timed, called = attack.weapon.kind == "grenade", "called" in attack.tricks
    controls = [
        typed("timer", "timer, seconds", type="number") if timed else None,
        typed("location", "at a location", style="width: 8em") if called else None,
        moxie if attack.actor.fields["moxie"] and (unfolded or use) else None,
    ]
    return group("Details", [*controls, *partners])
