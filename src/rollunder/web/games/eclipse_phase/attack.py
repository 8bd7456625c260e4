"""The attack that the controls describe: one from the rules' list, with what has been picked."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from rollunder.commands.command import Command
from rollunder.commands.situation import Situation
from rollunder.commands.words import Words, split
from rollunder.core.errors import Refusal
from rollunder.core.fighter import NOBODY
from rollunder.games.eclipse_phase.rules.attack import Attack
from rollunder.games.eclipse_phase.rules.declared import GRAPPLE, LOCATION, PAST_ARMOR
from rollunder.games.eclipse_phase.rules.fighter import Fighter
from rollunder.games.eclipse_phase.rules.legal import attacks_with
from rollunder.games.eclipse_phase.rules.moxie import USES
from rollunder.games.eclipse_phase.rules.obstruction import is_shot
from rollunder.games.eclipse_phase.rules.weapon import MODE_WORDS, Weapon, attacks_in, widest_spread
from rollunder.games.eclipse_phase.rules.words import RIVALS, WORDS
from rollunder.games.eclipse_phase.verbs.attacks import read_timer, referees_words, set_situation
from rollunder.games.eclipse_phase.verbs.writing import PURPOSES as WRITTEN_PURPOSES
from rollunder.web.table.context import Context, habit
from rollunder.web.table.objections import Objections
from rollunder.web.table.panels.action import situation_words
from rollunder.web.table.panels.terrain import goes_through
from rollunder.web.table.sight import Seen

_PURPOSES = WRITTEN_PURPOSES | {"grapple": GRAPPLE}
_TRICKS = ("aim", "charge", *_PURPOSES, "sawing", "once", "concentrate")  # in the chips' order


def _tricks_in(attack: Attack) -> frozenset[str]:
    return frozenset(
        trick
        for trick in _TRICKS
        if (attack.purpose == _PURPOSES[trick] if trick in _PURPOSES else getattr(attack, trick))
    )


@dataclass(frozen=True)
class PickedAttack:
    context: Context
    actor: Seen
    target: Seen | None  # None for a point on the map
    weapon: Weapon
    mode: int
    wanted: tuple[str, ...]  # the tricks picked for this attack, the latest first
    aims: bool  # by habit, whenever the rules allow it

    @property
    def _fighter(self) -> Fighter:
        fighter: Fighter = self.context.sight.in_full(self.actor)
        return fighter

    @property
    def blast(self) -> float | None:
        """Its radius, if the weapon explodes."""
        radius: float | None = self.actor.fields["weapons"][self.weapon.index]["blast"]
        return radius

    @property
    def has_second(self) -> bool:
        return attacks_in(self.mode) == 2

    @property
    def takes_several(self) -> bool:
        """By a spread, a cone or a sweep of the blade; or a blast, where no map finds them."""
        if self.weapon.explodes:
            return not self.context.sight.mapped
        return widest_spread(self.mode) > 1 or self.weapon.melee or self.weapon.cone

    def partners(self) -> list[Weapon]:
        """The weapons that could be used together with this one."""
        verb = self.weapon.verb
        if self.weapon.implicit or verb not in ("shoot", "strike"):
            return []
        others = (other for other in self._fighter.sheet.weapons if other is not self.weapon)
        return [other for other in others if other.verb == verb and not other.implicit]

    def situation_known(self) -> list[str]:
        """The switches that this viewer is offered."""
        sight = self.context.sight
        if sight.referee:
            return [*WORDS, "running", "surprised"]
        barred = referees_words(self._fighter.sheet.rules)
        return [*(w for w in WORDS if w not in barred or w in sight.conditions), "running"]

    # Tricks

    @cached_property
    def _listed(self) -> dict[frozenset[str], Attack]:
        """The rules' attacks in this mode, by their tricks. A blow may become a grapple."""
        fighter = self._fighter
        attacks = attacks_with(fighter, self.weapon, [], ())
        if self.weapon.melee:
            barehanded = attacks_with(fighter, fighter.sheet.unarmed, [], ())
            attacks += [attack for attack in barehanded if attack.purpose == GRAPPLE]
        return {_tricks_in(attack): attack for attack in attacks if attack.mode == self.mode}

    @cached_property
    def tricks(self) -> frozenset[str]:
        """Those in use. Under 'More options' the referee may pick one that a rule forbids."""
        overrules = bool(self.context.get("situation"))
        held: frozenset[str] = frozenset()
        for trick in (*self.wanted, *["aim"] * self.aims):
            if held | {trick} in self._listed:
                before = self.context.objections(self._action(held))
                after = self.context.objections(self._action(held | {trick}))
                waived = overrules and after.waivable and trick in self.wanted
                if waived or set(after.reasons) <= set(before.reasons):
                    held |= {trick}
        return held

    def tricks_offered(self) -> list[str]:
        return [t for t in _TRICKS if t in self.tricks or t in self.toggled(t).tricks]

    def toggled(self, trick: str) -> PickedAttack:
        """An attack has one purpose, so a new one replaces the old."""
        rivals = tuple(_PURPOSES) if trick in _PURPOSES else (trick,)
        kept = tuple(other for other in self.wanted if other not in rivals)
        on = trick not in self.tricks
        aims = on if trick == "aim" else self.aims
        return replace(self, wanted=(trick, *kept) if on else kept, aims=aims)

    # The action

    @cached_property
    def action(self) -> Attack:
        return self._action(self.tricks)

    @cached_property
    def misread(self) -> Objections:
        """Why the boxes and switches make no attack, if they do not: a timer of 0, say."""
        try:
            self._read_boxes(self._listed[frozenset()].copy())
        except Refusal as refusal:
            return Objections((refusal.cause,), unreadable=True)
        return Objections()

    def _action(self, tricks: frozenset[str]) -> Attack:
        context, attack = self.context, self._listed[tricks].copy()
        if self.target is None:
            attack.targets, (attack.x, attack.y) = [NOBODY], context.point or (0.0, 0.0)
        else:
            also = self._picked("also") if self.takes_several else []
            attack.name_targets(self.weapon, [self.target.index, *also])
        if attack.purpose != GRAPPLE:
            attack.others = [w.index for w in self.partners() if context.get(f"with/{w.name}")]
        if self.has_second and not attack.once:
            attack.then = self._picked("then")
        location = context.get("location").replace('"', "").strip()
        if location and attack.purpose == PAST_ARMOR:
            attack.purpose, attack.location = LOCATION, location
        attack.through = is_shot(self.weapon) and goes_through(context, self.actor, self.target)
        attack.moxie = context.one_of("moxie", ["", *USES])
        attack.running = bool(context.get("word/running"))
        attack.surprise = bool(context.get("word/surprised")) and context.sight.referee
        if not self.misread:
            self._read_boxes(attack)
        return attack

    def _picked(self, key: str) -> list[int]:
        others = (seen for seen in self.context.sight.fighters.values() if seen is not self.target)
        return [seen.index for seen in others if self.context.get(f"{key}/{seen.name}")]

    def _read_boxes(self, attack: Attack) -> None:
        """The modifier, range and timer are typed, so they are read as a command's would be."""
        context, situation = self.context, Situation(WORDS, RIVALS)
        words = situation_words(context, [word for word in self.situation_known() if word in WORDS])
        voice = context.sight.voice
        typed: Command[Any, Any] = Command(split(" ".join(words)), voice.state, seat=voice.seat)
        while typed.more():
            if not situation.read_option(typed):
                typed.reject(())
        set_situation(attack, situation, context.sight.conditions)
        if self.weapon.kind == "grenade" and context.get("timer"):
            attack.fuse = read_timer(Words(split(context.get("timer"))))


def aimed_attack(context: Context, actor: Seen, target: Seen | None) -> PickedAttack | None:
    """A blast at the place clicked on the map, if it has one, or else an attack on the target."""
    blast = picked_attack(context, actor, None) if context.point else None
    return blast or (picked_attack(context, actor, target) if target else None)


def picked_attack(
    context: Context, actor: Seen, target: Seen | None, name: str = ""
) -> PickedAttack | None:
    """With the weapon named, or else the one last used. At a point, only a blast will do."""
    carried: list[Weapon] = context.sight.in_full(actor).sheet.weapons
    weapons = {weapon.name: weapon for weapon in carried if target or weapon.explodes}
    weapon = weapons.get(name or context.one_of(habit(actor, "weapon"), list(weapons)))
    if weapon is None:
        return None
    modes = [MODE_WORDS[mode] for mode in weapon.modes]
    mode = MODE_WORDS.index(context.one_of(habit(actor, f"mode/{weapon.name}"), modes))
    wanted = tuple(dict.fromkeys(context.get("tricks").split()))
    aims = bool(context.get(habit(actor, "aim")))
    return PickedAttack(context, actor, target, weapon, mode, wanted, aims)
