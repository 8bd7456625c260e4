"""Eclipse Phase as the rest of the program sees it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from rollunder.commands.verb import Verb
from rollunder.core.errors import Illegal
from rollunder.core.game import UNTIL_LIFTED, Catalog, Edit, Glance, Spec
from rollunder.core.names import counted, fold
from rollunder.core.state import Event
from rollunder.core.trial import Trial
from rollunder.core.voice import Voice
from rollunder.games.eclipse_phase import carry_over, catalog, narration, totals, views, workings
from rollunder.games.eclipse_phase.odds import trials
from rollunder.games.eclipse_phase.rules import (
    damage,
    healing,
    initiative,
    legal,
    timers,
    turns,
    upkeep,
)
from rollunder.games.eclipse_phase.rules.fighter import Fighter, new_fighter
from rollunder.games.eclipse_phase.rules.options import Rules
from rollunder.games.eclipse_phase.rules.specials import leave_to_referee
from rollunder.games.eclipse_phase.rules.state import FREE_PHASE, State
from rollunder.games.eclipse_phase.saved import SAVED
from rollunder.games.eclipse_phase.schema import SheetSchema
from rollunder.games.eclipse_phase.setup_schema import SetupSchema
from rollunder.games.eclipse_phase.specializations import tell_of_idle
from rollunder.games.eclipse_phase.tactics import play
from rollunder.games.eclipse_phase.verbs import attacks, downtime, setters, special_actions, writing
from rollunder.games.eclipse_phase.verbs import turns as turn_verbs
from rollunder.games.eclipse_phase.verbs.orders import check_order


class EclipsePhase:
    name = "eclipse-phase"
    title = "Eclipse Phase"
    setup_schema = SetupSchema
    fighter_schema = SheetSchema
    saved = SAVED
    verbs: Sequence[Verb] = (
        *attacks.VERBS,
        *turn_verbs.VERBS,
        *special_actions.VERBS,
        *downtime.VERBS,
    )
    setters: Mapping[str, Callable[[Any], None]] = setters.SETTERS

    def catalog(self) -> Catalog:
        return catalog.bundled()

    def expand(self, sheet: Spec, shelves: Catalog) -> Spec:
        return catalog.expand(sheet, shelves)

    def new_state(self, setup: Spec) -> State:
        return State(Rules(setup))

    def new_fighter(self, state: State, index: int, spec: Spec) -> Fighter:
        fighter = new_fighter(index, spec, state.rules)
        carry_over.resume(fighter)
        check_order(state, fighter)
        return fighter

    def carry_over(self, state: State, fighter: Fighter) -> Spec:
        return carry_over.carry_over(fighter, state.timers)

    def restated(self, state: State, fighter: Fighter, spec: Spec, edit: Edit) -> Spec:
        spec = totals.restated(fighter, spec, edit)
        if edit.path == ("morph",):
            matter = "Durability, Speed and armor stay as they were, unlike after resleeving"
            leave_to_referee(state, fighter, matter)
        if state.round and edit.path[0] in ("skills", "weapons"):
            tell_of_idle(state, new_fighter(fighter.index, spec, state.rules), fighter)
        return spec

    def start(self, state: State) -> None:
        if state.logging:
            for fighter in state.fighters:
                tell_of_idle(state, fighter)
        turns.start(state)
        if state.logging and state.phase == FREE_PHASE and not state.decided():
            state.tell("phase", None)

    def resume(self, state: State) -> None:
        turns.resume(state)

    def settle(self, state: State) -> None:
        turns.settle(state)

    def join(self, state: State, fighter: Fighter) -> None:
        tell_of_idle(state, fighter)
        initiative.join(state, fighter)

    def swap(self, state: State, one: Fighter, other: Fighter) -> None:
        turns.swap(state, one, other)

    def end(self, state: State) -> None:
        turns.end(state)

    def hurt(self, state: State, fighter: Fighter, amount: int) -> None:
        damage.hurt(state, fighter, amount)

    def heal(self, state: State, fighter: Fighter, amount: int) -> None:
        damage.heal(state, fighter, amount, 0)

    def effect(self, state: State, fighter: Fighter, name: str, modifier: int, rounds: int) -> None:
        if rounds == UNTIL_LIFTED:
            timers.lay_effect(state, fighter, name, modifier, "until it is lifted")
        elif rounds:
            until = f"for {counted(rounds, 'round')}"
            timers.start_for(
                state, timers.lay_effect(state, fighter, name, modifier, until), rounds
            )
        elif any(fold(effect.name) == fold(name) for effect in fighter.effects):
            upkeep.end_effect(state, fighter, name)
        else:
            raise Illegal(f"{fighter.name} is under no effect called '{name}'.")

    def rest(self, state: State, seconds: int) -> None:
        healing.rest(state, seconds)

    def rest_objection(self, state: State, seconds: int) -> str:
        return healing.rest_objection(state, seconds)

    def review(self, state: State, fighter: Fighter) -> None:
        damage.review(state, fighter)

    def narrate(self, event: Event, voice: Voice) -> str:
        return narration.narrate(event, voice)

    def is_working(self, event: Event) -> bool:
        return narration.is_working(event)

    def describe(self, state: State, fighter: Fighter) -> dict[str, Any]:
        return views.describe(state, fighter)

    def describe_fight(self, state: State, voice: Voice) -> dict[str, Any]:
        return views.describe_fight(state, voice)

    def glance(self, state: State, fighter: Fighter) -> Glance:
        return views.glance(state, fighter)

    def workings(self, state: State, fighter: Fighter) -> list[tuple[str, str]]:
        return workings.workings(state, fighter)

    def attack_commands(self, state: State, attacker: Fighter, target: Fighter) -> list[str]:
        actions = legal.conceivable(state, attacker, target.index)
        return [writing.written(state, a) for a in actions if legal.worth_ranking(state, a)]

    conceivable = staticmethod(legal.conceivable)
    worth_ranking = staticmethod(legal.worth_ranking)
    legal = staticmethod(legal.legal)
    written = staticmethod(writing.written)

    def trials(self, state: State, action: Any) -> list[Trial]:
        return trials.trials(state, action)

    def tactics_turn(self, state: State) -> None:
        play.tactics_turn(state)

    def fight_out(self, state: State, last_round: int) -> None:
        play.fight_out(state, last_round)

    rounds_fired = staticmethod(play.rounds_fired)  # compiled, as it runs for every fighter


GAME = EclipsePhase()
