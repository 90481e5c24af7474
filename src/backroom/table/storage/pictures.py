"""Cards' pictures. Each is kept once, under its hash, however many versions and tables use it."""

import re
import time
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress

import sqlalchemy as sa

from backroom.core.presentation import PICTURE_ID
from backroom.table.storage.database import upsert
from backroom.table.storage.schema import contents, earlier_saves, pictures, playtests, versions
from backroom.table.storage.store import Store

_DAYS_KEPT_UNUSED = 30
"""Unsaved work in somebody's browser may still need it."""
_SECONDS_IN_A_DAY = 24 * 3600


def keep_picture(store: Store, picture_id: str, data: bytes) -> None:
    row = {"added_at": time.time(), "size": len(data), "data": data}
    with store.writing() as connection:
        insert = upsert(connection, pictures).values(id=picture_id, **row)
        connection.execute(insert.on_conflict_do_update(index_elements=["id"], set_=row))


def stored_pictures(store: Store, ids: Iterable[str]) -> dict[str, bytes]:
    """Those of them that there are."""
    with store.reading() as connection:
        found = {
            it: connection.scalar(sa.select(pictures.c.data).where(pictures.c.id == it))
            for it in ids
            if re.fullmatch(PICTURE_ID, it)
        }
    return {picture_id: data for picture_id, data in found.items() if data is not None}


def bytes_of_pictures(store: Store) -> int:
    with store.reading() as connection:
        return int(connection.scalar(sa.select(sa.func.sum(pictures.c.size))) or 0)


def unused_pictures(store: Store) -> list[str]:
    """For a reader, since it goes through every version and every table's cards."""
    is_old = pictures.c.added_at < time.time() - _DAYS_KEPT_UNUSED * _SECONDS_IN_A_DAY
    with store.reading(at_one_instant=True) as connection:
        unused = set(connection.scalars(sa.select(pictures.c.id).where(is_old)))
        for text in _all_content(connection):
            unused.difference_update(re.findall(PICTURE_ID, text))
    return list(unused)


def _all_content(connection: sa.Connection) -> Iterator[str]:
    for part in (versions, earlier_saves, playtests):
        yield from filter(None, connection.scalars(sa.select(sa.cast(part.c.content, sa.Text))))
    for packed in connection.scalars(sa.select(contents.c.data)):
        with suppress(zlib.error):
            yield zlib.decompress(packed).decode(errors="replace")


def delete_pictures(store: Store, ids: Iterable[str]) -> None:
    for picture_id in ids:
        with store.writing_and_then_pausing() as connection:
            connection.execute(pictures.delete().where(pictures.c.id == picture_id))
