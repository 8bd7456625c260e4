"""Pages that sleep, are out of date, lose their server or lose their key."""

import pytest
from playwright.sync_api import expect

from tests.web.network import Network
from tests.web.playing import Table, agent, log, row, skirmish, trooper
from tests.web.preparing import box, press
from tests.web.wire import Bot, Wire

GAMES = pytest.mark.parametrize("fighter", [agent, trooper])


def pair(fighter, **more):
    return skirmish([fighter("Ada", **more), fighter("Bo", 1)], [fighter("Rex", 2)])


@GAMES
def test_a_phone_that_slept_through_three_changes_shows_the_present(lay, visit, fighter):
    table = lay(pair(fighter), "start")
    phone = visit.blank(phone=True)
    network = Network(phone)
    press(visit.visit(phone, table.seat("Ada")), "Log")
    network.cut()
    expect(phone.locator("html")).to_have_attribute("data-connection", "lost")
    table.bot.play("Ada damage 1", "Ada damage 2", "Ada damage 3")
    expect(row(phone, "Ada")).to_contain_text("50/50" if fighter is agent else "40/40")
    network.mend()
    expect(row(phone, "Ada")).to_contain_text("44/50" if fighter is agent else "34/40")
    told = [e["text"] for e in table.bot_of("Ada").view()["log"] if e["kind"] != "round"]
    expect(log(phone).locator("p")).to_have_text(told)


@GAMES
def test_a_command_from_a_page_that_is_out_of_date_is_refused(lay, fighter):
    table = lay(pair(fighter), "start")
    phone = Wire(table.seat("Ada"))
    table.bot.play("Ada pass", "Bo pass", "Rex pass", *["go", "round"] * (fighter is trooper))
    before = table.bot.log()
    phone.say("Ada pass")
    phone.until("The fight has moved on")
    assert table.bot.log() == before
    phone.say("Ada pass")
    phone.until("Declared: pass" if fighter is trooper else "Bo’s turn")


@GAMES
def test_a_table_killed_in_mid_prompt_comes_back_to_the_open_pages(serve, visit, tmp_path, fighter):
    opening = ["start", "Ada set dice real", "Rex damage 7", "Ada shoot Rex with rifle"]
    if fighter is trooper:
        opening[-1:] = ["Rex shoot Ada", "Bo shoot Rex burst", "Ada shoot Rex", "next"]
    table = Table(serve, tmp_path, pair(fighter), *opening[:-1])
    page, phone = visit(table.link), visit(table.seat("Ada"), phone=True)
    table.bot.play(opening[-1])
    expect(box(phone, "Ada: attack").first).to_be_visible()
    before = table.bot.view()
    table.server.kill()
    for shown in (page, phone):
        expect(shown.locator("html")).to_have_attribute("data-connection", "lost")
    again = serve(table.path, table.server.port)
    for shown in (page, phone):
        expect(shown.locator("html")).to_have_attribute("data-connection", "open")
    visit.excuse("ERR_CONNECTION")
    bot = Bot(again.url, table.server.key)
    assert bot.view() == before
    box(phone, "Ada: attack").first.fill("98")
    press(phone, "Roll the rest")
    expect(log(page)).to_contain_text("98 (real dice)")
    while bot.view(0)["fighters"]["Rex"]["damage"]:
        bot.play("undo")


def test_revoking_a_key_shuts_a_page_that_is_open(lay, visit):
    table = lay(pair(agent), "start")
    page, phone = visit(table.link), visit(table.seat("Ada"), phone=True)
    other = visit(table.link)
    press(page, "Players")
    press(page, "Revoke and make a new link")
    expect(phone.get_by_text("This page needs a key")).to_be_visible()
    expect(box(page, "Link for Ada")).not_to_have_attribute("href", table.seat("Ada"))
    visit.visit(phone, box(page, "Link for Ada").get_attribute("href"))
    expect(phone.get_by_text("Your turn")).to_be_visible()

    with page.expect_navigation():
        press(page, "Revoke the referee’s key")
    expect(other.get_by_text("This page needs a key")).to_be_visible()
    expect(row(page, "Rex")).to_be_visible()
    assert table.bot.send("end").status_code == 401
    visit.excuse("403")


def test_the_theme_is_switched_and_kept(lay, visit):
    table = lay(pair(agent))
    page = visit(table.link, dark=True)
    press(page, "Light or dark")
    visit.visit(page, table.link)
    expect(page.locator("body")).to_have_css("color-scheme", "light")
