"""Resleeving a split sheet, owned morphs, splitting, and the healing of stress."""

import pytest

from rollunder.analysis.odds import odds_of
from rollunder.analysis.simulate import simulate
from rollunder.core.errors import Invalid
from rollunder.encounters.load import parse_encounter
from rollunder.encounters.party import with_party
from rollunder.fight.fight import Fight
from tests.games.eclipse_phase.test_ego_and_morph import EGO, aptitudes, with_ada
from tests.support import Table, encounter

CALM = "alienation=10"
TOTALS = {
    "ego": None,
    "aptitudes": {"coo": 20, "ref": 20, "som": 30, "wil": 20},
    "skills": {"fray": 55, "blades": 60},
}
SPARE = {"name": "Tank", "morph": "Synth", "damage": 7, "weapons": ["knife"], "traits": ["Tough"]}


def next_fight(fight):
    """Through the text of the party's file."""
    party = parse_encounter(fight.fight.party().as_yaml(), "party.yaml")
    foes = encounter({"system": "eclipse-phase", "sides": {"Foes": [{"stock": "Soldier"}]}})
    after = Table(Fight.begin(with_party(foes, party), 1))
    after.fight.manner = fight.fight.manner
    return after


def target(fight, name):
    return fight.rolls(name)[-1]["target"]


def hampers(ada):
    return [modifier for _, modifier, _ in ada.raw.named_modifiers()]


def weapons(fight):
    return [weapon["name"].lower() for weapon in fight["Ada"].weapons][:-1]


def test_resleeving_works_everything_out_again():
    fight = with_ada(implants=["Muscle Augmentation"], traits=["Tough"], initiative=75)
    fight.play("Ada resleeve Splicer choosing WIL untested")
    assert aptitudes(fight, "coo ref som wil") == [15, 15, 20, 20]
    ada = fight["Ada"]
    assert (ada.skills["fray"], ada.durability, ada.initiative_stat) == (50, 30, 65)
    assert fight.rolls() == []


def test_a_free_bonus_is_asked_for_and_can_be_moved():
    fight = with_ada().play("Ada resleeve Exalt untested")
    assert "Exalt's +5 to 3 aptitudes of the player's choice is not yet counted" in fight.text()
    fight.play("Ada assign REF and SOM", "Ada assign REF WIL COO")
    assert aptitudes(fight, "cog coo ref som wil") == [20, 20, 20, 20, 20]
    assert "fixed bonus to COG" in fight.refused("Ada assign COG")
    assert "chosen twice" in fight.refused("Ada assign REF REF")
    assert "leaves 3 aptitudes" in fight.refused("Ada assign REF WIL COO SOM")


@pytest.mark.parametrize(
    ("morph", "integration", "alienation"),
    [
        ("Menton", 60, 60),
        ("Fury", 60, 45),
        ("Synth", 50, 35),
        ("Swarmanoid", 20, 5),
        ("Neo-avian", 30, 30),
        ("Fury clone fork first time +5", 75, 40),
    ],
)
def test_integration_is_the_egos_som_and_alienation_is_int(morph, integration, alienation):
    fight = with_ada().play("dice integration=1 alienation=1", f"Ada resleeve {morph}")
    assert (target(fight, "integration"), target(fight, "alienation")) == (integration, alienation)


def test_traits_count_and_an_infomorph_tests_only_alienation():
    fight = with_ada(traits=["Adaptability 2", "Morphing Disorder"])
    fight.play("dice alienation=1", "Ada resleeve Infomorph")
    assert ([roll["name"] for roll in fight.rolls()], target(fight, "alienation")) == (
        ["alienation"],
        35,
    )


@pytest.mark.parametrize(
    ("roll", "modifier", "mental", "days"),
    [(50, -10, 0, 1), (69, -10, 0, 2), (89, -10, 0, 4), (90, -10, -10, 5), (99, -30, 0, None)],
)
def test_integration_hampers_for_its_days_even_in_the_next_fight(roll, modifier, mental, days):
    fight = with_ada().play("Ada set skill perception 50")
    fight = next_fight(fight.play(f"dice integration={roll} {CALM}", "Ada resleeve Flat"))

    def penalties():
        fight.play("dice test=1,1", "Ada test fray free", "Ada test perception free")
        return [roll["target"] - 50 for roll in fight.rolls("test")[-2:]]

    fight.play(f"rest {(days or 100) * 24 - 1} hours")
    assert penalties() == [modifier, mental]
    fight.play("rest 1 hour")
    assert penalties() == ([0, 0] if days else [modifier, 0])
    assert hampers(fight.play("Ada resleeve Flat untested")["Ada"]) == []


@pytest.mark.parametrize(("roll", "moxie"), [(30, 0), (55, 1)])
def test_an_excellent_integration_costs_nothing_and_a_critical_one_gives_moxie(roll, moxie):
    fight = with_ada().play(f"dice integration={roll} {CALM}", "Ada resleeve Flat")
    ada = next_fight(fight)["Ada"]
    assert (hampers(ada), ada.moxie) == ([], moxie)


@pytest.mark.parametrize(
    ("dice", "stress"),
    [("40", 5), ("54", 5), ("76", 8), ("99 trauma=1", 15), ("22 healing=5", 2)],
)
def test_alienation_gives_or_heals_stress(dice, stress):
    fight = with_ada(stress=5).play(f"dice integration=30 alienation={dice}", "Ada resleeve Flat")
    assert fight["Ada"].stress == stress


def test_a_sheet_of_totals_keeps_them_and_is_offered_a_split_by_its_old_morph():
    fight = with_ada(**TOTALS).play("Ada resleeve Fury", "Ada resleeve Splicer")
    assert (aptitudes(fight), fight.rolls()) == ([20, 20, 30], [])
    assert "stay as in the Olympian" in fight.text() and "'Ada split'" in fight.text()
    assert "Say 'split' first" in fight.refused("Ada resleeve Fury choosing WIL")
    fight = next_fight(fight).play("Ada split choosing WIL")
    assert aptitudes(fight, "coo ref som wil") == [15, 15, 20, 15]
    assert fight["Ada"].skills == {"fray": 50, "blades": 50}


@pytest.mark.parametrize(
    "sheet",
    [
        {},
        {"morph": "Reaper"},
        {"morph": "Reaper", "implants": ["Reflex Boosters"]},
        {"morph": "Octomorph", "skills": {"swimming": 70}},
        {"morph": "Flat"},
        {"morph": "biomorph", "durability": 30},
        {"morph": "Fury", "aptitudes": {"som": 5}},
        {"implants": [{"name": "Reflex Boosters", "included": True}, "Hardened Skeleton"]},
    ],
)
def test_splitting_changes_no_total(sheet):
    def totals():
        ada = fight["Ada"]
        return ada.aptitudes, ada.skills, ada.speed, ada.durability, ada.initiative_stat

    fight = with_ada(**TOTALS | sheet)
    before = totals()
    fight.play("Ada split")
    assert totals() == before and fight["Ada"].ego


def test_after_a_split_the_free_bonus_is_taken_out_of_the_ego_not_added_again():
    fight = with_ada(**TOTALS).play("Ada split", "Ada assign INT", "Ada assign WIL")
    assert aptitudes(fight, "int wil") == [15, 20]
    assert aptitudes(fight.play("Ada resleeve Flat untested"), "int wil") == [15, 15]


def test_each_owned_morph_keeps_its_own_implants_damage_and_gear():
    own = {"weapons": ["heavy pistol"], "implants": ["Neurachem"], "gear": ["rope"], "damage": 3}
    fight = with_ada(morphs=[SPARE], **own).play("Ada set ammo 2", "Ada resleeve tank untested")
    fight = next_fight(fight)
    ada = fight["Ada"]
    assert (ada.morph, ada.damage, ada.speed, ada.durability) == ("Synth", 7, 1, 45)
    assert (weapons(fight), ada.morphs, aptitudes(fight)) == (["knife"], ["Olympian"], [15, 15, 25])
    ada = fight.play("Ada resleeve Olympian untested")["Ada"]
    assert (ada.damage, ada.speed, ada.durability, ada.morphs) == (3, 2, 40, ["Tank"])
    assert (list(ada.ammo.values()), ada.raw.card.spec["gear"]) == ([2], {"rope": 1})


def test_a_new_morph_takes_the_gear_and_the_old_one_is_kept_only_if_asked():
    fight = with_ada(weapons=["knife"], armor=["Armor vest"], damage=4)
    fight.play("Ada resleeve Fury keeping untested", "Ada resleeve Case untested")
    assert (weapons(fight), fight["Ada"].morphs) == (["knife"], ["Olympian"])
    ada = fight.play("Ada resleeve Olympian untested")["Ada"]
    assert (weapons(fight), ada.damage, ada.armor["kinetic"]) == ([], 4, 0)


def test_one_of_the_dead_is_resleeved_with_her_gear_and_the_corpse_is_not_kept():
    fight = with_ada(morphs=[SPARE], weapons=["knife"]).play("Ada set damage 70")
    fight = next_fight(fight)
    assert fight["Ada"].status == "dead"
    assert "cannot be kept" in fight.refused("Ada resleeve Fury keeping")
    ada = next_fight(fight.play(f"dice integration=50 {CALM}", "Ada resleeve Tank"))["Ada"]
    assert (ada.status, ada.morphs, hampers(ada)) == ("up", [], [-10])
    assert weapons(fight) == ["knife", "knife 2"]


def test_each_calm_month_a_will_test_heals_stress_and_only_then_a_trauma():
    fight = next_fight(with_ada(stress=8, traumas=1).play("rest 29 days"))
    fight.play("dice recovery=1 healing=5", "rest 1 day")
    assert (fight["Ada"].stress, target(fight, "recovery")) == (3, 35)
    fight.play("dice recovery=90,1,1 healing=9", "rest 90 days")
    assert (fight["Ada"].stress, fight["Ada"].traumas) == (0, 0)


def test_new_stress_starts_the_month_again():
    fight = with_ada(stress=3).play("rest 29 days", "Ada stress 1", "rest 29 days")
    assert (fight["Ada"].stress, fight.rolls("recovery")) == (4, [])


def test_psychotherapy_takes_an_hour_a_point_and_then_eight_for_a_trauma():
    fight = with_ada(stress=5, traumas=2)
    assert "needs someone else" in fight.refused("Bo therapy Ada")
    fight.play('Bo set skill "medicine: psychiatry" 50')
    fight.play("dice psychotherapy=50,51", "Bo therapy Ada for 2 hours", "Bo therapy Ada")
    assert (fight["Ada"].stress, fight["Ada"].traumas) == (3, 2)
    fight.play("dice psychotherapy=60,80", "Ada therapy skill 60", "Bo therapy on Ada +30")
    assert (fight["Ada"].stress, fight["Ada"].traumas) == (0, 1)
    hours = [event["amount"] for _, event in fight.fight.events() if event["kind"] == "rest"]
    assert hours == [2, 3, 3, 8]


def test_a_resleeve_keeps_the_egos_stress_and_is_undone_whole():
    fight = with_ada(stress=4, ego=EGO).play(f"dice integration=50 {CALM}", "Ada resleeve Fury")
    assert fight["Ada"].stress == 4
    assert (fight.play("undo")["Ada"].morph, hampers(fight["Ada"])) == ("Olympian", [])


def test_odds_and_simulation_use_the_new_body_and_its_integration():
    def figures(fight):
        state, action = fight.fight.read("Ada shoot Bo semi")
        odds = odds_of(fight.fight.game, state, action).as_json()["targets"]["Bo"]["damage"]
        played = simulate(fight.fight.snapshot(), 10, seed=1).as_json()
        return odds, played["mean_rounds"]

    armed = {"weapons": ["heavy pistol"]}
    moved = with_ada(**armed).play(f"dice integration=50 {CALM}", "Ada resleeve Flat")
    assert figures(moved) != figures(with_ada(morph="Flat", **armed))
    moved.play("Ada effect integration off")
    assert figures(moved) == figures(with_ada(morph="Flat", **armed)) != figures(with_ada(**armed))


@pytest.mark.parametrize(
    "sheet",
    [
        {"morphs": ["Case"] * 21},
        {"morphs": [{"morph": "Case", "morphs": ["Case"]}]},
        {"morphs": [{"morph": "Case", "weapons": ["knife"] * 51}]},
        {"morphs": [{"morph": "Case", "gear": [f"thing {n}a" for n in range(201)]}]},
        {"ego": {"skills": {f"art: {n}": 1 for n in range(501)}}},
        {"morph_skills": {f"art: {n}": 1 for n in range(51)}},
        {"morph_bonus": {"som": 100_001}},
        {"free_bonus": {"choices": 8}},
    ],
    ids=lambda sheet: str(sheet)[:40],
)
def test_the_lists_and_figures_of_a_split_sheet_are_bounded(sheet):
    with pytest.raises(Invalid, match=r"limit|at most|or less|belongs to the character"):
        with_ada(**sheet)


def test_a_reapers_boosters_cannot_be_discarded():
    fight = with_ada(morph="Reaper", implants=["Muscle Augmentation"])
    assert "part of Ada's body" in fight.refused("Ada discard implant Reflex Boosters")
    fight.play("Ada discard implant Muscle Augmentation")
    assert (aptitudes(fight, "ref som"), fight["Ada"].speed) == ([35, 30], 2)
