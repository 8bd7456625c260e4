"""Three ways to run the command line: in this process, as a new one, and as a fork of this one."""

import io
import json
import os
import subprocess
import sys
import traceback
import warnings
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from unittest.mock import patch

import pytest

from rollunder.cli import app, main

DATA = Path(__file__).parent.parent / "data"
PROGRAM = [sys.executable, "-m", "rollunder"]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs fork, signals or limits")


@dataclass
class Outcome:
    status: int
    out: str
    err: str

    def done(self):
        assert (self.status, self.err) == (0, "")
        return self.out

    def json(self):
        return json.loads(self.done())

    def refusal(self):
        """The one line that a refusal prints."""
        assert self.status == 2, self.out + self.err
        assert len(self.err.splitlines()) == 1, self.err
        return self.err.strip()


def _encoded(stdin):
    return stdin.encode() if isinstance(stdin, str) else stdin


def run(*arguments, stdin=""):
    """In this process, which is much the quickest."""
    out, err = io.StringIO(), io.StringIO()
    keys = io.TextIOWrapper(io.BytesIO(_encoded(stdin)), encoding="utf-8")
    with redirect_stdout(out), redirect_stderr(err), patch.object(sys, "stdin", keys):
        status = app.run([str(argument) for argument in arguments])
    return Outcome(status, out.getvalue(), err.getvalue())


def play(file, *lines, flags=()):
    """The JSON after a script."""
    return run("play", file, "--script", "-", "--json", *flags, stdin="\n".join(lines)).json()


def spawn(*arguments, stdin="", env=None, **options):
    """As a user would start it."""
    ended = subprocess.run(
        [*PROGRAM, *map(str, arguments)],
        input=_encoded(stdin),
        capture_output=True,
        env=os.environ | {"PYTHONIOENCODING": "utf-8"} | (env or {}),
        timeout=120,
        **options,
    )
    out, err = (data.decode().replace("\r\n", "\n") for data in (ended.stdout, ended.stderr))
    return Outcome(ended.returncode, out, err)


class Forked:
    """The program's own `main` in a process of its own, spared the time that importing takes."""

    def __init__(self, *arguments, prepare=lambda: None):
        keys, out, err = os.pipe(), os.pipe(), os.pipe()
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            self.pid = os.fork()
        if not self.pid:
            os.close(keys[1])
            _become_program(arguments, prepare, keys[0], out[1], err[1])
        for descriptor in (keys[0], out[1], err[1]):
            os.close(descriptor)
        self.keys = os.fdopen(keys[1], "wb", buffering=0)
        self.out, self.err = (os.fdopen(pipe[0], encoding="utf-8") for pipe in (out, err))

    def type(self, *lines):
        self.keys.write("".join(f"{line}\n" for line in lines).encode())
        return self

    def read_until(self, words):
        seen = ""
        while words not in seen:
            line = self.out.readline()
            assert line, f"It ended without saying {words!r}:\n{seen}{self.err.read()}"
            seen += line
        return seen

    def signal(self, number):
        os.kill(self.pid, number)

    def finish(self):
        self.keys.close()
        with self.out, self.err:
            out, err = self.out.read(), self.err.read()
        return Outcome(os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1]), out, err)


def _become_program(arguments, prepare, keys, out, err):
    status = 70
    try:
        sys.stdin = os.fdopen(keys, encoding="utf-8")
        sys.stdout, sys.stderr = (os.fdopen(end, "w", encoding="utf-8") for end in (out, err))
        sys.argv = ["rollunder", *map(str, arguments)]
        prepare()
        main()
    except SystemExit as leaving:
        status = leaving.code
    except BaseException:
        traceback.print_exc()
        sys.stderr.flush()
    finally:
        os._exit(status)
