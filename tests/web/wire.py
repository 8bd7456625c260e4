"""A bot, and a page without a browser, which can send what no real page would."""

import json
import re
import uuid

import httpx
from websockets.sync.client import connect

from rollunder.encounters.places import data_folder
from rollunder.web.keys import TV, Keys, seat_of

PATIENCE = 60  # seconds


def issue_keys(*characters):
    """For a server that has yet to start. The TV's is under 'tv'."""
    keys = Keys(data_folder("table") / "keys.json")
    return {name: keys.key(seat_of(name)) for name in characters} | {"tv": keys.key(TV)}


def client(url, **more):
    return httpx.Client(base_url=url, trust_env=False, verify=False, timeout=PATIENCE, **more)


class Bot:
    def __init__(self, url, key):
        self.http = client(f"{url}/api", headers={"Authorization": f"Bearer {key}"})

    def send(self, command, **more):
        return self.http.post("/command", json={"command": command, **more})

    def play(self, *commands):
        for command in commands:
            reply = self.send(command)
            assert reply.status_code == 200, f"{command}: {reply.text}"
        return reply.json()

    def view(self, log=10_000):
        return self.http.get("/view", params={"log": log}).raise_for_status().json()

    def odds(self, command):
        return self.http.post("/odds", json={"command": command})

    def log(self):
        return [entry["text"] for entry in self.view()["log"]]


class Wire:
    """It speaks Socket.IO as the page at `link` would. `heard` is every byte that it is sent."""

    def __init__(self, link):
        self.http = client("", follow_redirects=True)
        reply = self.http.get(link).raise_for_status()
        self.heard = reply.text
        self.client_id = re.search(r"client_id['\"]: ['\"]([\w-]+)", reply.text)[1]
        elements = json.loads(re.search(r"String\.raw`(.*)`", reply.text)[1])
        self.element, screen = next(
            (k, e) for k, e in elements.items() if "first" in e.get("props", ())
        )
        self.listener = screen["events"][0]["listener_id"]
        self.moment, self.picture, self.next_message = screen["props"]["moment"], 0, 0
        self.address = f"ws://127.0.0.1:{reply.url.port}/_nicegui_ws/socket.io/"
        self.tab = uuid.uuid4()
        self.connect()

    def connect(self):
        query = (
            f"?EIO=4&transport=websocket&implicit_handshake=true&client_id={self.client_id}"
            f"&tab_id={self.tab}&document_id={self.tab}&next_message_id={self.next_message}"
        )
        cookies = "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())
        self.socket = connect(
            self.address + query,
            additional_headers={"Cookie": cookies},
            proxy=None,
            open_timeout=PATIENCE,
            max_size=None,
            max_queue=None,
            legacy=True,
        )
        self.socket.recv(PATIENCE)
        self.socket.send("40")
        self.until('40{"sid"')

    def use(self, act, fields=None, **shown):
        use = {"act": act, "fields": fields or {}, "moment": self.moment, "picture": self.picture}
        event = {"id": int(self.element), "client_id": self.client_id, "listener_id": self.listener}
        self.socket.send("42" + json.dumps(["event", event | {"args": [json.dumps(use | shown)]}]))

    def say(self, line, **shown):
        self.use({"say": [line]}, **shown)

    def hear(self, patience=PATIENCE):
        message = self.socket.recv(patience)
        self.heard += message
        if message == "2":
            self.socket.send("3")
        elif message.startswith("42"):
            data = json.loads(message[2:])[1]
            self.next_message = data.get("_id", self.next_message - 1) + 1
            if found := re.search(r'"(\w*)", ?(\d+)\]\)$', data.get("code", "")):
                self.moment, self.picture = found[1], int(found[2])
        return message

    def until(self, words):
        """Listens for a message that holds them."""
        pings = 0
        while words not in (message := self.hear()):
            pings += message == "2"
            assert pings < 8, f"Never heard {words!r}. The last of it: {self.heard[-1500:]}"
        return message

    def close(self):
        self.socket.close()
        self.http.close()
