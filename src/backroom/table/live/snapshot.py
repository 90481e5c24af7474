"""All that the server ever says about a game in progress, built from one seat's view."""

import time
from typing import cast

from backroom.core.history import Entry
from backroom.core.state import State
from backroom.table import replies
from backroom.table.live import deletion, handover, lobby
from backroom.table.live.room import Room
from backroom.table.live.table_state import TableState
from backroom.table.seating import Seat, Visitor


def snapshot_json(room: Room, table: TableState, visitor: Visitor) -> bytes:
    """A `replies.Snapshot` with no events or notes."""
    return b'{%b,"events":[],"notes":[]}' % snapshot_fields(room, table, visitor)


def snapshot_fields(room: Room, table: TableState, visitor: Visitor) -> bytes:
    """The inside of a JSON object, of the type `replies.TableSeen`. It is written only once."""
    host_is_in_lobby = not table.has_started and table.host in room.present()
    key = (table.key, visitor, host_is_in_lobby, _seconds_to_answer(table), *table.absent())
    fields = room.snapshots.get(key)
    if fields is None:
        fields = replies.as_json(_table_as_seen(room, table, visitor))[1:-1].encode()
        room.snapshots.put(key, fields)
    return fields


def _table_as_seen(room: Room, table: TableState, visitor: Visitor) -> replies.TableSeen:
    playtest_id = table.settings.playtest_id
    return {
        "game": table.game.definition.name,
        "seats": public_seats(table.seats),
        "started": table.has_started,
        "pace": table.settings.pace,
        "seconds_per_beat": table.settings.seconds_per_beat,
        "hints": table.settings.hints,
        "version": table.settings.version_name,
        "is_playtest": playtest_id is not None,
        "new_game": "" if playtest_id is None else f"playtests/{playtest_id}",
        **_game_as_seen(table, visitor),
        "struck": table.struck,
        "strikes": table.strikes,
        "rematch": None if _may_be_the_designer(table, visitor) else table.rematch_id,
        "last_move": _last_move(table, visitor),
        "note_count": table.note_count,
        "attendance": _attendance(table, visitor),
        "deletion": deletion.open_request(table.seats, table.attendance),
        "lobby": None if table.has_started else _lobby(room, table),
    }


def _may_be_the_designer(table: TableState, visitor: Visitor) -> bool:
    """A playtest's designer is given its finished tables, and must not follow them to live ones."""
    return visitor.seat is None and table.settings.playtest_id is not None


def _game_as_seen(table: TableState, visitor: Visitor) -> replies.GameSeen:
    state, seat = table.state, visitor.seat
    seen = position_as_seen(state, seat, table.has_started)
    if seat is None or not table.has_started or visitor.is_replaced or seat in state.resigned():
        return {**seen, "decision": None, "side_inputs": [], "undo": None}
    decision = state.decision(seat)
    return {
        **seen,
        "decision": None if decision is None else cast(replies.Decision, decision.to_json()),
        "side_inputs": [cast(replies.FreeInput, it.to_json()) for it in state.side_inputs(seat)],
        "undo": state.move_to_undo(seat),
    }


def public_seats(seats: list[Seat]) -> list[replies.Seat]:
    return [{"kind": seat.kind, "name": seat.name} for seat in seats]


def position_as_seen(state: State, seat: int | None, has_started: bool) -> replies.PositionSeen:
    outcome = state.outcome()
    tasks = state.tasks() if has_started else {}
    return {
        "seat": seat,
        "moves": state.moves_made,
        "view": state.view(seat),
        "waiting_for": [{"seat": asked, "task": task} for asked, task in tasks.items()],
        "resigned": state.resigned(),
        "outcome": None if outcome is None else cast(replies.Outcome, outcome.to_json()),
    }


def events_as_told(
    entries: list[Entry], seat: int | None, *, with_secrets: bool = False
) -> list[replies.Event]:
    return [
        cast(replies.Event, {"move": entry.number, **event.to_json()})
        for entry in entries
        for event in (entry.events if with_secrets else entry.events_for(seat))
    ]


def _last_move(table: TableState, visitor: Visitor) -> int | None:
    attendance = table.attendance
    moves = attendance.last_moves_of_stand_ins if visitor.is_stand_in else attendance.last_moves
    return None if visitor.seat is None else moves.get(visitor.seat)


def _lobby(room: Room, table: TableState) -> replies.Lobby:
    agreed, possible = table.attendance.lobby, lobby.possible_sizes(table)
    return {
        "host": table.host,
        "waits_for_host": agreed.waits_for_host,
        "host_is_present": table.host in room.present(),
        "awaited": agreed.awaited,
        "lineup": agreed.lineup,
        "fewest_seats": possible[0],
        "most_seats": possible[-1],
    }


def _attendance(table: TableState, visitor: Visitor) -> replies.Attendance:
    return {
        "absence": handover.duration_in_words(table.settings.absence_seconds),
        "absent": table.absent(),
        "open_to_newcomers": handover.open_to_newcomers(table),
        "stand_ins": [
            {"seat": seat, "kind": each.kind, "name": each.name}
            for seat, each in table.attendance.stand_ins.items()
        ],
        "proposal": _proposal(table),
        "you_are_replaced": visitor.is_replaced,
        "you_stand_in": visitor.is_stand_in,
    }


def _proposal(table: TableState) -> replies.Proposal | None:
    proposal = table.attendance.proposal
    if proposal is None:
        return None
    return {
        "id": proposal.id,
        "seat": proposal.seat,
        "kind": proposal.stand_in.kind,
        "name": proposal.stand_in.name,
        "agreed": proposal.agreed,
        "awaited": handover.yet_to_vote(table, proposal),
        "seconds_to_answer": _seconds_to_answer(table),
    }


def _seconds_to_answer(table: TableState) -> int | None:
    proposal = table.attendance.proposal
    if proposal is None or proposal.answer_by is None:
        return None
    return max(round(proposal.answer_by - time.time()), 0)
