"""Plays with real dice as the people at the pages do, without a browser."""

from rollunder.core.voice import Voice
from rollunder.fight.sender import Sender
from rollunder.web.table import rolling


class Page:
    """The referee's, or that of the player of the fighters named."""

    def __init__(self, table, *names):
        self.table = table
        self.seat = table.seat(*names) if names else None
        self.sender = Sender(self.seat, at_screen=True)

    @property
    def dice(self):
        return rolling.DiceSight(self.table.fight, Voice(self.table.fight.state, self.seat))

    def say(self, *lines):
        for line in lines:
            self.table.fight.act(line, self.sender)
        return self

    def fill(self, values, rest=False):
        """Each key holds words that are all in the label of one row. The other rows stand."""
        fields = {label: row.typed for label, row in self.dice.rows.items()}
        rolls = [label for label, row in self.dice.rows.items() if not row.need.options]
        for words, value in values.items():
            fields[only(fields if "ignore" in words else rolls, words)] = str(value)
        rolling.use_form(self.table.fight, fields, rest, self.sender)
        return self

    def correct(self, words, value):
        rolls = [name for name, die in self.dice.thrown.items() if not die.throw.need.options]
        rolling.correct(self.table.fight, [only(rolls, words)], {"value": str(value)}, self.sender)
        return self

    def offered(self):
        return [option for offer in self.dice.offers.values() for option in offer.options]

    def take(self, option):
        (name,) = [name for name, offer in self.dice.offers.items() if option in offer.options]
        rolling.correct(self.table.fight, [name, option], {}, self.sender)
        return self

    def choose(self, option):
        self.table.fight.answer({self.table.fight.pending.need.name: [option]}, sender=self.sender)
        return self

    def typed_ahead(self):
        return {label: row.typed for label, row in self.dice.rows.items() if row.typed}


def only(labels, words):
    found = [label for label in labels if all(word in label for word in words.split("/"))]
    assert len(found) == 1, f"{words!r} fits {found} among {list(labels)}"
    return found[0]


def rolled(table):
    """Each roll's name and value, after initiative."""
    return [(roll["name"], roll["value"]) for roll in table.rolls() if roll["name"] != "initiative"]
