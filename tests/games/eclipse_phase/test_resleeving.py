"""A fixed order never keeps a resleeved fighter's saved fight from opening."""

import shutil
from pathlib import Path

import pytest

from rollunder.fight.fight import Fight
from tests.games.eclipse_phase.arena import RIFLE, unstarted
from tests.support import Table

# Saved by the first release, after Ada (shoot semi) became an infomorph and Cy lost her claw.
FIRST_RELEASE = Path(__file__).parents[2] / "data" / "resleeved-with-orders.fight"


@pytest.fixture
def reopened(tmp_path):
    opened = []

    def reopen(fight):
        fight.fight.save_as(tmp_path / "a.fight")
        fight.fight.close()
        opened.append(Fight.open(tmp_path / "a.fight"))
        return Table(opened[0])

    yield reopen
    opened[0].close()


@pytest.fixture
def old(tmp_path):
    fight = Fight.open(Path(shutil.copy(FIRST_RELEASE, tmp_path)))
    yield Table(fight)
    fight.close()


def test_an_infomorph_passes_and_keeps_its_order_for_its_next_body(reopened):
    fight = unstarted({"tactics": {"order": "shoot semi"}}, {}, {})
    fight = reopened(fight.play("Cy set side Firewall", "Ada resleeve infomorph"))
    assert "Ada passes." in fight.play("auto round").text()
    assert fight.play("end", "Ada resleeve Splicer")["Ada"].raw.card.order == "shoot semi"


def test_an_order_that_the_new_body_cannot_follow_is_dropped_aloud(reopened):
    crab = {"morph": "Novacrab", "weapons": [RIFLE], "tactics": {"order": "strike with claw"}}
    fight = reopened(unstarted(crab).play("Ada resleeve Splicer"))
    assert fight["Ada"].raw.card.order == ""
    assert "cannot follow 'strike with claw'" in fight.text()


def test_a_fight_that_the_first_release_saved_with_such_orders_opens_and_plays(old):
    assert (old["Ada"].morph, old["Cy"].morph) == ("Infomorph", "Splicer")
    assert old.play("auto round").json()["round"] >= 1


def test_an_old_saved_fighter_keeps_the_figures_that_she_had(old):
    assert (old["Di"].speed, old["Di"].raw.sheet.weapons[0].skill.total) == (3, 60)
    assert old.play("Di set durability 45")["Di"].speed == 3
