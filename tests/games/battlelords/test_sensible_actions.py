"""What a sensible fighter declares, where a simple one does otherwise."""

import pytest

from rollunder.analysis.batch import play_fight
from rollunder.analysis.opening import opening_of
from rollunder.core.fighter import DEAD
from rollunder.games.battlelords.game import GAME
from tests.games.battlelords.kit import grenade, gun, sides, started, sword, who
from tests.support import encounter

SIMPLE = {"tactics": {"style": "simple"}}
CAPTURE = {"A": {"capture": "Bo"}}
POPGUN = gun(name="popgun", rof=1, damage="1d2")
BRI_AT_ONCE = {"bri": {"minutes": 0}}


def declared(ours, theirs, **keys):
    """What tactics declare for Al, once those before it have passed."""
    fight = started(ours, theirs, **keys)
    while fight.json()["turn"] != "Al":
        fight.play("pass")
    return fight.play("auto").json()["declarations"]["Al"]


def mook(name, *weapons, **sheet):
    return who(name, *weapons, **{"body_points": 10} | sheet)


def dying(rounds, **sheet):
    wound = {"name": "Throat wound", "days": 8, "dies_after": rounds}
    return mook("Di", damage=11, injuries=[wound], **sheet)


@pytest.mark.parametrize(("style", "target"), [({}, "Cy"), (SIMPLE, "Bo")])
def test_a_dangerous_foe_comes_before_an_easier_one(style, target):
    theirs = [mook("Bo", POPGUN, damage=2), mook("Cy", gun())]
    assert declared(mook("Al", gun(), **style), theirs).startswith(f"shoot {target} with")


@pytest.mark.parametrize(("goals", "target"), [({}, "Cy"), ({"A": {"defeat": "Bo"}}, "Bo")])
@pytest.mark.parametrize("role", ["fighter", "non-combatant"])
def test_the_foe_to_defeat_comes_first(goals, target, role):
    theirs = [mook("Bo", tactics={"role": role}), mook("Cy", gun())]
    assert declared(mook("Al", gun()), theirs, goals=goals).startswith(f"shoot {target} with")


@pytest.mark.parametrize(("goals", "target"), [({}, "Bo"), ({"A": {"protect": "Di"}}, "Cy")])
def test_whoever_threatens_a_ward_comes_first(goals, target):
    ours = [mook("Al", gun(), at=[0, 0]), mook("Di", at=[0, 3])]
    theirs = [mook("Bo", sword(), at=[0, -9]), mook("Cy", sword(), at=[0, 12])]
    assert f"shoot {target} with" in declared(ours, theirs, goals=goals)


@pytest.mark.parametrize("way", ["best", "weakest"])
def test_a_non_combatant_is_left_for_last(way):
    al = mook("Al", gun(), tactics={"target": way})
    bo = mook("Bo", gun(), damage=8, tactics={"role": "non-combatant"})
    assert declared(al, [bo, mook("Cy")]).startswith("shoot Cy with")
    assert declared(al, [bo]).startswith("shoot Bo with")


@pytest.mark.parametrize(("points", "sprays"), [(4, True), (100, False)])
def test_a_machine_gun_sprays_the_weak(points, sprays):
    theirs = [mook(name, gun(), body_points=points) for name in ("Bo", "Cy")]
    al = mook("Al", gun(rof=10, ammo=100, accuracy=[80] * 8))
    assert ("Bo and Cy" in declared(al, theirs)) == sprays


@pytest.mark.parametrize(("rule", "second"), [("free", "Cy"), ("half-action", "Bo")])
def test_a_second_shot_goes_at_another_where_a_change_of_target_is_free(rule, second):
    al = mook("Al", gun(rof=1, damage="4d6", accuracy=[90] * 8))
    theirs = [mook(name, gun(), body_points=4) for name in ("Bo", "Cy")]
    said = declared(al, theirs, rules={"change_target": rule})
    assert said == f"shoot Bo with rifle, then shoot {second} with rifle"


def test_one_who_is_wanted_alive_gets_single_shots_or_else_fists():
    def against_bo(damage):
        al = mook("Al", gun(damage=damage), at=[0, 0])
        return declared(al, mook("Bo", gun(), at=[60, 0]), goals=CAPTURE)

    assert against_bo("1d6") == "shoot Bo with rifle, then shoot Bo with rifle"
    assert against_bo("6d6") == "run to Bo"


def test_temporary_damage_is_preferred_for_a_capture():
    al, bo = mook("Al", sword(damage="3d6"), at=[0, 0]), mook("Bo", at=[1, 0])
    assert "with sword" in declared(al, bo)
    assert "with unarmed" in declared(al, bo, goals=CAPTURE)


@pytest.mark.parametrize(("goals", "thrown"), [({}, True), (CAPTURE, False)])
def test_no_grenade_lands_beside_one_who_is_wanted_alive(goals, thrown):
    theirs = [mook("Bo", at=[20, 2]), mook("Cy", gun(), at=[20, 0])]
    al = mook("Al", POPGUN, grenade(), at=[0, 0])
    assert ("throw" in declared(al, theirs, goals=goals)) == thrown


def test_captors_seldom_kill_their_captive():
    def killed(style):
        ours = mook("Al", gun(rof=6, damage="2d6"), count=2, **style)
        fight = encounter(sides(ours, mook("Bo", POPGUN), goals=CAPTURE))
        opening = opening_of(fight.snapshot()).restore()
        return sum(play_fight(GAME, opening, 1, n).fighters[2].status == DEAD for n in range(60))

    assert killed({}) <= 2
    assert killed(SIMPLE) >= 15


@pytest.mark.parametrize(
    ("rounds", "y", "deed"),
    [(4, 1, "aid Di"), (4, 12, "run to Di"), (1, 12, "shoot"), (4, 200, "shoot"), (50, 1, "shoot")],
)
def test_a_dying_friend_is_helped_if_it_cannot_wait_and_there_is_time(rounds, y, deed):
    ours = [mook("Al", gun(), at=[0, 0]), dying(rounds, at=[0, y])]
    assert declared(ours, mook("Bo", gun(), at=[20, 0])).startswith(deed)


def test_nobody_runs_to_give_aid_under_a_deadly_foe():
    ours = [mook("Al", gun(), at=[0, 0]), dying(4, at=[0, 12])]
    assert "Di" not in declared(ours, mook("Bo", sword(), at=[1, 12]))


def test_one_helper_is_enough():
    ours = [mook("Al", gun(), at=[0, 0]), mook("Ed", gun(), at=[0, 2]), dying(4, at=[0, 1])]
    fight = started(ours, mook("Bo", gun(), at=[20, 0])).play("pass", "auto", "auto")
    assert list(fight.json()["declarations"].values()).count("aid Di") == 1


@pytest.mark.parametrize(("tables", "given"), [({}, False), (BRI_AT_ONCE, True)])
def test_a_bri_is_given_under_fire_only_if_it_works_at_once(tables, given):
    ours = [mook("Al", POPGUN, bris=1), mook("Di", gun(), damage=11)]
    assert (declared(ours, mook("Bo", gun()), tables=tables) == "give a BRI to Di") == given


def test_with_nothing_to_attack_it_gives_a_slow_bri():
    ours = [mook("Al", POPGUN, bris=1), mook("Di", gun(), damage=11)]
    assert declared(ours, mook("Bo", gun(), armor={"threshold": 30})) == "give a BRI to Di"


@pytest.mark.parametrize(("style", "closes"), [({}, False), (SIMPLE, True)])
def test_nobody_goes_up_to_what_it_can_hardly_hurt(style, closes):
    bo = mook("Bo", gun(), at=[15, 0], armor={"threshold": 10, "absorption": 40})
    assert ("Bo" in declared(mook("Al", sword(), at=[0, 0], **style), bo)) == closes


def test_one_who_cannot_hurt_a_swordsman_only_parries():
    said = declared(mook("Al", sword()), mook("Bo", sword(), armor={"threshold": 20}), distance=2)
    assert said == "fight Bo with sword (parry, parry, parry, parry)"
