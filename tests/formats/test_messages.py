"""Refusals that a person can act on."""

import pytest

from rollunder.commands.words import Words, split
from rollunder.core.errors import Invalid, Malformed
from rollunder.core.names import suggestion
from rollunder.formats.schema import validate
from rollunder.games.registry import game_named


@pytest.mark.parametrize("word", ["with", "WITH"])
def test_a_word_out_of_place_is_not_offered_in_its_own_stead(word):
    with pytest.raises(Malformed) as refusal:
        Words(split(f"{word} zap")).reject(["with", "anyway"])
    assert refusal.value.cause == f"'{word}' does not fit here."


def test_only_a_different_spelling_is_suggested():
    assert suggestion("with", ["with", "width"]) == ""
    assert suggestion("raiders", ["Raiders"]) == " Did you mean 'Raiders'?"


@pytest.mark.parametrize(
    ("stated", "cause"),
    [
        ({"wound_threshold": -1}, "wound threshold: -1 is below the least allowed, 1."),
        ({"at": [1, 2, 3]}, "entries are past the limit of 2."),
        ({"at": [1]}, "at: It needs at least 2 entries."),
        ({"movement": [-1, 2]}, "is below the least allowed, 0."),
        ({"notes": "x" * 3000}, "notes: The text is past the limit of 2,000 characters."),
    ],
)
def test_a_fault_in_a_sheet_is_in_plain_words(stated, cause):
    with pytest.raises(Invalid) as fault:
        validate(
            game_named("eclipse-phase").fighter_schema, {"name": "A", "durability": 9} | stated
        )
    assert fault.value.cause.endswith(cause)
    assert "None" not in fault.value.cause
