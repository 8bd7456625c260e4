"""Moving into another body, and the Integration and Alienation tests."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from rollunder.core.affliction import ENDLESS
from rollunder.core.exposure import lay_long_effect
from rollunder.core.fighter import WAITING
from rollunder.core.names import fold
from rollunder.core.objection import Objection
from rollunder.games.eclipse_phase.rules.action import Action
from rollunder.games.eclipse_phase.rules.check import Check, new_check
from rollunder.games.eclipse_phase.rules.damage import rejoin
from rollunder.games.eclipse_phase.rules.fighter import Fighter
from rollunder.games.eclipse_phase.rules.healing import DAY, end_if_decided
from rollunder.games.eclipse_phase.rules.mind import ease
from rollunder.games.eclipse_phase.rules.psi import take_stress
from rollunder.games.eclipse_phase.rules.ratings import PHYSICAL
from rollunder.games.eclipse_phase.rules.rolls import graded_roll
from rollunder.games.eclipse_phase.rules.skills import Rating
from rollunder.games.eclipse_phase.rules.slots import during_fight
from rollunder.games.eclipse_phase.rules.specials import leave_to_referee
from rollunder.games.eclipse_phase.rules.state import State

INTEGRATION: Final = "integration"  # the roll, and the effect that it leaves
ALIENATION: Final = "alienation"
_WIDE_MARGIN: Final = 30
_EXOTIC_MORPHS: Final = ("octomorph", "neo avian", "novacrab", "swarmanoid")
# What only the table can know, in the words that are typed.
CIRCUMSTANCES: Final[dict[str, int]] = {
    "familiar": 30,
    "clone": 20,
    "original type": 20,
    "used before": 10,
    "first time": -10,
    "agi": -10,
    "uplift": -10,
    "sex change": -10,
    "heavily modified": -10,
    "fork": -20,
    "exotic": -30,
}


@final
class Resleeve(Action):
    """`sleeved` is the character in its new body. It takes over the old one's side and places."""

    def __init__(self, actor: i64, sleeved: Fighter) -> None:
        super().__init__(actor)
        self.sleeved = sleeved
        self.tested = False
        self.circumstances: list[str] = []
        self.bonus = 0

    def objections(self, state: State) -> list[Objection]:
        return during_fight(state)

    def apply(self, state: State) -> None:
        end_if_decided(state)
        old, new = state.fighters[self.actor], self.sleeved.copy()
        if old.card.order and not new.card.order:
            matter = f"the new body cannot follow '{old.card.order}', now dropped"
            leave_to_referee(state, old, matter)
        new.side, new.x, new.y = old.side, old.x, old.y
        new.unaware, new.height = old.unaware, old.height
        new.initiative, new.placed_at = old.initiative, old.placed_at
        new.initiative_base, new.passed = old.initiative_base, old.passed
        new.calm, new.moxie = old.calm, old.moxie
        if old.status == WAITING:
            new.status = WAITING
        state.fighters[old.index] = new
        state.set_timers([timer for timer in state.timers if timer.who != old.index])
        state.tell("resleeve", new, morph=new.sheet.morph)
        if "totals_in" in new.card.spec:
            state.amend_last("resleeve", totals_in=new.card.spec["totals_in"])
        rejoin(state, new)
        if self.tested:
            self._test(state, new)

    def _test(self, state: State, fighter: Fighter) -> None:
        """The two tests come together, so neither's result weighs on the other."""
        abilities = fighter.sheet.abilities
        alienation = self._check(state, fighter, abilities.times("int", 3), ALIENATION)
        if not fighter.sheet.bodiless:
            ego = Rating("the ego's SOM x 3 =", abilities.ego["som"] * 3, [])
            _integrate(state, fighter, self._check(state, fighter, ego, INTEGRATION))
        _face_the_mirror(state, fighter, alienation)

    def _check(self, state: State, fighter: Fighter, rating: Rating, test: str) -> Check:
        sheet, said = fighter.sheet, self.circumstances
        check = new_check(state, fighter, rating)
        for word in said:
            if not ((word == "fork" and test == INTEGRATION) or (word == "agi" and sheet.bodiless)):
                check.add(word, CIRCUMSTANCES[word])
        if sheet.synth:
            check.add("synthetic morph", -10)
        if sheet.bodiless and "agi" not in said:
            check.add("infomorph", -20)
        if fold(sheet.morph) in _EXOTIC_MORPHS and "exotic" not in said:
            check.add("exotic", CIRCUMSTANCES["exotic"])
        for boost in sheet.boosts:
            check.add(boost.name, boost.resleeving)
        check.add("referee", self.bonus)
        return check.capped(state.rules)


def _integrate(state: State, fighter: Fighter, check: Check) -> None:
    result = graded_roll(state, INTEGRATION, fighter, check)
    if result.success and result.critical:
        fighter.moxie += 1
        state.tell("good-fit", fighter, left=fighter.moxie)
    elif result.success:
        if result.margin < _WIDE_MARGIN:
            _hamper(state, fighter, -10, True, 1)
    elif result.critical:
        _hamper(state, fighter, -30, True, 0)
    else:
        _hamper(state, fighter, -10, result.margin < _WIDE_MARGIN, 2 + result.margin // 10)


def _hamper(state: State, fighter: Fighter, modifier: int, physical: bool, days: int) -> None:
    """With 0 days it lasts as long as the body."""
    seconds = days * DAY if days else ENDLESS
    lay_long_effect(state, fighter, INTEGRATION, modifier, PHYSICAL if physical else "", seconds)


def _face_the_mirror(state: State, fighter: Fighter, check: Check) -> None:
    result = graded_roll(state, ALIENATION, fighter, check)
    if not result.success:
        stress = result.margin // 10 * (2 if result.critical else 1)
        if stress:
            take_stress(state, fighter, stress)
    elif result.critical and fighter.stress:
        ease(state, fighter, (state.dice.roll("healing", fighter, 1, 10, 0) + 1) // 2, 0)
