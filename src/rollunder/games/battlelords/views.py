"""A fight and its fighters as JSON values, and in a few words."""

from __future__ import annotations

from typing import Any

from rollunder.core import hazard_words
from rollunder.core.fighter import DEAD, NOBODY, UNLIMITED, UP
from rollunder.core.game import Glance
from rollunder.core.names import counted
from rollunder.core.voice import Voice
from rollunder.games.battlelords.protection_views import describe_protection, protection_tags
from rollunder.games.battlelords.rules.acting import declared_for
from rollunder.games.battlelords.rules.acts import Act, Continue
from rollunder.games.battlelords.rules.advice import fallen_targets
from rollunder.games.battlelords.rules.announcing import listeners, phrase_of, phrases_of
from rollunder.games.battlelords.rules.damage import revivable
from rollunder.games.battlelords.rules.fighter import Fighter
from rollunder.games.battlelords.rules.grenades import Throw
from rollunder.games.battlelords.rules.hand_fighting import HandFight, attacks_before, attacks_in
from rollunder.games.battlelords.rules.healing import bris_carried
from rollunder.games.battlelords.rules.matrices import Generate
from rollunder.games.battlelords.rules.movement import aim_point
from rollunder.games.battlelords.rules.options import SEGMENTS
from rollunder.games.battlelords.rules.records import UNSTATED, Effect
from rollunder.games.battlelords.rules.sheet import UNBREAKABLE
from rollunder.games.battlelords.rules.state import ACTION, DECLARATION, State
from rollunder.games.battlelords.rules.turns import must_declare
from rollunder.games.battlelords.rules.weapon import KIND_NAMES, Weapon
from rollunder.games.battlelords.wording import declaration_in_words, hears, spoken

_PHASES = ("between rounds", "declaration", "action")


def describe(state: State, fighter: Fighter) -> dict[str, Any]:
    sheet = fighter.sheet
    return {
        "race": sheet.race,
        "body_points": fighter.body_points(),
        "full_body_points": sheet.body_points,
        "temporary_damage": fighter.temporary,
        "armor": {
            "threshold": fighter.threshold,
            "absorption": fighter.absorption,
            "integrity": None if fighter.integrity == UNBREAKABLE else fighter.integrity,
        },
        "armor_sections": dict(fighter.sections),
        **describe_protection(fighter),
        "injuries": [injury.name for injury in fighter.injuries],
        "dies_in": fighter.dies_in or None,
        "fitness": fighter.fitness_percent(),
        "revivable": revivable(state, fighter) if fighter.status == DEAD else None,
        "power_points": fighter.power_points,
        "bris": None if bris_carried(fighter) == UNLIMITED else bris_carried(fighter),
        "ammo": _ammo(fighter),
        "held": None if fighter.held == NOBODY else sheet.weapons[fighter.held].name,
        "attacks": {
            weapon.name: weapon.attacks for weapon in sheet.weapons if weapon.is_for_hand_fighting()
        },
        "weapons": [_weapon(weapon) for weapon in sheet.weapons],
        "skills": dict(sheet.spec.get("skills", {})),
        "effects": [
            {"name": effect.name, "modifier": effect.modifier, "rounds": _left(state, effect)}
            | ({"on": effect.on} if effect.on else {})
            for effect in fighter.effects
        ],
        "cover": fighter.cover,
        "concealment": fighter.concealment,
        "size": sheet.size,
        "sprint": fighter.sprint(),
        "initiative_modifier": sheet.initiative_modifier,
        "defensive_modifier": sheet.defensive_modifier,
        "dexterity_bonus": sheet.dexterity_bonus,
        "agility_bonus": sheet.agility_bonus,
        "damage_bonus": fighter.damage_bonus,
        "deaths_door": fighter.deaths_door,
        "resurrection": fighter.resurrection,
        "saves": dict(sheet.saves),
        "scores": dict(sheet.scores),
        "encumbrance": sheet.encumbrance,
    }


def _weapon(weapon: Weapon) -> dict[str, Any]:
    return {
        "name": weapon.name,
        "kind": KIND_NAMES[weapon.kind],
        "rof": weapon.rof if weapon.is_gun() else None,
        "attacks": weapon.attacks if weapon.is_for_hand_fighting() else None,
        "blast": weapon.blast_radius() if weapon.blast_bounds else None,
    }


def _ammo(fighter: Fighter) -> dict[str, int]:
    pairs = zip(fighter.sheet.weapons, fighter.ammo, strict=True)
    return {weapon.name: left for weapon, left in pairs if left != UNLIMITED}


def _left(state: State, effect: Effect) -> int | None:
    return None if effect.last_round == UNSTATED else effect.last_round - state.coming_round() + 1


def glance(state: State, fighter: Fighter) -> Glance:
    figures = [fighter.threshold, fighter.absorption]
    if fighter.integrity != UNBREAKABLE:
        figures.append(min([fighter.integrity, *fighter.sections.values()]))
    armor = "/".join(map(str, figures)) if any(figures) else "none"
    armor = "by section" if fighter.sheet.unplaced_section else armor
    return Glance(
        health=fighter.body_points(),
        full_health=fighter.sheet.body_points,
        armor="broken" if fighter.integrity == 0 else armor,
        ammo=_ammo(fighter),
        tags=_tags(state, fighter),
        points={"power points": fighter.power_points},
    )


def _tags(state: State, fighter: Fighter) -> list[str]:
    sheet, matrix = fighter.sheet, fighter.generating
    waits = fighter.ready_in_round > state.coming_round() + (state.phase == ACTION)
    tags = [
        f"dies in {counted(fighter.dies_in, 'round')}" if fighter.dies_in else "",
        *(injury.name.lower() for injury in fighter.injuries),
        *(f"{e.name} {hazard_words.with_topic(e.modifier, e.on)}" for e in fighter.effects),
        *hazard_words.tags(fighter),
        *(f"{weapon.name} jammed" for weapon in sheet.weapons if fighter.is_jammed(weapon.index)),
        *protection_tags(fighter),
        f"{fighter.cover} % cover" if fighter.cover else "",
        f"{fighter.concealment} % concealed" if fighter.concealment else "",
        f"generating {sheet.matrices[matrix.item].name}" if matrix else "",
        f"next blow in round {fighter.ready_in_round}" if waits else "",
        "BRI working" if fighter.bri_in else "",
        f"{fighter.temporary} temporary" if fighter.temporary else "",
    ]
    return list(dict.fromkeys(tag for tag in tags if tag))


def describe_fight(state: State, voice: Voice) -> dict[str, Any]:
    """`grid` has a row for each fighter in the order. What the viewer has not heard is blank."""
    in_round = state.in_turns() and state.phase in (DECLARATION, ACTION)
    seen = [state.fighters[index] for index in state.order if in_round and voice.sees(index)]
    heard = [
        fighter
        for fighter in seen
        if fighter.first is not None
        and (voice.referee or hears(voice, fighter.index, listeners(state, fighter)))
    ]
    declarations = {
        fighter.name: declaration_in_words(fighter.index, phrases_of(fighter), voice)
        for fighter in heard
    }
    return {
        "stage": _stage(state),
        "prompt": _prompt(state, voice),
        "phase": _PHASES[state.phase] if state.in_turns() else None,
        "segment": state.segment or None,
        "declarations": declarations,
        "grid": {f.name: _row(state, f, voice, f.name in declarations) for f in seen},
        "blasts": [blast for fighter in heard for blast in _blasts(state, fighter, voice)],
    }


def _stage(state: State) -> str:
    if not state.under_way():
        return "The fight has ended" if state.ended else "Before the fight"
    if state.lulled:
        return "Exploring"
    if state.phase == ACTION:
        return f"Round {state.round}, segment {state.segment}"
    return f"Round {state.round}" + (": declarations" if state.phase == DECLARATION else " is over")


def _prompt(state: State, voice: Voice) -> str:
    """What a player is to do. Players declare at the same time, so it is nobody's turn."""
    own = [state.fighters[index] for index in voice.seat or ()]
    if not own or not state.in_turns():
        return ""
    if all(fighter.status != UP for fighter in own):
        return "Out of the fight"
    if state.phase != DECLARATION:
        return "Wait for the next round"
    return "Declare now" if any(map(must_declare, own)) else "Declared"


def _row(state: State, fighter: Fighter, voice: Voice, heard: bool) -> dict[str, Any]:
    return {
        "declared": fighter.first is not None,
        "missing": state.phase == DECLARATION and must_declare(fighter),
        "target": _target(fighter, voice),
        "repeatable": fighter.last_first is not None and voice.owns(fighter.index),
        "fallen_targets": _fallen_since(state, fighter, voice),
        "segments": [
            _cell(state, fighter, segment, voice) if heard or segment < state.segment else ""
            for segment in range(1, SEGMENTS + 1)
        ],
    }


def _fallen_since(state: State, fighter: Fighter, voice: Voice) -> list[str]:
    """Those out of the fight whom `again` would attack."""
    acts = fighter.declared_last_time()
    fallen = fallen_targets(state, fighter, acts) if voice.owns(fighter.index) else []
    return [voice.name(index) for index in fallen if voice.sees(index)]


def _target(fighter: Fighter, voice: Voice) -> str | None:
    """Whom it last shot at, which all have seen."""
    known = fighter.target != NOBODY and voice.sees(fighter.target)
    return voice.name(fighter.target) if known else None


def _cell(state: State, fighter: Fighter, segment: int, voice: Voice) -> str:
    act = declared_for(fighter, segment)
    if act is None:
        return ""
    if isinstance(act, Generate | Continue):
        return _matrix_cell(state, fighter, act, segment, voice)
    phrase = phrase_of(fighter, act)
    if not isinstance(act, HandFight) or not (voice.owns(fighter.index) or segment < state.segment):
        return spoken(phrase, voice, with_sequence=False)
    first = attacks_before(fighter, act, segment)
    blows = phrase["sequence"][first : first + attacks_in(fighter, act, segment)]
    whom = act.details().feature or voice.name(act.target)
    return ", ".join(f"strike {whom}" if blow == "strike" else blow for blow in blows)


def _matrix_cell(state: State, fighter: Fighter, act: Act, segment: int, voice: Voice) -> str:
    if fighter.generating is not None:
        act, due = fighter.generating, fighter.matrix_due - state.round * SEGMENTS
    elif isinstance(act, Generate) and state.phase == DECLARATION:
        due = fighter.sheet.matrices[act.item].seconds + 1
    else:
        return ""  # it has taken effect or been broken
    name = act.gear(fighter.sheet)
    if segment == due:
        return f"{name} on {voice.name(act.target)}"
    return f"generate {name}" if segment < due else ""


def _blasts(state: State, fighter: Fighter, voice: Voice) -> list[dict[str, Any]]:
    """The rings round each point that it has yet to throw at."""
    return [
        {
            "by": fighter.name,
            "at": list(aim_point(state, act)),
            "radii": list(fighter.sheet.weapons[act.item].blast_bounds),
        }
        for segment, act in enumerate(fighter.declared(), 1)
        if state.battlefield.mapped
        and isinstance(act, Throw)
        and segment > fighter.done
        and all(map(voice.sees, act.targets()))
    ]
