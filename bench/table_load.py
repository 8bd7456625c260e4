"""Runs inside the benchmark's server: a route that keeps a long simulation going there."""

import asyncio

from rollunder.analysis.simulate import MOST_FIGHTS
from rollunder.encounters.folders import find
from rollunder.encounters.load import load_encounter
from rollunder.web.table import routes

STARTING_SECONDS = 3  # ample for a worker to start


def install():
    register = routes.register

    def register_with_load(app, host, pages):
        register(app, host, pages)
        snapshot, running = load_encounter(find("bench-4v4")).snapshot(), []

        @app.post("/simulation")
        async def switch(on: bool):
            """Switching on answers once the workers have had time to start."""
            if not on:
                running.pop().cancel()
                return
            running.append(asyncio.create_task(host.pools.simulate(snapshot, MOST_FIGHTS)))
            await asyncio.sleep(STARTING_SECONDS)
            if running[-1].done():
                raise RuntimeError("The simulation has stopped.") from running[-1].exception()

    routes.register = register_with_load
