"""Plays random commands, legal and illegal, and checks what must hold after each."""

import json
import random
from collections import Counter
from contextlib import closing

from rollunder.commands.words import quoted
from rollunder.core.errors import Refusal
from rollunder.core.snapshot import encode
from rollunder.fight.dice.source import Manner
from rollunder.fight.fight import Fight
from rollunder.fight.sender import Sender
from rollunder.fight.view import view
from rollunder.fight.what_if.look_ahead import needs_ahead
from tests.support import attack_commands, everything

COMMANDS = 150
OVERRIDES = [
    "damage 3",
    "damage 12",
    "heal 5",
    "effect dazzled -20 for 1 round",
    "effect dazzled off",
    "hide",
    "reveal",
    "add",
    "remove",
    "flee",
    "set initiative 50",
    "set status up",
    "set damage 0",
    "set side Others",
    "set speed 3",
    "set dice real",
    "set automatic true",
    "set weapons []",
]
ODD_WORDS = ["3", "0", "12,5", "+10", "-30", "2d6", "99999", "rounds", "fray", '"', "and", "then"]


def any_command(fight, dice):
    state = fight.state
    actor, other = dice.choice(state.fighters), dice.choice(state.fighters)
    if state.turn >= 0 and dice.random() < 0.8:
        actor = state.fighters[state.turn]
    kind = dice.choices(["auto", "attack", "override", "any"], [2, 3, 1, 7])[0]
    if kind == "auto" or not state.round:
        return "auto"
    if kind == "override":
        return f"{quoted(other.name)} {dice.choice(OVERRIDES)}"
    waiver = " anyway" if dice.random() < 0.3 else ""
    attacks = attack_commands(fight, actor, other) if kind == "attack" else []
    if attacks:
        return f"{quoted(actor.name)} {dice.choice(attacks)}{waiver}"
    verb = dice.choice(fight.game.verbs if dice.random() < 0.9 else fight.verbs)
    if verb.word in ("undo", "redo", "end", "auto"):
        return "go"
    weapons = [f"with {quoted(weapon['name'])}" for weapon in actor.card.spec.get("weapons", [])]
    pools = [verb.keywords or ODD_WORDS, weapons or ODD_WORDS, ODD_WORDS, [quoted(other.name)]]
    target = dice.choice(["", quoted(other.name), f"to {quoted(other.name)}", "to 3,4"])
    words = [dice.choice(dice.choices(pools, [5, 2, 1, 1])[0]) for _ in range(dice.randrange(3))]
    return " ".join([quoted(actor.name) * verb.has_actor, verb.word, target, *words]) + waiver


def answer(fight, dice):
    need = needs_ahead(fight)[0]
    if need.options:
        fight.answer({need.name: [dice.choice(need.options)]})
    else:
        value = need.count * need.lowest + dice.randrange(need.count * (need.sides - 1) + 1)
        fight.answer({need.name: [str(value)]}, roll_the_rest=dice.random() < 0.5)


def play_at_random(source, seed, folder):
    dice = random.Random(seed)
    fight = Fight.begin(source, seed)
    fight.manner = Manner(typed=seed % 3 == 0)
    history, tally = {0: everything(fight)}, Counter()
    for _ in range(COMMANDS):
        earlier, before = fight.state, everything(fight)
        command = any_command(fight, dice)
        try:
            fight.act(command, Sender([0] if dice.random() < 0.05 else None))
            while fight.pending:
                answer(fight, dice)
        except Refusal:
            assert (everything(fight), fight.pending) == (before, None), command
            tally["refused"] += 1
            continue
        assert encode(earlier) == before[0], f"{command} changed the state that it copied"
        assert encode(fight.state.copy()) == encode(fight.state), (
            f"a field is not copied: {command}"
        )
        check_views(fight, before[3])
        history[fight.history.head] = everything(fight)
        tally["done"] += 1
    assert min(tally["done"], tally["refused"]) >= 10, tally
    check_reopening(fight, folder / "random.fight")
    check_undoing(fight, history)


def check_views(fight, earlier_step):
    for event in view(fight, log_after=earlier_step)["log"]:
        if "target" in event:
            assert sum(part["value"] for part in event["modifiers"]) == event["target"]
    public = json.dumps(view(fight, [], log_after=earlier_step), ensure_ascii=False)
    for fighter in fight.state.fighters:
        alike = [other for other in fight.state.fighters if fighter.name in other.name]
        if fighter.card.hidden and len(alike) == 1:
            assert fighter.name not in public.replace(fight.title, "")


def check_reopening(fight, path):
    fight.save_as(path)
    with closing(Fight.open(path, writable=False)) as reopened:
        assert everything(reopened) == everything(fight)
        assert view(reopened) == view(fight)
        twin = Fight.replay(reopened.snapshot(), 1, 1)
    assert encode(twin.state) == encode(Fight.replay(fight.snapshot(), 1, 1).state)


def check_undoing(fight, history):
    with closing(fight):
        while fight.history.head:
            fight.act("undo")
            if fight.history.head in history:  # automatic fighters add steps of their own
                assert everything(fight) == history[fight.history.head]
        fight.act("redo")
        assert fight.history.head == 1
