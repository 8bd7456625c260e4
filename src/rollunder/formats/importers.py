"""What a game's `importers` package supplies, and what an importer makes of one fighter."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar

from rollunder.core.game import Catalog, KeyPath, Spec

# The meanings of columns that are read and left out. Each is the reason that the referee is given.
DERIVED: KeyPath = ("the rules derive it",)
UNUSED: KeyPath = ("no rule uses it",)


@dataclass
class Reading:
    """An unchecked sheet. One that stays empty was passed over, and `unused` says why."""

    name: str
    sheet: Spec = field(default_factory=dict)
    side: str | None = None
    line: int | None = None
    read: list[str] = field(default_factory=list)  # how a total was arrived at
    assumed: list[str] = field(default_factory=list)
    unused: list[str] = field(default_factory=list)
    morphs: list[str] = field(default_factory=list)  # those that could have been chosen


class Rows:
    """What is peculiar to a game's rosters. Its `importers/rows.py` has one, as `ROWS`.

    Any key of its sheet heads a column already, so a game need only give a `template`.
    """

    template: ClassVar[str]
    """A row of headings and a few fighters, with cells parted by `|`. `system` is added."""

    columns: ClassVar[Mapping[str, KeyPath]] = {}
    """Other headings, in lower case, and where on a sheet their cells go."""

    tables: ClassVar[Sequence[str]] = ("tactics",)
    """The keys whose parts may each have a column, as `morale` is a part of `tactics`."""

    lists: ClassVar[Mapping[str, str]] = {"weapon": "weapons"}
    """The word that begins numbered columns, such as `weapon 2 damage`, and the sheet's key."""

    def skill_headed(self, heading: str) -> str:
        """The skill that a column of no other meaning is for."""
        return heading

    def settle_columns(self, columns: dict[str, KeyPath]) -> None:
        """Change the meaning of a heading that depends on the others."""

    def read_cell(self, reading: Reading, path: KeyPath, cell: str) -> Any:
        """The value of a cell in the game's own notation. None has it read in the usual way."""

    def tidy(self, reading: Reading, headings: Sequence[str]) -> None:
        """Finish a row's sheet. `headings` are those of its filled cells."""

    def write_cells(self, key: str, value: Any) -> dict[str, Any]:
        """For export: the headings and cells of a key, unless it is written in the usual way."""
        return {}


@dataclass(frozen=True)
class Source:
    """A file that is neither a roster nor an encounter, and what its reader may draw on."""

    text: str
    data: Any  # None unless the text is JSON
    name: str  # the file's, for a fighter who has none
    catalog: Catalog
    morph: str | None  # which of a character's bodies is wanted


@dataclass(frozen=True)
class DocumentKind:
    """One more kind of file. A game lists its own in `importers/documents.py`, as `DOCUMENTS`."""

    name: str  # of one such file, in the report
    plural: str  # in the list of what can be imported
    matches: Callable[[str, Any], bool]  # given `Source.text` and `Source.data`
    read: Callable[[Source], list[Reading]]
    skips_bad_fighters: bool = False  # where otherwise one bad fighter refuses the file
    laid_out: str = ""  # a pattern for the pages of a PDF that must keep their columns
