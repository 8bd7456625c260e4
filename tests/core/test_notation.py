import pytest
from hypothesis import given
from hypothesis import strategies as st

from rollunder.core.errors import Malformed
from rollunder.core.notation import read_formula, read_number, read_whole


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
    ],
)
def test_dice_are_read_whole(written, meant):
    assert str(read_formula(written)) == meant


@pytest.mark.parametrize(
    "written", ["2–12", "2d6x10", "2d10 4", "1d6+1d10", "1d10/3", "2d", "", "0d6", "3-1d6", "1d0"]
)
def test_dice_that_cannot_be_read_whole_are_refused(written):
    with pytest.raises(Malformed):
        read_formula(written)


@pytest.mark.parametrize(
    ("written", "limit"), [("100000d6", "100 dice"), ("1d1001", "1,000 sides"), ("9" * 99, "60")]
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


@given(st.text("0123456789dD+-–/÷() x", max_size=14))
@pytest.mark.slow
def test_what_is_read_as_dice_prints_as_the_same_dice(text):
    try:
        printed = str(read_formula(text))
    except Malformed:
        return
    assert str(read_formula(printed)) == printed
