"""Keeps forks and rematches linked to earlier tables, when one between them goes or comes back.

A strike follows those links. What grew from a deleted table becomes a fork of the table before it,
from the last move that the two have in common. Across a rematch that is the set-up, so they share
only their players' names.
"""

import sqlalchemy as sa

from backroom.table.storage.notifications import notify_of_change
from backroom.table.storage.schema import states, tables

_SET_UP = 0


def link_past(connection: sa.Connection, table_id: str) -> None:
    """Afterwards nothing refers to that table, and the one before it can have a rematch again."""
    its_row = tables.c.id == table_id
    links = sa.select(tables.c.forked_from, tables.c.forked_at, tables.c.rematch_id).where(its_row)
    earlier, shared, rematch_id = connection.execute(links).first() or (None, _SET_UP, None)
    if before_rematch := _end_rematch(connection, table_id):
        earlier, shared = before_rematch, _SET_UP
    forks = sa.select(tables.c.id, tables.c.forked_at).where(tables.c.forked_from == table_id)
    sequels = {fork.id: fork.forked_at for fork in connection.execute(forks)}
    if rematch_id is not None:
        sequels[rematch_id] = _SET_UP
    for sequel_id, move in sequels.items():
        _set_origin(connection, sequel_id, earlier, None if earlier is None else min(move, shared))
    connection.execute(
        tables.update().where(its_row).values(forked_from=None, forked_at=None, rematch_id=None)
    )


def link_as_before(backup: sa.Connection, connection: sa.Connection, table_id: str) -> None:
    """For a table that has just been restored. It goes back between the tables that it linked."""
    its_forks = sa.select(tables.c.id, tables.c.forked_at).where(tables.c.forked_from == table_id)
    for fork_id, move in backup.execute(its_forks):
        _set_origin(connection, fork_id, table_id, move)
    if rematch_id := backup.scalar(sa.select(tables.c.rematch_id).where(tables.c.id == table_id)):
        _set_origin(connection, rematch_id, None, None)
    followed = sa.select(tables.c.id).where(tables.c.rematch_id == table_id)
    if (earlier := backup.scalar(followed)) and connection.scalar(followed) is None:
        _set_origin(connection, table_id, earlier, _SET_UP)


def _end_rematch(connection: sa.Connection, rematch_id: str) -> str | None:
    """Returns the table that it followed, whose rooms then load it afresh."""
    table_id: str | None = connection.scalar(
        sa.select(tables.c.id).where(tables.c.rematch_id == rematch_id)
    )
    if table_id is not None:
        raised = states.update().where(states.c.table_id == table_id)
        raised = raised.values(revision=states.c.revision + 1)
        if revision := connection.scalar(raised.returning(states.c.revision)):
            notify_of_change(connection, table_id, revision)
        connection.execute(tables.update().where(tables.c.id == table_id).values(rematch_id=None))
    return table_id


def _set_origin(
    connection: sa.Connection, table_id: str, origin_id: str | None, move: int | None
) -> None:
    its_row = tables.update().where(tables.c.id == table_id)
    connection.execute(its_row.values(forked_from=origin_id, forked_at=move))
