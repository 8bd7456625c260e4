"""The three screens: the referee's laptop, a player's phone and the TV."""

from __future__ import annotations

from rollunder.web.server.host import Host
from rollunder.web.server.keys import REFEREE, TV, Holder
from rollunder.web.table import picture
from rollunder.web.table.context import HABIT, Context
from rollunder.web.table.panels import action, automatic, bar, dialogs, dice, log, roster, sheet
from rollunder.web.table.panels.map import battle_map
from rollunder.web.ui.markup import Child, Node, chip, el, pick

_TAB = f"{HABIT}tab"
_TABS = ("Act", "Fight", "Sheet", "Log")
_LOG, _LATEST = 150, 40  # entries on show. About two in three are workings, and folded


def layout(context: Context, host: Host, holder: Holder) -> Node:
    fight = host.present_fight()
    placed = picture.placement(fight) if context.sight.mapped else None
    if holder == REFEREE:
        return _referee(context, host, placed)
    if holder == TV:
        return _tv(context, placed)
    if context.actor is None:
        return _message(f"{holder.character} is not in this fight. This page will follow the next.")
    return _phone(context, placed)


def no_fight(holder: Holder) -> Node:
    if holder == REFEREE:
        return _message("No fight is open. ", el("a", "Choose or build one.", href="/"))
    return _message("The referee is preparing. This page will follow when the fight opens.")


def _message(*words: Child) -> Node:
    return el("main.shut", el("h1", "Rollunder"), el("p", *words))


def _shape(context: Context) -> str:
    return "with-columns" if context.game.columns else ""


def _actions(context: Context, *controls: Child) -> Node:
    return el("section.panel.action", *controls, dice.last_dice(context), aria_label="Actions")


def _referee(context: Context, host: Host, placed: picture.Placement | None) -> Node:
    large = context.sight.mapped and bool(context.get(f"{HABIT}large map"))
    actor = context.actor.name if context.actor else ""
    controls = automatic.playing(host) or el(".scroll", action.controls(context), key=actor)
    return el(
        f".table.referee.{_shape(context)}{'.large-map' if large else ''}",
        bar.referees_bar(context, host.present_fight()),
        roster.roster(context),
        _actions(context, dialogs.notice_outside(context), automatic.waiting(host), controls),
        el(".beside", battle_map(context, placed), log.log(context, _LOG), bar.command_bar()),
        dialogs.dialog(context, host),
    )


def _tv(context: Context, placed: picture.Placement | None) -> Node:
    return el(
        f".table.tv.{_shape(context)}",
        bar.plain_bar(context, context.sight.title),
        roster.roster(context),
        el(".beside", battle_map(context, placed), log.log(context, _LOG, tools=False)),
    )


def _phone(context: Context, placed: picture.Placement | None) -> Node:
    own, tab = context.actor, context.one_of(_TAB, _TABS)
    assert own is not None
    asked = context.asked
    tab = "Act" if asked else tab
    if tab == "Act":
        body = [
            el(".latest", log.log(context, _LATEST, tools=False)),
            _actions(context, action.controls(context)),
            None if asked else battle_map(context, placed),
        ]
    elif tab == "Fight":
        body = [roster.roster(context), battle_map(context, placed)]
    elif tab == "Sheet":
        body = [el("section.panel", sheet.figures(context, own))]
    else:
        body = [log.log(context, _LOG)]
    # A new key scrolls back to the top, where the outcome of a turn and any offer are.
    turn = f"{bar.stage(context.sight)}/{context.sight.turn is own}" if tab == "Act" else ""
    return el(
        f".table.phone.{_shape(context)}",
        bar.plain_bar(context, ""),
        el(".own", roster.row(context, own)),
        dialogs.notice_outside(context),
        el("main.scroll", *body, key="asked" if asked else f"{tab}/{turn}"),
        el("nav.tabs", *(chip(name, pick({_TAB: name}), name == tab) for name in _TABS)),
        dialogs.dialog(context, None),
    )
