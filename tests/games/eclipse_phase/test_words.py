"""What the log and the workings say, and to whom."""

import re

from rollunder.games.eclipse_phase.game import GAME
from tests.games.eclipse_phase.arena import KNIFE, arena, armed, hit, missing, unstarted

PLAYER = {"player": True}
SECRET = {"armor": 14, "durability": 173, "skills": {"fray": 74, "kinetic weapons": 83}}


def test_the_log_gives_every_modifier_with_its_source():
    fight = arena({"wounds": 1, "skills": {"kinetic weapons": 65}}, distance=30)
    hit(fight, "Ada shoot Bo", attack=12)
    expected = "Ada needs 45 (Kinetic Weapons 65, wound -10, range -10) and rolls 12"
    assert f"{expected} (real dice): a hit by 33, unless Bo defends." in fight.text()


def test_a_player_sees_its_own_figures_and_none_of_an_enemys():
    fight = arena(PLAYER, SECRET)
    hit(fight, "Ada shoot Bo")
    fight.play("dice attack=41 defense=90 damage=2", "Bo shoot Ada")
    secrets = {"14", "173", "37", "83", "42", "171"}
    assert secrets <= set(re.findall(r"\d+", fight.text()))
    told = fight.text(fight.seat("Ada"))
    assert not secrets & set(re.findall(r"\d+", told))
    assert "Ada needs 60" in told
    assert "Ada takes 13 damage, and has 87 of 100 Durability left" in told


def test_a_hidden_attacker_is_never_named_to_a_player():
    fight = arena(PLAYER, {}, {"hidden": True}).play("pass")
    assert "Cy" not in str(fight.json(fight.seat("Ada")))
    fight.play("pass", "dice attack=41 defense=90 damage=2", "Cy shoot Ada")
    missing(fight, "Ada shoot Bo")
    assert "Cy" not in str(fight.json(fight.seat("Ada")))
    assert "Ada takes 8 damage" in fight.text(fight.seat("Ada"))


def test_the_next_in_line_follows_speed():
    fight = arena({}, {"speed": 2})
    assert [fight.json()["next"], *(fight.play("pass").json()["next"] for _ in "12")] == [
        "Bo",
        "Bo",
        "Ada",
    ]


def test_the_workings_show_each_part_of_a_figure():
    sheet = armed(KNIFE, armor=["armor vest", "light vacsuit"], implants=["Neurachem 1"])
    fight = unstarted(sheet)
    rows = dict(GAME.workings(fight.fight.state, fight["Ada"].raw))
    assert rows["Armor"].startswith("11/11 = Armor vest 6/6 + Light vacsuit 5/5; -20")
    assert rows["Speed"] == "2 = 1, Neurachem 1 +1"
    assert rows["knife"] == "1d10+2 + SOM bonus 1, Blades 60"
