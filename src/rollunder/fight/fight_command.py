"""A command at the table, and finding its actor and verb."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from rollunder.analysis.search import cunning
from rollunder.commands.command import Command
from rollunder.commands.verb import Verb
from rollunder.commands.words import Token, split
from rollunder.core.errors import Ambiguous, Malformed
from rollunder.core.game import AnyGame, Catalog, Spec
from rollunder.core.names import fold, listed, suggestion
from rollunder.core.state import State
from rollunder.core.terrain.features import Feature
from rollunder.fight.automatic import AutomaticPlay
from rollunder.fight.dice.source import DiceSource
from rollunder.fight.several import Named, read_for_each, read_group

_JOINING_WORDS = ("and", "then", "with", "to", "at", "against", "for", "anyway")
_WAYS_TO_SAY_ATTACK = ("attack", "fire", "hit", "stab", "punch")


class FightCommand(Command[Any, Any]):
    """A command with all that the common verbs need: the game, its catalog and the dice."""

    setup: Spec
    source: DiceSource

    def __init__(
        self,
        text: str,
        game: AnyGame,
        verbs: Sequence[Verb],
        state: State[Any],
        seat: Collection[int] | None,
        catalog: Callable[[], Catalog],
        features_seen: Callable[[], Iterable[Feature]],
    ) -> None:
        self.game, self.catalog, self._features_seen = game, catalog, features_seen
        self.automatic = AutomaticPlay(game)  # a running fight puts its own here
        self.think: cunning.Think = cunning.think_here  # likewise
        self.verbs = {verb.word: verb for verb in verbs}
        keywords = (word for verb in verbs for word in (verb.word, *verb.keywords))
        reserved = {fold(word) for word in (*_JOINING_WORDS, *keywords)}
        super().__init__(split(text), state, reserved, seat)

    def let_tactics_act(self) -> None:
        cunning.take_turn(self.game, self.state, self.think)

    def known_features(self) -> list[Feature]:
        if self.state.battlefield.plain:
            return []
        return [feature for feature in self._features_seen() if feature.name]

    def find_verb(self) -> Verb:
        """Takes the actor, if one is named, and the verb. A verb wins over a shortened name."""
        names = [fighter.name for fighter in self.roster()]
        several: Named = {}
        if self.ahead(self.verbs)[1] < max(self.exact(names)[1], 1):
            several = self._who(names)
        word = self.accept(*self.verbs)
        if word:
            verb = self.verbs[word]
            for_each = partial(read_for_each, several, verb)
            return replace(verb, read=for_each, needs_turn=False) if several else verb
        if not self.more():
            raise Malformed(f"What does {self.actor.name} do? 'help' lists the verbs.")
        hint = self._verb_for(self.peek()) or " 'help' lists them."
        raise Malformed(f"'{self.peek()}' is not a verb.{hint}")

    def _who(self, names: list[str]) -> Named:
        """Sets `named`. Gives them all if they are several, as in 'Ada and Bo' or 'all Guard'."""
        named: Named = {}
        parts = 0
        while not parts or self.accept("and"):
            parts += 1
            self._comma_as_and(names)
            if self._says_all(names):
                named |= {one: named.get(one, False) for one in read_group(self)}
            else:
                named[self._one(names)] = True
        self.named = next(iter(named))
        return named if parts > 1 or not all(named.values()) else {}

    def _comma_as_and(self, names: list[str]) -> None:
        """In 'Ada, Bo and Cy'. A name may hold a comma of its own."""
        for at, token in enumerate(self.tokens if not self.exact(names)[1] else ()):
            if token.quoted or fold(token.text) in (*self.verbs, "and"):
                return
            if token.text.endswith(","):
                joined = [fold(one.text) for one in self.tokens[at + 1 : at + 2]] == ["and"]
                words = [token.text[:-1]] + ([] if joined else ["and"])
                self.tokens[at : at + 1] = [Token(word, False) for word in words if word]
                return

    def _says_all(self, names: list[str]) -> bool:
        """Takes the word, unless it is a fighter's name or short for one, as in 'all shoot'."""
        if not self.ahead(["all"])[1] or self.exact(names)[1]:
            return False
        following = self.tokens[1] if len(self.tokens) > 1 else None
        before_verb = following and not following.quoted and fold(following.text) in self.verbs
        if before_verb and any(fold(name).startswith("all") for name in names):
            return False
        if before_verb:
            raise Malformed("Say all of whom, like 'all Guard' or 'all' and a side's name.")
        return bool(self.accept("all"))

    def _one(self, names: list[str]) -> Any:
        try:
            return self.fighter()
        except Ambiguous:
            raise
        except Malformed as unknown:
            raise self._neither(unknown, names) from None

    def _neither(self, unknown: Malformed, names: list[str]) -> Malformed:
        word = self.peek()
        if f"'{word}'" not in unknown.cause:  # it took more words for the name, such as 'Guard 7'
            return unknown
        if any(fold(token.text) in self.verbs for token in self.tokens[1:]):
            return unknown
        hint = self._verb_for(word, *names) or " 'help' lists the verbs."
        return Malformed(f"'{word}' is neither a verb nor a fighter.{hint}")

    def _verb_for(self, word: str, *names: str) -> str:
        if fold(word) in _WAYS_TO_SAY_ATTACK:
            verbs = [f"'{verb}'" for verb in ("shoot", "strike", "fight") if verb in self.verbs]
            return f" Did you mean {listed(verbs, 'or')}?"
        return suggestion(word, [*self.verbs, *names])

    def take_anyway(self) -> None:
        kept = [token for token in self.tokens if token.quoted or fold(token.text) != "anyway"]
        self.waived, self.tokens = len(kept) < len(self.tokens), kept
        if self.waived:
            self.referee_only("'anyway'")

    def subject(self) -> Any:
        """The fighter that a referee's verb acts on: 'Bo remove' and 'remove Bo' both work."""
        if self.named is None and self.more():
            self.named = self.fighter()
        return self.actor
