"""Every kind of event: its words for one viewer, and who may read them."""

from __future__ import annotations

from collections.abc import Callable

from rollunder.core import belongings_words, hazard_words
from rollunder.core.events import KNOWING, REFEREE, Told
from rollunder.core.names import counted, listed
from rollunder.core.state import Event
from rollunder.core.terrain_words import TERRAIN_EVENTS
from rollunder.core.voice import Voice, explained
from rollunder.games.eclipse_phase import roll_words, sleeve_words
from rollunder.games.eclipse_phase.rules.state import AIMERS_PHASE, FREE_PHASE

Teller = Callable[[Event, Voice], str]

_PHASES = {FREE_PHASE: "The ambushers have a free phase.", AIMERS_PHASE: "Now those on full aim."}
_FIRST = "{who} spends Moxie ({left} left) to go first in"
_MODES = {"single": "a shot", "semi": "a shot", "burst": "a burst", "auto": "full auto"}
_DEEDS = {
    "shoot": "{who} fires {fire} at {whom}{means}.",
    "again": "{who} fires again at {whom}.",
    "throw": "{who} throws the {weapon} at {whom}.",
    "psi": "{who} uses {weapon} on {whom}.",
    "touch": "{who} tries to touch {whom}.",
    "strike": "{who} strikes at {whom}{means}.",
    "charge": "{who} charges {whom}{means}.",
    "grapple": "{who} tries to grapple {whom}.",
}


def _either(fact: str, if_so: str, if_not: str) -> Teller:
    return lambda event, voice: voice.fill(if_so if event.get(fact) else if_not, event)


def _full_aim(event: Event, voice: Voice) -> str:
    how = " at {whom}" if "whom" in event else ", and acts after the last phase"
    return voice.fill("{who} takes full aim" + how + ".", event)


def _attack(event: Event, voice: Voice) -> str:
    who, weapon = voice.name(event["who"]), event["weapon"]
    whom = voice.names(event["targets"]) if event["targets"] else event.get("thing", "a point")
    if event["free"]:
        return f"{who}'s suppressive fire gives a free attack on {whom}."
    means = ", unarmed" if weapon.lower() == "unarmed" else f" with the {weapon}"
    deed = _DEEDS["again" if event.get("again") else event["verb"]]
    return deed.format(who=who, whom=whom, weapon=weapon, means=means, fire=_MODES[event["mode"]])


def _hit(event: Event, voice: Voice) -> str:
    who, armor, why = voice.name(event["who"]), event["armor"], event["why"]
    if not voice.knows(event["who"]):
        return f"{who} is hit." if "whom" in event else f"{who} suffers."
    open_source = "whom" not in event or voice.knows(event["whom"])
    parts = f" ({explained(event['parts'])})" if open_source else ""
    # With the damage taken, the DV would give away a closed attacker's AP, or a part such as
    # the armor of one who has smothered the blast.
    if (not open_source and armor is not None and why) or not voice.knows_all(event["parts"]):
        stopped = armor is not None and event["dv"] <= armor
        return f"{who} is hit, and armor stops it all." if stopped else f"{who} is hit."
    blow = f"{who} {'is hit for' if 'whom' in event else 'suffers'} DV {event['dv']}{parts}"
    if armor is None:
        return f"{blow}, and {why} ignores armor."
    if not why:
        return f"{blow}, with no armor."
    return f"{blow}, {'all stopped by' if event['dv'] <= armor else 'less'} armor {armor} ({why})."


def _health(verb: str) -> Teller:
    def tell(event: Event, voice: Voice) -> str:
        who = voice.name(event["who"])
        if not voice.knows(event["who"]):
            return {"heals": f"{who} looks better.", "bleeds for": f"{who} bleeds."}.get(verb, "")
        parts = [f"{event['damage']} damage"] if event["damage"] or not event["wounds"] else []
        if event["wounds"]:
            reason = f" (threshold {event['threshold']})" if verb == "takes" else ""
            parts.append(counted(event["wounds"], "wound") + reason)
        total, durability = event["total"], event["durability"]
        now = f", and has {durability - total} of {durability} Durability left"
        if total >= durability:
            now = f": {total} in all, against Durability {durability} and death at {event['death']}"
        return f"{who} {verb} {' and '.join(parts)}{now}."

    return tell


def _stress(event: Event, voice: Voice) -> str:
    traumas = f" and {counted(event['traumas'], 'trauma')}" if event["traumas"] else ""
    total = f"{event['total']} of Lucidity {event['lucidity']}"
    dice = f" ({event['dice']})" if "dice" in event else ""
    return f"{voice.name(event['who'])} takes {event['stress']} stress{dice}{traumas}: {total}."


def _move(event: Event, voice: Voice) -> str:
    far = f" {event['metres']} m" if event["metres"] else ""
    led = "whom" in event and voice.sees(event["whom"])
    where = f" toward {voice.name(event['whom'])}" if led else ""
    where += " to {:g},{:g}".format(*event["at"]) if event["at"] else ""
    return f"{voice.name(event['who'])} {'runs' if event['running'] else 'moves'}{far}{where}."


def _suppress(event: Event, voice: Voice) -> str:
    area = "toward {:g},{:g}".format(*event["at"]) if event["at"] else ""
    covered = area or f"on {voice.names(event['targets'])}"
    return f"{voice.name(event['who'])} lays suppressive fire {covered} with the {event['weapon']}."


def _defend(event: Event, voice: Voice) -> str:
    how = f", with {event['skill'].title()}" if event["skill"] else ""
    against = " against psi" if event["psi"] else ""
    return f"{voice.name(event['who'])} goes on full defense{against}{how}."


def _order(event: Event, voice: Voice) -> str:
    seen = [voice.name(index) for index in event["targets"] if voice.sees(index)]
    return f"The order is {', '.join(seen)}." if seen else ""


def _effect(event: Event, voice: Voice) -> str:
    who, effect = voice.name(event["who"]), event["effect"]
    if voice.knows(event["who"]) and event["modifier"]:
        modifier = hazard_words.with_topic(event["modifier"], event.get("on", ""))
        return f"{who} has {modifier} ({effect}) {event['until']}."
    until = f" {event['until']}" if voice.knows(event["who"]) else ""
    return f"{who} is under the effect '{effect}'{until}."


def _stun(event: Event, voice: Voice) -> str:
    until = f" {event['until']}" if voice.knows(event["who"]) else ""
    return f"{voice.name(event['who'])} is stunned{until}."


def _cover(event: Event, voice: Voice) -> str:
    deed = "leaves" if event["cover"] == "none" else f"takes {event['cover']}"
    return f"{voice.name(event['who'])} {deed} cover."


def _scatter(event: Event, voice: Voice) -> str:
    metres, die = event["metres"], event["die"]
    told = metres > die and voice.knows(event["who"])
    wide = f" ({die} x {metres // die}, for so wide a miss)" if told else ""
    return f"It lands {metres} m off{wide}, {event['direction']}."


def _phase(event: Event, voice: Voice) -> str:
    """For the referee alone: a phase in which only hidden fighters act would give them away."""
    return _PHASES.get(event["phase"], f"Phase {event['phase']}.")


def _takes(event: Event, voice: Voice) -> str:
    seconds = event["seconds"]
    wait = counted(seconds // 60, "minute") if seconds >= 60 else counted(seconds, "second")
    onset = f", which sets in after {wait}" if seconds else ""
    return f"{voice.name(event['who'])} takes {event['drug']}{onset}."


def _repairs(event: Event, voice: Voice) -> str:
    hours = f", {counted(event['hours'], 'hour')} of work" if voice.knows(event["whom"]) else ""
    job = "a self-repair" if event["who"] == event["whom"] else "repairing {whom}"
    return voice.fill("{who} sets about " + job + hours + ".", event)


def _treats(event: Event, voice: Voice) -> str:
    patient = "their own injuries" if event["who"] == event["whom"] else "{whom}"
    return voice.fill("{who} tries {treatment} on " + patient + ".", event)


def _place(event: Event) -> str:
    return " at {:g},{:g}".format(*event["at"]) if event.get("at") else ""


def _reload(event: Event, voice: Voice) -> str:
    """The kind of rounds is one of the weapon's figures."""
    told = event.get("ammunition") and voice.knows(event["who"])
    rounds = f" with {event['ammunition']} rounds" if told else ""
    counts = belongings_words.rounds_after_reload(event, voice)
    short = ", as far as its battery will last" if event.get("short") else ""
    return f"{voice.name(event['who'])} reloads the {event['weapon']}{rounds}{short}.{counts}"


def _now_wears(event: Event, voice: Voice) -> str:
    layers = f", with {event['penalty']} on tests for the layers" if event["penalty"] else ""
    return f"{voice.name(event['who'])}'s armor is now {event['armor']}{layers}."


def _fuse(event: Event, voice: Voice) -> str:
    timer = f" for {counted(event['seconds'], 'second')}" if voice.knows(event["who"]) else ""
    return f"The {event['weapon']} lies live{_place(event)}, its timer set{timer}."


def _blast(event: Event, voice: Voice) -> str:
    """Whether it reached anyone would tell players of a hidden fighter."""
    empty = ", and reaches nobody" if voice.referee and not event["reached"] else ""
    return f"The {event['weapon']} goes off{_place(event)}{empty}."


def _wields(event: Event, voice: Voice) -> str:
    return f"{voice.name(event['who'])} wields the {listed(event['weapons'])}."


# KNOWING events hold a fighter's figures, or what nobody could see.
EVENTS: dict[str, Told] = {
    **TERRAIN_EVENTS,
    **hazard_words.EVENTS,
    # Rounds and turns
    "round": Told("Round {round}."),
    "phase": Told(_phase, REFEREE, working=True),
    "order": Told(_order),
    "initiative": Told("{who}'s initiative is now {initiative}.", KNOWING, working=True),
    "arrives": Told("{who} arrives."),
    "join": Told("{who} first acts {acts}."),
    "pass": Told("{who} passes."),
    "delay": Told("{who} delays."),
    "cuts-in": Told("{who} cuts in."),
    "hurries": Told(_either("now", _FIRST + " this phase.", _FIRST + " the next phase."), KNOWING),
    "ambushed": Told(
        _either("surprised", "{who} is taken by surprise.", "{who} notices the ambush.")
    ),
    "action-lost": Told("{who} loses the action."),
    # Rolls
    "roll": Told(roll_words.roll, working=roll_words.is_working),
    "spread": Told(roll_words.spread, working=roll_words.is_working),
    "moxie": Told(roll_words.moxie),
    "refresh": Told("{who}'s Moxie is back at {left}.", KNOWING),
    "opposed": Told(_either("won", "{who} beats {whom}.", "Neither {who} nor {whom} succeeds.")),
    # Attacks
    "attack": Told(_attack),
    "aim": Told("{who} aims."),
    "full-aim": Told(_full_aim),
    "defend": Told(_defend),
    "not-made": Told("{who}'s next attack is not made: {why}."),
    "suppress": Told(_suppress),
    "suppression-ends": Told("{who}'s suppressive fire ends."),
    "sustains": Told("{who} sustains {sleight}, at -10 on other tests.", KNOWING),
    "drops": Told("{who} stops sustaining {sleight}.", KNOWING),
    # Grenades
    "scatter": Told(_scatter),
    "fuse": Told(_fuse),
    "blast": Told(_blast),
    "throwback": Told(
        _either("managed", "{who} throws the grenade back.", "{who} fumbles for the grenade.")
    ),
    "smother": Told(
        _either("managed", "{who} lies on the grenade.", "{who} fails to smother the grenade.")
    ),
    "left-live": Told("A {weapon} is still live, and is the referee's to judge."),
    # What a hit does
    "hit": Told(_hit),
    "hurt": Told(_health("takes")),
    "bleed": Told(_health("bleeds for")),
    "stress": Told(_stress, KNOWING),
    "status": Told("{who} is {status}."),
    "stun": Told(_stun),
    "falls": Told("{who} falls prone."),
    "dazed": Told("{who} will lose the next action."),
    "alight": Told("{who} is on fire."),
    "put-out": Told("{who} is no longer on fire."),
    "trapped": Told("{who} is trapped in foam."),
    "armor-wears": Told("{who}'s armor is worn to {energy}/{kinetic}.", KNOWING),
    "effect": Told(_effect),
    "effect-ends": Told("The effect '{effect}' on {who} ends."),
    "not-enough": Told("{who} needed a margin of 30 to do more.", KNOWING),
    "knockback": Told("{who} is knocked back {metres} m."),
    "grappled": Told("{who} is held by {whom}."),
    "disarmed": Told("{who} drops the {weapon}."),
    "judged": Told("For the referee to judge, on {who}: {matter}.", REFEREE),
    # Movement
    "move": Told(_move),
    "sprint": Told("{who}'s sprint gains {metres} m.", KNOWING),
    "cover": Told(_cover),
    "prone": Told("{who} lies down."),
    "stand": Told("{who} stands up."),
    "escape": Told(_either("free", "{who} breaks free.", "{who} is still held.")),
    "lets-go": Told("{who} lets go of {whom}."),
    # Gear
    "wields": Told(_wields),
    "reload": Told(_reload),
    **belongings_words.EVENTS,
    "now wears": Told(_now_wears, KNOWING),
    "new-battery": Told("{who} changes the {weapon}'s battery."),
    "recover": Told("{who} picks up the {weapon}."),
    "overheats": Told("{who}'s {weapon} must cool until the next round is over."),
    "cooled": Told("{who}'s {weapon} has cooled."),
    "restock": Told("{who} restocks."),
    "takes": Told(_takes, KNOWING),
    "drug": Told(
        _either("working", "{who}'s {drug} takes effect.", "{who}'s {drug} stops working."), KNOWING
    ),
    # Recovery
    "heal": Told(_health("heals")),
    "treats": Told(_treats),
    "wakes": Told("{who} shakes {whom} awake."),
    "bandage": Told("{who} has a nanobandage."),
    "care": Told("{who} rests in {care} conditions.", KNOWING),
    "repairs": Told(_repairs),
    **sleeve_words.EVENTS,
}
