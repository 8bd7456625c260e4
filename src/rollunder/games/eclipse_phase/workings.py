"""Each derived figure of a sheet, with its parts."""

from __future__ import annotations

from rollunder.core.belongings import carried_in_words
from rollunder.core.fighter import UNLIMITED
from rollunder.core.names import listed
from rollunder.core.voice import explained
from rollunder.games.eclipse_phase.ego_workings import ego_workings, owned_morphs
from rollunder.games.eclipse_phase.rules.fighter import Fighter
from rollunder.games.eclipse_phase.rules.sheet import death_multiple
from rollunder.games.eclipse_phase.rules.state import State
from rollunder.games.eclipse_phase.rules.weapon import MODE_CODES, NOTHING, Weapon
from rollunder.games.eclipse_phase.specializations import idle_specializations


def workings(state: State, fighter: Fighter) -> list[tuple[str, str]]:
    sheet, spec = fighter.sheet, fighter.card.spec
    aptitudes = sheet.abilities.aptitudes

    def derived(key: str, total: int, how: str) -> str:
        if spec.get(key, total) != total:
            return f"{total} = {spec[key]} stated, {total - spec[key]:+d} from what is at work"
        return f"{total} (stated)" if key in spec else f"{total} = {how}"

    def boosted(key: str, total: int) -> str:
        parts = [f"{b.name} {getattr(b, key):+d}" for b in sheet.boosts if getattr(b, key)]
        return f"{total} = {', '.join([str(spec.get(key, 1)), *parts])}" if parts else str(total)

    quickness = f"(INT {aptitudes['int']} + REF {aptitudes['ref']})"
    quickness += " / 5" if state.rules.initiative_d10 else " x 2"
    durability = f"DUR {sheet.durability}"
    lethal = f"{durability} x {death_multiple(sheet.synth):g}"
    mind = f"trauma threshold {sheet.trauma_threshold}, insanity at {sheet.insanity_rating}"
    rows = [
        ("Morph", sheet.morph if sheet.morph == sheet.body else f"{sheet.morph} ({sheet.body})"),
        ("Initiative", derived("initiative", sheet.initiative_stat, quickness)),
        ("Speed", boosted("speed", sheet.speed)),
        ("Durability", boosted("durability", sheet.durability)),
        ("Wound threshold", derived("wound_threshold", sheet.wound_threshold, f"{durability} / 5")),
        ("Death rating", derived("death_rating", sheet.death_rating, lethal)),
        ("Armor", _armor(fighter)),
        ("Lucidity", f"{sheet.lucidity} = WIL {aptitudes['wil']} x 2; {mind}"),
        ("Movement", f"{sheet.walk:g} m walking, {sheet.run:g} m running"),
    ]
    if sheet.bodiless:
        rows = [row for row in rows if row[0] in ("Morph", "Initiative", "Speed", "Lucidity")]
    rows[1:1] = ego_workings(fighter)
    if idle := idle_specializations(fighter):
        rows.append(("Not applied", f"{listed(idle)}: used by no attack or defense on this sheet"))
    if sheet.swarm:
        taken = "1 from most attacks, 1d10 from areas, plasma rifles and fire, 2d10+5 from EMP"
        rows.append(("Swarm", f"no wounds; {taken}, plasma grenades in full"))
    if sheet.boosts:
        rows.append(("At work", ", ".join(boost.name for boost in sheet.boosts)))
    if sheet.psi_shield:
        rows.append(("Psi Shield", f"{sheet.psi_shield} = WIL {aptitudes['wil']} / 5"))
    rows += [(weapon.name, _weapon(weapon)) for weapon in sheet.weapons]
    return rows + carried_in_words(spec) + owned_morphs(spec)


def _armor(fighter: Fighter) -> str:
    armor = fighter.sheet.armor
    total = f"{fighter.armor(True)}/{fighter.armor(False)}"
    if isinstance(fighter.card.spec.get("armor", ""), str) or not armor.pieces:
        return total
    parts = [
        f"{piece.name} {piece.rating(True, used)}/{piece.rating(False, used)}"
        for piece, used in zip(armor.pieces, fighter.armor_wear, strict=True)
        if piece in armor.counting
    ]
    notes = [f"{p.name} does not combine" for p in armor.pieces if p not in armor.counting]
    notes += [f"{armor.penalty} on tests for the layers"] if armor.penalty else []
    return "; ".join([f"{total} = {' + '.join(parts)}", *notes])


def _weapon(weapon: Weapon) -> str:
    damage = "no damage" if weapon.harmless else weapon.damage.in_words()
    damage += "".join(f" + {dice}d10 for {name}" for name, dice in weapon.boosted_dice if dice)
    damage += f" + SOM bonus {weapon.som_bonus}" if weapon.som_bonus else ""
    damage += f" + WIL bonus {weapon.wil_bonus}" if weapon.wil_bonus else ""
    damage += ", halved" if weapon.half_damage else ", doubled" if weapon.double_damage else ""
    parts = [
        damage,
        f"AP {weapon.ap:+d}" if weapon.ap else "",
        "/".join(MODE_CODES[mode].upper() for mode in weapon.modes) if weapon.ranged else "",
        f"holds {weapon.capacity}" if weapon.capacity != UNLIMITED else "",
        f"battery for {weapon.battery}" if weapon.battery else "",
        f"draws on the {weapon.spec['setting_of']}" if weapon.source != NOTHING else "",
        f"ranges {'/'.join(map(str, weapon.ranges))}" if weapon.ranges else "",
        f"payload {weapon.payload}" if weapon.payload else "",
        "two hands" if weapon.spec.get("two_handed") else "",
        explained(weapon.skill.tally().modifiers()),
    ]
    return ", ".join(part for part in parts if part)
