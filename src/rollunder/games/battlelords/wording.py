"""Declarations in words, and who may hear them."""

from __future__ import annotations

from typing import Any

from rollunder.core.fighter import NOBODY
from rollunder.core.voice import Voice
from rollunder.games.battlelords.advice import advise
from rollunder.games.battlelords.rules import records
from rollunder.games.battlelords.rules.fighter import Fighter
from rollunder.games.battlelords.rules.hand_fighting import attacks_kept
from rollunder.games.battlelords.rules.records import UNSTATED, Act
from rollunder.games.battlelords.rules.state import State

Phrase = dict[str, Any]
"""An act as words `before` and `after` its `targets`, and the `sequence` that is its secret."""

_WORDS = {
    records.PASS: ("pass", ""),
    records.MOVE: ("move", ""),
    records.RUN: ("run", ""),
    records.TARGET: ("target", ""),
    records.DRAW: ("draw {gear}", ""),
    records.SHOOT: ("shoot", "with {gear}"),
    records.THROW: ("throw {gear} at", ""),
    records.FIGHT: ("fight", "with {gear}"),
    records.GENERATE: ("generate {gear} at", ""),
    records.CONTINUE: ("go on generating", ""),
    records.RELOAD: ("reload {gear}", ""),
    records.CLEAR: ("clear {gear}", ""),
    records.AID: ("aid", ""),
    records.BRI: ("give a BRI to", ""),
    records.TEST: ("test {skill}", ""),
}
_MODES = ("", "burst", "full auto")


def point(place: list[float]) -> str:
    return f"{round(place[0], 1) + 0.0:g},{round(place[1], 1) + 0.0:g}"


def phrase_of(fighter: Fighter, act: Act) -> Phrase:
    sheet, details = fighter.sheet, act.details()
    gear = sheet.matrices[act.item] if act.kind == records.GENERATE else sheet.weapons[act.item]
    before, after = (
        words.format(gear=gear.name, skill=details.skill) for words in _WORDS[act.kind]
    )
    moves = act.kind in (records.MOVE, records.RUN)
    if moves and (details.point or act.target != NOBODY):
        before += " to"
    if details.point:
        before += f" {point(details.point)}"
    if details.rival_skill:
        before += " against"
    notes = [after, _MODES[act.mode], details.called and f"called {details.called}"]
    if moves and details.cover != UNSTATED:
        notes.append(f"into {details.cover} % cover")
    sequence: list[str] = []
    if act.kind == records.FIGHT:
        attacks = attacks_kept(sheet.weapons[act.item], fighter.second is not None)
        sequence = ["parry" if at in details.parries else "strike" for at in range(attacks)]
    after = ", ".join(note for note in notes if note)
    return {"before": before, "targets": act.targets(), "after": after, "sequence": sequence}


def phrases_of(fighter: Fighter) -> list[Phrase]:
    return [phrase_of(fighter, act) for act in (fighter.first, fighter.second) if act is not None]


def spoken(phrase: Phrase, voice: Voice, *, with_sequence: bool) -> str:
    whom = voice.names(phrase["targets"]) if phrase["targets"] else ""
    words = " ".join(part for part in (phrase["before"], whom, phrase["after"]) if part)
    sequence = phrase["sequence"] if with_sequence else []
    return f"{words} ({', '.join(sequence)})" if sequence else words


def declaration_in_words(who: int, phrases: list[Phrase], voice: Voice) -> str:
    return ", then ".join(spoken(each, voice, with_sequence=voice.owns(who)) for each in phrases)


def listeners(state: State, fighter: Fighter) -> int:
    """A bit for each fighter who is faster, and so hears what this one declares."""
    if fighter.index not in state.order:
        return 0
    return sum(1 << index for index in state.order[: state.order.index(fighter.index)])


def hears(voice: Voice, who: int, heard_by: int) -> bool:
    return voice.owns(who) or any(heard_by >> index & 1 for index in voice.seat or ())


def announce(state: State, fighter: Fighter) -> None:
    """Log the declaration that the fighter has just made, with any warnings."""
    phrases = phrases_of(fighter)
    targets = [index for phrase in phrases for index in phrase["targets"]]
    heard_by = listeners(state, fighter)
    state.tell("declare", fighter, phrases=phrases, targets=targets, heard_by=heard_by)
    advise(state, fighter)
    state.note_declaration(fighter)
