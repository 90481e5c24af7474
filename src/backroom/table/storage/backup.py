"""Backups. Whatever the server uses, a backup is one SQLite file, which can itself be served."""

import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import sqlalchemy as sa

from backroom.table.errors import StorageError
from backroom.table.setups import PackedContent
from backroom.table.storage.adding import keep_content
from backroom.table.storage.database import cause_of, insert_if_new, opened, revision_of
from backroom.table.storage.lineage import link_as_before
from backroom.table.storage.schema import (
    contents,
    device_seats,
    devices,
    notes,
    notices,
    packs,
    push_keys,
    push_subscriptions,
    seats,
    states,
    tables,
    versions,
)
from backroom.table.storage.stored import new_id

_PARTS = (seats, packs, notes, states)
_COPIED_BY_TABLE = (tables.name, "entries", *(part.name for part in _PARTS))
"""Older databases have `entries` in place of `packs`."""
_OF_DEVICES = (devices, device_seats, push_keys, push_subscriptions)


def back_up(database: str | None, file: Path) -> int:
    """Copy every table as it stood at one instant, while play goes on. Returns their number."""
    with _failing_as(f"Cannot write {file}"):
        if file.exists():
            raise StorageError(f"{file} already exists. Choose another name.")
    with (
        _failing_as(f"Cannot write {file}"),
        tempfile.TemporaryDirectory(dir=file.parent) as folder,
    ):
        draft = Path(folder) / "backup.sqlite3"
        with (
            opened(database, None) as source,
            _one_instant(source) as reading,
            opened(str(draft), revision_of(reading)) as target,
            target.begin() as writing,
        ):
            table_ids = list(reading.scalars(sa.select(tables.c.id)))
            its_own = sa.MetaData()  # the database may be of an older version than ours
            its_own.reflect(writing)
            names = [name for name in _COPIED_BY_TABLE if name in its_own.tables]
            if contents.name in its_own.tables:
                _copy_contents(reading, writing)
            for table_id in table_ids:
                _copy(reading, writing, table_id, [its_own.tables[name] for name in names])
            if versions.name in its_own.tables:
                _copy_versions(reading, writing, replace=False)
            if devices.name in its_own.tables:
                _copy_devices(reading, writing)
        with closing(sqlite3.connect(draft)) as finished:
            finished.execute("PRAGMA journal_mode = DELETE")  # one file, readable anywhere
        draft.chmod(0o600)  # it holds every secret of every game
        draft.rename(file)
    return len(table_ids)


def restore(file: Path, database: str | None, *, replace: bool) -> tuple[int, int]:
    """Add the backup's tables, all or none. Those already there are kept, unless `replace`.

    Returns how many were restored, and how many kept.
    """
    with _failing_as(f"Cannot restore {file}"), tempfile.TemporaryDirectory() as folder:
        _check_is_backup(file)
        copy = Path(shutil.copyfile(file, Path(folder) / file.name))  # opening it may migrate it
        with (
            opened(str(copy)) as source,
            source.begin() as reading,
            opened(database) as target,
            target.begin() as writing,
        ):
            renew = states.update().values(edition=new_id())
            writing.execute(renew.where(sa.false()))  # this takes SQLite's write lock
            present = set(writing.scalars(sa.select(tables.c.id)))
            offered = list(reading.scalars(sa.select(tables.c.id)))
            wanted = [table_id for table_id in offered if replace or table_id not in present]
            _copy_contents(reading, writing)
            for table_id in wanted:
                if table_id in present:
                    _delete(writing, table_id)
                _copy(reading, writing, table_id, [tables, *_PARTS])
                link_as_before(reading, writing, table_id)
                # A running server sees the new edition, and loads the table afresh.
                writing.execute(renew.where(states.c.table_id == table_id))
            _copy_versions(reading, writing, replace=replace)
            _copy_devices(reading, writing)
    return len(wanted), len(offered) - len(wanted)


def _copy_contents(reading: sa.Connection, writing: sa.Connection) -> None:
    for row in reading.execute(contents.select()):
        keep_content(writing, PackedContent(row.id, row.size, row.data))


def _copy_versions(reading: sa.Connection, writing: sa.Connection, *, replace: bool) -> None:
    for row in reading.execute(versions.select()).mappings():
        is_namesake = (versions.c.game == row["game"]) & (versions.c.name == row["name"])
        if replace:
            writing.execute(versions.delete().where(is_namesake))
        if writing.scalar(sa.select(versions.c.id).where(is_namesake)) is None:
            writing.execute(versions.insert().values(**row))


def _copy_devices(reading: sa.Connection, writing: sa.Connection) -> None:
    """What a device has done since the backup stands, even when its tables are rolled back."""
    for part in _OF_DEVICES:
        if rows := reading.execute(part.select()).mappings().all():
            writing.execute(insert_if_new(writing, part), list(map(dict, rows)))


def _check_is_backup(file: Path) -> None:
    file.stat()
    try:
        with closing(sqlite3.connect(f"{file.resolve().as_uri()}?immutable=1", uri=True)) as backup:
            backup.execute("SELECT version_num FROM alembic_version, states LIMIT 1")
            is_whole = backup.execute("PRAGMA quick_check").fetchone() == ("ok",)
    except sqlite3.Error:
        is_whole = False
    if not is_whole:
        raise StorageError(f"{file} is damaged, or is not a backup of Backroom's.")
    if Path(f"{file}-wal").exists():
        raise StorageError(f"{file} is a database in use. Make a backup of it, and restore that.")


def _copy(
    reading: sa.Connection, writing: sa.Connection, table_id: str, parts: list[sa.Table]
) -> None:
    for part in parts:
        key = part.c.id if part.name == tables.name else part.c.table_id
        if rows := reading.execute(part.select().where(key == table_id)).mappings().all():
            writing.execute(part.insert(), list(map(dict, rows)))


def _delete(writing: sa.Connection, table_id: str) -> None:
    for part in reversed(_PARTS):  # the state first, as a move does, so that neither waits for ever
        writing.execute(part.delete().where(part.c.table_id == table_id))
    writing.execute(notices.delete().where(notices.c.table_id == table_id))
    writing.execute(tables.delete().where(tables.c.id == table_id))


@contextmanager
def _one_instant(engine: sa.Engine) -> Iterator[sa.Connection]:
    """An SQLite transaction is already one."""
    if engine.dialect.name == "postgresql":
        engine = engine.execution_options(isolation_level="REPEATABLE READ")
    with engine.begin() as connection:
        yield connection


@contextmanager
def _failing_as(what: str) -> Iterator[None]:
    try:
        yield
    except OSError as fault:
        raise StorageError(f"{what}: {fault.strerror}.") from None
    except (sa.exc.SQLAlchemyError, sqlite3.Error) as fault:
        raise StorageError(f"{what}: {cause_of(fault)}.") from None
