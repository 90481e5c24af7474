"""Everything that a database holds, for tests of what must not be in it."""

import zlib

import sqlalchemy as sa

from backroom.table.storage.database import opened
from backroom.table.storage.schema import metadata


def _values(database):
    with opened(database) as engine, engine.connect() as connection:
        rows = [row for it in metadata.sorted_tables for row in connection.execute(sa.select(it))]
    return [value for row in rows for value in row]


def packed_values(database):
    return [value for value in _values(database) if isinstance(value, bytes)]


def all_that_is_stored(database):
    """As text, with what is compressed written out."""
    return "\n".join(
        zlib.decompress(value).decode() if isinstance(value, bytes) else str(value)
        for value in _values(database)
    )
