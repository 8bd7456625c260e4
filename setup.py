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
    "--param=builtin-expect-probability=100",  # at 90, all after ten error checks looks cold
    "--param=max-inline-insns-auto=400",
    "--param=inline-unit-growth=150",
]
# What runs once on import, or only when Python calls in, is a third of the C. Optimizing it fully
# takes minutes, and uses up the inlining that the rules need.
LESS_OPTIMIZED = {
    "O0": r"^char CPyDef_\w+__top_level__\(void\) \{",
    "O1": r"^PyObject \*CPyPy_\w+\(.*\) \{",
}
ONLY_GCC = "#if defined __clang__ || __GNUC__ < 9\n#error not GCC 9 or later\n#endif\n"
# What nearly every attack runs through, by module. GCC cannot tell these from the rest.
# None may call itself, even by way of others that are listed.
INLINED = {
    "core.battlefield": "rounded _slant Battlefield.metres Battlefield._metres Battlefield.sees",
    "core.fighter": "refill",
    "core.gravity": "burden",
    "core.state": "State.are_foes State.under_way",
    "core.stream": "Stream.below Stream.total Stream._next",
    "core.tally": "Tally Tally.add",
    "core.targeting": "is_foe is_target _weakest",
    "battlelords.rules.acting": "declared_for act_due take_turn",
    "battlelords.rules.acts": "Act.details",
    "battlelords.rules.armor": "over_threshold meet_armor",
    "battlelords.rules.attack": "Attack.hindrance Attack.accuracy_at Attack.rounds_to_fire"
    " Attack.spend felt_range accuracy_from roll_attack",
    "battlelords.rules.damage": "strike roll_damage hit_location is_critical wound"
    " follow_body_points critical_row",
    "battlelords.rules.dropping": "is_there has_a_target",
    "battlelords.rules.fighter": "Fighter.status_by_body_points Fighter.is_jammed",
    "battlelords.rules.hand_fighting": "fight_of raise_guard",
    "battlelords.rules.legal": "needed_before",
    "battlelords.rules.modifiers": "_roll result_of_roll add_referees_own add_targets_defense"
    " add_injuries situation_words add_targets_speed add_called_part",
    "battlelords.rules.movement": "range_of declared_speed top_speed",
    "battlelords.rules.shooting": "Shoot.rounds Shoot.must_change_target shot_chance _add_target"
    " rounds_lost _fire_at",
    "battlelords.rules.turns": "roll_initiative acts_before take_place declare _can_act",
    "battlelords.rules.weapon": "Weapon.accuracy_at",
    "battlelords.tactics.orders": "_pointed _shoot lead_up_to",
    "battlelords.tactics.outlook": "Choice Choice.take",
    "eclipse_phase.rules.armor": "Armor.rating pierced",
    "eclipse_phase.rules.attack": "Attack.begin",
    "eclipse_phase.rules.check": "Check Check.add Check.adjust Check.capped Check.target_for"
    " bare_check new_check add_weight add_wounds add_those_on",
    "eclipse_phase.rules.contest": "roll_attack outcome_of _for_advisor _is_defended _miss",
    "eclipse_phase.rules.d100": "D100.succeeds D100.standing D100.margin_of_success resists",
    "eclipse_phase.rules.damage": "wounds_from hurt restate",
    "eclipse_phase.rules.declared": "distance",
    "eclipse_phase.rules.fighter": "Fighter.armor Fighter.has_rounds Fighter.due_status",
    "eclipse_phase.rules.firing": "can_fire overheated use_rounds",
    "eclipse_phase.rules.hit": "_noted extra_dice roll_damage damage_value armor_against suffer"
    " bypasses_armor take_blow",
    "eclipse_phase.rules.initiative": "initiative_before_die _goes_before _insert",
    "eclipse_phase.rules.modifiers": "attack_check add_range _add_ranged _add_later_attack"
    " _add_target defends defense_check _dodge",
    "eclipse_phase.rules.objections": "target_objections _defender_objection",
    "eclipse_phase.rules.obstruction": "barriers",
    "eclipse_phase.rules.outcome": "Outcome.paid_for hit_by",
    "eclipse_phase.rules.reach": "is_running band_at",
    "eclipse_phase.rules.resolution": "take_step make_attack follow_up _roll",
    "eclipse_phase.rules.rolls": "roll_test",
    "eclipse_phase.rules.slots": "has_slot held take_turn spend",
    "eclipse_phase.rules.state": "_counts _keeps_side_in State._foes_stand State.is_held",
    "eclipse_phase.rules.suppression": "declare_main",
    "eclipse_phase.rules.turns": "_turn_stands _loses_action _refresh _next_slot _comes_round"
    " _end_what_lasts_until_slot",
    "eclipse_phase.rules.volley": "Volley Volley.advance Volley._has_next_attack"
    " Volley._has_target Volley._turn_to_next_attack Volley.note_down attacks_planned begin_volley",
    "eclipse_phase.rules.weapon": "Weapon.band",
    "eclipse_phase.tactics.orders": "_forbidden",
}
# The rest of that path: what they are inlined into.
HOSTS = {
    "battlelords.rules.attack": "Hits.land Attack.reaches Attack.can_come_in_range",
    "battlelords.rules.damage": "injure",
    "battlelords.rules.shooting": "Shoot.make",
    "battlelords.rules.turns": "begin_round begin_actions _begin_segment _end_segment _play"
    " _end_round _close_round next_to_declare",
    "battlelords.tactics.orders": "follow_order",
    "battlelords.tactics.outlook": "Outlook.target_for",
    "battlelords.tactics.play": "_declare_for_all _stays_undecided _declare_for _choose",
    "core.dice": "Dice.throw SeededDice.roll SeededDice.percentile",
    "core.exposure": "begin_round",
    "core.state": "State.team_left State.decided",
    "core.targeting": "pick_target",
    "eclipse_phase.rules.attack": "Attack.apply",
    "eclipse_phase.rules.hit": "land_hit",
    "eclipse_phase.rules.initiative": "roll_initiative",
    "eclipse_phase.rules.resolution": "resolve",
    "eclipse_phase.rules.state": "State.won",
    "eclipse_phase.rules.turns": "settle _play_on _begin_round _next_phase _first_phase_in_use"
    " _anyone_will_act",
    "eclipse_phase.rules.upkeep": "end_round",
    "eclipse_phase.tactics.orders": "Order.next_action",
    "eclipse_phase.tactics.play": "tactics_turn next_action",
    "eclipse_phase.tactics.pointing": "target_for Pointer.at",
}
# In both, a call is taken to be rare if it is to one of these, or to any other long function.
RARE_CALLS = r"CPyDict_|CPyStr_Build|PyObject_|PySequence_|PyList_Append"
LONG = 120  # lines of C
# And a test of truth is taken to fail, as most are for some special case. These fields differ.
USUAL_VALUES = {
    **dict.fromkeys(["ranged", "plain", "earthlike", "mapped", "spent", "hit"], 1),
    **dict.fromkeys(["full_aim", "feature", "metres", "held_by", "paused"], -1),
    **dict.fromkeys(["Details.size", "Details.cover", "Details.concealment"], -1),
    "status": 0,
}
USUALLY_NONE = "stated generating tally parts area shared_roll shared causes hindrance reload"
# Inlined at each of their thousands of calls, these would only slow the build and the rules.
ERROR_PATHS = """
#include <Python.h>
#define usually(value, usual) __builtin_expect_with_probability(value, usual, 0.9)
#define SELDOM __attribute__((noinline, cold))
SELDOM void CPy_AddTraceback(const char *, const char *, int, PyObject *);
SELDOM void CPy_TypeError(const char *, PyObject *);
SELDOM void CPy_TypeErrorTraceback(
    const char *, const char *, int, PyObject *, const char *, PyObject *);
"""
# Told that a live object has a reference, GCC drops a count that only goes up and down again.
# From Python 3.12, some objects are not counted at all.
REFERENCE_COUNTS = """
#if PY_VERSION_HEX < 0x030C0000 && !defined Py_REF_DEBUG
#undef CPy_INCREF
#undef Py_DECREF
#undef CPy_XDECREF
static inline __attribute__((always_inline)) void count_up(PyObject *object) {
    if (object->ob_refcnt < 1) __builtin_unreachable();
    object->ob_refcnt++;
}
static inline __attribute__((always_inline)) void count_down(PyObject *object) {
    if (unlikely(--object->ob_refcnt == 0)) Py_TYPE(object)->tp_dealloc(object);
}
static inline __attribute__((always_inline)) void count_down_if_set(PyObject *object) {
    if (likely(object != NULL)) count_down(object);
}
#define CPy_INCREF(object) count_up((PyObject *)(object))
#define Py_DECREF(object) count_down((PyObject *)(object))
#define CPy_XDECREF(object) count_down_if_set((PyObject *)(object))
#endif
"""
# Each pattern in mypyc's C, with what replaces it. One that no longer matches only costs speed.
HINTS = {
    r'^#include "__native_internal_\w+\.h"$': r"\g<0>" + REFERENCE_COUNTS,
    # A state's fields are all set by its __init__, which mypyc does not look into for a generic.
    r'CPy_AttributeError\("[^"]*", "[^"]*", "State", .*;': "__builtin_unreachable();",
    r"if .*\n.* of 'State' undefined.*\n +\}\n( +cpy_r_\w+ =) cpy_r_\w+ == -113;": r"\1 0;",
    r"(cpy_r_\w+ =) (\(\(\w+StateObject \*\)\w+\)->_logging);": r"\1 unlikely(\2);",
    r"if \((\w+_free_instance [!=]= NULL)\)": r"if (likely(\1))",
    r"(cpy_r_\w+) = (cpy_r_\w+ & 1);(?=\n +cpy_r_\w+ = \1 [!=]= 0;)": r"\1 = usually(\2, 0);",
}


def names_in_c(module: str, name: str) -> set[str]:
    """What mypyc may call a function, or the three that make an instance of a class."""
    parts = module.split(".")
    own = [name.replace(".", "___")]
    if name[0].isupper() and "." not in name:
        own += [f"{name}_____init__", f"__mypyc__{name}_setup"]
    prefixes = ["___".join(parts[start:]) for start in range(len(parts))]
    return {f"CPyDef_{prefix}___{one}" for prefix in prefixes for one in own}


def listed_in_c(functions: dict[str, str]) -> set[str]:
    pairs = [(module, name) for module, names in functions.items() for name in names.split()]
    return {name for pair in pairs for name in names_in_c(*pair)}


def with_usual_values(function: str) -> str:
    flags = set(re.findall(r"^    char (cpy_r_\w+);", function, flags=re.M))
    numbers = set(re.findall(r"^    int64_t (cpy_r_\w+);", function, flags=re.M))
    nones = {f"cpy_r_{name}" for name in USUALLY_NONE.split()}

    def guessed(load: re.Match[str]) -> str:
        register, value, owner, field = load.groups()
        usual = USUAL_VALUES.get(f"{owner}.{field}", USUAL_VALUES.get(field))
        if field in USUALLY_NONE.split():
            nones.add(register)
        if register in flags or (register in numbers and usual is not None):
            return f"{register} = usually({value}, {usual or 0});"
        return load[0]

    def guessed_none(test: re.Match[str]) -> str:
        usual = int(test[3] == "==")
        return f"= usually({test[1]}, {usual});" if test[2] in nones else test[0]

    load = r"(cpy_r_\w+) = (\(\(\w+___(\w+)Object \*\)\w+\)->_(\w+));"
    function = re.sub(load, guessed, function)
    function = re.sub(r"= ((cpy_r_\w+) ([!=]=) cpy_r_\w+);", guessed_none, function)
    return re.sub(r"(cpy_r_\w+) = (cpy_r_\w+ != 0);", r"\1 = usually(\2, 0);", function)


def mark_common_path(text: str) -> str:
    definition = re.compile(r"^\w+ \*?(CPyDef_\w+)\(.*[^;\n]\n(?:(?!\}).*\n)*", re.M)
    inlined = listed_in_c(INLINED)
    common = inlined | listed_in_c(HOSTS)
    long = {found[1] for found in definition.finditer(text) if found[0].count("\n") > LONG}
    rare = long - common

    def with_rare_calls(call: re.Match[str]) -> str:
        is_rare = call[1] in rare or re.match(RARE_CALLS, call[1])
        return f"Rare{call.start()}: __attribute__((cold));\n{call[0]}" if is_rare else call[0]

    def marked(function: re.Match[str]) -> str:
        if function[1] not in common:
            return function[0]
        body = re.sub(r"^    cpy_r_\w+ = (\w+)\(", with_rare_calls, function[0], flags=re.M)
        body = with_usual_values(body)
        return f"inline __attribute__((always_inline)) {body}" if function[1] in inlined else body

    return definition.sub(marked, text)


def tune(source: Path) -> None:
    """Tells GCC what it cannot see in mypyc's C. The code means the same without."""
    text = source.read_text(encoding="utf-8")
    for level, heading in LESS_OPTIMIZED.items():
        text = re.sub(heading, rf'__attribute__((optimize("{level}"))) \g<0>', text, flags=re.M)
    for pattern, replacement in HINTS.items():
        text = re.sub(pattern, replacement, text, flags=re.M)
    source.write_text(ERROR_PATHS + mark_common_path(text), encoding="utf-8")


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
            tune(Path(source))
    return modules


setup(ext_modules=extensions())
