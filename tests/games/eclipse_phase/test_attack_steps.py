"""The parts that an attack is made of: outcomes, and its progress as the odds copy it."""

from itertools import product

import pytest

from rollunder.core.fighter import STATUS_NAMES
from rollunder.games.eclipse_phase.odds.progress import copy_of, ending
from rollunder.games.eclipse_phase.rules.declared import DeclaredAttack
from rollunder.games.eclipse_phase.rules.outcome import hit_by, knockback_by, wide_by
from rollunder.games.eclipse_phase.rules.volley import begin_volley
from rollunder.games.eclipse_phase.rules.weapon import BURST
from tests.games.eclipse_phase.arena import arena


@pytest.mark.parametrize(
    ("margin", "of_a_hit", "of_a_scatter"),
    [(0, 0, 0), (29, 0, 0), (30, 30, 0), (31, 30, 30), (60, 60, 30), (61, 60, 60), (200, 60, 60)],
)
def test_a_hit_improves_at_30_and_60_and_a_scatter_widens_past_them(margin, of_a_hit, of_a_scatter):
    assert (hit_by(margin, False).margin, wide_by(margin).margin) == (of_a_hit, of_a_scatter)


def test_equal_outcomes_are_one_object_so_that_odds_merge_them():
    assert knockback_by(39, True) is hit_by(45, True)
    assert hit_by(1, False).paid_for(True, False) is hit_by(2, False).paid_for(True, False)
    assert hit_by(1, False).paid_for(True, False) is not hit_by(1, False).paid_for(False, True)


def test_the_odds_copy_every_number_and_flag_of_an_attack_in_progress():
    volley = begin_volley(arena().fight.state, DeclaredAttack(0, 0, BURST, [1]))
    fields = [
        name
        for name in dir(volley)
        if not name.startswith("_") and not callable(getattr(volley, name))
    ]
    for name in fields:
        value = getattr(volley, name)
        if isinstance(value, int):
            setattr(volley, name, (not value) if isinstance(value, bool) else value + 1)
    twin = copy_of(volley)
    assert "attacks_left" in fields
    assert [name for name in fields if getattr(twin, name) != getattr(volley, name)] == []


def test_one_who_treats_or_repairs_themselves_is_not_named_twice():
    fight = arena({"morph": "synthmorph", "damage": 5, "skills": {"hardware": 60}}, {"damage": 5})
    fight.play("end", "dice hardware=1", "Ada repair Ada", "dice medicine=98", "Bo aid Bo")
    assert "Ada sets about a self-repair, " in fight.text()
    assert "Bo tries first aid on their own injuries." in fight.text()


def test_the_odds_tell_apart_all_endings_that_differ_however_large_their_figures():
    fighter, figures = arena().fight.state.fighters[0].copy(), (0, 1, 255, 256, 257, 65_536)
    cases, endings = list(product(figures, figures, range(len(STATUS_NAMES)), (False, True))), set()
    for fighter.damage, fighter.wounds, fighter.status, hit in cases:
        endings.add(ending(fighter, hit))
    assert len(endings) == len(cases)
