"""Pages that sleep, are tapped twice, are out of date, lose their server or lose their key."""

import pytest
from playwright.sync_api import expect

from tests.web.playing import Table, agent, button, catch_up, log, row, skirmish, trooper
from tests.web.preparing import box, press
from tests.web.wire import Bot, Wire

GAMES = pytest.mark.parametrize("fighter", [agent, trooper])


def pair(fighter, **more):
    return skirmish([fighter("Ada", **more), fighter("Bo", 1)], [fighter("Rex", 2)])


@GAMES
def test_a_phone_that_slept_through_three_changes_shows_the_present(lay, visit, fighter):
    table = lay(pair(fighter), "start")
    phone = visit(table.seat("Ada"), phone=True)
    press(phone, "Log")
    phone.context.set_offline(True)
    phone.evaluate("void socket.io.engine.close()")
    phone.wait_for_function("!socket.connected")
    table.bot.play("Ada damage 1", "Ada damage 2", "Ada damage 3")
    expect(row(phone, "Ada")).to_contain_text("50/50" if fighter is agent else "40/40")
    phone.context.set_offline(False)
    expect(row(phone, "Ada")).to_contain_text("44/50" if fighter is agent else "34/40")
    told = [e["text"] for e in table.bot_of("Ada").view()["log"] if e["kind"] != "round"]
    expect(log(phone).locator("p")).to_have_text(told)
    visit.excuse("ERR_INTERNET_DISCONNECTED")


def test_a_button_tapped_twice_acts_once_however_soon_the_page_answers(lay, visit):
    table = lay(skirmish([agent("Ada", speed=4)], [agent("Rex", 1, automatic=True)]), "start")
    table.bot.play("Ada set durability 900")
    phone, bot = visit(table.seat("Ada"), phone=True), table.bot_of("Ada")
    button(phone, "Pass").evaluate("pass => { pass.click(); pass.click(); }")
    expect(phone.get_by_role("heading", level=1)).to_have_text("Round 1, phase 2")
    catch_up(phone, bot)
    button(phone, "Pass").dispatch_event("click", {"detail": 2})
    press(phone, "Sheet")  # answered only after all that was sent before it
    expect(phone.get_by_text("Aptitudes")).to_be_visible()
    assert bot.view(0)["stage"] == "Round 1, phase 2"


@GAMES
def test_a_command_from_a_page_that_is_out_of_date_is_refused(lay, fighter):
    table = lay(pair(fighter), "start")
    phone = Wire(table.seat("Ada"))
    table.bot.play("Ada pass", "Bo pass", "Rex pass", *["go"] * (fighter is trooper))
    before = table.bot.log()
    phone.say("Ada pass")
    phone.until("The fight has moved on")
    assert table.bot.log() == before
    phone.say("Ada pass")
    phone.until("Round 2: declarations" if fighter is trooper else "Bo’s turn")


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
        shown.evaluate("window.old = true")
    again = serve(table.path, table.server.port)
    for shown in (page, phone):
        shown.wait_for_function("!window.old && window.did_handshake", timeout=120_000)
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
