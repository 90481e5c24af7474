"""Tables that are ready to be deleted, and the host's commands."""

import secrets

import sqlalchemy as sa

from backroom.table.storage.database import opened
from backroom.table.storage.schema import states
from tests.support.command import run, run_json
from tests.support.server import Table

DAY = 24 * 3600


def seated(server, names=("Ann", "Bob"), seats=None, **more):
    table = server.open_table(seats or ["human"] * len(names), sit=False, **more)
    for seat, name in enumerate(names):
        table.tokens[seat] = table.sit(seat, name).json()["token"]
    return table


def finished(table):
    assert table.post("/resign", 1).status_code == 200
    return table


def _sequel(table, reply):
    assert reply.status_code == 200, reply.text
    sequel = Table(table.server, reply.json()["id"])
    sequel.tokens = table.tokens
    return sequel


def all_come_to(table):
    for seat, token in table.tokens.items():
        assert table.post(f"/seats/{seat}", name="Anyone", token=token).status_code == 200
    return table


def rematch_of(table):
    return _sequel(table, table.post("/rematch", 0, keep_seats=True))


def fork_of(table, move):
    return _sequel(table, table.post("/forks", move=move, seats=["human"] * 2, keep_seats=[0, 1]))


def new_secret():
    return secrets.token_urlsafe(24)


def is_deleted(table):
    reply = table.request("GET")
    return (reply.status_code, reply.json().get("deleted")) == (404, table.id)


def host_deletes(*tables):
    ids = [table.id for table in tables]
    done = run("tables", "delete", *ids, "--yes", "--db", tables[0].server.database)
    assert done.returncode == 0, done.stderr


def listed(database, *flags):
    return {table["id"]: table for table in run_json("tables", "list", "--db", database, *flags)}


def execute(database, statement):
    with opened(database) as engine, engine.begin() as connection:
        connection.execute(sa.text(statement) if isinstance(statement, str) else statement)


def make_older(table, days):
    its_row = states.update().where(states.c.table_id == table.id)
    execute(table.server.database, its_row.values(changed_at=states.c.changed_at - days * DAY))
