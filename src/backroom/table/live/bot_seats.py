"""Plays a room's bots, at a pace that a person can follow."""

import asyncio
import json
import logging
import time
from contextlib import suppress
from pathlib import Path

from backroom.bots import find_bot, instant_bots, is_learner
from backroom.bots.levels import LEVELS
from backroom.bots.own_bots import BotFault
from backroom.core.errors import BackroomError, RulesFault, fault_in_words
from backroom.core.events import Words
from backroom.core.history import Entry
from backroom.core.hooks.tutorial import TUTOR
from backroom.core.record import Record
from backroom.core.state import State, ask_bot, bare_position, bots_remark, is_left_to_people
from backroom.runtime.files import keep_record
from backroom.table.errors import FAULT_IN_THE_RULES, Damaged, NotFound, StorageError, TooLarge
from backroom.table.live import acts
from backroom.table.live.readers import Readers
from backroom.table.live.room import Room
from backroom.table.live.table_state import Change, Note, TableState
from backroom.table.logs import short_id
from backroom.table.seating import HUMAN
from backroom.table.storage.store import Store
from backroom.table.workers import tasks
from backroom.table.workers.custom_bots import CustomBots
from backroom.table.workers.learning import Learning
from backroom.table.workers.pool import WorkerPool

_SECONDS_BEFORE_RETRY = 2.0
_LONGEST_SEARCH = max(level.seconds for level in LEVELS.values())
_SECONDS_OF_GRACE = 2.0
_SECONDS_TO_WAIT_FOR_LESSONS = 30.0

_log = logging.getLogger(__name__)


def _next_bot(table: TableState) -> int | None:
    waiting = table.state.to_act() if table.has_started else []
    bots = [seat for seat in waiting if table.played_by(seat) != HUMAN]
    if not bots or (is_left_to_people(table.state) and len(bots) < len(waiting)):
        return None
    return bots[0]


def beats_to_think(state: State, seat: int) -> int:
    """A bot seems to think for a beat, unless it has only to say that it is ready."""
    is_courtesy = bare_position(state).courteous_move(seat) is not None
    return 0 if is_courtesy and len(state.actions(seat)) == 1 else 1


class BotSeats:
    """Runs one task for as long as some bot in the room has a decision."""

    def __init__(
        self,
        room: Room,
        pool: WorkerPool,
        custom_bots: CustomBots,
        readers: Readers,
        learning: Learning,
    ) -> None:
        self._learning = learning
        self._readers = readers
        self._custom_bots = custom_bots
        self._custom_paths = custom_bots.for_game(room.table.game.definition)
        self._reported: list[Words] = []
        self._room = room
        self._pool = pool
        self._task: asyncio.Task[None] | None = None
        self._table_changed = asyncio.Event()

    def wake(self) -> None:
        self._table_changed.set()
        if (self._task is None or self._task.done()) and _next_bot(self._room.table) is not None:
            self._task = asyncio.create_task(self._play_or_report_fault())

    def stop(self) -> None:
        if self._task is not None:
            self._task.cancel()

    def _pause(self, own_beats: int) -> float:
        """Long enough to show the last move. Players who use only the HTTP API need no pause."""
        room = self._room
        if not (room.audience or room.present()) and room.table.people():
            return 0.0
        beats = sum(event.beats for event in room.table.recent[-1].events_for(None))
        return room.table.settings.seconds_per_beat * (own_beats + beats)

    async def _wait_out_pause(self, own_beats: int) -> None:
        """If the pace changes meanwhile, so does the length of the pause."""
        began, pause = time.monotonic(), self._pause(own_beats)
        while (left := began + pause - time.monotonic()) > 0:
            pace = self._room.table.settings.pace
            self._table_changed.clear()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._table_changed.wait(), left)
            if self._room.table.settings.pace != pace:
                pause = self._pause(own_beats)

    async def _play_or_report_fault(self) -> None:
        try:
            await self._play()
        except Exception as fault:
            cause = str(fault) if isinstance(fault, RulesFault) else fault_in_words(fault)
            await self._report(cause, [f"The bots cannot go on. {FAULT_IN_THE_RULES}"])

    async def _report(self, cause: str, news: Words) -> None:
        """The players get the `news`, once. The `cause` is for the host, and is only logged."""
        if news not in self._reported:
            table_id = self._room.table.id
            with suppress(BackroomError, OSError):
                record = await self._readers.run(keep_record_of, table_id)
                cause += f" The game so far is in {record}"
            _log.warning("Table %s: %s", short_id(table_id), cause)
            await self._tell_once(news)

    async def _tell_once(self, news: Words) -> None:
        if news not in self._reported:
            self._reported.append(news)
            with suppress(StorageError, NotFound, Damaged):
                await self._room.change(lambda _: Change(notes=[Note("seating", news)]))

    async def _play(self) -> None:
        while (seat := _next_bot(self._room.table)) is not None:
            asked = self._room.table
            pause = self._wait_out_pause(beats_to_think(asked.state, seat))
            action_id, _ = await asyncio.gather(self._choose(asked, seat), pause)
            try:
                await self._move(asked, seat, action_id)
            except StorageError as fault:
                _log.warning("A bot's move was not stored. %s", fault)
                await asyncio.sleep(_SECONDS_BEFORE_RETRY)
            except (NotFound, Damaged):
                return
            except TooLarge as fault:
                await self._tell_once([str(fault)])
                return

    async def _choose(self, table: TableState, seat: int) -> str:
        """A search that fails or overruns leaves the move to a bot that needs no time."""
        name, definition = table.played_by(seat), table.game.definition
        if name not in (*instant_bots(definition), TUTOR):
            if len(table.state.actions(seat)) > 1:
                try:
                    return await self._search(table, seat, name)
                except BotFault as fault:
                    news = f" ({name}) has a fault. Another bot moves whenever it fails."
                    await self._report(str(fault), [seat, news])
                except Exception as fault:
                    _log.warning("The %s bot moved without thinking. %r", name, fault)
            name = table.default_bot
        bot = find_bot(definition, name)(tasks.secret_generator())
        return (await asyncio.to_thread(ask_bot, table.state, bot, seat)).id

    async def _search(self, table: TableState, seat: int, name: str) -> str:
        if is_learner(name) and name not in self._custom_paths:
            # A level plays on meanwhile, and `best` by name waits a little.
            patience = 0.0 if name in LEVELS else _SECONDS_TO_WAIT_FOR_LESSONS
            await asyncio.wait([self._learning.begin(table.setup)], timeout=patience)
        seconds = LEVELS[name].seconds if name in LEVELS else _LONGEST_SEARCH
        saved = await asyncio.to_thread(tasks.as_known_to, seat, table.setup, table.state)
        if name in self._custom_paths:
            return await self._custom_bots.ask(self._custom_paths[name], saved, seat)
        deadline, timeout = time.time() + seconds, seconds + _SECONDS_OF_GRACE
        return await self._pool.run(timeout, tasks.choose_action, saved, seat, name, deadline)

    async def _move(self, asked: TableState, seat: int, action_id: str) -> None:
        """Nothing is played if an undo, another process or the seat's owner has got there first."""
        decision_id = asked.state.decision_id(seat)

        def is_open(table: TableState) -> bool:
            return _next_bot(table) == seat and table.state.decision_id(seat) == decision_id

        def introduce(table: TableState) -> Change | None:
            latest = table.recent[-1]
            has_spoken = latest.number > asked.state.moves_made and latest.seat == seat
            if has_spoken or not is_open(table):
                return None
            return _remark(table, seat, None)

        made: list[Change] = []

        def answer(table: TableState) -> Change | None:
            made.clear()
            if not is_open(table) or action_id not in [it.id for it in table.state.actions(seat)]:
                return None
            made.append(acts.apply(table, seat, action_id, None, actor=None))
            return made[0]

        with suppress(TooLarge):  # in a story that is full, bots play on in silence
            await self._room.change(introduce)
        await self._room.change(answer)
        if made:
            with suppress(TooLarge):
                await self._room.change(_remark, seat, made[0].entry)


def _remark(table: TableState, seat: int, after: Entry | None) -> Change | None:
    remark = bots_remark(table.state, seat, after)
    return None if remark is None else acts.apply(table, seat, *remark, actor=None)


def keep_record_of(store: Store, table_id: str) -> Path:
    table = store.load(table_id)
    return keep_record(json.dumps(Record(table.setup.to_json(), table.entries(), None).to_json()))
