"""An SQLite database's file: who may read it, how it is written, and whether it is still there."""

import logging
import sqlite3
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from backroom.table.errors import StorageError

PRIVATE_FILE = 0o600
PRIVATE_FOLDER = 0o700
_COMPANIONS = ("-wal", "-shm")
_SETTINGS = (
    "synchronous = FULL",
    "fullfsync = ON",  # a Mac's plain fsync stops at the disk's cache; this covers checkpoints too
    "secure_delete = ON",  # struck text must not linger in the file
    "foreign_keys = ON",
    "journal_size_limit = 16000000",  # so that the log shrinks again after a long read
)

_log = logging.getLogger(__name__)


def create_privately(file: Path) -> None:
    """If it is not there yet. SQLite gives its companion files the same permissions."""
    file.parent.mkdir(PRIVATE_FOLDER, parents=True, exist_ok=True)
    with suppress(FileExistsError):
        file.resolve().touch(PRIVATE_FILE, exist_ok=False)


def with_companions(file: Path) -> list[Path]:
    return [file, *(Path(f"{file.resolve()}{ending}") for ending in _COMPANIONS)]


def make_private(path: Path) -> None:
    """If everyone may use it. What its owner shares only with a group is left so."""
    if sys.platform == "win32":  # where a user's data folder is private already
        return
    try:
        mode = path.stat().st_mode
        if mode & stat.S_IRWXO:
            path.chmod(mode & stat.S_IRWXU)
            _log.info("%s was open to every user of this computer, and is now private.", path)
    except FileNotFoundError:
        pass
    except OSError as fault:
        _log.warning("%s is open to every user, and stays so: %s.", path, fault.strerror)


def configure(engine: sa.Engine) -> None:
    """None of this changes the file."""

    @sa.event.listens_for(engine, "connect")
    def set_up(connection: sqlite3.Connection, _: object) -> None:
        connection.isolation_level = None  # the driver would leave migrations outside transactions
        for setting in _SETTINGS:
            connection.execute(f"PRAGMA {setting}")

    @sa.event.listens_for(engine, "begin")
    def begin(connection: sa.Connection) -> None:
        # One that read first would fail at once, and not wait, if another process was writing.
        is_writing = connection.get_execution_options().get("is_writing")
        connection.exec_driver_sql("BEGIN IMMEDIATE" if is_writing else "BEGIN")


def use_write_ahead_log(engine: sa.Engine) -> None:
    """This does change the file, so it waits until the file is known to be ours."""

    @sa.event.listens_for(engine, "connect")
    def set_up(connection: sqlite3.Connection, _: object) -> None:
        connection.execute("PRAGMA journal_mode = WAL")

    engine.dispose()  # so that every connection is a new one


@contextmanager
def without_flushing(engine: sa.Engine) -> Iterator[None]:
    """A commit meanwhile lets go of the write lock without waiting for the disk.

    A power cut may undo the latest such commits, until the next ordinary one.
    """

    def set_up(connection: sqlite3.Connection, _: object) -> None:
        if engine.dialect.name == "sqlite":
            connection.execute("PRAGMA synchronous = NORMAL")

    sa.event.listen(engine, "connect", set_up)
    engine.dispose()
    try:
        yield
    finally:
        sa.event.remove(engine, "connect", set_up)
        engine.dispose()


def follow_file(engine: sa.Engine, file: Path) -> None:
    """SQLite goes on writing to a file that has been deleted, and those moves would be lost."""

    def identity() -> int:
        try:
            return file.stat().st_ino
        except OSError:
            raise StorageError("The database failed: its file is missing. Try again.") from None

    @sa.event.listens_for(engine, "do_connect")
    def note_file(_: object, record: Any, *__: object) -> None:
        record.info["file"] = identity()

    @sa.event.listens_for(engine, "checkout")
    def check_file(_: object, record: Any, __: object) -> None:
        if record.info.get("file") != identity():
            raise sa.exc.InvalidatePoolError
