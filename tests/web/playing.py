"""Steps that people take at the table, and encounters to take them in."""

import json
import re
from contextlib import contextmanager

from playwright.sync_api import expect

from rollunder.encounters.load import encounter_from
from rollunder.fight.fight import Fight
from tests.web.wire import Bot, issue_keys

RIFLE = {"name": "rifle", "damage": "2d10+6", "ap": -6, "modes": ["sa", "bf", "fa"], "ammo": 30}
LASER = {"name": "laser", "kind": "beam", "damage": "2d10", "modes": ["sa"], "ammo": 50}
SWORD = {"name": "sword", "kind": "hand", "attack": 60, "parry": 15, "attacks": 4, "damage": "1d12"}
GUN = {"name": "gun", "kind": "gun", "accuracy": [80] * 4, "rof": 3, "ammo": 30, "damage": "2d6"}


def agent(name, place=0, **more):
    """In Eclipse Phase. They act in the order of their places, whatever the dice."""
    skills = {"kinetic weapons": 65, "beam weapons": 65, "fray": 40}
    sheet = {"durability": 50, "skills": skills, "weapons": [RIFLE, LASER]}
    return {"name": name, "initiative": 5000 - 200 * place, **sheet, **more}


def trooper(name, place=0, **more):
    """In Battlelords, likewise."""
    sheet = {"body_points": 40, "weapons": [GUN, SWORD]}
    return {"name": name, "initiative_modifier": 20 * place, **sheet, **more}


def skirmish(party, foes, **more):
    system = "battlelords" if "body_points" in party[0] else "eclipse-phase"
    players = [sheet | {"player": True} for sheet in party]
    return {"system": system, "sides": {"Party": players, "Foes": foes}, **more}


class Table:
    """A served fight, with the referee's bot and a key for each player."""

    def __init__(self, serve, folder, encounter, *commands):
        self.keys = issue_keys(*(sheet["name"] for sheet in encounter["sides"]["Party"]))
        self.path = folder / "test.fight"
        fight = Fight.begin(encounter_from(json.loads(json.dumps(encounter))), seed=1)
        for command in commands:
            fight.act(command)
        fight.save_as(self.path)
        fight.close()
        self.server = serve(self.path)
        self.link, self.bot = self.server.link, Bot(self.server.url, self.server.key)

    def seat(self, name):
        return f"{self.server.url}/join/{self.keys[name]}"

    def bot_of(self, name):
        return Bot(self.server.url, self.keys[name])

    def __getitem__(self, name):
        return self.bot.view(log=0)["fighters"][name]

    def rolls(self, name):
        return [entry for entry in self.bot.view()["log"] if entry.get("name") == name]


def button(page, name):
    """By a pattern, or by the words that it begins with."""
    pattern = (
        re.compile(f"^{re.escape(name)}".replace("/", r"\/")) if isinstance(name, str) else name
    )
    return page.get_by_role("button", name=pattern).first


def log(page):
    return page.get_by_role("log")


def row(page, name):
    return page.get_by_role("listitem", name=name, exact=True).first


def catch_up(page, bot):
    """Waits until the page shows what a bot with the same key is told."""
    expect(page.locator("[data-moment]")).to_have_attribute("data-moment", bot.view(0)["moment"])


@contextmanager
def changing(referee):
    """Waits until the referee's page shows that the fight has changed."""
    screen = referee.locator("[data-moment]")
    before = screen.get_attribute("data-moment")
    yield
    expect(screen).not_to_have_attribute("data-moment", before)


def act(referee, name):
    with changing(referee):
        button(referee, name).click()
