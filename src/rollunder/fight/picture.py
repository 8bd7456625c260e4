"""The picture under the map, which is kept with the fight. Each change is a step to undo."""

from __future__ import annotations

import hashlib
import json
from dataclasses import asdict, dataclass, replace

from rollunder.core import limits
from rollunder.core.errors import Illegal, Malformed
from rollunder.core.game import Spec
from rollunder.core.notation import read_number
from rollunder.encounters.maps.map import Backdrop
from rollunder.fight.saving.history import History

MOST_BYTES = 10_000_000
REFUSAL = "A map's picture is a PNG, JPEG, WebP or GIF file of up to 10 MB."
_TYPES = {b"\x89PNG\r\n\x1a\n": "image/png", b"\xff\xd8\xff": "image/jpeg", b"GIF8": "image/gif"}
_MOST_RATIO = 50


@dataclass(frozen=True)
class Placement:
    """In metres. `ratio` is the picture's height over its width."""

    digest: str
    ratio: float
    width: float = 40.0
    left: float = 0.0
    bottom: float = 0.0

    @property
    def height(self) -> float:
        return self.width * self.ratio


def media_type(content: bytes) -> str:
    """By its first bytes. SVG, which can hold a script, is never taken."""
    if content[:4] + content[8:12] == b"RIFFWEBP":
        return "image/webp"
    for start, name in _TYPES.items():
        if content.startswith(start):
            return name
    raise Malformed(REFUSAL)


def placement(history: History) -> Placement | None:
    if "picture" in history.scenery:
        saved = history.scenery["picture"]
    else:  # format 1 kept one picture, outside the steps
        saved = json.loads(history.store.attachment("picture placement") or "null")
    return Placement(**saved) if saved else None


def content(history: History) -> bytes | None:
    placed, store = placement(history), history.store
    if placed is None:
        return None
    return store.attachment(f"picture {placed.digest}") or store.attachment("picture")


def scenery_of(backdrop: Backdrop | None) -> Spec:
    """How a fight begins whose encounter has that picture."""
    if backdrop is None:
        return {}
    digest, ratio = backdrop.picture.kept.digest, backdrop.height / backdrop.width
    placed = Placement(digest, ratio, backdrop.width, backdrop.left, backdrop.bottom)
    return {"picture": asdict(placed)}


def attach(history: History, picture: bytes) -> str:
    """Puts it in the fight's file, and gives its digest."""
    digest = hashlib.sha256(picture).hexdigest()[:16]
    history.store.attach(f"picture {digest}", picture)
    return digest


def keep(history: History, picture: bytes, ratio: float) -> None:
    """It is laid under all whom the players see, until the referee gives its scale."""
    media_type(picture)
    if len(picture) > MOST_BYTES or not 1 / _MOST_RATIO <= ratio <= _MOST_RATIO:
        raise Malformed(REFUSAL)
    state = history.state
    places = [(each.x, each.y) for each in state.fighters if not state.concealed(each.index)]
    xs, ys = zip(*places or [(0, 0)], strict=True)
    width = round(max(max(xs) - min(xs), (max(ys) - min(ys)) / ratio) + 20)
    left, bottom = (max(xs) + min(xs) - width) // 2, (max(ys) + min(ys) - width * ratio) // 2
    placed = Placement(attach(history, picture), ratio, width, left, bottom)
    history.set_scenery("lay the map's picture", picture=asdict(placed))


def rescale(history: History, width: str, left: str, bottom: str) -> None:
    present = placement(history)
    if present is None:
        raise Illegal("The map has no picture.")
    scaled = replace(
        present, width=read_number(width), left=read_number(left), bottom=read_number(bottom)
    )
    if scaled.width < 1:
        raise Malformed(f"Give a width from 1 to {limits.FIGURE:,} m.")
    history.set_scenery("scale the map's picture", picture=asdict(scaled))


def drop(history: History) -> None:
    if placement(history) is not None:
        history.set_scenery("remove the map's picture", picture=None)
