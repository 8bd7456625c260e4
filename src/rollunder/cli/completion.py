"""What may come next in a line that is being typed."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from rollunder.cli.help import OWN_SUMMARIES, OWN_WORDS
from rollunder.cli.legal_words import allowed_after, legal_verbs, usable
from rollunder.commands.features import known_doors
from rollunder.commands.verb import Verb
from rollunder.commands.words import quoted
from rollunder.core.errors import Refusal
from rollunder.core.goal import KINDS
from rollunder.core.hazard_rules import KINDS_OF_TEST
from rollunder.core.names import fold
from rollunder.core.objects import range_to
from rollunder.core.terrain.features import CLOSED, KIND_NAMES, LOCKED, OPEN, Feature
from rollunder.encounters.goals import GoalsSchema
from rollunder.fight.fight import Fight
from rollunder.fight.fight_command import FightCommand
from rollunder.fight.several import groups_of
from rollunder.fight.verbs.goals import subjects
from rollunder.fight.verbs.harms import ARMORS, hazard_names
from rollunder.fight.verbs.overrides import OF_THE_FIGHT, settable
from rollunder.fight.verbs.terrain import FEATURE_CHANGES

Offers = dict[str, str]
"""Each word or name, with a note on it."""

_LONGEST_NAME = 5  # in words
_BEFORE_A_FIGHTER = ("and", "at", "to", "against")
_AT_OBJECTS = ("shoot", "strike", "fight", "throw")
_CARRIED = {"WEAPON": "weapons", "GUN": "weapons", "GRENADE": "weapons", "MATRIX": "matrices"}


def completions(fight: Fight, text: str) -> Iterator[tuple[str, int, str]]:
    """Each word, how many typed characters it replaces, and a note."""
    starts = [word.start() for word in re.finditer(r"\S+", text)][-_LONGEST_NAME:]
    if not text or text[-1].isspace():
        starts.append(len(text))
    for start in starts:  # the earliest first, since a name of several words may be under way
        typed = text[start:]
        begun = fold(typed.lstrip('"')) + (" " if typed[-1:].isspace() else "")
        offers = _offers(fight, text[:start])
        fitting = [word for word in offers if fold(word.strip('"')).startswith(begun)]
        if fitting:
            yield from ((word, len(typed), offers[word]) for word in fitting)
            return


def _offers(fight: Fight, before: str) -> Offers:
    first, *rest = before.split(None, 1) or [""]
    if fight.need is not None and not first:
        return dict.fromkeys([*(fight.need.options or ["auto"]), "cancel"], "")
    with suppress(Refusal):
        if fold(first) == "odds":
            return _in_command(fight, "".join(rest))
        if fold(first) in OWN_WORDS:
            return {} if rest else _after_own_word(fight, fold(first))
        return _in_command(fight, before) | ({} if first else OWN_SUMMARIES)
    return {}


def _after_own_word(fight: Fight, word: str) -> Offers:
    if word == "help":
        return _verbs(fight, None, named=False) | OWN_SUMMARIES
    return _fighters(fight.command("")) if word == "show" else {}


def _in_command(fight: Fight, before: str) -> Offers:
    command = fight.command(before)
    if not command.more():
        return _fighters(command) | _verbs(fight, _actor(command), named=False)
    try:
        verb = command.find_verb()
    except Refusal:
        last = fold(before).split()[-1:]
        if last == ["all"]:
            return {_written(command, name): "" for name in groups_of(command)}
        if last == ["and"]:
            return _fighters(command)
        lacks_verb = command.named is not None and not command.more()
        return _verbs(fight, command.named, named=True) if lacks_verb else {}
    words = [fold(token.text) for token in command.tokens]
    if "then" in words and "then ..." in verb.grammar:  # a second action, with its own verb
        del command.tokens[: words.index("then") + 1]
        word = command.accept(*command.verbs)
        if not word:
            return {other.word: other.summary for other in fight.game.verbs if other.has_actor}
        verb = command.verbs[word]
    return _after_verb(fight, before, command, verb)


def _after_verb(fight: Fight, before: str, command: FightCommand, verb: Verb) -> Offers:
    actor = _actor(command)
    if verb.word == "set":
        return _after_set(command, actor)
    words = [fold(verb.word), *(fold(token.text) for token in command.tokens)]
    last = words[-1] if command.more() else ""
    wanted = _placeholder(verb, "with" if last == "and" and "with" in words else words[-1])
    if "HAZARD" in wanted:
        return dict.fromkeys(hazard_names(command), "")
    if (verb.word, last) == ("damage", "against"):
        return dict.fromkeys(ARMORS, "")
    if "KIND" in wanted and actor:
        return dict.fromkeys(command.game.describe(command.state, actor).get("saves", ()), "")
    if "SKILL" in wanted and actor:
        skills = command.game.describe(command.state, actor)["skills"]
        tests = dict.fromkeys(KINDS_OF_TEST if last == "on" else (), "")
        return {skill: str(figure) for skill, figure in skills.items()} | tests
    if actor and (kinds := wanted & _CARRIED.keys()):
        return _carried(fight, command, verb, _CARRIED[min(kinds)])
    if actor and last == "with" and not wanted:
        return _carried(fight, command, verb, "weapons")
    if "SIDE" in wanted:
        return dict.fromkeys(command.state.sides, "")
    if "DOOR" in wanted:
        return _features(command, known_doors(command), actor)
    if wanted & {"TARGET", "FIGHTER"} or last in _BEFORE_A_FIGHTER:
        breakable = [one for one in command.known_features() if one.durability >= 0]
        takes_objects = verb.word in _AT_OBJECTS and last != "and"
        return _fighters(command, actor) | _features(command, breakable * takes_objects, actor)
    of_the_game = verb in fight.game.verbs
    keywords = allowed_after(fight, before, verb.keywords) if of_the_game else verb.keywords
    anyway = {"anyway": "Overrule a rule's refusal."} if last and verb.needs_turn else {}
    return dict.fromkeys(keywords, "") | anyway


def _after_set(command: FightCommand, actor: Any) -> Offers:
    if not command.more():
        of_the_fight = dict.fromkeys(OF_THE_FIGHT if command.named is None else (), "")
        return dict.fromkeys(settable(command) if actor else (), "") | of_the_fight
    if command.named is None and command.accept("goal"):
        return _after_goal(command)
    key = command.accept("door", "feature")
    if not key:
        return {}
    features = known_doors(command) if key == "door" else command.known_features()
    if not command.more():
        return _features(command, features, None)
    if command.exact([feature.name for feature in features])[1] < len(command.tokens):
        return {}
    return dict.fromkeys((OPEN, CLOSED, LOCKED) if key == "door" else FEATURE_CHANGES, "")


def _after_goal(command: FightCommand) -> Offers:
    state, none = command.state, {"none": "Take away."}
    if not command.more():
        return {_written(command, side): "" for side in state.sides} | none
    side = command.name(list(state.sides), "side")
    if not command.more():
        return {kind: GoalsSchema.model_fields[kind].description or "" for kind in KINDS} | none
    kind = command.expect(*KINDS)
    names = [] if command.more() else subjects(state, kind, side)
    return {_written(command, name): "" for name in names} | ({} if command.more() else none)


def _features(command: FightCommand, features: list[Feature], actor: Any) -> Offers:
    """For an actor, the nearest come first."""
    if actor is not None:
        features = sorted(features, key=lambda one: range_to(command.state.battlefield, one, actor))
    return {_written(command, one.name): KIND_NAMES[one.kind] for one in features}


def _placeholder(verb: Verb, word: str) -> set[str]:
    """What the verb's grammar puts after that word, such as 'WEAPON' after 'with'."""
    following = r"[\]\s]+[\[(]?((?:[A-Z,]+(?: \| )?)+)"
    found = re.search(rf"\b{re.escape(word)}{following}", verb.grammar.replace("-", " "))
    return set(found[1].split()) if found else set()


def _actor(command: FightCommand) -> Any:
    with suppress(Refusal):
        return command.actor
    return None


def _verbs(fight: Fight, actor: Any, *, named: bool) -> Offers:
    """The verbs to offer. Those that the actor can use now come first."""
    legal = legal_verbs(fight, actor) if actor else set()
    verbs = sorted(fight.verbs, key=lambda verb: fold(verb.word) not in legal)
    return {verb.word: verb.summary for verb in verbs if verb.has_actor or not named}


def _fighters(command: FightCommand, actor: Any = None) -> Offers:
    """For an actor, its enemies who are still standing come first."""
    others = [fighter for fighter in command.roster() if fighter is not actor]
    if actor is not None:
        are_foes = command.state.are_foes
        others.sort(key=lambda other: (not other.standing(), not are_foes(actor, other)))
    return {_written(command, other.name): command.state.sides[other.side] for other in others}


def _carried(fight: Fight, command: FightCommand, verb: Verb, key: str) -> Offers:
    """Of the weapons or the like under that key of the actor's sheet, those that suit the verb."""
    actor, target = command.actor, None
    with suppress(Refusal):
        target = command.fighter()
    notes = {item["name"]: str(item.get("damage", "")) for item in actor.card.spec.get(key, ())}
    return {name: notes[name] for name in usable(fight, actor, verb.word, target, list(notes))}


def _written(command: FightCommand, name: str) -> str:
    awkward = "#" in name or any(word in command.reserved for word in fold(name).split())
    return quoted(name) if awkward else name
