"""However the form is filled, interrupted and corrected, each roll gets the value meant for it.

The values come from a table, by the words that a page shows for the roll. One fight is given each
when it is asked for, by name. The other gets them from forms.
"""

import random
from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rollunder.commands.words import quoted
from rollunder.core.errors import Refusal
from rollunder.core.fighter import NOBODY
from rollunder.core.snapshot import encode
from rollunder.fight.dice.source import Manner
from rollunder.fight.fight import Fight
from rollunder.fight.runner import is_over
from rollunder.web.table import rolling
from tests.fight.real_dice import Page
from tests.games.battlelords import kit
from tests.games.eclipse_phase.arena import KNIFE, LASER, RIFLE, STUNNER, armed, unstarted
from tests.support import attack_commands

COMMANDS = 10


def eclipse_phase():
    grenade = {"name": "frag grenade", "ammo": 3}
    ada = armed(
        RIFLE,
        LASER,
        grenade,
        player=True,
        moxie=3,
        wounds=1,
        durability=250,
        wound_threshold=25,
        at=[0, 0],
    )
    bo = armed(
        RIFLE, STUNNER, KNIFE, player=True, moxie=1, durability=150, wound_threshold=15, at=[9, 0]
    )
    cy = {"automatic": True, "durability": 60, "speed": 2, "at": [10, 2]}
    return unstarted(ada, bo, cy)


def battlelords():
    al = kit.who("Al", kit.gun(), kit.grenade(), player=True, body_points=60)
    oz = kit.who("Oz", kit.gun(), kit.sword(), player=True, body_points=30)
    ur = kit.who("Ur", kit.gun(), automatic=True, body_points=12)
    return kit.before_start(al, [oz, ur], distance=2, rules={"hit_locations": True})


def meant(page, need, seed):
    """The table's value. It favours low d100s, since a hit leads to more rolls than a miss."""
    round_number = need.address.split("/")[0]
    dice = random.Random(f"{seed} {round_number} {page.dice.label(need)} {need.number}")
    if need.name == "moxie":
        return "swap" if "swap" in need.options and dice.random() < 0.7 else "no"
    if need.options:
        return dice.choice(need.options)
    sides = 70 if need.name == "attack" else need.sides
    return sum(need.lowest + dice.randrange(sides) for _ in range(need.count))


def wanted(page, need, roll_before, seed):
    """Moxie goes only on a failure, where it is sure to change something."""
    if need.name == "moxie" and roll_before.value <= roll_before.need.target:
        return "no"
    return meant(page, need, seed)


def any_command(fight, dice):
    state = fight.state
    if not state.round:
        return "start"
    if state.turn == NOBODY or not state.awaits_orders() or dice.random() < 0.15:
        return "auto"
    actor = state.fighters[state.turn]
    foes = [one for one in state.fighters if one.side != actor.side and one.standing()]
    attacks = attack_commands(fight, actor, dice.choice(foes))
    if dice.random() < 0.4:
        spread = f"shoot {' and '.join(foe.name for foe in foes)} auto"
        attacks = [spread, f"throw grenade at {foes[0].name}"]
    return f"{quoted(actor.name)} {dice.choice(attacks)}" if attacks else "auto"


def play_as_asked(table, seed):
    """Returns the commands that were carried out."""
    fight, dice, commands = table.fight, random.Random(seed), []
    while len(commands) < COMMANDS and not is_over(fight.state):
        command = any_command(fight, dice)
        try:
            fight.act(command)
        except Refusal:
            continue
        commands.append(command)
        while pending := fight.pending:
            value = wanted(Page(table), pending.need, (pending.throws or [None])[-1], seed)
            fight.answer({pending.need.name: [str(value)]})
    return commands


class CarelessTypist:
    """Skips rows, slips and corrects its own slips late, from any page that may."""

    def __init__(self, table, seed, whim, path):
        self.table, self.seed, self.whim, self.path = table, seed, whim, path
        self.slips = set()

    def play(self, command):
        Page(self.table).say(command)
        while (slip := self.first_slip()) or self.table.fight.pending:
            if self.whim.random() < 0.05:
                restart(self.table, self.path)
            elif slip and (not self.table.fight.pending or self.whim.random() < 0.3):
                die, value = slip
                self.table.fight.correct(die, str(value), self.page_for(die.throw.need).sender)
            else:
                self.fill()

    def page_for(self, need):
        fighter = self.table.fight.state.fighters[need.who]
        on_phone = fighter.card.player and self.whim.random() < 0.5
        return Page(self.table, fighter.name) if on_phone else Page(self.table)

    def fill(self):
        need = self.table.fight.pending.need
        page = self.page_for(need)
        if need.options:
            page.choose(meant(page, need, self.seed))
            return
        fields = {}
        for at, (label, row) in enumerate(page.dice.rows.items()):
            value = meant(page, row.need, self.seed)
            if self.whim.random() < 0.1:
                value = meant(page, row.need, "a slip")
                self.slips.add((label, value))
            fields[label] = "" if at and self.whim.random() < 0.2 else str(value)
        rolling.use_form(self.table.fight, fields, False, page.sender)

    def first_slip(self):
        """Or the first offer of Moxie that is to be taken, or taken back."""
        page, before = Page(self.table), None
        for die in page.dice.thrown.values():
            throw = die.throw
            if throw.typed or throw.offered:
                value = wanted(page, throw.need, before, self.seed)
                if value != throw.value:
                    typed_here = (page.dice.label(throw.need), throw.value) in self.slips
                    assert throw.need.options or typed_here, "It was typed for another roll."
                    return die, value
            before = throw
        return None


def restart(table, path):
    if table.fight.path is None:
        table.fight.save_as(path)
    table.fight.close()
    table.fight = Fight.open(path)
    table.fight.manner = Manner(typed=True)


def outcome(fight):
    events = [event for _, event in fight.events() if event["kind"] not in ("unused", "corrected")]
    return encode(fight.state), events


@pytest.mark.parametrize("lay", [eclipse_phase, battlelords])
@settings(max_examples=15, deadline=None)
@given(seed=st.integers(0, 10**6), whim=st.randoms(use_true_random=True))
@pytest.mark.slow
def test_forms_give_the_fight_that_typing_each_roll_when_asked_does(
    lay, tmp_path_factory, seed, whim
):
    asked, by_forms = lay(), lay()
    typist = CarelessTypist(by_forms, seed, whim, tmp_path_factory.mktemp("typing") / "a.fight")
    for command in play_as_asked(asked, seed):
        typist.play(command)
    with closing(by_forms.fight):
        assert outcome(by_forms.fight) == outcome(asked.fight)
