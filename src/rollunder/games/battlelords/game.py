"""Battlelords, as the rest of the program sees a game."""

from __future__ import annotations

from rollunder.core.game import Edit, Game, Spec
from rollunder.core.names import listed
from rollunder.games.battlelords import (
    carry_over,
    first_aid,
    guessing,
    headlines,
    narration,
    refusals,
    totals,
    views,
)
from rollunder.games.battlelords.catalog import bundled, expand
from rollunder.games.battlelords.hazard_schema import HazardSchema
from rollunder.games.battlelords.odds.trials import trials
from rollunder.games.battlelords.rules import healing, turns
from rollunder.games.battlelords.rules.afflictions import Afflictions
from rollunder.games.battlelords.rules.damage import wound
from rollunder.games.battlelords.rules.fighter import Fighter, new_fighter
from rollunder.games.battlelords.rules.handing_over import things_of
from rollunder.games.battlelords.rules.legal import conceivable, legal, worth_ranking
from rollunder.games.battlelords.rules.modifiers import lay_effect, require_effect
from rollunder.games.battlelords.rules.options import Rules
from rollunder.games.battlelords.rules.state import State
from rollunder.games.battlelords.saved import SAVED
from rollunder.games.battlelords.schema import SheetSchema
from rollunder.games.battlelords.setup_schema import SetupSchema
from rollunder.games.battlelords.tactics import candidates, play
from rollunder.games.battlelords.verbs import VERBS
from rollunder.games.battlelords.verbs.declaring import read_order
from rollunder.games.battlelords.verbs.setters import SETTERS
from rollunder.games.battlelords.verbs.writing import written
from rollunder.games.battlelords.workings import workings


class Battlelords:
    """`core/game.py` says what each member is for."""

    name = "battlelords"
    title = "Battlelords of the Twenty-Third Century"
    credit = "A stand-in is Rollunder's own figure, and no rulebook's."
    odds_proviso = "These are the odds of the whole declaration, with nobody else acting."
    setup_schema = SetupSchema
    fighter_schema = SheetSchema
    hazard_schema = HazardSchema
    saved = SAVED
    verbs = VERBS
    setters = SETTERS
    events = narration.EVENTS
    objections = refusals.OBJECTIONS

    catalog = staticmethod(bundled)
    expand = staticmethod(expand)
    start = staticmethod(turns.start)
    resume = staticmethod(turns.resume)
    join = staticmethod(turns.join)
    swap = staticmethod(turns.swap)
    end = staticmethod(turns.end)
    review = staticmethod(turns.review)
    heal = staticmethod(healing.heal)
    rest = staticmethod(healing.rest)
    describe = staticmethod(views.describe)
    describe_fight = staticmethod(views.describe_fight)
    glance = staticmethod(views.glance)
    things = staticmethod(things_of)
    conceivable = staticmethod(conceivable)
    legal = staticmethod(legal)
    worth_ranking = staticmethod(worth_ranking)
    written = staticmethod(written)
    is_dying = staticmethod(first_aid.is_dying)
    give_first_aid = staticmethod(first_aid.give_first_aid)
    trials = staticmethod(trials)
    tactics_turn = staticmethod(play.tactics_turn)
    fight_out = staticmethod(play.fight_out)
    next_action = staticmethod(play.next_action)
    has_a_say = staticmethod(candidates.has_a_say)
    see_through = staticmethod(candidates.see_through)
    health = staticmethod(candidates.health)
    candidates = staticmethod(candidates.candidates)
    stand_in_sheet = staticmethod(guessing.stand_in_sheet)
    fill_in = staticmethod(guessing.fill_in)
    guess_proviso = guessing.PROVISO

    def new_state(self, setup: Spec) -> State:
        state = State(Rules(setup))
        state.hazards = Afflictions(setup.get("hazards"))
        return state

    def new_fighter(self, state: State, index: int, spec: Spec) -> Fighter:
        fighter = new_fighter(state.rules, index, spec)
        state.hazards.check_payloads(spec)
        carry_over.resume_hazards(fighter)
        if fighter.card.order:
            fighter.sheet.order = read_order(State(state.rules), fighter)
        return fighter

    def carry_over(self, state: State, fighter: Fighter) -> Spec:
        return carry_over.carry_over(fighter)

    def settle(self, state: State) -> None:
        turns.settle(state)
        headlines.sum_up(state)

    def hurt(self, state: State, fighter: Fighter, amount: int) -> None:
        wound(state, fighter, amount, 0, "")

    def effect(
        self, state: State, fighter: Fighter, name: str, modifier: int, rounds: int, on: str = ""
    ) -> None:
        if not rounds:
            require_effect(fighter, name)
        lay_effect(state, fighter, name, modifier, rounds, on)

    def rest_objection(self, state: State, seconds: int) -> str:
        doomed = [fighter.name for fighter in turns.lost_by_resting(state, seconds)]
        return f"{listed(doomed)} would die during this rest. Give aid first." if doomed else ""

    def skill_listed(self, fighter: Fighter, typed: str) -> str:
        return totals.skill_listed(fighter, typed)

    def restated(self, state: State, fighter: Fighter, spec: Spec, edit: Edit) -> Spec:
        return totals.restated(fighter, spec, edit.path)

    def workings(self, state: State, fighter: Fighter) -> list[tuple[str, str]]:
        return workings(fighter)


GAME: Game[State, Fighter] = Battlelords()
