"""What doors, windows, walls and obstacles can be made of."""

from __future__ import annotations

import re
from functools import cache
from pathlib import Path

from rollunder.core.errors import Invalid
from rollunder.core.names import fold, listed, suggestion
from rollunder.formats.yaml_file import load_yaml

# The book's rows that name several materials.
_WHOLE_ROWS = {"polymer or wood": "polymer", "alloys, concrete, hardened polymers": "alloy"}


@cache
def materials() -> dict[str, tuple[int, int]]:
    """Each one's armor and durability."""
    path = Path(__file__).with_suffix(".yaml")
    table = load_yaml(path.read_text(encoding="utf-8"), str(path)).data
    return {name: (int(armor), int(durability)) for name, (armor, durability) in table.items()}


def material_named(typed: str) -> str:
    """It may be in the plural, or be followed by the book's remark in brackets."""
    name = fold(re.sub(r"\(.*\)", "", typed)).replace("armoured", "armored")
    for known in materials():
        if known.removesuffix("s") == _WHOLE_ROWS.get(name, name).removesuffix("s"):
            return known
    hint = suggestion(name, materials()) or f" It can be {listed(materials(), 'or')}."
    raise Invalid(f"'{typed}' is not a material.{hint} Or give 'armor' and 'durability'.")
