"""A roll and its verdict in words, for one viewer."""

from __future__ import annotations

from rollunder.core.state import Event
from rollunder.core.voice import Voice, explained

_BY_A_TABLE = ("integration", "alienation")  # the rules say what a critical failure does
# The rolls whose margin can matter. An attack's, and a successful defense's, always can.
_BY_DEGREES = (
    "attack", "test", "shock", "resist", "sprint", "infiltration", "perception", "escape", "hold",
    *_BY_A_TABLE,
)  # fmt: skip
# What follows a success, by the event's `then` or by the roll's name.
_AFTER_ATTACK = {
    "defense": ", unless {whom} defends",
    "helpless": ", and {whom} cannot defend",
    "lands": "",
}
_AFTER_DEFENSE = {
    "avoids": ", so the attack misses",
    "margin": ", but the attack's margin is larger",
    "roll": ", but the attack's roll is higher",
    "critical": ", but a critical beats it",
    "opposes": "",
}
_AFTER_PASSING = {"knockdown": ", and does not fall", "knockout": ", and stays conscious"}
_MOXIE = {
    "ignore": "to ignore modifiers",
    "swap": "to read the dice as {reads}",
    "critical": "on a critical",
    "plain": "to escape a critical failure",
}


def is_working(event: Event) -> bool:
    """Plain dice, and the rolls on the way to a hit. A miss, a dodge and a test are headlines."""
    if "success" not in event:
        return True
    then = event.get("then")
    if then in _AFTER_ATTACK:
        return bool(event["success"])
    return event["name"] == "defense" and then not in ("avoids", "opposes")


def _verdict(event: Event, voice: Voice) -> str:
    """The margin would give away a target number, so it is for those who know the roller."""
    won, then, name = event["success"], event.get("then", ""), event.get("name", "")
    is_attack = then in _AFTER_ATTACK
    counts = is_attack or name in _BY_DEGREES or (won and bool(then))
    margin = f" by {event['margin']}" if counts and voice.knows(event["who"]) else ""
    if not won:
        margin = margin if event["margin"] else ""
        if event["critical"]:
            judged = "" if name in _BY_A_TABLE else ", for the referee to judge"
            return f"a critical failure{margin}{judged}"
        return f"a {'miss' if is_attack else 'failure'}{margin}"
    verdict = f"a {'critical ' if event['critical'] else ''}{'hit' if is_attack else 'success'}"
    sequel = (_AFTER_ATTACK | _AFTER_DEFENSE).get(then) or _AFTER_PASSING.get(name, "")
    whom = voice.name(event["whom"]) if "whom" in event else ""
    return verdict + margin + sequel.format(whom=whom)


def roll(event: Event, voice: Voice) -> str:
    if "success" in event:
        return voice.roll(event, _verdict(event, voice))
    if "initiative" in event and voice.knows(event["who"]):
        double = ", and a double goes ahead" if event["double"] else ""
        return voice.roll(event, f"{event['initiative']} with {explained(event['parts'])}{double}")
    return voice.roll(event)


def spread(event: Event, voice: Voice) -> str:
    who, whom = voice.name(event["who"]), voice.name(event["whom"])
    if not voice.sees(event["whom"]):
        return ""
    verdict = _verdict(event, voice)
    if not voice.knows(event["who"]):
        return f"Against {whom}, it is {verdict}."
    needs = f"{event['target']} ({explained(event['modifiers'])})"
    return f"Against {whom}, {who} needs {needs} with the same {event['value']}: {verdict}."


def moxie(event: Event, voice: Voice) -> str:
    who = voice.name(event["who"])
    result = f": {_verdict(event, voice)}" if "success" in event else ""
    if not voice.knows(event["who"]):
        return f"{who} spends Moxie{result}."
    bought = _MOXIE[event["use"]].format_map(event)
    return f"{who} spends Moxie ({event['left']} left) {bought}{result}."
