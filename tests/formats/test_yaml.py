from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rollunder.core.errors import Invalid, Refusal
from rollunder.formats.yaml_file import dump_yaml, load_yaml
from tests.support import encounter

CLEAN = """\
system: eclipse-phase
sides:
  Crew:
    - name: "Zoë, the pilot"
      durability: 40
      initiative_modifier: -5
      weapons:
        - {name: gun, kind: kinetic, damage: 2d10+6, ap: -6, ammo: 8}
"""
FORMS = {
    "capitals": CLEAN.replace("durability", "DURABILITY").replace("eclipse-phase", "Eclipse Phase"),
    "stray spaces": CLEAN.replace(": ", " :   ").replace("\n", "  \n\n"),
    "non-breaking spaces": CLEAN.replace(" ", "\u00a0"),
    "curly quotes": CLEAN.replace('"Zoë, the pilot"', "“Zoë, the pilot”").replace("gun", "‘gun’"),
    "dashes for minus": CLEAN.replace("-5", "–5").replace("-6", "−6"),
    "dashes for bullets": CLEAN.replace("- ", "– "),
    "AP written positive": CLEAN.replace("-6", "6"),
    "spaced dice": CLEAN.replace("2d10+6", "2D10 + 6"),
    "leading zeros": CLEAN.replace("40", "040").replace("8", "08"),
    "tabs for each level": CLEAN.replace("  ", "\t"),
}


def load(text):
    return load_yaml(text, "test.yaml")


@pytest.mark.parametrize("form", FORMS)
def test_an_encounter_as_people_type_it_reads_as_the_clean_one(form):
    assert encounter(FORMS[form]).sides == encounter(CLEAN).sides


def test_every_figure_stays_as_it_was_written():
    assert load("[no, 08, 1/4, 6:30, 1e3, 2026-01-04, ~]").data == [
        "no",
        "08",
        "1/4",
        "6:30",
        "1e3",
        "2026-01-04",
        None,
    ]


def test_json_may_be_indented_with_tabs_and_hold_escapes():
    assert load('{\n\t"a": [1, null,\n\t\t"\\ud83d\\ude00"]\n}').data == {"a": ["1", None, "😀"]}


def test_a_merge_gives_what_is_not_stated():
    assert load("a: &a {x: 1, y: 2}\nb: {Y: 3, <<: *a}").data["b"] == {"x": "1", "Y": "3"}


def test_a_fault_is_placed_at_its_key_or_the_nearest_thing_that_holds_it():
    document = load(CLEAN)
    assert document.line(("sides", "crew", 0, "Initiative Modifier")) == 6
    assert (
        str(document.locate(Invalid("No.", ("sides", "Crew", 0, "speed"))))
        == "test.yaml, line 4: No."
    )


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(12))
DEEP_BY_ALIAS = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(40))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a: 1\nb: 2\na: 3", "line 3: 'a' is given twice, first on line 1"),
        ("a: 1\nb: [2\nc: 3", r"line 2: .*'\[' is not closed"),
        ("a: 'one\nb: 2", "line 1: .*quote is not closed"),
        ("a: 1\nb:2\nc: 3", "line 2: .*colon and then a space"),
        ("a:\n    b:\n\tc: 1\n    d: 2\n\t\t- e", "line 3: A tab indents"),
        (CLEAN.replace(" " * 8, "\t"), "line 8: A tab indents this line, and how deep is unclear"),
        ("a: !!python/object:os.system x", "Tags are not used"),
        ("a: &a [*a]", "must come after"),
        ("a: 1\n---\nb: 2", "second document"),
        ("a: \x07", "control character"),
        (BOMB, "limit of 5 MB"),
        (DEEP_BY_ALIAS, "limit of 32 deep"),
        ("[" * 33 + "]" * 33, "limit of 32 deep"),
        ("[" * 100_000, "limit of 32 deep"),
    ],
    ids=lambda text: text[:20],
)
def test_what_cannot_be_read_is_refused_with_its_line_and_cause(text, message):
    with pytest.raises(Refusal, match=message):
        load(text)


TEXT = (
    st.text(max_size=8)
    | st.text("ab:#-[],'\"“” \t&*!08.<", max_size=6)
    | st.sampled_from(["null", "no", "<<", "a: “b”"])
)
DATA = st.recursive(
    st.none() | TEXT, lambda inner: st.lists(inner) | st.dictionaries(TEXT, inner), max_leaves=12
)


@given(DATA)
@pytest.mark.slow
def test_what_is_written_reads_back_the_same(data):
    assert load(dump_yaml(data)).data == data


@given(st.text("ab:-[]{},'\"“” \t\n&*!<>|?#%\\u0", max_size=30))
def test_any_text_is_refused_or_gives_data_that_can_be_written(text):
    document = None
    with suppress(Refusal):
        document = load(text)
    assert document is None or load(dump_yaml(document.data)).data == document.data


@pytest.mark.parametrize(
    ("written", "items"),
    [
        ("[10; 25; 40]", ["10", "25", "40"]),
        ("[1,5; 2]", ["1,5", "2"]),
        ("[knife; club, axe]", ["knife", "club", "axe"]),
        ("['one; two']", ["one; two"]),
    ],
)
def test_semicolons_part_a_bracketed_list_and_make_its_commas_decimal(written, items):
    assert load_yaml(f"key: {written}", "test").data == {"key": items}


@pytest.mark.parametrize("above", ["The ambush, part 2\n\n", "The ambush\n# a comment\n", " "])
def test_a_title_or_a_stray_space_before_the_first_key_changes_nothing(above):
    assert load_yaml(above + CLEAN, "test").data == load_yaml(CLEAN, "test").data
