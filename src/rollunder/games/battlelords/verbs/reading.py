"""Reads the half and full actions of a declaration."""

from __future__ import annotations

from collections.abc import Callable

from rollunder.commands.command import Command
from rollunder.commands.features import read_door, read_object, read_through
from rollunder.commands.situation import Situation, favours_among
from rollunder.core.battlefield import rounded
from rollunder.core.errors import Ambiguous, Illegal, Malformed, Waivable
from rollunder.core.fighter import NOBODY
from rollunder.core.names import counted, listed
from rollunder.games.battlelords.fields import read_cover
from rollunder.games.battlelords.rules.acts import Act, Details
from rollunder.games.battlelords.rules.checks import Check, is_on_sheet, is_untrained
from rollunder.games.battlelords.rules.doors import door_act
from rollunder.games.battlelords.rules.fighter import Fighter
from rollunder.games.battlelords.rules.grenades import Throw
from rollunder.games.battlelords.rules.hand_fighting import HandFight, attacks_kept
from rollunder.games.battlelords.rules.handling import Draw, Target
from rollunder.games.battlelords.rules.matrices import Generate
from rollunder.games.battlelords.rules.modifiers import RIVALS
from rollunder.games.battlelords.rules.objections import require_target
from rollunder.games.battlelords.rules.objects import at_object
from rollunder.games.battlelords.rules.records import UNSTATED
from rollunder.games.battlelords.rules.shooting import MODES, Shoot
from rollunder.games.battlelords.rules.state import State
from rollunder.games.battlelords.rules.weapon import Weapon

Spoken = Command[State, Fighter]

ATTACK_OPTIONS = ("with", "called", "apart", "size", "cover", "concealment")
_BLOWS = ("strike", "parry", "strike,", "parry,")
_FITS: dict[type[Act], tuple[str, Callable[[Weapon], bool]]] = {
    Shoot: ("gun", Weapon.is_gun),
    Throw: ("grenade", Weapon.is_grenade),
    HandFight: ("hand weapon", Weapon.is_for_hand_fighting),
    Draw: ("weapon to draw", Weapon.must_be_drawn),
}


class Reader:
    """Reads one fighter's acts in turn. A standing order is not `aimed`: it names no target."""

    def __init__(self, command: Spoken, fighter: Fighter, *, aimed: bool = True) -> None:
        self.command = command
        self.fighter = fighter
        self.aimed = aimed
        self.held = fighter.held
        self.acts: list[Act] = []

    def shoot(self) -> Act:
        return self._on_object(Shoot, None) or self._attack(
            Shoot, self._targets(several=True), None
        )

    def fight(self) -> Act:
        on_object = self._on_object(HandFight, None)
        return on_object or self._attack(HandFight, self._targets(several=False), None)

    def _on_object(self, kind: type[Act], weapon: Weapon | None) -> Act | None:
        """The attack, if what it names is a door, window or obstacle."""
        if not self.aimed:
            return None
        if len(self.command.tokens) > 1 and self.command.state.battlefield.terrain.features:
            self.command.accept("at")
        feature = read_object(self.command)
        if feature is None:
            return None
        act = self._attack(kind, [], weapon)
        if act.details().called or act.details().through:
            raise Illegal("An attack on an object has no called part, and goes through nothing.")
        return at_object(self.command.state, self.fighter, act, feature)

    def door(self, opening: bool) -> Act:
        return door_act(read_door(self.command), opening)

    def throw(self) -> Act:
        command, weapon = self.command, None
        if command.more() and not command.ahead(("at", "with"))[1]:
            grenades = self._fitting(Throw)
            generic = not command.exact([grenade.name for grenade in grenades])[1]
            if not (generic and command.accept("grenade", "a grenade")):
                weapon = self._named_weapon(Throw)
        command.accept("at")
        if point := command.point():
            command.state.battlefield.require_places("There is no map, so throw at a fighter.")
            act = self._attack(Throw, [], weapon)
            act.details().point = list(point)
            return act
        if on_object := self._on_object(Throw, weapon):
            return on_object
        targets = self._targets(several=True)
        if len(targets) > 1 and command.state.battlefield.mapped:
            raise Malformed(
                "On a map, throw at one fighter or one point. The blast finds the rest."
            )
        return self._attack(Throw, targets, weapon)

    def generate(self) -> Act:
        command, matrices = self.command, self.fighter.sheet.matrices
        if not matrices:
            raise Illegal(f"{self.fighter.name} knows no matrix.")
        unnamed = len(matrices) == 1 and (not command.more() or command.ahead(("at", "on"))[1])
        matrix = matrices[0 if unnamed else command.name([m.name for m in matrices], "matrix")]
        if command.accept("at", "on") or matrix.harms() or not self.aimed:
            targets = self._targets(several=False, or_itself=True)
        else:
            targets = [self.fighter.index]
        details, situation = Details(), self._situation()
        while situation.read_option(command):
            continue
        set_situation(details, situation, Generate)
        return Generate(targets[0] if targets else NOBODY, matrix.index, details)

    def _attack(self, kind: type[Act], targets: list[int], weapon: Weapon | None) -> Act:
        command, details, situation = self.command, Details(), self._situation()
        details.others = tuple(targets[1:])
        modes: list[str] = []
        blows: list[str] = []
        while True:
            if kind is Shoot and (mode := command.accept(*MODES, "full auto")):
                modes.append(mode.removeprefix("full "))
            elif kind is HandFight and (blow := command.accept(*_BLOWS)):
                blows.append(blow.removesuffix(","))
            elif kind is Shoot and read_through(command, [] if self.acts else targets):
                details.through = True
            elif command.accept("with"):
                weapon = self._named_weapon(kind)
            elif not (self._read_detail(details) or situation.read_option(command)):
                break
        if len(set(modes)) > 1:
            raise Malformed(f"Give one fire mode, not {listed(dict.fromkeys(modes))}.")
        weapon = weapon or self._only_weapon(kind)
        situation.words(command.state.conditions)  # refuses words that clash with a condition
        set_situation(details, situation, kind)
        if kind is HandFight:
            details.parries = self._parries(weapon, blows)
        target = targets[0] if targets else NOBODY
        if modes:
            return Shoot(target, weapon.index, details, MODES.index(modes[0]))
        return kind(target, weapon.index, details)

    def _read_detail(self, details: Details) -> bool:
        command = self.command
        word = command.accept(*ATTACK_OPTIONS[1:])
        if word == "called":
            details.called = command.expect(*command.state.rules.called_shots)
        elif word:
            command.referee_only(f"'{word}' on an attack")
            if word == "apart":
                details.apart = rounded(command.metres())
            elif word == "size":
                classes = len(command.state.rules.size_modifiers)
                details.size = command.whole("the size class", 1, classes)
            else:
                setattr(details, word, read_percent(command))
        return bool(word)

    def _situation(self) -> Situation:
        modifiers = self.command.state.rules.situations
        return Situation(list(modifiers), RIVALS, favours_among(modifiers))

    def _parries(self, weapon: Weapon, blows: list[str]) -> tuple[int, ...]:
        """Attacks that are not listed are strikes."""
        attacks = attacks_kept(weapon, bool(self.acts))
        if len(blows) > attacks:
            have = f"{counted(attacks, 'attack')} with {weapon.name}"
            when = "after segment 1" if self.acts else "a round"
            raise Illegal(f"{self.fighter.name} has {have} {when}, not {len(blows)}.")
        return tuple(at for at, blow in enumerate(blows) if blow == "parry")

    def _targets(self, *, several: bool, or_itself: bool = False) -> list[int]:
        if not self.aimed:
            return []
        command = self.command
        command.accept("at")
        named = command.fighters() if several else [command.fighter()]
        for target in named:
            require_target(self.fighter, target, or_itself)
        return [target.index for target in named]

    def _fitting(self, kind: type[Act]) -> list[Weapon]:
        what, fits = _FITS[kind]
        weapons = [weapon for weapon in self.fighter.sheet.weapons if fits(weapon)]
        if not weapons:
            raise Illegal(f"{self.fighter.name} has no {what}.")
        return weapons

    def _named_weapon(self, kind: type[Act]) -> Weapon:
        weapons = self._fitting(kind)
        return weapons[self.command.name([weapon.name for weapon in weapons], _FITS[kind][0])]

    def _only_weapon(self, kind: type[Act]) -> Weapon:
        """The one in hand, or else the only one that fits. Bare hands are the last resort."""
        weapons = self._fitting(kind)
        in_hand = [weapon for weapon in weapons if weapon.index == self.held]
        if kind is Draw:
            weapons = [weapon for weapon in weapons if weapon not in in_hand] or weapons
        elif in_hand:
            return in_hand[0]
        on_sheet = len(self.fighter.card.spec.get("weapons", ()))
        weapons = [weapon for weapon in weapons if weapon.index < on_sheet] or weapons
        if len(weapons) > 1:
            raise Ambiguous(f"Say which: {listed((weapon.name for weapon in weapons), 'or')}.")
        return weapons[0]

    def _weapon_if_named(self, kind: type[Act]) -> Weapon:
        self.command.accept("with")
        return self._named_weapon(kind) if self._act_goes_on() else self._only_weapon(kind)

    def _act_goes_on(self) -> bool:
        return self.command.more() and not self.command.ahead(["then"])[1]

    def draw(self) -> Act:
        self.held = self._weapon_if_named(Draw).index
        return Draw(item=self.held)

    def ready(self, kind: type[Act]) -> Act:
        return kind(item=self._weapon_if_named(Shoot).index)

    def target(self) -> Act:
        return Target(self._targets(several=False)[0])

    def move(self, kind: type[Act]) -> Act:
        command, details, leader = self.command, Details(), NOBODY
        if command.accept("to", "toward"):
            if point := command.point():
                details.point = list(point)
            else:
                leader = self._targets(several=False)[0]
        elif command.state.battlefield.mapped:
            command.reject(["to"])
        elif command.peek()[:1].isdigit():
            details.metres = rounded(command.metres())
        if command.accept("cover"):
            details.cover = read_percent(command)
        return kind(leader, stated=details)

    def tend(self, kind: type[Act]) -> Act:
        if self._act_goes_on():
            return kind(self._targets(several=False, or_itself=True)[0])
        return kind(self.fighter.index)

    def test(self) -> Act:
        command, details, rival = self.command, Details(), NOBODY
        details.skill, details.bonus, meant = self._checked("a skill")
        if command.accept("against"):
            rival = self._targets(several=False)[0]
            other = command.state.fighters[rival]
            details.rival_skill, details.rival_bonus, meant_too = self._checked("the other's skill")
            if command.voice.owns(rival):  # a player is told nothing of a rival's sheet
                meant = meant or is_on_sheet(other, details.skill)
                if not (meant_too or is_on_sheet(self.fighter, details.rival_skill)):
                    self._require_listed(other, details.rival_skill)
        if not meant:
            self._require_listed(self.fighter, details.skill)
        return Check(rival, stated=details)

    def _checked(self, what: str) -> tuple[str, int, bool]:
        """What is checked, its modifier, and whether it is said to be untrained."""
        command = self.command
        word = command.phrase(what, ("against", "free", "then", "untrained"))
        untrained, bonus = command.accept("untrained"), self._bonus()
        return word, bonus, bool(command.accept("untrained") or untrained)

    def _require_listed(self, fighter: Fighter, word: str) -> None:
        """In a contest, a skill that either of the two has is no slip."""
        allowed = self.command.waived or self.command.already_allowed
        if not allowed and is_untrained(fighter, word):
            cause = f"{fighter.name} has no skill, score or save called '{word}'."
            raise Waivable(f"{cause} To roll it at level 0, say '{word} untrained'.")

    def _bonus(self) -> int:
        bonus = self.command.signed()
        if bonus is not None:
            self.command.referee_only("a modifier as a number")
        return bonus or 0


def set_situation(details: Details, situation: Situation, kind: type[Act]) -> None:
    """Note an attack's range and modifiers. A matrix has no attack roll, so takes only a range."""
    details.metres = UNSTATED if situation.metres is None else situation.metres
    if kind is not Generate:
        details.bonus = situation.bonus
        details.words, details.lifted = tuple(situation.given), tuple(situation.lifted)


def read_percent(command: Spoken) -> int:
    percent = read_cover(command.take("a percentage"))
    if command.peek() == "%":
        command.take("%")
    return percent


ReadAct = Callable[[Reader], Act]
