"""Events in words, for one viewer."""

from __future__ import annotations

from collections.abc import Callable

from rollunder.core.names import counted, listed
from rollunder.core.state import Event
from rollunder.core.voice import Voice, explained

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


def _sentence(event: Event) -> str:
    kind = event["kind"]
    if kind in _EITHER:
        fact, if_so, if_not = _EITHER[kind]
        return if_so if event.get(fact) or (fact == "whom" and fact in event) else if_not
    return _STATUSES[event["status"]] if kind == "status" else _SENTENCES[kind]


def _verdict(event: Event, voice: Voice, attack: bool) -> str:
    """The margin would give away a target number, so it is for those who know the roller."""
    noun = ("hit", "miss") if attack else ("success", "failure")
    margin = f" by {event['margin']}" if voice.knows(event["who"]) else ""
    if not event["critical"]:
        return f"a {noun[not event['success']]}{margin}"
    if event["success"]:
        return f"a critical {noun[0]}{margin}"
    return f"a critical failure{margin}, whose effect is the referee's to judge"


def _roll(event: Event, voice: Voice) -> str:
    if "success" in event:
        return voice.roll(event, _verdict(event, voice, event["name"] == "attack"))
    if "initiative" in event and voice.knows(event["who"]):
        double = ", and a double goes ahead" if event["double"] else ""
        return voice.roll(event, f"{event['initiative']} with {explained(event['parts'])}{double}")
    return voice.roll(event)


def _spread(event: Event, voice: Voice) -> str:
    who, whom = voice.name(event["who"]), voice.name(event["whom"])
    if not voice.sees(event["whom"]):
        return ""
    verdict = _verdict(event, voice, True)
    if not voice.knows(event["who"]):
        return f"Against {whom}, it is {verdict}."
    needs = f"{event['target']} ({explained(event['modifiers'])})"
    return f"Against {whom}, {who} needs {needs} with the same {event['value']}: {verdict}."


def _moxie(event: Event, voice: Voice) -> str:
    who = voice.name(event["who"])
    if not voice.knows(event["who"]):
        return f"{who} spends Moxie: {_verdict(event, voice, False)}."
    bought = _MOXIE[event["use"]].format_map(event)
    return f"{who} spends Moxie ({event['left']} left) {bought}: {_verdict(event, voice, False)}."


def _attack(event: Event, voice: Voice) -> str:
    who, weapon = voice.name(event["who"]), event["weapon"]
    whom = voice.names(event["targets"]) if event["targets"] else "a point"
    if event["free"]:
        return f"{who}'s suppressive fire gives a free attack on {whom}."
    if event["verb"] == "shoot":
        return f"{who} fires {_MODES[event['mode']]} at {whom} with the {weapon}."
    if event["verb"] == "throw":
        return f"{who} throws the {weapon} at {whom}."
    if event["verb"] == "psi":
        return f"{who} uses {weapon} on {whom}."
    means = ", unarmed" if weapon.lower() == "unarmed" else f" with the {weapon}"
    return f"{who} {'charges' if event['verb'] == 'charge' else 'strikes at'} {whom}{means}."


def _hit(event: Event, voice: Voice) -> str:
    who = voice.name(event["who"])
    if not voice.knows(event["who"]):
        return f"{who} is hit." if "whom" in event else f"{who} suffers."
    open_source = "whom" not in event or voice.knows(event["whom"])
    parts = f" ({explained(event['parts'])})" if open_source else ""
    armor = f"armor {event['armor']}" if event["armor"] else "no armor"
    if event["why"]:
        armor = f"{armor}, as {event['why']}"
    stopped = " No damage gets through." if event["dv"] <= event["armor"] else ""
    return f"{who} faces DV {event['dv']}{parts} with {armor}.{stopped}"


def _health(verb: str) -> Teller:
    def tell(event: Event, voice: Voice) -> str:
        who = voice.name(event["who"])
        if not voice.knows(event["who"]):
            return {"heals": f"{who} looks better.", "bleeds for": f"{who} bleeds."}.get(verb, "")
        wounds = f" and {counted(event['wounds'], 'wound')}" if event["wounds"] else ""
        total = f"{event['total']} damage in all, against Durability {event['durability']}"
        return f"{who} {verb} {event['damage']} damage{wounds}, and has {total}."

    return tell


def _stress(event: Event, voice: Voice) -> str:
    traumas = f" and {counted(event['traumas'], 'trauma')}" if event["traumas"] else ""
    total = f"{event['total']} of Lucidity {event['lucidity']}"
    return f"{voice.name(event['who'])} takes {event['stress']} stress{traumas}: {total}."


def _move(event: Event, voice: Voice) -> str:
    far = f" {event['metres']} m" if event["metres"] else ""
    where = f" toward {voice.name(event['whom'])}" if "whom" in event else ""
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
    known = f": {event['modifier']:+d} {event['until']}" if voice.knows(event["who"]) else ""
    return f"{voice.name(event['who'])} is under the effect '{event['effect']}'{known}."


def _stun(event: Event, voice: Voice) -> str:
    return f"{voice.name(event['who'])}'s stun lasts {counted(event['rounds'], 'round')}."


def _takes(event: Event, voice: Voice) -> str:
    seconds = event["seconds"]
    wait = counted(seconds // 60, "minute") if seconds >= 60 else counted(seconds, "second")
    onset = f", which sets in after {wait}" if seconds else ""
    return f"{voice.name(event['who'])} takes {event['drug']}{onset}."


def _repairs(event: Event, voice: Voice) -> str:
    hours = f", {counted(event['hours'], 'hour')} of work" if voice.knows(event["whom"]) else ""
    return f"{voice.name(event['who'])} sets about repairing {voice.name(event['whom'])}{hours}."


def _fuse(event: Event, voice: Voice) -> str:
    timer = f" for {counted(event['seconds'], 'second')}" if voice.knows(event["who"]) else ""
    return f"The {event['weapon']} lies live, its timer set{timer}."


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
    "takes": _takes,
    "repairs": _repairs,
    "fuse": _fuse,
    "wields": _wields,
}
# These hold a fighter's figures, or what nobody could see.
_PRIVATE = (
    "initiative", "armor-wears", "stress", "stun", "drug", "takes", "refresh", "hurries",
    "sustains", "drops", "care", "sprint", "not-enough",
)  # fmt: skip
_MODES = {"single": "a shot", "semi": "a shot", "burst": "a burst", "auto": "full auto"}
_MOXIE = {
    "ignore": "to ignore modifiers",
    "swap": "to read the dice as {reads}",
    "critical": "on a critical",
    "plain": "to escape a critical failure",
}
_STATUSES = {
    "up": "{who} is up again.",
    "stunned": "{who} is stunned.",
    "out": "{who} is out.",
    "dead": "{who} is dead.",
}
_EITHER = {
    "defense": ("avoided", "{who} avoids the attack.", "{who} cannot avoid it."),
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
    "blast": ("reached", "The {weapon} goes off.", "The {weapon} goes off, and reaches nobody."),
    "hurries": (
        "now",
        "{who} spends Moxie ({left} left) to go first in this phase.",
        "{who} spends Moxie ({left} left) to go first in its next phase.",
    ),
}
_SENTENCES = {
    "round": "Round {round}.",
    "arrives": "{who} arrives.",
    "join": "{who} first acts {acts}.",
    "initiative": "{who}'s initiative is now {initiative}.",
    "pass": "{who} passes.",
    "reload": "{who} reloads the {weapon}.",
    "aim": "{who} aims.",
    "cover": "{who}'s cover is now {cover}.",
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
    "dazed": "{who} will lose its next action.",
    "alight": "{who} is on fire.",
    "put-out": "{who} is no longer on fire.",
    "scatter": "It lands {metres} m off, {direction}.",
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
