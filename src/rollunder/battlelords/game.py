"""Battlelords, as the rest of the program sees a game."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from rollunder.battlelords import description, headlines, muster, narration, totals
from rollunder.battlelords.attacks import attack_commands
from rollunder.battlelords.catalog import bundled, expand
from rollunder.battlelords.rules import recovery, rounds
from rollunder.battlelords.rules.battle import Battle
from rollunder.battlelords.rules.chances import lay_effect
from rollunder.battlelords.rules.damage import wound
from rollunder.battlelords.rules.rulebook import Rulebook
from rollunder.battlelords.rules.warrior import Warrior
from rollunder.battlelords.saved import SAVED
from rollunder.battlelords.schema import SetupSchema, SheetSchema
from rollunder.battlelords.tactics import playing
from rollunder.battlelords.tactics.trials import trials_of
from rollunder.battlelords.verbs.declaring import Declaration
from rollunder.battlelords.verbs.setters import SETTERS
from rollunder.battlelords.verbs.vocabulary import VERBS
from rollunder.battlelords.workings import workings
from rollunder.core.errors import Illegal
from rollunder.core.fighter import DEAD, WAITING
from rollunder.core.game import Catalog, Edit, Game, Glance, Spec
from rollunder.core.names import fold, listed
from rollunder.core.state import Event
from rollunder.core.trial import Trial
from rollunder.core.voice import Voice
from rollunder.language.verb import Verb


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

    def new_state(self, setup: Spec) -> Battle:
        return Battle(Rulebook(setup))

    def new_fighter(self, state: Battle, index: int, spec: Spec) -> Warrior:
        return muster.new_fighter(state, index, spec)

    def carry_over(self, state: Battle, fighter: Warrior) -> Spec:
        return muster.carry_over(fighter)

    def start(self, state: Battle) -> None:
        rounds.start(state)

    def resume(self, state: Battle) -> None:
        if state.under_way():
            rounds.resume(state)

    def settle(self, state: Battle) -> None:
        rounds.settle(state)
        headlines.sum_up(state)

    def join(self, state: Battle, fighter: Warrior) -> None:
        rounds.join(state, fighter)

    def swap(self, state: Battle, one: Warrior, other: Warrior) -> None:
        rounds.swap(state, one, other)

    def end(self, state: Battle) -> None:
        rounds.end(state)

    def hurt(self, state: Battle, fighter: Warrior, amount: int) -> None:
        wound(state, fighter, amount, 0, "")

    def heal(self, state: Battle, fighter: Warrior, amount: int) -> None:
        recovery.heal(state, fighter, amount)

    def effect(
        self, state: Battle, fighter: Warrior, name: str, modifier: int, rounds: int
    ) -> None:
        if not rounds and all(fold(effect.name) != fold(name) for effect in fighter.effects):
            raise Illegal(f"{fighter.name} has no effect called '{name}'.")
        lay_effect(state, fighter, name, modifier, rounds)

    def rest(self, state: Battle, seconds: int) -> None:
        for fighter in state.fighters:
            if fighter.status < WAITING:
                recovery.rest(state, fighter, seconds)

    def rest_objection(self, state: Battle, seconds: int) -> str:
        doomed = [fighter.name for fighter in _lost_by_resting(state, seconds)]
        return f"{listed(doomed)} would die during this rest. Give aid first." if doomed else ""

    def restated(self, state: Battle, fighter: Warrior, spec: Spec, edit: Edit) -> Spec:
        return totals.restated(fighter, spec, edit.path)

    def review(self, state: Battle, fighter: Warrior) -> None:
        rounds.review(state, fighter)

    def narrate(self, event: Event, voice: Voice) -> str:
        return narration.narrate(event, voice)

    def is_working(self, event: Event) -> bool:
        return headlines.is_working(event)

    def describe(self, state: Battle, fighter: Warrior) -> dict[str, Any]:
        return description.describe(state, fighter)

    def describe_fight(self, state: Battle, voice: Voice) -> dict[str, Any]:
        return description.describe_fight(state, voice)

    def glance(self, state: Battle, fighter: Warrior) -> Glance:
        return description.glance(state, fighter)

    def workings(self, state: Battle, fighter: Warrior) -> list[tuple[str, str]]:
        return workings(fighter)

    def attack_commands(self, state: Battle, attacker: Warrior, target: Warrior) -> list[str]:
        return attack_commands(state, attacker, target)

    def trials(self, state: Battle, action: Any) -> list[Trial]:
        if not isinstance(action, Declaration):
            raise Illegal("Odds are for an attack: shoot, throw, fight or generate.")
        return trials_of(state, state.fighters[action.actor], action.first, action.second)

    def tactics_turn(self, state: Battle) -> None:
        playing.take_turn(state)

    def fight_out(self, state: Battle, last_round: int) -> None:
        playing.fight_out(state, last_round)

    def rounds_fired(self, fighter: Warrior) -> int:
        return fighter.fired


def _lost_by_resting(state: Battle, seconds: int) -> list[Warrior]:
    """The players' characters and their friends whose injuries would kill them in that time."""
    later = state.copy()
    if later.under_way():
        rounds.end(later)  # which gives any aid that was declared
    friendly = {fighter.side for fighter in later.fighters if fighter.card.player}
    dying = [f for f in later.fighters if f.dies_in and f.status < WAITING and f.side in friendly]
    for fighter in dying:
        recovery.run_clocks(later, fighter, seconds)
    return [fighter for fighter in dying if fighter.status == DEAD]


GAME: Game[Battle, Warrior] = Battlelords()
