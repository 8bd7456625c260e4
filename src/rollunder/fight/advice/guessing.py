"""The fight from which a player is advised. It is built up from what that player may know.

Nothing is copied unless it is named here or in the game's `guessing`, but for the fighters whose
figures are open.
"""

from __future__ import annotations

from typing import Any

from rollunder.core.battlefield import Battlefield
from rollunder.core.game import AnyGame, Spec
from rollunder.core.goal import Goal
from rollunder.core.guess import Guess
from rollunder.core.state import State
from rollunder.core.terrain.features import OPEN
from rollunder.core.terrain.terrain import OPEN_GROUND, terrain_of
from rollunder.core.voice import Voice
from rollunder.fight.fog.known_map import KnownMap
from rollunder.fight.fog.scene import DESTROYED
from rollunder.fight.goal_view import KnownGoals
from rollunder.fight.saving.history import History

# Keys of a sheet that are the referee's business, or that only say how it came to the table.
_NO_FIGURES = (
    *("tactics", "automatic", "dice", "notes", "portrait", "self_service", "advice"),
    *("arrives", "at", "height", "unaware"),
)
_NOT_A_STAND_INS = (*_NO_FIGURES, "player", "open_sheet", "hidden")


def guess_for(history: History, voice: Voice, asker: Any) -> Guess:
    """`voice` has the state as it appears to the seat, and `asker` is the seat's fighter in it."""
    game, true = history.game, voice.state
    seen = [one for one in true.present() if voice.sees(one.index) and _is_bodily(voice, one)]
    state = game.new_state(history.about["setup"])
    guess = Guess(voice, state, {one.index: at for at, one in enumerate(seen)})
    state.round, state.conditions = true.round, true.conditions
    state.order = guess.seen(true.order)
    state.battlefield = _known_ground(history, voice)
    sides = sorted({one.side for one in seen})
    _copy_sides(true, state, sides)
    for real in seen:
        make = _copy if voice.knows(real.index) else _stand_in
        fighter = make(game, state, real, asker)
        fighter.side, fighter.status = sides.index(real.side), real.status
        fighter.unaware, fighter.height = real.unaware, real.height
        fighter.x, fighter.y = state.battlefield.place(real.x, real.y) or (0.0, 0.0)
        state.fighters.append(fighter)
    state.has_unaware = any(one.unaware for one in seen)
    _copy_goals(history, guess, sides)
    _note_foes(state, state.fighters[guess.index(asker.index)])
    game.fill_in(guess)
    return guess


def _is_bodily(voice: Voice, fighter: Any) -> bool:
    """A stand-in would fight, which one who plainly has no body cannot."""
    takes_no_part = fighter.standing() and not voice.state.keeps_side_in(fighter)
    return voice.knows(fighter.index) or not takes_no_part


def _without(sheet: Spec, keys: tuple[str, ...]) -> Spec:
    return {key: value for key, value in sheet.items() if key not in keys}


def _copy(game: AnyGame, state: State[Any], real: Any, asker: Any) -> Any:
    fresh = game.new_fighter(state, len(state.fighters), _without(real.card.spec, _NO_FIGURES))
    fighter = real.copy()
    fighter.index = fresh.index
    fighter.searched, fighter.searching = fresh.searched, fresh.searching
    fighter.take_sheet(fresh)
    return fighter


def _stand_in(game: AnyGame, state: State[Any], real: Any, asker: Any) -> Any:
    sheet = _without(game.stand_in_sheet(asker, real), _NOT_A_STAND_INS)
    return game.new_fighter(state, len(state.fighters), sheet | {"name": real.name})


def _known_ground(history: History, voice: Voice) -> Battlefield:
    """What is unexplored is taken to be open ground."""
    true, terrain = voice.state.battlefield, OPEN_GROUND
    if true.mapped:
        plan = KnownMap(history, Voice(history.state, voice.seat)).plan
        terrain = terrain_of({key: _left_standing(entries) for key, entries in plan.items()})
    return Battlefield(true.mapped, true.distance, terrain, true.gravity)


def _left_standing(entries: list[Spec]) -> list[Spec]:
    """A doorway stays, though its door is destroyed."""
    return [one for one in entries if DESTROYED not in one or one.get("state") == OPEN]


def _copy_sides(true: State[Any], state: State[Any], sides: list[int]) -> None:
    state.sides = tuple(true.sides[side] for side in sides)
    teams: dict[int, list[int]] = {}
    for at, side in enumerate(sides):
        teams.setdefault(true.team(side), []).append(at)
    state.allies = tuple(tuple(team) for team in teams.values() if len(team) > 1)


def _copy_goals(history: History, guess: Guess, sides: list[int]) -> None:
    true, known = guess.voice.state, KnownGoals(history, guess.voice)
    goals = [(index, goal) for index, goal in known.numbered() if goal.side in sides]
    guess.state.goals = tuple(
        Goal(
            sides.index(goal.side),
            goal.kind,
            known.name(goal),
            tuple(guess.seen(goal.fighters)),
            goal.rounds,
        )
        for _, goal in goals
    )
    settled = (at for at, (index, _) in enumerate(goals) if index in true.settled_goals)
    guess.state.settled_goals = tuple(settled)


def _note_foes(state: State[Any], asker: Any) -> None:
    """Without fog, a player knows where a foe is though a wall is between them."""
    for other in state.fighters:
        if state.battlefield.walled and state.are_foes(asker, other):
            state.note_sighting(state.team(asker.side), other.index, other.x, other.y)
