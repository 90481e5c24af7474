"""What worker processes run for bots, hints and reviews. Arguments and results are plain data."""

import json
import secrets
import time
from functools import lru_cache
from typing import Any, NamedTuple, cast

from backroom.bots import find_bot, policy_for
from backroom.bots.hints import hint
from backroom.bots.own_bots import any_bot
from backroom.bots.review import Reviewer
from backroom.core.data import JsonObject
from backroom.core.game import Game
from backroom.core.generator import Generator, seeded
from backroom.core.history import RESIGN, Entry, standing_entries
from backroom.core.record import read_record
from backroom.core.replay import game_of_record, replay_steps
from backroom.core.state import State, ask_bot, bare_position, seat_handle
from backroom.table.replies import ChartPoint, CostlyDecision, GameRecord, Hint, Resignation

_GAMES_KEPT = 8
_SEED_BITS = 128


class SavedState(NamedTuple):
    """A game's set-up as JSON text, and a saved state."""

    setup: str
    state: JsonObject


class PastMove(NamedTuple):
    """A move of a finished game that was not taken back, and the state before it."""

    before: SavedState
    number: int
    seat: int
    action: str
    value: Any
    is_a_choice: bool


class PastGame(NamedTuple):
    """`landmarks` are the states on either side of each resignation, and the last state."""

    moves: list[PastMove]
    resignations: list[Resignation]
    landmarks: list[SavedState]


def secret_generator() -> Generator:
    return seeded(secrets.randbits(_SEED_BITS), "bot")


def as_known_to(seat: int, game: Game, state: State) -> SavedState:
    """The state with all that the seat cannot know reshuffled, so that no worker sees a secret."""
    world = state.resample(seat, secrets.randbits(_SEED_BITS))
    return SavedState(json.dumps(game.setup()), world.save())


@lru_cache(_GAMES_KEPT)
def _game(setup: str) -> Game:
    return game_of_record(json.loads(setup))


def choose_action(saved: SavedState, seat: int, bot: str, deadline: float) -> str:
    game = _game(saved.setup)
    make_bot = find_bot(game.definition, bot, deadline - time.time())
    return ask_bot(game.restore(saved.state), make_bot(secret_generator()), seat).id


def ask_own_bot(saved: SavedState, seat: int, path: str) -> str:
    game = _game(saved.setup)
    return ask_bot(game.restore(saved.state), any_bot(game, path)(secret_generator()), seat).id


def make_hint(saved: SavedState, seat: int, seconds: float) -> Hint:
    game = _game(saved.setup)
    state = game.restore(saved.state)
    position, handle = bare_position(state), seat_handle(state, seat)
    policy = policy_for(game.definition)
    return cast(Hint, hint(position, handle, policy, secret_generator(), seconds))


def go_through(stored_record: GameRecord) -> PastGame:
    record = read_record(stored_record)
    setup = json.dumps(record.setup)
    standing = {entry.number: entry for entry in standing_entries(record.history)}
    resignations = [
        Resignation(move=entry.number, seat=entry.seat)
        for entry in record.history
        if entry.action == RESIGN
    ]
    marked = {move for each in resignations for move in (each["move"] - 1, each["move"])}
    marked.add(len(record.history) - 1)
    past = PastGame([], resignations, [])
    for state in replay_steps(record):
        if state.moves_made in marked:
            past.landmarks.append(SavedState(setup, state.save()))
        entry = standing.get(state.moves_made + 1)
        if entry is not None and _is_a_move_in_the_game(entry, state):
            before, is_a_choice = SavedState(setup, state.save()), _has_a_choice(state, entry.seat)
            past.moves.append(
                PastMove(before, entry.number, entry.seat, entry.action, entry.value, is_a_choice)
            )
    return past


def _is_a_move_in_the_game(entry: Entry, state: State) -> bool:
    """A side input is not, and nor is the answer to a question that is for people to settle."""
    position = bare_position(state)
    if entry.seat not in state.to_act() or position.courteous_move(entry.seat) is not None:
        return False
    inputs = [free for free in position.inputs(entry.seat) if not free.side]
    answers = [free.id for free in inputs] + [action.id for action in state.actions(entry.seat)]
    return entry.action in answers


def _has_a_choice(state: State, seat: int) -> bool:
    """A bot's moves in a resigned seat are nobody's choices."""
    return seat not in state.resigned() and len(state.actions(seat)) > 1


def _reviewer(saved: SavedState, purpose: str, seconds: float) -> tuple[Reviewer, State]:
    game = _game(saved.setup)
    state = game.restore(saved.state)
    policy, generator = policy_for(game.definition), seeded(state.moves_made, purpose)
    return Reviewer(policy, game.players, state.resigned(), generator, seconds), state


def judge_chances(saved: SavedState, seconds: float) -> ChartPoint:
    reviewer, state = _reviewer(saved, "chances", seconds)
    chances = reviewer.chances(bare_position(state), state.outcome())
    return cast(ChartPoint, {"move": state.moves_made, **chances})


def glance_at(move: PastMove, seconds: float) -> JsonObject:
    reviewer, state = _reviewer(move.before, "glance", seconds)
    return reviewer.glance(bare_position(state), move.seat, move.action, move.value)


def examine(move: PastMove, seconds: float) -> CostlyDecision | None:
    reviewer, state = _reviewer(move.before, "examine", seconds)
    found = reviewer.examine(bare_position(state), move.seat, move.action, move.value)
    where = {"move": move.number, "seat": move.seat}
    return None if found is None else cast(CostlyDecision, where | found)
