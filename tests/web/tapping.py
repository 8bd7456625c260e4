"""Uses the table's screens as markup, with no server and no browser."""

import itertools

from rollunder.encounters.load import encounter_from
from rollunder.fight.advice.question import question_for
from rollunder.fight.fight import Fight
from rollunder.web.server.adviser import Adviser
from rollunder.web.server.host import Host
from rollunder.web.table.forecast import Forecast
from rollunder.web.table.screen import TableScreen
from rollunder.web.ui.screen import Use

_pictures = itertools.count()


class NoBrowser:
    def go(self, url):
        """There is no other page to go to."""

    def redraw(self):
        """Every test draws when it wants to look."""


def held(box):
    """What a box with these attributes has in it before anything is typed."""
    return box.get("shown", box.get("initial", ""))


def quiet_host(monkeypatch):
    """For a fixture. It works out no odds or advice, which would need an event loop."""
    monkeypatch.setattr(Forecast, "odds", lambda *_: None)
    monkeypatch.setattr(Forecast, "simulate", lambda *_: None)
    monkeypatch.setattr(Adviser, "ask", lambda _, *asked: question_for(*asked))
    host = Host(0, [])
    yield host
    host.close()


def walk(node):
    if isinstance(node, tuple):
        yield node
        for child in node[2]:
            yield from walk(child)


def text_of(node):
    if isinstance(node, tuple):
        return " ".join(filter(None, map(text_of, node[2])))
    return node or ""


def marked(tree, style):
    return [node for node in walk(tree) if style in node[1].get("class", "").split()]


def within_reach(tree):
    """An open dialog is all that can be used."""
    return next((node for node in walk(tree) if node[0] == "dialog"), tree)


def enabled(node):
    """The controls that can be used. A form is one if its button is."""
    if not isinstance(node, tuple) or node[1].get("disabled"):
        return
    buttons = (part for part in walk(node) if part[1].get("type") == "submit")
    if "act" in node[1] and not (node[0] == "form" and any(b[1].get("disabled") for b in buttons)):
        yield node
    for child in node[2]:
        yield from enabled(child)


def as_drawn(form):
    """What its fields hold before anyone touches them."""
    fields = {}
    for tag, attributes, children in walk(form):
        if tag == "select" and children:
            fields[attributes["name"]] = held(attributes) or children[0][1]["value"]
        elif tag == "input" and attributes.get("type") != "checkbox":
            fields[attributes["name"]] = held(attributes)
        elif held(attributes):
            fields[attributes["name"]] = "on"
    return fields


def begin(host, encounter, *commands):
    host.fight = Fight.begin(encounter_from(encounter), seed=1)
    for command in commands:
        host.fight.act(command)
    return host.fight


class Viewer:
    def __init__(self, host, holder):
        self.sitting = TableScreen(NoBrowser(), host, holder)

    def look(self):
        return self.sitting.draw()

    def text(self):
        return text_of(within_reach(self.look()))

    def use(self, act, /, **fields):
        self.sitting.use(Use(act, fields, self.sitting.moment(), next(_pictures)))

    def buttons(self):
        """Those that can be pressed, by their labels."""
        found = (node for node in enabled(within_reach(self.look())) if node[0] == "button")
        return {node[1].get("aria-label") or text_of(node[2][0]): node for node in found}

    def press(self, *labels):
        for label in labels:
            self.use(self.buttons()[label][1]["act"])

    def click_the_map(self, place):
        self.use(
            next(node for node in walk(self.look()) if node[0] == "svg")[1]["act"], value=place
        )

    def refusals(self):
        return [
            text_of(node) for node in marked(self.look(), "notice") if node[1]["class"] == "notice"
        ]
