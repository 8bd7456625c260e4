"""Universal VTT files and pictures."""

import io
import json
import struct
import zlib
from contextlib import closing

import pytest
from PIL import Image

from rollunder.core import limits
from rollunder.core.errors import Illegal, Refusal
from rollunder.encounters.load import parse_encounter
from rollunder.fight import picture as laid
from rollunder.fight.fight import Fight
from rollunder.fight.opening import open_fight
from rollunder.formats.picture import KEPT_SIDE, Picture
from rollunder.formats.yaml_file import dump_yaml
from tests.encounters.maps.sites import ROOM, data, picture, run, site, vtt


@pytest.fixture
def read(tmp_path):
    def read(content, key="file", **more):
        (tmp_path / "deck.uvtt").write_bytes(content)
        return site({key: "deck.uvtt", **more}, tmp_path)

    return read


def test_a_files_points_are_measured_from_its_pictures_bottom_left_corner(read):
    drawn = read(vtt(), square=2, walls=[ROOM]).map
    assert [(wall["name"], wall["points"]) for wall in drawn.plan["walls"]] == [
        ("", [[0, 10], [20, 10], [20, 0]]),
        ("", [[96, 10], [96, 8]]),
        ("Object 1", [[4, 8], [6, 8], [6, 6], [4, 8]]),
        ("", ROOM),
    ]
    assert [(door["name"], door["points"], door["state"]) for door in drawn.plan["doors"]] == [
        ("Door 1", [[10, 8], [10, 4]], "closed"),
        ("Door 2", [[14, 8], [14, 4]], "open"),
    ]
    assert drawn.backdrop.place_as_data() == {"width": 20, "height": 10}
    assert read(vtt()).map.backdrop.width == 15


def test_naming_a_part_of_the_file_changes_it(read):
    plan = read(
        vtt(),
        doors=[{"name": "door 2", "material": "wood"}, {"from": [0, 0], "to": [1, 0]}],
        windows=[{"name": "Door 1"}],
        obstacles=[{"name": "Object 1", "cover": "minor"}],
    ).map.plan
    assert [(d["name"], d["state"]) for d in plan["doors"]] == [
        ("door 2", "open"),
        ("Door 3", "closed"),
    ]
    assert plan["windows"][0]["points"] == [[7.5, 6], [7.5, 3]]
    assert (len(plan["walls"]), len(plan["obstacles"][0]["points"])) == (2, 4)


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_a_files_picture_is_known_by_its_content(read, kind):
    assert read(vtt(picture(kind=kind))).map.backdrop.picture.kind == kind.lower()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_older_file_saved_again_by_an_editor_is_read(read, encoding):
    fields = json.loads(vtt(format=0.2))
    del fields["objects_line_of_sight"], fields["image"]
    drawn = read(json.dumps(fields, indent=2).encode(encoding)).map
    assert (len(drawn.plan["walls"]), drawn.backdrop) == (2, None)


def claiming(width, height):
    """A small PNG whose heading says that it is of that size."""
    png = picture()
    heading = b"IHDR" + struct.pack(">II", width, height) + png[24:29]
    return png[:12] + heading + struct.pack(">I", zlib.crc32(heading)) + png[33:]


def cave(segments):
    return [run((at / 100, 0), (at / 100, 0.01)) for at in range(segments)]


BAD_FILES = {
    "It is empty": lambda: b"",
    "not a Universal VTT file, which is JSON": picture,
    "no 'resolution'": lambda: b'{"name": "Ada"}',
    "cut off before its end": lambda: vtt()[:-30],
    "damaged on line 1": lambda: vtt().replace(b":", b"", 1),
    "which is JSON": lambda: b'{"a":' + b"[" * 100_000,
    "'map_size' should have a number": lambda: vtt(resolution={}),
    "no area": lambda: vtt(resolution={"map_size": {"x": 0, "y": 5}}),
    "A point of run 1": lambda: vtt(line_of_sight=[run((0, 0), (float("nan"), 1))]),
    "past the limit of 100,000 m": lambda: vtt(line_of_sight=[run((0, 0), (1e9, 1))]),
    "'line_of_sight' should be a list": lambda: vtt(line_of_sight=3),
    "Portal 1 should have two points": lambda: vtt(portals=[{"position": {"x": 1, "y": 1}}]),
    "20,000 wall segments": lambda: vtt(line_of_sight=cave(19_998)),  # and the object's three
    "not a PNG, JPEG, WebP or GIF": lambda: vtt(b"<svg/>"),
    "picture is cut off": lambda: vtt(picture(noisy=True)[:-100]),
    "100 million pixels. It is 10,001 by 10,000": lambda: vtt(claiming(10_001, 10_000)),
    "100 million pixels": lambda: vtt(claiming(60_000, 60_000)),
}


@pytest.mark.parametrize("cause", BAD_FILES)
def test_a_bad_file_is_refused_with_its_name_and_the_cause(read, cause):
    with pytest.raises(Refusal, match=f"deck.uvtt: .*{cause}"):
        read(BAD_FILES[cause]())


def test_a_file_past_the_limit_is_refused(read, monkeypatch):
    monkeypatch.setattr(limits, "MAP_BYTES", 100)
    with pytest.raises(Refusal, match="past the limit"):
        read(vtt())


def test_a_picture_needs_a_width_and_keeps_its_shape(read):
    with pytest.raises(Refusal, match="needs its 'width'"):
        read(picture(), "picture")
    placed = read(picture(), "picture", width=60, left=-5).map.backdrop
    assert placed.place_as_data() == {"width": 60, "height": 30, "left": -5}


def test_a_photograph_is_turned_the_right_way_up():
    exif = Image.Exif()
    exif[0x0112] = 6
    photograph = Picture.of(picture(kind="JPEG", exif=exif))
    assert (photograph.width, photograph.height) == (20, 40)
    assert Image.open(io.BytesIO(photograph.kept.content)).size == (20, 40)


def test_a_large_picture_is_shrunk_once_and_a_small_one_is_left_alone():
    small, wide = Picture.of(picture()), Picture.of(picture(10_000, 100))
    assert small.kept.content == small.content
    assert (wide.kept.width, wide.kept.height) == (KEPT_SIDE, 41)
    assert Picture.of(wide.kept.content).kept == wide.kept


def test_a_fight_from_an_encounter_file_has_its_picture(tmp_path):
    (tmp_path / "deck.dd2vtt").write_bytes(vtt())
    (tmp_path / "deck.yaml").write_text(dump_yaml(data({"file": "deck.dd2vtt"})))
    with closing(open_fight(tmp_path / "deck.yaml")) as fight:
        fight.act("start")
        fight.save_as(tmp_path / "deck.fight")
    (tmp_path / "deck.dd2vtt").unlink()
    with closing(Fight.open(tmp_path / "deck.fight")) as fight:
        placed = laid.placement(fight.history)
        assert (placed.left, placed.bottom, placed.width, placed.height) == (0, 0, 15, 7.5)
        assert laid.content(fight.history) == picture()


def test_a_written_encounter_has_its_map_and_picture_with_no_folder(read):
    encounter = read(vtt(), windows=[{"name": "Door 2"}])
    assert parse_encounter(encounter.as_yaml(), "upload.yaml").map == encounter.map


@pytest.mark.slow
def test_the_largest_cave_is_written_and_read_again_whole(read):
    shown = picture(900, 900, noisy=True)
    encounter = read(vtt(shown, line_of_sight=cave(20_000), objects_line_of_sight=[]))
    again = parse_encounter(encounter.as_yaml(), "upload.yaml")
    assert (len(again.map.plan["walls"]), again.map.backdrop.picture.content) == (20_000, shown)
    assert again.map == encounter.map


def test_no_encounter_is_written_that_is_too_big_to_open(read, monkeypatch):
    encounter = read(vtt(picture(300, 300, noisy=True)))
    monkeypatch.setattr(limits, "ENCOUNTER_BYTES", 200_000)
    again = parse_encounter(encounter.as_yaml(), "upload.yaml")
    assert again.map.backdrop.place_as_data() == encounter.map.backdrop.place_as_data()
    monkeypatch.setattr(limits, "ENCOUNTER_BYTES", 100)
    with pytest.raises(Illegal, match="could not be opened again"):
        encounter.as_yaml()
