"""The d100: what succeeds, and the modifiers that several kinds of roll share."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from rollunder.core.conditions import in_zones
from rollunder.core.dice import Dice, Question, SeededDice
from rollunder.core.errors import Illegal
from rollunder.core.gravity import burden
from rollunder.core.hazard_rules import ATTACKS, DEFENSE
from rollunder.core.names import fold
from rollunder.core.tally import Tally
from rollunder.games.battlelords.rules.acts import Details
from rollunder.games.battlelords.rules.fighter import Fighter
from rollunder.games.battlelords.rules.records import UNSTATED, Effect
from rollunder.games.battlelords.rules.state import ACTION, BETWEEN_ROUNDS, State
from rollunder.games.battlelords.rules.weapon import NO_MALFUNCTION

FAILURE: Final = 0
SUCCESS: Final = 1
MALFUNCTION: Final = 2

RIVALS: Final = (("dark", "silhouetted"), ("wind", "gale", "hurricane"))
"""Modifier words that exclude each other: only one of each group can hold."""
_EACH_BURDEN: Final = -10  # a ruling: for each full 0.2 g over 1


def succeeds(roll: i64, chance: i64) -> bool:
    """At or under the chance. 1 always succeeds and 100 always fails."""
    return roll == 1 or (roll <= chance and roll != 100)


@final
@mypyc_attr(free_list_len=1, acyclic=True)
class _RollUnder(Question):
    def __init__(self, name: str, who: Fighter, chance: Tally, malfunction: i64) -> None:
        self.name = name
        self.who = who
        self.chance = chance
        self.malfunction = malfunction

    def key(self) -> object:
        return (self.chance.total, self.malfunction)

    def answer(self, dice: Dice) -> i64:
        return _roll(dice, self.name, self.who, self.chance, self.malfunction)


def _roll(dice: Dice, name: str, who: Fighter, chance: Tally, malfunction: i64) -> i64:
    roll = dice.percentile(name, who, 1, chance)
    if roll >= malfunction:
        return MALFUNCTION
    return i64(SUCCESS) if succeeds(roll, chance.total) else i64(FAILURE)


def result_of_roll(state: State, name: str, who: Fighter, chance: Tally, malfunction: i64) -> i64:
    """Failure, success, or a roll at or over the malfunction number."""
    dice = state.dice
    if isinstance(dice, SeededDice):  # which only roll, so need no question built
        return _roll(dice, name, who, chance, malfunction)
    result: i64 = dice.ask(_RollUnder(name, who, chance, malfunction))
    return result


def roll_under(state: State, name: str, who: Fighter, chance: Tally) -> bool:
    success = result_of_roll(state, name, who, chance, NO_MALFUNCTION) == SUCCESS
    if state.logging:
        state.amend(success=success)
    return success


def topic_of(words: str) -> str:
    """A skill, save or score, as a modifier that is on it names it."""
    return fold(words).removesuffix(" save")


def add_referees_own(
    chance: Tally, fighter: Fighter, bonus: i64, skill: str, attacks: bool = True
) -> None:
    """The modifier on the command, and the effects and hazards that bear on the roll."""
    chance.add("referee", bonus)
    if fighter.effects or fighter.afflictions:
        add_those_on(chance, fighter, ["", topic_of(skill), ATTACKS if attacks else ""])


def add_those_on(chance: Tally, fighter: Fighter, topics: list[str]) -> None:
    for name, modifier, on in fighter.named_modifiers():
        if topic_of(on) in topics:
            chance.add(name, modifier)


def add_targets_defense(chance: Tally, target: Fighter) -> None:
    """A target makes no roll, so what is taken off its defense is added to the attack."""
    if target.effects or target.afflictions:
        _add_those_on_defense(chance, target)


def _add_those_on_defense(chance: Tally, target: Fighter) -> None:
    for name, modifier, on in target.named_modifiers():
        if on == DEFENSE:
            chance.add(f"target's {name}", -modifier)


def add_injuries(chance: Tally, state: State, fighter: Fighter) -> None:
    """A penalty counts from the round after the critical, and penalties add. So does weight."""
    felt = i64(len(fighter.injuries)) if state.phase == BETWEEN_ROUNDS else fighter.injuries_felt
    for at in range(felt):
        injury = fighter.injuries[at]
        chance.add(injury.name, injury.penalty)
    heavy = burden(state.battlefield, fighter)
    if heavy:
        chance.add("gravity", heavy * _EACH_BURDEN)


def situation_words(state: State, details: Details, target: Fighter | None) -> tuple[str, ...]:
    """The fight's conditions, the command's own words and the target's zones', each once."""
    if details.words or details.lifted or state.battlefield.zoned:
        return _words_of_its_own(state, details, target)
    return state.conditions


def _words_of_its_own(state: State, details: Details, target: Fighter | None) -> tuple[str, ...]:
    words = state.conditions
    if details.words or details.lifted:
        kept = [word for word in words if word not in details.lifted]
        words = tuple(dict.fromkeys([*kept, *details.words]))
    if not state.battlefield.zoned:
        return words
    x, y = (details.point[0], details.point[1]) if target is None else (target.x, target.y)
    return in_zones(state.battlefield, x, y, words, details.words, details.lifted, RIVALS)


def add_targets_speed(chance: Tally, state: State, target: Fighter) -> None:
    """Until the target moves, this modifier is shown only to those who heard it declare."""
    if target.speed or state.logging:
        _add_speed(chance, state, target)


def _add_speed(chance: Tally, state: State, target: Fighter) -> None:
    modifier = state.rules.target_speed.at(target.speed) if target.speed else i64(0)
    if state.logging and target.index in state.order and not _has_shown_speed(target):
        faster = state.order[: state.order.index(target.index)]
        chance.add_declared_by(target.index, faster, "target's speed", modifier)
    elif modifier:
        chance.add("target's speed", modifier)


def _has_shown_speed(fighter: Fighter) -> bool:
    """It has moved, or both of its half actions are over."""
    first = fighter.first
    moves_first = first is not None and first.is_move()
    return fighter.done >= (1 if moves_first else 2)


def add_called_part(chance: Tally, state: State, details: Details) -> None:
    if details.called:
        chance.add("called " + details.called, state.rules.called_shots[details.called])


def lay_effect(
    state: State, fighter: Fighter, name: str, modifier: i64, rounds: i64, on: str = ""
) -> None:
    """A round in which the fighter has already acted does not count. 0 rounds lifts it."""
    kept = [effect for effect in fighter.effects if fold(effect.name) != fold(name)]
    if rounds:
        begun = state.phase == ACTION and fighter.done > 0
        last_round = state.coming_round() + rounds - (0 if begun else 1)
        kept.append(Effect(name, modifier, UNSTATED if rounds < 0 else last_round, on))
    fighter.effects = tuple(kept)
    if state.logging:
        state.tell("effect", fighter, effect=name, modifier=modifier, rounds=rounds, on=on)


def require_effect(fighter: Fighter, name: str) -> None:
    if all(fold(effect.name) != fold(name) for effect in fighter.effects):
        raise Illegal(f"{fighter.name} has no effect called '{name}'.")


def age_effects(state: State, fighter: Fighter, rounds_passed: i64) -> None:
    """End those that are over, at a round's end or after some rounds' worth of rest."""
    kept: list[Effect] = []
    for effect in fighter.effects:
        last_round = effect.last_round - rounds_passed
        if effect.last_round == UNSTATED:
            kept.append(effect)
        elif last_round > state.round:
            kept.append(Effect(effect.name, effect.modifier, last_round, effect.on))
        elif state.logging:
            state.tell("effect", fighter, effect=effect.name, modifier=0, rounds=0)
    fighter.effects = tuple(kept)
