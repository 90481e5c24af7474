"""A live table at one version, and a change that leads to the next."""

import math
import time
from collections.abc import Hashable
from contextlib import suppress
from dataclasses import dataclass, field, fields, replace
from functools import cached_property

from backroom.bots import instant_bots
from backroom.core.events import Words
from backroom.core.game import Game
from backroom.core.history import RESIGN, UNDO, Entry
from backroom.core.state import State
from backroom.core.threads import resting_if_slow
from backroom.table import replies
from backroom.table.packing import as_line, pack
from backroom.table.seating import (
    HUMAN,
    Attendance,
    Revocation,
    Seat,
    Visitor,
    has_started,
    host_of,
    identify,
    owners,
)
from backroom.table.settings import Settings
from backroom.table.setups import Setup, shared_game_and_setup
from backroom.table.storage.packs import Pack
from backroom.table.storage.stored import (
    Reseating,
    StoredTable,
    TableProgress,
    TableVersion,
    Timing,
    Writes,
    new_id,
)

RECENT_MOVES = 16
"""So many stay in memory. Whoever needs older ones is served from the database."""
_NONCES_KEPT = 4
_DELETION_DROPPED = "The seats have changed, so the request to delete this table has ended."


@dataclass(frozen=True)
class Note:
    """A line of the log that is no part of the game: chat, or news of the seats."""

    kind: replies.NoteKind
    words: Words


@dataclass(frozen=True)
class Change:
    """What an act does to a table. `actor` is the seat whose player did it, and so is present."""

    actor: int | None = None
    state: State | None = None
    entry: Entry | None = None
    attendance: Attendance | None = None
    seats: list[Seat] | None = None
    reseating: Reseating = field(default_factory=dict)
    game: Game | None = None
    """Given when the game is set up afresh, with its first `state` and `entry`."""
    notes: list[Note] = field(default_factory=list)
    rematch: StoredTable | None = None
    settings: Settings | None = None
    nonce: str | None = None
    revocation: Revocation | None = None
    deletes_table: bool = False


@dataclass(frozen=True, eq=False)
class TableState(TableProgress):
    """Immutable. It holds every secret, so only `snapshot` may send any of it out."""

    id: str
    game: Game
    setup: Setup
    settings: Settings
    seats: list[Seat]
    state: State
    recent: list[Entry]

    @classmethod
    @resting_if_slow()
    def from_stored(cls, stored: StoredTable) -> "TableState":
        """It may have to prepare the game, so it belongs in a thread."""
        progress = {each.name: getattr(stored, each.name) for each in fields(TableProgress)}
        game, setup = shared_game_and_setup(stored.setup)
        state, recent = game.restore(stored.state), stored.entries()
        table = cls(
            stored.id, game, setup, stored.settings, stored.seats, state, recent, **progress
        )
        table.work_out_choices()
        return table._with_clocks_set(None)

    def work_out_choices(self) -> None:
        """The state remembers them. So, done in a thread, this leaves the event loop little to do.

        A fault in the rules is left for whoever asks next.
        """
        with suppress(Exception):
            for seat in self.state.to_act():
                self.state.actions(seat)
            for seat in range(len(self.seats)):
                self.state.move_to_undo(seat)

    @cached_property
    def has_started(self) -> bool:
        return has_started(self.seats, self.attendance.lobby)

    @property
    def key(self) -> Hashable:
        """For caches. A table that was restored from a backup may come to a version twice."""
        return self.id, *self.version, self.changed_at

    @property
    def host(self) -> int | None:
        return host_of(self.seats, self.attendance.lobby)

    @property
    def default_bot(self) -> str:
        return next(iter(instant_bots(self.game.definition)))

    def visitor(self, token: str | None) -> Visitor:
        return identify(self.seats, self.attendance, token)

    def played_by(self, seat: int) -> str:
        """`HUMAN`, or the name of the bot that makes this seat's moves now."""
        if seat in self.state.resigned():
            return self.default_bot
        return self.attendance.stand_ins.get(seat, self.seats[seat]).kind

    def has_applied(self, seat: int, nonce: str | None) -> bool:
        return nonce in self.attendance.nonces.get(seat, ())

    def people(self) -> list[int]:
        return [seat for seat in range(len(self.seats)) if self.played_by(seat) == HUMAN]

    def absent(self) -> list[int]:
        """The people whom the game has awaited for longer than the table's stated absence."""
        cutoff = time.time() - self.settings.absence_seconds
        if cutoff < self._longest_awaited_since:
            return []
        late = [seat for seat, since in self.attendance.awaited_since.items() if since <= cutoff]
        return sorted(seat for seat in late if self.played_by(seat) == HUMAN)

    @cached_property
    def _longest_awaited_since(self) -> float:
        return min(self.attendance.awaited_since.values(), default=math.inf)

    def after(self, change: Change) -> tuple["TableState", Writes]:
        """The table after the change, and what must be written to the database."""
        entry = change.entry
        state = change.state or self.state
        attendance = _with_act_noted(change.attendance or self.attendance, change)
        notes = list(change.notes)
        proposal = attendance.proposal
        if proposal and (cause := _why_dropped(attendance, proposal.seat, state, change)):
            name = self.seats[proposal.seat].name
            attendance = attendance.without_proposal(f"{name} {cause}, so you are not needed.")
            notes.append(Note("seating", [proposal.seat, f" {cause}, so nobody else stands in."]))
        if self.attendance.deletion and change.seats and _unseats_anyone(self.seats, change.seats):
            attendance = replace(attendance, deletion=None)
            notes.append(Note("seating", [_DELETION_DROPPED]))
        recent = self.recent if change.game is None else []
        history_bytes, packed = self.history_bytes if change.game is None else 0, None
        if entry is not None:
            recent = [*recent, entry][-RECENT_MOVES:]
            packed = Pack.of(entry.number, [as_line(entry.to_json())])
            history_bytes += packed.size + 1
        edition = new_id() if change.game else self.version.edition
        following = replace(
            self,
            version=TableVersion(self.version.revision + 1, edition),
            game=change.game or self.game,
            setup=Setup.of(change.game, self.setup.content) if change.game else self.setup,
            history_bytes=history_bytes,
            changed_at=time.time(),
            seats=change.seats or self.seats,
            settings=change.settings or self.settings,
            attendance=attendance,
            state=state,
            recent=recent,
            note_count=self.note_count + len(notes),
            rematch_id=self.rematch_id if change.rematch is None else change.rematch.id,
        )._with_clocks_set(change.actor)
        writes = following._writes(self.version, change, notes, packed)
        if self.settings.playtest_id is not None:
            writes = replace(writes, timing=self._timing(change, following.changed_at))
        return following, writes

    def _timing(self, change: Change, now: float) -> Timing | None:
        """Of a person's answer to a decision, or of their resignation."""
        seat, entry = change.actor, change.entry
        if seat is None or entry is None:
            return None
        if entry.action in (UNDO, *(free.id for free in self.state.side_inputs(seat))):
            return None
        seconds = now - self.attendance.awaited_since.get(seat, now)
        task = self.state.tasks().get(seat, "")
        return Timing(entry.number, seat, now, seconds, task, entry.action == RESIGN)

    def _with_clocks_set(self, actor: int | None) -> "TableState":
        """A seat's clock runs from when it was first awaited, or from its last sign of life."""
        earlier = self.attendance.awaited_since
        awaited_since = {
            seat: self.changed_at if seat == actor else earlier.get(seat, self.changed_at)
            for seat in (self.state.to_act() if self.has_started else [])
        }
        return replace(self, attendance=replace(self.attendance, awaited_since=awaited_since))

    def _writes(
        self, expected: TableVersion, change: Change, notes: list[Note], entry: Pack | None
    ) -> Writes:
        outcome = self.state.outcome()
        move, now = self.state.moves_made, round(self.changed_at)
        stored_notes = [
            replies.Note(number=number, move=move, time=now, kind=note.kind, words=note.words)
            for number, note in enumerate(notes, self.note_count - len(notes))
        ]
        return Writes(
            self.id,
            expected,
            self,
            change.seats,
            stored_notes,
            entry,
            None if change.state is None else pack(change.state.save()),
            None if outcome is None else outcome.to_json(),
            change.rematch,
            change.settings,
            None if change.game is None else self.setup,
            change.reseating,
            change.revocation,
        )


def _with_act_noted(attendance: Attendance, change: Change) -> Attendance:
    seat = change.actor
    if seat is None:
        return attendance
    if change.nonce is not None:
        latest = (*attendance.nonces.get(seat, ()), change.nonce)[-_NONCES_KEPT:]
        attendance = replace(attendance, nonces={**attendance.nonces, seat: latest})
    if change.entry is None:
        return attendance
    moved = {seat: change.entry.number}
    if seat in attendance.stand_ins:
        return replace(
            attendance, last_moves_of_stand_ins=attendance.last_moves_of_stand_ins | moved
        )
    return replace(attendance, last_moves=attendance.last_moves | moved)


def _unseats_anyone(before: list[Seat], after: list[Seat]) -> bool:
    return not owners(before).keys() <= owners(after).keys()


def _why_dropped(attendance: Attendance, seat: int, state: State, change: Change) -> str:
    """Why a proposal to hand this seat over no longer stands; '' if it does."""
    if seat == change.actor:
        return "is here"
    if state.is_over or (seat not in state.to_act() and seat not in attendance.stand_ins):
        return "is no longer awaited"
    return ""
