"""Whatever opens over the screen. At most one is open."""

from __future__ import annotations

from collections.abc import Iterable

from rollunder.table.fight import Fight
from rollunder.table.overrides import settable
from rollunder.web import forms, offers, picture
from rollunder.web.common_forms import COMMON_FORMS
from rollunder.web.desk import CLOSE, Desk, opening
from rollunder.web.forms import Form, labelled, submit, text_box
from rollunder.web.host import Host
from rollunder.web.markup import Child, Node, button, chip, do, el, group, say, staying
from rollunder.web.panels import dice, log, sheet
from rollunder.web.panels.action import notice, out_of_it
from rollunder.web.panels.players import players
from rollunder.web.sight import Seen

Content = tuple[str, Node]
"""A title and a body."""

_KEYS = {
    "f": "Fire, or the main button",
    "p": "Pass",
    "t": "Tactics take this turn",
    "m": "More actions",
    "n": "Next action (Battlelords)",
    "o": "Resolve the round (Battlelords)",
    "l": "Same as last round (Battlelords)",
    "1 2 3": "Answer a choice",
    "y": "Allow anyway",
    "u": "Undo",
    "r": "Redo",
    "s": "Players’ seats",
    "g": "The fight’s menu",
    "/": "The command bar",
    "Esc": "Close",
}
_OF_USE_WHILE_WAITING = ("correct", "players", "help", "earlier")


def all_forms(desk: Desk) -> list[Form]:
    return [*desk.game.forms, *COMMON_FORMS]


def is_open(desk: Desk) -> bool:
    """A player's dialog steps aside while that player is asked for dice."""
    stays = desk.sight.referee or desk.get("dialog") == "correct"
    return bool(desk.get("dialog")) and (stays or not desk.asked)


def dialog(desk: Desk, host: Host | None) -> Child:
    """`host` is given only for the referee."""
    name, who = desk.get("dialog"), desk.fighter("who")
    if not is_open(desk):
        return None
    content = _for_anyone(desk, name, who) or (host and _for_referee(desk, host, name, who))
    if not content:
        return notice(desk)
    title, body = content
    held_up = desk.sight.pending is not None and name not in _OF_USE_WHILE_WAITING
    close = button("✕", CLOSE, "quiet", aria_label="Close")
    return el(
        f"dialog.panel.{name}",
        el(".line.spread", el("h2.turn", title), close),
        _request(desk),
        notice(desk),
        el("fieldset", body, disabled=held_up),
        act=CLOSE,
        aria_label=title,
        key=name,
    )


def _request(desk: Desk) -> Child:
    """The dialog stays, as the die may be a player's to roll, and what is typed here is kept."""
    if desk.sight.pending is None:
        return None
    return el(
        ".notice.request",
        el("p", el("b", "Waiting: "), desk.sight.pending["text"]),
        button("Go to the dice", CLOSE, "primary") if desk.asked else None,
        role="alert",
    )


def _for_anyone(desk: Desk, name: str, who: Seen | None) -> Content | None:
    if who is not None and not who.own:
        return None
    if name == "earlier":
        return log.whole_round(desk)
    if name == "correct":
        return dice.correction(desk)
    if name == "confirm":
        return f"{desk.get('label')}?", offers.confirmation(desk)
    if name == "actions" and who:
        note = el("p.muted", "These are what the rules allow just now.")
        launchers = _launchers(desk, all_forms(desk), who) or [el("p", out_of_it(who))]
        return f"{who.name}: more actions", el(
            ".stack", None if desk.sight.referee else note, *launchers
        )
    if name == "form" and (subject := who or forms.anyone(desk)):
        for form in forms.offered(desk, all_forms(desk), who):
            if form.title == desk.get("form"):
                title = f"{who.name}: {form.title.lower()}" if who else form.title
                return title, forms.draw(desk, form, subject)
    return None


def _for_referee(desk: Desk, host: Host, name: str, who: Seen | None) -> Content | None:
    fight = host.present_fight()
    match name:
        case "sheet" if who:
            return f"{who.name}, of {who.side}", _sheet(desk, fight, who)
        case "figure" if who:
            return f"{who.name}: {desk.get('label')}", sheet.one_figure(desk, who)
        case "health" if who:
            return f"{who.name}: health", sheet.health(who)
        case "players":
            return "Players", players(desk, host)
        case "fight":
            return "The fight", _fight(desk)
        case "picture":
            return "The map’s picture", _picture(fight)
        case "help":
            return "Keys and commands", _help(desk)
    return None


def _launchers(desk: Desk, listed: Iterable[Form], who: Seen | None) -> list[Child]:
    by_heading: dict[str, list[Child]] = {}
    for form in forms.offered(desk, listed, who):
        launcher = forms.launcher(desk, form, who)
        if desk.sight.referee or not launcher[1].get("disabled"):  # a phone has little room
            by_heading.setdefault(form.heading, []).append(launcher)
    return [group(heading, buttons) for heading, buttons in by_heading.items()]


def _sheet(desk: Desk, fight: Fight, who: Seen) -> Node:
    command = fight.command("")
    command.named = desk.sight.in_full(who)
    return el(
        ".stack",
        sheet.switches(who),
        *_launchers(desk, COMMON_FORMS, who),
        group("", [button("All actions…", opening("actions", who))]),
        el("hr"),
        sheet.figures(desk, who),
        group("", [sheet.any_figure(who, settable(command))]),
    )


def _fight(desk: Desk) -> Node:
    sight = desk.sight
    conditions = [
        el(
            "label.tick",
            el("input", type="checkbox", name=word, checked=word in sight.conditions),
            word,
        )
        for word in desk.game.conditions(sight)
    ]
    apply = el("button.button", "Set conditions", type="submit")
    mapping = chip(
        "Use a map", staying(say("set map", "off" if sight.mapped else "on")), sight.mapped
    )
    return el(
        ".stack",
        *_launchers(desk, all_forms(desk), None),
        group(
            "Tactics play",
            (_side_switch(desk, side, "automatic", True, False) for side in sight.sides),
        ),
        group(
            "Real dice", (_side_switch(desk, side, "dice", "real", "auto") for side in sight.sides)
        ),
        group("Map", [mapping, button("Picture…", opening("picture")) if sight.mapped else None]),
        group("Conditions", [el("form.wrap", *conditions, apply, act=do("conditions"))]),
        group(
            "Go to",
            [
                el("a.button", "Export the log", href="/log.md"),
                el("a.button", "The party", href="/party"),
                el("a.button", "Home", href="/"),
            ],
        ),
    )


def _side_switch(desk: Desk, side: str, key: str, on: object, off: object) -> Node:
    members = [seen for seen in desk.sight.fighters.values() if seen.side == side]
    members.sort(key=lambda seen: seen is desk.sight.turn)  # tactics act as soon as they may
    lacking = [seen for seen in members if seen.sheet.get(key) != on]
    value = str(on if lacking else off).lower()
    lines = (f"{seen.quoted} set {key} {value}" for seen in lacking or members)
    return chip(side, staying(do("each", *lines)), not lacking)


def _picture(fight: Fight) -> Node:
    upload = {"url": "/picture", "most": picture.MOST_BYTES, "failed": do("bad picture")}
    chooser = el("input", type="file", accept=".png,.jpg,.jpeg,.webp,.gif", upload=upload)
    placed = picture.placement(fight)
    about = [
        el("p.muted", f"{picture.REFUSAL} The players see all of it."),
        labelled("Picture", chooser),
    ]
    if placed is None:
        return el(".stack", *about, None)
    scale = el(
        "form.fields",
        labelled("Its width, in metres", text_box("width", f"{placed.width:g}")),
        labelled("Its left edge, at x", text_box("left", f"{placed.left:g}")),
        labelled("Its bottom edge, at y", text_box("bottom", f"{placed.bottom:g}")),
        el(".wrap", submit("Set the scale"), button("Remove it", do("drop picture"), "danger")),
        act=do("scale"),
        key=placed.digest,
    )
    return el(".stack", *about, scale)


def _help(desk: Desk) -> Node:
    keys = (el("span", el("kbd", key), f" {meaning}") for key, meaning in _KEYS.items())
    verbs = (
        el("p", el("code", v.grammar), el("span.muted", v.summary))
        for v in desk.sight.verbs.values()
    )
    return el(".stack", el(".keys", *keys), el("hr"), el(".grammar", *verbs))
