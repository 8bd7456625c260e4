"""Railgun batteries, and settings that share a weapon's ammunition."""

import pytest

from rollunder.core.errors import Refusal
from rollunder.games.eclipse_phase.carry_over import carry_over
from tests.games.eclipse_phase.arena import RIFLE, arena, armed, missing, unstarted

RAIL = "rail heavy pistol"
AGONIZER = ("agonizer", "agonizer roast")


def charge(fight):
    return fight["Ada"].ammo[RAIL], fight["Ada"].batteries[RAIL]


def test_each_shot_of_a_railgun_drains_its_battery_of_200_and_the_drain_is_carried_over():
    fight = arena(armed(RAIL))
    missing(fight, "Ada shoot Bo auto")
    assert charge(fight) == (6, 190)
    assert charge(fight.play("Ada set fray 50")) == (6, 190)
    assert charge(unstarted(carry_over(fight["Ada"].raw))) == (6, 190)
    assert charge(fight.play("end", "Ada restock")) == (16, 200)


def test_a_reload_goes_as_far_as_the_battery_and_the_next_changes_the_battery():
    fight = arena(armed({"name": RAIL, "loaded": 0, "battery_used": 197}))
    assert charge(fight.play("Ada reload", "pass")) == (3, 3)
    missing(fight, "Ada shoot Bo burst")
    assert charge(fight.play("pass")) == (0, 0)
    assert charge(fight.play("Ada reload", "pass")) == (0, 200)
    assert charge(fight.play("Ada reload")) == (16, 200)


def test_a_roast_takes_two_of_the_agonizers_shots():
    fight = arena(armed(*AGONIZER, speed=4)).play("pass", "pass")
    missing(fight, "Ada shoot Bo with agonizer roast once")
    assert list(fight["Ada"].ammo.values()) == [98, 49]
    missing(fight, "Ada shoot Bo with agonizer once")
    assert list(fight["Ada"].ammo.values()) == [97, 48]
    assert list(unstarted(carry_over(fight["Ada"].raw))["Ada"].ammo.values()) == [97, 48]
    fight.play("Ada set ammo agonizer 1")
    assert "0 rounds left" in fight.refused("Ada shoot Bo with agonizer roast")
    assert list(fight.play("Ada reload")["Ada"].ammo.values()) == [100, 50]


def test_a_stun_pulse_takes_one_of_the_pulsers_shots():
    fight = arena(armed("laser pulser stun", "pulser"))
    missing(fight, "Ada shoot Bo with laser pulser stun")
    assert fight["Ada"].ammo == {"laser pulser stun": 99, "pulser": 99}


def test_a_catalog_setting_carried_alone_has_its_own_ammunition():
    assert unstarted(armed("agonizer roast"))["Ada"].ammo == {"agonizer roast": 50}


def test_a_setting_of_a_weapon_that_nobody_knows_is_refused():
    with pytest.raises(Refusal, match="Did you mean 'rifle'"):
        unstarted(armed(RIFLE, RIFLE | {"name": "low power", "setting_of": "rifel"}))


def test_reloading_with_another_type_changes_the_weapons_figures_and_back():
    def pistol(fighter):
        gun = fighter.raw.sheet.weapons[0]
        return gun.ap, gun.shock, gun.half_damage

    fight = arena(armed({"name": "heavy pistol", "loaded": 3}))
    assert "with Zap rounds" in fight.play("Ada reload pistol with zap").text()
    assert (pistol(fight["Ada"]), fight["Ada"].ammo) == ((-2, True, True), {"heavy pistol": 16})
    fight.play("pass", "Ada reload with regular")
    assert pistol(fight["Ada"]) == (-4, False, False)


def test_ammunition_that_is_unknown_or_does_not_fit_is_refused_by_name():
    fight = arena(armed("laser pulser", "heavy pistol"))
    assert "cannot fire Zap" in fight.refused("Ada reload pulser with zap")
    assert "Did you mean 'Zap'" in fight.refused("Ada reload pistol with zapp")
    assert "lacks a type of ammunition" in fight.refused("Ada reload pistol with")
