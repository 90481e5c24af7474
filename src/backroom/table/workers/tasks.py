"""What worker processes run for bots and hints."""

import secrets
import time
from typing import NamedTuple, cast

from backroom.bots import bot_for, is_learner
from backroom.bots.hints import hint
from backroom.bots.own_bots import any_bot
from backroom.core.data import JsonObject
from backroom.core.generator import Generator, seeded
from backroom.core.state import State, ask_bot, bare_position, seat_handle
from backroom.table.replies import Hint
from backroom.table.setups import Setup, game_for_setup
from backroom.table.workers.learning import lessons_at_hand, policy_at_hand

_SEED_BITS = 128


class SavedState(NamedTuple):
    setup: Setup
    state: JsonObject


def secret_generator() -> Generator:
    return seeded(secrets.randbits(_SEED_BITS), "bot")


def as_known_to(seat: int, setup: Setup, state: State) -> SavedState:
    """The state with all that the seat cannot know reshuffled, so that no worker sees a secret."""
    world = state.resample(seat, secrets.randbits(_SEED_BITS))
    return SavedState(setup, world.save())


def choose_action(saved: SavedState, seat: int, bot: str, deadline: float) -> str:
    game = game_for_setup(saved.setup)
    lessons = lessons_at_hand(game) if is_learner(bot) else None
    make_bot = bot_for(game, bot, lessons, deadline - time.time())
    return ask_bot(game.restore(saved.state), make_bot(secret_generator()), seat).id


def ask_own_bot(saved: SavedState, seat: int, path: str) -> str:
    game = game_for_setup(saved.setup)
    return ask_bot(game.restore(saved.state), any_bot(game, path)(secret_generator()), seat).id


def make_hint(saved: SavedState, seat: int, seconds: float) -> Hint:
    game = game_for_setup(saved.setup)
    state = game.restore(saved.state)
    position, handle = bare_position(state), seat_handle(state, seat)
    policy = policy_at_hand(game)
    return cast(Hint, hint(position, handle, policy, secret_generator(), seconds))
