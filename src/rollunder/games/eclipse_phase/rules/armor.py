"""Armor: what its pieces add up to, and how they wear."""

from __future__ import annotations

from typing import Any, Final, final

from mypy_extensions import i64

from rollunder.core.names import fold

REACTIVE_USES: Final = 5
_EXTRA_LAYER: Final = -20


@final
class Piece:
    def __init__(self, spec: dict[str, Any]) -> None:
        self.name: str = spec["name"]
        self.energy: int = spec.get("energy", 0)
        self.kinetic: int = spec.get("kinetic", 0)
        self.stacking: str = spec.get("stacking", "layer")
        self.free_with = fold(spec.get("free_with", ""))
        self.special: str = spec.get("special", "")
        self.used: int = spec.get("used", 0)

    def figures(self) -> tuple[str, int, int, str, int]:
        return self.name, self.energy, self.kinetic, self.special, self.used

    def rating(self, energy: bool, used: int) -> int:
        full = self.energy if energy else self.kinetic
        if self.special == "reactive":
            return full if used < REACTIVE_USES else 0
        return max(0, full - used) if self.special in ("ablative", "spray") else full


def _pieces(stated: Any) -> list[Piece]:
    if not isinstance(stated, str):
        return [Piece(piece) for piece in stated]
    energy, kinetic = stated.split("/")
    return [Piece({"name": "armor", "energy": int(energy), "kinetic": int(kinetic)})]


def _bulk(pieces: list[Piece]) -> int:
    return sum([piece.energy + piece.kinetic for piece in pieces])


def _only(pieces: list[Piece], stacking: str) -> list[Piece]:
    return [piece for piece in pieces if piece.stacking == stacking]


def _counting(pieces: list[Piece]) -> list[Piece]:
    """Of pieces that cannot be combined, the stronger counts."""
    if _only(pieces, "alone"):
        return _only(pieces, "alone")[:1]
    left_out = _only(pieces, "replaces-frame")[1:]
    if _only(pieces, "replaces-frame"):
        left_out += _only(pieces, "frame")
    shell, worn = _only(pieces, "carapace"), _only(pieces, "layer")
    if shell:
        left_out += worn if _bulk(shell) >= _bulk(worn) else shell
    return [piece for piece in pieces if piece not in left_out]


@final
class Armor:
    def __init__(self, stated: Any) -> None:
        self.pieces = _pieces(stated)
        self.counting = _counting(self.pieces)
        self.energy: i64 = sum([piece.rating(True, 0) for piece in self.counting])
        self.kinetic: i64 = sum([piece.rating(False, 0) for piece in self.counting])
        layers = _only(self.counting, "layer")
        names = [fold(piece.name) for piece in layers]
        hindering = len([piece for piece in layers if piece.free_with not in names])
        self.penalty: i64 = _EXTRA_LAYER * max(0, hindering - 1)
        specials = [piece.special for piece in self.counting]
        self.wears = "ablative" in specials or "reactive" in specials or "spray" in specials
        self.against_fire: i64 = 10 if "fireproof" in specials else 0
        self.shockproof = "shockproof" in specials

    def rating(self, energy: bool, wear: tuple[int, ...]) -> i64:
        """`wear` has each piece's uses."""
        if not self.wears:
            return self.energy if energy else self.kinetic
        return self._rating_after(energy, wear)

    def _rating_after(self, energy: bool, wear: tuple[int, ...]) -> i64:
        total = 0
        for at, piece in enumerate(self.pieces):
            if piece in self.counting:
                total += piece.rating(energy, wear[at])
        return total

    def wear_after(self, old: Armor, wear: tuple[int, ...]) -> tuple[int, ...]:
        """After a change of sheet. A piece keeps its wear, unless its own figures changed."""
        had = {piece.figures(): wear[at] for at, piece in enumerate(old.pieces)}
        return tuple([had.get(piece.figures(), piece.used) for piece in self.pieces])

    def worn(self, wear: tuple[int, ...], special: str, uses: int) -> tuple[int, ...]:
        """The wear after more uses of the pieces of one kind."""
        after = list(wear)
        for at, piece in enumerate(self.pieces):
            if piece.special == special and piece in self.counting:
                lasts = REACTIVE_USES if special == "reactive" else max(piece.energy, piece.kinetic)
                after[at] = max(wear[at], min(lasts, wear[at] + uses))
        return tuple(after)


def pierced(armor: i64, penetration: i64) -> i64:
    """AP lowers armor, not below 0. A positive AP raises only armor that is there."""
    return max(0, armor + penetration) if armor else 0
