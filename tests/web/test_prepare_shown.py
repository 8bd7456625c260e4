"""After any run of edits, the boxes show the fighter that is mustered."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from rollunder.core.errors import Invalid
from rollunder.games.registry import SYSTEMS
from rollunder.web.prepare.draft import Draft
from rollunder.web.ui.screen import Use
from tests.web.building import builder_on, new_fighter
from tests.web.driving import BOXES, name_of, nodes, words

FIGURES = ["", "2", "30"]
TYPED = {
    "Weapon": ["Laser pulser", "Heavy pistol", "Knife", "Unarmed", "Pipe"],
    "Name": ["Combat armor", "Armor vest", "Fire Blast", "Neurachem 1"],
    "Damage": ["", "1d6", "2d10+3"],
    "Ammunition": ["", "zap", "armor-piercing", "hollow-point"],
    "Armor, energy/kinetic": ["", "4", "16/12"],
    "Accuracy by range": ["", "80, 40"],
    "Morph": ["", "Fury", "pod"],
    "Add to skills": ["fray", "blades"],
    **dict.fromkeys(["Armor penetration", "Energy", "Kinetic", "Speed", "Fray skill"], FIGURES),
    **dict.fromkeys(["Threshold", "Absorption", "Integrity", "Attack number", "Ammo"], FIGURES),
    **dict.fromkeys(["Kinetic weapons skill", "Blades skill", "Cost", "Penalty"], FIGURES),
}
FLIPPED = ("Kind", "Race", "Body", "Shock", "Smartlink")
FOUND = {
    "Find a weapon": ["pistol", "laser", "seeker", "grenade", "sword"],
    "Find armor": ["helmet", "vest", "armor"],
    "Find a morph": ["fury", "case"],
    "Find implants": ["neurachem"],
    "Find matrices": ["pain"],
}
PRESSED = ("Undo", "Redo", "Armor as one figure", "My book agrees", "Remove ")


def one_edit(page, draw):
    controls = [
        node
        for node in page.all([*BOXES, "button"])
        if name_of(node) in (*TYPED, *FLIPPED, *FOUND) or name_of(node).startswith(PRESSED)
        if not node[1].get("disabled") and node[1].get("key") != "sides/Opponents/0/name"
    ]
    tag, attributes, options = control = controls[draw(st.integers(0, len(controls) - 1))]
    label = name_of(control)
    if tag == "button":
        values = [""]
    elif tag == "select":
        values = [option[1]["value"] for option in options]
    else:
        values = TYPED.get(label, ["", "on"])
    page.send(Use(attributes["act"], {"value": draw(st.sampled_from(values))}))
    if label in FOUND:
        page.submit(search=draw(st.sampled_from(FOUND[label])))
    while len(page.page.dialogs) > 1:
        page.press("Change it" if "Change it" in page.text() else "Close")
    page.unfold()


def read_off(page):
    """The sheet as someone would copy it from the screen: each box's path, to what it says."""
    for field in nodes(page.top()):
        if "field" in field[1].get("class", "").split():
            box = next(node for node in nodes(field) if node[0] in BOXES)[1]
            if box.get("key", "").startswith("sides/"):
                said = [words(node) for node in nodes(field) if node[0] == "small"]
                read = [one[len("Read as ") : -1] for one in said if one.startswith("Read as ")]
                shown = box["shown"] if box["shown"] != "" else box.get("placeholder", "")
                chosen = (words(o) for o in nodes(field) if o[0] == "option" and not o[1]["value"])
                usual = next(chosen, "").removeprefix("As usual: ").strip("—")
                yield tuple(box["key"].split("/")[3:]), read[0] if read else shown or usual


def figures_of(value, path=()):
    if isinstance(value, dict):
        for key in value.keys() - {"regular", "stand_in"}:
            yield from figures_of(value[key], (*path, key))
    elif isinstance(value, list) and all(isinstance(item, dict) for item in value):
        for at, item in enumerate(value):
            yield from figures_of(item, (*path, str(at)))
    else:
        yield path, value


def plain(value):
    if isinstance(value, list):
        return "".join(map(plain, value))
    text = f"{value:g}" if isinstance(value, float) else str(value or "")
    text = "".join(letter for letter in text.lower() if letter not in " ,+/")
    return {"0": "", "no": "", "false": "", "yes": "true"}.get(text, text)


@pytest.mark.parametrize("system", SYSTEMS)
@settings(max_examples=12, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
@given(data=st.data())
@pytest.mark.slow
def test_every_figure_of_the_mustered_fighter_is_in_a_box_and_no_box_shows_another(system, data):
    with builder_on(system) as page:
        new_fighter(page).fill("Damage", "1d10")
        page.unfold()
        for _ in range(12):
            one_edit(page, data.draw)
            try:
                [fighter] = Draft.load(page.query["key"]).encounter().new_state().fighters
            except Invalid:
                assert "once the fighter is complete" in page.text("Worked out")
                continue
            boxes, figures = dict(read_off(page)), dict(figures_of(fighter.card.spec))
            assert {path: plain(boxes.get(path)) for path in figures} == {
                path: plain(figure) for path, figure in figures.items()
            }
            typed = [
                box[1] for box in page.all(["input"]) if box[1].get("live") and box[1]["shown"]
            ]
            paths = {tuple(box["key"].split("/")[3:]) for box in typed if "/" in box["key"]}
            waiting = ("weapons", str(len(fighter.card.spec.get("weapons", []))))
            unused = {path for path in paths - figures.keys() if path[:2] != waiting}
            assert {path for path in unused if path[-1] != "stand_in"} == set()
