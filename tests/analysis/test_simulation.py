from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from dataclasses import replace
from itertools import combinations
from math import dist
from multiprocessing import active_children, get_context

import pytest

from bench import limit
from rollunder.analysis import workers
from rollunder.analysis.balance import balance
from rollunder.analysis.batch import play_fight
from rollunder.analysis.opening import line_up, opening_of
from rollunder.analysis.simulate import simulate
from rollunder.core.errors import Illegal, Malformed
from tests.analysis.sheets import RIFLE, fighter, skirmish
from tests.support import encounter, table


def run(source, fights=100, seed=1, **options):
    return simulate(encounter(source).snapshot(), fights, seed, **({"workers": 1} | options))


def counts(simulation):
    return replace(simulation, seconds=0)


@pytest.mark.skipif(limit.COMPILER is None, reason="needs a C compiler")
@pytest.mark.slow
def test_the_benchmark_fight_agrees_with_the_same_fight_in_c(tmp_path):
    in_c, ours = limit.build(tmp_path)(200_000), run("bench-4v4", 3_000)
    # Each margin is about three standard errors.
    assert ours.chance("Firewall") == pytest.approx(in_c["wins"]["Firewall"] / 200_000, abs=0.027)
    assert ours.attacks / ours.fights == pytest.approx(in_c["attacks"] / 200_000, abs=0.55)
    assert ours.mean_rounds == pytest.approx(in_c["mean_rounds"], abs=0.09)


@pytest.mark.parametrize(
    ("example", "wins", "attacks"),
    [
        ("bench-4v4", 126, 6111),
        ("airlock", 121, 2527),
        ("bench-battlelords", 137, 10164),
        ("showdown", 144, 848),
    ],
)
@pytest.mark.slow
def test_a_seed_gives_these_counts_on_any_machine_compiled_or_not(example, wins, attacks):
    result = run(example, 200, seed=2024)
    assert (next(iter(result.wins.values())), result.attacks) == (wins, attacks)


@pytest.mark.parametrize("example", ["airlock", "showdown"])
@pytest.mark.slow
def test_any_split_among_any_workers_gives_the_same_counts(example):
    alone = counts(run(example))
    with ThreadPoolExecutor(3) as threads:
        assert counts(run(example, executor=threads, workers=3)) == alone
    with ProcessPoolExecutor(2, get_context("spawn")) as processes:
        assert counts(run(example, executor=processes, workers=2)) == alone
    assert counts(run(example, seed=2)).rounds != alone.rounds


@pytest.mark.slow
def test_its_own_pool_gives_the_same_counts_and_leaves_no_process(monkeypatch):
    monkeypatch.setattr(workers, "_TRIAL_SECONDS", 1e-9)
    monkeypatch.setattr(workers, "_WORTH_A_POOL_IF_ASKED", 0)
    before, seen = set(active_children()), set()
    shared = run("airlock", workers=2, progress=lambda *_: seen.update(active_children()))
    assert counts(shared) == counts(run("airlock"))
    assert len(seen - before) == 2
    assert set(active_children()) <= before


@pytest.mark.slow
def test_a_dask_cluster_gives_the_same_counts():
    from distributed import Client, LocalCluster

    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with LocalCluster(n_workers=2, **options) as cluster, Client(cluster) as client:
        on_dask = run("airlock", executor=client.get_executor(), workers=2)
    assert counts(on_dask) == counts(run("airlock"))


def test_progress_is_told_as_it_goes_and_can_stop_the_work():
    told = []

    def stop_early(done, wanted):
        told.append((done, wanted))
        if done >= 50:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run("airlock", 10**9, progress=stop_early)
    assert told == sorted(set(told))
    assert told[-1][0] < 1_000
    assert {wanted for _, wanted in told} == {10**9}


@pytest.mark.slow
def test_it_names_the_first_fight_of_each_outcome():
    result, opening = run("airlock", 40), opening_of(encounter("airlock").snapshot())
    winners = [play_fight(opening.game, opening.restore(), 1, n).side_left() for n in range(1, 41)]
    assert result.first_win == {"Firewall": winners.index(0) + 1, "Raiders": winners.index(1) + 1}
    assert result.first_loss["Firewall"] == result.first_win["Raiders"]
    assert result.wins["Firewall"] == winners.count(0)
    assert result.first_draw is None


def idlers():
    return skirmish(*([fighter(name, tactics={"order": "pass"})] for name in ("Ada", "Bo")))


def test_several_sides_left_after_100_rounds_is_a_draw():
    result = run(idlers(), 3)
    assert (result.wins, result.draws, result.mean_rounds) == ({"Us": 0, "Them": 0}, 3, 100)
    assert (result.first_draw, result.first_loss["Us"]) == (1, None)


def test_the_100_rounds_count_from_where_a_saved_fight_stands():
    game = table(idlers(), typed=False).play("start", *["pass"] * 4)
    assert simulate(game.fight.snapshot(), 2, 1).rounds == {102: 2}


def test_from_the_middle_only_what_follows_is_counted():
    ours = [fighter("Ada", RIFLE, tactics={"order": "shoot semi once +999"})]
    theirs = [fighter("Bo", tactics={"order": "pass"}), fighter("Cy")]
    game = table(skirmish(ours, theirs))
    game.play("dice initiative=90,2,1 attack=99", "start", "Ada shoot Bo auto")
    result = simulate(game.play("Cy damage 99", "Bo damage 29").fight.snapshot(), 50, 1)
    assert (result.fighters["Cy"].out, result.fighters["Cy"].dead) == (50, 50)
    assert 50 <= result.attacks == result.fighters["Ada"].ammo_used < 55


def test_a_fight_that_is_decided_is_not_played_on():
    game = table("airlock", typed=False).play("start", "Ada damage 99")
    result = simulate(game.fight.snapshot(), 5, 1)
    assert (result.wins["Raiders"], result.attacks) == (5, 0)


def test_what_cannot_be_simulated_is_refused():
    with pytest.raises(Illegal, match="two sides"):
        run(skirmish([fighter("Ada")], []))
    with pytest.raises(Illegal, match="has ended"):
        simulate(table("airlock", typed=False).play("start", "end").fight.snapshot())
    with pytest.raises(Malformed, match="from 1 fight"):
        run("airlock", 0)
    with pytest.raises(Malformed, match="limit of 61"):
        run("airlock", workers=62)


def lined_up(*sizes):
    sides = {f"S{at}": [fighter(f"F{at}x", count=size)] for at, size in enumerate(sizes)}
    state = encounter({"system": "eclipse-phase", "distance": 30, "sides": sides}).new_state()
    line_up(state)
    return [(fighter.x, fighter.y) for fighter in state.fighters]


def test_without_a_map_two_sides_face_each_other_in_lines():
    assert lined_up(3, 3) == [(x, y) for x in (-15, 15) for y in (-1, 0, 1)]


def test_more_sides_stand_round_a_polygon():
    gaps = [dist(*pair) for pair in combinations(lined_up(1, 1, 1), 2)]
    assert gaps == pytest.approx([30] * 3, abs=0.01)


def against(guards=1, armor=0):
    ours, theirs = (
        fighter("Ada", RIFLE, count=4, armor=armor),
        fighter("Guard", RIFLE, count=guards),
    )
    return encounter(skirmish([ours], [theirs])).snapshot()


@pytest.mark.slow
def test_balance_finds_that_equal_numbers_give_even_chances():
    found = balance(against, "Us", 0.5, 1, 40, fights=100, seed=1, workers=1)
    assert (found.best.value, found.reached) == (4, True)
    assert found.curve[0].chance > 0.9 > 0.1 > found.curve[-1].chance
    assert found.best.wins == simulate(against(4), 100, 1, workers=1).wins["Us"]


@pytest.mark.slow
def test_balance_follows_a_rising_curve_to_the_values_on_both_sides_of_the_chance():
    found = balance(lambda armor: against(4, armor), "Us", 0.9, 0, 99, 60, 1, workers=1)
    first = min(point.value for point in found.curve if point.chance >= 0.9)
    assert first - 1 in [point.value for point in found.curve]
    assert found.best.value in (first - 1, first)


def test_balance_says_when_the_chance_is_out_of_reach():
    found = balance(against, "Us", 0.1, 1, 2, fights=30, seed=1, workers=1)
    assert (found.reached, [point.value for point in found.curve]) == (False, [1, 2])


def test_a_simulation_ends_when_its_executor_is_shut_down_under_it():
    class ShuttingDown(Executor):
        def submit(self, function, /, *arguments):
            future = Future()
            future.cancel()
            return future

    with pytest.raises(Illegal, match="shut down"):
        run("airlock", 100_000, executor=ShuttingDown())
