"""A playout must be a fight such as the simulator plays, and a new one for each seed."""

from rollunder.analysis.search.dice import MatchedDice
from rollunder.core.stream import seeded
from rollunder.encounters.runs.playing import seed_for
from tests.analysis.sheets import RIFLE, fighter, skirmish
from tests.support import table


def test_a_second_shot_is_turned_on_another_foe_as_in_a_simulation():
    ada = fighter("Ada", RIFLE | {"damage": "1d10+90"}, initiative=500)
    foes = [fighter(name, RIFLE, initiative=0) for name in ("Bo", "Cy")]
    fight = table(skirmish([ada], foes), typed=False).play("start").fight
    both_fell = 0
    for seed in range(20):
        state = fight.state.copy()
        state.dice = MatchedDice(state, seed)
        next(_bursts_at_bo(fight.game, state)).apply(state)
        both_fell += all(foe.down() for foe in state.fighters[1:])
    assert both_fell > 5


def _bursts_at_bo(game, state):
    for candidate in game.candidates(state, state.fighters[0], False):
        if game.written(state, candidate.action).startswith('shoot "Bo" with "rifle" burst'):
            yield candidate.action


def test_the_searchs_seed_changes_even_the_first_roll_of_a_playout():
    state = table("airlock", typed=False).play("start").fight.state

    def first_rolls(seed):
        playouts = (MatchedDice(state, (seed << 32) + number) for number in range(200))
        return [dice.percentile("attack", state.fighters[0], 0, None) for dice in playouts]

    assert sum(map(int.__eq__, first_rolls(0), first_rolls(1))) < 10


def test_the_encounters_of_a_run_do_not_share_their_first_roll():
    def first_rolls(stage):
        return [seeded(seed_for(1, stage), number).below(100) for number in range(200)]

    assert sum(map(int.__eq__, first_rolls(0), first_rolls(1))) < 10
