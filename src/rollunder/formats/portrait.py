"""A fighter's portrait: a small picture, kept on its sheet as a `data:` address."""

from __future__ import annotations

import base64
import io
import re
from typing import Annotated, Any, Final

from rollunder.core.errors import Invalid
from rollunder.formats.picture import Picture
from rollunder.formats.schema import reader, scalar

SUFFIXES: Final = (".png", ".jpg", ".jpeg", ".webp", ".gif")
MOST_LETTERS: Final = 20_000
_SHRUNK_LETTERS: Final = 1_850  # so that `NAME set portrait ...` fits in one command
_ADDRESS: Final = re.compile(r"data:image/(png|jpeg|webp|gif);base64,[A-Za-z0-9+/]+={0,2}")
_WORKING: Final = (1_000_000, 512)  # the most bytes and pixels a side, before it is cropped
_FACE: Final = (0.5, 0.2)  # a tall picture is cropped near its top


def _read(value: Any) -> str:
    text = "".join(scalar(value).split())
    if len(text) > MOST_LETTERS or not _ADDRESS.fullmatch(text):
        raise Invalid(
            "A portrait is a PNG, JPEG, WebP or GIF picture as a 'data:image/...;base64,' address"
            f" of up to {MOST_LETTERS:,} characters. Choose its file on the fighter's sheet."
        )
    return text


Portrait = Annotated[str, reader(_read)]


def portrait_from(content: bytes) -> str:
    """Any picture file, cropped square and shrunk until it fits."""
    from PIL import Image, ImageOps  # slow to import

    with Image.open(io.BytesIO(Picture.of(content).fitted(*_WORKING).content)) as opened:
        image = opened.convert("RGBA" if opened.has_transparency_data else "RGB")
    side = 112
    while True:
        square = ImageOps.fit(image, (side, side), Image.Resampling.LANCZOS, centering=_FACE)
        written = io.BytesIO()
        square.save(written, "WEBP", quality=55, alpha_quality=20, method=6)
        text = f"data:image/webp;base64,{base64.b64encode(written.getvalue()).decode()}"
        if len(text) <= _SHRUNK_LETTERS:
            return text
        side = side * 9 // 10
