"""Eclipse Phase as the rest of the program sees it. `core/game.py` says what each member is for."""

from __future__ import annotations

from rollunder.core.game import Edit, Spec
from rollunder.games.eclipse_phase import (
    carry_over,
    catalog,
    first_aid,
    guessing,
    narration,
    refusals,
    totals,
    views,
)
from rollunder.games.eclipse_phase.ego_workings import ask_for_free_bonus
from rollunder.games.eclipse_phase.hazard_schema import HazardSchema
from rollunder.games.eclipse_phase.odds import trials
from rollunder.games.eclipse_phase.rules import damage, healing, legal, turns, upkeep
from rollunder.games.eclipse_phase.rules.afflictions import Afflictions
from rollunder.games.eclipse_phase.rules.fighter import Fighter, new_fighter
from rollunder.games.eclipse_phase.rules.handing_over import things_of
from rollunder.games.eclipse_phase.rules.options import Rules
from rollunder.games.eclipse_phase.rules.specials import leave_to_referee
from rollunder.games.eclipse_phase.rules.state import State
from rollunder.games.eclipse_phase.saved import SAVED
from rollunder.games.eclipse_phase.schema import SheetSchema
from rollunder.games.eclipse_phase.setup_schema import SetupSchema
from rollunder.games.eclipse_phase.specializations import tell_of_idle
from rollunder.games.eclipse_phase.split_sheets import check_split
from rollunder.games.eclipse_phase.tactics import candidates, play
from rollunder.games.eclipse_phase.tactics.advice import Advice
from rollunder.games.eclipse_phase.verbs import VERBS, setters, writing
from rollunder.games.eclipse_phase.verbs.orders import check_order
from rollunder.games.eclipse_phase.workings import workings


class EclipsePhase:
    name = "eclipse-phase"
    title = "Eclipse Phase"
    credit = "Gear and morphs: Eclipse Phase by Posthuman Studios, LLC, CC BY-NC-SA 3.0."
    odds_proviso = ""

    # Sheets

    setup_schema = SetupSchema
    fighter_schema = SheetSchema
    hazard_schema = HazardSchema
    saved = SAVED
    expand = staticmethod(catalog.expand)
    catalog = staticmethod(catalog.bundled)

    def new_state(self, setup: Spec) -> State:
        state = State(Rules(setup, Advice()))
        state.hazards = Afflictions(setup.get("hazards"), catalog.bundled_hazard)
        return state

    def new_fighter(self, state: State, index: int, spec: Spec) -> Fighter:
        check_split(spec)
        fighter = new_fighter(index, spec, state.rules)
        state.hazards.check_payloads(spec)
        carry_over.resume(fighter)
        check_order(state, fighter)
        return fighter

    def carry_over(self, state: State, fighter: Fighter) -> Spec:
        return carry_over.carry_over(fighter, state.timers)

    def skill_listed(self, fighter: Fighter, typed: str) -> str:
        return totals.skill_listed(fighter, typed)

    def restated(self, state: State, fighter: Fighter, spec: Spec, edit: Edit) -> Spec:
        spec = totals.restated(fighter, spec, edit)
        if edit.path == ("morph",):
            matter = "Durability, Speed and armor stay as they were, unlike after resleeving"
            leave_to_referee(state, fighter, matter)
        if state.round and edit.path[0] in ("skills", "weapons"):
            tell_of_idle(state, new_fighter(fighter.index, spec, state.rules), fighter)
        return spec

    # The flow of a fight

    resume = staticmethod(turns.resume)
    settle = staticmethod(turns.settle)
    swap = staticmethod(turns.swap)
    end = staticmethod(turns.end)

    def start(self, state: State) -> None:
        if state.logging:
            for fighter in state.fighters:
                tell_of_idle(state, fighter)
                ask_for_free_bonus(state, fighter)
        turns.start(state)

    def join(self, state: State, fighter: Fighter) -> None:
        tell_of_idle(state, fighter)
        ask_for_free_bonus(state, fighter)
        turns.join(state, fighter)

    # The referee's overrides

    setters = setters.SETTERS
    hurt = staticmethod(damage.hurt)
    effect = staticmethod(upkeep.set_effect)
    rest = staticmethod(healing.rest)
    review = staticmethod(damage.review)

    def heal(self, state: State, fighter: Fighter, amount: int) -> None:
        damage.heal(state, fighter, amount, 0)

    def rest_objection(self, state: State, seconds: int) -> str:
        return refusals.in_words(state, healing.rest_objections(state, seconds))

    # Words

    verbs = VERBS
    objections = refusals.OBJECTIONS
    events = narration.EVENTS
    written = staticmethod(writing.written)
    describe = staticmethod(views.describe)
    describe_fight = staticmethod(views.describe_fight)
    glance = staticmethod(views.glance)
    things = staticmethod(things_of)
    workings = staticmethod(workings)

    # Choices, odds and tactics

    conceivable = staticmethod(legal.conceivable)
    worth_ranking = staticmethod(legal.worth_ranking)
    legal = staticmethod(legal.legal)
    trials = staticmethod(trials.trials)
    tactics_turn = staticmethod(play.tactics_turn)
    fight_out = staticmethod(play.fight_out)
    is_dying = staticmethod(damage.bleeding)
    give_first_aid = staticmethod(first_aid.give_first_aid)
    next_action = staticmethod(play.next_action)
    has_a_say = staticmethod(candidates.has_a_say)
    see_through = staticmethod(candidates.see_through)
    health = staticmethod(candidates.health)
    candidates = staticmethod(candidates.candidates)
    stand_in_sheet = staticmethod(guessing.stand_in_sheet)
    fill_in = staticmethod(guessing.fill_in)
    guess_proviso = guessing.PROVISO


GAME = EclipsePhase()
