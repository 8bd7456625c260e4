"""What a fighter can do. Buttons, completion, rankings and tactics all choose from this list.

An action here is whole, and has no free-form option: no point on the map, second target, typed
modifier or named skill. Whoever offers those adds them to an action from the list. What only the
referee can do, such as surgery or resleeving, is not listed.
"""

from __future__ import annotations

from rollunder.core.errors import Illegal
from rollunder.core.fighter import NOBODY
from rollunder.games.eclipse_phase.rules import stunts
from rollunder.games.eclipse_phase.rules.action import Action
from rollunder.games.eclipse_phase.rules.actions import (
    Aim,
    Defend,
    Delay,
    FullAim,
    Pass,
    Reload,
    Suppress,
)
from rollunder.games.eclipse_phase.rules.attack import Attack
from rollunder.games.eclipse_phase.rules.declared import (
    DISARM,
    GRAPPLE,
    KNOCKBACK,
    PAST_ARMOR,
    PLAIN,
    TRIP,
)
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
    return [action for action in conceivable(state, fighter, target) if _allowed(state, action)]


def _allowed(state: State, action: Action) -> bool:
    try:
        return not action.objections(state)
    except Illegal:
        return False


def conceivable(state: State, fighter: Fighter, target: int) -> list[Action]:
    """All that it could try on that target or, with NOBODY, on no one else."""
    if target == NOBODY:
        return _on_no_one(fighter)
    actor = fighter.index
    actions: list[Action] = []
    for weapon in fighter.sheet.weapons:
        actions += attacks_with(fighter, weapon, [target], state.conditions)
    actions += suppressions(fighter, target, state.conditions)
    if not in_reach(state, fighter, state.fighters[target]):
        actions += [Move(actor, toward(target)), Sprint(actor, toward(target))]
    actions += [FullAim(actor, target), stunts.ThrowBack(actor, target)]
    actions += [Aid(actor, target), Wake(actor, target), Bandage(actor, target)]
    actions += [stunts.Extinguish(actor, target)]
    actions += [LetGo(actor)] if fighter.holding == target else []
    return actions


def _on_no_one(fighter: Fighter) -> list[Action]:
    actor, sheet = fighter.index, fighter.sheet
    actions: list[Action] = [Pass(actor), Delay(actor), Aim(actor), Stand(actor)]
    actions += [Move(actor, None, cover) for cover in range(len(COVERS))]
    actions += [Move(actor, None, prone=True), Sprint(actor, None)]
    actions += [Defend(actor, skill) for skill in ["", *MOVEMENT_SKILLS]]
    actions += [Defend(actor, against_psi=True)]
    actions += [Reload(actor, weapon.index) for weapon in sheet.weapons if weapon.reloads]
    actions += [
        stunts.Escape(actor),
        stunts.Recover(actor),
        stunts.Smother(actor),
        stunts.ThrowBack(actor, NOBODY),
    ]
    actions += [
        Aid(actor, actor),
        Bandage(actor, actor),
        stunts.Extinguish(actor, actor),
        GoFirst(actor),
    ]
    actions += [DropSleight(actor, name) for name in fighter.sustained]
    actions += [Trigger(actor, name, name not in fighter.triggered) for name in switchable(fighter)]
    actions += [stunts.UseSleight(actor, sleight) for sleight in sheet.own_sleights]
    actions += [stunts.TakeDrug(actor, drug) for drug in fighter.card.spec.get("drugs", [])]
    return actions


def suppressions(fighter: Fighter, target: int, conditions: tuple[str, ...]) -> list[Suppress]:
    """One for each automatic weapon. With NOBODY, the caller gives each its point."""
    found: list[Suppress] = []
    for weapon in fighter.sheet.weapons:
        if weapon.verb == "shoot" and weapon.fires(AUTO):
            fire = Attack(fighter.index, weapon.index, AUTO, [target])
            fire.words = conditions
            found.append(Suppress(fire))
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
                if weapon.melee and purpose != GRAPPLE:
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
        return [PLAIN]
    if not weapon.melee:
        return [PLAIN, PAST_ARMOR, DISARM]
    blows = [PLAIN, PAST_ARMOR, DISARM, KNOCKBACK, TRIP]
    return [*blows, GRAPPLE] if weapon is fighter.sheet.unarmed else blows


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
        return action.purpose == PLAIN and not action.concentrate
    return action.purpose == PLAIN or action.purpose == PAST_ARMOR
