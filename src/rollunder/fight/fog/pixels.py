"""The map's picture in tiles, each holding only the pixels of explored ground."""

from __future__ import annotations

import io
import math
from functools import lru_cache
from typing import Final

import numpy as np
import shapely
from PIL import Image

from rollunder.fight.fog.ground import Ground
from rollunder.fight.picture import Placement
from rollunder.formats.picture import Picture

Box = tuple[float, float, float, float]  # left, bottom, right and top, in metres

_ACROSS: Final = 8  # tiles along the picture's longer side
_TILE_PIXELS: Final = 512


def explored_tiles(placed: Placement, explored: Ground) -> dict[Box, Ground]:
    """Each tile that holds any explored ground, with that ground."""
    side = max(placed.width, placed.height) / _ACROSS
    columns, rows = (max(1, round(length / side)) for length in (placed.width, placed.height))
    xs = np.linspace(placed.left, placed.left + placed.width, columns + 1).tolist()
    ys = np.linspace(placed.bottom, placed.bottom + placed.height, rows + 1).tolist()
    boxes = [(xs[c], ys[r], xs[c + 1], ys[r + 1]) for r in range(rows) for c in range(columns)]
    # With a margin, so that the edge of a tile is not taken for the edge of what was seen.
    margins = shapely.buffer(shapely.box(*np.array(boxes).T), side / 4, join_style="mitre")
    parts = shapely.intersection(margins, explored)
    return {
        box: part
        for box, part in zip(boxes, parts, strict=True)
        if shapely.intersects(part, shapely.box(*box))
    }


@lru_cache(maxsize=1)
def _decoded(content: bytes) -> Image.Image:
    with Image.open(io.BytesIO(Picture.of(content).kept.content)) as picture:
        return picture.convert("RGBA")


def _resampled(picture: Image.Image, source: Box, width: int, height: int) -> Image.Image:
    """It is cropped first, since resizing any part of a picture with alpha converts all of it."""
    x, y = math.floor(source[0]), math.floor(source[1])
    part = picture.crop((x, y, math.ceil(source[2]), math.ceil(source[3])))
    within = source[0] - x, source[1] - y, source[2] - x, source[3] - y
    return part.resize((width, height), Image.Resampling.BOX, within)


def tile_picture(placed: Placement, box: Box, explored: Ground, content: bytes) -> bytes:
    """As WebP. Pixels are blanked before encoding, so no trace of the others is in the bytes."""
    picture = _decoded(content)
    left, bottom, right, top = box
    across, down = picture.width / placed.width, picture.height / placed.height
    source = (
        max((left - placed.left) * across, 0),
        max((placed.bottom + placed.height - top) * down, 0),
        min((right - placed.left) * across, picture.width),
        min((placed.bottom + placed.height - bottom) * down, picture.height),
    )
    width = min(math.ceil(source[2] - source[0]), _TILE_PIXELS)
    height = min(math.ceil(source[3] - source[1]), _TILE_PIXELS)
    tile = _resampled(picture, source, width, height)

    # A pixel is kept only if all of the picture that went into it is on explored ground.
    reach = math.hypot((right - left) / width + 1 / across, (top - bottom) / height + 1 / down) / 2
    safe = shapely.buffer(explored, -reach)
    kept = None
    if not shapely.covers(safe, shapely.box(*box)):
        xs = left + (np.arange(width) + 0.5) * (right - left) / width
        ys = top - (np.arange(height) + 0.5) * (top - bottom) / height
        kept = Image.fromarray(shapely.contains_xy(safe, xs[None, :], ys[:, None]))

    shown, file = Image.new("RGBA", tile.size), io.BytesIO()
    shown.paste(tile, mask=kept)
    shown.save(file, "WEBP", quality=85, method=2)
    return file.getvalue()
