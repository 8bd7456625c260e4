"""What `test` rolls against."""

import pytest

from tests.games.battlelords.kit import before_start, chances, who


def python(**sheet):
    return before_start(who("Oz", race="Ram Python", strength=135, **sheet), who("Bo"))


@pytest.mark.parametrize(
    ("word", "chance"),
    [("mental", 8), ("Fire save", 12), ("strength", 135), ("agility", 55), ("mental +10", 18)],
)
def test_a_save_or_a_score_is_checked_against_the_sheets_figure(word, chance):
    assert chances(python().play("dice test=50", f"Oz test {word}"), "test") == [chance]


@pytest.mark.parametrize(("score", "chance"), [("strength", 81), ("dexterity", 55)])
def test_only_strength_and_constitution_fall_with_fitness(score, chance):
    assert chances(python(damage=40).play("dice test=50", f"Oz test {score}"), "test") == [chance]


def test_the_rival_in_an_opposed_check_uses_its_own_figure():
    fight = python().play("dice test=50 defense=50", "Bo test strength against Oz strength")
    assert (chances(fight, "test"), chances(fight, "defense")) == ([55], [135])


def test_a_word_that_is_not_on_the_sheet_is_level_0_and_the_log_says_so():
    fight = python().play("dice test=50", "Oz test juggling untrained")
    assert "needs 50 (juggling is not on the sheet, so unskilled 50)" in fight.text()


@pytest.mark.parametrize(
    ("word", "meant"),
    [
        ("strenght", "strength"),
        ("str", "strength"),
        ("manual dexterity", "dexterity"),
        ("climbng", "climbing"),
        ("climbing against Bo mentl", "mental"),
    ],
)
def test_a_word_that_is_nearly_on_the_sheet_is_queried(word, meant):
    assert f"Did you mean '{meant}'?" in python(skills={"climbing": 2}).refused(f"Oz test {word}")


def test_the_referee_may_insist_on_a_word_that_is_nearly_on_the_sheet():
    assert chances(python().play("dice test=50", "Oz test fire eating anyway"), "test") == [50]


def test_a_typed_fitness_is_the_fitness_or_is_refused():
    fight = python(damage=50)
    assert "a fitness of 50 at most" in fight.refused("Oz set fitness 90")
    assert fight.play("Oz set fitness 40")["Oz"].fitness == 40


def test_typed_temporary_damage_is_never_cut_down_in_silence():
    fight = python(damage=4)
    assert "damage of 4" in fight.refused("Oz set temporary damage 5")
    assert fight.play("Oz set temporary damage 4")["Oz"].temporary_damage == 4
