"""One strike of a hazard: its test, what comes of that, and when it strikes next.

The affliction given is the fighter's own copy, which is changed in place.
"""

from __future__ import annotations

from typing import Any, Final, final

from rollunder.core.affliction import ENDLESS, Affliction, Mark
from rollunder.core.durations import ROUND, UNTIL_LIFTED, read_duration
from rollunder.core.fighter import DEAD, NOBODY, OUT, STUNNED, Fighter
from rollunder.core.hazard_rules import Harm
from rollunder.core.notation import read_formula
from rollunder.core.protection import Easing, safety
from rollunder.core.state import State

_BRIEF: Final = 60  # seconds. Incapacitated for no longer, a fighter keeps its side in the fight


def begin_stage(state: State[Any], fighter: Fighter, affliction: Affliction, first: int) -> None:
    """Wait for the onset of the next stage that bears on this fighter, from `first` on."""
    stages = affliction.stages()
    affliction.struck = 0
    for at in range(first, len(stages)):
        stage = stages[at]
        branch = "failure" if affliction.failed else "success"
        if at and (stage.get("after", branch) != branch or _is_safe(state, fighter, stage)):
            continue
        affliction.stage = at
        affliction.wait += read_duration(stage["onset"]) if "onset" in stage else 0
        affliction.wait += Easing(state.hazards, fighter, affliction.hazard, stage).delay
        return
    affliction.stop()


def _is_safe(state: State[Any], fighter: Fighter, stage: dict[str, Any]) -> bool:
    picky = "affects" in stage or "stopped_by" in stage
    return picky and safety(state.hazards, fighter, stage, False) != ""


def strike(state: State[Any], fighter: Fighter, affliction: Affliction) -> None:
    if state.logging:
        state.dice.enter(affliction.name, fighter, NOBODY)
    _Strike(state, fighter, affliction).make()
    if state.logging:
        state.dice.leave()


def lay_mark(state: State[Any], fighter: Fighter, affliction: Affliction, mark: Mark) -> None:
    """It replaces the mark that the same outcome left before."""
    others = [m for m in affliction.marks if (m.cause, m.stage) != (mark.cause, mark.stage)]
    affliction.marks = (*others, mark)
    if state.logging:
        limits = [seconds for seconds in (mark.seconds, affliction.ends_in) if seconds != ENDLESS]
        state.tell(
            "marked",
            fighter,
            hazard=affliction.name,
            seconds=min(limits) if limits else None,
            while_exposed=bool(affliction.zoned and affliction.hazard.get("while_exposed")),
            **mark_facts(mark),
        )
    if 0 < mark.seconds < _BRIEF and state.hazards.has_acted(state, fighter):
        mark.seconds += ROUND  # a round in which it has acted already does not count
    state.hazards.follow(state, fighter, mark.changes_figures())


def mark_facts(mark: Mark) -> dict[str, Any]:
    """As JSON values, for the log and the view."""
    return {
        "modifier": mark.modifier,
        "on": mark.on,
        "incapacitated": mark.status > 0,
        "aptitudes": mark.aptitudes,
        "slows": mark.slows,
    }


@final
class _Strike:
    def __init__(self, state: State[Any], fighter: Fighter, affliction: Affliction) -> None:
        self.state = state
        self.fighter = fighter
        self.affliction = affliction
        self.stage: dict[str, Any] = affliction.stages()[affliction.stage]
        self.easing = Easing(state.hazards, fighter, affliction.hazard, self.stage)

    def make(self) -> None:
        affliction, stage = self.affliction, self.stage
        if affliction.ends_in == ENDLESS:
            affliction.ends_in = self.easing.duration
        branch = ""
        if "test" in stage:
            affliction.failed = not self._resists()
            branch = "failure" if affliction.failed else "success"
        self._befall(stage, "")
        if branch in stage:
            self._befall(stage[branch], branch)
        affliction.struck += 1
        if self._at_zero():
            affliction.stop()
        elif self._repeats():
            affliction.wait += read_duration(stage["every"]) if "every" in stage else ROUND
        else:
            begin_stage(self.state, self.fighter, affliction, affliction.stage + 1)

    def _resists(self) -> bool:
        stage, name = self.stage, self.affliction.name
        modifier = stage.get("test_modifier", 0) + stage.get("harder", 0) * self.affliction.struck
        parts = [(name, modifier), *self.easing.on_the_test]
        return self.state.hazards.resists(self.state, self.fighter, stage["test"], parts)

    def _repeats(self) -> bool:
        stage, affliction = self.stage, self.affliction
        if stage.get("until_failure") and affliction.failed:
            return False
        times = stage.get("rounds") or stage.get("times")
        return affliction.struck < times if times else "every" in stage

    def _befall(self, outcome: dict[str, Any], cause: str) -> None:
        state, fighter, rules = self.state, self.fighter, self.state.hazards
        if "damage" in outcome and fighter.status != DEAD:
            dice, against = read_formula(outcome["damage"]), outcome.get("against", "")
            harm = Harm(self.affliction.name, dice, against, outcome.get("ap", 0))
            harm.halved_by, harm.wounds = self.easing.halved_by, not outcome.get("no_wounds")
            rules.harm(state, fighter, harm)
        if fighter.status == DEAD:
            return
        if "stress" in outcome:
            rules.stress(state, fighter, read_formula(outcome["stress"]))
        self._leave_marks(outcome, cause)
        if "judged" in outcome:
            self._tell("judged", matter=outcome["judged"])
        if outcome.get("kills"):
            self._kill()

    def _leave_marks(self, outcome: dict[str, Any], cause: str) -> None:
        affliction = self.affliction
        lasts = outcome.get("lasts") or self.stage.get("lasts", UNTIL_LIFTED)
        mark = Mark(cause, affliction.stage, _seconds(lasts))
        mark.modifier = self.easing.modifier(outcome.get("modifier", 0))
        mark.on = outcome.get("on", "")
        mark.slows = outcome.get("slows", 1)
        mark.aptitudes = self._lowered(outcome.get("aptitudes", {}), cause)
        if mark.modifier or mark.changes_figures() or ("judged" in outcome and "lasts" in outcome):
            lay_mark(self.state, self.fighter, affliction, mark)
        if "incapacitated" in outcome:
            stated = outcome["incapacitated"]
            self._incapacitate(f"{cause} down", lasts if stated == UNTIL_LIFTED else stated)

    def _lowered(self, changes: dict[str, int], cause: str) -> dict[str, int]:
        """Each strike of a stage that repeats lowers them further."""
        affliction = self.affliction
        for mark in affliction.marks:
            if affliction.struck and (mark.cause, mark.stage) == (cause, affliction.stage):
                return {name: by + mark.aptitudes.get(name, 0) for name, by in changes.items()}
        return changes

    def _incapacitate(self, cause: str, lasts: str) -> None:
        mark = Mark(cause, self.affliction.stage, _seconds(lasts))
        brief = 0 < mark.seconds <= _BRIEF or 0 < self.affliction.ends_in <= _BRIEF
        mark.status = STUNNED if brief else OUT
        lay_mark(self.state, self.fighter, self.affliction, mark)

    def _at_zero(self) -> bool:
        """Says whether an aptitude that it lowers has reached 0, with some result."""
        result, rules = self.stage.get("at_zero"), self.state.hazards
        names = [name for mark in self.affliction.marks for name in mark.aptitudes]
        if not result or all(rules.aptitude(self.fighter, name) > 0 for name in names):
            return False
        if result == "dead":
            self._kill()
        else:
            self._incapacitate("zero", self.stage.get("lasts", UNTIL_LIFTED))
        return True

    def _kill(self) -> None:
        self._tell("kills")
        self.state.hazards.kill(self.state, self.fighter)

    def _tell(self, news: str, matter: str = "") -> None:
        name = self.affliction.name
        self.state.tell("hazard", self.fighter, hazard=name, news=news, matter=matter)


def _seconds(lasts: str) -> int:
    return ENDLESS if lasts == UNTIL_LIFTED else read_duration(lasts)
