"""What the log records of a declaration, and who is fast enough to hear it."""

from __future__ import annotations

from typing import Any, Final

from rollunder.core.fighter import NOBODY
from rollunder.games.battlelords.rules.acts import Act
from rollunder.games.battlelords.rules.advice import advise
from rollunder.games.battlelords.rules.care import Bri
from rollunder.games.battlelords.rules.fighter import Fighter
from rollunder.games.battlelords.rules.hand_fighting import HandFight, attacks_kept
from rollunder.games.battlelords.rules.records import UNSTATED
from rollunder.games.battlelords.rules.shooting import Shoot
from rollunder.games.battlelords.rules.state import State

Phrase = dict[str, Any]
"""An act in words: `before`, its `targets`, then `after`. Only its owner hears the `sequence`."""

_UNLIKE_ITS_COMMAND: Final[dict[type[Act], str]] = {Bri: "give a BRI to {whom}"}
_MODES: Final = ("", "burst", "full auto")


def point(place: list[float]) -> str:
    return f"{round(place[0], 1) + 0.0:g},{round(place[1], 1) + 0.0:g}"


def phrase_of(fighter: Fighter, act: Act) -> Phrase:
    sheet, details = fighter.sheet, act.details()
    parts = _UNLIKE_ITS_COMMAND.get(type(act), act.words).partition("{whom}")[::2]
    before, after = (
        part.strip().format(gear=act.gear(sheet), skill=details.skill) for part in parts
    )
    moves = act.is_move()
    if moves and (details.point or act.target != NOBODY):
        before += " to"
    if details.feature and act.is_attack():
        before += f" {details.feature}"
    elif details.point:
        before += f" {point(details.point)}"
    if details.rival_skill:
        before += " against"
    mode = _MODES[act.mode] if isinstance(act, Shoot) else ""
    notes = [after, mode, details.called and f"called {details.called}"]
    if details.through:
        notes.append("through")
    if moves and details.cover != UNSTATED:
        notes.append(f"into {details.cover} % cover")
    sequence: list[str] = []
    if isinstance(act, HandFight):
        attacks = attacks_kept(sheet.weapons[act.item], fighter.second is not None)
        sequence = ["parry" if at in details.parries else "strike" for at in range(attacks)]
    after = ", ".join(note for note in notes if note)
    return {"before": before, "targets": act.targets(), "after": after, "sequence": sequence}


def phrases_of(fighter: Fighter) -> list[Phrase]:
    return [phrase_of(fighter, act) for act in fighter.declared()]


def listeners(state: State, fighter: Fighter) -> int:
    """A bit for each fighter who is faster, and so hears what this one declares."""
    if fighter.index not in state.order:
        return 0
    return sum(1 << index for index in state.order[: state.order.index(fighter.index)])


def announce(state: State, fighter: Fighter) -> None:
    """Log the declaration that the fighter has just made, with any warnings."""
    phrases = phrases_of(fighter)
    targets = [index for phrase in phrases for index in phrase["targets"]]
    heard_by = listeners(state, fighter)
    state.tell("declare", fighter, phrases=phrases, targets=targets, heard_by=heard_by)
    advise(state, fighter)
