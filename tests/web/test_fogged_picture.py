"""Under fog, the server hands a seat its own tiles of the picture and nothing more."""

import asyncio
import re

from rollunder.encounters.load import encounter_from
from rollunder.fight.fight import Fight
from rollunder.fight.fog.known_map import Tile
from rollunder.fight.picture import keep
from rollunder.web.table.tiles import TileCutter
from tests.awareness.deck import VAULT, dozing, site
from tests.encounters.maps.sites import picture
from tests.web.playing import agent
from tests.web.wire import Wire, client


def pictures_on(link):
    page = Wire(link)
    names = set(re.findall(r"/picture/\w+", page.heard))
    page.close()
    return names


def test_a_seat_is_refused_the_whole_picture_and_the_referee_gets_a_seats_tiles(lay):
    table = lay(site(agent, {"Cook": dozing(VAULT)}), "start")
    referee, seat = client(table.server.url, follow_redirects=True), client(table.server.url)
    referee.get(table.link)
    seat.get(table.seat("Ada"))
    referee.put("/picture", params={"ratio": 0.5}, content=picture(400, 200)).raise_for_status()
    [whole], tiles = pictures_on(table.link), pictures_on(table.seat("Ada"))
    assert whole not in tiles
    assert (referee.get(whole).status_code, seat.get(whole).status_code) == (200, 404)
    for tile in tiles:
        assert seat.get(tile).raise_for_status().content == referee.get(tile).content


def test_a_tile_that_many_screens_ask_for_at_once_is_cut_once():
    fight, cuts = Fight.begin(encounter_from(site(agent, {"Cook": dozing(VAULT)}))), []
    keep(fight.history, picture(400, 200), 0.5)

    def tile(name):
        return Tile(name, 0, 0, 1, 1, lambda _: cuts.append(name) or name.encode())

    async def ask(cutter):
        return await asyncio.gather(*(cutter.content(tile(n), fight.history) for n in "abab"))

    assert asyncio.run(ask(TileCutter())) == [b"a", b"b", b"a", b"b"]
    assert cuts == ["a", "b"]
