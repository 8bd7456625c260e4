"""Serves a fight again and again, for a test to kill. Forking spares each server its imports."""

import os
import sys

from rollunder.games.registry import SYSTEMS, game_named
from rollunder.web.serve import serve

if __name__ == "__main__":
    for system in SYSTEMS:
        game_named(system)
    for file in sys.stdin:
        if os.fork() == 0:
            try:
                print(os.getpid(), flush=True)
                serve(file.strip(), 0, lan=False, browser=False)
            finally:
                os._exit(1)
        os.wait()
        print("gone", flush=True)
