"""Capsule and splash rounds that carry a hazard, in Eclipse Phase."""

import pytest

from rollunder.core.errors import Refusal
from tests.games.eclipse_phase.arena import RIFLE
from tests.hazards.scenes import begun, data, hazards_of, next_fight, next_round, scene, start

VENOM = {"Venom": {"onset": "1 hour", "damage": 7}}


def gunner(**gun):
    return {"weapons": [RIFLE | {"damage": "8"} | gun]}


def hit(fight):
    return hazards_of(fight.play("dice attack=50 defense=98", "Ada shoot Bo"), "Bo")


@pytest.mark.parametrize(
    ("ammunition", "armor", "laid"),
    [
        ("Twitch capsule", "0/0", ["Twitch"]),
        ("venom capsule rounds", "0/0", ["Venom"]),
        ("Twitch capsule", "9/9", []),
        ("CR gas splash", "9/9", ["CR gas"]),
    ],
)
def test_a_splash_lays_its_hazard_on_any_hit_and_a_capsule_past_armor(ammunition, armor, laid):
    fight = begun(ada=gunner(ammunition=ammunition), bo={"armor": armor}, hazards=VENOM)
    assert hit(fight) == laid
    assert ("Bo is safe from Twitch, thanks to armor." in fight.text()) is not bool(laid)
    assert "judge" not in fight.text()


@pytest.mark.parametrize(
    ("weapon", "damage"),
    [
        ("heavy pistol (Twitch capsule)", "2d10+4"),
        ({"name": "seeker pistol", "ammunition": "Twitch splash"}, "0"),
    ],
)
def test_a_catalog_weapon_takes_them_and_keeps_them_in_the_next_fight(weapon, damage):
    fight = next_fight(scene(ada={"weapons": [weapon]}), data())
    loaded = fight["Ada"].raw.sheet.weapons[0]
    assert (loaded.payload, str(loaded.damage)) == ("Twitch", damage)


def test_the_payload_leaves_with_the_rounds():
    fight = begun(ada=gunner(ammunition="Twitch capsule")).play("Ada reload with regular")
    assert (hit(next_round(fight)), fight["Bo"].damage) == ([], 8)


def test_spare_rounds_take_their_hazard_into_the_next_fight():
    first = scene(ada=gunner(spare={"Venom capsule": 5}), hazards=VENOM)
    fight = start(next_fight(first, data())).play("Ada reload with venom capsule")
    assert hit(next_round(fight)) == ["Venom"]


def test_a_payload_that_is_no_hazard_is_refused():
    with pytest.raises(Refusal, match="Did you mean 'Venom'"):
        scene(ada=gunner(ammunition="Venon capsule"), hazards=VENOM)
    assert "'venon' is not under" in begun(ada=gunner()).refused("Ada reload with Venon capsule")
