"""The controls for what happens next, and the parts that each game builds its own from."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from rollunder.analysis.chances import percent
from rollunder.analysis.odds import Odds
from rollunder.core.names import listed
from rollunder.core.voice import explained
from rollunder.fight.performer import Proposal
from rollunder.web.table.command_forms import launcher, offered
from rollunder.web.table.context import Context, aim_at, opening
from rollunder.web.table.offers import objection
from rollunder.web.table.panels import advice, dice, terrain
from rollunder.web.table.panels.bar import stage
from rollunder.web.table.panels.exploring import exploring
from rollunder.web.table.panels.goals import fight_on
from rollunder.web.table.sight import Seen
from rollunder.web.ui.controls import box, menu
from rollunder.web.ui.markup import Act, Child, Node, button, chip, el, group, pick, say

_MOST_TARGET_CHIPS = 12
_MOST_OTHERS = 2
_MOST_ODDS = 4
_TRIES = 4  # ways to fill in a form that are put to the rules for a button on the main screen
_TACTICS = button(
    "Tactics", say("auto"), title="Tactics take this turn", aria_keyshortcuts="t", data_repeats=""
)


def controls(context: Context) -> Node:
    sight, actor = context.sight, context.actor
    if sight.pending:
        return dice.pending(context, sight.pending)
    if sight.lull:
        return exploring(context)
    if not context.get("actor") or not sight.referee:
        if not sight.round:
            return _before(context)
        if sight.over:
            return _after(context)
    return el(
        ".stack",
        context.game.flow(context) if sight.referee else None,
        _heading(context, actor) if actor or not context.game.columns else None,
        advice.panel(context, actor) if actor else None,
        _orders(context, actor) if actor else None,
    )


def _orders(context: Context, actor: Seen) -> Child:
    if actor.standing and actor.fields["unaware"] and context.sight.under_way:
        alert = button("Alert", say(actor.quoted, "alert")) if context.sight.referee else None
        return el(".line.spread.hint", f"{actor.name} is unaware, and takes no turns.", alert)
    if actor.standing:
        nearby = terrain.door_buttons(context, actor), terrain.object_buttons(context, actor)
        orders = context.game.orders(context, actor)
        return el(".stack", nearby[0], orders, nearby[1]) if any(nearby) else orders
    sheet = button("Sheet…", opening("sheet", actor)) if context.sight.referee else None
    return el(".line.spread.hint", out_of_it(actor), sheet)


def out_of_it(fighter: Seen) -> str:
    """Why one who is not standing is offered nothing."""
    if fighter.status == "waiting":
        return f"{fighter.name} has not arrived yet."
    verb = "has" if fighter.status in ("fled", "surrendered") else "is"
    return f"{fighter.name} {verb} {fighter.status}, and takes no turns."


def _before(context: Context) -> Node:
    if not context.sight.referee:
        waiting = el("p", "The referee has not rolled initiative yet.")
        return el(".stack", el("h2.turn", context.sight.title), waiting, _more(context.actor))
    return el(
        ".stack",
        el("h2.turn", context.sight.title),
        main_offer(context, "Begin" if _foes_are_unaware(context) else "Roll initiative", "start"),
        context.game.flow(context),
        el("p", context.sight.description) if context.sight.description else None,
        el(
            "p.muted",
            "Click any number to change it. The ⋯ beside a fighter opens the sheet, real dice,"
            " tactics and hiding. To seat phones, click Players.",
        ),
    )


def _foes_are_unaware(context: Context) -> bool:
    standing = [seen for seen in context.sight.roster if seen.standing]
    aware = [seen for seen in standing if not seen.fields["unaware"]]
    return aware != standing and not any(context.sight.are_foes(aware[0], seen) for seen in aware)


def _after(context: Context) -> Node:
    sight = context.sight
    heading = el("", el("h2.turn", stage(sight)), el("p", sight.won_by) if sight.won_by else None)
    if not sight.referee:
        return el(".stack", heading, _more(context.actor))
    standing = next((seen for seen in sight.roster if seen.standing), None)
    play_on = button("Play on", pick({"actor": standing.name})) if standing else None
    cleared = fight_on(context) if sight.won_by else None
    unended = [] if sight.ended else [play_on, cleared, button("End the fight", say("end"))]
    onward = el("a.button.primary.large", "Rest the party, and the next fight", href="/party")
    export = el("a.button", "Export the log", href="/log.md")
    return el(".stack", heading, onward, el(".wrap", *unended, export))


def _more(actor: Seen | None) -> Child:
    if actor is None or actor.gone:
        return None
    return button("More actions…", opening("actions", actor), aria_keyshortcuts="m")


def _heading(context: Context, actor: Seen | None) -> Node:
    sight = context.sight
    if not sight.referee:
        if actor and not actor.standing:
            return el("h2.turn", f"{sight.turn.name}’s turn" if sight.turn else stage(sight))
        if prompt := sight.fields.get("prompt"):
            return el("h2.turn.mine" if prompt == "Declare now" else "h2.turn", prompt)
        mine = sight.turn is actor
        whose = f"{sight.turn.name}’s turn" if sight.turn else "Wait for your turn"
        return el("h2.turn.mine" if mine else "h2.turn", "Your turn" if mine else whose)
    standing = (seen.name for seen in sight.roster if seen.standing)
    chooser = menu("Act for", standing, "Act for…", act=pick({"actor": "{}", "target": ""}))
    return el(".line.spread", el("h2.turn", actor.name if actor else "Nobody’s turn"), chooser)


def shortcuts(context: Context, actor: Seen, titles: dict[str, str | None], *more: Child) -> Node:
    """The game's commonest forms, by title with their keys, and the way to all the others."""
    forms = {form.title: form for form in offered(context, context.game.forms, actor)}
    buttons = (launcher(context, forms[t], actor, titles[t], _TRIES) for t in titles if t in forms)
    tactics = context.sight.referee and actor is context.sight.turn
    helpers = _TACTICS if tactics else None, advice.ask_button(context, actor)
    return el(".wrap.shortcuts", *more, *buttons, *helpers, _more(actor))


def targets(context: Context, actor: Seen) -> Child:
    """A phone has no roster beside it to pick from."""
    sight, target = context.sight, context.target
    if sight.referee:
        return None
    enemies = [seen for seen in sight.roster if seen.standing and sight.are_foes(actor, seen)]
    enemies.sort(key=lambda seen: sight.metres(actor, seen) or 0)
    shown = enemies[:_MOST_TARGET_CHIPS]
    if target and target not in shown:
        shown.append(target)
    chips = (chip(s.name, aim_at(s), s is target, distance(context, actor, s)) for s in shown)
    return group("Target", chips)


def no_target(context: Context) -> Node:
    places = " or a token" if context.sight.mapped else ""
    how = f"click a name{places}" if context.sight.referee else "pick a target"
    return el("p.hint", f"To attack, {how}.")


def also(context: Context, actor: Seen, target: Seen, label: str, key: str) -> Child:
    """Further targets, each picked as KEY/NAME. Those nearest the first are offered."""
    sight = context.sight
    rest = [s for s in sight.roster if s is not target and s is not actor and s.standing]
    rest.sort(key=lambda seen: (sight.are_foes(target, seen), sight.metres(target, seen) or 0))
    picked = [seen for seen in rest if context.get(f"{key}/{seen.name}")]
    near = [seen for seen in rest[:_MOST_OTHERS] if sight.are_foes(actor, seen)]
    offered = {seen.name: seen for seen in (*near, *picked)}
    chips = [chip(n, context.toggle(f"{key}/{n}"), seen in picked) for n, seen in offered.items()]
    left = [seen.name for seen in rest if seen.name not in offered]
    chooser = menu(f"{label} another", left, "Another…", act=pick({f"{key}/{{}}": "on"}))
    return group(label, [*chips, chooser if left else None])


def at_the_point(context: Context, *buttons: Child) -> Child:
    forget = button("✕", pick({"point": ""}), "quiet", aria_label="Forget this place")
    return group(f"At {context.place}", [*buttons, forget])


def main_button(label: str, act: Act, ready: bool = True) -> Node:
    return button(label, act, "primary.large", aria_keyshortcuts="f", disabled=not ready)


def main_offer(context: Context, label: str, proposal: Proposal) -> Node:
    """The large button. If the rules would refuse its command, it is off and they say why."""
    objections, line = context.objections(proposal), context.sight.line(proposal)
    offer = main_button(label, say(line), not objections)
    return el(".stack", offer, objection(objections, say(line, "anyway")))


def friends_in_blast(context: Context, actor: Seen, at: Sequence[float], radius: float) -> Child:
    """A warning that goes by places alone, so it needs nobody's figures."""
    sight, battlefield = context.sight, context.sight.voice.state.battlefield
    end = battlefield.stopped(*map(float, (*actor.fields["at"], *at)))
    reached = [
        seen.name
        for seen in sight.roster
        if not sight.are_foes(actor, seen) and seen.status not in ("dead", "fled", "waiting")
        if sight.metres_to(seen, end.x, end.y) <= radius
        if battlefield.is_clear(end.x, end.y, *map(float, seen.fields["at"]))
    ]
    return el("p.warning", f"Friends in the blast: {listed(reached)}.") if reached else None


def distance(context: Context, actor: Seen, other: Seen) -> str | None:
    metres = context.sight.metres(actor, other)
    return None if metres is None else f"{metres} m"


def target_number(context: Context, proposal: Proposal, target: Seen | None) -> Node:
    """'Roll 45 or under' with its reasons, and the odds if this viewer may have them."""
    aim = context.forecast.aim(proposal)
    if aim.need is None:
        untold = "" if context.objections(proposal) else aim.objection
        return el(".target-number", el("span.objection", untold) if untold else None)
    odds = context.forecast.odds(proposal) if target and target.glance else None
    # On a phone, 'Roll' would be taken for a demand while it is someone else's turn.
    acts_now = context.sight.referee or context.sight.lull or context.actor is context.sight.turn
    verb = "Roll" if acts_now else "Would need"
    return el(
        ".target-number",
        el("b", f"{verb} {aim.need.target} or under"),
        el("span.muted", explained(aim.need.modifiers)),
        el("span.odds", *_in_words(context, odds)) if target and target.glance else None,
    )


def _in_words(context: Context, odds: Odds | None) -> list[Child]:
    """For those whom it would hurt most, and a warning for any friends."""
    if odds is None:
        return []
    worst = sorted(odds.targets, key=odds.mean, reverse=True)[:_MOST_ODDS]
    friends = [
        seen.name
        for seen in context.sight.roster
        if context.actor and not context.sight.are_foes(context.actor, seen)
        if seen is not context.target
        if seen.name in odds.targets and odds.mean(seen.name) > 0
    ]
    warning = el("span.objection", f"It may hurt {listed(friends)}.") if friends else None
    return [*(_facts(odds, name) for name in worst), warning]


def _facts(odds: Odds, name: str) -> Node:
    found = odds.targets[name]
    facts = {
        "hit": percent(found["hit"]),
        "damage": f"{float(odds.mean(name)):.1f}",
        "out": percent(found["out"]),
        "dead": percent(found["dead"]),
    }
    return el(
        "span",
        f"{name}: " if len(odds.targets) > 1 else None,
        None if odds.exact else el("span", "≈ ", title=f"Sampled, to within {odds.error:.1%}"),
        *(el("span.fact", el("b", figure), f" {word}") for word, figure in facts.items()),
    )


def odds_note(context: Context, proposal: Proposal, target: Seen | None) -> str | None:
    """The chance to hit, mean damage and the chance to put out. Blank until they are ready."""
    if target is None or target.glance is None:
        return None
    odds = context.forecast.odds(proposal)
    if odds is None or target.name not in odds.targets:
        return "not now" if context.forecast.refuses(proposal) else ""
    found, about = odds.targets[target.name], "" if odds.exact else "≈"
    hit, damage, out = map(float, (found["hit"], odds.mean(target.name), found["out"]))
    return f"{about}{hit:.0%} hit, {damage:.0f} dmg, {out:.0%} out"


def situation_words(context: Context, known: Iterable[str]) -> list[str]:
    """The switches that differ from the fight's conditions, and the referee's own figures."""
    words = [
        f"without {word}" if word in context.sight.conditions else word
        for word in known
        if context.get(f"word/{word}")
    ]
    if context.sight.referee:
        bonus, metres = context.get("bonus").strip(), context.get("range").strip()
        words += [bonus if bonus[0] in "+-" else f"+{bonus}"] if bonus else []
        words += [f"range {metres}"] if metres else []
    return words


def situation(context: Context, known: Sequence[str], *more: Child) -> Child:
    """Switches for the modifier words. One that is switched on ousts its rivals."""
    unfolded, conditions = bool(context.get("situation")), context.sight.conditions
    chips: list[Child] = []
    for word in known:
        holds = (word in conditions) != bool(context.get(f"word/{word}"))
        rivals = {other for each in context.game.rivals if word in each for other in each} - {word}
        fixed = not context.sight.referee and not {word, *rivals}.isdisjoint(conditions)
        ousted = {f"word/{other}": "on" if other in conditions else "" for other in rivals}
        switched = {f"word/{word}": "" if context.get(f"word/{word}") else "on"}
        if holds or unfolded or word in conditions:
            act = pick(switched if holds else switched | ousted)
            chips.append(chip(word, act, holds, disabled=fixed))
    label = "Fewer options" if unfolded else "More options"
    fold = button(label, context.toggle("situation"), "quiet.small.link")
    figures = _figure_box(context, "bonus", "Modifier"), _figure_box(context, "range", "Range", "m")
    return group("Situation", [*(figures if context.sight.referee else []), *chips, *more, fold])


def _figure_box(context: Context, key: str, label: str, unit: Child = None) -> Node:
    entry = box(label, context.get(key), type="number", act=pick({key: "{}"}))
    return el("label.small-field", label.lower(), entry, unit)
