"""The builder with no browser. Its simulator never answers, unless it is given pools."""

import asyncio
from contextlib import closing, contextmanager
from functools import partial
from types import SimpleNamespace

import pytest

from rollunder.encounters.folders import examples
from rollunder.encounters.load import load_encounter
from rollunder.games.registry import SYSTEMS, game_named
from rollunder.web.prepare.builder import open_builder
from rollunder.web.prepare.draft import Draft
from tests.web.driving import Driver


@contextmanager
def builder_on(what, pools=None):
    """A game's name, an example's name, a draft, or the key of a stored one."""
    if what in SYSTEMS:
        what = Draft.blank(game_named(what))
    elif isinstance(what, str) and what in examples():
        what = Draft.of(load_encounter(examples()[what]))
    if isinstance(what, Draft):
        what.store()
    pools = pools or SimpleNamespace(simulate=lambda *_: asyncio.Event().wait())
    host = SimpleNamespace(fight=None, pools=pools)
    make = partial(open_builder, host)
    with closing(Driver(make, key=getattr(what, "key", what))) as driver:
        yield driver


@pytest.fixture
def build():
    opened = []

    def start(what, pools=None):
        opened.append(builder_on(what, pools))
        return opened[-1].__enter__()

    yield start
    for builder in opened:
        builder.__exit__(None, None, None)


def mustered(page):
    """The fighters that the draft on the disk would start a fight with, by name."""
    state = Draft.load(page.query["key"]).encounter().new_state()
    return {fighter.name: fighter for fighter in state.fighters}


def new_fighter(page, name="Bo", side="Opponents"):
    page.press("New fighter", side)
    page.fill("Name", name)
    health = "Body points" if page.page.draft.game.name == "battlelords" else "Durability (health)"
    page.fill(health, "30")
    return page
