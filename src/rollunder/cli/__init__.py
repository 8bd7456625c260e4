"""The command line. It holds no rule, and each command imports only what it uses."""

import os
import signal
import sys
from typing import NoReturn


def main() -> NoReturn:
    # Or pydantic searches every installed package for plugins, at each start.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))  # ends tidily
    try:
        from rollunder.cli.app import run

        sys.exit(run(sys.argv[1:]))
    except KeyboardInterrupt:  # even while the program is still loading
        sys.exit(130)
