"""One command for several fighters, such as `Ada and Bo test fray` or `all Guard damage 1d10`."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from rollunder.commands.command import Command
from rollunder.commands.verb import Verb
from rollunder.commands.words import Token
from rollunder.core.errors import Illegal, Malformed
from rollunder.core.exposure import is_there
from rollunder.core.fighter import UP, Fighter
from rollunder.core.game import Action
from rollunder.core.names import fold, matching
from rollunder.core.objection import Objection
from rollunder.core.state import Event, State
from rollunder.core.voice import Voice
from rollunder.encounters.enlisting import family_name

Named = dict[Fighter, bool]
"""Each of several fighters, and whether it was named itself and not just taken in by `all`."""

_TESTS = ("test", "save")
# The verbs that can be given to several, and whom `all` takes in for each.
FOR_SEVERAL: dict[str, Callable[[Fighter], bool]] = {
    **dict.fromkeys(("damage", "stress", "suffer", "effect", "heal", "roll"), is_there),
    **dict.fromkeys(("fall", "burn", *_TESTS), is_there),
    **dict.fromkeys(("flee", "surrender"), Fighter.standing),
    **dict.fromkeys(("hide", "reveal", "remove"), lambda fighter: True),
}


class ForEach(NamedTuple):
    """Each fighter's own action, one after another."""

    actions: list[tuple[Fighter, Action[Any]]]
    is_test: bool
    unfit: list[Fighter]  # left out of a test

    def objections(self, state: State[Any], /) -> list[Objection]:
        return [found for _, action in self.actions for found in action.objections(state)]

    def apply(self, state: State[Any], /) -> None:
        events, passed = state.events if state.events is not None else [], []
        for fighter, action in self.actions:
            first = len(events)
            action.apply(state)
            passed.append(_has_passed(fighter, events[first:]))
        if self.is_test:
            everyone = [fighter for fighter, _ in self.actions] + self.unfit
            results = [*passed, *[None] * len(self.unfit)]
            state.tell("tested", None, targets=[one.index for one in everyone], passed=results)


def _has_passed(fighter: Fighter, events: list[Event]) -> bool:
    """The last verdict counts, as Moxie or a rival's roll may have changed the first."""
    for event in reversed(events):
        if "won" in event:
            return bool(event["won"] and event["who"] == fighter.index)
        if "success" in event and event["who"] == fighter.index:
            return bool(event["success"])
    return False


def groups_of(command: Command[Any, Any]) -> dict[str, list[Fighter]]:
    """What can follow `all`: each side, and each name that copies share."""
    groups: dict[str, list[Fighter]] = {}
    for fighter in command.roster():
        for name in dict.fromkeys((command.state.sides[fighter.side], family_name(fighter.name))):
            groups.setdefault(matching(name, groups) or name, []).append(fighter)
    return groups


def read_group(command: Command[Any, Any]) -> list[Fighter]:
    """The name after `all`, which may be a plural."""
    groups = groups_of(command)
    spellings = {f"{name}s": name for name in groups} | {name: name for name in groups}
    at, length = command.exact(list(spellings))
    if length:
        del command.tokens[:length]
        return groups[list(spellings.values())[at]]
    return list(groups.values())[command.name(list(groups), "side or fighter")]


def read_for_each(named: Named, verb: Verb, command: Command[Any, Any]) -> ForEach:
    command.referee_only("a command for several")
    if verb.word not in FOR_SEVERAL:
        others = "Several can be given a test, damage, an effect or a hazard."
        raise Malformed(f"'{verb.word}' is for one fighter at a time. {others}")
    members, unfit = _members(named, verb, command.waived)
    tokens = command.tokens
    words = [fold(token.text) for token in tokens if not token.quoted]
    if verb.word == "test" and words[-1:] != ["free"]:
        tokens = [*tokens, Token("free", False)] if tokens else tokens
    actions, refusals = [], []
    for fighter in members:
        command.named, command.tokens = fighter, list(tokens)
        try:
            actions.append((fighter, verb.read(command)))
        except Illegal as refusal:
            if words[-1:] != ["off"]:  # it is lifted from those who have it
                raise
            refusals.append(refusal)
            continue
        if command.more():
            command.reject(verb.keywords)
    if not actions:
        raise refusals[0]
    return ForEach(actions, verb.word in _TESTS, unfit)


def _members(named: Named, verb: Verb, waived: bool) -> tuple[list[Fighter], list[Fighter]]:
    """Those who are named take part, and of the rest those who can."""
    takes_in = FOR_SEVERAL[verb.word]
    members = [one for one, by_name in named.items() if by_name or takes_in(one)]
    needs_wits = verb.word == "test" and not waived
    unfit = [one for one in members if needs_wits and one.status != UP]
    if len(unfit) == len(members):
        raise Illegal(f"None of them is in a state for '{verb.word}'.")
    return [one for one in members if one not in unfit], unfit


def tested_in_words(event: Event, voice: Voice) -> str:
    seen = [
        pair for pair in zip(event["targets"], event["passed"], strict=True) if voice.sees(pair[0])
    ]
    if all(result is None for _, result in seen):
        return ""
    failed = [index for index, result in seen if result is False]
    unfit = [index for index, result in seen if result is None]
    summary = f"Failed: {voice.names(failed)}." if failed else "Nobody failed."
    return f"{summary} In no state to try: {voice.names(unfit)}." if unfit else summary
