"""Strikes and parries."""

from __future__ import annotations

from typing import ClassVar, Final, final

from mypy_extensions import i64, mypyc_attr

from rollunder.core.fighter import NOBODY, UP
from rollunder.core.objection import Objection
from rollunder.core.tally import Tally
from rollunder.games.battlelords.rules import modifiers
from rollunder.games.battlelords.rules.acts import Act, Details
from rollunder.games.battlelords.rules.attack import Attack, Hits, roll_attack
from rollunder.games.battlelords.rules.dropping import TARGET_GONE, drop, drop_for, has_a_target
from rollunder.games.battlelords.rules.fighter import Fighter
from rollunder.games.battlelords.rules.modifiers import SUCCESS
from rollunder.games.battlelords.rules.movement import within_reach
from rollunder.games.battlelords.rules.objects import object_named, object_of
from rollunder.games.battlelords.rules.state import State
from rollunder.games.battlelords.rules.weapon import NO_MALFUNCTION, Weapon

_HINDER_BLOWS: Final = ("dark", "smoke")


@final
@mypyc_attr(free_list_len=1, acyclic=True)
class HandFight(Attack):
    """A round of strikes and parries, which fall in the segments that the attack matrix gives."""

    words: ClassVar[str] = "fight {whom} with {gear}"
    noun: ClassVar[str] = "strike"

    def remade(self, target: i64, stated: Details | None) -> Act:
        return HandFight(target, self.item, stated)  # quicker, compiled, than the general way

    def is_due(self, state: State, fighter: Fighter) -> bool:
        return self.times_in(fighter, state.segment) > 0

    def times_in(self, fighter: Fighter, segment: i64) -> i64:
        return attacks_in(fighter, self, segment) - parries_in(fighter, self, segment)

    def reaches(self, state: State, fighter: Fighter, metres: i64) -> bool:
        """It may be declared from any distance, in case the target comes near."""
        return True

    def passes_windows(self) -> bool:
        return False

    def objections_to_gear(self, state: State, fighter: Fighter, earlier: Act) -> list[Objection]:
        found = self.objections_unless_drawn(fighter, earlier)
        if not has_recovered(state, fighter):
            found.append(Objection("recovering", fighter.index, round=fighter.ready_in_round))
        return found

    def make(self, state: State, attacker: Fighter, hits: Hits, /) -> bool:
        if not has_a_target(state, self):
            return drop(state, attacker, self, TARGET_GONE)
        if not within_reach(state, attacker, self):
            return drop(state, attacker, self, "the target is out of reach")
        if self.target == NOBODY:
            return self._strike_object(state, attacker, hits)
        weapon, target = attacker.sheet.weapons[self.item], state.fighters[self.target]
        _recover_from(state, attacker, weapon)
        if state.logging:
            _tell_of_blow(state, attacker, target, weapon)
        chance = blow_chance(state, attacker, self, target)
        guard = fight_of(target) if target.parries and target.status == UP else None
        if guard is not None:
            target.parries -= 1
            parry = parry_figure(target, target.sheet.weapons[guard.item])
            chance.add_figure_of(target.index, "parry", -parry)
            if state.logging:
                state.tell("parry", target, whom=attacker.index)
        if roll_attack(state, attacker, target, chance, NO_MALFUNCTION) == SUCCESS:
            hits.land(state, attacker, target, weapon, 1, self.details())
        return True

    def _strike_object(self, state: State, attacker: Fighter, hits: Hits) -> bool:
        hindrance = self.hindrance(state, attacker, NOBODY)
        if hindrance is not None:
            return drop_for(state, attacker, self, hindrance)
        weapon, thing = attacker.sheet.weapons[self.item], object_of(state, self)
        _recover_from(state, attacker, weapon)
        state.tell("strike-object", attacker, weapon=weapon.name, **object_named(self))
        chance = blow_chance(state, attacker, self, None)
        if roll_attack(state, attacker, None, chance, NO_MALFUNCTION) == SUCCESS and thing:
            hits.land_on_object(state, attacker, thing, weapon, weapon.damage, 1)
        return True


def has_recovered(state: State, fighter: Fighter) -> bool:
    """Whether the wait after a blow with a slow weapon is over by the round being declared."""
    return fighter.ready_in_round <= state.coming_round()


def fight_of(fighter: Fighter) -> HandFight | None:
    """The hand fighting in its declaration, if there is any."""
    last = fighter.first if fighter.second is None else fighter.second
    return last if isinstance(last, HandFight) else None


def attacks_kept(weapon: Weapon, after_half_action: bool) -> i64:
    """Moving or drawing first gives up the attacks that fall in segment 1."""
    return weapon.attacks - (weapon.by_segment[0] if after_half_action else 0)


def attacks_in(fighter: Fighter, act: Act, segment: i64) -> i64:
    """Strikes and parries together."""
    if segment == 1 and fighter.second is not None:
        return 0
    return fighter.sheet.weapons[act.item].by_segment[segment - 1]


def attacks_before(fighter: Fighter, act: Act, segment: i64) -> i64:
    """How many of its attacks fall in this round's earlier segments."""
    count: i64 = 0
    for earlier in range(1, segment):
        count += attacks_in(fighter, act, earlier)
    return count


def parries_in(fighter: Fighter, act: Act, segment: i64) -> i64:
    count: i64 = 0
    parries = act.details().parries
    if parries:
        first = attacks_before(fighter, act, segment)
        for attack in range(first, first + attacks_in(fighter, act, segment)):
            if attack in parries:
                count += 1
    return count


def blow_chance(state: State, attacker: Fighter, act: Act, target: Fighter | None) -> Tally:
    """The chance that a blow hits, before any parry is taken off it. An object is no `target`."""
    weapon, details = attacker.sheet.weapons[act.item], act.details()
    chance = Tally("attack number", weapon.attack, state.logging)
    chance.add(weapon.skill, weapon.skill_bonus)
    chance.add("Agility", attacker.sheet.agility_bonus)
    if target is not None:
        chance.add_figure_of(target.index, "Defensive Modifier", target.sheet.defensive_modifier)
    for word in modifiers.situation_words(state, details, target):
        if word in _HINDER_BLOWS:
            chance.add(word, state.rules.situations.get(word, 0))
    modifiers.add_called_part(chance, state, details)
    modifiers.add_injuries(chance, state, attacker)
    modifiers.add_referees_own(chance, attacker, details.bonus, weapon.skill)
    if target is not None:
        modifiers.add_targets_defense(chance, target)
    return chance


def parry_figure(fighter: Fighter, weapon: Weapon) -> i64:
    return weapon.parry + weapon.skill_bonus + fighter.sheet.agility_bonus


def raise_guard(state: State, fighter: Fighter) -> None:
    """As a segment begins: its parries meet the first blows, whoever has the initiative."""
    act = fight_of(fighter)
    if act is not None and fighter.status == UP:
        fighter.parries = parries_in(fighter, act, state.segment)
        if fighter.parries:
            _recover_from(state, fighter, fighter.sheet.weapons[act.item])


def lower_guard(state: State, fighter: Fighter) -> None:
    """As a segment ends: a parry that met no blow is wasted."""
    if state.logging and fighter.status == UP:
        state.tell("wasted", fighter, parries=fighter.parries)
    fighter.parries = 0


def _recover_from(state: State, fighter: Fighter, weapon: Weapon) -> None:
    """At 1/n attacks a round, it can neither strike nor parry for n - 1 rounds."""
    fighter.ready_in_round = state.round + weapon.rounds_an_attack


def _tell_of_blow(state: State, attacker: Fighter, target: Fighter, weapon: Weapon) -> None:
    rows = state.rules.tables["attack_matrix"]
    timing = rows[min(weapon.attacks, len(rows)) - 1]["stand_in"]
    labels = "; ".join([label for label in (weapon.stand_in, timing) if label])
    state.tell("strike", attacker, whom=target.index, weapon=weapon.name, stand_in=labels)
