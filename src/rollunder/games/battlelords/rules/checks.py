"""Checks of a skill, a save or a score, alone or against another fighter's."""

from __future__ import annotations

from difflib import get_close_matches
from typing import ClassVar, Final, final

from mypy_extensions import i64, mypyc_attr

from rollunder.core.battlefield import rounded
from rollunder.core.names import fold
from rollunder.core.objection import Objection
from rollunder.core.tally import Tally
from rollunder.games.battlelords.rules.acts import SlowAct
from rollunder.games.battlelords.rules.fighter import Fighter
from rollunder.games.battlelords.rules.modifiers import (
    add_injuries,
    add_referees_own,
    roll_under,
    succeeds,
    topic_of,
)
from rollunder.games.battlelords.rules.state import State

SCORES: Final = ("strength", "dexterity", "agility", "constitution")
FOLLOW_FITNESS: Final = ("strength", "constitution")

_CHECK_BASE: Final = 50
_CHECK_LEVEL: Final = 10
_ALIKE: Final = 0.8  # how near a word must be to a name on the sheet to be taken for a slip


@final
@mypyc_attr(acyclic=True)
class Check(SlowAct):
    words: ClassVar[str] = "test {skill} {whom}"

    def carry_out(self, state: State, fighter: Fighter) -> bool:
        """Against another's check, a success must also have the larger margin."""
        details = self.details()
        margin = _check_margin(state, "test", fighter, details.skill, details.bonus)
        if details.rival_skill:
            rival, skill = state.fighters[self.target], details.rival_skill
            to_beat = _check_margin(state, "defense", rival, skill, details.rival_bonus)
            state.tell("contest", fighter, whom=rival.index, won=margin > to_beat)
        return True

    def misspellings(self, state: State, fighter: Fighter, by_player: bool) -> list[Objection]:
        """A word that is nearly on the sheet. A player is told nothing of a rival's sheet."""
        details, found = self.details(), []
        checks = [(fighter, details.skill)]
        if details.rival_skill and not by_player:
            checks.append((state.fighters[self.target], details.rival_skill))
        for who, word in checks:
            meant = likely_meant(word, check_names(who))
            if meant:
                found.append(Objection("misspelt", who.index, word=word, meant=meant))
        return found


def score_name(score: str) -> str:
    return "IQ" if score == "iq" else score.title()


def check_names(fighter: Fighter) -> list[str]:
    """Everything on its sheet that it can be checked against."""
    return [*fighter.sheet.spec.get("skills", {}), *fighter.sheet.saves, *fighter.sheet.scores]


def is_on_sheet(fighter: Fighter, word: str) -> bool:
    return topic_of(word) in [topic_of(name) for name in check_names(fighter)]


def is_untrained(fighter: Fighter, word: str) -> bool:
    """It is not on the sheet, and is no slip for anything that is."""
    return not is_on_sheet(fighter, word) and not likely_meant(word, check_names(fighter))


def base_chance(fighter: Fighter, name: str, logging: bool) -> Tally:
    """A skill gives 50, and 10 a level. A save or a score is rolled against as it stands.

    Anything else is a skill at level 0, and says so.
    """
    sheet, wanted = fighter.sheet, fold(name)
    if wanted in sheet.skills:
        chance = Tally(f"{name} check", _CHECK_BASE, logging)
        chance.add("skill", _CHECK_LEVEL * sheet.skills[wanted])
        return chance
    for kind, figure in sheet.saves.items():
        if fold(kind) == wanted.removesuffix(" save"):
            return Tally(f"{kind} save", figure, logging)
    if wanted not in sheet.scores:
        return Tally(f"{name} is not on the sheet, so unskilled", _CHECK_BASE, logging)
    score: i64 = sheet.scores[wanted]
    chance = Tally(score_name(wanted), score, logging)
    if wanted in FOLLOW_FITNESS:
        chance.add("fitness", rounded(float(score) * fighter.fitness()) - score)
    return chance


def check_chance(state: State, fighter: Fighter, skill: str, bonus: i64) -> Tally:
    """The chance for a check of a skill, a save or a score, with all its modifiers."""
    chance = base_chance(fighter, skill, state.logging)
    add_injuries(chance, state, fighter)
    add_referees_own(chance, fighter, bonus, skill, False)
    return chance


def make_save(state: State, fighter: Fighter, kind: str, bonus: i64) -> None:
    roll_under(state, "save", fighter, check_chance(state, fighter, f"{kind} save", bonus))


def _check_margin(state: State, name: str, fighter: Fighter, skill: str, bonus: i64) -> i64:
    """By how much it succeeds, or -1."""
    chance = check_chance(state, fighter, skill, bonus)
    roll = state.dice.percentile(name, fighter, 1, chance)
    success = succeeds(roll, chance.total)
    state.amend(success=success)
    return max(chance.total - roll, 0) if success else -1


def likely_meant(word: str, names: list[str]) -> str:
    """The name that a word misspells, shortens or draws out, if it is not one itself."""
    by_fold, typed = {fold(name): name for name in names}, fold(word)
    if typed in by_fold or typed.removesuffix(" save") in by_fold:
        return ""
    near = get_close_matches(typed, by_fold, n=1, cutoff=_ALIKE)
    near += [name for name in by_fold if len(typed) > 2 and name.startswith(typed)]
    near += [name for name in by_fold if name in typed.split()]
    return by_fold[near[0]] if near else ""
