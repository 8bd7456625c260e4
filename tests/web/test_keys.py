"""Keys whose file is damaged, or whose character has gone."""

import json

import pytest

from rollunder.encounters.folders import data_folder
from rollunder.web.server.keys import REFEREE, TV, Keys
from tests.web.playing import agent, skirmish
from tests.web.served import Server
from tests.web.wire import Bot, Wire

KEY, OTHER = "k" * 24, "o" * 24
BAD_ROWS = [
    7,
    None,
    ["referee", ""],
    ["referee", [], KEY],
    [{}, "", KEY],
    ["seat", 7, KEY],
    ["seat", "\ud800", KEY],
    ["referee", "", "\ud800" * 24],
    ["referee", "", "a key with spaces; and more"],
    ["referee", "", "short"],
    ["king", "", KEY],
]


@pytest.mark.parametrize(
    "content", [b"", b"\xff\xfe", b"[[", b"7", b"null", b"{}", b'"abc"', b"[" * 100_000], ids=len
)
def test_an_unreadable_file_gives_new_keys_and_says_so_once(tmp_path, content):
    path = tmp_path / "keys.json"
    path.write_bytes(content)
    keys = Keys(path)
    assert "made anew" in keys.trouble
    key, again = keys.key(REFEREE), Keys(path)
    assert (again.holder(key), again.trouble) == (REFEREE, "")


@pytest.mark.parametrize("row", BAD_ROWS, ids=ascii)
def test_a_bad_row_costs_only_its_own_key(tmp_path, row):
    path = tmp_path / "keys.json"
    path.write_text(json.dumps([row, ["tv", "", OTHER]]), encoding="utf-8")
    keys = Keys(path)
    assert (keys.holder(OTHER), keys.holder(KEY), keys.characters()) == (TV, None, [])
    assert "Some keys" in keys.trouble


def test_a_key_that_two_share_lets_in_neither(tmp_path):
    path = tmp_path / "keys.json"
    path.write_text(json.dumps([["referee", "", KEY], ["seat", "Ada", KEY]]), encoding="utf-8")
    assert Keys(path).holder(KEY) is None


@pytest.mark.slow
def test_the_table_starts_with_a_folder_in_place_of_its_keys(own_data_folder):
    (data_folder("table") / "keys.json").mkdir(parents=True)
    server = Server("airlock")
    try:
        assert Bot(server.url, server.key).view()["round"] == 0
    finally:
        errors = server.stop()
    assert "made anew" in errors
    assert "Traceback" not in errors


def test_a_renamed_characters_key_shows_nothing_and_can_be_revoked(lay):
    table = lay(skirmish([agent("Ada")], [agent("Rex", 1)]), "start")
    ada = table.bot_of("Ada")
    table.bot.play("Ada set name Eve")
    for reply in (ada.http.get("/view"), ada.send("pass"), ada.odds("Eve shoot Rex")):
        assert reply.json() == {"error": "Ada is not in this fight.", "waivable": False}
    phone, referee = Wire(table.seat("Ada")), Wire(table.link)
    assert "Ada is not in this fight" in phone.heard
    assert "Rex" not in phone.heard

    referee.use({"pick": {"dialog": "players"}})
    referee.until("Ada has a link")
    referee.use({"do": "revoke", "with": ["seat", "Ada"]})
    referee.until("patches")
    assert ada.http.get("/view").status_code == 401
    saved = Keys(data_folder("table") / "keys.json")
    assert saved.holder(table.keys["Ada"]) is None
    assert saved.characters() == ["Eve"]
    phone.close()
    referee.close()
