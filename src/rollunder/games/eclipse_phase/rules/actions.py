"""The main actions other than attacks, and aiming."""

from __future__ import annotations

from typing import final

from mypy_extensions import i64

from rollunder.core.errors import Illegal
from rollunder.core.fighter import NOBODY
from rollunder.core.names import listed
from rollunder.games.eclipse_phase.rules.action import Action
from rollunder.games.eclipse_phase.rules.declared import DeclaredAttack
from rollunder.games.eclipse_phase.rules.fighter import ANYONE, BODY_GUARDED, MIND_GUARDED, Fighter
from rollunder.games.eclipse_phase.rules.magazines import reload
from rollunder.games.eclipse_phase.rules.objections import target_faults, weapon_faults
from rollunder.games.eclipse_phase.rules.records import Suppression
from rollunder.games.eclipse_phase.rules.skills import MOVEMENT_SKILLS
from rollunder.games.eclipse_phase.rules.slots import (
    out_of_turn,
    outside_fight,
    pinned,
    quick_taken,
    spend,
    take_turn,
    unfit,
    use_quick,
)
from rollunder.games.eclipse_phase.rules.state import State
from rollunder.games.eclipse_phase.rules.suppression import SUPPRESSION_ROUNDS, declare_main
from rollunder.games.eclipse_phase.rules.volley import use_rounds
from rollunder.games.eclipse_phase.rules.weapon import AUTO


class SlotAction(Action):
    """`faults` are its own objections, apart from whose turn it is."""

    def faults(self, state: State, fighter: Fighter) -> list[str]:
        return []

    def perform(self, state: State, fighter: Fighter) -> None:
        raise NotImplementedError


class MainAction(SlotAction):
    """It ends the slot, and suppressive fire may cost it."""

    def objections(self, state: State) -> list[str]:
        fighter = state.fighters[self.actor]
        return out_of_turn(state, fighter) + self.faults(state, fighter)

    def apply(self, state: State) -> None:
        fighter = state.fighters[self.actor]
        if declare_main(state, fighter):
            spend(state, fighter)
            self.perform(state, fighter)


class QuickAction(SlotAction):
    """A slot holds one, before its main action."""

    def objections(self, state: State) -> list[str]:
        fighter = state.fighters[self.actor]
        timing = out_of_turn(state, fighter) + quick_taken(state, fighter)
        return timing + self.faults(state, fighter)

    def apply(self, state: State) -> None:
        fighter = state.fighters[self.actor]
        use_quick(state, fighter)
        self.perform(state, fighter)


@final
class Pass(MainAction):
    def perform(self, state: State, fighter: Fighter) -> None:
        if state.logging:
            state.tell("pass", fighter)


@final
class Reload(MainAction):
    def __init__(self, actor: i64, weapon: i64) -> None:
        super().__init__(actor)
        self.weapon = weapon
        self.refitted: Fighter | None = None  # has the sheet with another type of ammunition

    def faults(self, state: State, fighter: Fighter) -> list[str]:
        weapon = fighter.sheet.weapons[self.weapon]
        return [] if weapon.reloads else [f"The {weapon.name} cannot be reloaded."]

    def perform(self, state: State, fighter: Fighter) -> None:
        weapon = fighter.sheet.weapons[self.weapon]
        new_battery = reload(fighter.sheet.weapons, fighter.ammo, weapon)
        if self.refitted is not None and not new_battery:
            fighter.take_sheet(self.refitted)
        if state.logging:
            short = fighter.ammo[self.weapon] < weapon.capacity
            kind = "new-battery" if new_battery else "reload"
            loaded = fighter.sheet.weapons[self.weapon].spec
            change = {} if self.refitted is None else {"ammunition": loaded["ammunition"]}
            state.tell(kind, fighter, weapon=weapon.name, short=short, **change)


@final
class Aim(QuickAction):
    def faults(self, state: State, fighter: Fighter) -> list[str]:
        return outside_fight(state)

    def perform(self, state: State, fighter: Fighter) -> None:
        fighter.aimed = True
        state.tell("aim", fighter)


def _round_begun(fighter: Fighter, what: str) -> list[str]:
    if not fighter.acted:
        return []
    return [f"{what} takes the whole round, and {fighter.name} has already acted in this one."]


@final
class FullAim(MainAction):
    def __init__(self, actor: i64, target: i64) -> None:
        super().__init__(actor)
        self.target = target

    def faults(self, state: State, fighter: Fighter) -> list[str]:
        if not state.rules.aim_is_action:
            return outside_fight(state) + _round_begun(fighter, "Full aim")
        if self.target == NOBODY:
            raise Illegal("Name the target of the full aim.")
        return outside_fight(state)

    def perform(self, state: State, fighter: Fighter) -> None:
        fighter.full_aim = self.target
        state.tell("full-aim", fighter, whom=self.target)

    def apply(self, state: State) -> None:
        if state.rules.aim_is_action:
            super().apply(state)
            return
        # It only puts the slot off: the main action comes after the last phase.
        fighter = state.fighters[self.actor]
        take_turn(state, fighter)
        spend(state, fighter)
        fighter.acted = fighter.given_up = True
        fighter.full_aim = ANYONE
        state.tell("full-aim", fighter)


@final
class Defend(MainAction):
    def __init__(self, actor: i64, skill: str = "", against_psi: bool = False) -> None:
        super().__init__(actor)
        self.skill = skill  # stands in for Fray
        self.against_psi = against_psi

    def objections(self, state: State) -> list[str]:
        fighter = state.fighters[self.actor]
        if state.rules.defense_is_action:
            faults, allowed = out_of_turn(state, fighter), MOVEMENT_SKILLS[:1]
        else:
            faults = unfit(fighter) + _round_begun(fighter, "Full defense")
            allowed = MOVEMENT_SKILLS
            if self.against_psi:
                faults.append("Under these rules full defense is no help against psi.")
        if self.skill and self.skill not in allowed:
            skills = listed([skill.title() for skill in allowed], "or")
            faults.append(f"Only {skills} can stand in for Fray.")
        if fighter.surprised:
            faults.append(f"{fighter.name} is surprised.")
        return outside_fight(state) + faults

    def perform(self, state: State, fighter: Fighter) -> None:
        fighter.guard = MIND_GUARDED if self.against_psi else BODY_GUARDED
        fighter.guard_round = state.round
        fighter.guard_skill = self.skill
        if not state.rules.defense_is_action:
            fighter.acted = fighter.given_up = True
        state.tell("defend", fighter, skill=self.skill, psi=self.against_psi)


@final
class Suppress(MainAction):
    """`attack` has the weapon, and those named or `[NOBODY]` and a point."""

    def __init__(self, attack: DeclaredAttack) -> None:
        super().__init__(attack.actor)
        self.attack = attack

    def faults(self, state: State, fighter: Fighter) -> list[str]:
        weapon = fighter.sheet.weapons[self.attack.weapon]
        if NOBODY in self.attack.targets:
            state.battlefield.require_places("Without a map, name those whom the fire covers.")
        faults = outside_fight(state) + pinned(state, fighter)
        faults += weapon_faults(fighter, weapon, AUTO, SUPPRESSION_ROUNDS)
        for target in self.attack.targets:
            faults += target_faults(state, self.attack, weapon, target)
        return faults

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
        state.suppressions = (*state.suppressions, fire)
        if not state.rules.suppression_is_action:
            fighter.given_up = True
        state.tell("suppress", fighter, weapon=weapon.name, targets=fire.named, at=fire.cone[2:])


@final
class Delay(Action):
    """The fighter may cut in at any later moment, until its own next slot."""

    def objections(self, state: State) -> list[str]:
        fighter = state.fighters[self.actor]
        if fighter.delaying:
            raise Illegal(f"{fighter.name} is already delaying.")
        return outside_fight(state) + out_of_turn(state, fighter)

    def apply(self, state: State) -> None:
        fighter = state.fighters[self.actor]
        fighter.delaying = state.under_way()
        state.spent = state.turn == self.actor
        state.tell("delay", fighter)
