"""What a screen is drawn from: the viewer's sight of the fight, and what it has picked.

Here too are the shapes in which a game describes its own screens and forms.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from importlib import import_module
from typing import Any

from rollunder.commands.situation import Rivals
from rollunder.core.terrain.features import Feature
from rollunder.fight.performer import Proposal
from rollunder.games.registry import package_of
from rollunder.web.server.adviser import Adviser
from rollunder.web.table.forecast import Forecast
from rollunder.web.table.objections import Objections
from rollunder.web.table.sight import Seen, Sight
from rollunder.web.ui.markup import Act, Child, pick

HABIT = "habit/"  # a pick that begins so is kept; the others are dropped after each command
PAGE = "page/"  # likewise kept, but for this page alone, and not the holder's others
EXPLORER = f"{HABIT}explorer"  # whom the referee is moving about in a lull
OWN_ACTIONS = "Actions"  # the heading of the forms for what a fighter does itself
OUTFITTING = "Outfitting"  # and of those that change a character between fights
Rows = list[tuple[str, str]]
CLOSE = pick({"dialog": "", "back": ""})


@dataclass(frozen=True)
class Notice:
    text: str
    waivable: str = ""  # the command, if the referee may allow it anyway


@dataclass(frozen=True)
class Figure:
    """A number on a sheet. `key` is the words after `set` that change it."""

    label: str
    value: object
    key: str


@dataclass(frozen=True)
class Outline:
    """A circle round one point, or else a polygon, in metres."""

    label: str
    points: list[tuple[float, float]]
    radius: float = 0
    style: str = "area"


@dataclass(frozen=True)
class Field:
    """`kind` is 'choice', 'text', 'number', 'dice', 'tick' or 'point'. Text may have hints."""

    label: str
    kind: str
    pattern: str = "{}"
    options: Options = ()
    optional: bool = False
    initial: str = ""
    shown: Callable[[Context], bool] = lambda context: True
    fits: Callable[[Context, Seen], object] = lambda context, fighter: True


@dataclass(frozen=True)
class Form:
    """`words` begin with the verb. A form with no fields is just a button.

    If that button has a `warning`, it asks first. '{name}' there stands for the fighter.
    """

    title: str
    words: str
    fields: Sequence[Field] = ()
    heading: str = OWN_ACTIONS
    for_fighter: bool = True
    fits: Callable[[Context, Seen], object] = lambda context, fighter: True
    warning: str = ""
    actors: str = ""  # the names of several, in place of the fighter's own
    ending: str = ""  # words after the fields

    @property
    def verb(self) -> str:
        """Empty if its fields supply the verbs."""
        return self.words.partition(" ")[0]


@dataclass(frozen=True)
class GameScreens:
    """What a game's folder supplies."""

    forms: Sequence[Form]
    due: Callable[[Sight], Seen | None]  # whom the referee is expected to speak for
    orders: Callable[[Context, Seen], Child]  # the controls for one fighter's turn
    object_attacks: Callable[[Context, Seen, Feature], Mapping[str, Proposal]]  # by their labels
    flow: Callable[[Context], Child]  # the referee's controls for the round as a whole
    columns: Sequence[str]  # headings of further cells in the roster
    cells: Callable[[Context, Seen], list[Child]]
    figures: Callable[[Seen], dict[str, list[Figure]]]  # under their headings
    outlines: Callable[[Context], list[Outline]]
    conditions: Callable[[Sight], list[str]]  # the modifier words
    rivals: Rivals
    questions: Mapping[str, str]  # a choice in mid-action, by name, in words
    answers: Mapping[str, str]  # likewise its options
    walking_verb: Callable[[Context, Seen, float], str]  # for a token dragged so many metres
    identity: Callable[[Any], str]  # the body or race, to head a fighter's sheet
    under_way: Callable[[Any], Rows]  # its healing and treatment
    reminder: Callable[[Any], str] = lambda fighter: ""  # what its sheet is waiting for
    shortcuts: Mapping[str, str] = field(default_factory=dict)  # its own keys, for the help
    plain_words: Mapping[str, str] = field(default_factory=dict)  # for a command's, in advice


def screens_of(system: str) -> GameScreens:
    """They are found by the game's name, so that nothing here lists the games."""
    module = import_module(f"rollunder.web.games.{package_of(system)}.screens")
    screens: GameScreens = module.SCREENS
    return screens


@dataclass
class Context:
    """For one picture. Picks come from the browser, so any text may be in them."""

    sight: Sight
    game: GameScreens
    picks: Mapping[str, str]
    forecast: Forecast
    adviser: Adviser
    notice: Notice | None = None

    def get(self, key: str) -> str:
        return self.picks.get(key, "")

    def one_of(self, key: str, options: Sequence[str]) -> str:
        """The first option, unless another is picked."""
        return self.get(key) if self.get(key) in options else next(iter(options), "")

    def toggle(self, key: str) -> Act:
        return pick({key: "" if self.get(key) else "on"})

    def objections(self, proposal: Proposal) -> Objections:
        return self.sight.rules.objections(proposal)

    def fighter(self, key: str) -> Seen | None:
        return self.sight.fighters.get(self.get(key))

    @cached_property
    def actor(self) -> Seen | None:
        """Whom the controls speak for."""
        if self.sight.referee:
            due = self._explorer() if self.sight.lull else self.game.due(self.sight)
            return self.fighter("actor") or due
        return next((seen for seen in self.sight.fighters.values() if seen.own), None)

    def _explorer(self) -> Seen | None:
        """The one last picked, or else one of the party."""
        able = [seen for seen in self.sight.fighters.values() if seen.standing]
        picked = [seen for seen in able if seen is self.fighter(EXPLORER)]
        able.sort(key=lambda seen: (seen.fields["unaware"], not seen.fields["player"]))
        return next(iter(picked or able), None)

    @property
    def acting(self) -> bool:
        """Whether the controls speak for someone who is still in the fight."""
        return self.actor is not None and self.actor.standing

    @property
    def asked(self) -> bool:
        """Whether an action waits for a die or a choice that this viewer can give."""
        return bool(self.sight.pending and self.sight.pending["yours"])

    @cached_property
    def target(self) -> Seen | None:
        """The one just picked, or else the actor's last, while that stands."""
        if (picked := self.fighter("target")) or self.actor is None:
            return picked
        last = self.fighter(habit(self.actor, "target"))
        return last if last and last.standing else None

    @cached_property
    def point(self) -> tuple[float, float] | None:
        """The place last clicked on the map."""
        return read_point(self.get("point")) if self.sight.mapped else None

    @cached_property
    def place(self) -> str:
        """That place as a command gives it."""
        return "" if self.point is None else "{:g},{:g}".format(*self.point)


Options = Sequence[str] | Callable[[Context, Seen], Iterable[str]]
"""What a field may put in the command. A mapping also gives the words to show for each."""


def read_point(text: str) -> tuple[float, float] | None:
    """A place as the map reports it."""
    try:
        x, y = map(float, text.split(","))
    except ValueError:
        return None
    return (x, y) if abs(x) + abs(y) < 1e6 else None


def habit(fighter: Seen, what: str) -> str:
    return f"{HABIT}{fighter.name}/{what}"


def aim_at(target: Seen) -> Act:
    """It does not name the actor, or every row and token would be resent at each turn."""
    return pick({"target": target.name, "point": ""})


def opening(dialog: str, who: Seen | None = None, **more: str) -> Act:
    """The command that it leads to closes it, or opens the one named as `back`."""
    return pick({"dialog": dialog, "who": who.name if who else "", "back": "", **more})
