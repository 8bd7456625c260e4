"""Every verb and word that a player may say. A new one fails here until it has been sorted."""

import pytest

from rollunder.core.errors import Illegal, Refusal
from rollunder.fight.sender import Sender
from rollunder.fight.view import view
from rollunder.web.table.objections import Rules
from tests.support import everything, table
from tests.web.playing import agent, skirmish, trooper

SHARED = "flee surrender open close give loot roll"
VERBS = {
    agent: f"""{SHARED} shoot strike charge grapple throw psi suppress move cover prone stand aim
        full-aim defend reload pass delay sprint test escape recover smother extinguish sleight take
        trigger release wield moxie aid wake bandage""",
    trooper: f"""{SHARED} shoot throw fight generate move run target draw reload clear test aid bri
        pass again cover abandon save""",
}
# The words after those verbs: the player's own choices, and what makes its roll harder.
OWN_WORDS = {
    agent: """with and then at to toward against off first free moxie aim called disarm location
        knockback trip sawing once concentrate single semi burst auto timer back catching running
        cover prone none minor moderate major dim dark blind offhand onehanded engaged indirect
        unseen through from for secret""",
    trooper: """with and then at to against free called single burst auto strike parry dark
        silhouetted smoke snap suppressive wind gale hurricane through from for secret untrained""",
}
REFEREES_WORDS = {
    agent: ["superior", "touch", "vacuum", "underwater", "surprised", "range 3", "without dark",
            "apart 1"],
    trooper: ["stationary", "prostrate", "braced", "rangefinder", "range 3", "without dark",
              "apart 1", "size 9", "cover 0", "concealment 0"],
}  # fmt: skip
games = pytest.mark.parametrize("fighter", [agent, trooper])


def fight_of(fighter, *commands, typed=False, ada=None, **more):
    party = [fighter("Ada", 1, **ada or {}), fighter("Bo", 2)]
    fight = table(skirmish(party, [fighter("Rex", 3)], **more), typed=typed)
    return fight.play(*commands)


def stunt(fighter):
    return "fray" if fighter is agent else "agility"


def say(fight, line):
    fight.fight.act(line, Sender(fight.seat("Ada")))
    return fight


def refusal(fight, line):
    before = everything(fight.fight)
    with pytest.raises(Refusal) as refused:
        say(fight, line)
    assert (everything(fight.fight), fight.fight.pending) == (before, None)
    return refused.value.cause


def shot(fighter):
    return f"shoot Rex with {'rifle' if fighter is agent else 'gun'}"


@games
def test_a_seat_has_these_verbs_and_no_others(fighter):
    fight, own = fight_of(fighter, "start"), VERBS[fighter].split()
    assert {verb.word for verb in fight.fight.verbs if verb.for_players} == set(own)
    for verb in fight.fight.verbs:
        if verb.word not in (*own, "correct"):
            assert refusal(fight, verb.word) == f"Only the referee can say '{verb.word}'."


@games
def test_a_seat_corrects_no_die_that_the_program_rolled(fighter):
    fight = say(fight_of(fighter, "start"), f"test {stunt(fighter)} free")
    assert refusal(fight, "correct test=1")


@games
def test_a_seat_speaks_for_no_other_fighter_and_the_tv_for_none(fighter):
    fight = fight_of(fighter, "start")
    for verb in VERBS[fighter].split():
        for name in ("Bo", "Rex"):
            assert refusal(fight, f"{name} {verb}") == f"{name} is not your character."
        with pytest.raises(Illegal, match="Only the referee"):
            fight.fight.act(f"Ada {verb}", Sender([]))


@games
def test_every_word_after_a_seats_verb_is_its_own_or_the_referees(fighter):
    verbs = [verb for verb in fight_of(fighter).fight.verbs if verb.for_players]
    of_cover = {word for verb in verbs if verb.word == "cover" for word in verb.keywords}
    sorted_words = {*OWN_WORDS[fighter].split(), *(w.split()[0] for w in REFEREES_WORDS[fighter])}
    assert {word for verb in verbs for word in verb.keywords} - of_cover - sorted_words == set()


@games
def test_only_the_referee_eases_an_attack(fighter):
    fight = fight_of(fighter, "start")
    for words in (*REFEREES_WORDS[fighter], "+10", "anyway"):
        assert "Only the referee" in refusal(fight, f"{shot(fighter)} {words}")
    say(fight, f"{shot(fighter)} dark")


@pytest.mark.parametrize(("fighter", "name"), [(agent, "modifiers"), (trooper, "situations")])
def test_a_word_that_a_house_rule_makes_helpful_is_the_referees(fighter, name):
    fight = fight_of(fighter, "start", tables={name: {"dark": 10}})
    assert "Only the referee" in refusal(fight, f"{shot(fighter)} dark")


def test_a_seat_cannot_repeat_the_referees_modifier():
    fight = fight_of(trooper, "start", "Ada shoot Rex +30", "go", "round")
    assert "only the referee" in refusal(fight, "again")


@pytest.mark.parametrize("typed", [False, True])
@pytest.mark.parametrize(
    "line", ["pass", "shoot Rex", "again", "aid Bo", "bri", "test juggling untrained"]
)
def test_a_seat_cannot_begin_the_next_battlelords_round(typed, line):
    dice = ["dice initiative=1,2,3"]
    fight = fight_of(trooper, *dice, "start", "Ada pass", "go", typed=typed)
    assert "Wait for the referee" in refusal(fight, line)
    assert "Wait for the referee" in Rules(fight.fight, fight.seat("Ada")).objections(line).text


@games
def test_a_seats_opposed_test_always_costs_an_action(fighter):
    test = f"test {stunt(fighter)} against Rex {stunt(fighter)}"
    fight = fight_of(fighter)
    assert "Only the referee" in refusal(fight, test)
    assert "Only the referee" in refusal(fight.play("start"), f"{test} free")
    say(say(fight, f"test {stunt(fighter)} free"), test)
    assert "Only the referee" in refusal(fight.play("end"), test)


def test_a_seat_takes_only_the_drugs_on_its_sheet():
    fight = fight_of(agent, "start", ada={"drugs": [{"name": "Kick", "taken": False}]})
    assert "Only the referee" in refusal(fight, "take MRDR")
    assert "takes Kick" in say(fight, "take kick").text()


def test_a_seat_makes_the_saves_on_its_sheet_and_cannot_ease_them():
    fight = fight_of(trooper, "start", ada={"saves": {"poison": 30}})
    assert "Only the referee" in refusal(fight, "save poison +10")
    assert "no 'luck' save" in refusal(fight, "save luck")
    assert "Only the referee" in refusal(fight, "save luck anyway")
    assert say(fight, "save poison").rolls("save")[-1]["target"] == 30


def test_saying_untrained_is_no_way_round_a_poor_figure():
    fight = fight_of(trooper, "start", ada={"saves": {"poison": 5}})
    assert say(fight, "test poison untrained free").rolls("test")[-1]["target"] == 5


@games
def test_a_seat_corrects_no_roll_of_its_own_and_keeps_none_from_the_referee(fighter):
    fight = say(fight_of(fighter, "start"), "roll 1d10 secret for luck")
    assert "Ada rolls 1d10 for luck in secret" in fight.text()
    assert "luck" not in fight.text(fight.seat("Bo"))
    assert refusal(fight, "correct roll=10")


@games
def test_a_seat_opens_no_locked_door_and_loots_nobody_who_is_standing(fighter):
    door = {"name": "Hatch", "from": [1, -1], "to": [1, 1], "state": "locked"}
    party = [fighter("Ada", 1, at=[0, 0])]
    foes = [fighter("Rex", 2, at=[0, 1], gear="key")]
    fight = table(skirmish(party, foes, map={"doors": [door]}), typed=False).play("start")
    assert "locked" in refusal(fight, "open Hatch")
    assert "Rex" in refusal(fight, "loot key from Rex")
    for line in ("open Hatch anyway", "loot key from Rex anyway"):
        assert "Only the referee" in refusal(fight, line)


@games
def test_a_fallen_foe_shows_a_seat_its_loot_and_none_of_its_figures(fighter):
    fight = fight_of(fighter, "start", "Rex set status out")
    shown = view(fight.fight, fight.seat("Ada"))["fighters"]["Rex"]
    assert shown["loot"]
    assert shown.keys().isdisjoint({"skills", "effects", "hazards", "damage"})
