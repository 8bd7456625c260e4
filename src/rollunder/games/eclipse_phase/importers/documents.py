"""The kinds of file, besides rosters, that hold Eclipse Phase characters."""

from __future__ import annotations

import re
from typing import Any

from rollunder.core import limits
from rollunder.core.errors import Malformed
from rollunder.formats.importers import DocumentKind, Reading, Source
from rollunder.formats.spreadsheet import has_header
from rollunder.games.eclipse_phase.importers.character_page import MARK, has_character_page
from rollunder.games.eclipse_phase.importers.creator import is_creator_save, read_creator_save
from rollunder.games.eclipse_phase.importers.creator_text import is_creator_text, read_creator_text
from rollunder.games.eclipse_phase.importers.foundry import is_actor, read_actor
from rollunder.games.eclipse_phase.importers.page import first_row
from rollunder.games.eclipse_phase.importers.ready_made import read_ready_made
from rollunder.games.eclipse_phase.importers.stat_blocks import read_stat_blocks


def _actors(data: Any) -> list[Any]:
    return data if isinstance(data, list) else [data]


def _read_actors(source: Source) -> list[Reading]:
    actors = _actors(source.data)
    if len(actors) > limits.FIGHTERS:
        raise Malformed(f"It is past the limit of {limits.FIGHTERS} fighters.")
    return [read_actor(actor, source.catalog, source.morph) for actor in actors]


def _has_stat_blocks(text: str, data: Any) -> bool:
    """A row of aptitudes marks a stat block, unless it is a roster's header or an ego's cell."""
    aptitudes = first_row(text) if data is None else None
    if aptitudes is None:
        return False
    return not (has_header(text) and (has_header(aptitudes) or re.search("cog:? [0-9]", aptitudes)))


DOCUMENTS = (
    DocumentKind(
        "a character creator save",
        "the character creator's saves",
        lambda text, data: is_creator_save(data),
        lambda file: [read_creator_save(file.data, file.catalog, file.morph, file.name)],
    ),
    DocumentKind(
        "a character creator export",
        "its text exports",
        lambda text, data: data is None and is_creator_text(text),
        lambda file: [read_creator_text(file.text, file.catalog, file.morph, file.name)],
    ),
    DocumentKind(
        "a Foundry export",
        "actors of Foundry's ep1e system",
        lambda text, data: all(map(is_actor, _actors(data))),
        _read_actors,
    ),
    DocumentKind(
        "ready-made characters",
        "the core book's ready-made characters",
        lambda text, data: data is None and has_character_page(text),
        lambda file: read_ready_made(file.text, file.catalog),
        skips_bad_fighters=True,
        laid_out=MARK,
    ),
    DocumentKind(
        "stat blocks",
        "Eclipse Phase stat blocks and NPC cards (with their row of COG COO INT...)",
        _has_stat_blocks,
        lambda file: read_stat_blocks(file.text, file.catalog),
        skips_bad_fighters=True,
    ),
)
