"""The referee's Stop and Play on, for automatic play."""

from __future__ import annotations

from rollunder.fight.automatic import STALEMATE, STOPPED, is_automatic_turn
from rollunder.web.server.host import Host
from rollunder.web.ui.markup import Node, button, el, named, say

_WHY = {
    STALEMATE: "Stalemate: the tactics are getting nowhere, so they have stopped.",
    STOPPED: "The tactics are stopped.",
    "": "The tactics are waiting.",
}


def playing(host: Host) -> Node | None:
    """It takes the place of the controls, which would speak for someone else at every moment."""
    if host.pacer is None or not host.pacer.playing:
        return None
    thinker = host.pacer.thinker
    stop = button("Stop", say("cancel" if host.present_fight().pending else "auto stop"), "primary")
    return _strip(f"{thinker} is thinking…" if thinker else "The tactics are playing.", stop)


def waiting(host: Host) -> Node | None:
    fight, pacer = host.present_fight(), host.pacer
    if pacer is None or pacer.playing:
        return None
    if fight.pending:  # its last die is asked for again, and that sets it going
        return _strip(pacer.fault, None) if pacer.fault else None
    if not (pacer.cut_short or pacer.fault or is_automatic_turn(fight.state)):
        return None
    why = pacer.fault or _WHY[fight.state.tactics_held]
    return _strip(why, button("Play on", say(pacer.cut_short or "auto")))


def _strip(words: str, control: Node | None) -> Node:
    return named(".line.spread", "Automatic play", el("p", words), control)
