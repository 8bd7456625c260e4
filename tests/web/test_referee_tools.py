"""The controls for any roll, hazards and several fighters, at the table and on a phone."""

import pytest
from playwright.sync_api import expect

from rollunder.web.server.keys import REFEREE, TV, seat_of
from tests.support import Table, everything
from tests.web import playing
from tests.web.playing import agent, skirmish, trooper
from tests.web.tapping import Viewer, as_drawn, begin, quiet_host, walk, within_reach

host = pytest.fixture(quiet_host)
games = pytest.mark.parametrize("fighter", [agent, trooper])
HAZARDS = {"Acid": {"damage": 3, "rounds": 3}}


def scene(fighter, **ada):
    armor = {"armor": "4/2" if fighter is agent else {"threshold": 2}}
    party = [fighter("Ada", 1, **armor | ada), fighter("Bo", 2)]
    return skirmish(party, [fighter("Rex", 3)], hazards=HAZARDS)


def send(viewer, **values):
    """Sends the open form. Each key is how a box's label begins."""
    form = next(node for node in walk(within_reach(viewer.look())) if node[0] == "form")
    names = {box[1]["aria-label"]: box[1]["name"] for box in walk(form) if "name" in box[1]}
    typed = {
        next(name for label, name in names.items() if label.startswith(key)): value
        for key, value in values.items()
    }
    viewer.use(form[1]["act"], **as_drawn(form) | typed)
    assert viewer.refusals() == []


def tick(viewer, label):
    box = next(n for n in walk(viewer.look()) if n[1].get("aria-label", "").startswith(label))
    viewer.use(box[1]["act"], value="on")


def damage_of(fight):
    return [fighter.damage for fighter in fight.state.fighters]


@games
@pytest.mark.parametrize(("holder", "name"), [(REFEREE, "The referee"), (seat_of("Ada"), "Ada")])
def test_any_dice_are_rolled_and_the_dialog_shows_what_came_of_it(host, fighter, holder, name):
    fight, viewer = begin(host, scene(fighter), "start"), Viewer(host, holder)
    viewer.press("Dice…", "2d6")
    first = Table(fight).rolls("roll")[-1]["total"]
    assert f"{name} rolls 2d6 and gets {first}" in viewer.text()
    tick(viewer, "Secret")
    send(viewer, Dice="3-12", What="the alarm")
    assert f"{name} rolls 3-12, read as 3d4, for the alarm in secret" in viewer.text()
    other = Viewer(host, seat_of("Bo"))
    other.press("Dice…")
    assert ("rolls 2d6" in other.text(), "alarm" in other.text()) == (True, False)


def test_a_phone_with_real_dice_is_asked_for_its_roll(host):
    fight = begin(host, scene(agent, dice="real"))
    fight.manner = type(fight.manner)(typed=False, asking=True)
    phone = Viewer(host, seat_of("Ada"))
    phone.press("Dice…", "1d10")
    form = next(node for node in walk(phone.look()) if node[0] == "form")
    phone.use(form[1]["act"], **dict.fromkeys(as_drawn(form), "7"))
    assert "Ada rolls 1d10 and gets 7 (real dice)." in phone.text()


def test_the_tv_rolls_nothing_and_a_phone_selects_nobody(host):
    begin(host, scene(agent))
    for holder, dialog, words in (TV, "dice", "Secret"), (seat_of("Ada"), "several", "All Party"):
        viewer = Viewer(host, holder)
        assert f"{dialog.title()}…" not in viewer.buttons()
        viewer.use({"pick": {"dialog": dialog}})
        assert words not in viewer.text()


@games
def test_one_hit_meets_the_armor_of_each_who_is_selected_and_is_one_step(host, fighter):
    fight, referee = begin(host, scene(fighter), "start"), Viewer(host, REFEREE)
    fight.act("dice damage=4,6")
    before = everything(fight)
    referee.press("Several…", "Ada", "Rex", "Damage")
    send(referee, Points="1d10", Against="kinetic" if fighter is agent else "armor", Armor="1")
    assert damage_of(fight) == [3, 0, 6]
    referee.press("Undo")
    assert everything(fight) == before


@pytest.mark.parametrize(("fighter", "test"), [(agent, "cog+int+sav"), (trooper, "agility")])
@pytest.mark.parametrize(("selected", "failed"), [("All Party", "Failed: Ada."), ("Ada", "")])
def test_a_test_for_those_selected_takes_no_action(host, fighter, test, selected, failed):
    fight, referee = begin(host, scene(fighter), "start"), Viewer(host, REFEREE)
    fight.act("dice test=90,2" if failed else "dice test=90")
    referee.press("Several…", selected, "Test")
    send(referee, Skill=test, Modifier="-10")
    table = Table(fight)
    assert [roll["target"] for roll in table.rolls("test")][:1] == [35 if fighter is agent else 45]
    assert failed in table.text()
    assert (
        fight.objections(f"Ada shoot Rex with {'rifle' if fighter is agent else 'gun'}", None) == []
    )


@games
def test_a_hazard_is_laid_on_several_and_ended_and_the_selection_is_kept(host, fighter):
    fight, referee = begin(host, scene(fighter)), Viewer(host, REFEREE)
    referee.press("Several…", "All Party", "Hazard")
    send(referee, Which="Acid")
    assert damage_of(fight) == [3, 3, 0]
    assert "Acid: strikes in" in referee.text()
    referee.press("Several…", "Ada", "End a hazard")
    send(referee, Which="Acid")
    assert [len(one.afflictions) for one in fight.state.fighters] == [1, 0, 0]


def test_stress_for_several_and_a_catalog_hazard_for_one(host):
    fight, referee = begin(host, scene(agent), "dice stress=1,2"), Viewer(host, REFEREE)
    referee.press("Several…", "All Party", "Stress")
    send(referee, Points="1d10+1")
    referee.press("Rex: sheet and actions", "Hazard…")
    send(referee, Which="Necrosis")
    table = Table(fight)
    assert (table["Ada"].stress, table["Bo"].stress) == (2, 3)
    assert table["Rex"].hazards[0]["name"] == "Necrosis"


@games
def test_an_effect_is_given_its_topic_and_its_time(host, fighter):
    fight, referee = begin(host, scene(fighter)), Viewer(host, REFEREE)
    referee.press("Bo: sheet and actions", "Effect…")
    send(referee, Name="dazzled", Modifier="-20", Only="attacks", For="1 minute")
    expected = {"name": "dazzled", "modifier": -20, "rounds": 20, "on": "attacks"}
    assert Table(fight)["Bo"].effects == [expected]


def test_a_battlelords_phone_makes_a_save_and_an_untrained_check(host):
    fight = begin(host, scene(trooper, saves={"poison": 30}), "start")
    phone = Viewer(host, seat_of("Ada"))
    phone.press("More actions…", "Saving throw…")
    send(phone, Against="poison")
    phone.press("More actions…", "Stunt…")
    send(phone, Skill="juggling", Untrained="on", At="on")
    assert [Table(fight).rolls(name)[-1]["target"] for name in ("save", "test")] == [30, 50]


def test_a_span_is_explained_as_it_is_typed_and_a_hazard_given_in_a_browser(lay, visit):
    table = lay(scene(trooper), "start")
    referee, phone = visit(table.link), visit(table.seat("Ada"), phone=True)
    referee.keyboard.press("v")
    for name in ("All Party", "Damage"):
        playing.button(referee.get_by_role("dialog"), name).click()
    referee.get_by_label("Points or dice").press_sequentially("3-12")
    expect(referee.get_by_role("dialog")).to_contain_text("3-12, read as 3d4")
    with playing.changing(referee):
        referee.keyboard.press("Enter")
    assert [3 <= table[name]["damage"] <= 12 for name in ("Ada", "Bo")] == [True, True]
    playing.catch_up(phone, table.bot_of("Ada"))
    playing.button(phone, "Dice").tap()
    playing.button(phone.get_by_role("dialog"), "1d20").tap()
    expect(phone.get_by_role("status", name="Latest rolls")).to_contain_text("Ada rolls 1d20")


@pytest.mark.parametrize(
    ("fighter", "skill", "test"),
    [(trooper, "climbing", "agility"), (agent, "academics: physics", "wil x3")],
)
def test_a_skill_that_only_one_has_does_not_bar_a_test_for_several(host, fighter, skill, test):
    fight = begin(host, scene(fighter, skills={skill: 2}), "start")
    referee = Viewer(host, REFEREE)
    referee.press("Several…", "All Party", "Test")
    sending = [n[1] for n in walk(within_reach(referee.look())) if n[1].get("type") == "submit"]
    assert [button.get("disabled", False) for button in sending] == [False]
    send(referee, Skill=test)
    assert len(Table(fight).rolls("test")) == 2


def test_a_battlelords_sheet_shows_its_scores_saves_and_spans_as_the_fight_uses_them(host):
    gun = playing.GUN | {"damage": "3-12"}
    source = scene(trooper, iq=41, saves={"poison": 30}, encumbrance=2, weapons=[gun])
    source["hazards"] = {"Gas": {"aptitudes": {"iq": -10}}}
    fight, referee = begin(host, source, "Ada suffer Gas"), Viewer(host, REFEREE)
    referee.press("Ada: sheet and actions")
    for words in "IQ 31", "poison 30", "encumbrance 2", "3-12, read as 3d4":
        assert words in referee.text()
    referee.press("mental")
    send(referee, New="60")
    assert Table(fight)["Ada"].saves["mental"] == 60
