"""Runs every sample of the README and the manual: each page in order, in a folder of its own.

| Block | What is done |
|---|---|
| any, with `title="FILE"` | It is written to that file |
| `yaml` that has `system:` | `rollunder check` takes it |
| `sh` | Its `rollunder` lines succeed. A server listens on loopback until the page ends |
| `python` | It runs as a program |
| `rollunder on="FILE"` | It plays as a script, or with `at="prompt"` as typed; `flags` are added |
"""

import os
import re
import shlex
import socket
import subprocess
import sys
import time
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from textwrap import dedent

import httpx
import pytest

from rollunder.cli.app import COMMANDS
from rollunder.cli.help import OWN_WORDS
from rollunder.fight.verbs.vocabulary import verbs_of
from rollunder.games.registry import SYSTEMS, game_named
from tests.cli.program import PROGRAM, run

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
_FENCE = re.compile(r"^( *)```(\w*)([^\n]*)\n(.*?)^\1```", re.MULTILINE | re.DOTALL)
_SEEDED = ("play", "simulate", "balance")


@dataclass
class Block:
    language: str
    keys: dict[str, str]
    text: str


def blocks(page):
    return [
        Block(language, dict(re.findall(r'(\w+)="([^"]*)"', keys)), dedent(text))
        for _, language, keys, text in _FENCE.findall(page.read_text(encoding="utf-8"))
    ]


def answers(port):
    try:
        reply = httpx.get(f"http://127.0.0.1:{port}/", trust_env=False, timeout=60)
    except httpx.ConnectError:
        return False
    assert reply.status_code < 500
    return True


class Reader:
    """Does what a page says."""

    def __init__(self, servers):
        self.servers = servers
        self.link = ""  # the referee's, of the latest server

    def follow(self, block):
        title = block.keys.get("title")
        if title:
            Path(title).parent.mkdir(parents=True, exist_ok=True)
            Path(title).write_text(block.text, encoding="utf-8")
        if block.language == "yaml" and re.search("^system:", block.text, re.MULTILINE):
            Path(title or "sample.yaml").write_text(block.text, encoding="utf-8")
            self.command(["check", title or "sample.yaml"])
        elif block.language == "sh":
            for line in block.text.replace("\\\n", " ").splitlines():
                self.shell_line(shlex.split(line, comments=True))
        elif block.language == "python":
            self.python(block.text)
        elif block.language == "rollunder":
            manner = [] if block.keys.get("at") == "prompt" else ["--script", "-"]
            flags = shlex.split(block.keys.get("flags", ""))
            self.command(["play", block.keys["on"], *manner, *flags], block.text)

    def shell_line(self, words):
        if "rollunder" not in words[:1]:
            return
        arguments, output = words[1:], None
        if ">" in arguments:
            *arguments, _, output = arguments
        if arguments[:1] in ([], ["serve"]) and "--help" not in arguments:
            self.serve(arguments[1:])
        elif output:
            Path(output).write_text(self.command(arguments), encoding="utf-8")
        else:
            self.command(arguments)

    def command(self, arguments, stdin=""):
        seeded = arguments[0] in _SEEDED and not {"--seed", "--help"} & set(arguments)
        if seeded and not arguments[1].endswith(".fight"):
            arguments = [*arguments, "--seed", "1"]
        outcome = run(*arguments, stdin=stdin)
        refused = outcome.status or (arguments[0] == "play" and outcome.err)
        assert not refused, f"rollunder {shlex.join(arguments)}\n{stdin}\n{outcome.err}"
        return outcome.out

    def python(self, text):
        Path("sample.py").write_text(text, encoding="utf-8")
        command, env = [sys.executable, "sample.py"], os.environ | {"TABLE_LINK": self.link}
        ended = subprocess.run(command, capture_output=True, timeout=300, env=env)
        assert ended.returncode == 0, f"{text}\n{ended.stderr.decode(errors='replace')}"

    def serve(self, arguments):
        """On a free port, and never on the network, whatever the sample asks for."""
        self.servers.close()
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        arguments = [argument for argument in arguments if argument != "--lan"]
        command = [*PROGRAM, "serve", *arguments, "--no-browser", "--port", str(port)]
        env = {key: value for key, value in os.environ.items() if not key.startswith("PYTEST")}
        with Path("server.log").open("wb") as log:
            server = subprocess.Popen(command, stdout=log, stderr=log, env=env)
        self.servers.callback(server.wait)
        self.servers.callback(server.kill)
        for _ in range(1_200):
            said = Path("server.log").read_text(encoding="utf-8", errors="replace")
            assert server.poll() is None, said
            link = re.search(r"http://\S+key=\S+(?=\s)", said)
            if link and answers(port):
                self.link = link[0]
                return
            time.sleep(0.1)
        pytest.fail("The server never answered.")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
@pytest.mark.slow
def test_every_sample_runs(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with ExitStack() as servers:
        reader = Reader(servers)
        for block in blocks(page):
            reader.follow(block)


@pytest.mark.parametrize(
    "block",
    [
        Block("sh", {}, "rollunder play nowhere"),
        Block("sh", {}, "rollunder serve nowhere"),
        Block("yaml", {}, "system: chess"),
        Block("python", {}, "import rollunder; rollunder.load('nowhere')"),
        Block("rollunder", {"on": "airlock"}, "Ada fly"),
        Block("rollunder", {"on": "airlock", "at": "prompt"}, "Ada fly"),
    ],
    ids=lambda block: block.text,
)
@pytest.mark.slow
def test_a_broken_sample_is_caught(block, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with ExitStack() as servers, pytest.raises(AssertionError):
        Reader(servers).follow(block)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_every_link_leads_to_a_file(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def commands_page():
    return " ".join((ROOT / "docs" / "commands.md").read_text(encoding="utf-8").split())


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_manual_prints_the_whole_grammar(system):
    grammars = [verb.grammar for verb in verbs_of(game_named(system))]
    grammars += [grammar for grammar, _ in OWN_WORDS.values()]
    page = commands_page()
    assert [grammar for grammar in grammars if " ".join(grammar.split()) not in page] == []


def test_the_manual_names_every_command_and_flag():
    manual = " ".join(page.read_text(encoding="utf-8") for page in PAGES)
    flags = set(re.findall(r"--[a-z-]+", "".join(run("help", name).done() for name in COMMANDS)))
    assert [flag for flag in sorted(flags) if flag not in manual] == []
    assert [name for name in COMMANDS if f"rollunder {name}" not in commands_page()] == []
