"""Goals on the table's screens."""

import pytest

from rollunder.analysis.opening import opening_of
from rollunder.fight.view import view
from rollunder.web.server import jobs
from rollunder.web.server.keys import REFEREE, TV, seat_of
from tests.conformance.test_goals import ZONE
from tests.web.playing import agent, skirmish, trooper
from tests.web.tapping import Viewer, begin, quiet_host, text_of, walk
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
        ("Capture someone…", {"Goal": '"Party" capture "Zed"'}, "capture Zed"),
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


@games
def test_tactics_are_chosen_on_a_sheet_and_passed_on_to_its_side(host, fighter):
    fight, referee = begin(host, scene(fighter), "Zed set morale 30"), Viewer(host, REFEREE)
    _, rex, zed = range(3)

    def choose(label, words):
        menu = next(node for node in walk(referee.look()) if node[1].get("aria-label") == label)
        value = next(one[1]["value"] for one in menu[2] if text_of(one).startswith(words))
        referee.use(menu[1]["act"], value=value)
        assert referee.refusals() == []
        menu = next(node for node in walk(referee.look()) if node[1].get("aria-label") == label)
        assert menu[1]["shown"] == value
        return fight.state.fighters[rex].card.spec["tactics"][label.lower()]

    referee.press("Rex: sheet and actions")
    assert (choose("Style", "Cunning"), choose("Playouts", "Quick")) == ("cunning", 80)
    assert (choose("Role", "Guard"), choose("Post", "Where it stands")) == ("guard", [9, 0])
    assert choose("Post", "Airlock") == "Airlock"
    referee.press("The same for all of Foes")
    chosen = {"style": "cunning", "playouts": 80, "role": "guard", "post": "Airlock"}
    assert fight.state.fighters[zed].card.spec["tactics"] == chosen | {"morale": 30}
    assert "The same for all of Foes" not in referee.buttons()


def test_the_forecast_plays_the_cunning_as_sensible(host, monkeypatch):
    monkeypatch.setattr(jobs, "_MOST_FIGHTS", 0)  # the fewest, however quick they are
    fight = begin(host, scene(agent), "Ada set target nearest", "start")
    sensible = jobs.wins(jobs.pack(fight, None))
    fight.act("Ada set style cunning")
    opened = []
    monkeypatch.setattr(jobs, "opening_of", lambda one: opened.append(one) or opening_of(one))
    assert jobs.wins(jobs.pack(fight, None)) == sensible
    assert opened[0].sheets[0]["tactics"] == {"target": "nearest", "style": "sensible"}
