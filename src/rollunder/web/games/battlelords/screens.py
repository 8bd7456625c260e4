"""The grid of segments, the round's controls, the sheet and the map's outlines."""

from __future__ import annotations

from rollunder.commands.words import quoted
from rollunder.core.gravity import gravity_on, ranges_under
from rollunder.core.names import listed
from rollunder.games.battlelords.rules.checks import score_name
from rollunder.games.battlelords.rules.modifiers import RIVALS
from rollunder.games.battlelords.rules.movement import stride
from rollunder.games.battlelords.rules.weapon import LASER
from rollunder.web.games.battlelords import attack_choices, treatment
from rollunder.web.games.battlelords.forms import FORMS
from rollunder.web.games.battlelords.orders import orders
from rollunder.web.table.context import Context, Figure, GameScreens, Outline, habit
from rollunder.web.table.panels.action import main_button
from rollunder.web.table.panels.roster import ammo_figure
from rollunder.web.table.sight import Seen, Sight
from rollunder.web.ui.markup import Child, Node, button, do, el, pick, say

_DERIVED = {
    "size class": "size",
    "sprint": "sprint",
    "initiative modifier": "initiative_modifier",
    "defensive modifier": "defensive_modifier",
    "dexterity bonus": "dexterity_bonus",
    "agility bonus": "agility_bonus",
    "damage bonus": "damage_bonus",
    "Death’s Door": "deaths_door",
    "resurrection": "resurrection",
}
_NOW = {
    "damage": "damage",
    "temporary damage": "temporary_damage",
    "fitness": "fitness",
    "power points": "power_points",
    "BRIs": "bris",
    "cover": "cover",
    "concealment": "concealment",
}


def _due(sight: Sight) -> Seen | None:
    return sight.turn if sight.fields["phase"] == "declaration" else None


def _flow(context: Context) -> Child:
    """The referee's buttons that begin a round, repeat the last one, and resolve it."""
    sight = context.sight
    if sight.fields["phase"] == "between rounds":
        return main_button(f"Roll initiative for round {sight.round + 1}", say("round"))
    if sight.fields["phase"] is None:
        return None
    grid = sight.fields["grid"]
    missing = [
        seen
        for seen in reversed(sight.order)
        if grid[seen.name]["missing"] and not seen.sheet.get("automatic")
    ]
    if missing and context.get("confirm") in ("next", "go"):
        return _confirmation(missing, context.get("confirm"))

    def resolving(label: str, word: str, key: str, style: str = "") -> Node:
        act = pick({"confirm": word}) if missing else say(word)
        repeatable_tap = "" if word == "next" and not missing else None
        return button(label, act, style, aria_keyshortcuts=key, data_repeats=repeatable_tap)

    able = [seen for seen in missing if grid[seen.name]["repeatable"]]
    stale = {s.name: fallen for s in able if (fallen := grid[s.name]["fallen_targets"])}
    lines = [f"{seen.quoted} again" for seen in able if seen.name not in stale]
    repeats = [line for line in lines if not context.objections(line)]
    some = f"Repeat last round for {len(repeats)} of {len(able)}"
    label = "All as last round" if len(repeats) == len(able) else some
    acting = sight.turn if sight.fields["phase"] == "action" else None
    return el(
        ".stack",
        None if missing else el("h2.turn", f"Next: {acting.name}" if acting else "All declared"),
        el(
            ".wrap",
            resolving("Resolve the round", "go", "o", "" if missing else "primary.large"),
            resolving("Next action", "next", "n", "" if missing else "large"),
            button(label, do("each", *repeats)) if len(repeats) > 1 else None,
        ),
        _new_targets_needed(stale),
    )


def _new_targets_needed(stale: dict[str, list[str]]) -> Child:
    """`stale` maps each fighter who cannot repeat its round to its targets who have fallen."""
    if not stale:
        return None
    fallen = list(dict.fromkeys(name for names in stale.values() for name in names))
    down = f"{listed(fallen)} {'is' if len(fallen) == 1 else 'are'} out of the fight"
    return el("p.hint", f"{down}, so give {listed(stale)} new orders.")


def _confirmation(missing: list[Seen], word: str) -> Node:
    have = "has" if len(missing) == 1 else "have"
    return el(
        ".notice",
        el("p", f"{listed(seen.name for seen in missing)} {have} not declared, and will pass."),
        button("Go on", say(word), aria_keyshortcuts="y"),
        button("Back", pick({"confirm": ""}), "quiet"),
        role="alert",
    )


def _cells(context: Context, seen: Seen) -> list[Child]:
    """What a fighter does in each of the three segments, for its row of the roster."""
    sight = context.sight
    row = sight.fields["grid"].get(seen.name)

    def cell(text: str, *styles: str) -> Node:
        kind = ".".join(["segment", *styles])
        if not sight.referee or not row:
            return el(f"span.{kind}", text, title=text or None)
        label, act = f"Orders for {seen.name}: {text}", pick({"actor": seen.name, "target": ""})
        return el(f"button.{kind}", text, type="button", act=act, title=text, aria_label=label)

    if not row or not any(row["segments"]):
        missing = bool(row and row["missing"])
        words = "Not declared" if missing else "Declared" if row and row["declared"] else ""
        return [cell(words, "whole", "missing" if missing else "empty"), None, None]
    return [
        cell(_short(text) or "—", "" if text else "empty", "present" if now else "")
        for segment, text in enumerate(row["segments"], 1)
        for now in [segment == sight.fields["segment"]]
    ]


def _short(text: str) -> str:
    """'shoot Rex with rifle, burst' as 'shoot Rex, burst': a cell has no room for the weapon."""
    if text.startswith("throw "):
        return f"throw at {text.partition(' at ')[2]}"
    action, with_, gear = text.partition(" with ")
    return ", ".join([action, *gear.split(", ")[1:]]) if with_ else text


def _figures(seen: Seen) -> dict[str, list[Figure]]:
    fields, sheet = seen.fields, seen.sheet
    damage = [
        Figure(f"{w['name']} damage", w["damage"], quoted(f"{w['name']} damage"))
        for w in sheet.get("weapons", ())
    ]
    return {
        "Now": [
            Figure("full body points", fields["full_body_points"], "body points"),
            *(Figure(label, fields[key], key) for label, key in _NOW.items()),
        ],
        "Armor": [Figure(key, value, key) for key, value in fields["armor"].items()],
        "Helmet, sections and shield": _further_armor(seen),
        "Weapons": [
            Figure("in hand", fields["held"], "held"),
            *(ammo_figure(name, left) for name, left in fields["ammo"].items()),
            *damage,
        ],
        "Scores": [
            *(Figure(score_name(key), score, key) for key, score in fields["scores"].items()),
            Figure("encumbrance", fields["encumbrance"], "encumbrance"),
        ],
        "Saves": [Figure(kind, chance, f"save {kind}") for kind, chance in fields["saves"].items()],
        "Derived": [Figure(label, fields[key], key) for label, key in _DERIVED.items()],
    }


def _further_armor(seen: Seen) -> list[Figure]:
    fields = seen.fields
    plates = {f"section {part}": figures for part, figures in fields["sections"].items()}
    plates |= {"helmet": fields["helmet"]} if fields["helmet"] else {}
    shield = [Figure("shield", fields["shield"]["points"], "shield")] if fields["shield"] else []
    return shield + [
        Figure(f"{name.removeprefix('section ')} {key}", value, f"{name} {key}")
        for name, figures in plates.items()
        for key, value in figures.items()
    ]


def _outlines(context: Context) -> list[Outline]:
    """For the map: the blasts of declared grenades, and the chosen weapon's blast or ranges."""
    sight, actor = context.sight, context.actor
    blasts = [(blast["at"], blast["radii"]) for blast in sight.fields["blasts"]]
    bands: list[Outline] = []
    if actor and sight.fields["phase"] == "declaration":
        weapons = {weapon.name: weapon for weapon in sight.in_full(actor).sheet.weapons}
        weapon = weapons.get(context.get(habit(actor, "weapon")) or actor.fields["held"])
        aimed = context.point or (context.target.fields["at"] if context.target else None)
        if weapon and weapon.blast_bounds and aimed:
            end = sight.voice.state.battlefield.stopped(*map(float, (*actor.fields["at"], *aimed)))
            blasts.append(((end.x, end.y), weapon.blast_bounds))
        if weapon and weapon.is_gun():
            limits = weapon.brackets[: len(weapon.accuracy)]
            pull = gravity_on(sight.voice.state.battlefield, sight.in_full(actor))
            limits = limits if weapon.kind == LASER else ranges_under(pull, limits)
            bands = [Outline(f"{m} m", [actor.fields["at"]], m, "band") for m in limits]
    rings = [
        Outline(f"{radius} m" if radius == radii[-1] else "", [at], radius)
        for at, radii in blasts
        for radius in radii
    ]
    return bands + rings


def _walking_verb(context: Context, seen: Seen, metres: float) -> str:
    """A run, if a move would fall short."""
    one_move = stride(attack_choices.state_of(context.sight), context.sight.in_full(seen))
    return "move" if metres <= one_move else "run"


SCREENS = GameScreens(
    forms=FORMS,
    due=_due,
    orders=orders,
    object_attacks=attack_choices.object_attacks,
    flow=_flow,
    columns=("Segment 1", "Segment 2", "Segment 3"),
    cells=_cells,
    figures=_figures,
    identity=treatment.identity,
    under_way=treatment.under_way,
    outlines=_outlines,
    conditions=attack_choices.modifier_words,
    rivals=RIVALS,
    questions={
        "hits": "How many rounds strike. No such die? Use a bigger one, and reroll if too high."
    },
    answers={},
    walking_verb=_walking_verb,
    plain_words={"then": ", then", "burst": ", a burst", "auto": ", full auto"},
    shortcuts={"n": "Next action", "o": "Resolve the round", "l": "Same as last round"},
)
