"""Where a draft's goals and tactics name a fighter or a zone, so that they follow a new name."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from rollunder.core.game import Spec
from rollunder.core.goal import CAPTURE, DEFEAT, PROTECT, REACH
from rollunder.core.names import fold
from rollunder.core.roster import family_name
from rollunder.web.prepare.lineup import Lineup, as_read
from rollunder.web.prepare.shapes import ASIDE, as_text

Mention = tuple[Spec, str]
"""A group of the draft, and its key that holds a name."""


def _of_fighters(lineup: Lineup) -> list[Mention]:
    goals = lineup.data.get("goals", {}).values()
    return [(own, kind) for own in goals for kind in (DEFEAT, CAPTURE, PROTECT) if kind in own]


def rename_zone(lineup: Lineup, old: str, new: str) -> None:
    tactics = [*lineup.data.get("tactics", {}).values(), *(s.get("tactics") for s in lineup.sheets)]
    mentions = [(own, REACH) for own in lineup.data.get("goals", {}).values()]
    for holder, key in [*mentions, *((own, "post") for own in tactics if own)]:
        if fold(as_text(holder.get(key))) == fold(old):
            holder[key] = new


@contextmanager
def following_fighters(lineup: Lineup) -> Iterator[None]:
    """Goals follow any fighter who is renamed inside.

    A name that is being typed may be blank for a moment, or pass through that of another goal's
    fighter. The sheet then keeps aside the name by which goals still know it.
    """
    before = [(sheet, sheet.get(ASIDE, {}).get("name") or _name(sheet)) for sheet in lineup.sheets]
    yield
    mentions = _of_fighters(lineup)
    for sheet, old in before:
        if sheet.get(ASIDE, {}).pop("name", None) and not sheet[ASIDE]:
            del sheet[ASIDE]
        if not (mentions and old) or (new := _name(sheet)) == old:
            continue
        if not fold(new) or _is_anothers(lineup, sheet, mentions):
            sheet.setdefault(ASIDE, {})["name"] = old
            continue
        for holder, key in mentions:
            holder[key] = _renamed(as_text(holder[key]), sheet, old, lineup)


def _name(sheet: Spec) -> str:
    return as_text(sheet.get("name")).strip()


def _has_copies(sheet: Spec) -> bool:
    return (read := as_read(sheet)) is not None and read.count > 1


def _means(mention: str, name: str, sheet: Spec) -> bool:
    """Whether it is that name of the sheet, or the name of one of its copies."""
    is_copy = fold(family_name(mention)) == fold(name) and _has_copies(sheet)
    return fold(mention) == fold(name) or is_copy


def _is_anothers(lineup: Lineup, sheet: Spec, mentions: list[Mention]) -> bool:
    others = [other for other in lineup.sheets if other is not sheet]
    return any(
        _means(mention, _name(other), other) or fold(family_name(_name(other))) == fold(mention)
        for mention in (as_text(holder[key]) for holder, key in mentions)
        if _means(mention, _name(sheet), sheet)
        for other in others
    )


def _renamed(mention: str, sheet: Spec, old: str, lineup: Lineup) -> str:
    if fold(mention) == fold(old):
        return _name(sheet)
    has_own_sheet = any(fold(_name(other)) == fold(mention) for other in lineup.sheets)
    if _means(mention, old, sheet) and not has_own_sheet:
        return _name(sheet) + mention.removeprefix(family_name(mention))
    return mention
