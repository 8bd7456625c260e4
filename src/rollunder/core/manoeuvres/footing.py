"""Choosing where to stand in a firefight, among the places that this round's move can reach."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import mypyc_attr

from rollunder.core.manoeuvres.bearings import AHEAD, BACK, ROUND, add_steps, is_too_far_back
from rollunder.core.manoeuvres.duty import Duty
from rollunder.core.manoeuvres.firefight import Firefight, Prospect
from rollunder.core.manoeuvres.hazards import crosses_a_hazard, is_hazardous
from rollunder.core.manoeuvres.judge import Gait
from rollunder.core.manoeuvres.knowledge import Contact, places_of_others
from rollunder.core.manoeuvres.survey import Place, ground_about
from rollunder.core.seeking import is_taken

POOR_CHANCE: Final = 0.35
HOPELESS_CHANCE: Final = 0.15
BADLY_HURT: Final = 0.5  # the share of its health that is left
KEPT_DISTANCE: Final = 10.0  # metres, by one whose role is to keep away

_ROUNDS_AHEAD: Final = 1.5  # for which a new place is expected to serve
# What harm taken counts for against harm done. Under 1, so that equals do not both dig in.
_CAUTION: Final = 0.9
_CAUTION_IN_HIDING: Final = 3.0
_MARGIN: Final = 0.02  # of all that is at stake, by which a move must be better than staying
_A_HAZARD: Final = 0.5  # as harm in a round
_NEARNESS: Final = 0.4  # one who hides counts this, over the metres to a foe, as harm
_TOO_CLOSE: Final = 0.2  # and one who keeps away, for each metre that it is too close
_ARMS_LENGTH: Final = 4.0  # metres from a foe, within which no shooter goes of its own accord
_TO_A_FLANK: Final = 0.8  # of the range: a slanting move so long gets half way round
_LEAST_MOVE: Final = 0.5  # metres
_TO_SPARE: Final = 1.5
_LONGEST_DASH: Final = 14.0


@final
@mypyc_attr(acyclic=True)
class Footing:
    """The best `place` found so far, which is None while that is where it stands."""

    def __init__(self, fight: Firefight, duty: Duty, hides: bool) -> None:
        state, fighter, here = fight.state, fight.fighter, fight.here
        self._fight = fight
        self._duty = duty
        self._hides = hides
        self._walk = fight.judge.walk(state, fighter)
        self._run = fight.judge.run(state, fighter)
        self._caution = _CAUTION_IN_HIDING if hides else _caution_in(fight)
        self.place: Place | None = None
        self.prospect = here
        self._best = self._worth(here, here.fire)
        self._best += _MARGIN * (1 + _ROUNDS_AHEAD) * (here.fire + self._caution * here.danger)
        self._in_a_hazard = is_hazardous(state, fighter, fighter.x, fighter.y)
        if self._in_a_hazard:
            self._best -= (1 + _ROUNDS_AHEAD) * _A_HAZARD
        if not (hides or here.fire):
            self._best = -1e9  # any place with a shot is better

    def look_about(self) -> None:
        fight, here = self._fight, self._fight.here
        battlefield, fighter = fight.state.battlefield, fight.fighter
        if self._run < 1:
            return
        foe = self._chief_foe()
        if not battlefield.plain:
            # Cover is not worth a run to one who has a fair shot already.
            pressed = self._hides or self._in_a_hazard or here.chance < POOR_CHANCE
            within = self._run if pressed else self._walk
            ground = ground_about(battlefield, fighter.x, fighter.y, foe.x, foe.y, within)
            self._try_all(ground.covered)
            if self._hides:
                self._try_all(ground.hidden)
        self._try_all(self._steps(foe, here))

    def _chief_foe(self) -> Contact:
        """The nearest, or its quarry."""
        for rival in self._fight.rivals:
            if rival.worth > 1:
                return rival.contact
        return self._fight.contacts[0]

    def _steps(self, foe: Contact, here: Prospect) -> list[Place]:
        """Open floor is tried only by one who has some cause."""
        fight, steps = self._fight, list[Place]()
        battlefield, fighter = fight.state.battlefield, fight.fighter
        crowded = self._duty.keeps_away and here.nearest < KEPT_DISTANCE
        hurt = fight.judge.health(fighter) <= BADLY_HURT
        dash, nearest = min(self._run, _LONGEST_DASH), fight.contacts[0]
        if self._hides or crowded or hurt or self._in_a_hazard:
            add_steps(steps, battlefield, fighter, nearest, BACK, self._walk)
            add_steps(steps, battlefield, fighter, nearest, BACK, dash)
        elif (brute := fight.nearest_brute()) is not None:
            out_of_its_rush = brute.rush - brute.contact.metres + _TO_SPARE
            add_steps(steps, battlefield, fighter, brute.contact, BACK, min(out_of_its_rush, dash))
        if self._hides:
            return steps
        if not battlefield.plain and here.spoiled:
            add_steps(steps, battlefield, fighter, foe, ROUND, self._walk)
            add_steps(steps, battlefield, fighter, foe, ROUND, min(foe.metres * _TO_A_FLANK, dash))
        if here.chance < POOR_CHANCE:
            gap = foe.metres - _ARMS_LENGTH
            add_steps(steps, battlefield, fighter, foe, AHEAD, min(gap, self._walk))
            add_steps(steps, battlefield, fighter, foe, AHEAD, min(gap, dash))
        return steps

    def _try_all(self, places: list[Place]) -> None:
        for place in places:
            if _LEAST_MOVE <= place.least <= self._run:
                self._try(place)

    def _try(self, place: Place) -> None:
        """The way there is asked for last, and only if the place could be the best."""
        fight = self._fight
        state, fighter, station = fight.state, fight.fighter, self._duty.station
        if station is not None and not station.holds(place.x, place.y):
            return
        there = fight.at(place.x, place.y)
        if there.nearest < min(_ARMS_LENGTH, fight.here.nearest):
            return
        if not self._hides and (not there.fire or there.chance < self._least_chance()):
            return
        if self._worth_after(there, place.least) <= self._best or self._gives_too_much(
            place, there
        ):
            return
        if is_taken(place.x, place.y, places_of_others(state, fighter, fight.judge)):
            return
        metres = place.metres(state.battlefield)
        worth = self._worth_after(there, metres)
        if metres <= self._run and worth > self._best:  # noqa: SIM102
            if not crosses_a_hazard(state, fighter, place.x, place.y):
                self.place, self.prospect, self._best = place, there, worth

    def _least_chance(self) -> float:
        """No safety is worth a place from which it could not fight on."""
        return min(HOPELESS_CHANCE, self._fight.here.chance)

    def _gives_too_much(self, place: Place, there: Prospect) -> bool:
        fight = self._fight
        backs_off = there.nearest > fight.here.nearest and self._duty.station is None
        return backs_off and is_too_far_back(
            fight.state.battlefield, fight.fighter, place.x, place.y
        )

    def _worth_after(self, there: Prospect, metres: float) -> float:
        judge = self._fight.judge
        gait = judge.walking if metres <= self._walk else judge.running
        return self._worth(there, _fire_on_the_move(there, gait))

    def _worth(self, prospect: Prospect, fire_now: float) -> float:
        danger = self._caution * prospect.danger
        if self._hides:
            danger += _NEARNESS / max(prospect.nearest, 1.0)
        if self._duty.keeps_away:
            danger += _TOO_CLOSE * max(0.0, KEPT_DISTANCE - prospect.nearest)
        return fire_now + _ROUNDS_AHEAD * prospect.fire - (1 + _ROUNDS_AHEAD) * danger


def _caution_in(fight: Firefight) -> float:
    """Its foes have its friends to shoot at too, and are likeliest to pick the frailest."""
    state, fighter, judge = fight.state, fight.fighter, fight.judge
    own, targets = max(judge.toughness(fighter), 1.0), 1.0
    for friend in state.fighters:
        if friend.standing() and friend.index != fighter.index and not friend.card.hidden:  # noqa: SIM102
            if not state.are_foes(fighter, friend):
                frailty = own / max(judge.toughness(friend), 1.0)
                targets += frailty * frailty
    return _CAUTION / targets


def _fire_on_the_move(there: Prospect, gait: Gait) -> float:
    if not there.fire:
        return 0.0
    return there.fire * gait.shots_kept * max(0.0, 1 + gait.modifier / 100 / there.chance)
