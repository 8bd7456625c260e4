"""The controls that declare one fighter's round, or a group's."""

from __future__ import annotations

from collections.abc import Sequence

from rollunder.commands.words import quoted
from rollunder.encounters.enlisting import family_name
from rollunder.web.games.battlelords import plans
from rollunder.web.games.battlelords.plans import Plan
from rollunder.web.table.command_forms import choices, entries
from rollunder.web.table.context import Context, habit
from rollunder.web.table.offers import offer
from rollunder.web.table.panels import action
from rollunder.web.table.sight import Seen
from rollunder.web.ui.markup import Child, Node, chip, do, el, group, pick

_MOST_BLOWS = 16


def orders(context: Context, actor: Seen) -> Child:
    sight, target = context.sight, context.target
    declared = sight.fields["declarations"].get(actor.name)
    heard = el("p.hint", f"Declared: {declared}") if declared else None
    if not sight.referee and sight.fields["phase"] != "declaration":
        return el(".stack", heard, el("p.muted", "The referee is playing out the round."))
    row = sight.fields["grid"].get(actor.name, {})
    repeatable = row.get("repeatable") and not row["fallen_targets"]
    again = offer(context, "Same as last round", f"{actor.quoted} again", aria_keyshortcuts="l")
    return el(
        ".stack",
        heard,
        _overheard(context, actor),
        action.targets(context, actor),
        _at_the_point(context, actor),
        _attack(context, actor, target)
        if target and target is not actor
        else action.no_target(context),
        action.shortcuts(
            context, actor, {"Two half actions": None, "Pass": "p"}, again if repeatable else None
        ),
    )


def _overheard(context: Context, actor: Seen) -> Child:
    """What slower fighters have declared. A phone has no grid beside it to read that from."""
    if context.sight.referee:
        return None
    declared = context.sight.fields["declarations"].items()
    lines = [el("p.muted", f"{name}: {words}") for name, words in declared if name != actor.name]
    return (
        el("details", el("summary", f"Declared before you ({len(lines)})"), *lines)
        if lines
        else None
    )


def _at_the_point(context: Context, actor: Seen) -> Child:
    if not context.place:
        return None
    grenades = entries("weapons", "grenade")(context, actor)
    acts = {"Move there": "move to", "Run there": "run to"}
    acts |= {f"Throw {name}": f"throw {quoted(name)} at" for name in grenades}
    offers = (
        offer(context, label, f"{actor.quoted} {act} {context.place}")
        for label, act in acts.items()
    )
    return el(
        ".stack",
        action.at_the_point(context, *offers),
        _blast(context, actor, grenades, context.point),
    )


def _blast(context: Context, actor: Seen, grenades: list[str], at: Sequence[float] | None) -> Child:
    """The friends whom the widest of these grenades would catch."""
    if not grenades or at is None:
        return None
    radius = max(plans.weapon_of(context.sight, actor, name).blast_bounds[-1] for name in grenades)
    return action.friends_in_blast(context, actor, at, radius)


def _attack(context: Context, actor: Seen, target: Seen) -> Node:
    offered = plans.plans(context.sight, actor, target)
    plan = plans.chosen(context, actor, offered)
    line = plans.line(context, actor, target, plan)
    shown = None if plan.closing_with else action.target_number(context, line, target)

    def choice(label: str, key: str, other: Plan, on: bool) -> Node:
        note: str | None = "out of reach"
        if not (other.closing_with or other.waits):
            note = action.odds_note(context, plans.line(context, actor, target, other), target)
        return chip(label, pick({habit(actor, key): label}), on, note)

    weapons = [
        choice(gear, "weapon", plans.chosen(context, actor, offered, gear), gear == plan.gear)
        for gear in dict.fromkeys(other.gear for other in offered)
    ]
    ways = [
        choice(other.label, f"plan/{plan.gear}", other, other is plan)
        for other in offered
        if other.gear == plan.gear
    ]
    return el(
        ".stack",
        shown,
        _out_of_reach(context, actor, target, plan),
        _blast(context, actor, [plan.gear], target.fields["at"])
        if plan.verb == "throw" and not context.place
        else None,
        _declare(context, actor, target, plan, line),
        group("With", weapons),
        group("Round", ways) if len(ways) > 1 else None,
        _blows(context, actor, plan) if plan.verb == "fight" else None,
        action.also(context, actor, target, "Also at", "also")
        if plans.takes_several(context, plan)
        else None,
        action.situation(context, plans.situations(context.sight), _called(context, plan)),
        _groups(context, actor),
    )


def _out_of_reach(context: Context, actor: Seen, target: Seen, plan: Plan) -> Child:
    if not (plan.closing_with or plan.waits):
        return None
    away = f"{target.name} is {action.distance(context, actor, target)} away"
    if plan.waits:
        return el("p.objection", f"{away}, and must come closer for any blow to land.")
    return el("p.hint", f"{away}: too far to strike in this round.")


def _blows(context: Context, actor: Seen, plan: Plan) -> Child:
    chips = (
        chip(f"{n + 1} {blow}", context.toggle(habit(actor, f"parry/{n}")), blow == "parry")
        for n, blow in enumerate(plans.blows(context, actor, plan)[:_MOST_BLOWS])
    )
    return group("Strike or parry", chips)


def _called(context: Context, plan: Plan) -> Child:
    if plan.verb not in ("shoot", "fight") or not (
        context.get("situation") or context.get("called")
    ):
        return None
    return el(
        "select",
        *choices(context.sight.setup["tables"]["called_shots"], "No called shot"),
        initial=context.get("called"),
        act=pick({"called": "{}"}),
        aria_label="Called shot",
    )


def _bands(context: Context, actor: Seen) -> dict[str, list[Seen]]:
    """The actor with others like it, and with its side, who have yet to declare."""
    sight = context.sight
    if not sight.referee:
        return {}
    side = [
        seen
        for seen in reversed(sight.order)
        if seen.side == actor.side and (seen is actor or not seen.fields["player"])
        if seen is actor or sight.fields["grid"].get(seen.name, {}).get("missing")
    ]
    family = family_name(actor.name)
    alike = [seen for seen in side if family_name(seen.name) == family]
    bands = {f"Every {family}": alike} if 1 < len(alike) < len(side) else {}
    return bands | ({f"All {actor.side}": side} if len(side) > 1 else {})


def _groups(context: Context, actor: Seen) -> Child:
    picked = context.get("band")
    chips = (
        chip(
            f"{name} ({len(band)})", pick({"band": "" if name == picked else name}), name == picked
        )
        for name, band in _bands(context, actor).items()
    )
    return group("Also for", chips)


def _declare(context: Context, actor: Seen, target: Seen, plan: Plan, line: str) -> Node:
    what = plan.aimed_at(context.place if plan.verb == "throw" and context.place else target.name)
    band = _bands(context, actor).get(context.get("band"))
    if not band:
        return action.main_offer(context, f"Declare: {what}", line)
    lines = {s.name: _line_like(context, s, target, plan) for s in band if s is not target}
    reasons = {name: context.objections(own).text for name, own in lines.items()}
    able = [own for name, own in lines.items() if not reasons[name]]
    return el(
        ".stack",
        action.main_button(f"Declare for {len(able)}: {what}", do("each", *able), bool(able)),
        *(el("p.objection", f"{name} is left out. {why}") for name, why in reasons.items() if why),
    )


def _line_like(context: Context, member: Seen, target: Seen, model: Plan) -> str:
    """The nearest that a member of the group can come to what was picked."""
    own = plans.plans(context.sight, member, target)
    return plans.line(context, member, target, min(own, key=lambda plan: plan.unlikeness(model)))
