"""The controls for one fighter's slot."""

from __future__ import annotations

from dataclasses import replace

from rollunder.eclipse_phase.rules.moxie import USES
from rollunder.eclipse_phase.rules.weapon import MODE_WORDS
from rollunder.language.words import quoted
from rollunder.web.desk import Desk, habit
from rollunder.web.eclipse_phase.attack import Attack, picked_attack
from rollunder.web.forms import choices, text_box
from rollunder.web.markup import Act, Child, Node, chip, el, group, pick
from rollunder.web.offers import offer
from rollunder.web.panels import action
from rollunder.web.sight import Seen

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


def orders(desk: Desk, actor: Seen) -> Child:
    target = None if desk.target is actor else desk.target
    attack = picked_attack(desk, actor, None) if desk.place else None
    attack = attack or (picked_attack(desk, actor, target) if target else None)
    return el(
        ".stack",
        action.targets(desk, actor),
        _at_the_point(desk, actor),
        _attack(attack) if attack else action.no_target(desk),
        action.shortcuts(desk, actor, _SHORTCUTS),
    )


def _at_the_point(desk: Desk, actor: Seen) -> Child:
    if not desk.place:
        return None
    suppressing = [
        offer(
            desk,
            f"Suppress with {weapon['name']}",
            f"{actor.quoted} suppress toward {desk.place} with {quoted(weapon['name'])}",
        )
        for weapon in actor.fields["weapons"]
        if "auto" in weapon["modes"]
    ]
    return action.at_the_point(
        desk,
        offer(desk, "Move there", f"{actor.quoted} move toward {desk.place}"),
        offer(desk, "Sprint", f"{actor.quoted} sprint to {desk.place}"),
        *suppressing,
    )


def _attack(attack: Attack) -> Node:
    desk, actor, target = attack.desk, attack.actor, attack.target
    line = attack.line()
    whom = target.name if target else desk.place
    verb = _BUTTONS.get(attack.verb, attack.verb.capitalize())
    unfolded = bool(desk.get("situation"))
    return el(
        ".stack",
        action.target_number(desk, line, target),
        _friends_in_blast(attack),
        action.main_offer(desk, f"{verb} {whom}{_range(attack)}", line),
        _weapons(attack),
        _modes(attack),
        _tricks(attack),
        action.also(desk, actor, target, "Also at", "also")
        if target and attack.takes_several and (unfolded or attack.mode or "also" in _in_use(desk))
        else None,
        action.also(desk, actor, target, "Second at", "then")
        if target and attack.has_second and (unfolded or "then" in _in_use(desk))
        else None,
        _particulars(attack, unfolded),
        action.situation(desk, attack.situation_known()),
    )


def _friends_in_blast(attack: Attack) -> Child:
    desk, radius = attack.desk, attack.weapon["blast"]
    aimed = attack.target.fields["at"] if attack.target else desk.point
    if radius is None or aimed is None:
        return None
    return action.friends_in_blast(desk, attack.actor, aimed, radius)


def _in_use(desk: Desk) -> set[str]:
    return {key.partition("/")[0] for key, value in desk.picks.items() if value}


def _range(attack: Attack) -> str:
    sight = attack.desk.sight
    if attack.target is None or not sight.mapped or attack.desk.get("range"):
        return ""
    metres = sight.metres(attack.actor, attack.target)
    weapon = sight.in_full(attack.actor).sheet.weapon_called(attack.weapon["name"])
    band = "".join(RANGE_BANDS[weapon.band(metres) :][:1]) if weapon.ranges else ""
    return f" ({metres} m{f', {band}' if band else ''})"


def _choice(label: str, act: Act, on: bool, result: Attack) -> Node:
    """Whatever bars even a pass, such as whose turn it is, says nothing about this choice."""
    desk, line = result.desk, result.line()
    in_any_case = desk.objections(f"{result.actor.quoted} pass").reasons
    if reasons := [why for why in desk.objections(line).reasons if why not in in_any_case]:
        return chip(label, act, on, "not now", title=" ".join(reasons))
    return chip(label, act, on, action.odds_note(desk, line, result.target))


def _weapons(attack: Attack) -> Child:
    desk, actor = attack.desk, attack.actor
    names = [weapon["name"] for weapon in actor.fields["weapons"]]
    return group(
        "Weapon",
        (
            _choice(
                name, pick({habit(actor, "weapon"): name}), other.weapon == attack.weapon, other
            )
            for name in names
            if (other := picked_attack(desk, actor, attack.target, name))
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
    desk = attack.desk

    def box(key: str, label: str, **attributes: object) -> Node:
        entry = text_box(key, desk.get(key), act=pick({key: "{}"}), key=desk.get(key), **attributes)
        return el("label.small-field", label, entry)

    moxie = el(
        "select",
        *choices(USES, "Moxie: offer it"),
        initial=desk.get("moxie"),
        act=pick({"moxie": "{}"}),
        aria_label="Spend Moxie on",
    )
    partners = [
        chip(f"and {name}", desk.toggle(f"with/{name}"), bool(desk.get(f"with/{name}")))
        for name in attack.partners()
        if unfolded or desk.get(f"with/{name}")
    ]
    return group(
        "Details",
        [
            box("timer", "timer, seconds", type="number")
            if attack.weapon["kind"] == "grenade"
            else None,
            box("location", "at a location", style="width: 8em") if attack.has("called") else None,
            moxie if attack.actor.fields["moxie"] and (unfolded or desk.get("moxie")) else None,
            *partners,
        ],
    )
