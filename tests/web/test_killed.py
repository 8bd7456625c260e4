"""The server is killed at random moments, and a fight kept in memory says what must be left."""

import itertools
import os
import random
import re
import signal
import subprocess
import sys
import threading
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest

from rollunder.core.errors import Refusal
from rollunder.fight.fight import Fight
from rollunder.fight.view import view
from tests.support import encounter
from tests.web.wire import Bot

KILLS = 100  # in each game
pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="It needs fork, to be quick.")


@pytest.fixture
def nursery():
    script = Path(__file__).with_name("doomed.py")
    environment = {k: v for k, v in os.environ.items() if k != "PYTEST_CURRENT_TEST"}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([sys.executable, script], env=environment, **pipes) as parent:
        yield parent


@contextmanager
def doomed_server(nursery, path):
    """Gives a bot, and a way to light the fuse."""
    print(path, file=nursery.stdin, flush=True)
    pid = int(nursery.stdout.readline())
    link = re.search(r"(http://[\d.:]+).*key=(\S+)", nursery.stdout.readline())
    bot, fuse = Bot(link[1], link[2]), threading.Timer(0, os.kill, (pid, signal.SIGKILL))

    def light(seconds):
        fuse.interval = seconds
        fuse.start()

    try:
        yield bot, light
    finally:
        if fuse.ident is None:
            fuse.start()
        fuse.join()
        bot.http.close()
        while nursery.stdout.readline() not in ("gone\n", ""):
            continue


def next_command(model, dice):
    """Tactics' turns, real dice that leave a prompt open, undo, and healing to keep it going."""
    if model.pending:
        return "cancel" if model.pending.need.options else "dice auto"
    for fighter in model.state.fighters:
        if fighter.status:
            return f'"{fighter.name}" set {"damage 0" if fighter.damage else "status up"}'
    return dice.choice(["auto"] * 8 + ["undo", "redo"])


def apply(model, command):
    try:
        model.act(command)
    except Refusal:
        return 422
    return 200


def figures(shown):
    return {key: value for key, value in shown.items() if key not in ("log", "moment")}


def expected(model):
    return figures(view(model, log_after=model.history.head))


@pytest.mark.parametrize(("example", "player"), [("airlock", "Ada"), ("showdown", "Henry")])
@pytest.mark.slow
def test_a_killed_server_reopens_with_every_acknowledged_command_and_none_half_applied(
    nursery, tmp_path, example, player
):
    path, dice, numbers = tmp_path / "doomed.fight", random.Random(7), itertools.count()
    saved, model = (Fight.begin(encounter(example), seed=3) for _ in range(2))
    for fight in (saved, model):
        fight.act("start")
        fight.act(f"{player} set dice real")
    saved.save_as(path)
    saved.close()
    unanswered, prompts = None, 0
    for kill in range(KILLS + 1):
        with doomed_server(nursery, path) as (bot, light):
            found, possible = figures(bot.view(log=0)), [expected(model)]
            prompts += found["pending"] is not None
            if unanswered:
                status = apply(model, unanswered[0])
                possible.append(expected(model))
                assert bot.send(unanswered[0], request=unanswered[1]).status_code == status
            assert found in possible
            assert figures(bot.view(log=0)) == expected(model)
            if kill == KILLS:
                assert bot.view()["log"] == view(model)["log"]
                break
            light(dice.uniform(0, 0.06))
            while True:
                unanswered = next_command(model, dice), str(next(numbers))
                try:
                    reply = bot.send(unanswered[0], request=unanswered[1])
                except httpx.TransportError:
                    break
                assert reply.status_code == apply(model, unanswered[0])
    assert prompts, "No kill came in mid-prompt."
    assert model.history.head > 10
