"""The log leads with what happened, and marks the rest as workings."""

from rollunder.encounters.folders import find
from tests.games.battlelords.kit import events, grenade, gun, started, who
from tests.support import encounter, table


def headlines(fight, seat=None):
    log = fight.json(seat)["log"]
    return [
        e["text"] for e in log if "segment" in e and e["kind"] != "segment" and not e.get("working")
    ]


def burst(**shooter):
    fight = started(who("Al", gun(), **shooter), who("Bo", armor={"threshold": 1}))
    fight.play("Al shoot Bo burst then shoot Bo", "Bo pass")
    return fight.play("dice attack=5,99 hits=3 damage=4,1,6", "go")


def test_each_attack_is_one_headline_with_all_its_hits_together():
    assert headlines(burst()) == [
        "Al fires 3 rounds from rifle at Bo (20 m, bracket 3)."
        " A hit: Bo takes 8 in all, and has 92 body points.",
        "Al fires 1 round from rifle at Bo (20 m, bracket 3). A miss.",
    ]


def test_a_headline_keeps_a_closed_sheet_closed():
    fight = burst(player=True)
    assert headlines(fight, fight.seat("Al"))[0].endswith("). A hit: Bo is hurt.")


def test_harm_from_a_hidden_attacker_is_not_folded_away():
    fight = burst(hidden=True)
    assert "Bo loses 5 body points, leaving 92." in headlines(fight, fight.seat("Bo"))


def test_a_spray_says_what_came_of_it_for_each_target():
    fight = started(who("Al", gun()), [who("Bo"), who("Cy", armor={"threshold": 6})])
    fight.play("Al shoot Bo and Cy burst", "dice attack=99,1 damage=6", "go")
    assert events(fight, "shoot")[0]["text"].endswith("It misses Bo. A hit: Cy is unhurt.")


def test_a_blast_is_one_headline_for_each_victim():
    fight = started(who("Al", grenade(blast=[{"up_to": 3, "fragments": 3}])), who("Bo"))
    fight.play("Al throw at Bo", "Bo pass", "dice attack=1 damage=1,2,3", "go")
    assert [line for line in headlines(fight) if "body point" in line] == [
        "Bo is 0 m from the blast, and takes 3 fragments and no concussion."
        " Bo takes 6 in all, and has 94 body points."
    ]


def test_most_of_a_large_round_is_workings():
    simple = {side: {"style": "simple"} for side in encounter("convoy-ambush").sides}
    ambush = f"tactics: {simple}\n{find('convoy-ambush').read_text()}"
    log = table(ambush, typed=False).play("auto round").json()["log"]
    assert 3 * sum(not entry.get("working") for entry in log) < len(log)
