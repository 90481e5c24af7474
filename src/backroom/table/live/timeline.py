"""The state after any move of a stored game, by playing its moves again. It is for a reader."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from functools import partial

from cachetools import LRUCache

from backroom.core.chance import SystemChance
from backroom.core.game import Game
from backroom.core.history import Entry
from backroom.core.replay import play_again
from backroom.core.state import State
from backroom.table.errors import Conflict, NotFound
from backroom.table.packing import pack, unpack
from backroom.table.setups import game_for_setup
from backroom.table.storage.store import Store
from backroom.table.storage.stored import StoredTable, as_entries

_SHORTEST_STRIDE = 20
_MOST_CHECKPOINTS = 100
"""For one game. A longer one has them further apart."""
_BYTES_KEPT = 16_000_000
_checkpoints: LRUCache[Hashable, bytes] = LRUCache(_BYTES_KEPT, len)


@dataclass(frozen=True)
class Timeline:
    """It keeps packed states along the way, so that the next step does not start from the set-up.

    They are shared by timelines with the same `key`, which must change if the history does.
    """

    game: Game
    key: Hashable
    moves: int
    entries: Callable[[int, int], list[Entry]]
    """The moves later than the first number, up to the second."""

    @classmethod
    def of(cls, store: Store, table: StoredTable) -> "Timeline":
        key = (table.id, table.version.edition)
        return cls(game_for_setup(table.setup), key, table.moves, partial(_entries, store, table))

    def state_after(self, move: int) -> State:
        """A state with no history, that goes on with the operating system's dice."""
        if not 0 <= move <= self.moves:
            raise NotFound(f"There is no move {move}. Moves count from 0 to {self.moves}.")
        stride = _SHORTEST_STRIDE * (1 + self.moves // (_SHORTEST_STRIDE * _MOST_CHECKPOINTS))
        state = self._checkpoint_before(move)
        for entry in self.entries(-1 if state is None else state.moves_made, move):
            state = play_again(self.game, state, entry)
            if entry.number % stride == 0:
                _checkpoints[self.key, entry.number] = pack(state.save())
        assert state is not None
        return state.fork(SystemChance())

    def _checkpoint_before(self, move: int) -> State | None:
        for earlier in reversed(range(0, move + 1, _SHORTEST_STRIDE)):
            if packed := _checkpoints.get((self.key, earlier)):
                return self.game.restore(unpack(packed))
        return None


def _entries(store: Store, table: StoredTable, after: int, last: int) -> list[Entry]:
    """How a game's last move is told depends on whether anyone resigned, at any point."""
    is_the_end = last == table.moves and table.outcome is not None
    first = 0 if is_the_end and table.is_upload else after + 1  # an upload has no state to say so
    stored = store.read_entries(table.id, first - 1, last)
    now = store.versions([table.id]).get(table.id)
    if now is None or now.edition != table.version.edition:
        raise Conflict("That game has just changed. Try again.")
    if is_the_end:
        return replace(table, history=stored).entries()[after + 1 - first :]
    return as_entries(stored, first, len(table.seats))
