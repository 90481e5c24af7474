"""Refusals that belong to the table, each with its HTTP status."""

from http import HTTPStatus

from backroom.core.errors import BackroomError


class TableError(BackroomError):
    status = HTTPStatus.BAD_REQUEST


class NotFound(TableError):
    status = HTTPStatus.NOT_FOUND


class NotSeated(TableError):
    """No token, or one that is not for this table."""

    status = HTTPStatus.UNAUTHORIZED


class Conflict(TableError):
    """The request would have been fine at another moment."""

    status = HTTPStatus.CONFLICT


class StorageError(TableError):
    status = HTTPStatus.SERVICE_UNAVAILABLE
