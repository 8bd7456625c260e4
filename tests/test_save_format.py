"""Each game's `saved.py` against its classes, and against the files that were released."""

import json
from collections import defaultdict
from contextlib import closing
from dataclasses import replace
from functools import cache
from operator import attrgetter
from pathlib import Path

import pytest

from rollunder.core import codec
from rollunder.core.codec import REQUIRED, TAG, Key, Record, SaveFormat, Undeclared, encode
from rollunder.core.errors import Malformed
from rollunder.fight.fight import Fight
from rollunder.games.registry import SYSTEMS, game_named

FORMAT_1 = Path(__file__).parent / "released" / "format-1"
# A segment's parries are gone when it ends, and no command stops within one.
NEVER_SET = {("Warrior", "parries")}
games = pytest.mark.parametrize("system", SYSTEMS)


@cache
def released_steps(system):
    """Every step of the format-1 fights, as it was saved and as it is read today."""
    steps = []
    for path in sorted(FORMAT_1.glob(f"{system}*.fight")):
        with closing(Fight.open(path, writable=False)) as fight:
            history, number = fight.history, 0
            while not number or history.attempt(number):
                steps.append((history.store.state(number)["state"], history.load(number)[0]))
                number += 1
    return steps


def saved_records(value):
    if isinstance(value, dict) and value[TAG] not in ("tuple", "dict"):
        yield value
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from saved_records(item)


def blanks(system):
    """Each declaration, with an object of its class."""
    form, state = game_named(system).saved, released_steps(system)[0][1].copy()
    others = [(record, (record.blank or record.holder)()) for record in form.records]
    return [(form.state, state), (form.fighter, state.fighters[0]), *others]


def attributes(thing):
    """A compiled class has no `__dict__`."""
    return set(getattr(type(thing), "__mypyc_attrs__", None) or vars(thing)) - {"__dict__"}


@games
@pytest.mark.slow
def test_every_attribute_is_declared_once_as_saved_or_as_unsaved(system):
    for record, blank in blanks(system):
        declared = [*(key.path for key in record.keys), *record.unsaved]
        inner = [f"{p}.{name}" for p in record.parts for name in attributes(getattr(blank, p))]
        assert sorted(declared) == sorted({*attributes(blank), *inner} - {*record.parts})
        assert len({key.name for key in record.keys}) == len(record.keys)


def another(value, number):
    """A value of the same type that no other field has."""
    if isinstance(value, bool):
        return not value
    if isinstance(value, int | float):
        return value + 1_000 + number
    return {str: f"{number}", list: [number], tuple: (number,), dict: {"a": number}}[type(value)]


@games
def test_a_copy_has_every_saved_field(system):
    form = game_named(system).saved
    for record, blank in blanks(system):
        if not hasattr(blank, "copy"):
            continue
        for number, key in enumerate(key for key in record.keys if key.name != "fighters"):
            changed = blank.copy()
            held = [one for _, one in blanks(system)[2:] if isinstance(one, key.kind)]
            part, _, name = key.path.rpartition(".")
            if part:  # copies share it
                setattr(changed, part, record.parts[part]())
            holder = attrgetter(part)(changed) if part else changed
            value = getattr(holder, name)
            setattr(holder, name, held[0] if value is None else another(value, number))
            assert encode(changed.copy()) == encode(changed), (record.tag, key.name)
            assert encode(attrgetter(key.path)(changed)) != encode(value)
            if record in (form.state, form.fighter):
                reused = blank.copy()
                reused.reset_to(changed)
                assert encode(reused) == encode(changed), (record.tag, key.name)
    assert all(hasattr(record.holder, "copy") for record in (form.state, form.fighter))


@games
def test_every_released_key_is_somewhere_not_at_its_default(system):
    """Of two values, one is not the default."""
    values = defaultdict(set)
    for saved, _ in released_steps(system):
        for record in saved_records(saved):
            for name, value in record.items():
                values[record[TAG], name].add(json.dumps(value))
    for record, blank in blanks(system)[2:]:
        for key in record.keys:
            values[record.tag, key.name].add(json.dumps(encode(blank)[key.name]))
    released = {
        (record.tag, key.name)
        for record, _ in blanks(system)
        for key in record.keys
        if key.default is REQUIRED
    }
    assert {key for key in released if len(values[key]) < 2} == NEVER_SET & released


@games
def test_every_value_of_every_released_step_is_read_and_written_again(system):
    form = game_named(system).saved
    for saved, state in released_steps(system):
        for then, now in zip(saved_records(saved), in_order_of(saved, encode(state)), strict=True):
            record = next(r for r in (form.state, form.fighter, *form.records) if r.fits(then))
            for name in then.keys() - {*record.dropped}:
                if not any(saved_records(then[name])):
                    assert now[name] == then[name], (record.tag, name)


def in_order_of(then, now):
    """Today's records, in the order in which `saved_records` finds the released ones."""
    if isinstance(then, dict):
        if then[TAG] not in ("tuple", "dict"):
            yield now
        for name in then:
            yield from in_order_of(then[name], now.get(name))
    elif isinstance(then, list):
        for pair in zip(then, now, strict=True):
            yield from in_order_of(*pair)


@games
def test_each_game_has_a_released_fight_with_an_action_half_rolled(system):
    with closing(Fight.open(FORMAT_1 / f"{system}-mapped.fight", writable=False)) as fight:
        assert fight.pending.need
        assert any(throw.typed for throw in fight.pending.throws)


def read(form, record, blank, saved):
    if record is form.state:
        return form.decode_state(saved, blank, [])
    return form.decode_fighter(saved, blank) if record is form.fighter else form.decode(saved)


@games
def test_an_unknown_or_missing_key_or_a_wrong_type_is_refused(system):
    form = game_named(system).saved
    for record, blank in blanks(system):
        saved = encode(blank)
        with pytest.raises(Undeclared, match="has no key 'novel'"):
            read(form, record, blank, saved | {"novel": 1})
        with pytest.raises(Undeclared, match="Novel"):
            read(form, record, blank, saved | {TAG: "Novel"})
        for key in (key for key in record.keys if key.name != "fighters"):
            with pytest.raises(Undeclared, match=f"'{key.name}' cannot be"):
                read(form, record, blank, saved | {key.name: 1 if key.kind is str else "x"})
            lacking = {name: value for name, value in saved.items() if name != key.name}
            if key.default is REQUIRED:
                with pytest.raises(Undeclared, match=f"lacks its key '{key.name}'"):
                    read(form, record, blank, lacking)
            else:
                assert attrgetter(key.path)(read(form, record, blank, lacking)) == key.default


class Ground:
    metres = 0.0


class Shot:
    victim = -1


class Wait:
    pass


class Scene:
    pass


def test_a_declaration_alone_renames_moves_and_splits(monkeypatch):
    monkeypatch.setattr(codec, "_declared", {})
    scene = Record(
        "Battle",
        Scene,
        [Key("distance", float, "ground.metres"), Key("acts", list), Key("new", int, default=7)],
        parts={"ground": Ground},
    )
    shot = Record("Act", Shot, [Key("target", int, "victim")], when={"kind": 4})
    wait = Record("Act", Wait, [], when={"kind": 0}, dropped=["target"])
    acts = [{TAG: "Act", "kind": 4, "target": 2}, {TAG: "Act", "kind": 0, "target": -1}]
    saved = {TAG: "Battle", "distance": 12.5, "acts": acts}
    now = SaveFormat(scene, scene, [scene, shot, wait]).decode(saved)
    assert (now.ground.metres, now.acts[0].victim, type(now.acts[1])) == (12.5, 2, Wait)
    assert encode(now) == saved | {"acts": [acts[0], {TAG: "Act", "kind": 0}], "new": 7}


def test_a_sheet_is_upgraded_from_its_own_edition_and_only_once(tmp_path, monkeypatch):
    def tougher(sheet):
        return sheet | {"body_points": sheet["body_points"] + 100}

    def body_points(fight):
        return fight.state.fighters[0].card.spec["body_points"]

    path, game = tmp_path / "a.fight", game_named("battlelords")
    path.write_bytes((FORMAT_1 / "battlelords-mapped.fight").read_bytes())
    later = replace(game.saved, sheet_upgrades=[*game.saved.sheet_upgrades, tougher])
    with monkeypatch.context() as patch:
        patch.setattr(type(game), "saved", later)
        with closing(Fight.open(path)) as fight:
            fight.act("cancel")
            fight.act("Ash set notes changed")
            assert body_points(fight) == 116
        with closing(Fight.open(path)) as fight:
            assert body_points(fight) == 116
    with pytest.raises(Malformed, match="newer Rollunder"):
        Fight.open(path)
