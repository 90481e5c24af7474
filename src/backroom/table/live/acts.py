"""What a player may do at a table.

An act takes a `TableState`, and returns a `Change`, or None if it has nothing to do, or raises.
"""

from dataclasses import replace
from typing import Any

from backroom.core.errors import quote
from backroom.core.game import Game
from backroom.core.history import RESIGN, UNDO
from backroom.core.state import State
from backroom.core.undo import UNDO_RULE
from backroom.table.errors import Conflict, Forbidden, TableError
from backroom.table.live.table_state import Change, Note, TableState
from backroom.table.seating import HUMAN, Attendance, Lobby, Revocation, Seat, hashed
from backroom.table.settings import Settings
from backroom.table.setups import PackedContent, Setup
from backroom.table.storage.stored import StoredTable, new_id


def new_table(
    game: Game, seats: list[Seat], settings: Settings, content: PackedContent | None = None
) -> StoredTable:
    """A table that is ready to store. Its dice are the operating system's.

    Without the game's `content`, it is packed here, which takes a while.
    """
    state = game.new()
    history = [entry.to_json() for entry in state.history()]
    outcome = state.outcome()  # a game may be over as soon as it is set up
    ending = None if outcome is None else outcome.to_json()
    setup = Setup.of(game, content)
    return StoredTable(new_id(), setup, settings, seats, history, state.save(), ending)


def check_in_play(table: TableState) -> None:
    if not table.has_started:
        if table.attendance.lobby.waits_for_host:
            raise Conflict("The host has yet to start the game.")
        raise Conflict("The game starts when every seat is taken.")
    if table.state.is_over:
        raise Conflict("The game is over.")


def playing_seat(table: TableState, token: str | None) -> int:
    """The seat whose moves this token may make now."""
    visitor = table.visitor(token)
    seat = visitor.seated()
    check_in_play(table)
    if visitor.is_replaced:
        raise Conflict("A stand-in has your seat. Take it back first.")
    if seat in table.state.resigned():
        raise Conflict("You have resigned.")
    return seat


def move(
    table: TableState,
    token: str | None,
    decision: str | None,
    action: str,
    value: Any,
    nonce: str | None,
) -> Change | None:
    """Answer a decision. A side input, such as narration, names none."""
    if table.has_applied(table.visitor(token).seated(), nonce):
        return None
    seat = playing_seat(table, token)
    if action in (UNDO, RESIGN):
        raise TableError("Undoing and resigning have routes of their own.")
    if not any(free.id == action for free in table.state.side_inputs(seat)):
        _check_decision(table.state, seat, decision)
    return replace(apply(table, seat, action, value, actor=seat), nonce=nonce)


def ask_for_a_hint(table: TableState, token: str | None, decision_id: str) -> Change | None:
    """The others are told that this seat has asked, once for each decision."""
    seat = playing_seat(table, token)
    if not table.settings.hints:
        raise Forbidden("This table was opened without hints.")
    _check_decision(table.state, seat, decision_id)
    nonce = f"hint {decision_id}"  # a client's nonce cannot hold a space
    if table.has_applied(seat, nonce):
        return None
    return Change(seat, notes=[Note("hint", [seat, " asks for a hint."])], nonce=nonce)


def _check_decision(state: State, seat: int, decision_id: str | None) -> None:
    if seat not in state.to_act():
        raise Conflict("It is not your turn.")
    if decision_id is None:
        raise TableError("A move must name the decision that it answers.")
    if decision_id != state.decision_id(seat):
        raise Conflict(f"Decision {quote(decision_id)} is not the one that is open now.")


def apply(table: TableState, seat: int, action_id: str, value: Any, *, actor: int | None) -> Change:
    state = table.state.clone()
    return Change(actor, state, state.apply(seat, action_id, value))


def undo(table: TableState, token: str | None, number: int) -> Change:
    """It names its move, so that a double tap takes back only one."""
    seat = playing_seat(table, token)
    if table.state.move_to_undo(seat) != number:
        raise Conflict(UNDO_RULE)
    return apply(table, seat, UNDO, number, actor=seat)


def resign(table: TableState, token: str | None) -> Change:
    seat = playing_seat(table, token)
    if table.visitor(token).is_stand_in:
        raise Forbidden("A stand-in cannot resign another player's game.")
    return apply(table, seat, RESIGN, None, actor=seat)


def chat(table: TableState, token: str | None, text: str, nonce: str | None) -> Change | None:
    visitor = table.visitor(token)
    seat = visitor.seated()
    if table.has_applied(seat, nonce):
        return None
    alias = f" ({table.attendance.stand_ins[seat].name})" if visitor.is_stand_in else ""
    note = Note("chat", [seat, f"{alias}: ", text])
    return Change(None if visitor.is_replaced else seat, notes=[note], nonce=nonce)


def set_pace(table: TableState, token: str | None, pace: str) -> Change | None:
    """Any player may; and anyone at all, where only bots are playing."""
    visitor = table.visitor(token)
    playing = [seat for n, seat in enumerate(table.seats) if n not in table.state.resigned()]
    if any(seat.kind == HUMAN for seat in playing):
        visitor.seated()
    settings = replace(table.settings, pace=pace)
    if settings == table.settings:
        return None
    who = "A spectator" if visitor.seat is None else visitor.seat
    return Change(settings=settings, notes=[Note("seating", [who, f" sets the pace to {pace}."])])


def revoke(table: TableState, token: str | None, fresh: str) -> Change | None:
    """Give a seat a fresh token in place of this one. Sent again, it has nothing to do."""
    attendance = table.attendance
    holders = [*table.seats, *attendance.stand_ins.values()]
    if any(holder.is_held_by(hashed(fresh)) for holder in holders):
        if token is not None and token != fresh and hashed(token) in attendance.ended_tokens:
            return None
        raise Conflict("That token is in use at this table. Choose another.")
    visitor = table.visitor(token)
    number = visitor.seated()
    holder = attendance.stand_ins[number] if visitor.is_stand_in else table.seats[number]
    assert holder.token_hash is not None
    revocation = Revocation(holder.token_hash, hashed(fresh))
    renewed = replace(holder, token_hash=revocation.new_hash)
    attendance = attendance.with_token_revoked(revocation.old_hash, number)
    if visitor.is_stand_in:
        stand_ins = {**attendance.stand_ins, number: renewed}
        return Change(attendance=replace(attendance, stand_ins=stand_ins))
    seats = [renewed if n == number else seat for n, seat in enumerate(table.seats)]
    return Change(attendance=attendance, seats=seats, revocation=revocation)


def rematch(table: TableState, token: str | None, keeps_seats: bool) -> Change | None:
    """One table follows a finished one: the same options, cards and bots, and the newest rules.

    With `keeps_seats`, the token that held a seat here holds the same seat there.
    """
    visitor = table.visitor(token)
    if any(seat.kind == HUMAN for seat in table.seats):
        visitor.seated()
    if not table.state.is_over:
        raise Conflict("A rematch can be set up only after the game.")
    if table.rematch_id is not None:
        return None
    kept = tuple(n for n, seat in enumerate(table.seats) if keeps_seats and seat.token_hash)
    seats = [
        seat if seat.kind != HUMAN or number in kept else Seat(HUMAN)
        for number, seat in enumerate(table.seats)
    ]
    game = table.game
    if game.rules_version != game.definition.rules_version:
        game = Game(game.definition, game.players, game.options, game.content)
    attendance = Attendance(lobby=Lobby(awaited=kept, deals_at_start=bool(kept)))
    following = new_table(game, seats, table.settings, table.setup.content)
    return Change(rematch=replace(following, attendance=attendance))
