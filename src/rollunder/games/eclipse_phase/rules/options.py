"""The house rules in force. Each option is read in the one place that it changes."""

from __future__ import annotations

from typing import Any, Final, final

from mypy_extensions import i64

from rollunder.core.notation import read_formula
from rollunder.games.eclipse_phase.rules.advisor import Advisor

UNCAPPED: Final = 1 << 40


@final
class Rules:
    def __init__(self, setup: dict[str, Any], advisor: Advisor) -> None:
        self.advisor = advisor
        chosen: dict[str, Any] = setup["rules"]
        self.chosen = chosen
        self.initiative_each_round: bool = chosen["initiative"] == "each-round"
        self.initiative_d10: bool = chosen["initiative_die"] == "d10"
        self.margin_is_roll: bool = chosen["margin"] == "roll"
        self.higher_roll_wins: bool = chosen["opposed"] == "higher-roll"
        cap = chosen["modifier_cap"]
        self.modifier_cap: i64 = UNCAPPED if cap == "none" else int(cap)
        self.doubles_fail_critically: bool = chosen["critical_failure"] == "doubles"
        self.multiple_wounds: bool = chosen["wounds"] == "multiple"
        self.wound_effects: bool = chosen["wound_effects"]
        self.defense_is_action: bool = chosen["full_defense"] == "action"
        self.aim_is_action: bool = chosen["full_aim"] == "next-slot"
        self.suppression_is_action: bool = chosen["suppression"] == "action"
        self.book_shock: bool = chosen["shock"] == "book"
        self.switch_target: i64 = chosen["switch_target"]
        self.strict_tricks: bool = chosen["strict_tricks"]
        self.full_auto = read_formula(chosen["full_auto"])
        self.moxie_keeps_bonuses: bool = chosen["moxie"] == "negative"
        self.modifiers: dict[str, int] = setup["tables"]["modifiers"]
