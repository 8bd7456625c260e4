"""Picture files: checked against the limits without being decoded, and shrunk to be kept."""

from __future__ import annotations

import base64
import binascii
import hashlib
import io
import math
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from rollunder.core import limits
from rollunder.core.errors import Malformed

if TYPE_CHECKING:  # Pillow is slow to import, and most fights have no picture
    from PIL.Image import Image

KEPT_BYTES = 2_500_000  # as text in an encounter file, this leaves room for the largest map
KEPT_SIDE = 4_096  # pixels. Many phones can show no more
_KINDS = ("PNG", "JPEG", "WEBP", "GIF")
_NOT_A_PICTURE = "The picture is not a PNG, JPEG, WebP or GIF file."
_DAMAGED = "The picture is cut off or damaged. Export it again."
_TOO_MANY_PIXELS = f"The picture is past the limit of {limits.PIXELS // 1_000_000} million pixels."
_ORIENTATION = 0x0112  # the Exif tag with which a camera says how it was held
_ON_ITS_SIDE = (5, 6, 7, 8)


@dataclass(frozen=True)
class Picture:
    content: bytes = field(repr=False)
    kind: str  # 'png', 'jpeg', 'webp' or 'gif'
    width: int  # in pixels, the right way up
    height: int

    @classmethod
    def of(cls, content: bytes) -> Picture:
        """Quick, however large it is. Damage inside a JPEG or GIF shows only in `fitted`."""
        with _opened(content) as image:
            kind = "jpeg" if image.format == "MPO" else str(image.format).lower()
            width, height = image.size
            if _orientation(image) in _ON_ITS_SIDE:
                width, height = height, width
            image.verify()
        return cls(content, kind, width, height)

    @classmethod
    def of_text(cls, text: str) -> Picture:
        """From Base64, with or without a heading such as `data:image/png;base64,`."""
        try:
            return cls.of(base64.b64decode(text.rpartition(",")[2] + "=="))
        except (binascii.Error, ValueError):
            raise Malformed(_DAMAGED) from None

    def as_text(self) -> str:
        return f"data:image/{self.kind};base64,{base64.b64encode(self.content).decode()}"

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.content).hexdigest()[:16]

    @cached_property
    def kept(self) -> Picture:
        """As fights, drafts and saved encounters hold it."""
        return self.fitted(KEPT_BYTES, KEPT_SIDE)

    def fitted(self, most_bytes: int, most_side: int) -> Picture:
        """Itself if it is within those bounds, or else a WebP that is. All of it is decoded."""
        from PIL import ImageOps

        with _opened(self.content) as image:
            is_small = len(self.content) <= most_bytes and max(image.size) <= most_side
            if is_small and _orientation(image) == 1 and image.mode in ("RGB", "RGBA", "P", "L"):
                image.load()
                return self
            image.draft(None, (most_side, most_side))  # a JPEG can be decoded at a smaller size
            ImageOps.exif_transpose(image, in_place=True)
            return _shrunk(_in_colour(image), most_bytes, most_side)


@contextmanager
def _opened(content: bytes) -> Iterator[Image]:
    import PIL.Image

    try:
        with warnings.catch_warnings(action="ignore"):  # Pillow's warning comes before our limit
            image = PIL.Image.open(io.BytesIO(content), formats=_KINDS)
        with image:
            if image.width * image.height > limits.PIXELS:
                raise Malformed(f"{_TOO_MANY_PIXELS} It is {image.width:,} by {image.height:,}.")
            yield image
    except PIL.Image.DecompressionBombError:
        raise Malformed(_TOO_MANY_PIXELS) from None
    except PIL.UnidentifiedImageError:
        raise Malformed(_NOT_A_PICTURE) from None
    except (OSError, SyntaxError, ValueError, EOFError, IndexError):
        raise Malformed(_DAMAGED) from None


def _orientation(image: Image) -> int:
    if "exif" not in image.info:  # asking would make Pillow decode a whole PNG, in case it is last
        return 1
    return int(image.getexif().get(_ORIENTATION, 1))


def _in_colour(image: Image) -> Image:
    if image.mode.startswith("I"):  # 16 bits of grey, which `convert` would clip to white
        image = image.point(lambda grey: grey / 256)
    mode = "RGBA" if image.has_transparency_data else "RGB"
    return image if image.mode == mode else image.convert(mode)


def _shrunk(image: Image, most_bytes: int, side: int) -> Picture:
    while True:
        factor = max(image.size) // side
        if factor > 1:  # averaging whole blocks of pixels is several times quicker than resizing
            image = image.reduce(factor)
        image.thumbnail((side, side))
        written = io.BytesIO()
        image.save(written, "WEBP", quality=80, method=1)
        if written.tell() <= most_bytes or side == 1:
            return Picture(written.getvalue(), "webp", image.width, image.height)
        side = max(int(max(image.size) * 0.9 * math.sqrt(most_bytes / written.tell())), 1)
