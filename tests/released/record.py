"""Writes the files in `format-N` for the format that the running Rollunder saves.

Run `python -m tests.released.record` whenever that format changes, until it is released. From then
on the folder is never written again. The fights play the scripts in `format-1/logs`.
"""

import json
import sqlite3
import tempfile
from contextlib import closing, suppress
from pathlib import Path

import rollunder
from rollunder.fight.dice.source import Manner
from rollunder.fight.saving.store import FORMAT
from rollunder.fight.sender import Sender
from rollunder.games.registry import SYSTEMS, game_named
from tests.released import logs

RELEASED = Path(__file__).parent
LOGS = RELEASED / "format-1" / "logs"
FOLDER = RELEASED / f"format-{FORMAT}"
# Each fight's name, its script, and the step to which it is undone to leave an action pending.
FIGHTS = {
    "eclipse-phase-mapped": ("eclipse-phase-book", 4),
    "eclipse-phase-unmapped": ("eclipse-phase-book-no-map", 9),
    "eclipse-phase-cutting-in": ("eclipse-phase-cutting-in", 4),
    "battlelords-mapped": ("battlelords-standard", 4),
    "battlelords-unmapped": ("battlelords-locations", 5),
    "battlelords-by-tactics": ("battlelords-by-tactics", 8),
}
# Where a later release must give today's figures for sheets that it would read otherwise.
SPECIAL_SHEETS = {
    "eclipse-phase": [
        {
            "name": "Boosted",
            "durability": 30,
            "skills": {"fray": 40, "fray (full defense)": 50},
            "implants": ["Predictive Boost"],
        },
        {"name": "Twice wired", "morph": "Fury", "implants": ["Neurachem 1"]},
        {
            "name": "Specialist",
            "durability": 30,
            "skills": {
                "kinetic weapons": 60,
                "kinetic weapons (pistols)": 70,
                "blades (knives)": 50,
            },
            "weapons": ["heavy pistol", "automatic rifle", "knife"],
        },
    ],
    "battlelords": [],
}


def _keep(fight, name, **more):
    """Saves it beside the JSON that it shows."""
    path = FOLDER / f"{name}.fight"
    path.unlink(missing_ok=True)
    fight.save(path)
    _keep_json(path, fight.state() | more)
    fight.close()
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.executescript("PRAGMA page_size = 512; VACUUM")  # only to make it smaller


def _keep_json(path, state):
    del state["log"]
    text = json.dumps(state, separators=(",", ":"), ensure_ascii=False)
    path.with_suffix(".json").write_text(text + "\n", encoding="utf-8")


def _played(script):
    heading, steps = logs.read(LOGS / f"{script}.jsonl")
    fight = logs.begin(LOGS, heading)
    for command, *_ in steps:
        fight.act(command)
    return fight


def record_fight(name, script, step):
    fight = _played(script)
    running = fight._running
    while running.history.head > step:
        running.act("undo")
    running.manner = Manner(typed=True)
    if name.startswith("battlelords"):
        running.act("go")
    elif name.endswith("cutting-in"):
        running.act("Ash test fray free", Sender([0]))  # it waits for a choice about Moxie
    else:
        running.act("Bea shoot Dax with plasma rifle +90 anyway")
    if not running.pending.need.options:
        running.answer({running.pending.need.name: [str(running.pending.need.count)]})
    assert running.pending, name
    _keep(fight, name)


def _catalog_sheets(system):
    """Everything in the catalog, on one fighter or another."""
    catalog = game_named(system).catalog()
    names = {section: [one["name"] for one in catalog[section].values()] for section in catalog}
    sheets = [{"name": name, "stock": name} for name in names["stock"]]
    if system == "battlelords":
        bodies = [{"name": race, "race": race, "body_points": 9} for race in names["races"]]
        for number, body in enumerate(bodies):
            scores = ("strength", "dexterity", "agility", "constitution")
            body |= {score: 5 + (number * 13 + at * 37) % 145 for at, score in enumerate(scores)}
            body["armor"] = names["armor"][number % len(names["armor"])]
    else:
        bodies = [{"name": m, "morph": m} for m in names["morphs"] if m != "Infomorph"]
    for section in ("weapons", "implants", "traits", "drugs", "matrices"):
        for number, name in enumerate(names.get(section, [])):
            bodies[number % len(bodies)].setdefault(section, []).append(name)
    return sheets + bodies + SPECIAL_SHEETS[system]


def attack_figures(fight, command):
    """The chance to hit, and the least and most damage."""
    odds = fight.odds(command)["targets"]["Dummy"]
    damage = sorted(int(points) for points in odds["damage"] if points != "0")
    return [odds["hit"], *damage[:1], *damage[-1:]]


def record_figures(system):
    health = "body_points" if system == "battlelords" else "durability"
    sides = {"All": _catalog_sheets(system), "Target": [{"name": "Dummy", health: 900}]}
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch, "figures.json")
        file.write_text(json.dumps({"system": system, "distance": 1, "sides": sides}), "utf-8")
        fight = rollunder.load(file, seed=1)
    attacks = {}
    for name, fighter in fight.state()["fighters"].items():
        for weapon in fighter["weapons"]:
            verb = weapon.get("verb") or ("shoot" if weapon.get("rof") else "fight")
            command = f'"{name}" {verb} Dummy with "{weapon["name"]}"'
            command += " once" if "semi" in weapon.get("modes", ()) else ""  # quicker
            if not weapon["blast"]:
                with suppress(rollunder.Refusal):
                    attacks[command] = attack_figures(fight, command)
    _keep(fight, f"{system}-figures", **{"attacks by command": attacks})


def record_goals(system):
    """Every kind of goal, one of them failed, after a cunning fighter's turn."""

    def guard(name, x, y, **keys):
        return {"stock": "security guard", "name": name, "at": [x, y], **keys}

    sides = {
        "Crew": [guard("Ada", 0, 0, player=True, advice=True), guard("Witness", 1, 0)],
        "Raiders": [guard("Boss", 20, 0, tactics={"style": "cunning", "playouts": 20})],
        "Police": [guard("Officer", 0, -20, tactics={"role": "guard", "post": [0, -19]})],
    }
    goals = {
        "Crew": {"reach": "Airlock", "protect": "Witness"},
        "Raiders": {"capture": "Officer", "survive": 9},
        "Police": {"defeat": "Boss"},
    }
    zones = [{"name": "Airlock", "outline": [[-3, 80], [3, 80], [3, 84], [-3, 84]]}]
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch, "goals.json")
        data = {"system": system, "sides": sides, "goals": goals, "map": {"zones": zones}}
        file.write_text(json.dumps(data), "utf-8")
        fight = rollunder.load(file, seed=1)
    for command in ("start", "Witness damage 500", "auto round"):
        fight.act(command)
    _keep(fight, f"{system}-goals")


def record_files(system):
    """One fight, its party and its encounter."""
    script, step = FIGHTS[f"{system}-mapped"]
    record_fight(system, script, step)
    with _played(script) as fight:
        party = fight._running.party().as_yaml()
    sheets = (LOGS / f"{system}.yaml").read_text(encoding="utf-8")
    for kind, text in (("party", party), ("encounter", sheets)):
        path = FOLDER / f"{system}-{kind}.yaml"
        path.write_text(text, encoding="utf-8")
        with rollunder.load(path) as fight:
            _keep_json(path, fight.state())


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for system in SYSTEMS:
        record_figures(system)
        if FORMAT > 1:  # the first release made these otherwise
            record_files(system)
            record_goals(system)
    if FORMAT == 1:
        for name, (script, step) in FIGHTS.items():
            record_fight(name, script, step)
