"""What is typed over a total becomes the total, and what a morph has built in counts once."""

import pytest

from rollunder.games.eclipse_phase.rules.skills import APTITUDES, LINKS
from tests.games.eclipse_phase.arena import arena, armed, missing, unstarted

EVERYTHING = {
    "drugs": ["Kick", "MRDR", "Grin", "Phlo", "Klar"],
    "implants": ["Reflex Boosters", "Adrenal Boost", "Predictive Boost", "Hardened Skeleton"],
    "traits": ["Tough 2"],
}
BOOSTED = {
    "plain": {},
    "everything": EVERYTHING,
    "at the caps": EVERYTHING | {"aptitudes": dict.fromkeys(APTITUDES, 35), "speed": 4},
    "weakened": {"traits": ["Frail 2", {"name": "Slow", "speed": -2, "aptitudes": {"ref": -20}}]},
    "a Fury": {"morph": "Fury", "durability": None, "implants": ["Neurachem 2"]},
}
TYPED = {"speed": (1, 4, 2, 3), "moxie left": (0, 7)}
FIELDS = ("durability", "speed", "initiative_stat", "wound_threshold", "death_rating")


def boosted(name, start=False, **setup):
    fight = (arena if start else unstarted)(BOOSTED[name], **setup)
    return fight.play("Ada trigger") if "Adrenal Boost" in str(BOOSTED[name]) else fight


def shown(ada):
    """Every number on the sheet, under the key that `set` takes for it."""
    return {
        **{field: getattr(ada, field) for field in (*FIELDS, "wounds", "stress", "traumas")},
        **ada.aptitudes,
        **{f"skill {name}": total for name, total in ada.skills.items()},
        **{f"armor {kind}": rating for kind, rating in ada.armor.items()},
        "moxie left": ada.moxie,
    }


@pytest.mark.parametrize("rules", ["quick", "revised"])
@pytest.mark.parametrize("name", BOOSTED)
@pytest.mark.slow
def test_every_figure_reads_back_as_it_was_typed(name, rules):
    fight = boosted(name, start=rules == "revised", rules=rules)
    for key in shown(fight["Ada"]):
        for figure in TYPED.get(key, (1, 45, 40, 17)):
            assert shown(fight.play(f"Ada set {key} {figure}")["Ada"])[key] == figure, key


def test_a_skill_that_the_sheet_lacked_reads_back_as_it_was_typed():
    fight = boosted("everything")
    for skill in LINKS:
        assert fight.play(f"Ada set skill {skill} 33")["Ada"].skills[skill] == 33


@pytest.mark.parametrize("name", BOOSTED)
@pytest.mark.slow
def test_typing_what_is_shown_changes_nothing_even_when_the_drugs_wear_off(name):
    retyped, untouched = boosted(name), boosted(name)
    for key, figure in shown(retyped["Ada"]).items():
        if key not in ("wound_threshold", "death_rating") and figure >= 0:  # stating fixes these
            retyped.play(f"Ada set {key} {figure}")
    assert shown(retyped.play("rest 1 day")["Ada"]) == shown(untouched.play("rest 1 day")["Ada"])


def test_the_attack_uses_the_typed_total_and_a_drug_takes_back_only_its_part():
    fight = arena({"drugs": ["Phlo"]}).play("Ada set kinetic weapons 50")
    assert missing(fight, "Ada shoot Bo") == 50
    assert fight.play("end", "rest 1 day")["Ada"].skills["kinetic weapons"] == 45


def test_a_total_below_its_boosts_is_a_ruling_that_goes_when_it_is_not_needed():
    fight = boosted("everything").play("Ada set speed 1")
    assert {"name": "Referee's ruling", "speed": -3} in fight["Ada"].raw.card.spec["implants"]
    assert "ruling" not in str(fight.play("Ada set speed default")["Ada"].raw.card.spec)


def test_a_rolled_initiative_and_a_set_of_aptitudes_read_back():
    fight = boosted("everything", start=True)
    fight.play("Ada set aptitudes {ref: 32, som: 20}", "Ada set initiative 77")
    ada = fight["Ada"]
    assert (ada.aptitudes["ref"], ada.aptitudes["som"], ada.initiative) == (32, 20, 77)


def test_healing_that_an_implant_overrules_is_refused():
    assert "Medichines" in unstarted({"implants": ["Medichines"]}).refused("Ada set healing none")


def test_the_log_and_refusals_name_a_figure_in_words():
    fight = unstarted().play("Ada set wound_threshold 5")
    assert "Ada's wound threshold to 5." in fight.text()
    assert fight.refused("Ada set wound_threshold 0").startswith("wound threshold: 0")


def morph(name, **changes):
    return {"morph": name, "durability": None} | changes


@pytest.mark.parametrize(
    ("sheet", "speed", "durability"),
    [
        (morph("Fury", implants=["Neurachem 1"]), 2, 50),
        (morph("Fury", implants=["Neurachem (Level 1)", "neurachem"]), 2, 50),
        (morph("Fury", implants=["Neurachem 2"]), 3, 50),
        (morph("Fury", implants=["Reflex Boosters"]), 3, 50),
        (morph("Fury", implants=["Neurachem 1"], speed=1), 2, 50),
        (morph("Fury", implants=["Neurachem 1"], speed=2, body="biomorph", durability=50), 2, 50),
        (morph("Reaper", implants=["Reflex Boosters", "Structural Enhancement"]), 2, 60),
        (morph("Splicer", implants=["Neurachem 1"]), 2, 30),
    ],
)
def test_a_built_in_implant_counts_once_and_still_does_after_another_change(
    sheet, speed, durability
):
    fight = unstarted(sheet)
    for ada in (fight["Ada"], fight.play("Ada set fray 50")["Ada"]):
        assert (ada.speed, ada.durability) == (speed, durability)


def test_built_in_armor_and_boosts_count_once_however_often_they_are_listed():
    weave = [{"name": "light bioweave armor"}, "Light bioweave"]
    ghost = morph("Ghost", implants=["adrenal boost", "Adrenal Boost"])
    fight = unstarted(morph("Fury", armor=weave), ghost).play("Bo trigger")
    assert (fight["Ada"].armor, fight["Bo"].aptitudes["ref"]) == ({"energy": 2, "kinetic": 3}, 25)


@pytest.mark.parametrize("name", ["Fury", "Synth", "Novacrab", "Ghost", "Reaper", "Splicer"])
@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("armor", "heavy body armor"),
        ("armor", "none"),
        ("armor", "10/10"),
        ("armor", None),
        ("speed", None),
        ("durability", None),
        ("weapons", "knife"),
        ("implants", "Neurachem 1"),
    ],
)
@pytest.mark.slow
def test_set_gives_what_the_same_words_give_on_a_sheet(name, key, value):
    other = {"armor": "Armor vest", "speed": 4, "durability": 7}.get(key)
    fight = unstarted(morph(name, **({key: other} if other else {})), morph(name, **{key: value}))
    fight.play(f"Ada set {key} {value or 'default'}")
    ada, bo = fight["Ada"], fight["Bo"]
    assert (shown(ada), ada.weapons) == (shown(bo), bo.weapons)
    assert ada.raw.card.spec.get("implants") == bo.raw.card.spec.get("implants")


@pytest.mark.parametrize("name", ["Synth", "synthmorph"])
def test_setting_the_morph_sets_the_kind_of_body_and_says_what_stays(name):
    fight = unstarted(morph("Splicer")).play(f"Ada set morph {name}")
    assert (fight["Ada"].durability, fight["Ada"].death_rating) == (30, 60)
    assert "stay as they were" in fight.text()


def test_changing_one_piece_of_armor_leaves_anothers_wear():
    fight = arena({}, {"armor": ["Armor vest", "Ablative patches"]})
    fight.play("dice attack=50 defense=98 damage=2", "Ada shoot Bo", "Bo set armor vest energy 7")
    assert fight["Bo"].armor == {"energy": 7 + 3, "kinetic": 6 + 1}


def specialist(weapon, skill, **changes):
    return arena(armed(weapon, skills={skill: 70}, **changes))


@pytest.mark.parametrize(
    ("weapon", "skill", "attack"),
    [
        ("heavy pistol", "kinetic weapons (pistols)", "shoot"),
        ("heavy pistol", "Kinetic: Pistols", "shoot"),
        ({"name": "Bertha", "like": "heavy pistol"}, "kinetic weapons (pistols)", "shoot"),
        ("submachine gun", "kinetic weapons (pistols, SMGs)", "shoot"),
        ("automatic rifle", "kinetic weapons (assault rifles)", "shoot"),
        ("rail sniper rifle", "kinetic weapons (railguns)", "shoot"),
        ("wasp knife", "blades (knives)", "strike"),
        ("cyberclaws", "unarmed combat (implant weaponry)", "strike"),
    ],
)
def test_a_specialization_applies_to_the_weapons_that_it_names(weapon, skill, attack):
    fight = specialist(weapon, skill).play("set distance 5")
    assert missing(fight, f"Ada {attack} Bo" + " once" * (attack == "shoot")) == 70
    assert "no attack or defense" not in fight.text()


def test_a_specialization_that_nothing_uses_is_told_to_the_referee_alone():
    fight = specialist("sniper rifle", "kinetic weapons (pistols)")
    assert missing(fight, "Ada shoot Bo once") == 60
    assert "when Kinetic Weapons (Pistols) 70 applies" in fight.text()
    assert "Pistols" not in fight.text(fight.seat("Bo"))
    assert "Not applied" in dict(fight.fight.game.workings(fight.fight.state, fight["Ada"].raw))
    assert "when Fray (Blades) 55 applies" in fight.play("Ada set skill fray (blades) 55").text()


def test_a_specialization_follows_its_skill_and_can_be_taken_away():
    fight = specialist("heavy pistol", "kinetic weapons (pistols)", drugs=["Phlo"])
    assert fight.play("Ada set kinetic weapons 80")["Ada"].raw.sheet.weapons[0].skill.total == 90
    fight.play("Ada set kinetic weapons (pistols) default")
    assert fight["Ada"].raw.sheet.weapons[0].skill.total == 80
