"""What each column of a roster means."""

from __future__ import annotations

import difflib
import re
from functools import cache

from rollunder.core.errors import Malformed
from rollunder.core.game import AnyGame, KeyPath
from rollunder.core.names import fold, listed
from rollunder.encounters.sheet_edit import sheet_keys
from rollunder.formats.importers import Rows
from rollunder.formats.spreadsheet import NAME_HEADINGS, bare_heading, heading_key
from rollunder.games.registry import SYSTEMS, game_named, module_of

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
_OF_FIRST_WEAPON = {
    **{
        key.replace("_", " "): key
        for key in (
            "dv", "ap", "modes", "ammo", "ammunition", "ranges", "rof", "accuracy", "kind", "skill",
            "attack", "parry", "attacks", "integrity_reduction", "spare", "skips", "passes",
            "threshold_reduction", "range_brackets",
        )
    },
    **dict.fromkeys(("mode", "firing mode", "firing modes"), "modes"),
    "range": "ranges",
    "ir": "integrity_reduction",
}  # fmt: skip
_NUMBER_AND_PART = r"s?(?: ?([1-9][0-9]?))?(?: (.+))?"  # follows the 'weapon' of 'weapon 2 damage'
_SKILL = re.compile(r"skills?[ .:_-]+(.+)", re.IGNORECASE)


def rows_of(system: str) -> Rows:
    rows: Rows = module_of(system, "importers.rows").ROWS
    return rows


@cache
def _known(system: str) -> dict[str, KeyPath]:
    """Every heading that has a fixed meaning in that game."""
    rows, keys = rows_of(system), sheet_keys(game_named(system), {}).items()
    parts = {fold(str(path[1])): path for _, path in keys if path[0] in rows.tables and path[1:]}
    whole = {phrase: path for phrase, path in keys if path[0] in rows.tables or not path[1:]}
    return {**parts, **whole, **_COMMON, **rows.columns}


def meaning(game: AnyGame, heading: str) -> KeyPath:
    """Where on a sheet the column's cells go. Any other heading is a skill's name."""
    key, known, rows = heading_key(heading), _known(game.name), rows_of(game.name)
    if bare_heading(heading) in known:
        return known[bare_heading(heading)]
    if item := re.fullmatch(f"({'|'.join(rows.lists)}){_NUMBER_AND_PART}", key):
        return (rows.lists[item[1]], int(item[2] or 1) - 1, (item[3] or "name").replace(" ", "_"))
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
    return ("skills", rows.skill_headed(heading.strip("“” ")))


def system_of(headings: list[str]) -> str:
    """The game that knows more of these columns than any other does."""
    keys = {heading_key(heading) for heading in headings}
    known = {system: len(keys & _known(system).keys()) for system in SYSTEMS}
    best = [system for system in SYSTEMS if known[system] == max(known.values())]
    if len(best) > 1:
        flags = listed([f"--system {system}" for system in SYSTEMS], "or")
        raise Malformed(
            f"Its columns do not tell which game it is for. Add a column 'system', or say {flags}."
        )
    return best[0]
