"""What the referee hopes for from a fight, such as that nobody in the party dies."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal

from rollunder.analysis.batch import NO_TEAM, Terms
from rollunder.core.errors import Invalid, Malformed, Refusal
from rollunder.core.fighter import DEAD
from rollunder.core.goal import CAPTURE, PROTECT
from rollunder.core.names import fold, matching, suggestion
from rollunder.core.roster import family_name, fighters_called, members
from rollunder.core.state import State

Hope = Literal["wins", "lives", "stays up"]
Who = Literal["party", "side", "fighter"]

DYING = (
    "One left dying counts as dead, unless a friend is still standing to give aid."
    " One who is only out counts as alive, even if the fight is lost."
)
_USAGE = (
    "An aim is 'win', 'nobody dies', 'nobody goes down', 'NAME lives' or 'NAME stays up',"
    " or several joined by 'and'."
)
_LONGEST = 300
_MOST_ON_A_MENU = 8
_GROUP = r"(?: (?:in|on|of|from) (?P<group>.+?))?"
_NOBODY = rf"(?:nobody|no ?one|none){_GROUP}"
_EVERYONE = rf"(?:every(?:body|one)|all){_GROUP}"
_DIES, _LIVES = r"(?:dies|die|is killed)", r"(?:lives|live|survives|survive|stays? alive)"
_FALLS, _STANDS = r"(?:(?:goes |go |is )?down|falls|drops)", r"stays? (?:up|standing)"
_FOR_A_GROUP: dict[Hope, re.Pattern[str]] = {
    "lives": re.compile(rf"{_NOBODY} {_DIES}|no deaths?"),
    "stays up": re.compile(rf"{_NOBODY} {_FALLS}"),
}
_FOR_ALL: dict[Hope, re.Pattern[str]] = {
    "lives": re.compile(rf"{_EVERYONE} {_LIVES}"),
    "stays up": re.compile(rf"{_EVERYONE} {_STANDS}"),
}
_FOR_ONE: dict[Hope, re.Pattern[str]] = {
    "lives": re.compile(rf"(.+) {_LIVES}"),
    "stays up": re.compile(rf"(.+) {_STANDS}"),
}


@dataclass(frozen=True)
class Part:
    """One clause of an aim. The party needs no `name`."""

    hope: Hope
    who: Who
    name: str = ""

    @property
    def words(self) -> str:
        if self.hope == "wins" or self.who == "fighter":
            return f"{self.name} {self.hope}"
        group = "the party" if self.who == "party" else self.name
        return f"nobody in {group} {'dies' if self.hope == 'lives' else 'goes down'}"

    def bears_on(self, state: State[Any]) -> bool:
        """In a run of encounters, whom it names may be in only some."""
        if self.who == "fighter":
            names = [one.name for one in state.present()]
            return bool(matching(self.name, names + [family_name(name) for name in names]))
        return self.who == "party" or self.name in state.sides

    def fighters_in(self, state: State[Any]) -> list[int]:
        """A group leaves out any for whom it is too late before the fight begins."""
        if self.who == "fighter":
            return [one.index for one in fighters_called(state, self.name)[1]]
        on_side = [one for one in state.present() if state.sides[one.side] == self.name]
        group = members(state) if self.who == "party" else on_side
        if self.hope == "lives":
            return [one.index for one in group if one.status != DEAD]
        return [one.index for one in group if not one.down()]


@dataclass(frozen=True)
class Aim:
    """It is met if all its parts hold when the fight ends.

    It knows fighters by name, so it still serves when `balance` changes their number.
    """

    parts: tuple[Part, ...]

    @property
    def words(self) -> str:
        """`read_aim` reads them back as the same aim."""
        return " and ".join(part.words for part in self.parts)

    @property
    def minds_deaths(self) -> bool:
        return any(part.hope == "lives" for part in self.parts)

    def terms_in(self, state: State[Any]) -> Terms:
        def hoped(hope: Hope) -> tuple[int, ...]:
            parts = (part for part in self.parts if part.hope == hope)
            return tuple(index for part in parts for index in part.fighters_in(state))

        winner = next((part.name for part in self.parts if part.hope == "wins"), None)
        team = NO_TEAM if winner is None else state.team(state.sides.index(_side([state], winner)))
        return team, hoped("lives"), hoped("stays up")


def party_side(state: State[Any]) -> str:
    party = members(state)
    return state.sides[party[0].side if party else 0]


def read_aim(text: str, state: State[Any], side: str) -> Aim:
    """`side` is the name of the side whose aim it is: who is to 'win', and whom 'nobody' covers."""
    return read_aim_among(text, [state], side)


def read_aim_among(text: str, states: Sequence[State[Any]], side: str) -> Aim:
    """For a run of encounters, where a name may be from any of them."""
    if len(text) > _LONGEST:
        raise Malformed(f"An aim is limited to {_LONGEST} characters.")
    pieces, side = fold(text).removesuffix(".").split(" and "), _side(states, side)
    parts: list[Part] = []
    while pieces:
        part, length = _first_part(pieces, states, side)
        parts.append(part)
        del pieces[:length]
    aim = Aim(tuple(dict.fromkeys(parts)))
    if sum(part.hope == "wins" for part in aim.parts) > 1:
        raise Malformed("An aim can name only one side that wins.")
    return aim


def usual_aims(state: State[Any], side: str) -> list[Aim]:
    """For a menu, winning first. It names whomever a goal is to keep alive, and the party."""
    side = _side([state], side)
    win, group = Part("wins", "side", side), _own_group(state, side)
    lives, stands = Part("lives", *group), Part("stays up", *group)
    wanted = [goal.name for goal in state.goals if goal.kind in (PROTECT, CAPTURE)]
    own = [state.fighters[index].name for index in lives.fighters_in(state)]
    names = list(dict.fromkeys(wanted + (own if len(own) > 1 else [])))[:_MOST_ON_A_MENU]
    named = [(Part("lives", "fighter", name),) for name in names]
    return [Aim(parts) for parts in ((win,), (lives,), (stands,), (win, lives), *named)]


def _side(states: Sequence[State[Any]], typed: str) -> str:
    sides = [side for state in states for side in state.sides]
    if side := matching(typed, sides) or matching(typed.removeprefix("the "), sides):
        return side
    raise Malformed(f"There is no side called '{typed}'.{suggestion(typed, sides)}")


def _own_group(state: State[Any], side: str) -> tuple[Who, str]:
    return ("party", "") if side == party_side(state) else ("side", side)


def _first_part(pieces: list[str], states: Sequence[State[Any]], side: str) -> tuple[Part, int]:
    """Also how many pieces it takes, since a name may have 'and' in it."""
    for length in range(len(pieces), 1, -1):
        with suppress(Refusal):
            return _part(" and ".join(pieces[:length]), states, side), length
    return _part(pieces[0], states, side), 1


def _part(text: str, states: Sequence[State[Any]], side: str) -> Part:
    if text in ("win", "wins", "we win", "victory"):
        return Part("wins", "side", side)
    if text.endswith((" wins", " win")):
        who, name = _group(text.rpartition(" ")[0], states)
        return Part("wins", "side", party_side(states[0]) if who == "party" else name)
    for hope, pattern in (*_FOR_A_GROUP.items(), *_FOR_ALL.items()):
        if match := pattern.fullmatch(text):
            named = match["group"]
            return Part(hope, *(_group(named, states) if named else _own_group(states[0], side)))
    for hope, pattern in _FOR_ONE.items():
        if match := pattern.fullmatch(text):
            return Part(hope, *_subject(match[1], states))
    raise Malformed(f"'{text}' is not an aim. {_USAGE}")


def _group(typed: str, states: Sequence[State[Any]]) -> tuple[Who, str]:
    if typed == "the party" or (typed == "party" and not matching(typed, states[0].sides)):
        return "party", ""
    return "side", _side(states, typed)


def _subject(typed: str, states: Sequence[State[Any]]) -> tuple[Who, str]:
    for name in (typed, typed.removeprefix("the ")):
        for state in states:
            with suppress(Invalid):
                return "fighter", fighters_called(state, name)[0]
    with suppress(Malformed):
        return _group(typed, states)
    name = typed.removeprefix("the ")
    hint = suggestion(name, (one.name for state in states for one in state.present()))
    raise Malformed(f"There is no fighter called '{name}'.{hint}")
