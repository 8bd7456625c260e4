"""Helmets, sections, shields and what weapons do to them. Every figure here is made up."""

from collections import Counter
from contextlib import closing
from fractions import Fraction

import icepool
import pytest

from rollunder.analysis.odds import FULL, odds_of
from rollunder.core.dice import SeededDice
from rollunder.core.errors import Refusal
from rollunder.core.stream import seeded
from rollunder.encounters.load import parse_encounter
from rollunder.fight.fight import Fight
from rollunder.games.battlelords.rules import turns
from rollunder.games.battlelords.tactics.play import next_action
from tests.games.battlelords.kit import before_start, fire_blast, gun, started, sword, who
from tests.support import Table

SUIT = {"threshold": 3, "absorption": 10, "integrity": 20}
HELMET = {"threshold": 6, "absorption": 2, "integrity": 4}
LOCATED = {"rules": {"hit_locations": True}}
BLAST = [{"up_to": 1, "concussion": "3"}, {"up_to": 4, "concussion": "1"}]


def shot(weapon, bo, words="", dice="", **keys):
    """One hit for 20, unless the weapon says otherwise."""
    fight = started(who("Ada", gun(**{"damage": "20"} | weapon)), who("Bo", **bo), **keys)
    return fight.play(f"Ada shoot Bo {words}", f"dice attack=1 {dice}", "go")


def figures(threshold, absorption, integrity):
    return {"threshold": threshold, "absorption": absorption, "integrity": integrity}


def test_a_hit_to_the_head_meets_the_helmet_in_place_of_the_armor():
    for words, dice, keys in (("called head", "", {}), ("", "location=1", LOCATED)):
        bo = {"armor": SUIT, "helmet": HELMET}
        fight = shot({"integrity_reduction": 1}, bo, words, dice, **keys)
        assert (fight["Bo"].damage, fight["Bo"].armor) == (12, SUIT)
        assert fight["Bo"].helmet == figures(6, 0, 3)
        assert "Bo's helmet stops 6 by its threshold, absorbs 2 and loses 1" in fight.text()


def test_any_other_hit_leaves_the_helmet_alone():
    for dice, keys in (("", {}), ("location=2", LOCATED)):
        fight = shot({}, {"armor": SUIT, "helmet": "6/2/4"}, "", dice, **keys)
        assert (fight["Bo"].damage, fight["Bo"].helmet) == (7, HELMET)


def test_a_broken_helmet_stops_nothing():
    bo = {"armor": SUIT, "helmet": HELMET | {"integrity_lost": 4}}
    assert shot({}, bo, "called head")["Bo"].damage == 20


def test_a_section_has_its_own_figures_and_takes_the_rest_from_the_suit():
    armor = SUIT | {"sections": {"Arm": {"threshold": 1}, "leg": "2/4/1"}}
    arm, leg, chest = (
        shot({"integrity_reduction": 2}, {"armor": armor}, "", f"location={roll}", **LOCATED)["Bo"]
        for roll in (7, 9, 2)
    )
    assert (arm.damage, arm.sections["arm"], arm.armor) == (9, figures(1, 0, 18), SUIT)
    assert (leg.damage, leg.sections["leg"]) == (14, figures(2, 0, 0))
    assert (chest.damage, chest.sections["arm"]) == (7, figures(1, 10, 20))


def test_without_hit_locations_a_suit_of_sections_alone_is_met_at_the_chest():
    armor = {"sections": {"head": "1/0", "chest": "8/0"}}
    assert shot({}, {"armor": armor})["Bo"].damage == 12
    assert shot({}, {"armor": armor}, "called head")["Bo"].damage == 19


@pytest.mark.parametrize(
    ("weapon", "shield", "damage", "left"),
    [
        ({}, {"points": 50}, 0, 30),
        ({}, 5, 2, 0),
        ({}, {"points": 50, "stops": ["laser"]}, 7, 50),
        ({"kind": "laser"}, {"points": 50, "stops": ["laser"]}, 0, 30),
        ({"kind": "laser"}, {"points": 5, "stops": "all"}, 12, 0),
        ({"skips": ["shield"]}, {"points": 50}, 7, 50),
    ],
)
def test_a_shield_is_a_pool_that_the_kinds_it_stops_meet_before_armor(weapon, shield, damage, left):
    bo = shot(weapon, {"armor": SUIT, "shield": shield})["Bo"]
    assert (bo.damage, bo.shield["points"]) == (damage, left)


def test_a_shield_for_all_kinds_meets_a_matrix_too():
    ada = who("Ada", matrices=[fire_blast(damage="9")], power_points=5)
    fight = started(ada, who("Bo", shield=7)).play("Ada generate at Bo", "go")
    assert fight["Bo"].damage == 2
    assert "Bo's shield takes 7, and is down." in fight.text()


@pytest.mark.parametrize(
    ("weapon", "damage", "absorption"),
    [
        ({"skips": "threshold"}, 10, 0),
        ({"skips": ["absorption"]}, 17, 10),
        ({"skips": ["threshold", "absorption"]}, 20, 10),
        ({"kind": "laser", "skips": ["threshold"]}, 20, 10),
        ({"passes": "1/2"}, 10, 3),
        ({"passes": "1/3", "damage": "8"}, 2, 7),
        ({"passes": "1/2", "damage": "40"}, 27, 0),
    ],
)
def test_a_weapon_skips_layers_or_passes_a_share_through(weapon, damage, absorption):
    bo = shot(weapon, {"armor": SUIT, "body_points": 200})["Bo"]
    assert (bo.damage, bo.armor["absorption"]) == (damage, absorption)


def test_each_hit_lowers_the_threshold_for_good_even_one_that_it_stops():
    fight = shot({"damage": "3", "threshold_reduction": 2}, {"armor": SUIT})
    assert (fight["Bo"].damage, fight["Bo"].armor["threshold"]) == (0, 1)
    assert "loses 2 threshold for good" in fight.text()
    assert fight.play("end", "Bo repair")["Bo"].armor["threshold"] == 1


def test_a_guns_own_brackets_replace_the_tables():
    missile = gun(kind="missile", accuracy=[70, 40], range_brackets=[100, 200])
    fight = started(who("Ada", missile), who("Bo"))
    assert "out of range" in fight.refused("Ada shoot Bo range 201")
    fight.play("Ada shoot Bo range 100 then shoot Bo range 101", "dice attack=99,99", "go")
    assert [roll["target"] for roll in fight.rolls("attack")] == [70, 40]
    assert "(101 m, bracket 2)" in fight.text()


def rocket_scene(**weapon):
    ada = who("Ada", gun(**{"kind": "missile", "damage": "5", "blast": BLAST} | weapon), at=[0, 0])
    return ada, [who("Bo", at=[20, 0]), who("Cy", at=[23, 0]), who("Di", at=[25, 0])]


@pytest.mark.parametrize(("roll", "damage"), [(1, [8, 1, 0]), (99, [0, 0, 0])])
def test_a_round_with_a_blast_strikes_and_then_bursts(roll, damage):
    fight = started(*rocket_scene()).play("Ada shoot Bo", f"dice attack={roll}", "go")
    assert [fight[name].damage for name in ("Bo", "Cy", "Di")] == damage


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        ({"armor": {"sections": {"legs": "1/1"}}}, "Did you mean 'leg'"),
        ({"helmet": "thick"}, "like 3/10/20"),
        ({"shield": {"points": 5, "stops": ["lazer"]}}, "Did you mean 'laser'"),
        ({"weapons": [gun(skips=["armor"])]}, "not known"),
        ({"weapons": [gun(passes=2)]}, "limit of 1"),
        ({"weapons": [gun(range_brackets=[5, 10])]}, "more figures of accuracy"),
        ({"weapons": [sword(blast=BLAST)]}, "has no 'blast'"),
    ],
)
def test_equipment_that_makes_no_sense_is_refused(sheet, cause):
    with pytest.raises(Refusal, match=cause):
        before_start(who("Ada") | sheet, who("Bo"))


def test_encumbrance_is_added_to_initiative():
    fight = started(who("Ada", encumbrance=4, initiative_modifier=1), who("Bo"), "1,2")
    assert (fight["Ada"].initiative, fight.json()["order"]) == (6, ["Bo", "Ada"])
    assert "with +5 (+4 for encumbrance), that is 6" in fight.text()


# Between fights


def battered():
    armor = SUIT | {"sections": {"arm": "1/5/5"}}
    bo = who("Bo", armor=armor, helmet=HELMET, shield=5, player=True)
    ada = who("Ada", gun(damage="20", integrity_reduction=1, threshold_reduction=1))
    shots = "Ada shoot Bo called head then shoot Bo called arm"
    return started(ada, bo).play(shots, "dice attack=1,1", "go", "end")


def protection(fighter):
    return fighter.helmet, fighter.sections["arm"], fighter.shield["points"]


def test_wear_goes_into_the_next_fight_where_repair_and_recharge_mend_it():
    party = parse_encounter(battered().fight.party().as_yaml(), "party.yaml")
    fight = Table(Fight.begin(party, 1))
    assert protection(fight["Bo"]) == (figures(5, 0, 3), figures(0, 0, 4), 0)
    fight.play("Bo repair", "Bo recharge")
    assert protection(fight["Bo"]) == (figures(5, 2, 4), figures(0, 5, 5), 5)


def test_set_changes_one_figure_and_leaves_the_wear_on_the_others():
    fight = battered().play("Bo set notes dented", "Bo set helmet absorption 2")
    fight.play("Bo set section arm integrity 9", "Bo set shield 3")
    assert protection(fight["Bo"]) == (figures(5, 2, 3), figures(0, 0, 9), 3)
    assert fight.play("Bo set shield points 5")["Bo"].shield["points"] == 5
    fight.play("Bo set shield none", "Bo set helmet default", "Ada set helmet 1/2/3")
    assert (fight["Bo"].shield, fight["Bo"].helmet) == (None, None)
    assert fight["Ada"].helmet == figures(1, 2, 3)


def test_armor_changes_hands_as_worn_and_in_exchange_for_any_that_the_taker_wears():
    fight = battered().play("Ada set helmet 1/2/3", "Bo give helmet to Ada", "Bo give armor to Ada")
    fight.play("Bo give shield to Ada")
    assert protection(fight["Ada"]) == (figures(5, 0, 3), figures(0, 0, 4), 0)
    assert (fight["Bo"].helmet, fight["Bo"].armor) == (figures(1, 2, 3), figures(0, 0, None))


def test_one_who_is_handed_a_weapon_still_does_what_it_declared():
    ada, bo = who("Ada", sword(), gun()), who("Bo")
    fight = started([ada, bo], who("Rex")).play("Ada give sword to Bo", "Bo fight Rex")
    fight.play("dice attack=99", "go")
    assert "Bo strikes at Rex with unarmed" in fight.text()
    assert (fight["Ada"].held, fight["Bo"].held) == (None, None)


def test_bris_are_used_up_and_handed_over_whether_a_key_or_gear_counts_them():
    fight = before_start([who("Ada", gear="1 BRI"), who("Bo", bris=2)], who("Rex"))
    assert "no BRI left" in fight.play("Ada bri").refused("Ada bri")
    fight.play("Bo give 1 BRI to Ada")
    assert (fight["Ada"].bris, fight["Bo"].bris) == (1, 1)


# Odds and tactics


def odds(fight, command):
    state, action = fight.fight.read(command)
    return odds_of(fight.fight.game, state, action, FULL)


def test_the_odds_of_two_hits_through_a_shield_and_a_melting_threshold_are_icepools():
    def struck(state, roll):
        damage, shield, threshold = state
        taken = min(shield, roll)
        roll, shield = roll - taken, shield - taken
        if not roll:
            return damage, shield, threshold
        return damage + max(roll // 2, roll - threshold), shield, max(threshold - 2, 0)

    def fired(state):
        return (icepool.d100 <= 50).if_else(
            icepool.map(struck, state, icepool.d8, star=False), state
        )

    after = icepool.Die([(0, 3, 5)]).map(fired, star=False).map(fired, star=False)
    ada = who("Ada", gun(damage="1d8", passes="1/2", threshold_reduction=2), dexterity_bonus=0)
    fight = started(ada, who("Bo", shield=3, armor={"threshold": 5}))
    found = odds(fight, "Ada shoot Bo then shoot Bo")
    assert found.exact
    assert found.mean("Bo") == Fraction(after.marginals[0].mean())


def played(fight, command, runs):
    """The mean damage to each fighter, and how often each falls, over that many rounds."""
    state, action = fight.fight.read(command)
    action.apply(state)
    damage, fell = Counter(), Counter()
    for run in range(runs):
        trial = state.copy()
        trial.dice = SeededDice(seeded(run))
        turns.resolve_round(trial)
        damage.update({one.name: one.damage for one in trial.fighters})
        fell.update({one.name: one.down() for one in trial.fighters})
    return damage, fell


@pytest.mark.slow
@pytest.mark.parametrize("words", ["Bo then shoot Bo called head", "Bo and Cy auto"])
@pytest.mark.parametrize("blast", [None, [{"up_to": 2, "fragments": 1}]])
def test_exact_odds_agree_with_the_fight_as_it_is_played(words, blast):
    weapon = gun(damage="2d2", rof=3 if "auto" in words else 1, threshold_reduction=1, blast=blast)
    armor = {"threshold": 2, "sections": {"leg": "0/1"}}
    bo = who("Bo", body_points=3, shield=2, helmet="3/0", armor=armor, at=[9, 0])
    cy = who("Cy", body_points=4, shield=1, at=[9, 1])
    ada = who("Ada", weapon | {"accuracy": [90] * 8}, at=[0, 0])
    fight, runs = started(ada, [bo, cy], **LOCATED), 3000
    found = odds(fight, f"Ada shoot {words}")
    damage, fell = played(fight, f"Ada shoot {words}", runs)
    assert found.exact
    assert set(found.targets) == {name for name in damage if damage[name]}
    for name, chances in found.targets.items():
        assert damage[name] / runs == pytest.approx(float(found.mean(name)), rel=0.06)
        assert fell[name] / runs == pytest.approx(float(chances["out"]), abs=0.03)


def first_choice(ada, theirs, **keys):
    fight = started(ada, theirs, **keys)
    state = fight.fight.state
    return fight.fight.game.written(state, next_action(state, state.fighters[0]))


@pytest.mark.parametrize(
    ("bo", "other"),
    [
        ({"shield": {"points": 500, "stops": ["gun"]}}, {"kind": "laser"}),
        ({"shield": 500}, {"skips": ["shield"]}),
        ({"armor": {"threshold": 20}}, {"skips": ["threshold"]}),
        ({"armor": {"threshold": 20}}, {"passes": "1/2"}),
        ({"armor": {"threshold": 9}}, {"threshold_reduction": 4}),
    ],
)
def test_tactics_draw_the_weapon_that_gets_through(bo, other):
    ada = who("Ada", gun(damage="1d8"), gun(name="other", **other))
    assert "other" not in first_choice(ada, who("Bo"))
    assert 'draw "other"' in first_choice(ada, who("Bo", **bo))


def test_tactics_hold_a_missile_back_when_a_friend_is_near_the_burst():
    ada, theirs = rocket_scene()
    assert "shoot" in first_choice(ada, theirs[0])
    assert "shoot" not in first_choice([ada, who("Eve", at=[18, 0])], theirs[0])


@pytest.mark.parametrize(
    "sheet",
    [
        {"saves": {f"kind {n}": 1 for n in range(1001)}},
        {"armor": {"sections": {f"part {n}": 1 for n in range(51)}}},
        {"shield": {"points": 1, "stops": ["gun"] * 51}},
        {"shield": 100_001},
        {"helmet": {"threshold": 100_001}},
        {"weapons": [gun(skips=["shield"] * 51)]},
        {"weapons": [gun(range_brackets=list(range(1, 1002)))]},
        {"weapons": [gun(blast=[{"up_to": n} for n in range(1001)])]},
    ],
)
def test_equipment_is_bounded(sheet):
    with pytest.raises(Refusal, match="limit"):
        before_start(who("Ada") | sheet, who("Bo"))


@pytest.mark.parametrize("score", ["aggression", "intuition", "iq", "charisma"])
def test_each_further_score_is_tested_against(score):
    fight = before_start(who("Ada") | {score: 37}, who("Bo"))
    assert fight.play("dice test=5", f"Ada test {score}").rolls("test")[0]["target"] == 37


def test_wear_is_saved_and_undone(tmp_path):
    fight = battered()
    worn = protection(fight["Bo"])
    fight.fight.save_as(tmp_path / "a.fight")
    fight.fight.close()
    with closing(Fight.open(tmp_path / "a.fight")) as opened:
        assert protection(Table(opened)["Bo"]) == worn
        before = Table(opened).play("undo", "undo")
        assert protection(before["Bo"]) == (HELMET, figures(1, 5, 5), 5)
