"""Automatic play at the table, where others must get a word in."""

import asyncio

import pytest

from rollunder.core.errors import Illegal
from rollunder.fight.sender import Stale, moment_of
from rollunder.web.server import automatic
from rollunder.web.server.host import Host
from rollunder.web.server.keys import REFEREE
from rollunder.web.table.panels.automatic import playing, waiting
from tests.fight.test_automatic import standoff
from tests.support import encounter
from tests.web.wire import Wire


class Clock:
    """Each look at it takes so long that a stretch of play is one step."""

    now = 0

    def monotonic(self):
        self.now += 0.000_6
        return self.now


@pytest.fixture
def at_table(monkeypatch, own_data_folder):
    """Runs a test on the event loop, with Ada's turn come in a fight that nobody can win."""
    monkeypatch.setattr(automatic, "time", Clock())
    monkeypatch.setattr(automatic, "_AT_ONCE_SECONDS", 0.001)
    monkeypatch.setattr(automatic, "_STRETCH_SECONDS", 0.001)

    async def run(test, each):
        host = Host(0, [])
        try:
            host.begin(encounter(standoff(each)))
            say(host, "start")
            await test(host)
        finally:
            host.close()

    return lambda test, each=10: asyncio.run(run(test, each))


def say(host, line, moment=""):
    with host.changing():
        host.fight.act(line, host.sender(REFEREE, "", moment))


async def steps(host, count):
    goal = host.fight.history.head + count
    while host.fight.history.head < goal:
        assert host.tactics_playing
        await asyncio.sleep(0)


@pytest.mark.parametrize("opening", ["Ada flee", "auto fight"])
@pytest.mark.slow
def test_others_are_served_while_tactics_play_on_to_a_stalemate(at_table, opening):
    async def test(host):
        host.fight.automatic.turns_in_a_step = 1
        say(host, opening)
        await steps(host, 1)
        say(host, "note tea")
        assert "Stop" in str(playing(host))
        await host.pacer.wait(120)
        kinds = [event["kind"] for _, event in host.fight.events()]
        assert kinds.count("stalemate") == 1
        assert kinds.index("note") < kinds.index("stalemate")
        say(host, "note more tea")
        assert playing(host) is None

    at_table(test)


@pytest.mark.parametrize(("opening", "play_on"), [("Ada flee", "auto"), ("auto fight",) * 2])
def test_stop_works_from_a_screen_that_is_some_turns_behind(at_table, opening, play_on):
    async def test(host):
        host.fight.automatic.turns_in_a_step = 1
        say(host, opening)
        seen = moment_of(host.fight.history, None)
        await steps(host, 2)
        say(host, "auto stop", seen)
        assert not host.tactics_playing
        assert f"'{play_on}'" in str(waiting(host))
        with pytest.raises(Stale):
            say(host, "undo", seen)
        say(host, play_on)
        await steps(host, 1)

    at_table(test)


def test_undo_ends_the_run(at_table):
    async def test(host):
        say(host, "Ada flee")
        await steps(host, 2)
        head = host.fight.history.head
        say(host, "undo")
        await host.pacer.wait(120)
        assert host.fight.history.head == head - 1
        assert "Play on" in str(waiting(host))

    at_table(test)


def test_a_step_that_cannot_be_saved_ends_the_run_and_the_referee_is_told(at_table, monkeypatch):
    def full(*_):
        raise Illegal("The disk is full.")

    async def test(host):
        say(host, "Ada flee")
        monkeypatch.setattr(host.fight.history, "add", full)
        await host.pacer.wait(120)
        assert "The disk is full." in str(waiting(host))

    at_table(test)


def test_a_bots_reply_shows_the_automatic_turns_and_the_referee_is_offered_play_on(lay):
    table = lay(standoff(), "start")
    assert table.bot.play("Ada pass")["turn"] == "Ada"
    referee = Wire(table.link)
    table.bot.play("Ada flee")
    referee.until("Stalemate: the tactics")
    referee.close()
