"""The parts of a split sheet's aptitudes and skills, in words."""

from __future__ import annotations

from rollunder.core.belongings import gear_in_words
from rollunder.core.game import Spec
from rollunder.core.names import counted, fold
from rollunder.games.eclipse_phase.rules.fighter import Fighter
from rollunder.games.eclipse_phase.rules.skills import APTITUDES, Abilities, skill_key
from rollunder.games.eclipse_phase.rules.specials import leave_to_referee
from rollunder.games.eclipse_phase.rules.state import State
from rollunder.games.eclipse_phase.split_sheets import left_to_choose


def ego_workings(fighter: Fighter) -> list[tuple[str, str]]:
    spec, abilities = fighter.card.spec, fighter.sheet.abilities
    if "ego" not in spec:
        stale = spec.get("totals_in")
        return [("Totals", f"as in the {stale}, until the sheet is split")] if stale else []
    rows = [("Not yet chosen", left)] if (left := left_to_choose(spec)) else []
    rows += [(name.upper(), _aptitude(spec, abilities, name)) for name in APTITUDES]
    skills = [_skill(abilities, name, figure) for name, figure in abilities.listed.items()]
    return rows + ([("Skills", "; ".join(filter(None, skills)))] if any(skills) else [])


def owned_morphs(spec: Spec) -> list[tuple[str, str]]:
    return [(f"Spare: {body['name']}", _stored(body)) for body in spec.get("morphs", ())]


def _stored(body: Spec) -> str:
    """A morph that is owned and not worn: what it is, how hurt, and what it has."""
    hurt = [f"{body['damage']} damage"] if body.get("damage") else []
    hurt += [counted(body["wounds"], "wound")] if body.get("wounds") else []
    lists = (body.get(key) for key in ("implants", "traits", "armor", "weapons"))
    things = [one["name"] for part in lists if isinstance(part, list) for one in part]
    kind = [body["morph"]] if fold(body["morph"]) != fold(body["name"]) else []
    return ", ".join([*kind, *(hurt or ["unhurt"]), *things, *gear_in_words(body)])


def _aptitude(spec: Spec, abilities: Abilities, name: str) -> str:
    ego, bonus = abilities.ego[name], spec.get("morph_bonus", {}).get(name, 0)
    parts = [f"ego {ego}", f"morph {bonus:+d}" if bonus else ""]
    if abilities.natural[name] < ego + bonus:
        parts.append(f"held to the maximum of {abilities.natural[name]}")
    parts += [f"{source} {gain:+d}" for source, gain in abilities.sum_of([name]).boosts if gain]
    return f"{abilities.aptitudes[name]} = {', '.join(filter(None, parts))}"


def _skill(abilities: Abilities, name: str, ego: int) -> str:
    """Nothing for a skill that is as the ego has it."""
    rating = abilities.skill(name)
    gains = [("morph", rating.figure - ego), *rating.boosts]
    parts = [f"{source} {gain:+d}" for source, gain in gains if gain]
    return f"{skill_key(name).title()} {rating.total} = ego {ego}, {', '.join(parts)}" * bool(parts)


def ask_for_free_bonus(state: State, fighter: Fighter) -> None:
    """A bonus of the player's choice is never guessed."""
    if state.logging and (left := left_to_choose(fighter.card.spec)):
        in_ego = fighter.card.spec["free_bonus"].get("in_ego")
        where = "is still in the ego" if in_ego else "is not yet counted"
        matter = f"the {fighter.sheet.morph}'s {left} of the player's choice {where}"
        leave_to_referee(state, fighter, f"{matter}. Say which with 'assign', like 'assign WIL'")
