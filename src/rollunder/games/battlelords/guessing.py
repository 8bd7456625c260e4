"""What a player can tell of a fight, beyond what every game has. See `core/guess.py`."""

from __future__ import annotations

from typing import cast

from rollunder.core.fighter import NOBODY
from rollunder.core.game import Spec
from rollunder.core.guess import Guess
from rollunder.games.battlelords.rules import turns
from rollunder.games.battlelords.rules.acts import CONTINUING, Act, Details, Pass
from rollunder.games.battlelords.rules.announcing import listeners
from rollunder.games.battlelords.rules.fighter import Fighter
from rollunder.games.battlelords.rules.shooting import SINGLE, Shoot
from rollunder.games.battlelords.rules.state import State
from rollunder.games.battlelords.wording import hears

PROVISO = "Of what a stand-in was heard to declare, only moves and shots are counted."
_HARM = (
    *("damage", "temporary_damage", "injuries", "seconds_rested", "fitness", "dead"),
    *("power_points_spent", "bris_used", "bri_works_in", "carried_over"),
)


def stand_in_sheet(model: Fighter, other: Fighter) -> Spec:
    unhurt = {key: value for key, value in model.card.spec.items() if key not in _HARM}
    return unhurt | {"size": other.sheet.size}


def fill_in(guess: Guess) -> None:
    """Whoever was not heard has yet to declare, and its tactics will do that."""
    true, state = cast(State, guess.voice.state), cast(State, guess.state)
    state.phase, state.segment, state.lull_broken = true.phase, true.segment, true.lull_broken
    for real, fighter in guess.pairs():
        fighter.cover, fighter.concealment = real.cover, real.concealment
        fighter.target = guess.index(real.target)
        fighter.first = fighter.second = fighter.last_first = fighter.last_second = None
        fighter.speed, fighter.marked = 0, 0.0
        if fighter.generating is not None:
            fighter.generating = _as_heard(guess, fighter.generating)
            fighter.first = fighter.generating and CONTINUING
    for real, fighter in guess.pairs():
        if real.has_declared() and hears(guess.voice, real.index, listeners(true, real)):
            _declare(guess, state, fighter, real)
    state.turn = turns.next_to_declare(state)


def _declare(guess: Guess, state: State, fighter: Fighter, real: Fighter) -> None:
    heard = [_as_heard(guess, act) for act in real.declared()]
    if not guess.knows(real.index):
        heard = [act and _with_own_gear(fighter, act) for act in heard]
    acts = [act for act in heard if act is not None]
    if len(acts) == len(heard):
        fighter.generating = None
        turns.declare(state, fighter, acts[0], acts[1] if len(acts) > 1 else None)


def _as_heard(guess: Guess, act: Act) -> Act | None:
    """Only what `phrase_of` says aloud. None if it is about someone or something not at hand."""
    true, details = act.details(), Details()
    if true.feature or true.skill or len(guess.seen(act.targets())) < len(act.targets()):
        return None
    details.others = tuple(guess.seen(true.others))
    details.point = [round(metres, 1) for metres in true.point]
    details.called = true.called
    if act.is_move():
        details.cover = true.cover
    return act.remade(guess.index(act.target), details)


def _with_own_gear(stand_in: Fighter, act: Act) -> Act | None:
    if act.is_move() or isinstance(act, Pass):
        return act
    if not isinstance(act, Shoot) or stand_in.held == NOBODY:
        return None
    gun = stand_in.sheet.weapons[stand_in.held]
    mode = act.mode if gun.rof > 1 else SINGLE
    return Shoot(act.target, stand_in.held, act.stated, mode) if gun.is_gun() else None
