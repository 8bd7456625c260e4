"""Rolling any dice, for the referee and for a player."""

from __future__ import annotations

from rollunder.fight.dice.any_roll import ROLL
from rollunder.web.table.context import HABIT, Context, opening
from rollunder.web.ui import controls
from rollunder.web.ui.markup import Child, Node, button, el, named, pick, say, staying

_USUAL = ("1d4", "1d6", "2d6", "1d8", "1d10", "2d10", "1d12", "1d20", "d100")
_DICE, _SECRET = f"{HABIT}dice to roll", f"{HABIT}secret roll"
_LOOKED_BACK, _MOST_SHOWN = 60, 4  # entries of the log, and rolls among them
_BLANK = "\N{NO-BREAK SPACE}"  # keeps a line, so that a result moves no button from under a finger


def opener(context: Context) -> Child:
    """The TV speaks for nobody, and has none."""
    if not (context.sight.referee or context.actor):
        return None
    return button("Dice…", opening("dice"), aria_keyshortcuts="x")


def any_dice(context: Context) -> Node:
    """It stays open, so that the result can be read and the roll made again."""
    own = None if context.sight.referee else context.actor
    verb = f"{own.quoted} roll" if own else "roll"
    secret = "secret" if context.get(_SECRET) else ""
    whom = "only the referee and you see it" if own else "no player sees it"
    usual = (button(dice, staying(say(verb, dice, secret))) for dice in _USUAL)
    form = el(
        "form.fields",
        controls.dice("Dice", context.get(_DICE), pick({_DICE: "{}"}), name="dice", required=True),
        controls.text("What for (if you like)", name="for"),
        controls.submit("Roll"),
        act=staying(say(verb, ("dice", "{}"), secret, ("for", 'for "{}"'))),
    )
    return el(
        ".stack",
        named(".wrap", "Usual dice", *usual),
        controls.tick(f"Secret: {whom}", bool(secret), act=pick({_SECRET: "{}"})),
        form,
        _latest(context),
    )


def _latest(context: Context) -> Node:
    entries = context.sight.chronicle.latest(_LOOKED_BACK)
    rolls = [entry["text"] for entry in reversed(entries) if entry.get("name") == ROLL]
    rolls += [_BLANK] * _MOST_SHOWN
    lines = [el("p", el("b", rolls[0]))]
    lines += [el("p.muted", text) for text in rolls[1:_MOST_SHOWN]]
    return el(".stack", *lines, role="status", aria_label="Latest rolls")
