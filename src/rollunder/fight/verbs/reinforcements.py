"""`add`: a copy of someone, a stock opponent or a whole new sheet joins the fight."""

from __future__ import annotations

from typing import Any

from rollunder.commands.verb import Deed
from rollunder.core import limits
from rollunder.core.errors import Illegal, Malformed
from rollunder.core.fighter import WAITING, Card
from rollunder.core.game import Spec
from rollunder.core.names import fold
from rollunder.core.posts import check_post
from rollunder.encounters.enlisting import checked_sheet, enlist, family_name
from rollunder.encounters.maps.placing import beside
from rollunder.fight.fight_command import FightCommand
from rollunder.formats.yaml_file import load_yaml

KEYWORDS = ("count", "to", "at", "hidden", "unaware", "named")


def read_add(command: FightCommand) -> Deed:
    state = command.state
    count = command.whole("the count", 1, limits.FIGHTERS) if command.peek().isdigit() else 0
    sheet, side = _model(command)
    if count:
        sheet["count"] = count
    side = _read_options(command, sheet) or side or _opposition(command)
    if not state.battlefield.mapped:
        sheet.pop("at", None)
    elif "at" not in sheet:
        sheet["at"] = _beside(command, side, sheet)
    sheet = checked_sheet(command.game, sheet, command.catalog())
    families = {fold(family_name(fighter.name)) for fighter in state.fighters}
    numbered = sheet.get("count", 1) > 1 or fold(sheet["name"]) in families

    def do() -> None:
        for fighter in enlist(command.game, state, side, sheet, numbered):
            state.tell("add", fighter, side=state.sides[fighter.side])
            if state.under_way() and fighter.status != WAITING:
                command.game.join(state, fighter)

    return Deed(do)


def _model(command: FightCommand) -> tuple[Spec, str]:
    """The newcomer's sheet, and the side that goes with it if any does."""
    if command.peek().startswith("{"):
        given = load_yaml(command.take("a sheet"), "the sheet").data
        sheet = checked_sheet(command.game, given, command.catalog())
        check_post(command.state.battlefield, Card(sheet))
        return sheet, ""
    if command.named is not None:
        return _copy_of(command, command.named)
    known: dict[str, Any] = dict.fromkeys(command.catalog().get("stock", {}))
    for fighter in reversed(command.state.fighters):
        known.pop(fold(family_name(fighter.name)), None)
        known[family_name(fighter.name)] = known[fighter.name] = fighter
    names = list(known)
    name = names[command.name(names, "fighter or stock opponent")]
    if known[name] is None:
        return checked_sheet(command.game, {"stock": name}, command.catalog()), ""
    return _copy_of(command, known[name])


def _copy_of(command: FightCommand, fighter: Any) -> tuple[Spec, str]:
    own = ("at", "arrives", "player", "unaware")
    sheet = {key: value for key, value in fighter.card.spec.items() if key not in own}
    sheet |= {"unaware": True} if fighter.unaware else {}
    return sheet | {"name": family_name(fighter.name)}, command.state.sides[fighter.side]


def _read_options(command: FightCommand, sheet: Spec) -> str:
    side = ""
    while word := command.accept(*KEYWORDS):
        if word == "count":
            sheet["count"] = command.whole("the count", 1, limits.FIGHTERS)
        elif word == "to":
            side = command.phrase("the side's name", until=KEYWORDS)
        elif word == "named":
            sheet["name"] = command.phrase("the name", until=KEYWORDS)
        elif word in ("hidden", "unaware"):
            sheet[word] = True
        elif point := command.point():
            sheet["at"] = list(point)
        else:
            raise Malformed("Give a place in metres, like 'at 3,4'.")
    return side


def _opposition(command: FightCommand) -> str:
    state = command.state
    with_players = {fighter.side for fighter in state.fighters if fighter.card.player} or {0}
    friendly = set(map(state.team, with_players))
    others = [side for at, side in enumerate(state.sides) if state.team(at) not in friendly]
    if len(others) != 1:
        raise Malformed("Say which side it joins, like 'to Raiders'.")
    return str(others[0])


def _beside(command: FightCommand, side: str, sheet: Spec) -> list[float]:
    """Next to a friend whom players can see, or its place would give a hidden one away."""
    state = command.state
    friends = [other for other in command.roster() if fold(state.sides[other.side]) == fold(side)]
    seen = [friend for friend in friends if not state.concealed(friend.index)]
    friends = (seen or friends) if sheet.get("hidden") else seen
    if not friends:
        raise Illegal("Say where it stands, like 'at 3,4'.")
    last = max(friends, key=lambda friend: friend.y)
    taken = [[other.x, other.y] for other in state.present() if not state.concealed(other.index)]
    return beside(state.battlefield, [last.x, last.y], taken, [last.x, last.y + 1])
