"""What a sensible fighter does with its action, where a simple one does otherwise."""

import pytest

from rollunder.analysis.batch import play_fight
from rollunder.analysis.opening import opening_of
from rollunder.core.fighter import DEAD
from rollunder.games.eclipse_phase.game import GAME
from tests.analysis.sheets import KNIFE, RIFLE, fighter, skirmish
from tests.support import encounter, table

PISTOL = {"name": "pistol", "damage": "2d10", "modes": "sa"}
POPGUN = {"name": "popgun", "damage": "1d10"}
CANNON = {"name": "cannon", "damage": "6d10+20"}
GRENADE = {"name": "grenade", "kind": "grenade", "damage": "4d10+30", "ammo": 1}
STUNNER = {"name": "stunner", "kind": "beam", "damage": "1d10/2", "shock": True}
MACHINE_GUN = {"name": "machine gun", "damage": "2d10+6", "modes": "fa", "ammo": 50}
ROBOT = {"morph": "synthmorph", "armor": 20, "durability": 60}
SIMPLE = {"tactics": {"style": "simple"}}
CAPTURE = {"Us": {"capture": "Bo"}}


def begun(ours, theirs, **top):
    """The first of ours has the turn."""
    ours = [ours[0] | {"initiative_modifier": 500}, *ours[1:]]
    return table(skirmish(ours, theirs, **top), False, 1).play("start")


def turn(ours, theirs, *before, **top):
    return begun(ours, theirs, **top).play(*before, "auto")


def events(game, kind):
    return [event for _, event in game.fight.events() if event["kind"] == kind]


def aimed_at(game, kind="attack"):
    """The targets of each attack."""
    fighters = game.fight.state.fighters
    return [[fighters[at].name for at in event["targets"]] for event in events(game, kind)]


def weapon(game):
    return events(game, "attack")[0]["weapon"]


def moxie_spent(game):
    return [event["use"] for event in events(game, "moxie")]


# Whom it attacks


@pytest.mark.parametrize(("style", "target"), [({}, "Cy"), (SIMPLE, "Bo")])
def test_a_dangerous_foe_comes_before_an_easier_one(style, target):
    theirs = [fighter("Bo", POPGUN, damage=8), fighter("Cy", RIFLE)]
    assert aimed_at(turn([fighter("Ada", PISTOL, **style)], theirs))[0] == [target]


@pytest.mark.parametrize(("goals", "target"), [({}, "Cy"), ({"Us": {"defeat": "Bo"}}, "Bo")])
@pytest.mark.parametrize("role", ["fighter", "non-combatant"])
def test_the_foe_to_defeat_comes_first(goals, target, role):
    theirs = [fighter("Bo", tactics={"role": role}), fighter("Cy", RIFLE)]
    assert aimed_at(turn([fighter("Ada", PISTOL)], theirs, goals=goals))[0] == [target]


@pytest.mark.parametrize(("goals", "target"), [({}, "Bo"), ({"Us": {"protect": "Al"}}, "Cy")])
def test_whoever_threatens_a_ward_comes_first(goals, target):
    ours = [fighter("Ada", RIFLE, at=[0, 0]), fighter("Al", at=[0, 60])]
    short = PISTOL | {"ranges": [25]}
    theirs = [fighter("Bo", short, at=[10, 0]), fighter("Cy", short, at=[10, 60])]
    assert aimed_at(turn(ours, theirs, goals=goals))[0] == [target]


@pytest.mark.parametrize("way", ["best", "weakest"])
def test_a_non_combatant_is_left_for_last(way):
    ada = fighter("Ada", PISTOL, tactics={"target": way})
    bo = fighter("Bo", RIFLE, damage=25, tactics={"role": "non-combatant"})
    assert aimed_at(turn([ada], [bo, fighter("Cy", armor=10)]))[0] == ["Cy"]
    assert aimed_at(turn([ada], [bo]))[0] == ["Bo"]


@pytest.mark.parametrize(("style", "targets"), [({}, [["Bo"], ["Cy"]]), (SIMPLE, [["Bo"]])])
def test_a_second_shot_turns_on_another_when_the_first_has_done_its_work(style, targets):
    theirs = [fighter("Bo", PISTOL, damage=29), fighter("Cy", PISTOL)]
    game = turn([fighter("Ada", PISTOL, **style)], theirs, "dice attack=20 defense=90")
    assert aimed_at(game) == targets


# Taking a foe alive


@pytest.mark.parametrize(("goals", "used"), [({}, "rifle"), (CAPTURE, "stunner")])
def test_a_stunner_is_used_on_one_who_is_wanted_alive(goals, used):
    ours = [fighter("Ada", RIFLE, STUNNER)]
    assert weapon(turn(ours, [fighter("Bo", PISTOL)], goals=goals)) == used


def test_a_hold_is_tried_in_place_of_a_shot_that_would_kill():
    ada = fighter("Ada", CANNON, at=[0, 0], skills={"kinetic": 80, "unarmed combat": 70})
    game = turn([ada], [fighter("Bo", at=[9, 0])], "dice attack=10 defense=90", goals=CAPTURE)
    assert events(game, "grappled")
    assert game.json()["winner"] == "Us"


@pytest.mark.parametrize(("goals", "thrown"), [({}, True), (CAPTURE, False)])
def test_no_blast_is_let_off_beside_one_who_is_wanted_alive(goals, thrown):
    theirs = [fighter("Bo", at=[60, 2]), fighter("Cy", RIFLE, at=[60, 0])]
    game = turn([fighter("Ada", GRENADE, at=[0, 0])], theirs, goals=goals)
    assert bool(events(game, "blast")) == thrown


def test_captors_seldom_kill_their_captive():
    def killed(style):
        ours = [fighter("Ada", RIFLE, STUNNER, count=2, **style)]
        sides = skirmish(ours, [fighter("Bo", PISTOL), fighter("Cy", PISTOL)], goals=CAPTURE)
        opening = opening_of(encounter(sides).snapshot()).restore()
        return sum(play_fight(GAME, opening, 1, n).fighters[2].status == DEAD for n in range(60))

    assert killed({}) <= 2
    assert killed(SIMPLE) >= 15


# Automatic fire


@pytest.mark.parametrize(("durability", "targets"), [(8, 3), (60, 1)])
def test_full_auto_is_spread_over_the_weak(durability, targets):
    theirs = [fighter("Bo", PISTOL, count=3, durability=durability)]
    assert len(aimed_at(turn([fighter("Ada", MACHINE_GUN)], theirs))[0]) == targets


@pytest.mark.parametrize(("count", "suppresses"), [(2, False), (8, True)])
def test_a_crowd_in_the_open_is_suppressed(count, suppresses):
    game = turn([fighter("Ada", MACHINE_GUN)], [fighter("Bo", PISTOL, count=count)])
    assert [len(names) for names in aimed_at(game, "suppress")] == [count] * suppresses


@pytest.mark.parametrize("alone", [False, True])
def test_foes_who_cannot_be_hit_behind_their_cover_are_pinned_for_a_friend(alone):
    ada = fighter("Ada", MACHINE_GUN, skills={"kinetic": 22})
    ours = [ada] if alone else [ada, fighter("Al", PISTOL)]
    game = turn(ours, [fighter("Bo", RIFLE, count=2, cover="major")])
    assert bool(events(game, "suppress")) != alone


@pytest.mark.parametrize(("goals", "suppresses"), [({}, False), ({"Us": {"reach": "Exit"}}, True)])
def test_suppressive_fire_covers_a_friend_who_runs_for_the_goal(goals, suppresses):
    zone = {"name": "Exit", "outline": [[-3, -3], [3, -3], [3, 3], [-3, 3]]}
    ours = [fighter("Ada", MACHINE_GUN, at=[0, 0]), fighter("Al", at=[0, 40])]
    theirs = [fighter("Bo", PISTOL, count=3, at=[30, 20])]
    game = turn(ours, theirs, goals=goals, map={"zones": [zone]})
    assert bool(events(game, "suppress")) == suppresses


# Moxie


@pytest.mark.parametrize(("damage", "spent"), [(0, []), (55, ["swap"])])
def test_moxie_is_kept_for_a_shot_that_would_drop_a_foe(damage, spent):
    bo = fighter("Bo", PISTOL, durability=60, damage=damage)
    game = turn([fighter("Ada", POPGUN, moxie=1)], [bo], "dice attack=91")
    assert moxie_spent(game) == spent


@pytest.mark.parametrize(("damage", "spent"), [(0, []), (24, ["swap"])])
def test_moxie_is_spent_more_freely_by_one_who_is_about_to_fall(damage, spent):
    ada = fighter("Ada", POPGUN, moxie=1, damage=damage)
    assert moxie_spent(turn([ada], [fighter("Bo", PISTOL)], "dice attack=91")) == spent


@pytest.mark.parametrize(("gun", "spent"), [(POPGUN, []), (CANNON, ["swap"])])
def test_moxie_dodges_only_a_hit_that_matters(gun, spent):
    bo = fighter("Bo", moxie=1, durability=50, armor=2, automatic=True)
    game = turn([fighter("Ada", gun, **SIMPLE)], [bo], "dice attack=60 defense=50")
    assert moxie_spent(game)[:1] == spent


def test_moxie_buys_a_critical_against_heavy_armor():
    ours, theirs = [fighter("Ada", RIFLE, moxie=1)], [fighter("Bo", RIFLE, armor=30)]
    assert moxie_spent(turn(ours, theirs, "dice attack=50 defense=90")) == ["critical"]


# Friends


def with_a_fallen_friend(*before, at=(1, 0), foe=None, style=None, **figures):
    ada = fighter("Ada", POPGUN, at=[0, 0], skills={"kinetic": 60, "medicine": 70}, **style or {})
    ours = [ada, fighter("Al", RIFLE, at=list(at), **figures)]
    theirs = [foe or fighter("Bo", PISTOL, at=[30, 0])]
    return turn(ours, theirs, *before, rules="book")


@pytest.mark.parametrize(
    ("damage", "at", "treated"),
    [(43, (1, 0), True), (43, (0, 12), True), (43, (0, 50), False), (40, (1, 0), False)],
)
def test_a_friend_who_is_bleeding_to_death_is_treated_if_it_is_near(damage, at, treated):
    game = with_a_fallen_friend(at=at, damage=damage, wounds=3)
    assert bool(events(game, "treats")) == treated


def test_simple_tactics_leave_it_to_bleed():
    assert not events(with_a_fallen_friend(style=SIMPLE, damage=43, wounds=3), "treats")


def test_nobody_kneels_to_give_aid_under_a_deadly_foe():
    bo = fighter("Bo", CANNON, at=[4, 0], skills={"kinetic": 90})
    assert not events(with_a_fallen_friend(foe=bo, damage=43, wounds=3), "treats")


def test_a_friend_who_is_knocked_out_is_woken():
    assert with_a_fallen_friend("Al set status out")["Al"].status == "up"


def test_a_friend_who_lies_burning_is_put_out():
    assert events(with_a_fallen_friend("Al burn", damage=31), "put-out")


# With nothing useful to do


@pytest.mark.parametrize(("style", "charges"), [({}, False), (SIMPLE, True)])
def test_nobody_charges_what_it_cannot_hurt(style, charges):
    robot = fighter("Bo", RIFLE, at=[10, 0], **ROBOT)
    game = turn([fighter("Ada", KNIFE, at=[0, 0], **style)], [robot])
    assert bool(events(game, "attack")) == charges
    assert game["Ada"].at[0] <= 0 or charges


def test_one_who_can_do_nothing_else_uses_full_defense():
    assert events(turn([fighter("Ada", KNIFE)], [fighter("Bo", RIFLE, **ROBOT)]), "defend")


@pytest.mark.parametrize(("cover", "aims"), [("none", False), ("major", True)])
def test_a_long_shot_is_given_a_full_aim(cover, aims):
    ada = fighter("Ada", PISTOL, skills={"kinetic": 45})
    assert bool(events(turn([ada], [fighter("Bo", PISTOL, cover=cover)]), "full-aim")) == aims
