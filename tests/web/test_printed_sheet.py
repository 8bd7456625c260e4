"""A fully equipped character's sheet prints on one page, with nothing else."""

import json
import re

import pytest

from rollunder.games.eclipse_phase.rules.skills import LINKS
from rollunder.games.registry import game_named
from tests.web.preparing import dialog, press, region

GEAR = ["2 nanobandages", "fiberoptic cable", "3 flares", "rope", "utilitool", "specs", "5 rations"]
CARRIED = {"gear": GEAR, "counters": {"credits": 4150, "rez": 3}, "notes": "Owes a favor. " * 10}
AGENT = {
    "ego": {"aptitudes": {"ref": 20}, "skills": dict.fromkeys(list(LINKS)[:40], 50)},
    "morph": "Fury",
    "moxie": 4,
    "implants": ["Reflex Boosters", "Medichines", "Hardened Skeleton", "Mental Speed"],
    "traits": ["Tough", "Adaptability"],
    "armor": ["Heavy body armor", "Full helmet", "Second skin"],
    "weapons": [
        {"name": "heavy pistol", "spare": {"regular": 32, "zap": 16}},
        *("rail automatic rifle", "shredder", "laser pulser", "3 frag grenades", "vibroblade"),
    ],
    "morphs": [{"morph": "Synth", "weapons": ["knife"], "damage": 7}, "Case"],
    "damage": 14,
    "wounds": 1,
    "stress": 5,
}


def trooper():
    catalog = game_named("battlelords").catalog()
    weapons, armor, matrices = (
        [entry["name"] for entry in catalog[key].values()]
        for key in ("weapons", "armor", "matrices")
    )
    return {
        "body_points": 14,
        "power_points": 20,
        "damage": 5,
        "skills": {f"trade number {number}": number for number in range(1, 21)},
        "weapons": weapons[:: len(weapons) // 6][:6],
        "armor": armor[-1],
        "matrices": matrices[:5],
        "injuries": [{"name": "Broken arm", "days": 3, "penalty": -20}],
    }


@pytest.mark.parametrize("system", ["eclipse-phase", "battlelords"])
def test_it_fits_a4_and_letter(serve, visit, tmp_path, system):
    sheet = AGENT if system == "eclipse-phase" else trooper()
    party = [{"name": name, "player": True} | sheet | CARRIED for name in ("Ada", "Bo")]
    file = tmp_path / "party.json"
    file.write_text(json.dumps({"system": system, "sides": {"Party": party}}), encoding="utf-8")
    server = serve(file)
    page = visit(f"{server.url}/party?key={server.key}")
    press(region(page, "Ada"), "Sheet")
    page.evaluate("() => { window.print = () => { window.printed = true; }; }")
    press(dialog(page, "Ada"), "Print")
    page.wait_for_function("() => window.printed")
    for paper in ("A4", "Letter"):
        printed = page.pdf(format=paper, path=tmp_path / f"{paper}.pdf")
        assert len(re.findall(rb"/Type\s*/Page\b", printed)) == 1
    # One page would also come of a sheet that is cut off, so measure it: Letter, less margins.
    page.emulate_media(media="print")
    page.set_viewport_size({"width": 703, "height": 965})
    box = page.locator(".character-sheet").bounding_box()
    assert 300 < box["y"] + box["height"] <= 965
    text = page.locator("body").inner_text()
    assert "fiberoptic cable" in text and "Next fight" not in text
