"""Two fights that differ only in a secret give a player the same advice."""

import asyncio
import json
from types import SimpleNamespace

import pytest

from rollunder.core.errors import Illegal
from rollunder.fight.advice.answer import answer
from rollunder.fight.advice.question import question_for
from rollunder.web.server import adviser
from rollunder.web.server.keys import seat_of
from rollunder.web.table.panels.advice import ASK
from rollunder.web.table.screen import TableScreen
from rollunder.web.ui.screen import Use
from tests.awareness.deck import HALL, MAP, ROOM, VAULT, games, site
from tests.secrecy import test_closed_figures as closed
from tests.secrecy import test_hidden_fighters as hidden
from tests.secrecy.pairs import PLAYER, SECRET, Pair, assert_same
from tests.web.playing import SWORD, agent, trooper

ALLOW = "Ada set advice true"
DICE = {"attack": 97, "defense": 98}


def asked(watched):
    """All that the worker is given, and so all that the advice can follow from."""
    question = question_for(watched.fight, watched.seat)
    snapshot = question.snapshot
    return vars(question) | {"snapshot": [snapshot.sheets, snapshot.saved, snapshot.plan]}


def assert_asked_alike(pair):
    assert_same(*map(asked, pair.both))


def begun(one, other, dice=DICE):
    return Pair(one, other, dice).play(ALLOW, "start")


async def _phone_while_advised(watched):
    async def search(lane, function, *arguments):
        return function(*arguments)

    watched.host.pools.search = search
    screen = TableScreen(SimpleNamespace(redraw=lambda: None), watched.host, seat_of(PLAYER))
    drawn = [screen.draw()]
    screen.use(Use({"do": ASK, "with": [PLAYER]}))
    drawn.append(screen.draw())
    await watched.host.adviser(seat_of(PLAYER)).latest.job
    return [*drawn, screen.draw()]


@games
@pytest.mark.slow
def test_a_phone_is_sent_the_same_bytes_whatever_the_secrets(fighter, monkeypatch):
    monkeypatch.setattr(adviser, "PLAYOUTS", 100)
    plain, full = hidden.scene(fighter), hidden.scene(fighter, {"hidden": True}, first=True)
    full["sides"]["Foes"][-1] |= {"damage": 30, "weapons": [], "notes": "a spy"}
    full["goals"] = {"Foes": {"defeat": "Bo"}}
    pair = begun(full, plain)
    sent = [json.dumps(asyncio.run(_phone_while_advised(watched))) for watched in pair.both]
    assert sent[0] == sent[1]
    assert "The figures of Sal are secret" in sent[0]
    assert "wins, with stand-ins" in sent[0]
    assert "Play this turn" in sent[0]
    pair.secretly(f"{SECRET} damage 1").both[0].host.changed()
    pair.compare()
    assert "unhurt equal of Ada" in str(pair.both[0].sent()["phone"])


@pytest.mark.parametrize(
    ("fighter", "figures"), [(agent, closed.OF_AN_AGENT), (trooper, closed.OF_A_TROOPER)]
)
def test_no_closed_figure_reaches_the_search(fighter, figures):
    pair = begun(closed.duel(fighter), closed.duel(fighter, figures), closed.DICE)
    assert_asked_alike(pair)
    if fighter is agent:
        pair.ada("shoot Rex with rifle once").play("Rex shoot Ada with rifle once")
    else:
        pair.play("Rex shoot Ada")
        assert_asked_alike(pair)
        pair.ada("shoot Rex").play("go", "round")
    assert_asked_alike(pair)


@games
def test_an_open_sheet_is_weighed_as_it_is_but_for_the_referees_notes_and_tactics(fighter):
    def opened(**keys):
        return closed.duel(fighter, {"open_sheet": True, "damage": 7} | keys)

    pair = begun(opened(), opened(notes="a spy", tactics={"morale": 90}))
    assert_asked_alike(pair)
    question = question_for(pair.both[0].fight, [0])
    assert question.snapshot.restore().fighters[1].damage == 7
    assert "stand-in" not in str(question.remarks)


@games
def test_a_stand_in_is_an_unhurt_equal_in_the_foes_place_and_cover(fighter):
    size, cover = ("large", "major") if fighter is agent else (9, 75)
    scene = closed.duel(fighter, {"damage": 9, "size": size, "cover": cover}, {"damage": 5}, 12)
    fight = begun(scene, scene).both[0].fight
    ada, rex = question_for(fight, [0]).snapshot.restore().fighters
    true = fight.state.fighters[1]
    assert (rex.name, rex.x, rex.cover, rex.sheet.size) == ("Rex", 12, true.cover, true.sheet.size)
    assert (ada.damage, rex.damage) == (5, 0)
    assert rex.card.spec["weapons"] == ada.card.spec["weapons"]


@games
@pytest.mark.parametrize("secret", [{"hidden": True}, {"arrives": 9}])
@pytest.mark.parametrize("side", ["Party", "Foes", "Others"])
@pytest.mark.slow
def test_nobody_unseen_reaches_the_search_on_whichever_side(fighter, secret, side):
    plain, full = hidden.scene(fighter), hidden.scene(fighter)
    lurker = fighter(SECRET, -1, at=[12, 14], **secret)
    sides = {side: [lurker, *full["sides"].get(side, [])]}
    full["sides"] = full["sides"] | sides if side in full["sides"] else sides | full["sides"]
    pair = begun(full, plain)
    assert_asked_alike(pair)  # in Eclipse Phase, even while the hidden one has the turn
    hidden.pass_its_turn(pair)
    assert_asked_alike(pair)
    gun = "with rifle once" if fighter is agent else "with gun"
    pair.ada(f"shoot Sal {gun}").play(f"Rex shoot Bo {gun}", f"Bo shoot Rex {gun}", "Sal pass")
    if fighter is trooper:
        pair.play("go", "round")
    assert_asked_alike(pair)


@games
def test_only_the_players_own_goals_reach_the_search(fighter):
    ours = {"Party": {"defeat": "Sal"}}
    both = {"Foes": {"survive": 1}} | ours
    pair = begun(hidden.scene(fighter, goals=both), hidden.scene(fighter, goals=ours))
    assert_asked_alike(pair)
    (goal,) = question_for(pair.both[0].fight, [0]).snapshot.restore().goals
    assert goal.fighters == (3,)


@games
def test_nothing_behind_a_wall_reaches_the_search(fighter):
    rex, ada = {"Rex": {"at": HALL}}, {"at": [5, 3]}  # too far off to try the hatch
    flimsy = MAP | {"doors": [MAP["doors"][0] | {"armor": 1, "durability": 5}]}
    locked = {
        "walls": [*MAP["walls"], [[24, -8], [24, 0]]],
        "doors": [MAP["doors"][0] | {"state": "locked", "armor": 9, "durability": 70}],
    }
    full = site(fighter, rex | {SECRET: {"at": VAULT}}, ada, map=locked)
    pair = begun(full, site(fighter, rex, ada, map=flimsy))
    assert_asked_alike(pair)
    assert "Hatch" in asked(pair.both[0])["snapshot"][2]


@games
def test_with_no_foe_in_view_nothing_is_said_of_who_else_is_there(fighter):
    scenes = (site(fighter, foes) for foes in ({"A": {"at": ROOM}}, {"B": {"at": VAULT}}))
    for watched in begun(*scenes).both:
        with pytest.raises(Illegal, match=r"^Ada sees no foe who is fighting"):
            question_for(watched.fight, watched.seat)


@pytest.mark.parametrize("open_sheet", [False, True])
def test_an_unheard_declaration_does_not_reach_the_search(open_sheet):
    scene = closed.duel(trooper, closed.FAST | {"open_sheet": open_sheet}, apart=20)
    assert_asked_alike(begun(scene, scene).play(("Rex run to 0,5", "Rex shoot Ada")))


@pytest.mark.parametrize("open_sheet", [False, True])
def test_a_heard_declaration_is_counted_but_not_its_parries(open_sheet):
    scene = closed.duel(trooper, {"weapons": [SWORD], "open_sheet": open_sheet})
    pair = begun(scene, scene).play(("Rex fight Ada strike parry parry parry", "Rex fight Ada"))
    assert_asked_alike(pair)
    pair.play("Rex run to 30,5")
    assert question_for(pair.both[0].fight, [0]).snapshot.restore().fighters[1].speed > 0


@games
@pytest.mark.slow
def test_a_player_is_offered_only_what_its_seat_may_say(fighter):
    """There is cover behind the wall, on ground that Ada has not seen."""
    walls = {"walls": [[[-2, 1.5], [6, 1.5]]]}
    scene = site(
        fighter, {"Rex": {"at": [20, -3]}, "Sal": {"at": [20, 0]}}, {"at": [0, 0]}, map=walls
    )
    watched = begun(scene, scene).both[0]
    choices = answer(question_for(watched.fight, watched.seat), 100).choices
    assert [watched.refusal(choice.commands[0]) for choice in choices] == [""] * len(choices)
