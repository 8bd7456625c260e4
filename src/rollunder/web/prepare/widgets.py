"""The controls that these screens share. Whatever text they are given stays text."""

from __future__ import annotations

import inspect
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import PurePath
from typing import Any, TypeVar

from nicegui import events, ui

from rollunder.core import limits
from rollunder.core.errors import Malformed
from rollunder.core.names import listed
from rollunder.formats.text import too_big
from rollunder.web.frame import frame, refusals_shown
from rollunder.web.server.host import Host

AnElement = TypeVar("AnElement", bound=ui.element)
Handler = Callable[[], object]
BOX = "dense outlined stack-label"


@contextmanager
def screen(host: Host, title: str) -> Iterator[None]:
    ui.add_head_html('<link rel="stylesheet" href="/static/prepare.css">')
    with frame(host, title):
        yield


def guarded(handler: Handler) -> Callable[[], Awaitable[None]]:
    """Shows a refusal, and outlives the control that it belongs to."""
    page = ui.context.client.content

    async def run() -> None:
        with page, refusals_shown():
            await _finish(handler())

    return run


async def _finish(result: object) -> None:
    if inspect.iscoroutine(result):  # not any awaitable: awaiting a dialog would open it again
        await result


def labelled(element: AnElement, label: str) -> AnElement:
    # Never through props("..."), which would parse a name.
    element.props["aria-label"] = label
    return element


def button(
    text: str, on_click: Handler, icon: str = "", look: str = "", *, repeats: bool = False
) -> ui.element:
    """A double click counts once, unless it `repeats`."""
    with ui.element("button").classes(f"button {look}").props("type=button") as element:
        if icon:
            ui.icon(icon)
        if text:
            ui.label(text)
    script = "() => emit()" if repeats else "(click) => click.detail > 1 || emit()"
    return element.on("click", guarded(on_click), js_handler=script)


def quiet_button(text: str, on_click: Handler, icon: str = "") -> ui.element:
    return button(text, on_click, icon, "quiet prep-link")


def icon_button(icon: str, label: str, on_click: Handler) -> ui.element:
    element = labelled(button("", on_click, icon, "quiet prep-icon"), label)
    element.props["title"] = label
    return element


def enable(element: ui.element, enabled: bool) -> None:
    element.props.set_bool("disabled", not enabled)


def heading(text: str, look: str = "heading") -> ui.label:
    return ui.label(text).classes(look).props("role=heading aria-level=2")


def panel(label: str) -> ui.element:
    return labelled(ui.element("section").classes("panel prep-stack"), label)


def line() -> ui.element:
    return ui.element().classes("prep-line")


def stack() -> ui.element:
    return ui.element().classes("prep-stack")


def note(text: str) -> ui.label:
    return ui.label(text).classes("prep-help")


def alert(text: str = "") -> ui.label:
    """Takes no room while it is empty."""
    return ui.label(text).classes("prep-alert").props("role=alert")


def tags(words: Sequence[str]) -> None:
    for word in words:
        ui.label(word).classes("prep-tag")


@contextmanager
def entry(title: str, about: str, *marks: str) -> Iterator[None]:
    """What is made inside goes at its end."""
    with labelled(ui.element().classes("prep-row").props("role=group"), title):
        with ui.element().classes("prep-grow"):
            with line():
                ui.label(title).classes("prep-name")
                tags(marks)
            note(about)
        with line().classes("prep-row-controls"):
            yield


def bar(share: float, low: float = 0, high: float = 0) -> None:
    """Solid up to the share, and hatched over the band."""
    with ui.element().classes("prep-bar").props("aria-hidden=true"):
        ui.element().classes("prep-solid").style(f"width: {share:.2%}")
        ui.element().classes("prep-band").style(f"left: {low:.2%}; width: {high - low:.2%}")


def section(title: str, draw: Handler, *, opened: bool = False) -> ui.expansion:
    """Out of the way, and not drawn until it is first opened."""
    expansion = ui.expansion(title, value=opened).props("dense switch-toggle-side :duration=0")
    with expansion.classes("prep-section"):
        content = stack()

    def fill() -> None:
        if expansion.value and not content.default_slot.children:
            with content:
                draw()

    fill()
    return expansion.on_value_change(fill)


@contextmanager
def popup(title: str, look: str = "") -> Iterator[ui.dialog]:
    """Opens at once, and is thrown away when closed."""
    with (
        labelled(ui.dialog(), title).props(":transition-duration=0") as dialog,
        ui.element().classes(f"prep-popup {look}"),
    ):
        with line().classes("prep-popup-title"):
            heading(title, "prep-title prep-grow")
            icon_button("close", "Close", dialog.close)
        yield dialog
    dialog.on("hide", dialog.delete, args=[]).open()


def popup_body() -> ui.element:
    return ui.element().classes("prep-stack prep-popup-body")


def popup_foot() -> ui.element:
    return line().classes("prep-popup-foot")


async def ask(title: str, question: str, *answers: str) -> str | None:
    """The first answer is the usual one. None if the user backs out."""
    with popup(title) as dialog:
        with popup_body():
            ui.label(question)
        with popup_foot():
            button("Cancel", dialog.close)
            for answer in reversed(answers):
                look = "primary" if answer == answers[0] else ""
                button(answer, lambda chosen=answer: dialog.submit(chosen), look=look)  # type: ignore[misc]
    chosen: str | None = await dialog
    return chosen


def ask_name(title: str, label: str, name: str, use: Callable[[str], Any]) -> None:
    """Stays open, with the cause under the box, for as long as `use` refuses."""

    async def submit() -> None:
        try:
            await _finish(use(box.value))
        except Malformed as refusal:
            box.error = refusal.cause.removeprefix("sides: ").removeprefix("title: ")
        else:
            dialog.close()

    with popup(title) as dialog:
        with popup_body():
            box = ui.input(label, value=name).props(f"{BOX} autofocus")
            box.on("keydown.enter", guarded(submit), args=[])
        with popup_foot():
            button("Cancel", dialog.close)
            button("OK", submit, look="primary")


def file_button(
    text: str, suffixes: Sequence[str], use: Callable[[bytes, str], object], advice: str = ""
) -> None:
    """`use` is given a file's content and name. The browser's checks are made again here."""
    kinds = f"Choose a {listed(suffixes, 'or')} file. {advice}".strip()

    def check(name: str, size: int) -> None:
        if PurePath(name).suffix.lower() not in suffixes:
            raise Malformed(f"This kind of file cannot be read here. {kinds}").at(name)
        if size > limits.IMPORT_BYTES:
            raise too_big(limits.IMPORT_BYTES).at(name)

    async def receive(event: events.UploadEventArguments) -> None:
        name = PurePath(event.file.name.replace("\\", "/")).name[-limits.NAME_LENGTH :]
        upload.reset()
        with page, refusals_shown():
            check(name, event.file.size())
            await _finish(use(await event.file.read(), name))

    def rejected(event: events.GenericEventArguments) -> None:
        with refusals_shown():
            check(str(event.args["name"])[-limits.NAME_LENGTH :], int(event.args["size"]))

    page = ui.context.client.content
    upload = ui.upload(on_upload=receive, auto_upload=True, max_file_size=limits.IMPORT_BYTES)
    upload.classes("prep-upload").props["accept"] = ",".join(suffixes)
    upload.on(
        "rejected", rejected, js_handler="([{file}]) => emit({name: file.name, size: file.size})"
    )
    with ui.element("button").classes("button").props("type=button") as opener:
        ui.icon("upload_file")
        ui.label(text)
    # A browser opens its file chooser only from within the click itself.
    opener.on("click", js_handler=f"() => runMethod({upload.id}, 'pickFiles', [])")
