"""However the form is filled, interrupted and corrected, each roll gets the value meant for it.

The values come from a table, by the words that a page shows for the roll. One fight is given each
when it is asked for, by name. The other gets them from forms.
"""

import random
from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rollunder.core.errors import Refusal
from rollunder.core.fighter import NOBODY
from rollunder.core.snapshot import encode
from rollunder.language.words import quoted
from rollunder.table.cup import Manner
from rollunder.table.fight import Fight
from rollunder.table.runner import is_over
from rollunder.web import rolling
from tests.battlelords import kit
from tests.eclipse_phase.arena import KNIFE, LASER, RIFLE, STUNNER, armed, unstarted
from tests.table.real_dice import Page

COMMANDS = 10


def eclipse_phase():
    grenade = {"name": "frag grenade", "ammo": 3}
    ada = armed(RIFLE, LASER, grenade, player=True, moxie=3, wounds=1, durability=60, at=[0, 0])
    bo = armed(RIFLE, STUNNER, KNIFE, player=True, moxie=1, durability=50, at=[9, 0])
    cy = {"automatic": True, "durability": 30, "speed": 2, "at": [10, 2]}
    return unstarted(ada, bo, cy)


def battlelords():
    al = kit.who("Al", kit.gun(), kit.grenade(), player=True, body_points=30)
    oz = kit.who("Oz", kit.gun(), kit.sword(), player=True, body_points=15)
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
    attacks = fight.game.attack_commands(state, actor, dice.choice(foes))
    if len(foes) == 2:
        attacks.append(f"shoot {foes[0].name} and {foes[1].name} auto")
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


def page_for(table, need, whim):
    fighter = table.fight.state.fighters[need.who]
    return Page(table, fighter.name) if fighter.card.player and whim.random() < 0.5 else Page(table)


def fill_carelessly(table, seed, whim):
    need = table.fight.pending.need
    page = page_for(table, need, whim)
    if need.options:
        page.choose(meant(page, need, seed))
        return
    fields = {}
    for at, (label, row) in enumerate(page.dice.rows.items()):
        slips, skips = whim.random() < 0.1, at and whim.random() < 0.2
        fields[label] = (
            "" if skips else str(meant(page, row.need, f"slip{seed}" if slips else seed))
        )
    rolling.use_form(table.fight, fields, False, page.sender)


def first_slip(table, seed):
    page, before = Page(table), None
    for die in page.dice.thrown.values():
        throw = die.throw
        if throw.typed or throw.offered:
            value = wanted(page, throw.need, before, seed)
            if value != throw.value:
                return die, str(value)
        before = throw
    return None


def play_by_forms(table, commands, seed, whim, path):
    for command in commands:
        Page(table).say(command)
        while (slip := first_slip(table, seed)) or table.fight.pending:
            if whim.random() < 0.05:
                restart(table, path)
            elif slip and (not table.fight.pending or whim.random() < 0.3):
                die, value = slip
                table.fight.correct(die, value, page_for(table, die.throw.need, whim).sender)
            else:
                fill_carelessly(table, seed, whim)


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
def test_forms_give_the_fight_that_typing_each_roll_when_asked_does(
    lay, tmp_path_factory, seed, whim
):
    asked, by_forms = lay(), lay()
    commands = play_as_asked(asked, seed)
    play_by_forms(by_forms, commands, seed, whim, tmp_path_factory.mktemp("typing") / "a.fight")
    with closing(by_forms.fight):
        assert outcome(by_forms.fight) == outcome(asked.fight)
