"""A cache that is bounded in bytes."""

from collections import OrderedDict
from collections.abc import Hashable
from typing import Generic, TypeVar

_Value = TypeVar("_Value")
_BYTES_PER_ENTRY = 500
"""About what a key and its place in the cache take."""


class SizedCache(Generic[_Value]):
    """What has gone unused for longest is dropped first."""

    def __init__(self, most_bytes: int) -> None:
        self._entries: OrderedDict[Hashable, tuple[_Value, int]] = OrderedDict()
        self._spare_bytes = most_bytes

    def get(self, key: Hashable) -> _Value | None:
        if key not in self._entries:
            return None
        self._entries.move_to_end(key)
        return self._entries[key][0]

    def put(self, key: Hashable, value: _Value, size: int) -> None:
        if key in self._entries:
            self._drop(key)
        self._entries[key] = value, size + _BYTES_PER_ENTRY
        self._spare_bytes -= size + _BYTES_PER_ENTRY
        while self._spare_bytes < 0:
            self._drop(next(iter(self._entries)))

    def _drop(self, key: Hashable) -> None:
        self._spare_bytes += self._entries.pop(key)[1]
