"""A form for each Eclipse Phase verb that the attack controls do not cover."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from rollunder.commands.words import quoted
from rollunder.core.belongings import name_among
from rollunder.core.fighter import NOBODY
from rollunder.games.eclipse_phase.gear_schema import boost_table
from rollunder.games.eclipse_phase.rules.actions import Reload
from rollunder.games.eclipse_phase.rules.free_actions import switchable
from rollunder.games.eclipse_phase.rules.healing import CARE
from rollunder.games.eclipse_phase.rules.legal import suppressions
from rollunder.games.eclipse_phase.rules.skills import APTITUDES
from rollunder.games.eclipse_phase.rules.words import COVERS
from rollunder.web.table import command_forms
from rollunder.web.table.belongings_forms import HANDING_OVER, reload_options
from rollunder.web.table.command_forms import QUOTED, destinations, entries, friends, someone, tick
from rollunder.web.table.context import Context, Field, Form
from rollunder.web.table.panels.terrain import door_forms
from rollunder.web.table.sight import Seen

_quick = partial(Form, heading="Quick and free")
_medicine = partial(Form, heading="Medicine")
_hazard = partial(Form, heading="Hazards")
_downtime = partial(Form, heading="Between fights")
_PATIENT = someone("Patient", options=friends)


def _field(key: str) -> Callable[[Context, Seen], Any]:
    return lambda context, fighter: fighter.fields[key]


_blades = entries("weapons", "melee")


def _automatic(context: Context, fighter: Seen) -> list[str]:
    full = context.sight.in_full(fighter)
    return [full.sheet.weapons[fire.attack.weapon].name for fire in suppressions(full, NOBODY, ())]


def _reloadable(context: Context, fighter: Seen) -> dict[str, str]:
    """The emptiest first."""
    full, listed = context.sight.in_full(fighter), context.sight.conceivable(fighter, None)
    guns = [full.sheet.weapons[action.weapon] for action in listed if isinstance(action, Reload)]
    guns.sort(key=lambda gun: full.ammo[gun.index] - gun.capacity)
    return reload_options(context, fighter, (gun.name for gun in guns))


def _tests(context: Context, fighter: Seen) -> list[str]:
    return [*command_forms.skills(context, fighter), *(f"{aptitude} x3" for aptitude in APTITUDES)]


def _has_moxie(context: Context) -> bool:
    who = context.fighter("who")
    return bool(who and who.fields.get("moxie"))


def _drugs(context: Context, fighter: Seen) -> list[str]:
    """A player has only those on its sheet."""
    known = [drug["name"] for drug in boost_table()["drugs"].values()]
    carried = [name for name in known if name_among(name, fighter.fields["gear"])]
    known = [*carried, *(known if context.sight.referee else [])]
    return list(dict.fromkeys([*entries("drugs")(context, fighter), *known]))


def _triggered(context: Context, fighter: Seen) -> list[str]:
    return switchable(context.sight.in_full(fighter))


def _releasable(context: Context, fighter: Seen) -> list[str]:
    return [quoted(name) for name in fighter.fields["sustained"]]


def _grenade_is_live(context: Context, fighter: Seen) -> bool:
    return any("radius" in area for area in context.sight.fields["areas"])


FORMS = (
    _quick(
        "Move",
        "move",
        [
            Field("Toward", "choice", "toward {}", destinations, shown=command_forms.on_a_map),
            Field(
                "Metres", "number", optional=True, shown=lambda context: not context.sight.mapped
            ),
            Field("Ending in cover", "choice", "cover {}", COVERS, optional=True),
            tick("Ending prone", "prone"),
        ],
    ),
    _quick("Take cover", "cover", [Field("Cover", "choice", options=[*COVERS[1:], COVERS[0]])]),
    _quick("Drop prone", "prone", fits=lambda context, fighter: not fighter.fields["prone"]),
    _quick("Stand up", "stand", fits=_field("prone")),
    *door_forms("Quick and free"),
    _quick("Aim", "aim"),
    _quick(
        "Pick up the weapon", "recover", fits=lambda context, f: context.sight.in_full(f).dropped
    ),
    _quick("Take a drug", "take", [Field("Drug", "choice", QUOTED, _drugs)], fits=_drugs),
    _quick(
        "Trigger an implant",
        "trigger",
        [Field("Implant", "choice", QUOTED, _triggered), tick("Switch it off", "off")],
        fits=_triggered,
    ),
    _quick(
        "Wield several weapons",
        "wield",
        [
            Field("Weapon", "choice", QUOTED, _blades),
            *[Field("And", "choice", 'and "{}"', _blades, optional=True)] * 3,
        ],
        fits=_blades,
    ),
    _quick("Spend Moxie to go first", "moxie first", fits=_field("moxie")),
    _quick("Let go", "release", fits=_field("holding")),
    _quick(
        "Drop a sleight",
        "release",
        [Field("Sleight", "choice", "{}", _releasable)],
        fits=_releasable,
    ),
    Form("Reload", "reload", [Field("Weapon", "choice", "{}", _reloadable)], fits=_reloadable),
    *HANDING_OVER,
    Form("Full defense", "defend"),
    Form(
        "Defend with a skill",
        "defend with",
        [Field("Skill", "text", QUOTED, command_forms.skills, initial="freerunning")],
    ),
    Form("Defend against psi", "defend against psi"),
    Form("Full aim", "full-aim", [someone("At", "at")]),
    Form(
        "Suppressive fire",
        "suppress",
        [
            someone("At"),
            *[someone("And", "and", optional=True)] * 3,
            Field("Weapon", "choice", 'with "{}"', _automatic),
            command_forms.MODIFIER,
        ],
        fits=_automatic,
    ),
    Form(
        "Sprint",
        "sprint",
        [Field("Toward", "choice", "to {}", destinations, optional=True)],
    ),
    command_forms.stunt(
        "Skill or aptitude",
        _tests,
        tick("Spend Moxie to ignore the modifiers", "moxie ignore", _has_moxie),
    ),
    Form(
        "Use a sleight",
        "sleight",
        [Field("Sleight", "choice", QUOTED, _field("sleights"))],
        fits=_field("sleights"),
    ),
    Form("Break the hold", "escape", fits=_field("held")),
    Form("Throw the grenade back", "throw back", fits=_grenade_is_live),
    Form(
        "Smother the grenade",
        "smother",
        fits=_grenade_is_live,
        warning="{name} tries to lie on the live grenade, and will take the worst of the blast.",
    ),
    Form("Put out a fire", "extinguish", [someone("On", options=friends)]),
    Form("Delay", "delay"),
    Form("Pass", "pass"),
    _medicine("First aid", "aid", [_PATIENT]),
    _medicine("Wake", "wake", [_PATIENT]),
    _hazard("Fall", "fall", [Field("Metres", "number")]),
    _hazard("Catch fire", "burn", warning="{name} burns until the fire is put out."),
    _hazard("Stop burning", "burn off"),
    _hazard("Stress", "stress", [Field("Points or dice", command_forms.DICE)]),
    _hazard(
        "Lay an ambush",
        "ambush",
        [someone("Only for (empty: every foe)", optional=True), tick("They are alert", "alert")],
        fits=lambda context, fighter: not context.sight.round,
    ),
    _downtime("Surgery", "surgery", [_PATIENT]),
    _downtime("Repair a synthmorph", "repair", [_PATIENT]),
    _downtime("Nanobandage", "bandage", [_PATIENT]),
    _downtime("Restock", "restock"),
    _downtime("Conditions of care", "care", [Field("Conditions", "choice", options=list(CARE))]),
    _downtime("Refresh Moxie", "refresh"),
)
