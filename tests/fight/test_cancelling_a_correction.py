"""A correction may call for a new die. Giving it up must not take back the corrected action."""

from contextlib import closing

import pytest

from rollunder.cli.reporting import Screen
from rollunder.fight.fight import Fight
from tests.support import everything, table


@pytest.fixture
def missed():
    fight = table("airlock").play("dice initiative=99,1,2,3", "start").fight
    for line in ("Ada shoot Bo with rifle semi once", "dice attack=90"):
        fight.act(line)
    assert fight.pending is None
    return fight


@pytest.mark.parametrize("word", ["cancel", "undo"])
@pytest.mark.parametrize("further", [(), ("dice defense=90",), ("correct attack=30",)])
def test_giving_up_a_correction_brings_back_the_action_as_it_was(missed, word, further):
    before = everything(missed), missed.events()
    for line in ("correct attack=20", *further):
        missed.act(line)
    assert missed.pending
    missed.act(word)
    assert (everything(missed), missed.events(), missed.pending) == (*before, None)


def test_so_it_does_after_the_fight_is_opened_again(missed, tmp_path):
    before = everything(missed)
    missed.act("correct attack=20")
    missed.save_as(tmp_path / "a.fight")
    missed.close()
    with closing(Fight.open(tmp_path / "a.fight")) as fight:
        fight.act("cancel")
        assert everything(fight) == before


def test_a_finished_correction_is_what_a_later_cancel_brings_back(missed):
    for line in ("correct attack=20", "dice defense=90 damage=2"):
        missed.act(line)
    before = everything(missed), missed.events()
    missed.act("Bo test fray free anyway")
    missed.act("cancel")
    assert (everything(missed), missed.events()) == before


def test_the_prompt_says_that_it_was_cancelled(missed, capsys):
    missed.act("correct attack=20")
    screen = Screen(missed)
    missed.act("cancel")
    screen.tell_news()
    assert "Cancelled: Ada shoot Bo" in capsys.readouterr().out
