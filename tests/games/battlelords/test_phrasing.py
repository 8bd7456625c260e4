"""Loose phrasings and short sheets that are still understood."""

import pytest

from tests.games.battlelords.kit import events, fire_blast, grenade, started, sword, who


@pytest.mark.parametrize(
    ("command", "declared"),
    [
        ("fight Bo parry, parry, strike", "fight Bo with sword (parry, parry, strike, strike)"),
        ("throw grenade Bo", "throw grenade at Bo"),
        ("generate Fire Blast Bo", "generate Fire Blast at Bo"),
    ],
)
def test_commas_between_blows_and_a_missing_at_are_understood(command, declared):
    al = who("Al", sword(), grenade(), matrices=[fire_blast()], power_points=2)
    assert f"Al declares: {declared}." in started(al, who("Bo")).play(f"Al {command}").text()


def test_an_unarmed_attack_without_damage_takes_the_figures_of_bare_hands():
    al = who("Al", {"name": "fists", "kind": "unarmed", "skill": "boxing"}, skills={"boxing": 1})
    fight = started(al, who("Bo")).play("Al fight Bo", "dice attack=54 damage=3", "go")
    assert fight["Bo"].damage == 3
    assert "Stand-in: damage, parry and ROF" in fight.text()


@pytest.mark.parametrize(("first", "notes"), [("", 1), ("move to Bo then", 0)])
def test_a_fight_declared_from_beyond_reach_is_pointed_out(first, notes):
    fight = started(who("Al", sword(), at=[0, 0]), who("Bo", at=[9, 0]))
    assert len(events(fight.play(f"Al {first} fight Bo"), "afar")) == notes


def test_a_grenade_without_fragments_needs_no_damage():
    stunner = {"name": "stunner", "kind": "grenade", "blast": [{"up_to": 3, "concussion": 4}]}
    fight = started(who("Al", stunner), who("Bo")).play("Al throw at Bo", "dice attack=1", "go")
    assert fight["Bo"].damage == 4
