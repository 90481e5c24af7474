"""A cache of written JSON that is bounded in bytes."""

from collections.abc import Callable, Hashable
from typing import TypeVar

from cachetools import LRUCache

_Value = TypeVar("_Value")
_BYTES_PER_ENTRY = 500
"""About what a key and its place in the cache take."""


class SizedCache(LRUCache[Hashable, _Value]):
    def __init__(self, most_bytes: int, size_of: Callable[[_Value], int]) -> None:
        super().__init__(most_bytes, lambda value: size_of(value) + _BYTES_PER_ENTRY)

    def put(self, key: Hashable, value: _Value) -> None:
        """One that is larger than the whole cache is not kept."""
        if self.getsizeof(value) <= self.maxsize:
            self[key] = value
