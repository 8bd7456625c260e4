"""The JSON API, alone and among six phones."""

import json
import random
import re
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.web.playing import agent, skirmish, trooper
from tests.web.test_table_map import ship
from tests.web.wire import Bot, Wire


def test_the_routes_and_their_fields_are_as_promised(serve):
    running = serve()
    bot = Bot(running.url, running.key)
    described = bot.http.get("/openapi.json").json()
    routes = {path: list(methods) for path, methods in described["paths"].items()}
    assert routes == {
        "/view": ["get"],
        "/command": ["post"],
        "/odds": ["post"],
        "/advice": ["post"],
    }
    schemas = described["components"]["schemas"]
    assert {name: list(schema["properties"]) for name, schema in schemas.items()} == {
        "AdviceQuestion": ["fighter", "playouts"],
        "Order": ["command", "request", "moment"],
        "Question": ["command"],
        "Refused": ["error", "waivable"],
    }
    assert bot.http.get("/view").json() == {"error": "No fight is open.", "waivable": False}


def test_a_bot_acts_once_per_request_and_is_told_why_it_is_refused(lay):
    table = lay(skirmish([agent("Ada", speed=2)], [agent("Rex", 1)]), "start")
    ada = table.bot_of("Ada")
    odds = table.bot.odds("Ada shoot Rex with rifle semi once").json()
    assert (odds["exact"], odds["roll"]["target"]) == (True, 65)
    assert set(odds["targets"]["Rex"]) >= {"hit", "out", "dead", "damage"}
    assert ada.odds("shoot Rex with rifle semi once").json() == {
        "roll": odds["roll"],
        "targets": {},
    }

    moment = ada.view()["moment"]
    for _ in range(2):
        reply = ada.send("shoot Rex with rifle semi once", request="1", moment=moment)
        assert reply.json()["fighters"]["Ada"]["ammo"]["rifle"] == 29
    assert ada.send("pass", request="2", moment=moment).status_code == 409
    assert table.bot.send("Ada pass").json()["waivable"]
    assert table.bot.send("Rex pass", request="1").json()["turn"] == "Ada"
    assert len(ada.view(log=2)["log"]) == 2

    for body in ({}, {"command": 7}, {"command": "pass", "more": 1}, {"command": "\ud800"}, []):
        reply = ada.http.post(
            "/command", content=json.dumps(body), headers={"Content-Type": "application/json"}
        )
        assert (reply.status_code, list(reply.json())) == (422, ["error", "waivable"])


def test_six_phones_and_a_bot_get_each_action_once_and_in_one_order(lay):
    names, each = [f"Player {letter}" for letter in "ABCDEF"], 8
    skills = {f"feat{letter}{number}": 1 for letter in "abcdefr" for number in range(each)}
    rex, *party = (trooper(name, skills=skills) for name in ("Rex", *names))
    table = lay(skirmish(party, [rex]), "start")
    phones = {name: Wire(table.seat(name)) for name in names}

    def tap(name):
        phone, dice = phones[name], random.Random(name)
        for number in range(each):
            mark = f"feat{name[-1].lower()}{number}"
            for _ in range(dice.randint(2, 3)):
                phone.say(f"test {mark} free", picture=1000 + number)
                if dice.random() < 0.3:
                    phone.socket.socket.shutdown(socket.SHUT_RDWR)
                    phone.connect()
            phone.say(f"test {mark} free", picture=1000 + number)
            if mark not in phone.heard:
                phone.until(mark)

    def post(name):
        for number in range(each):
            body = json.dumps({"command": f"Rex test featr{number} free", "request": str(number)})
            with socket.create_connection(("127.0.0.1", table.server.port)) as dropped:
                dropped.sendall(
                    f"POST /api/command HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: {len(body)}"
                    f"\r\nAuthorization: Bearer {table.server.key}"
                    f"\r\nContent-Type: application/json\r\n\r\n{body[: number * 12]}".encode()
                )
            for _ in range(2):
                table.bot.http.post("/command", json=json.loads(body)).raise_for_status()

    with ThreadPoolExecutor(7) as crowd:
        for sender in [crowd.submit(post, "Rex"), *(crowd.submit(tap, name) for name in names)]:
            sender.result()

    def feats(bot):
        return [found[0] for line in bot.log() if (found := re.search(r"feat[a-f]\d", line))]

    order = feats(table.bot)
    for letter in "abcdef":
        assert [f for f in order if f[4] == letter] == [f"feat{letter}{n}" for n in range(each)]
    assert re.findall(r"featr(\d)", " ".join(table.bot.log())) == list(map(str, range(each)))
    assert all(feats(table.bot_of(name)) == order for name in names)


@pytest.mark.parametrize("fighter", [agent, trooper])
def test_odds_are_given_among_walls_and_name_no_door_that_is_unseen(lay, fighter):
    site = ship(fighter, beyond=[[[30, 8], [40, 8]]])
    vault = {"name": "Vault", "from": [35, -1], "to": [35, 1], "material": "wood"}
    site["map"]["doors"].append(vault)
    table = lay(site, "start")
    line, ada = (
        "Ada shoot Rex with rifle semi once" if fighter is agent else "Ada shoot Rex",
        table.bot_of("Ada"),
    )
    odds = table.bot.odds(line).json()
    assert odds["targets"]["Rex"]["hit"] == ("4369/10000" if fighter is agent else "11/20")
    assert ada.odds(line).status_code == 200
    unseen, absent = (ada.odds(f"Ada shoot {name}").text for name in ("Vault", "Zault"))
    assert unseen == absent.replace("Zault", "Vault")
