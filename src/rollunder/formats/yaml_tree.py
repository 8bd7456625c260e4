"""Builds plain data from YAML's events, within the limits, remembering every line."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Any

import yaml

from rollunder.core import limits
from rollunder.core.errors import Malformed
from rollunder.core.names import fold

_PARSER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_EMPTY = ("", "~", "null")
_MOST_NODES = 1_000_000
_MEGABYTES = f"{limits.ENCOUNTER_BYTES // 1_000_000} MB"


@dataclass(slots=True)
class _Anchor:
    value: Any
    size: int
    nodes: int
    height: int


def _parted_at_semicolons(items: list[str]) -> list[str]:
    """`[1,5; 2]` is 1,5 and 2: beside semicolons, a comma between digits is a decimal one."""
    parts = re.split(r";|(?<![0-9]),|,(?![0-9])", ",".join(items))
    return [part.strip() for part in parts if part.strip()]


class Tree:
    """One document. `lines` maps the id of each dict or list to the lines of its entries."""

    def __init__(self, text: str, file: str) -> None:
        self.lines: dict[int, dict[str | int, int]] = {}
        self.unquoted_curls = False
        self._file = file
        self._anchors: dict[str, _Anchor] = {}
        self._size = self._nodes = self._deepest = 0
        self._kept: list[Any] = []  # merged mappings, whose ids must not be reused
        self._next = _PARSER(text).get_event
        self.data = self._document()

    def _refuse(self, event: Any, cause: str) -> Malformed:
        return Malformed(cause).at(self._file, event.start_mark.line + 1)

    def _document(self) -> Any:
        data = None
        self._next()
        while not isinstance(start := self._next(), yaml.StreamEndEvent):
            value = self._value(self._next(), 0)
            if value is not None:
                if data is not None:
                    raise self._refuse(start, "A second document begins here. Take out the '---'.")
                data = value
            self._next()
        return data

    def _value(self, event: Any, depth: int) -> Any:
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event, depth)
        if event.anchor is None:
            return self._node(event, depth)
        size, nodes, deepest, self._deepest = self._size, self._nodes, self._deepest, depth
        self._anchors.pop(event.anchor, None)
        value = self._node(event, depth)
        self._anchors[event.anchor] = _Anchor(
            value, self._size - size, self._nodes - nodes, self._deepest - depth
        )
        self._deepest = max(deepest, self._deepest)
        return value

    def _alias(self, event: Any, depth: int) -> Any:
        anchor = self._anchors.get(event.anchor)
        if anchor is None:
            cause = f"'*{event.anchor}' must come after, and outside, a '&{event.anchor}'."
            raise self._refuse(event, cause)
        self._count(event, anchor.size, anchor.nodes)
        self._descend(event, depth + anchor.height)
        return anchor.value

    def _count(self, event: Any, size: int, nodes: int) -> None:
        self._size += size
        self._nodes += nodes
        if self._size > limits.ENCOUNTER_BYTES or self._nodes > _MOST_NODES:
            limit = f"{_MEGABYTES} or {_MOST_NODES:,} entries"
            cause = f"With any aliases expanded, it is past the limit of {limit}."
            raise self._refuse(event, cause)

    def _descend(self, event: Any, depth: int) -> None:
        if depth > limits.NESTING:
            raise self._refuse(event, f"It is nested past the limit of {limits.NESTING} deep.")
        self._deepest = max(depth, self._deepest)

    def _node(self, event: Any, depth: int) -> Any:
        if event.tag is not None and not event.tag.endswith((":str", ":int", ":float", ":bool")):
            raise self._refuse(event, "Tags are not used. Put text that begins with ! in quotes.")
        if isinstance(event, yaml.ScalarEvent):
            text = event.value
            self._count(event, len(text) + 1, 1)
            if event.style:
                return text
            if text.startswith(("“", "‘", "„", "”", "’")):
                self.unquoted_curls = True
            return None if text in _EMPTY else text
        self._count(event, 1, 1)
        self._descend(event, depth + 1)
        if isinstance(event, yaml.SequenceStartEvent):
            return self._list(depth + 1, is_bracketed=bool(event.flow_style))
        return self._mapping(depth + 1)

    def _list(self, depth: int, *, is_bracketed: bool) -> list[Any]:
        items: list[Any] = []
        lines = self.lines[id(items)] = {}
        all_unquoted = True
        while not isinstance(event := self._next(), yaml.SequenceEndEvent):
            lines[len(items)] = event.start_mark.line + 1
            items.append(self._value(event, depth))
            all_unquoted = all_unquoted and isinstance(event, yaml.ScalarEvent) and not event.style
        if is_bracketed and all_unquoted and all(items) and any(";" in item for item in items):
            items[:] = _parted_at_semicolons(items)
            self._count(event, 0, len(items))
        return items

    def _mapping(self, depth: int) -> dict[str, Any]:
        entries: dict[str, Any] = {}
        lines = self.lines[id(entries)] = {}
        merged: list[dict[str, Any]] = []
        while not isinstance(event := self._next(), yaml.MappingEndEvent):
            key = self._value(event, depth)
            if key is None and isinstance(event, yaml.ScalarEvent):
                key = event.value
            if not isinstance(key, str):
                raise self._refuse(event, "A key must be plain text. Is a bracket doubled?")
            value = self._value(self._next(), depth)
            if key == "<<" and not getattr(event, "style", None):
                merged += self._merged(event, value)
            elif key in entries:
                raise self._refuse(event, f"'{key}' is given twice, first on line {lines[key]}.")
            else:
                entries[key] = value
                lines[key] = event.start_mark.line + 1
        for source in merged:
            own = {fold(key) for key in entries}
            for key, value in source.items():
                if fold(key) not in own:
                    entries[key] = value
                    lines[key] = self.lines[id(source)][key]
        return entries

    def _merged(self, event: Any, value: Any) -> list[dict[str, Any]]:
        sources = value if isinstance(value, list) else [value]
        if len(sources) > limits.NESTING or not all(isinstance(one, dict) for one in sources):
            cause = f"'<<' takes keys and values, or a list of up to {limits.NESTING} of those."
            raise self._refuse(event, cause)
        self._kept.append(value)
        return sources
