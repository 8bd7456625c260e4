"""A simulated run of encounters carries its party as the table does."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from rollunder.analysis.opening import opening_of
from rollunder.analysis.simulate import simulate
from rollunder.core.dice import SeededDice
from rollunder.core.errors import Malformed
from rollunder.core.fighter import DEAD, OUT
from rollunder.core.resting import stand_down
from rollunder.core.roster import members
from rollunder.core.snapshot import Snapshot
from rollunder.core.stream import Stream
from rollunder.encounters.party import with_party
from rollunder.encounters.runs.counting import read_run_aim, simulate_run
from rollunder.encounters.runs.plan import read_rests
from rollunder.encounters.runs.playing import Course, seed_for
from rollunder.fight.fight import Fight
from rollunder.fight.runs import open_run, replay_run
from rollunder.fight.view import view
from tests.support import encounter, table

RUNS = 12
ECLIPSE_PHASE = ("extraction", "airlock", "derelict")
BATTLELORDS = ("cantina-brawl", "convoy-ambush", "showdown")


def stages_of(names, *rests):
    return open_run(Fight.begin(encounter(names[0]), 1), names[1:], rests)


@pytest.mark.parametrize(
    "names",
    [
        ("extraction", "silent-hauler"),
        ("silent-hauler", "dockside"),
        ("cantina-brawl", "pump-station"),
        ("convoy-ambush", "reactor-raid"),
    ],
)
@pytest.mark.parametrize("rest", ["none", "2 days"])
def test_the_party_comes_in_as_the_tables_own_commands_would_bring_it(names, rest, monkeypatch):
    stages, compared = stages_of(names, rest), 0
    course = Course(stages)
    monkeypatch.setattr(course, "game", _WithoutAid(course.game))
    for number in range(1, 5):
        if len(legs := list(course.legs(3, number))) == 1:
            continue
        fight = Fight.replay(opening_of(stages[0].snapshot), 3, number)
        fight.act("end" if rest == "none" else f"rest {rest} anyway")
        at_table = opening_of(with_party(encounter(names[1]), fight.party()).snapshot())
        simulated = Snapshot.of(at_table.game, at_table.setup, legs[1].opening)
        assert (simulated.sheets, simulated.saved) == (at_table.sheets, at_table.saved)
        compared += simulated.sheets != opening_of(stages[1].snapshot).sheets
    assert compared


class _WithoutAid:
    """At the table, nobody gives aid unless someone says so."""

    def __init__(self, game):
        self._game = game

    def __getattr__(self, name):
        return (lambda *_: None) if name == "give_first_aid" else getattr(self._game, name)


@pytest.mark.parametrize("names", [ECLIPSE_PHASE, BATTLELORDS])
def test_the_counts_are_those_of_the_replayed_runs(names):
    stages = stages_of(names, "8 hours", "none")
    aim = read_run_aim("nobody goes down", stages)
    result, counts = simulate_run(stages, RUNS, 1, workers=1, aims=[aim]), Counter()
    for number in range(1, RUNS + 1):
        held = True
        for at, replayed in enumerate(replay_run(stages, 1, number)):
            fight = replayed.fight
            state, party = fight.state, members(fight.state)
            counts["reached", at] += 1
            counts["won", at] += state.prevailing() == state.team(party[0].side)
            first = members(fight.state_after(0))
            glances = [fight.game.glance(state, one) for one in first if one.status != DEAD]
            counts["health", at] += sum(max(one.health, 0) for one in glances)
            held &= not any(one.down() for one in party)
            counts["held", at] += held
        dead = [one for one in party if one.status == DEAD or _is_abandoned(fight, one)]
        counts.update(("dead", one.name) for one in dead)
    for at, link in enumerate(result.encounters):
        assert (link.reached, link.won) == (counts["reached", at], counts["won", at])
        assert link.aims[aim.words] == counts["held", at]
        health = sum(one.health for one in link.party.values())
        assert health * link.reached == pytest.approx(counts["health", at])
        alone = simulate(stages[at].snapshot, RUNS, seed_for(1, at), workers=1)
        assert link.fresh_won == next(iter(alone.wins.values()))
    deaths = {name: result.deaths_of(name) for name in result.encounters[0].deaths}
    assert deaths == {name: counts["dead", name] for name in deaths}
    assert 0 < result.encounters[1].health < result.encounters[0].health


def _is_abandoned(fight, fighter):
    state = fight.state
    friends = [one for one in state.fighters if not state.are_foes(one, fighter)]
    return fight.game.is_dying(state, fighter) and not any(one.standing() for one in friends)


def test_any_split_among_workers_gives_the_same_counts():
    stages = stages_of(ECLIPSE_PHASE)
    alone = simulate_run(stages, RUNS, 1, workers=1)
    with ThreadPoolExecutor(1) as thread:
        shared = simulate_run(stages, RUNS, 1, thread, 3)
    assert replace(shared, seconds=0) == replace(alone, seconds=0)


def test_the_weak_link_is_the_hardest_once_there_and_not_one_that_few_reach():
    result = simulate_run(stages_of(ECLIPSE_PHASE), 1, 1, workers=1)
    counts = [(1000, 800), (800, 2), (2, 0)]
    links = [
        replace(link, reached=reached, won=won, fresh_won=500)
        for link, (reached, won) in zip(result.encounters, counts, strict=True)
    ]
    verdict = replace(result, runs=1000, encounters=links).verdict
    assert verdict.startswith("The weak link is airlock")
    assert verdict.endswith("a fresh party wins 50.0%. The derelict may be as hard.")


def test_first_aid_saves_the_dying_of_battlelords_if_a_friend_is_up():
    site = encounter("cantina-brawl")
    for others, still_dying in ((0, False), (OUT, True)):
        state = site.new_state()
        patient, *friends = party = members(state)
        patient.status, patient.dies_in = OUT, 5
        for friend in friends:
            friend.status = others
        site.game.give_first_aid(state, party)
        assert site.game.is_dying(state, patient) is still_dying


def test_first_aid_in_eclipse_phase_is_the_aid_command_of_the_best_medic():
    def crew(name, medicine):
        return {"name": name, "player": True, "durability": 40, "skills": {"medicine": medicine}}

    sides = {"Crew": [crew("Ada", 20), crew("Doc", 95)], "Foes": [{"name": "Bo", "durability": 5}]}
    scene = table({"system": "eclipse-phase", "sides": sides}, typed=False)
    scene.play("Ada set damage 20", "start", "Bo damage 50")
    fight, state = scene.fight, scene.fight.state.copy()
    stand_down(fight.game, state)
    state.dice = _dice_of(fight)
    fight.game.give_first_aid(state, members(state))
    assert state.fighters[0].damage == scene.play("end", "Doc aid Ada")["Ada"].damage < 20


def _dice_of(fight):
    return SeededDice(Stream(*fight.history.stream))


@pytest.mark.parametrize(
    ("texts", "words"),
    [
        ([], ["10 minutes"] * 2),
        (["8 hours"], ["8 hours"] * 2),
        (["48 hours, none"], ["48 hours", "none"]),
        (["90 min", "2h"], ["90 minutes", "2 hours"]),
    ],
)
def test_there_is_one_rest_for_all_gaps_or_one_for_each(texts, words):
    assert [rest.words for rest in read_rests(texts, 2)] == words


def test_an_aim_may_name_someone_who_is_in_only_one_encounter():
    stages = stages_of(ECLIPSE_PHASE[:2])
    aim = read_run_aim("Bo stays up", stages)
    first, second = simulate_run(stages, RUNS, 1, workers=1, aims=[aim]).encounters
    ends = [list(replay_run(stages, 1, number))[1:] for number in range(1, RUNS + 1)]
    statuses = [view(one.fight)["fighters"]["Bo"]["status"] for end in ends for one in end]
    assert first.aims[aim.words] == RUNS
    assert second.aims[aim.words] == sum(status not in ("out", "dead") for status in statuses)
    with pytest.raises(Malformed, match="no fighter called 'zed'"):
        read_run_aim("Zed lives", stages)


def test_moxie_that_was_spent_is_shown_beside_the_health_that_a_rest_gave_back():
    stages = stages_of(("extraction", "airlock"), "30 days")
    first, second = simulate_run(stages, RUNS, 1, workers=1).encounters
    runs = (list(replay_run(stages, 1, number)) for number in range(1, RUNS + 1))
    left = [members(run[1].fight.state_after(0))[0].moxie for run in runs if run[1:]]
    mean = sum(left) / len(left)
    assert first.party["Marrow"].points == {"Moxie": 2}
    assert mean < 2
    assert second.party["Marrow"].left_in_words.startswith(f"Moxie {mean:.1f} of 2, submachine")


def test_power_points_are_shown_only_for_those_who_began_with_some():
    for name, points in ("showdown", {"power points": 6}), ("cantina-brawl", {}):
        link = simulate_run(stages_of((name, name)), 1, 1, workers=1).encounters[0]
        assert next(iter(link.party.values())).points_at_first == points
