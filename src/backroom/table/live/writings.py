"""The list of all that has been written at a table, from which a player picks what to strike."""

from collections.abc import Iterator
from pathlib import Path

from backroom.core.history import is_struck
from backroom.core.striking import is_erased
from backroom.table.bodies import write_json_reply
from backroom.table.live.erasures import name_in, own_name
from backroom.table.live.strikes import NAME, has_seat_at, notes_at, origins, pieces_at
from backroom.table.replies import Note, StrikeTarget, Writing, Writings
from backroom.table.storage.store import Store
from backroom.table.storage.stored import StoredTable

_A_NAME = "Player's name"


def write_writings(store: Store, table_id: str, token: str | None, file: Path) -> None:
    """The newest first, and then the players' names. It is for a reader."""
    table = store.load(table_id)
    notes = notes_at(store, table)
    dated = [*_in_moves(store, table, token), *_in_chat(notes)]
    dated.sort(key=lambda pair: pair[0], reverse=True)
    write_json_reply(file, Writings(writings=[it for _, it in dated] + _names(table, notes)))


def _writing(target: StrikeTarget, what: str, text: str, seat: int | None) -> Writing:
    return {"target": target, "what": what, "text": text, "seat": seat, "stay_at_origin": False}


def _in_moves(
    store: Store, table: StoredTable, token: str | None
) -> Iterator[tuple[tuple[int, int], Writing]]:
    """Words that were sent more than once are listed once."""
    last_out_of_reach = _last_move_out_of_reach(store, table, token)
    listed: set[tuple[str, str]] = set()
    for piece in pieces_at(table):
        if not is_erased(piece) and (piece.slot, piece.text) not in listed:
            listed.add((piece.slot, piece.text))
            target: StrikeTarget = {"move": piece.move, "field": piece.field}
            writing = _writing(target, piece.what, piece.text, piece.seat)
            writing["stay_at_origin"] = piece.move <= last_out_of_reach
            yield (piece.move, -1), writing


def _last_move_out_of_reach(store: Store, table: StoredTable, token: str | None) -> int:
    """Up to this move, the words came from a table that this token cannot change."""
    last, shared = 0, table.moves
    for earlier in origins(store, table, 0):
        assert table.origin is not None
        shared = min(shared, table.origin.move)
        last = 0 if has_seat_at(earlier, token) else max(last, shared)
        table = earlier
    if table.origin is not None:  # which is damaged
        last = max(last, min(shared, table.origin.move))
    return last


def _in_chat(notes: list[Note]) -> Iterator[tuple[tuple[int, int], Writing]]:
    for note in notes:
        speaker, text = note["words"][0], str(note["words"][-1])
        if note["kind"] == "chat" and not is_struck(text):
            seat = speaker if isinstance(speaker, int) else None
            writing = _writing({"note": note["number"]}, "Talk", text, seat)
            yield (note["move"], note["number"]), writing


def _names(table: StoredTable, notes: list[Note]) -> list[Writing]:
    found: dict[str, Writing] = {}
    for seat in range(len(table.seats)):
        if name := own_name(table, seat):
            found[name] = _writing({"seat": seat}, _A_NAME, name, seat)
    for note in notes:
        if (name := name_in(note)) and name not in found:
            found[name] = _writing({"note": note["number"], "field": NAME}, _A_NAME, name, None)
    return list(found.values())
