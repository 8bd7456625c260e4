import csv
import datetime
import io
import zipfile

import openpyxl
import pytest

from rollunder.core.errors import Refusal
from rollunder.encounters.folders import examples
from rollunder.encounters.importing.export import FORMATS, export_roster, export_template
from rollunder.games.registry import SYSTEMS, game_named
from tests.encounters.importing.made import PAGE, ROSTER, bring, creator_save, said, sheets
from tests.support import encounter, table


def workbook(*rows):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


def with_delimiter(delimiter):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(csv.reader(io.StringIO(ROSTER)))
    return text.getvalue()


def test_a_row_is_a_fighter_with_columns_by_key_abbreviation_or_skill():
    fight = table(bring(ROSTER).encounter.as_yaml())
    zoe = fight["Zoë"]
    assert (zoe.durability, zoe.speed, zoe.wound_threshold, zoe.initiative_stat) == (40, 2, 9, 70)
    assert zoe.skills == {"fray": 55, "kinetic weapons": 60}
    assert zoe.ammo["heavy pistol"] == 16
    assert zoe.raw.y == 1.5
    assert fight["Thug 2"].armor == {"energy": 4, "kinetic": 4}


def test_an_aptitude_that_a_row_leaves_out_is_told():
    imported = bring("name,durability,REF,COO,SOM,INT,WIL\nAda,30,20,n/a,,10,10\n")
    assert "COO, SOM: not given, so the usual 15." in said(imported, "assumed")


FORMS = {
    "a byte-order mark": ROSTER.encode("utf-8-sig"),
    "CRLF": ROSTER.replace("\n", "\r\n"),
    "CR": ROSTER.replace("\n", "\r"),
    "UTF-16 with tabs": with_delimiter("\t").encode("utf-16"),
    "UTF-16 with no mark": ROSTER.encode("utf-16-be"),
    "Windows-1252": ROSTER.encode("cp1252"),
    "a decomposed accent": ROSTER.replace("ë", "e\u0308"),
    "capitals": ROSTER.split("\n", 1)[0].upper() + "\n" + ROSTER.split("\n", 1)[1],
    "stray spaces": with_delimiter(";").replace(";", " \u00a0; "),
    "semicolons and decimal commas": with_delimiter(";").replace("1.5", "1,5"),
    "a separator line": "sep=;\n" + with_delimiter(";"),
    "a title above the header": "The ambush, part 2\nName: Tuesday's game\n\n" + ROSTER,
    "empty rows": ROSTER.replace("\n", "\n,,,,\n\n"),
    "an empty first column": "".join(f",{line}\n" for line in ROSTER.splitlines()),
    "curly quotes": ROSTER.replace('"heavy pistol, knife"', "“heavy pistol, knife”"),
    "leading zeros": ROSTER.replace(",9,", ",09,").replace("6/8", "06/08"),
    "dashes for nothing": ROSTER.replace("30,,,", "30,—,-,"),
    "a row of totals": ROSTER + ",,3,70,2\n",
    "a Markdown fence": f"```csv\n{ROSTER}```\n",
    "a footnote": ROSTER + "\nMade on Tuesday\n",
    "xlsx": workbook(["Title"], [], *csv.reader(io.StringIO(ROSTER))),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_roster_as_people_save_it_reads_as_the_clean_one(form):
    assert bring(FORMS[form]).sides == bring(ROSTER).sides


@pytest.mark.parametrize(
    ("name", "encoding"), [("Иван Петров", "cp1251"), ("佐藤さくら", "cp932"), ("Σοφία", "utf-8")]
)
def test_names_may_be_in_other_scripts(name, encoding):
    assert name in sheets(bring(ROSTER.replace("Zoë", name).encode(encoding)))


@pytest.mark.parametrize(("damage", "ap"), [("2D10 + 6", "6"), ("6+2d10", "–6"), ("2d10+06", "−6")])
def test_a_weapon_may_have_its_own_columns_in_the_books_notation(damage, ap):
    (gun,) = sheets(bring(f"name,DUR,weapon,DV,AP\nAda,30,Slugger,{damage},{ap}"))["Ada"]["weapons"]
    assert (gun["name"], gun["damage"], gun["ap"]) == ("Slugger", "2d10+6", -6)


def test_the_game_is_told_from_the_columns():
    imported = bring("Name;Race;BP;STR;Threshold;Sword;Weapons\nFredd;Python;18;110;3;4;sword")
    fredd = sheets(imported)["Fredd"]
    assert imported.system == "battlelords"
    assert (fredd["body_points"], fredd["armor"], fredd["skills"]) == (
        18,
        {"threshold": 3},
        {"sword": 4},
    )


def test_columns_that_fit_both_games_ask_which():
    with pytest.raises(Refusal, match="--system"):
        bring("name,stock\nBo,security guard")
    assert (
        "durability" in sheets(bring("name,stock\nBo,security guard", system="eclipse-phase"))["Bo"]
    )


@pytest.mark.parametrize(
    "date", ["6-Jun", "Jun-06", "06/06/2026", "06.06.2026", "2026-06-06", "6/6/26"]
)
def test_armor_that_became_a_date_is_recovered_where_it_can_be_only_one_thing(date):
    imported = bring(f"name,DUR,armor\nAda,30,{date}")
    assert sheets(imported)["Ada"]["armor"] == "6/6"
    assert date in said(imported, "assumed")


@pytest.mark.parametrize("date", ["8-Jun", "46179", datetime.date(2026, 6, 8)])
def test_armor_that_became_an_ambiguous_date_is_refused_with_the_cause(date):
    with pytest.raises(
        Refusal, match=r"line 2: armor: the spreadsheet has turned this into a date"
    ):
        bring(workbook(["name", "DUR", "armor"], ["Ada", 30, date]))


@pytest.mark.parametrize(
    "date", ["4-Jan", datetime.date(2026, 4, 1), datetime.datetime(2026, 1, 4)]
)
def test_a_rate_of_fire_that_became_a_date_is_recovered(date):
    roster = workbook(["name", "BP", "weapon", "ROF"], ["Ed", 9, "sword", date])
    assert sheets(bring(roster))["Ed"]["weapons"][0]["rof"] == "1/4"


@pytest.mark.parametrize(
    ("roster", "message"),
    [
        ("name,DUR\nAda,30\nBo,lots", "line 3: Bo: durability: 'lots' is not a number"),
        ("name,SPD,durabilty\nAda,1,30", "line 1: .* Did you mean 'durability'"),
        ("name,DUR,durability\nAda,30,30", "mean the same"),
        ("name,DUR,weapons\nAda,30,heavy pistol,knife", "line 2: 'knife' is past the last heading"),
        ("name,DUR,SPD\nAda,30,#REF!", "shows an error"),
        ("name,DUR\n", "no fighter"),
        ("name,DUR,count\nAda,30,400\nBo,30,400", "limited to 500"),
    ],
)
def test_a_fault_in_a_roster_is_named_with_its_line(roster, message):
    with pytest.raises(Refusal, match=message):
        bring(roster, "crew.csv")


@pytest.mark.parametrize(
    "label", ["Total", "TOTALS:", "Grand total", "Crew total", "Total (2)", "Total for crew", "Avg"]
)
def test_a_row_of_totals_is_noted_and_is_no_fighter(label):
    imported = bring(f"name,DUR,SPD\nAda,30,3\nBo,35,2\n{label},65,5")
    assert list(sheets(imported)) == ["Ada", "Bo"]
    assert f"'{label}' is taken for a sum" in said(imported, "unused")


@pytest.mark.parametrize(
    ("roster", "kept"),
    [
        ('name,DUR,weapons\nAda,30,"hevy pistol, knife"', "knife"),
        ("name,DUR,weapon 1,weapon 2\nAda,30,knife,hevy pistol", "knife"),
        ('name,BP,weapons\nAda,12,"sword, hevy pistol"', "sword"),
    ],
)
def test_an_unknown_weapon_is_noted_and_the_fighter_keeps_the_rest(roster, kept):
    imported = bring(roster)
    assert [one["name"].lower() for one in sheets(imported)["Ada"]["weapons"]] == [kept]
    assert "left out: 'hevy pistol' is not in the catalog" in said(imported, "unused")


def test_a_column_that_means_nothing_is_reported():
    assert "Hair: 'red'" in said(bring("name,DUR,Hair\nAda,30,red"), "unused")


def test_init_from_a_later_printing_is_converted():
    assert table(bring("name,DUR,INIT\nAda,30,6").encounter.as_yaml())["Ada"].initiative_stat == 60


def all_stock(system):
    stock = [{"stock": name} for name in game_named(system).catalog()["stock"]]
    return encounter({"system": system, "sides": {"Stock": stock}})


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.slow
def test_a_roster_exported_and_read_back_is_unchanged(format):
    originals = [*map(encounter, examples()), *map(all_stock, SYSTEMS)]
    originals += [bring(PAGE).encounter, bring(creator_save()).encounter]
    for original in originals:
        assert bring(export_roster(original, format)).sides == original.sides


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("system", SYSTEMS)
def test_the_template_is_a_roster_that_loads(system, format):
    imported = bring(export_template(system, format))
    assert (imported.system, list(imported.sides)) == (system, ["Party", "Enemies"])
    assert not said(imported, "unused")


HOSTILE = [
    {
        "name": name,
        "durability": 30,
        "notes": "@SUM(A1)\nsecond  line",
        "skills": {"=1+1": 5, "speed": 9},
    }
    for name in ("=cmd|' /C calc'!A0", "+1", "-2+3", "'=kept", "007")
]


@pytest.mark.parametrize("format", FORMATS)
def test_exported_cells_never_become_formulas(format):
    original = encounter({"system": "eclipse-phase", "sides": {"=Side": HOSTILE}})
    data = export_roster(original, format)
    assert bring(data).sides == original.sides
    if format == "ods":
        assert b"formula" not in zipfile.ZipFile(io.BytesIO(data)).read("content.xml")
        return
    if format == "xlsx":
        rows = openpyxl.load_workbook(io.BytesIO(data)).active.values
    else:
        rows = csv.reader(io.StringIO(data.decode()), delimiter="," if format == "csv" else "\t")
    assert not [cell for row in rows for cell in row if str(cell).startswith(tuple("=+-@"))]


def test_an_ods_file_may_be_padded_to_a_million_rows_but_hold_nothing_there():
    def padded(last_row):
        template = zipfile.ZipFile(io.BytesIO(export_template("battlelords", "ods")))
        padding = b'<table:table-row table:number-rows-repeated="1048000"><table:table-cell/>'
        ending = padding + b"</table:table-row>" + last_row + b"</table:table>"
        file = io.BytesIO()
        with zipfile.ZipFile(file, "w") as archive:
            for name in template.namelist():
                archive.writestr(name, template.read(name).replace(b"</table:table>", ending))
        return file.getvalue()

    assert "Henry" in sheets(bring(padded(b"")))
    far = b'<table:table-cell office:value-type="float" office:value="1"/>'
    with pytest.raises(Refusal, match=r"limit of .* cells"):
        bring(padded(b"<table:table-row>" + far + b"</table:table-row>"))


def test_a_workbook_with_one_far_cell_is_refused_before_it_fills_memory():
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"], book.active["XFD1048576"] = "name", "far"
    book.save(file)
    with pytest.raises(Refusal, match=r"limit of .* cells"):
        bring(file.getvalue())


def row(headings, cells, **options):
    imported = bring(f"name;{headings}\nAda;{cells}\n", **options)
    return sheets(imported)["Ada"], said(imported, "assumed")


@pytest.mark.parametrize(
    ("headings", "cells", "key", "value"),
    [
        ("Armor E;Armor K", "6;8", "armor", "6/8"),
        ("armor", "'6/8", "armor", "6/8"),
        ("armor", "6.6.", "armor", "6/6"),
        ("at", '"1,5; 2"', "at", [1.5, 2]),
        ("aptitudes", "COO 20, REF: 25", "aptitudes", {"coo": 20, "ref": 25}),
        ("tactics", "nearest", "tactics", {"target": "nearest"}),
        ("tactics", "target: random, morale 25", "tactics", {"target": "random", "morale": 25}),
        ("Fray (REF);Unarmed", "50%;40", "skills", {"fray": 50, "unarmed combat": 40}),
        ("Kinetic;Beam", "60;55", "skills", {"kinetic weapons": 60, "beam weapons": 55}),
    ],
)
def test_a_column_is_read_as_people_head_and_fill_it(headings, cells, key, value):
    assert row(f"DUR;{headings}", f"30;{cells}")[0][key] == value


def test_a_misspelt_skill_is_reported_with_the_nearest():
    assert "Did you mean 'fray'?" in row("DUR;Frey", "30;50")[1]


def test_a_weapons_kind_follows_its_skill_or_is_reported_as_assumed():
    sheet, assumed = row("DUR;Weapon;DV;Skill", "30;Talon;1d10;Blades")
    assert sheet["weapons"][0]["kind"] == "melee" and "weapon" not in assumed
    sheet, assumed = row("DUR;Weapon;DV", "30;Old sword;1d10")
    assert sheet["weapons"][0]["kind"] == "melee"
    assert "Old sword is a melee weapon" in assumed


def test_an_initiative_key_on_the_later_scale_is_kept_with_a_warning():
    sheet, assumed = row("DUR;initiative", "30;6")
    assert sheet["initiative"] == 6
    assert "(INT + REF) / 5" in assumed


def test_battlelords_vital_statistics_are_no_skills():
    imported = bring("name,BP,ST,AG,CO,IQ,armor\nRex,9,90,60,80,50,2/10/12\n")
    rex = sheets(imported)["Rex"]
    assert (rex["strength"], rex["agility"], rex["constitution"]) == (90, 60, 80)
    assert rex["armor"] == {"threshold": 2, "absorption": 10, "integrity": 12}
    assert "skills" not in rex
    assert rex["iq"] == 50


@pytest.mark.parametrize("rate", ["0,25", "0.25", "¼"])
def test_a_rate_that_a_spreadsheet_worked_out_is_recovered(rate):
    (maul,) = row("BP;Weapon;Damage;Attack;ROF", f"9;Maul;2d6;50;{rate}")[0]["weapons"]
    assert (maul["kind"], maul["rof"]) == ("hand", "1/4")


@pytest.mark.parametrize(("damage", "cause"), [("12-Feb", "a date"), ("2-14", "is a span")])
def test_damage_typed_as_a_span_is_refused_with_its_cause(damage, cause):
    with pytest.raises(Refusal, match=cause):
        row("BP;Weapon;Damage;Attack", f"9;Maul;{damage};50")
