"""Traces a game for a study, as bots play it or from its record."""

from collections.abc import Callable

from backroom.bots import policy_for
from backroom.bots.own_bots import BotFault
from backroom.bots.self_play import play_out
from backroom.core.chance import Chance
from backroom.core.data import JsonObject
from backroom.core.errors import RulesFault
from backroom.core.events import Event
from backroom.core.game import Game
from backroom.core.history import Entry, standing_entries
from backroom.core.hooks.study import Choice, Trace
from backroom.core.outcome import Outcome
from backroom.core.position import Position
from backroom.core.record import read_record
from backroom.core.replay import game_of_record, replay_steps
from backroom.core.state import bare_position
from backroom.lab.job import Job, study_for
from backroom.runtime.files import keep_record

BeforeMove = Callable[[Position, int, int], None]
"""A callback that takes the position, the seat and the move about to be made."""


class _Tracer:
    def __init__(self, game: Game) -> None:
        self._players = game.players
        self._study = study_for(game.definition)
        self._policy = policy_for(game.definition)
        self._has_stages = self._policy.win_model is not None
        self._stage = -1
        self._first: Position | None = None
        self._choices: list[Choice] = []
        self._standings: list[list[float]] = []

    def before_move(self, world: Position, seat: int, move: int) -> None:
        self.note_standing(world)
        names = {each: self._study.name_move(world, seat, each) for each in world.moves(seat)}
        offered = frozenset(names.values())
        if self._first is None and any(offered):
            self._first = world.clone(Chance())
        if len(offered) > 1:
            self._choices.append(Choice(seat, names[move], offered - {""}))

    def note_standing(self, world: Position) -> None:
        stage = self._policy.stage(world)
        if stage != self._stage or not self._has_stages:
            self._stage = stage
            self._standings.append(self._study.standing(world))

    def trace(self, last: Position, end: Outcome | None, events: list[Event], moves: int) -> Trace:
        assert end is not None
        first = self._first or last
        return Trace(self._players, end, moves, first, last, events, self._choices, self._standings)


def trace_game(
    job: Job,
    number: int,
    *,
    detailed: bool,
    has_events: bool = True,
    on_move: BeforeMove | None = None,
) -> Trace:
    """The game that `job.play` plays. Only a `detailed` trace has choices and standings."""
    tracer, world = _Tracer(job.game), job.new_position(number)
    events: list[Event] = []
    moves: list[int] = []

    def before_move(seat: int, move: int) -> None:
        if detailed:
            tracer.before_move(world, seat, move)
        if on_move is not None:
            on_move(world, seat, move)
        moves.append(move)

    world.events = events if has_events else None
    world.begin()
    try:
        is_watched = detailed or on_move is not None or job.has_own_bots
        decisions, _ = play_out(world, job.make_bots(number), before_move if is_watched else None)
    except RulesFault as fault:
        raise job.with_record(fault, number) from None
    except BotFault as fault:
        record = keep_record(job.record_of(number, moves))
        raise BotFault(f"{fault} The game so far is in {record}") from None
    return tracer.trace(world, world.outcome(), events, decisions)


def trace_record(stored: JsonObject) -> Trace:
    """Trace a finished game. A free input that matches no offered move is not a choice."""
    record = read_record(stored)
    tracer = _Tracer(game_of_record(record.setup))
    standing = {entry.number: entry for entry in standing_entries(record.history)}
    decisions = 0
    for state in replay_steps(record):
        entry = standing.get(state.moves_made + 1)
        if entry is None or entry.seat not in state.to_act():
            continue
        world = bare_position(state)
        tracer.note_standing(world)
        move = _move_of(world, entry)
        if move is not None:
            tracer.before_move(world, entry.seat, move)
        answers = [free.id for free in world.inputs(entry.seat) if not free.side]
        decisions += move is not None or entry.action in answers
    events = [event for entry in standing.values() for event in entry.events]
    return tracer.trace(bare_position(state), state.outcome(), events, decisions)


def _move_of(world: Position, entry: Entry) -> int | None:
    for move in world.moves(entry.seat):
        action = world.describe(entry.seat, move)
        if action.id == entry.action or (action.fills, action.value) == (entry.action, entry.value):
            return move
    return None
