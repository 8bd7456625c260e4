"""The Advice button, and the choices that it leads to."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence

from rollunder.analysis.search.advice import Choice
from rollunder.commands.words import Token, split
from rollunder.web.table.context import Context, read_point
from rollunder.web.table.sight import Seen
from rollunder.web.ui.markup import Act, Child, Node, button, do, el, named

ASK, FOLLOW, DISMISS = "ask advice", "follow advice", "dismiss advice"
_COMPASS = ("N", "NE", "E", "SE", "S", "SW", "W", "NW")
_CLOSE = button("✕", do(DISMISS), "quiet", aria_label="Close the advice")


def ask_button(context: Context, actor: Seen) -> Child:
    if not context.sight.may_be_advised(actor):
        return None
    return button("Advice", do(ASK, actor.name), title="Find the best few turns")


def panel(context: Context, actor: Seen) -> Child:
    asked = context.adviser.latest
    if asked is None or asked.fighter != actor.name:
        return None
    if (advice := asked.advice) is not None:
        choices = (
            _choice(context, actor, choice, do(FOLLOW, asked.question.mark, str(position)))
            for position, choice in enumerate(advice.choices)
        )
        # On a phone, the remarks that explain this are below the fold.
        proviso = ", with stand-ins" if asked.question.stand_ins else ""
        heading = el("h3.heading", f"Chance that {advice.side} wins{proviso}")
        return _framed(heading, *choices, el("p.muted.remarks", " ".join(advice.remarks)))
    if asked.fault:
        return _framed(el("p.objection", f"There is no advice. {asked.fault}", role="alert"))
    words = f"Weighing {actor.name}’s choices…"
    # The focus brings it into view, as its button may be far below.
    return _framed(el("p.pondering", words, role="status", tabindex=-1, focus=True))


def _framed(heading: Node, *body: Child) -> Node:
    return named(".advice", "Advised turns", el(".line.spread", heading, _CLOSE), *body)


def _choice(context: Context, actor: Seen, choice: Choice, playing: Act) -> Node:
    return el(
        "button.button.advised",
        el("span.deed", in_words(choice.commands, context.game.plain_words, actor.fields["at"])),
        el(
            "span.prospect",
            el("b", f"{100 * choice.chance:.0f} %"),
            f" ± {max(100 * choice.error, 1):.0f}",
            el("small", "too close to call") if choice.tied else None,
        ),
        act=playing,
        title="Play this turn",
    )


def in_words(commands: list[str], plain: Mapping[str, str], start: Sequence[float] | None) -> str:
    """Without the actor's name. Each place is also given from `start`, where the actor stands."""

    def said(token: Token) -> str:
        if token.quoted:
            return token.text
        if start and (point := read_point(token.text)):
            return f"{point[0]:g},{point[1]:g} ({_bearing(start, point)})"
        return plain.get(token.text, token.text)

    deeds = (" ".join(map(said, split(command)[1:])) for command in commands)
    words = ", then ".join(deeds).replace(" ,", ",")
    return words[0].upper() + words[1:]


def _bearing(start: Sequence[float], end: Sequence[float]) -> str:
    east, north = end[0] - start[0], end[1] - start[1]
    way = _COMPASS[round(math.atan2(east, north) / math.tau * 8) % 8]
    return f"{max(math.hypot(east, north), 1):.0f} m {way}"
