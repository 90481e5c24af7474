"""Copies all that can be read of a database, of any version, into a new SQLite file."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from backroom.core.data import JsonObject
from backroom.table.errors import Damaged
from backroom.table.packing import DAMAGED
from backroom.table.storage.checking import all_table_ids, damaged_among, listed_ids
from backroom.table.storage.database import opened, revision_of
from backroom.table.storage.failures import translating_failures
from backroom.table.storage.rows import decoding
from backroom.table.storage.schema import (
    contents,
    earlier_saves,
    job_files,
    jobs,
    metadata,
    notices,
    pictures,
    servers,
    states,
    tables,
)
from backroom.table.storage.store import Store

Rows = dict[sa.Table, list[JsonObject]]
_NOT_COPIED = ("alembic_version", jobs.name, job_files.name, notices.name, servers.name)
_TOO_LARGE_TO_HOLD = (earlier_saves.name, pictures.name)
_TABLES_IN_A_COMMIT = 50
"""One great flush at the end would hold up the server's own, on the same disk."""


@dataclass
class Losses:
    """What was damaged: game tables by their ids, and other parts by their names in the schema."""

    tables: list[str] = field(default_factory=list)
    parts: list[str] = field(default_factory=list)


def copy_database(source: Store, file: Path) -> Losses:
    """As it stands at one instant, and at the version that it has."""
    losses = Losses()
    with (
        source.reading(at_one_instant=True) as reading,
        opened(str(file), revision_of(reading)) as target,
        target.connect() as writing,
    ):
        schema = sa.MetaData()
        schema.reflect(writing)
        own_parts = parts_of_a_table(schema)
        for part in schema.sorted_tables:
            is_shared = part not in own_parts and part.name not in _NOT_COPIED
            if is_shared and not _copy_part(reading, writing, part):
                losses.parts.append(part.name)
        for count, table_id in enumerate(_ids_to_try(reading)):
            if count % _TABLES_IN_A_COMMIT == 0:
                writing.commit()
            try:
                _add(writing, _salvaged_rows(reading, own_parts, table_id))
            except Damaged:
                losses.tables.append(table_id)
        writing.commit()
        reading.rollback()  # SQLite commits nothing that has met damage, not even a read
    return losses


def drop_damaged_tables(copy: Store) -> list[str]:
    """From a copy that is up to date. Returns their ids."""
    damaged = damaged_among(copy, all_table_ids(copy))
    with copy.writing() as connection:
        for table_id in damaged:
            for part in reversed(parts_of_a_table(metadata)):
                connection.execute(part.delete().where(_table_id_in(part) == table_id))
        is_used = sa.exists().where(tables.c.content_id == contents.c.id)
        connection.execute(contents.delete().where(~is_used))
    return damaged


def parts_of_a_table(schema: sa.MetaData) -> list[sa.Table]:
    """`tables`, and then all that refers to it."""
    first = schema.tables[tables.name]
    rest = [it for it in schema.sorted_tables if any(k.references(first) for k in it.foreign_keys)]
    return [first, *rest]


def rows_of(connection: sa.Connection, parts: list[sa.Table], table_id: str) -> Rows:
    return {
        part: _read(connection, part.select().where(_table_id_in(part) == table_id))
        for part in parts
    }


def _table_id_in(part: sa.Table) -> sa.Column[str]:
    return part.c.id if part.name == tables.name else part.c.table_id


def _ids_to_try(reading: sa.Connection) -> list[str]:
    """From two indexes, since a wrong byte in one can hide a table without any error."""
    table_ids = set(listed_ids(reading))
    with suppress(Damaged):
        table_ids.update(str(row["id"]) for row in _read_carefully(reading, sa.select(tables.c.id)))
    return sorted(table_ids)


def _salvaged_rows(reading: sa.Connection, parts: list[sa.Table], table_id: str) -> Rows:
    """None, if the table was only begun, or is being erased."""
    rows = {part: _salvaged_part(reading, part, table_id) for part in parts}
    return rows if any(found for part, found in rows.items() if part.name == states.name) else {}


def _salvaged_part(reading: sa.Connection, part: sa.Table, table_id: str) -> list[JsonObject]:
    """An index may fail, or miss a state. The second query cannot use one."""
    key = _table_id_in(part)
    with suppress(Damaged):
        found = _read_carefully(reading, part.select().where(key == table_id))
        if found or part.name != states.name:
            return found
    return _read_carefully(reading, part.select().where(key + "" == table_id))


def _copy_part(reading: sa.Connection, writing: sa.Connection, part: sa.Table) -> bool:
    """Returns whether every row could be copied."""
    if part.name in _TOO_LARGE_TO_HOLD:
        return _copy_row_by_row(reading, writing, part)
    with suppress(Damaged):
        _add(writing, {part: _read_carefully(reading, part.select())})
        return True
    _copy_row_by_row(reading, writing, part)
    return False


def _copy_row_by_row(reading: sa.Connection, writing: sa.Connection, part: sa.Table) -> bool:
    with suppress(Damaged):
        keys, copied = _read_carefully(reading, sa.select(*part.primary_key)), 0
        for key in keys:
            with suppress(Damaged):
                _add(writing, {part: _read_carefully(reading, part.select().filter_by(**key))})
                copied += 1
        return copied == len(keys)
    return False


def _read(connection: sa.Connection, query: sa.Select[Any]) -> list[JsonObject]:
    with connection.execute(query) as result:
        return [dict(row) for row in result.mappings()]


def _read_carefully(connection: sa.Connection, query: sa.Select[Any]) -> list[JsonObject]:
    with _surviving_damage(connection):
        return _read(connection, query)


def _add(writing: sa.Connection, rows: Rows) -> None:
    with _surviving_damage(writing):
        try:
            for part, found in rows.items():
                if found:
                    writing.execute(part.insert(), found)
        except sa.exc.StatementError as fault:
            if isinstance(fault, sa.exc.OperationalError):  # such as a full disk
                raise
            raise Damaged(DAMAGED) from None  # a value of the wrong type, or a broken reference


@contextmanager
def _surviving_damage(connection: sa.Connection) -> Iterator[None]:
    """Any damage raises `Damaged`, and the transaction goes on as if nothing had been tried."""
    with decoding(), translating_failures(), connection.begin_nested():
        yield
