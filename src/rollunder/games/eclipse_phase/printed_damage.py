"""Damage as books and other programs write it: '1d10 + 2 + (SOM ÷ 10) + shock'."""

from __future__ import annotations

import re
from typing import NamedTuple

from rollunder.core.errors import Malformed
from rollunder.core.game import Spec
from rollunder.core.names import plain_dashes
from rollunder.core.notation import kept_dice

_LONGEST = 200
_GARBLED = {"ã·": "/", "÷": "/", "\ufffd": "/"}  # the first is ÷ read in the wrong encoding
_SOM = re.compile(
    r"\+ ?(?:\( ?som ?/ ?10 ?\)|\[ ?som ?/ ?10 ?\]|som ?/ ?10|\(?(?:db|damage bonus)\b\)?)"
)
_ROUNDING = re.compile(r" ?\(round(?:ed)? up\)|,? ?round(?:ed)? up")
_SHOCK = re.compile(r"(?:\+|,|and|plus|^) ?shock(?: (?:effect|attack))?$")
_EFFECT = re.compile(r"(.*?[0-9)]) ?(?:\+|,|(?<= )(?=or )|and |plus ) ?([a-z][a-z .]{2,})")
_NOTHING = re.compile(r"no dam+age|none|-+")


class Damage(NamedTuple):
    dice: str
    adds_som: bool = False
    shock: bool = False
    effect: str = ""  # words after the dice, which the referee must judge


def read_damage(text: str) -> Damage:
    """All of it, or `Malformed` with the reason."""
    rest = " ".join(plain_dashes(text).lower().split())
    if len(rest) > _LONGEST:
        raise Malformed(f"'{text[:30]}...' is too long to be damage.")
    for garbled, sign in _GARBLED.items():
        rest = rest.replace(garbled, sign)
    if "stress" in rest:
        raise Malformed(f"'{text}' is mental stress, not damage.")
    if re.match(r"[+-] ?[0-9d]|half", rest):
        raise Malformed(f"'{text}' changes another figure, and is no damage in itself.")
    rest, som_terms = _SOM.subn("", _ROUNDING.sub("", rest))
    rest, shocks = _SHOCK.subn("", rest.strip())
    rest, effect = rest.strip(), ""
    if match := _EFFECT.fullmatch(rest):
        rest, effect = match[1], match[2]
    if _NOTHING.fullmatch(rest) or (shocks and not rest):
        rest = "0"
    if not re.search("[0-9]", rest) or som_terms > 1:
        raise Malformed(f"'{text}' is an effect in words, with no dice that can be read.")
    unbracketed = rest[1:-1] if re.fullmatch(r"\([^()]*\)", rest) else rest
    return Damage(kept_dice(unbracketed), som_terms > 0, shocks > 0, effect)


def weapon_figures(text: str, *, is_melee: bool) -> Spec:
    """The keys of a weapon that the text settles. A melee weapon adds SOM unless told not to."""
    damage = read_damage(text)
    figures: Spec = {"damage": damage.dice}
    if damage.adds_som and not is_melee:
        figures["som_bonus"] = True
    if damage.shock:
        figures["shock"] = True
    if damage.effect:
        figures["judged"] = damage.effect
    return figures
