"""The words of one command, with the fight that gives its names their meaning."""

from __future__ import annotations

from collections.abc import Collection
from typing import Generic

from rollunder.commands.words import Token, Words
from rollunder.core.errors import Illegal, Malformed
from rollunder.core.fighter import NOBODY
from rollunder.core.game import F, S
from rollunder.core.terrain.features import Feature
from rollunder.core.voice import Voice


class Command(Words, Generic[S, F]):
    """A verb reads what follows it. Words that it leaves are refused by the caller."""

    def __init__(
        self,
        tokens: list[Token],
        state: S,
        reserved: Collection[str] = (),
        seat: Collection[int] | None = None,
    ) -> None:
        super().__init__(tokens, reserved)
        self.state = state
        self.voice = Voice(state, seat)
        self.named: F | None = None  # the fighter named before the verb
        self.waived = False  # it holds `anyway`
        self.already_allowed = False  # by a release that let players do more

    @property
    def by_player(self) -> bool:
        """Whether it is held to what a player may do."""
        return not (self.voice.referee or self.already_allowed)

    def referee_only(self, what: str) -> None:
        if self.by_player:
            raise Illegal(f"Only the referee can give {what}.")

    def let_tactics_act(self) -> None:
        """They take the present turn. Unlike the game's own, they look ahead for the cunning."""
        raise NotImplementedError

    def must_know(self, fighter: F) -> None:
        """For a deed whose very refusal, such as 'Rex is unhurt', would tell a closed figure."""
        if self.by_player and not self.voice.knows(fighter.index):
            raise Illegal(f"Ask the referee to do that for {fighter.name}.")

    @property
    def actor(self) -> F:
        """The one named, or else the one whose turn it is."""
        if self.named is not None:
            return self.named
        if self.state.turn == NOBODY:
            if not self.state.round:
                raise Malformed("The fight has not begun: say 'start', or name who does this.")
            raise Malformed("It is nobody's turn, so name who does this.")
        actor: F = self.state.fighters[self.state.turn]
        return actor

    def roster(self) -> list[F]:
        """Those whom the speaker can name."""
        return [fighter for fighter in self.state.present() if self.voice.sees(fighter.index)]

    def known_features(self) -> list[Feature]:
        """The doors, windows, obstacles and walls that the speaker can name."""
        battlefield = self.state.battlefield
        return [] if battlefield.plain else [f for f in battlefield.terrain.features if f.name]

    def fighter(self) -> F:
        roster = self.roster()
        return roster[self.name([fighter.name for fighter in roster], "fighter")]

    def fighters(self) -> list[F]:
        """`Bo and Cy`."""
        found = [self.fighter()]
        while self.accept("and"):
            another = self.fighter()
            if another in found:
                raise Malformed(f"{another.name} is named twice.")
            found.append(another)
        return found
