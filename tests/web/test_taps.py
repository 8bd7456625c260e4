"""A tap does what its user saw and meant, once, or says that it did not."""

import pytest
from playwright.sync_api import expect

from tests.web.network import Network
from tests.web.playing import agent, button, catch_up, log, row, skirmish, trooper
from tests.web.preparing import box, press


def middle(control):
    place = control.bounding_box()
    return place["x"] + place["width"] / 2, place["y"] + place["height"] / 2


def double_tap(phone, control, between):
    """The page's clock stands still, so that a slow machine cannot make two taps of it."""
    x, y = middle(control)
    phone.clock.install(time=0)
    phone.clock.pause_at(1)
    phone.touchscreen.tap(x, y)
    phone.clock.run_for(200)
    between()
    phone.touchscreen.tap(x + 9, y - 6)  # a finger never lands twice on one spot
    phone.clock.resume()


def settle(phone):
    """The answer to this comes after those to all that was sent before it."""
    press(phone, "Sheet")
    expect(button(phone, "Sheet")).to_have_attribute("aria-pressed", "true")


@pytest.fixture
def duel(lay):
    ada = agent("Ada", speed=4, durability=900)
    return lay(skirmish([ada], [agent("Rex", 1, automatic=True, durability=900)]), "start")


def watched(visit, link, phone=False):
    page = visit.blank(phone)
    network = Network(page)
    return visit.visit(page, link), network


def test_a_double_tap_acts_once_though_its_button_is_back_by_the_second_tap(duel, visit):
    phone = visit(duel.seat("Ada"), phone=True)
    stage = phone.get_by_role("heading", level=1)
    double_tap(phone, button(phone, "Pass"), lambda: expect(stage).to_have_text("Round 1, phase 2"))
    settle(phone)
    assert duel.bot.view(0)["stage"] == "Round 1, phase 2"


def test_a_double_tap_that_opens_a_dialog_does_nothing_in_the_dialog(duel, visit):
    phone = visit(duel.seat("Ada"), phone=True)
    dialog = phone.get_by_role("dialog")
    phone.evaluate("addEventListener('pointerdown', (e) => (window.last = e.target.className))")
    double_tap(phone, button(phone, "More actions"), lambda: expect(dialog).to_be_visible())
    assert phone.evaluate("window.last") == "tap-shield"
    expect(dialog).to_contain_text("Ada: more actions")


def test_two_taps_before_the_first_is_answered_act_once(duel, visit):
    phone, network = watched(visit, duel.seat("Ada"), phone=True)
    network.stall()
    button(phone, "Pass").tap()
    button(phone, "Pass").tap()
    network.mend()
    catch_up(phone, duel.bot_of("Ada"))
    expect(phone.get_by_role("heading", level=1)).to_have_text("Round 1, phase 2")
    settle(phone)
    assert duel.bot.view(0)["stage"] == "Round 1, phase 2"


@pytest.mark.parametrize("answered_in_time", [True, False])
def test_three_brisk_clicks_on_undo_undo_three_actions(duel, visit, answered_in_time):
    duel.bot.play("Ada damage 1", "Ada damage 2", "Ada damage 3", "Ada damage 4")
    page, network = watched(visit, duel.link)
    if not answered_in_time:
        network.stall()
    page.mouse.click(*middle(button(page, "Undo")), click_count=3, delay=40)
    network.mend()
    expect(row(page, "Ada")).to_contain_text("899/900")
    assert duel["Ada"]["damage"] == 1


@pytest.mark.parametrize("fighter", [agent, trooper])
def test_a_modifier_typed_just_before_the_attack_is_part_of_it(lay, visit, fighter):
    first, second = (0, 1) if fighter is agent else (1, 0)  # in Battlelords the slowest declares
    table = lay(skirmish([fighter("Ada", first)], [fighter("Rex", second)]), "start")
    page, network = watched(visit, table.link)
    press(page, "Target Rex")
    attack = button(page, "Fire at Rex" if fighter is agent else "Declare:")
    expect(attack).to_be_enabled()
    network.stall()
    box(page, "Modifier").press_sequentially("-17")
    attack.click()
    network.mend()
    expect(log(page)).to_contain_text("Ada fires" if fighter is agent else "Ada declares")
    if fighter is trooper:
        table.bot.play("Rex pass", "go")
    assert -17 in [part["value"] for part in table.rolls("attack")[0]["modifiers"]]


def test_a_tap_made_while_offline_says_that_it_was_not_done(duel, visit):
    phone, network = watched(visit, duel.seat("Ada"), phone=True)
    network.cut()
    expect(phone.get_by_text("The connection to the table is lost")).to_be_visible()
    button(phone, "Pass").tap()
    expect(phone.get_by_text("that was not done")).to_be_visible()
    network.mend()
    expect(phone.get_by_text("Connected again. Your last tap did not reach")).to_be_visible()
    assert duel.bot.view(0)["stage"] == "Round 1, phase 1"


def test_a_tap_that_is_lost_on_its_way_is_reported_and_can_be_made_again(duel, visit):
    phone, network = watched(visit, duel.seat("Ada"), phone=True)
    network.stall()
    button(phone, "Pass").tap()
    expect(phone.get_by_text("Waiting for the table")).to_be_visible()
    network.cut()
    network.mend()
    expect(phone.get_by_text("Connected again. Your last tap did not reach")).to_be_visible()
    assert duel.bot.view(0)["stage"] == "Round 1, phase 1"
    button(phone, "Pass").tap()
    expect(phone.get_by_role("heading", level=1)).to_have_text("Round 1, phase 2")


def test_a_command_typed_while_offline_stays_in_its_box(duel, visit):
    page, network = watched(visit, duel.link)
    network.cut()
    expect(page.get_by_text("The connection to the table is lost")).to_be_visible()
    box(page, "Command").fill("Ada damage 7")
    box(page, "Command").press("Enter")
    network.mend()
    expect(page.get_by_text("Connected again")).to_be_visible()
    box(page, "Command").press("Enter")
    expect(row(page, "Ada")).to_contain_text("893/900")
