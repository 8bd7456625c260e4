"""How hazards meet an Eclipse Phase fighter. `core/exposure.py` runs them."""

from __future__ import annotations

from typing import Any, Final, final

from rollunder.core.errors import Malformed
from rollunder.core.fighter import NOBODY
from rollunder.core.formula import Formula
from rollunder.core.hazard_rules import KINDS_OF_TEST, Harm, HazardRules
from rollunder.core.names import counted, fold, suggestion
from rollunder.core.tally import Tally
from rollunder.games.eclipse_phase.rules.armor import pierced
from rollunder.games.eclipse_phase.rules.check import new_check
from rollunder.games.eclipse_phase.rules.damage import rejoin, restate, tell_health
from rollunder.games.eclipse_phase.rules.fighter import Fighter
from rollunder.games.eclipse_phase.rules.hit import IGNORED, armor_named, halve, suffer
from rollunder.games.eclipse_phase.rules.psi import roll_stress
from rollunder.games.eclipse_phase.rules.ratings import PHYSICAL, rating_for
from rollunder.games.eclipse_phase.rules.rolls import passes
from rollunder.games.eclipse_phase.rules.skills import APTITUDES, LINKS, skill_key
from rollunder.games.eclipse_phase.rules.state import State

# The book's sealed suits are known by name, so that an imported sheet need not mark them.
_SEALED: Final = (
    "vacsuit", "vac suit", "vacuum suit", "smart vac", "hard suit", "hardsuit", "battle suit",
    "battlesuit", "heavy body armor",
)  # fmt: skip


@final
class Afflictions(HazardRules):
    def body_of(self, fighter: Fighter) -> str:
        return fighter.sheet.body

    def has_body(self, fighter: Fighter) -> bool:
        return not fighter.sheet.bodiless

    def protections(self, fighter: Fighter) -> list[str]:
        sheet, spec = fighter.sheet, fighter.card.spec
        worn = [piece.name for piece in sheet.armor.pieces if piece.name != "armor"]
        names = [*worn, *[boost.name for boost in sheet.boosts], sheet.healing]
        names += [name for name, count in spec.get("gear", {}).items() if count]
        names.append(f"ignores {counted(sheet.ignored_wounds, 'wound')}")
        if fighter.armor(True) or fighter.armor(False):
            names.append("armor")
        pieces: Any = spec.get("armor", "")
        marked = not isinstance(pieces, str) and any(piece.get("sealed") for piece in pieces)
        if marked or any(suit in fold(name) for name in worn for suit in _SEALED):
            names.append("sealed")
        return names

    def topic(self, fighter: Fighter, words: str) -> str:
        own = [skill_key(name) for name in fighter.sheet.abilities.listed]
        known = list(dict.fromkeys([*KINDS_OF_TEST, PHYSICAL, *APTITUDES, *own, *LINKS]))
        key = skill_key(words)
        fitting = [key] if key in known else [name for name in known if name.startswith(key)]
        if len(fitting) != 1:
            hint = suggestion(words, known)
            raise Malformed(f"{fighter.name} has no skill called '{words}'.{hint}")
        return fitting[0]

    def has_acted(self, state: State, fighter: Fighter) -> bool:
        return state.under_way() and fighter.passed > state.round * 8

    def aptitude(self, fighter: Fighter, name: str) -> int:
        return fighter.sheet.abilities.aptitudes[name]

    def resists(
        self, state: State, fighter: Fighter, test: str, parts: list[tuple[str, int]]
    ) -> bool:
        check = new_check(state, fighter, rating_for(fighter.sheet, skill_key(test)))
        for source, modifier in parts:
            check.add(source, modifier)
        return passes(state, "resist", fighter, check.capped(state.rules))

    def harm(self, state: State, fighter: Fighter, harm: Harm) -> None:
        rolled = max(state.dice.throw("damage", fighter, harm.dice), 0)
        dice = f" {harm.dice.in_words()} =" if state.logging and harm.dice.count else ""
        value = Tally(f"{harm.cause}{dice}".strip(), rolled, state.logging)
        if harm.halved_by:
            halve(value, harm.halved_by)
        armor, why = IGNORED, "it"
        if harm.against:
            energy = harm.against == "energy"
            full = fighter.armor(energy)
            armor = pierced(full, harm.ap)
            why = armor_named([("energy" if energy else "kinetic", full), ("AP", harm.ap)])
        if harm.wounds:
            suffer(state, fighter, value, armor, NOBODY, why)
        elif value.total > max(armor, 0):
            lost = value.total - max(armor, 0)
            fighter.damage += lost
            tell_health(state, "hurt", fighter, lost, 0)
            restate(state, fighter)

    def stress(self, state: State, fighter: Fighter, dice: Formula) -> None:
        roll_stress(state, fighter, dice)

    def kill(self, state: State, fighter: Fighter) -> None:
        fighter.slain = True
        restate(state, fighter)

    def follow(self, state: State, fighter: Fighter, figures: bool) -> None:
        if figures:
            fighter.rederive()
        rejoin(state, fighter)
