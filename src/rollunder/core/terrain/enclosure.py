"""Whether a ring of walls parts two points, which is far quicker to learn than to try every way.

A ring parts them if it crosses the line between them an odd number of times. So the walls that
the line meets are followed from joint to joint, counting crossings, until one is reached by two
routes of which one has an odd count and the other an even one.
"""

from __future__ import annotations

from typing import final

from mypy_extensions import mypyc_attr

from rollunder.core.terrain.boxes import Box
from rollunder.core.terrain.segments import TOUCH, Segment


@final
@mypyc_attr(acyclic=True)
class _Contact:
    """Where a segment touches or crosses another."""

    def __init__(self, other: Segment, x: float, y: float) -> None:
        self.other = other
        self.x = x
        self.y = y


@final
class Enclosures:
    def __init__(self, tree: Box) -> None:
        self._tree = tree
        self._contacts: dict[Segment, list[_Contact]] = {}

    def part(self, x1: float, y1: float, x2: float, y2: float, shut: bytes) -> bool:
        """A segment on which either point lies is no part of a ring: it may be left either way."""
        line = Segment(x1, y1, x2, y2, 0, 0)
        underfoot = set(self._tree.near(x1, y1, 10 * TOUCH) + self._tree.near(x2, y2, 10 * TOUCH))
        odd: dict[Segment, bool] = {}  # the count on the way to each segment's first end
        for first in self._tree.met_by(x1, y1, x2, y2):
            if first in odd or first in underfoot or not first.stops(shut):
                continue
            odd[first] = False
            reached = [first]
            for segment in reached:
                for contact in self._contacts_of(segment):
                    other = contact.other
                    if not other.stops(shut) or other in underfoot:
                        continue
                    flips = _crosses(line, segment, contact) != _crosses(line, other, contact)
                    if other not in odd:
                        odd[other] = odd[segment] != flips
                        reached.append(other)
                    elif odd[other] != (odd[segment] != flips):
                        return True
        return False

    def _contacts_of(self, segment: Segment) -> list[_Contact]:
        contacts = self._contacts.get(segment)
        if contacts is None:
            tree, x1, y1, x2, y2 = self._tree, segment.x1, segment.y1, segment.x2, segment.y2
            contacts = [_Contact(other, x1, y1) for other in tree.near(x1, y1, TOUCH)]
            contacts += [_Contact(other, x2, y2) for other in tree.near(x2, y2, TOUCH)]
            for other in tree.met_by(x1, y1, x2, y2):
                share = other.met_at(x1, y1, x2, y2)
                contacts.append(_Contact(other, x1 + (x2 - x1) * share, y1 + (y2 - y1) * share))
            contacts = self._contacts[segment] = [
                one for one in contacts if one.other is not segment
            ]
        return contacts


def _crosses(line: Segment, segment: Segment, contact: _Contact) -> bool:
    """Whether the line is crossed between a segment's first end and one of its contacts."""
    aside1, aside2 = line.aside(segment.x1, segment.y1), line.aside(contact.x, contact.y)
    if (aside1 > 0) == (aside2 > 0):
        return False
    along1, along2 = line.along(segment.x1, segment.y1), line.along(contact.x, contact.y)
    return 0 < (along2 * aside1 - along1 * aside2) / (aside1 - aside2) < line.length
