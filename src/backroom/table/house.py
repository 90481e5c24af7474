"""All the rooms of one server: opening new ones, and loading stored ones on demand."""

import asyncio
import re
from collections.abc import Mapping

from backroom._library import find_preset, prepare
from backroom.bots import find_bot
from backroom.core.content import Content
from backroom.core.errors import SetupError, unknown
from backroom.core.registry import find_game
from backroom.table.bot_seats import SECONDS_PER_BEAT, BotSeats
from backroom.table.errors import NotFound
from backroom.table.room import Room, new_table
from backroom.table.store import HUMAN, Seat, Store, StoredTable

_TABLE_ID = re.compile(r"[0-9a-f]{1,32}")


class House:
    """`own_cards` holds, by game, sheets that new tables use in place of the usual ones."""

    def __init__(self, store: Store, own_cards: dict[str, Content]) -> None:
        self._store = store
        self.own_cards = own_cards
        self._rooms: dict[str, Room] = {}
        self._bots: list[BotSeats] = []

    async def open_table(
        self,
        name: str,
        kinds: list[str],
        preset: str | None,
        options: Mapping[str, object],
        pace: str,
    ) -> Room:
        definition = find_game(name)
        if pace not in SECONDS_PER_BEAT:
            raise SetupError(unknown("pace", pace, SECONDS_PER_BEAT))
        for kind in kinds:
            if kind != HUMAN:
                find_bot(definition, kind)
        usual = {option.name: option.table_default for option in definition.options}
        chosen = {**usual, **find_preset(definition, preset).options, **options}
        game = prepare(definition, len(kinds), preset, self.own_cards.get(name, {}), chosen)
        table = new_table(game, _seats(kinds), pace)
        await asyncio.to_thread(self._store.create, table)
        return await self.room(table.id)

    async def room(self, table_id: str) -> Room:
        """Loading a room also sets its bots going again."""
        if table_id not in self._rooms:
            stored = await self.stored_table(table_id)
            if table_id not in self._rooms:  # another request may have loaded it meanwhile
                self._admit(Room(self._store, stored))
        return self._rooms[table_id]

    async def stored_table(self, table_id: str) -> StoredTable:
        if not _TABLE_ID.fullmatch(table_id):
            raise NotFound("There is no such table. Check the link.")
        return await asyncio.to_thread(self._store.load, table_id)

    def _admit(self, room: Room) -> None:
        bots = BotSeats(room)
        room.on_change = bots.wake
        self._rooms[room.id] = room
        self._bots.append(bots)
        bots.wake()

    def close(self) -> None:
        for bots in self._bots:
            bots.stop()


def _seats(kinds: list[str]) -> list[Seat]:
    """Bots are named as bots, and numbered if there are several."""
    several = len([kind for kind in kinds if kind != HUMAN]) > 1
    seats = []
    bots = 0
    for kind in kinds:
        if kind == HUMAN:
            seats.append(Seat(HUMAN))
        else:
            bots += 1
            seats.append(Seat(kind, f"Bot {bots}" if several else "Bot"))
    return seats
