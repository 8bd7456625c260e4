"""From the referee's click on Fire until the result is painted, with six phones at the table.

The phones are sockets that are sent all that a phone is. They paint nothing, since real ones
do that on their own processors.
"""

import os
import statistics
import tempfile
import threading
from collections import defaultdict
from contextlib import ExitStack, suppress
from pathlib import Path
from unittest.mock import patch

from playwright.sync_api import sync_playwright
from websockets.exceptions import ConnectionClosed

from bench.rows import Row, milliseconds
from tests.web.playing import RIFLE, Table, agent, skirmish
from tests.web.served import Pages, Server, find_chromium, launch
from tests.web.wire import Wire, client

SIZES = (8, 80)
SEGMENTS = 500
TURNS, CLICKS = 3, 7
PHONES = [f"Player {letter}" for letter in "ABCDEF"]
_LOAD = "from bench import table_load; table_load.install()"
_TIMED_CLICK = """fire => new Promise(done => {
    const screen = document.querySelector("[data-moment]"), began = performance.now();
    const painted = () => done((performance.now() - began) / 1000);
    new MutationObserver((_, watcher) => {
        watcher.disconnect();
        requestAnimationFrame(() => setTimeout(painted));
    }).observe(screen, { attributeFilter: ["data-moment"] });
    fire.click();
})"""


def measure():
    with ExitStack() as stack:
        playwright = stack.enter_context(sync_playwright())
        chromium = find_chromium(playwright)
        if chromium is None:
            return [Row("Click to paint", "not measured: no Chromium")]
        home = stack.enter_context(tempfile.TemporaryDirectory())
        stack.enter_context(patch.dict(os.environ, ROLLUNDER_HOME=home))
        scenes = {size: _open_ground(size) for size in SIZES}
        scenes |= {"walls": _among_walls(), "no map": _unmapped()}
        tables = {name: _table(stack, Path(home, str(name)), at) for name, at in scenes.items()}
        visit = Pages(stack.enter_context(launch(playwright, chromium)))
        pages = {name: visit(table.link) for name, table in tables.items()}
        seconds = defaultdict(list)
        for _ in range(TURNS):  # they take turns, so that a busy moment falls on all alike
            for name in scenes:
                for simulating in (False, True) if name in SIZES else (False,):
                    seconds[name, simulating] += _clicks(tables[name], pages[name], simulating)
    return _rows({case: statistics.median(figures) for case, figures in seconds.items()})


def _open_ground(size):
    sheet = {"durability": 100_000, "weapons": [RIFLE | {"ammo": 100_000}]}
    party = [agent(name, at=[0, 2 * n], **sheet) for n, name in enumerate(PHONES)]
    foes = [
        agent(f"Guard {n + 1}", 1, at=[20 + n // 12 * 2, n % 12 * 2], **sheet)
        for n in range(size - 6)
    ]
    return skirmish(party, foes)


def _unmapped():
    scene = _open_ground(SIZES[0])
    for side in scene["sides"].values():
        for sheet in side:
            del sheet["at"]
    return scene


def _among_walls():
    """A hall among cabins of four segments each. Their open doorways give the fog its edges."""
    corners = [(x, y) for x in range(-16, 40, 4) for y in range(-14, 28, 4)]
    outside_the_hall = [(x, y) for x, y in corners if not (-5 < x < 23 and -5 < y < 13)]
    cabins = [
        [[x + 1, y], [x + 3, y], [x + 3, y + 3], [x, y + 3], [x, y]]
        for x, y in outside_the_hall[: SEGMENTS // 4]
    ]
    assert sum(len(run) - 1 for run in cabins) == SEGMENTS
    return _open_ground(SIZES[0]) | {"map": {"walls": cabins}}


def _table(stack, folder, scene):
    def serve(path):
        server = Server(path, folder=Path(__file__).parent.parent, first=_LOAD)
        stack.callback(server.stop)
        return server

    folder.mkdir()
    table = Table(serve, folder, scene, "start")
    for name in PHONES:
        phone = Wire(table.seat(name))
        phone.use({"pick": {f"habit/{name}/target": "Guard 1"}})
        threading.Thread(target=_listen, args=(phone,), daemon=True).start()
    return table


def _listen(phone):
    with suppress(ConnectionClosed):
        while True:
            phone.hear(None)
            phone.heard = ""


def _clicks(table, page, simulating):
    referee = client(table.server.url, follow_redirects=True)
    referee.get("/log.md", params={"key": table.server.key})
    if simulating:
        referee.post("/simulation?on=true").raise_for_status()
    seconds = []
    for _ in range(CLICKS):
        target = "Guard 1" if table.bot.view(0)["turn"] in PHONES else PHONES[0]
        page.locator(f'[aria-label="Target {target}"]').dispatch_event("click")
        fire = page.locator("button.primary", has_text=f"Fire at {target}")
        seconds.append(fire.evaluate(_TIMED_CLICK))
    if simulating:
        referee.post("/simulation?on=false").raise_for_status()
    return seconds


def _rows(seconds):
    few, many = SIZES

    def row(what, case, against, most):
        figures = seconds[case], seconds[against]
        return Row(what, milliseconds(*figures), figures[0] / figures[1], most=most)

    return [
        row(f"Click to paint, {many} fighters against {few}", (many, False), (few, False), 3),
        *(
            row(
                f"Click to paint, {size} fighters, simulating against idle",
                (size, True),
                (size, False),
                2,
            )
            for size in SIZES
        ),
        row(
            f"Click to paint, {SEGMENTS} wall segments and fog against no map",
            ("walls", False),
            ("no map", False),
            2,
        ),
    ]
