"""The ways to spend a round attacking one target, and how the picks make one a declaration."""

from __future__ import annotations

from dataclasses import dataclass
from typing import cast

from rollunder.commands.command import Command
from rollunder.commands.situation import Situation, favours_among
from rollunder.commands.words import split
from rollunder.core.errors import Malformed
from rollunder.core.fighter import NOBODY
from rollunder.core.terrain.features import Feature
from rollunder.games.battlelords.rules import legal
from rollunder.games.battlelords.rules.actions import Action, action_of
from rollunder.games.battlelords.rules.acts import Act
from rollunder.games.battlelords.rules.grenades import Throw
from rollunder.games.battlelords.rules.hand_fighting import HandFight, attacks_kept
from rollunder.games.battlelords.rules.handling import Draw
from rollunder.games.battlelords.rules.matrices import Generate
from rollunder.games.battlelords.rules.modifiers import RIVALS
from rollunder.games.battlelords.rules.movement import Run
from rollunder.games.battlelords.rules.objects import at_object
from rollunder.games.battlelords.rules.shooting import AUTO, BURST, SINGLE, Shoot
from rollunder.games.battlelords.rules.state import State
from rollunder.games.battlelords.verbs.reading import Spoken, set_situation
from rollunder.web.table.context import Context, habit
from rollunder.web.table.panels.action import situation_words
from rollunder.web.table.panels.terrain import goes_through
from rollunder.web.table.sight import Seen, Sight

_SHOTS = {SINGLE: "shot", BURST: "burst", AUTO: "full auto"}


@dataclass(frozen=True, eq=False)
class AttackChoice:
    """A round's acts, as the rules list them. The last is the attack, unless it only closes in."""

    gear: str  # the name of the weapon or matrix
    acts: list[Act]
    awaits_charge: bool = False  # it strikes only if the target comes into reach

    @property
    def last(self) -> Act:
        return self.acts[-1]

    @property
    def closes_in(self) -> bool:
        return not self.last.is_attack()

    @property
    def out_of_reach(self) -> bool:
        return self.closes_in or self.awaits_charge

    @property
    def label(self) -> str:
        """Such as '2 bursts' or 'Draw, shot'."""
        if self.awaits_charge:
            return "Await a charge"
        nouns = [_noun(act) for act in self.acts]
        text = f"2 {nouns[0]}s" if nouns == [nouns[0]] * 2 else ", ".join(nouns)
        return text.capitalize()

    def aimed_at(self, whom: str) -> str:
        """For a button, as in '2 bursts at Rex'."""
        if self.closes_in:
            return f"{'run to' if isinstance(self.last, Run) else 'close on'} {whom}"
        if self.awaits_charge:
            return f"await a charge by {whom}"
        return f"{self.label.lower()} {'' if isinstance(self.last, HandFight) else 'at '}{whom}"

    def differences(self, model: AttackChoice) -> tuple[bool, ...]:
        """How it differs from another fighter's choice, with what matters most first."""
        return (
            self.awaits_charge != model.awaits_charge,
            self.gear != model.gear,
            self.label != model.label,
            self.last.verb != model.last.verb,
            _noun(self.last) != _noun(model.last),
            len(self.acts) != len(model.acts),
        )


def state_of(sight: Sight) -> State:
    """The fight as the rules hold it."""
    return cast(State, sight.voice.state)


def _noun(act: Act) -> str:
    return _SHOTS[act.mode] if isinstance(act, Shoot) else act.verb


def offered(context: Context, actor: Seen, target: Seen) -> list[AttackChoice]:
    """Gear that cannot be used now comes last, and is still offered so the rules can say why."""
    state = state_of(context.sight)
    fighter, foe = context.sight.in_full(actor), state.fighters[target.index]
    by_gear = []
    for weapon in fighter.sheet.weapons:
        closing = legal.approach(state, fighter, weapon, foe)
        rounds = legal.rounds_with(state, fighter, weapon, foe)
        attacks = [AttackChoice(weapon.name, acts, bool(closing)) for acts in rounds]
        by_gear.append([AttackChoice(weapon.name, closing), *attacks] if closing else attacks)
    for matrix in sorted(fighter.sheet.matrices, key=lambda matrix: not matrix.harms()):
        by_gear.append([AttackChoice(matrix.name, [Generate(target.index, matrix.index)])])

    def cannot_attack(choice: AttackChoice) -> bool:
        only_helps = isinstance(choice.last, Generate) and not choice.last.harms(fighter)
        if only_helps or choice.out_of_reach:
            return True
        return bool(context.objections(action_for(context, actor, choice.acts)))

    by_gear.sort(key=lambda choices: cannot_attack(choices[0]))
    return [choice for choices in by_gear for choice in choices]


def chosen(
    context: Context, actor: Seen, choices: list[AttackChoice], gear: str = ""
) -> AttackChoice:
    """The one that the actor last picked for that gear, or else one that uses both half actions."""
    gear = gear or context.one_of(habit(actor, "weapon"), [choice.gear for choice in choices])
    last_picked = context.get(habit(actor, f"round/{gear}"))
    return min(
        (choice for choice in choices if choice.gear == gear),
        key=lambda choice: (choice.label != last_picked, len(choice.acts) < 2),
    )


def modifier_words(sight: Sight) -> list[str]:
    """Those that this viewer is shown. A player cannot give one that makes a roll easier."""
    modifiers = sight.setup["tables"]["situations"]
    barred = () if sight.referee else favours_among(modifiers)
    return [word for word in modifiers if word not in barred or word in sight.conditions]


def picked_situation(context: Context) -> Situation:
    """Raises a `Refusal` if the switches clash, or a box holds what no command could."""
    known = modifier_words(context.sight)
    situation, line = Situation(known, RIVALS), " ".join(situation_words(context, known))
    typed: Spoken = Command(split(line), state_of(context.sight))
    while typed.more():
        if not situation.read_option(typed):
            raise Malformed("The modifier should be a whole number, and the range in metres.")
    situation.words(context.sight.conditions)
    return situation


def parries(context: Context, actor: Seen, choice: AttackChoice) -> list[bool]:
    """Whether each hand attack is a parry. A group follows the picks of the fighter on show."""
    weapon = context.sight.in_full(actor).sheet.weapons[choice.last.item]
    count, shown = attacks_kept(weapon, len(choice.acts) > 1), context.actor or actor
    return [bool(context.get(habit(shown, f"parry/{n}"))) for n in range(count)]


def takes_several_targets(context: Context, act: Act) -> bool:
    if isinstance(act, Shoot):
        return act.mode != SINGLE
    return isinstance(act, Throw) and not context.sight.mapped


def declaration(context: Context, actor: Seen, choice: AttackChoice) -> Action:
    """The choice with all else that is picked: more targets, modifiers, a called part, parries."""
    acts = [
        _as_picked(context, actor, choice, act) if act.is_attack() else act for act in choice.acts
    ]
    return action_for(context, actor, acts)


def action_for(context: Context, actor: Seen, acts: list[Act]) -> Action:
    sight = context.sight
    return action_of(state_of(sight), sight.in_full(actor), acts, by_player=not sight.referee)


def object_attacks(context: Context, actor: Seen, feature: Feature) -> dict[str, Action]:
    """A whole round with each weapon, in each of its modes."""
    state, fighter = state_of(context.sight), context.sight.in_full(actor)
    found: dict[str, Action] = {}
    for weapon in fighter.sheet.weapons:
        for act in legal.single_acts(fighter, NOBODY):
            if not isinstance(act, Shoot | Throw | HandFight) or act.item != weapon.index:
                continue
            aimed = at_object(state, fighter, act, feature)
            acts = [aimed, aimed] if isinstance(act, Shoot) and act.is_half() else [aimed]
            if fighter.must_draw(weapon.index):
                acts = [Draw(item=weapon.index), aimed]
            if isinstance(act, Shoot) and not (act.suits_the_gun(fighter) and _fits(acts)):
                continue
            label = f"{AttackChoice(weapon.name, acts).label} at {feature.name}, {weapon.name}"
            found[label] = action_for(context, actor, acts)
    return found


def _fits(acts: list[Act]) -> bool:
    return len(acts) == 1 or acts[-1].is_half()


def to_the_point(context: Context, act: Act) -> Act:
    """That move or throw, aimed at the place last clicked on the map."""
    details = act.details().copy()
    details.point = list(context.point or ())
    return act.remade(NOBODY, details)


def _as_picked(context: Context, actor: Seen, choice: AttackChoice, act: Act) -> Act:
    details = act.details().copy()
    set_situation(details, picked_situation(context), type(act))
    if takes_several_targets(context, act):
        details.others = tuple(
            seen.index
            for seen in context.sight.fighters.values()
            if context.get(f"also/{seen.name}") and seen.index not in (actor.index, act.target)
        )
    if isinstance(act, Shoot):
        target = context.sight.fighters.get(context.sight.voice.name(act.target))
        details.through = goes_through(context, actor, target)
    if takes_called_part(act):
        parts = context.sight.setup["tables"]["called_shots"]
        details.called = context.one_of("called", ["", *parts])
    if isinstance(act, HandFight):
        details.parries = tuple(n for n, on in enumerate(parries(context, actor, choice)) if on)
    act = act.remade(act.target, details)
    return to_the_point(context, act) if isinstance(act, Throw) and context.point else act


def takes_called_part(act: Act) -> bool:
    return isinstance(act, Shoot | HandFight)
