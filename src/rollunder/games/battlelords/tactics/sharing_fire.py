"""Fire that is more than one foe needs: a spray, or a second shot at another."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from rollunder.core.fighter import NON_COMBATANT
from rollunder.core.priorities import wants_alive
from rollunder.core.targeting import has_clear_line
from rollunder.games.battlelords.rules.acts import Details
from rollunder.games.battlelords.rules.fighter import Fighter
from rollunder.games.battlelords.rules.movement import gap_between_targets
from rollunder.games.battlelords.rules.options import SEGMENTS
from rollunder.games.battlelords.rules.shooting import (
    AUTO,
    BURST,
    EACH_EARLIER_TARGET,
    SINGLE,
    Shoot,
    rounds_lost,
)
from rollunder.games.battlelords.tactics.appraisal import harm_of_a_hit, share_of, staying_power
from rollunder.games.battlelords.tactics.gunnery import odds_of
from rollunder.games.battlelords.tactics.outlook import Choice, Outlook

_PLENTY: Final = 1.5  # times the harm that would drop the target; less is not shared
_SCATTERED: Final = 0.8  # harm that is shared out drops nobody as soon
_MOST_SPRAYED: Final = 3


def share_fire(outlook: Outlook, fighter: Fighter, choice: Choice) -> None:
    """Turns some of the fire that has been chosen on other foes, if that promises more."""
    state, shot = outlook.state, choice.first if choice.second is None else choice.second
    if not isinstance(shot, Shoot) or choice.first.is_move():
        return
    target = state.fighters[shot.target]
    if choice.harm + target.marked < _PLENTY * staying_power(target):
        return
    if fighter.sheet.weapons[shot.item].explodes or wants_alive(state, fighter, target):
        return
    may_turn = state.rules.free_target_change and isinstance(choice.first, Shoot)
    if may_turn and _turn_second_shot(outlook, fighter, shot, choice):
        return
    if shot.rounds(fighter) > 2:
        _spray(outlook, fighter, shot, choice)


def _is_fair_game(outlook: Outlook, fighter: Fighter, foe: Fighter) -> bool:
    state = outlook.state
    spared = foe.card.role == NON_COMBATANT or wants_alive(state, fighter, foe)
    return not spared and has_clear_line(state, fighter, foe)


def _harm(
    outlook: Outlook, fighter: Fighter, shot: Shoot, foe: Fighter, rounds: i64, earlier: i64
) -> float:
    """Of so many rounds at a foe, after they have swept over `earlier` others."""
    state, gun = outlook.state, fighter.sheet.weapons[shot.item]
    odds = odds_of(state, fighter, shot, foe, state.battlefield.metres(fighter, foe))
    odds = max(0.0, odds + float(EACH_EARLIER_TARGET * earlier) / 100)
    return odds * float(rounds + 1) / 2 * harm_of_a_hit(fighter, gun, foe)


def _worth(outlook: Outlook, fighter: Fighter, harm: float, foe: Fighter) -> float:
    return share_of(harm, foe) * outlook.weight_of(fighter, foe)


def _turn_second_shot(outlook: Outlook, fighter: Fighter, shot: Shoot, choice: Choice) -> bool:
    """Only where a change of target is free, since a round is declared before anyone falls."""
    first = Shoot(shot.target, shot.item, None, SINGLE if shot.mode == SINGLE else BURST)
    target, rounds = outlook.state.fighters[shot.target], shot.rounds(fighter)
    if 0 <= fighter.ammo[shot.item] <= rounds:
        return False
    to_first = _harm(outlook, fighter, first, target, rounds, 0)
    to_beat = _worth(outlook, fighter, choice.harm, target) / _SCATTERED
    to_beat -= _worth(outlook, fighter, to_first, target)
    best: Fighter | None = None
    to_second = 0.0
    for foe in outlook.foes_of(fighter):
        if foe is not target and _is_fair_game(outlook, fighter, foe):
            harm = _harm(outlook, fighter, first, foe, rounds, 0)
            worth = _worth(outlook, fighter, harm, foe)
            if worth > max(0.0, to_beat):
                best, to_second, to_beat = foe, harm, worth
    if best is None:
        return False
    choice.take(first, first.at(best.index))
    choice.harm, choice.others = to_first, [(best, to_second)]
    return True


def _spray(outlook: Outlook, fighter: Fighter, shot: Shoot, choice: Choice) -> None:
    """It sweeps on to the nearest foe, and the next, while the rounds last."""
    state, rounds = outlook.state, shot.rounds(fighter)
    swept = [state.fighters[shot.target]]
    bursts = float(SEGMENTS) if shot.mode == AUTO else 2.0 if choice.first is shot else 1.0
    to_beat = _worth(outlook, fighter, choice.harm, swept[0]) / _SCATTERED
    while len(swept) < _MOST_SPRAYED:
        foe = _next_along(outlook, fighter, shot, swept, rounds - len(swept) - 1)
        if foe is None:
            return
        swept.append(foe)
        details = Details()
        details.others = tuple([one.index for one in swept[1:]])
        spray = Shoot(shot.target, shot.item, details, shot.mode)
        each = (rounds - rounds_lost(state, spray)) // len(swept)
        if each < 1:
            return
        harms = [
            (one, bursts * _harm(outlook, fighter, shot, one, each, earlier))
            for earlier, one in enumerate(swept)
        ]
        worth = sum([_worth(outlook, fighter, harm, one) for one, harm in harms], 0.0)
        if worth > to_beat and harms[-1][1] > 0:
            to_beat = worth
            first = spray if isinstance(choice.first, Shoot) else choice.first
            choice.take(first, None if choice.second is None else spray)
            choice.harm, choice.others = harms[0][1], harms[1:]


def _next_along(
    outlook: Outlook, fighter: Fighter, shot: Shoot, swept: list[Fighter], metres: i64
) -> Fighter | None:
    """The foe who is nearest to the last one swept, if it is within so many metres."""
    nearest: Fighter | None = None
    for foe in outlook.foes_of(fighter):
        gap = gap_between_targets(outlook.state, shot, swept[-1].index, foe.index)
        if gap <= metres and foe not in swept and _is_fair_game(outlook, fighter, foe):
            nearest, metres = foe, gap - 1
    return nearest
