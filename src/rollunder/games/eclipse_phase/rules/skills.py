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
HIGHEST_APTITUDE: Final = 40
_PHYSICAL: Final = ("coo", "ref", "som")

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

    def __init__(
        self, label: str, figure: int, boosts: list[tuple[str, int]], topic: str = ""
    ) -> None:
        self.label = label
        self.topic = topic  # the key of its skill or aptitude
        self.figure = figure
        self.boosts = boosts
        self.total: i64 = figure
        for _, value in boosts:
            self.total += value
        self.physical = False  # it rests on COO, REF or SOM alone

    def resting_on(self, aptitudes: list[str]) -> Rating:
        self.physical = all(name in _PHYSICAL for name in aptitudes)
        return self

    def halved(self) -> Rating:
        """Rounded down as a whole, so each boost shows what it really adds."""
        running = self.figure
        boosts: list[tuple[str, int]] = []
        for source, value in self.boosts:
            boosts.append((source, (running + value) // 2 - running // 2))
            running += value
        half = Rating(f"half {self.label}", self.figure // 2, boosts, self.topic)
        half.physical = self.physical
        return half

    def tally(self) -> Tally:
        tally = Tally(self.label, self.figure, True)
        for source, value in self.boosts:
            tally.add(source, value)
        return tally


def _in_the_morph(spec: dict[str, Any], name: str, ego: int) -> int:
    """The ego's aptitude plus the morph's bonus, up to the morph's maximum."""
    bonus: int = spec.get("morph_bonus", {}).get(name, 0)
    maximum: int = spec.get("aptitude_maximum", {}).get(name, HIGHEST_APTITUDE)
    return max(0, min(ego + bonus, maximum))


@final
class Abilities:
    """`natural` aptitudes are the ego's in its morph. A sheet of final totals states them."""

    def __init__(self, spec: dict[str, Any], boosts: list[Boost]) -> None:
        mind: dict[str, Any] = spec.get("ego", spec)
        stated: dict[str, int] = mind.get("aptitudes", {})
        self.ego = {name: stated.get(name, _USUAL_APTITUDE) for name in APTITUDES}
        self.natural = self.ego
        if "ego" in spec:
            self.natural = {name: _in_the_morph(spec, name, self.ego[name]) for name in APTITUDES}
        self.listed: dict[str, int] = mind.get("skills", {})
        self._morph_skills: dict[str, int] = spec.get("morph_skills", {})
        self._skills = {skill_key(name): figure for name, figure in self.listed.items()}
        self._boosts = boosts
        self.aptitudes = self.natural.copy()
        self._shifts = [self._boost_aptitudes(boost) for boost in boosts]
        self._rated: dict[tuple[str, str], Rating] = {}

    def _boost_aptitudes(self, boost: Boost) -> dict[str, int]:
        shifts: dict[str, int] = {}
        for name, change in boost.aptitudes.items():
            before = self.aptitudes[name]
            self.aptitudes[name] = max(0, min(before + change, max(before, HIGHEST_APTITUDE)))
            shifts[name] = self.aptitudes[name] - before
        return shifts

    def sum_of(self, names: list[str]) -> Rating:
        """Such as REF + COO + WIL."""
        figure = sum([self.natural[name] for name in names])
        boosts = [
            (boost.name, sum([self._shifts[at].get(name, 0) for name in names]))
            for at, boost in enumerate(self._boosts)
        ]
        return Rating(" + ".join(names).upper(), figure, boosts).resting_on(names)

    def times(self, name: str, multiple: int) -> Rating:
        """Such as SOM x 3."""
        rating = self.sum_of([name] * multiple)
        rating.label = f"{name.upper()} x {multiple} =" if multiple > 1 else name.upper()
        rating.topic = name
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
        rating = self._rated.get((name, usual_aptitude))
        if rating is None:
            rating = self._rated[name, usual_aptitude] = self._rate(name, usual_aptitude)
        return rating

    def _rate(self, name: str, usual_aptitude: str) -> Rating:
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
        knack = sum([value for k, value in self._morph_skills.items() if skill_key(k) in names])
        if key in self._skills:
            moved = self.natural[aptitude] - self.ego[aptitude] if aptitude else 0
            figure = max(0, self._skills[key] + moved + knack)
            return Rating(key.title(), figure, boosts, key).resting_on([aptitude])
        if key in _NO_FALLBACK or not aptitude:
            return Rating(key.title(), 0, [], key)
        label = f"{aptitude.upper()} for {key.title()}"
        if knack:
            boosts.append(("morph", knack))
        return Rating(label, self.natural[aptitude], boosts, key).resting_on([aptitude])
