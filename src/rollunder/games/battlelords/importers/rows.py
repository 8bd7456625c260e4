"""What people copy from a Battlelords character sheet into a roster's row."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import ClassVar

from rollunder.core.game import KeyPath
from rollunder.formats.importers import Reading, Rows
from rollunder.games.battlelords.protection_schema import ARMOR_FIGURES

_THREE_FIGURES = re.compile(r"(?:[1-9]?[0-9]{1,2} ?/ ?){2}[0-9]{1,3}")


class _Rows(Rows):
    template = """\
side|name|count|player|stock|race|strength|dexterity|agility|constitution|BP|threshold|\
absorption|integrity|weapons|matrices|power points|pulse cannon|archaic powder|sword|notes
Party|Henry||yes||Mutzachan|40|82|55|55|5|2|10|12|M-20 Blaster|Fire Blast|6|5
Enemies|Fredd||||Python|110|55|55|116|18|3|4||sword, pistol||||2|4
Enemies|Guard|2||security guard"""
    columns: ClassVar[Mapping[str, KeyPath]] = {
        "pp": ("power_points",),
        "thr": ("armor", "threshold"),
        "abs": ("armor", "absorption"),
        "ai": ("armor", "integrity"),
        **dict.fromkeys(("str", "st"), ("strength",)),
        **dict.fromkeys(("con", "co"), ("constitution",)),
        **dict.fromkeys(("dex", "md"), ("dexterity",)),
        **dict.fromkeys(("agi", "agl", "ag"), ("agility",)),
        **{f"helmet {key}": ("helmet", key) for key in ARMOR_FIGURES},
        **{f"shield {key}": ("shield", key) for key in ("points", "stops")},
    }
    tables = (*Rows.tables, "armor")
    lists = {**Rows.lists} | dict.fromkeys(("matrix", "matrice"), "matrices")

    def read_cell(self, reading: Reading, path: KeyPath, cell: str) -> str | None:
        if path in (("armor",), ("helmet",)) and _THREE_FIGURES.fullmatch(
            cell
        ):  # and so not a date
            reading.assumed.append(
                f"{str(path[0]).title()} {cell} is threshold/absorption/integrity."
            )
            return cell
        return None


ROWS = _Rows()
