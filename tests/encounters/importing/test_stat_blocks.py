# ruff: noqa: E501 - a sample file is clearer on one line
import re
from itertools import zip_longest

import pytest

from rollunder.core.errors import Refusal
from tests.encounters.importing.made import CARDS, PAGE, bring, said, sheets
from tests.support import table

HEAD = "COG COO INT REF SAV SOM WIL MOX\n15 15 15 20 15 20 15 1\nINIT SPD LUC TT IR DUR WT DR\n"


def block(text="", stats="70 1 30 6 60 40 8 60", name="Sentry"):
    return bring(f"{name}\n{HEAD}{stats}\n{text}")


def sentry(text="", **more):
    return sheets(block(text, **more))["Sentry"]


def test_every_block_on_a_page_of_prose_is_found_under_its_heading():
    assert list(sheets(bring(PAGE))) == ["Duct Crawlers", "Wardens"]


def test_printed_figures_win_over_the_formulas():
    fight = table(bring(PAGE).encounter.as_yaml())
    crawlers, wardens = fight["Duct Crawlers"], fight["Wardens"]
    assert (crawlers.durability, crawlers.wound_threshold, crawlers.death_rating) == (50, 20, 100)
    assert (crawlers.initiative_stat, crawlers.speed) == (90, 2)
    assert crawlers.armor == {"energy": 9, "kinetic": 7}
    assert (wardens.initiative_stat, wardens.durability) == (70, 45)


@pytest.mark.parametrize(
    ("printed", "after"), [("8 60", (12, 90)), ("8 80", (12, 120)), ("9 61", (9, 61))]
)
def test_a_printed_figure_that_is_the_derived_one_follows_durability(printed, after):
    fight = table(block(stats=f"70 1 30 6 60 40 {printed}").encounter.as_yaml())
    guard = fight.play("Sentry set durability 60")["Sentry"]
    assert (guard.wound_threshold, guard.death_rating) == after


def test_an_implant_that_the_printed_figures_include_is_not_added_again():
    assert table(bring(PAGE).encounter.as_yaml())["Wardens"].speed == 1


def test_a_bracketed_value_is_the_one_to_use():
    aptitudes = sheets(bring(PAGE))["Duct Crawlers"]["aptitudes"]
    assert list(aptitudes.values()) == [10, 15, 20, 25, 5, 30, 15]


def test_a_word_broken_across_lines_is_mended_and_a_specialisation_is_its_own_skill():
    crawlers = sheets(bring(PAGE))["Duct Crawlers"]
    assert crawlers["skills"]["perception"] == 40
    assert crawlers["skills"]["unarmed combat"] == 50
    assert crawlers["skills"][crawlers["weapons"][0]["skill"]] == 60


def test_attacks_are_found_in_the_notes_and_the_catalog():
    found = sheets(bring(PAGE))
    attacks = [
        (w["name"], w["damage"], w.get("ap", 0)) for s in found.values() for w in s["weapons"]
    ]
    assert attacks == [
        ("Pipe Shears", "2d10+4", -3),
        ("Drill", "1d10+2", 0),
        ("Cyberclaws", "1d10+3", -2),
        ("Railgun Machine Guns", "2d10+8", -9),
        ("Knife", "1d10+2", -1),
    ]


def test_what_cannot_be_used_is_named():
    unused = said(bring(PAGE), "unused")
    for left_out in ("Solvent", "Arc Projector", "others as needed", "Lidar", "Solvent"):
        assert left_out in unused
    assert "30/30" not in str(sheets(bring(PAGE)))


def one_value_a_line(text):
    row = re.compile(r"^ +(?:COG|INIT|[+0-9]+ (?! *Action)).*(?<![,)a-z:])(?:\n|$)", re.MULTILINE)
    return row.sub(lambda line: "\n".join(line[0].split()) + "\n", text)


def beside_another_column(text):
    prose = [
        "the lift runs only while someone",
        "holds the lever, which is why 2 or",
        "3 must stay behind to work it and",
    ]
    lines = zip_longest(text.split("\n"), prose * 13, fillvalue="")
    return "\n".join(f"{left:80}{right}" for left, right in lines)


PASTES = {
    "one value a line": one_value_a_line,
    "no indents": lambda text: re.sub(r"(?m)^ +", "", re.sub(" +", " ", text)),
    "all on one line": lambda text: " ".join(text.split()),
    "paragraphs joined": lambda text: re.sub(r"\n(?=  [a-z+2CP]\S* ?[a-z0-9]| *[A-Za-z ]+:)(?! *Mo)", " ", text),
    "beside another column": beside_another_column,
    "titles in small letters": lambda text: re.sub(r"(?m)^[A-Z() ]{7,}$", lambda t: t[0].title() if t[0][0] != " " else t[0], text),
    "tabs": lambda text: re.sub(r"(?<=\S) {2,}", "\t", text),
    "a line of another column between the rows": lambda text: text.replace("\n\n  INIT", "\nand so the door stayed shut for\n  INIT"),
    "double spaced": lambda text: text.replace("\n", "\n\n"),
    "a page break inside a list": lambda text: text.replace("Net\n", "Net\n\n372\n\n"),
    "prose that looks like a roster's header": lambda text: f"character, who can see that it\n{text}",
    "a page number": lambda text: text.replace("\nNotes:", "\n371\nNotes:"),
}  # fmt: skip


@pytest.mark.parametrize("paste", PASTES)
def test_a_page_reads_the_same_however_the_pdf_reader_lays_it_out(paste):
    pasted = PASTES[paste](PAGE)
    assert pasted != PAGE
    assert sheets(bring(pasted)) == sheets(bring(PAGE))


@pytest.mark.parametrize(
    "rows",
    [
        "COG COO\n15\n15\nINT REF SAV SOM WIL MOX\n15 20 15 20 15 1\nINIT SPD LUC TT\n70 1 30 6\nIR DUR WT DR\n60 40 8 60",
        "COG 15, COO 15, INT 15, REF 20, SAV 15, SOM 20, WIL 15, MOX 1\nINIT: 70 SPD: 1 DUR: 40 WT: 8 DR: 60",
        "| COG | COO | INT | REF | SAV | SOM | WIL | MOX |\n|---|---|---|---|---|---|---|---|\n| 15 | 15 | 15 | 20 | 15 | 20 | 15 | 1 |\n\n| INIT | SPD | DUR | WT | DR |\n|---|---|---|---|---|\n| 70 | 1 | 40 | 8 | 60 |",
        "cog coo int ref sav som wil mox init spd dur wt dr\n15 15 15 20 15 20 15 1 70 1 40 8 60",
        "COG COO INT REF SAV SOM WIL MOX\n15 15 15 + (20)\n   10   15 20 15 1\nINIT SPD DUR WT DR\n70 1 40 8 60",
    ],
)  # fmt: skip
def test_headings_may_be_split_paired_ruled_or_run_together(rows):
    assert sheets(bring(f"Sentry\n{rows}"))["Sentry"] == sentry()


@pytest.mark.parametrize(
    ("stats", "stated"),
    [
        ("70 1 30 6 60 40 9", {"wound_threshold": 9}),
        ("70 1 30 6 60 40 61", {"death_rating": 61}),
        ("70 1 -- -- -- 40 — —", {}),
        ("70 1 40 9 61", {"wound_threshold": 9, "death_rating": 61}),
    ],
)
def test_wound_threshold_or_death_rating_may_be_absent(stats, stated):
    sheet = sentry(stats=stats)
    assert sheet["durability"] == 40
    assert {
        key: sheet[key] for key in ("wound_threshold", "death_rating") if key in sheet
    } == stated


@pytest.mark.parametrize("stats", ["70 1 30 60 40 8 60", "70 1", "70 1 30 6 60 40 8 60 99"])
def test_a_row_whose_figures_cannot_be_placed_is_refused_not_guessed(stats):
    with pytest.raises(Refusal, match=r"line 2: Sentry: There are \d+ figures"):
        block(stats=stats)


def test_a_broken_block_is_named_and_the_others_are_read():
    imported = bring(f"{PAGE}\nBROKEN\n{HEAD}70 1\n")
    assert list(sheets(imported)) == ["Duct Crawlers", "Wardens"]
    assert imported.accounts[-1].name == "Broken"
    assert "2 figures" in imported.accounts[-1].unused[0]


@pytest.mark.parametrize(("printed", "stat"), [(7, 70), (9, 90), (70, 70), (50, 50)])
def test_initiative_on_the_later_scale_is_converted(printed, stat):
    imported = block(stats=f"{printed} 1 30 6 60 40 8 60")
    assert table(imported.encounter.as_yaml())["Sentry"].initiative_stat == stat
    assert ("converted" in said(imported, "assumed")) == (printed < 10)


@pytest.mark.parametrize(
    ("text", "energy", "kinetic"),
    [
        ("Notes: Armor 6/7, Radar", 6, 7),
        ("Notes: Radar, Armor (6 / 7)", 6, 7),
        ("Armor: 6/7", 6, 7),
        ("Armor: Body Armor (Light) with Full Helmet", 13, 13),
        ("Armor: Light Body Armor (12/13)\nImplants: Bioweave Armor (Light)", 12, 13),
        ("Gear: Armor Vest (6/6), Second Skin", 7, 9),
        ("Implants: Carapace Armor (10/12)", 10, 12),
        ("Notes: Wings (8/32)", 0, 0),
    ],
)
def test_armor_is_found_in_any_spelling(text, energy, kinetic):
    assert table(block(text).encounter.as_yaml())["Sentry"].armor == {
        "energy": energy,
        "kinetic": kinetic,
    }


@pytest.mark.parametrize(
    ("text", "figures"),
    [
        ("Attacks: Sting (1d10+3, AP 0)", {"name": "Sting", "damage": "1d10+3", "kind": "melee"}),
        ("Attacks: Sting: DV 2d10, AP −3", {"name": "Sting", "damage": "2d10", "ap": -3}),
        ("Notes: Sting (AP 3, DV (1d10 ÷ 2) + shock)", {"damage": "1d10/2", "ap": -3, "shock": True}),
        ("Notes: Sting (prehensile, 1d10 + 6 DV, –2 AP)", {"damage": "1d10+6", "ap": -2}),
        ("Notes: Sting (DV 1d10 + 1 + SOM ÷ 10)", {"damage": "1d10+1", "som_bonus": True}),
        ("Weapons: Coil Gun (DV 3d10, AP –4, SA/BF, Ammo 9)", {"kind": "kinetic", "modes": ["sa", "bf"], "ammo": 9}),
        ("Weapons: Heavy Pistol with hollow-point ammo", {"damage": "3d10+4", "ap": -2}),
        ("Gear: 3 Frag Grenades, Utilitool", {"kind": "grenade", "ammo": 3}),
        ("ranged Medium Pistol 55 (AP −5, DV 2d10)", {"damage": "2d10", "ap": -5, "ammo": 12}),
    ],
)  # fmt: skip
def test_an_attack_is_found_in_any_spelling(text, figures):
    (weapon,) = sentry(text)["weapons"]
    assert {key: weapon.get(key) for key in figures} == figures


def test_a_figure_beside_a_weapon_is_its_skill():
    sheet = sentry("Skills: Blades 40\nmelee Vibroblade 50 (DV 2d10 + 1)")
    assert sheet["skills"]["blades"] == 40
    assert sheet["skills"][sheet["weapons"][0]["skill"]] == 50


def test_a_printed_figure_of_the_mind_is_told_only_if_the_rules_differ():
    assert said(block(), "unused") == ""
    assert said(block(stats="70 1 40 6 60 40 8 60"), "unused") == "LUC 40: the rules make it 30."


@pytest.mark.parametrize("between", ["\n", " "])
def test_npc_cards_give_each_name_its_skills_and_gear(between):
    imported = bring(CARDS.replace("|", between))
    warden, scrubbers = sheets(imported).values()
    assert (warden["name"], warden["morph"]) == ("Gate Warden: Night Shift", "Olympian")
    assert list(warden["skills"].items()) == [
        ("blades", 60), ("fray", 45), ("kinetic weapons", 55), ("pilot: groundcraft", 30),
    ]  # fmt: skip
    gun, knife = warden["weapons"]
    assert (gun["ammo"], gun["spare"], knife["name"]) == (20, {"regular": 30}, "Knife")
    assert (warden["armor"][0]["kinetic"], warden["gear"]) == (10, {"Nanobandages": 2})
    assert (warden["movement"], warden["speed"]) == ([4, 24], 2)
    assert (scrubbers["name"], scrubbers["body"]) == ("Hull Scrubbers: Leased", "synthmorph")
    assert (scrubbers["skills"], scrubbers["armor"]) == ({"clubs": 35, "fray": 20}, "5/4")
    assert said(imported, "unused") == ""
    fight = table(imported.encounter.as_yaml())
    fight.play("Gate set speed 3")
    assert fight["Gate Warden: Night Shift"].speed == 3


def test_damage_that_cannot_be_read_is_named_and_makes_no_weapon():
    imported = block("Notes: Sting (DV 1d10 x WIL)")
    assert "weapons" not in sheets(imported)["Sentry"]
    assert "1d10 x wil" in said(imported, "unused")


@pytest.mark.parametrize(
    ("name", "text", "stats", "body"),
    [
        ("Sentry (Synthmorph)", "", "70 1 - - - 40 8 60", "synthmorph"),
        ("Sentry", "", "70 1 - - - 40 8 80", "synthmorph"),
        ("Sentry", "Mobility System: Walker (4/20)", "70 1 - - - 40 8 -", "synthmorph"),
        ("Sentry\nMorph: Worker Pod", "", "70 1 - - - 40 8 60", "pod"),
        ("Sentry", "", "70 1 - - - - - -", "infomorph"),
    ],
)
def test_the_kind_of_body_comes_from_what_is_printed(name, text, stats, body):
    sheet = sentry(text, name=name, stats=stats)
    assert sheet.get("body", sheet["morph"]) == body


def test_imported_blocks_can_fight_and_a_printed_melee_figure_gets_no_second_bonus():
    crawlers, wardens = sheets(bring(PAGE)).values()
    fight = table({"system": "eclipse-phase", "sides": {"A": [crawlers], "B": [wardens]}})
    fight.play("dice initiative=50,10", "start")
    fight.play(
        "dice attack=55 defense=90 damage=10", "Duct Crawlers strike Wardens with Pipe Shears"
    )
    assert fight["Wardens"].damage == 10 + 4


def test_an_attacks_figures_may_follow_its_name_after_a_comma():
    (claws,) = sentry("Attacks: Claws, 1d10+1 DV, –1 AP")["weapons"]
    assert (claws["name"], claws["damage"], claws["ap"]) == ("Claws", "1d10+1", -1)


def test_a_kind_of_morph_in_square_brackets_is_no_part_of_the_name():
    assert sentry(name="SENTRY [SYNTHMORPH]")["morph"] == "synthmorph"


def test_armor_labelled_with_its_two_kinds_is_the_total():
    assert sentry("Notes: Armor (Energy/Kinetic): 8/10")["armor"] == "8/10"


@pytest.mark.parametrize("hyphen", ["\x02", "\ufffe", "\x02\r\n"])
def test_a_word_is_whole_though_a_pdf_reader_garbled_its_line_break_hyphen(hyphen):
    assert sentry(f"Skills: Percep{hyphen}tion 50")["skills"] == {"perception": 50}


@pytest.mark.parametrize("between", ["\n", " "])
@pytest.mark.parametrize("row", ["KINETIC\nWEAPONS|55", "KINETIC WEAPONS|55%"])
def test_a_cards_skill_may_wrap_or_have_a_percent_sign(row, between):
    changed = CARDS.replace("KINETIC WEAPONS|55", row)
    assert bring(changed.replace("|", between)).sides == bring(CARDS.replace("|", between)).sides


@pytest.mark.parametrize("between", ["\n", " "])
def test_a_cards_skill_that_is_not_known_is_told(between):
    imported = bring(CARDS.replace("KINETIC WEAPONS", "KIN. WPNS").replace("|", between))
    assert "taken for an item: kin. wpns 55" in said(imported, "unused")


def test_fields_in_brackets_are_skills_of_their_own():
    skills = sentry("Skills: Pilot (Aircraft) 60, Pilot (Groundcraft) 30")["skills"]
    assert skills == {"pilot: aircraft": 60, "pilot: groundcraft": 30}
