"""Each game has a site of several rooms to explore."""

import pytest

from rollunder.core.battlefield import ALL, UNLOCKED
from tests.support import encounter, table

every_site = pytest.mark.parametrize("site", ["silent-hauler", "pump-station"])


@every_site
def test_it_begins_in_a_lull_with_an_ally_in_view_and_no_foe(site):
    fight = table(site, typed=False).play("start")
    state = fight.fight.state
    friends = {f.name for f in state.fighters if not state.are_foes(state.fighters[0], f)}
    seen = fight.json([0])
    assert seen["lull"]
    assert set(seen["fighters"]) == friends
    assert len({fighter["side"] for fighter in seen["fighters"].values()}) == 2


@every_site
def test_everyone_can_be_reached_without_breaking_a_lock(site):
    state = encounter(site).new_state()
    first = state.fighters[0]
    for other in (fighter for fighter in state.fighters if fighter.side != first.side):
        assert state.battlefield.path(first.x, first.y, other.x, other.y, UNLOCKED).doors


@every_site
def test_its_outer_wall_has_no_gap(site):
    state = encounter(site).new_state()
    for inside in state.fighters:
        way_out = state.battlefield.path(inside.x, inside.y, 20.0, 30.0, ALL)
        assert way_out is None or way_out.doors[-1].name == "Outer lock"


@every_site
@pytest.mark.slow
def test_tactics_fight_it_out_when_every_foe_is_alerted(site):
    fight = table(site, typed=False).play("start")
    fight.play(*(f'"{f.name}" alert' for f in fight.fight.state.fighters if f.unaware))
    assert fight.play("auto fight").json()["winner"]
