"""Between fights. Every control here sends one line of the command language."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from itertools import groupby
from typing import Any

from nicegui import ui

from rollunder.commands.words import quoted
from rollunder.core.errors import Illegal, Waivable
from rollunder.core.fighter import STATUS_NAMES
from rollunder.core.notation import read_whole
from rollunder.core.voice import Voice
from rollunder.encounters.party import members
from rollunder.encounters.schema import EncounterSchema
from rollunder.fight.choice_effects import stakes
from rollunder.fight.dice_source import ROLL_IT
from rollunder.fight.fight import Fight
from rollunder.fight.sender import Sender, moment_of
from rollunder.fight.view import log, pending_view
from rollunder.formats.schema import validate
from rollunder.web.frame import watch
from rollunder.web.prepare import widgets as w
from rollunder.web.prepare.folders import PARTIES, keep
from rollunder.web.prepare.game_forms import Care, kit_for
from rollunder.web.prepare.next_fight import choose_next_fight
from rollunder.web.prepare.picker import from_catalog, pick
from rollunder.web.prepare.saving import chosen_place, download
from rollunder.web.server.host import Host
from rollunder.web.table.context import screens_of

_UNITS = ["minutes", "hours", "days", "weeks"]
_STEPS_SHOWN = 40
_LINES_ASKED_ABOUT = 3


class PartyScreen:
    def __init__(self, host: Host, fight: Fight) -> None:
        self._host, self._fight, self._kit = host, fight, kit_for(fight.game)
        self._rest = {"amount": "1", "unit": "days"}
        self._helpers: dict[str, str] = {}
        self._chosen: dict[str, str] = {}  # the helpers that the referee picked
        self._moment = ""
        self._root = w.stack().classes("prep-party")
        self._draw()
        watch(host, self._draw)

    def _draw(self) -> None:
        fight = self._fight
        if self._host.fight is not fight:
            with self._root.clear():
                w.alert("Another fight is open now.")
                ui.link("Show its party", "/party")
        elif self._moment != (moment := moment_of(fight.history, None)):
            self._moment = moment
            with self._root.clear():
                self._draw_party()

    def _draw_party(self) -> None:
        state = self._fight.state
        with w.line().classes("prep-toolbar"):
            w.heading(
                f"After {self._fight.title}" if state.round else "The party",
                "prep-banner prep-grow",
            )
            w.button("Save the party", self._save, "save")
            w.button("Download", lambda: download(self._fight.party()), "download")
            w.button("Next fight", self._next_fight, "play_arrow", "primary")
        if file := self._fight.history.party_file():
            if file.is_current():
                w.note(f"Every change here is saved to the party, in {file.name}.")
            else:
                w.alert(f"{file.name} has changed since. To keep this party, click Save the party.")
        if state.under_way() and not state.decided():
            with w.line().classes("prep-notice"):
                ui.label("This fight is still going on.").classes("prep-grow")
                w.button("End the fight", partial(self._send, "end"))
        self._draw_question()
        with ui.element().classes("prep-builder"):
            with w.stack():
                self._draw_rest()
                with ui.element().classes("prep-members"):
                    for fighter in members(state):
                        self._draw_member(fighter)
            self._draw_log()

    def _draw_rest(self) -> None:
        def rest() -> Any:
            return self._send(f"rest {read_whole(self._rest['amount'])} {self._rest['unit']}")

        with w.panel("Rest"), w.line():
            amount = ui.input("Rest for", value=self._rest["amount"]).classes("prep-count")
            amount.props(f"{w.BOX} type=number min=1").on("keydown.enter", w.guarded(rest), args=[])
            amount.on_value_change(lambda event: self._rest.update(amount=event.value))
            unit = ui.select(_UNITS, label="Unit", value=self._rest["unit"]).props(w.BOX)
            unit.on_value_change(lambda event: self._rest.update(unit=event.value))
            w.button("Rest", rest, "bedtime")
            w.note("Time passes for everyone. Treat injuries first.")
            ui.space()
            for care in self._kit.cares:
                if care.for_all and any(map(care.offered, members(self._fight.state))):
                    w.button(care.for_all, partial(self._give_all, care))

    async def _give_all(self, care: Care) -> None:
        for fighter in filter(care.offered, members(self._fight.state)):
            await self._send(care.line.format(name=quoted(fighter.name)))

    def _draw_member(self, fighter: Any) -> None:
        state, name = self._fight.state, fighter.name
        glance = self._fight.game.glance(state, fighter)
        with w.panel(name):
            with w.line():
                w.heading(name, "prep-title")
                w.tags([STATUS_NAMES[fighter.status].capitalize()] if fighter.status else [])
                ui.space()
                ui.label(f"{self._kit.health_name} {glance.health} of {glance.full_health}")
            w.bar(min(max(glance.health, 0) / max(glance.full_health, 1), 1))
            with w.line():
                w.tags(
                    [f"{fighter.damage} damage" if fighter.damage else "No damage", *glance.tags]
                )
            ammo = [f"{weapon} {left}" for weapon, left in glance.ammo.items()]
            w.note(" · ".join([f"Armor {glance.armor}", *ammo, *self._kit.reserves(fighter)]))
            cares = [care for care in self._kit.cares if care.offered(fighter)]
            helped = [care for care in cares if "{helper}" in care.line]
            if helped:
                with w.line():
                    self._draw_helper(fighter, helped[0])
                    self._draw_cares(helped, fighter)
            with w.line():
                self._draw_cares([care for care in cares if care not in helped], fighter)
            with w.line():
                self._draw_overrides(fighter)

    def _draw_helper(self, patient: Any, care: Care) -> None:
        def choose() -> None:
            self._chosen[patient.name] = self._helpers[patient.name] = helper.value

        party = members(self._fight.state)
        names = [fighter.name for fighter in party]
        if self._chosen.get(patient.name) in names:
            self._helpers[patient.name] = self._chosen[patient.name]
        else:
            skill = care.skill or (lambda one: 0)
            best = max(party, key=lambda one: (one.standing(), skill(one), one is not patient))
            self._helpers[patient.name] = best.name
        helper = ui.select(names, label="Treated by", value=self._helpers[patient.name])
        helper.props(w.BOX).classes("prep-helper")
        helper.on_value_change(choose)

    def _draw_cares(self, cares: list[Care], fighter: Any) -> None:
        name = fighter.name

        def give(care: Care, picked: str = "") -> Any:
            helper, what = self._helpers.get(name, name), quoted(picked) if care.section else picked
            return self._send(care.line.format(name=quoted(name), helper=quoted(helper), pick=what))

        def choose(care: Care) -> None:
            find = partial(from_catalog, self._fight.catalog, care.section, partial(give, care))
            pick(f"{care.label} {name}", find)

        def menu(care: Care, options: dict[str, str], now: str) -> None:
            box = ui.select(options, label=care.label, value=now).props(w.BOX)
            box.on_value_change(w.guarded(lambda: give(care, box.value)))

        for care in cares:
            if care.options and care.now:
                menu(care, dict(care.options), care.now(fighter))
            else:
                w.button(care.label, partial(choose if care.section else give, care))

    def _draw_overrides(self, fighter: Any) -> None:
        name = quoted(fighter.name)
        dice = f"{name} set dice {'auto' if fighter.card.real_dice else 'real'}"
        switch = w.guarded(partial(self._send, dice))
        ui.checkbox("Real dice", value=fighter.card.real_dice, on_change=switch).props("dense")
        ui.space()
        if fighter.damage:
            heal = partial(self._send, f"{name} heal {fighter.damage}")
            w.quiet_button("Heal all damage, by my ruling", heal)

    def _draw_question(self) -> None:
        """A real die, or a choice, that the last command is waiting for."""
        need = pending_view(self._fight, Voice(self._fight.state, None))
        if need is None:
            return

        def answer(typed: str) -> None:
            with self._host.changing():
                self._fight.answer({need["name"]: [typed]}, sender=Sender(moment=self._moment))

        words = screens_of(self._fight.game.name)
        question = words.questions.get(need["name"]) if "options" in need else None
        with w.labelled(w.stack().classes("prep-notice prep-question"), "Waiting") as notice:
            notice.props("role=group")
            for entry in need["log"][-_LINES_ASKED_ABOUT:]:
                w.note(entry["text"])
            ui.label(f"{need['who']}: {question}" if question else need["text"]).classes(
                "prep-name"
            )
            for option, stake in stakes(self._fight).items():
                w.note(f"{words.answers.get(option, option)}: {stake}")
            with w.line():
                for option in need.get("options", []):
                    w.button(words.answers.get(option, option), partial(answer, option))
                if "dice" in need:
                    box = ui.input(f"The {need['dice']} shows").props(f"{w.BOX} autofocus")
                    box.on("keydown.enter", w.guarded(lambda: answer(box.value)), args=[])
                    w.button("Use this roll", lambda: answer(box.value), look="primary")
                    w.button("Roll it for me", partial(answer, ROLL_IT))
                w.button("Cancel", partial(self._send, "cancel"))

    def _draw_log(self) -> None:
        fight, state = self._fight, self._fight.state
        events = (
            [] if state.under_way() else fight.events(max(fight.history.head - _STEPS_SHOWN, 0))
        )
        ends = [at for at, (_, event) in enumerate(events) if event["kind"] == "end"]
        steps = [
            [event for _, event in step]
            for _, step in groupby(events[max(ends, default=0) :], key=lambda pair: pair[0])
        ]
        with w.panel("What happened").classes("prep-history"):
            with w.line():
                w.heading("What happened")
                ui.space()
                last = fight.last_attempt()
                undo = w.button("Undo", partial(self._send, "undo"), "undo", repeats=True)
                undo.props["title"] = f"Undo: {last.text}" if last else ""
                w.enable(undo, bool(last and steps))
            with w.stack().classes("prep-log").props("role=log tabindex=0"):
                for step in reversed(steps):
                    with ui.element():
                        for entry in log(fight, step, Voice(state, None)):
                            ui.label(entry["text"])
            if not steps:
                w.note("Nothing yet. The newest shows first.")

    async def _send(self, line: str) -> None:
        fight = self._fight
        if self._host.fight is not fight:
            raise Illegal("Another fight is open now.")
        if fight.pending and line not in ("undo", "cancel"):
            raise Illegal("Answer the question at the top first, or cancel it.")
        try:
            with self._host.changing():
                if line not in ("undo", "cancel", "end"):
                    self._end_if_decided()
                fight.act(line)
        except Waivable as refusal:
            if await w.ask("The rules say no", refusal.cause, "Allow anyway"):
                await self._send(f"{line} anyway")

    def _end_if_decided(self) -> None:
        """Or care would be taken for an action in the fight."""
        if self._fight.state.under_way() and self._fight.state.decided():
            self._fight.act("end")

    def _next_fight(self) -> None:
        choose_next_fight(self._host, self._fight.party())

    def _save(self) -> None:
        async def save(name: str) -> None:
            title = validate(EncounterSchema, {"system": "-", "sides": {}, "title": name}).title
            named = replace(party, title=title or party.title)
            if place := await chosen_place(PARTIES, named.title):
                keep(place[0], named.as_yaml(), overwrite=place[1])
                ui.notify(f"Saved as {place[0]}", multi_line=True)

        party = self._fight.party()
        w.ask_name("Save the party", "Its name", party.title, save)
