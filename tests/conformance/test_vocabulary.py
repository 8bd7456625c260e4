"""Each event and objection that the source can make has words, and no words are left over."""

import ast
from itertools import product

import pytest

from rollunder.fight import narration as common
from rollunder.games.registry import game_named
from tests.conformance.games import SOURCE, every_game, folder_of, syntax_of


def arguments(nodes, function, position):
    """What each call of the function so named passes at that position."""
    return [
        node.args[position]
        for node in nodes
        if isinstance(node, ast.Call)
        and function == getattr(node.func, "attr", getattr(node.func, "id", None))
    ]


def relays(path, function):
    """The functions that hand one of their parameters on to that one, each with its position."""
    for node in syntax_of(path):
        if isinstance(node, ast.FunctionDef):
            names = [parameter.arg for parameter in node.args.args if parameter.arg != "self"]
            for argument in arguments(ast.walk(node), function, 0):
                if isinstance(argument, ast.Name) and argument.id in names:
                    yield node.name, names.index(argument.id)


def texts(nodes):
    return {n.value for n in nodes if isinstance(n, ast.Constant) and isinstance(n.value, str)}


def spelled_out(argument):
    """The texts that an argument like `"hit" if hit else "miss"` can be. None if computed."""
    if isinstance(argument, ast.IfExp):
        either, other = spelled_out(argument.body), spelled_out(argument.orelse)
        return either and other and either | other
    return texts([argument]) or None


def passed_to(function, *folders):
    """The texts that are certainly passed first to that function, and those that may be.

    Where the argument is computed, it may be any text in the same file.
    """
    paths = [path for folder in folders for path in folder.rglob("*.py")]
    callees = {(function, 0), *(relay for path in paths for relay in relays(path, function))}
    certain, possible = set(), set()
    for path, callee in product(paths, callees):
        for argument in arguments(syntax_of(path), *callee):
            if spelled := spelled_out(argument):
                certain |= spelled
            else:
                possible |= texts(syntax_of(path))
    return certain, certain | possible


def kinds_written_out(folder):
    """Of the events that are made as `{"kind": ...}`, and not through `tell`."""
    return texts(
        value
        for path in folder.rglob("*.py")
        for node in syntax_of(path)
        if isinstance(node, ast.Dict)
        for key, value in zip(node.keys, node.values, strict=True)
        if texts([key]) == {"kind"}
    )


@every_game
@pytest.mark.slow
def test_every_kind_of_event_is_declared_and_every_one_declared_is_told(system):
    declared = game_named(system).events.keys()
    certain, possible = passed_to("tell", folder_of(system), SOURCE / "core")
    assert certain - declared - common.EVENTS.keys() == set()
    assert declared - possible == set()
    assert declared & common.EVENTS.keys() == set()


@every_game
def test_every_objection_has_words_and_every_one_with_words_is_made(system):
    worded = game_named(system).objections.keys()
    certain, possible = passed_to("Objection", folder_of(system), SOURCE / "core")
    assert certain - worded - common.OBJECTIONS.keys() == set()
    assert worded - possible == set()
    assert worded & common.OBJECTIONS.keys() == set()


def test_the_same_holds_for_the_verbs_that_every_game_has():
    for function, table in (("tell", common.EVENTS), ("Objection", common.OBJECTIONS)):
        certain, possible = passed_to(function, SOURCE / "fight")
        possible |= passed_to(function, SOURCE / "core", SOURCE / "games")[0]
        assert certain <= table.keys() <= possible | kinds_written_out(SOURCE / "fight")
