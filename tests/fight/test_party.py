"""A party loses nothing between fights, and takes nothing from the next one."""

import random
from contextlib import closing

import pytest

from rollunder.core.errors import Illegal, Refusal
from rollunder.encounters.folders import data_folder
from rollunder.encounters.party import with_party
from rollunder.fight.fight import Fight
from rollunder.fight.opening import open_for_rest, open_party
from tests.support import Table, encounter, table

SPRAY = {"name": "spray", "energy": 4, "kinetic": 4, "special": "spray"}
DRUG = {"name": "Slow", "onset": 4_000, "duration": 90_000, "speed": 1}
# A sheet, what may befall it in a fight, and what may be done for it afterwards.
PATIENTS = {
    "eclipse-phase": (
        {"durability": 40, "armor": [SPRAY], "drugs": [DRUG | {"taken": 0}]},
        ["set damage 22", "set wounds 2", "set status out", "set damage 41", "effect limp -10"],
        ["bandage", "care poor", "care harsh", "aid", "surgery Ann", "damage 3"],
    ),
    "battlelords": (
        {"body_points": 20, "constitution": 90, "bris": 3, "fitness": 40},
        ["set damage 9", "set damage 21", "set temporary damage 4", "effect limp -10"],
        ["bri Ann", "set fitness 30", "heal 1"],
    ),
}
RESTS = ["2 minutes", "4 minutes", "1 hours", "7 hours", "11 hours", "20 hours", "2 days"]


def alone(system, **sheet):
    return {"system": system, "sides": {"Crew": [{"name": "Ann", "player": True, **sheet}]}}


def saved_and_loaded(played):
    return table(played.fight.party().as_yaml())


def attempt(played, line):
    """Every die is a 3, so that both runs roll alike. Says whether it was allowed."""
    try:
        played.fight.act(line)
        while played.fight.pending:
            need = played.fight.pending.need
            played.fight.answer(
                {need.name: [need.options[0] if need.options else str(3 * need.count)]}
            )
    except Refusal:
        return False
    return True


def condition(played):
    shown = played.json()["fighters"]["Ann"]
    if shown["status"] == "dead":
        return "dead"
    # Battlelords works these out anew as a standing fighter enters its next fight.
    anew = ("damage_bonus", "deaths_door", "resurrection") if shown["status"] == "up" else ()
    return {key: value for key, value in shown.items() if key not in ("prone", *anew)}


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("system", PATIENTS)
@pytest.mark.slow
def test_saving_between_rests_changes_nothing(system, seed):
    chance, (sheet, harms, cares) = random.Random(seed), PATIENTS[system]
    straight, saving = table(alone(system, **sheet)), table(alone(system, **sheet))
    for harm in chance.sample(harms, 3):
        assert attempt(straight, f"Ann {harm}") == attempt(saving, f"Ann {harm}")
    for _ in range(10):
        line = chance.choice([f"Ann {chance.choice(cares)}", f"rest {chance.choice(RESTS)}"])
        assert attempt(straight, line) == attempt(saving, line), line
        saving = saved_and_loaded(saving)
        assert condition(saving) == condition(straight), line
        if condition(straight) == "dead":
            break


def test_a_nanobandage_poor_care_and_hours_rested_are_kept():
    party = table(alone("eclipse-phase", durability=40, damage=20))
    party = saved_and_loaded(party.play("Ann bandage", "Ann care poor", "rest 3 hours"))
    assert party.play("dice healing=7", "rest 1 hours")["Ann"].damage == 13


def test_an_effect_is_kept_only_if_it_lasts_until_lifted():
    for system, (sheet, *_) in PATIENTS.items():
        party = table(alone(system, **sheet))
        party.play("Ann effect limp -10", "Ann effect dazzled -20 for 2 rounds")
        assert [effect.name for effect in saved_and_loaded(party)["Ann"].raw.effects] == ["limp"]


@pytest.mark.parametrize("health", [30, 100_000])
@pytest.mark.parametrize("system", PATIENTS)
def test_a_party_past_the_limits_of_a_file_is_still_read_back(system, health):
    key = "durability" if system == "eclipse-phase" else "body_points"
    party = table(alone(system, **{key: health}))
    for _ in range(3):
        assert attempt(party, "Ann damage 100000")
    loaded = saved_and_loaded(party)["Ann"]
    assert (loaded.damage, loaded.status) == (100_000, "dead")


def test_a_party_that_could_not_be_read_is_not_written(monkeypatch):
    fight = table("airlock").fight
    monkeypatch.setattr(type(fight.game), "carry_over", lambda *_: {"name": "Ada", "damage": -1})
    with pytest.raises(Illegal, match="could not be read again: damage"):
        fight.party()


def guard(name="Security guard", **more):
    return {"name": name, "durability": 30, **more}


def joined(sides, party_side="Crew"):
    party = {party_side: [guard(player=True, damage=5)]}
    both = (encounter({"system": "eclipse-phase", "sides": each}) for each in (sides, party))
    state = with_party(*both).new_state()
    assert [fighter.damage for fighter in state.fighters if fighter.card.player] == [5]
    return [(state.sides[fighter.side], fighter.name) for fighter in state.fighters]


@pytest.mark.parametrize("own", [[], [guard("Ada", player=True)]])
def test_enemies_with_a_members_name_stay_on_their_side(own):
    assert joined({"Law": [guard(count=3)], "Crew": own}) == [
        ("Crew", "Security guard"),
        *(("Law", f"Security guard {number}") for number in (2, 3, 4)),
    ]


def test_every_name_that_then_clashes_is_numbered():
    enemies = [guard("SECURITY GUARD"), guard("Security guard 2")]
    assert joined({"Law": enemies})[1:] == [
        ("Law", "SECURITY GUARD 2"),
        ("Law", "Security guard 3"),
    ]


def test_a_party_does_not_join_the_only_enemy_though_their_sides_have_one_name():
    assert joined({"LAW": [guard()]}, "Law") == [
        ("Party", "Security guard"),
        ("LAW", "Security guard 2"),
    ]


def test_a_party_returns_to_its_own_side_where_no_players_are_marked():
    sides = {"crew": [guard(), guard("Ally")], "Law": [guard("Rex")]}
    assert joined(sides) == [("crew", "Security guard"), ("crew", "Ally"), ("Law", "Rex")]


@pytest.fixture
def party_file():
    path = data_folder("parties") / "mine.yaml"
    path.parent.mkdir(parents=True)
    party = alone("battlelords", body_points=9, damage=5) | {"title": "The Few"}
    path.write_text(encounter(party).as_yaml(), encoding="utf-8")
    return path


def damage_in(path):
    return open_party(path).new_state().fighters[0].damage


def test_treatment_and_its_undoing_reach_the_saved_party_even_after_a_restart(party_file, tmp_path):
    with closing(open_for_rest(party_file)) as fight:
        fight.save_as(tmp_path / "rest.fight")
        fight.act("Ann heal 2")
    assert (damage_in(party_file), open_party(party_file).title) == (3, "The Few")
    with closing(Fight.open(tmp_path / "rest.fight")) as fight:
        fight.act("undo")
    assert damage_in(party_file) == 5


def test_an_old_rest_never_overwrites_a_party_that_was_saved_since(party_file):
    earlier, later = open_for_rest(party_file), open_for_rest(party_file)
    later.act("Ann heal 1")
    earlier.act("Ann heal 5")
    assert (damage_in(party_file), earlier.history.party_file().is_current()) == (4, False)


def test_treatment_that_cannot_reach_the_saved_party_is_refused(party_file, monkeypatch):
    def full(*_, **__):
        raise Refusal("The disk is full, so nothing was written.")

    resting = Table(open_for_rest(party_file))
    monkeypatch.setattr("rollunder.encounters.party_file.write_file", full)
    assert "disk is full" in resting.refused("Ann heal 1")


def test_a_file_that_holds_more_than_a_party_is_not_rewritten(party_file):
    party_file.write_text(encounter("showdown").as_yaml(), encoding="utf-8")
    before = party_file.read_bytes()
    open_for_rest(party_file).act("Henry damage 1")
    assert party_file.read_bytes() == before
