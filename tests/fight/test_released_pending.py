"""The fights in `pending/` were saved in format 1, by the first release, while they awaited a die.

The figures expected here are those that it gave for the same answers.
"""

import shutil
from contextlib import closing
from dataclasses import fields
from pathlib import Path

import pytest

from rollunder.core.codec import REQUIRED, Undeclared
from rollunder.core.errors import Illegal
from rollunder.fight.dice import attempt
from rollunder.fight.dice.attempt import Attempt
from rollunder.fight.fight import Fight
from rollunder.fight.sender import Sender
from tests.support import Table

PENDING = Path(__file__).parent / "pending"
FIRST_PLAYER = Sender([0])


@pytest.fixture
def opened(tmp_path, request):
    with closing(Fight.open(Path(shutil.copy(PENDING / f"{request.param}.fight", tmp_path)))) as it:
        yield Table(it)


def saved_as(name):
    return pytest.mark.parametrize("opened", [name], indirect=True)


def last_rolls(table, count):
    return [(roll["name"], roll["value"]) for roll in table.rolls()[-count:]]


@saved_as("eclipse-phase-half-rolled")
def test_a_players_half_rolled_shot_takes_a_correction_and_an_answer(opened):
    opened.fight.act("correct attack=30", FIRST_PLAYER)
    opened.fight.act("dice defense=90 damage=9")
    assert last_rolls(opened, 3) == [("attack", 30), ("defense", 90), ("damage", 9)]
    assert (opened.fight.pending, opened["Bo"].damage) == (None, 18)


@saved_as("battlelords-half-rolled")
def test_a_half_resolved_round_takes_a_correction_and_an_answer(opened):
    opened.fight.act("correct attack=20")
    opened.fight.act("dice damage=9")
    assert last_rolls(opened, 2) == [("attack", 20), ("damage", 9)]
    assert (opened.fight.pending, opened["Fredd"].damage) == (None, 2)


@saved_as("battlelords-seat-begins-a-round")
def test_a_players_command_that_was_allowed_to_begin_a_round_is_still_finished(opened):
    opened.fight.act("correct initiative=7", FIRST_PLAYER)
    opened.fight.act("dice initiative=5")
    assert last_rolls(opened, 2) == [("initiative", 7), ("initiative", 5)]
    assert (opened.fight.pending, opened.fight.state.round) == (None, 2)
    assert opened["Henry"].raw.has_declared()

    opened.fight.act("correct 2 initiative=6")
    assert last_rolls(opened, 2) == [("initiative", 7), ("initiative", 6)]


@saved_as("battlelords-seat-begins-a-round")
def test_the_same_command_given_anew_may_not_begin_a_round(opened):
    text = opened.fight.pending.text
    opened.fight.act("cancel")
    with pytest.raises(Illegal, match="Wait for the referee"):
        opened.fight.act(text, FIRST_PLAYER)


@pytest.mark.parametrize("record", [attempt.ATTEMPT, attempt.THROW, attempt.NEED])
def test_every_field_of_an_attempt_is_declared_once(record):
    declared = sorted(key.path for key in record.keys)
    assert declared == sorted(field.name for field in fields(record.holder))


@saved_as("eclipse-phase-half-rolled")
def test_an_attempt_reads_back_equal_and_a_wrong_key_or_type_is_refused(opened):
    opened.fight.act("correct attack=30", FIRST_PLAYER)
    pending = opened.fight.pending
    assert Attempt.restored(pending.saved()) == pending
    parts = {
        "Attempt": (attempt.ATTEMPT, lambda saved: saved),
        "Throw": (attempt.THROW, lambda saved: saved["throws"][0]),
        "Need": (attempt.NEED, lambda saved: saved["need"]),
    }
    for name, (record, part_of) in parts.items():
        part_of(saved := pending.saved())["novel"] = 1
        with pytest.raises(Undeclared, match=f"{name} has no key 'novel'"):
            Attempt.restored(saved)
        for key in record.keys:
            part_of(saved := pending.saved())[key.name] = 0.5
            with pytest.raises(Undeclared, match=f"'{key.name}' cannot be"):
                Attempt.restored(saved)
            if key.default is REQUIRED:
                del part_of(saved)[key.name]
                with pytest.raises(Undeclared, match=f"lacks its key '{key.name}'"):
                    Attempt.restored(saved)
