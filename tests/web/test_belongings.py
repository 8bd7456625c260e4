"""The controls for spare rounds, gear, giving and looting: table, phone, builder and party."""

import pytest

from rollunder.web.server.keys import REFEREE, seat_of
from tests.conformance.test_belongings import GAMES, armed, scene
from tests.web.building import build, mustered, new_fighter  # noqa: F401 (a fixture)
from tests.web.tapping import Viewer, as_drawn, begin, quiet_host, text_of, walk, within_reach

host = pytest.fixture(quiet_host)
games = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.system)


def ready(host, game):
    """Ada is to act, beside Rex, who is out."""
    ada = armed(game, spare={"regular": 32, "zap": 16}) | {"gear": "2 flares"}
    order = "dice initiative=1,2,3" if game.resolve else "dice initiative=90,50,10"
    return begin(host, scene(game, ada, rex={"gear": "3 keys"}), order, "start")


def send(viewer, title, *options):
    """Opens that form, picks the options with these words, and sends it."""
    viewer.press("More actions…", f"{title}…")
    form = next(node for node in walk(within_reach(viewer.look())) if node[0] == "form")
    picked = {
        select[1]["name"]: option[1]["value"]
        for select in walk(form)
        if select[0] == "select"
        for option in select[2]
        if text_of(option) in options
    }
    assert len(picked) == len(options)
    viewer.use(form[1]["act"], **as_drawn(form) | picked)


@games
@pytest.mark.parametrize(
    ("title", "options", "key", "after"),
    [
        ("Reload", ["rifle: change to zap, 16 spare"], "spare", {"regular": 42, "zap": 6}),
        ("Give", ["flares (2)", "Bo"], "gear", {"flares": 1}),
        ("Loot", ["keys (3), from Rex"], "gear", {"flares": 2, "keys": 1}),
    ],
)
def test_a_phone_reloads_with_a_type_gives_and_loots(host, game, title, options, key, after):
    fight = ready(host, game)
    send(Viewer(host, seat_of("Ada")), title, *options)
    for line in game.resolve:
        fight.act(line)
    spec = fight.state.fighters[0].card.spec
    assert (spec["weapons"][0] if key == "spare" else spec)[key] == after


@games
def test_the_referee_changes_a_count_by_clicking_it_on_the_sheet(host, game):
    fight, referee = ready(host, game), Viewer(host, REFEREE)
    for label, value in (("flares", "7"), ("rifle, zap", "3")):
        referee.press("Ada: sheet and actions")
        referee.press(label)
        form = next(node for node in walk(within_reach(referee.look())) if node[0] == "form")
        referee.use(form[1]["act"], value=value)
        referee.press("Close")
    spec = fight.state.fighters[0].card.spec
    assert (spec["gear"], spec["weapons"][0]["spare"]) == ({"flares": 7}, {"regular": 32, "zap": 3})


@pytest.mark.parametrize("system", ["eclipse-phase", "battlelords"])
def test_the_builder_takes_spare_rounds_gear_and_counters(build, system):  # noqa: F811
    page = new_fighter(build(system))
    page.fill("Damage", "2d6")
    page.unfold()
    page.fill("Ammo", "10")
    for heading, name, count in (
        ("spare rounds", "zap", "16"),
        ("gear", "flares", "2"),
        ("counters", "credits", "250000"),
    ):
        page.fill(f"Add to {heading}", name)
        page.fill(name, count)
    page.press("Done")
    spec = mustered(page)["Bo"].card.spec
    assert spec["weapons"][0]["spare"] == {"zap": 16}
    assert (spec["gear"], spec["counters"]) == ({"flares": 2}, {"credits": 250_000})


def test_the_builder_takes_a_helmet_a_shield_and_sections(build):  # noqa: F811
    page = new_fighter(build("battlelords"))
    page.fill("Damage", "2d6")
    page.fill("Threshold", "3", "Armor")
    page.unfold()
    page.fill("Threshold", "6", "helmet")
    page.fill("Points", "50", "shield")
    page.fill("Stops", "laser", "shield")
    page.fill("Add to sections", "arm")
    page.fill("Absorption", "4", "arm")
    page.fill("Skips", "shield, threshold")
    page.fill("Passes", "1/2")
    page.press("Done")
    bo = mustered(page)["Bo"]
    assert bo.plates == {"arm": (3, 4, -1), "helmet": (6, 0, -1)}
    assert (bo.shield, bo.sheet.shield_stops) == (50, ["laser"])
    assert bo.sheet.weapons[0].impact.passing(9) == 4
