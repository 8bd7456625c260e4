"""A simulation's report, opened from its file."""

from playwright.sync_api import expect

from rollunder.analysis.opening import opening_of
from rollunder.fight.frames import frames_of
from tests.cli.program import run
from tests.support import encounter


def test_a_replay_is_stepped_through_on_the_map_with_no_network(chromium, tmp_path):
    file = tmp_path / "report.html"
    run("simulate", "pump-station", "-n", 3, "--seed", 1, "--replay", 2, "--report", file).done()
    frames = frames_of(opening_of(encounter("pump-station").snapshot()), 1, 2)
    page, faults, requests = chromium.new_page(), [], []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda request: requests.append(request.url))
    page.goto(file.as_uri())
    expect(page.locator(".fall").first).to_be_visible()
    expect(page.locator("#when")).to_contain_text("The opening")
    tokens = page.locator("#replay .token")
    places = "all => all.map(token => token.getAttribute('transform'))"
    at_first = tokens.evaluate_all(places)

    page.get_by_role("button", name="Next").click()
    page.keyboard.press("ArrowRight")
    assert page.locator("#lines").text_content() == "\n".join(frames[2].lines)
    page.get_by_label("Step", exact=True).fill(str(len(frames) - 1))
    looks = tokens.evaluate_all("all => all.map(token => token.classList[1])")
    assert looks == [figure.status for figure in frames[-1].figures]
    moved = [now != then for now, then in zip(tokens.evaluate_all(places), at_first, strict=True)]
    ends = zip(frames[0].figures, frames[-1].figures, strict=True)
    assert moved == [(first.x, first.y) != (last.x, last.y) for first, last in ends]
    page.get_by_label("Step", exact=True).fill("0")
    assert tokens.evaluate_all(places) == at_first
    assert (faults, requests) == ([], [file.as_uri()])
    page.close()
