"""Tending the hurt after a win leaves the winner as it is."""

import pytest

from tests.games.eclipse_phase.arena import arena


def won(ada=None, bo=None):
    fight = arena(ada, bo).play("Bo set damage 100")
    assert fight.json()["winner"] == "Firewall"
    return fight


@pytest.mark.parametrize("patient", ["Ada", "Bo"])
def test_a_repair_keeps_the_winner(patient):
    synth = {"morph": "synthmorph", "damage": 5}
    fight = won(synth, synth).play("dice hardware=0", f"Ada repair {patient}")
    assert (fight[patient].damage, fight.json()["winner"]) == (0, "Firewall")


@pytest.mark.parametrize(
    "lines",
    [
        ["dice medicine=0 healing=5", "Ada aid Bo"],
        ["dice medicine=0 healing=5", "Ada surgery on Bo"],
        ["Bo set status out", "Bo set damage 0", "Bo set status out", "Ada wake Bo"],
        ["Bo resleeve Splicer"],
        ["Ada bandage Bo", "dice healing=5", "rest 2 hours"],
    ],
)
def test_bringing_one_of_the_beaten_round_keeps_the_winner(lines):
    fight = won().play(*lines)
    assert (fight["Bo"].status, fight.json()["winner"]) == ("up", "Firewall")


def test_the_last_winner_may_leave_the_body_behind():
    assert won().play("Ada resleeve infomorph").json()["winner"] == "Firewall"


def test_first_aid_among_the_winners_leaves_the_fight_open():
    fight = won({"damage": 9}).play("dice medicine=0 healing=5", "Ada aid")
    assert (fight.json()["winner"], fight.fight.state.ended) == ("Firewall", False)
