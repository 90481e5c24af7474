"""Lessons are the same every time, and are kept by version."""

import json
import os
from pathlib import Path

import pytest

import backroom
from backroom.bots import policy_for
from backroom.bots.learning.cache import known_lessons, lessons_for
from backroom.core.registry import find_game
from tests.support import small_games
from tests.support.command import json_of, run_process
from tests.support.games import GAMES, brief
from tests.support.server import ServerProcess, eventually
from tests.support.small_games import WAGER, game_of, installed_in

A_LITTLE = 0.002


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("BACKROOM_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache" / "lessons"


def learned(game):
    return lessons_for(game, A_LITTLE).to_json()


@pytest.mark.parametrize("name", GAMES)
def test_a_version_is_learned_alike_every_time_and_then_read_back(cache, name):
    game = backroom.load(name, **brief(name))
    assert known_lessons(game, A_LITTLE) is None
    first = learned(game)
    assert first["games"] > 0
    assert known_lessons(game, A_LITTLE).to_json() == first
    [file] = cache.iterdir()
    file.unlink()
    assert learned(game) == first


def test_other_options_cards_players_or_budgets_do_not_get_a_versions_lessons(cache, tmp_path):
    (tmp_path / "track.csv").write_text("players,length,red_lines\n2,4,2\n")
    game = backroom.load("auxiliary", cells=4)
    learned(game)
    others = [{"cells": 3}, {"cells": 4, "players": 3}, {"cells": 4, "cards": tmp_path}]
    for other in others:
        assert known_lessons(backroom.load("auxiliary", **other), A_LITTLE) is None
    assert known_lessons(game, 2 * A_LITTLE) is None
    assert known_lessons(backroom.load("auxiliary", cells=4), A_LITTLE) is not None


@pytest.mark.parametrize("name", GAMES)
def test_each_game_comes_with_the_lessons_of_its_schooled_editions(cache, name):
    """If this fails after a change to the cards or the rules, run `scripts.school`."""
    definition = find_game(name)
    at_a_table = {
        option.name: option.table_default
        for option in definition.options
        if option.table_default != option.default
    }
    schooled = json.loads(policy_for(definition).learning.schooling.read_bytes())
    assert {"2", "4"} <= set(schooled)
    for players, _, preset in (key.partition(" ") for key in schooled):
        for options in ({}, at_a_table):
            game = backroom.load(name, int(players), preset=preset or None, **options)
            assert known_lessons(game).games > 0
    assert not cache.exists()


@pytest.mark.parametrize("damage", [b"", b"\xff\xfe", b"{}", "cut", "edited"])
def test_a_damaged_file_is_learned_again(cache, damage):
    game = backroom.load("miles", end_condition=1)
    first = learned(game)
    [file] = cache.iterdir()
    whole = file.read_bytes()
    spoiled = {"cut": whole[:-50], "edited": whole.replace(b"0.0", b"9.0")}.get(damage, damage)
    file.write_bytes(spoiled)
    assert learned(game) == first
    assert file.read_bytes() == whole


def test_a_cache_that_cannot_be_written_costs_only_time(cache):
    cache.parent.write_text("A file is in the way.")
    assert lessons_for(game_of(WAGER)).mixes


def test_lessons_that_ran_out_of_time_are_not_kept(cache):
    game = backroom.load("miles", end_condition=1)
    assert lessons_for(game, deadline=0).is_cut_short
    assert known_lessons(game) is None


@pytest.mark.processes
def test_an_author_who_edits_the_rules_does_not_get_the_old_lessons(cache, tmp_path):
    environment = installed_in(tmp_path)
    entries = tmp_path / "small_games-1.dist-info" / "entry_points.txt"
    entries.write_text("[backroom.games]\nwager = edited:WAGER\n")
    source = Path(small_games.__file__).read_text("utf-8")

    def share_won_with(prize):
        (tmp_path / "edited.py").write_text(source.replace("else 10 if", f"else {prize} if"))
        done = run_process("sim", "wager", "--bots", "best", "--json", **environment)
        return json_of(done)["win_share_by_seat"][0]

    assert share_won_with(10) == pytest.approx(1 / 3, abs=0.05)
    assert share_won_with(2) == 1


@pytest.mark.processes
def test_a_table_with_a_hard_bot_has_its_version_learned_meanwhile(tmp_path):
    environment = installed_in(tmp_path) | {"BACKROOM_CACHE": str(tmp_path / "cache")}
    with ServerProcess(f"sqlite:///{tmp_path}/tables.db", env=os.environ | environment) as server:
        table = server.open_table(["hard", "human"], "kuhn", pace="instant")
        table.wait_until(lambda read: read["moves"] > 0)
        eventually(lambda: list((tmp_path / "cache" / "lessons").glob("*.json")))
