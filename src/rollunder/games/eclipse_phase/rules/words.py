"""The words that describe an attack's situation, and what each is worth."""

from typing import Final

MODIFIERS: Final[dict[str, int]] = {
    "dim": -10,
    "dark": -20,
    "blind": -30,
    "superior": 20,
    "touch": 20,
    "offhand": -20,
    "onehanded": -20,
    "engaged": -30,
    "indirect": -30,
    "unseen": -60,
}
SURROUNDINGS: Final = ("vacuum", "underwater")  # no modifier, but some weapons care
WORDS: Final[list[str]] = [*MODIFIERS, *SURROUNDINGS]
RIVALS: Final[list[list[str]]] = [["dim", "dark", "blind"], ["vacuum", "underwater"]]

COVERS: Final[list[str]] = ["none", "minor", "moderate", "major"]
SIZES: Final[dict[str, int]] = {
    "very-small": -30,
    "small": -10,
    "medium": 0,
    "large": 10,
    "very-large": 30,
}
