"""What each column of a roster means."""

from __future__ import annotations

import difflib
import re
from functools import cache

from rollunder.core.errors import Malformed
from rollunder.core.game import AnyGame, KeyPath
from rollunder.core.names import fold
from rollunder.encounters.sheet_edit import sheet_keys
from rollunder.formats.spreadsheet import NAME_HEADINGS, bare_heading, heading_key
from rollunder.games.eclipse_phase.importers.rows import skill_headed
from rollunder.games.eclipse_phase.schema import AptitudesSchema
from rollunder.games.registry import SYSTEMS, game_named

DERIVED: KeyPath = ("the rules derive it",)
UNUSED: KeyPath = ("no rule uses it",)
_COMMON: dict[str, KeyPath] = {
    **dict.fromkeys(NAME_HEADINGS, ("name",)),
    **dict.fromkeys(("side", "team"), ("side",)),
    **dict.fromkeys(("system", "game"), ("system",)),
    **dict.fromkeys(("count", "number", "qty", "quantity"), ("count",)),
    **dict.fromkeys(("note", "comment", "comments"), ("notes",)),
    "stock": ("stock",),
    "armour": ("armor",),
    "pc": ("player",),
    "x": ("at", 0),
    "y": ("at", 1),
}
_OF_GAME: dict[str, dict[str, KeyPath]] = {
    "eclipse-phase": {
        **{word: ("aptitudes", key) for word, key in AptitudesSchema.synonyms.items()},
        "spd": ("speed",),
        "mox": ("moxie",),
        "move": ("movement",),
        **dict.fromkeys(("init", "ini"), ("initiative",)),
        **dict.fromkeys(("luc", "tt", "ir", "db"), DERIVED),
        **{
            heading: ("armor", part)
            for part in ("energy", "kinetic")
            for word in ("armor", "armour")
            for heading in (part, f"{word} {part}", f"{word} {part[0]}", f"{part} {word}")
        },
    },
    "battlelords": {
        "pp": ("power_points",),
        "thr": ("armor", "threshold"),
        "abs": ("armor", "absorption"),
        "ai": ("armor", "integrity"),
        **dict.fromkeys(("str", "st"), ("strength",)),
        **dict.fromkeys(("con", "co"), ("constitution",)),
        **dict.fromkeys(("dex", "md"), ("dexterity",)),
        **dict.fromkeys(("agi", "agl", "ag"), ("agility",)),
        **dict.fromkeys(("iq", "intuition", "charisma", "aggression"), UNUSED),
    },
}
_OF_FIRST_WEAPON = {
    **{
        key.replace("_", " "): key
        for key in (
            "dv", "ap", "modes", "ammo", "ammunition", "ranges", "rof", "accuracy", "kind", "skill",
            "attack", "parry", "attacks", "integrity_reduction",
        )
    },
    **dict.fromkeys(("mode", "firing mode", "firing modes"), "modes"),
    "range": "ranges",
    "ir": "integrity_reduction",
}  # fmt: skip
_LISTED = re.compile(r"(weapon|matrix|matrice)s?(?: ?([1-9][0-9]?))?(?: (.+))?")
_SKILL = re.compile(r"skills?[ .:_-]+(.+)", re.IGNORECASE)


@cache
def _known(system: str) -> dict[str, KeyPath]:
    with_parts = ("aptitudes", "tactics", "armor" if system == "battlelords" else "")
    keys = sheet_keys(game_named(system), {}).items()
    parts = {fold(str(path[1])): path for _, path in keys if path[0] in with_parts and path[1:]}
    whole = {phrase: path for phrase, path in keys if path[0] in with_parts or not path[1:]}
    return parts | whole | _COMMON | _OF_GAME[system]


def meaning(game: AnyGame, heading: str) -> KeyPath:
    """Where on a sheet the column's cells go. Any other heading is a skill's name."""
    key, known = heading_key(heading), _known(game.name)
    if bare_heading(heading) in known:
        return known[bare_heading(heading)]
    if listed := _LISTED.fullmatch(key):
        section = "weapons" if listed[1] == "weapon" else "matrices"
        return (section, int(listed[2] or 1) - 1, (listed[3] or "name").replace(" ", "_"))
    if key in _OF_FIRST_WEAPON:
        return ("weapons", 0, _OF_FIRST_WEAPON[key])
    if skill := _SKILL.fullmatch(heading.strip()):
        return ("skills", skill[1])
    near = difflib.get_close_matches(key[:100], [name for name in known if len(name) > 5], 1, 0.88)
    if near:
        raise Malformed(
            f"The column '{heading}' is not known. Did you mean '{near[0]}'? "
            f"For a skill of that name, head it 'skill: {heading}'."
        )
    name = heading.strip("“” ")
    return ("skills", skill_headed(name) if game.name == "eclipse-phase" else name)


def system_of(headings: list[str]) -> str:
    """The game that has more of these columns to itself."""
    keys = {heading_key(heading) for heading in headings}
    first, second = (len(keys & _known(system).keys()) for system in SYSTEMS)
    if first == second:
        raise Malformed(
            "Its columns do not tell which game it is for. "
            "Add a column 'system', or say --system eclipse-phase or --system battlelords."
        )
    return SYSTEMS[0] if first > second else SYSTEMS[1]
