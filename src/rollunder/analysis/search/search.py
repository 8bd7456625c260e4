"""One fighter's choice of action: a short list of the legal ones, and a race between them."""

from __future__ import annotations

import math
from functools import cached_property
from typing import Any

from rollunder.analysis.search.knowledge import as_remembered, in_view_of
from rollunder.analysis.search.playouts import Playouts, Record
from rollunder.core.candidate import Candidate
from rollunder.core.dice import SeededDice
from rollunder.core.fighter import NOBODY, Fighter
from rollunder.core.game import AnySearching
from rollunder.core.state import State
from rollunder.core.stream import seeded

_USUAL_FIGHTERS = 8  # a larger fight gets fewer playouts, as each takes longer
_FEWEST_PLAYOUTS = 4  # for an action in the first heat
_GLIMPSES = 16  # throws of the dice by which attacks are short-listed
_MOST_ATTACKS = 6
_WORTH_A_PLACE = 0.3  # of the best attack's harm
_DOUBT = 0.5  # standard errors by which an action must beat the usual one
_DOUBT_WHEN_SETTLED = 2.0  # the same, where every playout of the two ends alike


class Search:
    """It follows from what the team knows and the seed alone, so it repeats on any machine.

    `actions[0]` is what the fighter's own tactics would do. With no foe in sight, it is alone.
    """

    def __init__(
        self, game: AnySearching, state: State[Any], actor: int, seed: int, may_move: bool = True
    ) -> None:
        self.game, self.seed = game, seed
        self.view = in_view_of(state, state.fighters[actor])
        self.fighter: Fighter = self.view.fighters[actor]
        self.known = as_remembered(state, self.view, self.fighter)
        self.team = state.team(self.fighter.side)
        self._playouts = Playouts(game, self.known, self.team, seed)
        in_sight = not self.view.decided()
        self._candidates = game.candidates(self.view, self.fighter, may_move) if in_sight else []
        usual = _usual_action(game, state, actor, seed)
        self.actions = [usual, *(one.action for one in self._candidates)]

    @cached_property
    def short_list(self) -> list[Any]:
        """The actions to be raced, the usual one first. Only one who thinks pays for this."""
        attacks = self._best_attacks([one for one in self._candidates if one.target != NOBODY])
        others = [one.action for one in self._candidates if one.target == NOBODY]
        by_command: dict[str, Any] = {}
        for action in (self.actions[0], *attacks, *others):
            by_command.setdefault(self.game.written(self.view, action), action)
        return list(by_command.values())

    def affordable(self, playouts: int) -> int:
        """The budget for a fight of this size."""
        standing = sum(one.standing() for one in self.known.fighters)
        return playouts * _USUAL_FIGHTERS // max(standing, _USUAL_FIGHTERS)

    def best(self, playouts: int) -> int:
        """An index into `actions`. A lead that may be luck does not displace the usual action."""
        if len(self.short_list) == 1:
            return 0
        usual, *others = self._race(playouts, 2)
        rival = max(others, key=Record.mean)
        lead, error = difference(rival.scores, usual.scores)
        doubt = _DOUBT_WHEN_SETTLED if len({*rival.wins, *usual.wins}) == 1 else _DOUBT
        return self._index(rival) if lead > doubt * error else 0

    def finalists(self, playouts: int, places: int) -> list[Any]:
        if len(self.short_list) <= places:
            return self.short_list
        return [record.action for record in self._race(playouts, places)]

    def _race(self, playouts: int, places: int) -> list[Record]:
        """Successive halving: each heat shares out an equal part, and drops the worse half.

        Gives the last heat's runners. The first is the usual action, which is never dropped.
        """
        usual, *others = map(Record, self.short_list)
        heats = 1 + max(0, math.ceil(math.log2(max(len(others), 1) / (places - 1))))
        share, count = self.affordable(playouts) // heats, 0
        for heat in range(heats):
            if heat:
                kept = max(places - 1, math.ceil(len(others) / 2))
                others = sorted(others, key=Record.mean, reverse=True)[:kept]
            count += max(share // (len(others) + 1), 1 if heat else _FEWEST_PLAYOUTS)
            for record in (usual, *others):
                self._playouts.play(record, count)
        return [usual, *others]

    def _index(self, record: Record) -> int:
        return next(at for at, action in enumerate(self.actions) if action is record.action)

    def _best_attacks(self, attacks: list[Candidate]) -> list[Any]:
        """The most harmful with each weapon on each target, with every target's best first."""
        idle = self._playouts.harm(_Nothing(), _GLIMPSES) if attacks else 0.0
        best: dict[tuple[int, int], tuple[float, Candidate]] = {}
        for attack in attacks:
            harm = self._playouts.harm(attack.action, _GLIMPSES) - idle
            family = attack.target, attack.weapon
            if family not in best or harm > best[family][0]:
                best[family] = harm, attack
        ranked = sorted(best.values(), key=lambda entry: -entry[0])
        firsts: dict[int, Candidate] = {}
        for harm, attack in ranked:
            if harm > 0:
                firsts.setdefault(attack.target, attack)
        rest = [
            attack
            for harm, attack in ranked
            if harm > _WORTH_A_PLACE * max(ranked[0][0], 0) and attack not in firsts.values()
        ]
        return [attack.action for attack in [*firsts.values(), *rest][:_MOST_ATTACKS]]


class _Nothing:
    """Stands in for an action, to learn what happens anyway."""

    def apply(self, state: State[Any]) -> None:
        pass


def _usual_action(game: AnySearching, state: State[Any], actor: int, seed: int) -> Any:
    """On a copy, since tactics make notes and may draw lots."""
    scratch = state.copy()
    scratch.dice = SeededDice(seeded(seed))
    return game.next_action(scratch, scratch.fighters[actor])


def difference(ones: list[float], others: list[float]) -> tuple[float, float]:
    """The mean by which matched playouts differ, and its standard error."""
    gaps = [one - other for one, other in zip(ones, others, strict=True)]
    mean = math.fsum(gaps) / len(gaps)
    spread = math.fsum((gap - mean) * (gap - mean) for gap in gaps) / max(len(gaps) - 1, 1)
    return mean, math.sqrt(spread / len(gaps))
