"""Delayed actions, ambushes, the sheet and the map's outlines."""

from __future__ import annotations

from rollunder.commands.words import quoted
from rollunder.core.gravity import ranges_under
from rollunder.games.eclipse_phase.rules.reach import gravity_for
from rollunder.games.eclipse_phase.rules.words import RIVALS, WORDS
from rollunder.web.games.eclipse_phase import bodies
from rollunder.web.games.eclipse_phase.attack import aimed_attack
from rollunder.web.games.eclipse_phase.forms import FORMS
from rollunder.web.games.eclipse_phase.orders import RANGE_BANDS, object_attacks, orders, state_of
from rollunder.web.table.context import Context, Figure, GameScreens, Outline, opening
from rollunder.web.table.panels.roster import ammo_figure
from rollunder.web.table.sight import Seen
from rollunder.web.ui.markup import Child, button, group, pick

_QUESTIONS = {
    "concentrate": "give up the second shot, to concentrate fire?",
    "retarget": "a new target for the second attack?",
    "ignore": "spend Moxie to ignore the modifiers?",
    "moxie": "spend Moxie on this roll?",
}
_PLAIN_WORDS = {
    "aim": ", aimed",
    "burst": ", a burst",
    "auto": ", full auto",
    "once": ", one shot",
    "charge": ", charging",
    "defend": "go on full defense",
    "prone": "drop prone",
    "stand": "stand up",
}
_ANSWERS = {
    "no": "No",
    "yes": "Yes",
    "swap": "Swap the digits",
    "critical": "Make it critical",
    "plain": "Make it a plain failure",
}
_BODY = ("durability", "wound_threshold", "death_rating", "speed", "initiative_stat")


def _flow(context: Context) -> Child:
    sight = context.sight
    if not sight.round:
        leaders = {seen.side: seen for seen in reversed(sight.roster) if seen.standing}
        ambushes = (
            button(f"{side}…", opening("form", leaders[side], form="Lay an ambush"))
            for side in sight.sides
            if side in leaders
        )
        return group("Ambush by", ambushes)
    cutting_in = (
        button(name, pick({"actor": name, "target": ""})) for name in sight.fields["delayed"]
    )
    return group("Cut in", cutting_in)


def _figures(seen: Seen) -> dict[str, list[Figure]]:
    fields, armor = seen.fields, seen.fields["armor"]
    damage = [
        Figure(f"{weapon['name']} {part}", weapon[part], quoted(f"{weapon['name']} {part}"))
        for weapon in seen.sheet.get("weapons", ())
        for part in ("damage", "ap")
        if part in weapon
    ]
    return {
        "Now": [
            *(Figure(key, fields[key], key) for key in ("damage", "wounds", "stress", "traumas")),
            Figure("Moxie", fields["moxie"], "moxie left"),
            Figure("cover", fields["cover"], "cover"),
        ],
        "Body": [
            Figure("armor", f"{armor['energy']}/{armor['kinetic']}", "armor"),
            *(Figure(key.replace("_", " "), fields[key], key) for key in _BODY),
        ],
        "Weapons": [*(ammo_figure(name, left) for name, left in fields["ammo"].items()), *damage],
        "Aptitudes": [
            Figure(key.upper(), value, key) for key, value in fields["aptitudes"].items()
        ],
    }


def _outlines(context: Context) -> list[Outline]:
    areas = [
        Outline(area["label"], area.get("points") or [area["at"]], area.get("radius", 0))
        for area in context.sight.fields["areas"]
    ]
    actor, target = context.actor, context.target
    if actor is None or not actor.standing:
        return areas
    attack = aimed_attack(context, actor, target or actor)
    if attack is None:
        return areas
    pull = gravity_for(state_of(context.sight), context.sight.in_full(actor), attack.weapon)
    bands = [
        Outline(name, [actor.fields["at"]], metres, "band")
        for name, metres in zip(RANGE_BANDS, ranges_under(pull, attack.weapon.ranges), strict=False)
    ]
    aimed = context.point or (target.fields["at"] if target else None)
    if aimed and attack.blast:
        end = state_of(context.sight).battlefield.stopped(
            *map(float, (*actor.fields["at"], *aimed))
        )
        areas.append(Outline("blast", [(end.x, end.y)], attack.blast))
    return bands + areas


SCREENS = GameScreens(
    forms=(*FORMS, *bodies.BODY_FORMS),
    due=lambda sight: sight.turn,
    orders=orders,
    object_attacks=object_attacks,
    flow=_flow,
    columns=(),
    cells=lambda context, seen: [],
    figures=_figures,
    identity=bodies.identity,
    under_way=bodies.under_way,
    reminder=bodies.reminder,
    outlines=_outlines,
    conditions=lambda sight: WORDS,
    rivals=RIVALS,
    questions=_QUESTIONS,
    answers=_ANSWERS,
    plain_words=_PLAIN_WORDS,
    walking_verb=lambda context, seen, metres: "move",
)
