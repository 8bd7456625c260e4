"""What every fight has, in any game."""

from __future__ import annotations

from typing import Any, Final, Generic, TypeVar

from mypy_extensions import i64

from rollunder.core import limits
from rollunder.core.battlefield import Battlefield, Spot
from rollunder.core.dice import Dice
from rollunder.core.fighter import NOBODY, REMOVED, STUNNED, SURRENDERED, WAITING, Fighter
from rollunder.core.goal import PROTECT, Goal
from rollunder.core.hazard_rules import HazardRules

F = TypeVar("F", bound=Fighter)

Event = dict[str, Any]

NO_SIDE: Final = -1
SEVERAL_SIDES: Final = -2
USUAL_EARSHOT: Final = 30.0
_NO_SIGHTINGS: Final[dict[int, tuple[float, float]]] = {}
_NO_TRAIL: Final[list[tuple[int, float, float, Battlefield]]] = []
_NO_DICE: Final = Dice()
_NO_HAZARDS: Final = HazardRules()
_NO_MAP: Final = Battlefield()


class State(Generic[F]):
    """A game's state adds its own `rules`, which copies share, and its own changing fields.

    What is saved is declared in `core/saved.py` and each game's `saved.py`. Fields refer to
    fighters by index.
    """

    def __init__(self) -> None:
        self.fighters: list[F] = []
        self.sides: tuple[str, ...] = ()
        self.allies: tuple[tuple[int, ...], ...] = ()  # lists of sides that fight as one team
        self.goals: tuple[Goal, ...] = ()
        self.settled_goals: tuple[int, ...] = ()  # which are met or failed. See `goals.review`
        self.order: list[int] = []  # whoever has rolled initiative, first to act first
        self.round: i64 = 0
        self.turn: i64 = NOBODY
        self.moment: i64 = 0  # rises whenever a command that a player had in mind goes stale
        self.ended = False  # by the referee
        self.side_at_end: i64 = NO_SIDE  # what `side_left` was then
        self.tactics_held = ""  # why automatic fighters wait for the referee, if they do
        self.battlefield = _NO_MAP
        self.conditions: tuple[str, ...] = ()
        self.attacks: i64 = 0  # attack rolls made
        self.fog = False  # players are sent only what their team sees
        self.earshot = USUAL_EARSHOT
        self.has_unaware = False  # someone is unaware, or has been
        self.lulled = False  # what `lull` was when the last command ended
        self.sightings = _NO_SIGHTINGS  # see `sighting`. Copies share it only while it is empty
        self.last_look: tuple[object, list[int]] | None = None  # kept by `sight`
        self.trail = _NO_TRAIL  # while logging: who walked past which point, and the doors then
        self.hazards = _NO_HAZARDS  # the game's, which copies share
        self.dice = _NO_DICE
        self.logging = False
        self.events: list[Event] | None = None

    def copy_common(self, source: State[F]) -> None:
        """For a game's `copy`, which copies the fighters itself. A copy keeps no log."""
        self.sides = source.sides
        self.order = source.order.copy()
        self.round = source.round
        self.turn = source.turn
        self.moment = source.moment
        self.ended = source.ended
        self.side_at_end = source.side_at_end
        self.tactics_held = source.tactics_held
        self.battlefield = source.battlefield
        self.conditions = source.conditions
        self.attacks = source.attacks
        self.allies = source.allies
        self.goals = source.goals
        self.settled_goals = source.settled_goals
        self.fog = source.fog
        self.earshot = source.earshot
        self.has_unaware = source.has_unaware
        self.lulled = source.lulled
        self.sightings = source.sightings.copy() if source.sightings else _NO_SIGHTINGS
        self.hazards = source.hazards
        self.dice = source.dice

    def copy(self) -> State[F]:
        raise NotImplementedError

    def reset_to(self, source: Any) -> None:
        """Become another copy of the state that this was copied from, making little anew.

        It must have kept no log, and taken in no fighter.
        """
        raise NotImplementedError

    def when(self) -> dict[str, int]:
        """What events carry beside the round, such as the segment."""
        raise NotImplementedError

    def awaits_orders(self) -> bool:
        """Whether the one whose turn it is has yet to say what it does."""
        return self.turn != NOBODY

    def rounds_over(self) -> i64:
        """How many rounds have ended."""
        raise NotImplementedError

    def is_held(self, fighter: F) -> bool:
        """Whether it is pinned, in a game that has holds."""
        return False

    def under_way(self) -> bool:
        return self.round > 0 and not self.ended

    def present(self) -> list[F]:
        """Everyone who has not been taken off the table."""
        return [fighter for fighter in self.fighters if fighter.status != REMOVED]

    # Teams, and who is winning

    def team(self, side: i64) -> i64:
        """One number for allied sides: that of the first listed."""
        return self._first_ally(side) if self.allies else side

    def _first_ally(self, side: i64) -> i64:
        for sides in self.allies:
            if side in sides:
                return sides[0]
        return side

    def are_foes(self, one: Fighter, other: Fighter) -> bool:
        if one.side == other.side:
            return False
        return not self.allies or self._first_ally(one.side) != self._first_ally(other.side)

    def keeps_side_in(self, fighter: F) -> bool:
        return fighter.status <= STUNNED or fighter.status == WAITING

    def team_left(self, aware_only: bool) -> i64:
        """The one team with anyone standing or on the way, or NO_SIDE, or SEVERAL_SIDES.

        Goals come first: a team that has met one is all that is left, and one that has lost is not.
        """
        if self.settled_goals and (goal := self.winning_goal()) is not None:
            return self.team(goal.side)
        left: i64 = NO_SIDE
        for fighter in self.fighters:
            if fighter.side == left or not self.keeps_side_in(fighter):
                continue
            if aware_only and fighter.is_oblivious():
                continue
            if self.settled_goals and self.has_lost(fighter.side):
                continue
            team = self.team(fighter.side)
            if left != NO_SIDE and left != team:
                return SEVERAL_SIDES
            left = team
        return left

    def winning_goal(self) -> Goal | None:
        for index in self.settled_goals:
            if self.goals[index].kind != PROTECT:
                return self.goals[index]
        return None

    def has_lost(self, side: i64) -> bool:
        """Whether someone whom its team had to protect has gone down."""
        for index in self.settled_goals:
            goal = self.goals[index]
            if goal.kind == PROTECT and self.team(goal.side) == self.team(side):
                return True
        return False

    def side_left(self) -> i64:
        """As `team_left`, but of allies it is the first listed that has anyone left."""
        if (goal := self.winning_goal()) is not None:
            return goal.side
        team = self.team_left(False)
        for sides in self.allies:
            if sides[0] == team:
                left = [fighter.side for fighter in self.fighters if self.keeps_side_in(fighter)]
                for side in sides:
                    if side in left:
                        return side
        return team

    def won(self) -> bool:
        """Whether no more than one team is left, counting the unaware."""
        return self.team_left(False) != SEVERAL_SIDES

    def decided(self) -> bool:
        """Whether no turn is called for, because the fight is won or there is a lull."""
        return self.won() or (self.has_unaware and self.is_quiet())

    def prevailing(self) -> i64:
        """For a fight that tactics have played, as `team_left`. A lull is a win for the aware."""
        return self.team_left(self.has_unaware and not self.won())

    def is_quiet(self) -> bool:
        """Whether no aware foes face each other. A game adds what must be played out first."""
        return self.team_left(True) != SEVERAL_SIDES

    def lull(self) -> bool:
        """Whether the only foes left are unaware."""
        return self.has_unaware and self.under_way() and self.is_quiet() and not self.won()

    def in_turns(self) -> bool:
        """Whether deeds take actions, and moves use up a round's movement."""
        return self.under_way() and not self.lulled

    # Who sees whom

    def team_sees(self, team: i64, index: i64) -> bool:
        """For tactics: whether it is one of the team, or is unhidden and in the sight of one."""
        fighter = self.fighters[index]
        if self.team(fighter.side) == team:
            return True
        if fighter.card.hidden or fighter.status == WAITING:
            return False
        if not self.battlefield.walled:
            return True
        layout = self.battlefield.layout()
        for one in self.fighters:
            if one.standing() and self.team(one.side) == team:  # noqa: SIM102
                if layout.in_sight(one.x, one.y, fighter.x, fighter.y):
                    return True
        return False

    def last_seen(self, team: i64, index: i64) -> Spot | None:
        """Where the team last saw or heard that foe. None if it never has, or has lost track."""
        fighter, place = self.fighters[index], self.sighting(team, index)
        if self.team_sees(team, index):
            return Spot(fighter.x, fighter.y)
        return None if place is None or fighter.card.hidden else Spot(place[0], place[1])

    def sighting(self, team: i64, index: i64) -> tuple[float, float] | None:
        """The place last noted, which `awareness` keeps up wherever there are walls."""
        return self.sightings.get(team * limits.FIGHTERS + index)

    def note_sighting(self, team: i64, index: i64, x: float, y: float) -> None:
        if not self.sightings:
            self.sightings = {}
        self.sightings[team * limits.FIGHTERS + index] = (x, y)

    def lose_track(self, team: i64, index: i64) -> None:
        self.sightings.pop(team * limits.FIGHTERS + index, None)

    def lookouts(self, team: i64) -> list[F]:
        """Those through whose eyes the team's players see. A hidden friend's would betray it."""
        return [
            one
            for one in self.fighters
            if self.team(one.side) == team
            and (one.standing() or one.status == SURRENDERED)
            and (one.card.player or not one.card.hidden)
        ]

    def shows_place(self, team: i64, x: float, y: float) -> bool:
        """Whether the fog lets the team's players see what is there now."""
        if not (self.fog and self.battlefield.mapped):
            return True
        return any(self.battlefield.in_sight(one.x, one.y, x, y) for one in self.lookouts(team))

    def shows(self, team: i64, index: i64) -> bool:
        """Whether the fog lets the team's players see that fighter, who may yet be `concealed`."""
        fighter = self.fighters[index]
        return self.team(fighter.side) == team or self.shows_place(team, fighter.x, fighter.y)

    def sight(self) -> list[int]:
        """For each side, a bit for each fighter that `shows` to it. Events under fog hold this."""
        scene = [(one.x, one.y, one.side, one.status, one.card) for one in self.fighters]
        key = (scene, self.battlefield, self.sides, self.allies)
        if self.last_look is None or self.last_look[0] != key:
            teams = [int(self.team(side)) for side in range(len(self.sides))]
            bits = {team: self._bits_shown(team) for team in set(teams)}
            self.last_look = (key, [bits[team] for team in teams])
        return self.last_look[1]

    def _bits_shown(self, team: int) -> int:
        return sum([1 << index for index in range(len(self.fighters)) if self.shows(team, index)])

    def unknown_to(self, viewer: Fighter, index: int) -> bool:
        """Whether the viewer's player must not be told of that fighter now."""
        return self.concealed(index) or (self.fog and not self.shows(self.team(viewer.side), index))

    def concealed(self, index: int) -> bool:
        """Whether players must not know of that fighter: it is hidden, or has yet to arrive."""
        fighter = self.fighters[index]
        return fighter.card.hidden or fighter.status == WAITING

    def forget_unheard(self, seat: list[int]) -> None:
        """On a copy for a player's odds: drop the effects of declarations that it did not hear."""

    def forget_plans_unknown_to(self, index: int) -> None:
        """On a copy for a search: take back what foes have declared out of that one's hearing."""

    def keep_log(self) -> list[Event]:
        """Start logging, into the list returned."""
        events: list[Event] = []
        self.events = events
        self.logging = True
        self.trail = []
        return events

    def tell(self, kind: str, who: Fighter | None, **facts: Any) -> None:
        """Log an event. Hot rules test `logging` first, so as not to gather facts for nobody.

        Facts are JSON values. Other fighters are named only by index, in `whom` or `targets`,
        so that words made for a player can leave out the hidden ones. Under fog, an event with
        no `who` but a place `at` is told only to those who see that place.
        """
        if self.events is None:
            return
        event: Event = {"kind": kind, "round": self.round, **self.when(), **facts}
        if who is not None:
            event["who"] = who.index
        if self.fog:
            self._note_witnesses(event)
        self.events.append(event)

    def _note_witnesses(self, event: Event) -> None:
        event["sight"] = self.sight()
        if "who" not in event and event.get("at"):
            x, y = float(event["at"][0]), float(event["at"][1])
            teams = range(len(self.sides))
            event["witnesses"] = [team for team in teams if self.shows_place(team, x, y)]

    def amend(self, **facts: Any) -> None:
        """Add facts, such as whether it succeeded, to the last roll in the log."""
        self.amend_last("roll", **facts)

    def amend_last(self, kind: str, **facts: Any) -> None:
        for event in reversed(self.events or []):
            if event["kind"] == kind:
                event.update(facts)
                return
