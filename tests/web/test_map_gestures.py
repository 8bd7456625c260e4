"""The map in Chromium, under a real wheel, mouse and fingers."""

import itertools

import pytest
from playwright.sync_api import expect

from tests.web.playing import agent, button, catch_up, changing, log, skirmish, trooper
from tests.web.test_table_map import ship

_ON_THE_SCREEN = """(world, [x, y]) => {
    const point = new DOMPoint(x, y).matrixTransform(world.getScreenCTM());
    return [point.x, point.y];
}"""


def pixel(page, x, y):
    return page.locator(".world").evaluate(_ON_THE_SCREEN, [x, y])


def scale(page):
    return pixel(page, 1, 0)[0] - pixel(page, 0, 0)[0]


def swipe(page, *fingers):
    """Each finger is where it comes down and where it is lifted."""
    session = page.context.new_cdp_session(page)
    for kind, share in (("touchStart", 0), *(("touchMove", step / 4) for step in range(1, 5))):
        points = [
            {"id": finger, "x": x + (to_x - x) * share, "y": y + (to_y - y) * share}
            for finger, ((x, y), (to_x, to_y)) in enumerate(fingers)
        ]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=3)
    page.mouse.up()


def test_a_mouse_zooms_pans_points_and_drags_and_the_view_outlasts_a_change(lay, visit):
    table = lay(ship(), "start")
    page = visit(table.link)
    fitted, spot = scale(page), pixel(page, 13, 0)
    page.mouse.move(*spot)
    expect(page.locator(".readout")).to_contain_text("m for Ada")
    page.mouse.wheel(0, -200)
    page.wait_for_function("n => document.querySelector('.world').getScreenCTM().a > n", arg=fitted)
    assert pixel(page, 13, 0) == pytest.approx(spot, abs=1.5)
    drag(page, spot, (spot[0] + 40, spot[1] + 30))
    table.bot.play("Rex set at 28,6")
    catch_up(page, table.bot)
    assert pixel(page, 13, 0) == pytest.approx([spot[0] + 40, spot[1] + 30], abs=1.5)
    expect(button(page, "Move there")).to_have_count(0)
    button(page, "Fit the map").click()
    assert scale(page) == pytest.approx(fitted)

    drag(page, pixel(page, 9, 0), (20, 300))  # let go over the roster
    with changing(page):
        drag(page, pixel(page, 9, 0), pixel(page, 4, -4))
    assert table["Ada"]["at"] == [4, -4]
    table.bot.play("undo")
    assert table["Ada"]["at"] == [9, 0]
    catch_up(page, table.bot)
    with changing(page):
        page.mouse.click(*pixel(page, 10, 0.8))
    expect(page.locator('[data-feature="Hatch"]')).to_have_text("Hatch: closed")


def test_fingers_pinch_drag_and_tap_with_the_map_and_its_button_in_view(lay, visit):
    table = lay(ship(hatch="closed", unaware=True), "start")
    phone = visit(table.seat("Ada"), phone=True)
    phone.set_viewport_size({"width": 375, "height": 600})
    button(phone, "Fit the map").tap()
    swipe(phone, (pixel(phone, 9, 0), pixel(phone, 4, -4)))
    expect(log(phone).get_by_text("Ada moves")).to_have_count(1)
    assert table["Ada"]["at"] == pytest.approx([4, -4], abs=0.15)

    fitted, (x, y) = scale(phone), pixel(phone, 4, -4)
    swipe(phone, ((x, y), (x - 20, y)), ((x + 40, y), (x + 60, y)))  # one begins on the token
    assert scale(phone) == pytest.approx(2 * fitted, rel=0.02)
    assert table["Ada"]["at"] == pytest.approx([4, -4], abs=0.15)

    phone.touchscreen.tap(*pixel(phone, 7, -3))
    for part in (button(phone, "Move there"), phone.locator(".map-view")):
        expect(part).to_be_in_viewport(ratio=0.99)
    button(phone, "Move there").tap()
    expect(log(phone).get_by_text("Ada moves")).to_have_count(2)
    assert table["Ada"]["at"] == pytest.approx([7, -3], abs=0.15)
    phone.set_viewport_size({"width": 1366, "height": 768})
    expect(phone.get_by_role("region", name="Sheet")).to_be_visible()


def test_tokens_in_one_place_never_hide_each_other_and_stay_readable_at_any_zoom(lay, visit):
    crowd = [agent(f"Guard {n}", n, at=[n // 6, 0]) for n in range(1, 13)]
    tv = visit(lay(skirmish([agent("Ada", at=[0, 0])], crowd)).seat("tv"))
    for _ in range(3):
        boxes = tv.locator(".token rect").evaluate_all(
            "all => all.map(each => each.getBoundingClientRect().toJSON())"
        )
        assert len(boxes) == 13
        assert min(box["width"] for box in boxes) >= 20
        for one, other in itertools.combinations(boxes, 2):
            assert max(abs(one[axis] - other[axis]) for axis in "xy") >= one["width"] - 0.5
        button(tv, "Zoom out").click(click_count=4)


@pytest.mark.parametrize("fighter", [agent, trooper])
def test_a_tapped_target_has_its_button_in_view_under_a_phone_s_map(lay, visit, fighter):
    table = lay(ship(fighter), "start")
    phone = visit(table.seat("Ada"), phone=True)
    phone.set_viewport_size({"width": 375, "height": 667})
    phone.locator('[data-name="Rex"]').tap()
    attack = phone.locator(".primary.large")
    expect(attack).to_be_in_viewport(ratio=0.99)
    box = attack.bounding_box()
    phone.touchscreen.tap(box["x"] + 20, box["y"] + 20)  # where it is, with no scrolling
    expect(log(phone)).to_contain_text("Ada fires" if fighter is agent else "Ada declares")


def test_a_phone_follows_its_character_through_a_large_site_until_fit_is_pressed(lay, visit):
    hall = {"walls": [[[0, 0], [120, 0], [120, 8], [0, 8], [0, 0]]]}
    sleeper = agent("Rex", 1, at=[0, 20], unaware=True)
    table = lay(skirmish([agent("Ada", at=[4, 4])], [sleeper], map=hall), "start")
    phone = visit(table.seat("Ada"), phone=True)
    close = scale(phone)
    table.bot.play("Ada move to 90,4")
    expect(log(phone)).to_contain_text("Ada moves")
    assert 100 < pixel(phone, 90, 4)[0] < 250
    assert scale(phone) == pytest.approx(close)
    assert close > 12
    button(phone, "Fit the map").tap()
    assert scale(phone) < 3
    button(phone, "Follow my character").tap()
    assert scale(phone) == pytest.approx(close)
