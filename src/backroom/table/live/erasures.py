"""What striking some words changes at one stored table: its moves, its notes and its seats."""

import re
from dataclasses import replace

from backroom.core.events import Words
from backroom.core.history import STRUCK, is_struck
from backroom.core.hooks.written import Written
from backroom.core.quotation import Quotation
from backroom.core.striking import (
    Rewritten,
    is_erased,
    quotation_in,
    without_piece,
    without_quotation,
)
from backroom.table.packing import pack
from backroom.table.replies import Note
from backroom.table.seating import HUMAN, Attendance, Seat, with_person
from backroom.table.setups import game_for_setup
from backroom.table.storage.rewriting import Rewrite, new_past
from backroom.table.storage.store import Store
from backroom.table.storage.stored import StoredTable

_BEFORE_A_NAME = r"(?:^|(?<=^ \()|(?<=, and )|(?<=proposal that )|(?<=wait for ))"
_AFTER_A_NAME = (
    r"(?=$|\): $|\.$| leaves\.| no longer has|, a newcomer| stands? in | is back| is here"
    r"| is no longer)"
)
_NAME_OF_ONE_WITH_NO_SEAT = re.compile(
    r"(.+?)(?: leaves\.| no longer has a seat\.|, a newcomer, offers to stand in for )"
)


def name_in(note: Note) -> str | None:
    """Notes name players by their seats, but spell out the name of someone who has none."""
    first = note["words"][0]
    if not isinstance(first, str):
        return None
    found = _NAME_OF_ONE_WITH_NO_SEAT.fullmatch(first)
    name = first if note["kind"] == "chat" else found and found[1]
    return None if name is None or is_struck(name) else name


def plain_name(seat: int) -> str:
    return f"Player {seat + 1}"


def own_name(table: StoredTable, seat: int) -> str | None:
    """The name that a person has given themselves, if they have."""
    holder = table.seats[seat]
    is_plain = re.fullmatch(r"Player \d+( \(\d+\))?", holder.name or "")
    return holder.name if holder.kind == HUMAN and not is_plain else None


def erase_chat(table: StoredTable, note: Note) -> Rewrite:
    is_gone = note["words"][-1] == STRUCK
    return Rewrite(table.id, table.version, notes=[] if is_gone else [_saying(note, STRUCK)])


def erase_piece(store: Store, table: StoredTable, notes: list[Note], piece: Written) -> Rewrite:
    game, history = game_for_setup(table.setup), table.entries()
    stood_in = table.attendance.stand_ins
    bots = [n for n, seat in enumerate(table.seats) if stood_in.get(n, seat).kind != HUMAN]
    rewrite = _of_history(store, table, without_piece(game, history, piece, bots))
    if history[piece.move].action in game.definition.strikable_inputs or is_erased(piece):
        return rewrite
    quotation = quotation_in(game, piece.text)
    return replace(rewrite, notes=_changed(notes, [_unquoted(it, quotation) for it in notes]))


def erase_name(store: Store, table: StoredTable, notes: list[Note], name: str) -> Rewrite:
    """A player who has that name is called by the number of their seat instead."""
    game = game_for_setup(table.setup)
    quotation = quotation_in(game, name)
    seats = table.seats
    for number, seat in enumerate(table.seats):
        if own_name(table, number) == name:
            seats = with_person(seats, number, plain_name(number), seat.token_hash)
    attendance = _attendance_without(table.attendance, name)
    return replace(
        _of_history(store, table, without_quotation(game, table.entries(), quotation)),
        notes=_changed(notes, [_unquoted(_unnamed(it, name), quotation) for it in notes]),
        seats={number: seat for number, seat in enumerate(seats) if seat != table.seats[number]},
        attendance=None if attendance == table.attendance else attendance,
    )


def _of_history(store: Store, table: StoredTable, rewritten: Rewritten) -> Rewrite:
    """The table keeps its own dice, and its decisions keep their ids."""
    past = new_past(store, table, [entry.to_json() for entry in rewritten.history])
    if rewritten.state is None:
        return Rewrite(table.id, table.version, past if past.packs else None)
    kept = {key: table.state[key] for key in ("chance", "times_asked")}
    position, outcome = pack(rewritten.state.save() | kept), rewritten.state.outcome()
    ending = None if outcome is None else outcome.to_json()
    return Rewrite(table.id, table.version, replace(past, position=position, outcome=ending))


def _changed(old: list[Note], new: list[Note]) -> list[Note]:
    return [note for note, earlier in zip(new, old, strict=True) if note != earlier]


def _saying(note: Note, text: str) -> Note:
    return {**note, "words": [*note["words"][:-1], text]}


def _unquoted(note: Note, quotation: Quotation) -> Note:
    if note["kind"] != "chat" or not quotation.is_distinctive:
        return note
    return _saying(note, quotation.replaced(str(note["words"][-1]), STRUCK))


def _without_name(sentence: str, name: str) -> str:
    """For one of the table's own sentences, in which a name has only certain places."""
    return re.sub(_BEFORE_A_NAME + re.escape(name) + _AFTER_A_NAME, STRUCK, sentence)


def _unnamed(note: Note, name: str) -> Note:
    words: Words = [it if isinstance(it, int) else _without_name(it, name) for it in note["words"]]
    if note["kind"] == "chat":
        words[-1] = note["words"][-1]
    return {**note, "words": words}


def _attendance_without(attendance: Attendance, name: str) -> Attendance:
    def unnamed(seat: Seat) -> Seat:
        return replace(seat, name=STRUCK) if seat.kind == HUMAN and seat.name == name else seat

    proposal = attendance.proposal
    return replace(
        attendance,
        stand_ins={seat: unnamed(each) for seat, each in attendance.stand_ins.items()},
        proposal=proposal and replace(proposal, stand_in=unnamed(proposal.stand_in)),
        ended_tokens={
            token_hash: replace(ended, reason=_without_name(ended.reason, name))
            for token_hash, ended in attendance.ended_tokens.items()
        },
    )
