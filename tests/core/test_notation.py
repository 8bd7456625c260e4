import pytest
from hypothesis import given
from hypothesis import strategies as st

from rollunder.core.errors import Malformed
from rollunder.core.notation import kept_dice, read_formula, read_number, read_whole


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("9+2d6", "2d6+9"),
        ("2D10 + 4", "2d10+4"),
        ("d10", "1d10"),
        ("1d10÷2", "1d10/2"),
        ("(1d10 ÷ 2) + 1", "1d10/2+1"),
        ("2d10 – 3", "2d10-3"),
        ("1d10+1d10+02", "2d10+2"),
        ("01d10/02", "1d10/2"),
        ("7", "7"),
        ("1d10+1d6+2", "1d10+1d6+2"),
        ("d6 + 2 + d10 + d6", "2d6+1d10+2"),
        ("1d4x10", "1d4x10"),
        ("10 X 1d4", "1d4x10"),
        ("6d10×3+18", "6d10x3+18"),
        ("(1d10+2)*2", "1d10x2+4"),
        ("(1d10+1d6)x2", "(1d10+1d6)x2"),
        ("1d4x10+1d6", "1d4x10+1d6"),
        ("1d10/2+1d10/2", "1d10/2+1d10/2"),
        ("d%", "1d100"),
        ("3d10+12 (energy)", "3d10+12"),
        ("2d10 [AP -4]", "2d10"),
        ("5d6 (5-30)", "5d6"),
    ],
)
def test_dice_are_read_whole(written, meant):
    assert str(read_formula(written)) == meant


@pytest.mark.parametrize(
    ("written", "words", "kept"),
    [
        ("3-12", "3-12, read as 3d4", "3-12"),
        ("2 - 12", "2-12, read as 2d6", "2-12"),
        ("4–24", "4-24, read as 4d6", "4-24"),
        ("2-7", "2-7, read as 1d6+1", "2-7"),
        ("0-5", "0-5, read as 1d6-1", "0-5"),
        ("5-30 (5d6)", "5-30, read as 5d6", "5-30"),
        ("3-12 (1d10+2)", "3-12, read as 1d10+2", "3-12 (1d10+2)"),
        ("2-12 (laser)", "2-12, read as 2d6", "2-12"),
        ("2-12+3", "2-12+3, read as 2d6+3", "2-12+3"),
        ("2d6", "", "2d6"),
    ],
)
def test_a_span_is_read_as_real_dice_and_says_how(written, words, kept):
    assert read_formula(written).read_as == words
    assert kept_dice(written) == kept
    assert read_formula(kept).read_as == words


@pytest.mark.parametrize(
    "written",
    [
        *("2d10 4", "1d10/3", "2d", "", "0d6", "3-1d6", "1d0", "1d6x1d6", "1d6x0", "(1d6", "1d6x"),
        *("2-14", "12-2", "0-0", "5-5", "5-30 (4d6)", "2-12+1d6", "2-12+1-6", "(1d10+1)/2"),
        *("1d10 (+1d6)", "1d10 (x2)", "1d10 (and 1d6 fire)", "1d10 (3)", "1d10 + (SOM/10)"),
    ],
)
def test_dice_that_cannot_be_read_whole_are_refused(written):
    with pytest.raises(Malformed):
        read_formula(written)


@pytest.mark.parametrize(
    ("written", "limit"),
    [
        ("100000d6", "100 dice"),
        ("60d6+60d4", "100 dice"),
        ("1d1001", "1,000 sides"),
        ("9" * 99, "60"),
        ("1d100x1001", "100,000"),
    ],
)
def test_a_roll_past_a_limit_is_refused_by_its_name(written, limit):
    with pytest.raises(Malformed, match=limit):
        read_formula(written)


@pytest.mark.parametrize(("written", "meant"), [("08", 8), ("–6", -6), ("2,5", 2.5), ("+ 3", 3)])
def test_numbers_are_read_as_people_write_them(written, meant):
    assert read_number(written) == meant


@pytest.mark.parametrize("written", ["1,000", "1.000", "2.5", "nan", "1e9", "100001", "-"])
def test_a_doubtful_or_huge_whole_number_is_refused(written):
    with pytest.raises(Malformed):
        read_whole(written)


@pytest.mark.parametrize(
    ("dice", "left"),
    [("3d6+1", "2d6+1"), ("1d6+2d10", "1d6+1d10"), ("1d10+1d6", "1d6"), ("d4", "0")],
)
def test_a_die_that_is_taken_away_is_a_d10_if_there_is_one(dice, left):
    assert str(read_formula(dice).fewer(1, 10)) == left


@given(st.text("0123456789dD+-–/÷() x%*", max_size=14))
@pytest.mark.slow
def test_what_is_read_as_dice_prints_as_the_same_dice(text):
    try:
        printed = str(read_formula(text))
    except Malformed:
        return
    assert str(read_formula(printed)) == printed
