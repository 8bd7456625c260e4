"""What is printed without Rich must be just what Rich would print."""

import pytest

from rollunder.cli import tables
from tests.cli.program import run


@pytest.mark.parametrize(
    "arguments",
    [
        ["odds", "airlock", "Ada shoot Bo burst"],
        ["odds", "airlock", "Ada shoot Bo -200"],
        ["odds", "airlock", "Bo\tshoot Ada"],
        ["odds", "airlock", "Bo at Ada"],
        ["simulate", "airlock", "--seed", 1, "--replay", 1],
    ],
)
def test_a_pipe_gets_the_same_text_with_rich_or_without(arguments, monkeypatch):
    without = run(*arguments).done()
    monkeypatch.setattr(tables, "_may_be_styled", lambda: True)
    assert run(*arguments).done() == without


@pytest.mark.parametrize(
    ("words", "rows"),
    [
        ((0, 2), [("Hit", "0%", ""), ("Out", "100%", "")]),
        ((0,), [("", "1", ""), ("", "", "")]),
        ((1,), [("名前", "two\nlines", "3"), ("a", "b")]),
        ((), [(" a ", "b ", "  ")]),
    ],
)
@pytest.mark.parametrize("head", [True, False])
def test_odd_cells_are_laid_out_as_rich_lays_them_out(words, rows, head, monkeypatch, capsys):
    table = tables.Table("Who", "", "", words=words, head=head)
    for row in rows:
        table.add_row(*row)
    table.show()
    without = capsys.readouterr().out
    monkeypatch.setattr(tables, "_may_be_styled", lambda: True)
    table.show()
    assert capsys.readouterr().out == without
