"""The command line. It holds no rule, and each command imports only what it uses."""

import gc
import os
import signal
import sys
from typing import NoReturn

_OBJECTS_BETWEEN_COLLECTIONS = 500_000  # more than loading the program makes


def main() -> NoReturn:
    # Or pydantic searches every installed package for plugins, at each start.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))  # ends tidily
    is_brief = sys.argv[1:2] == ["odds"]
    if is_brief:  # loading makes no garbage, and looking for some is a fifth of such a run
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        from rollunder.cli.app import run

        status = run(sys.argv[1:])
    except KeyboardInterrupt:  # even while the program is still loading
        sys.exit(130)
    if is_brief and not status:
        os._exit(0)  # all is printed and nothing is open, so Python need not take itself apart
    sys.exit(status)
