"""The list of what a fighter can do, and the commands that its actions are written as."""

import pytest

from rollunder.core.errors import Illegal
from rollunder.core.fighter import NOBODY
from rollunder.games.eclipse_phase.rules.legal import conceivable, legal
from rollunder.games.eclipse_phase.verbs.writing import written
from tests.games.eclipse_phase.arena import KNIFE, LASER, MIND, RIFLE, SWORD, arena, armed

GRENADE = {
    "name": "frag",
    "kind": "grenade",
    "damage": "3d10",
    "ammo": 2,
    "ranges": [9, 19, 29, 39],
}
SAW = SWORD | {"name": "saw", "saws": True}
ADA = armed(RIFLE, LASER, KNIFE, SAW, MIND, GRENADE, moxie=2, drugs=["Kick"])
EVERYWHERE = [
    pytest.param([ADA, {}, {}], id="without a map"),
    pytest.param([ADA | {"at": [0, 0]}, {"at": [9, 0]}, {"at": [9, 1]}], id="on a map"),
]


def fields(value):
    """An action as plain data. It works on compiled classes too, which have no `vars`."""
    if not type(value).__module__.startswith("rollunder"):
        return value
    found = {name: getattr(value, name) for name in dir(value) if not name.startswith("_")}
    return type(value), {name: fields(part) for name, part in found.items() if not callable(part)}


def read(fight, command):
    return fight.fight.read(f"Ada {command} anyway")[1]


def commands(fight, listing, target):
    state = fight.fight.state
    return [written(state, action) for action in listing(state, state.fighters[0], target)]


@pytest.mark.parametrize("fighters", EVERYWHERE)
@pytest.mark.parametrize("target", [NOBODY, 1])
def test_a_legal_action_reads_back_as_itself(fighters, target):
    fight = arena(*fighters, conditions=["dim"])
    state = fight.fight.state
    actions = legal(state, state.fighters[0], target)
    assert len(actions) > 10
    for action in actions:
        assert fields(read(fight, written(state, action))) == fields(action)


@pytest.mark.parametrize("fighters", EVERYWHERE)
@pytest.mark.parametrize("target", [NOBODY, 1])
def test_an_action_is_legal_just_when_its_command_is_accepted(fighters, target):
    fight = arena(*fighters)

    def accepted(command):
        try:
            state, action = fight.fight.read(f"Ada {command}")
            return not action.objections(state)
        except Illegal:
            return False

    tried = commands(fight, conceivable, target)
    assert len(set(tried)) == len(tried)
    assert list(filter(accepted, tried)) == commands(fight, legal, target) != tried


@pytest.mark.parametrize(
    "command",
    [
        "shoot Bo and Cy then Cy with rifle burst location left knee moxie swap -20 range 7",
        "shoot Bo with rifle and laser single without dim dark running surprised",
        "throw frag at 3.5,-4 timer 6",
        "throw frag at Bo and Cy apart 3",
        "grapple Bo with knife",
        "suppress toward 9,0 with rifle +10",
        "move to 1,2 cover major prone",
    ],
)
def test_writing_keeps_every_free_form_option(command):
    fight = arena(*EVERYWHERE[1].values[0], conditions=["dim"])
    action = read(fight, command)
    assert fields(read(fight, written(fight.fight.state, action))) == fields(action)


def test_a_trick_is_listed_only_for_a_weapon_that_it_suits():
    listed = commands(arena(ADA), conceivable, 1)

    def weapons(trick):
        return {command.split('"')[3] for command in listed if trick in command.split()}

    assert weapons("concentrate") == {"laser"}
    assert weapons("sawing") == {"saw"}
    assert weapons("once") == {"rifle", "laser"}
    assert weapons("called").isdisjoint({"frag", "lash"})
