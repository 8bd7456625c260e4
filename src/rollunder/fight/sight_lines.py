"""Sight and cover in words, for a map's pointer. It reads the rules that attacks use."""

from __future__ import annotations

from dataclasses import dataclass

from rollunder.core.battlefield import Battlefield
from rollunder.core.fighter import Fighter
from rollunder.core.line_of_fire import between, sight_objection
from rollunder.core.names import listed
from rollunder.core.objects import called
from rollunder.core.terrain.features import COVER_NAMES
from rollunder.core.terrain_words import TERRAIN_OBJECTIONS
from rollunder.core.voice import Voice


@dataclass(frozen=True)
class Exchange:
    """A foe who could be shot from a spot. Each of the words is '' if there is no such thing."""

    index: int
    metres: int
    through: str  # the windows that a shot would go through
    their_cover: str  # the terrain's, such as 'moderate cover (Crates)'
    own_cover: str  # what the terrain would give against that foe


def from_spot(voice: Voice, fighter: Fighter, x: float, y: float) -> list[Exchange]:
    """The foes, of those the viewer knows, whom the fighter would see there. Nearest first."""
    state, there = voice.state, fighter.copy()
    there.x, there.y = float(x), float(y)
    found = [
        _exchange(state.battlefield, there, foe)
        for foe in state.fighters
        if foe.standing() and state.are_foes(fighter, foe) and voice.sees(foe.index)
        if state.battlefield.sees(there, foe)
    ]
    return sorted(found, key=lambda exchange: exchange.metres)


def why_seen(voice: Voice, one: Fighter, other: Fighter) -> str:
    """Whether `one` sees `other`, and what is in the way or gives cover, as a sentence."""
    battlefield = voice.state.battlefield
    unseen = sight_objection(battlefield, one, other)
    if unseen is not None:
        return voice.objection(unseen, TERRAIN_OBJECTIONS)
    seen = _exchange(battlefield, one, other)
    through = f" through {seen.through}" if seen.through else ""
    cover = f", with {seen.their_cover}" if seen.their_cover else ""
    return f"{voice.name(other.index)} is in sight{through}, {seen.metres} m away{cover}."


def _exchange(battlefield: Battlefield, one: Fighter, other: Fighter) -> Exchange:
    return Exchange(
        other.index,
        battlefield.metres(one, other),
        listed(map(called, between(battlefield, one, other))),
        _cover(battlefield, one, other),
        _cover(battlefield, other, one),
    )


def _cover(battlefield: Battlefield, shooter: Fighter, target: Fighter) -> str:
    cover = battlefield.cover(shooter.x, shooter.y, target.x, target.y)
    return f"{COVER_NAMES[cover.level]} cover ({cover.source})" if cover.level else ""
