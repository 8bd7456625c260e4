"""Random commands never harm a fight, under each preset and any mix of options."""

import random
from dataclasses import replace

import pytest

from rollunder.games.eclipse_phase.setup_schema import PRESETS
from tests.conformance.games import EXAMPLES, PLAYED
from tests.conformance.random_play import play_at_random
from tests.support import encounter


@pytest.mark.parametrize("mix", [*PRESETS, *range(9)])
@pytest.mark.slow
def test_random_play_is_safe_under_each_preset_and_any_mix_of_options(mix, tmp_path):
    dice = random.Random(str(mix))
    rules = {option: dice.choice(list(PRESETS.values()))[option] for option in PRESETS["quick"]}
    source = encounter(dice.choice([n for n in PLAYED if EXAMPLES.get(n) == "eclipse-phase"]))
    source = replace(source, stated=source.stated | {"rules": mix if mix in PRESETS else rules})
    play_at_random(source, dice.randrange(1000), tmp_path)
