"""A round's three phases: initiative, declaration and action."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from rollunder.core import awareness, exposure, goals
from rollunder.core.fighter import DEAD, NOBODY, REMOVED, UP, WAITING
from rollunder.core.hazard_rules import INITIATIVE
from rollunder.games.battlelords.rules import healing
from rollunder.games.battlelords.rules.acting import act_due, take_turn
from rollunder.games.battlelords.rules.acts import CONTINUING, Act, Continue, Pass
from rollunder.games.battlelords.rules.care import finish_tending
from rollunder.games.battlelords.rules.damage import break_concentration, follow_body_points
from rollunder.games.battlelords.rules.dropping import drop
from rollunder.games.battlelords.rules.fighter import Fighter, enter_fight
from rollunder.games.battlelords.rules.hand_fighting import fight_of, lower_guard, raise_guard
from rollunder.games.battlelords.rules.matrices import Generate, begin_matrix
from rollunder.games.battlelords.rules.modifiers import age_effects
from rollunder.games.battlelords.rules.movement import top_speed
from rollunder.games.battlelords.rules.options import SEGMENTS
from rollunder.games.battlelords.rules.state import ACTION, BETWEEN_ROUNDS, DECLARATION, State

_LAST_WARNINGS: Final = 3  # the log warns in a dying fighter's last 3 rounds, and every 10th


def start(state: State) -> None:
    awareness.look_around(state)
    for fighter in state.fighters:
        enter_fight(fighter)
        if state.logging:
            healing.tell_of_condition(state, fighter)
    begin_round(state)


def begin_round(state: State) -> None:
    state.round += 1
    state.phase = DECLARATION
    state.moment += 1
    state.order = []
    if state.logging:
        state.tell("round", None)
    exposure.begin_round(state)
    for fighter in state.fighters:
        if fighter.status == WAITING and fighter.card.arrives <= state.round:
            fighter.status = fighter.implied
            state.tell("arrive", fighter)
            awareness.look_from(state, fighter)
        fighter.injuries_felt = len(fighter.injuries)
        if fighter.standing() and not fighter.unaware:
            roll_initiative(state, fighter)
            if fighter.generating is not None:
                fighter.first = CONTINUING
    if state.has_unaware:
        _review_order(state)  # an arrival may have woken someone who is listed before it
    state.turn = next_to_declare(state)
    if state.goals:
        goals.review(state)


def roll_initiative(state: State, fighter: Fighter) -> None:
    """d10, the Initiative Modifier, encumbrance and the referee's own."""
    sheet = fighter.sheet
    modifier = sheet.initiative_modifier + sheet.encumbrance + fighter.initiative_bonus
    if fighter.effects or fighter.afflictions:
        modifier += _effects_on_initiative(fighter)
    fighter.initiative = state.dice.roll("initiative", fighter, 1, 10, modifier)
    fighter.initiative_bonus = 0
    if state.logging:
        state.amend(modifier=modifier, total=fighter.initiative)
        if sheet.encumbrance:
            state.amend(encumbrance=sheet.encumbrance)
    take_place(state, fighter)


def _effects_on_initiative(fighter: Fighter) -> i64:
    return sum([by for _, by, on in fighter.named_modifiers() if on == INITIATIVE])


def acts_before(one: Fighter, other: Fighter) -> bool:
    """The lowest initiative acts first. Ties go to the lower IM, then to the one listed first."""
    if one.initiative != other.initiative:
        return one.initiative < other.initiative
    if one.sheet.initiative_modifier != other.sheet.initiative_modifier:
        return one.sheet.initiative_modifier < other.sheet.initiative_modifier
    return one.index < other.index


def take_place(state: State, fighter: Fighter) -> None:
    """Put it into the order, by a binary search."""
    order, fighters = state.order, state.fighters
    low: i64 = 0
    high: i64 = len(order)
    while low < high:
        middle = (low + high) >> 1
        other: i64 = order[middle]
        if acts_before(fighter, fighters[other]):
            high = middle
        else:
            low = middle + 1
    order.insert(low, fighter.index)
    fighter.placed_by = fighter.initiative


def must_declare(fighter: Fighter) -> bool:
    return fighter.first is None and fighter.status == UP


def next_to_declare(state: State) -> i64:
    """Declarations go from the slowest to the fastest."""
    for index in reversed(state.order):
        if must_declare(state.fighters[index]):
            return index
    return NOBODY


def declare(state: State, fighter: Fighter, first: Act, second: Act | None) -> None:
    """Passing leaves a matrix from an earlier round running. Anything else gives it up."""
    if fighter.generating is not None:
        if isinstance(first, Pass) and second is None:
            first = CONTINUING
        else:
            break_concentration(state, fighter)
    fighter.first = first
    fighter.second = second
    fighter.speed = top_speed(state, fighter, first, second)


def begin_actions(state: State) -> None:
    """Whoever has not declared passes."""
    state.phase = ACTION
    state.moment += 1
    _begin_segment(state, state.fighters)
    for index in state.order:
        fighter = state.fighters[index]
        first = fighter.first
        if first is None:
            if state.logging and fighter.status == UP:
                state.tell("undeclared", fighter)
        elif not isinstance(first, Continue):
            fighter.last_first = first
            fighter.last_second = fighter.second
            if isinstance(first, Generate) and _can_act(state, fighter, first):
                begin_matrix(state, fighter, first)


def _begin_segment(state: State, guarding: list[Fighter]) -> None:
    state.segment += 1
    if state.logging:
        state.tell("segment", None)
    for fighter in guarding:
        raise_guard(state, fighter)


def _end_segment(state: State, guarding: list[Fighter]) -> None:
    for fighter in guarding:
        if fighter.parries:
            lower_guard(state, fighter)
    if state.segment < SEGMENTS:
        _begin_segment(state, guarding)
    else:
        _end_round(state)


def _can_act(state: State, fighter: Fighter, act: Act) -> bool:
    """It must be up, unless the referee let it declare while it was not."""
    if fighter.status == UP or (
        fighter.index in act.details().fallen and fighter.status != REMOVED
    ):
        return True
    fighter.generating = None
    return fighter.status != REMOVED and drop(state, fighter, act, "")


def _play(state: State, turns: i64) -> None:
    """Take up to that many turns, and stop before the next one or at the end of the round."""
    guarding = [one for one in state.fighters if one.parries or fight_of(one) is not None]
    while state.phase == ACTION:
        for index in state.order:
            fighter = state.fighters[index]
            if fighter.done >= state.segment:
                continue
            act = act_due(state, fighter)
            able = act is not None and _can_act(state, fighter, act)
            if able:
                state.turn = fighter.index
                if not turns:
                    return
            fighter.done = state.segment
            if able and act is not None:
                turns -= 1
                take_turn(state, fighter, act)
                if state.goals and goals.review(state):
                    return
        _end_segment(state, guarding)


def resolve_next(state: State) -> None:
    """Carry out the next action. Declarations end here, if they have not already."""
    if state.phase == DECLARATION:
        begin_actions(state)
    _play(state, 1)


def resolve_round(state: State) -> None:
    if state.phase == DECLARATION:
        begin_actions(state)
    _play(state, SEGMENTS * len(state.order))


def _end_round(state: State) -> None:
    for fighter in state.fighters:
        if (fighter.dies_in or fighter.bri_in) and fighter.status < WAITING:
            healing.run_clocks(state, fighter, SEGMENTS)
            if state.logging and (fighter.dies_in <= _LAST_WARNINGS or fighter.dies_in % 10 == 0):
                healing.warn_if_dying(state, fighter)
        if fighter.effects:
            age_effects(state, fighter, 0)
    _close_round(state)
    if state.goals:
        goals.review(state)


def _close_round(state: State) -> None:
    for fighter in state.fighters:
        fighter.first = fighter.second = None
        fighter.speed = fighter.done = fighter.parries = 0
        fighter.marked = 0.0
    state.answered = ()
    state.lull_broken = False
    state.phase = BETWEEN_ROUNDS
    state.segment = 0
    state.turn = NOBODY
    state.moment += 1


def find_turn(state: State) -> None:
    """The turn stays with a fighter who has yet to declare, even if a slower one has joined."""
    if state.phase == ACTION:
        _play(state, 0)
    elif state.phase == DECLARATION and (
        state.turn == NOBODY or not must_declare(state.fighters[state.turn])
    ):
        state.turn = next_to_declare(state)


def settle(state: State) -> None:
    """After each command. A decided fight waits for the referee, who is told who needs aid."""
    if state.goals:
        goals.review(state)
    if state.has_unaware:
        _follow_awareness(state)
    decided = state.decided()
    if decided:
        state.turn = NOBODY
        state.answered = ()
    else:
        find_turn(state)
        decided = bool(state.goals) and state.won()  # the round's end may have met one
    if state.logging and decided and not state.warned:
        for fighter in state.fighters:
            healing.warn_if_dying(state, fighter)
    state.warned = decided


def resume(state: State) -> None:
    """Play on: take up the present round, or begin the next. A lull has no rounds."""
    if state.has_unaware and state.under_way():
        _follow_awareness(state)
    if not state.in_turns():
        return
    find_turn(state)
    if state.phase == BETWEEN_ROUNDS:
        begin_round(state)


def _follow_awareness(state: State) -> None:
    """A lull ends a round that has begun. When the lull is over, the next begins by itself."""
    changed = awareness.review_lull(state)
    if changed and state.lulled:
        if state.phase == ACTION:
            _end_round(state)
        elif any(fighter.has_declared() for fighter in state.fighters):
            _close_round(state)
    elif changed and state.phase == BETWEEN_ROUNDS and not state.decided():
        begin_round(state)
    _review_order(state)


def _review_order(state: State) -> None:
    """The unaware have no place in it. Whoever has woken joins as a reinforcement does."""
    for fighter in state.fighters:
        if fighter.unaware:
            if fighter.index in state.order:
                state.order.remove(fighter.index)
                fighter.first = fighter.second = fighter.generating = None
                fighter.speed = fighter.parries = 0
                _reordered(state)
        elif state.phase == DECLARATION and fighter.standing() and fighter.index not in state.order:
            roll_initiative(state, fighter)


def join(state: State, fighter: Fighter) -> None:
    """A newcomer has a part in this round only if its actions have not begun."""
    enter_fight(fighter)
    if fighter.unaware:
        return
    in_time = state.phase == DECLARATION and fighter.standing()
    if in_time and fighter.index not in state.order:
        fighter.injuries_felt = len(fighter.injuries)
        roll_initiative(state, fighter)
    state.tell("join", fighter, first_round=state.round + (0 if in_time else 1))
    healing.tell_of_condition(state, fighter)


def review(state: State, fighter: Fighter) -> None:
    """Bring the fighter's status and place in the order into line with the referee's edit."""
    fighter.temporary = min(fighter.temporary, fighter.damage)
    healing.end_injuries_if_whole(state, fighter)
    follow_body_points(state, fighter, True)
    if fighter.status != UP:
        fighter.generating = None
    if fighter.status == DEAD:
        fighter.dies_in = fighter.bri_in = 0
    if fighter.index in state.order and (
        fighter.status == REMOVED or fighter.initiative != fighter.placed_by
    ):
        state.order.remove(fighter.index)
        if fighter.status != REMOVED:
            take_place(state, fighter)
            _reordered(state)


def modify_initiative(state: State, fighter: Fighter, bonus: i64) -> None:
    """The referee's modifier goes on this round's roll until its actions begin, else the next."""
    now = state.phase == DECLARATION and fighter.index in state.order
    if now:
        fighter.initiative += bonus
        review(state, fighter)
    else:
        fighter.initiative_bonus += bonus
    state.tell("initiative", fighter, bonus=bonus, now=now)


def swap(state: State, one: Fighter, other: Fighter) -> None:
    """For this round only, since the next rolls initiative afresh."""
    here, there = state.order.index(one.index), state.order.index(other.index)
    state.order[here] = other.index
    state.order[there] = one.index
    _reordered(state)


def end(state: State) -> None:
    for fighter in state.fighters:
        finish_tending(state, fighter)
        if state.phase == ACTION and fighter.dies_in > 1:
            fighter.dies_in -= 1  # the round that is cut short still counts
    _close_round(state)
    for fighter in state.fighters:
        healing.warn_if_dying(state, fighter)
        fighter.generating = None
        fighter.target = NOBODY
        fighter.ready_in_round = 0


def _reordered(state: State) -> None:
    if state.phase == DECLARATION:
        state.turn = next_to_declare(state)


def lost_by_resting(state: State, seconds: i64) -> list[Fighter]:
    """The players' characters and their friends whose injuries would kill them in that time."""
    state = state.copy()
    if state.under_way():
        end(state)  # which gives any aid that was declared
    friendly = {state.team(fighter.side) for fighter in state.fighters if fighter.card.player}
    friends = [fighter for fighter in state.fighters if state.team(fighter.side) in friendly]
    dying = [fighter for fighter in friends if fighter.dies_in and fighter.status < WAITING]
    for fighter in dying:
        healing.run_clocks(state, fighter, seconds)
    return [fighter for fighter in dying if fighter.status == DEAD]
