"""Ties one open page to its sitting: it follows the fight, and passes on what its user does."""

from __future__ import annotations

import asyncio

from nicegui import ui
from nicegui.events import GenericEventArguments

from rollunder.web.frame import shut_revoked_pages, watch
from rollunder.web.host import Host
from rollunder.web.keys import Holder
from rollunder.web.screen import Screen
from rollunder.web.sitting import Sitting

_OTHERS_WAIT = 0.015  # seconds, so that whoever clicked is answered first


class Page:
    def __init__(self, host: Host, key: str, holder: Holder) -> None:
        self._host, self._key, self._holder = host, key, holder
        self._sitting = Sitting(host, holder, self._draw_soon, self._after_revoking)
        self._redraw: asyncio.Handle | None = None
        ui.add_head_html('<link rel="stylesheet" href="/static/table.css">')
        self._screen = Screen(*self._sitting.picture())
        self._screen.on("act", self._on_use)
        watch(host, self._draw_soon)
        ui.context.client.on_delete(self._sitting.leave)

    def _is_let_in(self) -> bool:
        return self._host.keys.holder(self._key) == self._holder

    def _on_use(self, event: GenericEventArguments) -> None:
        if self._is_let_in():
            self._sitting.use(event.args)
            self._draw()

    def _draw_soon(self) -> None:
        """The wait begins once the present click is handled, however long that takes."""
        if self._redraw is None:
            self._redraw = asyncio.get_running_loop().call_soon(self._wait_and_draw)

    def _wait_and_draw(self) -> None:
        self._redraw = asyncio.get_running_loop().call_later(_OTHERS_WAIT, self._draw)

    def _draw(self) -> None:
        if self._redraw is not None:
            self._redraw.cancel()
            self._redraw = None
        if not self._screen.is_deleted and self._is_let_in():
            self._screen.show(*self._sitting.picture())

    def _after_revoking(self, holder: Holder) -> None:
        if holder == self._holder:  # this page alone goes on, under the new key
            self._key = self._screen.client.request.scope["key"] = self._host.keys.key(holder)
            ui.navigate.to(f"/table?key={self._key}")
            print(f"The referee's new link: {self._host.link(holder)}", flush=True)
        shut_revoked_pages(self._host)
