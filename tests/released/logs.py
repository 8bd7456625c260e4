"""Seeded scripts with what each line did: its events and the figures that changed, but no wording.

A log is JSON lines. The first names the encounter beside it, its rules and the seed. Each other is
`[command, events, changes]`. To record a log again from its commands, as after dropping a line
whose result has been corrected, run this with the Python of the release that wrote it:

    python -m tests.released.logs tests/released/format-1/logs/NAME.jsonl
"""

import json
import sys
import tempfile
from pathlib import Path
from unittest import mock

import yaml

import rollunder
from rollunder.encounters.enlisting import enlist
from rollunder.fight.verbs import reinforcements

_OF_THE_FIGHT = ("round", "turn", "order", "over", "winner")
_OF_A_FIGHTER = (
    "status", "side", "at", "damage", "initiative", "ammo", "armor", "cover", "effects", "wounds",
    "stress", "traumas", "moxie", "prone", "speed", "durability", "batteries", "holding",
    "sustained", "movement_left", "body_points", "temporary_damage", "armor_sections", "dies_in",
    "fitness", "power_points", "bris", "concealment", "deaths_door",
)  # fmt: skip


def read(path):
    heading, *steps = map(json.loads, path.read_text(encoding="utf-8").splitlines())
    return heading, steps


def _with_first_tactics(sheets):
    """The logs were recorded when the default tactics were those that are now called simple."""
    sides = yaml.safe_load(sheets)["sides"]
    return f"tactics: {json.dumps({side: {'style': 'simple'} for side in sides})}\n{sheets}"


def _enlist_with_first_tactics(game, state, side, sheet, numbered):
    """A side's tactics do not pass to those who are added in mid-fight."""
    simple = sheet | {"tactics": {"style": "simple"} | sheet.get("tactics", {})}
    return enlist(game, state, side, simple, numbered)


def begin(folder, heading):
    sheets = (folder / heading["encounter"]).read_text(encoding="utf-8")
    sheets = _with_first_tactics(sheets)
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch, heading["encounter"])
        file.write_text(f"rules: {json.dumps(heading['rules'])}\n{sheets}", encoding="utf-8")
        return rollunder.load(file, seed=heading["seed"])


def _figures(state):
    figures = {key: state[key] for key in _OF_THE_FIGHT}
    for name, fighter in state["fighters"].items():
        figures |= {f"{name} {key}": fighter[key] for key in _OF_A_FIGHTER if key in fighter}
    return figures


def _event(event):
    """'Ash attack 34/55' for a roll against a number, and 'Ash hit' for another kind of event."""
    if event["kind"] != "roll":
        return f"{event.get('who', '')} {event['kind']}".strip()
    target = f"/{event['target']}" if "target" in event else ""
    return f"{event['who']} {event['name']} {event['value']}{target}"


def is_roll(event):
    return event[-1].isdigit()


def play(fight, commands):
    """Each command with its events and its changes."""
    before = fight.state()
    for command in commands:
        with mock.patch.object(reinforcements, "enlist", _enlist_with_first_tactics):
            fight.act(command)
        after, earlier = fight.state(), _figures(before)
        events = [_event(event) for event in after["log"][len(before["log"]) :]]
        changes = {key: now for key, now in _figures(after).items() if earlier.get(key) != now}
        yield [command, events, changes]
        before = after


def write(path, heading, commands):
    with begin(path.parent, heading) as fight:
        lines = [heading, *play(fight, commands)]
    text = "".join(json.dumps(line, separators=(",", ":")) + "\n" for line in lines)
    path.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:]):
        heading, steps = read(path)
        write(path, heading, [step[0] for step in steps])
