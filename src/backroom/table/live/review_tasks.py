"""The parts of a review, each of which a reader works out from the stored game."""

from collections.abc import Callable
from typing import NamedTuple, cast

from backroom.bots.review import Reviewer
from backroom.core.data import JsonObject
from backroom.core.generator import seeded
from backroom.core.history import RESIGN, Entry, standing_entries
from backroom.core.record import Record
from backroom.core.replay import replay_steps
from backroom.core.state import State, bare_position
from backroom.table.live.timeline import Timeline
from backroom.table.replies import ChartPoint, CostlyDecision, Resignation
from backroom.table.storage.store import Store
from backroom.table.workers.learning import policy_at_hand
from backroom.table.workers.pool import Result

Judgement = Callable[[Timeline, int, float], Result]
"""It takes a move's number, and the seconds that it may think."""


class PastMove(NamedTuple):
    """A move of a finished game that was not taken back."""

    number: int
    seat: int
    is_a_choice: bool


class PastGame(NamedTuple):
    """`landmarks` are the moves on either side of each resignation, and the last move."""

    players: int
    moves: list[PastMove]
    resignations: list[Resignation]
    landmarks: list[int]


def go_through_table(store: Store, table_id: str) -> PastGame:
    table = store.load(table_id)
    return go_through(Record(table.setup.to_json(), table.entries(), table.outcome))


def judge_at_table(
    store: Store, table_id: str, judge: Judgement[Result], move: int, seconds: float
) -> Result:
    return judge(Timeline.of(store, store.load(table_id, 0)), move, seconds)


def go_through(record: Record) -> PastGame:
    standing = {entry.number: entry for entry in standing_entries(record.history)}
    resignations = [
        Resignation(move=entry.number, seat=entry.seat)
        for entry in record.history
        if entry.action == RESIGN
    ]
    landmarks = {move for each in resignations for move in (each["move"] - 1, each["move"])}
    landmarks.add(len(record.history) - 1)
    moves = []
    for state in replay_steps(record):
        entry = standing.get(state.moves_made + 1)
        if entry is not None and _is_a_move_in_the_game(entry, state):
            moves.append(PastMove(entry.number, entry.seat, _has_a_choice(state, entry.seat)))
    return PastGame(record.setup["players"], moves, resignations, sorted(landmarks))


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


def _reviewer(
    timeline: Timeline, after_move: int, purpose: str, seconds: float
) -> tuple[Reviewer, State]:
    game, state = timeline.game, timeline.state_after(after_move)
    policy, generator = policy_at_hand(game), seeded(after_move, purpose)
    policy.points_in_a_win = 0.0  # a review is of the chances of winning, even in a game for score
    return Reviewer(policy, game.players, state.resigned(), generator, seconds), state


def chances_after(timeline: Timeline, move: int, seconds: float) -> ChartPoint:
    reviewer, state = _reviewer(timeline, move, "chances", seconds)
    chances = reviewer.chances(bare_position(state), state.outcome())
    return cast(ChartPoint, {"move": move, **chances})


def glance_at(timeline: Timeline, move: int, seconds: float) -> JsonObject:
    reviewer, state = _reviewer(timeline, move - 1, "glance", seconds)
    [entry] = timeline.entries(move - 1, move)
    return reviewer.glance(bare_position(state), entry.seat, entry.action, entry.value)


def examine(timeline: Timeline, move: int, seconds: float) -> CostlyDecision | None:
    reviewer, state = _reviewer(timeline, move - 1, "examine", seconds)
    [entry] = timeline.entries(move - 1, move)
    found = reviewer.examine(bare_position(state), entry.seat, entry.action, entry.value)
    where = {"move": move, "seat": entry.seat}
    return None if found is None else cast(CostlyDecision, where | found)
