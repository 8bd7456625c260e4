"""The options of `simulate` and `balance`, read alike for one fight and for a run of them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rollunder.analysis.aims import Aim
from rollunder.analysis.simulate import MOST_FIGHTS
from rollunder.analysis.styles import CUNNING_FIGHTS, RANGE, is_anyone_cunning, with_party_style
from rollunder.cli.output import print_json, warn
from rollunder.core.errors import Illegal, Malformed
from rollunder.core.names import fold, matching, suggestion
from rollunder.core.snapshot import Snapshot

AS_WRITTEN = ""  # in place of a style for the party
FAILS = "fails"


@dataclass(frozen=True)
class Request:
    fights: int | None
    seed: int
    workers: int | None
    tactics: Sequence[str]
    aims: Sequence[str]
    ranged: bool
    as_json: bool
    report: Path | None = None
    replay: str | None = None
    save: Path | None = None
    force: bool = False

    def check(self) -> None:
        """Before the work, so that none of it is wasted."""
        if self.save and self.replay is None:
            raise Malformed("--save keeps a replayed fight, so it needs --replay.")
        if self.ranged and self.replay is not None:
            raise Malformed(
                "--replay shows one fight, and --range has two of each number."
                " Leave out --range, and give the party's style, like --tactics Party=cunning."
            )
        for path in filter(None, (self.report, self.save)):
            if path.exists() and not self.force:
                raise Illegal("It exists already. --force replaces it.").at(str(path))
            if not path.parent.is_dir():
                raise Illegal("Its folder does not exist.").at(str(path))

    @property
    def styles(self) -> Sequence[str]:
        return RANGE if self.ranged else (AS_WRITTEN,)

    def count(self, snapshots: Iterable[Snapshot], usual: int, noun: str = "fights") -> int:
        if self.fights is not None:
            return self.fights
        if not (self.ranged or any(map(is_anyone_cunning, snapshots))):
            return usual
        warn(
            f"Cunning fighters are slow, so this plays {CUNNING_FIGHTS} {noun} in place of"
            f" {usual:,}. -n sets the number."
        )
        return CUNNING_FIGHTS

    def print_json(self, by_style: Mapping[str, Any]) -> None:
        print_json(by_style if self.ranged else by_style[AS_WRITTEN])


def in_style(snapshot: Snapshot, style: str) -> Snapshot:
    return with_party_style(snapshot, style) if style else snapshot


def if_party_is(style: str) -> str:
    """To follow a heading."""
    return f", if the party is {style}" if style else ""


def read_replay(text: str, outcomes: Sequence[str], aims: Sequence[Aim]) -> int | str | Aim:
    """A number, one of the `outcomes`, or the aim that is to fail."""
    if text.isascii() and text.isdigit():
        if len(text) > len(str(MOST_FIGHTS)) or not 1 <= int(text) <= MOST_FIGHTS:
            raise Malformed(f"--replay: fights are numbered from 1 to {MOST_FIGHTS:,}.")
        return int(text)
    if outcome := matching(text, outcomes):
        return outcome
    if fold(text) in (FAILS, f"aim {FAILS}"):
        if len(aims) != 1:
            raise Malformed(f"--replay {FAILS} needs one --aim, not {len(aims)}.")
        return aims[0]
    phrases = "'SIDE wins', 'SIDE loses', " + "'draw', " * ("draw" in outcomes)
    hint = suggestion(text, [*outcomes, FAILS])
    raise Malformed(f"--replay takes a number, {phrases}or '{FAILS}' with an --aim.{hint}")
