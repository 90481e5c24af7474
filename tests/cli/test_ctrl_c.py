"""Ctrl-C, pressed again and again."""

import json
import signal

import pytest

from backroom.cli import running
from tests.support.command import keep_pressing_ctrl_c, run, start
from tests.support.server import eventually


@pytest.fixture
def play_has_begun(tmp_path, monkeypatch):
    mark = tmp_path / "begun"
    monkeypatch.setenv("PLAY_HAS_BEGUN", str(mark))
    return mark.exists


def stopped(arguments, is_ready):
    with start(*arguments, "--workers", 2, "--games", 10**6) as process:
        eventually(is_ready)
        assert keep_pressing_ctrl_c(process) == 130
        printed, errors = process.communicate()
    assert "Traceback" not in errors, errors
    return printed


@pytest.mark.processes
@pytest.mark.parametrize("command", ["report", "tune", "compare --vary assets=1,2"])
def test_a_long_command_stops_quietly(command, play_has_begun, tmp_path):
    out = [] if "compare" in command else ["--out", tmp_path / "out.json"]
    bots = ["--bots", "tests.support.own_bots:Announces"]
    stopped([*command.split(), "miles", *bots, *out], play_has_begun)
    assert [each.name for each in tmp_path.iterdir()] == ["begun"]


@pytest.mark.processes
def test_a_run_that_is_stopped_still_sums_up_and_joins_its_rows(tmp_path):
    file = tmp_path / "games.csv"
    printed = stopped(
        ["sim", "miles", "--json", "--out", file], lambda: list(tmp_path.glob("*.parts/0*"))
    )
    assert json.loads(printed)["games"] == len(file.read_text().splitlines()) - 1


@pytest.mark.processes
def test_a_game_that_never_ends_does_not_keep_the_command_from_stopping(play_has_begun):
    stopped(["sim", "miles", "--bots", "tests.support.own_bots:Stalls"], play_has_begun)


def test_a_library_that_turns_it_into_another_error_gives_no_traceback(monkeypatch):
    def interrupted_import(_):
        try:
            signal.raise_signal(signal.SIGINT)
        except KeyboardInterrupt:
            raise ImportError("initialization failed") from None

    monkeypatch.setattr(running, "build_app", interrupted_import)
    done = run("sim", "miles")
    assert (done.returncode, done.stderr) == (130, "")
