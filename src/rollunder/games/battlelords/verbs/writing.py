"""Makes an action into the command that reads back as it."""

from __future__ import annotations

from rollunder.commands.words import quoted
from rollunder.games.battlelords.rules.actions import Action, AtOnce
from rollunder.games.battlelords.rules.acts import Act, Details
from rollunder.games.battlelords.rules.checks import Check, is_untrained
from rollunder.games.battlelords.rules.fighter import Fighter
from rollunder.games.battlelords.rules.handing_over import HandOver
from rollunder.games.battlelords.rules.handling import Reload
from rollunder.games.battlelords.rules.records import UNSTATED
from rollunder.games.battlelords.rules.shooting import MODES, Shoot
from rollunder.games.battlelords.rules.state import State


def written(state: State, action: Action) -> str:
    """The command for the action, without its actor's name."""
    fighter, first = state.fighters[action.actor], action.acts[0]
    words = [" then ".join(act_written(state, fighter, act) for act in action.acts)]
    if isinstance(action, AtOnce) and isinstance(first, Check) and not state.is_calm():
        words.append("free")
    if first.details().waived:
        words.append("anyway")
    return " ".join(words)


def act_written(state: State, fighter: Fighter, act: Act) -> str:
    details = act.details()
    names = " and ".join(quoted(state.fighters[index].name) for index in act.targets())
    whom = ",".join(map(_number, details.point)) or names
    if details.feature:
        whom = quoted(details.feature)
    if isinstance(act, Check):
        return _check(fighter, details, whom)
    if isinstance(act, HandOver):
        return act.words.format(whom=whom, gear=f"{act.count} {quoted(act.thing)}")
    if act.is_move():
        unstated = details.metres == UNSTATED
        whom = f"to {whom}" if whom else "" if unstated else str(details.metres)
    words = [act.words.format(whom=whom, gear=quoted(act.gear(fighter.sheet))).strip()]
    if isinstance(act, Shoot):
        words.append(MODES[act.mode])
    if isinstance(act, Reload) and act.rounds:
        words += ["with", quoted(act.rounds)]
    return " ".join(words + _options(act))


def _options(act: Act) -> list[str]:
    details = act.details()
    figures = {
        "range": UNSTATED if act.is_move() else details.metres,
        "apart": details.apart,
        "size": details.size,
        "cover": details.cover,
        "concealment": details.concealment,
    }
    blows = range(max(details.parries, default=-1) + 1)
    return [
        *(f"{word} {figure}" for word, figure in figures.items() if figure != UNSTATED),
        *(["through"] if details.through else []),
        *details.words,
        *(f"without {word}" for word in details.lifted),
        *([f"called {details.called}"] if details.called else []),
        *("parry" if blow in details.parries else "strike" for blow in blows),
        *_signed(details.bonus),
    ]


def _check(fighter: Fighter, details: Details, rival: str) -> str:
    words = ["test", quoted(details.skill), *_signed(details.bonus)]
    words += ["untrained"] if is_untrained(fighter, details.skill) else []
    if rival:
        words += ["against", rival, quoted(details.rival_skill), *_signed(details.rival_bonus)]
    return " ".join(words)


def _signed(bonus: int) -> list[str]:
    return [f"{bonus:+d}"] if bonus else []


def _number(metres: float) -> str:
    """Never with an exponent, which a command cannot hold."""
    return f"{metres:.10f}".rstrip("0").removesuffix(".")
