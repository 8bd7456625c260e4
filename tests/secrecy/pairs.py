"""Two fights that differ only in a secret, played side by side.

Every die is typed, from a table by roller and name, so a secret roll shifts no other.
"""

import json
from types import SimpleNamespace

from rollunder.analysis.odds import Budget
from rollunder.core.errors import Refusal
from rollunder.fight.dice import words as dice_words
from rollunder.fight.sender import REFEREE, Sender, moment_of
from rollunder.fight.view import view
from rollunder.fight.what_if.look_ahead import first_attack
from rollunder.web.server import jobs
from rollunder.web.server.host import Host
from rollunder.web.server.keys import TV, seat_of
from rollunder.web.table.screen import TableScreen
from rollunder.web.ui.screen import Use
from tests.support import table

PLAYER, SECRET = "Ada", "Lurker"
_MOST_TAPS = 45
_ROUGH = Budget(steps=1, samples=32, seconds=600)  # by work done, so both fights get the same
_BROWSER = SimpleNamespace(query={}, redraw=lambda: None)


def odds_at_once(forecast, proposal):
    """In place of `Forecast.odds`, which would wait for a worker."""
    line = forecast._fight.line(proposal)
    if line not in forecast._odds:
        found = jobs.odds(forecast._packed, line, forecast._seat, _ROUGH)
        forecast._odds[line] = None if isinstance(found, str) else found
    return forecast._odds[line]


def _picks_in(node):
    if isinstance(node, tuple):
        act = node[1].get("act")
        if isinstance(act, dict) and "pick" in act:
            yield json.dumps(act)
        for child in node[2]:
            yield from _picks_in(child)


class Watched:
    """One fight, and all that it sends to Ada's phone and to the TV."""

    def __init__(self, encounter, dice):
        self.table = table(json.loads(json.dumps(encounter)))
        self.fight, self.dice = self.table.fight, dice
        self.host = Host(0, [])
        self.host.fight = self.fight
        self.seat = self.table.seat(PLAYER)

    def screens(self, holder, taps=0):
        """The screen, and those that its controls lead to with no command sent."""
        self.host.habits.clear()
        sitting, tapped = TableScreen(_BROWSER, self.host, holder), set()
        drawn = [sitting.draw()]
        for _ in range(taps):
            act = next((act for act in _picks_in(drawn[-1]) if act not in tapped), None)
            if act is None:
                break
            tapped.add(act)
            sitting.use(Use(json.loads(act)))
            drawn.append(sitting.draw())
        return drawn

    def sent(self, taps=0):
        return {
            "seat's view": view(self.fight, self.seat),
            "TV's view": view(self.fight, []),
            "phone": self.screens(seat_of(PLAYER), taps),
            "TV": self.screens(TV),
        }

    def moments(self):
        return [moment_of(self.fight.history, seat) for seat in (self.seat, [])]

    def refusal(self, line):
        """Empty if Ada may do it, and then it is undone."""
        head = self.fight.history.head
        try:
            self.fight.act(line, Sender(self.seat))
        except Refusal as refusal:
            return refusal.cause
        while self.fight.pending or self.fight.history.head > head:
            self.fight.act("undo")
        return ""

    def odds(self, line):
        """As the API's reply is made."""
        try:
            need = first_attack(self.fight, line, self.seat)
        except Refusal as refusal:
            return refusal.cause
        found = jobs.odds(jobs.pack(self.fight, self.seat), line, self.seat, _ROUGH)
        odds = found if isinstance(found, str) else found.targets and found.as_json()
        return need and (need.target, need.modifiers), odds

    def play(self, line, sender):
        """What was sent while each die was awaited, but for the secret fighter's."""
        self.fight.act(line, sender)
        sent = []
        while self.fight.pending:
            need = self.fight.pending.need
            roller = dice_words.roller(need, REFEREE.voice(self.fight.state))
            if roller != SECRET:
                sent.append(self.sent())
            usual = need.options[0] if need.options else need.count * need.lowest
            value = self.dice.get(f"{roller} {need.name}", self.dice.get(need.name, usual))
            self.fight.act(f"dice {need.name}={value}")
        return sent

    def has_secret_turn(self):
        return self.table.json()["turn"] == SECRET


class Pair:
    """Each step compares what the two fights send."""

    def __init__(self, one, other, dice, probes=()):
        self.both = [Watched(one, dice), Watched(other, dice)]
        self.probes = probes
        self.compare()

    def play(self, *lines):
        """The referee's commands. A pair of lines gives each fight its own, and '' is none."""
        for line in lines:
            self._step((line, line) if isinstance(line, str) else line, lambda watched: REFEREE)
        return self

    def ada(self, line):
        self._step((line, line), lambda watched: Sender(watched.seat, at_screen=True))
        return self

    def secretly(self, line):
        """In the first fight alone. Not even the mark that goes with each view may change."""
        before = self.both[0].moments()
        self.play((line, ""))
        assert self.both[0].moments() == before
        return self

    def _step(self, lines, sender):
        pairs = zip(self.both, lines, strict=True)
        assert_same(*(watched.play(line, sender(watched)) for watched, line in pairs))
        self.compare()

    def compare(self, taps=0):
        assert_same(*(watched.sent(taps) for watched in self.both))

    def probe(self, *lines):
        """Ada taps through her phone, and tries commands and asks their odds."""
        self.compare(_MOST_TAPS)
        for line in lines or self.probes:
            assert_same(*({line: (each.odds(line), each.refusal(line))} for each in self.both))
        return self

    def text(self, seat=None):
        return self.both[0].table.text(seat)

    def told(self):
        return self.text(self.both[0].seat)


def assert_same(one, other, path=""):
    """Names the first place at which they differ."""
    if one == other:
        return
    if isinstance(one, dict) and isinstance(other, dict) and list(one) == list(other):
        for key in one:
            assert_same(one[key], other[key], f"{path}/{key}")
    elif isinstance(one, list | tuple) and isinstance(other, list | tuple):
        for place, parts in enumerate(zip(one, other, strict=False)):
            assert_same(*parts, f"{path}/{place}")
    raise AssertionError(f"A secret shows at {path}:\n{str(one)[-600:]}\n{str(other)[-600:]}")
