"""What every fighter has, in any game."""

from __future__ import annotations

from typing import Any, Final, final

from mypy_extensions import i64, mypyc_attr

from rollunder.core.affliction import Affliction
from rollunder.core.terrain.spot import Spot

# Saved fights hold these numbers. Up to STUNNED, a fighter keeps its side in the fight.
UP: Final = 0
STUNNED: Final = 1
OUT: Final = 2
DEAD: Final = 3
FLED: Final = 4
SURRENDERED: Final = 5
WAITING: Final = 6  # arrives in a later round
REMOVED: Final = 7  # stays in the list, so that no index ever changes
STATUS_NAMES: Final = ("up", "stunned", "out", "dead", "fled", "surrendered", "waiting", "removed")

NOBODY: Final = -1  # in place of a fighter's index
UNLIMITED: Final = -1  # in place of a count of rounds

WEAKEST: Final = 0
NEAREST: Final = 1
RANDOM: Final = 2
BEST: Final = 3
_TARGETS: Final = {"weakest": WEAKEST, "nearest": NEAREST, "random": RANDOM, "best": BEST}

FIGHTER: Final = 0
GUARD: Final = 1
KEEPS_AWAY: Final = 2
NON_COMBATANT: Final = 3
ROLE_NAMES: Final = ("fighter", "guard", "keep-away", "non-combatant")

USUAL_PLAYOUTS: Final = 400  # for each decision of a cunning fighter


def refill(items: list[Any], source: list[Any]) -> None:
    """Make a list the same as another. For short ones, this is quicker than a copy."""
    if len(items) != len(source):
        items[:] = source
        return
    for at in range(i64(len(source))):
        items[at] = source[at]


@final
class Card:
    """The part of a sheet that no game's rules own. It never changes, so copies share it."""

    def __init__(self, spec: dict[str, Any]) -> None:
        self.spec = spec  # the whole sheet as authored, checked and with the catalog filled in
        self.name: str = spec["name"]
        self.player: bool = spec.get("player", False)
        self.hidden: bool = spec.get("hidden", False)
        self.open_sheet: bool = spec.get("open_sheet", False)
        self.real_dice: bool = spec.get("dice") == "real"
        self.automatic: bool = spec.get("automatic", False)
        self.flies: bool = spec.get("flies", False)
        self.arrives: i64 = spec.get("arrives", 1)
        tactics: dict[str, Any] = spec.get("tactics", {})
        self.order: str = tactics.get("order", "")
        self.target: i64 = _TARGETS[tactics.get("target", "weakest" if self.order else "best")]
        self.style: str = tactics.get("style", "sensible")
        self.at_random: bool = self.style == "random"
        self.simple: bool = self.style == "simple"
        self.sensible: bool = not (self.order or self.at_random or self.simple)
        # A game's own tactics play it as a sensible one. Only `analysis` looks ahead for it.
        self.cunning: bool = self.style == "cunning" and not self.order
        self.playouts: i64 = tactics.get("playouts", USUAL_PLAYOUTS)
        self.flee_at: i64 = tactics.get("morale", 0)  # percent of health left; 0 never flees
        role: str = tactics.get("role", "guard" if "post" in tactics else "fighter")
        post = tactics.get("post") if role == "guard" else None
        self.role: i64 = ROLE_NAMES.index(role) if self.sensible else FIGHTER
        self.post_zone: str = post if isinstance(post, str) else ""
        # The point that it guards, or else where it began. A sheet for no map has neither.
        home = post if isinstance(post, list) else spec.get("at")
        self.home = None if home is None else Spot(float(home[0]), float(home[1]))

    def loses_heart(self, health: i64, full_health: i64) -> bool:
        """Whether tactics make it flee with so little health left."""
        return self.flee_at > 0 and health * 100 <= self.flee_at * full_health


@mypyc_attr(acyclic=True)
class Fighter:
    """A game's fighter adds its own `sheet`, shared like the card, and its own changing state."""

    def __init__(self, index: i64, card: Card) -> None:
        self.index = index
        self.card = card
        self.side: i64 = 0
        self.status: i64 = UP
        self.damage: i64 = 0
        self.initiative: i64 = 0
        self.fired: i64 = 0  # all the ammunition that it has used in this fight
        self.x = 0.0
        self.y = 0.0
        self.afflictions: tuple[Affliction, ...] = ()
        self.unaware = False  # it has no turns until something wakes it
        self.height = 0.0  # metres above the ground
        # Tactics' search: the places of the map's `Floor` that it has seen, and the next one.
        self.searched = 0
        self.searching = -1

    @property
    def name(self) -> str:
        return self.card.name

    def standing(self) -> bool:
        """Up or stunned."""
        return self.status <= STUNNED

    def is_oblivious(self) -> bool:
        """Unaware, and no reinforcement on its way, so it does not keep a lull from falling."""
        return self.unaware and self.status != WAITING

    def down(self) -> bool:
        """Out or dead."""
        return self.status == OUT or self.status == DEAD

    def copy_common(self, source: Fighter) -> None:
        """For a game's `copy`."""
        self.side = source.side
        self.status = source.status
        self.damage = source.damage
        self.initiative = source.initiative
        self.fired = source.fired
        self.x = source.x
        self.y = source.y
        self.afflictions = source.afflictions
        self.unaware = source.unaware
        self.height = source.height
        self.searched = source.searched
        self.searching = source.searching

    def copy(self) -> Fighter:
        raise NotImplementedError

    def take_sheet(self, fresh: Fighter) -> None:
        """Adopt the card and sheet of a newly made fighter, keeping what has happened to this one.

        Called after `set` and after loading: rebuild here whatever is derived and not saved.
        """
        raise NotImplementedError
