"""`--tactics WHO=HOW`: other tactics for a side or a fighter, for this run only."""

from __future__ import annotations

import re
from collections.abc import Sequence

from rollunder.analysis.styles import restyled
from rollunder.core.errors import Malformed, Refusal
from rollunder.core.game import Spec
from rollunder.core.names import matching, suggestion
from rollunder.core.posts import check_post
from rollunder.core.roster import family_name, members
from rollunder.core.snapshot import Snapshot
from rollunder.formats.fighter_schema import TacticsSchema
from rollunder.formats.schema import validate

_NEXT_SETTING = re.compile(r",\s*(?=[^\W\d])")  # not the comma in a point such as 3,4


def with_tactics(snapshot: Snapshot, options: Sequence[str]) -> Snapshot:
    return with_tactics_among([snapshot], options)[0]


def with_tactics_among(snapshots: list[Snapshot], options: Sequence[str]) -> list[Snapshot]:
    """For a run of encounters, where a name need be in only one of them."""
    for option in options:
        try:
            snapshots = _changed(snapshots, option)
        except Refusal as refusal:
            raise Malformed(f"--tactics {option[:100]}: {refusal.cause}") from None
    return snapshots


def _changed(snapshots: list[Snapshot], option: str) -> list[Snapshot]:
    who, equals, how = option.partition("=")
    if not equals or not how.strip():
        raise Malformed("Give a side or fighter and its tactics, like Raiders=random.")
    stated, named = _read(how), _named(snapshots, who)
    changed = [restyled(one, own, stated) for one, own in zip(snapshots, named, strict=True)]
    for snapshot, own in zip(changed, named, strict=True):
        state = snapshot.restore()  # a bad order shows when the sheets are resolved
        if own and "post" in stated:
            check_post(state.battlefield, state.fighters[own[0]].card)
    return changed


def _read(how: str) -> Spec:
    stated: Spec = {}
    for setting in _NEXT_SETTING.split(how.strip()):
        key, *value = re.split(r"\s*[\s:=]\s*", setting.strip(), maxsplit=1)
        stated |= {key: value[0]} if value else {"style": key}
    return validate(TacticsSchema, stated).spec()


def _named(snapshots: list[Snapshot], who: str) -> list[list[int]]:
    """The party is the same people throughout, so the name of its side in any one covers them."""
    states = [snapshot.restore() for snapshot in snapshots]
    names = [
        [{state.sides[one.side], family_name(one.name), one.name} for one in state.fighters]
        for state in states
    ]
    for places in zip(*map(members, states), strict=True):
        own = [known[one.index] for known, one in zip(names, places, strict=True)]
        for known in own:
            known.update(*own)
    found = [[at for at, known in enumerate(own) if matching(who, known)] for own in names]
    if not any(found):
        hint = suggestion(who, (name for own in names for known in own for name in sorted(known)))
        raise Malformed(f"There is no side or fighter called '{who.strip()}'.{hint}")
    return found
