"""Compiles the fight loop with mypyc for a wheel, where there is a working C compiler."""

import os
import re
import sys
import sysconfig
import tempfile
from pathlib import Path

from setuptools import setup

COMPILED = [
    "core/affliction.py",
    "core/awareness.py",
    "core/conditions.py",
    "core/dice.py",
    "core/doors.py",
    "core/exposure.py",
    "core/fighter.py",
    "core/formula.py",
    "core/battlefield.py",
    "core/gravity.py",
    "core/hazard_rules.py",
    "core/hazard_strike.py",
    "core/line_of_fire.py",
    "core/moving.py",
    "core/objection.py",
    "core/objects.py",
    "core/protection.py",
    "core/seeking.py",
    "core/state.py",
    "core/stream.py",
    "core/table_dice.py",
    "core/tally.py",
    "core/targeting.py",
    "core/terrain/*.py",
    "core/trial.py",
    "analysis/batch.py",
    "analysis/enumerator.py",
    "games/*/rules/*.py",
    "games/*/tactics/*.py",
    "games/*/odds/*.py",
]
# A rule is many small functions, which mypyc's error handling makes look too big for GCC to inline.
INLINING = ["-fno-plt", "--param=max-inline-insns-auto=400", "--param=inline-unit-growth=150"]
# What runs once on import, or only when Python calls in, is half of the C. Optimizing it takes
# minutes, and uses up the inlining that the rules need.
RUN_ONCE = re.compile(r"^(?=char CPyDef_\w+__top_level__\(void\) \{)", re.MULTILINE)
ENTRANCES = re.compile(r"^(?=PyObject \*CPyPy_\w+\(.*\) \{)", re.MULTILINE)
UNOPTIMIZED = '\n#ifndef __clang__\n__attribute__((optimize("O0")))\n#endif\n'


def spare_cold_code(source: Path) -> None:
    text = RUN_ONCE.sub(UNOPTIMIZED, source.read_text(encoding="utf-8"))
    source.write_text(ENTRANCES.sub("__attribute__((cold)) ", text), encoding="utf-8")


def has_compiler() -> bool:
    # setuptools, imported above, supplies distutils on Pythons that lack it.
    from distutils.ccompiler import new_compiler
    from distutils.sysconfig import customize_compiler

    with tempfile.TemporaryDirectory() as folder:
        probe = Path(folder, "probe.c")
        probe.write_text("#include <Python.h>\n", encoding="ascii")
        try:
            compiler = new_compiler()
            customize_compiler(compiler)
            compiler.compile([str(probe)], folder, include_dirs=[sysconfig.get_path("include")])
        except Exception as error:  # each platform fails in its own way
            print(f"No usable C compiler ({error}): installing uncompiled.", file=sys.stderr)
            return False
    return True


def extensions() -> list:
    if "bdist_wheel" not in sys.argv or os.environ.get("ROLLUNDER_PURE") or not has_compiler():
        return []
    from mypyc.build import mypycify

    sources = sorted(
        path.as_posix()
        for pattern in COMPILED
        for path in Path("src/rollunder").glob(pattern)
        if path.name != "__init__.py"
    )
    flags = ["--follow-imports=silent", "--ignore-missing-imports", "--config-file="]
    modules = mypycify([*flags, *sources], opt_level="2", debug_level="0", group_name="rollunder")
    if sys.platform == "linux":
        for module in modules:
            module.extra_compile_args = [*module.extra_compile_args, *INLINING]
            for source in module.sources:
                spare_cold_code(Path(source))
    return modules


setup(ext_modules=extensions())
