"""A sheet's derived figures, each with where it comes from."""

from __future__ import annotations

from rollunder.core.belongings import carried_in_words
from rollunder.core.fighter import UNLIMITED
from rollunder.core.names import counted
from rollunder.games.battlelords.protection_views import protection_workings
from rollunder.games.battlelords.rules.checks import FOLLOW_FITNESS, score_name
from rollunder.games.battlelords.rules.fighter import Fighter
from rollunder.games.battlelords.rules.hand_fighting import parry_figure
from rollunder.games.battlelords.rules.impact import Impact
from rollunder.games.battlelords.rules.records import UNSTATED
from rollunder.games.battlelords.rules.sheet import AVERAGE_SCORE, UNBREAKABLE
from rollunder.games.battlelords.rules.weapon import KIND_NAMES, OUT_OF_RANGE, Matrix, Weapon


def workings(fighter: Fighter) -> list[tuple[str, str]]:
    """Rows of a label and its words, as `show` and `check` print them."""
    sheet = fighter.sheet

    def derived(key: str, figure: str, score: str) -> str:
        """The figure, and in brackets the race or score that gave it."""
        if key in sheet.spec:
            return f"{figure} (stated)"
        if score == "race":
            return f"{figure} ({sheet.race})"
        weakened = score in FOLLOW_FITNESS and fighter.vigor < 1
        fitness = f" at {fighter.vigor:.0%} fitness" if weakened else ""
        return f"{figure} ({score.title()} {sheet.spec.get(score, AVERAGE_SCORE)}{fitness})"

    signed = [
        ("Initiative Modifier", "initiative_modifier", sheet.initiative_modifier, "agility"),
        ("Defensive Modifier", "defensive_modifier", sheet.defensive_modifier, "agility"),
        ("Hand attack bonus", "agility_bonus", sheet.agility_bonus, "agility"),
        ("Shooting bonus", "dexterity_bonus", sheet.dexterity_bonus, "dexterity"),
        ("Damage bonus", "damage_bonus", fighter.damage_bonus, "strength"),
        ("Death's Door", "deaths_door", fighter.deaths_door, "constitution"),
    ]
    power_points = f"{fighter.power_points} of {sheet.power_points}"
    rows = [
        ("Race", _labelled(sheet.race, sheet.race_stand_in)),
        ("Body points", f"{fighter.body_points()} of {sheet.body_points}"),
        ("Scores", ", ".join(f"{score_name(key)} {n}" for key, n in sheet.scores.items())),
        ("Size class", derived("size", str(sheet.size), "race")),
        ("Sprint", derived("sprint", f"{sheet.sprint} m", "race")),
        *((label, derived(key, f"{figure:+d}", score)) for label, key, figure, score in signed),
        ("Resurrection", derived("resurrection", f"{fighter.resurrection} %", "constitution")),
        ("Saves", ", ".join(f"{kind} {chance}" for kind, chance in sheet.saves.items())),
        ("Encumbrance", f"{sheet.encumbrance:+d} on initiative" if sheet.encumbrance else ""),
        ("Armor", _armor(fighter)),
        *protection_workings(fighter),
        *((weapon.name, _weapon(fighter, weapon)) for weapon in sheet.weapons),
        *((matrix.name, _matrix(matrix)) for matrix in sheet.matrices),
        ("Power points", power_points if sheet.matrices else ""),
        *carried_in_words(fighter.card.spec),
        ("Stand-in", sheet.spec.get("stand_in", "")),
    ]
    return [(label, words) for label, words in rows if words]


def _labelled(words: str, stand_in: str) -> str:
    return f"{words} [stand-in: {stand_in}]" if stand_in else words


def _armor(fighter: Fighter) -> str:
    sheet = fighter.sheet
    if not (sheet.armor or fighter.threshold or fighter.absorption):
        return "none"
    words = f"threshold {fighter.threshold}, absorption {fighter.absorption} of {sheet.absorption}"
    if fighter.integrity != UNBREAKABLE:
        words += f", integrity {fighter.integrity} of {max(sheet.integrity, fighter.integrity)}"
    name = sheet.armor.get("name")
    return _labelled(f"{name}: {words}" if name else words, sheet.armor.get("stand_in", ""))


def _weapon(fighter: Fighter, weapon: Weapon) -> str:
    parts = [KIND_NAMES[weapon.kind], weapon.damage.in_words()]
    if weapon.is_for_hand_fighting():
        parts += _hand_weapon(fighter, weapon)
    elif weapon.is_grenade():
        parts[1] += f" a fragment, out to {weapon.blast_radius()} m"
    else:
        figures = ("-" if figure == OUT_OF_RANGE else str(figure) for figure in weapon.accuracy)
        parts += [f"accuracy {'/'.join(figures)}", f"ROF {weapon.rof}"]
        if weapon.brackets is not fighter.sheet.rules.range_brackets:
            parts.append(f"brackets {'/'.join(map(str, weapon.brackets))} m")
        parts += [f"bursts out to {weapon.blast_radius()} m"] if weapon.explodes else []
    if weapon.capacity != UNLIMITED:
        parts.append(f"{fighter.ammo[weapon.index]} of {weapon.capacity} left")
    parts += _against_armor(weapon.impact)
    parts += [f"payload {weapon.payload}"] if weapon.payload else []
    parts.append(f"{weapon.skill} {weapon.skill_bonus:+d}")
    return _labelled(", ".join(parts), weapon.stand_in)


def _against_armor(impact: Impact) -> list[str]:
    parts = {
        f"integrity reduction {impact.integrity_reduction}": impact.integrity_reduction,
        f"threshold reduction {impact.threshold_reduction}": impact.threshold_reduction,
        f"{impact.passing_parts}/{impact.passing_whole} passes armor": impact.passing_parts,
        "skips shields": impact.skips_shield,
        "skips threshold": impact.skips_threshold,
        "skips absorption": impact.skips_absorption and impact.kind != "laser",
    }
    return [words for words, holds in parts.items() if holds]


def _hand_weapon(fighter: Fighter, weapon: Weapon) -> list[str]:
    slow = f"1 attack in {weapon.rounds_an_attack} rounds"
    temporary = fighter.sheet.deals_temporary_damage(weapon)
    return [
        f"Strength {fighter.damage_bonus:+d}{' (mostly temporary)' if temporary else ''}",
        f"attack number {weapon.attack}",
        f"parry {parry_figure(fighter, weapon)} in all",
        slow if weapon.rounds_an_attack > 1 else f"{counted(weapon.attacks, 'attack')} a round",
    ]


def _matrix(matrix: Matrix) -> str:
    on_save = "negates" if matrix.save_negates else "halves"
    parts = [
        f"{matrix.seconds} s",
        counted(matrix.cost, "power point"),
        f"{matrix.range} m" if matrix.range != UNSTATED else "",
        f"damage {matrix.damage.in_words()}" if matrix.damage else "",
        f"healing {matrix.healing.in_words()}" if matrix.healing else "",
        f"{matrix.penalty} for {counted(matrix.rounds, 'round')}" if matrix.penalty else "",
        f"{matrix.save} save {on_save}" if matrix.save else "",
    ]
    return _labelled(", ".join(part for part in parts if part), matrix.stand_in)
