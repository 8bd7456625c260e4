"""What only Eclipse Phase has of spare rounds, counted gear, giving and looting."""

import pytest

from rollunder.core.errors import Illegal, Refusal
from rollunder.fight.sender import Sender
from tests.games.eclipse_phase.arena import RIFLE, arena, armed, hit, unstarted

DOWN = {"damage": 100}


def test_a_type_of_spare_rounds_brings_its_figures():
    fight = arena(armed(RIFLE | {"spare": {"Reactive rounds": 30}})).play("reload with reactive")
    assert hit(fight.play("pass"), "Ada shoot Bo single", attack=59, damage=10) == 10 + 6 + 2


def test_types_take_the_catalogs_names_and_must_fit_the_weapon():
    fight = unstarted(armed(RIFLE | {"spare": {"AP": 3, "armor piercing": 4}}))
    assert fight["Ada"].spare == {"rifle": {"armor-piercing": 7}}
    assert fight.play("Ada reload with AP")["Ada"].ammo == {"rifle": 7}
    with pytest.raises(Refusal, match="cannot fire Zap"):
        unstarted(armed({"name": "laser pulser", "spare": {"zap": 3}}))


def test_a_player_may_change_to_a_type_that_it_carries():
    fight = arena(armed(RIFLE | {"spare": {"zap": 4}}, player=True))
    fight.fight.act("Ada reload with zap", Sender(fight.seat("Ada")))
    assert fight["Ada"].ammo == {"rifle": 4}


def test_a_second_setting_draws_on_its_weapons_spare_rounds_and_goes_with_it():
    laser = {"name": "laser", "kind": "beam", "damage": "2d10", "ammo": 10, "loaded": 0, "spare": 6}
    stun = {"name": "stun", "kind": "beam", "damage": "1d10", "ammo": 5, "setting_of": "laser"}
    fight = unstarted(armed(laser, stun), armed(laser, stun)).play("Ada reload stun")
    assert fight["Ada"].ammo == {"laser": 6, "stun": 3}
    fight.play("Ada give laser to Bo")
    assert fight["Bo"].ammo == {"laser": 0, "stun": 0, "laser 2": 6, "stun 2": 3}


def test_a_piece_of_armor_is_put_on_as_worn_down():
    patches = {"name": "Ablative patches", "used": 1}
    fight = unstarted({"armor": "6/6"}, {"armor": ["armor vest", patches]} | DOWN)
    fight.play("Ada loot ablative patches from Bo")
    assert fight["Ada"].armor == {"energy": 9, "kinetic": 7}
    assert fight["Bo"].armor == {"energy": 6, "kinetic": 6}
    assert "-20 on tests for the layers" in fight.play("Ada loot vest from Bo").text()
    assert fight["Bo"].armor == {"energy": 0, "kinetic": 0}


def test_what_is_built_in_cannot_be_looted():
    claws = {"name": "claws", "kind": "melee", "damage": "1d10", "built_in": True}
    fight = unstarted(
        {},
        armed(claws, armor=["light bioweave", "light helmet"]) | DOWN,
        armed(morph="synthmorph", armor="8/8") | DOWN,
    )
    assert (fight["Bo"].loot, fight["Cy"].loot) == ({"Light helmet": 1}, {})


def test_rounds_that_the_takers_weapon_cannot_fire_are_refused():
    smart = RIFLE | {"smartlink": True, "spare": {"homing": 5}}
    fight = unstarted(armed(RIFLE | {"spare": 0}), armed(smart) | DOWN)
    assert "smartlink" in fight.refused("Ada loot rifle homing rounds from Bo")


def test_a_counted_drug_is_used_up():
    fight = unstarted({"gear": "2 doses of MRDR"}).play("Ada take MRDR", "Ada take MRDR")
    assert "Ada's doses of MRDR: 0 left." in fight.text()
    assert fight.refused("Ada take MRDR") == "Ada has no MRDR left."
    assert "takes" in fight.play("Bo take MRDR").text()


def test_a_player_may_take_a_drug_that_is_among_its_gear():
    fight = arena({"gear": "kick", "player": True})
    with pytest.raises(Illegal, match="Only the referee"):
        fight.fight.act("Ada take MRDR", Sender(fight.seat("Ada")))
    fight.fight.act("Ada take kick", Sender(fight.seat("Ada")))
    assert fight["Ada"].gear == {}


def test_a_bandage_is_the_helpers_or_else_the_patients():
    fight = unstarted({"gear": "nanobandage"}, {"gear": "1 nanobandage"}).play("Ada bandage Bo")
    assert (fight["Ada"].gear, fight["Bo"].gear) == ({}, {"nanobandage": 1})
    assert fight.play("Ada bandage Bo")["Bo"].gear == {}
    assert fight.refused("Ada bandage") == "Ada has no nanobandages left."


def test_gear_and_spare_rounds_go_into_a_new_body():
    fight = unstarted(armed(RIFLE | {"spare": 5}, gear="rope")).play("Ada resleeve splicer")
    assert (fight["Ada"].spare, fight["Ada"].gear) == ({"rifle": {"regular": 5}}, {"rope": 1})
