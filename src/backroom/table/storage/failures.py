"""Turns a database driver's errors into sentences, which hold no statement and no stored value."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

import sqlalchemy as sa

from backroom.table.errors import DamagedFile, StorageError

FILE_IS_DAMAGED = "The database failed: its file is damaged. The server's host must mend it."
_SQLITE_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB")
_POSTGRESQL_DAMAGE = ("XX001", "XX002")
_NOT_UTF8 = "Could not decode to UTF-8"
"""How Python's driver begins, before it quotes the text."""


@contextmanager
def translating_failures() -> Iterator[None]:
    try:
        yield
    except (sa.exc.SQLAlchemyError, sqlite3.Error) as fault:
        if _is_damage(getattr(fault, "orig", fault)):
            raise DamagedFile(FILE_IS_DAMAGED) from None
        raise StorageError(f"The database failed: {cause_of(fault)}. Try again.") from None


def cause_of(fault: Exception) -> str:
    """The driver's own first line."""
    cause = getattr(fault, "orig", None) or getattr(fault, "strerror", None) or fault
    if str(cause).startswith(_NOT_UTF8):
        return "some of its text is damaged"
    return (str(cause).splitlines() or [type(cause).__name__])[0].rstrip(".")


def _is_damage(cause: object) -> bool:
    return (
        str(getattr(cause, "sqlite_errorname", "")).startswith(_SQLITE_DAMAGE)
        or getattr(cause, "sqlstate", None) in _POSTGRESQL_DAMAGE
        or str(cause).startswith(_NOT_UTF8)
    )
