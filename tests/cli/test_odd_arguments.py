"""Huge numbers, and names that are too long or are not UTF-8."""

import os
import sys

import pytest

from backroom.cli import progress
from backroom.cli.flags import MOST_GAMES
from backroom.lab.runners import open_runner
from tests.support.command import refusal, run
from tests.support.server import ServerProcess

HUGE = "9" * 30
NOT_UTF8 = os.fsdecode(b"caf\xe9")
TOO_LONG = "x" * 300
TUNE = "tune miles --games 2 --vary assets=1,2"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    "command",
    [
        "sim miles --games",
        "sim miles --workers",
        "report miles --games",
        "compare miles --vary assets=1,2 --games",
        "tune miles --games",
        "tune miles --trials",
    ],
)
def test_a_huge_number_is_refused_by_its_flag(command):
    words = command.split()
    assert f"Invalid value for '{words[-1]}'" in refusal(*words, HUGE)


def test_a_seed_may_be_huge_but_not_too_long_to_write_down():
    assert run("sim", "miles", "--games", 1, "--seed", HUGE).returncode == 0
    assert "--seed may have at most" in refusal("sim", "miles", "--seed", "9" * 4299)


def test_a_huge_port_is_no_schedulers():
    assert "No Dask scheduler" in refusal("sim", "miles", "--cluster", f"tcp://127.0.0.1:{HUGE}")


def test_the_longest_run_can_say_how_long_it_will_take(monkeypatch, capsys):
    monkeypatch.setattr(progress, "_SECONDS_IN_A_LOG", 0)
    with progress.showing_progress(MOST_GAMES * MOST_GAMES) as advance:
        advance(1)
    assert capsys.readouterr().err.endswith(" years left\n")


def test_on_windows_more_workers_than_python_allows_are_not_asked_for(monkeypatch):
    with open_runner(2):  # its imports must not see Windows
        monkeypatch.setattr(sys, "platform", "win32")
    with open_runner(62) as runner:
        assert list(runner.each([])) == []


@pytest.mark.parametrize(
    "command",
    [
        "sim miles --out {}.csv",
        "sim miles --record {}.json",
        "sim miles --preset {}.json",
        "report miles --out {}.html",
        "report miles --db {}.db",
        "tune miles --out {}.json",
        "print miles --out {}.pdf",
        "cards export miles {}",
        "cards export miles {}.xlsx",
        "cards check miles {}",
        "replay {}.json",
    ],
)
def test_a_name_that_is_too_long_is_said_to_be(command):
    assert "File name too long" in refusal(*command.format(TOO_LONG).split())


@pytest.mark.parametrize("suffix", [".csv", ".parquet"])
def test_results_need_a_name_in_utf8_and_nothing_is_written_without_one(suffix, tmp_path):
    assert "its name is not UTF-8" in refusal("sim", "miles", "--out", NOT_UTF8 + suffix)
    assert list(tmp_path.iterdir()) == []


def test_other_files_may_have_names_that_are_not_utf8():
    for command in [
        "cards export miles {}",
        "sim miles --games 1 --cards {} --record {}.record",
        "replay {}.record --export {}.md",
        f"{TUNE} --trials 1 --out {{}}.json",
        "sim miles --games 1 --preset {}.json",
    ]:
        done = run(*command.replace("{}", NOT_UTF8).split())
        assert done.returncode == 0, done.stderr


@pytest.mark.processes
def test_so_may_a_database_and_its_backup():
    with ServerProcess(f"{NOT_UTF8}.db") as server:
        server.open_table()
    done = run("backup", f"{NOT_UTF8}.backup", "--db", f"{NOT_UTF8}.db")
    assert done.stdout == "Backed up 1 table to caf\\udce9.backup.\n", done.stderr


def test_a_public_address_that_is_not_text_is_refused():
    line = refusal("serve", "--no-browser", "--port", 0, "--public-url", f"https://{NOT_UTF8}/")
    assert "--public-url must be like" in line
