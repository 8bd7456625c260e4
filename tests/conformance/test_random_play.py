"""Random commands, legal and illegal, never harm a fight."""

import pytest

from tests.conformance.games import PLAYED, encounter_named
from tests.conformance.random_play import play_at_random


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("name", PLAYED)
@pytest.mark.slow
def test_a_refusal_changes_nothing_undo_restores_and_a_reopened_fight_is_equal(
    name, seed, tmp_path
):
    play_at_random(encounter_named(name), seed, tmp_path)
