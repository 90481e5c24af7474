"""How much one client may ask of the server. Each limit is far above what real play needs."""

import time
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, fields

from backroom.core.errors import SetupError, quote, unknown
from backroom.core.options import whole_number
from backroom.press.size import MOST_PIECES, TOO_MANY_PIECES
from backroom.table.errors import TableError, TooLarge, TooMany, TooSlow
from backroom.table.live.length import USUAL_RECORD_BYTES

_MINUTE = 60
_HOUR = 3600
_CLIENTS_BEFORE_TIDYING = 10_000
_SIZES = (("MB", 1_000_000), ("kB", 1000), ("bytes", 1))
_WAIT = " Wait a little, and try again."
_REFUSALS: dict[str, tuple[type[TableError], str]] = {
    "body_bytes": (TooLarge, "That is too much to send at once. The most is {}."),
    "record_bytes": (TooLarge, "That record is too large. The most is {}."),
    "sheet_bytes": (TooLarge, "That file or version is too large. The most is {}."),
    "all_pictures_bytes": (TooLarge, "This server has no room for more pictures. It keeps {}."),
    "kit_pieces": (TooLarge, TOO_MANY_PIECES),
    "chat_characters": (TooLarge, "That message is too long. The most is {} characters."),
    "requests_per_minute": (TooMany, "This device is asking too much of the server." + _WAIT),
    "chat_lines_per_minute": (TooMany, "You are sending too quickly." + _WAIT),
    "hints_per_minute": (TooMany, "You are asking for hints too quickly." + _WAIT),
    "socket_messages_per_minute": (TooMany, "This page is sending too many messages." + _WAIT),
    "tables_per_hour": (TooMany, "You have opened too many tables this hour." + _WAIT),
    "records_per_hour": (TooMany, "You have opened too many records this hour." + _WAIT),
    "sockets": (TooMany, "Too many tables are open at once. Close some, and try again."),
    "patience_seconds": (TooSlow, "That took too long to arrive. Check your connection."),
}


@dataclass(frozen=True)
class Limits:
    body_bytes: int = 256_000
    record_bytes: int = USUAL_RECORD_BYTES
    sheet_bytes: int = 20_000_000
    all_pictures_bytes: int = 500_000_000
    nesting: int = 32
    kit_pieces: int = MOST_PIECES
    chat_characters: int = 1000
    requests_per_minute: int = 6000
    chat_lines_per_minute: int = 60
    hints_per_minute: int = 30
    socket_messages_per_minute: int = 120
    tables_per_hour: int = 1000
    records_per_hour: int = 120
    sockets: int = 2000
    patience_seconds: int = 30
    unread_seconds: int = 60
    idle_seconds: int = 300

    def refusal(self, name: str) -> TableError:
        """For a request that goes over the limit `name`."""
        kind, sentence = _REFUSALS[name]
        most = getattr(self, name)
        amount = _size_in_words(most) if name.endswith("_bytes") else f"{most:,}"
        return kind(sentence.format(amount), name)


def _size_in_words(size: int) -> str:
    unit, length = next((unit, length) for unit, length in _SIZES if size >= length)
    return f"{size / length:g} {unit}"


def read_limits(given: Mapping[str, str]) -> Limits:
    names = [each.name for each in fields(Limits)]
    values = {}
    for name, text in given.items():
        if name not in names:
            raise SetupError(unknown("limit", name, names))
        value = whole_number(text)
        if value is None or value < 1:
            raise SetupError(f"The limit {name} must be a whole number above 0, not {quote(text)}.")
        values[name] = value
    return Limits(**values)


class RateLimit:
    """A token bucket for each client: a whole period's worth at once, refilled evenly."""

    def __init__(self, limits: Limits, name: str, seconds: int) -> None:
        self._seconds = seconds
        self._cost = seconds / getattr(limits, name)
        self._limits = limits
        self._name = name
        self._full_again_at: dict[Hashable, float] = {}
        self._tidy_at = _CLIENTS_BEFORE_TIDYING

    def spend(self, client: Hashable) -> None:
        now = time.monotonic()
        owed = max(self._full_again_at.get(client, now) - now, 0.0) + self._cost
        if owed > self._seconds:
            raise self._limits.refusal(self._name)
        self._full_again_at[client] = now + owed
        if len(self._full_again_at) > self._tidy_at:
            self._full_again_at = {key: at for key, at in self._full_again_at.items() if at > now}
            self._tidy_at = len(self._full_again_at) + _CLIENTS_BEFORE_TIDYING


class RateLimits:
    """Every process keeps its own counts."""

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.requests = RateLimit(limits, "requests_per_minute", _MINUTE)
        self.chat = RateLimit(limits, "chat_lines_per_minute", _MINUTE)
        self.hints = RateLimit(limits, "hints_per_minute", _MINUTE)
        self.socket_messages = RateLimit(limits, "socket_messages_per_minute", _MINUTE)
        self.tables = RateLimit(limits, "tables_per_hour", _HOUR)
        self.records = RateLimit(limits, "records_per_hour", _HOUR)
