"""Aptitudes and skills, with what drugs and implants add to them."""

from __future__ import annotations

from typing import Any, Final, final

from mypy_extensions import i64

from rollunder.core.names import fold
from rollunder.core.tally import Tally
from rollunder.games.eclipse_phase.rules.boosts import Boost

APTITUDES: Final[list[str]] = ["cog", "coo", "int", "ref", "sav", "som", "wil"]
MOVEMENT_SKILLS: Final[list[str]] = ["freerunning", "free fall", "flight", "climbing", "swimming"]
_USUAL_APTITUDE: Final = 15
_HIGHEST_APTITUDE: Final = 40

_LINKED: Final[dict[str, str]] = {
    "cog": "academics, demolitions, hardware, infosec, interest, interfacing, medicine, "
    "profession, programming, research",
    "coo": "beam weapons, exotic ranged weapon, infiltration, kinetic weapons, palming, "
    "seeker weapons, spray weapons, throwing weapons",
    "int": "art, disguise, gunnery, investigation, language, navigation, perception, "
    "psychosurgery, scrounging, sense",
    "ref": "fray, free fall, pilot",
    "sav": "animal handling, deception, impersonation, intimidation, kinesics, networking, "
    "persuasion, protocol",
    "som": "blades, climbing, clubs, exotic melee weapon, flight, freerunning, swimming, "
    "unarmed combat",
    "wil": "control, psi assault",
}
LINKS: Final[dict[str, str]] = {
    skill: aptitude for aptitude, skills in _LINKED.items() for skill in skills.split(", ")
}
_NO_FALLBACK: Final = ("psi assault", "control", "sense")
_SHORT_NAMES: Final[dict[str, str]] = {
    "beam": "beam weapons",
    "free running": "freerunning",
    "freefall": "free fall",
    "kinetic": "kinetic weapons",
    "seeker": "seeker weapons",
    "spray": "spray weapons",
    "throwing": "throwing weapons",
    "unarmed": "unarmed combat",
}


def skill_key(name: str) -> str:
    folded = fold(name)
    return _SHORT_NAMES.get(folded, folded)


def family_of(key: str) -> str:
    """'medicine' for 'medicine: paramedic'."""
    return skill_key(key.replace("(", ":").split(":")[0])


def has_fallback(key: str) -> bool:
    """Anyone can try it, on an aptitude."""
    return family_of(key) in LINKS and key not in _NO_FALLBACK


@final
class Rating:
    """The base of a test: a figure from the sheet, and what each boost adds to it."""

    def __init__(self, label: str, figure: int, boosts: list[tuple[str, int]]) -> None:
        self.label = label
        self.figure = figure
        self.boosts = boosts
        self.total: i64 = figure + sum([value for _, value in boosts])

    def halved(self) -> Rating:
        """Rounded down as a whole, so each boost shows what it really adds."""
        running = self.figure
        boosts: list[tuple[str, int]] = []
        for source, value in self.boosts:
            boosts.append((source, (running + value) // 2 - running // 2))
            running += value
        return Rating(f"half {self.label}", self.figure // 2, boosts)

    def tally(self) -> Tally:
        tally = Tally(self.label, self.figure, True)
        for source, value in self.boosts:
            tally.add(source, value)
        return tally


@final
class Abilities:
    def __init__(self, spec: dict[str, Any], boosts: list[Boost]) -> None:
        stated: dict[str, int] = spec.get("aptitudes", {})
        self.natural = {name: stated.get(name, _USUAL_APTITUDE) for name in APTITUDES}
        self.listed: dict[str, int] = spec.get("skills", {})
        self._skills = {skill_key(name): figure for name, figure in self.listed.items()}
        self._boosts = boosts
        self.aptitudes = self.natural.copy()
        self._shifts = [self._boost_aptitudes(boost) for boost in boosts]

    def _boost_aptitudes(self, boost: Boost) -> dict[str, int]:
        shifts: dict[str, int] = {}
        for name, change in boost.aptitudes.items():
            before = self.aptitudes[name]
            self.aptitudes[name] = max(0, min(before + change, max(before, _HIGHEST_APTITUDE)))
            shifts[name] = self.aptitudes[name] - before
        return shifts

    def sum_of(self, names: list[str]) -> Rating:
        """Such as REF + COO + WIL."""
        figure = sum([self.natural[name] for name in names])
        boosts = [
            (boost.name, sum([self._shifts[at].get(name, 0) for name in names]))
            for at, boost in enumerate(self._boosts)
        ]
        return Rating(" + ".join(names).upper(), figure, boosts)

    def times(self, name: str, multiple: int) -> Rating:
        """Such as SOM x 3."""
        rating = self.sum_of([name] * multiple)
        rating.label = f"{name.upper()} x {multiple} =" if multiple > 1 else name.upper()
        return rating

    def can_try(self, name: str) -> bool:
        """It has the skill, or an aptitude to fall back on."""
        key = skill_key(name)
        return key in self._skills or has_fallback(key)

    def lacks_psi_skill(self, name: str, psi: bool) -> bool:
        key = skill_key(name)
        listed = key in self._skills or family_of(key) in self._skills
        return not listed and (psi or key in _NO_FALLBACK)

    def skill(self, name: str, usual_aptitude: str = "") -> Rating:
        """A skill that it lacks falls back on its aptitude. A family's name finds its best."""
        key = skill_key(name)
        if key not in self._skills and "(" in key and family_of(key) in self._skills:
            key = family_of(key)
        if key not in self._skills:
            fields = [(figure, k) for k, figure in self._skills.items() if family_of(k) == key]
            key = max(fields)[1] if fields else key
        aptitude = LINKS.get(family_of(key), usual_aptitude)
        names = (key, family_of(key))
        boosts: list[tuple[str, int]] = []
        for at, boost in enumerate(self._boosts):
            direct = sum([value for k, value in boost.skills.items() if skill_key(k) in names])
            boosts.append((boost.name, self._shifts[at].get(aptitude, 0) + direct))
        if key in self._skills:
            return Rating(key.title(), self._skills[key], boosts)
        if key in _NO_FALLBACK or not aptitude:
            return Rating(key.title(), 0, [])
        return Rating(f"{aptitude.upper()} for {key.title()}", self.natural[aptitude], boosts)
