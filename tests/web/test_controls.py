"""Every verb has a control, and every control makes a command that the rules can read."""

import random

import pytest

from rollunder.core.errors import Illegal, Malformed
from rollunder.encounters.folders import examples
from rollunder.fight.fight import Fight
from rollunder.fight.verbs.vocabulary import verbs_of
from rollunder.games.registry import SYSTEMS, game_named
from rollunder.web.server.keys import REFEREE, TV, seat_of
from rollunder.web.table.common_forms import COMMON_FORMS
from rollunder.web.table.context import screens_of
from rollunder.web.table.outfitting_forms import OUTFITTING_FORMS
from rollunder.web.ui.markup import differences, el, line_of
from tests.support import encounter
from tests.web.tapping import Viewer, held, quiet_host, walk

# These have controls of their own, which the tests in a browser use.
OF_THE_TABLE = {"start", "dice", "undo", "redo", "correct", "cancel", "roll", "uncover", "fog"}
OF_THE_GAME = {
    "eclipse-phase": {"shoot", "strike", "charge", "grapple", "throw", "psi"},
    "battlelords": {"shoot", "throw", "fight", "again", "next", "go", "round"},
}
TYPED = {"number": "2", "text": "fray", "dice": "1d4"}
CLICKS = 500

host = pytest.fixture(quiet_host)


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_verb_has_a_control(system):
    forms = [*screens_of(system).forms, *OUTFITTING_FORMS, *COMMON_FORMS]
    covered = {form.verb for form in forms if form.verb} | OF_THE_TABLE | OF_THE_GAME[system]
    assert covered == {verb.word for verb in verbs_of(game_named(system))}
    assert len({form.title for form in forms}) == len(forms)


def filled_in(control, dice):
    """What a user who fills in only what is asked for would send."""
    fields = {}
    for tag, attributes, children in walk(control):
        name = attributes.get("name", "value")
        if tag == "select" and children:
            options = children if attributes.get("required", True) else children[:1]
            fields[name] = dice.choice(options)[1]["value"]
        elif tag == "input" and (attributes.get("required") or held(attributes)):
            usual = "text" if name.isdecimal() else "number"  # a form's own fields are numbered
            usual = "dice" if "data-dice" in attributes else usual
            fields[name] = held(attributes) or TYPED[attributes.get("type", usual)]
    return (
        {"value": f"{dice.randint(0, 20)},{dice.randint(0, 9)}"} if control[0] == "svg" else fields
    )


@pytest.mark.parametrize("example", [name for name in examples() if "bench" not in name])
@pytest.mark.slow
def test_clicking_at_random_never_breaks_a_screen_or_makes_an_unreadable_command(
    host, monkeypatch, example
):
    host.fight = fight = Fight.begin(encounter(example), seed=1)
    dice, unreadable, act = random.Random(example), [], fight.act
    player = next(fighter.name for fighter in fight.state.fighters if fighter.card.player)

    def checked(line, *sender):
        try:
            act(line, *sender)
        except Malformed as refusal:
            unreadable.append((line, refusal.cause))
            raise Illegal(refusal.cause) from None

    monkeypatch.setattr(fight, "act", checked)
    holders = [REFEREE, REFEREE, seat_of(player), TV]
    viewers = [Viewer(host, holder) for holder in holders]
    for picture in range(CLICKS):
        if fight.state.ended:
            act("undo")
        viewer = viewers[picture // 10 % len(viewers)]
        tree = viewer.look()
        scope = next((node for node in walk(tree) if node[0] == "dialog"), None)
        scope = scope or dice.choice([tree, *(n for n in walk(tree) if _is_action_panel(n))])
        controls = [n for n in walk(scope) if "act" in n[1] and not n[1].get("disabled")]
        controls = [n for n in controls if not _needs_free_text(n) and not _lacks_options(n)]
        if controls:
            control = dice.choice(controls)
            fields = filled_in(control, dice)
            viewer.use(control[1]["act"], **fields)
    assert unreadable == []
    assert fight.history.revision > 20


def _is_action_panel(node):
    return node[1].get("aria-label") == "Actions"


def _lacks_options(control):
    return any(tag == "select" and not options for tag, _, options in walk(control))


def _needs_free_text(control):
    """A figure's name, or the points of a button that shares a form with others."""
    pieces = control[1]["act"].get("say", ())
    fields = [piece[0] for piece in pieces if isinstance(piece, tuple)]
    return "key" in fields or (bool(fields) and control[0] == "button")


def test_a_form_leaves_out_what_is_empty_and_keeps_text_inside_its_quotes():
    pieces = ["Bo effect", ("0", '"{}"'), ("1", "{+}"), ("2", "for {} rounds")]
    assert line_of(pieces, {"0": 'so "sad" #1', "1": "5"}) == "Bo effect \"so 'sad' #1\" +5"


def test_only_what_changed_is_sent():
    def screen(health, mark):
        return el("ol", el("li", "Ada", el("b", "50")), el("li", "Bo", el("b", health), title=mark))

    assert differences(screen("35", "x"), screen("35", "x")) == []
    assert differences(screen("35", "x"), screen("12", "y")) == [
        ([1], "attributes", {"title": "y"}),
        ([1, 1, 0], "node", "12"),
    ]
