"""The one place where an action becomes a command. Reading it back gives an equal action."""

from __future__ import annotations

from rollunder.commands.words import quoted
from rollunder.core.fighter import NOBODY
from rollunder.core.objects import NO_FEATURE
from rollunder.games.eclipse_phase.rules import actions, declared, free_actions, stunts
from rollunder.games.eclipse_phase.rules.action import Action
from rollunder.games.eclipse_phase.rules.attack import Attack
from rollunder.games.eclipse_phase.rules.declared import DeclaredAttack
from rollunder.games.eclipse_phase.rules.doors import WorkDoor
from rollunder.games.eclipse_phase.rules.healing import Aid, Bandage, Wake
from rollunder.games.eclipse_phase.rules.movement import UNCHANGED, Move, Route, Sprint, Stand
from rollunder.games.eclipse_phase.rules.objects import object_of
from rollunder.games.eclipse_phase.rules.state import State
from rollunder.games.eclipse_phase.rules.surprise import GoFirst
from rollunder.games.eclipse_phase.rules.weapon import MODE_WORDS
from rollunder.games.eclipse_phase.rules.words import COVERS

PURPOSES = {
    "called": declared.PAST_ARMOR,
    "disarm": declared.DISARM,
    "knockback": declared.KNOCKBACK,
    "trip": declared.TRIP,
}
FLAGS = ("aim", "once", "concentrate", "sawing", "running")  # each is also an attack's attribute
_VERBS = {
    actions.Pass: "pass",
    actions.Delay: "delay",
    actions.Aim: "aim",
    Stand: "stand",
    stunts.Escape: "escape",
    stunts.Recover: "recover",
    stunts.Smother: "smother",
    actions.FullAim: "full-aim",
    stunts.ThrowBack: "throw back",
    Aid: "aid",
    Wake: "wake",
    Bandage: "bandage",
    GoFirst: "moxie first",
    stunts.Extinguish: "extinguish",
}


def written(state: State, action: Action) -> str:
    """The command without its actor's name, for any kind of action that `rules.legal` lists."""
    return " ".join(word for word in _words(state, action) if word)


def _words(state: State, action: Action) -> list[str]:
    match action:
        case Attack():
            return _attack(state, action)
        case actions.Suppress(attack=fire):
            verb = "suppress toward" if NOBODY in fire.targets else "suppress"
            return [verb, _aim(state, fire), _weapons(state, fire), *_situation(state, fire)]
        case Move(route=route):
            going = ["move", *_route(state, route)] if route else []
            cover = "" if action.cover == UNCHANGED else f"cover {COVERS[action.cover]}"
            return [*going, cover, "prone" if action.prone else ""]
        case WorkDoor():
            door = state.battlefield.terrain.features[action.door]
            return ["open" if action.opening else "close", quoted(door.name)]
        case Sprint(route=route):
            return ["sprint", *(_route(state, route) if route else [])]
        case actions.Defend(skill=skill):
            against = "against psi" if action.against_psi else ""
            return ["defend", skill and f"with {quoted(skill)}", against]
        case actions.FullAim() | stunts.ThrowBack():
            return [_VERBS[type(action)], _named(state, "at", [action.target])]
        case Aid() | Wake() | Bandage() | stunts.Extinguish():
            return [_named(state, _VERBS[type(action)], [action.target])]
    return _with_what_it_has(state, action)


def _with_what_it_has(state: State, action: Action) -> list[str]:
    """An action that names something of the actor's own, or nothing at all."""
    fighter = state.fighters[action.actor]
    match action:
        case actions.Reload():
            rounds = f"with {quoted(action.refit['ammunition'])}" if action.refit else ""
            return ["reload", quoted(fighter.sheet.weapons[action.weapon].name), rounds]
        case stunts.UseSleight():
            return ["sleight", quoted(action.sleight["name"])]
        case stunts.TakeDrug():
            return ["take", quoted(action.drug["name"])]
        case free_actions.Trigger():
            return ["trigger", quoted(action.name), "" if action.on else "off"]
        case free_actions.DropSleight():
            return ["release", quoted(action.name)]
        case free_actions.LetGo():
            return [_named(state, "release", [fighter.holding])]
    return [_VERBS[type(action)]]


def _named(state: State, before: str, indexes: list[int]) -> str:
    """Such as 'then "Bo" and "Cy"'. Empty if there is nobody to name."""
    names = [quoted(state.fighters[index].name) for index in indexes if index != NOBODY]
    return f"{before} {' and '.join(names)}".strip() if names else ""


def _point(x: float, y: float) -> str:
    return f"{x:.10g},{y:.10g}"


def _route(state: State, route: Route) -> list[str]:
    way = "toward" if route.partway else "to"
    if route.metres >= 0:
        return [_named(state, way, [route.to]), f"{route.metres:g}"]
    return [_named(state, way, [route.to]) or f"{way} {_point(route.x, route.y)}"]


def _aim(state: State, attack: DeclaredAttack) -> str:
    if attack.feature != NO_FEATURE:
        return quoted(object_of(state, attack).name)
    return _named(state, "", attack.targets) or _point(attack.x, attack.y)


def _weapons(state: State, attack: DeclaredAttack) -> str:
    weapons = state.fighters[attack.actor].sheet.weapons
    names = [quoted(weapons[at].name) for at in (attack.weapon, *attack.others)]
    return f"with {' and '.join(names)}"


def _attack(state: State, attack: Attack) -> list[str]:
    sheet = state.fighters[attack.actor].sheet
    weapon = sheet.weapons[attack.weapon]
    grapples = attack.purpose == declared.GRAPPLE
    verb = "grapple" if grapples else "charge" if attack.charge else weapon.verb
    return [
        "throw at" if verb == "throw" else verb,
        _aim(state, attack),
        "" if grapples and weapon is sheet.unarmed else _weapons(state, attack),
        MODE_WORDS[attack.mode] if verb == "shoot" or attack.mode != weapon.modes[0] else "",
        *(word for word, purpose in PURPOSES.items() if purpose == attack.purpose),
        attack.location and f"location {quoted(attack.location)}",
        *(flag for flag in FLAGS if getattr(attack, flag)),
        "through" if attack.through else "",
        _named(state, "then", attack.then),
        _named(state, "catching", attack.caught),
        f"apart {attack.apart}" if attack.apart != 1 else "",
        f"timer {attack.fuse}" if attack.fuse else "",
        attack.moxie and f"moxie {attack.moxie}",
        "surprised" if attack.surprise else "",
        *_situation(state, attack),
    ]


def _situation(state: State, attack: DeclaredAttack) -> list[str]:
    """What differs from the fight's conditions, and the referee's own figures."""
    return [
        *(f"without {word}" for word in state.conditions if word not in attack.words),
        *(f"without {word}" for word in attack.lifted),
        *(word for word in attack.words if word not in state.conditions),
        f"{attack.bonus:+d}" if attack.bonus else "",
        "" if attack.metres == declared.UNSTATED else f"range {attack.metres}",
    ]
