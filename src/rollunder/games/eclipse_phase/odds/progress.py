"""How far an attack has got, copied and compared between the steps of a trial."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from rollunder.core.affliction import odds_key
from rollunder.games.eclipse_phase.rules.areas import Area, Blast
from rollunder.games.eclipse_phase.rules.fighter import Fighter
from rollunder.games.eclipse_phase.rules.volley import Volley

_DIGIT: Final = 256


def copy_of(volley: Volley) -> Volley:
    return copied_into(Volley(volley.attack, volley.weapon), volley)


def copied_into(twin: Volley, volley: Volley) -> Volley:
    """Both are of one action."""
    twin.weapon = volley.weapon
    twin.began_as = volley.began_as
    twin.already_down = volley.already_down
    twin.wish = volley.wish
    twin.attacks_left = volley.attacks_left
    twin.beam_missed = volley.beam_missed
    twin.number = volley.number
    twin.targets = volley.targets
    twin.targets_done = volley.targets_done
    twin.shared_roll = volley.shared_roll
    twin.area = volley.area
    twin.struck = volley.struck
    return twin


def progress(volley: Volley) -> object:
    """All of it that can differ between two runs of one action, and that a later step reads."""
    at = (volley.number, volley.attacks_left, volley.targets_done, volley.struck)
    return (at, volley.shared_roll, volley.beam_missed, volley.wish, _area(volley.area))


def _area(area: Area | None) -> object:
    if not isinstance(area, Blast):
        return area is not None  # a cone always catches the same fighters
    reached = (tuple(area.victims), tuple(area.distances))
    return (area.weapon.index, area.value.total, area.aimed_at, area.outcome, reached)


def condition(fighter: Fighter) -> object:
    """All that one step of an attack can change and a later one reads."""
    body = (fighter.damage, fighter.wounds, fighter.status, fighter.prone, fighter.moxie)
    gear = (fighter.armor_wear, fighter.dropped, fighter.zeroed)
    effects = tuple([(e.name, e.modifier) for e in fighter.effects]) if fighter.effects else None
    hazards = odds_key(fighter.afflictions) if fighter.afflictions else None
    return (body, gear, effects, hazards, fighter.stress, fighter.traumas)


def ending(fighter: Fighter, hit: bool) -> object:
    """All that the findings read of a fighter.

    Most runs end in this, and one number is far quicker to look up than a tuple. So the figures
    become its digits, if they fit.
    """
    if fighter.damage >= _DIGIT or fighter.wounds >= _DIGIT:
        return (fighter.damage, fighter.wounds, fighter.status, hit)
    number: i64 = 1 if hit else 0
    number = number * _DIGIT + fighter.status
    number = number * _DIGIT + fighter.wounds
    return number * _DIGIT + fighter.damage
