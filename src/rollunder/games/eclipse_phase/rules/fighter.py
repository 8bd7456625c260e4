"""A fighter's changing state."""

from __future__ import annotations

from typing import Any, Final, final

from mypy_extensions import i64, mypyc_attr

from rollunder.core import affliction
from rollunder.core import fighter as core
from rollunder.core.affliction import Affliction
from rollunder.core.fighter import DEAD, NOBODY, OUT, STUNNED, UNLIMITED, UP, Card, refill
from rollunder.games.eclipse_phase.rules.boosts import RULING, Boost
from rollunder.games.eclipse_phase.rules.magazines import as_stated, carried
from rollunder.games.eclipse_phase.rules.options import Rules
from rollunder.games.eclipse_phase.rules.records import Dose, Effect
from rollunder.games.eclipse_phase.rules.sheet import Sheet
from rollunder.games.eclipse_phase.rules.words import COVERS

ANYONE: Final = -2  # a full aim with no target named
FOAM: Final = -2  # held by a freezer, not by a fighter

UNGUARDED: Final = 0
BODY_GUARDED: Final = 1
MIND_GUARDED: Final = 2


@final
@mypyc_attr(acyclic=True)
class Fighter(core.Fighter):
    def __init__(self, index: i64, card: Card, sheet: Sheet, ammo: list[int]) -> None:
        super().__init__(index, card)
        self.sheet = sheet
        self.ammo = ammo  # by weapon, and then by battery
        self.heat: tuple[str, ...] = ()  # a weapon's name for each shot since it cooled
        self.dropped: tuple[str, ...] = ()
        self.armor_wear: tuple[int, ...] = ()
        self.moxie: i64 = 0

        self.wounds: i64 = 0
        self.stress: i64 = 0
        self.traumas: i64 = 0
        self.reckoned: i64 = UP  # as the rules gave it. If `status` differs, the referee set that
        self.stunned = False
        self.knocked_out = False
        self.slain = False
        self.dazed = False  # loses its next action
        self.burning: i64 = 0  # rounds alight, this one included
        self.torched = False  # the fire stays at a torch's strength
        self.effects: tuple[Effect, ...] = ()
        self.doses: tuple[Dose, ...] = ()
        self.triggered: tuple[str, ...] = ()
        self.sustained: tuple[str, ...] = ()

        self.treated = False  # it has had first aid since its last injury
        self.since_hurt: i64 = 0  # seconds
        self.rested: i64 = 0  # seconds toward the next healing
        self.spray_age: i64 = 0  # seconds toward spray armor's next loss
        self.calm: i64 = 0  # seconds without new stress, toward its next recovery
        self.care = "good"
        self.bandaged = False

        self.cover: i64 = 0
        self.prone = False
        self.moved = 0.0  # metres this round
        self.sprinted: i64 = 0
        self.charging = False
        self.held_by: i64 = NOBODY
        self.holding: i64 = NOBODY
        self.extra_blades: i64 = 0

        self.initiative_base: i64 = 0  # its initiative less the die
        self.placed_at: i64 = 0  # the initiative for which it has its place in the order
        self.rolled_double = False
        self.startled: i64 = 0  # an ambush's modifier to its first initiative
        self.surprised = False
        self.ambushing = False
        self.passed: i64 = 0  # the `stamp` of the last phase in which its place came round
        self.forfeit: i64 = 0  # a phase whose slot a delayed action has used
        self.hurries_from: i64 = 0  # the phase from which Moxie puts it first
        self.acted = False  # this round
        self.given_up = False  # it has given up the rest of this round's slots
        self.delaying = False
        self.quick_used = False
        self.aimed = False
        self.full_aim: i64 = NOBODY
        self.zeroed: i64 = NOBODY
        self.guard: i64 = UNGUARDED
        self.guard_round: i64 = 0
        self.guard_skill = ""

    def copy(self) -> Fighter:
        twin = Fighter(self.index, self.card, self.sheet, self.ammo.copy())
        twin.copy_common(self)
        twin._copy_body(self)
        twin._copy_stance(self)
        return twin

    def reset_to(self, source: Fighter) -> None:
        """Become a copy of that, without making anything new."""
        self.index = source.index
        self.card = source.card
        self.sheet = source.sheet
        refill(self.ammo, source.ammo)
        self.copy_common(source)
        self._copy_body(source)
        self._copy_stance(source)

    def _copy_body(self, source: Fighter) -> None:
        self.heat = source.heat
        self.dropped = source.dropped
        self.armor_wear = source.armor_wear
        self.moxie = source.moxie
        self.wounds = source.wounds
        self.stress = source.stress
        self.traumas = source.traumas
        self.reckoned = source.reckoned
        self.stunned = source.stunned
        self.knocked_out = source.knocked_out
        self.slain = source.slain
        self.dazed = source.dazed
        self.burning = source.burning
        self.torched = source.torched
        self.effects = source.effects
        self.doses = source.doses
        self.triggered = source.triggered
        self.sustained = source.sustained
        self.treated = source.treated
        self.since_hurt = source.since_hurt
        self.rested = source.rested
        self.spray_age = source.spray_age
        self.calm = source.calm
        self.care = source.care
        self.bandaged = source.bandaged

    def _copy_stance(self, source: Fighter) -> None:
        self.cover = source.cover
        self.prone = source.prone
        self.moved = source.moved
        self.sprinted = source.sprinted
        self.charging = source.charging
        self.held_by = source.held_by
        self.holding = source.holding
        self.extra_blades = source.extra_blades
        self.initiative_base = source.initiative_base
        self.placed_at = source.placed_at
        self.rolled_double = source.rolled_double
        self.startled = source.startled
        self.surprised = source.surprised
        self.ambushing = source.ambushing
        self.passed = source.passed
        self.forfeit = source.forfeit
        self.hurries_from = source.hurries_from
        self.acted = source.acted
        self.given_up = source.given_up
        self.delaying = source.delaying
        self.quick_used = source.quick_used
        self.aimed = source.aimed
        self.full_aim = source.full_aim
        self.zeroed = source.zeroed
        self.guard = source.guard
        self.guard_round = source.guard_round
        self.guard_skill = source.guard_skill

    def take_sheet(self, fresh: core.Fighter) -> None:
        assert isinstance(fresh, Fighter)
        old, old_spec = self.sheet, self.card.spec
        self.card = fresh.card
        if fresh.card.spec.get("drugs") != old_spec.get("drugs"):
            self.doses = fresh.doses
        if fresh.card.spec.get("armor") != old_spec.get("armor"):
            self.armor_wear = fresh.sheet.armor.wear_after(old.armor, self.armor_wear)
        self.moxie = max(0, self.moxie + fresh.sheet.moxie - old.moxie)
        self.rederive()
        self.ammo = carried(old.weapons, self.ammo, self.sheet.weapons)

    def amend_sheet(self, changes: dict[str, Any]) -> None:
        """Replace some keys of its sheet with checked values."""
        self.take_sheet(new_fighter(self.index, self.card.spec | changes, self.sheet.rules))

    def rederive(self) -> None:
        """Work its figures out again, as when a drug or implant starts or stops working."""
        self.sheet = derive_sheet(
            self.card.spec, self.sheet.rules, self.doses, self.triggered, self.afflictions
        )

    def due_status(self) -> i64:
        """The status that its damage, stress and stun call for, if it has not left the fight."""
        sheet = self.sheet
        if self.slain or self.damage >= sheet.death_rating:
            return DEAD
        catatonic = self.stress > 0 and self.stress >= sheet.lucidity
        if self.damage >= sheet.durability or self.knocked_out or catatonic:
            return OUT
        if self.afflictions and affliction.worst_status(self.afflictions):
            return affliction.worst_status(self.afflictions)
        return STUNNED if self.stunned else UP

    def named_modifiers(self) -> list[tuple[str, int, str]]:
        """Of its effects and hazards: each one's name, its figure and what it is on."""
        effects = [(effect.name, effect.modifier, effect.on) for effect in self.effects]
        return effects + affliction.modifiers(self.afflictions) if self.afflictions else effects

    def armor(self, energy: bool) -> i64:
        return self.sheet.armor.rating(energy, self.armor_wear)

    def has_rounds(self, weapon: i64, rounds: i64) -> bool:
        left: i64 = self.ammo[weapon]
        return left >= rounds or left == UNLIMITED


def derive_sheet(
    spec: dict[str, Any],
    rules: Rules,
    doses: tuple[Dose, ...],
    triggered: tuple[str, ...],
    afflictions: tuple[Affliction, ...] = (),
) -> Sheet:
    fitted = [Boost(entry) for entry in spec.get("implants", []) + spec.get("traits", [])]
    boosts = [boost for boost in fitted if not boost.triggered or boost.name in triggered]
    boosts += [Boost(dose.drug) for dose in doses if dose.working]
    # A ruling follows the other boosts, or an aptitude's floor of 0 could swallow it.
    last = [boost for boost in boosts if boost.name == RULING]
    for name, changes in affliction.lowered(afflictions):
        last.append(Boost({"name": name, "aptitudes": changes}))
    sheet = Sheet(spec, rules, [boost for boost in boosts if boost.name != RULING] + last)
    sheet.walk /= affliction.slowing(afflictions)
    sheet.run /= affliction.slowing(afflictions)
    return sheet


def _doses(spec: dict[str, Any]) -> tuple[Dose, ...]:
    doses: list[Dose] = []
    for drug in spec.get("drugs", []):
        dose = Dose(drug, drug.get("taken", drug.get("onset", 0)))
        if not dose.worn_off():
            doses.append(Dose(drug, dose.age, dose.set_in()))
    return tuple(doses)


def new_fighter(index: int, spec: dict[str, Any], rules: Rules) -> Fighter:
    doses = _doses(spec)
    sheet = derive_sheet(spec, rules, doses, ())
    fighter = Fighter(index, Card(spec), sheet, as_stated(sheet.weapons))
    fighter.doses = doses
    fighter.armor_wear = tuple([piece.used for piece in sheet.armor.pieces])
    fighter.moxie = max(0, spec.get("moxie", 0) - spec.get("moxie_spent", 0))
    fighter.damage = spec.get("damage", 0)
    fighter.wounds = spec.get("wounds", 0)
    fighter.stress = spec.get("stress", 0)
    fighter.traumas = spec.get("traumas", 0)
    fighter.treated = not spec.get("first_aid", True)
    fighter.cover = COVERS.index(spec.get("cover", "none"))
    fighter.prone = spec.get("prone", False)
    fighter.status = fighter.reckoned = fighter.due_status()
    return fighter
