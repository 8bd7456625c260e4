"""Doors, objects and shooting through, from the referee's screen and from a phone."""

import pytest

from rollunder.web.server.keys import REFEREE, seat_of
from rollunder.web.ui.markup import pick
from tests.games.battlelords import kit
from tests.games.eclipse_phase.arena import sheet
from tests.games.hold import AT_THE_DOOR, INSIDE, hatch
from tests.web.tapping import Viewer, as_drawn, begin, enabled, quiet_host, within_reach

host = pytest.fixture(quiet_host)
SHEETS = {
    "eclipse-phase": sheet,
    "battlelords": lambda name, keys: kit.who(name, kit.gun(), **keys),
}
SOONEST = {"eclipse-phase": "90,10", "battlelords": "9,1"}  # so that Ada is asked first
each_game = pytest.mark.parametrize("system", SHEETS)
each_viewer = pytest.mark.parametrize("holder", [REFEREE, seat_of("Ada")], ids=["referee", "phone"])


def at_the_hatch(host, system, holder):
    ada, bo = SHEETS[system]("Ada", {"at": AT_THE_DOOR}), SHEETS[system]("Bo", {"at": INSIDE})
    sides = {"Party": [ada | {"player": True}], "Foes": [bo]}
    source = {"system": system, "map": hatch(armor=2, durability=500), "sides": sides}
    begin(host, source, f"dice initiative={SOONEST[system]}", "start", "set fog off")
    viewer = Viewer(host, holder)
    viewer.look()
    return viewer


def logged(host):
    if host.fight.game.name == "battlelords":
        host.fight.act("go")
    return [event for _, event in host.fight.events()]


def press_main(viewer):
    [main] = (n for n in viewer.buttons().values() if n[1].get("aria-keyshortcuts") == "f")
    viewer.use(main[1]["act"])


@each_game
@each_viewer
def test_a_door_within_reach_has_a_button(host, system, holder):
    at_the_hatch(host, system, holder).press("Open Hatch")
    assert "door" in [event["kind"] for event in logged(host)]


@each_game
@each_viewer
def test_a_switch_shoots_through_what_hides_the_target(host, system, holder):
    viewer = at_the_hatch(host, system, holder)
    viewer.use(pick({"target": "Bo"}))
    assert "Bo is not in sight: Hatch is in the way." in viewer.text()
    viewer.press("Shoot through Hatch")
    press_main(viewer)
    attack = next(event for event in logged(host) if event.get("name") == "attack")
    assert {"source": "firing blind", "value": -30} in attack["modifiers"]


@each_game
@each_viewer
def test_an_object_is_picked_from_a_list_and_attacked_with_a_button(host, system, holder):
    viewer = at_the_hatch(host, system, holder)
    viewer.use(pick({"object": "Hatch"}))
    assert ("500 of 500 left" in viewer.text()) == (holder == REFEREE)
    viewer.press(next(label for label in viewer.buttons() if "at Hatch" in label))
    assert "Hatch" in [event.get("thing") for event in logged(host)]


@each_game
def test_the_referee_has_a_form_that_makes_a_door_into_a_window(host, system):
    referee = at_the_hatch(host, system, REFEREE)
    referee.use(pick({"dialog": "fight"}))
    referee.press("Change a door, window or wall…")
    [form] = (node for node in enabled(within_reach(referee.look())) if node[0] == "form")
    referee.use(form[1]["act"], **as_drawn(form) | {"1": "window"})
    assert host.fight.state.battlefield.terrain.plan["windows"][0]["name"] == "Hatch"
