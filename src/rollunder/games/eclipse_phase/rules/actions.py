"""The main actions other than attacks, and aiming."""

from __future__ import annotations

from typing import Any, final

from mypy_extensions import i64

from rollunder.core import belongings
from rollunder.core.awareness import make_noise
from rollunder.core.errors import Illegal
from rollunder.core.fighter import NOBODY
from rollunder.core.objection import Objection
from rollunder.games.eclipse_phase.rules import slots
from rollunder.games.eclipse_phase.rules.action import Action
from rollunder.games.eclipse_phase.rules.declared import DeclaredAttack
from rollunder.games.eclipse_phase.rules.fighter import ANYONE, BODY_GUARDED, MIND_GUARDED, Fighter
from rollunder.games.eclipse_phase.rules.firing import use_rounds
from rollunder.games.eclipse_phase.rules.magazines import load, reload
from rollunder.games.eclipse_phase.rules.objections import target_objections, weapon_objections
from rollunder.games.eclipse_phase.rules.records import Suppression
from rollunder.games.eclipse_phase.rules.skills import MOVEMENT_SKILLS
from rollunder.games.eclipse_phase.rules.state import State
from rollunder.games.eclipse_phase.rules.suppression import SUPPRESSION_ROUNDS, declare_main
from rollunder.games.eclipse_phase.rules.weapon import AUTO, NOTHING


class SlotAction(Action):
    """An action taken in a slot. Its `own_objections` are those that are not about timing."""

    def own_objections(self, state: State, fighter: Fighter) -> list[Objection]:
        return []

    def perform(self, state: State, fighter: Fighter) -> None:
        raise NotImplementedError


class MainAction(SlotAction):
    """It ends the slot. Suppressive fire comes first, and may stop it from happening."""

    def objections(self, state: State) -> list[Objection]:
        fighter = state.fighters[self.actor]
        return slots.out_of_turn(state, fighter) + self.own_objections(state, fighter)

    def apply(self, state: State) -> None:
        fighter = state.fighters[self.actor]
        if declare_main(state, fighter):
            slots.spend(state, fighter)
            self.perform(state, fighter)


class TargetedAction(MainAction):
    """A main action on one fighter, who may be the actor."""

    def __init__(self, actor: i64, target: i64) -> None:
        super().__init__(actor)
        self.target = target


class QuickAction(SlotAction):
    """A slot holds one, before its main action."""

    def objections(self, state: State) -> list[Objection]:
        fighter = state.fighters[self.actor]
        timing = slots.out_of_turn(state, fighter) + slots.quick_taken(state, fighter)
        return timing + self.own_objections(state, fighter)

    def apply(self, state: State) -> None:
        fighter = state.fighters[self.actor]
        slots.use_quick(state, fighter)
        self.perform(state, fighter)


@final
class Pass(MainAction):
    def perform(self, state: State, fighter: Fighter) -> None:
        if state.logging:
            state.tell("pass", fighter)


@final
class Reload(MainAction):
    """`refit` is the weapon's sheet entry with another type of ammunition, to change to that."""

    def __init__(self, actor: i64, weapon: i64, refit: dict[str, Any] | None = None) -> None:
        super().__init__(actor)
        self.weapon = weapon
        self.refit = refit

    def own_objections(self, state: State, fighter: Fighter) -> list[Objection]:
        weapon = fighter.sheet.weapons[self.weapon]
        if not weapon.reloads:
            return [Objection("cannot be reloaded", weapon=weapon.name)]
        return belongings.nothing_to_load(fighter, self._main(fighter), self._kind())

    def _main(self, fighter: Fighter) -> i64:
        """A second setting is loaded through its weapon."""
        source = fighter.sheet.weapons[self.weapon].source
        return self.weapon if source == NOTHING else source

    def _kind(self) -> str:
        return "" if self.refit is None else belongings.type_loaded(self.refit)

    def perform(self, state: State, fighter: Fighter) -> None:
        weapons, main = fighter.sheet.weapons, self._main(fighter)
        weapon, unfired = weapons[self.weapon], fighter.ammo[main]
        new_battery = reload(weapons, fighter.ammo, weapon)
        short = fighter.ammo[self.weapon] < weapon.capacity
        if weapon.counts_spare and not new_battery:
            drawn = belongings.draw_rounds(fighter, main, self._kind(), unfired, fighter.ammo[main])
            short = short and drawn == fighter.ammo[main]
            load(weapons, fighter.ammo, weapons[main], drawn)
        if self.refit is not None and not new_battery:
            entries = list(fighter.card.spec["weapons"])
            spare = {"spare": entries[self.weapon]["spare"]} if weapon.counts_spare else {}
            entries[self.weapon] = {**self.refit, **spare}
            fighter.amend_sheet({"weapons": entries})
        if state.logging:
            kind = "new-battery" if new_battery else "reload"
            facts = belongings.facts_of_reload(fighter, main, fighter.ammo[main])
            if self.refit is not None:
                facts["ammunition"] = self.refit["ammunition"]
            state.tell(kind, fighter, weapon=weapon.name, short=short, **facts)


@final
class Aim(QuickAction):
    def own_objections(self, state: State, fighter: Fighter) -> list[Objection]:
        return slots.outside_fight(state)

    def perform(self, state: State, fighter: Fighter) -> None:
        fighter.aimed = True
        state.tell("aim", fighter)


def _round_begun(fighter: Fighter, what: str) -> list[Objection]:
    return [Objection("round begun", fighter.index, action=what)] if fighter.acted else []


@final
class FullAim(TargetedAction):
    def own_objections(self, state: State, fighter: Fighter) -> list[Objection]:
        if not state.rules.aim_is_action:
            return slots.outside_fight(state) + _round_begun(fighter, "Full aim")
        if self.target == NOBODY:
            raise Illegal("Name the target of the full aim.")
        return slots.outside_fight(state)

    def perform(self, state: State, fighter: Fighter) -> None:
        fighter.full_aim = self.target
        state.tell("full-aim", fighter, whom=self.target)

    def apply(self, state: State) -> None:
        if state.rules.aim_is_action:
            super().apply(state)
            return
        # It only puts the slot off: the main action comes after the last phase.
        fighter = state.fighters[self.actor]
        slots.take_turn(state, fighter)
        slots.spend(state, fighter)
        fighter.acted = fighter.given_up = True
        fighter.full_aim = ANYONE
        state.tell("full-aim", fighter)


@final
class Defend(MainAction):
    def __init__(self, actor: i64, skill: str = "", against_psi: bool = False) -> None:
        super().__init__(actor)
        self.skill = skill  # stands in for Fray
        self.against_psi = against_psi

    def objections(self, state: State) -> list[Objection]:
        fighter = state.fighters[self.actor]
        if state.rules.defense_is_action:
            found, allowed = slots.out_of_turn(state, fighter), MOVEMENT_SKILLS[:1]
        else:
            found = slots.unfit(fighter) + _round_begun(fighter, "Full defense")
            allowed = MOVEMENT_SKILLS
            if self.against_psi:
                found.append(Objection("no defense against psi"))
        if self.skill and self.skill not in allowed:
            found.append(Objection("no defense skill", allowed=allowed))
        if fighter.surprised:
            found.append(Objection("surprised", fighter.index))
        return slots.outside_fight(state) + found

    def perform(self, state: State, fighter: Fighter) -> None:
        fighter.guard = MIND_GUARDED if self.against_psi else BODY_GUARDED
        fighter.guard_round = state.round
        fighter.guard_skill = self.skill
        if not state.rules.defense_is_action:
            fighter.acted = fighter.given_up = True
        state.tell("defend", fighter, skill=self.skill, psi=self.against_psi)


@final
class Suppress(MainAction):
    """Suppressive fire. `attack` gives the weapon, and the fighters or the point that it covers."""

    def __init__(self, attack: DeclaredAttack) -> None:
        super().__init__(attack.actor)
        self.attack = attack

    def own_objections(self, state: State, fighter: Fighter) -> list[Objection]:
        weapon = fighter.sheet.weapons[self.attack.weapon]
        if NOBODY in self.attack.targets:
            state.battlefield.require_places("Without a map, name those whom the fire covers.")
        found = slots.outside_fight(state) + slots.pinned(state, fighter)
        found += weapon_objections(fighter, weapon, AUTO, SUPPRESSION_ROUNDS)
        for target in self.attack.targets:
            found += target_objections(state, self.attack, weapon, target)
        return found

    def perform(self, state: State, fighter: Fighter) -> None:
        attack, weapon = self.attack, fighter.sheet.weapons[self.attack.weapon]
        use_rounds(state, fighter, weapon, SUPPRESSION_ROUNDS)
        fire = Suppression(fighter.index, weapon.name)
        fire.round = state.round
        if NOBODY in attack.targets:
            fire.cone = [fighter.x, fighter.y, attack.x, attack.y]
        else:
            fire.named = attack.targets
        fire.metres, fire.bonus, fire.words = attack.metres, attack.bonus, attack.words
        fire.lifted = attack.lifted
        state.suppressions = (*state.suppressions, fire)
        if not state.rules.suppression_is_action:
            fighter.given_up = True
        state.tell("suppress", fighter, weapon=weapon.name, targets=fire.named, at=fire.cone[2:])
        make_noise(state, fighter.x, fighter.y, fighter)


@final
class Delay(Action):
    """The fighter may cut in at any later moment, until its own next slot."""

    def objections(self, state: State) -> list[Objection]:
        fighter = state.fighters[self.actor]
        if fighter.delaying:
            raise Illegal(f"{fighter.name} is already delaying.")
        return slots.outside_fight(state) + slots.out_of_turn(state, fighter)

    def apply(self, state: State) -> None:
        fighter = state.fighters[self.actor]
        fighter.delaying = state.in_turns()
        state.spent = state.turn == self.actor
        state.tell("delay", fighter)
