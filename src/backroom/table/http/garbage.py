"""Keeps Python's garbage collector from stopping every table.

Left alone, it lets young objects gather and then walks them all, and every few minutes it walks
every object of every socket. That takes a second on a full server.
"""

import asyncio
import gc
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

_YOUNG_GENERATIONS = 1
_NEVER = 2**31 - 1
_SECONDS_BETWEEN_COLLECTIONS = 0.05
_COLLECTIONS_BETWEEN_WEIGHINGS = 200
_GROWTH_BEFORE_A_FULL_COLLECTION = 4
_GROWTH_BEFORE_ONE_WHEN_IDLE = 1.2
_WEIGHT_OF_AN_IDLE_SERVER = 1000
"""It takes about as much memory as so many sockets, with their tables."""


@asynccontextmanager
async def collecting_garbage(is_idle: Callable[[], bool]) -> AsyncIterator[None]:
    usual = gc.get_threshold()
    gc.freeze()  # modules never become garbage
    gc.set_threshold(usual[0], 0, _NEVER)
    collecting = asyncio.create_task(_collect(is_idle))
    try:
        yield
    finally:
        collecting.cancel()
        gc.set_threshold(*usual)


async def _collect(is_idle: Callable[[], bool]) -> None:
    """Young objects are walked a few at a time. Old ones only if the load cannot explain them."""
    leanest = _blocks_for_each_task()
    while True:
        for _ in range(_COLLECTIONS_BETWEEN_WEIGHINGS):
            await asyncio.sleep(_SECONDS_BETWEEN_COLLECTIONS)
            gc.collect(_YOUNG_GENERATIONS)
        weight = _blocks_for_each_task()
        growth = _GROWTH_BEFORE_ONE_WHEN_IDLE if is_idle() else _GROWTH_BEFORE_A_FULL_COLLECTION
        if weight > growth * leanest:
            gc.collect()
            leanest = _blocks_for_each_task()
        leanest = min(leanest, weight)


def _blocks_for_each_task() -> float:
    """Each socket has one task."""
    return sys.getallocatedblocks() / (len(asyncio.all_tasks()) + _WEIGHT_OF_AN_IDLE_SERVER)
