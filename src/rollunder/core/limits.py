"""Bounds on input, so that a refusal is always quick."""

from typing import Final

FIGHTERS: Final = 500
WEAPONS: Final = 50
GEAR: Final = 200  # kinds of gear on a sheet, or counters
COUNTER: Final = 10**12
MORPHS: Final = 20  # that one character owns
DICE: Final = 100
SIDES: Final = 1_000
NAME_LENGTH: Final = 100
COMMAND_LENGTH: Final = 2_000
ENCOUNTER_BYTES: Final = 5_000_000
NESTING: Final = 32
IMPORT_BYTES: Final = 20_000_000
PDF_PAGES: Final = 1_000
PDF_TEXT: Final = 3_000_000  # characters: more than a whole rulebook
MAP_BYTES: Final = 150_000_000
PIXELS: Final = 100_000_000
WALL_SEGMENTS: Final = 20_000
MAP_PARTS: Final = 2_000  # doors, windows and obstacles: this many of each
ZONES: Final = 500
HAZARDS: Final = 200  # in an encounter
AFFLICTIONS: Final = 50  # hazards and long effects on one fighter
STRIKES: Final = 500  # of hazards on one fighter, in one rest
FIGURE: Final = 100_000
PLAYOUTS: Final = 100_000  # for one decision
ROUNDS: Final = 100  # tactics call a fight a draw after this many
