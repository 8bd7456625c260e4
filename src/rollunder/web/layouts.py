"""The three screens: the referee's laptop, a player's phone and the TV."""

from __future__ import annotations

from rollunder.web import picture
from rollunder.web.desk import HABIT, Desk
from rollunder.web.host import Host
from rollunder.web.keys import REFEREE, TV, Holder
from rollunder.web.markup import Child, Node, chip, el, pick
from rollunder.web.panels import action, automatic, bar, dialogs, dice, log, roster, sheet
from rollunder.web.panels.map import battle_map

_TAB = f"{HABIT}tab"
_TABS = ("Act", "Fight", "Sheet", "Log")
_LOG, _LATEST = 150, 40  # entries on show. About two in three are workings, and folded


def layout(desk: Desk, host: Host, holder: Holder) -> Node:
    fight = host.present_fight()
    placed = picture.placement(fight) if desk.sight.mapped else None
    if holder == REFEREE:
        return _referee(desk, host, placed)
    if holder == TV:
        return _tv(desk, placed)
    if desk.actor is None:
        return _message(f"{holder.character} is not in this fight. This page will follow the next.")
    return _phone(desk, placed)


def no_fight(holder: Holder) -> Node:
    if holder == REFEREE:
        return _message("No fight is open. ", el("a", "Choose or build one.", href="/"))
    return _message("The referee is preparing. This page will follow when the fight opens.")


def _message(*words: Child) -> Node:
    return el("main.shut", el("h1", "Rollunder"), el("p", *words))


def _referee(desk: Desk, host: Host, placed: picture.Placement | None) -> Node:
    fight = host.present_fight()
    large = desk.sight.mapped and bool(desk.get(f"{HABIT}large map"))
    return el(
        f".table.referee.{desk.sight.system}{'.large-map' if large else ''}",
        bar.referees_bar(desk, fight),
        roster.roster(desk),
        el(
            "section.panel.action",
            action.notice(desk) if not dialogs.is_open(desk) else None,
            automatic.waiting(host),
            automatic.playing(host)
            or el(".scroll", action.controls(desk), key=desk.actor.name if desk.actor else ""),
            dice.last_dice(desk),
            aria_label="Actions",
        ),
        el(".beside", battle_map(desk, placed), log.log(desk, _LOG), bar.command_bar()),
        dialogs.dialog(desk, host),
    )


def _tv(desk: Desk, placed: picture.Placement | None) -> Node:
    return el(
        f".table.tv.{desk.sight.system}",
        bar.plain_bar(desk, desk.sight.title),
        roster.roster(desk),
        el(".beside", battle_map(desk, placed), log.log(desk, _LOG, tools=False)),
    )


def _phone(desk: Desk, placed: picture.Placement | None) -> Node:
    own, tab = desk.actor, desk.one_of(_TAB, _TABS)
    assert own is not None
    asked = desk.asked
    tab = "Act" if asked else tab
    if tab == "Act":
        body = [
            el(".latest", log.log(desk, _LATEST, tools=False)),
            el(
                "section.panel.action",
                action.controls(desk),
                dice.last_dice(desk),
                aria_label="Actions",
            ),
            None if asked else battle_map(desk, placed),
        ]
    elif tab == "Fight":
        body = [roster.roster(desk), battle_map(desk, placed)]
    elif tab == "Sheet":
        body = [el("section.panel", sheet.figures(desk, own))]
    else:
        body = [log.log(desk, _LOG)]
    # A new key scrolls back to the top, where the outcome of a turn and any offer of Moxie are.
    turn = f"{bar.stage(desk.sight)}/{desk.sight.turn is own}" if tab == "Act" else ""
    return el(
        f".table.phone.{desk.sight.system}",
        bar.plain_bar(desk, ""),
        el(".own", roster.row(desk, own)),
        action.notice(desk) if not dialogs.is_open(desk) else None,
        el("main.scroll", *body, key="asked" if asked else f"{tab}/{turn}"),
        el("nav.tabs", *(chip(name, pick({_TAB: name}), name == tab) for name in _TABS)),
        dialogs.dialog(desk, None),
    )
