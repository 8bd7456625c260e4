"""The controls that declare one fighter's round, or a group's."""

from __future__ import annotations

from collections.abc import Sequence

from rollunder.core.errors import Refusal
from rollunder.encounters.enlisting import family_name
from rollunder.games.battlelords.rules.actions import Action
from rollunder.games.battlelords.rules.acts import Act
from rollunder.games.battlelords.rules.grenades import Throw
from rollunder.games.battlelords.rules.hand_fighting import HandFight
from rollunder.games.battlelords.rules.movement import Move, Run
from rollunder.games.battlelords.rules.shooting import Shoot
from rollunder.games.battlelords.rules.weapon import Weapon
from rollunder.web.games.battlelords import attack_choices
from rollunder.web.games.battlelords.attack_choices import AttackChoice, action_for, declaration
from rollunder.web.table.context import Context, habit
from rollunder.web.table.offers import offer
from rollunder.web.table.panels import action
from rollunder.web.table.panels.terrain import through_switch
from rollunder.web.table.sight import Seen
from rollunder.web.ui.controls import menu
from rollunder.web.ui.markup import Child, Node, chip, do, el, group, pick

_MOST_BLOWS = 16


def orders(context: Context, actor: Seen) -> Child:
    sight, target = context.sight, None if context.target is actor else context.target
    declared = sight.fields["declarations"].get(actor.name)
    heard = el("p.hint", f"Declared: {declared}") if declared else None
    if not sight.referee and sight.fields["phase"] != "declaration" and not sight.lull:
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
        _attack(context, actor, target) if target else action.no_target(context),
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
    summary = el("summary", f"Declared before you ({len(lines)})")
    return el("details", summary, *lines) if lines else None


def _at_the_point(context: Context, actor: Seen) -> Child:
    """What the actor can do at the place last clicked on the map."""
    if not context.place:
        return None
    grenades = [w for w in context.sight.in_full(actor).sheet.weapons if w.is_grenade()]
    acts: dict[str, Act] = {"Move there": Move(), "Run there": Run()}
    acts |= {f"Throw {grenade.name}": Throw(item=grenade.index) for grenade in grenades}
    offers = []
    for label, act in acts.items():
        aimed = action_for(context, actor, [attack_choices.to_the_point(context, act)])
        offers.append(offer(context, label, context.sight.line(aimed)))
    warning = _blast(context, actor, grenades, context.point)
    return el(".stack", action.at_the_point(context, *offers), warning)


def _blast(
    context: Context, actor: Seen, grenades: list[Weapon], at: Sequence[float] | None
) -> Child:
    """Names the friends whom the widest of these grenades would catch."""
    if not grenades or at is None:
        return None
    radius = max(grenade.blast_radius() for grenade in grenades)
    return action.friends_in_blast(context, actor, at, int(radius))


def _attack(context: Context, actor: Seen, target: Seen) -> Node:
    if target.status == "waiting":
        return el("p.hint", action.out_of_it(target))
    choices = attack_choices.offered(context, actor, target)
    chosen = attack_choices.chosen(context, actor, choices)
    words = attack_choices.modifier_words(context.sight)
    situation = action.situation(context, words, _called(context, chosen))
    try:
        attack_choices.picked_situation(context)
    except Refusal as refusal:
        return el(".stack", el("p.objection", refusal.cause), situation)

    def choice_chip(label: str, key: str, choice: AttackChoice, on: bool) -> Node:
        note: str | None = "no attack this round" if choice.closes_in else "out of reach"
        if not choice.out_of_reach:
            note = action.odds_note(context, declaration(context, actor, choice), target)
        return chip(label, pick({habit(actor, key): label}), on, note)

    gears = dict.fromkeys(choice.gear for choice in choices)
    by_gear = [attack_choices.chosen(context, actor, choices, gear) for gear in gears]
    weapons = [choice_chip(one.gear, "weapon", one, one is chosen) for one in by_gear]
    rounds = [
        choice_chip(choice.label, f"round/{chosen.gear}", choice, choice is chosen)
        for choice in choices
        if choice.gear == chosen.gear
    ]
    declared, attack = declaration(context, actor, chosen), chosen.last
    weapon = (
        context.sight.in_full(actor).sheet.weapons[attack.item]
        if isinstance(attack, Throw | Shoot)
        else None
    )
    grenades = [weapon] if weapon and weapon.explodes and not context.place else []
    several = attack_choices.takes_several_targets(context, attack)
    return el(
        ".stack",
        None if chosen.closes_in else action.target_number(context, declared, target),
        _out_of_reach(context, actor, target, chosen),
        _blast(context, actor, grenades, target.fields["at"]),
        _declare(context, actor, target, chosen, declared),
        through_switch(context, actor, target) if isinstance(attack, Shoot) else None,
        group("With", weapons),
        group("Round", rounds) if len(rounds) > 1 else None,
        _blows(context, actor, chosen) if isinstance(attack, HandFight) else None,
        action.also(context, actor, target, "Also at", "also") if several else None,
        situation,
        _band_chips(context, actor),
    )


def _out_of_reach(context: Context, actor: Seen, target: Seen, choice: AttackChoice) -> Child:
    if not choice.out_of_reach:
        return None
    away = f"{target.name} is {action.distance(context, actor, target)} away"
    if choice.awaits_charge:
        return el("p.objection", f"{away}, and must come closer for any blow to land.")
    return el("p.hint", f"{away}: too far to strike in this round.")


def _blows(context: Context, actor: Seen, choice: AttackChoice) -> Child:
    chips = []
    for n, on in enumerate(attack_choices.parries(context, actor, choice)[:_MOST_BLOWS]):
        label = f"Attack {n + 1}: {'parry' if on else 'strike'}"
        chips.append(chip(label, context.toggle(habit(actor, f"parry/{n}")), on))
    return group("Tap to switch to a parry", chips)


def _called(context: Context, choice: AttackChoice) -> Child:
    """The list of parts to call. It is among the further options, until a part is picked."""
    part = context.get("called")
    if not attack_choices.takes_called_part(choice.last) or not (context.get("situation") or part):
        return None
    parts = context.sight.setup["tables"]["called_shots"]
    return menu("Called shot", parts, "No called shot", part, act=pick({"called": "{}"}))


def _bands(context: Context, actor: Seen) -> dict[str, list[Seen]]:
    """The groups that the referee can give one order to, by their labels.

    Each is the actor and others who have yet to declare: its namesakes, or its whole side.
    """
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


def _band_chips(context: Context, actor: Seen) -> Child:
    chips = []
    for name, band in _bands(context, actor).items():
        on = name == context.get("band")
        chips.append(chip(f"{name} ({len(band)})", pick({"band": "" if on else name}), on))
    return group("Also for", chips)


def _declare(
    context: Context, actor: Seen, target: Seen, choice: AttackChoice, declared: Action
) -> Node:
    """The main button, for the actor alone or for the band that is picked."""
    at_a_place = isinstance(choice.last, Throw) and context.place
    what = choice.aimed_at(context.place if at_a_place else target.name)
    band = _bands(context, actor).get(context.get("band"))
    if not band:
        return action.main_offer(context, f"Declare: {what}", declared)
    actions = {s.name: _most_like(context, s, target, choice) for s in band if s is not target}
    reasons = {name: context.objections(own).text for name, own in actions.items()}
    able = [context.sight.line(own) for name, own in actions.items() if not reasons[name]]
    return el(
        ".stack",
        action.main_button(f"Declare for {len(able)}: {what}", do("each", *able), bool(able)),
        *(el("p.objection", f"{name} is left out. {why}") for name, why in reasons.items() if why),
    )


def _most_like(context: Context, member: Seen, target: Seen, model: AttackChoice) -> Action:
    """The nearest that a member of the band can come to what was picked for the actor."""
    choices = attack_choices.offered(context, member, target)
    return declaration(context, member, min(choices, key=lambda own: own.differences(model)))
