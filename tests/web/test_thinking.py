"""Cunning fighters think in a worker, and the table goes on meanwhile."""

import asyncio
import os
from types import SimpleNamespace

import pytest

from rollunder.analysis.opening import opening_of
from rollunder.analysis.search import cunning
from rollunder.core.codec import encode
from rollunder.fight.fight import Fight
from rollunder.fight.thinking_ahead import solve
from rollunder.fight.view import view
from rollunder.fight.what_if.corrections import dice_of, recent_attempts
from rollunder.web.server import automatic
from rollunder.web.server.host import Host
from rollunder.web.server.keys import seat_of
from rollunder.web.table.panels.automatic import playing, waiting
from rollunder.web.table.screen import TableScreen
from tests.support import encounter
from tests.web.playing import agent, skirmish, trooper
from tests.web.test_automatic_play import say

games = pytest.mark.parametrize("fighter", [agent, trooper])
CUNNING = {"tactics": {"style": "cunning", "playouts": 12}}
WALLS = {"walls": [[[8, 2], [8, 9]], [[12, -9], [12, -3]]]}


def scene(fighter, ada=None, **rex):
    """Rex is the first to choose."""
    first, later = (0, 1) if fighter is agent else (5, 1)
    party = [fighter("Ada", later, at=[0, 0], **ada or {}), fighter("Bo", later + 1, at=[0, 3])]
    foes = [fighter("Rex", first, at=[20, 0], **CUNNING | rex), fighter("Sal", 3, at=[20, 4])]
    return skirmish(party, foes, map=WALLS)


class Worker:
    """In place of the pools. It answers when it is let to, and nobody else may think."""

    def __init__(self, monkeypatch):
        self.may_answer, self.asked, self.dropped = asyncio.Event(), 0, 0
        self._monkeypatch, self._think = monkeypatch, cunning.think_here
        monkeypatch.setattr(cunning, "think_here", None)

    async def search(self, lane, function, puzzle):
        self.asked += 1
        try:
            await self.may_answer.wait()
        except asyncio.CancelledError:
            self.dropped += 1
            raise
        with self._monkeypatch.context() as here:
            here.setattr(cunning, "think_here", self._think)
            return function(puzzle)

    async def finish(self, host):
        self.may_answer.set()
        await host.pacer.wait(120)
        assert not host.tactics_playing


@pytest.fixture
def at_table(monkeypatch, own_data_folder):
    async def run(test, source, real_worker):
        host = Host(0, [])
        try:
            host.adopt(Fight.begin(encounter(source), 1))
            worker = None if real_worker else Worker(monkeypatch)
            if worker:
                monkeypatch.setattr(host.pools, "search", worker.search)
            await test(host, worker)
        finally:
            host.close()

    return lambda test, source, real_worker=False: asyncio.run(run(test, source, real_worker))


async def settle():
    for _ in range(5):
        await asyncio.sleep(0)


def in_the_terminal(source, *lines):
    fight = Fight.begin(encounter(source), 1)
    for line in lines:
        fight.act(line)
    return fight


def story(fight):
    return encode(fight.state), view(fight)["log"]


def steps_of(fight):
    return [fight.history.attempt(step).text for step in range(1, fight.history.head + 1)]


@games
@pytest.mark.parametrize(
    ("lines", "rex"),
    [(["start"], {"automatic": True}), (["auto"], {}), (["start", "auto round"], {})],
)
def test_a_command_waits_for_the_worker_and_then_is_as_in_the_terminal(
    at_table, fighter, lines, rex
):
    expected = in_the_terminal(scene(fighter, **rex), *lines)

    async def test(host, worker):
        for line in lines:
            say(host, line)
        await settle()
        assert "Rex is thinking" in str(playing(host))
        assert host.fight.history.head == expected.history.head - 1
        await worker.finish(host)
        assert story(host.fight) == story(expected)
        assert steps_of(host.fight) == steps_of(expected)
        assert worker.asked == 1

    at_table(test, scene(fighter, **rex))


@games
@pytest.mark.slow
def test_a_seed_gives_one_fight_at_the_table_in_the_terminal_and_in_a_replay(at_table, fighter):
    source = scene(fighter, CUNNING)
    opening = opening_of(encounter(source).snapshot())
    replayed, terminal = Fight.replay(opening, 1, 0), in_the_terminal(source, "auto fight")

    async def test(host, _):
        say(host, "auto fight")
        await host.pacer.wait(600)
        assert host.fight.state.won()
        assert story(host.fight) == story(terminal) == story(replayed)
        assert 1 < host.fight.history.head <= host.fight.state.round

    at_table(test, source, real_worker=True)


@games
@pytest.mark.parametrize("line", ["auto stop", "undo", "Rex flee"])
def test_a_command_takes_effect_at_once_and_the_thought_is_dropped(at_table, fighter, line):
    async def test(host, worker):
        say(host, "start")
        await settle()
        say(host, line)
        assert playing(host) is None
        await settle()
        await worker.finish(host)
        assert worker.dropped == 1
        assert steps_of(host.fight) == ([] if line == "undo" else ["start", line])

    at_table(test, scene(fighter, automatic=True))


@games
def test_it_thinks_again_only_if_the_position_has_changed(at_table, fighter):
    async def test(host, worker):
        say(host, "start")
        await settle()
        say(host, "note tea")
        await settle()
        assert (worker.asked, worker.dropped) == (1, 0)
        say(host, "Ada damage 3")
        await worker.finish(host)
        assert (worker.asked, worker.dropped) == (2, 1)
        assert steps_of(host.fight) == ["start", "note tea", "Ada damage 3", "auto"]

    at_table(test, scene(fighter, automatic=True))


@games
@pytest.mark.parametrize("line", ["auto round", "auto fight"])
def test_what_was_stopped_in_thought_can_be_played_on(at_table, fighter, line):
    async def test(host, worker):
        say(host, line)
        await settle()
        say(host, "auto stop")
        assert f"'{line}'" in str(waiting(host))

    at_table(test, scene(fighter))


def test_real_dice_and_corrections_cost_no_second_thought(at_table):
    async def test(host, worker):
        say(host, "start")
        say(host, "dice initiative=40")
        await settle()
        assert "Rex is thinking" in str(playing(host))
        await worker.finish(host)
        assert host.fight.need.name == "attack"
        reopened = Fight.open(host.fight.path, writable=False)
        assert encode(reopened.state_so_far) == encode(host.fight.state_so_far)
        reopened.close()
        say(host, "dice attack=98")
        while host.fight.pending:
            say(host, "dice auto")
        say(host, "correct attack=97")
        assert worker.asked == 1
        assert "rolls 97" in str(view(host.fight)["log"])

    at_table(test, scene(agent, automatic=True, dice="real") | {"map": {}})


def test_a_correction_has_the_turns_after_it_thought_out_afresh(at_table):
    source = scene(agent, {"initiative": 9000}, automatic=True)
    lines = ["start", "dice attack=98", "Ada shoot Rex with rifle once"]
    expected = in_the_terminal(source, *lines)
    expected.correct(dice_of(recent_attempts(expected))[0], "1")

    async def test(host, worker):
        for line in lines:
            say(host, line)
            await worker.finish(host)
        host.fight.correct(dice_of(recent_attempts(host.fight))[0], "1")
        await worker.finish(host)
        assert worker.asked == 2
        assert story(host.fight) == story(expected)

    at_table(test, source)


def test_resolving_a_round_lets_an_undeclared_cunning_fighter_think(at_table):
    source = scene(trooper, automatic=True, initiative_modifier=-20)
    expected = in_the_terminal(source, "start", "go")

    async def test(host, worker):
        say(host, "start")
        say(host, "go")
        await worker.finish(host)
        assert worker.asked == 1
        assert story(host.fight) == story(expected)

    at_table(test, source)


@games
def test_players_are_sent_nothing_of_a_hidden_thinker(at_table, fighter):
    async def test(host, worker):
        say(host, "start")
        await settle()
        assert host.pacer.thinker == "Rex"
        screen = TableScreen(SimpleNamespace(redraw=lambda: None), host, seat_of("Ada"))
        sent = str([screen.draw(), view(host.fight, [0])])
        screen.leave()
        assert "Rex" not in sent
        assert "thinking" not in sent

    at_table(test, scene(fighter, automatic=True, hidden=True))


def die(_):
    os._exit(1)


@pytest.mark.slow
def test_a_worker_that_dies_is_reported_and_the_next_one_thinks(at_table, monkeypatch):
    async def test(host, _):
        monkeypatch.setattr(automatic, "solve", die)
        say(host, "auto round")
        await host.pacer.wait(120)
        assert "Rex could not decide. A worker process stopped." in str(waiting(host))
        assert "'auto round'" in str(waiting(host))
        monkeypatch.setattr(automatic, "solve", solve)
        say(host, "auto round")
        await host.pacer.wait(120)
        assert steps_of(host.fight) == ["auto round"]

    at_table(test, scene(agent), real_worker=True)
