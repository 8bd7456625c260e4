"""The form for an action's real dice, the buttons of a choice, and the dice last thrown."""

from __future__ import annotations

from itertools import groupby
from typing import Any

from rollunder.core.fighter import NOBODY
from rollunder.core.throws import Need
from rollunder.core.voice import Voice, explained
from rollunder.fight.dice.attempt import Throw
from rollunder.fight.dice.words import occasion, roller
from rollunder.fight.what_if.offers import Offer
from rollunder.web.table.context import Context, opening
from rollunder.web.table.rolling import Row
from rollunder.web.ui import controls
from rollunder.web.ui.markup import Child, Node, button, do, el, named, say

_MOST_UNUSED = 2  # that are spelled out. More are folded
_HOW_TO_FILL = "Leave out any roll that does not come up. A wound may change a later number."
_WHAT_A_CORRECTION_DOES = (
    "The action is worked out again, with any turns that tactics took since. The other dice stand."
)


def pending(context: Context, waiting: dict[str, Any]) -> Node:
    cancel = button("Cancel the action", say("cancel"), "quiet") if context.sight.referee else None
    rows = context.sight.dice.rows.values()
    if not waiting["yours"] and all(row.typed or row.need.options for row in rows):
        return el(".stack", el("h2.turn", "Waiting"), el("p", waiting["text"]))
    if "options" in waiting:
        return _choice(context, waiting, cancel)
    return _rolls(context, waiting, cancel)


def _choice(context: Context, waiting: dict[str, Any], cancel: Child) -> Node:
    name, words = waiting["name"], context.game.answers
    options = [
        button(
            words.get(option, option), do("choose", name, option), "large", aria_keyshortcuts=str(n)
        )
        for n, option in enumerate(waiting["options"], 1)
    ]
    stakes = context.sight.dice.stakes.items()
    return el(
        ".stack",
        el("h2.turn", f"{waiting['who']}: {context.game.questions.get(name, name)}"),
        *(el("p", entry["text"]) for entry in waiting["log"][-3:]),
        *(el("p", el("b", words.get(option, option)), f": {stake}") for option, stake in stakes),
        named(".wrap", "Choices", *options),
        cancel,
    )


def _rolls(context: Context, waiting: dict[str, Any], cancel: Child) -> Node:
    dice = context.sight.dice
    rows = [
        _row(context, label, row, not at and waiting["yours"])
        for at, (label, row) in enumerate(dice.rows.items())
    ]
    first = next((row.need for row in dice.rows.values()), None)
    if not waiting["yours"]:
        head = el("p.hint", f"{waiting['text']} You can roll your own dice meanwhile.")
    elif "target" in waiting:
        reasons = el("span.muted", explained(waiting["modifiers"]))
        head = el(".target-number", el("b", f"Roll {waiting['target']} or under"), reasons)
    else:
        head = el(".target-number", el("b", f"Roll {waiting['dice']}"))
    offers = (_offer(context, name, offer) for name, offer in dice.offers.items() if not offer.roll)
    roll_the_rest = button("Roll the rest", do("rolls", "rest"))
    return el(
        "form.stack",
        el("h2.turn", dice.label(first) if first and waiting["yours"] else "Waiting"),
        head,
        el(".offers", *offers),
        el(".rolls", *rows),
        el("p.muted", _HOW_TO_FILL) if len(rows) > 1 else None,
        el(".wrap.use-dice", controls.submit("Use these dice"), roll_the_rest, cancel),
        act=do("rolls"),
        aria_label="Real dice",
        key="real dice",
    )


def _row(context: Context, label: str, row: Row, first: bool) -> Node:
    """Its key keeps what is being typed in it while other rows come and go."""
    sight = context.sight.dice
    need, key = sight.voice.shown(row.need), f"{context.sight.round}/{label}/{row.typed}"
    title = sight.title(need)
    if need.options:
        taken = need.options[1]
        then = sight.if_taken(row.need)
        stake = f" It would need {then.target} or under." if then else ""
        words = f"{sight.label(then or need)}: {_question(context, need)}{stake}"
        tick = el("input", type="checkbox", name=label, value=taken, initial=row.typed == taken)
        return el("label.tick.muted", tick, words, key=key)
    plus = need.plus if need.times == 1 else 0  # a multiplied roll has no box for its total
    dice = controls.box(
        title,
        row.typed,
        name=label,
        inputmode="numeric",
        placeholder=need.dice,
        focus=first or None,
        data_plus=plus or None,
    )
    summed = int(row.typed) + plus if row.typed else ""
    total = controls.box(
        f"{title}, total", summed, inputmode="numeric", data_plus=-plus, tabindex=-1
    )
    parts = [el("span", f"{'+' if plus > 0 else '−'} {abs(plus)} = total"), total] if plus else []
    if need.times != 1:
        parts = [el("span", f"then {need.afterwards.replace('x', '× ')}")]
    if need.target is not None:
        parts = [el("span.needs", f"needs {need.target} or under")]
    about = [occasion(need, sight.voice), context.game.questions.get(need.name)]
    heading = el("span", el("b", title), el("small.muted", ". ".join(filter(None, about))))
    boxes = el(".sum", el("span.muted", "dice"), dice, *parts)
    return named(".roll-row", label, heading, boxes, key=key)


def _question(context: Context, need: Need) -> str:
    return context.game.questions.get(need.name, need.name)


def _offer(context: Context, name: str, offer: Offer) -> Node:
    dice, need = context.sight.dice, offer.die.throw.need
    if offer.roll is not None:
        about = f"{dice.label(offer.roll.need)}, rolled {offer.roll.value}"
    else:
        then = offer.then and dice.voice.shown(offer.then)
        about = f"For {then.target} or under" if then else "Before rolling"
    options = (
        button(context.game.answers.get(option, option), do("correct", name, option))
        for option in offer.options
    )
    words = el("span", f"{about}: {_question(context, need)}")
    return named(".wrap.offer", "Offer", words, *options, key=name)


def last_dice(context: Context) -> Child:
    """What may still be changed: offers that were not taken, and each die."""
    dice = context.sight.dice
    offers = [_offer(context, name, offer) for name, offer in dice.offers.items() if offer.roll]
    thrown = [(name, die.throw) for name, die in dice.thrown.items() if not _was_passed(die.throw)]
    chips = [
        el(".wrap.thrown", el("span.muted", who), *(_die(context, *pair) for pair in run))
        for who, run in groupby(thrown, key=lambda pair: _whose(pair[1].need, dice.voice))
    ]
    if dice.queued:
        clear = button(f"Queued: {dice.queued} ✕", say("dice clear"), "die", title="Clear them")
        chips.insert(0, clear)
    if dice.unused:
        chips.insert(0, _unused(dice.unused))
    if not chips and not offers:
        return None
    strip = named(".last-dice", "Last dice", el("span.label", "Last dice"), el(".wrap", *chips))
    return el(".recent", el(".offers", *offers), strip if chips else None)


def _whose(need: Need, voice: Voice) -> str:
    """Such as 'Ada at Bo', which heads a run of dice."""
    attacks = need.who == need.by and need.whom not in (NOBODY, need.who)
    return roller(need, voice) + (f" at {voice.name(need.whom)}" if attacks else "")


def _unused(dice: list[str]) -> Node:
    if len(dice) <= _MOST_UNUSED:
        return el("span.unused", f"Not used: {'; '.join(dice)}", role="status")
    summary = el("summary", f"Not used: {len(dice)} dice, whose rolls did not come up")
    return el("details.unused", summary, *(el("p", die) for die in dice), role="status")


def _was_passed(throw: Throw) -> bool:
    return throw.need.optional and throw.declines and not throw.typed


def _die(context: Context, name: str, throw: Throw) -> Node:
    title = f"Correct it. {context.sight.dice.label(throw.need)}"
    act = opening("correct", position=name)
    return button(f"{throw.need.name} {throw.value}", act, "die", title=title)


def correction(context: Context) -> tuple[str, Node] | None:
    """The title and body of the dialog for the die that was picked."""
    name = context.get("position")
    die = context.sight.dice.thrown.get(name)
    if die is None:
        return None
    need, value = die.throw.need, die.throw.value
    if need.options:
        options = {option: option for option in need.options}
        control = controls.choice("Choice", options, str(value), name="value", focus=True)
    else:
        label = f"The {need.dice} showed"
        control = controls.text(
            label, str(value), name="value", focus=True, required=True, inputmode="numeric"
        )
    return f"Correct the {need.name} roll", el(
        "form.fields",
        el("p", context.sight.dice.label(need)),
        el("p.muted", _WHAT_A_CORRECTION_DOES),
        control,
        controls.submit("Correct it"),
        act=do("correct", name),
    )
