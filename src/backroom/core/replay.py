"""Plays a record again through the rules, and stops at the first thing that differs."""

from collections.abc import Iterator

from backroom.core.chance import Chance, ReplayedChance
from backroom.core.data import JsonObject
from backroom.core.definition import GameDefinition
from backroom.core.errors import BackroomError, RecordError
from backroom.core.game import Game, game_from_setup
from backroom.core.history import Entry
from backroom.core.record import Record
from backroom.core.state import State


def replay_steps(record: Record, definition: GameDefinition | None = None) -> Iterator[State]:
    """Yield one state again and again: after the set-up, and after each move."""
    game = game_of_record(record.setup, definition)
    results = [result for entry in record.history for result in entry.chance]
    chance = ReplayedChance(results, game.definition.streams)

    state: State | None = None
    for stored in record.history:
        state = _replay_entry(game, state, stored, chance)
        yield state

    outcome = None if state is None else state.outcome()
    if record.outcome != (None if outcome is None else outcome.to_json()):
        raise RecordError("The recorded outcome is not the one that the moves lead to.")


def game_of_record(setup: JsonObject, definition: GameDefinition | None = None) -> Game:
    try:
        return game_from_setup(setup, definition)
    except BackroomError as fault:
        first_fault = str(fault).splitlines()[0]
        raise RecordError(f"The record cannot be replayed. {first_fault}") from None


def play_again(game: Game, state: State | None, stored: Entry) -> State:
    """The state after one more stored move, with no history. Before the set-up, it is None."""
    chance = ReplayedChance(stored.chance, game.definition.streams)
    if state is None:
        return game.restore(_replay_entry(game, None, stored, chance).save())
    return _replay_entry(game, state.fork(chance), stored, chance)


def _replay_entry(game: Game, state: State | None, stored: Entry, chance: Chance) -> State:
    try:
        if state is None:
            state = game.new(chance=chance)
            _compare(stored, state.history()[0])
        else:
            _compare(stored, state.apply(stored.seat, stored.action, stored.value))
    except BackroomError as fault:
        reason = str(fault).rstrip(".")
        cause = " The rules may have been edited since." if game.definition.has_pieces else ""
        raise RecordError(f"Move {stored.number} does not replay: {reason}.{cause}") from None
    return state


def _compare(stored: Entry, replayed: Entry) -> None:
    """Events must agree in their facts. Their wording may improve from release to release."""
    if stored.to_json()["chance"] != replayed.to_json()["chance"]:
        raise RecordError("its dice and draws differ from those recorded")
    if _facts(stored) != _facts(replayed):
        raise RecordError("what happens differs from what was recorded")


def _facts(entry: Entry) -> list[object]:
    return [(event.kind, event.data, event.audience) for event in entry.events]
