"""The docs say what the product does."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from dataclasses import asdict
from pathlib import Path

import pytest
import typer

from backroom.cli.app import build_app
from backroom.core.registry import game_names
from backroom.table.http.limits import Limits
from tests.support.command import run, run_process

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
COMMANDS = ("./play ", "backroom ")


@pytest.mark.parametrize("game", game_names())
def test_each_rules_page_is_what_the_rules_command_prints(game):
    page = (ROOT / "docs" / f"{game}.md").read_text(encoding="utf-8")
    assert page == run("rules", game).stdout, f"Run: ./play rules {game} > docs/{game}.md"


def blocks(language, name=None):
    text = "".join(it.read_text(encoding="utf-8") for it in PAGES if name in (None, it.name))
    found = re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)
    assert found
    return found


def test_the_python_examples_run(with_dead_drop, tmp_path):
    shutil.copytree(ROOT / "examples" / "cloakroom", tmp_path / "cloakroom")
    program = "".join(f"exec({example!r}, {{}})\n" for example in blocks("python"))
    environment = os.environ | with_dead_drop
    subprocess.run([sys.executable, "-c", program], env=environment, check=True, cwd=tmp_path)
    [bot] = [example for example in blocks("python") if example.startswith("class Boldest")]
    (tmp_path / "mine.py").write_text(bot, encoding="utf-8")
    command = [sys.executable, "-m", "backroom", "sim", "miles", "--bots", "mine:Boldest"]
    subprocess.run([*command, "--games", "2"], check=True, cwd=tmp_path)


def test_the_page_on_plain_rules_shows_the_example_game():
    package = ROOT / "examples" / "dead_drop"
    source = (package / "dead_drop" / "__init__.py").read_text(encoding="utf-8")
    assert "".join(blocks("py", "plain-rules.md")).split() == source.split('"""')[2].split()
    [project] = blocks("toml", "plain-rules.md")
    assert project in (package / "pyproject.toml").read_text(encoding="utf-8")


def test_the_tutorial_shows_the_whole_example_game_in_under_a_hundred_lines():
    def example(name):
        return (ROOT / "examples" / "cloakroom" / name).read_text(encoding="utf-8")

    def lines(text):
        return [line for line in text.splitlines() if line]

    assert lines("".join(blocks("py", "own-game.md"))) == lines(example("game.py"))[1:]
    assert blocks("csv", "own-game.md") == [example("content/cards.csv")]
    assert blocks("markdown", "own-game.md") == [example("rules.md")]
    assert len(example("game.py").splitlines()) < 100


@pytest.mark.processes
def test_a_card_game_can_be_installed_as_its_page_says(tmp_path):
    source = shutil.copytree(ROOT / "examples" / "cloakroom", tmp_path / "source")
    (source / "pyproject.toml").write_text(*blocks("toml", "pieces.md"), encoding="utf-8")
    flags = ["--quiet", "--no-index", "--no-build-isolation", "--target", tmp_path / "site"]
    subprocess.run([sys.executable, "-m", "pip", "install", *flags, source], check=True)
    paths = os.pathsep.join([str(tmp_path / "site"), os.environ.get("PYTHONPATH", "")])
    assert "| 22 | cards |" in run_process("rules", "cloakroom", PYTHONPATH=paths).stdout


def commands():
    lines = [line for block in blocks("sh") for line in block.replace("\\\n", "").splitlines()]
    return [shlex.split(line, comments=True)[1:] for line in lines if line.startswith(COMMANDS)]


def assert_names_real_flags(words):
    command = typer.main.get_command(build_app(words[:1])).commands[words[0]]
    command = command.commands[words[1]] if hasattr(command, "commands") else command
    flags = {flag for parameter in command.params for flag in parameter.opts}
    assert {word for word in words if word.startswith("--")} <= flags, words


def test_every_command_names_real_flags():
    for words in filter(None, commands()):
        assert_names_real_flags(words)


def test_the_labs_commands_run(with_dead_drop, tmp_path):
    """In order, with few games. Those that start a server, and reports, have tests of their own."""
    paths = os.pathsep.join([with_dead_drop["PYTHONPATH"], str(ROOT)])
    shutil.copytree(ROOT / "examples" / "cloakroom", tmp_path / "cloakroom")
    fewer = {"sim": ["--games", "20"], "compare": ["--games", "4"], "tune": ["--games", "4"]}
    for words in commands():
        if words and words[0] in (*fewer, "cards", "replay"):
            quick = [word for word in words if word != "--open"] + fewer.get(words[0], [])
            done = subprocess.run(
                [sys.executable, "-m", "backroom", *quick],
                cwd=tmp_path,
                env=os.environ | {"PYTHONPATH": paths},
                capture_output=True,
                text=True,
                check=False,
            )
            assert done.returncode == 0, (words, done.stderr)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_hosting_page_states_every_limit():
    page = (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8")
    for name, value in asdict(Limits()).items():
        assert f"| `{name}` | {value:,} |" in page


@pytest.mark.processes
def test_systemd_finds_no_fault_in_the_hosting_pages_unit(tmp_path):
    if shutil.which("systemd-analyze") is None:
        pytest.skip("systemd is not installed")
    [unit] = [block for block in blocks("ini") if "[Service]" in block]
    program, *words = re.search(r"ExecStart=(.*)", unit)[1].split()
    assert_names_real_flags(words)
    file = tmp_path / "backroom.service"
    file.write_text(unit.replace(program, sys.executable), encoding="utf-8")
    command = ["systemd-analyze", "verify", file]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    assert file.name not in done.stdout + done.stderr, "A mistyped setting is only warned of."
