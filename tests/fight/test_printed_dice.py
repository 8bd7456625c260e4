"""Mixed and multiplied dice, and spans, at the table and in the odds."""

from fractions import Fraction

import pytest
from icepool import d

from rollunder.analysis.enumerator import Allowance, EveryWay
from rollunder.analysis.odds import FULL, odds_of
from rollunder.core.notation import read_formula
from tests.games.battlelords import kit
from tests.games.eclipse_phase.arena import KNIFE, RIFLE, arena, armed, hit
from tests.hazards.scenes import begun


def rifleman(damage, **more):
    return arena(armed(RIFLE | {"damage": damage} | more))


@pytest.mark.parametrize(
    ("written", "die"),
    [
        ("1d10+1d6+2", d(10) + d(6) + 2),
        ("2d6+3d4+d8", 2 @ d(6) + 3 @ d(4) + d(8)),
        ("1d4x10", d(4) * 10),
        ("6d10×3+18", (6 @ d(10)) * 3 + 18),
        ("(1d10+2)*2", (d(10) + 2) * 2),
        ("d%", d(100)),
        ("1d4x10+1d6-1", d(4) * 10 + d(6) - 1),
        ("(1d10+1d6)/2x3", (d(10) + d(6) + 1) // 2 * 3),
        ("4–24", 4 @ d(6)),
        ("2-7", d(6) + 1),
    ],
)
def test_the_odds_of_any_dice_agree_with_icepool(written, die):
    formula, dice = read_formula(written), EveryWay(Allowance(10_000, 60), {})
    who, found = arena()["Ada"].raw, {}
    while True:
        total = dice.throw("damage", who, formula)
        found[total] = found.get(total, 0) + Fraction(dice.weight(), dice.total())
        if not dice.next_run():
            break
    assert found == {total: die.probability(total) for total in die.outcomes()}
    assert (formula.least(), formula.most()) == (die.min_outcome(), die.max_outcome())


@pytest.mark.parametrize(
    ("damage", "typed", "dealt"),
    [("1d10+1d6+2", 16, 18), ("1d4x5", 3, 15), ("(1d10+2)*2", 4, 12), ("1d4x5+1", "total:11", 11)],
)
def test_the_typed_value_is_the_sum_of_the_dice(damage, typed, dealt):
    assert hit(rifleman(damage), "shoot Bo", damage=typed) == dealt


@pytest.mark.parametrize(
    ("damage", "typed", "cause"),
    [
        ("1d10+1d6", 17, "d10+d6, which shows 2 to 16"),
        ("1d10+1d6", 1, "2 to 16"),
        ("1d4x10", 30, "1 to 4"),
        ("1d4x10", "total:35", "cannot be 35"),
    ],
)
def test_a_value_that_those_dice_cannot_give_is_refused(damage, typed, cause):
    dice = f"dice attack=50 defense=98 damage={typed}"
    assert cause in rifleman(damage).refused(dice, "shoot Bo")


def test_the_program_rolls_every_kind_of_die():
    assert hit(rifleman("3d1+1d2x1+5d1"), "shoot Bo", damage="auto") in (9, 10)


def test_a_span_is_explained_on_the_sheet_and_in_the_log():
    fight = kit.started(kit.who("Ada", kit.gun(damage="3-12", rof=1)), kit.who("Bo"))
    rows = dict(fight.fight.game.workings(fight.fight.state, fight["Ada"].raw))
    assert "3-12, read as 3d4" in rows["rifle"]
    fight.play("Ada shoot Bo", "dice attack=5 damage=12", "go")
    assert "(3-12, read as 3d4)" in fight.text()


@pytest.mark.parametrize("weapon", [KNIFE, RIFLE])
def test_a_printed_som_bonus_is_added_once(weapon):
    fight = arena(armed(weapon | {"damage": "1d10 + (SOM ÷ 10)"}, aptitudes={"som": 20}))
    assert hit(fight, "strike Bo" if weapon is KNIFE else "shoot Bo", damage=5) == 7


@pytest.mark.parametrize(
    ("damage", "ammunition", "loaded"),
    [
        ("1d10+1d6", "hollow-point", "2d10+1d6"),
        ("1d4x10", "hollow-point", "1d4x10+1d10"),
        ("1d4x10", "armor-piercing", "1d4x10-2"),
    ],
)
def test_ammunition_keeps_all_of_a_weapons_dice(damage, ammunition, loaded):
    assert str(rifleman(damage, ammunition=ammunition)["Ada"].raw.sheet.weapons[0].damage) == loaded


@pytest.mark.parametrize("system", ["eclipse-phase", "battlelords"])
@pytest.mark.parametrize(
    ("written", "die"),
    [
        ("1d10+1d6+2", d(10) + d(6) + 2),
        ("2d4×3+2", (2 @ d(4)) * 3 + 2),
        ("(1d10+2)*2", (d(10) + 2) * 2),
        ("3d4+1 (energy)", 3 @ d(4) + 1),
        ("5-30 (5d6)", 5 @ d(6)),
    ],
)
def test_an_attacks_odds_with_those_dice_agree_with_icepool(system, written, die):
    """At a skill of 25, no margin is large enough to add damage."""
    gun = (kit.gun(rof=1) if system == "battlelords" else RIFLE) | {"damage": written}
    skills = {} if system == "battlelords" else {"skills": {"kinetic weapons": 25}}
    fight = begun(system, {"weapons": [gun]} | skills).fight
    found = odds_of(fight.game, *fight.read("Ada shoot Bo"), FULL).as_json()["targets"]["Bo"]
    hits = Fraction(found["hit"])
    expected = {0: 1 - hits} | {total: hits * die.probability(total) for total in die.outcomes()}
    assert {int(total): Fraction(chance) for total, chance in found["damage"].items()} == expected
