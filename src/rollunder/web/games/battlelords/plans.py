"""A whole round's attack, made from what has been picked."""

from __future__ import annotations

import re
from dataclasses import dataclass

from rollunder.commands.situation import favours_among
from rollunder.commands.words import quoted, split
from rollunder.games.battlelords.attacks import approach
from rollunder.games.battlelords.rules.hand_fighting import attacks_kept
from rollunder.games.battlelords.rules.weapon import Weapon
from rollunder.web.table.context import Context, habit
from rollunder.web.table.panels.action import situation_words
from rollunder.web.table.sight import Seen, Sight

_THEN = re.compile(r' then (?=(?:[^"]*"[^"]*")*[^"]*$)')  # outside quotation marks
_ATTACKS = ("shoot", "throw", "fight", "generate")
_NOUNS = {"single": "shot", "burst": "burst", "auto": "full auto"}


@dataclass(frozen=True)
class Plan:
    """One or two steps, of which the last is an attack unless the round is spent closing in."""

    steps: tuple[str, ...]
    closing_with: str = ""  # the hand weapon that it brings into reach
    waits: bool = False  # it strikes only if the target comes into reach

    @property
    def verb(self) -> str:
        return self.steps[-1].split()[0]

    @property
    def gear(self) -> str:
        """The weapon or matrix."""
        if self.closing_with:
            return self.closing_with
        names = [token.text for token in split(self.steps[-1]) if token.quoted]
        return names[-1] if self.verb in ("shoot", "fight") else names[0]

    @property
    def label(self) -> str:
        if self.waits:
            return "Await a charge"
        words = [step.split() for step in self.steps]
        nouns = [_NOUNS[step[-1]] if step[0] == "shoot" else step[0] for step in words]
        text = f"2 {nouns[0]}s" if nouns == [nouns[0]] * 2 else ", ".join(nouns)
        return text.capitalize()

    def aimed_at(self, whom: str) -> str:
        """For a button, as in '2 bursts at Rex'."""
        if self.closing_with:
            return f"{'run to' if self.verb == 'run' else 'close on'} {whom}"
        return f"{self.label.lower()} {'by' if self.waits else 'at'} {whom}"

    def unlikeness(self, model: Plan) -> tuple[bool, ...]:
        """Least for the plan that best carries out what was picked for another fighter."""
        return (
            self.waits != model.waits,
            self.gear != model.gear,
            self.label != model.label,
            self.verb != model.verb,
            self.steps[-1].split()[-1] != model.steps[-1].split()[-1],  # the fire mode
            len(self.steps) != len(model.steps),
        )


def situations(sight: Sight) -> list[str]:
    modifiers = sight.setup["tables"]["situations"]
    barred = () if sight.referee else favours_among(modifiers)
    return [word for word in modifiers if word not in barred or word in sight.conditions]


def plans(sight: Sight, actor: Seen, target: Seen) -> list[Plan]:
    """Gear that the rules suggest nothing for is still offered, so that they can say why not."""
    found = [Plan(tuple(_THEN.split(command))) for command in sight.attacks(actor, target)]
    sheet, suggested = sight.in_full(actor).sheet, {plan.gear for plan in found}
    for weapon in sheet.weapons:
        if weapon.name not in suggested:
            found += _plain(sight, actor, target, weapon)
    return found + [
        Plan((f"generate {quoted(matrix.name)} at {target.quoted}",))
        for matrix in sheet.matrices
        if matrix.name not in suggested
    ]


def _plain(sight: Sight, actor: Seen, target: Seen, weapon: Weapon) -> list[Plan]:
    """A blow from too far away is allowed, and loses the round, so closing in comes first."""
    name, whom = quoted(weapon.name), target.quoted
    if weapon.is_gun():
        return [Plan((f"shoot {whom} with {name} single",))]
    if not weapon.is_for_hand_fighting():
        return [Plan((f"throw {name} at {whom}",))]
    fight = (f"fight {whom} with {name}",)
    steps = approach(sight.in_full(actor), weapon, whom, sight.metres(actor, target) or 0)
    return [Plan(tuple(steps), weapon.name), Plan(fight, waits=True)] if steps else [Plan(fight)]


def chosen(context: Context, actor: Seen, offered: list[Plan], gear: str = "") -> Plan:
    """As the actor last had it, or else one that uses both half actions."""
    gear = gear or context.one_of(habit(actor, "weapon"), [plan.gear for plan in offered])
    fitting = [plan for plan in offered if plan.gear == gear] or offered
    last = context.get(habit(actor, f"plan/{gear}"))
    return min(fitting, key=lambda plan: (plan.label != last, len(plan.steps) < 2))


def weapon_of(sight: Sight, actor: Seen, name: str) -> Weapon:
    weapons: list[Weapon] = sight.in_full(actor).sheet.weapons
    return next(weapon for weapon in weapons if weapon.name == name)


def blows(context: Context, actor: Seen, plan: Plan) -> list[str]:
    """'strike' or 'parry' for each attack. A group follows the picks that are on show."""
    count = attacks_kept(weapon_of(context.sight, actor, plan.gear), len(plan.steps) > 1)
    shown = context.actor or actor
    return ["parry" if context.get(habit(shown, f"parry/{n}")) else "strike" for n in range(count)]


def also_sprayed(context: Context, actor: Seen, target: Seen) -> list[Seen]:
    fighters = context.sight.fighters.values()
    return [
        s for s in fighters if context.get(f"also/{s.name}") and s is not target and s is not actor
    ]


def takes_several(context: Context, plan: Plan) -> bool:
    sprays = plan.verb == "shoot" and not plan.steps[-1].endswith("single")
    return sprays or (plan.verb == "throw" and not context.sight.mapped)


def line(context: Context, actor: Seen, target: Seen, plan: Plan) -> str:
    steps = [
        _with_options(context, actor, target, plan, step) if step.startswith(_ATTACKS) else step
        for step in plan.steps
    ]
    return f"{actor.quoted} {' then '.join(steps)}"


def _with_options(context: Context, actor: Seen, target: Seen, plan: Plan, step: str) -> str:
    if takes_several(context, plan):
        everyone = " and ".join(
            seen.quoted for seen in [target, *also_sprayed(context, actor, target)]
        )
        word = "at" if plan.verb == "throw" else "shoot"
        step = step.replace(f"{word} {target.quoted}", f"{word} {everyone}", 1)
    if plan.verb == "throw" and context.place:
        step = f"throw {quoted(plan.gear)} at {context.place}"
    words = situation_words(context, situations(context.sight))
    if plan.verb in ("shoot", "fight") and context.get("called"):
        words.append(f"called {context.get('called')}")
    if plan.verb == "fight":
        words += blows(context, actor, plan)
    return " ".join([step, *words])
