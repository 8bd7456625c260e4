"""What is picked in Eclipse Phase's attack controls is what the attack does."""

import pytest

from rollunder.web.server.keys import REFEREE, seat_of
from rollunder.web.ui.markup import pick
from tests.web.playing import agent, skirmish
from tests.web.tapping import Viewer, begin, quiet_host

host = pytest.fixture(quiet_host)


def aiming(host, weapon, **picks):
    foes = [agent("Rex", 1, at=[9, 0]), agent("Zed", 2, at=[9, 1])]
    begin(host, skirmish([agent("Ada", weapons=[weapon], at=[0, 0])], foes), "start")
    referee = Viewer(host, REFEREE)
    referee.press("Target Rex")
    referee.use(pick(picks))
    return referee


def main_button(viewer):
    found = (node for node in viewer.buttons().values() if node[1].get("aria-keyshortcuts") == "f")
    return next(found, None)


@pytest.mark.parametrize(
    ("picks", "cause"),
    [
        ({"timer": "0"}, "timer"),
        ({"range": "-1"}, "0 or more"),
        ({"bonus": "2.5"}, "+2.5"),
        ({"word/dim": "on", "word/dark": "on"}, "cannot both hold"),
    ],
)
def test_a_box_that_cannot_be_read_stops_the_attack_and_says_why(host, picks, cause):
    assert main_button(aiming(host, "frag grenade"))
    referee = aiming(host, "frag grenade", **picks)
    assert main_button(referee) is None
    assert cause in referee.text()
    assert "or under" not in referee.text()


def test_a_player_is_shown_no_number_with_a_condition_lifted(host):
    begin(host, skirmish([agent("Ada")], [agent("Rex", 1)], conditions=["dim"]), "start")
    phone = Viewer(host, seat_of("Ada"))
    phone.press("Rex")
    assert "or under" in phone.text()
    phone.use(pick({"word/dim": "on"}))
    assert "Only the referee" in phone.text()
    assert "or under" not in phone.text()


def test_a_grapple_is_not_shown_as_a_charge_too(host):
    referee = aiming(host, "knife", tricks="grapple charge")
    chips = referee.buttons()
    assert [chips[trick][1]["aria-pressed"] for trick in ("grapple", "charge")] == [True, False]
