"""What a Foundry actor's active effects and typed modifiers add to its figures."""

from __future__ import annotations

import re
from dataclasses import dataclass

from rollunder.core.game import Spec
from rollunder.formats.importers import Reading
from rollunder.games.eclipse_phase.importers.equipment import boost_named
from rollunder.games.eclipse_phase.importers.loose_json import part, parts, text_of, whole
from rollunder.games.eclipse_phase.rules.skills import APTITUDES

TYPED = "Foundry modifier"
_TARGET = re.compile(r"(?:system|data)\.(?:aptitudes\.([a-z]{3})\.mod|mods\.(\w+))")
_USED = (*APTITUDES, "dur", "spd", "init", "wt", "energyArmor", "kineticArmor")
_ADDS = "2"  # the mode, before Foundry gave each a name


@dataclass(frozen=True)
class Change:
    source: str
    target: str  # an aptitude, or a key of the actor's `mods`
    value: int


def changes_to(actor: Spec, system: Spec, reading: Reading) -> list[Change]:
    """Those that a sheet can take. The report has the others."""
    mods, aptitudes = part(system.get("mods")), part(system.get("aptitudes"))
    found = [Change(TYPED, key, whole(part(aptitudes[key]), "mod")) for key in APTITUDES]
    found += [Change(TYPED, key, whole(mods, key)) for key in list(mods)[:50]]
    for effect in parts(actor, "effects"):
        found += _changes(text_of(effect, "name") or "An effect", effect, reading)
    for item in parts(actor, "items"):
        if part(item.get("system")).get("equipped") is not False:
            for effect in parts(item, "effects"):
                if effect.get("transfer") is not False:
                    found += _changes(text_of(item, "name") or "An item", effect, reading)
    for change in found:
        is_known = change.target == "woundsIgnored" and "ignore_wounds" in _row(change.source)
        if change.value and change.target not in _USED and not is_known:
            reading.unused.append(f"{change.source}: {change.value:+d} to '{change.target[:40]}'.")
    return [change for change in found if change.value and change.target in _USED]


def _row(name: str) -> Spec:
    return (boost_named(name) or ("", {}))[1]


def _changes(source: str, effect: Spec, reading: Reading) -> list[Change]:
    if effect.get("disabled") is True:
        return []
    if _row(source).get("triggered"):
        reading.assumed.append(f"{source} is on in Foundry. Here it works after 'trigger'.")
        return []
    found = []
    for change in parts(effect, "changes") or parts(part(effect.get("system")), "changes"):
        key, value = text_of(change, "key"), text_of(change, "value")
        adds = (text_of(change, "type") or text_of(change, "mode")) in ("add", _ADDS)
        target = _TARGET.fullmatch(key)
        if adds and target and re.fullmatch(r"[+-]?[0-9]{1,4}", value):
            found.append(Change(source, target[1] or target[2], int(value)))
        else:
            reading.unused.append(f"{source}: its effect on '{key[:60]}' ({value[:20]}).")
    return found
