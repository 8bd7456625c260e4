"""Every kind of Battlelords event: its words for one viewer, and who may read them.

The list is at the end. A function here that returns '' tells that viewer nothing.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from rollunder.core import belongings_words, hazard_words
from rollunder.core.events import KNOWING, OWNER, Told
from rollunder.core.fighter import DEAD, NOBODY, OUT, STUNNED
from rollunder.core.names import counted
from rollunder.core.objection import Objection
from rollunder.core.state import Event
from rollunder.core.terrain_words import TERRAIN_EVENTS, TERRAIN_OBJECTIONS
from rollunder.core.voice import Voice
from rollunder.games.battlelords import armor_narration
from rollunder.games.battlelords.headlines import is_routine_roll, is_summed_up
from rollunder.games.battlelords.rules.announcing import point
from rollunder.games.battlelords.rules.options import SEGMENTS
from rollunder.games.battlelords.wording import declaration_in_words, hears

_BECOMES = {STUNNED: "is stunned", OUT: "is out", DEAD: "is dead"}
Teller = Callable[[Event, Voice], str]

# In older saved fights, a `dropped` event names the act by one of these numbers.
_DROPPED = {
    1: "move",
    2: "change of target",
    4: "shot",
    5: "throw",
    6: "run",
    7: "strike",
    8: "matrix",
}


def _naming_stand_ins(told: Told) -> Told:
    """Any event may rest on an invented figure. Its line then ends by naming that figure."""

    def tell(event: Event, voice: Voice) -> str:
        text, label = told.text(event, voice), event.get("stand_in")
        return f"{text} [Stand-in: {label}.]" if text and label else text

    return replace(told, words=tell)


def _attack(words: str | Teller) -> Told:
    """An attack's line goes on to say what came of it, which `headlines.sum_up` has noted."""

    def tell(event: Event, voice: Voice) -> str:
        seen = [each for each in event.get("outcomes", ()) if voice.sees(each["victim"])]
        outcomes = (_outcome(each, len(seen) > 1, voice) for each in seen)
        return " ".join([Told(words).text(event, voice), *outcomes])

    return Told(tell)


def _outcome(outcome: Event, one_of_several: bool, voice: Voice) -> str:
    """What an attack did to one victim, all its hits together."""
    victim = outcome["victim"]
    name = voice.name(victim)
    if not outcome.get("hit", True):
        return f"It misses {name}." if one_of_several else "A miss."
    if not outcome["damage"]:
        harm = "is unhurt"
    elif voice.knows(victim):
        harm = f"takes {outcome['damage']} in all, and has {counted(outcome['left'], 'body point')}"
    else:
        harm = "is hurt"
    return f"A hit: {name} {harm}." if "hit" in outcome else f"{name} {harm}."


def _who(event: Event, voice: Voice) -> str:
    return voice.name(event["who"])


def _by_knowledge(with_figures: str, without: str) -> Teller:
    """One template for viewers who may know the fighter's figures, and one for the others."""
    return lambda event, voice: voice.fill(
        with_figures if voice.knows(event["who"]) else without, event
    )


def _roll(event: Event, voice: Voice) -> str:
    name, known = event["name"], voice.knows(event["who"])
    if name != "attack" and "whom" in event and not voice.sees(event["whom"]):
        return ""
    verdict = ""
    if name == "initiative" and known and event.get("modifier"):
        load = f" ({event['encumbrance']:+d} for encumbrance)" if "encumbrance" in event else ""
        verdict = f"with {event['modifier']:+d}{load}, that is {event['total']}"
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


def _advice(template: str) -> Told:
    """A warning about a declaration, for whoever made it. It never points to a hidden fighter."""
    return Told(
        lambda event, voice: voice.fill(template, event) if voice.sees(event["whom"]) else "", OWNER
    )


def _endangers(event: Event, voice: Voice) -> str:
    if not any(map(voice.sees, event["targets"])):
        return ""
    return f"Warning: {_who(event, voice)}'s grenade would catch {voice.names(event['targets'])}."


def _dropped(event: Event, voice: Voice) -> str:
    who, what = _who(event, voice), event.get("what") or _DROPPED.get(event["act"], "action")
    return f"{who}'s {what} is dropped: {event['why'] or f'{who} can no longer act'}."


def _hindered(event: Event, voice: Voice) -> str:
    named = {"who": event["who"], "whom": next(iter(event["targets"]), NOBODY)}
    why = voice.objection(Objection(event["code"], **named, **event["facts"]), TERRAIN_OBJECTIONS)
    return f"{_who(event, voice)}'s {event['what']} is dropped: {why}"


def _shot_through(event: Event, voice: Voice) -> str:
    if event["held"] or not voice.referee:
        return f"The shot is {'stopped' if event['held'] else 'slowed'} by {event['thing']}."
    return f"The shot loses {event['stopped']} going through {event['thing']}."


def _at_range(event: Event, voice: Voice) -> str:
    """Such as ' (20 m, bracket 3)'. Empty if it would give away where a hidden target is."""
    if not all(map(voice.sees, event["targets"])):
        return ""
    bracket = f", bracket {event['bracket']}" if "bracket" in event else ""
    return f" ({event['metres']} m{bracket})"


def _shoot(event: Event, voice: Voice) -> str:
    who, targets = _who(event, voice), event.get("thing") or voice.names(event["targets"])
    rounds, where = counted(event["rounds"], "round"), _at_range(event, voice)
    lost = f", losing {event['lost']} between them" if event["lost"] and where else ""
    return f"{who} fires {rounds} from {event['weapon']} at {targets}{where}{lost}."


def _throw(event: Event, voice: Voice) -> str:
    whom = voice.names(event["targets"]) if event["targets"] else event.get("thing")
    at = f" at {whom}" if whom else ""
    return f"{_who(event, voice)} throws {event['weapon']}{at}{_at_range(event, voice)}."


def _lands(event: Event, voice: Voice) -> str:
    if not all(map(voice.sees, event["targets"])):
        return "The grenade goes off."
    mark = voice.names(event["targets"]) if event["targets"] else "the mark"
    place = f", at {point(event['place'])}" if event["place"] else ""
    if event.get("stopped"):
        return f"The grenade is stopped on its way, and lands{place.removeprefix(',')}."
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
    """The damage of one hit, before armor. Left out if it would only repeat the damage roll."""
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


def _hurt(event: Event, voice: Voice) -> str:
    critical = ": a critical" if event["critical"] else ""
    if not voice.knows(event["who"]):
        return f"{_who(event, voice)} is hurt{critical}."
    temporary = f" ({event['temporary']} temporary)" if event["temporary"] else ""
    loses = f"loses {counted(event['damage'], 'body point')}{temporary}"
    return f"{_who(event, voice)} {loses}, leaving {event['left']}{critical}."


def _suffers(event: Event, voice: Voice) -> str:
    who, part = _who(event, voice), f" in the {event['part']}" if event["part"] else ""
    if not voice.knows(event["who"]):
        return f"{who} suffers a hit{part}."
    why = f" ({', '.join(event['why'])})" if event["why"] else ""
    return f"{who} suffers a hit{part} for {event['damage']}{why}."


def _status(event: Event, voice: Voice) -> str:
    words = _BECOMES.get(event["status"], "is back up")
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
    left = f"{counted(event['rounds'], 'round')} ({event['rounds'] * SEGMENTS} seconds)"
    return f"Warning: without aid, {_who(event, voice)} dies in {left}. A rest will not stop that."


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
    if not rounds:
        return f"{who} is free of {name}."
    span = "until it is lifted" if rounds < 0 else f"for {counted(rounds, 'round')}"
    modifier = hazard_words.with_topic(event["modifier"], event.get("on", ""))
    return f"{who} has {name} ({modifier}) {span}."


def _contest(event: Event, voice: Voice) -> str:
    verb = "gets" if event["won"] else "does not get"
    return f"{_who(event, voice)} {verb} the better of {voice.name(event['whom'])}."


def _aid(event: Event, voice: Voice) -> str:
    ending = ", who is no longer dying" if event["dying"] and voice.knows(event["whom"]) else ""
    return f"{_who(event, voice)} gives aid to {voice.name(event['whom'])}{ending}."


def _bri(event: Event, voice: Voice) -> str:
    patient = event["whom"]
    gives = "takes a BRI" if patient == event["who"] else f"gives a BRI to {voice.name(patient)}"
    line = f"{_who(event, voice)} {gives}. It works in {counted(event['minutes'], 'minute')}."
    too_late = event["too_late"] and voice.knows(patient)
    return f"{line} Without aid, that will be too late." if too_late else line


def _wasted(event: Event, voice: Voice) -> str:
    parries = "parry meets" if event["parries"] == 1 else f"{event['parries']} parries meet"
    return f"{_who(event, voice)}'s {parries} no blow."


def _initiative(event: Event, voice: Voice) -> str:
    when = "this round's" if event["now"] else "the next"
    return f"{_who(event, voice)} has {event['bonus']:+d} on {when} initiative."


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
    period = "day" if event["days"] == 1 else f"{event['days']} days"
    return f"{_who(event, voice)} heals 1 point for each {period} of rest."


def _reload(event: Event, voice: Voice) -> str:
    told = event.get("ammunition") and voice.knows(event["who"])
    rounds = f" with {event['ammunition']} rounds" if told else ""
    counts = belongings_words.rounds_after_reload(event, voice)
    return f"{_who(event, voice)} reloads {event['weapon']}{rounds}.{counts}"


def _recharge(event: Event, voice: Voice) -> str:
    shield = ", and a full shield" if event.get("shield") and voice.knows(event["who"]) else ""
    return f"{_who(event, voice)} has full power points again{shield}."


_KINDS = {
    "roll": Told(_roll, working=is_routine_roll),
    # The round, and what is declared for it
    "round": Told("Round {round}."),
    "segment": Told("Segment {segment}."),
    "arrive": Told("{who} arrives."),
    "join": Told("{who} can act from round {first_round}."),
    "initiative": Told(_initiative, KNOWING),
    "declare": Told(_declare, working=True),
    "warning": _advice("Warning: {whom} is within reach, and any hit will break the matrix."),
    "afar": _advice("{whom} is {metres} m away, out of {who}'s reach. A run would close the gap."),
    "fallen": _advice("Warning: {who} is attacking {whom}, who is already out of the fight."),
    "endangers": Told(_endangers, OWNER),
    "undeclared": Told("{who} has not declared, and passes."),
    "dropped": Told(_dropped),
    "hindered": Told(_hindered),
    **TERRAIN_EVENTS,
    # Actions
    "move": Told(_move),
    "cover": Told(_cover),
    "target": Told("{who} changes target to {whom}."),
    "draw": Told("{who} draws {weapon}."),
    "reload": Told(_reload),
    **belongings_words.EVENTS,
    "clear": Told("{who} clears the jam in {weapon}."),
    "jam": Told(
        _by_knowledge(
            "{who}'s {weapon} jams, as it does on {malfunction} or more.", "{who}'s {weapon} jams."
        )
    ),
    "shoot": _attack(_shoot),
    "throw": _attack(_throw),
    "lands": Told(_lands),
    "bursts": Told("The round bursts."),
    "blast": _attack(_blast),
    "strike": _attack("{who} strikes at {whom} with {weapon}."),
    "strike-object": Told("{who} strikes at {thing} with {weapon}."),
    "parry": Told("{who} parries.", working=True),
    "wasted": Told(_wasted, working=True),
    "generate": Told(_generate),
    "matrix": _attack("{who}'s {matrix} takes effect on {whom}."),
    "broken": Told("{who}'s concentration is broken, and {matrix} is lost."),
    "contest": Told(_contest),
    # Harm
    "struck": Told(_struck, working=True),
    "concussed": Told(
        "The concussion does {damage} to {who}, whatever the armor.", KNOWING, working=True
    ),
    "shot-through": Told(_shot_through, working=True),
    **armor_narration.EVENTS,
    "hurt": Told(_hurt, working=is_summed_up),
    "injury": Told(_injury),
    "status": Told(_status),
    "dying": Told(_dying, KNOWING),
    "succumbs": Told("Aid has not come in time for {who}."),
    "effect": Told(_effect, KNOWING),
    # Recovery
    "aid": Told(_aid),
    "bri": Told(_bri),
    "bri_works": Told("{who}'s BRI works."),
    "heal": Told(_heal),
    "fitness": Told("{who} is {fitness} % fit.", KNOWING),
    "unfit": Told(
        "{who} starts {fitness} % fit: Strength adds {damage_bonus:+d} to a blow,"
        " and Death's Door is {deaths_door}.",
        KNOWING,
    ),
    "rested": Told(_rested, KNOWING, working=True),
    "mended": Told("{who}'s injuries have healed."),
    "revived": Told(_by_knowledge("{who} is revived, at {left} body points.", "{who} is revived.")),
    "repair": Told("{who}'s armor is repaired."),
    "suffers": Told(_suffers),
    **hazard_words.EVENTS,
    "restock": Told("{who} restocks."),
    "recharge": Told(_recharge),
}
EVENTS: dict[str, Told] = {kind: _naming_stand_ins(told) for kind, told in _KINDS.items()}
