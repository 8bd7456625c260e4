"""Each typed die lands on the roll for which it was typed."""

from contextlib import closing
from dataclasses import replace

import pytest

from rollunder.cli.reporting import Screen
from rollunder.core.errors import Illegal, Malformed
from rollunder.fight.fight import Fight
from rollunder.fight.sender import Sender, Stale
from rollunder.web.table import rolling
from tests.fight.real_dice import Page, rolled
from tests.games.battlelords import kit
from tests.games.eclipse_phase.arena import LASER, arena, armed
from tests.support import Table, everything

BURSTS = "Ada shoot Bo burst"
FIRST_HIT = {"attack/shot 1": 5, "defense/shot 1": 90, "damage/shot 1": 12}
TWO_HITS = FIRST_HIT | {"attack/shot 2": 6, "defense/shot 2": 91, "damage/shot 2": 8}
SECOND_SHOT = [("attack", 6), ("defense", 91), ("damage", 8)]
PLAYER = {"player": True}
AUTOMATIC = {"automatic": True, "tactics": {"order": "shoot semi"}}


def test_a_row_says_whose_roll_it_is_at_whom_and_for_which_shot():
    rows = Page(arena()).say(BURSTS).dice.rows
    assert {label: row.need.target for label, row in rows.items()} == {
        "Ada: attack, phase 1, shot 1, at Bo": 60,
        "Bo: defense, phase 1, shot 1, from Ada": 20,
        "Ada: damage, phase 1, shot 1, at Bo": None,
        "Ada: attack, phase 1, shot 2, at Bo": 60,
        "Bo: defense, phase 1, shot 2, from Ada": 20,
        "Ada: damage, phase 1, shot 2, at Bo": None,
    }


def test_a_hit_corrected_to_a_miss_leaves_the_next_shot_its_dice_and_says_what_is_unused():
    fight = arena()
    page = Page(fight).say(BURSTS).fill(TWO_HITS).correct("attack/shot 1", 70)
    assert rolled(fight) == [("attack", 70), *SECOND_SHOT]
    assert "did not come up: Ada's damage 12 (phase 1, shot 1, at Bo)." in fight.text()
    assert "Ada: damage, phase 1, shot 1, at Bo = 12" in page.dice.unused


def test_a_correction_that_is_put_back_gives_the_first_result():
    fight = arena()
    page = Page(fight).say(BURSTS).fill(TWO_HITS)
    first = everything(fight.fight), fight.text()
    page.correct("attack/shot 1", 70).correct("attack/shot 1", 5)
    assert (everything(fight.fight), fight.text()) == first


def test_a_miss_corrected_to_a_hit_asks_for_its_own_dice():
    fight = arena().play("dice attack=70,6 defense=91 damage=8", BURSTS)
    page = Page(fight).correct("attack/shot 1", 5)
    assert list(page.typed_ahead().values()) == ["6", "91", "8"]
    page.fill({"defense/shot 1": 90, "damage/shot 1": 12})
    assert rolled(fight) == [("attack", 5), ("defense", 90), ("damage", 12), *SECOND_SHOT]


def test_a_correction_that_raises_a_question_keeps_the_later_dice():
    fight = arena(armed(LASER))
    page = Page(fight).say("Ada shoot Bo semi").fill(TWO_HITS | {"attack/shot 1": 70})
    page.correct("attack/shot 1", 5).choose("no")
    assert rolled(fight) == [("attack", 5), ("defense", 90), ("damage", 12), *SECOND_SHOT]


def test_values_typed_ahead_outlast_a_restart(tmp_path):
    fight = arena()
    Page(fight).say(BURSTS).fill({"attack/shot 1": 5, "damage/shot 2": 8})
    fight.fight.save_as(tmp_path / "a.fight")
    fight.fight.close()
    with closing(Fight.open(tmp_path / "a.fight")) as opened:
        assert Page(Table(opened)).typed_ahead() == {"Ada: damage, phase 1, shot 2, at Bo": "8"}


def test_a_value_typed_ahead_can_be_taken_back():
    page = Page(arena()).say(BURSTS).fill({"damage/shot 2": 8})
    assert page.fill({"damage/shot 2": ""}).typed_ahead() == {}


def test_a_players_values_wait_for_the_referees_roll():
    fight = arena(PLAYER)
    own = {words: value for words, value in TWO_HITS.items() if "defense" not in words}
    Page(fight, "Ada").say(BURSTS).fill(own | {"attack/shot 1": 50})
    Page(fight).fill({"defense/shot 1": 1, "defense/shot 2": 91})
    assert rolled(fight) == [("attack", 50), ("defense", 1), *SECOND_SHOT]
    assert "Ada's damage 12" in fight.text(fight.seat("Ada"))
    assert "Not used" not in fight.text([])


def test_rolling_the_rest_holds_after_anothers_roll():
    fight = arena(PLAYER)
    Page(fight, "Ada").say(BURSTS).fill({"attack/shot 1": 5, "attack/shot 2": 99}, rest=True)
    Page(fight).fill({"defense/shot 1": 90})
    assert [roll["typed"] for roll in fight.rolls("damage")] == [False]


def test_a_spread_that_misses_its_first_target_gives_the_second_its_own_damage():
    fight = arena({}, {}, {})
    dice = {"attack": 50, "Bo: defense": 1, "Cy: defense": 90, "damage/Bo": 12, "damage/Cy": 3}
    Page(fight).say("Ada shoot Bo and Cy burst once").fill(dice)
    assert rolled(fight) == [("attack", 50), ("defense", 1), ("defense", 90), ("damage", 3)]


def test_one_bad_value_refuses_the_form_and_names_its_row():
    page = Page(arena()).say(BURSTS)
    with pytest.raises(Malformed, match=r"not 31\. \(Ada: damage, phase 1, shot 2"):
        page.fill(TWO_HITS | {"damage/shot 2": 31})
    assert page.table.fight.pending.throws == []


def test_a_value_for_a_row_that_is_gone_is_refused():
    page = Page(arena()).say(BURSTS)
    with pytest.raises(Stale, match="not used"):
        rolling.use_form(page.table.fight, {"Ada: initiative": "5"}, True, page.sender)


def test_an_answer_by_name_that_is_not_needed_is_reported():
    fight = arena()
    fight.fight.act("Ada shoot Bo burst once")
    fight.fight.act("dice attack=70 damage=12")
    assert fight.text().endswith("did not come up: damage=12.")


def two_bursts():
    fight = kit.started(kit.who("Al", kit.gun()), kit.who("Oz", kit.gun()))
    return fight.play("Oz shoot Al burst", "Al shoot Oz burst")


def test_a_second_round_that_lands_is_asked_for_and_shifts_nothing():
    fight = two_bursts()
    page = Page(fight).say("go")
    misses = {label: 90 for label in page.dice.rows if ": attack" in label}
    first, other = "Al: {}, segment 1", "Oz: {}, segment 1"
    page.fill(
        misses
        | {first.format(name): n for name, n in {"attack": 5, "hits": 2, "damage": 1}.items()}
        | {other.format(name): n for name, n in {"attack": 30, "hits": 1, "damage": 6}.items()}
    )
    assert next(iter(page.dice.rows)) == "Al: damage, segment 1, hit 2, at Oz"
    page.fill({"Al: damage/hit 2": 2})
    assert rolled(fight)[:7] == [
        *(("attack", 5), ("hits", 2), ("damage", 1), ("damage", 2)),
        *(("attack", 30), ("hits", 1), ("damage", 6)),
    ]


def test_a_fragments_critical_shifts_no_later_die():
    fight = kit.started(kit.who("Al", kit.grenade()), kit.who("Oz", body_points=8))
    page = Page(fight.play("Oz pass", "Al throw grenade at Oz")).say("go")
    fragments = [label for label in page.dice.rows if "fragment" in label]
    page.fill({"attack": 1} | dict.fromkeys(fragments, 1) | {fragments[0]: 4})
    assert next(iter(page.dice.rows)) == "Oz: critical, segment 1, fragment 1, from Al"
    assert page.typed_ahead() == dict.fromkeys(fragments[1:], "1")


def after_the_tactics(bo):
    fight = arena(PLAYER, bo)
    ada = Page(fight, "Ada").say("shoot Bo burst once").fill({"attack": 70})
    if not fight.fight.pending:
        Page(fight).say("auto")
    Page(fight).fill({"attack/shot 1": 58, "Ada: defense/shot 1": 1, "attack/shot 2": 95})
    return fight, ada


@pytest.mark.parametrize("bo", [AUTOMATIC, {"tactics": {"order": "shoot semi"}}])
def test_a_player_corrects_a_die_after_the_tactics_have_played_and_their_dice_stand(bo):
    fight, ada = after_the_tactics(bo)
    ada.correct("attack", 7)
    Page(fight).fill({"defense": 90, "damage": 3})
    assert rolled(fight) == [
        *(("attack", 7), ("defense", 90), ("damage", 3)),
        *(("attack", 58), ("defense", 1), ("attack", 95)),
    ]
    assert "Corrected by the player: Ada's attack 70 (phase 1, shot 1, at Bo) is now 7" in (
        fight.text()
    )


def test_the_dice_of_a_turn_that_a_correction_takes_away_are_reported():
    fight, ada = after_the_tactics(AUTOMATIC | {"durability": 10})
    ada.correct("attack", 7)
    Page(fight).fill({"defense": 90, "damage": 30})
    assert "did not come up: Ada's defense 1 " in fight.text(ada.seat)


def test_a_player_corrects_neither_anothers_die_nor_one_that_the_program_rolled():
    fight = arena(PLAYER)
    ada = Page(fight, "Ada").say("shoot Bo burst once").fill({"attack": 5}, rest=True)
    Page(fight).fill({"defense": 90})
    assert list(ada.dice.thrown) == ["Ada: attack, phase 1, shot 1, at Bo = 5"]
    for line, cause in (("damage=30", "Only the referee"), ("defense=99", "no such roll")):
        with pytest.raises(Illegal, match=cause):
            ada.say(f"correct {line}")


def test_throws_saved_without_addresses_are_resumed_and_corrected():
    fight = arena()
    Page(fight).say(BURSTS).fill(TWO_HITS | {"damage/shot 2": ""})
    history = fight.fight.history
    old = history.pending.saved()
    for need in (old["need"], *(throw["need"] for throw in old["throws"])):
        for added in ("optional", "about", "address", "number", "place", "by", "whom"):
            del need[added]
    keys = ("text", "seat", "typed", "throws", "stream", "need", "events")
    history.move(history.head, history.pending.restored({key: old[key] for key in keys}), "")
    Page(fight).say("correct attack=70").fill({"damage": 8})
    assert rolled(fight) == [("attack", 70), *SECOND_SHOT]


def test_a_repeated_request_is_queued_once():
    fight = arena().fight
    for _ in range(2):
        fight.act("dice attack=5", Sender(request="one"))
    assert fight.queue == {"attack": ["5"]}


def test_the_state_so_far_shows_a_hit_while_the_action_waits():
    fight = arena()
    Page(fight).say(BURSTS).fill(FIRST_HIT)
    running = fight.fight
    assert (running.state.fighters[1].damage, running.state_so_far.fighters[1].damage) == (0, 23)


def test_an_order_for_a_group_is_one_step_and_a_refused_line_is_left_out():
    fight = arena({}, {}, {})
    before = everything(fight.fight)
    causes = fight.fight.act_together(["Bo damage 1", "Zed damage 2", "Cy damage 3"])
    assert (fight["Bo"].damage, fight["Cy"].damage) == (1, 3)
    assert ["Zed" in cause for cause in causes] == [True]
    assert everything(fight.play("undo").fight) == before
    with pytest.raises(Illegal, match="Zed"):
        fight.fight.act_together(["Zed damage 2"])


LUCKY = PLAYER | {"moxie": 2}


def test_moxie_is_offered_beside_the_result_and_uses_the_dice_typed_for_that_shot():
    fight = arena(LUCKY)
    page = Page(fight).say(BURSTS).fill(TWO_HITS | {"attack/shot 1": 71})
    assert rolled(fight) == [("attack", 71), *SECOND_SHOT]
    Page(fight, "Ada").correct("attack/shot 1", 72)
    (name,) = (name for name, offer in page.dice.offers.items() if offer.roll.value == 72)
    rolling.correct(fight.fight, [name, "swap"], {}, page.sender)
    assert rolled(fight) == [("attack", 72), ("defense", 90), ("damage", 12), *SECOND_SHOT]
    assert fight["Ada"].moxie == 1


@pytest.mark.parametrize(("armor", "options"), [(0, []), (5, ["critical"])])
def test_a_critical_is_offered_for_a_hit_only_if_it_would_pass_armor(armor, options):
    fight = arena({"moxie": 2}, {"armor": {"energy": 0, "kinetic": armor}})
    page = Page(fight).say("Ada shoot Bo single").fill({"attack": 45, "defense": 90, "damage": 2})
    assert page.offered() == options


@pytest.mark.parametrize("at_screen", [True, False])
def test_a_test_that_has_passed_is_offered_nothing(at_screen):
    page = Page(arena(LUCKY))
    page.sender = replace(page.sender, at_screen=at_screen)
    page.say("Ada test fray").fill({"test": 21})
    assert (page.table.fight.pending, page.offered()) == (None, [])


def test_modifiers_are_ignored_before_a_real_die_and_not_after_it():
    fight = arena(LUCKY | {"wounds": 1})
    page = Page(fight, "Ada").say(BURSTS)
    assert [offer.then.target for offer in page.dice.offers.values()] == [60]
    page.take("yes").fill({"attack/shot 1": 98, "ignore": "yes", "attack/shot 2": 98})
    assert [roll["target"] for roll in fight.rolls("attack")] == [60, 60]
    Page(fight).say("undo")
    assert page.say(BURSTS).fill({"attack/shot 1": 98, "attack/shot 2": 98}).offered() == []


def test_a_bot_is_still_asked_about_moxie_and_dice_auto_declines():
    fight = arena(LUCKY)
    fight.fight.act("Ada shoot Bo single")
    fight.fight.act("dice attack=71")
    assert fight.json()["pending"]["options"] == ["no", "swap"]
    fight.fight.act("dice auto")
    assert (fight.fight.pending, fight["Ada"].moxie) == (None, 2)
    with pytest.raises(Illegal, match="Nothing is waiting"):
        fight.fight.act("dice auto")


def test_the_terminal_retells_all_that_a_correction_past_the_tactics_changed(capsys):
    fight = arena({}, {"automatic": True, "tactics": {"order": "pass"}})
    screen = Screen(fight.play("dice test=90", "Ada test fray").fight)
    fight.fight.act("correct test=8")
    screen.tell_news()
    told = capsys.readouterr().out
    assert told.startswith("Corrected: Ada test fray")
    assert "rolls 8 " in told
