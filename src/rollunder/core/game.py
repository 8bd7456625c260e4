"""What a game supplies to the rest of the program: one protocol for each kind of user."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol, TypeVar

from rollunder.core.candidate import Candidate
from rollunder.core.codec import SaveFormat
from rollunder.core.events import Told
from rollunder.core.fighter import Fighter
from rollunder.core.guess import Guess
from rollunder.core.handing_over import Thing
from rollunder.core.objection import Objection
from rollunder.core.state import State
from rollunder.core.trial import Trial
from rollunder.core.voice import ObjectionWords, Voice

S = TypeVar("S", bound=State[Any])
F = TypeVar("F", bound=Fighter)
S_contra = TypeVar("S_contra", bound=State[Any], contravariant=True)
F_contra = TypeVar("F_contra", bound=Fighter, contravariant=True)

Spec = dict[str, Any]
"""A sheet or a set-up as JSON values, in the keys of an encounter file."""

Catalog = Mapping[str, Mapping[str, Spec]]
"""Section, such as `weapons`, to folded name to entry."""

KeyPath = tuple[str | int, ...]
"""The keys and list positions that lead to one figure of a sheet."""

UNTIL_LIFTED = -1  # in place of an effect's rounds


class Action(Protocol[S_contra]):
    """Something to be done in a fight. Commands, buttons and tactics all lead to one."""

    def objections(self, state: S_contra, /) -> Sequence[Objection]:
        """The rules' reasons against it, which `anyway` waives.

        What nobody could waive raises `Illegal`. Nothing is changed or rolled.
        """

    def apply(self, state: S_contra, /) -> None: ...


class FightersAction(Action[Any], Protocol):
    """One of a game's own actions, as `Choices` lists them."""

    @property
    def actor(self) -> int: ...


class Glance(NamedTuple):
    """A fighter in one row of the terminal or the table."""

    health: int  # left before it goes out
    full_health: int
    armor: str
    ammo: dict[str, int]  # weapon name to rounds left, for those that count them
    tags: list[str]  # wounds, posture, cover, effects, injuries: a few words each
    points: dict[str, int]  # what it has left to spend, such as Moxie


class Edit(NamedTuple):
    """What `set` has changed on a sheet."""

    path: KeyPath
    to_default: bool  # the key was taken out, where otherwise a value was typed
    catalog: Catalog


class Sheets(Protocol[S, F]):
    """Makes fighters and fights from files, and files from them. For encounters and saving."""

    @property
    def name(self) -> str:
        """What an encounter file has after `system:`."""

    @property
    def title(self) -> str: ...

    @property
    def setup_schema(self) -> type[Any]:
        """A `formats.schema.Schema` for an encounter's `rules`, `conditions` and `tables`.

        Its dump includes every default, so that a saved fight outlasts a change of defaults.
        """

    @property
    def fighter_schema(self) -> type[Any]:
        """A `formats.fighter_schema.FighterSchema` for a sheet with the catalog filled in."""

    @property
    def hazard_schema(self) -> type[Any]:
        """A `formats.hazard_schema.HazardSchema` that knows its bodies, aptitudes and tests."""

    @property
    def saved(self) -> SaveFormat:
        """How its state, its fighters and what they hold are written to a file."""

    def catalog(self) -> Catalog:
        """The bundled gear and stock fighters."""

    @property
    def credit(self) -> str:
        """Where the catalog's figures come from, as printed under a listing of it."""

    def expand(self, sheet: Spec, catalog: Catalog, /) -> Spec:
        """An unchecked sheet with figures for its catalog names, so that it stands alone.

        Expanding twice changes nothing. Raises `Invalid`.
        """

    def new_state(self, setup: Spec, /) -> S:
        """A fight with nobody in it. The caller sets the common fields."""

    def new_fighter(self, state: S, index: int, spec: Spec, /) -> F:
        """Resolve a checked sheet, with its starting damage and status. Raises `Invalid`.

        The caller sets the side and position, and puts it in the state.
        """

    def carry_over(self, state: S, fighter: F, /) -> Spec:
        """Its sheet for the next fight: injuries, worn armor and spent rounds written in."""


class Flow(Protocol[S_contra, F_contra]):
    """Whose turn it is, and tactics that take it. For a running fight and the simulator."""

    def start(self, state: S_contra, /) -> None:
        """Roll initiative and give the first turn. WAITING fighters join in their round."""

    def resume(self, state: S_contra, /) -> None:
        """Before a verb that needs a turn: begin a round that is due, or play on once decided."""

    def settle(self, state: S_contra, /) -> None:
        """After every command: move the turn on if it is spent or its holder can no longer act."""

    def join(self, state: S_contra, fighter: F_contra, /) -> None:
        """A newcomer, already in `fighters`, enters a fight that is under way."""

    def swap(self, state: S_contra, one: F_contra, other: F_contra, /) -> None:
        """Exchange two places in the order."""

    def end(self, state: S_contra, /) -> None:
        """Drop whatever only makes sense during a fight. The caller sets `ended`."""

    def tactics_turn(self, state: S_contra, /) -> None:
        """Tactics take the present turn, or resolve the round if that is due.

        With the log on, what they do is checked as a typed command is.
        """

    def fight_out(self, state: S_contra, last_round: int, /) -> None:
        """Tactics play a started fight until it is decided or `last_round` is over.

        On the same dice, it gives the same result as repeating `resume`, `tactics_turn`, `settle`.
        """


class Overrides(Protocol[S_contra, F_contra]):
    """What the referee may do to a fighter, whatever the rules say. For the common verbs."""

    def hurt(self, state: S_contra, fighter: F_contra, amount: int, /) -> None:
        """Deal damage as if from one hit that has passed armor."""

    def heal(self, state: S_contra, fighter: F_contra, amount: int, /) -> None: ...

    def effect(
        self,
        state: S_contra,
        fighter: F_contra,
        name: str,
        modifier: int,
        rounds: int,
        on: str = "",
        /,
    ) -> None:
        """Lay a named modifier, replacing one so named. 0 rounds lifts it.

        It is `on` a skill or a kind of test, or else on all its tests.
        """

    def rest(self, state: S_contra, seconds: int, /) -> None: ...

    def rest_objection(self, state: S_contra, seconds: int, /) -> str:
        """Why the referee should think again, such as a player's character dying of it, or ''."""

    @property
    def setters(self) -> Mapping[str, Callable[[Any], None]]:
        """For `set KEY ...` on a changing figure: folded key to a reader of the `Command`.

        Other keys edit the sheet. The caller logs the change and then calls `review`.
        """

    def review(self, state: S_contra, fighter: F_contra, /) -> None:
        """Bring a fighter's status and place in the order into line with its figures."""

    def skill_listed(self, fighter: F_contra, typed: str, /) -> str:
        """The sheet's own name for a skill, or ''. Raises `Illegal` for an aptitude or score."""

    def restated(self, state: S_contra, fighter: F_contra, spec: Spec, edit: Edit, /) -> Spec:
        """Adjust `spec`, a sheet just edited by `set`, so that the typed figure is the one used.

        Otherwise a bonus that the rules add, such as a morph's, would be counted on top of it.
        """


class Language(Protocol):
    """The words that a game reads and writes. For commands, refusals and the log."""

    @property
    def verbs(self) -> Sequence[Any]:
        """Its `commands.verb.Verb`s."""

    @property
    def events(self) -> Mapping[str, Told]:
        """Each kind of event that its rules log, rolls included."""

    @property
    def objections(self) -> ObjectionWords:
        """The words for each code of `Objection` that its actions give."""


class Views(Protocol[S_contra, F_contra]):
    """Figures to show. For the JSON view, the terminal and the table."""

    def describe(self, state: S_contra, fighter: F_contra, /) -> dict[str, Any]:
        """Its JSON fields for a fighter: `ammo`, `skills`, `effects` and the game's own."""

    def describe_fight(self, state: S_contra, voice: Voice, /) -> dict[str, Any]:
        """Its JSON fields for the fight that this viewer may see. `stage` is a heading in words."""

    def glance(self, state: S_contra, fighter: F_contra, /) -> Glance: ...

    def things(self, fighter: F_contra, /) -> list[Thing]:
        """What it could give to another, or have looted from it."""

    def workings(self, state: S_contra, fighter: F_contra, /) -> list[tuple[str, str]]:
        """Its sheet for the referee, as label and words: each derived figure with its parts."""


class Choices(Protocol[S_contra, F_contra]):
    """What a fighter can do. For buttons, completion and rankings."""

    def conceivable(self, state: S_contra, fighter: F_contra, target: int, /) -> Sequence[Any]:
        """Every `FightersAction` that it could try on that target, or with NOBODY on no one."""

    def legal(self, state: S_contra, fighter: F_contra, target: int, /) -> Sequence[Any]:
        """Those of them to which the rules have no objection now."""

    def worth_ranking(self, state: S_contra, action: Any, /) -> bool:
        """Whether a conceivable action is an attack that belongs in a ranking by harm done."""

    def written(self, state: S_contra, action: Any, /) -> str:
        """The command, without the actor's name. Reading it gives the same action again."""


class Analysis(Flow[S_contra, F_contra], Protocol[S_contra, F_contra]):
    """For exact odds and the simulator."""

    @property
    def odds_proviso(self) -> str:
        """What its odds take for granted, to be said above them, or ''."""

    def trials(self, state: S_contra, action: Any, /) -> list[Trial]:
        """An attack made ready for working out its odds, whoever's turn it is, even before `start`.

        Targets whose fates are independent may have a trial each, which is far less work.
        Raises `Illegal` for an attack that cannot be made, or an action that is no attack.
        """

    def is_dying(self, state: S_contra, fighter: F_contra, /) -> bool:
        """Whether its injuries will kill it unless someone gives aid."""

    def give_first_aid(self, state: S_contra, friends: Sequence[F_contra], /) -> None:
        """Once a fight has ended, those of them who are up tend the others, using no supplies."""


class Searching(
    Analysis[S_contra, F_contra], Choices[S_contra, F_contra], Protocol[S_contra, F_contra]
):
    """For looking ahead, on behalf of cunning fighters and advice."""

    def has_a_say(self, state: S_contra, fighter: F_contra, /) -> bool:
        """Whether it is now to choose an action, or another after the one just applied."""

    def next_action(self, state: S_contra, fighter: F_contra, /) -> Any:
        """What its own tactics would choose. They may change the state, and roll its dice."""

    def candidates(self, state: S_contra, fighter: F_contra, may_move: bool, /) -> list[Candidate]:
        """The legal actions that may be best, with moves to a few places."""

    def see_through(self, state: S_contra, /) -> None:
        """Let an action just applied have its effect, with nobody choosing anything more."""

    def health(self, fighter: F_contra, /) -> tuple[int, int]:
        """What it has left before it goes out, and what it has when unhurt."""


class Guessing(Protocol[F_contra]):
    """For advising a player, from a fight that holds no secret."""

    @property
    def guess_proviso(self) -> str:
        """What a guess leaves out about its stand-ins, to be said beside the advice."""

    def stand_in_sheet(self, model: F_contra, other: F_contra, /) -> Spec:
        """The model's sheet, unhurt, with only what is plain to see of the other, such as size."""

    def fill_in(self, guess: Guess, /) -> None:
        """Give it the game's own fields, and renumber or clear each that refers to a fighter."""


class Game(
    Sheets[S, F],
    Overrides[S, F],
    Language,
    Views[S, F],
    Searching[S, F],
    Guessing[F],
    Protocol[S, F],
):
    """All of the above. An instance holds no state, so it can be sent to a worker process."""


# For code that works with whichever game it is given.
AnyGame = Game[Any, Any]
AnySheets = Sheets[Any, Any]
AnyFlow = Flow[Any, Any]
AnyAnalysis = Analysis[Any, Any]
AnySearching = Searching[Any, Any]


def amend_sheet(game: AnySheets, state: State[Any], fighter: Fighter, **changes: Any) -> None:
    """Change keys of a fighter's sheet, keeping all that has happened to it."""
    fighter.take_sheet(game.new_fighter(state, fighter.index, fighter.card.spec | changes))
