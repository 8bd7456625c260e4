"""What Balance offers to vary, and how its answer is written into the draft."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from rollunder.core.errors import Refusal
from rollunder.core.fighter import Card
from rollunder.core.game import KeyPath, Spec
from rollunder.encounters.encounter import Encounter
from rollunder.encounters.knobs import Knob, Place
from rollunder.encounters.sheet_edit import sheet_keys, with_value
from rollunder.web.prepare import stand_ins
from rollunder.web.prepare.draft import Draft
from rollunder.web.prepare.wording import place_of

_COUNT: KeyPath = ("count",)
_NO_STRENGTHS = ("height", "tactics", "carried_over", "counters", "gear")


@dataclass(frozen=True)
class Subject:
    """One sheet, or all those of a side."""

    label: str
    places: list[Place]


def subjects(encounter: Encounter) -> dict[str, Subject]:
    """The party's foes come first."""
    sides = encounter.sides
    party = next((side for side in sides if any(s.get("player") for s in sides[side])), None)
    found = []
    for side in sorted(sides, key=lambda side: side == (party or next(iter(sides)))):
        sheets = list(enumerate(sides[side]))
        found += [Subject(sheet["name"], [(side, at)]) for at, sheet in sheets]
        if len(sheets) > 1:
            found.append(Subject(f"All of {side}", [(side, at) for at, _ in sheets]))
    return {str(number): subject for number, subject in enumerate(found)}


def knobs_of(encounter: Encounter, subject: Subject, words: Mapping[str, str]) -> dict[str, Knob]:
    """By the words for each figure. A side's is varied on every sheet that states it."""
    paths: dict[str, dict[Place, KeyPath]] = {}
    for side, at in subject.places:
        sheet = encounter.sides[side][at]
        counts = [_COUNT] if len(subject.places) == 1 else []
        for path in (*counts, *_figures(encounter, sheet)):
            label = place_of(path, sheet, words).removeprefix("Weapons, ")
            paths.setdefault(label, {})[side, at] = path
    return {
        label: Knob(encounter, f"{subject.label}, {label}", own) for label, own in paths.items()
    }


def _figures(encounter: Encounter, sheet: Spec) -> Iterator[KeyPath]:
    """The whole numbers on it, and an armor rating, for which one number will do."""
    paths = dict.fromkeys(sheet_keys(encounter.game, sheet).values())
    for path in sorted(paths, key=lambda path: (len(path), path[0] != "skills")):
        held = _held(sheet, path)
        is_figure = type(held) is int or (path == ("armor",) and isinstance(held, str))
        if is_figure and path[0] not in _NO_STRENGTHS:
            yield path


def _held(sheet: Spec, path: KeyPath) -> Any:
    held: Any = sheet
    for step in path:
        held = held[step] if isinstance(step, int) else (held or {}).get(step)
    return held


def bounds(knob: Knob) -> tuple[int, int]:
    """It stops short of a count at which a goal would name a copy that is not there."""
    try:
        return knob.bounds(None, None)
    except Refusal:
        (side, at), path = next(iter(knob.paths.items()))
        now = _held(knob.encounter.sides[side][at], path)
        return knob.bounds(now if type(now) is int else None, None)


def write(draft: Draft, knob: Knob, value: int) -> None:
    """Within `Draft.edit`. The draft's sheets are in the same places as the encounter's."""
    for (side, at), path in knob.paths.items():
        sheet = draft.sides[side][at]
        sheet.update(with_value(sheet, path, value))
        stand_ins.typed_over(_held(sheet, path[:-1]), str(path[-1]))


def has_cunning(encounter: Encounter) -> bool:
    sheets = (sheet for sheets in encounter.sides.values() for sheet in sheets)
    return any(Card(sheet).cunning for sheet in sheets)
