"""A bot, and a page without a browser, which can send what no real page would."""

import json
import uuid

import httpx
from websockets.sync.client import connect

from rollunder.encounters.folders import data_folder
from rollunder.web.server.keys import TV, Keys, seat_of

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
    """It speaks as the page at `link` would. `heard` is every byte that it is sent."""

    def __init__(self, link):
        self.http = client("", follow_redirects=True)
        reply = self.http.get(link).raise_for_status()
        self.heard, self.sent = reply.text, 0
        self.address = str(reply.url.copy_with(scheme="ws").copy_add_param("page", uuid.uuid4()))
        self.connect()

    def connect(self):
        cookies = "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())
        self.socket = connect(
            self.address,
            additional_headers={"Cookie": cookies},
            proxy=None,
            open_timeout=PATIENCE,
            max_size=None,
            max_queue=None,
            legacy=True,
        )
        return self.until('"tree"')

    def use(self, act, fields=None, **shown):
        self.sent += 1
        use = {"act": act, "fields": fields or {}, "moment": self.moment, "picture": self.picture}
        self.socket.send(json.dumps(use | {"number": self.sent} | shown))

    def say(self, line, **shown):
        self.use({"say": [line]}, **shown)

    def hear(self, patience=PATIENCE):
        data = json.loads(self.socket.recv(patience))
        message = json.dumps(data, ensure_ascii=False)
        self.heard += message
        if "shows" in data:
            self.moment, self.picture = data["shows"]["moment"], data["shows"]["picture"]
        return message

    def until(self, words):
        """Listens for a message that holds them."""
        try:
            while words not in (message := self.hear()):
                continue
        except TimeoutError:
            raise AssertionError(f"Never heard {words!r}. Last: {self.heard[-1500:]}") from None
        return message

    def close(self):
        self.socket.close()
        self.http.close()
