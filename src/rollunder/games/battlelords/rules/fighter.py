"""One fighter, and everything about it that a fight or a rest can change."""

from __future__ import annotations

from typing import Any, Final, final

from mypy_extensions import i64, mypyc_attr

from rollunder.core import affliction
from rollunder.core import fighter as core
from rollunder.core.battlefield import rounded
from rollunder.core.fighter import DEAD, NOBODY, OUT, UNLIMITED, UP, Card, refill
from rollunder.games.battlelords.rules.acts import Act, Continue
from rollunder.games.battlelords.rules.options import Rules
from rollunder.games.battlelords.rules.plates import Plates, edited_plates, worn_plates
from rollunder.games.battlelords.rules.records import UNSTATED, Effect, Injury
from rollunder.games.battlelords.rules.sheet import AVERAGE_SCORE, UNBREAKABLE, Sheet, derived

DAY: Final = 86_400  # seconds
_NO_AMMO: Final[list[int]] = []
_NO_PLATES: Final[Plates] = {}
_NO_SECTIONS: Final[dict[str, int]] = {}


@final
@mypyc_attr(acyclic=True)
class Fighter(core.Fighter):
    def __init__(self, index: i64, card: Card, sheet: Sheet) -> None:
        super().__init__(index, card)
        self.sheet = sheet

        self.threshold: i64 = 0
        self.absorption: i64 = 0
        self.integrity: i64 = UNBREAKABLE
        self.sections = _NO_SECTIONS  # integrity of those that were hit; replaced, never changed
        self.plates = _NO_PLATES  # its helmet and sections; replaced, never changed
        self.shield: i64 = 0
        self.ammo = _NO_AMMO  # by weapon
        self.jammed: i64 = 0  # a bit for each weapon
        self.held: i64 = NOBODY
        self.power_points: i64 = 0
        self.bris: i64 = UNLIMITED
        self.cover: i64 = 0
        self.concealment: i64 = 0

        self.temporary: i64 = 0  # the part of `damage` that is not real
        self.implied: i64 = UP  # the status that its body points last gave it
        self.injuries: tuple[Injury, ...] = ()
        self.injuries_felt: i64 = 0  # how many of them, from the first, give their penalty yet
        self.effects: tuple[Effect, ...] = ()
        self.dies_in: i64 = 0  # rounds that must end before it dies; 0 if it is not dying
        self.bri_in: i64 = 0  # seconds until a dose has worked
        self.rested: i64 = 0  # seconds toward the next body point
        self.rested_briefly: i64 = 0  # seconds toward the next temporary point
        self.fitness_cap = 1.0  # below 1 while fitness lags behind a BRI
        self.vigor = 1.0  # its fitness when the fight started, which fixes the next three
        self.damage_bonus: i64 = 0
        self.deaths_door: i64 = 0
        self.resurrection: i64 = 0

        self.first: Act | None = None  # its declaration
        self.second: Act | None = None
        self.last_first: Act | None = None  # for `again`
        self.last_second: Act | None = None
        self.speed: i64 = 0  # the most metres in a segment that it declared
        self.done: i64 = 0  # the last segment of this round in which its turn came
        self.parries: i64 = 0  # left in this segment
        self.placed_by: i64 = 0  # the initiative that gave it its place in the order
        self.initiative_bonus: i64 = 0  # the referee's, for the next roll
        self.target: i64 = NOBODY
        self.ready_in_round: i64 = 0  # after a blow with a slow weapon
        self.generating: Act | None = None
        self.matrix_due: i64 = 0  # the second of the fight in which it takes effect

        self.times_hit: i64 = 0
        self.criticals: i64 = 0
        self.marked = 0.0  # the damage that tactics mean to deal it this round; no rule reads it

    def copy(self) -> Fighter:
        twin = Fighter(self.index, self.card, self.sheet)
        twin.ammo = self.ammo.copy()
        twin._copy_figures(self)
        return twin

    def reset_to(self, source: Fighter) -> None:
        """Become a copy of that, without making anything new."""
        self.index = source.index
        self.card = source.card
        self.sheet = source.sheet
        refill(self.ammo, source.ammo)
        self._copy_figures(source)

    def _copy_figures(self, source: Fighter) -> None:
        self.copy_common(source)
        self.threshold = source.threshold
        self.absorption = source.absorption
        self.integrity = source.integrity
        self.sections = source.sections
        self.plates = source.plates
        self.shield = source.shield
        self.jammed = source.jammed
        self.held = source.held
        self.power_points = source.power_points
        self.bris = source.bris
        self.cover = source.cover
        self.concealment = source.concealment
        self.temporary = source.temporary
        self.implied = source.implied
        self.injuries = source.injuries
        self.injuries_felt = source.injuries_felt
        self.effects = source.effects
        self.dies_in = source.dies_in
        self.bri_in = source.bri_in
        self.rested = source.rested
        self.rested_briefly = source.rested_briefly
        self.fitness_cap = source.fitness_cap
        self.vigor = source.vigor
        self.damage_bonus = source.damage_bonus
        self.deaths_door = source.deaths_door
        self.resurrection = source.resurrection
        self.first = source.first
        self.second = source.second
        self.last_first = source.last_first
        self.last_second = source.last_second
        self.speed = source.speed
        self.done = source.done
        self.parries = source.parries
        self.placed_by = source.placed_by
        self.initiative_bonus = source.initiative_bonus
        self.target = source.target
        self.ready_in_round = source.ready_in_round
        self.generating = source.generating
        self.matrix_due = source.matrix_due
        self.times_hit = source.times_hit
        self.criticals = source.criticals
        self.marked = source.marked

    def has_declared(self) -> bool:
        """Going on with a matrix from an earlier round is no declaration."""
        first = self.first
        return first is not None and not isinstance(first, Continue)

    def declared(self) -> list[Act]:
        return [act for act in (self.first, self.second) if act is not None]

    def declared_last_time(self) -> list[Act]:
        return [act for act in (self.last_first, self.last_second) if act is not None]

    def body_points(self) -> i64:
        return self.sheet.body_points - self.damage

    def real_body_points(self) -> i64:
        return self.sheet.body_points - self.damage + self.temporary

    def status_by_body_points(self) -> i64:
        """A hazard that has incapacitated it counts too."""
        if self.body_points() > 0:
            return affliction.worst_status(self.afflictions) if self.afflictions else UP
        return DEAD if self.real_body_points() <= self.deaths_door else OUT

    def sprint(self) -> i64:
        metres = self.sheet.sprint
        for injury in self.injuries:
            if injury.halves_sprint and metres > 1:
                metres //= 2
            if injury.sprint != UNSTATED and injury.sprint < metres:
                metres = injury.sprint
        return (
            max(metres // affliction.slowing(self.afflictions), 1) if self.afflictions else metres
        )

    def named_modifiers(self) -> list[tuple[str, int, str]]:
        """Of its effects and hazards: each one's name, its figure and what it is on."""
        effects = [(effect.name, int(effect.modifier), effect.on) for effect in self.effects]
        return effects + affliction.modifiers(self.afflictions)

    def lower_scores(self) -> None:
        """Derive its sheet again, with whatever its hazards have taken off its scores."""
        spec, before = dict(self.card.spec), self.sheet
        for _, changes in affliction.lowered(self.afflictions):
            for score, change in changes.items():
                if score in before.scores:
                    spec[score] = max(spec.get(score, AVERAGE_SCORE) + change, 0)
        self.sheet = Sheet(before.rules, spec)
        self.sheet.order = before.order
        self.fix_figures(self.vigor)

    def seconds_a_point(self) -> i64:
        """The slowest injury sets the rate of healing."""
        days: i64 = 0
        for injury in self.injuries:
            days = max(days, injury.days)
        if not days:
            days = self.sheet.rules.tables["rest"]["days"]
        return days * DAY

    def fitness(self) -> float:
        """The share of its Strength and Constitution that it has, counting a part-healed point."""
        points = float(self.body_points())
        if self.rested:
            points += min(float(self.rested) / float(self.seconds_a_point()), 1.0)
        return max(min(points / float(self.sheet.body_points), self.fitness_cap), 0.0)

    def fitness_percent(self) -> i64:
        return rounded(100 * self.fitness())

    def is_jammed(self, weapon: i64) -> bool:
        return (self.jammed >> weapon) & 1 == 1

    def must_draw(self, weapon: i64) -> bool:
        return self.held != weapon and self.sheet.weapons[weapon].must_be_drawn()

    def can_pay_for(self, matrix: i64) -> bool:
        return self.sheet.matrices[matrix].cost <= self.power_points

    def fix_figures(self, vigor: float) -> None:
        """Derive what comes from Strength and Constitution, at that share of them."""
        rules, spec = self.sheet.rules, self.sheet.spec
        self.vigor = vigor
        self.damage_bonus = derived(rules, spec, "strength", "damage_bonus", vigor)
        self.deaths_door = derived(rules, spec, "constitution", "deaths_door", vigor)
        self.resurrection = derived(rules, spec, "constitution", "resurrection", vigor)

    def take_sheet(self, fresh: core.Fighter) -> None:
        """Armor, ammunition and reserves keep their wear, unless the edit was to that figure."""
        assert isinstance(fresh, Fighter)
        before = self.sheet
        self.card = fresh.card
        self.sheet = fresh.sheet
        if fresh.sheet is not before:
            self._take_armor(before.armor, fresh)
            self._take_plates_and_shield(before.spec, fresh)
            self._take_weapons(before, fresh)
            self._take_reserves(before.spec, fresh)
            self.fix_figures(self.vigor)
        if self.afflictions or fresh.afflictions:
            self.lower_scores()

    def _take_armor(self, before: dict[str, Any], fresh: Fighter) -> None:
        after = fresh.sheet.armor
        if _edited(before, after, ["threshold"]):
            self.threshold = fresh.threshold
        if _edited(before, after, ["absorption", "absorption_lost"]):
            self.absorption = fresh.absorption
        if _edited(before, after, ["integrity", "integrity_lost", "sections_lost"]):
            self.integrity = fresh.integrity
            self.sections = fresh.sections

    def _take_plates_and_shield(self, before: dict[str, Any], fresh: Fighter) -> None:
        after = fresh.sheet.spec
        self.plates = edited_plates(before, after, self.plates, fresh.plates)
        if _edited(before.get("shield", {}), after.get("shield", {}), ["points", "points_lost"]):
            self.shield = fresh.shield

    def _take_weapons(self, before: Sheet, fresh: Fighter) -> None:
        ammo = fresh.ammo.copy()
        for weapon in fresh.sheet.weapons:
            for old in before.weapons:
                unedited = old.capacity == weapon.capacity and old.loaded == weapon.loaded
                if unedited and old.name == weapon.name:
                    ammo[weapon.index] = self.ammo[old.index]
        self.ammo = ammo
        if _arsenal(before) != _arsenal(fresh.sheet):  # acts name gear by its place on the sheet
            self.held = fresh.held
            self.jammed = self.speed = self.parries = 0
            self.first = self.second = self.last_first = self.last_second = None
            self.generating = None

    def _take_reserves(self, before: dict[str, Any], fresh: Fighter) -> None:
        after = fresh.sheet.spec
        if _edited(before, after, ["power_points", "power_points_spent"]):
            self.power_points = fresh.power_points
        if _edited(before, after, ["bris", "bris_used"]):
            self.bris = fresh.bris
        if _edited(before, after, ["seconds_rested"]):
            self.rested = fresh.rested


def _edited(before: dict[str, Any], after: dict[str, Any], keys: list[str]) -> bool:
    return any(before.get(key) != after.get(key) for key in keys)


def _arsenal(sheet: Sheet) -> list[object]:
    return [[(w.name, w.kind) for w in sheet.weapons], [matrix.name for matrix in sheet.matrices]]


def new_fighter(rules: Rules, index: i64, spec: dict[str, Any]) -> Fighter:
    """As its sheet has it, with whatever harm and wear it brings from an earlier fight."""
    sheet = Sheet(rules, spec)
    fighter = Fighter(index, Card(spec), sheet)
    _equip(fighter, spec)
    fighter.damage = spec.get("damage", 0)
    fighter.temporary = min(spec.get("temporary_damage", 0), fighter.damage)
    fighter.injuries = tuple(Injury(row) for row in spec.get("injuries", ()))
    clocks = [injury.dies_after for injury in fighter.injuries if injury.dies_after]
    fighter.dies_in = min(clocks, default=0)
    fighter.rested = spec.get("seconds_rested", 0) if fighter.damage else 0
    fighter.bri_in = spec.get("bri_works_in", 0)
    fighter.fitness_cap = float(spec.get("fitness", 100)) / 100
    carried = spec.get("carried_over", {})
    fighter.rested_briefly = carried.get("seconds_rested_briefly", 0)
    effects = carried.get("effects", ())
    fighter.effects = tuple(
        Effect(e["name"], e.get("modifier", 0), on=e.get("on", "")) for e in effects
    )
    fighter.fix_figures(carried.get("fell_at_fitness", 100) / 100)
    enter_fight(fighter)
    fighter.implied = fighter.status_by_body_points()
    fighter.status = DEAD if spec.get("dead") else fighter.implied
    if fighter.status == DEAD:
        fighter.dies_in = fighter.bri_in = 0
    return fighter


def _equip(fighter: Fighter, spec: dict[str, Any]) -> None:
    sheet, armor = fighter.sheet, fighter.sheet.armor
    fighter.threshold = armor.get("threshold", 0)
    fighter.absorption = max(sheet.absorption - armor.get("absorption_lost", 0), 0)
    if sheet.integrity != UNBREAKABLE:
        fighter.integrity = max(sheet.integrity - armor.get("integrity_lost", 0), 0)
        sections = armor.get("sections_lost", {}).items()
        fighter.sections = {part: max(sheet.integrity - lost, 0) for part, lost in sections}
    fighter.plates = worn_plates(spec, sheet.plates)
    fighter.shield = max(sheet.shield - spec.get("shield", {}).get("points_lost", 0), 0)
    fighter.ammo = [weapon.loaded for weapon in sheet.weapons]
    fighter.held = 0 if spec.get("weapons") else NOBODY
    fighter.power_points = max(sheet.power_points - spec.get("power_points_spent", 0), 0)
    if sheet.bris != UNLIMITED:
        fighter.bris = max(sheet.bris - spec.get("bris_used", 0), 0)
    fighter.cover = spec.get("cover", 0)
    fighter.concealment = spec.get("concealment", 0)


def enter_fight(fighter: Fighter) -> None:
    """Fix what comes from Strength and Constitution, by its fitness now.

    One who is down keeps its figures, or merely starting a fight could kill it.
    """
    if fighter.body_points() > 0:
        vigor = fighter.fitness()
        if vigor != fighter.vigor:
            fighter.fix_figures(vigor)
