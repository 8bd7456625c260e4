"""YAML and JSON in, with line numbers and every figure left as text; tidy YAML out."""

from __future__ import annotations

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import yaml

from rollunder.core import limits
from rollunder.core.errors import Invalid, Malformed
from rollunder.core.names import matching
from rollunder.formats.text import too_big
from rollunder.formats.yaml_tree import Tree

_LOOKALIKES = str.maketrans(
    dict.fromkeys("\u00a0\u2002\u2003\u2007\u2009\u202f\u3000", " ")
    | dict.fromkeys("\u200b\u2060\ufeff", "")
)
_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufffe\uffff]")
_BULLET = re.compile(r"^([ \t]*)[–—−•](?= )", re.MULTILINE)
_CURLED = re.compile(
    r"(?:^|(?<=[\s\[{,:]))(?:[“„”]([^\n\"“”]{0,2000})[”“]|[‘’]([^\n‘]{0,2000}?)’)"
    r"(?= {0,80}(?:[,:\]}#]|$))",
    re.MULTILINE,
)
_TAB_INDENT = re.compile(r"^ *\t[ \t]*", re.MULTILINE)
# A line of words above the first key, or stray spaces before that key.
_TITLE = r"[^\W\d][^:\n]{0,200}(?=\n+(?:#|\w+ ?:))"
_BEFORE_THE_KEYS = re.compile(rf"\A(\n*)(?:{_TITLE}| +(?=\w+ ?:.*\n+\w))")
_SURROGATES = re.compile(r"\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2}", re.IGNORECASE)
_WORTH_MENDING = 500_000  # characters: mending parses a file several times


@dataclass(frozen=True)
class Document:
    """`data` holds dicts, lists, text and None. Aliases share parts of it, so never change it."""

    data: Any
    file: str
    _lines: dict[int, dict[str | int, int]] = field(default_factory=dict, repr=False)

    def line(self, path: Sequence[str | int]) -> int | None:
        """The line of a value, or of the nearest thing that holds it."""
        value, line = self.data, None
        for step in path:
            if isinstance(value, dict):
                key = step if step in value else matching(str(step), value)
            else:
                key = step if isinstance(value, list) and step in range(len(value)) else None
            if key is not None:
                line, value = self._lines.get(id(value), {}).get(key, line), value[key]
            elif step != 0:  # one item may stand for a list of one
                break
        return line

    def locate(self, invalid: Invalid) -> Invalid:
        return invalid.at(self.file, self.line(invalid.path))


def load_yaml(text: str, file: str) -> Document:
    if len(text) > limits.ENCOUNTER_BYTES:
        raise too_big(limits.ENCOUNTER_BYTES).at(file)
    text = text.translate(_LOOKALIKES)
    if text.lstrip().startswith(("{", "[")):
        text = _SURROGATES.sub(lambda pair: json.loads(f'"{pair[0]}"'), text)
    if stray := _UNPRINTABLE.search(text):
        cause = f"There is a control character here (U+{ord(stray[0]):04X}). Take it out."
        raise Malformed(cause).at(file, text.count("\n", 0, stray.start()) + 1)
    tree = _parse(_BULLET.sub(r"\1-", text), file)
    return Document(tree.data, file, tree.lines)


def _parse(text: str, file: str) -> Tree:
    try:
        tree = Tree(text, file)
    except yaml.MarkedYAMLError as error:
        mended = _mended(text, file)
        if mended is None:
            raise _in_words(error, text, file) from None
        return mended
    return (_mended(text, file) if tree.unquoted_curls else None) or tree


def _mended(text: str, file: str) -> Tree | None:
    """Parse again with straight quotes, no title, and spaces for tabs.

    None if that fails too, or if the result depends on how wide a tab is.
    """
    if len(text) > _WORTH_MENDING:
        return None
    text = _BEFORE_THE_KEYS.sub(r"\1", text)
    straight = _CURLED.sub(lambda it: "'" + (it[1] or it[2] or "").replace("'", "''") + "'", text)
    readings = []
    for attempt in dict.fromkeys(_untabbed(straight, width) for width in (2, 4, 8)):
        with suppress(yaml.MarkedYAMLError):
            readings.append(Tree(attempt, file))
    if readings and all(tree.data == readings[0].data for tree in readings):
        return readings[0]
    return None


def _untabbed(text: str, width: int) -> str:
    spaced = _TAB_INDENT.sub(lambda indent: indent[0].expandtabs(width), text)
    return re.sub(r"(?<=-)\t", " " * (width - 1), spaced)


_CAUSES = {
    "mapping values are not allowed": "There is a colon too many, or the line is indented wrongly. "
    "Put text that holds ': ' in quotes, and a space after each key's colon.",
    "expected ':'": "A key needs a colon and then a space, like 'speed: 2'.",
    "expected ',' or ']'": "A '[' is not closed, or a comma is missing.",
    "expected ',' or '}'": "A '{' is not closed, or a comma is missing. A semicolon will not do.",
    "end of stream": "A quote is not closed.",
    "expected key": "The line is indented wrongly, or text follows a closing quote or bracket.",
    "expected '-'": "The line is indented wrongly, or lacks the '- ' of a list's item.",
    "entries are not allowed": "A dash cannot stand here. Put it in quotes, or on a new line.",
    "cannot start any token": "Text that begins with @, % or ` needs quotes.",
    "escape": "A backslash needs single quotes round it, not double ones.",
    "nesting depth": f"It is nested past the limit of {limits.NESTING} deep.",
    "document start": "A line above is indented wrongly, or lacks a key and its colon.",
    "node content": "A value is missing, or a bracket is not closed.",
}


def _in_words(error: yaml.MarkedYAMLError, text: str, file: str) -> Malformed:
    problem = error.problem or "it is not YAML"
    began_earlier = any(sign in problem for sign in ("expected ':'", "expected ','", "of stream"))
    mark = (error.context_mark if began_earlier else None) or error.problem_mark
    lines = text.split("\n")
    index = min(mark.line if mark else 0, len(lines) - 1)
    tabbed = [at for at in range(index, min(index + 2, len(lines))) if _TAB_INDENT.match(lines[at])]
    if tabbed and ("tab" in problem or "any token" in problem):
        cause = "A tab indents this line, and how deep is unclear. Indent with spaces."
        return Malformed(cause).at(file, tabbed[0] + 1)
    cause = next((words for sign, words in _CAUSES.items() if sign in problem), f"{problem}.")
    if re.search("[“”‘]", lines[index]):
        cause += " Make its curly quotes straight."
    return Malformed(f"This cannot be read as YAML. {cause}").at(file, index + 1)


_WIDTH = 100
_PLAIN = re.compile(r"(?:[^\W_]|[+-][0-9])(?:[\w ()/+.'÷-]*[\w)+.'])?")
# Other programs would read these as something other than text.
_SURPRISING = re.compile(r"null|true|false|yes|no|on|off|[-+]?[0-9][0-9_.eE+-]*|0[xob]\w+", re.I)


def dump_yaml(data: Any) -> str:
    """As a person would write it: a short list or mapping on one line, the rest in blocks."""
    has_parts = isinstance(data, dict | list | tuple) and data
    return "\n".join(_block(data, 0) if has_parts else [inline_yaml(data)]) + "\n"


def _block(data: Any, indent: int) -> list[str]:
    lines, margin = [], " " * indent
    keyed = isinstance(data, dict)
    for key, value in data.items() if keyed else enumerate(data):
        lead = f"{margin}{inline_yaml(str(key))}:" if keyed else f"{margin}-"
        if _fits(value, _WIDTH - len(lead) - 1):
            lines.append(f"{lead} {inline_yaml(value)}")
        elif keyed:
            lines += [lead, *_block(value, indent + 2)]
        else:
            first, *rest = _block(value, indent + 2)
            lines += [f"{lead} {first.lstrip(' ')}", *rest]
    return lines


def _fits(value: Any, room: int) -> bool:
    if not isinstance(value, dict | list | tuple) or not value:
        return True
    parts = value.values() if isinstance(value, dict) else value
    flat = not any(isinstance(part, dict) for part in parts)
    return flat and len(inline_yaml(value)) <= room and not _holds_records(parts)


def _holds_records(parts: Any) -> bool:
    lists = (part for part in parts if isinstance(part, list | tuple))
    return any(isinstance(item, dict) for part in lists for item in part)


def inline_yaml(value: Any) -> str:
    if isinstance(value, dict):
        pairs = (f"{inline_yaml(str(key))}: {inline_yaml(part)}" for key, part in value.items())
        return "{" + ", ".join(pairs) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(inline_yaml, value)) + "]"
    if isinstance(value, float):
        return f"{value:.10f}".rstrip("0").removesuffix(".")
    if not isinstance(value, str):
        return json.dumps(value)
    if _PLAIN.fullmatch(value) and not _SURPRISING.fullmatch(value):
        return value
    quoted = json.dumps(value, ensure_ascii=False)
    if quoted.isprintable():
        return quoted
    return "".join(letter if letter.isprintable() else _escaped(letter) for letter in quoted)


def _escaped(letter: str) -> str:
    return f"\\u{ord(letter):04x}" if ord(letter) <= 0xFFFF else f"\\U{ord(letter):08x}"
