"""Plays a record again through the rules, and stops at the first thing that differs."""

from collections.abc import Iterator

from backroom.core.chance import ReplayedChance
from backroom.core.definition import GameDefinition
from backroom.core.errors import BackroomError, RecordError
from backroom.core.game import game_from_setup
from backroom.core.history import Entry
from backroom.core.record import Record
from backroom.core.state import State


def replay_steps(record: Record, definition: GameDefinition | None = None) -> Iterator[State]:
    """Yield one state again and again: after the set-up, and after each move."""
    try:
        game = game_from_setup(record.setup, definition)
    except BackroomError as fault:
        first_fault = str(fault).splitlines()[0]
        raise RecordError(f"The record cannot be replayed. {first_fault}") from None
    results = [result for entry in record.history for result in entry.chance]
    chance = ReplayedChance(results, game.definition.streams)

    state: State | None = None
    for stored in record.history:
        try:
            if state is None:
                state = game.new(chance=chance)
                _compare(stored, state.history()[0])
            else:
                _compare(stored, state.apply(stored.seat, stored.action, stored.value))
        except BackroomError as fault:
            reason = str(fault).rstrip(".")
            raise RecordError(f"Move {stored.number} does not replay: {reason}.") from None
        yield state

    outcome = None if state is None else state.outcome()
    if record.outcome != (None if outcome is None else outcome.to_json()):
        raise RecordError("The recorded outcome is not the one that the moves lead to.")


def _compare(stored: Entry, replayed: Entry) -> None:
    """Events must agree in their facts. Their wording may improve from release to release."""
    if stored.to_json()["chance"] != replayed.to_json()["chance"]:
        raise RecordError("its dice and draws differ from those recorded")
    if _facts(stored) != _facts(replayed):
        raise RecordError("what happens differs from what was recorded")


def _facts(entry: Entry) -> list[object]:
    return [(event.kind, event.data, event.audience) for event in entry.events]
