"""Past each limit there is a refusal that names it, in a process that has 2 GB."""

import sys
from pathlib import Path

import pytest

from tests.cli.program import run, spawn


def capped():
    import resource

    resource.setrlimit(resource.RLIMIT_AS, (2 * 10**9, 2 * 10**9))


def refusal(*arguments, stdin=""):
    cap = capped if sys.platform == "linux" else None  # other systems do not enforce it
    message = spawn(*arguments, stdin=stdin, preexec_fn=cap).refusal()
    assert len(message) < 300
    return message


def roster(keys="name: Ada"):
    return f"system: eclipse-phase\nsides:\n  A:\n    - {{durability: 30, {keys}}}\n"


def armed(weapons=1, damage="1d10"):
    each = (f"{{name: w{n}, kind: melee, skill: blades, damage: {damage}}}" for n in range(weapons))
    return roster(f"name: Ada, weapons: [{', '.join(each)}]")


def alias_bomb(join):
    levels = [f"a{n + 1}: &a{n + 1} {join(', '.join([f'*a{n}'] * 9))}" for n in range(12)]
    return "\n".join(["a0: &a0 {lol: lollollol}", *levels, roster()])


PAST = {
    "fighters": (lambda: roster("name: Ada, count: 501"), "500"),
    "listed fighters": (
        lambda: roster() + "".join(f"    - {{name: F{n}x, durability: 9}}\n" for n in range(500)),
        "500",
    ),
    "weapons": (lambda: armed(51), "50"),
    "dice": (lambda: armed(damage="101d6"), "100"),
    "very many dice": (lambda: armed(damage="100000d6"), "100"),
    "sides of a die": (lambda: armed(damage="1d1001"), "1,000"),
    "name": (lambda: roster(f"name: {'a' * 101}"), "100"),
    "figure": (lambda: roster("name: Ada, damage: 100001"), "100,000"),
    "endless figure": (lambda: roster(f"name: Ada, damage: {'9' * 5_000}"), "past the limit"),
    "file": (lambda: roster() + "#" * 5_000_000, "5 MB"),
    "aliases": (lambda: alias_bomb(lambda names: f"[{names}]"), "5 MB"),
    "merged aliases": (lambda: alias_bomb(lambda names: f"{{<<: [{names}]}}"), "5 MB"),
    "nesting": (lambda: f"{roster()}rules: {'[' * 33}{']' * 33}", "32"),
    "very deep nesting": (lambda: f"{roster()}rules: {'[' * 2_000_000}", "32"),
}


@pytest.mark.parametrize("limit", PAST)
@pytest.mark.slow
def test_an_encounter_past_a_limit_is_refused_by_name(limit):
    make, figure = PAST[limit]
    Path("big.yaml").write_text(make(), encoding="utf-8")
    message = refusal("check", "big.yaml")
    assert message.startswith("big.yaml")
    assert figure in message


@pytest.mark.parametrize(
    "text",
    [
        roster("name: Ada, count: 500"),
        armed(50),
        armed(damage="100d1000"),
        roster(f"name: {'a' * 100}"),
    ],
    ids=["fighters", "weapons", "dice", "name"],
)
@pytest.mark.slow
def test_an_encounter_at_a_limit_is_taken(text):
    Path("big.yaml").write_text(text, encoding="utf-8")
    assert run("check", "big.yaml", "--json").json()["fighters"]


@pytest.mark.slow
def test_a_command_is_limited_to_2000_characters():
    longest = "note ".ljust(2_000, "a")
    message = refusal("play", "airlock", "--script", "-", stdin=f"{longest}\n{longest}a")
    assert message == "standard input, line 2: A command is limited to 2,000 characters."


def test_the_prompt_refuses_all_of_an_endless_line_and_goes_on():
    outcome = run("play", "airlock", stdin=f"note {'é' * 99_999}\nnote next")
    assert outcome.err == "A command is limited to 2,000 characters.\n"
    assert outcome.out.count("Note: ") == 1


@pytest.mark.slow
def test_a_script_is_limited_to_5_mb():
    assert "5 MB" in refusal("play", "airlock", "--script", "-", stdin="#" * 5_000_001)


@pytest.mark.slow
def test_reinforcements_stop_at_500_fighters():
    assert "500" in refusal("play", "airlock", "--script", "-", stdin="add 497 Drone")


@pytest.mark.slow
def test_an_import_is_limited_to_20_mb():
    Path("big.json").write_bytes(b" " * 20_000_001)
    assert "20 MB" in refusal("import", "big.json")
