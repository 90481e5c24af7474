"""What a table's game is prepared from, and the games that have been prepared lately.

Packing content and preparing a game both grow with the cards, so they belong in a thread.
"""

import hashlib
import json
import threading
import zlib
from dataclasses import dataclass, field

from cachetools import LRUCache, cached

from backroom.core.content import Content
from backroom.core.data import JsonObject
from backroom.core.game import Game
from backroom.core.prepared import setup_without_content
from backroom.core.replay import game_of_record
from backroom.table.packing import as_line, unpack

_BYTES_OF_GAMES_KEPT = 64_000_000
_BYTES_OF_ANY_GAME = 500_000
_BYTES_IN_MEMORY_PER_BYTE_OF_CONTENT = 8


@dataclass(frozen=True)
class PackedContent:
    """A game's cards and other sheets. `id` is the hash of their JSON, and `size` its length."""

    id: str
    size: int
    data: bytes = field(compare=False, repr=False)

    @classmethod
    def of(cls, content: Content) -> "PackedContent":
        line = as_line(content)
        return cls(hashlib.sha256(line).hexdigest(), len(line), zlib.compress(line))


@dataclass(frozen=True)
class Setup:
    """`Game.setup()` in two parts: `rules` names the game, its version, players and options."""

    rules: JsonObject
    content: PackedContent

    @classmethod
    def of(cls, game: Game, content: PackedContent | None = None) -> "Setup":
        """Give the game's `content` if it has been packed already."""
        return cls(setup_without_content(game), content or PackedContent.of(game.content))

    @classmethod
    def from_json(cls, setup: JsonObject) -> "Setup":
        rules = {key: value for key, value in setup.items() if key != "content"}
        return cls(rules, PackedContent.of(setup["content"]))

    def __hash__(self) -> int:
        return hash((json.dumps(self.rules), self.content))

    @property
    def game_name(self) -> str:
        return str(self.rules["game"])

    def to_json(self) -> JsonObject:
        return self.rules | {"content": unpack(self.content.data)}


def game_for_setup(setup: Setup) -> Game:
    """Raises `RecordError` if this server lacks those rules."""
    return shared_game_and_setup(setup)[0]


def _bytes_in_memory(prepared: tuple[Game, Setup]) -> int:
    return _BYTES_OF_ANY_GAME + _BYTES_IN_MEMORY_PER_BYTE_OF_CONTENT * prepared[1].content.size


@cached(LRUCache(_BYTES_OF_GAMES_KEPT, _bytes_in_memory), lock=threading.Lock())
def shared_game_and_setup(setup: Setup) -> tuple[Game, Setup]:
    """One copy of each serves all the tables that are set up alike."""
    return game_of_record(setup.to_json()), setup
