"""Battlelords events in a referee's words, for one viewer."""

from __future__ import annotations

from collections.abc import Callable

from rollunder.core.fighter import DEAD, OUT
from rollunder.core.names import counted, listed
from rollunder.core.state import Event
from rollunder.core.voice import Voice
from rollunder.games.battlelords.rules import records
from rollunder.games.battlelords.rules.options import SEGMENTS
from rollunder.games.battlelords.wording import declaration_in_words, hears, point

Teller = Callable[[Event, Voice], str]

_DROPPED = {
    records.SHOOT: "shot",
    records.THROW: "throw",
    records.FIGHT: "strike",
    records.GENERATE: "matrix",
    records.MOVE: "move",
    records.RUN: "run",
    records.TARGET: "change of target",
}


def narrate(event: Event, voice: Voice) -> str:
    text = _TELLERS[event["kind"]](event, voice)
    if text:
        seen = [each for each in event.get("outcomes", ()) if voice.sees(each["victim"])]
        text += "".join(_outcome(each, len(seen) > 1, voice) for each in seen)
    label = event.get("stand_in")
    return f"{text} [Stand-in: {label}.]" if text and label else text


def _outcome(outcome: Event, one_of_several: bool, voice: Voice) -> str:
    """What an attack did to one victim, all its hits together, with a space before it."""
    victim = outcome["victim"]
    name = voice.name(victim)
    if not outcome.get("hit", True):
        return f" It misses {name}." if one_of_several else " A miss."
    if not outcome["damage"]:
        harm = "is unhurt"
    elif voice.knows(victim):
        harm = f"takes {outcome['damage']} in all, and has {counted(outcome['left'], 'body point')}"
    else:
        harm = "is hurt"
    return f" A hit: {name} {harm}." if "hit" in outcome else f" {name} {harm}."


def _who(event: Event, voice: Voice) -> str:
    return voice.name(event["who"])


def _saying(sentence: str, to_others: str | None = None) -> Teller:
    """`to_others` is for viewers who may not know the fighter's figures."""

    def tell(event: Event, voice: Voice) -> str:
        names = {key: voice.name(event[key]) for key in ("who", "whom") if key in event}
        open_to_viewer = to_others is None or voice.knows(event["who"])
        return (sentence if open_to_viewer else to_others or "").format_map(event | names)

    return tell


def _roll(event: Event, voice: Voice) -> str:
    name, known = event["name"], voice.knows(event["who"])
    if name != "attack" and "whom" in event and not voice.sees(event["whom"]):
        return ""
    verdict = ""
    if name == "initiative" and known and event.get("modifier"):
        verdict = f"with {event['modifier']:+d}, that is {event['total']}"
    elif name == "hits":
        verdict = f"{counted(event['value'], 'round')} on target" if known else ""
    elif name == "location":
        verdict = f"the {event['part']}" if "part" in event else ""
    elif "success" in event:
        outcomes = ("a miss", "a hit") if name == "attack" else ("a failure", "a success")
        verdict = outcomes[event["success"]]
        margin = (event["target"] - event["value"]) * (1 if event["success"] else -1)
        if known and margin > 0 and voice.knows_all(event["modifiers"]):
            verdict += f" by {margin}"
    return voice.roll(event, verdict)


def _declare(event: Event, voice: Voice) -> str:
    if not hears(voice, event["who"], event["heard_by"]):
        return ""
    words = declaration_in_words(event["who"], event["phrases"], voice)
    return f"{_who(event, voice)} declares: {words}."


def _advising(sentence: str) -> Teller:
    """About a declaration, so only for whoever made it."""

    def tell(event: Event, voice: Voice) -> str:
        heard = voice.owns(event["who"]) and voice.sees(event["whom"])
        return _saying(sentence)(event, voice) if heard else ""

    return tell


def _endangers(event: Event, voice: Voice) -> str:
    if not voice.owns(event["who"]) or not any(map(voice.sees, event["targets"])):
        return ""
    return f"Warning: {_who(event, voice)}'s grenade would catch {voice.names(event['targets'])}."


def _dropped(event: Event, voice: Voice) -> str:
    who, what = _who(event, voice), _DROPPED.get(event["act"], "action")
    return f"{who}'s {what} is dropped: {event['why'] or f'{who} can no longer act'}."


def _at_range(event: Event, voice: Voice) -> str:
    """A distance would give away where a hidden target is."""
    if not all(map(voice.sees, event["targets"])):
        return ""
    bracket = f", bracket {event['bracket']}" if "bracket" in event else ""
    return f" ({event['metres']} m{bracket})"


def _shoot(event: Event, voice: Voice) -> str:
    who, targets = _who(event, voice), voice.names(event["targets"])
    rounds, where = counted(event["rounds"], "round"), _at_range(event, voice)
    lost = f", losing {event['lost']} between them" if event["lost"] and where else ""
    return f"{who} fires {rounds} from {event['weapon']} at {targets}{where}{lost}."


def _throw(event: Event, voice: Voice) -> str:
    at = f" at {voice.names(event['targets'])}" if event["targets"] else ""
    return f"{_who(event, voice)} throws {event['weapon']}{at}{_at_range(event, voice)}."


def _lands(event: Event, voice: Voice) -> str:
    if not all(map(voice.sees, event["targets"])):
        return "The grenade goes off."
    mark = voice.names(event["targets"]) if event["targets"] else "the mark"
    place = f", at {point(event['place'])}" if event["place"] else ""
    if not event["off"]:
        return f"The grenade lands on {mark}{place}."
    way = {6: f"directly behind {mark}", 12: f"short of {mark}, toward the thrower"}
    where = way.get(event["hour"], f"from {mark} toward {event['hour']} o'clock")
    return f"The grenade lands {event['off']} m {where}{place}."


def _blast(event: Event, voice: Voice) -> str:
    concussion = "the concussion" if event["concusses"] else "no concussion"
    takes = f"{counted(event['fragments'], 'fragment')} and {concussion}"
    return f"{_who(event, voice)} is {event['metres']} m from the blast, and takes {takes}."


def _struck(event: Event, voice: Voice) -> str:
    """Silent where the damage roll has said it all."""
    formula, known = event["formula"], voice.knows(event["whom"])
    only_dice = "d" in formula and formula.replace("d", "").isdigit()
    if known and only_dice and not event["strength"] and not event["part"]:
        return ""
    part = f" in the {event['part']}" if event["part"] else ""
    if not known and not voice.knows(event["who"]):
        return f"{_who(event, voice)} is struck{part}."
    strength = f", Strength {event['strength']:+d}" if event["strength"] else ""
    parts = f" ({formula}{strength})" if known and (strength or not formula.isdigit()) else ""
    return f"{_who(event, voice)} is struck{part} for {event['damage']}{parts}."


def _armor(event: Event, voice: Voice) -> str:
    armor = f"{_who(event, voice)}'s {event['part'] + ' ' if event['part'] else ''}armor"
    if not voice.knows(event["who"]):
        return f"{armor} holds." if event["held"] else ""
    parts = [
        f"stops {event['stopped']} by its threshold" if event["stopped"] else "",
        f"absorbs {event['absorbed']}" if event["absorbed"] else "",
        f"loses {event['worn']} integrity" if event["worn"] else "",
    ]
    ending = ", which breaks it" if event["broken"] else ""
    return f"{armor} {listed(part for part in parts if part)}{ending}."


def _hurt(event: Event, voice: Voice) -> str:
    critical = ": a critical" if event["critical"] else ""
    if not voice.knows(event["who"]):
        return f"{_who(event, voice)} is hurt{critical}."
    temporary = f" ({event['temporary']} temporary)" if event["temporary"] else ""
    loses = f"loses {counted(event['damage'], 'body point')}{temporary}"
    return f"{_who(event, voice)} {loses}, leaving {event['left']}{critical}."


def _status(event: Event, voice: Voice) -> str:
    words = {OUT: "is out", DEAD: "is dead"}.get(event["status"], "is back up")
    if event["deaths_door"] is not None and voice.knows(event["who"]):
        words += f" (Death's Door is {event['deaths_door']})"
    ending = ", and the damage is catastrophic" if event["catastrophic"] else ""
    return f"{_who(event, voice)} {words}{ending}."


def _injury(event: Event, voice: Voice) -> str:
    opening = f"{_who(event, voice)} is injured: {event['injury']}"
    if not voice.knows(event["who"]):
        return f"{opening}."
    notes = [
        f"{counted(event['days'], 'day')} of rest a point",
        f"{event['penalty']} from the next round" if event["penalty"] else "",
        f"sprint {event['sprint']}" if event["sprint"] is not None else "",
        f"fatal after {event['dies_after']} rounds without aid" if event["dies_after"] else "",
    ]
    return f"{opening} ({', '.join(note for note in notes if note)})."


def _dying(event: Event, voice: Voice) -> str:
    who, rounds = _who(event, voice), event["rounds"]
    left = f"{counted(rounds, 'round')} ({rounds * SEGMENTS} seconds)"
    warning = f"Warning: without aid, {who} dies in {left}. A rest will not stop that."
    return warning if voice.knows(event["who"]) else ""


def _move(event: Event, voice: Voice) -> str:
    if not event["metres"]:
        return f"{_who(event, voice)} stays put."
    led = any(map(voice.sees, event["targets"]))
    toward = f" toward {voice.names(event['targets'])}" if led else ""
    place = f", to {point(event['place'])}" if event["place"] else ""
    return f"{_who(event, voice)} moves {event['metres']:g} m{toward}{place}."


def _cover(event: Event, voice: Voice) -> str:
    words = f"takes {event['percent']} % cover" if event["percent"] else "leaves cover"
    return f"{_who(event, voice)} {words}."


def _effect(event: Event, voice: Voice) -> str:
    who, name, rounds = _who(event, voice), event["effect"], event["rounds"]
    if not voice.knows(event["who"]):
        return ""
    if not rounds:
        return f"{who} is free of {name}."
    span = "until it is lifted" if rounds < 0 else f"for {counted(rounds, 'round')}"
    return f"{who} has {name} ({event['modifier']:+d}) {span}."


def _contest(event: Event, voice: Voice) -> str:
    verb = "gets" if event["won"] else "does not get"
    return f"{_who(event, voice)} {verb} the better of {voice.name(event['whom'])}."


def _aid(event: Event, voice: Voice) -> str:
    ending = ", who is no longer dying" if event["dying"] and voice.knows(event["whom"]) else ""
    return f"{_who(event, voice)} gives aid to {voice.name(event['whom'])}{ending}."


def _bri(event: Event, voice: Voice) -> str:
    given = "takes a BRI" if event["who"] == event["whom"] else "gives a BRI to "
    patient = "" if event["who"] == event["whom"] else voice.name(event["whom"])
    late = (
        " Without aid, that will be too late."
        if event["too_late"] and voice.knows(event["whom"])
        else ""
    )
    works = counted(event["minutes"], "minute")
    return f"{_who(event, voice)} {given}{patient}. It works in {works}.{late}"


def _wasted(event: Event, voice: Voice) -> str:
    parries = "parry meets" if event["parries"] == 1 else f"{event['parries']} parries meet"
    return f"{_who(event, voice)}'s {parries} no blow."


def _initiative(event: Event, voice: Voice) -> str:
    when = "this round's" if event["now"] else "the next"
    sentence = f"{_who(event, voice)} has {event['bonus']:+d} on {when} initiative."
    return sentence if voice.knows(event["who"]) else ""


def _generate(event: Event, voice: Voice) -> str:
    figures = f" ({event['seconds']} s, {counted(event['cost'], 'power point')})"
    shown = figures if voice.knows(event["who"]) else ""
    return f"{_who(event, voice)} begins to generate {event['matrix']}{shown}."


def _heal(event: Event, voice: Voice) -> str:
    if not voice.knows(event["who"]):
        return f"{_who(event, voice)} heals."
    points = counted(event["points"], "body point")
    return f"{_who(event, voice)} regains {points}, and has {event['left']}."


def _rested(event: Event, voice: Voice) -> str:
    rate = f"{_who(event, voice)} heals 1 point for each {counted(event['days'], 'day')} of rest."
    return rate.replace("each 1 day", "each day") if voice.knows(event["who"]) else ""


_TELLERS: dict[str, Teller] = {
    "roll": _roll,
    "round": _saying("Round {round}."),
    "segment": _saying("Segment {segment}."),
    "arrive": _saying("{who} arrives."),
    "join": _saying("{who} can act from round {first_round}."),
    "initiative": _initiative,
    "declare": _declare,
    "warning": _advising("Warning: {whom} is within reach, and any hit will break the matrix."),
    "afar": _advising(
        "{whom} is {metres} m away, out of {who}'s reach. A run would close the gap."
    ),
    "fallen": _advising("Warning: {who} is attacking {whom}, who is already out of the fight."),
    "endangers": _endangers,
    "undeclared": _saying("{who} has not declared, and passes."),
    "dropped": _dropped,
    "move": _move,
    "cover": _cover,
    "target": _saying("{who} changes target to {whom}."),
    "draw": _saying("{who} draws {weapon}."),
    "reload": _saying("{who} reloads {weapon}."),
    "clear": _saying("{who} clears the jam in {weapon}."),
    "jam": _saying(
        "{who}'s {weapon} jams, as it does on {malfunction} or more.", "{who}'s {weapon} jams."
    ),
    "shoot": _shoot,
    "throw": _throw,
    "lands": _lands,
    "blast": _blast,
    "strike": _saying("{who} strikes at {whom} with {weapon}."),
    "parry": _saying("{who} parries."),
    "wasted": _wasted,
    "generate": _generate,
    "matrix": _saying("{who}'s {matrix} takes effect on {whom}."),
    "broken": _saying("{who}'s concentration is broken, and {matrix} is lost."),
    "contest": _contest,
    "struck": _struck,
    "concussed": _saying("The concussion does {damage} to {who}, whatever the armor.", ""),
    "armor": _armor,
    "hurt": _hurt,
    "injury": _injury,
    "status": _status,
    "dying": _dying,
    "succumbs": _saying("Aid has not come in time for {who}."),
    "effect": _effect,
    "aid": _aid,
    "bri": _bri,
    "bri_works": _saying("{who}'s BRI works."),
    "heal": _heal,
    "fitness": _saying("{who} is {fitness} % fit.", ""),
    "unfit": _saying(
        "{who} starts {fitness} % fit: Strength adds {damage_bonus:+d} to a blow,"
        " and Death's Door is {deaths_door}.",
        "",
    ),
    "rested": _rested,
    "mended": _saying("{who}'s injuries have healed."),
    "revived": _saying("{who} is revived, at {left} body points.", "{who} is revived."),
    "repair": _saying("{who}'s armor is repaired."),
    "restock": _saying("{who} restocks."),
    "recharge": _saying("{who} has full power points again."),
}
