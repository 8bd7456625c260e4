"""What `setup.py` tells the C compiler is given by name. A stale name would only cost speed."""

import ast
from functools import reduce
from importlib import import_module
from pathlib import Path

import pytest

SETUP = ast.parse((Path(__file__).parents[1] / "setup.py").read_text(encoding="utf-8"))


def table_named(name):
    assignments = (node for node in SETUP.body if isinstance(node, ast.Assign))
    return ast.literal_eval(next(node.value for node in assignments if node.targets[0].id == name))


@pytest.mark.parametrize("table", ["INLINED", "HOSTS"])
def test_every_function_of_the_common_path_is_where_setup_says(table):
    for short, names in table_named(table).items():
        package = "rollunder" if short.startswith("core.") else "rollunder.games"
        module = import_module(f"{package}.{short}")
        for name in names.split():
            assert callable(reduce(getattr, name.split("."), module)), (short, name)
            assert getattr(module, name.split(".")[0]).__module__ == module.__name__, (short, name)
