"""The Advice button and route."""

import asyncio

import pytest
from playwright.sync_api import expect

from rollunder.core.errors import Illegal
from rollunder.fight.sender import Stale
from rollunder.web.server.host import Host
from rollunder.web.server.keys import REFEREE, seat_of
from rollunder.web.table.panels.advice import in_words
from tests.support import encounter
from tests.web.playing import Table, act, agent, button, changing, skirmish, trooper
from tests.web.served import Server
from tests.web.test_automatic_play import say
from tests.web.test_thinking import settle

games = pytest.mark.parametrize("fighter", [agent, trooper])
BRIEFLY = "from rollunder.web.server import adviser; adviser.PLAYOUTS = 100"


def scene(fighter, **rex):
    """Ada is the first to choose."""
    ada = fighter("Ada", 0 if fighter is agent else 5, at=[0, 0])
    return skirmish([ada], [fighter("Rex", 1, at=[20, 0], **rex), fighter("Sal", 2, at=[20, 6])])


@pytest.fixture
def lay_briefly(serve, tmp_path):
    servers = []

    def start(path):
        servers.append(Server(path, 0, tmp_path, BRIEFLY))
        return servers[-1]

    yield lambda *setting: Table(start, tmp_path, *setting)
    assert [errors for server in servers if (errors := server.stop())] == []


def advised(page):
    return page.get_by_role("group", name="Advised turns")


def test_a_choice_is_put_in_words():
    commands = ['"Ada Ng" move to 3,4', '"Ada Ng" shoot "Guard 1" with "rifle" burst']
    words = in_words(commands, {"burst": ", a burst", "rifle": "no name is changed"}, [6, 0])
    assert words == "Move to 3,4 (5 m NW), then shoot Guard 1 with rifle, a burst"


@games
def test_a_key_has_one_job_which_is_dropped_when_the_fight_moves_on(fighter, own_data_folder):
    running = []

    async def search(lane, *_):
        running.append(lane)
        try:
            await asyncio.Event().wait()
        finally:
            running.remove(lane)

    async def test(host):
        fight, adviser = host.begin(encounter(scene(fighter))), host.adviser(seat_of("Ada"))
        host.pools.search = search
        say(host, "Ada set advice true")
        say(host, "start")
        first = adviser.ask(fight, [0])
        assert adviser.ask(fight, [0]) is first
        await settle()
        second = adviser.ask(fight, [0], playouts=200)
        host.adviser(REFEREE).ask(fight, None)
        with pytest.raises(Illegal, match="at most"):
            adviser.ask(fight, [0], playouts=1_000_000)
        await settle()
        assert running == ["seats' advice", "referee's advice"]
        say(host, "Rex damage 1")  # a secret, which only the referee's advice knew
        await settle()
        assert running == ["seats' advice"]
        say(host, "Ada set advice false")
        with pytest.raises(Stale):
            await adviser.wait_for(second)
        with pytest.raises(Stale):
            adviser.commands_of(second.question.mark, "0")
        assert running == []

    host = Host(0, [])
    try:
        asyncio.run(test(host))
    finally:
        host.close()


@games
def test_a_bot_asks_for_advice_and_plays_it(lay_briefly, fighter):
    table = lay_briefly(scene(fighter), "start")
    ada = table.bot_of("Ada")

    def ask(bot, **body):
        return bot.http.post("/advice", json=body).json()

    assert "has not allowed" in ask(ada)["error"]
    assert "Only the referee and players" in ask(table.bot_of("tv"))["error"]
    assert "playouts, not 5" in ask(table.bot, playouts=5)["error"]
    assert "stand-in" not in str(ask(table.bot, fighter="Ada")["remarks"])
    table.bot.play("Ada set advice true")
    assert "not your character" in ask(ada, fighter="Rex")["error"]
    found = ask(ada)
    assert "stand-in" in found["remarks"][0]
    first, *rest = found["choices"][0]["commands"]
    assert ada.send(first, moment=found["moment"]).status_code == 200
    for command in rest:
        ada.play(command)
    assert "no choice to make" in ask(ada)["error"]


@games
def test_the_referee_plays_an_advised_turn_with_one_click_and_one_undo(lay_briefly, visit, fighter):
    table = lay_briefly(scene(fighter), "start")
    referee, before = visit(table.link), table.bot.log()
    button(referee, "Advice").click()
    expect(advised(referee)).to_contain_text("Weighing Ada’s choices")
    expect(advised(referee)).to_contain_text("Chance that Party wins")
    with changing(referee):
        advised(referee).get_by_title("Play this turn").first.click()
    expect(advised(referee)).to_have_count(0)
    assert table.bot.view()["turn"] != "Ada"
    act(referee, "Undo")
    assert table.bot.log() == before


@games
def test_a_phone_has_advice_once_the_referee_allows_it(lay_briefly, visit, fighter):
    table = lay_briefly(scene(fighter), "start")
    referee, phone = visit(table.link), visit(table.seat("Ada"), phone=True)
    expect(button(phone, "More actions")).to_be_visible()
    expect(button(phone, "Advice")).to_have_count(0)
    button(referee, "Players").click()
    act(referee, "Players may ask for advice")
    expect(button(referee, "Players may ask")).to_have_attribute("aria-pressed", "true")
    button(phone, "Advice").tap()
    expect(advised(phone)).to_contain_text("an unhurt equal of Ada")
    expect(advised(phone).get_by_title("Play this turn").first).to_be_in_viewport()
    with changing(referee):
        advised(phone).get_by_title("Play this turn").first.tap()
    expect(advised(phone)).to_have_count(0)
    assert table.bot.view()["turn"] != "Ada"


def test_the_referee_sees_who_is_thinking_and_can_stop_it(lay, visit):
    for_ages = {"automatic": True, "tactics": {"style": "cunning", "playouts": 100_000}}
    table = lay(scene(agent, **for_ages), "start")
    referee = visit(table.link)
    act(referee, "Pass")
    expect(referee.get_by_text("Rex is thinking")).to_be_visible()
    assert table.bot.view()["thinking"] == "Rex"
    assert "thinking" not in table.bot_of("Ada").view()
    act(referee, "Stop")
    expect(button(referee, "Play on")).to_be_visible()
