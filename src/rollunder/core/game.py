"""The one protocol that a game fulfils."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

from rollunder.core.codec import SaveFormat
from rollunder.core.fighter import Fighter
from rollunder.core.objection import Objection
from rollunder.core.state import State
from rollunder.core.trial import Trial
from rollunder.core.voice import Voice

S = TypeVar("S", bound=State[Any])
F = TypeVar("F", bound=Fighter)
S_contra = TypeVar("S_contra", bound=State[Any], contravariant=True)

Spec = dict[str, Any]
"""A sheet or a set-up as JSON values, in the keys of an encounter file."""

Catalog = Mapping[str, Mapping[str, Spec]]
"""Section, such as `weapons`, to folded name to entry."""

KeyPath = tuple[str | int, ...]
"""The keys and list positions that lead to one figure of a sheet."""

SYSTEMS = ("eclipse-phase", "battlelords")
UNTIL_LIFTED = -1  # in place of an effect's rounds


class Action(Protocol[S_contra]):
    """What text, buttons and tactics all make."""

    def objections(self, state: S_contra, /) -> Sequence[Objection | str]:
        """The rules' reasons against it, which `anyway` waives.

        What nobody could waive raises `Illegal`. Nothing is changed or rolled.
        """

    def apply(self, state: S_contra, /) -> None: ...


@dataclass(frozen=True)
class Glance:
    """A fighter in one row of the terminal or the table."""

    health: int  # left before it goes out
    full_health: int
    armor: str
    ammo: dict[str, int]  # weapon name to rounds left, for those that count them
    tags: list[str]  # wounds, posture, cover, effects, injuries: a few words each


@dataclass(frozen=True)
class Edit:
    """What `set` has changed on a sheet."""

    path: KeyPath
    to_default: bool  # the key was taken out, where otherwise a value was typed
    catalog: Catalog


class Game(Protocol[S, F]):
    """An instance holds no state, so it can be sent to a worker process."""

    @property
    def name(self) -> str:
        """As after `system:`."""

    @property
    def title(self) -> str: ...

    # Sheets

    @property
    def setup_schema(self) -> type[Any]:
        """A `files.schema.Schema` for an encounter's `rules`, `conditions` and `tables`.

        Its dump spells out every option and table, since a fight keeps it for good.
        """

    @property
    def fighter_schema(self) -> type[Any]:
        """A `files.fighter_schema.FighterSchema` for a sheet with the catalog filled in."""

    @property
    def saved(self) -> SaveFormat:
        """How its state, its fighters and what they hold are written to a file."""

    def catalog(self) -> Catalog:
        """The bundled gear and stock fighters."""

    def expand(self, sheet: Spec, catalog: Catalog) -> Spec:
        """An unchecked sheet with figures for its catalog names, so that it stands alone.

        Expanding twice changes nothing. Raises `Invalid`.
        """

    def new_state(self, setup: Spec) -> S:
        """A fight with nobody in it. The caller sets the common fields."""

    def new_fighter(self, state: S, index: int, spec: Spec) -> F:
        """Resolve a checked sheet, with its starting damage and status. Raises `Invalid`.

        The caller sets the side and position, and puts it in the state.
        """

    def carry_over(self, state: S, fighter: F) -> Spec:
        """Its sheet for the next fight: injuries, worn armor and spent rounds written in."""

    def restated(self, state: S, fighter: F, spec: Spec, edit: Edit) -> Spec:
        """The checked sheet on which a figure typed for `set`, as `spec` has it, is the total."""

    # The flow of a fight

    def start(self, state: S) -> None:
        """Roll initiative and give the first turn. WAITING fighters join in their round."""

    def resume(self, state: S) -> None:
        """Before a verb that needs a turn: begin a round that is due, or play on once decided."""

    def settle(self, state: S) -> None:
        """After every command: move the turn on if it is spent or its holder can no longer act."""

    def join(self, state: S, fighter: F) -> None:
        """A newcomer, already in `fighters`, enters a fight that is under way."""

    def swap(self, state: S, one: F, other: F) -> None:
        """Exchange two places in the order."""

    def end(self, state: S) -> None:
        """Drop whatever only makes sense during a fight. The caller sets `ended`."""

    # The referee's overrides

    def hurt(self, state: S, fighter: F, amount: int) -> None:
        """As from one hit that has passed armor."""

    def heal(self, state: S, fighter: F, amount: int) -> None: ...

    def effect(self, state: S, fighter: F, name: str, modifier: int, rounds: int) -> None:
        """Lay a named modifier on all its tests, replacing one so named. 0 rounds lifts it."""

    def rest(self, state: S, seconds: int) -> None: ...

    def rest_objection(self, state: S, seconds: int) -> str:
        """Why the referee should think again, such as a player's character dying of it, or ''."""

    @property
    def setters(self) -> Mapping[str, Callable[[Any], None]]:
        """For `set KEY ...` on a changing figure: folded key to a reader of the `Command`.

        Other keys edit the sheet. The caller logs the change and then calls `review`.
        """

    def review(self, state: S, fighter: F) -> None:
        """Bring a fighter's status and place in the order into line with its figures."""

    # Words

    @property
    def verbs(self) -> Sequence[Any]:
        """Its `language.verb.Verb`s."""

    def describe(self, state: S, fighter: F) -> dict[str, Any]:
        """Its JSON fields for a fighter: `ammo`, `skills`, `effects` and the game's own."""

    def describe_fight(self, state: S, voice: Voice) -> dict[str, Any]:
        """Its JSON fields for the fight that this viewer may see. `stage` is a heading in words."""

    def glance(self, state: S, fighter: F) -> Glance: ...

    def workings(self, state: S, fighter: F) -> list[tuple[str, str]]:
        """Its sheet for the referee, as label and words: each derived figure with its parts."""

    # Odds and tactics

    def attack_commands(self, state: S, attacker: F, target: F) -> list[str]:
        """Every weapon, mode and trick worth ranking, as commands that begin with the verb."""

    def trials(self, state: S, action: Any) -> list[Trial]:
        """An attack, whoever's turn it is, even before `start`. Raises `Illegal` for others.

        Several trials may each report on some targets, where that spares a joint state.
        """

    def tactics_turn(self, state: S) -> None:
        """Tactics take the present turn, or resolve the round if that is due.

        With the log on, what they do is checked as a typed command is.
        """

    def fight_out(self, state: S, last_round: int) -> None:
        """Tactics play a started fight until it is decided or `last_round` is over.

        It ends as `resume`, `tactics_turn` and `settle`, repeated, would on the same dice.
        """

    def rounds_fired(self, fighter: F) -> int:
        """All the ammunition that it has used in this fight."""


AnyGame = Game[Any, Any]
