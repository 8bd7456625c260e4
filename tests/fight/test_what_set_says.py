"""The log of `set` tells what really happened."""

import pytest

from tests.support import table


@pytest.mark.parametrize(
    ("example", "lines", "said"),
    [
        (
            "airlock",
            ["Ada set moxie 2", "Ada set moxie spent 1", "Ada set moxie 2"],
            "sets Ada's full moxie to 2, with 1 left.",
        ),
        ("airlock", ["Ada set moxie 2"], "sets Ada's moxie to 2."),
        (
            "showdown",
            ["Henry damage 2", "Henry set body_points 9"],
            "sets Henry's full body points to 9, with 7 left.",
        ),
        (
            "showdown",
            ["Henry damage 2", "Henry set bp 9"],
            "sets Henry's full bp to 9, with 7 left.",
        ),
        ("showdown", ["Henry set deaths door 9"], "sets Henry's deaths door to 9."),
        (
            "airlock",
            ["Ada set implants [neurachem 1]", "Ada set speed 3"],
            "sets Ada's speed to 3.",
        ),
        ("airlock", ["Ada set name Adele"], "renames Ada to Adele."),
    ],
)
def test_a_full_figure_or_a_new_name_is_told_as_such(example, lines, said):
    assert table(example, typed=False).play(*lines).text().endswith(f"The referee {said}")


def test_power_points_are_set_as_they_stand():
    fight = table("showdown").play("Henry set power points 2", "Henry set power_points 4")
    assert fight["Henry"].power_points == 4
