"""The prompt's `help`, made from the verbs."""

from __future__ import annotations

from rich.console import Group, RenderableType
from rich.text import Text

from rollunder.cli.grid import Grid, styled
from rollunder.core.errors import Malformed
from rollunder.core.names import matching, suggestion
from rollunder.fight.fight import Fight
from rollunder.fight.verbs.overrides import OF_A_FIGHTER, OF_THE_FIGHT
from rollunder.formats.schema import key_in_words

OWN_WORDS = {
    "status": ("status", "Show the order and everyone's state."),
    "show": ("show [NAME]", "Show a fighter's sheet, with how each figure comes about."),
    "log": ("log [N | all]", "Show the last 20 lines of the log, the last N, or all."),
    "odds": ("odds COMMAND", "Show an attack's chances, without making it."),
    "advise": ("advise [NAME]", "Show the best few turns, with their chances of winning."),
    "help": ("help [VERB]", "List the verbs, or explain one."),
    "quit": ("quit", "Leave. The fight is saved already."),
}
"""What only the prompt understands: each word's grammar and summary."""
OWN_SUMMARIES = {word: summary for word, (_, summary) in OWN_WORDS.items()}

_ADVICE = (
    "A command is NAME VERB ..., like 'Ada shoot Bo'. Leave the name out on its own turn, and"
    " shorten any name. Tab completes. Add 'anyway' to overrule a rule. 'help VERB' tells more."
)


def overview(fight: Fight) -> RenderableType:
    own = fight.game.verbs
    groups = {
        fight.game.title: {verb.word: verb.summary for verb in own},
        "The referee": {verb.word: verb.summary for verb in fight.verbs if verb not in own},
        "This prompt": OWN_SUMMARIES,
    }
    parts: list[RenderableType] = []
    for title, verbs in groups.items():
        rows = [(styled(word, "cyan"), summary) for word, summary in verbs.items()]
        parts += [styled(title, "bold"), Grid(rows, indent=2)]
    return Group(*parts, Text(), Grid([[_ADVICE]]))


def explanation(fight: Fight, word: str) -> RenderableType:
    known = {verb.word: (verb.grammar, verb.summary, verb.keywords) for verb in fight.verbs}
    known |= {own: (grammar, summary, ()) for own, (grammar, summary) in OWN_WORDS.items()}
    found = matching(word, known)
    if found is None:
        hint = suggestion(word, known) or " 'help' lists them."
        raise Malformed(f"'{word}' is not a verb.{hint}")
    grammar, summary, keywords = known[found]
    rows = [[styled(grammar, "bold")], [styled(summary)]]
    if others := [keyword for keyword in keywords if keyword not in grammar]:
        rows.append([styled(f"Other words that it takes: {', '.join(others)}.", "dim")])
    if found == "set":
        rows += [[styled(line)] for line in _keys_of_set(fight)]
    return Grid(rows, indent=2)


def _keys_of_set(fight: Fight) -> list[str]:
    """Read from the tables that `set` itself goes by."""
    changing = {"initiative", *OF_A_FIGHTER, *fight.game.setters}
    sheet = {key_in_words(key) for key in fight.game.fighter_schema.model_fields}
    return [
        f"Of the fight: {', '.join(sorted(OF_THE_FIGHT))}.",
        f"Of a fighter: {', '.join(sorted(changing))}.",
        f"Of its sheet: {', '.join(sorted(sheet - changing - {'carried over', 'count'}))}.",
        "A goal: 'set goal SIDE reach ZONE', or 'defeat', 'capture' or 'protect' and a fighter, or"
        " 'survive' and a round. 'none' in place of any part takes goals away.",
        "A skill, a counter or a part of a key can be named too. Tab lists a fighter's own.",
    ]
