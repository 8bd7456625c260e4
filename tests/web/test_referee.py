"""The referee's screen, in a browser."""

import re
import struct
import zlib

import pytest
from playwright.sync_api import expect

from tests.web.playing import act, agent, button, changing, log, row, skirmish, trooper
from tests.web.preparing import box, fill, group, press


def duel(**more):
    return skirmish([agent("Ada", speed=4, **more)], [agent("Bo", 1), agent("Cy", 2)])


def chip(page, label, name):
    return button(group(page, label), name)


def command(page, line):
    expect(page.get_by_role("dialog")).to_have_count(0)  # an open one would take the keys
    box(page, "Command").fill(line)
    box(page, "Command").press("Enter")


def test_an_attack_takes_two_clicks_and_its_weapon_mode_and_aim_are_remembered(lay, visit):
    table = lay(skirmish([agent("Ada")], [agent("Bo", 1, durability=900)]), "start")
    page = visit(table.link)
    press(page, "Target Bo")
    expect(page.get_by_text("Roll 65 or under")).to_be_visible()
    chip(page, "Mode", "burst").click()
    chip(page, "Tricks", "aim").click()
    press(page, "More options")
    chip(page, "Situation", "dark").click()
    expect(page.get_by_text("Roll 55 or under")).to_be_visible()
    odds = table.bot.odds("Ada shoot Bo with rifle burst aim dark").json()["targets"]["Bo"]
    top, bottom = map(int, odds["hit"].split("/"))
    expect(page.locator(".odds")).to_contain_text(f"{top / bottom:.1%} hit")
    expect(chip(page, "Mode", "burst")).to_contain_text(f"{top / bottom:.0%} hit")
    act(page, "Fire at Bo")
    assert [roll["target"] for roll in table.rolls("attack")] == [55, 55]
    assert table["Ada"]["ammo"]["rifle"] == 24

    with changing(page):
        page.keyboard.press("p")
    visit.visit(page, table.link)
    expect(page.get_by_text("Roll 75 or under")).to_be_visible()
    expect(chip(page, "Mode", "burst")).to_have_attribute("aria-pressed", "true")
    expect(group(page, "Chances of winning")).to_contain_text(re.compile(r"Foes\W?\d+%"))


def test_one_form_takes_all_real_dice_and_one_can_be_corrected(lay, visit):
    table = lay(duel(dice="real"), "dice initiative=1", "start", "Bo set fray 0")
    page = visit(table.link)
    press(page, "Target Bo")
    act(page, "Fire at Bo")
    attacks, totals = box(page, "Ada: attack"), box(page, "Ada: damage, total")
    expect(attacks).to_have_count(2)
    attacks.first.fill("101")
    press(page, "Use these dice")
    expect(page.get_by_role("alert")).to_contain_text("shows 0 to 99, not 101")
    attacks.first.fill("90")
    totals.first.fill("26")  # of a shot that misses
    attacks.last.fill("60")
    totals.last.fill("18")
    expect(box(page, "Ada: damage").last).to_have_value("12")
    press(page, "Use these dice")
    expect(row(page, "Bo")).to_contain_text("32/50")

    press(group(page, "Last dice"), "damage 12")
    box(page, "The 2d10 showed").fill("4")
    act(page, "Correct it")
    expect(row(page, "Bo")).to_contain_text("40/50")
    assert [(r["value"], r["typed"]) for r in table.rolls("attack")] == [(90, True), (60, True)]

    act(page, "Pass")
    act(page, "Pass")
    act(page, "Fire at Bo")
    attacks.first.fill("97")
    press(page, "Roll the rest")
    expect(page.get_by_role("form", name="Real dice")).to_have_count(0)
    assert [r["typed"] for r in table.rolls("attack")[2:]] == [True, False]


def test_a_first_shot_offers_concentrated_fire_and_a_new_target(lay, visit):
    table = lay(duel(dice="real"), "dice initiative=1", "start", "Bo set fray 0")
    page = visit(table.link)
    press(page, "Target Bo")
    chip(page, "Weapon", "laser").click()
    expect(chip(page, "Tricks", "concentrate")).to_be_visible()
    act(page, "Fire at Bo")
    box(page, "Ada: attack").first.fill("60")
    box(page, "Ada: damage").first.fill("20")
    press(page, "Use these dice")
    press(group(page, "Choices"), "Yes")
    expect(row(page, "Bo")).to_contain_text("20/50")

    table.bot.play("Bo pass", "Cy pass", "Bo set damage 49")
    table.bot.play("dice attack=10 damage=20", "Ada shoot Bo with rifle semi")
    press(group(page, "Choices"), "Cy")
    press(page, "Roll the rest")
    expect(log(page)).to_contain_text(re.compile("Ada .* at Cy"))


def test_the_referee_changes_numbers_waives_a_rule_undoes_and_reinforces(lay, visit):
    table = lay(duel(durability=900), "start")
    page = visit(table.link)
    press(page, "Ada: rifle ammunition 30")
    expect(box(page, "New value")).to_be_focused()
    page.keyboard.type("0\n")
    expect(button(page, "Ada: rifle ammunition 0")).to_be_visible()
    press(page, "Bo: health 50/50")
    fill(page, Points="11")
    act(page, re.compile("^Damage$"))
    expect(row(page, "Bo")).to_contain_text("1 wound")

    press(page, "Target Bo")
    expect(button(page, "Fire at Bo")).to_be_disabled()
    expect(page.locator(".notice")).to_contain_text("0 rounds left")
    act(page, "Allow anyway")
    expect(log(page)).to_contain_text("allows it anyway")
    expect(button(page, "Undo")).to_contain_text("Ada fires a shot at Bo")
    act(page, "Undo")
    expect(log(page)).not_to_contain_text("allows it anyway")

    press(page, "Cy: sheet and actions")
    press(page, "fray 40")
    fill(page, New_value="70")
    press(page, "Set")
    expect(button(page, "fray 70")).to_be_visible()
    press(page, "Effect…")
    fill(page.get_by_role("dialog"), Name="blinded", Modifier="-30")
    press(page, "Effect")
    expect(row(page, "Cy")).to_contain_text("blinded -30")

    press(page, "Fight…")
    press(page, "Reinforcements…")
    fill(page, How_many="2")
    press(page, "Reinforcements")
    expect(page.get_by_role("listitem")).to_have_count(5)
    press(page, "Fight…")
    chip(page, "Tactics play", "Foes").click()
    expect(chip(page, "Tactics play", "Foes")).to_have_attribute("aria-pressed", "true")
    press(page, "Close")
    with changing(page):
        command(page, "Ada pass")
    assert table.bot.view(0)["turn"] == "Ada"
    assert {roll["who"] for roll in table.rolls("attack")} >= {"Bo", "Cy"}


def test_the_grid_marks_the_undeclared_and_names_them_before_they_pass(lay, visit):
    foes = [trooper("Guard", 1, count=2), trooper("Rex", 2)]
    table = lay(skirmish([trooper("Ada", body_points=900)], foes), "start")
    page = visit(table.link)
    expect(page.get_by_text("Not declared", exact=True)).to_have_count(4)
    button(page, "Orders for Guard 1").click()
    press(page, "Target Ada")
    chip(page, "Round", "2 bursts").click()
    chip(page, "Also for", "Every Guard").click()
    act(page, "Declare for 2: 2 bursts at Ada")
    expect(row(page, "Guard 2").get_by_text("shoot Ada, burst")).to_have_count(2)

    press(page, "Resolve the round")
    expect(page.get_by_role("alert")).to_contain_text("Rex and Ada have not declared")
    assert table.bot.view(0)["phase"] == "declaration"
    act(page, "Go on")
    act(page, "Roll initiative for round 2")
    act(page, "All as last round")
    expect(page.get_by_text("Not declared", exact=True)).to_have_count(2)
    assert table["Guard 1"]["ammo"]["gun"] == 24


@pytest.mark.parametrize("fighter", [agent, trooper])
def test_a_dozen_fighters_fit_a_laptop_without_scrolling(lay, visit, fighter):
    party, foes = [fighter("Ada", at=[0, 0])], [fighter("Guard", 1, count=11, at=[9, 0])]
    page = visit(lay(skirmish(party, foes), "start").link)
    press(page, "Target Guard 1" if fighter is agent else "Target Ada")
    expect(page.get_by_text("or under")).to_be_visible()
    for shown in (*page.get_by_role("listitem").all(), log(page), box(page, "Command")):
        expect(shown).to_be_in_viewport(ratio=0.99)
    expect(button(page, "More actions")).to_be_in_viewport(ratio=0.99)
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def png(width, height):
    def chunk(kind, data):
        checksum = struct.pack(">I", zlib.crc32(kind + data))
        return struct.pack(">I", len(data)) + kind + data + checksum

    head = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0))
    pixels = chunk(b"IDAT", zlib.compress(bytes((width + 1) * height)))
    return b"\x89PNG\r\n\x1a\n" + head + pixels + chunk(b"IEND", b"")


def drag(page, name, toward, share):
    places = [page.locator(f'[data-name="{n}"] rect').bounding_box() for n in (name, toward)]
    (x, y), (far, _) = [(p["x"] + p["width"] / 2, p["y"] + p["height"] / 2) for p in places]
    with changing(page):
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(x + (far - x) * share, y, steps=3)
        page.mouse.up()


def test_tokens_are_dragged_over_a_picture_with_a_scale(lay, visit):
    table = lay(skirmish([agent("Ada", at=[0, 0])], [agent("Bo", 1, at=[20, 0])]), "start")
    page = visit(table.link)
    drag(page, "Bo", "Ada", 0.2)
    drag(page, "Ada", "Bo", 0.25)
    assert (table["Bo"]["at"], table["Ada"]["at"]) == ([16, 0], [4, 0])
    assert table["Ada"]["movement_left"] == 16
    page.locator('[data-name="Bo"]').click()
    expect(button(page, "Fire at Bo")).to_contain_text("12 m")

    press(page, "Picture…")
    drawing = {"name": "map.png", "mimeType": "image/png", "buffer": b"<svg onload=alert(1)>"}
    box(page, "Picture").set_input_files(drawing)
    expect(page.get_by_role("alert")).to_contain_text("PNG, JPEG")
    box(page, "Picture").set_input_files(drawing | {"buffer": png(40, 20)})
    box(page, "Its width, in metres").fill("60")
    press(page, "Set the scale")
    expect(page.get_by_role("dialog")).to_have_count(0)
    phone = visit(table.seat("Ada"), phone=True)
    sizes = [float(phone.locator("image").get_attribute(side)) for side in ("width", "height")]
    assert sizes == [60, 30]
    reply = phone.request.get(table.server.url + phone.locator("image").get_attribute("href"))
    assert reply.body() == png(40, 20)

    table.bot.play("Ada suppress toward 16,0 with rifle")
    expect(page.locator(".area polygon")).to_be_visible()


def test_hostile_names_and_notes_stay_text_everywhere(lay, visit):
    evil = "<img src=x onerror=alert(1)>{{7*7}}`${1}`</script>[a](b) #'\\"
    party, foes = [agent(evil, at=[0, 0])], [agent(f"{evil}2", 1, at=[9, 0])]
    foes[0]["weapons"] = party[0]["weapons"] = [{"name": evil, "damage": "1", "ammo": 9}]
    table = lay(skirmish(party, foes, title=evil), "start", f'note "{evil}"')
    page, phone, tv = visit(table.link), visit(table.seat(evil), True), visit(table.seat("tv"))
    button(group(phone, "Target"), evil).click()
    with changing(page):
        button(phone, "Fire at").click()
    press(page, f"{evil}: sheet and actions")
    expect(page.get_by_role("dialog")).to_contain_text(f"{evil} ammunition")
    press(page, "Close")
    for shown in (page, phone, tv):
        expect(log(shown)).to_contain_text(f"{evil}2")
        expect(shown.locator(".token title").first).to_have_text(f"{evil} (up)")
        assert shown.locator("img").count() == 0
    press(page, "Fight…")
    with page.expect_download() as download:
        page.get_by_role("link", name="Export the log").click()
    text = download.value.path().read_text(encoding="utf-8")
    assert "## Round 1\n" in text
    assert r"Note: \<img src=x" in text
    assert not re.search(r"[<>\[\]`]", re.sub(r"\\.", "", text))
