"""Backups. Whatever the server uses, a backup is one SQLite file, which can itself be served."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import sqlalchemy as sa

from backroom.runtime.scratch import scratch_folder
from backroom.table.errors import Damaged, DamagedFile, StorageError
from backroom.table.storage.checking import all_table_ids
from backroom.table.storage.copying import Losses, copy_database, drop_damaged_tables
from backroom.table.storage.database import is_up_to_date, opened
from backroom.table.storage.failures import cause_of
from backroom.table.storage.restoring import Restored, restore_into
from backroom.table.storage.rows import decoding
from backroom.table.storage.store import Store

_ENDINGS_OF_SQLITES_OWN_FILES = ("-journal", "-shm", "-wal")


def back_up(database: str | None, file: Path) -> tuple[int, Losses]:
    """Copy every table as it stood at one instant, while play goes on.

    Returns how many were saved, and what was left out as damaged.
    """
    with _failing_as(f"Cannot write {file}"), scratch_folder(file.parent) as folder:
        _check_is_new(file)
        draft = folder / "backup.sqlite3"
        with opened(database, None) as source:
            losses = copy_database(Store(source), draft)
        with opened(str(draft), None) as copy:
            if is_up_to_date(copy):
                losses.tables += drop_damaged_tables(Store(copy))
            saved = len(all_table_ids(Store(copy)))
        with closing(sqlite3.connect(draft)) as finished:
            finished.execute("PRAGMA journal_mode = DELETE")  # one file, readable anywhere
        _check_is_new(file)
        draft.rename(file)
    return saved, losses


def restore(file: Path, database: str | None, *, replace: bool) -> tuple[Restored, Losses]:
    """All of the backup is checked before anything is written. The losses are the backup's."""
    with _failing_as(f"Cannot restore {file}"), scratch_folder() as folder, ExitStack() as stack:
        draft = folder / "checked.sqlite3"
        with _opened_copy(file, folder) as source:
            losses = copy_database(source, draft)
        try:
            with decoding():
                backup = Store(stack.enter_context(opened(str(draft))))  # which migrates it
        except Damaged:
            raise _not_a_backup(file) from None
        losses.tables += drop_damaged_tables(backup)
        with opened(database) as target:
            try:
                return restore_into(Store(target), backup, replace=replace), losses
            except DamagedFile:
                raise StorageError(
                    "The database's file is damaged. Restore into a new file, "
                    "as Damage in docs/hosting.md says."
                ) from None


def _check_is_new(file: Path) -> None:
    if file.exists():
        raise StorageError(f"{file} already exists. Choose another name.")
    if file.name.endswith(_ENDINGS_OF_SQLITES_OWN_FILES):
        raise StorageError(f"SQLite could take {file} for a file of its own. Choose another name.")


@contextmanager
def _opened_copy(file: Path, folder: Path) -> Iterator[Store]:
    """SQLite might write beside the file itself, which may be on a disk that is read-only."""
    file.stat()
    if not file.is_file():
        raise _not_a_backup(file)
    if os.path.lexists(f"{file.resolve()}-wal"):  # which is false if the name would be too long
        raise StorageError(
            f"{file} is a database that is in use, or was not stopped cleanly. "
            "Make a backup of it, and restore that."
        )
    copy = shutil.copyfile(file, folder / "copy.sqlite3")
    with ExitStack() as stack:
        try:
            engine = stack.enter_context(opened(str(copy), None))
            is_up_to_date(engine)  # it raises if the version is unknown
        except StorageError:
            raise _not_a_backup(file) from None
        yield Store(engine)


def _not_a_backup(file: Path) -> StorageError:
    return StorageError(f"{file} is damaged, or is not a backup of this or an earlier Backroom's.")


@contextmanager
def _failing_as(what: str) -> Iterator[None]:
    try:
        yield
    except OSError as fault:
        raise StorageError(f"{what}: {fault.strerror}.") from None
    except (sa.exc.SQLAlchemyError, sqlite3.Error) as fault:
        raise StorageError(f"{what}: {cause_of(fault)}.") from None
