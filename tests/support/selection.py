"""A pytest plugin that chooses between the quick tests and all of them.

A test is slow if it has one of the markers in `SLOW`, or uses a fixture in `MARKED_FIXTURES`.
Slow tests run with `--all`, when their file is named, or when nothing else was asked for.
"""

from pathlib import Path

import pytest

SLOW = {
    "browser": "drives a browser",
    "postgresql": "needs a PostgreSQL server",
    "libreoffice": "needs LibreOffice",
    "fonts": "needs a font of the system's",
    "processes": "starts other processes: servers, workers, pip, nginx or a compiler",
    "statistics": "plays many games, or searches at length",
}
MARKED_FIXTURES = {
    "chromium": "browser",
    "other_browser": "browser",
    "postgres": "postgresql",
    "save_again": "libreoffice",
    "with_dead_drop": "processes",
    "with_night_crossing": "processes",
    "new_game": "processes",
}


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="run the slow tests too")


def pytest_configure(config):
    for name, meaning in SLOW.items():
        config.addinivalue_line("markers", f"{name}: slow, because it {meaning}")


def pytest_itemcollected(item):
    for fixture in MARKED_FIXTURES.keys() & item.fixturenames:
        item.add_marker(MARKED_FIXTURES[fixture])


def is_slow(item):
    return any(marker.name in SLOW for marker in item.iter_markers())


def _named_paths(config):
    folder = config.invocation_params.dir
    return {Path(folder, argument.partition("::")[0]).resolve() for argument in config.args}


def _leaves_nothing_out(config):
    asks_by_marker = bool(config.getoption("markexpr"))
    names_only_files = all(path.is_file() for path in _named_paths(config))
    return config.getoption("all") or asks_by_marker or names_only_files


@pytest.hookimpl(trylast=True)  # after -k has made its choice
def pytest_collection_modifyitems(config, items):
    if _leaves_nothing_out(config):
        return
    named = _named_paths(config)
    left_out = {item for item in items if is_slow(item) and item.path not in named}
    if len(left_out) < len(items):
        config.hook.pytest_deselected(items=list(left_out))
        items[:] = [item for item in items if item not in left_out]


def pytest_terminal_summary(config, terminalreporter):
    if not _leaves_nothing_out(config):
        terminalreporter.write_line(
            "Where there are quick tests, slow ones are left out. Add --all, or name their file."
        )
