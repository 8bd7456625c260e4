"""Sheets and fights for the Battlelords tests. Figures are made up unless a test says otherwise."""

from tests.support import table


def gun(**figures):
    plain = {"name": "rifle", "kind": "gun", "accuracy": [50] * 8, "rof": 3, "ammo": 30}
    return plain | {"damage": "1d6"} | figures


def sword(**figures):
    plain = {"name": "sword", "kind": "hand", "attack": 60, "parry": 15, "attacks": 4}
    return plain | {"damage": "1d12"} | figures


def slow_sword(**figures):
    return {key: value for key, value in sword(**figures).items() if key != "attacks"}


def grenade(**figures):
    return {"name": "grenade", "kind": "grenade", "ammo": 2, "damage": "1d4"} | figures


def fire_blast(**figures):
    return {"name": "Fire Blast", "seconds": 1, "cost": 2, "range": 30, "damage": "4d6"} | figures


def who(name, *weapons, **sheet):
    return {"name": name, "body_points": 100, "weapons": list(weapons)} | sheet


def sides(ours, theirs, **keys):
    listed = [side if isinstance(side, list) else [side] for side in (ours, theirs)]
    return {"system": "battlelords", "sides": dict(zip("AB", listed, strict=True))} | keys


def before_start(ours, theirs, **keys):
    return table(sides(ours, theirs, **keys))


def started(ours, theirs, initiative=None, **keys):
    """Unless `initiative` is given, they act in the order listed."""
    fight = before_start(ours, theirs, **keys)
    return fight.play(f"dice initiative={initiative or in_order(fight)}", "start")


def in_order(fight):
    standing = [fighter for fighter in fight.fight.state.fighters if fighter.standing()]
    return ",".join(str(place + 1) for place in range(len(standing)))


def next_round(fight):
    return fight.play(f"dice initiative={in_order(fight)}", "round")


def idle(fight, rounds):
    for _ in range(rounds):
        next_round(fight).play("go")
    return fight


def chances(fight, name="attack"):
    return [roll["target"] for roll in fight.rolls(name)]


def segments(fight, name="attack"):
    return [roll["segment"] for roll in fight.rolls(name)]


def events(fight, kind):
    return [event for event in fight.json()["log"] if event["kind"] == kind]
