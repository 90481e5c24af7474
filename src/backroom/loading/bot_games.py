"""The games from which a rulebook's worked examples are taken."""

from collections.abc import Iterator
from contextlib import suppress

from backroom.bots import instant_bots
from backroom.core.errors import RulesFault
from backroom.core.events import Event
from backroom.core.game import Game
from backroom.core.generator import seeded
from backroom.core.position import Position
from backroom.core.state import ask_bot, bare_position
from backroom.core.threads import let_other_threads_run

_MOST_MOVES = 250
"""A designer's version may be one that never ends."""


def bot_game(game: Game, seed: int) -> Iterator[tuple[list[Event], Position]]:
    """A fault in the rules only cuts it short, since the rulebook must still open."""
    bot = next(iter(instant_bots(game.definition).values()))(seeded(seed, "example"))
    with suppress(RulesFault):
        state = game.new(seed)
        yield state.history()[0].events, bare_position(state)
        while not state.is_over and state.moves_made < _MOST_MOVES:
            let_other_threads_run()
            seat = state.to_act()[0]
            yield state.apply(seat, ask_bot(state, bot, seat).id).events, bare_position(state)
