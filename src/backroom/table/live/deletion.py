"""Acts by which the people at a table delete it together.

Everyone who has a seat must agree, even if they have resigned or a stand-in plays for them. The
last agreement is never stored: it deletes the table instead.
"""

from dataclasses import replace

from backroom.table import replies
from backroom.table.errors import Conflict, Forbidden
from backroom.table.live.table_state import Change, Note, TableState
from backroom.table.seating import Attendance, DeletionRequest, Seat, owners

_NONCES_KEPT = 8


def ask(table: TableState, token: str | None, nonce: str | None) -> Change | None:
    """Whoever asks has agreed, so a person with no others at the table deletes it at once."""
    seat, token_hash = _owner(table, token)
    attendance = table.attendance
    if nonce in attendance.deletion_nonces:
        return None
    if attendance.deletion is not None:
        if token_hash in attendance.deletion.agreed:
            return None
        raise Conflict("Another player has already asked to delete this table. Answer them.")
    if nonce is not None:
        latest = (*attendance.deletion_nonces, nonce)[-_NONCES_KEPT:]
        attendance = replace(attendance, deletion_nonces=latest)
    request = DeletionRequest(table.note_count, (token_hash,))
    note = Note("seating", [seat, " asks to delete this table."])
    return _put_to_the_rest(table.seats, replace(attendance, deletion=request), note)


def vote(table: TableState, token: str | None, request_id: int, agrees: bool) -> Change | None:
    """One refusal ends the request, also from someone who had agreed."""
    seat, token_hash = _owner(table, token)
    attendance, request = table.attendance, table.attendance.deletion
    if request is None and not agrees:
        return None
    if request is None or request.id != request_id:
        raise Conflict("That request to delete the table is no longer open.")
    if not agrees:
        note = Note("seating", [seat, " would rather keep this table, so it stays."])
        return Change(attendance=replace(attendance, deletion=None), notes=[note])
    if token_hash in request.agreed:
        return None
    request = replace(request, agreed=(*request.agreed, token_hash))
    note = Note("seating", [seat, " agrees to delete this table."])
    return _put_to_the_rest(table.seats, replace(attendance, deletion=request), note)


def open_request(seats: list[Seat], attendance: Attendance) -> replies.DeletionRequest | None:
    request = attendance.deletion
    if request is None:
        return None
    people = owners(seats)
    return {
        "id": request.id,
        "agreed": [people[token_hash] for token_hash in request.agreed],
        "awaited": [seat for held_by, seat in people.items() if held_by not in request.agreed],
    }


def _owner(table: TableState, token: str | None) -> tuple[int, str]:
    """The token's seat, and its hash."""
    visitor = table.visitor(token)
    seat = visitor.seated()
    if visitor.is_stand_in:
        raise Forbidden("A stand-in has no say in deleting the table.")
    token_hash = table.seats[seat].token_hash
    assert token_hash is not None
    return seat, token_hash


def _put_to_the_rest(seats: list[Seat], attendance: Attendance, note: Note) -> Change:
    request = open_request(seats, attendance)
    if request is not None and request["awaited"]:
        return Change(attendance=attendance, notes=[note])
    return Change(deletes_table=True)
