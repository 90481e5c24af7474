"""What is acknowledged is stored, on SQLite and on PostgreSQL."""

import random
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

import backroom
from backroom.table.database import open_database
from backroom.table.schema import metadata
from tests.support.server import Server, Table

FIXTURES = Path(__file__).parents[1] / "fixtures"


def test_a_killed_server_comes_back_with_every_acknowledged_move(database):
    dice = random.Random(1)
    with Server(database) as server:
        table = server.open_table()
        for _ in range(2):
            table.play_on(dice, moves=25)
            before = [table.read(seat, after=-1) for seat in (0, 1, None)]
            server.kill()
            server.start()
            assert [table.read(seat, after=-1) for seat in (0, 1, None)] == before


def test_bots_resume_after_a_restart(database):
    with Server(database) as server:
        table = server.open_table(["human", "heuristic"], pace="slow")
        with table.socket():
            table.play(0, "place:airport")
            server.kill()
        server.start()
        assert table.wait_until(lambda table: table["decision"], seat=0)["moves"] >= 2


def test_a_move_that_cannot_be_stored_is_not_acknowledged_or_half_made(database):
    engine = open_database(database)

    def rename(old, new):
        with engine.begin() as connection:
            connection.execute(sa.text(f"ALTER TABLE {old} RENAME TO {new}"))

    with Server(database) as server:
        table = server.open_table()
        decision = table.read(0)["decision"]["id"]
        rename("states", "mislaid")
        refused = table.send(0, decision, "place:airport")
        assert (refused.status_code, table.read()["moves"]) == (503, 0)
        assert "The database failed" in refused.json()["detail"]
        rename("mislaid", "states")
        assert table.send(0, decision, "place:training").json()["moves"] == 1
    engine.dispose()


def test_the_migrations_build_the_schema_that_the_code_uses(database):
    engine = open_database(database)
    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
    engine.dispose()


@pytest.mark.parametrize("dump", sorted(FIXTURES.glob("tables-*.sql")), ids=lambda dump: dump.stem)
def test_stored_tables_of_each_version_open_and_play_to_their_end(dump, tmp_path):
    """Each fixture holds tables of bots, stopped in the middle of their games."""
    with closing(sqlite3.connect(tmp_path / "tables.db")) as database:
        database.executescript(dump.read_text(encoding="utf-8"))
        ids = [table_id for (table_id,) in database.execute("SELECT id FROM tables")]
    assert ids
    with Server(f"sqlite:///{tmp_path}/tables.db") as server:
        for table_id in ids:
            table = Table(server, table_id)
            outcome = table.wait_until(lambda table: table["outcome"])["outcome"]
            record = table.request("GET", "/record").json()
            assert backroom.replay(record).outcome().scores == outcome["scores"]


def test_a_finished_games_record_is_given_out_whatever_becomes_of_the_rules(tmp_path):
    with Server(f"sqlite:///{tmp_path}/tables.db") as server:
        table = server.open_table(["heuristic"] * 2, preset="short", pace="instant")
        table.wait_until(lambda table: table["outcome"])
        record = table.request("GET", "/record").json()
        server.kill()
        with closing(sqlite3.connect(tmp_path / "tables.db")) as database, database:
            database.execute("UPDATE tables SET setup = json_set(setup, '$.rules_version', 0)")
        server.start()
        assert table.request("GET", "/record").json() == record | {"rules_version": 0}
