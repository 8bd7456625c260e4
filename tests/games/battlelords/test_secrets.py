"""What players may declare, hear and see."""

import json

import pytest

from rollunder.core.errors import Refusal
from rollunder.fight.sender import Sender
from tests.games.battlelords.kit import grenade, gun, started, sword, who


def duel():
    """Al is the faster."""
    return started(who("Al", sword(), player=True), who("Bo", sword(), player=True))


def say(fight, name, command):
    fight.fight.act(command, Sender(fight.seat(name)))


def seen_by(fight, *names):
    return json.dumps(fight.json(fight.seat(*names)))


def test_two_players_declare_at_once_and_neither_reads_the_others_parries():
    fight = duel()
    say(fight, "Al", "fight Bo strike strike strike strike")
    say(fight, "Bo", "fight Al parry parry strike strike")
    assert len(fight.json()["declarations"]) == 2
    assert "parry" in seen_by(fight, "Bo")
    assert "parry" not in seen_by(fight, "Al")


def test_a_player_hears_only_slower_fighters_and_a_tv_hears_nobody():
    fight = duel().play("Bo fight Al", "Al test juggling untrained")
    assert fight.json(fight.seat("Al"))["declarations"]["Bo"] == "fight Al with sword"
    assert "Bo declares" in fight.text(fight.seat("Al"))
    assert "juggling" not in seen_by(fight, "Bo")
    assert "with sword" not in seen_by(fight)


def test_a_sequence_comes_out_only_as_it_is_resolved():
    fight = duel().play(
        "Bo fight Al parry strike parry parry", "Al fight Bo", "dice attack=99", "next"
    )
    assert fight.json()["grid"]["Bo"]["segments"] == ["parry", "strike Al", "parry, parry"]
    heard = fight.json(fight.seat("Al"))["grid"]["Bo"]["segments"]
    assert heard == ["parry", "fight Al with sword", "fight Al with sword"]


def test_a_player_may_change_a_declaration_until_someone_faster_has_declared():
    fight = duel()
    say(fight, "Bo", "pass")
    say(fight, "Bo", "fight Al")
    say(fight, "Al", "pass")
    with pytest.raises(Refusal, match="faster"):
        say(fight, "Bo", "pass")
    assert fight.play("Bo pass").json()["declarations"]["Bo"] == "pass"


@pytest.mark.parametrize(
    "command", ["shoot Bo +10", "shoot Bo prostrate", "shoot Bo cover 0", "test x +5", "go"]
)
def test_only_the_referee_eases_a_chance_or_resolves_a_round(command):
    with pytest.raises(Refusal, match="referee"):
        say(started(who("Al", gun()), who("Bo")), "Al", command)


def test_the_moment_moves_with_the_phase_and_not_with_each_declaration():
    fight = duel()
    moment = fight.fight.state.moment
    assert fight.play("Bo pass").fight.state.moment == moment
    assert fight.play("go").fight.state.moment > moment


def test_a_player_sees_its_own_roll_but_not_the_enemys_figures():
    bo = who("Bo", body_points=977, armor={"threshold": 13, "absorption": 17})
    fight = started(who("Al", gun(damage="1d100"), player=True), bo)
    text = fight.play("Al shoot Bo", "dice attack=5 damage=71", "go").text(fight.seat("Al"))
    assert "needs 50" in text
    assert "Bo is hurt" in text
    assert not any(figure in text for figure in ("13", "17", "41", "936"))


def test_nothing_shows_a_hidden_fighter_that_shoots_or_is_caught_in_a_blast():
    al = who("Al", grenade(blast=[{"up_to": 3, "fragments": 1}]), player=True, at=[0, 0])
    fight = started(al, [who("Bo", at=[10, 0]), who("Lurker", gun(), hidden=True, at=[11, 0])])
    fight.play("Lurker shoot Al", "Al throw at Bo")
    assert fight.json(fight.seat("Al"))["blasts"] == [{"by": "Al", "at": [10, 0], "radii": [3]}]
    assert "Lurker" not in seen_by(fight, "Al")
    fight.play("dice attack=1,1 damage=2,3,4", "go")
    assert "Lurker" not in seen_by(fight, "Al")
    log = fight.json(fight.seat("Al"))["log"]
    assert [entry["value"] for entry in log if entry.get("name") == "damage"] == [2]
