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
    if not host.tactics_playing:
        return None
    return _strip("The tactics are playing.", button("Stop", say("auto stop"), "primary"))


def waiting(host: Host) -> Node | None:
    fight, pacer = host.present_fight(), host.pacer
    if pacer is None or pacer.playing or fight.pending:
        return None
    if not (pacer.cut_short or pacer.fault or is_automatic_turn(fight.state)):
        return None
    why = pacer.fault or _WHY[fight.state.tactics_held]
    return _strip(why, button("Play on", say(pacer.cut_short or "auto")))


def _strip(words: str, control: Node) -> Node:
    return named(".line.spread", "Automatic play", el("p", words), control)
