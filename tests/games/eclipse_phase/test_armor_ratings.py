"""An armor rating is a total, and the morph's own part of it never leaves the body."""

import pytest

from tests.games.eclipse_phase.test_ego_and_morph import with_ada
from tests.games.eclipse_phase.test_new_bodies import TOTALS, next_fight
from tests.support import table


def rating(fighter):
    return f"{fighter.armor['energy']}/{fighter.armor['kinetic']}"


def pair(ada, bo):
    crew = [{"name": "Ada", "player": True} | ada, {"name": "Bo", "player": True} | bo]
    return table(
        {"system": "eclipse-phase", "sides": {"Crew": crew, "Foes": [{"stock": "Soldier"}]}}
    )


@pytest.mark.parametrize("sheet", [{}, TOTALS])
@pytest.mark.parametrize(
    ("old", "armor", "new", "after"),
    [
        ("Reaper", "16/16", "Reaper", "16/16"),
        ("Synth", "6/6", "Flat", "0/0"),
        ("Fury", "8/9", "Flat", "6/6"),
        ("Fury", "8/9", "Fury", "8/9"),
        ("Fury", "1/8", "Flat", "0/5"),
        ("Novacrab", "11/11", "Flat", "0/0"),
        ("Splicer", "6/8", "Fury", "8/11"),
    ],
)
def test_only_what_was_worn_comes_to_a_new_body(sheet, old, armor, new, after):
    fight = with_ada(morph=old, armor=armor, **sheet).play(f"Ada resleeve {new} untested")
    assert rating(next_fight(fight)["Ada"]) == after


def test_a_kept_body_keeps_its_frame_and_it_is_no_layer():
    fight = with_ada(morph="Synth", armor="6/6").play("Ada resleeve Flat keeping untested")
    fight.play("Ada acquire armor armor vest", "Ada resleeve Synth bringing gear untested")
    assert (rating(fight["Ada"]), fight["Ada"].raw.sheet.armor.penalty) == ("12/12", 0)


def test_an_owned_synthmorphs_rating_is_no_layer():
    tank = {"name": "Tank", "morph": "Synth", "armor": "8/8"}
    fight = with_ada(armor=["armor vest"], morphs=[tank])
    fight.play("Ada resleeve Tank bringing gear untested")
    assert (rating(fight["Ada"]), fight["Ada"].raw.sheet.armor.penalty) == ("14/14", 0)


def test_only_what_was_worn_is_handed_over():
    fight = pair({"morph": "Fury", "armor": "8/9"}, {"morph": "Fury", "armor": "2/3"})
    fight = next_fight(fight.play("Ada give armor to Bo"))
    assert (rating(fight["Ada"]), rating(fight["Bo"])) == ("2/3", "8/9")
    assert fight["Bo"].raw.sheet.armor.penalty == 0


def test_a_carapace_is_not_handed_over():
    fight = pair({"morph": "Novacrab", "armor": "11/11"}, {"morph": "Flat"})
    assert "part of Ada's body" in fight.refused("Ada give armor to Bo")
