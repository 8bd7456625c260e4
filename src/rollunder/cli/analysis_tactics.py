"""`--tactics WHO=HOW`: other tactics for a side or a fighter, for this run only."""

from __future__ import annotations

import re

from rollunder.analysis.styles import restyled
from rollunder.core.errors import Malformed, Refusal
from rollunder.core.game import Spec
from rollunder.core.names import fold, suggestion
from rollunder.core.posts import check_post
from rollunder.core.roster import family_name
from rollunder.core.snapshot import Snapshot
from rollunder.formats.fighter_schema import TacticsSchema
from rollunder.formats.schema import validate

_NEXT_SETTING = re.compile(r",\s*(?=[^\W\d])")  # not the comma in a point such as 3,4


def with_tactics(snapshot: Snapshot, options: list[str]) -> Snapshot:
    for option in options:
        try:
            snapshot = _changed(snapshot, option)
        except Refusal as refusal:
            raise Malformed(f"--tactics {option[:100]}: {refusal.cause}") from None
    return snapshot


def _changed(snapshot: Snapshot, option: str) -> Snapshot:
    who, equals, how = option.partition("=")
    if not equals or not how.strip():
        raise Malformed("Give a side or fighter and its tactics, like Raiders=random.")
    stated, named = _read(how), _named(snapshot, who)
    changed = restyled(snapshot, named, stated)
    state = changed.restore()  # a bad order shows when the sheets are resolved
    if "post" in stated:
        check_post(state.battlefield, state.fighters[named[0]].card)
    return changed


def _read(how: str) -> Spec:
    stated: Spec = {}
    for setting in _NEXT_SETTING.split(how.strip()):
        key, *value = re.split(r"\s*[\s:=]\s*", setting.strip(), maxsplit=1)
        stated |= {key: value[0]} if value else {"style": key}
    return validate(TacticsSchema, stated).spec()


def _named(snapshot: Snapshot, who: str) -> list[int]:
    state = snapshot.restore()
    names = [
        (state.sides[fighter.side], family_name(fighter.name), fighter.name)
        for fighter in state.fighters
    ]
    found = [index for index, known in enumerate(names) if fold(who) in map(fold, known)]
    if not found:
        hint = suggestion(who, (name for known in names for name in known))
        raise Malformed(f"There is no side or fighter called '{who.strip()}'.{hint}")
    return found
