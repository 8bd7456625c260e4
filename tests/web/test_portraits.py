"""A token's portrait, chosen in the builder or at the table."""

import io
import random

import pytest
from PIL import Image

from rollunder.core import limits
from rollunder.core.errors import Invalid
from rollunder.encounters.load import encounter_from
from rollunder.fight.view import view
from rollunder.formats.picture import Picture
from rollunder.web.server.keys import REFEREE, TV, seat_of
from rollunder.web.ui.screen import Use
from tests.web import building
from tests.web.building import mustered, new_fighter
from tests.web.playing import agent, skirmish, trooper
from tests.web.tapping import Viewer, begin, marked, quiet_host, walk

host = pytest.fixture(quiet_host)
build = building.build  # a fixture


def noise(width=200, height=300):
    """The hardest picture to shrink."""
    written = io.BytesIO()
    pixels = random.Random(1).randbytes(4 * width * height)
    Image.frombytes("RGBA", (width, height), pixels).save(written, "PNG")
    return written.getvalue()


def choose(viewer, name, content):
    act = {"do": "portrait", "with": [name], "stay": True}
    viewer.look()
    viewer.sitting.use(Use(act, {}, viewer.sitting.moment(), -1, ("face.png", content)))


def portraits(viewer):
    return [node[2][0][1]["href"] for node in walk(viewer.look()) if node[0] == "pattern"]


def duel(fighter=agent, name="Rex"):
    return skirmish([fighter("Ada", at=[0, 0])], [fighter(name, 1, at=[9, 0])])


@pytest.mark.parametrize("fighter", [agent, trooper])
def test_a_portrait_chosen_at_the_table_is_square_shown_to_all_and_undone(host, fighter):
    name = "R" * limits.NAME_LENGTH
    fight, referee, tv = begin(host, duel(fighter, name)), Viewer(host, REFEREE), Viewer(host, TV)
    choose(referee, name, noise())
    (shown,) = map(Picture.of_text, portraits(tv))
    assert shown.width == shown.height >= 32
    assert view(fight)["log"][-1]["text"].endswith("portrait to a new picture.")
    referee.press(f"{name}: sheet and actions", "Remove the portrait")
    assert portraits(tv) == []
    fight.act("undo")
    assert len(marked(tv.look(), "face")) == 1
    fight.act(f"{name} set hidden true")
    assert portraits(tv) == []


@pytest.mark.parametrize(
    ("holder", "content", "cause"),
    [(REFEREE, b"<svg/>", "not a PNG"), (seat_of("Ada"), noise(8, 8), "referee")],
    ids=["no picture", "a player"],
)
def test_a_refused_portrait_says_why_and_changes_nothing(host, holder, content, cause):
    fight, viewer = begin(host, duel()), Viewer(host, holder)
    choose(viewer, "Ada", content)
    assert cause in viewer.refusals()[0]
    assert fight.history.head == 0


@pytest.mark.parametrize(
    "text",
    ["face.png", "data:image/svg+xml;base64,AAAA", f"data:image/png;base64,{'A' * 20_000}"],
    ids=["a file", "svg", "too long"],
)
def test_a_file_s_portrait_is_a_small_picture_held_in_the_file(text):
    with pytest.raises(Invalid, match="A portrait is a PNG"):
        encounter_from(skirmish([agent("Ada", portrait=text)], [agent("Rex")]))


def test_a_portrait_chosen_in_the_builder_is_on_the_sheet_until_it_is_removed(build):
    page = new_fighter(build("eclipse-phase"))
    page.upload("Choose a portrait", "face.png", noise(60, 40))
    page.press("Done")
    assert Picture.of_text(mustered(page)["Bo"].card.spec["portrait"]).kind == "webp"
    page.press("Edit Bo")
    page.press("Remove the portrait")
    page.press("Done")
    assert "portrait" not in mustered(page)["Bo"].card.spec
