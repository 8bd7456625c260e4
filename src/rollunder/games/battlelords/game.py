"""Battlelords, as the rest of the program sees a game."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from rollunder.commands.verb import Verb
from rollunder.core.errors import Illegal
from rollunder.core.fighter import DEAD, WAITING
from rollunder.core.game import Catalog, Edit, Game, Glance, Spec
from rollunder.core.names import fold, listed
from rollunder.core.state import Event
from rollunder.core.trial import Trial
from rollunder.core.voice import Voice
from rollunder.games.battlelords import carry_over, headlines, narration, totals, views
from rollunder.games.battlelords.attacks import attack_commands
from rollunder.games.battlelords.catalog import bundled, expand
from rollunder.games.battlelords.odds.trials import trials_of
from rollunder.games.battlelords.rules import healing, turns
from rollunder.games.battlelords.rules.damage import wound
from rollunder.games.battlelords.rules.fighter import Fighter
from rollunder.games.battlelords.rules.modifiers import lay_effect
from rollunder.games.battlelords.rules.options import Rules
from rollunder.games.battlelords.rules.state import State
from rollunder.games.battlelords.saved import SAVED
from rollunder.games.battlelords.schema import SetupSchema, SheetSchema
from rollunder.games.battlelords.tactics import play
from rollunder.games.battlelords.verbs.declaring import Declaration
from rollunder.games.battlelords.verbs.setters import SETTERS
from rollunder.games.battlelords.verbs.vocabulary import VERBS
from rollunder.games.battlelords.workings import workings


class Battlelords:
    name = "battlelords"
    title = "Battlelords of the Twenty-Third Century"
    setup_schema = SetupSchema
    fighter_schema = SheetSchema
    saved = SAVED

    @property
    def verbs(self) -> Sequence[Verb]:
        return VERBS

    @property
    def setters(self) -> Mapping[str, Callable[[Any], None]]:
        return SETTERS

    def catalog(self) -> Catalog:
        return bundled()

    def expand(self, sheet: Spec, catalog: Catalog) -> Spec:
        return expand(sheet, catalog)

    def new_state(self, setup: Spec) -> State:
        return State(Rules(setup))

    def new_fighter(self, state: State, index: int, spec: Spec) -> Fighter:
        return carry_over.new_fighter(state, index, spec)

    def carry_over(self, state: State, fighter: Fighter) -> Spec:
        return carry_over.carry_over(fighter)

    def start(self, state: State) -> None:
        turns.start(state)

    def resume(self, state: State) -> None:
        if state.under_way():
            turns.resume(state)

    def settle(self, state: State) -> None:
        turns.settle(state)
        headlines.sum_up(state)

    def join(self, state: State, fighter: Fighter) -> None:
        turns.join(state, fighter)

    def swap(self, state: State, one: Fighter, other: Fighter) -> None:
        turns.swap(state, one, other)

    def end(self, state: State) -> None:
        turns.end(state)

    def hurt(self, state: State, fighter: Fighter, amount: int) -> None:
        wound(state, fighter, amount, 0, "")

    def heal(self, state: State, fighter: Fighter, amount: int) -> None:
        healing.heal(state, fighter, amount)

    def effect(self, state: State, fighter: Fighter, name: str, modifier: int, rounds: int) -> None:
        if not rounds and all(fold(effect.name) != fold(name) for effect in fighter.effects):
            raise Illegal(f"{fighter.name} has no effect called '{name}'.")
        lay_effect(state, fighter, name, modifier, rounds)

    def rest(self, state: State, seconds: int) -> None:
        for fighter in state.fighters:
            if fighter.status < WAITING:
                healing.rest(state, fighter, seconds)

    def rest_objection(self, state: State, seconds: int) -> str:
        doomed = [fighter.name for fighter in _lost_by_resting(state, seconds)]
        return f"{listed(doomed)} would die during this rest. Give aid first." if doomed else ""

    def restated(self, state: State, fighter: Fighter, spec: Spec, edit: Edit) -> Spec:
        return totals.restated(fighter, spec, edit.path)

    def review(self, state: State, fighter: Fighter) -> None:
        turns.review(state, fighter)

    def narrate(self, event: Event, voice: Voice) -> str:
        return narration.narrate(event, voice)

    def is_working(self, event: Event) -> bool:
        return headlines.is_working(event)

    def describe(self, state: State, fighter: Fighter) -> dict[str, Any]:
        return views.describe(state, fighter)

    def describe_fight(self, state: State, voice: Voice) -> dict[str, Any]:
        return views.describe_fight(state, voice)

    def glance(self, state: State, fighter: Fighter) -> Glance:
        return views.glance(state, fighter)

    def workings(self, state: State, fighter: Fighter) -> list[tuple[str, str]]:
        return workings(fighter)

    def attack_commands(self, state: State, attacker: Fighter, target: Fighter) -> list[str]:
        return attack_commands(state, attacker, target)

    def trials(self, state: State, action: Any) -> list[Trial]:
        if not isinstance(action, Declaration):
            raise Illegal("Odds are for an attack: shoot, throw, fight or generate.")
        return trials_of(state, state.fighters[action.actor], action.first, action.second)

    def tactics_turn(self, state: State) -> None:
        play.take_turn(state)

    def fight_out(self, state: State, last_round: int) -> None:
        play.fight_out(state, last_round)

    def rounds_fired(self, fighter: Fighter) -> int:
        return fighter.fired


def _lost_by_resting(state: State, seconds: int) -> list[Fighter]:
    """The players' characters and their friends whose injuries would kill them in that time."""
    later = state.copy()
    if later.under_way():
        turns.end(later)  # which gives any aid that was declared
    friendly = {fighter.side for fighter in later.fighters if fighter.card.player}
    dying = [f for f in later.fighters if f.dies_in and f.status < WAITING and f.side in friendly]
    for fighter in dying:
        healing.run_clocks(later, fighter, seconds)
    return [fighter for fighter in dying if fighter.status == DEAD]


GAME: Game[State, Fighter] = Battlelords()
