"""Cuts each tile of a fogged picture once, however many screens ask for it."""

from __future__ import annotations

import asyncio

from rollunder.fight import picture
from rollunder.fight.fog.known_map import Tile
from rollunder.fight.saving.history import History

_MOST_KEPT = 256  # four whole pictures


class TileCutter:
    """A tile's name changes with its pixels, so what is kept under it is never out of date."""

    def __init__(self) -> None:
        self._kept: dict[str, bytes] = {}
        self._one_at_a_time = asyncio.Lock()

    async def content(self, tile: Tile, history: History) -> bytes | None:
        if tile.name in self._kept:
            return self._kept[tile.name]
        whole = picture.content(history)
        if whole is None or tile.cut_from is None:
            return whole
        async with self._one_at_a_time:
            if tile.name not in self._kept:
                self._kept[tile.name] = await asyncio.to_thread(tile.cut_from, whole)
                if len(self._kept) > _MOST_KEPT:
                    del self._kept[next(iter(self._kept))]
            return self._kept[tile.name]
