"""`sim --out`: a row for each game, interruptions, and replays."""

import json
import os
import pty
import shutil
import signal
from pathlib import Path

import httpx
import polars as pl
import psutil
import pytest

import backroom
from backroom.lab.job import Job
from backroom.lab.results import Results, open_results
from backroom.lab.simulation import simulate
from tests.support.command import refusal, run, start
from tests.support.games import GAMES, brief_flags
from tests.support.server import PATIENCE, eventually

FIXTURES = Path(__file__).parents[1] / "fixtures"
KEEPING_THREE = "results-1-auxiliary.csv"
QUICK = ["sim", "miles", "--json"]
ENDLESS = [*QUICK, "--workers", 2, "--games", 10**8]


def digest(games):
    return json.loads(run(*QUICK, "--games", games).stdout)["digest"]


def read(file):
    return pl.read_csv(file) if file.suffix == ".csv" else pl.read_parquet(file)


@pytest.mark.parametrize("name", ["games.csv", "games [1].parquet"])
def test_each_game_has_a_row_and_more_can_be_added(tmp_path, name):
    file = tmp_path / name
    flags = ["sim", "auxiliary", "--bots", "heuristic,random", "--set", "max_turns=18", "--json"]
    run(*flags, "--games", 1, "--out", file)
    resumed = json.loads(run(*flags, "--games", 30, "--out", file).stdout)
    whole = json.loads(run(*flags, "--games", 30).stdout)
    assert resumed | {"seconds": 0} == whole | {"seconds": 0, "resumed": 1}
    rows = read(file.rename(tmp_path / f"plain{file.suffix}"))
    assert rows["game"].to_list() == list(range(30))
    assert rows["bot_0"].to_list() == ["heuristic", "random"] * 15
    assert rows["won_1"].mean() == whole["win_share_by_seat"][1]
    assert 0 < rows["winner_missions"].null_count() == whole["unfinished"] < 30


@pytest.mark.processes
@pytest.mark.parametrize("blow", [signal.SIGINT, signal.SIGKILL])
def test_a_run_that_is_stopped_keeps_its_games_and_resumes_to_the_same_digest(tmp_path, blow):
    file = tmp_path / "games.parquet"
    with start(*ENDLESS, "--out", file) as process:
        eventually(lambda: list(tmp_path.glob("*.parts/0*.parquet")))
        assert "Another run is writing" in refusal(*ENDLESS, "--out", file)
        workers = psutil.Process(process.pid).children()
        process.send_signal(blow)
        printed, errors = process.communicate()
    assert eventually(lambda: all(not it.is_running() or it.status() == "zombie" for it in workers))
    if blow == signal.SIGINT:
        assert (process.returncode, "Run the same command to go on" in errors) == (130, True)
        assert json.loads(printed)["games"] == len(read(file))
    assert "already has" in refusal(*QUICK, "--games", 1, "--out", file)
    games = len(read(file)) + 50
    assert json.loads(run(*QUICK, "--games", games, "--out", file).stdout)["digest"] == digest(
        games
    )
    assert sorted(each.name for each in tmp_path.iterdir()) == [file.name, f"{file.name}.job.json"]


def test_ctrl_c_between_storing_games_and_counting_them_parts_neither(tmp_path, monkeypatch):
    job, file = Job(backroom.load("miles", 2), ["random"], seed=0), tmp_path / "games.parquet"
    store = Results.add

    def store_then_press_ctrl_c(results, batch):
        store(results, batch)
        signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr(Results, "add", store_then_press_ctrl_c)
    with open_results(file, job) as results:
        try:
            summary = simulate(job, 10_000, results=results)
        except KeyboardInterrupt:
            pytest.fail("The stored games were not summed up.")
    assert summary["interrupted"]
    assert summary["digest"] == simulate(job, len(read(file)))["digest"]


def test_parts_that_do_not_go_on_from_the_file_are_played_again(tmp_path):
    file = tmp_path / "games.parquet"
    run(*QUICK, "--games", 5, "--out", file)
    (tmp_path / "games.parquet.parts").mkdir()
    read(file)[3:].write_parquet(tmp_path / "games.parquet.parts" / f"{3:012}.parquet")
    file.unlink()
    assert json.loads(run(*QUICK, "--games", 8, "--out", file).stdout)["digest"] == digest(8)


def test_other_games_are_never_mixed_in_or_written_over(tmp_path):
    file = tmp_path / "games.csv"
    run(*QUICK, "--games", 5, "--out", file)
    before = file.read_text()
    assert "other rules, bots or seeds" in refusal(*QUICK, "--seed", 1, "--out", file)
    assert file.read_text() == before
    file.write_text("\n".join(before.splitlines()[::2]))
    assert "changed or damaged" in refusal(*QUICK, "--out", file)
    (tmp_path / "mine.csv").write_text("Not Backroom's")
    assert "holds something else" in refusal(*QUICK, "--out", tmp_path / "mine.csv")
    assert ".parquet or a .csv" in refusal(*QUICK, "--out", tmp_path / "games.txt")
    assert "Cannot write" in refusal(*QUICK, "--out", tmp_path / "missing" / "games.csv")


@pytest.mark.processes
def test_any_game_of_the_results_opens_as_a_replay(tmp_path, monkeypatch):
    file, saved = tmp_path / "games.parquet", tmp_path / "record.json"
    run(*QUICK, "--games", 9, "--players", 3, "--out", file)
    assert "replay exactly" in run("replay", file, "--game", 7, "--save", saved).stdout
    scores = [read(file)[f"score_{seat}"][7] for seat in range(3)]
    assert backroom.replay(json.loads(saved.read_text())).outcome().scores == scores
    assert "has 9 games" in refusal("replay", file, "--game", 9)
    assert "--game N" in refusal("replay", file)

    monkeypatch.setenv("BROWSER", "true")
    with start("replay", file, "--game", 7, "--open") as process:
        address = next(line for line in process.stdout if "The replay" in line).split()[-1]
        of_the_log = address.replace("/replays/", "/api/tables/") + "/replay"
        log = httpx.get(of_the_log, timeout=PATIENCE, trust_env=False)
    assert log.json()["outcome"]["scores"] == scores


def copy_of(name, folder):
    for file in FIXTURES.glob(f"{name}*"):
        shutil.copy(file, folder)
    return folder / name


def test_results_and_presets_of_each_version_still_open(tmp_path):
    flags = ["--set", "end_condition=1", "--games", 4, "--out", copy_of("results-1.csv", tmp_path)]
    assert json.loads(run(*QUICK, *flags).stdout)["resumed"] == 3
    flags = ["--preset", FIXTURES / "preset-1.json", "--bots", "heuristic", "--games", 4, "--json"]
    assert json.loads(run("sim", "auxiliary", *flags).stdout)["measures"]["turns"]["most"] < 10


def test_old_results_do_not_go_on_with_a_designers_sheet_that_they_never_had(tmp_path):
    usual = backroom.load("miles").definition.folder / "content" / "lines.csv"
    own = tmp_path / "cards" / "lines.csv"
    own.parent.mkdir()
    own.write_bytes(b"".join(usual.read_bytes().splitlines(keepends=True)[:-1]))
    flags = ["--set", "end_condition=1", "--games", 4, "--out", copy_of("results-1.csv", tmp_path)]
    assert "other rules, bots or seeds" in refusal(*QUICK, *flags, "--cards", own.parent)


def test_an_old_story_is_not_shown_with_other_words_in_it(tmp_path):
    file, saved = copy_of("results-1.csv", tmp_path), tmp_path / "record.json"
    assert "no longer goes as" in refusal("replay", file, "--game", 0, "--save", saved)
    assert not saved.exists()


def test_results_go_on_under_the_rules_that_they_began_with(tmp_path):
    """The file is cut short, so that the old release's own rows say how it must go on."""
    file, record = copy_of(KEEPING_THREE, tmp_path), tmp_path / "record.json"
    whole = read(file)
    whole[:2].write_csv(file)
    flags = ["--set=cards_kept=3", "--set=starting_cells=4", "--seed", 36, "--games", len(whole)]
    done = run("sim", "auxiliary", *flags, "--out", file, "--record", record)
    assert "begun under version 1 of the rules, and goes on under it" in done.stderr
    assert "played differently" not in done.stderr
    assert read(file).select(whole.columns).equals(whole)
    assert json.loads(record.read_text())["rules_version"] == 1

    assert run("sim", "auxiliary", *flags, "--out", tmp_path / "new.csv").stderr == ""
    assert not read(tmp_path / "new.csv")["moves_hash"].equals(whole["moves_hash"])
    other = refusal("sim", "auxiliary", *flags, "--set", "end_bonus=4", "--out", file)
    assert "other rules, bots or seeds" in other


def test_an_old_game_replays_under_its_own_rules_though_more_is_measured_now(tmp_path):
    file, saved = copy_of(KEEPING_THREE, tmp_path), tmp_path / "record.json"
    read(file).drop("turns").write_csv(file)
    for row in read(file).iter_rows(named=True):
        assert run("replay", file, "--game", row["game"], "--save", saved).returncode == 0
        record = json.loads(saved.read_text())
        assert (record["rules_version"], len(record["history"]) - 1) == (1, row["decisions"])
        assert record["outcome"]["scores"] == [row["score_0"], row["score_1"]]


def test_an_old_game_that_the_bots_now_play_differently_keeps_its_row_and_is_not_shown(tmp_path):
    file = tmp_path / "games.csv"
    run(*QUICK, "--games", 2, "--out", file)
    of_other_bots = read(file).drop("move_list").with_columns(pl.col("moves_hash") + 1)
    of_other_bots.write_csv(file)
    assert "no longer goes as" in refusal("replay", file, "--game", 1)
    assert "bots that played differently" in run(*QUICK, "--games", 3, "--out", file).stderr
    assert read(file)[:2].drop("move_list").equals(of_other_bots)
    assert "replay exactly" in run("replay", file, "--game", 2).stdout


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("suffix", [".csv", ".parquet"])
def test_a_game_replays_from_its_moves_when_its_bots_are_gone(tmp_path, name, suffix):
    file, first, again = (
        tmp_path / f"games{suffix}",
        tmp_path / "first.json",
        tmp_path / "again.json",
    )
    flags = ["--bots", "heuristic", "--games", 2, "--out", file, "--record", first]
    assert run("sim", name, *brief_flags(name), *flags).returncode == 0
    job_file = Path(f"{file}.job.json")
    job_file.write_text(json.dumps(json.loads(job_file.read_text()) | {"bots": ["gone:Bot"]}))
    assert "replay exactly" in run("replay", file, "--game", 0, "--save", again).stdout
    assert json.loads(again.read_text()) == json.loads(first.read_text())


@pytest.mark.parametrize(
    "spoil",
    [
        lambda moves: moves[:-1],
        lambda moves: [*moves, 0],
        lambda moves: [*moves[:5], 10**30, *moves[6:]],
        lambda moves: [(moves[0] + 1) % 3, *moves[1:]],
    ],
    ids=["too few", "too many", "illegal", "another"],
)
def test_moves_that_have_been_changed_never_show_another_game(tmp_path, spoil):
    file = tmp_path / "games.csv"
    run(*QUICK, "--games", 1, "--out", file)
    spoiled = json.dumps(spoil(json.loads(read(file)["move_list"][0])))
    read(file).with_columns(move_list=pl.lit(spoiled)).write_csv(file)
    assert "its row or the rules have changed" in refusal("replay", file, "--game", 0)


@pytest.mark.parametrize("name", GAMES)
def test_results_of_format_2_replay(tmp_path, name):
    file, saved = copy_of(f"results-2-{name}.csv", tmp_path), tmp_path / "record.json"
    for row in read(file).iter_rows(named=True):
        assert run("replay", file, "--game", row["game"], "--save", saved).returncode == 0
        assert json.loads(saved.read_text())["outcome"]["scores"] == [
            row["score_0"],
            row["score_1"],
        ]


@pytest.mark.processes
def test_progress_and_the_time_left_are_shown_on_a_terminal():
    terminal, its_other_end = pty.openpty()
    with start(*ENDLESS, stderr=its_other_end):
        shown = os.read(terminal, 200).decode()
    assert " of 100,000,000 games (0%), about " in shown
