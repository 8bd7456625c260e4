"""The builder's map, with a real pointer."""

import base64
import re
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from rollunder.core.battlefield import ALL, UNLOCKED
from rollunder.encounters.load import parse_encounter
from tests.encounters.maps.sites import picture, vtt
from tests.support import encounter as bundled
from tests.web.preparing import (
    add_stock,
    arrive,
    at_the_table,
    box,
    build,
    choose,
    downloaded,
    go_home,
    press,
    region,
    upload,
)

pytestmark = pytest.mark.slow
_ON_SCREEN = """([x, y]) => {
    const at = new DOMPoint(x, y).matrixTransform(document.querySelector('.world').getScreenCTM());
    return [at.x, at.y];
}"""
_A_FILE = """(content) => {
    const held = new DataTransfer();
    held.items.add(new File([Uint8Array.from(atob(content), (c) => c.charCodeAt(0))], "deck.png"));
    return held;
}"""
_ADDRESS = "new URL(document.querySelector('.world image').href.baseVal, location).href"


class Hand:
    """It points a little off the places in metres that it is given, as a person would."""

    def __init__(self, page):
        self.page, self.mouse = page, page.mouse

    def at(self, place):
        x, y = self.page.evaluate(_ON_SCREEN, place)
        return x + 2, y - 1

    def take(self, tool):
        press(self.page, tool)
        expect(self.page.locator(".map-editor")).to_have_attribute("data-tool", tool)

    def click(self, *places):
        for place in places:
            self.mouse.click(*self.at(place))

    def drag(self, start, end):
        self.mouse.move(*self.at(start))
        self.mouse.down()
        self.mouse.move(*self.at(end), steps=3)
        self.mouse.up()

    def drag_token(self, name, place):
        self.page.locator(f'[data-name="{name}"]').hover(position={"x": 8, "y": 8})
        self.mouse.down()
        self.mouse.move(*self.at(place), steps=3)
        self.mouse.up()
        expect(region(self.page, "Selected")).to_contain_text(name)

    def look_at(self, corner, opposite):
        """Pans and zooms until all between those corners is in view."""
        view = self.page.locator(".map-editor svg").first.bounding_box()
        centre = view["x"] + view["width"] / 2, view["y"] + view["height"] / 2
        self.mouse.move(*centre)
        self.mouse.down(button="middle")
        x, y = self.at([(one + other) / 2 for one, other in zip(corner, opposite, strict=True)])
        self.mouse.move(2 * centre[0] - x, 2 * centre[1] - y, steps=3)
        self.mouse.up(button="middle")
        self.mouse.move(*centre)
        while self.at(corner)[0] < view["x"] or self.at(opposite)[1] < view["y"]:
            self.mouse.wheel(0, 40)

    def wait_for(self, name):
        expect(box(region(self.page, "Selected"), "Name")).to_have_value(name)


def editor(serve, visit, game="Eclipse Phase"):
    server = serve()
    page = visit(server.link)
    build(page, game)
    add_stock(page, "Party", "Soldier" if game == "Eclipse Phase" else "Gen-Human soldier")
    add_stock(page, "Opponents", "Security guard")
    page.get_by_role("tab", name="Map").click()
    expect(page.locator(".map-editor svg")).to_have_attribute("viewBox", re.compile("."))
    return server, page, Hand(page)


def as_downloaded(page):
    return parse_encounter(downloaded(page, "Download").path().read_text("utf-8"), "site.yaml")


def test_a_site_of_several_rooms_is_built_without_typing_a_coordinate(serve, visit):
    server, page, hand = editor(serve, visit)
    hand.drag([-8, -6], [2, 6])
    hand.drag([2, -2], [14, 2])
    hand.drag([14, -8], [28, 8])
    hand.take("Wall")
    hand.click([6, 2], [6, 8], [9, 11], [14, 8], [14, 8])
    hand.take("Door")
    hand.click([2, 0], [14, 0])
    hand.drag([9, 2], [11, 2])
    hand.wait_for("Door 3")
    choose(page, "State", "Locked")
    choose(page, "Material", "Airlock door")
    hand.take("Window")
    hand.click([14, 5])
    hand.take("Obstacle")
    hand.drag([20, -3], [20, 3])
    hand.take("Zone")
    hand.click([24, -5])
    hand.wait_for("Zone 1")
    box(page, "Dark").check()
    box(region(page, "Selected"), "Name").fill("Hold")
    hand.take("Select")
    hand.click([20, 2])
    hand.wait_for("Obstacle 1")
    hand.drag([20, 2], [18, 2])
    expect(page.locator(".outline")).to_have_attribute("d", re.compile("^M18"))
    hand.drag([18, 3], [19, 5])
    hand.drag_token("Soldier", [-5, 3])
    hand.drag_token("Security guard", [24, 1])
    box(page, "Unaware").check()
    press(page, "Select nothing")
    box(page, "Gravity in g").fill("micro")
    expect(region(page, "Simulator")).to_contain_text("chance of victory")

    encounter = as_downloaded(page)
    plan, state = encounter.map.plan, encounter.new_state()
    assert [(door["points"], door["state"]) for door in plan["doors"]] == [
        ([[2, -0.75], [2, 0.75]], "closed"),
        ([[14, -0.75], [14, 0.75]], "closed"),
        ([[9, 2], [11, 2]], "locked"),
    ]
    assert plan["obstacles"][0]["points"] == [[18, -3], [19, 5]]
    assert [(zone["name"], zone["conditions"]) for zone in plan["zones"]] == [("Hold", ["dark"])]
    ground, (soldier, guard) = state.battlefield, state.fighters
    assert [zone.name for zone in ground.zones_at(guard.x, guard.y)] == ["Hold"]
    assert (guard.unaware, ground.gravity, ground.sees(soldier, guard)) == (True, 0, False)
    assert len(ground.path(soldier.x, soldier.y, guard.x, guard.y, UNLOCKED).doors) == 2
    assert ground.path(soldier.x, soldier.y, 10.0, 6.0, UNLOCKED) is None
    assert ground.path(soldier.x, soldier.y, 10.0, 6.0, ALL) is not None
    assert ground.path(10.0, 6.0, 10.0, 20.0, ALL) is None
    press(page, "Start the fight")
    assert len(at_the_table(page, server)) == 2


def segments(plan, kind):
    runs = (part["points"] for part in plan[kind])
    return sorted(sorted(map(tuple, pair)) for run in runs for pair in pairwise(run))


@pytest.mark.parametrize(
    ("site", "game"), [("silent-hauler", "Eclipse Phase"), ("pump-station", "Battlelords")]
)
def test_a_bundled_sites_plan_can_be_drawn_with_the_pointer_alone(serve, visit, site, game):
    wanted = bundled(site).map.plan
    _, page, hand = editor(serve, visit, game)
    box(page, "Snap to").select_option("0.5")
    hand.look_at([-8, -14], [50, 15])
    for tool in ("Wall", "Door", "Window", "Obstacle"):
        hand.take(tool)
        for ends in segments(wanted, f"{tool.lower()}s"):
            hand.drag(*ends)
    hand.take("Zone")
    hand.click([20, -5])
    hand.wait_for("Zone 1")
    drawn = as_downloaded(page).map.plan
    for kind in ("walls", "doors", "windows", "obstacles"):
        assert segments(drawn, kind) == segments(wanted, kind)
    room = next(zone for zone in wanted["zones"] if zone["name"] in ("Galley", "Canteen"))
    assert sorted(drawn["zones"][0]["outline"]) == sorted(room["outline"])


def test_the_refusal_of_one_file_does_not_cover_the_answer_to_the_next(serve, visit, tmp_path):
    _, page, _ = editor(serve, visit)
    with (tmp_path / "huge.dd2vtt").open("wb") as file:
        file.truncate(151_000_000)
    upload(page, "Open a map or picture", "", tmp_path / "huge.dd2vtt")
    expect(page.get_by_text("huge.dd2vtt is too big")).to_be_visible()
    upload(page, "Open a map or picture", "cut.dd2vtt", vtt()[:-9])
    expect(page.get_by_text("cut.dd2vtt: This Universal VTT file is cut")).to_be_visible()
    assert not page.get_by_text("huge.dd2vtt is too big").count()


def test_a_dropped_picture_is_scaled_by_a_drag_and_kept_in_a_download(serve, visit):
    _, page, hand = editor(serve, visit)
    upload(page, "Open a map or picture", "big.dd2vtt", vtt()[:-9] + b" " * 21_000_000)
    expect(page.get_by_role("alert")).to_contain_text("big.dd2vtt: This Universal VTT file is cut")
    dropped = page.evaluate_handle(_A_FILE, base64.b64encode(picture()).decode())
    page.dispatch_event(".map-view", "drop", {"dataTransfer": dropped})
    expect(page.locator(".map-editor")).to_have_attribute("data-tool", "Scale")
    hand.drag([10, 5], [30, 5])
    box(page, "Its length in metres").fill("30")
    press(page, "Set the scale")
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert page.request.get(page.evaluate(_ADDRESS)).body() == picture()
    file = downloaded(page, "Download").path().read_bytes()
    go_home(page)
    upload(page, "Open a file", "site.yaml", file)
    arrive(page, "**/prepare/*")
    backdrop = as_downloaded(page).map.backdrop
    assert (backdrop.width, backdrop.picture.content) == (pytest.approx(60, abs=0.3), picture())
