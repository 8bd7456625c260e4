"""Events in words, for one viewer."""

from __future__ import annotations

from collections.abc import Callable

from rollunder.core.names import counted, listed
from rollunder.core.state import Event
from rollunder.core.voice import Voice, explained
from rollunder.games.eclipse_phase.rules.state import AIMERS_PHASE, FREE_PHASE

Teller = Callable[[Event, Voice], str]


def narrate(event: Event, voice: Voice) -> str:
    kind = event["kind"]
    if kind in _PRIVATE and not voice.knows(event["who"]):
        return ""
    if kind == "judged" and not voice.referee:
        return ""
    if kind in _TELLERS:
        return _TELLERS[kind](event, voice)
    names = {key: voice.name(event[key]) for key in ("who", "whom") if key in event}
    return _sentence(event).format_map(event | names)


def is_working(event: Event) -> bool:
    """Plain dice, and the rolls on the way to a hit. A miss, a dodge and a test are headlines."""
    if event["kind"] not in ("roll", "spread"):
        return event["kind"] in ("phase", "initiative")
    if "success" not in event:
        return True
    then = event.get("then")
    if then in _AFTER_ATTACK:
        return bool(event["success"])
    return event["name"] == "defense" and then not in ("avoids", "opposes")


def _sentence(event: Event) -> str:
    kind = event["kind"]
    if kind in _EITHER:
        fact, if_so, if_not = _EITHER[kind]
        return if_so if event.get(fact) or (fact == "whom" and fact in event) else if_not
    return _SENTENCES[kind]


def _verdict(event: Event, voice: Voice) -> str:
    """The margin would give away a target number, so it is for those who know the roller."""
    won, then, name = event["success"], event.get("then", ""), event.get("name", "")
    is_attack = then in _AFTER_ATTACK
    counts = is_attack or name in _BY_DEGREES or (won and bool(then))
    margin = f" by {event['margin']}" if counts and voice.knows(event["who"]) else ""
    if not won:
        margin = margin if event["margin"] else ""
        if event["critical"]:
            return f"a critical failure{margin}, for the referee to judge"
        return f"a {'miss' if is_attack else 'failure'}{margin}"
    verdict = f"a {'critical ' if event['critical'] else ''}{'hit' if is_attack else 'success'}"
    sequel = (_AFTER_ATTACK | _AFTER_DEFENSE).get(then) or _AFTER_PASSING.get(name, "")
    whom = voice.name(event["whom"]) if "whom" in event else ""
    return verdict + margin + sequel.format(whom=whom)


def _roll(event: Event, voice: Voice) -> str:
    if "success" in event:
        return voice.roll(event, _verdict(event, voice))
    if "initiative" in event and voice.knows(event["who"]):
        double = ", and a double goes ahead" if event["double"] else ""
        return voice.roll(event, f"{event['initiative']} with {explained(event['parts'])}{double}")
    return voice.roll(event)


def _spread(event: Event, voice: Voice) -> str:
    who, whom = voice.name(event["who"]), voice.name(event["whom"])
    if not voice.sees(event["whom"]):
        return ""
    verdict = _verdict(event, voice)
    if not voice.knows(event["who"]):
        return f"Against {whom}, it is {verdict}."
    needs = f"{event['target']} ({explained(event['modifiers'])})"
    return f"Against {whom}, {who} needs {needs} with the same {event['value']}: {verdict}."


def _moxie(event: Event, voice: Voice) -> str:
    who = voice.name(event["who"])
    result = f": {_verdict(event, voice)}" if "success" in event else ""
    if not voice.knows(event["who"]):
        return f"{who} spends Moxie{result}."
    bought = _MOXIE[event["use"]].format_map(event)
    return f"{who} spends Moxie ({event['left']} left) {bought}{result}."


def _attack(event: Event, voice: Voice) -> str:
    who, weapon = voice.name(event["who"]), event["weapon"]
    whom = voice.names(event["targets"]) if event["targets"] else "a point"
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
    if not open_source and armor is not None and why:
        # With the damage taken, either the DV or the armor left would give away the weapon's AP.
        stopped = event["dv"] <= armor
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
    return f"{voice.name(event['who'])} takes {event['stress']} stress{traumas}: {total}."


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
        return f"{who} has {event['modifier']:+d} ({effect}) {event['until']}."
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
    """A phase in which only hidden fighters act would give them away."""
    return _PHASES.get(event["phase"], f"Phase {event['phase']}.") if voice.referee else ""


def _takes(event: Event, voice: Voice) -> str:
    seconds = event["seconds"]
    wait = counted(seconds // 60, "minute") if seconds >= 60 else counted(seconds, "second")
    onset = f", which sets in after {wait}" if seconds else ""
    return f"{voice.name(event['who'])} takes {event['drug']}{onset}."


def _repairs(event: Event, voice: Voice) -> str:
    hours = f", {counted(event['hours'], 'hour')} of work" if voice.knows(event["whom"]) else ""
    return f"{voice.name(event['who'])} sets about repairing {voice.name(event['whom'])}{hours}."


def _place(event: Event) -> str:
    return " at {:g},{:g}".format(*event["at"]) if event.get("at") else ""


def _reload(event: Event, voice: Voice) -> str:
    """The kind of rounds is one of the weapon's figures."""
    told = event.get("ammunition") and voice.knows(event["who"])
    rounds = f" with {event['ammunition']} rounds" if told else ""
    short = ", as far as its battery will last" if event.get("short") else ""
    return f"{voice.name(event['who'])} reloads the {event['weapon']}{rounds}{short}."


def _fuse(event: Event, voice: Voice) -> str:
    timer = f" for {counted(event['seconds'], 'second')}" if voice.knows(event["who"]) else ""
    return f"The {event['weapon']} lies live{_place(event)}, its timer set{timer}."


def _blast(event: Event, voice: Voice) -> str:
    """Whether it reached anyone would tell players of a hidden fighter."""
    empty = ", and reaches nobody" if voice.referee and not event["reached"] else ""
    return f"The {event['weapon']} goes off{_place(event)}{empty}."


def _wields(event: Event, voice: Voice) -> str:
    return f"{voice.name(event['who'])} wields the {listed(event['weapons'])}."


_TELLERS: dict[str, Teller] = {
    "roll": _roll,
    "spread": _spread,
    "moxie": _moxie,
    "attack": _attack,
    "hit": _hit,
    "hurt": _health("takes"),
    "heal": _health("heals"),
    "bleed": _health("bleeds for"),
    "stress": _stress,
    "move": _move,
    "suppress": _suppress,
    "defend": _defend,
    "order": _order,
    "effect": _effect,
    "stun": _stun,
    "cover": _cover,
    "scatter": _scatter,
    "phase": _phase,
    "takes": _takes,
    "repairs": _repairs,
    "fuse": _fuse,
    "reload": _reload,
    "blast": _blast,
    "wields": _wields,
}
# These hold a fighter's figures, or what nobody could see.
_PRIVATE = (
    "initiative", "armor-wears", "stress", "drug", "takes", "refresh", "hurries",
    "sustains", "drops", "care", "sprint", "not-enough",
)  # fmt: skip
_PHASES = {FREE_PHASE: "The ambushers have a free phase.", AIMERS_PHASE: "Now those on full aim."}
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
# The rolls whose margin can matter. An attack's, and a successful defense's, always can.
_BY_DEGREES = (
    "attack",
    "test",
    "shock",
    "resist",
    "sprint",
    "infiltration",
    "perception",
    "escape",
    "hold",
)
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
_EITHER = {
    "opposed": ("won", "{who} beats {whom}.", "Neither {who} nor {whom} succeeds."),
    "full-aim": (
        "whom",
        "{who} takes full aim at {whom}.",
        "{who} takes full aim, and acts after the last phase.",
    ),
    "escape": ("free", "{who} breaks free.", "{who} is still held."),
    "throwback": ("managed", "{who} throws the grenade back.", "{who} fumbles for the grenade."),
    "smother": ("managed", "{who} lies on the grenade.", "{who} fails to smother the grenade."),
    "ambushed": ("surprised", "{who} is taken by surprise.", "{who} notices the ambush."),
    "drug": ("working", "{who}'s {drug} takes effect.", "{who}'s {drug} stops working."),
    "hurries": (
        "now",
        "{who} spends Moxie ({left} left) to go first in this phase.",
        "{who} spends Moxie ({left} left) to go first in the next phase.",
    ),
}
_SENTENCES = {
    "round": "Round {round}.",
    "arrives": "{who} arrives.",
    "join": "{who} first acts {acts}.",
    "initiative": "{who}'s initiative is now {initiative}.",
    "pass": "{who} passes.",
    "status": "{who} is {status}.",
    "new-battery": "{who} changes the {weapon}'s battery.",
    "aim": "{who} aims.",
    "prone": "{who} lies down.",
    "stand": "{who} stands up.",
    "falls": "{who} falls prone.",
    "delay": "{who} delays.",
    "cuts-in": "{who} cuts in.",
    "sprint": "{who}'s sprint gains {metres} m.",
    "not-made": "{who}'s next attack is not made: {why}.",
    "action-lost": "{who} loses the action.",
    "suppression-ends": "{who}'s suppressive fire ends.",
    "effect-ends": "The effect '{effect}' on {who} ends.",
    "judged": "For the referee to judge, on {who}: {matter}.",
    "not-enough": "{who} needed a margin of 30 to do more.",
    "knockback": "{who} is knocked back {metres} m.",
    "grappled": "{who} is held by {whom}.",
    "lets-go": "{who} lets go of {whom}.",
    "disarmed": "{who} drops the {weapon}.",
    "recover": "{who} picks up the {weapon}.",
    "trapped": "{who} is trapped in foam.",
    "dazed": "{who} will lose the next action.",
    "alight": "{who} is on fire.",
    "put-out": "{who} is no longer on fire.",
    "left-live": "A {weapon} is still live, and is the referee's to judge.",
    "overheats": "{who}'s {weapon} must cool until the next round is over.",
    "cooled": "{who}'s {weapon} has cooled.",
    "armor-wears": "{who}'s armor is worn to {energy}/{kinetic}.",
    "sustains": "{who} sustains {sleight}, at -10 on other tests.",
    "drops": "{who} stops sustaining {sleight}.",
    "treats": "{who} tries {treatment} on {whom}.",
    "wakes": "{who} shakes {whom} awake.",
    "bandage": "{who} has a nanobandage.",
    "care": "{who} rests in {care} conditions.",
    "restock": "{who} restocks.",
    "refresh": "{who}'s Moxie is back at {left}.",
    "resleeve": "{who} is resleeved: {morph}.",
}
