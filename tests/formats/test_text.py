import errno
import os

import pytest

from rollunder.core.errors import Refusal
from rollunder.formats.text import decode, read_bytes, write_file
from tests.support import table

TEXT = "name: Zoë “Ångström” Muñoz\nap: –6\n"


@pytest.mark.parametrize(
    "encoding",
    [
        "utf-8",
        "utf-8-sig",
        "utf-16",
        "utf-16-le",
        "utf-16-be",
        "utf-32",
        "utf-32-le",
        "utf-32-be",
        "cp1252",
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_text_is_the_same_in_any_encoding_with_any_line_end(encoding, line_end):
    assert decode(TEXT.replace("\n", line_end).encode(encoding)) == TEXT


def test_a_script_as_notepad_saves_it_plays_as_the_clean_one():
    script = "DICE  initiative=08,50,30,20 \r\n\r\n Start\r\n“Bo” damage 07\r\n".encode("utf-16")
    fight = table("airlock").play(decode(script))
    assert (fight["Bo"].damage, fight["Ada"].initiative) == (7, 88)


@pytest.mark.parametrize(
    "data", [b"\x89PNG\r\n\x1a\n\x00\x00", b"PK\x03\x04", "ab".encode("utf-16")[:-1]]
)
def test_what_is_not_text_is_refused(data):
    with pytest.raises(Refusal, match=r"not (a|plain) text"):
        decode(data)


@pytest.mark.parametrize(
    ("name", "message"), [("gone", "no such file"), (".", "a folder"), ("big", "limit of 1 MB")]
)
def test_a_file_that_cannot_be_read_is_named_with_the_reason(tmp_path, name, message):
    (tmp_path / "big").write_bytes(bytes(1_000_001))
    with pytest.raises(Refusal, match=message) as refusal:
        read_bytes(tmp_path / name, 1_000_000)
    assert refusal.value.file == str(tmp_path / name)


def test_a_file_is_overwritten_only_when_asked(tmp_path):
    write_file(tmp_path / "a", "first")
    with pytest.raises(Refusal, match="exists already"):
        write_file(tmp_path / "a", "second")
    write_file(tmp_path / "a", b"third", overwrite=True)
    assert (tmp_path / "a").read_bytes() == b"third"


@pytest.mark.parametrize(
    ("code", "message"), [(errno.ENOSPC, "disk is full"), (errno.EROFS, "read-only")]
)
def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch, code, message):
    def fail(_):
        raise OSError(code, os.strerror(code))

    write_file(tmp_path / "a", "old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(Refusal, match=message):
        write_file(tmp_path / "a", "new", overwrite=True)
    assert [(file.name, file.read_bytes()) for file in tmp_path.iterdir()] == [("a", b"old")]
