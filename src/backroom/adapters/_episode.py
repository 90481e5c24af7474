"""One game in which seats take turns and actions are numbers: what both adapters are made of."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from backroom.bots.playouts import shares_of
from backroom.core.chance import restore_chance, seeded_chance
from backroom.core.data import NOBODY, JsonObject
from backroom.core.errors import IllegalAction, SetupError, quote
from backroom.core.events import Event
from backroom.core.game import Game
from backroom.core.hooks.encoding import Encoding, Features
from backroom.core.options import whole_number
from backroom.core.position import Position

DEFAULT_MAX_MOVES = 10_000


class NumberedGame:
    """It never changes, so its episodes share it."""

    def __init__(self, game: Game, max_moves: object) -> None:
        limit = whole_number(max_moves)
        if limit is None or limit < 1:
            raise SetupError(f"max_moves must be a whole number from 1 up, not {quote(max_moves)}.")
        self.game = game
        self.max_moves = limit
        encode = game.definition.encoding
        self.encoding = Encoding() if encode is None else encode(self.new_position(0))

    def __reduce__(self) -> tuple[Any, ...]:
        return NumberedGame, (self.game, self.max_moves)

    def __deepcopy__(self, memo: object) -> "NumberedGame":
        return self

    def new_position(self, seed: int) -> Position:
        """It has not begun, and has the dice of `game.new(seed)`."""
        return self.game.ruleset.position(seeded_chance(seed, self.game.definition.streams))

    def begin(self, seed: int) -> tuple["Episode", list[Event]]:
        position = self.new_position(seed)
        events: list[Event] = []
        position.events = events
        position.begin()
        position.events = None
        return Episode(self, position, 0), events

    @cached_property
    def feature_names(self) -> list[str]:
        episode, _ = self.begin(0)
        return [
            name if size == 1 else f"{name} [{place}]"
            for name, size in episode.features(0).sizes
            for place in range(size)
        ]


class Episode:
    """Where several seats have a decision, the lowest goes first, and its choice stays sealed."""

    def __init__(self, numbered: NumberedGame, position: Position, moves_made: int) -> None:
        self.numbered = numbered
        self.position = position
        self.moves_made = moves_made
        self._legal: dict[int, int] | None = None

    def seat(self) -> int:
        """Who is to act, or `NOBODY` once it is over or cut off."""
        return NOBODY if self.moves_made >= self.numbered.max_moves else self.position.next_seat()

    def is_finished(self) -> bool:
        outcome = self.position.outcome()
        return outcome is not None and outcome.finished

    def returns(self) -> list[float]:
        """Each seat's share of the win."""
        outcome, players = self.position.outcome(), self.numbered.game.players
        return [0.0] * players if outcome is None else shares_of(outcome, players)

    def legal(self) -> dict[int, int]:
        """The game's own moves, by action number."""
        if self._legal is None:
            seat = self.seat()
            encoding = self.numbered.encoding
            self._legal = {} if seat == NOBODY else encoding.legal_moves(self.position, seat)
        return self._legal

    def play(self, action: object) -> list[Event]:
        number = whole_number(action)
        if number is None or number not in self.legal():
            raise IllegalAction(
                f"Action {quote(action)} is not open now. These are: {sorted(self.legal())}."
            )
        events: list[Event] = []
        self.position.events = events
        self.position.play(self.seat(), self.legal()[number])
        self._make_courteous_moves()
        self.position.events = None
        self.moves_made += 1
        self._legal = None
        return events

    def _make_courteous_moves(self) -> None:
        """An agent is spared the questions that are meant for people, as any bot is."""
        position = self.position
        while (seat := position.next_seat()) != NOBODY:
            move = position.courteous_move(seat)
            if move is None:
                return
            position.play(seat, move)

    def features(self, seat: int) -> Features:
        features = Features()
        self.numbered.encoding.observe(self.position.view(seat), features)
        return features

    def observation(self, seat: int) -> NDArray[np.float32]:
        return np.array(self.features(seat).values, dtype=np.float32)

    def clone(self) -> "Episode":
        twin = self.position.clone(self.position.chance.clone())
        return Episode(self.numbered, twin, self.moves_made)

    def save(self) -> JsonObject:
        return {
            "moves_made": self.moves_made,
            "chance": self.position.chance.save(),
            "position": self.position.save(),
        }

    def __reduce__(self) -> tuple[Any, ...]:
        return restore_episode, (self.numbered, self.save())


def restore_episode(numbered: NumberedGame, saved: JsonObject) -> Episode:
    position = numbered.game.ruleset.position(restore_chance(saved["chance"]))
    position.load(saved["position"])
    return Episode(numbered, position, saved["moves_made"])
