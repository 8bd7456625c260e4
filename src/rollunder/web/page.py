"""One open page of the table: it follows the fight, and carries out what its user does."""

from __future__ import annotations

import asyncio
import secrets
from collections import ChainMap
from typing import Annotated

from nicegui import ui
from nicegui.events import GenericEventArguments
from pydantic import BaseModel, Field, ValidationError

from rollunder.core import limits
from rollunder.core.errors import Illegal, Refusal, Waivable
from rollunder.table.fight import Fight
from rollunder.table.sender import Sender, moment_of
from rollunder.web import layouts, picture, rolling
from rollunder.web.battlelords.screens import SCREENS as BATTLELORDS
from rollunder.web.desk import HABIT, Desk, Notice
from rollunder.web.eclipse_phase.screens import SCREENS as ECLIPSE_PHASE
from rollunder.web.forecast import Forecast
from rollunder.web.frame import shut_revoked_pages, watch
from rollunder.web.host import Host
from rollunder.web.keys import REFEREE, Holder
from rollunder.web.markup import Node, Piece, line_of
from rollunder.web.screen import Screen
from rollunder.web.sight import Sight

GAMES = {"eclipse-phase": ECLIPSE_PHASE, "battlelords": BATTLELORDS}
_MOST_PICKS = 10 * limits.FIGHTERS
_OTHERS_WAIT = 0.015  # seconds, so that whoever clicked is answered first
_Text = Annotated[str, Field(max_length=limits.COMMAND_LENGTH)]


class _Act(BaseModel):
    say: list[Piece] | None = None
    pick: dict[_Text, _Text] = {}
    do: str = ""
    arguments: list[str] = Field([], alias="with", max_length=limits.FIGHTERS)


class _Use(BaseModel):
    """A control was used. None of this is trusted: a command is checked as if it were typed."""

    act: _Act
    fields: dict[str, str]
    moment: str
    picture: int


class Page:
    def __init__(self, host: Host, key: str, holder: Holder) -> None:
        self._host, self._key, self._holder = host, key, holder
        self._id = secrets.token_hex(6)
        self._picks: dict[str, str] = {}
        self._habits = host.habits.setdefault(holder, {})
        self._notice: Notice | None = None
        self._desk: Desk | None = None
        self._drawn_from: tuple[Fight | None, int] = (None, 0)
        self._redraw: asyncio.TimerHandle | None = None
        ui.add_head_html('<link rel="stylesheet" href="/static/table.css">')
        self._screen = Screen(*self._picture())
        self._screen.on("act", self._on_use)
        watch(host, self._draw_soon)
        ui.context.client.on_delete(self._forget_fight)

    def _draw_soon(self) -> None:
        if self._redraw is None:
            self._redraw = asyncio.get_running_loop().call_later(_OTHERS_WAIT, self._draw)

    def _draw(self) -> None:
        if self._redraw is not None:
            self._redraw.cancel()
            self._redraw = None
        if not self._screen.is_deleted and self._is_let_in():
            self._screen.show(*self._picture())

    def _is_let_in(self) -> bool:
        return self._host.keys.holder(self._key) == self._holder

    def _picture(self) -> tuple[Node, str]:
        fight = self._host.fight
        if fight is None:
            self._forget_fight()
            return layouts.no_fight(self._holder), ""
        desk = self._desk_for(fight)
        desk.notice = self._notice
        desk.forecast.begin_picture()
        moment = moment_of(fight.history, self._host.seat(self._holder))
        return layouts.layout(desk, self._host, self._holder), moment

    def _desk_for(self, fight: Fight) -> Desk:
        if self._desk is None or self._drawn_from != (fight, fight.history.revision):
            earlier = self._desk if self._drawn_from[0] is fight else None
            self._forget_fight()
            seat = self._host.seat(self._holder)
            sight = Sight(fight, seat)
            forecast = Forecast(fight, seat, self._host.pools, self._draw_soon)
            if sight.referee and not sight.over:
                forecast.simulate(earlier.forecast if earlier else None)
            picks = ChainMap(self._picks, self._habits)
            self._desk = Desk(sight, GAMES[sight.system], picks, forecast)
            self._desk.put_off = earlier.put_off if earlier and fight.pending else []
            self._drawn_from = (fight, fight.history.revision)
        return self._desk

    def _forget_fight(self) -> None:
        if self._desk is not None:
            self._desk.forecast.drop()
        self._desk = None

    def _on_use(self, event: GenericEventArguments) -> None:
        try:
            use = _Use.model_validate(event.args)
        except ValidationError:
            self._notice = Notice("That is too long, or could not be read.")
        else:
            self._notice = None
            try:
                self._carry_out(use)
            except Refusal as refusal:
                self._notice = self._notice or Notice(refusal.cause)
        self._draw()

    def _carry_out(self, use: _Use) -> None:
        act = use.act
        if not self._is_let_in():
            return
        if act.say is None and not act.do:
            self._pick(act.pick, use.fields.get("value", ""))
            return
        # One picture gives one action, however often it is tapped.
        sender = self._host.sender(self._holder, f"{self._id}/{use.picture}", use.moment or "none")
        with self._host.changing():
            if act.say is not None:
                self._say(line_of(act.say, use.fields), sender)
            elif act.do == "choose" and len(act.arguments) == 2:
                name, option = act.arguments
                self._host.present_fight().answer({name: [option]}, sender=sender)
            elif act.do == "rolls":
                self._answer_rolls(use.fields, "rest" in act.arguments, sender)
            else:
                self._referees_errand(act.do, act.arguments, use.fields, sender)

    def _pick(self, values: dict[str, str], typed: str) -> None:
        """'{}', as a value or ending a key, stands for what was typed or chosen in the control."""
        typed = typed[: limits.NAME_LENGTH]
        for name, value in values.items():
            key = name.removesuffix("{}") + typed if typed and name.endswith("/{}") else name
            kept = self._habits if key.startswith(HABIT) else self._picks
            if key in kept or len(kept) < _MOST_PICKS:
                kept[key] = typed if value == "{}" else value

    def _say(self, line: str, sender: Sender) -> None:
        if line.strip().lower() == "help":
            self._picks["dialog"] = "help"
            return
        try:
            self._host.present_fight().act(line, sender)
        except Waivable as objection:
            self._notice = Notice(objection.cause, line if sender.seat is None else "")
            raise
        self._done()

    def _done(self) -> None:
        back = {"dialog": self._picks.get("back", ""), "who": self._picks.get("who", "")}
        self._picks.clear()
        self._picks.update(back)

    def _answer_rolls(self, fields: dict[str, str], roll_the_rest: bool, sender: Sender) -> None:
        fight = self._host.present_fight()
        if sender.is_new(fight.history):
            desk = self._desk_for(fight)
            entries = [
                rolling.Entry(need, fields.get(str(row), "").strip())
                for row, (need, _) in enumerate(desk.sight.rolls)
            ]
            if not roll_the_rest and entries and not entries[0].typed:
                raise Illegal("Type the first roll, or choose 'Roll the rest'.")
            desk.put_off = rolling.answer(fight, entries, roll_the_rest, sender)

    def _referees_errand(
        self, errand: str, arguments: list[str], fields: dict[str, str], sender: Sender
    ) -> None:
        if self._holder != REFEREE:
            raise Illegal("Only the referee can do that.")
        match errand, arguments:
            case "each", lines:
                self._say_each(lines, sender)
            case "correct", [position] if position.isdecimal():
                fight = self._host.present_fight()
                if sender.is_new(fight.history):
                    fight.correct(int(position), fields.get("value", ""), sender)
                self._done()
            case "conditions", []:
                self._say(f"set conditions {' '.join(fields) or 'none'}", sender)
            case "revoke", [role, character]:
                self._revoke(Holder(role, character))
            case "scale", []:
                sizes = (fields.get(name, "") for name in ("width", "left", "bottom"))
                picture.rescale(self._host.present_fight(), *sizes)
                self._done()
            case "drop picture", []:
                picture.drop(self._host.present_fight())
            case "bad picture", []:
                raise Illegal(picture.REFUSAL)

    def _say_each(self, lines: list[str], sender: Sender) -> None:
        """One that is refused does not stop the others."""
        fight, causes = self._host.present_fight(), []
        if not sender.is_new(fight.history):
            return
        for line in lines:
            try:
                fight.act(line, sender)
                sender = Sender()
            except Refusal as refusal:
                causes.append(refusal.cause)
        self._done()
        if causes:
            raise Illegal(" ".join(dict.fromkeys(causes)))

    def _revoke(self, holder: Holder) -> None:
        try:
            self._host.keys.revoke(holder)
        finally:
            if holder == REFEREE:  # this page alone goes on, under the new key
                self._key = self._screen.client.request.scope["key"] = self._host.keys.key(holder)
                ui.navigate.to(f"/table?key={self._key}")
                print(f"The referee's new link: {self._host.link(holder)}", flush=True)
            shut_revoked_pages(self._host)
