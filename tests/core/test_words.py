import pytest

from rollunder.commands.words import Words, split
from rollunder.core.errors import Ambiguous, Malformed

NAMES = ["Bo", "Bo Jackson", "Guard 1", "Guard 10", "O'Brien", "Salt and Pepper", "Zoë", "M-20"]


def named(text, names=NAMES):
    words = Words(split(text), reserved={"and", "burst"})
    return names[words.name(names, "fighter")], words.rest()


@pytest.mark.parametrize(
    ("text", "name", "rest"),
    [
        ("bo jackson burst", "Bo Jackson", "burst"),
        ("BO burst", "Bo", "burst"),
        ("Bo -10", "Bo", "-10"),
        ("guard 1 +10", "Guard 1", "+10"),
        ("g 10", "Guard 10", ""),
        ("guard_10", "Guard 10", ""),
        ("o’b and Bo", "O'Brien", "and Bo"),
        ("“Salt and Pepper” and Bo", "Salt and Pepper", "and Bo"),
        ("ZOË # a comment", "Zoë", ""),
        ("m 20", "M-20", ""),
        ("jackson", "Bo Jackson", ""),
    ],
)
def test_the_longest_exact_name_wins_then_a_unique_shortening(text, name, rest):
    assert named(text) == (name, rest)


def test_a_shortening_that_fits_several_lists_them():
    with pytest.raises(Ambiguous, match="Guard 1 or Guard 10"):
        named("gua")


@pytest.mark.parametrize("left", [["Guard 10"], ["Guard 2"]])
def test_a_number_is_never_taken_for_another(left):
    with pytest.raises(Malformed, match="no fighter called 'Guard 1'"):
        named("Guard 1", left)


def test_a_reserved_word_shortens_no_name():
    with pytest.raises(Malformed):
        named("burst", ["Burster"])


def test_an_unknown_name_gets_the_nearest():
    with pytest.raises(Malformed, match="Did you mean 'O'Brien'"):
        named("Obrian")


@pytest.mark.parametrize("text", ["3,-4.5", "3, -4.5", "(3,–4.5)", "3 , -4.5"])
def test_a_point_may_be_spaced_or_bracketed(text):
    assert Words(split(text)).point() == (3, -4.5)


@pytest.mark.parametrize(("line", "cause"), [('shoot "Bo', "never closed"), ("x" * 2001, "2,000")])
def test_a_line_that_cannot_be_split_is_refused(line, cause):
    with pytest.raises(Malformed, match=cause):
        split(line)
