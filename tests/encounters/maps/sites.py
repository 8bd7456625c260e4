"""Small maps and their files, made for the tests."""

import base64
import io
import json
import random

from PIL import Image

from rollunder.encounters.load import encounter_from

ROOM = [[10, 1], [10, 8], [0, 8], [0, -8], [10, -8], [10, -1]]
HATCH = {"name": "Hatch", "from": [10, -1], "to": [10, 1]}
SHEETS = {"eclipse-phase": {"durability": 30}, "battlelords": {"body_points": 10}}


def data(drawn, system="eclipse-phase", guard=(), **more):
    sheet = SHEETS[system]
    sides = {
        "Party": [{"name": "Ada", "player": True, "at": [20, 0], **sheet}],
        "Foes": [{"name": "Guard", "at": [5, 0], **sheet, **dict(guard)}],
    }
    return {"system": system, "map": drawn, "sides": sides} | more


def site(drawn, folder=None, **more):
    return encounter_from(data(drawn, **more), folder)


def picture(width=40, height=20, kind="PNG", noisy=False, **options):
    image = Image.new("RGB", (width, height), "teal")
    if noisy:
        image.frombytes(random.Random(1).randbytes(width * height * 3))
    written = io.BytesIO()
    image.save(written, kind, **options)
    return written.getvalue()


def run(*points):
    return [{"x": x, "y": y} for x, y in points]


def vtt(shown=None, **changes):
    """Ten squares by five, cropped from a larger map at 2,1."""
    fields = {
        "format": 0.3,
        "resolution": {"map_origin": {"x": 2, "y": 1}, "map_size": {"x": 10, "y": 5}},
        "line_of_sight": [run((2, 1), (12, 1), (12, 1), (12, 6)), run((50, 1), (50, 2))],
        "objects_line_of_sight": [run((4, 2), (5, 2), (5, 3), (4, 2))],
        "portals": [
            {"position": {"x": 7, "y": 3}, "bounds": run((7, 2), (7, 4)), "closed": True},
            {"position": {"x": 9, "y": 3}, "bounds": run((9, 2), (9, 4)), "closed": False},
        ],
        "image": base64.b64encode(shown or picture()).decode(),
    }
    return json.dumps(fields | changes).encode()
