"""A declaration in words for one viewer."""

from __future__ import annotations

from rollunder.core.voice import Voice
from rollunder.games.battlelords.rules.announcing import Phrase


def spoken(phrase: Phrase, voice: Voice, *, with_sequence: bool) -> str:
    whom = voice.names(phrase["targets"]) if phrase["targets"] else ""
    words = " ".join(part for part in (phrase["before"], whom, phrase["after"]) if part)
    sequence = phrase["sequence"] if with_sequence else []
    return f"{words} ({', '.join(sequence)})" if sequence else words


def declaration_in_words(who: int, phrases: list[Phrase], voice: Voice) -> str:
    return ", then ".join(spoken(each, voice, with_sequence=voice.owns(who)) for each in phrases)


def hears(voice: Voice, who: int, heard_by: int) -> bool:
    """Whether the viewer hears what `who` declares. `heard_by` has a bit for each listener."""
    return voice.owns(who) or any(heard_by >> index & 1 for index in voice.seat or ())
