"""Runs inside the benchmark's server: a route that keeps a long simulation going there."""

import asyncio

from rollunder.analysis.simulate import MOST_FIGHTS, simulate
from rollunder.encounters.folders import find
from rollunder.encounters.load import load_encounter
from rollunder.web.table import routes


def install():
    register = routes.register

    def register_with_load(app, host, pages):
        register(app, host, pages)
        snapshot, running = load_encounter(find("bench-4v4")).snapshot(), []

        @app.post("/simulation")
        async def switch(on: bool):
            """Switching on answers once fights are being played."""
            if not on:
                running.pop().cancel()
                return
            loop, begun = asyncio.get_running_loop(), asyncio.Event()

            def work(executor, size, progress):
                def told(done, wanted):
                    loop.call_soon_threadsafe(begun.set)
                    progress(done, wanted)

                return simulate(snapshot, MOST_FIGHTS, 1, executor, size, told)

            running.append(asyncio.create_task(host.pools.share(work)))
            await begun.wait()

    routes.register = register_with_load
