"""Under fog, the server hands a seat its own tiles of the picture and nothing more."""

import re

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
