"""Spare rounds, gear, counters, `give` and `loot` follow the same rules in every game."""

from contextlib import closing
from types import SimpleNamespace

import pytest

from rollunder.core.dice import SeededDice
from rollunder.core.errors import Refusal
from rollunder.core.stream import seeded
from rollunder.encounters.load import parse_encounter
from rollunder.fight.fight import Fight
from tests.games.battlelords import kit
from tests.games.eclipse_phase import arena
from tests.support import Table, encounter, everything, table

GAMES = [
    SimpleNamespace(
        system="eclipse-phase",
        gun=arena.RIFLE | {"ammo": 10, "modes": ["ss"]},
        knife=arena.KNIFE,
        grenade={"name": "grenade", "kind": "grenade", "damage": "1d10", "ammo": 3},
        health={"durability": 100, "skills": {"kinetic weapons": 70, "blades": 70}},
        start=lambda fight: fight.play(arena.in_order(fight), "start"),
        resolve=(),
    ),
    SimpleNamespace(
        system="battlelords",
        gun=kit.gun(ammo=10, rof=1),
        knife=kit.sword(name="knife"),
        grenade=kit.grenade(ammo=3),
        health={"body_points": 100},
        start=lambda fight: fight.play(f"dice initiative={kit.in_order(fight)}", "start"),
        resolve=("go",),
    ),
]


@pytest.fixture(params=GAMES, ids=lambda game: game.system)
def game(request):
    return request.param


def scene(game, ada=None, bo=None, rex=None, places=None):
    """Ada and Bo, against Rex, who is out, and Sal."""
    sheets = [
        {"name": "Ada", "player": True} | game.health | (ada or {}),
        {"name": "Bo", "player": True} | game.health | (bo or {}),
        {"name": "Rex", "damage": 100} | game.health | (rex or {}),
        {"name": "Sal"} | game.health,
    ]
    if places:
        sheets = [sheet | {"at": [x, 0]} for sheet, x in zip(sheets, places, strict=True)]
    return {"system": game.system, "sides": {"Crew": sheets[:2], "Raiders": sheets[2:]}}


def armed(game, **gun):
    return {"weapons": [game.gun | gun]}


def with_rounds(game, loaded, spare):
    return table(scene(game, armed(game, spare=spare))).play(f"Ada set ammo rifle {loaded}")


def next_fight(fight):
    return Table(Fight.begin(parse_encounter(fight.fight.party().as_yaml(), "party.yaml"), 1))


# Sheets


@pytest.mark.parametrize(
    ("written", "read"),
    [
        (["2 nanobandages", "fiberoptic cable"], {"nanobandages": 2, "fiberoptic cable": 1}),
        ("flare x3, 50 m rope, 2 flares", {"flare": 5, "50 m rope": 1}),
        ({"flare": 3}, {"flare": 3}),
        ([{"name": "flare", "count": 3}, {"rope": 2}], {"flare": 3, "rope": 2}),
    ],
)
def test_gear_is_read_as_people_list_it(game, written, read):
    assert table(scene(game, {"gear": written}))["Ada"].gear == read


def test_counters_are_kept_as_given_and_may_be_large(game):
    fight = table(scene(game, {"counters": {"credits": "1,004,150", "rez": 3, "debt": -5}}))
    assert fight["Ada"].counters == {"credits": 1_004_150, "rez": 3, "debt": -5}


@pytest.mark.parametrize("spare", [32, "32", {"regular": 32}, "regular 32", ["32 regular"]])
def test_a_number_of_spare_rounds_is_of_the_regular_type(game, spare):
    assert table(scene(game, armed(game, spare=spare)))["Ada"].spare == {"rifle": {"regular": 32}}


def test_a_number_of_spare_rounds_is_of_the_type_that_is_loaded(game):
    fight = table(scene(game, armed(game, spare=8, ammunition="zap")))
    assert fight["Ada"].spare == {"rifle": {"zap": 8}}


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        (lambda game: armed(game, spare=-1), "below the least"),
        (lambda game: armed(game, spare="zap"), "how many rounds"),
        (lambda game: armed(game, spare=5, ammo=None, name="relic"), "Give 'ammo' too"),
        (lambda game: {"weapons": [game.grenade | {"spare": 2}]}, "'ammo'|no 'spare'"),
        (lambda game: {"gear": [f"thing {n}" for n in range(201)]}, "limit of 200"),
        (lambda game: {"gear": {"flare": "many"}}, "not a number"),
        (lambda game: {"counters": {"credits": "lots"}}, "not a whole number"),
    ],
)
def test_a_count_that_makes_no_sense_is_refused(game, sheet, cause):
    with pytest.raises(Refusal, match=cause):
        encounter(scene(game, sheet(game)))


# Reloading


def test_without_spare_reloads_are_endless(game):
    fight = table(scene(game, armed(game))).play("Ada set ammo 0", "Ada reload")
    assert (fight["Ada"].ammo, fight["Ada"].spare) == ({"rifle": 10}, {})


def test_a_reload_takes_only_the_rounds_that_fit(game):
    fight = game.start(with_rounds(game, 3, 32)).play("Ada reload", *game.resolve)
    assert (fight["Ada"].ammo, fight["Ada"].spare) == ({"rifle": 10}, {"rifle": {"regular": 25}})
    assert "It holds 10. Spare: 25 regular." in fight.text()


def test_the_last_rounds_fill_it_in_part_and_then_a_reload_is_refused(game):
    fight = with_rounds(game, 3, 4).play("Ada reload")
    assert (fight["Ada"].ammo, fight["Ada"].spare) == ({"rifle": 7}, {"rifle": {"regular": 0}})
    assert fight.refused("Ada reload") == "Ada has no spare rounds for the rifle."
    assert game.start(fight).refused("Ada reload") == "Ada has no spare rounds for the rifle."


def test_the_referee_can_allow_a_reload_from_nothing(game):
    fight = with_rounds(game, 3, 0).play("Ada reload anyway")
    assert (fight["Ada"].ammo, fight["Ada"].spare) == ({"rifle": 10}, {"rifle": {"regular": 0}})


def test_changing_type_puts_the_unfired_rounds_back(game):
    fight = game.start(with_rounds(game, 3, {"regular": 32, "zap": 16}))
    fight.play("Ada reload with zap", *game.resolve)
    assert fight["Ada"].spare == {"rifle": {"regular": 35, "zap": 6}}
    fight.play("end", "Ada set ammo 1", "Ada reload")
    assert (fight["Ada"].ammo["rifle"], fight["Ada"].spare["rifle"]["zap"]) == (7, 0)
    assert "only 35 regular. Try 'reload with regular'" in fight.refused("Ada reload")
    fight.play("Ada reload rifle with regular")
    assert fight["Ada"].spare == {"rifle": {"regular": 25, "zap": 7}}


def test_a_type_that_is_not_carried_is_refused(game):
    assert "zap rounds" in with_rounds(game, 3, 5).refused("Ada reload rifle with zap")


@pytest.mark.parametrize("tactics", [{}, {"style": "random"}, {"order": "shoot with rifle"}])
@pytest.mark.parametrize("logged", [True, False])
def test_tactics_fire_every_round_that_they_carry_and_no_more(game, tactics, logged):
    ada = armed(game, ammo=2, spare={"regular": 3, "plastic": 2}) | {"tactics": tactics}
    source = scene(game, ada)
    source["sides"]["Raiders"][1]["tactics"] = source["sides"]["Crew"][1]["tactics"] = {
        "order": "pass"
    }
    source["sides"]["Raiders"][1] |= {next(iter(game.health)): 5000}
    fight = game.start(table(source, typed=False))
    state = fight.fight.state.copy()
    state.dice = SeededDice(seeded(1))
    if logged:  # then each choice is put to the rules
        state.keep_log()
    fight.fight.game.fight_out(state, 60)
    assert state.fighters[0].fired == 7
    assert fight["Ada"].spare == {"rifle": {"regular": 3, "plastic": 2}}


def test_tactics_turn_to_another_weapon_when_one_is_dry(game):
    weak = game.gun | {"name": "pistol", "damage": "1d2"}
    ada = {"weapons": [game.gun | {"ammo": 2, "spare": 0, "damage": "3d6"}, weak]}
    fight = game.start(table(scene(game, ada, places=[0, 900, 901, 15]), typed=False))
    fight.play("Bo flee", "Sal set tactics order pass", *["auto round"] * 4)
    assert fight["Ada"].ammo["rifle"] == 0
    assert fight["Ada"].ammo["pistol"] < 10


# Giving and looting


def test_a_weapon_goes_with_its_rounds(game):
    fight = with_rounds(game, 3, {"regular": 32, "zap": 16}).play("Ada give rifle to Bo")
    assert (fight["Ada"].ammo, fight["Ada"].spare) == ({}, {})
    assert fight["Bo"].ammo == {"rifle": 3}
    assert fight["Bo"].spare == {"rifle": {"regular": 32, "zap": 16}}
    assert "Ada gives rifle (3 rounds in it; spare: 32 regular, 16 zap) to Bo." in fight.text()


def test_a_second_weapon_of_the_same_name_is_numbered(game):
    fight = table(scene(game, armed(game), rex=armed(game))).play("Ada set ammo 4")
    fight.play("Ada loot rifle from Rex")
    assert fight["Ada"].ammo == {"rifle": 4, "rifle 2": 10}
    assert "now called rifle 2" in fight.text()


@pytest.mark.parametrize(
    ("words", "moved"), [("2 flares", 2), ("flare", 1), ("1 flare", 1), ("all flares", 5)]
)
def test_gear_goes_by_the_number(game, words, moved):
    fight = table(scene(game, {"gear": "5 flares"}, {"gear": "flare"}))
    fight.play(f"Ada give {words} to Bo")
    assert (fight["Ada"].gear.get("flares", 0), fight["Bo"].gear) == (
        5 - moved,
        {"flare": 1 + moved},
    )


def test_grenades_are_shared_out_and_join_their_like(game):
    has = {"weapons": [game.grenade]}
    fight = table(scene(game, has, rex=has)).play("Ada loot 1 grenade from Rex")
    fight.play("Bo loot grenades from Rex")
    assert [fight[name].ammo for name in ("Ada", "Bo", "Rex")] == [
        {"grenade": 4},
        {"grenade": 2},
        {},
    ]


def test_spare_rounds_go_to_a_weapon_of_the_same_name(game):
    fight = table(scene(game, armed(game, spare=0), rex=armed(game, spare={"zap": 9})))
    assert "no such weapon" in fight.refused("Bo loot rifle zap rounds from Rex")
    fight.play("Ada loot 4 rifle zap rounds from Rex")
    assert fight["Ada"].spare == {"rifle": {"regular": 0, "zap": 4}}
    assert fight["Rex"].spare == {"rifle": {"zap": 5}}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Ada give 6 flares to Bo", "only 5"),
        ("Ada give 0 flares to Bo", "from 1 to"),
        ("Ada give rope to Bo", "no thing of Ada's called 'rope'"),
        ("Ada give flares to Ada", "other than Ada"),
        ("Ada give flares", "'to' whom"),
        ("Bo loot flares from Ada", "Ada is not down"),
        ("Bo give flares to Ada", "nothing that can change hands"),
    ],
)
def test_what_cannot_be_handed_over_is_refused(game, line, cause):
    assert cause in table(scene(game, {"gear": "5 flares"})).refused(line)


def test_one_who_has_surrendered_can_be_looted(game):
    fight = game.start(table(scene(game))).play("Sal set gear key 1", "Sal surrender")
    assert fight.play("Ada loot key from Sal")["Ada"].gear == {"key": 1}


def test_in_a_fight_it_needs_reach_and_takes_the_action(game):
    fight = game.start(
        table(scene(game, {"gear": "flare"}, rex={"gear": "key"}, places=[0, 9, 2, 30]))
    )
    assert fight.refused("Ada give flare to Bo") == "Bo is out of reach."
    fight.play("Ada loot key from Rex")
    if game.resolve:
        assert "one full action" in fight.refused("Ada loot key from Rex then pass")
        assert "key" not in fight["Ada"].gear
    else:
        assert "not Ada's turn" in fight.refused("Ada give key to Rex")
    assert fight.play(*game.resolve)["Ada"].gear == {"flare": 1, "key": 1}


@pytest.mark.parametrize("ending", ["end", "Sal surrender"])
def test_after_a_fight_it_is_free_at_any_distance(game, ending):
    fight = game.start(table(scene(game, rex={"gear": "2 keys"}, places=[0, 9, 40, 30])))
    fight.play(ending, "Bo loot key from Rex", "Bo loot key from Rex", "Bo give 2 keys to Ada")
    assert (fight["Ada"].gear, fight.json()["round"]) == ({"keys": 2}, 1)


def test_a_fixed_order_lapses_with_its_weapon(game):
    fight = table(scene(game, armed(game) | {"tactics": {"order": "shoot with rifle"}}))
    fight.play("Ada give rifle to Bo")
    assert "gives up the fixed order" in fight.text()
    assert next_fight(fight)["Bo"].ammo == {"rifle": 10}


def test_undo_gives_it_back(game):
    fight = table(scene(game, rex=armed(game, spare=5)))
    before = everything(fight.fight)
    assert everything(fight.play("Ada loot rifle from Rex", "undo").fight) == before


# `set`, secrets and saving


def test_set_changes_one_count(game):
    fight = with_rounds(game, 3, {"regular": 32, "zap": 16}).play(
        "Ada set spare 10",
        "Ada set spare rifle zap +2",
        "Ada set rifle spare plastic 1",
        "Ada set gear signal flares 3",
        "Ada set gear signal flare -1",
        "Ada set gear rope 1",
        "Ada set gear rope default",
        "Ada set counter credits 250000",
        "Ada set credits -150",
    )
    ada = fight["Ada"]
    assert ada.spare == {"rifle": {"regular": 10, "zap": 18, "plastic": 1}}
    assert (ada.ammo, ada.gear) == ({"rifle": 3}, {"signal flares": 2})
    assert ada.counters == {"credits": 249_850}
    assert "The referee sets Ada's credits to 249850." in fight.text()
    assert "below the least" in fight.refused("Ada set gear signal flares -5")
    assert fight.play("Ada set gear [2 keys]", "Ada set spare default")["Ada"].gear == {"keys": 2}
    assert fight["Ada"].spare == {}


def test_a_seat_sees_what_it_can_loot_and_no_other_belongings(game):
    rich = armed(game, spare=5) | {"gear": "2 keys", "counters": {"credits": 9}}
    fight = table(scene(game, rex=rich)).play("Sal set gear secret 1")
    seen = fight.json(fight.seat("Ada"))["fighters"]
    assert seen["Rex"]["loot"] == {"rifle": 1, "rifle rounds": 5, "keys": 2}
    assert not {"gear", "spare", "counters"} & {*seen["Rex"], *seen["Sal"]}
    assert "loot" not in seen["Sal"]
    assert "secret" not in fight.play("Sal give secret to Rex").text(fight.seat("Ada"))


def test_a_saved_fight_and_the_next_one_have_it_all(game, tmp_path):
    ada = armed(game, spare={"regular": 5, "zap": 16}) | {"counters": {"rez": 3}}
    fight = game.start(table(scene(game, ada, rex={"weapons": [game.knife], "gear": "2 keys"})))
    fight.play("Ada reload with zap", "Bo loot knife from Rex")
    fight.fight.save_as(tmp_path / "a.fight")
    fight.fight.close()
    with closing(Fight.open(tmp_path / "a.fight")) as reopened:
        fight = Table(reopened).play(*game.resolve, "end", "Ada loot 2 keys from Rex")
        later = next_fight(fight.play("Ada set ammo 7"))
    assert later["Ada"].spare == {"rifle": {"regular": 15, "zap": 6}}
    assert (later["Ada"].gear, later["Ada"].counters) == ({"keys": 2}, {"rez": 3})
    assert later["Bo"].weapons[0]["name"] == "knife"
    assert later.play("Ada reload")["Ada"].spare == {"rifle": {"regular": 15, "zap": 3}}
