"""A fighter's sheet and gear, as an encounter or party file gives them."""

from __future__ import annotations

from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field, model_validator

from rollunder.core import limits
from rollunder.core.names import fold
from rollunder.formats.belongings_schema import SPARE, Spare
from rollunder.formats.fighter_schema import FighterSchema
from rollunder.formats.schema import (
    LIST,
    WORD,
    DiceText,
    Figure,
    Flag,
    Name,
    Number,
    Positive,
    Whole,
    reader,
    scalar,
)
from rollunder.games.battlelords.carried_schema import CarriedOverSchema
from rollunder.games.battlelords.fields import (
    LOWER_KEYS,
    Cover,
    Figures,
    Negative,
    Rate,
    Share,
    Word,
    invalid,
)
from rollunder.games.battlelords.protection_schema import ArmorSchema, HelmetSchema, ShieldSchema
from rollunder.games.battlelords.rules.sheet import AVERAGE_SCORE
from rollunder.games.battlelords.tables import Blast, Bounds, InjurySchema, Labelled

_MANY = Field(max_length=limits.WEAPONS)
_DERIVED = "Derived from {} if absent."
_TO_TEST = "A score to test against."
GUNS = ("gun", "missile", "laser")
KEYS_BY_KIND = {  # the keys that only some kinds of weapon have
    "accuracy": GUNS,
    "malfunction": GUNS,
    "attack": ("hand", "unarmed"),
    "parry": ("hand", "unarmed"),
    "attacks": ("hand", "unarmed"),
    "blast": (*GUNS, "grenade"),
    "range_brackets": GUNS,
    "ammo": (*GUNS, "grenade"),
    "spare": GUNS,
    "ammunition": GUNS,
}

Layer = Annotated[Literal["shield", "threshold", "absorption"], WORD]
Accuracy = Annotated[
    Whole | None,
    reader(lambda value: None if value is None or not fold(scalar(value)) else value),
]


class WeaponSchema(Labelled):
    name: Name
    kind: Annotated[Literal["gun", "missile", "laser", "hand", "unarmed", "grenade"], WORD] = Field(
        description="Lasers skip absorption. Unarmed damage is mostly temporary."
    )
    skill: Name | None = Field(None, description="Its own name if absent; a grenade's is throwing.")
    damage: DiceText = Field(description="For each round, blow or fragment, without Strength.")
    integrity_reduction: Figure = Field(0, description="Taken off armor by a hit over threshold.")
    threshold_reduction: Figure = Field(0, description="Taken off the threshold by each hit.")
    skips: Annotated[list[Layer], _MANY, LIST] = Field(
        [], description="The layers that it ignores: shield, threshold, absorption."
    )
    passes: Annotated[Share, Field(le=1)] | None = Field(
        None, description="The share of its damage that no armor stops, like 1/2."
    )
    range_brackets: Bounds | None = Field(
        None, description="Guns: where each bracket ends, in metres. The table's if absent."
    )
    accuracy: Annotated[list[Accuracy], _MANY, LIST] | None = Field(
        None, description="Guns: the chance at each range bracket. Past the last is out of range."
    )
    rof: Rate = Field(
        1, description="Guns: rounds in a burst. Hand weapons: 1/4, 1/3, 1/2, 1, 2..."
    )
    ammo: Figure | None = Field(None, description="A full load, or grenades. Unlimited if absent.")
    spent: Figure = Field(0, description="Rounds or grenades already used.")
    spare: Spare | None = Field(None, description=SPARE)
    ammunition: Name | None = Field(None, description="The type loaded. It changes no figure.")
    malfunction: Positive | None = Field(
        None, le=100, description="Guns: an attack roll at or over this misses and jams it."
    )
    attack: Whole | None = Field(None, description="Hand weapons: the attack number. Unarmed: 50.")
    parry: Whole | None = Field(None, description="Hand weapons: the parry number.")
    attacks: Rate | None = Field(None, description="Hand weapons: attacks a round, outright.")
    payload: Name | None = Field(None, description="The hazard that each hit lays.")
    blast: Blast | None = Field(None, description="What each distance from the burst takes.")

    @model_validator(mode="after")
    def _fits_its_kind(self) -> Self:
        for key, kinds in KEYS_BY_KIND.items():
            if getattr(self, key) is not None and self.kind not in kinds:
                raise invalid(f"A weapon of the kind '{self.kind}' has no '{key}'.", key)
        if self.kind in GUNS:
            if all(figure is None for figure in self.accuracy or []):
                raise invalid("'accuracy' is missing: a gun needs one for each range.", "accuracy")
            if isinstance(self.rof, str):
                raise invalid("A gun's 'rof' is a whole number of rounds.", "rof")
        if self.range_brackets and len(self.accuracy or []) > len(self.range_brackets) + 1:
            raise invalid("There are more figures of accuracy than brackets.", "range_brackets")
        if self.spare and self.ammo is None:
            raise invalid("Give 'ammo' too: the rounds that it holds.", "spare")
        if self.kind == "hand" and self.attack is None:
            raise invalid("'attack' is missing: a hand weapon needs its attack number.", "attack")
        return self


class MatrixSchema(Labelled):
    name: Name
    seconds: Positive = Field(1, le=600, description="How long it takes to generate.")
    cost: Figure = Field(0, description="Power points.")
    range: Figure | None = Field(None, description="In metres. Unlimited if absent.")
    damage: DiceText | None = Field(None, description="One hit.")
    ignores_armor: Flag = Field(False, description="Its damage goes straight to body points.")
    penalty: Negative = Field(0, description="On all the target's chances.")
    rounds: Positive = Field(1, description="How long the penalty lasts.")
    healing: DiceText | None = Field(None, description="Body points restored.")
    save: Word | None = Field(None, description="The kind of save allowed, like mental or fire.")
    on_save: Annotated[Literal["halves", "negates"], WORD] = Field(
        "halves", description="What a successful save does."
    )


class SheetSchema(FighterSchema, Labelled):
    synonyms: ClassVar[dict[str, str]] = {
        "bp": "body_points",
        "im": "initiative_modifier",
        "dm": "defensive_modifier",
        "manual_dexterity": "dexterity",
        "size_class": "size",
        "death's_door": "deaths_door",
        "bri": "bris",
    }

    race: Name = Field("Human", description="Gives size, sprint and saves.")
    strength: Figure = Field(AVERAGE_SCORE, description="Gives the damage bonus of blows.")
    dexterity: Figure = Field(
        AVERAGE_SCORE, description="Manual Dexterity: gives the bonus to shooting."
    )
    agility: Figure = Field(
        AVERAGE_SCORE, description="Gives initiative, defense and the bonus to blows."
    )
    constitution: Figure = Field(AVERAGE_SCORE, description="Gives Death's Door and resurrection.")
    aggression: Figure | None = Field(None, description=_TO_TEST)
    intuition: Figure | None = Field(None, description=_TO_TEST)
    iq: Figure | None = Field(None, description=_TO_TEST)
    charisma: Figure | None = Field(None, description=_TO_TEST)
    encumbrance: Whole = Field(0, description="Added to initiative, where lower acts sooner.")
    body_points: Positive = Field(description="When unhurt.")
    shield: ShieldSchema | None = Field(None, description="A flux shield, met before armor.")
    helmet: HelmetSchema | None = Field(
        None, description="Hits to the head meet it, not the armor."
    )
    armor: ArmorSchema | None = None
    skills: Annotated[dict[Name, Figure], Field(max_length=500), LOWER_KEYS] = Field(
        {}, description="Each skill's level."
    )
    weapons: Annotated[list[WeaponSchema], _MANY] = Field([], description="It holds the first.")
    matrices: Annotated[list[MatrixSchema], _MANY] = Field([], description="Its powers.")
    power_points: Figure = Field(0, description="When rested.")
    bris: Figure | None = Field(None, description="BRI doses. Not counted if absent.")
    cover: Cover = Field(0, description="25, 50, 75 or 90 percent.")
    concealment: Cover = Field(0, description="25, 50, 75 or 90 percent.")

    size: Positive | None = Field(None, description=_DERIVED.format("race"))
    sprint: Figure | None = Field(None, description=_DERIVED.format("race"))
    saves: Figures = Field(
        {}, description="Any kind, like poison, and its chance. Else the race's."
    )
    initiative_modifier: Whole | None = Field(None, description=_DERIVED.format("Agility"))
    defensive_modifier: Whole | None = Field(None, description=_DERIVED.format("Agility"))
    agility_bonus: Whole | None = Field(None, description=_DERIVED.format("Agility"))
    dexterity_bonus: Whole | None = Field(None, description=_DERIVED.format("Dexterity"))
    damage_bonus: Whole | None = Field(None, description=_DERIVED.format("Strength"))
    deaths_door: Negative | None = Field(None, description=_DERIVED.format("Constitution"))
    resurrection: Figure | None = Field(None, description=_DERIVED.format("Constitution"))

    damage: Figure = Field(0, description="Body points already lost.")
    temporary_damage: Figure = Field(0, description="How much of that damage is temporary.")
    injuries: Annotated[list[InjurySchema], Field(max_length=limits.SIDES)] = Field(
        [], description="Criticals that have not healed."
    )
    seconds_rested: Annotated[int, Field(ge=0, le=limits.FIGURE * 86_400)] = Field(
        0, description="Rest that counts toward the next body point."
    )
    fitness: Number | None = Field(
        None, ge=0, le=100, description="A percentage, where it lags behind body points."
    )
    power_points_spent: Figure = Field(0, description="Power points already used.")
    bris_used: Figure = Field(0, description="Doses already used.")
    bri_works_in: Figure = Field(0, description="Seconds until a dose that it has had works.")
    dead: Flag = Field(False, description="Dead, whatever its body points.")
    carried_over: CarriedOverSchema | None = Field(
        None, description="What else it brings from its last fight. A saved party has this."
    )

    @model_validator(mode="after")
    def _names_differ(self) -> Self:
        for key in ("weapons", "matrices"):
            names = [fold(entry.name) for entry in getattr(self, key)]
            for at, name in enumerate(names):
                if name in names[:at]:
                    raise invalid(f"Two of its {key} are called '{name}'.", key, at)
        return self
