"""shoot, strike, charge, grapple, throw, psi and suppress."""

from __future__ import annotations

from functools import partial

from rollunder.commands import situation
from rollunder.commands.features import read_object, read_through
from rollunder.commands.words import Words
from rollunder.core.battlefield import rounded
from rollunder.core.errors import Illegal, Malformed
from rollunder.core.fighter import NOBODY
from rollunder.core.objects import NO_FEATURE
from rollunder.games.eclipse_phase.rules import declared, moxie
from rollunder.games.eclipse_phase.rules.actions import Suppress
from rollunder.games.eclipse_phase.rules.attack import Attack
from rollunder.games.eclipse_phase.rules.objects import aim_at_object
from rollunder.games.eclipse_phase.rules.options import Rules
from rollunder.games.eclipse_phase.rules.stunts import ThrowBack
from rollunder.games.eclipse_phase.rules.weapon import AUTO, MODE_CODES, MODE_WORDS, Weapon
from rollunder.games.eclipse_phase.rules.words import RIVALS, SURROUNDINGS, WORDS
from rollunder.games.eclipse_phase.verbs import reading
from rollunder.games.eclipse_phase.verbs.reading import Command, indexes, named_weapon, slot_verb
from rollunder.games.eclipse_phase.verbs.writing import FLAGS, PURPOSES

_PURPOSES = PURPOSES | {
    "location": declared.LOCATION,
    "knock back": declared.KNOCKBACK,
    "knockdown": declared.TRIP,
}
_MODE_NAMES = (MODE_WORDS, MODE_CODES, ("single shot", "semi auto", "burst fire", "full auto"))
_MODES = {word: mode for words in _MODE_NAMES for mode, word in enumerate(words)}
_IN_TWO_WORDS = {"off hand": "offhand", "one handed": "onehanded"}
_SITUATION = (*WORDS, *situation.KEYWORDS)
_ANY_ATTACK = ("with", "and", "aim", "called", "running", "surprised", "moxie", *_SITUATION)
_CALLED = ("disarm", "location")
_AREA = ("catching", "apart")
_MELEE = (*_ANY_ATTACK, *_CALLED, "knockback", "trip", "sawing")
_SHOT = (*_ANY_ATTACK, *_CALLED, *_AREA, *MODE_WORDS, "then", "once", "concentrate", "through")
_THROW = (*_ANY_ATTACK, *_AREA, "at", "timer", "back")


def referees_words(rules: Rules) -> list[str]:
    """The modifier words that a player may not give."""
    return [*situation.favours_among(rules.modifiers), *SURROUNDINGS]


def set_situation(attack: Attack, read: situation.Situation, conditions: tuple[str, ...]) -> None:
    attack.words = read.words(conditions)
    attack.lifted = tuple(word for word in read.lifted if word not in conditions)
    attack.bonus = read.bonus
    attack.metres = declared.UNSTATED if read.metres is None else read.metres


def read_timer(words: Words) -> int:
    seconds = words.whole("the timer's seconds", 1, 60)
    words.accept("seconds", "second", "s")
    return seconds


class _Reader:
    """Reads an attack's targets, and then its options in any order."""

    def __init__(self, command: Command, verb: str) -> None:
        self.command = command
        self.verb = verb
        self.attack = Attack(command.actor.index, 0, 0, [])
        self.situation = situation.Situation(WORDS, RIVALS, referees_words(command.state.rules))
        self.weapons: list[Weapon] = []
        self.mode: int | None = None

    def read(self) -> Attack:
        self._targets()
        while self.situation.read_option(self.command) or self._option():
            pass
        if self.command.more():
            self.command.reject((*_MELEE, *_SHOT, "timer", "anyway"))
        attack = self.attack
        weapon, *others = self.weapons or [self._usual_weapon()]
        for used in (weapon, *others):
            if used.verb != self.verb:
                raise Illegal(f"The {used.name} is used with '{used.verb}'.")
        attack.weapon, attack.others = weapon.index, [other.index for other in others]
        attack.mode = weapon.modes[0] if self.mode is None else self.mode
        set_situation(attack, self.situation, self.command.state.conditions)
        attack.name_targets(weapon, attack.targets)
        named = attack.targets + attack.caught
        if len(set(named)) < len(named):
            raise Malformed("Somebody is named twice.")
        return attack

    def fits(self, weapon: Weapon) -> bool:
        return weapon.verb == self.verb

    def _targets(self) -> None:
        command, attack = self.command, self.attack
        if not command.exact([fighter.name for fighter in command.roster()])[1]:
            command.accept("at", "to", "toward")
        if point := command.point():
            attack.targets, (attack.x, attack.y) = [NOBODY], point
        elif feature := read_object(command):
            aim_at_object(command.state, attack, feature)
        else:
            attack.targets = indexes(command.fighters())

    def _usual_weapon(self) -> Weapon:
        fighter = self.command.actor
        fitting = [w for w in fighter.sheet.weapons if self.fits(w) and not w.implicit]
        fitting = [w for w in fitting if w.name not in fighter.dropped] or (
            [fighter.sheet.unarmed] if self.verb == "strike" else fitting
        )
        if self.attack.purpose == declared.GRAPPLE:
            return fighter.sheet.unarmed
        fitting = [w for w in fitting if self.mode in w.modes] or fitting
        doing = "attack a mind" if self.verb == "psi" else self.verb
        return reading.only_weapon(fighter, fitting, f"{doing} with")

    def _option(self) -> bool:
        command, attack = self.command, self.attack
        if flag := command.accept(*FLAGS):
            setattr(attack, flag, True)
        elif word := command.accept(*_MODES):
            if self.mode not in (None, _MODES[word]):
                raise Malformed("Give one fire mode.")
            self.mode = _MODES[word]
        elif word := command.accept(*_PURPOSES, "called shot"):
            self._purpose(word.removesuffix(" shot"))
        elif word := command.accept(*_IN_TWO_WORDS):
            self.situation.given.append(_IN_TWO_WORDS[word])
        elif not self.weapons and command.accept("unarmed"):
            self.weapons = [command.actor.sheet.unarmed]
        elif word := command.accept("with", "then", "catching", "moxie", "surprised"):
            self._clause(word)
        elif command.accept("apart"):
            command.referee_only("how far apart they stand")
            attack.apart = rounded(command.metres())
        elif read_through(command, attack.targets):
            attack.through = True
        elif command.accept("timer"):
            attack.fuse = read_timer(command)
        else:
            return False
        return True

    def _purpose(self, word: str) -> None:
        attack, purpose = self.attack, _PURPOSES[word]
        if word == "called" and attack.called():
            return
        refined = attack.purpose == declared.PAST_ARMOR and word in _CALLED
        if attack.purpose not in (declared.PLAIN, purpose) and not refined:
            raise Malformed(f"An attack has one purpose, so '{word}' does not fit.")
        attack.purpose = purpose
        if word == "location":
            attack.location = self.command.phrase("the location", until=(*_MELEE, *_SHOT))

    def _clause(self, word: str) -> None:
        command, attack = self.command, self.attack
        if word == "with":
            self._weapons()
        elif word == "then":
            attack.then = indexes(command.fighters())
        elif word == "catching":
            attack.caught = indexes(command.fighters())
        elif word == "moxie":
            attack.moxie = command.expect(*moxie.USES)
        else:
            command.referee_only("'surprised'")
            attack.surprise = True

    def _weapons(self) -> None:
        if self.weapons:
            raise Malformed("Name the weapons once, like 'with knife and sword'.")
        while not self.weapons or self.command.accept("and"):
            weapon = named_weapon(self.command, self.fits)
            if weapon in self.weapons:
                raise Malformed(f"The {weapon.name} is named twice.")
            self.weapons.append(weapon)


def _attack(verb: str, command: Command) -> Attack:
    return _Reader(command, verb).read()


def _charge(command: Command) -> Attack:
    attack = _attack("strike", command)
    attack.charge = True
    return attack


def _grapple(command: Command) -> Attack:
    reader = _Reader(command, "strike")
    reader.attack.purpose = declared.GRAPPLE
    return reader.read()


def _throw(command: Command) -> Attack | ThrowBack:
    if command.accept("back"):
        target = command.fighter().index if command.accept("at", "to") else NOBODY
        return ThrowBack(command.actor.index, target)
    reader = _Reader(command, "throw")
    words = [token.text.lower() for token in command.tokens]
    if "at" in words[1:] or "to" in words[1:]:
        reader.weapons = [named_weapon(command, reader.fits)]
    return reader.read()


def _suppress(command: Command) -> Suppress:
    reader = _Reader(command, "shoot")
    reader.mode = AUTO
    attack = reader.read()
    tricks = attack.aim or attack.once or attack.concentrate or attack.purpose or attack.moxie
    if attack.feature != NO_FEATURE:
        raise Malformed("Suppressive fire covers fighters, or the way toward a point.")
    if tricks or attack.then or attack.others or attack.fuse or attack.through:
        raise Malformed("Suppressive fire takes only a weapon, a range and modifiers.")
    attack.targets = attack.targets + attack.caught
    return Suppress(attack)


VERBS = (
    slot_verb(
        "NAME shoot TARGET [and TARGET ...] [then TARGET ...] [with WEAPON [and WEAPON ...]] "
        "[single | semi | burst | auto] [aim] [called | disarm | location WORDS] [concentrate] "
        "[once] [through] [catching TARGET ...] [moxie USE] [MODIFIERS]",
        "Fire. 'and' spreads an attack; 'then' directs the second.",
        partial(_attack, "shoot"),
        *_SHOT,
    ),
    slot_verb(
        "NAME strike TARGET [and TARGET ...] [with WEAPON [and WEAPON ...]] [aim] "
        "[called | disarm | location WORDS | knockback | trip] [sawing] [moxie USE] [MODIFIERS]",
        "Attack in melee.",
        partial(_attack, "strike"),
        *_MELEE,
    ),
    slot_verb(
        "NAME charge TARGET [with WEAPON] [MODIFIERS]",
        "Run in and strike, at -10 and +1d10.",
        _charge,
        *_MELEE,
    ),
    slot_verb(
        "NAME grapple TARGET [MODIFIERS]", "Take hold, with a margin of 30.", _grapple, *_ANY_ATTACK
    ),
    slot_verb(
        "NAME throw [WEAPON] at TARGET | X,Y [catching TARGET ...] [apart N] [timer SECONDS] "
        "[MODIFIERS] | throw back [at TARGET]",
        "Throw a grenade or blade, or return a live grenade.",
        _throw,
        *_THROW,
    ),
    slot_verb(
        "NAME psi TARGET [with SLEIGHT] [aim] [moxie USE] [MODIFIERS]",
        "Attack a mind.",
        partial(_attack, "psi"),
        *_ANY_ATTACK,
    ),
    slot_verb(
        "NAME suppress TARGET [and TARGET ...] | toward X,Y [with WEAPON] [MODIFIERS]",
        "Spend 20 rounds for a free attack on each who acts without cover.",
        _suppress,
        "with",
        "and",
        "toward",
        *_SITUATION,
    ),
)
