"""Small fights for the tests of hazards and the referee's commands."""

import pytest

from rollunder.encounters.load import parse_encounter
from rollunder.encounters.party import with_party
from rollunder.fight.dice.source import Manner
from rollunder.fight.fight import Fight
from tests import support
from tests.games.battlelords import kit
from tests.games.eclipse_phase import arena
from tests.support import encounter

every_game = pytest.mark.parametrize("system", ["eclipse-phase", "battlelords"])
ACID = {"damage": "1d10", "against": "kinetic", "ap": -2, "rounds": 3}


class Table(support.Table):
    """Dice that are queued wait for a later line, as a hazard's may come up long after."""

    def play(self, *lines):
        for line in lines:
            self.fight.act(line)
        return self

    def refused(self, line):
        return support.Table(self.fight).refused(line)


def table(source, typed=True):
    return playing(Fight.begin(encounter(source), 1), typed)


def playing(fight, typed=True):
    fight.manner = Manner(typed=typed, asking=False)
    return Table(fight)


def sheet(system, name, **more):
    """100 points of health, and no initiative die can change the order in which they are named."""
    place = ["Ada", "Bo", "Cy", "Guard"].index(name)
    if system == "battlelords":
        return kit.who(name, kit.gun(rof=1), initiative_modifier=20 * place) | more
    return arena.sheet(name, {"initiative": 1000 - 200 * place} | more)


def armored(system, rating):
    return {"armor": {"threshold": rating} if system == "battlelords" else f"{rating}/{rating}"}


def data(system="eclipse-phase", ada=(), bo=(), more=(), **keys):
    crew = [sheet(system, "Ada", player=True, **dict(ada))]
    raiders = [sheet(system, "Bo", **dict(bo)), *more]
    return {"system": system, "sides": {"Crew": crew, "Raiders": raiders}} | keys


def scene(*arguments, **keys):
    return table(data(*arguments, **keys))


def begun(*arguments, **keys):
    return start(scene(*arguments, **keys))


def start(fight, dice=""):
    return fight.play(f"dice initiative={_initiative(fight)} {dice}", "start")


def _initiative(fight):
    return ",".join(["auto"] * len(fight.fight.state.fighters))


def next_round(fight, dice=""):
    """Everyone passes until the next round has begun."""
    state = fight.fight.state
    fight.play("dice clear")
    if fight.fight.game.name == "battlelords":
        return fight.play("go", f"dice initiative={_initiative(fight)} {dice}", "round")
    fight.play(f"dice {dice}") if dice else None
    while fight.fight.state.round == state.round:
        fight.play("pass")
    return fight


def next_fight(fight, source):
    """By way of a party file."""
    party = parse_encounter(fight.fight.party().as_yaml(), "party.yaml")
    return playing(Fight.begin(with_party(encounter(source), party), 1))


def target(fight, roll):
    return fight.rolls(roll)[-1]["target"]


def hazards_of(fight, name):
    return [hazard["name"] for hazard in fight[name].hazards]
