"""The Eclipse Phase book's combat chapter, from a phone."""

import re

from playwright.sync_api import expect

from tests.web.playing import RIFLE, act, agent, button, row, skirmish
from tests.web.preparing import box, group, press


def test_moxie_is_offered_to_its_holder_alone_and_a_delayed_action_cuts_in(lay, visit):
    party = [agent("Ada", moxie=2), agent("Bo", 1)]
    scene = skirmish(party, [agent("Rex", 2, durability=900)], rules="book")
    table = lay(scene, "dice initiative=1,2,3", "start")
    page, ada, bo = visit(table.link), visit(table.seat("Ada"), True), visit(table.seat("Bo"), True)
    press(ada, "More actions…")
    press(ada, "Delay")
    expect(bo.get_by_text("Your turn")).to_be_visible()
    expect(button(group(page, "Cut in"), "Ada")).to_be_visible()

    table.bot.play("dice attack=82")
    button(group(ada, "Target"), "Rex").click()
    press(ada, "one attack")
    expect(button(ada, "one attack")).to_have_attribute("aria-pressed", "true")
    button(ada, "Fire at Rex").click()
    expect(button(page, "Swap the digits")).to_be_visible()
    expect(bo.get_by_text("Your turn")).to_be_visible()  # the offer does not halt play
    expect(button(ada, "Swap the digits")).to_be_in_viewport()
    expect(group(bo, "Offer")).to_have_count(0)
    assert table.bot_of("Bo").send("dice moxie=swap").status_code == 422
    press(ada, "Swap the digits")
    expect(row(ada, "Ada")).to_contain_text("Moxie 1")
    expect(bo.get_by_text("Your turn")).to_be_visible()


def test_a_timed_grenade_is_thrown_at_a_spot_outlined_and_thrown_back(lay, visit):
    ada = agent("Ada", at=[0, 0], weapons=[RIFLE, {"name": "frag grenade", "ammo": 2}])
    table = lay(skirmish([ada], [agent("Rex", 1, at=[12, 0])]), "start")
    page, phone = visit(table.link), visit(table.seat("Ada"), phone=True)
    token = phone.locator('[data-name="Rex"]')
    token.scroll_into_view_if_needed()
    spot = token.bounding_box()
    phone.mouse.click(spot["x"] + spot["width"] / 2, spot["y"] - 4)
    expect(phone.locator(".area circle")).to_be_visible()
    box(phone, "timer, seconds").fill("3")
    box(phone, "timer, seconds").blur()
    table.bot.play("dice attack=0")
    button(phone, "Throw at 12,").click()
    expect(page.locator(".area", has_text="live frag grenade")).to_be_visible()
    assert table["Ada"]["ammo"]["frag grenade"] == 1
    act(page, "Throw the grenade back")
    assert [roll["who"] for roll in table.rolls("throwback")] == ["Rex"]


def test_a_drug_is_taken_and_a_foe_grappled(lay, visit):
    table = lay(
        skirmish([agent("Ada", drugs=[{"name": "Kick", "taken": 86_400}])], [agent("Rex", 1)]),
        "start",
        "Ada set skill unarmed combat 80",
    )
    phone = visit(table.seat("Ada"), phone=True)
    press(phone, "More actions…")
    press(phone, "Take a drug…")
    box(phone, "Drug").select_option("Kick")
    press(phone, "Take a drug")
    expect(row(phone, "Ada")).to_contain_text("Kick (setting in)")
    table.bot.play("dice attack=5 defense=98")
    button(group(phone, "Target"), "Rex").click()
    press(phone, "unarmed")
    press(phone, "grapple")
    press(phone, "Grapple Rex")
    expect(phone.get_by_text("Rex’s turn")).to_be_visible()
    assert table["Rex"]["held"]


def test_a_risk_to_friends_the_worth_of_moxie_and_whose_dice_they_were_are_shown(lay, visit):
    ada = agent("Ada", at=[0, 0], moxie=1, weapons=[{"name": "frag grenade", "ammo": 2}])
    party = [ada, agent("Bo", 1, at=[11, 0])]
    table = lay(skirmish(party, [agent("Rex", 2, at=[12, 0])]), "dice initiative=1,2,3", "start")
    page = visit(table.link)
    expect(group(page, "Last dice")).to_contain_text(re.compile(r"Bo\s*initiative 2"))
    press(page, "Target Rex")
    expect(page.get_by_text(re.compile("It may hurt .*Bo"))).to_be_visible()
    table.bot.play("Ada throw frag at Rex dark")
    expect(page.get_by_text("Yes: attack at 15 or under")).to_be_visible()
    expect(page.get_by_text(re.compile(r"No: attack at -\d+ or under .*dark"))).to_be_visible()
