"""How a draft holds its map: as one text, which names a picture that is kept beside the drafts.

A draft is copied, compared and written at every keystroke. One text costs almost nothing there,
where a cave's 20,000 walls as lists, or a picture, would take most of a second.
"""

from __future__ import annotations

import json
import re
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from rollunder.core.errors import Invalid, Refusal
from rollunder.encounters.maps.map import NO_MAP, Backdrop, Map, backdrop_of
from rollunder.encounters.maps.plan import empty_plan, plan_of
from rollunder.encounters.maps.schema import MapSchema
from rollunder.encounters.shelves import Folder, keep
from rollunder.formats.picture import KEPT_BYTES, Picture
from rollunder.formats.schema import validate
from rollunder.formats.text import read_bytes
from rollunder.web.prepare.folders import delete

PICTURE_ROUTE = "/prepare/picture/{digest}"
_PICTURES = Folder("drafts/pictures", ".picture")
_SPARED_SECONDS = 7 * 86_400  # Undo, on a page that is still open, may bring a picture back
_MOST_REMEMBERED = 4
_remembered: dict[str, Map] = {}


def packed(drawn: Map) -> str:
    data = drawn.as_data()
    if drawn.backdrop is not None:
        picture = drawn.backdrop.picture.kept
        drawn = replace(drawn, backdrop=replace(drawn.backdrop, picture=picture))
        data["picture"] = picture.digest
        if not _path_of(picture.digest).exists():
            keep(_path_of(picture.digest), picture.content)
    text = json.dumps(data, separators=(",", ":")) if data else ""
    _remember(text, drawn)
    return text


def unpacked(text: str) -> Map:
    """Raises `Invalid` if the draft's file has been damaged. A lost picture is left out."""
    if not text:
        return NO_MAP
    if text not in _remembered:
        try:
            _remember(text, _read(text))
        except (Refusal, ValueError, RecursionError):
            raise Invalid("This draft's map cannot be read.", ("map",)) from None
    return _remembered[text]


def _read(text: str) -> Map:
    stated, backdrop = validate(MapSchema, json.loads(text)), None
    if re.fullmatch("[0-9a-f]{16}", stated.picture) and _path_of(stated.picture).exists():
        picture = Picture.of(read_bytes(_path_of(stated.picture), KEPT_BYTES))
        backdrop = backdrop_of(picture, stated, None)
    return Map(plan_of(stated, empty_plan()), backdrop, stated.fog)


def _remember(text: str, drawn: Map) -> None:
    _remembered[text] = drawn
    if len(_remembered) > _MOST_REMEMBERED:
        del _remembered[next(iter(_remembered))]


def _path_of(digest: str) -> Path:
    return _PICTURES.path / f"{digest}{_PICTURES.suffix}"


def picture_address(picture: Picture) -> str:
    return PICTURE_ROUTE.format(digest=picture.digest)


@dataclass(frozen=True)
class ShownPicture:
    """A backdrop as the map widget takes it."""

    href: str
    left: float
    bottom: float
    width: float
    height: float

    @classmethod
    def of(cls, it: Backdrop) -> ShownPicture:
        return cls(picture_address(it.picture), it.left, it.bottom, it.width, it.height)


def picture_content(digest: str) -> bytes | None:
    if re.fullmatch("[0-9a-f]{16}", digest):
        with suppress(OSError):
            return _path_of(digest).read_bytes()
    return None


def clear_unused_pictures(maps: Iterable[object]) -> None:
    """`maps` are those of every draft that is kept."""
    texts = [text for text in maps if isinstance(text, str)]
    for path in _PICTURES.files():
        with suppress(OSError, Refusal):
            if any(path.stem in text for text in texts):
                path.touch()
            elif time.time() - path.stat().st_mtime > _SPARED_SECONDS:
                delete(path)
