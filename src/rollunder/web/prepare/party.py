"""The party between fights. Each of its buttons sends a line of the command language."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import Any

from rollunder.commands.words import quoted
from rollunder.core.belongings import carried_in_words
from rollunder.core.errors import Illegal, Waivable
from rollunder.core.fighter import STATUS_NAMES
from rollunder.core.names import fold
from rollunder.core.notation import read_whole
from rollunder.core.voice import Voice
from rollunder.encounters.party import members
from rollunder.encounters.schema import EncounterSchema
from rollunder.encounters.shelves import PARTIES
from rollunder.fight.fight import Fight
from rollunder.fight.party_keeping import keep_party, save_party
from rollunder.fight.view import log
from rollunder.formats.schema import validate
from rollunder.web.prepare.finder import find, from_catalog
from rollunder.web.prepare.game_forms import Care, forms_for
from rollunder.web.prepare.loot import loot_panel
from rollunder.web.prepare.next_fight import choose_next_fight
from rollunder.web.prepare.page import DeadEnd, Page, on
from rollunder.web.prepare.starting import download
from rollunder.web.server.host import Host
from rollunder.web.server.keys import REFEREE
from rollunder.web.table.context import Context, opening
from rollunder.web.table.outfitting_forms import outfitting_buttons
from rollunder.web.table.panels import dialogs, dice
from rollunder.web.table.screen import TableScreen
from rollunder.web.ui import controls as ui
from rollunder.web.ui.markup import Child, Node, button, el, say
from rollunder.web.ui.screen import Browser, Use

_UNITS = {unit: unit for unit in ("minutes", "hours", "days", "weeks")}
_STEPS_SHOWN = 40
_STILL_GOING_ON = el(
    ".caution.wrap",
    el("p.grow", "This fight is still going on."),
    button("End the fight", say("end")),
)


def open_party_screen(host: Host, browser: Browser) -> Page:
    if host.fight is None:
        cause = "No fight is open, so there is no party to look after."
        return DeadEnd(host, browser, "The party", cause)
    return PartyScreen(host, browser, host.fight)


class PartyScreen(Page):
    """The sheet, its command forms and the form for real dice are the table's own."""

    title = "The party"

    def __init__(self, host: Host, browser: Browser, fight: Fight) -> None:
        super().__init__(host, browser)
        self._fight, self._forms = fight, forms_for(fight.game)
        self._table = TableScreen(browser, host, REFEREE)  # it works the controls that are its own
        self._helpers: dict[str, str] = {}  # by patient, where the referee has picked one

    def moment(self) -> str:
        return self._table.moment()

    def leave(self) -> None:
        self._table.leave()

    def carry_out(self, use: Use) -> None:
        fight, before = self._fight, self._fight.history.head
        if self.host.fight is not fight:
            self.dialogs.clear()
        elif isinstance(use.act, dict) and "call" not in use.act:
            self._table.use(use)
        else:
            super().carry_out(use)
        if self.host.fight is fight and fight.history.head > before and not self._is_fighting():
            keep_party(fight)

    def _is_fighting(self) -> bool:
        return self._fight.state.under_way() and not self._fight.state.won()

    # Drawing

    def body(self) -> Iterator[Child]:
        fight, state = self._fight, self._fight.state
        if self.host.fight is not fight:
            link = el("a.button", "Show its party", href="/party")
            yield ui.alert("Another fight is open now.", link)
            return
        context = self._table.context(fight)
        yield el(
            ".prep-tools",
            el(
                "h2.prep-banner.grow",
                f"After {fight.title or 'the fight'}" if state.round else "The party",
            ),
            button("Save the party", on(self._ask_to_save)),
            button("Download", on(lambda: download(self, fight.party()))),
            button("Next fight", on(self._next_fight), "primary"),
        )
        allowed = all(one.card.spec.get("self_service") for one in members(state))
        switch = ui.tick("Players may change their own characters", allowed, act=on(self._allow))
        yield el(".wrap", el(".grow", self._party_file()), switch)
        yield _STILL_GOING_ON if self._is_fighting() else None
        yield self._waiting(context)
        cards = el(".prep-members", *(self._member(context, one) for one in members(state)))
        main = el(".stack", self._rest(), cards, loot_panel(fight, self._send))
        yield el(".prep-columns", main, self._history(context))
        yield el(".table.referee.prep-borrowed", dialogs.dialog(context, self.host))

    def _party_file(self) -> Child:
        file = self._fight.history.party_file()
        if file is None:
            return ui.note("The first change here saves the party under My parties, on Home.")
        if file.is_current():
            return ui.note(f"Every change here is saved to the party, in {file.name}.")
        return ui.alert(f"{file.name} has changed since. To keep this party, click Save the party.")

    def _waiting(self, context: Context) -> Node:
        """The real dice, or the choice, that the last command is waiting for."""
        pending = context.sight.pending
        return el(
            ".table.prep-waiting",
            dialogs.notice_outside(context),
            dice.pending(context, pending) if pending else None,
            role="group" if pending else None,
            aria_label="Waiting" if pending else None,
        )

    def _rest(self) -> Node:
        def rest(fields: Mapping[str, str]) -> None:
            self._send(f"rest {read_whole(fields.get('amount', ''))} {fields.get('unit')}")

        form = el(
            "form.wrap.prep-row-of-boxes.grow",
            ui.number("Rest for", "1", name="amount", min=1, look="prep-count"),
            ui.choice("Unit", _UNITS, "days", name="unit"),
            el("button.button", "Rest", type="submit"),
            act=on(rest),
            key="rest",
        )
        for_all = [
            button(care.for_all, on(self._give_all, care))
            for care in self._forms.cares
            if care.for_all and any(map(care.offered, members(self._fight.state)))
        ]
        note = ui.note("Time passes for everyone. Treat injuries first.")
        return ui.panel("Rest", el(".wrap.prep-row-of-boxes", form, *for_all), note)

    def _member(self, context: Context, fighter: Any) -> Node:
        name, glance = fighter.name, self._fight.game.glance(self._fight.state, fighter)
        status = [STATUS_NAMES[fighter.status].capitalize()] if fighter.status else []
        health = f"{self._forms.health_name} {glance.health} of {glance.full_health}"
        damage = f"{fighter.damage} damage" if fighter.damage else "No damage"
        ammo = [f"{weapon} {left}" for weapon, left in glance.ammo.items()]
        cares = [care for care in self._forms.cares if care.offered(fighter)]
        helped = [care for care in cares if "{helper}" in care.line]
        unaided = [self._care(care, fighter) for care in cares if care not in helped]
        seen, reminder = context.sight.fighters[name], context.game.reminder(fighter)
        rows = [*carried_in_words(fighter.card.spec), *context.game.under_way(fighter)]
        elsewhere = ["Loot", *(care.label for care in cares)]
        outfitting = outfitting_buttons(context, seen, elsewhere, "quiet.link")
        heal = on(self._send, f"{quoted(name)} heal {fighter.damage}")
        return ui.panel(
            name,
            el(
                ".wrap",
                el("h2.title", name),
                el("span.muted", context.game.identity(fighter)),
                *ui.badges(status),
                el(".grow"),
                el("span", health),
            ),
            ui.bar(min(max(glance.health, 0) / max(glance.full_health, 1), 1)),
            el(".wrap", *ui.badges([damage, *glance.tags])),
            ui.note(" · ".join([f"Armor {glance.armor}", *ammo, *self._forms.reserves(fighter)])),
            *(ui.note(f"{label}: {words}") for label, words in rows),
            el("p.caution", reminder) if reminder else None,
            self._treatments(helped, fighter) if helped else None,
            el(".wrap.prep-row-of-boxes", *unaided),
            el(".wrap.prep-outfitting", *outfitting),
            el(
                ".wrap",
                ui.tick("Real dice", fighter.card.real_dice, act=on(self._set_dice, name)),
                el(".grow"),
                ui.link_button("Heal all damage, by my ruling", heal) if fighter.damage else None,
                ui.link_button("Sheet", opening("sheet", seen)),
            ),
        )

    def _treatments(self, cares: list[Care], patient: Any) -> Node:
        """Unless the referee picks another, the helper is the most skilled who is standing."""
        party, skill = members(self._fight.state), cares[0].skill
        names = {one.name: one.name for one in party}
        best = max(party, key=lambda one: (one.standing(), skill(one), one is not patient))
        helper = names.get(self._helpers.get(patient.name), best.name)
        choose = on(self._helpers.__setitem__, patient.name)
        chooser = ui.choice("Treated by", names, helper, act=choose)
        buttons = (self._care(care, patient, helper) for care in cares)
        return el(".wrap.prep-row-of-boxes", chooser, *buttons)

    def _care(self, care: Care, patient: Any, helper: str = "") -> Node:
        def give(picked: str = "") -> None:
            pick = quoted(picked) if care.section else picked
            self._send(
                care.line.format(name=quoted(patient.name), helper=quoted(helper), pick=pick)
            )

        if care.options and care.now:
            return ui.choice(care.label, care.options, care.now(patient), act=on(give))
        if care.section:
            offers = partial(from_catalog, self._fight.catalog, care.section, give)
            return button(care.label, on(find, self, f"{care.label} {patient.name}", offers))
        return button(care.label, on(give))

    def _history(self, context: Context) -> Node:
        """What has been done since the fight ended, the newest first."""
        fight, state = self._fight, self._fight.state
        since = max(fight.history.head - _STEPS_SHOWN, 0)
        events = [] if state.under_way() else fight.events(since)
        ends = [at for at, (_, event) in enumerate(events) if event["kind"] == "end"]
        steps = [
            log(fight, [event for _, event in step], Voice(state, None))
            for _, step in groupby(events[max(ends, default=0) :], key=lambda pair: pair[0])
        ]
        blocks = (el("", *(el("p", entry["text"]) for entry in step)) for step in reversed(steps))
        last = fight.last_attempt() if steps else None
        title = f"Undo: {last.text}" if last else None
        undo = button("Undo", say("undo"), disabled=not last, title=title, data_repeats="")
        return ui.panel(
            "What happened",
            el(".line", el("h2.heading.grow", "What happened"), undo),
            el(".table.prep-borrowed", dice.last_dice(context) if steps else None),
            el(".stack.prep-log", *blocks, role="log", tabindex="0"),
            ui.note("" if steps else "Nothing yet. The newest shows first."),
            look="prep-aside",
        )

    # What the buttons do

    def _send(self, line: str) -> None:
        try:
            with self.host.changing():
                self._make_ready()
                self._fight.act(line)
        except Waivable as refusal:
            anyway = partial(self._send, f"{line} anyway")
            self.ask("The rules say no", refusal.cause, {"Allow anyway": anyway})

    def _give_all(self, care: Care) -> None:
        patients = filter(care.offered, members(self._fight.state))
        self._send_all(care.line.format(name=quoted(one.name)) for one in patients)

    def _send_all(self, lines: Iterable[str]) -> None:
        """One step for Undo. If one character is refused, the others still get it."""
        with self.host.changing():
            self._make_ready()
            if causes := self._fight.act_together(list(lines)):
                raise Illegal(" ".join(dict.fromkeys(causes)))

    def _make_ready(self) -> None:
        """A fight that is won is ended first, or care would be taken for an action in it."""
        if self._fight.pending:
            raise Illegal("Answer the question at the top first, or cancel it.")
        if self._fight.state.under_way() and self._fight.state.won():
            self._fight.act("end")

    def _set_dice(self, name: str, ticked: str) -> None:
        self._send(f"{quoted(name)} set dice {'real' if ticked else 'auto'}")

    def _allow(self, ticked: str) -> None:
        switch = "on" if ticked else "off"
        self._send_all(
            f"{quoted(one.name)} set self service {switch}" for one in members(self._fight.state)
        )

    def _next_fight(self) -> None:
        party = self._fight.party()
        keep_party(self._fight)
        choose_next_fight(self, party, self._fight.history.party_file())

    def _ask_to_save(self) -> None:
        file = self._fight.history.party_file()
        self.ask_name("Save the party", (file or self._fight.party()).title, self._save)

    def _save(self, name: str) -> None:
        def write(path: Path, overwrite: bool) -> None:
            save_party(self._fight, title, path, overwrite)
            self.tell(f"Saved as {path}")

        typed = validate(EncounterSchema, {"system": "-", "sides": {}, "title": name}).title
        title, file = typed or self._fight.party().title, self._fight.history.party_file()
        if file is not None and file.is_current() and fold(file.title) == fold(title):
            write(file.path, True)
        else:
            self.choose_place(PARTIES, title, write)
