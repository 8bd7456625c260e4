"""Goals on the table's screens."""

import pytest

from rollunder.fight.view import view
from rollunder.web.server.keys import REFEREE, TV, seat_of
from tests.conformance.test_goals import ZONE
from tests.web.playing import agent, skirmish, trooper
from tests.web.tapping import Viewer, begin, quiet_host
from tests.web.test_referee_tools import send

host = pytest.fixture(quiet_host)
games = pytest.mark.parametrize("fighter", [agent, trooper])


def scene(fighter, **goals):
    foes = [fighter("Rex", 2, at=[9, 0]), fighter("Zed", 3, at=[9, 1])]
    return skirmish([fighter("Ada", 1, at=[0, 0])], foes, map={"zones": [ZONE]}, goals=goals)


@games
@pytest.mark.parametrize(
    ("form", "values", "goal"),
    [
        ("Reach a zone…", {}, "reach Airlock"),
        ("Defeat someone…", {}, "defeat Rex"),
        ("Capture someone…", {"Whom": "Zed"}, "capture Zed"),
        ("Protect someone…", {}, "protect Ada"),
        ("Survive…", {"To the end": "4"}, "survive to the end of round 4"),
    ],
)
def test_a_goal_is_set_and_cleared_by_clicking(host, fighter, form, values, goal):
    fight, referee = begin(host, scene(fighter), "start"), Viewer(host, REFEREE)
    referee.press("Fight…", form)
    send(referee, **values)
    assert f"Party  must {goal}" in referee.text()
    referee.press("Fight…", "Clear a goal…")
    send(referee)
    assert view(fight)["goals"] == []


@games
def test_the_banner_says_how_and_the_referee_can_let_the_fight_go_on(host, fighter):
    goals = {"Party": {"defeat": "Rex"}, "Foes": {"survive": 5}}
    fight = begin(host, scene(fighter, **goals), "start", "Rex damage 500")
    for holder in REFEREE, seat_of("Ada"), TV:
        text = Viewer(host, holder).text()
        assert text.count("Party has defeated Rex.") == 2  # in the log too
        assert ("must survive" in text) == (holder == REFEREE)
    Viewer(host, REFEREE).press("Clear the goal and fight on")
    assert (view(fight)["over"], len(view(fight)["goals"])) == (False, 1)
