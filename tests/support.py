"""Plays fights through the command language, as a script would."""

from types import SimpleNamespace

import pytest

from rollunder.core.errors import Refusal
from rollunder.core.snapshot import encode
from rollunder.encounters.folders import find
from rollunder.encounters.load import encounter_from, load_encounter, parse_encounter
from rollunder.fight.dice.source import Manner
from rollunder.fight.fight import Fight
from rollunder.fight.script import run_script
from rollunder.fight.view import view


def encounter(source):
    """From a dict, YAML text or a bundled example's name."""
    if isinstance(source, dict):
        return encounter_from(source)
    if ":" in source:
        return parse_encounter(source, "test.yaml")
    return load_encounter(find(source))


def table(source, typed=True, seed=1):
    fight = Fight.begin(encounter(source), seed)
    fight.manner = Manner(typed=typed)
    return Table(fight)


def everything(fight):
    """All that a refusal must leave alone and an undo must bring back."""
    sheets = [fighter.card.spec for fighter in fight.state.fighters]
    return encode(fight.state), sheets, fight.history.stream, fight.history.head


def attack_commands(fight, attacker, target):
    """The attacks that a ranking would weigh, each without the attacker's name."""
    game, state = fight.game, fight.state
    actions = game.conceivable(state, attacker, target.index)
    return [game.written(state, action) for action in actions if game.worth_ranking(state, action)]


class Table:
    def __init__(self, fight):
        self.fight = fight

    def play(self, *lines):
        run_script(self.fight, "\n".join(lines), "test")
        return self

    def refused(self, *lines):
        """The last line must be refused; any before it only queue dice."""
        before = everything(self.fight)
        with pytest.raises(Refusal) as refusal:
            self.play(*lines)
        assert refusal.value.line == len(lines)
        assert everything(self.fight) == before
        return refusal.value.cause

    def seat(self, *names):
        return [self[name].raw.index for name in names]

    def json(self, seat=None):
        return view(self.fight, seat)

    def rolls(self, name=None):
        rolls = [event for event in self.json()["log"] if event["kind"] == "roll"]
        return [roll for roll in rolls if name in (None, roll["name"])]

    def text(self, seat=None):
        return "\n".join(event["text"] for event in self.json(seat)["log"])

    def __getitem__(self, name):
        raw = [fighter for fighter in self.fight.state.fighters if fighter.name == name][-1]
        fields = view(self.fight, log_after=self.fight.history.head)["fighters"][name]
        return SimpleNamespace(**fields, raw=raw)
