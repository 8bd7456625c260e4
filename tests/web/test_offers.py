"""No control is offered and then refused, and no screen speaks the command language."""

import random
import re

import pytest

from rollunder.encounters.folders import examples
from rollunder.fight.fight import Fight
from rollunder.fight.runner import is_over
from rollunder.fight.saving.history import History
from rollunder.web.server.keys import REFEREE, seat_of
from rollunder.web.ui.markup import line_of
from tests.support import encounter
from tests.web.tapping import Viewer, as_drawn, enabled, quiet_host, text_of, walk, within_reach

STOPS = 5  # places in each fight at which everything is tried
TAPS_BETWEEN = 5
SCREENS = 70  # at each stop, for each viewer
DEPTH = 3
COMMAND_LANGUAGE = re.compile(r"[a-z]_[a-z]|\b(?:NAME|TARGET|METRES|X,Y)\b|\b[Ss]ay '|'auto")
UNTRIED = {"help", "players", "picture", "correct", "figure", "health"}  # they offer no rule

host = pytest.fixture(quiet_host)


def picks_of(control, dice):
    """Each way to use a control that changes only the page, as its act and its value."""
    tag, attributes, children = control
    act = attributes["act"]
    if "pick" not in act or act["pick"].get("dialog") in UNTRIED or tag == "dialog":
        return []
    if tag == "select":
        return [
            (act, option[1]["value"]) for option in dice.sample(children, min(2, len(children)))
        ]
    if tag == "svg":
        return [(act, f"{dice.randint(0, 20)},{dice.randint(0, 9)}")]
    if "data-dice" in attributes:
        return [(act, "2d10")]
    return [(act, "on" if attributes.get("type") == "checkbox" else "2")]


def command_of(control):
    """Its act and fields, unless it needs words or dice that only a person can supply."""
    act = control[1]["act"]
    fields = as_drawn(control) if control[0] == "form" else {}
    needed = [node[1]["name"] for node in walk(control) if node[1].get("required")]
    if not all(fields.get(name) for name in needed):
        return None
    if "say" in act:
        lacks_its_form = control[0] != "form" and any(isinstance(p, tuple) for p in act["say"])
        return (act, fields) if line_of(act["say"], fields) and not lacks_its_form else None
    return (act, fields) if "do" in act and control[0] == "button" else None


def explore(host, holder, dice):
    """The commands on the first screen and on those a few taps from it, and all their words."""
    commands, words, met, paths = {}, set(), set(), [[]]
    viewer = Viewer(host, holder)
    for _ in range(SCREENS):
        if not paths:
            break
        dice.shuffle(paths)
        path = max(paths, key=promise)
        paths.remove(path)
        viewer.sitting._picks.clear()
        host.habits[holder].clear()
        for act, value in path:
            viewer.use(act, value=value)
        screen = within_reach(viewer.look())
        words |= {c for node in walk(screen) for c in node[2] if isinstance(c, str)}
        words |= {node[1]["title"] for node in walk(screen) if "title" in node[1]}
        for control in enabled(screen):
            if command := command_of(control):
                commands.setdefault(repr(command), (text_of(control)[:60], *command))
            for step in picks_of(control, dice) if len(path) < DEPTH else ():
                if repr(step) not in met:
                    met.add(repr(step))
                    paths.append([*path, step])
    return list(commands.values()), words


def promise(path):
    """Other fighters' sheets are many and alike, so they wait."""
    return all(act["pick"].get("dialog") != "sheet" for act, _ in path)


@pytest.mark.parametrize("example", [name for name in examples() if "bench" not in name])
@pytest.mark.slow
def test_every_control_that_is_offered_works_and_is_in_plain_words(host, tmp_path, example):
    host.fight = fight = Fight.begin(encounter(example), seed=1)
    history, dice = fight.history, random.Random(example)
    players = [fighter.name for fighter in fight.state.fighters if fighter.card.player]
    refused, jargon, pressed = set(), set(), 0
    for _ in range(STOPS):
        head, pending, moves = history.head, history.pending, []
        turn = fight.state.fighters[fight.state.turn].name
        for holder in (REFEREE, seat_of(turn if turn in players else dice.choice(players))):
            commands, words = explore(host, holder, dice)
            jargon |= set(filter(COMMAND_LANGUAGE.search, words))
            for label, act, fields in commands:
                if act.get("do") == "correct":  # it rewrites the past, so it is tried on a copy
                    host.fight = Fight(
                        History(
                            history.store.copy_to(tmp_path / f"{pressed}.fight", overwrite=False)
                        )
                    )
                viewer, revision = Viewer(host, holder), history.revision
                viewer.use(act, **fields)
                if history.revision == revision or "do" in act:
                    refused |= {(holder.role, label, cause) for cause in viewer.refusals()}
                if host.fight is not fight:
                    host.fight.close()
                    host.fight = fight
                elif history.head >= head and not is_over(fight.state):
                    moves.append((holder, act, fields))
                history.move(head, pending, "")
                pressed += 1
        holder, act, fields = dice.choice(moves)
        Viewer(host, holder).use(act, **fields)
        for _ in range(dice.randrange(TAPS_BETWEEN)):
            if not fight.pending and not is_over(fight.state):
                fight.act("auto")
        while is_over(fight.state):  # or there would be nowhere to go on to
            fight.act("undo")
    assert not refused, "\n".join(map(str, sorted(refused)))
    assert sorted(jargon) == []
    assert pressed > 20 * STOPS
