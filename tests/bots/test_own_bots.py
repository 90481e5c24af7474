"""Bots that people write: in the lab, at a table, and over HTTP."""

import json
import random
import re
import shutil
import subprocess
import sys
from pathlib import Path

import polars as pl
import pytest

import backroom
from backroom.bots.own_bots import any_bot
from backroom.core.generator import seeded
from backroom.core.state import ask_bot
from tests.support.command import json_of, refusal, run, run_json, run_process
from tests.support.server import Server, ServerProcess

OWN = "tests.support.own_bots"


@pytest.mark.processes
def test_it_plays_the_same_games_on_any_number_of_workers_and_may_print():
    flags = ["miles", "--bots", f"{OWN}:Wanderer,{OWN}:First", "--games", 12]
    one, two = (
        json_of(run_process("sim", *flags, "--json", "--workers", workers)) for workers in (1, 2)
    )
    assert one["digest"] == two["digest"]
    assert list(one["win_share_by_bot"]) == [f"{OWN}:Wanderer", f"{OWN}:First"]
    assert (one["unfinished"], one["bot_faults"]) == (0, [])


@pytest.mark.statistics
def test_the_example_beats_random():
    bots = "examples.lookahead_bot:Lookahead,random"
    assert (
        run_json("sim", "miles", "--bots", bots, "--games", 10)["win_share_by_bot"]["random"] < 0.4
    )


def test_what_it_is_handed_depends_on_no_secret():
    game, dice = backroom.load("auxiliary"), random.Random(1)
    state, make = game.new(seed=1), any_bot(game, f"{OWN}:Peeks")
    for move in range(150):
        seat = state.to_act()[0]
        worlds = [state, state.resample(seat, move)]
        assert len({ask_bot(world, make(seeded(move, "bot")), seat).id for world in worlds}) == 1
        state.apply(seat, dice.choice(state.actions(seat)))


@pytest.mark.processes
def test_one_that_raises_is_named_with_a_record_and_the_other_games_are_kept(tmp_path):
    results = tmp_path / "games.csv"
    flags = ["--bots", f"{OWN}:Raises,random", "--games", 80, "--workers", 2, "--out", results]
    done = run_process("sim", "miles", *flags, "--json")
    summary = json.loads(done.stdout)
    [fault] = summary["bot_faults"]
    assert done.returncode == 1
    assert re.match(
        rf"Error: The bot {OWN}:Raises raised ValueError: lost the thread \(own_bots.py, line",
        done.stderr,
    )
    assert fault["record"] in done.stderr
    assert 0 < fault["games"] == summary["unfinished"] < summary["games"] == 80
    assert len(results.read_text(encoding="utf-8").splitlines()) == 81
    state = backroom.replay(json.loads(Path(fault["record"]).read_text(encoding="utf-8")))
    assert state.to_act()[0] == fault["game"] % 2


@pytest.mark.parametrize("command", [["sim"], ["report"], ["compare", "--vary", "cells=4,5"]])
def test_an_illegal_move_is_named(command, tmp_path):
    out = ["--out", tmp_path / "report.html"] if command == ["report"] else []
    said = refusal(*command, "auxiliary", "--bots", f"{OWN}:Cheats", "--games", 4, *out)
    assert f"The bot {OWN}:Cheats chose 'win:now'" in said
    assert re.search(r"is in \S+\.json", said)


@pytest.mark.parametrize(
    ("name", "problem"),
    [
        ("no.such:Bot", "No module named 'no'"),
        (f"{OWN}:NoGames", "must be a list"),
        ("mine.py:Bot", "as package.module:Class"),
        (f"{OWN}:Missing", "has no class Missing"),
        ("pathlib:Path", "needs a method choose"),
        ("my bot.py:", "as package.module:Class"),
        (f"{OWN}:Cheats", "does not have 'miles' in its `games`"),
    ],
)
def test_one_that_cannot_be_loaded_is_named(name, problem):
    assert problem in refusal("sim", "miles", "--bots", name)


def test_any_kind_of_error_leaves_the_results_whole(tmp_path):
    results = tmp_path / "games.csv"
    said = refusal("sim", "miles", "--bots", f"{OWN}:Exits", "--games", 3, "--out", results)
    assert "raised GeneratorExit" in said
    assert len(results.read_text(encoding="utf-8").splitlines()) == 4


@pytest.mark.processes
def test_one_that_crashes_at_a_table_is_named_and_its_move_is_made(tmp_path):
    with ServerProcess(f"sqlite:///{tmp_path}/tables.db", "--bots", f"{OWN}:Dies") as server:
        server.open_table(["Dies", "human"]).wait_until(lambda table: table["decision"], 1)
        assert f"The bot {OWN}:Dies crashed" in server.errors()


def test_a_results_file_cannot_have_code_run(tmp_path):
    results, bots = tmp_path / "games.csv", f"{OWN}:Wanderer"
    run_json("sim", "miles", "--bots", bots, "--games", 2, "--out", results)
    job = (tmp_path / "games.csv.job.json").read_text()
    (tmp_path / "strange.csv.job.json").write_text(job.replace(OWN, "no_such_module"))
    shutil.copy(results, tmp_path / "strange.csv")
    assert "replay exactly" in run("replay", tmp_path / "strange.csv", "--game", 1).stdout

    pl.read_csv(results).drop("move_list").write_csv(results)
    assert "name it with --bots" in refusal("replay", results, "--game", 1)
    assert "replay exactly" in run("replay", results, "--game", 1, "--bots", bots).stdout


def test_a_table_offers_only_the_bots_that_the_host_named(tmp_path):
    database = f"sqlite:///{tmp_path}/tables.db"
    with Server(database, "--bots", f"{OWN}:First,{OWN}:Cheats") as server:
        offered = {game["name"]: game["bots"] for game in server.http.get("/api/games").json()}
        assert offered["auxiliary"][-2:] == ["First", "Cheats"]
        assert "Cheats" not in offered["miles"]
        for kind in (f"{OWN}:Wanderer", "Wanderer", "Cheats"):
            reply = server.http.post("/api/tables", json={"game": "miles", "seats": [kind] * 2})
            assert (reply.status_code, "Unknown bot" in reply.text) == (400, True)

        table = server.open_table(["First", "Cheats", "human"])
        table.wait_until(lambda table: table["decision"], 2)
        seen = table.read(2, notes=0)
        assert seen["view"]["areas"][0]["spots"][0]["seat"] == 0
        assert "(Cheats) has a fault" in seen["notes"][0]["words"][1]
        [record] = re.findall(rf"{OWN}:Cheats chose 'win:now'.* is in (\S+)", server.errors())
        assert backroom.replay(json.loads(Path(record).read_text(encoding="utf-8"))).to_act() == [1]
    with Server(database) as restarted:
        table = table.through(restarted)
        table.play_on(random.Random(1), 5)
        assert table.read()["view"]["turn"] > 1


@pytest.mark.processes
def test_the_http_example_plays_a_whole_game(server):
    table = server.open_table(["human", "heuristic"], "miles", sit=False)
    command = [sys.executable, "examples/http_bot.py", f"{server.url}/tables/{table.id}", "0"]
    printed = subprocess.run(
        command, check=True, capture_output=True, text=True, timeout=120
    ).stdout
    assert printed.strip() == table.read()["outcome"]["reason"]
