"""`give` and `loot`."""

from __future__ import annotations

from functools import partial

from rollunder.commands.handing_over import GIVE, LOOT, read_handover
from rollunder.core.belongings import entry_of, type_loaded
from rollunder.core.errors import Illegal
from rollunder.core.handing_over import ARMOR, ROUNDS, weapon_for
from rollunder.games.eclipse_phase.catalog import armor_in_pieces
from rollunder.games.eclipse_phase.refitting import refitted
from rollunder.games.eclipse_phase.rules.handing_over import HandOver, things_of
from rollunder.games.eclipse_phase.verbs.reading import Command, catalog_of, free_verb


def _hand_over(looting: bool, command: Command) -> HandOver:
    actor, read = command.actor, read_handover(command, things_of, looting=looting)
    giver, taker = (read.other, actor) if looting else (actor, read.other)
    if read.thing.kind == ROUNDS:
        entry = entry_of(taker, weapon_for(taker, giver, read.thing))
        if read.thing.rounds_type != type_loaded(entry):
            refitted(entry, read.thing.rounds_type, catalog_of(command))  # it must fire them
    action = HandOver(actor.index, read.other.index, read.thing, read.count, looting)
    if read.thing.kind == ARMOR:
        action.ratings = {
            one.index: armor_in_pieces(one.card.spec, catalog_of(command))
            for one in (giver, taker)
            if isinstance(one.card.spec.get("armor"), str)
        }
        if (pieces := action.ratings.get(giver.index)) and pieces[0]["name"] != read.thing.name:
            raise Illegal(f"That armor is part of {giver.name}'s body.")
    return action


VERBS = (
    free_verb(*GIVE, partial(_hand_over, False), "to"),
    free_verb(*LOOT, partial(_hand_over, True), "from"),
)
