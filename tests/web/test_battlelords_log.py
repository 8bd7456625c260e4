"""The log and the dice form explain a Battlelords round without clutter."""

import pytest

from rollunder.web.server.keys import REFEREE
from tests.web.playing import skirmish, trooper
from tests.web.tapping import Viewer, begin, marked, quiet_host, text_of

host = pytest.fixture(quiet_host)
DUEL = skirmish([trooper("Ada")], [trooper("Rex")])


def test_a_segment_in_which_nothing_happens_has_no_heading(host):
    begin(host, DUEL, "start", "Rex pass", "Ada pass then shoot Rex", "dice attack=99", "go")
    log = marked(Viewer(host, REFEREE).look(), "log")[0]
    assert [text_of(heading) for heading in marked(log, "part")] == ["Segment 2."]


def test_the_roll_for_hits_says_what_it_is(host):
    orders = ["Ada set dice real", "Rex pass", "Ada shoot Rex burst", "dice attack=1", "go"]
    begin(host, DUEL, "start", *orders)
    assert "How many rounds strike." in Viewer(host, REFEREE).text()
