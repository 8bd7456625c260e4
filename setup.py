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
    "core/candidate.py",
    "core/conditions.py",
    "core/dice.py",
    "core/doors.py",
    "core/exposure.py",
    "core/fighter.py",
    "core/formula.py",
    "core/battlefield.py",
    "core/goal.py",
    "core/goals.py",
    "core/gravity.py",
    "core/hazard_rules.py",
    "core/hazard_strike.py",
    "core/line_of_fire.py",
    "core/manoeuvres/*.py",
    "core/moving.py",
    "core/objection.py",
    "core/objects.py",
    "core/priorities.py",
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
    "analysis/search/cunning.py",
    "analysis/search/dice.py",
    "analysis/search/playouts.py",
    "games/*/rules/*.py",
    "games/*/tactics/*.py",
    "games/*/odds/*.py",
]
# A rule is many small functions, which mypyc's error handling makes look too big for GCC to inline.
# The C is one file, which only link-time optimization can share among the cores.
GCC_TUNING = [
    "-O2",
    "-Wno-misleading-indentation",  # this one warning takes minutes on a file so long
    "-flto=auto",
    "-fno-plt",
    "--param=max-inline-insns-auto=400",
    "--param=inline-unit-growth=150",
]
# What runs once on import, or only when Python calls in, is a third of the C. Optimizing it fully
# takes minutes, and uses up the inlining that the rules need.
LESS_OPTIMIZED = {
    "O0": r"^char CPyDef_\w+__top_level__\(void\) \{",
    "O1": r"^PyObject \*CPyPy_\w+\(.*\) \{",
}
ONLY_GCC = "#if defined __clang__ || !defined __GNUC__\n#error not GCC\n#endif\n"


def spare_cold_code(source: Path) -> None:
    text = source.read_text(encoding="utf-8")
    for level, heading in LESS_OPTIMIZED.items():
        text = re.sub(heading, rf'__attribute__((optimize("{level}"))) \g<0>', text, flags=re.M)
    source.write_text(text, encoding="utf-8")


def fault_in_building(code: str, flags: list[str] | None = None) -> Exception | None:
    """Compiles that C. With `flags`, it also links it."""
    # setuptools, imported above, supplies distutils on Pythons that lack it.
    from distutils.ccompiler import new_compiler
    from distutils.sysconfig import customize_compiler

    with tempfile.TemporaryDirectory() as folder:
        probe = Path(folder, "probe.c")
        probe.write_text(code, encoding="ascii")
        try:
            compiler = new_compiler()
            customize_compiler(compiler)
            headers = [sysconfig.get_path("include")]
            objects = compiler.compile(
                [str(probe)], folder, include_dirs=headers, extra_postargs=flags
            )
            if flags:
                compiler.link_shared_object(objects, "probe.so", folder, extra_postargs=flags)
        except Exception as error:  # each platform fails in its own way
            return error
    return None


def extensions() -> list:
    if "bdist_wheel" not in sys.argv or os.environ.get("ROLLUNDER_PURE"):
        return []
    if fault := fault_in_building("#include <Python.h>\n"):
        print(f"No usable C compiler ({fault}): installing uncompiled.", file=sys.stderr)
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
    if sys.platform == "linux" and not fault_in_building(ONLY_GCC + "int probe;\n", GCC_TUNING):
        (rules,) = (module for module in modules if module.name.endswith("__mypyc"))
        rules.extra_compile_args = [*rules.extra_compile_args, *GCC_TUNING]
        rules.extra_link_args = [*rules.extra_link_args, *GCC_TUNING]
        for source in rules.sources:
            spare_cold_code(Path(source))
    return modules


setup(ext_modules=extensions())
