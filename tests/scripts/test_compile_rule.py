"""The rule for what is compiled leaves out no module that a simulation spends its time in."""

import tomllib
from importlib.machinery import EXTENSION_SUFFIXES
from importlib.util import find_spec
from pathlib import Path

import pytest

from backroom.core.registry import game_names
from backroom.lab.simulation import is_compiled
from scripts.compile_rule import LEFT_AS_PYTHON, MYPYC, compiled_sources

ROOT = Path(__file__).parents[2]
PACKAGE = ROOT / "src" / "backroom"
NOT_RULES_IN_THE_CORE = {
    "definition",
    "designer",
    "drawing",
    "encoding",
    "study",
    "threads",
    "tutorial",
}
NOT_RULES_IN_A_GAME = {"chronicle", "definition", "lab", "print", "tutorial"}


def modules_in(folder, other_than):
    """`other_than` holds names of modules and of folders."""
    return {
        file
        for file in folder.rglob("*.py")
        if {"__init__", *other_than}.isdisjoint(file.relative_to(folder).with_suffix("").parts)
    }


@pytest.mark.parametrize(
    ("folder", "other_than"),
    [
        ("core", NOT_RULES_IN_THE_CORE),
        ("bots", {"cache", "own_bots", "turn"}),
        *[(f"games/{game}", NOT_RULES_IN_A_GAME) for game in game_names()],
    ],
)
def test_no_rules_module_is_left_out(folder, other_than):
    rules = modules_in(PACKAGE / folder, other_than)
    assert rules
    assert rules - set(compiled_sources(PACKAGE)) == set()


def test_a_new_folder_of_rules_is_compiled_without_being_named(tmp_path):
    rule = tmp_path / "games/new/rules/effects/tutorial.py"
    for file in (rule, rule.with_name("__init__.py"), tmp_path / "games/new/lab/study.py"):
        file.parent.mkdir(parents=True, exist_ok=True)
        file.touch()
    assert compiled_sources(tmp_path) == [rule]


def test_every_exception_names_a_file_that_exists():
    assert [pattern for pattern in LEFT_AS_PYTHON if not any(PACKAGE.glob(pattern))] == []


def test_the_build_under_test_has_all_of_them_compiled_or_none():
    names = {
        ".".join(file.relative_to(PACKAGE.parent).with_suffix("").parts)
        for file in compiled_sources(PACKAGE)
    }
    binaries = {it for it in names if find_spec(it).origin.endswith(tuple(EXTENSION_SUFFIXES))}
    assert binaries == (names if is_compiled() else set())


def test_the_source_is_type_checked_by_the_mypy_that_compiles_it():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert MYPYC in project["optional-dependencies"]["dev"]
