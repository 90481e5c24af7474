"""Refusals that belong to the table, each with its HTTP status."""

from http import HTTPStatus

from backroom.core.errors import BackroomError

FAULT_IN_THE_RULES = "This game's rules have a fault. The server's log says where."


class TableError(BackroomError):
    """`limit` is the host's name for the limit that was reached, if one was."""

    status = HTTPStatus.BAD_REQUEST

    def __init__(self, message: str, limit: str | None = None) -> None:
        super().__init__(message)
        self.limit = limit


class NotFound(TableError):
    status = HTTPStatus.NOT_FOUND


class Deleted(NotFound):
    def __init__(self, table_id: str) -> None:
        super().__init__("This table has been deleted.")
        self.table_id = table_id

    def __reduce__(self) -> tuple[type["Deleted"], tuple[str]]:
        return Deleted, (self.table_id,)


class NotSeated(TableError):
    """No token, or one that is not for this table."""

    status = HTTPStatus.UNAUTHORIZED


class Forbidden(TableError):
    """The client is known, but is not allowed to do this."""

    status = HTTPStatus.FORBIDDEN


class Conflict(TableError):
    """The request would have been fine at another point in the game."""

    status = HTTPStatus.CONFLICT


class WriteConflict(Conflict):
    """Another process changed the table first."""


class OnlyAReplay(TableError):
    """The table can be read, but no longer played."""

    status = HTTPStatus.GONE


class Damaged(TableError):
    """Some of the table's stored data cannot be read."""

    status = HTTPStatus.LOCKED


class TooSlow(TableError):
    status = HTTPStatus.REQUEST_TIMEOUT


class TooLarge(TableError):
    status = HTTPStatus(413)  # its name differs between versions of Python


class Malformed(TableError):
    """The request does not have the shape that its route describes."""

    status = HTTPStatus(422)  # its name differs between versions of Python


class TooMany(TableError):
    status = HTTPStatus.TOO_MANY_REQUESTS


class WorkerUnavailable(TableError):
    """The worker processes gave no answer in time."""

    status = HTTPStatus.TOO_MANY_REQUESTS


class StorageError(TableError):
    status = HTTPStatus.SERVICE_UNAVAILABLE


class DamagedFile(StorageError):
    """The database itself cannot read some of what it holds."""
