"""Two fights whose enemies differ in a closed figure or a secret declaration look the same."""

import pytest

from rollunder.fight.sender import REFEREE
from tests.secrecy.pairs import Pair
from tests.web.playing import GUN, RIFLE, SWORD, agent, skirmish, trooper

# The players hit and the enemy misses, whatever the figures.
DICE = {"Ada attack": 1, "Rex attack": 97, "defense": 98, "Ada test": 1}
OF_AN_AGENT = {
    "durability": 700,
    "wound_threshold": 90,
    "damage": 11,
    "wounds": 1,
    "armor": "3/4",
    "initiative": 4500,
    "aptitudes": {"ref": 25, "wil": 30},
    "skills": {"kinetic weapons": 35, "fray": 70, "control": 40, "juggling": 50},
    "weapons": [RIFLE | {"damage": "3d10", "ap": -8, "ammo": 9}],
    "implants": ["Medichines"],
    "stress": 3,
    "notes": "the vault is empty",
    "tactics": {"morale": 10},
}
OF_A_TROOPER = {
    "body_points": 700,
    "damage": 11,
    "armor": {"absorption": 0, "integrity": 9},
    "defensive_modifier": 20,
    "agility": 120,
    "dexterity": 20,
    "strength": 130,
    "constitution": 90,
    "initiative_modifier": 65,
    "sprint": 3,
    "skills": {"juggling": 4},
    "bris": 3,
    "weapons": [GUN | {"accuracy": [30] * 4, "ammo": 9}, SWORD | {"parry": 40, "attack": 20}],
    "notes": "the vault is empty",
}
FAST = {"initiative_modifier": 0, "sprint": 15}
PROBES = [
    *("shoot Rex", "shoot Rex with rifle burst", "strike Rex", "fight Rex", "aid Rex", "wake Rex"),
    *("bandage Rex", "bri Rex", "test fray against Rex fray free", "test fray against Rex fray"),
    *(f"test fray against Rex {skill}" for skill in ("juggling", "jugg", "jugling", "control")),
]


def duel(fighter, rex=None, ada=None, apart=1):
    health = {"durability" if fighter is agent else "body_points": 500}
    ours = fighter("Ada", 1, at=[0, 0], **health) | (ada or {})
    return skirmish([ours], [fighter("Rex", 3, at=[apart, 0], **health) | (rex or {})])


def changed(fighter, figures):
    return Pair(duel(fighter), duel(fighter, figures), DICE, PROBES)


def eclipse_phase_fight(pair):
    pair.play("start").ada("shoot Rex with rifle once").play("Rex shoot Ada with rifle once")
    return pair.ada("test fray against Rex fray").play("Rex strike Ada", "end")


def battlelords_fight(pair):
    pair.play("start", "Rex shoot Ada").ada("shoot Rex").play("go", "round")
    pair.play("Rex draw sword then fight Ada parry").ada("draw sword then fight Rex")
    return pair.play("go", "end")


@pytest.mark.parametrize("key", OF_AN_AGENT)
@pytest.mark.slow
def test_no_eclipse_phase_figure_shows_in_play(key):
    eclipse_phase_fight(changed(agent, {key: OF_AN_AGENT[key]}))


@pytest.mark.parametrize("key", OF_A_TROOPER)
@pytest.mark.slow
def test_no_battlelords_figure_shows_in_play(key):
    battlelords_fight(changed(trooper, {key: OF_A_TROOPER[key]}))


@pytest.mark.parametrize(("fighter", "figures"), [(agent, OF_AN_AGENT), (trooper, OF_A_TROOPER)])
@pytest.mark.slow
def test_no_figure_shows_in_a_preview_a_refusal_or_the_odds(fighter, figures):
    changed(fighter, figures).probe().play("start").probe().play("end").probe()


@pytest.mark.parametrize("roll", [5, 40, 91])
def test_moxie_is_offered_alike_whatever_the_targets_figures(roll):
    tough = OF_AN_AGENT | {"armor": "90/90"}
    scenes = (duel(agent, rex, {"moxie": 2, "wounds": 1}) for rex in (None, tough))
    pair = Pair(*scenes, DICE | {"Ada attack": roll}).play("start").ada("shoot Rex with rifle once")
    assert "Moxie" in str(pair.both[0].sent()["phone"])


def test_a_weapons_penetration_cannot_be_worked_out_from_the_damage_taken():
    rifles = RIFLE | {"damage": "2d10+6", "ap": -8}, RIFLE | {"damage": "2d10+12", "ap": -2}
    scenes = (duel(agent, {"weapons": [rifle]}, {"armor": "10/10"}) for rifle in rifles)
    pair = Pair(*scenes, DICE | {"Rex attack": 60}).play("start", "pass", "Rex shoot Ada once")
    assert "AP -8" in pair.text()
    assert "Ada takes 6 damage" in pair.told()


def test_a_target_number_says_that_it_leaves_out_the_targets_own_modifiers():
    pair = battlelords_fight(changed(trooper, {"defensive_modifier": 20}))
    assert "needs 60 (attack number 60, leaving out the target's own modifiers)" in pair.told()
    assert "needs 45 (attack number 60, parry -15)" in pair.text()


def test_an_open_sheet_shows_the_whole_target_number_and_the_margin():
    scene = duel(trooper, {"defensive_modifier": 20, "open_sheet": True})
    told = battlelords_fight(Pair(scene, scene, DICE)).told()
    assert "needs 65 (attack number 60, Defensive Modifier +20, parry -15)" in told
    assert "a hit by 64" in told


@pytest.mark.parametrize("open_sheet", [False, True])
@pytest.mark.parametrize("apart", [20, 160])
@pytest.mark.slow
def test_a_faster_enemys_run_does_not_show_before_it_is_made(open_sheet, apart):
    scene = duel(trooper, FAST | {"open_sheet": open_sheet}, apart=apart)
    pair = Pair(scene, scene, DICE, PROBES).play("start", ("Rex run to 0,5", "Rex pass"))
    pair.probe()


def test_a_move_in_the_second_segment_does_not_show_in_the_first():
    scene = duel(trooper, FAST, apart=20)
    pair = Pair(scene, scene, DICE).play("start", ("Rex pass then move to 0,5", "Rex pass"))
    pair.ada("shoot Rex then pass")
    seen = [watched.play("next", REFEREE) for watched in pair.both]
    assert seen[0] == seen[1]
    assert "target's speed" in pair.text()
    assert "target's speed" not in pair.told()


def test_a_slower_enemys_run_is_heard_and_counted():
    scene = duel(trooper, {"sprint": 15}, apart=20)
    watched = Pair(scene, scene, DICE).play("start", "Rex run to 0,5").both[0]
    (_, modifiers), _ = watched.odds("shoot Rex")
    assert [part["source"] for part in modifiers] == ["accuracy", "target's speed"]


@pytest.mark.parametrize("open_sheet", [False, True])
@pytest.mark.slow
def test_strikes_and_parries_do_not_show_before_they_are_made(open_sheet):
    scene = duel(trooper, {"weapons": [SWORD], "open_sheet": open_sheet}, {"weapons": [SWORD]})
    pair = Pair(scene, scene, DICE, PROBES).play("start")
    pair.play(("Rex fight Ada strike parry parry parry", "Rex fight Ada")).probe()
    pair.ada("fight Rex").play("next")
