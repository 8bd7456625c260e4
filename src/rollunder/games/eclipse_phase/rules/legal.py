"""What a fighter can do. Buttons, completion, rankings and tactics all choose from this list.

An action here is whole, and has no free-form option: no point on the map, second target, typed
modifier or named skill. Whoever offers those adds them to an action from the list. What only the
referee can do, such as surgery or resleeving, is not listed.
"""

from __future__ import annotations

from rollunder.core.doors import doors_in_reach, is_open
from rollunder.core.fighter import NOBODY
from rollunder.core.objection import is_legal
from rollunder.games.eclipse_phase.rules import actions, declared, stunts
from rollunder.games.eclipse_phase.rules.action import Action
from rollunder.games.eclipse_phase.rules.attack import Attack
from rollunder.games.eclipse_phase.rules.doors import WorkDoor
from rollunder.games.eclipse_phase.rules.fighter import Fighter
from rollunder.games.eclipse_phase.rules.free_actions import DropSleight, LetGo, Trigger, switchable
from rollunder.games.eclipse_phase.rules.healing import Aid, Bandage, Wake
from rollunder.games.eclipse_phase.rules.movement import Move, Sprint, Stand, toward
from rollunder.games.eclipse_phase.rules.reach import in_reach
from rollunder.games.eclipse_phase.rules.skills import MOVEMENT_SKILLS
from rollunder.games.eclipse_phase.rules.state import State
from rollunder.games.eclipse_phase.rules.surprise import GoFirst
from rollunder.games.eclipse_phase.rules.weapon import AUTO, SEMI, Weapon, attacks_in
from rollunder.games.eclipse_phase.rules.words import COVERS


def legal(state: State, fighter: Fighter, target: int) -> list[Action]:
    """The conceivable actions to which no rule objects."""
    return [action for action in conceivable(state, fighter, target) if is_legal(state, action)]


def conceivable(state: State, fighter: Fighter, target: int) -> list[Action]:
    """All that it could try on that target or, with NOBODY, on no one else."""
    if target == NOBODY:
        return _on_no_one(fighter) + door_actions(state, fighter)
    actor = fighter.index
    found: list[Action] = []
    for weapon in fighter.sheet.weapons:
        found += attacks_with(fighter, weapon, [target], state.conditions)
    found += suppressions(fighter, target, state.conditions)
    if not in_reach(state, fighter, state.fighters[target]):
        found += [Move(actor, toward(target)), Sprint(actor, toward(target))]
    found += [actions.FullAim(actor, target), stunts.ThrowBack(actor, target)]
    found += [Aid(actor, target), Wake(actor, target), Bandage(actor, target)]
    found += [stunts.Extinguish(actor, target)]
    found += [LetGo(actor)] if fighter.holding == target else []
    return found


def _on_no_one(fighter: Fighter) -> list[Action]:
    actor, sheet = fighter.index, fighter.sheet
    found: list[Action] = [actions.Pass(actor), actions.Delay(actor)]
    found += [actions.Aim(actor), Stand(actor)]
    found += [Move(actor, None, cover) for cover in range(len(COVERS))]
    found += [Move(actor, None, prone=True), Sprint(actor, None)]
    found += [actions.Defend(actor, skill) for skill in ["", *MOVEMENT_SKILLS]]
    found += [actions.Defend(actor, against_psi=True)]
    found += [actions.Reload(actor, weapon.index) for weapon in sheet.weapons if weapon.reloads]
    found += [stunts.Escape(actor), stunts.Recover(actor), stunts.Smother(actor)]
    found += [stunts.ThrowBack(actor, NOBODY), Aid(actor, actor), Bandage(actor, actor)]
    found += [stunts.Extinguish(actor, actor), GoFirst(actor)]
    found += [DropSleight(actor, name) for name in fighter.sustained]
    found += [Trigger(actor, name, name not in fighter.triggered) for name in switchable(fighter)]
    found += [stunts.UseSleight(actor, sleight) for sleight in sheet.own_sleights]
    found += [stunts.TakeDrug(actor, drug) for drug in fighter.card.spec.get("drugs", [])]
    return found


def door_actions(state: State, fighter: Fighter) -> list[Action]:
    """To open each shut door within its reach, and to close each open one."""
    battlefield = state.battlefield
    return [
        WorkDoor(fighter.index, door.index, not is_open(battlefield, door))
        for door in doors_in_reach(battlefield, fighter)
    ]


def suppressions(
    fighter: Fighter, target: int, conditions: tuple[str, ...]
) -> list[actions.Suppress]:
    """One for each automatic weapon. With NOBODY, the caller gives each its point."""
    found: list[actions.Suppress] = []
    for weapon in fighter.sheet.weapons:
        if weapon.verb == "shoot" and weapon.fires(AUTO):
            fire = Attack(fighter.index, weapon.index, AUTO, [target])
            fire.words = conditions
            found.append(actions.Suppress(fire))
    return found


def attacks_with(
    fighter: Fighter, weapon: Weapon, targets: list[int], conditions: tuple[str, ...]
) -> list[Attack]:
    """Every mode and trick of one weapon. Only a change of sheet changes what they are."""
    attacks: list[Attack] = []
    for mode in weapon.modes:
        for purpose in _purposes(fighter, weapon):
            plain = Attack(fighter.index, weapon.index, mode, targets)
            plain.words = conditions
            plain.purpose = purpose
            for attack in _manners(weapon, plain):
                attacks += _and_aimed(attack)
                if weapon.melee and purpose != declared.GRAPPLE:
                    charging = attack.copy()
                    charging.charge = True
                    attacks += _and_aimed(charging)
    return attacks


def _and_aimed(attack: Attack) -> list[Attack]:
    aimed = attack.copy()
    aimed.aim = True
    return [attack, aimed]


def _purposes(fighter: Fighter, weapon: Weapon) -> list[int]:
    if weapon.psi or weapon.explodes:
        return [declared.PLAIN]
    purposes = [declared.PLAIN, declared.PAST_ARMOR, declared.DISARM]
    if weapon.melee:
        purposes += [declared.KNOCKBACK, declared.TRIP]
    return [*purposes, declared.GRAPPLE] if weapon is fighter.sheet.unarmed else purposes


def _manners(weapon: Weapon, plain: Attack) -> list[Attack]:
    """The plain attack, and the same held to one shot, concentrated or sawing."""
    manners = [plain]
    if attacks_in(plain.mode) > 1:
        manners.append(plain.copy())
        manners[-1].once = True
    if weapon.beam and plain.mode == SEMI:
        manners.append(plain.copy())
        manners[-1].concentrate = True
    if weapon.saws:
        manners.append(plain.copy())
        manners[-1].sawing = True
    return manners


def worth_ranking(state: State, action: Action) -> bool:
    """Rankings go by harm done, so they leave out tricks that give some of it up."""
    if not isinstance(action, Attack) or action.once or action.sawing:
        return False
    if state.fighters[action.actor].sheet.weapons[action.weapon].harmless:
        return action.purpose == declared.PLAIN and not action.concentrate
    return action.purpose == declared.PLAIN or action.purpose == declared.PAST_ARMOR
