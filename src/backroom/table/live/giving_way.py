"""Makes the serving of a crowd give way to moves.

A move is worked out in a thread, which gets the interpreter promptly only if the event loop rests.
"""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_SECONDS_OF_REST = 0.003
_changes_under_way: set[object] = set()


@contextmanager
def taking_precedence() -> Iterator[None]:
    _changes_under_way.add(change := object())
    try:
        yield
    finally:
        _changes_under_way.remove(change)


def _rest() -> float:
    return _SECONDS_OF_REST if _changes_under_way else 0


def call_after_giving_way(call: Callable[[], None]) -> None:
    asyncio.get_running_loop().call_later(_rest(), call)


async def give_way() -> None:
    await asyncio.sleep(_rest())
