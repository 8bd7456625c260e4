"""Everything that a program can depend on, one promise a line. Run it to add to the list."""

import inspect
import json
import os
import re
import tempfile
from pathlib import Path

import typer

import rollunder
from rollunder.cli.app import application
from rollunder.fight.verbs.vocabulary import verbs_of
from rollunder.games.registry import SYSTEMS, game_named
from rollunder.web.table import api
from tests.cli.program import run

RELEASED = Path(__file__).parent / "released" / "surface.txt"
_FIGHTS = {
    "airlock": ("Ada shoot Bo with rifle burst", "Drone"),
    "showdown": ("Henry shoot Fredd", "Fredd"),
}
# Objects whose keys are names or numbers, and not fields.
_KEYED = re.compile(
    r"(fighters|targets|skills|ammo|wins|intervals|first_win|first_loss|rounds|declarations"
    r"|aims|aim_intervals|first_failure|won_by(\.\*)?|falls\.squares|falls\.places(\.\*)?"
    r"|grid|\*\.attacks|saves"
    r"|targets\.\*\.(damage|wounds))$"
)


def library():
    for name in rollunder.__all__:
        thing = getattr(rollunder, name)
        if inspect.isfunction(thing):
            yield from parameters(name, thing)
        elif issubclass(thing, Exception):
            yield f"library {name}({thing.__base__.__name__})"
        else:
            for method, function in vars(thing).items():
                if not method.startswith("_"):
                    yield from parameters(f"{name}.{method}", function)


def parameters(name, function):
    yield f"library {name}"
    for place, parameter in enumerate(inspect.signature(function).parameters.values()):
        how = "keyword" if parameter.kind == parameter.KEYWORD_ONLY else f"argument {place}"
        default = "" if parameter.default is parameter.empty else f"={parameter.default!r}"
        if parameter.name != "self":
            yield f"library {name} {how}: {parameter.name}{default}"


def command_line():
    for name, command in typer.main.get_command(application()).commands.items():
        yield f"command {name}"
        flags = [flag for parameter in command.params for flag in parameter.opts]
        yield from (f"command {name} {flag}" for flag in flags if flag.startswith("-"))


def language():
    for system in SYSTEMS:
        for verb in verbs_of(game_named(system)):
            yield " ".join(["verb", system, verb.word])
            yield from (f"verb {system} {verb.word} {word}" for word in verb.keywords)


def key_paths(schema, definitions, path=()):
    """Each key that a JSON Schema allows, as the path to it. `*` is any name; lists add no step."""
    if "$ref" in schema:
        schema = definitions[schema["$ref"].rpartition("/")[2]]
    for key, inner in schema.get("properties", {}).items():
        yield ".".join((*path, key))
        yield from key_paths(inner, definitions, (*path, key))
    for inner in (*schema.get("anyOf", ()), *filter(None, [schema.get("items")])):
        yield from key_paths(inner, definitions, path)
    for inner in (
        schema.get("additionalProperties"),
        *schema.get("patternProperties", {}).values(),
    ):
        if isinstance(inner, dict):
            yield from key_paths(inner, definitions, (*path, "*"))


def file_keys():
    schema = json.loads(run("schema").done())
    yield from (f"key encounter {path}" for path in key_paths(schema, schema["definitions"]))
    for game in schema["allOf"]:
        system = game["if"]["properties"]["system"]["const"]
        yield from (f"key {system} {p}" for p in key_paths(game["then"], schema["definitions"]))


def fields(value, path=""):
    if isinstance(value, list):
        for item in value:
            yield from fields(item, path)
    elif isinstance(value, dict):
        for key, item in value.items():
            inner = f"{path}.{'*' if _KEYED.search(path) else key}".lstrip(".")
            if not inner.endswith("*"):
                yield inner
            yield from fields(item, inner)


def json_fields():
    for name, (attack, group) in _FIGHTS.items():
        first = attack.split()[0]
        script = f"start\n{first} effect dazed -10 for 9 rounds\n{first} damage 2\nauto round\nauto"
        outputs = {
            "play": run("play", name, "--seed", "1", "--json", "--script", "-", stdin=script),
            "check": run("check", name, "--json"),
            "odds": run("odds", name, attack, "--json"),
            "simulate": run("simulate", name, "-n", "9", "--seed", "1", "--json"),
            "balance": run("balance", name, group, "-n", "9", "--seed", "1", "--json"),
        }
        for command, outcome in outputs.items():
            for field in fields(json.loads(outcome.done())):
                yield f"json {command} {name} {field}"


def routes():
    described = api.application(None).openapi()
    for path, methods in described["paths"].items():
        for method, operation in methods.items():
            yield f"route {method} /api{path}"
            for parameter in operation.get("parameters", []):
                yield f"route {method} /api{path} ?{parameter['name']}"
            bodies = {"takes": operation.get("requestBody", {})}
            bodies |= {f"gives {code}": body for code, body in operation["responses"].items()}
            for role, body in bodies.items():
                schema = body.get("content", {}).get("application/json", {}).get("schema", {})
                for key in key_paths(schema, described["components"]["schemas"]):
                    yield f"route {method} /api{path} {role} {key}"


def surface():
    return {*library(), *command_line(), *language(), *file_keys(), *json_fields(), *routes()}


def released():
    return set(RELEASED.read_text(encoding="utf-8").splitlines())


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["ROLLUNDER_HOME"]:
        lines = sorted(released() | surface())
    RELEASED.write_text("\n".join(lines) + "\n", encoding="utf-8")
