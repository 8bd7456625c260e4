"""A page laid out as the core book's ready-made characters are."""

import pytest

from rollunder.core.errors import Refusal
from tests.encounters.importing.made import CHARACTER, PAGE, bring, only, said, sheets


def cropped(left=0, right=None):
    """The columns beside the tables, with the page's edge through them."""
    lines = CHARACTER.split("\n")
    return "\n".join(line[:78] + line[78 + left : right] for line in lines)


def test_the_ego_and_the_morph_are_apart_and_give_the_printed_totals():
    spec, sheet = only(bring(CHARACTER))
    assert (spec["name"], spec["morph"]) == ("Belt Claim Jumper", "Olympian")
    assert list(spec["ego"]["aptitudes"].values()) == [15, 15, 15, 20, 10, 15, 15]
    assert spec["morph_bonus"] == {"coo": 5, "ref": 5, "som": 10, "wil": 5}
    assert (spec["ego"]["skills"]["blades"], sheet.abilities.skill("blades").total) == (40, 50)
    assert sheet.abilities.skill("infiltration").total == 40
    assert (sheet.durability, sheet.speed, sheet.moxie, sheet.lucidity) == (40, 2, 2, 40)


def test_an_implant_adds_to_the_printed_aptitudes_but_not_again_to_speed():
    _, sheet = only(bring(CHARACTER))
    assert (sheet.abilities.aptitudes["ref"], sheet.fray.total, sheet.speed) == (35, 70, 2)
    assert (sheet.initiative_stat, sheet.healing) == (100, "medichines")


def test_its_weapons_have_their_skills_and_rounds():
    _, sheet = only(bring(CHARACTER))
    pistol, horn = sheet.weapon_called("Heavy Pistol"), sheet.weapon_called("Horn Attack")
    assert (pistol.skill.total, pistol.loaded) == (65, 16)
    assert pistol.spec["spare"] == {"regular": 24, "armor-piercing": 10}
    assert (horn.melee, horn.skill.total, horn.som_bonus) == (True, 40, 2)
    assert sheet.weapon_called("Frag Grenades").loaded == 3


def test_it_wears_the_printed_armor_and_only_carries_what_is_among_its_gear():
    spec, sheet = only(bring(CHARACTER))
    assert (sheet.armor.energy, sheet.armor.kinetic, len(spec["armor"])) == (11, 13, 2)
    assert spec["gear"] == {"Nanobandages": 2, "Kick": 2, "Vacsuit (Standard)": 1}
    assert spec["counters"] == {"credits": 1250, "c-rep": 40}


def test_a_printed_rating_wins_over_the_catalogs_pieces():
    assert only(bring(CHARACTER.replace("[11/13]", "[14/13]")))[0]["armor"] == "14/13"


def test_a_skill_that_does_not_add_up_keeps_its_total_and_is_told():
    imported = bring(
        CHARACTER.replace("45                       45\n", "45                       55\n")
    )
    assert only(imported)[1].abilities.skill("perception").total == 55
    assert "Perception 55 is not the ego's 45 plus" in said(imported, "assumed")


def test_a_list_that_the_edge_cuts_is_told_and_left_out():
    imported = bring(cropped(right=128))
    assert not only(imported)[0].keys() & {"gear", "implants"}
    assert "Implants is cut off" in said(imported, "unused")


def test_a_morph_whose_name_is_cut_off_is_found_by_its_figures_and_the_loss_is_told():
    imported = bring(cropped(left=16))
    assert only(imported)[0]["morph"] == "Olympian"
    assert "taken for the Olympian" in said(imported, "assumed")
    assert "cut off: its armor and primary weapon" in said(imported, "unused")


def test_an_infomorph_has_dashes_for_its_body():
    text = CHARACTER.replace("8   40      60", "—   —       — ").replace("Olympian", "Infomorph")
    assert only(bring(text))[1].bodiless


def test_several_characters_and_stat_blocks_are_read_from_one_text():
    other = CHARACTER.replace("BELT CLAIM JUMPER", "ICE HAULER").replace("1,250", "9")
    found = sheets(bring(CHARACTER + other + PAGE))
    assert list(found) == ["Belt Claim Jumper", "Ice Hauler", "Duct Crawlers", "Wardens"]
    assert found["Ice Hauler"]["counters"]["credits"] == 9


@pytest.mark.parametrize(
    ("whole", "short", "cause"),
    [("25     20\n", "25\n", "seven aptitudes"), ("  2      6 (8)", "  6 (8)", "lacks a figure")],
)
def test_a_row_that_lacks_a_figure_is_refused(whole, short, cause):
    with pytest.raises(Refusal, match=cause):
        bring(CHARACTER.replace(whole, short))


def test_a_list_with_no_end_does_not_take_the_lines_of_the_next():
    tables = "\n".join(line[:78] for line in CHARACTER.split("\n"))
    lists = ["  Motivations: +Wealth +Fa", "Gear: Muse,", "   Fabber ■"]
    spec, _ = only(bring(tables + "".join(f"\n{' ' * 90}{line}" for line in lists)))
    assert spec["gear"] == {"Muse": 1, "Fabber": 1}
