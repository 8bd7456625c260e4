"""A priority queue. Compiled, it is several times as fast as `heapq`, which compares tuples."""

from __future__ import annotations

from typing import final

from mypy_extensions import i64, mypyc_attr


@final
@mypyc_attr(acyclic=True)
class _Item:
    def __init__(self, metres: float, thing: object) -> None:
        self.metres = metres
        self.thing = thing


@final
class Agenda:
    """Things to be dealt with, nearest first."""

    def __init__(self) -> None:
        self._heap: list[_Item] = []

    def add(self, metres: float, thing: object) -> None:
        heap, item = self._heap, _Item(metres, thing)
        at: i64 = len(heap)
        heap.append(item)
        while at:
            above = (at - 1) >> 1
            if heap[above].metres <= metres:
                break
            heap[at] = heap[above]
            at = above
        heap[at] = item

    def take(self) -> object:
        """The nearest thing, or None when there is none left."""
        heap = self._heap
        if not heap:
            return None
        first, last = heap[0], heap.pop()
        size: i64 = len(heap)
        at: i64 = 0
        while 2 * at + 1 < size:
            below = 2 * at + 1
            if below + 1 < size and heap[below + 1].metres < heap[below].metres:
                below += 1
            if last.metres <= heap[below].metres:
                break
            heap[at] = heap[below]
            at = below
        if size:
            heap[at] = last
        return first.thing
