"""Turns an uploaded record into a table that has only its replay."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from backroom.core.errors import RecordError
from backroom.core.fields import is_kind
from backroom.core.record import read_record
from backroom.table.bodies import NOT_JSON, read_json_body
from backroom.table.errors import TableError
from backroom.table.packing import as_line
from backroom.table.seating import HUMAN, Seat, tidy_name
from backroom.table.settings import Settings
from backroom.table.setups import Setup
from backroom.table.storage.adding import PackedTable
from backroom.table.storage.store import Store
from backroom.table.storage.stored import StoredTable, new_id

_NOT_A_RECORD = "The file is damaged or is not a record: it is not whole JSON."
# The server itself handles these parts, so they must be about as small as a real game's.
_MOST_BYTES_OF_OPTIONS_OR_OUTCOME = 64_000
_MOST_BYTES_OF_A_MOVE = 1_000_000


def read_upload(_: Store, body: Path, most_nesting: int) -> PackedTable:
    try:
        text = read_json_body(body, most_nesting)
    except TableError as fault:
        raise RecordError(_NOT_A_RECORD) if str(fault) == NOT_JSON else fault from None
    return uploaded_table(text)


def uploaded_table(body: bytes) -> PackedTable:
    """Only its shape is checked, so that a record from other rules can still be read."""
    try:
        stored = json.loads(body)
        json.dumps(stored, allow_nan=False)
    except ValueError:
        raise RecordError(_NOT_A_RECORD) from None
    record = read_record(stored)
    setup = Setup.from_json(record.setup)
    if len(as_line([setup.rules, record.outcome])) > _MOST_BYTES_OF_OPTIONS_OR_OUTCOME:
        raise RecordError("The record is damaged: its options or its outcome are far too long.")
    table = StoredTable(
        new_id(),
        setup,
        Settings(),
        [Seat(HUMAN, _name_in(stored, seat)) for seat in range(record.setup["players"])],
        [entry.to_json() for entry in record.history],
        {"moves_made": len(record.history) - 1},
        outcome=record.outcome,
        is_upload=True,
    )
    packed = PackedTable.of(table)
    for pack in packed.packs:
        if pack.size > _MOST_BYTES_OF_A_MOVE:
            raise RecordError(f"The record is damaged: move {pack.first_move} is far too long.")
    return packed


def _name_in(stored: Any, seat: int) -> str:
    names = stored.get("names")
    if is_kind(names, list) and seat < len(names) and is_kind(names[seat], str):
        with suppress(ValueError):
            return tidy_name(names[seat])
    return f"Seat {seat + 1}"
