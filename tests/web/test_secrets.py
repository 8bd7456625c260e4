"""What a player's browser receives, byte for byte."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.playing import agent, button, catch_up, log, skirmish, trooper
from tests.web.preparing import group, press

# No library, key or id holds these by chance.
LURKER, ITS_SIDE, ITS_PLACE, NOTE = "Zyxwalker", "Qwertians", [73.25, 61.75], "the vault is empty"
ARMOR, FRAY, HEALTH = 8642, 9753, 7531
ODDS = r"% hit|\"hit\":|To win"


def tapped(visit, link):
    """A phone, and a way to read all that it has been sent, but for the libraries."""
    page, frames, replies = visit.blank(phone=True), [], []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda f: frames.append(f)))
    page.on("response", lambda reply: replies.append(reply))
    visit.visit(page, link)
    library = re.compile(r"/static/|/components/|favicon")
    first = "".join(reply.text() for reply in replies if not library.search(reply.url))
    expect(page.get_by_text(re.compile("Ada|Bo")).first).to_be_attached()
    assert re.search("Ada|Bo", "".join(map(str, frames)))
    return page, lambda: re.sub(r"[0-9a-f-]{16,}", "", first + "".join(map(str, frames)))


def encounter(fighter):
    figures = {"armor": {"threshold": ARMOR}, "body_points": HEALTH, "agility": FRAY}
    if fighter is agent:
        figures = {"armor": ARMOR, "durability": HEALTH, "skills": {"fray": FRAY}}
    party = [fighter("Ada", 1, at=[0, 0]), fighter("Bo", 2, at=[0, 2])]
    scene = skirmish(party, [fighter("Rex", 3, at=[10, 0], notes=NOTE, **figures)])
    scene["sides"][ITS_SIDE] = [fighter(LURKER, 0, at=ITS_PLACE, hidden=True)]
    return scene


@pytest.mark.parametrize("fighter", [agent, trooper])
def test_nothing_of_a_hidden_fighter_or_a_closed_sheet_is_sent(lay, visit, fighter):
    table = lay(encounter(fighter))
    phone, received = tapped(visit, table.seat("Ada"))
    tv, shown_on_tv = tapped(visit, table.seat("tv"))
    ada = table.bot_of("Ada")
    weapon = "with rifle single anyway" if fighter is agent else "range 9"
    table.bot.play("start", f"note {NOTE}", "dice attack=1 damage=2", f"{LURKER} shoot Bo {weapon}")
    catch_up(phone, ada)
    button(group(phone, "Target"), "Rex").click()
    expect(phone.get_by_text(re.compile(r"(Roll|Would need) \d+ or under"))).to_be_visible()
    table.bot.play("dice attack=2 damage=12")
    button(phone, re.compile("^(Fire at|Declare:)")).click()
    if fighter is trooper:
        expect(phone.get_by_text("Declared: ")).to_be_visible()
        table.bot.play("go")
    expect(log(phone)).to_contain_text(re.compile(r"Ada needs \d+ .* rolls 2"))
    expect(log(tv)).to_contain_text("Ada needs")
    for tab in ("Fight", "Sheet", "Log"):
        press(phone, tab)
        expect(button(phone.get_by_role("navigation"), tab)).to_have_attribute(
            "aria-pressed", "true"
        )

    guesses = ["Ada shoot Zyx", "Ada shoot Zyxwalkr", "Zyx pass"]
    refusals = [ada.send(guess) for guess in guesses] + [ada.odds(guesses[0])]
    assert {refusal.status_code for refusal in refusals} == {422}
    odds = ada.odds(f"Ada shoot Rex with {'rifle' if fighter is agent else 'gun'}")
    assert odds.json()["roll"]["target"]
    replies = "".join(reply.text for reply in (*refusals, odds, ada.http.get("/view")))
    secrets = [LURKER, ITS_SIDE, NOTE, *map(str, (*ITS_PLACE, ARMOR, FRAY, FRAY // 2, HEALTH))]
    for sent in (received(), shown_on_tv(), re.sub(r'"moment":"\w+"', "", replies)):
        assert [secret for secret in secrets if re.search(rf"\b{secret}\b", sent)] == []
        assert not re.search(ODDS, sent)
    assert ada.view()["order"] == ["Ada", "Bo", "Rex"]

    # The same search finds them once the referee lets them out.
    table.bot.play("Rex set open_sheet true", f"{LURKER} reveal", "auto round")
    table.bot.send("round")
    press(phone, "Fight")
    expect(phone.get_by_role("listitem", name=LURKER)).to_be_visible()
    assert all(str(secret) in received() for secret in (LURKER, ITS_SIDE, ARMOR, HEALTH))
    assert re.search(
        ODDS, ada.odds(f"Ada shoot Rex with {'rifle' if fighter is agent else 'gun'}").text
    )


def test_two_phones_declare_at_once_and_neither_reads_the_others_parries(lay, visit):
    sword = trooper("")["weapons"][1:]
    party = [trooper("Ada", 0, weapons=sword), trooper("Bo", 1, weapons=sword)]
    table = lay(skirmish(party, [trooper("Rex", 2)]), "start")
    ada, sent_to_ada = tapped(visit, table.seat("Ada"))
    bo, sent_to_bo = tapped(visit, table.seat("Bo"))
    for phone, parry in ((ada, 1), (bo, 3)):
        button(group(phone, "Target"), "Rex").click()
        press(phone, f"Attack {parry}: strike")
        expect(button(phone, f"Attack {parry}: parry")).to_be_visible()
    for phone in (bo, ada):
        button(phone, "Declare:").evaluate("declare => declare.click()")
    own = {"Ada": "parry, strike, strike, strike", "Bo": "strike, strike, parry, strike"}
    for name, phone in (("Ada", ada), ("Bo", bo)):
        expect(phone.get_by_text("Declared: ")).to_contain_text(own[name])
        assert own[name] in table.bot.view()["declarations"][name]
        press(phone, "Fight")
        expect(phone.get_by_text("Not declared")).to_have_count(1)
    assert "Bo declares: fight Rex with sword" in sent_to_ada()
    assert own["Bo"] not in sent_to_ada()
    assert "parry, strike Rex" not in sent_to_ada()
    assert "parry, strike Rex" in sent_to_bo()
    assert own["Ada"] not in sent_to_bo()
