"""Builds and runs limit.c, the benchmark fight hard-wired in C."""

import json
import os
import shutil
import subprocess
from pathlib import Path

COMPILER = shutil.which(os.environ.get("CC", "cc"))


def build(folder):
    """Returns a function that plays so many fights, and gives what the program printed."""
    program = Path(folder, "limit")
    source = Path(__file__).with_name("limit.c")
    subprocess.run([COMPILER, "-O2", source, "-o", program], check=True)
    return lambda fights: json.loads(subprocess.check_output([program, str(fights)]))
