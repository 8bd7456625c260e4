"""What the table's screens offer, ask and show."""

import re

import pytest

from rollunder.fight import view
from rollunder.fight.saving.store import Store
from rollunder.web.server.keys import REFEREE, TV, seat_of
from tests.web.playing import LASER, RIFLE, agent, skirmish, trooper
from tests.web.tapping import Viewer, begin, marked, quiet_host, text_of, walk, within_reach

GAMES = pytest.mark.parametrize("fighter", [agent, trooper])
ADA = seat_of("Ada")
host = pytest.fixture(quiet_host)


def trio(fighter=agent, **ada):
    return skirmish([fighter("Ada", **ada), fighter("Bo", 1)], [fighter("Rex", 2)])


def aiming(host, holder=REFEREE):
    viewer = Viewer(host, holder)
    viewer.press("Target Rex" if holder == REFEREE else "Rex")
    return viewer


def story(fight):
    return " ".join(entry["text"] for entry in view.view(fight)["log"])


@pytest.mark.parametrize(("weapon", "offered"), [("laser pulser", False), (LASER, True)])
def test_concentrating_is_offered_only_where_the_rules_allow_it(host, weapon, offered):
    begin(host, trio(weapons=[weapon]) | {"rules": "book"}, "start")
    assert ("concentrate" in aiming(host).buttons()) == offered


@pytest.mark.parametrize("holder", [REFEREE, ADA])
def test_a_habit_of_aiming_gives_way_after_a_move_and_returns_next_turn(host, holder):
    fight = begin(host, trio(), "start")
    viewer = aiming(host, holder)
    viewer.press("aim")
    assert "aim +10" in viewer.text()
    fight.act("Ada move 2")
    assert "aim +10" not in viewer.text()
    assert "aim" not in viewer.buttons()
    viewer.press("Fire at Rex")
    assert viewer.refusals() == []
    assert "Ada fires" in story(fight)
    fight.act("Bo pass")
    fight.act("Rex pass")
    assert "aim +10" in viewer.text()


def test_the_referee_can_still_overrule_a_rule_by_choosing_to(host):
    fight = begin(host, trio(), "start", "Ada move 2")
    referee = aiming(host)
    referee.press("More options", "aim")
    assert "Fire at Rex" not in referee.buttons()
    assert "quick action" in referee.text()
    referee.press("Allow anyway")
    assert "allows it anyway" in story(fight)
    assert "aim +10" in story(fight)


def test_a_player_is_told_why_not_and_cannot_overrule(host):
    begin(host, trio(weapons=[RIFLE]), "start", "Ada set ammo rifle 0")
    phone = aiming(host, ADA)
    assert "0 rounds left" in phone.text()
    assert not {"Fire at Rex", "Allow anyway"} & phone.buttons().keys()


def test_a_form_objects_to_a_choice_before_it_is_sent(host):
    begin(host, trio(), "start", "Bo burn")
    phone = Viewer(host, ADA)
    phone.press("More actions…", "Put out a fire…")
    (whom,) = (node for node in walk(within_reach(phone.look())) if node[0] == "select")
    assert whom[1]["shown"] == "Bo"
    phone.use(whom[1]["act"], value="Rex")
    assert "Rex is not on fire." in phone.text()
    assert [node[1].get("disabled") for node in marked(phone.look(), "primary")] == [True]


@GAMES
@pytest.mark.parametrize(("word", "status"), [("Flee", "fled"), ("Surrender", "surrendered")])
def test_leaving_the_fight_asks_first_and_is_kept_apart_from_pass(host, fighter, word, status):
    fight = begin(host, trio(fighter), "start")
    phone = Viewer(host, ADA)
    phone.press("More actions…")
    (row,) = (g for g in marked(within_reach(phone.look()), "group") if word in text_of(g))
    assert "Pass" not in text_of(row)
    phone.press(f"{word}…", "No, go back")
    assert view.view(fight)["fighters"]["Ada"]["status"] == "up"
    phone.press("More actions…", f"{word}…", word)
    assert view.view(fight)["fighters"]["Ada"]["status"] == status


@pytest.mark.parametrize(
    "label", ["End the fight", "Tactics play it out", "Tactics play this round"]
)
def test_what_takes_the_fight_out_of_the_players_hands_asks_first(host, label):
    fight = begin(host, trio(), "start")
    referee = Viewer(host, REFEREE)
    referee.press("Fight…", f"{label}…")
    assert fight.history.head == 1
    referee.press(label)
    assert fight.history.head == 2


def grenadiers(fighter):
    grenade = "frag grenade" if fighter is agent else "fragmentation grenade"
    party = [
        fighter("Ada", at=[0, 0], weapons=[grenade]),
        fighter("Bo", 1, at=[29, 0]),
        fighter("Cy", 2, at=[0, 40]),
    ]
    encounter = skirmish(party, [fighter("Rex", 3, at=[31, 0])])
    allies = [fighter("Guide", 4, at=[30, 1]), fighter("Spy", 5, at=[30, -1], hidden=True)]
    encounter["sides"]["Party"] += allies
    return encounter


@GAMES
@pytest.mark.parametrize(
    ("holder", "friends"), [(ADA, {"Bo", "Guide"}), (REFEREE, {"Bo", "Guide", "Spy"})]
)
def test_a_throw_at_a_spot_names_the_friends_whom_the_viewer_can_see_in_the_blast(
    host, fighter, holder, friends
):
    begin(host, grenadiers(fighter), "start")
    viewer = Viewer(host, holder)
    if holder == REFEREE and fighter is trooper:  # the slowest declares first
        viewer.press("Orders for Ada: Not declared")
    viewer.click_the_map("30,0")
    (warning,) = marked(viewer.look(), "warning")
    assert set(re.findall("Ada|Bo|Cy|Rex|Guide|Spy", text_of(warning))) == friends


@GAMES
def test_the_map_marks_where_a_blast_landed_until_the_next_round_is_over(host, fighter):
    fight = begin(host, grenadiers(fighter), "start", "dice attack=1")
    fight.act("Ada throw at 0,-25 +90 anyway")
    if fighter is trooper:
        fight.act("go")

    def marks():
        return [text_of(node[2][0]) for node in marked(Viewer(host, TV).look(), "landed")]

    assert marks() == ["A blast went off at 0,-25"]
    while fight.state.round < 3:
        fight.act("round" if fighter is trooper else "pass")
        if fighter is trooper:
            fight.act("go")
    assert marks() == []


@GAMES
def test_an_open_dialog_never_hides_a_request_for_dice(host, fighter):
    fight = begin(host, trio(fighter, dice="real"))
    phone, referee = Viewer(host, ADA), Viewer(host, REFEREE)
    phone.press("More actions…")
    referee.press("Bo: sheet and actions")
    fight.act("start")
    assert "Roll the rest" in phone.buttons()
    assert "Waiting:  Ada rolls" in referee.text()
    assert referee.buttons().keys() == {"Close", "Go to the dice"}
    referee.press("Go to the dice")
    assert "Roll the rest" in referee.buttons()


@GAMES
def test_the_fallen_are_offered_no_actions(host, fighter):
    fight = begin(host, trio(fighter), "start")
    phone, referee = aiming(host, ADA), Viewer(host, REFEREE)
    fight.act("Ada damage 500")
    assert "Ada is dead" in phone.text()
    assert phone.buttons().keys() == {"Dice…", "Act", "Fight", "Sheet", "Log"}
    referee.press("Ada: sheet and actions", "All actions…")
    assert "Heal…" in referee.buttons()
    assert not {"Pass", "Flee…", "Move…", "Take cover…"} & referee.buttons().keys()


def long_fight(host, rounds):
    fight = begin(host, skirmish([agent("Ada")], [agent("Rex", 1)]), "Ada damage 1", "start")
    for _ in range(2 * rounds):
        fight.act("pass")
    return fight


def lines_of(tree):
    return [text_of(node) for box in marked(tree, "lines") for node in walk(box) if node[0] == "p"]


@pytest.mark.parametrize("holder", [REFEREE, ADA])
@pytest.mark.slow
def test_the_log_can_be_read_from_its_first_line_to_its_last(host, holder):
    fight = long_fight(host, 40)
    viewer = Viewer(host, holder)
    viewer.press(*["Log"] * (holder == ADA), "Earlier…", "First")
    read = lines_of(within_reach(viewer.look()))
    while "Later" in viewer.buttons():
        viewer.press("Later")
        read += lines_of(within_reach(viewer.look()))
    whole = view.view(fight, host.seat(holder))["log"]
    assert len(whole) > 100
    assert read == [entry["text"] for entry in whole if entry["kind"] != "round"]


@pytest.mark.slow
def test_an_early_round_of_a_long_fight_is_found_without_reading_the_rest(host, monkeypatch):
    fight = long_fight(host, 400)
    referee, steps, events = Viewer(host, REFEREE), [], Store.events
    referee.press("Earlier…")

    def counted(store, first, last):
        steps.extend(range(first, last + 1))
        return events(store, first, last)

    monkeypatch.setattr(Store, "events", counted)
    referee.use({"pick": {"position": "100"}})
    referee.look()
    assert 0 < len(steps) < fight.history.head / 4


@GAMES
def test_the_log_leads_with_what_happened_and_folds_the_workings_under_it(host, fighter):
    fight = begin(host, trio(fighter), "start", "dice attack=1 damage=9")
    fight.act("Ada shoot Rex with rifle once" if fighter is agent else "Ada shoot Rex single")
    if fighter is trooper:
        fight.act("go")
    referee = Viewer(host, REFEREE)
    folds = [node for node in walk(referee.look()) if node[0] == "details"]
    (shot,) = (fold for fold in folds if "Ada needs" in text_of(fold))
    assert "Rex" in text_of(shot[2][0])
    assert "needs" not in text_of(shot[2][0])
    assert not shot[1]["open"]
    referee.press("Show all workings")
    assert all(node[1]["open"] for node in walk(referee.look()) if node[0] == "details")
    assert "[Stand-in" not in referee.text()


def test_damage_is_the_news_and_the_sum_against_armor_is_folded_under_it(host):
    begin(
        host, trio(), "start", "dice attack=61 defense=98 damage=2", "Ada shoot Rex with rifle once"
    )
    folds = (node for node in walk(Viewer(host, REFEREE).look()) if node[0] == "details")
    summary, first, *_ = map(text_of, next(f for f in folds if "DV 8" in text_of(f))[2])
    assert summary.startswith("Rex takes 8 damage")
    assert first.startswith("Rex is hit for DV 8")


def test_a_miss_is_one_short_line_with_its_reasons_a_tap_away(host):
    begin(host, trio(), "start", "dice attack=80", "Ada shoot Rex with rifle once")
    folds = (node for node in walk(Viewer(host, REFEREE).look()) if node[0] == "details")
    summary, workings = map(text_of, next(f for f in folds if "Ada needs" in text_of(f))[2])
    assert summary == "Ada’s attack: a miss by 15."
    assert workings.startswith("Ada needs 65 (Kinetic Weapons 65) and rolls 80")


def test_undo_names_what_it_reverses_as_the_log_does(host):
    begin(host, trio(), "start", "Ada shoot Rex with rifle burst once")
    undo = Viewer(host, REFEREE).buttons()["Undo"]
    assert text_of(undo) == "Undo Ada fires a burst at Rex with the rifle"


def test_an_offer_in_the_dice_form_names_its_shot_and_the_number_that_it_would_leave(host):
    scene = skirmish([agent("Ada", moxie=2)], [agent("Rex", 1)])
    begin(host, scene, "start", "Ada effect dazed -20", "Ada set dice real")
    phone = Viewer(host, seat_of("Ada"))
    phone.use({"say": ["Ada shoot Rex with rifle semi"]})
    offer = "shot 2, at Rex: spend Moxie to ignore the modifiers? It would need 65 or under."
    assert offer in phone.text()
    assert "needs 45 or under" in phone.text()
