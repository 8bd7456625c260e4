"""A catalog in memory, and looking a name up in it."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import Any

from rollunder.core.errors import Invalid
from rollunder.core.game import Catalog, Spec
from rollunder.core.names import fold, suggestion
from rollunder.formats.yaml_file import load_yaml

WHERE_LISTED = " 'rollunder catalog' lists what is."
LISTING_KEYS = ("aliases", "about", "file")
"""They describe an entry in the catalog, and never reach a sheet."""


def loose(name: str) -> str:
    """'Body Armour (Light)' and 'light body armor' are one name; plurals don't count."""
    words = re.findall(r"\w+", fold(name).replace("armour", "armor"))
    return " ".join(sorted(word.removesuffix("s") if len(word) > 3 else word for word in words))


class Section(dict[str, Spec]):
    """One part of a catalog, such as its weapons: folded name to entry."""

    def __init__(self, entries: Iterable[Spec] = ()) -> None:
        super().__init__()
        self._keys: dict[str, str] = {}
        for entry in entries:
            self.put(entry)

    def put(self, entry: Spec) -> None:
        """Add an entry. If it replaces one, it also answers to the old one's names."""
        aliases = list(entry.get("aliases", []))
        if old := self.find(entry["name"]):
            del self[fold(old["name"])]
            inherited = [old["name"], *old.get("aliases", [])]
            aliases += [name for name in inherited if loose(name) != loose(entry["name"])]
        key = fold(entry["name"])
        self[key] = entry | {"aliases": aliases} if aliases else entry
        for alias in aliases:
            if self._keys.get(loose(alias)) not in self:
                self._keys[loose(alias)] = key
        self._keys[loose(key)] = key

    def find(self, name: str) -> Spec | None:
        return self.get(fold(name)) or self.get(self._keys.get(loose(name), ""))


class CatalogIndex(Mapping[str, Mapping[str, Spec]]):
    """A game's catalog, read when it is first looked in.

    `check` takes a section's name and a user's entry, and gives it checked or raises `Invalid`.
    `headings` maps what the game's books print over a column to its key.
    """

    def __init__(
        self,
        system: str,
        read: Callable[[], Mapping[str, Iterable[Spec]]],
        check: Callable[[str, Spec, Catalog], Spec],
        headings: Mapping[str, str],
    ) -> None:
        self.system, self.check, self.headings, self._read = system, check, headings, read
        self.is_bundled = True  # it has no entry of the user's

    def copy(self) -> CatalogIndex:
        """For the user's entries to be put in."""
        entries = {name: section.values() for name, section in self.sections.items()}
        twin = CatalogIndex(self.system, lambda: entries, self.check, self.headings)
        twin.is_bundled = False
        return twin

    @cached_property
    def sections(self) -> dict[str, Section]:
        return {section: Section(entries) for section, entries in self._read().items()}

    def __getitem__(self, section: str) -> Section:
        return self.sections[section]

    def __iter__(self) -> Iterator[str]:
        return iter(self.sections)

    def __len__(self) -> int:
        return len(self.sections)

    def __bool__(self) -> bool:
        return True  # without reading it


def bundled_data(package: str, file: str) -> Any:
    text = Path(*import_module(package).__path__, "data", file).read_text(encoding="utf-8")
    return load_yaml(text, file).data


def find(catalog: Catalog, section: str, name: str) -> Spec | None:
    """An entry's name and figures. Nested parts are the catalog's own: copy before changing."""
    entries = catalog[section]
    entry = (entries if isinstance(entries, Section) else Section(entries.values())).find(name)
    return entry and {key: value for key, value in entry.items() if key not in LISTING_KEYS}


def require(catalog: Catalog, section: str, name: str, advice: str = "") -> Spec:
    entry = find(catalog, section, name)
    if entry is None:
        hint = _near(catalog[section], name) or WHERE_LISTED
        raise Invalid(f"'{name}' is not in the catalog's {section}.{hint}{advice}")
    return entry


def _near(entries: Mapping[str, Spec], name: str) -> str:
    words = set(loose(name).split())
    names = [entry["name"] for entry in entries.values()]
    wider = [known for known in names if words < set(loose(known).split())]
    if words and wider:
        return f" Did you mean {' or '.join(map(repr, wider[:3]))}?"
    known = (text for one in entries.values() for text in (one["name"], *one.get("aliases", [])))
    return suggestion(name, known)
