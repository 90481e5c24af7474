"""Has `best` learn the versions that are being played, in a process that gives way to all others.

Until a version's lessons are ready, hard bots, hints and reviews use the game's schooling.
"""

import asyncio
import logging
import os

from cachetools import LRUCache

from backroom.bots import policy_for
from backroom.bots.learning.cache import known_lessons, lessons_for
from backroom.bots.learning.learned_policy import LearnedPolicy
from backroom.bots.learning.lessons import Lessons, changed_options, schooling
from backroom.core.game import Game
from backroom.core.hooks.policy import Policy
from backroom.table.errors import WorkerUnavailable
from backroom.table.setups import Setup, game_for_setup
from backroom.table.workers.pool import WorkerPool

_SECONDS_TO_LEARN = 600.0
"""Enough for a build that is not compiled, and a few versions that were asked for earlier."""
_SECONDS_TO_REST = 600.0
"""Before a version is tried again, after its worker was busy, too slow or lost."""
_MOST_WAITING = 4
_VERSIONS_REMEMBERED = 64
_VERSIONS_IN_MEMORY = 8
_LOWEST_PRIORITY = 19
_in_memory: LRUCache[Game, Lessons] = LRUCache(_VERSIONS_IN_MEMORY)
_log = logging.getLogger(__name__)


class Learning:
    """The server's end. The lessons reach other processes through the cache on disk."""

    def __init__(self) -> None:
        self._pool = WorkerPool(1, most_waiting=_MOST_WAITING, large_task_seconds=0)
        self._begun: LRUCache[int, asyncio.Task[None]] = LRUCache(_VERSIONS_REMEMBERED)

    def begin(self, setup: Setup) -> asyncio.Task[None]:
        """The task ends when the version has been learned, or could not be. It never fails."""
        key = hash(setup)
        if key not in self._begun:
            self._begun[key] = asyncio.create_task(self._learn(key, setup))
        return self._begun[key]

    async def _learn(self, key: int, setup: Setup) -> None:
        try:
            if not await self._pool.run(_SECONDS_TO_LEARN, _learn, setup):
                _log.warning(
                    "The bots cannot keep what they learn. Set BACKROOM_CACHE to a folder."
                )
        except WorkerUnavailable:
            asyncio.get_running_loop().call_later(_SECONDS_TO_REST, self._begun.pop, key, None)
        except Exception as fault:
            _log.warning("The bots could not learn a version. %r", fault)

    def close(self) -> None:
        self._pool.close()


def _learn(setup: Setup) -> bool:
    """Whether the lessons are now where other processes will find them."""
    if hasattr(os, "nice"):
        os.nice(_LOWEST_PRIORITY)
    game = game_for_setup(setup)
    lessons_for(game)
    return known_lessons(game) is not None


def lessons_at_hand(game: Game) -> Lessons:
    """In a worker or a reader."""
    if game not in _in_memory and (lessons := known_lessons(game)) is not None:
        _in_memory[game] = lessons
    policy = policy_for(game.definition)
    return _in_memory.get(game) or schooling(policy, game.players, changed_options(game))


def policy_at_hand(game: Game) -> Policy:
    """For advising people."""
    return LearnedPolicy(policy_for(game.definition), lessons_at_hand(game), is_tactful=True)
