"""Which of a fighter's acts falls in which segment, and taking its turn."""

from __future__ import annotations

from mypy_extensions import i64

from rollunder.core import awareness
from rollunder.games.battlelords.rules.acts import Act
from rollunder.games.battlelords.rules.fighter import Fighter
from rollunder.games.battlelords.rules.shooting import Shoot
from rollunder.games.battlelords.rules.state import State


def declared_for(fighter: Fighter, segment: i64) -> Act | None:
    """Half actions fill segments 1 and 2. A full action fills all three."""
    first, second = fighter.first, fighter.second
    if first is None or segment == 1:
        return first
    last = first if second is None else second
    if last.is_half():
        return second if segment == 2 else None
    return last


def act_due(state: State, fighter: Fighter) -> Act | None:
    """What the fighter does on its turn in the present segment, if anything."""
    act = fighter.generating
    if act is None:
        act = declared_for(fighter, state.segment)
    return act if act is not None and act.is_due(state, fighter) else None


def take_turn(state: State, fighter: Fighter, act: Act) -> None:
    times = act.times_in(fighter, state.segment)
    for earlier in range(times):
        if state.logging:
            state.dice.enter(f"blow {earlier + 1}" if times > 1 else "", fighter, act.target)
        done = act.carry_out(state, fighter)
        if state.logging:
            state.dice.leave()
        if not done:
            return
        if (state.has_unaware or state.battlefield.walled) and act.is_attack():
            _rouse(state, fighter, act)


def _rouse(state: State, attacker: Fighter, act: Act) -> None:
    """One who was unaware has declared nothing, so it neither parries nor acts in this round."""
    for index in act.targets() if state.has_unaware else []:
        awareness.attacked(state, state.fighters[index], attacker)
    if isinstance(act, Shoot):
        awareness.fire_a_shot(state, attacker)
