"""Games take little room in the database, and come out of it as they went in."""

import json
import random
import secrets
import sqlite3
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

import pytest
import sqlalchemy as sa

import backroom
from backroom.table.errors import NotFound, StorageError
from backroom.table.live.uploads import uploaded_table
from backroom.table.packing import as_line
from backroom.table.storage import adding
from backroom.table.storage.archive import finished_games
from backroom.table.storage.database import opened
from backroom.table.storage.deleting import clear_away
from backroom.table.storage.packs import MOVES_BETWEEN_MERGES, add_packs
from backroom.table.storage.schema import contents, packs, tables
from backroom.table.storage.store import Store
from tests.support.games import GAMES
from tests.support.largest import prose, words_of
from tests.support.miles_stories import play_to
from tests.support.server import Server, Table, stored_table

FIXTURES = Path(__file__).parents[2] / "fixtures"
MOST_BYTES_OF_A_GAME = 30_000


def count(engine, part):
    with engine.connect() as connection:
        return connection.scalar(sa.select(sa.func.count()).select_from(part))


@pytest.mark.statistics
@pytest.mark.parametrize("game", GAMES)
def test_a_finished_game_adds_little_to_the_file(tmp_path, game):
    file, sizes = tmp_path / "tables.db", []
    for games in (1, 4):
        with Server(str(file)) as server:
            for _ in range(games):
                table = server.open_table(["heuristic"] * 2, game, pace="instant")
                table.wait_until(lambda seen: seen["outcome"])
        sizes.append(file.stat().st_size)
    assert 0 < (sizes[1] - sizes[0]) / 4 < MOST_BYTES_OF_A_GAME


def test_any_run_of_moves_reads_the_same_before_and_after_packs_are_merged(database):
    moves, dice = MOVES_BETWEEN_MERGES + 5, random.Random(1)
    with Server(database) as server, opened(database) as engine:
        table, store = server.open_table(), Store(engine)
        one_by_one = store.read_entries(table.id, -1, 0)
        for move in range(1, moves + 1):
            table.play_on(dice, 1)
            one_by_one += store.read_entries(table.id, move - 1, move)
        assert count(engine, packs) == 1 + 5
        assert store.load(table.id).history == one_by_one
        for _ in range(50):
            after, last = sorted(dice.sample(range(-1, moves + 1), 2))
            assert store.read_entries(table.id, after, last) == one_by_one[after + 1 : last + 1]


def large_upload():
    state, dice = play_to(backroom.load("miles"), "play_scene"), random.Random(1)
    words = words_of("miles")
    for _ in range(300):
        state.apply(0, "narrate", prose(dice, 4000, words))
    return state.record(), uploaded_table(as_line(state.record()))


def test_a_large_table_is_written_in_parts_and_exists_only_once_it_is_whole(database, monkeypatch):
    record, packed = large_upload()
    assert len(list(packed.batches())) > 1
    with opened(database) as engine:
        store = Store(engine)

        def fail(*_):
            with pytest.raises(NotFound):
                store.load(packed.table.id)
            assert count(engine, packs) > 0
            raise StorageError("The disk is full.")

        with monkeypatch.context() as patch:
            patch.setattr(adding, "finish_table", fail)
            with pytest.raises(StorageError, match="The disk is full"):
                store.create(packed)
        assert (count(engine, tables), count(engine, packs)) == (0, 0)
        for _ in range(2):
            store.create(packed)
            assert store.load(packed.table.id).history == record["history"]


def test_a_table_that_a_killed_server_left_half_written_is_cleared_away_later(database):
    _, packed = large_upload()
    with opened(database) as engine:
        store = Store(engine)
        with store.writing() as connection:
            adding.begin_table(connection, packed.table)
            add_packs(connection, packed.table.id, packed.packs[:1])
        clear_away(store)
        assert count(engine, packs) == 1
        with store.writing() as connection:
            connection.execute(tables.update().values(created_at=datetime(2020, 1, 1, tzinfo=UTC)))
        clear_away(store)
        assert [count(engine, part) for part in (tables, packs, contents)] == [0, 0, 0]


def test_a_null_character_at_one_table_does_not_hide_the_finished_games_of_others(database):
    record = json.loads((FIXTURES / "record-1-auxiliary.json").read_text(encoding="utf-8"))
    record["content"]["enemy"][0]["name"] = record["options"]["odd"] = "A\0B"
    game = backroom.load("auxiliary")
    with Server(database) as server, opened(database) as engine:
        uploaded = uploaded_table(as_line(record))
        as_if_played = replace(uploaded.table, id=secrets.token_hex(12), is_upload=False)
        Store(engine).create(replace(uploaded, table=as_if_played))
        stored_table(server, game, game.new()).post("/resign", 0)
    found = finished_games(database, game)
    assert (len(found.records), found.under_other_rules, found.damaged) == (1, 1, [])


@pytest.mark.postgresql
def test_a_postgresql_database_of_version_5_is_packed_where_it_stands(postgres, tmp_path):
    file, database = tmp_path / "old.db", postgres.create_database()
    with closing(sqlite3.connect(file)) as old:
        old.executescript((FIXTURES / "tables-0005.sql").read_text(encoding="utf-8"))
    with opened(str(file), None) as source, opened(database, "0005") as target:
        its_own = sa.MetaData()
        its_own.reflect(source)
        with source.connect() as reading, target.begin() as writing:
            for part in its_own.sorted_tables:
                rows = reading.execute(part.select()).mappings().all()
                if rows and part.name != "alembic_version":
                    writing.execute(part.insert(), list(map(dict, rows)))
            stored = reading.execute(its_own.tables["entries"].select()).all()
    kept = json.loads((FIXTURES / "tables-0005-tokens.json").read_text(encoding="utf-8"))
    with Server(database) as server, opened(database) as engine:
        for table_id, token in kept.values():
            history = [row.entry for row in stored if row.table_id == table_id]
            assert Store(engine).load(table_id).history == history
            table = Table(server, table_id)
            table.tokens = {0: token}
            assert table.read(0)["moves"] >= len(history) - 1
