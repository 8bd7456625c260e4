"""Small files in the shapes that other programs write."""

import json
from pathlib import Path

from rollunder.encounters.importing.detect import import_bytes
from tests.support import encounter

PAGE = (Path(__file__).parent / "data" / "page.txt").read_text(encoding="utf-8")
CHARACTER = (Path(__file__).parent / "data" / "character.txt").read_text(encoding="utf-8")
CARDS = """\
GATE WARDEN: NIGHT SHIFT
MORPH OLYMPIANS
BIO
MOVEMENT
4/24
WALK
{aptitudes}
15|20|15|20|10|25|15|2
{stats}
7|1 (2)|30|6|60|40|8|60
SKILLS|RANK|GEAR
BLADES|60|LIGHT BODY ARMOR|10/10
FRAY|45|KINETIC SMG|50 AMMO
KINETIC WEAPONS|55|KNIFE
PILOT: GROUNDCRAFT|30|2 NANOBANDAGES

HULL SCRUBBERS: LEASED
MORPH CASES
SYNTH
MOVEMENT
4/16
WALK
{aptitudes}
5|10|10|15|5|20|10
{stats}
5|1|20|4|40|20|4|40
SKILLS|RANK|GEAR
CLUBS|35|ARMOR|5/4
FRAY|20
""".format(aptitudes="COG|COO|INT|REF|SAV|SOM|WIL|MOX", stats="INIT|SPD|LUC|TT|IR|DUR|WT|DR")
"""A card's cells are parted by `|`. A PDF gives each a line, or a space."""
APTITUDES = {
    "COG": "Cognition", "COO": "Coordination", "INT": "Intuition", "REF": "Reflex",
    "SAV": "Savvy", "SOM": "Somatic", "WIL": "Willpower",
}  # fmt: skip
ROSTER = """\
side,name,count,DUR,SPD,WT,armor,REF,fray,kinetic weapons,weapons,x,y
Crew,Zoë,,40,2,9,6/8,20,55,60,"heavy pistol, knife",0,1.5
Raiders,Thug,2,30,,,4,,30,35,light pistol,10,0
"""


def bring(source, name="test.txt", **options):
    if isinstance(source, dict | list):
        source = json.dumps(source)
    return import_bytes(source.encode() if isinstance(source, str) else source, name, **options)


def sheets(imported):
    return {sheet["name"]: sheet for side in imported.sides.values() for sheet in side}


def only(imported):
    """The one fighter's sheet, and the figures that the rules make of it once it is saved."""
    (fighter,) = encounter(imported.encounter.as_yaml()).new_state().fighters
    return fighter.card.spec, fighter.sheet


def said(imported, kind):
    return "\n".join(line for account in imported.accounts for line in getattr(account, kind))


def bonus(kind, target, value, **more):
    return {"bonusMalusType": kind, "forTargetNamed": target, "value": str(value), **more}


def gear(name, kind, damage="0", ap=0, **more):
    return {"name": name, "gearType": kind, "degat": damage, "armorPenetration": str(ap), **more}


def creator_morph(name="Fury", **more):
    choice = [bonus("OA", "Somatic", 10, selected=True), bonus("OA", "Savvy", 5, selected=False)]
    return {
        "atomUid": f"uid-{name}",
        "name": name,
        "morphType": "biomorph",
        "durability": "50",
        "maxApptitude": "30",
        "bmSavePacks": [
            bonus("OSA", "Speed", 1),
            bonus("OA", "Reflex", 15),
            bonus("MUL", "", 0, bonusMalusTypes=choice),
        ],
        "gearSavePacks": [gear("Bioweave Armor (Light)", "IMG", armorEnergy="2", armorKinetic=3)],
        "addGearSavePacks": [
            gear("Automatic Rifles", "WKG", "2d10 + 6", 6),
            gear("Knife", "WMG", "1d10+2+(SOM Ã· 10)", 1),
            gear("Armor Vest", "ARM", armorEnergy="6", armorKinetic="6"),
            gear("Battlesuit", "VEG", armorEnergy="21", armorKinetic="21"),
            gear("Frag Grenade", "WXG", "3d10+6", 4, occurence=3),
        ],
    } | more


def creator_save(morphs=None, current=None):
    def skill(name, ranks, default="Y", **more):
        return {"name": name, "prefix": "", "baseValue": ranks, "defaultable": default, **more}

    muse = {"name": "Muse", "skillsSavePacks": [skill("Fray", 70), skill("Infosec", 70)]}
    ego = {
        "aptitudesSavePacks": [
            {"abbreviation": short, "name": name, "value": 20, "maxValue": 30, "morphMod": 5}
            for short, name in APTITUDES.items()
        ],
        "skillsSavePacks": [
            skill("Fray", "30", backgroundMod=10, morphMod=20),
            skill("Kinetic Weapons", 40, factionMod=None),
            skill("Psi Assault", 0, "N"),
        ],
        "statsSavePacks": [
            {"abbreviation": "SPD", "value": 1, "morphMod": 1},
            {"abbreviation": "MOX", "value": 2, "backgroundMod": 1},
        ],
        "aiSavePacks": [muse],
        "creditInstant": 1250,
        "reputationSavePack": [{"name": "C-Rep", "value": 30, "traitMod": 5}, {"name": "G-Rep"}],
    }
    character = {
        "charName": "Ines",
        "currentMorphUid": current,
        "egoSavePack": ego,
        "morphSavePacks": [creator_morph()] if morphs is None else morphs,
    }
    return {"versionNumber": 1.52, "charSavePack": character}


def creator_text():
    """Its tabs, blanks for zero and page references are where the creator puts them."""

    def morph(name, durability):
        return [
            f"{'=' * 30} MORPH {'=' * 30}\nMorph Name\t: {name}   (EP p.140)\nNickname\t:  ",
            "Morph Aptitudes\t   (EP p.122)\n\n   \tBASE\tMORPH\tTOTAL\n"
            + "\n".join(f"{name:12}\t15\t5\t20  " for name in APTITUDES.values()),
            f"Morp Stats\t   (EP p.121)\n\nDamage bonus  \t2\nDurability  \t{durability}\n"
            "Initiative\t8\nLucidity \t40\nMoxie\t3\nSpeed\t2\nWound threshold\t11",
            "Morph Skills\t   (EP p.176)\n\n \tAPT\tEGO\tMORPH\nA Fray    \tREF\t45\t50 \n"
            "A Psi Assault * \tWIL\t15\t  \nA Blades  \tSOM\t35\t40  SPE[Knives]",
            "Weapons\n\n[kinetic] (2) Heavy Pistol  DV: 2d10 + 4  AP : 4   \t(EP p.336)\n"
            "[melee] Knife  DV: 1d10 + 2 + (SOM/10)  AP : 1",
            "Armor\n\nArmor Clothing \tKin: 4    Ene: 3  \t(EP p.311)\n"
            "Full Helmet\tsee memo\t(EP p.312)\n     \tKin: 4    Ene: 3  ",
            "Gears\n\n(2)  Nanobandage\t(EP p.333)\n Utilitool",
            "Implants\n\nCortical Stack   \t(EP p.300)",
        ]

    ego = [
        f"{'=' * 30} EGO {'=' * 30}\nName\t: Ines   \nPlayer\t: Sam",
        "Background\t:   \t( p.Unknown)",
        "Credit\t: 1250  \t   (EP p.137)",
        "Reputations\t  (EP p.285)\n\n@-Rep  \t  \nC-Rep  \t35 ",
        "Ego Skills\n\nA Fray\tREF\t\t45",
    ]
    sections = ego + morph("Olympian [bio]", 40) + morph("Case [synth]", 20)
    return f"\n{'-' * 60}\n".join(sections).replace("\n", "\r\n")


def foundry_item(kind, name, effects=(), **system):
    return {"type": kind, "name": name, "system": system, "effects": list(effects)}


def foundry_effect(changes, **more):
    listed = [
        {"key": f"system.{key}", "mode": 2, "type": "add", "value": str(value)}
        for key, value in changes.items()
    ]
    return {"name": "Effect", "changes": listed, "disabled": False, "transfer": True} | more


def foundry_actor():
    item = foundry_item
    morph = {
        "morphType": "synthmorph", "durability": 40, "armor": {"energy": 6, "kinetic": 5},
        "speedMod": 1, "initMod": 10, "aptitudeBonus": {"som": 5}, "active": True,
    }  # fmt: skip
    gun = {"skill": "kineticWeapons", "dv": "2d10 + 2", "ap": -2, "modes": "SA, BF"}
    return {
        "name": "Oru",
        "type": "character",
        "system": {
            "aptitudes": {key.lower(): {"base": 15, "mod": 0} for key in APTITUDES},
            "moxie": {"value": 1, "max": 3},
            "damage": {"value": 7},
            "wounds": {"value": 1},
            "trauma": {"value": 2},
            "mods": {},
            "details": {"credits": 900, "rez": {"value": 3, "total": 5}},
        },
        "items": [
            item("morph", "Splicer", morphType="biomorph", durability=30, active=False),
            item("morph", "Synth", **morph),
            item("skill", "Kinetic Weapons", key="kineticWeapons", aptitude="coo", ranks=40),
            item("weapon", "Service gun", **gun, ammo={"value": 5, "max": 12}),
            item("weapon", "Cleaver", skill="blades", dv="1d10 + 3", ap=-1, addDB=True),
            item("weapon", "Horns", skill="unarmedCombat", dv="1d10 + 4", ap=0, addDB=False),
            item("armor", "Hard suit", energy=15, kinetic=15, equipped=False),
            item("augmentation", "Gills", [foundry_effect({"mods.dur": 5}, disabled=True)]),
            item("substance", "Kick", quantity=2),
        ],
    }
