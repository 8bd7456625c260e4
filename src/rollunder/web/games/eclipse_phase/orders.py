"""The controls for one fighter's slot."""

from __future__ import annotations

from dataclasses import replace

from rollunder.commands.words import quoted
from rollunder.games.eclipse_phase.rules.moxie import USES
from rollunder.games.eclipse_phase.rules.weapon import MODE_WORDS
from rollunder.web.games.eclipse_phase.attack import Attack, picked_attack
from rollunder.web.table.command_forms import choices, text_box
from rollunder.web.table.context import Context, habit
from rollunder.web.table.offers import offer
from rollunder.web.table.panels import action
from rollunder.web.table.sight import Seen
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
    attack = picked_attack(context, actor, None) if context.place else None
    attack = attack or (picked_attack(context, actor, target) if target else None)
    return el(
        ".stack",
        action.targets(context, actor),
        _at_the_point(context, actor),
        _attack(attack) if attack else action.no_target(context),
        action.shortcuts(context, actor, _SHORTCUTS),
    )


def _at_the_point(context: Context, actor: Seen) -> Child:
    if not context.place:
        return None
    suppressing = [
        offer(
            context,
            f"Suppress with {weapon['name']}",
            f"{actor.quoted} suppress toward {context.place} with {quoted(weapon['name'])}",
        )
        for weapon in actor.fields["weapons"]
        if "auto" in weapon["modes"]
    ]
    return action.at_the_point(
        context,
        offer(context, "Move there", f"{actor.quoted} move toward {context.place}"),
        offer(context, "Sprint", f"{actor.quoted} sprint to {context.place}"),
        *suppressing,
    )


def _attack(attack: Attack) -> Node:
    context, actor, target = attack.context, attack.actor, attack.target
    line = attack.line()
    whom = target.name if target else context.place
    verb = _BUTTONS.get(attack.verb, attack.verb.capitalize())
    unfolded = bool(context.get("situation"))
    return el(
        ".stack",
        action.target_number(context, line, target),
        _friends_in_blast(attack),
        action.main_offer(context, f"{verb} {whom}{_range(attack)}", line),
        _weapons(attack),
        _modes(attack),
        _tricks(attack),
        action.also(context, actor, target, "Also at", "also")
        if target
        and attack.takes_several
        and (unfolded or attack.mode or "also" in _in_use(context))
        else None,
        action.also(context, actor, target, "Second at", "then")
        if target and attack.has_second and (unfolded or "then" in _in_use(context))
        else None,
        _particulars(attack, unfolded),
        action.situation(context, attack.situation_known()),
    )


def _friends_in_blast(attack: Attack) -> Child:
    context, radius = attack.context, attack.weapon["blast"]
    aimed = attack.target.fields["at"] if attack.target else context.point
    if radius is None or aimed is None:
        return None
    return action.friends_in_blast(context, attack.actor, aimed, radius)


def _in_use(context: Context) -> set[str]:
    return {key.partition("/")[0] for key, value in context.picks.items() if value}


def _range(attack: Attack) -> str:
    sight = attack.context.sight
    if attack.target is None or not sight.mapped or attack.context.get("range"):
        return ""
    metres = sight.metres(attack.actor, attack.target)
    weapon = sight.in_full(attack.actor).sheet.weapon_called(attack.weapon["name"])
    band = "".join(RANGE_BANDS[weapon.band(metres) :][:1]) if weapon.ranges else ""
    return f" ({metres} m{f', {band}' if band else ''})"


def _choice(label: str, act: Act, on: bool, result: Attack) -> Node:
    """Whatever bars even a pass, such as whose turn it is, says nothing about this choice."""
    context, line = result.context, result.line()
    in_any_case = context.objections(f"{result.actor.quoted} pass").reasons
    if reasons := [why for why in context.objections(line).reasons if why not in in_any_case]:
        return chip(label, act, on, "not now", title=" ".join(reasons))
    return chip(label, act, on, action.odds_note(context, line, result.target))


def _weapons(attack: Attack) -> Child:
    context, actor = attack.context, attack.actor
    names = [weapon["name"] for weapon in actor.fields["weapons"]]
    return group(
        "Weapon",
        (
            _choice(
                name, pick({habit(actor, "weapon"): name}), other.weapon == attack.weapon, other
            )
            for name in names
            if (other := picked_attack(context, actor, attack.target, name))
        ),
    )


def _modes(attack: Attack) -> Child:
    key = habit(attack.actor, f"mode/{attack.weapon['name']}")
    modes = [mode for mode in MODE_WORDS if mode in attack.weapon["modes"]]
    chips = (_choice(m, pick({key: m}), m == attack.mode, replace(attack, mode=m)) for m in modes)
    return group("Mode", chips) if len(modes) > 1 else None


def _tricks(attack: Attack) -> Child:
    """Each shows the odds with it, whether it is on or off."""
    chips = []
    for trick in attack.tricks_offered():
        other, on = attack.toggled(trick), attack.has(trick)
        aim = {habit(attack.actor, "aim"): "on" if other.aims else ""}
        act = pick({"tricks": " ".join(other.wanted), **aim})
        chips.append(_choice(_TRICKS.get(trick, trick), act, on, attack if on else other))
    return group("Tricks", chips)


def _particulars(attack: Attack, unfolded: bool) -> Child:
    context = attack.context

    def box(key: str, label: str, **attributes: object) -> Node:
        entry = text_box(
            key, context.get(key), act=pick({key: "{}"}), key=context.get(key), **attributes
        )
        return el("label.small-field", label, entry)

    moxie = el(
        "select",
        *choices(USES, "Moxie: offer it"),
        initial=context.get("moxie"),
        act=pick({"moxie": "{}"}),
        aria_label="Spend Moxie on",
    )
    partners = [
        chip(f"and {name}", context.toggle(f"with/{name}"), bool(context.get(f"with/{name}")))
        for name in attack.partners()
        if unfolded or context.get(f"with/{name}")
    ]
    return group(
        "Details",
        [
            box("timer", "timer, seconds", type="number")
            if attack.weapon["kind"] == "grenade"
            else None,
            box("location", "at a location", style="width: 8em") if attack.has("called") else None,
            moxie if attack.actor.fields["moxie"] and (unfolded or context.get("moxie")) else None,
            *partners,
        ],
    )
