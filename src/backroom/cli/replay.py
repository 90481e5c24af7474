"""`backroom replay`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from backroom.cli.flags import AsJson
from backroom.core.errors import RecordError, SetupError
from backroom.core.record import Record, read_record
from backroom.core.replay import replay_steps


def replay(
    file: Annotated[Path, typer.Argument(help="A record, from a table or from `sim --record`.")],
    seat: Annotated[
        int | None, typer.Option(metavar="N", help="Show only what this seat was told.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Print a recorded game, and check it against the rules move by move.

    The story is printed whole even if the check then fails.
    """
    record = _read(file)
    players = record.setup["players"]
    if seat is not None and not 0 <= seat < players:
        raise SetupError(f"There is no seat {seat}. Seats count from 0 to {players - 1}.")
    names = [f"Seat {number}" for number in range(players)]
    story = [
        (entry.number, event.sentence(names))
        for entry in record.history
        for event in (entry.events if seat is None else entry.events_for(seat))
    ]
    moves = len(record.history) - 1
    fault = _first_mismatch(record)
    if as_json:
        summary = {"game": record.setup["game"], "moves": moves, "outcome": record.outcome}
        summary["log"] = [sentence for _, sentence in story]
        print(json.dumps({**summary, "error": None if fault is None else str(fault)}))
    else:
        for number, sentence in story:
            print(f"{number:>4}  {_printable(sentence)}")
    if fault is not None:
        raise fault
    if not as_json:
        print(f"All {moves} moves replay exactly.")


def _first_mismatch(record: Record) -> RecordError | None:
    try:
        for _ in replay_steps(record):
            pass
    except RecordError as fault:
        return fault
    return None


def _read(file: Path) -> Record:
    try:
        stored = json.loads(file.read_bytes())
    except OSError as fault:
        raise RecordError(f"Cannot read {file}: {fault.strerror}.") from None
    except (ValueError, RecursionError):
        raise RecordError(f"{file} is damaged or is not a record: it is not whole JSON.") from None
    return read_record(stored)


def _printable(text: str) -> str:
    """A record's words must not steer the terminal."""
    return "".join(character if character.isprintable() else " " for character in text)
