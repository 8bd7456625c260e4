"""The rest of what a fighter does with a slot."""

from __future__ import annotations

from functools import partial

from rollunder.commands.features import read_door
from rollunder.core.errors import Illegal, Malformed
from rollunder.core.fighter import NOBODY
from rollunder.core.names import fold, suggestion
from rollunder.core.targeting import is_foe
from rollunder.games.eclipse_phase.rules import moxie, skills
from rollunder.games.eclipse_phase.rules.actions import Aim, Defend, Delay, FullAim, Pass
from rollunder.games.eclipse_phase.rules.doors import WorkDoor
from rollunder.games.eclipse_phase.rules.fighter import Fighter
from rollunder.games.eclipse_phase.rules.movement import Move, Route, Sprint, Stand
from rollunder.games.eclipse_phase.rules.ratings import is_no_skill, rating_for
from rollunder.games.eclipse_phase.rules.stunts import Stunt
from rollunder.games.eclipse_phase.rules.words import COVERS
from rollunder.games.eclipse_phase.verbs.reading import Command, bare, slot_verb
from rollunder.games.eclipse_phase.verbs.reloading import read_reload

_OF_A_TEST = ("against", "free", "moxie")


def _route(command: Command) -> Route:
    route = Route()
    word = command.accept("to", "toward", "towards")
    route.partway = word.startswith("toward")
    if point := command.point():
        route.x, route.y = point
    elif word:
        route.to = command.fighter().index
    elif command.state.battlefield.mapped:
        raise Malformed("Say where, like 'to 3,4' or 'to Bo'.")
    if not command.state.battlefield.mapped:
        route.metres = command.metres() if command.peek()[:1].isdigit() else 0.0
    return route


def _move(command: Command) -> Move:
    return _ending(command, Move(command.actor.index, _route(command)))


def _ending(command: Command, move: Move) -> Move:
    while word := command.accept("cover", "prone", "then", "and"):
        if word == "cover":
            move.cover = COVERS.index(command.expect(*COVERS))
        move.prone = move.prone or word == "prone"
    return move


def _cover(command: Command) -> Move:
    return _ending(command, Move(command.actor.index, None, COVERS.index(command.expect(*COVERS))))


def _prone(command: Command) -> Move:
    return _ending(command, Move(command.actor.index, None, prone=True))


def _stand(command: Command) -> Stand:
    command.accept("up")
    return Stand(command.actor.index)


def _door(opening: bool, command: Command) -> WorkDoor:
    return WorkDoor(command.actor.index, read_door(command).index, opening)


def _sprint(command: Command) -> Sprint:
    route = _route(command) if command.more() else None
    if route is not None:
        route.partway = True
    return Sprint(command.actor.index, route)


def _defend(command: Command) -> Defend:
    if command.accept("against psi", "psi"):
        return Defend(command.actor.index, "", True)
    skill = _skill_name(command, command.actor) if command.accept("with") else ""
    return Defend(command.actor.index, "" if skill == "fray" else skill)


def _full_aim(command: Command) -> FullAim:
    command.accept("at")
    foes = [other for other in command.roster() if is_foe(command.state, command.actor, other)]
    named = [command.fighter()] if command.more() else foes
    return FullAim(command.actor.index, named[0].index if len(named) == 1 else NOBODY)


def _skill_name(command: Command, fighter: Fighter) -> str:
    """A skill's key, or aptitudes such as 'wil x3' or 'cog+int+sav'."""
    # 'free' alone is a test's option.
    typed = command.accept("free running", "free fall") or command.phrase("a skill", _OF_A_TEST)
    abilities = fighter.sheet.abilities
    key = skills.skill_key(typed)
    if is_no_skill(key) or skills.has_fallback(key):
        return key
    command.must_know(fighter)
    if abilities.can_try(key):
        return key
    own = [skills.skill_key(name) for name in abilities.listed]
    for known in (own, [name for name in skills.LINKS if abilities.can_try(name)]):
        fits = [name for name in known if name.startswith(fold(typed))]
        if len(fits) == 1:
            return fits[0]
    if key in skills.LINKS:
        raise Illegal(f"{fighter.name} lacks {key.title()}, which has no fallback.")
    hint = suggestion(typed, [*own, *skills.LINKS])
    raise Malformed(f"{fighter.name} has no skill called '{typed}'.{hint}")


def _rating(command: Command, fighter: Fighter) -> skills.Rating:
    return rating_for(fighter.sheet, _skill_name(command, fighter))


def _test(command: Command) -> Stunt:
    stunt = Stunt(command.actor.index, _rating(command, command.actor))
    while command.more():
        if (bonus := command.signed()) is not None:
            command.referee_only("a modifier as a number")
            if stunt.rival == NOBODY:
                stunt.bonus += bonus
            else:
                stunt.rival_bonus += bonus
        elif (word := command.expect(*_OF_A_TEST)) == "free":
            stunt.free = True
        elif word == "moxie":
            stunt.moxie = command.expect(*moxie.USES)
        else:
            rival = command.fighter()
            stunt.rival, stunt.rival_rating = rival.index, _rating(command, rival)
    if stunt.rival != NOBODY and (stunt.free or not command.state.in_turns()):
        # Enough tries would measure the rival's skill.
        command.referee_only("an opposed test that takes no action")
    return stunt


def _aim(command: Command) -> Aim:
    """It helps against anyone, so a target is only read."""
    if command.accept("at"):
        command.fighter()
    return Aim(command.actor.index)


_GOING = ("to", "toward")
VERBS = (
    slot_verb(
        "NAME move to X,Y | to FIGHTER | toward X,Y | toward FIGHTER | METRES "
        "[cover DEGREE] [prone]",
        "Move, as the quick action. Going toward something stops when movement runs out.",
        _move,
        *_GOING,
        "cover",
        "prone",
        *COVERS,
    ),
    slot_verb(
        "NAME cover none | minor | moderate | major",
        "Take or leave cover, as the quick action.",
        _cover,
        *COVERS,
        "prone",
    ),
    slot_verb("NAME prone", "Lie down, as the quick action.", _prone, "cover"),
    slot_verb("NAME stand", "Get up, as the quick action.", _stand),
    slot_verb(
        "NAME open DOOR", "Open a door within 2 m, as the quick action.", partial(_door, True)
    ),
    slot_verb(
        "NAME close DOOR", "Close a door within 2 m, as the quick action.", partial(_door, False)
    ),
    slot_verb("NAME aim", "+10 on this slot's attacks, as the quick action.", _aim),
    slot_verb("NAME full-aim [at TARGET]", "Wait, for +30.", _full_aim, "at"),
    slot_verb(
        "NAME defend [with SKILL | against psi]", "Full defense: +30.", _defend, "with", "against"
    ),
    slot_verb("NAME reload [WEAPON] [with AMMUNITION]", "Fill a weapon.", read_reload, "with"),
    slot_verb("NAME pass", "Do nothing more in this slot.", bare(Pass)),
    slot_verb("NAME delay", "Wait, and cut in with any command before the next slot.", bare(Delay)),
    slot_verb(
        "NAME sprint [to X,Y | to FIGHTER]",
        "Test Freerunning for up to 5 m more, and run.",
        _sprint,
        *_GOING,
    ),
    slot_verb(
        "NAME test SKILL | APTITUDE xN | APTITUDE+APTITUDE [+N | -N] "
        "[against FIGHTER SKILL [+N | -N]] [free] [moxie USE]",
        "Any stunt: a plain or opposed test.",
        _test,
        *_OF_A_TEST,
    ),
)
