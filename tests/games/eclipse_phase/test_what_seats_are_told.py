"""A fighter's figures stay out of what is told of others."""

from tests.games.eclipse_phase.arena import arena, armed


def smothered_blast(hero):
    """Bo lies on Ada's grenade, 1 m from Cy. The party knows the figures of Ada and Cy."""
    ada = armed("frag grenade", at=[0, 0], player=True)
    fight = arena(ada, {"at": [10, 0]} | hero, {"at": [10, 1], "player": True})
    fight.play("dice attack=10", "Ada throw frag at Bo timer 1", "dice smother=45", "Bo smother")
    return fight.play("dice damage=20,7", "pass")


def test_a_smothered_blast_does_not_list_the_armor_of_a_closed_fighter():
    fight = smothered_blast({"armor": "3/3"})
    assert "smothered -13" in fight.text()
    told = fight.text(fight.seat("Ada"))
    assert "Cy is hit.\nCy takes 11 damage" in told
    assert "smothered" not in told


def test_a_smothered_blast_is_explained_to_those_who_know_the_one_who_smothered_it():
    fight = smothered_blast({"armor": "3/3", "player": True})
    assert "smothered -13" in fight.text(fight.seat("Ada"))
