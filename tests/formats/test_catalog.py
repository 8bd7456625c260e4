# ruff: noqa: E501 - a sample file is clearer on one line
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rollunder.core.errors import Refusal
from rollunder.encounters.enlisting import checked_sheet
from rollunder.encounters.load import load_encounter
from rollunder.formats.catalog import load_catalog, search
from rollunder.formats.workbook import xlsx_bytes
from rollunder.games.registry import SYSTEMS, game_named
from tests.support import encounter, table

EP, BL = "eclipse-phase", "battlelords"


def sheet(system=EP, catalog=None, **keys):
    game = game_named(system)
    body = {"durability": 30} if system == EP else {"body_points": 9}
    usual = {} if keys.keys() & {"stock", "morph"} else body
    return checked_sheet(game, {"name": "Ada"} | usual | keys, catalog or game.catalog())


def ada(**keys):
    return table({"system": EP, "sides": {"A": [{"name": "Ada", **keys}]}})["Ada"]


def figures(weapon, *keys):
    (found,) = sheet(weapons=[weapon])["weapons"]
    return tuple(found.get(key) for key in keys)


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_entry_can_be_named_on_a_sheet_that_then_stands_alone(system):
    keys = {"morphs": "morph", "races": "race"}
    for found in search(game_named(system).catalog()):
        stated = {keys.get(found.section, found.section): found.name}
        if found.section == "hazards":
            stated = {"weapons": {"name": "light pistol", "payload": found.name}}
        if found.section == "ammunition":
            gun = "seeker rifle" if found.entry.get("kind") == "warhead" else "light pistol"
            stated = {"weapons": {"name": gun, "ammunition": found.name, "smartlink": True}}
        once = sheet(system, **stated)
        assert sheet(system, Untouchable(), **once) == once, found.name


class Untouchable(dict):
    def __bool__(self):
        return True

    def __getitem__(self, section):
        raise AssertionError(f"The catalog's {section} were read.")


@pytest.mark.parametrize("name", ["airlock", "showdown"])
def test_a_sheet_with_its_own_figures_never_reads_the_catalog(name):
    loaded = encounter(name)
    for own in (one for side in loaded.sides.values() for one in side):
        assert checked_sheet(loaded.game, own, Untouchable()) == own


def test_a_morph_gives_its_figures_and_its_own_armor_adds_to_what_is_worn():
    fury = ada(morph="Fury", armor=["armor vest", "light helmet"], weapons=["heavy pistol"])
    assert (fury.durability, fury.wound_threshold, fury.death_rating, fury.speed) == (50, 10, 75, 2)
    assert fury.armor == {"energy": 2 + 6 + 2, "kinetic": 3 + 6 + 2}
    assert fury.ammo["heavy pistol"] == 16


def test_what_a_sheet_states_wins_over_its_morph():
    reaper = ada(morph="reaper", durability=70, armor="3/4")
    assert (reaper.durability, reaper.death_rating, reaper.armor) == (
        70,
        140,
        {"energy": 3, "kinetic": 4},
    )


def test_a_morph_brings_its_natural_attack():
    assert [(w["name"], w["damage"]) for w in sheet(morph="Novacrab")["weapons"]] == [
        ("claw", "2d10")
    ]


@pytest.mark.parametrize(
    ("weapon", "expected"),
    [
        ("Heavy Pistols", ("2d10+4", -4, 16)),
        ("assault rifle", ("2d10+6", -6, 30)),
        ("rail sniper rifle", ("2d10+12", -15, 40)),
        ({"name": "heavy pistol", "ammo": 8}, ("2d10+4", -4, 8)),
        ({"name": "Old Betsy", "like": "heavy pistol", "AP": 5}, ("2d10+4", -5, 16)),
        ({"name": "heavy pistol", "kind": "beam", "damage": "1d10"}, ("1d10", None, None)),
        ("heavy pistol (armor-piercing)", ("2d10+2", -9, 16)),
        ("light pistol with hollow-point rounds", ("3d10", 2, 10)),
        ({"name": "SMG", "ammo": "bug"}, ("1d10+3", -1, 20)),
        (
            {"name": "gun", "damage": "2d10", "ap": 1, "ammunition": "reactive"},
            ("2d10+2", -3, None),
        ),
        ("3 frag grenades", ("3d10+6", -4, 3)),
        ("plasmaburst minigrenade", ("2d10+10", -6, 1)),
        ("seeker pistol (HEAP)", ("2d10+12", -8, 8)),
    ],
)
def test_a_weapon_is_named_with_any_overrides_and_ammunition(weapon, expected):
    assert figures(weapon, "damage", "ap", "ammo") == expected


def test_a_standard_missile_doubles_damage_and_radius():
    assert figures("disposable launcher (thermobaric)", "double_damage", "radius") == (True, 20)


def test_changing_ammunition_starts_again_from_the_regular_figures():
    (zap,) = sheet(weapons="heavy pistol (zap)")["weapons"]
    assert (zap["ap"], zap["shock"], zap["half_damage"]) == (-2, True, True)
    changed = zap | {"ammunition": "reactive"}
    assert figures(changed, "damage", "ap", "shock", "half_damage") == ("2d10+6", -6, None, None)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("weapons: [hevy pistol]", "Did you mean 'Heavy pistol'"),
        ("weapons: [pistol]", "Did you mean 'Light pistol' or 'Medium pistol'"),
        ("armor: [armor vset]", "Did you mean 'Armor vest'"),
        ("morph: Furry", "Did you mean 'Fury'"),
        ("stock: security gaurd", "Did you mean 'Security guard'"),
        ("weapons: [knife (zap)]", "cannot fire Zap"),
        ("weapons: [rail heavy pistol (zap)]", "takes regular or armor piercing"),
        ("weapons: [SMG (biter + zap)]", "cannot be combined"),
        ("weapons: [SMG (homing)]", "smartlink"),
    ],
)
def test_a_name_that_does_not_fit_is_refused_at_its_line(keys, message):
    with pytest.raises(Refusal, match=f"line 6: .*{message}"):
        encounter(f"system: {EP}\nsides:\n  A:\n  - name: Ada\n    durability: 30\n    {keys}")


@pytest.mark.parametrize("system", SYSTEMS)
def test_stock_fighters_are_numbered_and_can_fight(system):
    others = [{"stock": name} for name in game_named(system).catalog()["stock"]]
    assert len(others) >= 10
    guards = others.pop(0) | {"count": 3}
    fight = table({"system": system, "sides": {"A": [guards], "B": others}}, typed=False)
    fight.play("start", "auto fight")
    assert fight["Security guard 3"].status != "up"


def test_a_stock_fighters_skills_are_overridden_one_by_one():
    skills = sheet(stock="security guard", Skills={"FRAY": 70})["skills"]
    assert (skills["fray"], skills["clubs"]) == (70, 40)


def test_every_bundled_battlelords_entry_says_which_figures_are_stand_ins():
    entries = [found for found in search(game_named(BL).catalog()) if found.section != "races"]
    assert all("stand-in" in found.figures for found in entries)


def test_battlelords_gear_is_named_and_keeps_the_published_figures():
    henry = sheet(BL, weapons=["M-20", "M-60"], armor="flak vest", matrices=["pain"])
    blaster, machine_gun = henry["weapons"]
    assert (blaster["accuracy"][2], machine_gun["accuracy"][3], machine_gun["rof"]) == (20, 40, 7)
    assert (henry["armor"]["threshold"], henry["matrices"][0]["seconds"]) == (2, 2)


def own(tmp_path, name, content, system=EP):
    (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return load_catalog(game_named(system).catalog(), [tmp_path / name], SYSTEMS)


OWN = {
    "own.yaml": "weapons:\n  - {name: Heavy Pistol, damage: 3d10, ap: -5}\n  - {name: Épée, kind: melee, damage: 1d10}",
    "named.yaml": "Weapons:\n  Heavy Pistol: {DV: 3D10, AP: 5}\n  Épée: {Kind: Melee, DV: 1d10}".encode("utf-16"),
    "own.csv": "My guns\n\nWeapon;Kind;DV;AP;Cost\r\nHeavy Pistol;;3d10;–5;Low\r\n;;;\r\nÉpée;melee;1d10 + (SOM ÷ 10);—".encode("cp1252"),
    "own.xlsx": xlsx_bytes("Weapons", [["name", "kind", "damage", "ap"], ["Heavy Pistol", "", "3d10", 5], ["Épée", "melee", "1d10", ""]]),
}  # fmt: skip


@pytest.mark.parametrize("name", OWN)
def test_a_users_catalog_adds_and_replaces_entries(tmp_path, name):
    weapons = sheet(catalog=own(tmp_path, name, OWN[name]), weapons="heavy pistol, épée, knife")[
        "weapons"
    ]
    assert [(one["damage"], one.get("ap")) for one in weapons] == [
        ("3d10", -5),
        ("1d10", None),
        ("1d10+2", -1),
    ]
    assert figures("heavy pistol", "damage") == ("2d10+4",)


def test_a_typed_battlelords_table_replaces_the_stand_ins(tmp_path):
    rows = "name,kind,damage,rof,accuracy 1,accuracy 2,accuracy 3\nM-60,gun,3d4,7,80,-,40"
    (gun,) = sheet(BL, own(tmp_path, "guns.csv", rows, BL), weapons="M60")["weapons"]
    assert gun["accuracy"] == [80, None, 40]
    assert "stand_in" not in gun


def test_an_encounter_uses_the_catalog_beside_it_and_those_in_the_data_folder(tmp_path):
    folder = tmp_path / "home" / "catalogs" / EP
    folder.mkdir(parents=True)
    (folder / "armor.csv").write_text("name,energy,kinetic\nApron,1,2", encoding="utf-8")
    own(tmp_path, "mine.yaml", "stock: [{name: Cook, morph: Flat}]")
    path = tmp_path / "kitchen.yaml"
    path.write_text(
        f"system: {EP}\ncatalog: mine.yaml\nsides: {{A: [{{stock: cook, armor: apron}}]}}",
        encoding="utf-8",
    )
    (cook,) = load_encounter(path).sides["A"]
    assert (cook["name"], cook["armor"][0]["kinetic"]) == ("Cook", 2)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        (
            "a.yaml",
            "weapons:\n  - name: Gun\n    damage: 2d10\n    amo: 3",
            "a.yaml, line 4: .*Did you mean 'ammo'",
        ),
        ("a.yaml", "armor: []\nwepons: [x]", "a.yaml, line 2: .*Did you mean 'weapons'"),
        ("a.yaml", "weapons:\n- {name: A, damage: 1}\n- {name: a, damage: 2}", "line 3: .*twice"),
        ("a.csv", "name,damage\nGun,2d10\nBow,2-14", "a.csv, line 3: .*span"),
    ],
)
def test_a_fault_in_a_users_catalog_names_that_file_and_line(tmp_path, name, content, message):
    with pytest.raises(Refusal, match=message):
        own(tmp_path, name, content)


def test_a_catalog_for_the_other_game_is_passed_over(tmp_path):
    catalog = own(tmp_path, "a.yaml", "system: battlelords\nmatrices: [{name: Zap}]")
    assert search(catalog) == search(game_named(EP).catalog())


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("heavy pistol", "Heavy pistol"),
        ("SMG", "Submachine gun"),
        ("plasam rifel", "Plasma rifle"),
        ("beam weapons", "Particle beam bolter"),
    ],
)
def test_search_finds_names_other_names_kinds_and_near_misses(text, first):
    assert (
        first
        in [found.name for found in search(game_named(EP).catalog(), text)][
            : 8 if "beam" in text else 1
        ]
    )


KEYS = "name like stock morph body weapons armor matrices ammo ammunition regular ap damage kind fires takes implants skills energy"
WORDS = [
    "fury",
    "knife",
    "SMG",
    "zap",
    "seeker pistol",
    "guard",
    "ghost",
    "pain",
    "6/6",
    "+2",
    "",
    "(",
    None,
]
JUNK = st.recursive(
    st.sampled_from(WORDS),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.sampled_from(KEYS.split()), inner, max_size=3)
    ),
    max_leaves=6,
)


@settings(max_examples=200)
@given(
    st.sampled_from(SYSTEMS), st.dictionaries(st.sampled_from(KEYS.split()[2:8]), JUNK, max_size=2)
)
def test_any_sheet_is_refused_or_expands_once_and_for_all(system, keys):
    try:
        once = sheet(system, **keys)
    except Refusal:
        return
    assert sheet(system, **once) == once


def test_a_matrix_with_one_figure_changed_keeps_the_rest():
    (blast,) = sheet(BL, matrices={"name": "Fire Blast", "seconds": 2})["matrices"]
    assert (blast["seconds"], blast["damage"]) == (2, "4d6")


def test_ammunition_can_be_changed_during_a_fight():
    fight = table({"system": EP, "sides": {"A": [{"stock": "soldier", "name": "Ada"}]}})
    fight.play("Ada set automatic rifle ammunition armor-piercing")
    rifle = fight["Ada"].raw.card.spec["weapons"][0]
    assert (rifle["damage"], rifle["ap"]) == ("2d10+4", -11)


def test_a_weapon_that_states_no_kind_takes_its_skills():
    assert figures({"name": "Talon", "skill": "Blades", "damage": "1d10"}, "kind") == ("melee",)
    assert figures({"name": "Ray", "skill": "beam", "damage": "1d10"}, "kind") == ("beam",)


def test_a_table_may_be_typed_under_the_books_headings(tmp_path):
    text = (
        "Firearm;Armor Penetration (AP);Damage Value (DV);Average DV;Firing Modes;Ammo;Short;Medium;Long;Extreme\n"
        "Pistols\nSlugger;–4;2D10 + 4;15;SA, BF;16;0-10;11–35;36-60;61-80\n"
    )
    (gun,) = sheet(catalog=own(tmp_path, "guns.csv", text), weapons="slugger")["weapons"]
    assert [gun[key] for key in ("ap", "damage", "modes", "ammo")] == [
        -4,
        "2d10+4",
        ["sa", "bf"],
        16,
    ]
    assert gun["ranges"] == [10, 35, 60, 80]


def test_a_table_of_morphs_may_be_saved_as_excels_unicode_text(tmp_path):
    text = "Morph\tType\tDUR\tArmor\r\nHauler\tsynth\t55\t7/7\r\n".encode("utf-16")
    hauler = sheet(catalog=own(tmp_path, "morphs.txt", text), morph="hauler")
    assert (hauler["body"], hauler["durability"]) == ("synthmorph", 55)


def test_a_battlelords_table_may_number_its_brackets_and_abbreviate_its_armor(tmp_path):
    guns = own(tmp_path, "guns.csv", "Name,Damage,ROF,1,2,3,IR\nScrap,2d4,3,70,55,–10,1\n", BL)
    (gun,) = sheet(BL, guns, weapons="scrap")["weapons"]
    assert (gun["kind"], gun["accuracy"], gun["integrity_reduction"]) == ("gun", [70, 55, -10], 1)
    suits = own(tmp_path, "suits.csv", "Name,THR,AI,ABS,Cost\nPlate,4,12,20,900\n", BL)
    plate = sheet(BL, suits, armor="plate")["armor"]
    assert (plate["threshold"], plate["integrity"], plate["absorption"]) == (4, 12, 20)


def test_two_columns_of_a_catalog_cannot_mean_the_same(tmp_path):
    with pytest.raises(Refusal, match="mean the same"):
        own(tmp_path, "guns.csv", "Name,DV,Damage\nSlugger,1d10,2d10\n")
