"""How hazards meet a Battlelords fighter. `core/exposure.py` runs them."""

from __future__ import annotations

from typing import Any, final

from rollunder.core.errors import Malformed
from rollunder.core.fighter import DEAD
from rollunder.core.hazard_rules import KINDS_OF_TEST, Harm, HazardRules
from rollunder.core.names import fold, suggestion
from rollunder.games.battlelords.rules.armor import meet_armor
from rollunder.games.battlelords.rules.checks import check_chance, check_names
from rollunder.games.battlelords.rules.damage import (
    become,
    follow_body_points,
    hit_location,
    wound,
)
from rollunder.games.battlelords.rules.fighter import Fighter
from rollunder.games.battlelords.rules.impact import Impact
from rollunder.games.battlelords.rules.modifiers import roll_under, topic_of
from rollunder.games.battlelords.rules.sheet import AVERAGE_SCORE
from rollunder.games.battlelords.rules.state import ACTION, State


@final
class Afflictions(HazardRules):
    def body_of(self, fighter: Fighter) -> str:
        return fighter.sheet.race

    def is_among(self, fighter: Fighter, bodies: list[str]) -> bool:
        """Every race is a biomorph, so that one hazard can serve both games."""
        return any(fold(body) in (fold(fighter.sheet.race), "biomorph") for body in bodies)

    def protections(self, fighter: Fighter) -> list[str]:
        """A suit that is broken protects against nothing."""
        gear: dict[str, int] = fighter.card.spec.get("gear", {})
        names = [name for name, count in gear.items() if count]
        suit: dict[str, Any] = fighter.sheet.armor
        if suit and fighter.integrity:
            names += [suit.get("name", "armor"), "armor"]
            names += ["sealed"] if suit.get("sealed") else []
        return names

    def topic(self, fighter: Fighter, words: str) -> str:
        skills = [weapon.skill for weapon in fighter.sheet.weapons]
        known = [fold(name) for name in [*KINDS_OF_TEST, *check_names(fighter), *skills]]
        if topic_of(words) not in known:
            hint = suggestion(words, known)
            raise Malformed(f"{fighter.name} has no skill, score or save called '{words}'.{hint}")
        return topic_of(words)

    def has_acted(self, state: State, fighter: Fighter) -> bool:
        return state.phase == ACTION and fighter.done > 0

    def aptitude(self, fighter: Fighter, name: str) -> int:
        return fighter.sheet.scores.get(name, AVERAGE_SCORE)

    def resists(
        self, state: State, fighter: Fighter, test: str, parts: list[tuple[str, int]]
    ) -> bool:
        chance = check_chance(state, fighter, test, 0)
        for source, modifier in parts:
            chance.add(source, modifier)
        return roll_under(state, "resist", fighter, chance)

    def harm(self, state: State, fighter: Fighter, harm: Harm) -> None:
        """Any kind of `against` is the suit, and `ap` comes off its threshold for this hit."""
        part = hit_location(state, fighter, fighter, "") if harm.against else ""
        damage = max(state.dice.throw("damage", fighter, harm.dice), 0)
        damage = (damage + 1) // 2 if harm.halved_by else damage
        if state.logging:
            dice = harm.dice.in_words() if harm.dice.count else ""
            halved = f"halved by {harm.halved_by}" if harm.halved_by else ""
            why = [harm.cause if dice else "", dice, halved, f"AP {harm.ap}" if harm.ap else ""]
            state.tell("suffers", fighter, damage=damage, part=part, why=[w for w in why if w])
        if harm.against:
            damage = meet_armor(state, fighter, damage, Impact("hazard", {"ap": harm.ap}), part)
        wound(state, fighter, damage, 0, "", harm.wounds)

    def kill(self, state: State, fighter: Fighter) -> None:
        become(state, fighter, DEAD)

    def follow(self, state: State, fighter: Fighter, figures: bool) -> None:
        if figures:
            fighter.lower_scores()
        follow_body_points(state, fighter, False)
