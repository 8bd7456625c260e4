"""What every page has: the theme, a heading bar, and an end when its key is revoked."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from nicegui import Client, background_tasks, core, ui

from rollunder.core.errors import Refusal
from rollunder.web.server.host import Host

HEAD = '<link rel="stylesheet" href="/static/theme.css"><script src="/static/theme.js"></script>'


@contextmanager
def frame(host: Host, title: str) -> Iterator[None]:
    """A referee's page with a heading bar. What is made inside goes in a scrolling column."""
    ui.page_title(f"{title} · Rollunder")
    with ui.element("header").classes("bar"):
        ui.link("Rollunder", "/").classes("brand")
        ui.label(title).classes("bar-title").props("role=heading aria-level=1")
        ui.space()
        if host.fight is not None:
            ui.link("Back to the table", "/table").classes("button")
        with ui.element("button").classes("button quiet").props("type=button data-theme-switch"):
            ui.label("Light / dark")
    with ui.element("main").classes("page"):
        yield


@contextmanager
def refusals_shown() -> Iterator[None]:
    """A refusal raised inside is shown to the user, as text, and goes no further."""
    try:
        yield
    except Refusal as refusal:
        ui.notify(str(refusal), type="negative", multi_line=True, close_button="OK", timeout=10_000)


def watch(host: Host, on_change: Callable[[], None]) -> None:
    """Calls back after every change of the fight, for as long as this page is open."""
    host.watchers.append(on_change)
    ui.context.client.on_delete(lambda: _forget(host, on_change))


def _forget(host: Host, watcher: Callable[[], None]) -> None:
    if watcher in host.watchers:
        host.watchers.remove(watcher)


def shut_revoked_pages(host: Host) -> None:
    """Such a page is sent nothing more, and nothing that it sends is heard."""
    for client in list(Client.instances.values()):
        if host.keys.holder(client.request.scope.get("key", "")) is None:
            client.delete()
            background_tasks.create(_reload(client.id), name="shut a revoked page")


async def _reload(room: str) -> None:
    await core.sio.emit("run_javascript", {"code": "location.reload()"}, room=room)
    await core.sio.close_room(room)
