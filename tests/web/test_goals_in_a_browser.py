"""A goal from the builder to the party screen, and the simulator with real workers."""

import re

from playwright.sync_api import expect

from tests.conformance.test_goals import encounter
from tests.web.playing import act
from tests.web.preparing import (
    arrive,
    box,
    choose,
    dialog,
    done,
    fill,
    group,
    press,
    region,
    upload,
)

SLOW = {"timeout": 120_000}


def builder_on(page, scene):
    upload(page, "Open a file", "scene.yaml", scene.as_yaml().encode())
    arrive(page, "**/prepare/*")
    return page


def command(page, line):
    box(page, "Command").fill(line)
    box(page, "Command").press("Enter")


def test_a_goal_is_picked_follows_a_name_and_wins_at_the_table(serve, visit):
    page = builder_on(visit(serve().link, dark=False), encounter("eclipse-phase", {}))
    press(region(page, "Crew"), "Goals")
    choose(page, "Add a goal", "Capture someone")
    choose(page, "Whom to capture", "Thug 2 (Raiders)")
    done(page)
    press(page, "Edit Thug")
    box(page, "Name").first.clear()
    box(page, "Name").first.press_sequentially("Goon")
    done(page)
    expect(region(page, "Crew")).to_contain_text("Must capture Goon 2.")
    press(page, "Start the fight")
    arrive(page, "**/table")
    expect(group(page, "Goals")).to_contain_text("Crew must capture Goon 20 of 1 taken")
    act(page, "Roll initiative")
    command(page, "Goon 2 surrender")
    expect(region(page, "Actions")).to_contain_text("Crew wonCrew has taken Goon 2 alive.")
    page.get_by_role("link", name="Rest the party").click()
    arrive(page, "**/party")
    expect(region(page, "Loot")).to_contain_text("Goon 2")
    expect(region(page, "Loot")).not_to_contain_text("Goon 1")


def test_the_simulator_replays_balances_and_stops_on_a_phone(serve, visit):
    scene = encounter("battlelords", {"Crew": {"protect": "Witness"}, "Raiders": {"survive": 2}})
    page = builder_on(visit(serve().link, phone=True), scene)
    panel = region(page, "Simulator")
    expect(group(panel, "How fights are won")).to_contain_text("Raiders: survive", **SLOW)
    press(panel, "If the party is cunning (slow)")
    expect(panel).to_contain_text(re.compile(r"A cunning party: \d+ of 10+ fights"), **SLOW)
    press(panel, "Stop")
    expect(panel.get_by_role("button", name="Stop")).to_have_count(0)
    expect(group(panel, "The range")).to_contain_text("A sensible party")

    press(panel, "On the map…")
    choose(page, "Whose", "Raiders")
    expect(page.locator(".falls rect").first).to_be_visible()
    page.get_by_role("tab", name="A loss").click()
    press(page, "Next")
    expect(page.get_by_role("log")).to_contain_text("The fight begins.")
    box(page, "Step").press("End")
    expect(page.get_by_role("log")).to_contain_text("Raiders wins")
    press(page, "First")
    expect(box(page, "Step")).to_have_value("0")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    press(page, "Close")

    fill(group(page, "Thug"), How_many="9")
    expect(box(panel, "Aim")).to_contain_text("Thug 9 lives", **SLOW)
    panel.get_by_role("button", name="Balance…").click(**SLOW)
    choose(page, "Wanted chance", "50%")
    press(page, "Search")
    dialog(page, "Balance").get_by_role("button", name=re.compile("^Make it")).click(**SLOW)
    expect(box(group(page, "Thug"), "How many")).not_to_have_value("9")
    press(page, "OK")
    press(page, "Undo")
    expect(box(group(page, "Thug"), "How many")).to_have_value("9")
