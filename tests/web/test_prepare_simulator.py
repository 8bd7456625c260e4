"""The builder's simulator, with real fights played in a thread in place of the workers."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from rollunder.analysis.aims import read_aim
from rollunder.analysis.chances import percent
from rollunder.analysis.simulate import simulate
from rollunder.analysis.styles import is_anyone_cunning, with_party_style
from rollunder.encounters.load import encounter_from
from rollunder.games.registry import SYSTEMS
from rollunder.web.prepare.draft import Draft
from rollunder.web.prepare.simulator import balancing, panel, variables
from rollunder.web.ui.screen import Use
from tests.conformance.test_goals import encounter
from tests.support import encounter as example
from tests.web import building
from tests.web.driving import nodes, words
from tests.web.playing import agent, skirmish

build = building.build  # a fixture
pytestmark = pytest.mark.slow
FIGHTS = 20


class InAThread:
    def __init__(self):
        self.at_once = []  # the snapshots that were simulated unasked
        self.is_stuck = False

    async def simulate(self, snapshot, fights, seed, aims):
        self.at_once.append(snapshot)
        return simulate(snapshot, fights, seed, workers=1, aims=aims)

    async def call(self, lane, job):
        return job()

    async def apart(self, work):
        if self.is_stuck:
            await asyncio.Event().wait()
        with ThreadPoolExecutor(1) as executor:
            return work(executor, 1)


def settled(page):
    if page.page.tasks:
        page.loop.run_until_complete(asyncio.wait(page.page.tasks))
    page.send(None)
    return page


@pytest.fixture
def simulated(build, monkeypatch):
    small = {"_PAUSE": 0, "_FIRST_FIGHTS": FIGHTS, "_SECONDS": 0, "_CUNNING_STAGES": (1, 2)}
    for name, value in small.items():
        monkeypatch.setattr(panel, name, value)
    monkeypatch.setattr(balancing, "USUAL_FIGHTS", FIGHTS)
    monkeypatch.setattr(balancing, "_FEWEST_FIGHTS", FIGHTS)
    return lambda scene: settled(build(Draft.of(scene), InAThread()))


def duel(**ada):
    """Without a map."""
    foe = agent("Rex", 2, durability=15, skills={"kinetic weapons": 40, "beam weapons": 40})
    return encounter_from(skirmish([agent("Ada", 1, **ada)], [foe]))


def expected(scene, aim="win", fights=FIGHTS, snapshot=None):
    aim = read_aim(aim, scene.new_state(), next(iter(scene.sides)))
    result = simulate(snapshot or scene.snapshot(), fights, 1, workers=1, aims=[aim])
    return percent(result.aims[aim.words] / fights), result


@pytest.mark.parametrize("system", SYSTEMS)
def test_it_follows_goals_and_any_aim_that_is_picked(simulated, system):
    scene = encounter(system, {"Crew": {"survive": 1}, "Raiders": {"defeat": "Witness"}})
    page, (chance, result) = simulated(scene), expected(scene)
    assert f"{chance} chance of victory for Crew" in page.text("Simulator")
    held = percent(result.won_by["Crew"]["survive to the end of round 1"] / FIGHTS)
    assert f"Crew: survive to the end of round 1 {held}" in page.text("How fights are won")
    for aim, simulations in ("nobody in the party dies", 1), ("Witness lives", 2):
        page.fill("Aim", aim)
        assert f"{expected(scene, aim)[0]} chance that {aim}" in page.text("Simulator")
        assert len(page.page.host.pools.at_once) == simulations
    page.press("Edit Witness")
    page.fill("Name", "Vera")
    page.press("Done")
    assert settled(page).shown("Aim") == "Crew wins"


def test_the_cunning_are_sensible_until_the_real_thing_is_asked_for(simulated):
    scene = duel(tactics={"style": "cunning", "playouts": 4})
    page = simulated(scene)
    assert not any(map(is_anyone_cunning, page.page.host.pools.at_once))
    assert "played as sensible ones" in page.text("Simulator")
    assert f"{expected(duel())[0]} chance of victory" in page.text("Simulator")
    page.press("Play them as cunning (slow)")
    text = page.text("Simulator")
    assert ("as sensible ones" in text, "Party: cunning" in text) == (False, True)
    assert f"{expected(scene, fights=2)[0]} chance of victory" in text
    page.fill("How many", "2", "Rex")
    assert "played as sensible ones" in settled(page).text("Simulator")


def test_the_range_comes_when_asked_and_goes_when_the_encounter_changes(simulated):
    scene = duel(durability=12, tactics={"order": "pass", "playouts": 4})
    page = simulated(scene)
    page.press("If the party is cunning (slow)")
    for style, fights in ("sensible", FIGHTS), ("cunning", 2):
        chance, _ = expected(scene, "win", fights, with_party_style(scene.snapshot(), style))
        assert chance != "0%"
        assert f"A {style} party {chance}" in page.text("The range")
    page.fill("How many", "2", "Rex")
    assert "A cunning party" not in settled(page).text("Simulator")


def test_slow_work_shows_that_it_is_under_way_and_can_be_stopped(simulated):
    page = simulated(duel())
    page.page.host.pools.is_stuck = True
    act = page.find(["button"], "If the party is cunning (slow)")[1]["act"]
    page.loop.call_soon(page.page.use, Use(act))  # since `press` would wait for the work
    page.loop.run_until_complete(asyncio.sleep(0))
    page.send(None)
    assert "A sensible party…" in page.text("Simulator")
    page.press("Stop")
    page.send(None)
    assert (page.page.tasks, "Stop" in page.text("Simulator")) == (set(), False)


def test_balance_finds_a_count_and_one_click_applies_it_undoably(simulated):
    page = simulated(duel())
    page.press("Balance…")
    assert page.shown("Its figure") == "How many"
    page.fill("Aim", "nobody in the party goes down")
    page.fill("Wanted chance", "50")
    page.press("Search")
    [chart] = page.all(["svg"])
    [apply] = [words(one) for one in page.all(["button"]) if words(one).startswith("Make it")]
    count = int(apply.split()[-1])
    page.press(apply)
    balanced = page.page.draft.encounter()
    assert len(balanced.new_state().fighters) == 1 + count > 2
    chance, _ = expected(balanced, "nobody goes down")
    assert f"{count} gives {chance}" in chart[1]["aria-label"]
    page.press("Undo")
    assert page.page.draft.encounter().sides == duel().sides


@pytest.mark.parametrize("name", ["airlock", "extraction", "convoy-ambush"])
def test_whatever_balance_varies_is_written_as_it_was_simulated(name):
    def figures(scene):
        sheets = [sheet for sheets in scene.sides.values() for sheet in sheets]
        return [without_labels(sheet) for sheet in sheets]

    def without_labels(value):
        if isinstance(value, dict):
            return {key: without_labels(it) for key, it in value.items() if key != "stand_in"}
        return list(map(without_labels, value)) if isinstance(value, list) else value

    draft = Draft.of(example(name))
    scene, tried = draft.encounter(), []
    for subject in [*variables.subjects(scene).values()][:3]:
        for label, knob in variables.knobs_of(scene, subject, draft.game_forms.words).items():
            with draft.edit("balancing"):
                variables.write(draft, knob, 2)
            assert figures(draft.encounter()) == figures(knob.set_to(2)), label
            draft.undo()
            tried.append(label)
    assert len(set(tried)) > 5


def test_a_count_is_not_searched_below_the_copy_that_a_goal_names():
    scene = encounter("battlelords", {"Crew": {"capture": "Thug 2"}})
    thugs = variables.subjects(scene)["0"]
    assert variables.bounds(variables.knobs_of(scene, thugs, {})["How many"])[0] == 2


@pytest.mark.parametrize("system", SYSTEMS)
def test_falls_are_on_the_map_and_a_fight_is_stepped_through_both_ways(simulated, system):
    scene = encounter(system, {"Crew": {"protect": "Witness"}})
    page, (_, result) = simulated(scene), expected(scene)
    page.fill("Aim", "Witness lives")
    page.press("On the map…")
    page.fill("Whose", "Raiders")
    shaded = page.all(["rect"])
    centres = [[r[1]["x"] + 1, r[1]["y"] + 1] for r in shaded if "fill-opacity" in r[1]]
    assert centres == [square.at for square in result.falls.squares["Raiders"]] != []

    def tokens():
        return [words(one[2][0]) for one in nodes(page.top()) if "data-name" in one[1]]

    page.press("A loss")
    opening = tokens()
    page.press("Next")
    assert "The fight begins." in page.text()
    page.press("Last")
    assert "Raiders wins" in page.text()
    assert any(one.startswith(("Witness (out", "Witness (dead")) for one in tokens())
    page.press("Back")
    assert "Raiders wins" not in page.text()
    page.fill("Step", "0")
    assert tokens() == opening
    page.press("A win")
    page.press("Last")
    assert "only Crew can go on" in page.text()


def test_without_a_map_a_fight_can_still_be_watched(simulated):
    page = simulated(duel())
    page.press("Watch a fight…")
    assert "Where they fall" not in page.text()
    page.press("Last")
    assert "only Party can go on" in page.text()
