"""Each reader gives a result or a refusal, whatever it is given."""

import copy
import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rollunder.core.errors import Refusal
from rollunder.encounters.folders import examples
from rollunder.encounters.importing.export import export_roster
from tests.encounters.importing.made import (
    CARDS,
    CHARACTER,
    PAGE,
    ROSTER,
    bring,
    creator_save,
    creator_text,
    foundry_actor,
)
from tests.support import encounter

SCRAPS = st.sampled_from(
    [*"()[]{},;:/-–+\"'\n\t=|*&! 09²٣", "", "999999", "d10", "DV ", "AP ", "COG ", "DUR", "Armor "]
)
VALUES = st.sampled_from(
    [None, True, -1, 1.5, 10**30, "", "x", "-3", "²", "\ud800", [], [[]], [1], {}, {"a": 1}]
)
TEXTS = {
    "stat blocks": PAGE,
    "cards": CARDS.replace("|", "\n"),
    "ready-made character": CHARACTER,
    "roster": ROSTER,
    "text export": creator_text(),
    "encounter": examples()["showdown"].read_text(encoding="utf-8"),
}


def assert_loads_again_or_is_refused(source):
    imported = None
    with suppress(Refusal):
        imported = bring(source)
    if imported is not None:
        assert encounter(imported.encounter.as_yaml()).sides == imported.sides


@pytest.mark.parametrize("kind", TEXTS)
@settings(max_examples=60)
@given(
    edits=st.lists(
        st.tuples(st.integers(0, 9_999), st.integers(0, 6), SCRAPS), min_size=1, max_size=5
    )
)
@pytest.mark.slow
def test_damaged_text_gives_an_encounter_that_loads_or_a_refusal(kind, edits):
    text = TEXTS[kind]
    for place, cut, scrap in edits:
        at = place * 7919 % len(text)
        text = text[:at] + scrap + text[at + cut :]
    assert_loads_again_or_is_refused(text)


def places(data):
    keys = data if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ()
    return [place for key in keys for place in [(data, key), *places(data[key])]]


@pytest.mark.parametrize("make", [creator_save, foundry_actor])
@settings(max_examples=80)
@given(edits=st.lists(st.tuples(st.integers(0, 9_999), VALUES), min_size=1, max_size=3))
@pytest.mark.slow
def test_json_with_any_value_anywhere_gives_an_encounter_that_loads_or_a_refusal(make, edits):
    data = make()
    for place, value in edits:
        holder, key = places(data)[place * 7919 % len(places(data))]
        holder[key] = copy.deepcopy(value)
    assert_loads_again_or_is_refused(json.dumps(data))


@pytest.mark.parametrize("format", ["xlsx", "ods"])
def test_a_workbook_cut_short_is_refused(format):
    data = export_roster(encounter("airlock"), format)
    for length in range(10, len(data) - 30, 500):
        with pytest.raises(Refusal, match="cut short"):
            bring(data[:length])


@settings(max_examples=60)
@given(st.binary(max_size=60))
def test_any_bytes_that_hold_no_fighter_are_refused(data):
    with pytest.raises(Refusal):
        bring(data)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"%PDF-1.7", "damaged or cut short"),
        (b"", "empty"),
        (b'{"a":' * 100_000, "nested past"),
        (b" " * 20_000_001, "limit of 20 MB"),
        (b"Dear diary", "No fighter was found"),
        (b"\r" * 500_000 + b"a", "No fighter was found"),
    ],
    ids=["pdf", "empty", "nested", "big", "prose", "returns"],
)
def test_what_is_no_import_is_refused_with_the_reason(data, message):
    with pytest.raises(Refusal, match=message):
        bring(data)
