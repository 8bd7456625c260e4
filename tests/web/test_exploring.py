"""The table during a lull, and its controls for who knows what."""

import pytest

from rollunder.web.server.keys import REFEREE, TV, seat_of
from tests.awareness.deck import HALL, ROOM, VAULT, dozing, games, site
from tests.web.playing import agent
from tests.web.tapping import Viewer, begin, enabled, quiet_host

host = pytest.fixture(quiet_host)


def choose(viewer, label, value):
    menu = next(node for node in enabled(viewer.look()) if node[1].get("aria-label") == label)
    viewer.use(menu[1]["act"], value=value)


@games
def test_a_player_walks_to_a_door_and_opens_it_and_turns_begin(host, fighter):
    fight = begin(host, site(fighter, {"Guard": dozing(ROOM)}, {"at": HALL}), "start")
    ada = Viewer(host, seat_of("Ada"))
    assert "Exploring" in ada.text()
    assert "Guard" not in ada.text() + Viewer(host, TV).text()
    assert "Open Hatch" not in ada.buttons()
    ada.use({"pick": {"point": "9,0"}})
    ada.press("Move there", "Open Hatch")
    assert (fight.state.lull(), fight.state.order) == (False, [0, 1])
    assert "Guard comes into view" in ada.text()
    assert "Exploring" not in ada.text()


@games
def test_the_referee_picks_who_explores_and_the_pick_lasts(host, fighter):
    scene = site(fighter, {"Guard": dozing(VAULT)}, {"at": HALL})
    scene["sides"]["Party"].append(fighter("Bo", 2, at=[9, 0], player=True))
    fight, referee = begin(host, scene), Viewer(host, REFEREE)
    referee.press("Begin", "Bo", "Open Hatch", "Close Hatch")
    assert (fight.state.lull(), fight.history.head) == (True, 3)
    assert all(mark in referee.text() for mark in ("unaware", "out of sight"))
    choose(referee, "Alert", "Guard")
    assert fight.state.order == [0, 1, 2]


@games
def test_a_hidden_character_is_offered_its_attack_in_a_lull(host, fighter):
    fight = begin(host, site(fighter, {"Guard": dozing(HALL)}, {"hidden": True}), "start")
    ada = Viewer(host, seat_of("Ada"))
    ada.press("Guard")
    main = next(b for b in ada.buttons().values() if "primary" in b[1]["class"])
    ada.use(main[1]["act"])
    assert not ada.refusals()
    assert fight.pending or not fight.state.lull()


def test_the_referee_has_controls_for_fog_and_awareness(host):
    fight = begin(host, site(agent, {"Rex": {"at": VAULT}}), "start")
    referee = Viewer(host, REFEREE)
    referee.press("Rex: sheet and actions", "Make unaware")
    assert fight.state.lull()
    referee.press("Rex: sheet and actions", "Alert")
    assert not fight.state.lull()
    referee.press("Fight…", "Fog")
    assert "Rex" in Viewer(host, TV).text()


def test_an_ally_is_not_among_a_phones_targets(host):
    scene = site(agent, {"Rex": {"at": HALL}}, allies=[["Party", "Crew"]])
    scene["sides"]["Crew"] = [agent("Cy", 9, at=[2, 1])]
    begin(host, scene, "start")
    assert {"Rex", "Cy"} & Viewer(host, seat_of("Ada")).buttons().keys() == {"Rex"}
