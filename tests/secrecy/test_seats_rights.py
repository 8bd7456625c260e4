"""Every verb and word that a player may say. A new one fails here until it has been sorted."""

import pytest

from rollunder.core.errors import Illegal, Refusal
from rollunder.fight.sender import Sender
from rollunder.web.table.objections import Rules
from tests.support import everything, table
from tests.web.playing import agent, skirmish, trooper

SHARED = "flee surrender"
VERBS = {
    agent: f"""{SHARED} shoot strike charge grapple throw psi suppress move cover prone stand aim
        full-aim defend reload pass delay sprint test escape recover smother extinguish sleight take
        trigger release wield moxie aid wake bandage""",
    trooper: f"""{SHARED} shoot throw fight generate move run target draw reload clear test aid bri
        pass again cover abandon""",
}
# The words after those verbs: the player's own choices, and what makes its roll harder.
OWN_WORDS = {
    agent: """with and then at to toward against off first free moxie aim called disarm location
        knockback trip sawing once concentrate single semi burst auto timer back catching running
        cover prone none minor moderate major dim dark blind offhand onehanded engaged indirect
        unseen""",
    trooper: """with and then at to against free called single burst auto strike parry dark
        silhouetted smoke snap suppressive wind gale hurricane""",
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
    fight = say(fight_of(fighter, "start"), "test fray free")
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
    test = "test fray against Rex fray"
    fight = fight_of(fighter)
    assert "Only the referee" in refusal(fight, test)
    assert "Only the referee" in refusal(fight.play("start"), f"{test} free")
    say(say(fight, "test fray free"), test)
    assert "Only the referee" in refusal(fight.play("end"), test)


def test_a_seat_takes_only_the_drugs_on_its_sheet():
    fight = fight_of(agent, "start", ada={"drugs": [{"name": "Kick", "taken": False}]})
    assert "Only the referee" in refusal(fight, "take MRDR")
    assert "takes Kick" in say(fight, "take kick").text()
