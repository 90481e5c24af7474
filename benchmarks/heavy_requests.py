"""The heaviest requests that the server takes, each at its stated limit. `stalls` runs them."""

import asyncio
import json
import random
import secrets
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import httpx

import backroom
from backroom.core.game import Game
from backroom.table.http.limits import Limits
from backroom.table.live.exports import MOST_BYTES_TO_TYPESET
from backroom.table.live.uploads import uploaded_table
from backroom.table.packing import as_line
from backroom.table.storage.database import opened
from backroom.table.storage.store import Store
from benchmarks import crowd
from benchmarks.long_game import SEEDS_TO_TRY, play, prolonged
from tests.support import largest
from tests.support.miles_stories import play_to
from tests.support.server import ServerProcess, Table, stored_table

LIMITS = Limits()
LONGEST_PASSAGE = 4000
SHARE_OF_A_RECORD_FOR_WORDS = 0.78
SIZE_OF_A_RECORD_TO_ITS_BOOK = 1.9
MOVES_IN_A_LONG_GAME = 14_450
MOVES_IN_A_REVIEW = 5000
TABLES_IN_A_BACKUP = 3000
SOCKETS_AT_ONCE = 50
MOVES_AT_A_LARGE_TABLE = 40
MOVES_BEFORE_PLAYING_ON = MOVES_IN_A_REVIEW - MOVES_AT_A_LARGE_TABLE - 10
PATIENCE = 600
NEVER_TAKEN = ("draw", "joint", "mission", "reconnoitre")
"""Without these actions, a prolonged game of The Auxiliary Units never ends."""


def ok(reply: httpx.Response) -> httpx.Response:
    assert reply.status_code == httpx.codes.OK, reply.text
    return reply


def ended(table: Table) -> Table:
    for seat in table.tokens:
        table.post("/resign", seat)
    return table


class HeavyRequests:
    """Making one stores the games that the requests need, which takes a few minutes."""

    def __init__(self, server: ServerProcess, folder: Path) -> None:
        self._server = server
        self._folder = folder
        server.http.timeout = httpx.Timeout(PATIENCE)
        self._story = self._stored_story(SHARE_OF_A_RECORD_FOR_WORDS * LIMITS.record_bytes)
        self._book = self._stored_story(SIZE_OF_A_RECORD_TO_ITS_BOOK * MOST_BYTES_TO_TYPESET)
        self._long_game = self._stored_long_game("auxiliary", MOVES_IN_A_LONG_GAME)
        self._long_story = self._stored_long_game("miles", MOVES_BEFORE_PLAYING_ON)
        self._record = self._largest_record()
        self._decks = largest.largest_deck_game(2)
        self._map = largest.largest_map_game(3)
        self._make_backup_of_a_club()

    def by_name(self) -> dict[str, Callable[[], object]]:
        """In an order that suits them all."""
        return {
            "50 pages open the longest story": lambda: self._subscribe(recent=True),
            "50 programs take all of it": self._subscribe,
            "its log, writings and record": self._read_story,
            "striking a passage and a name": self._strike,
            "its chronicle, and the longest PDF": self._export,
            "uploading 20 MB, and forking it": self._upload_and_fork,
            "the end of a 14,450-move replay": self._jump_to_the_end,
            "playing on after 5,000 moves": self._play_on,
            "reviewing 5,000 moves": self._review,
            "2,000 spectators": lambda: asyncio.run(crowd.watch(self._server, LIMITS.sockets)),
            "playing with 120,000 cards": lambda: self._play_at(self._decks),
            "playing among 100 buildings": lambda: self._play_at(self._map),
            "a kit of 1,000 cards, and one too large": self._print_kits,
            "20 MB of sheets in the workshop": self._use_the_workshop,
            "restoring 3,000 tables": lambda: self._command("restore", self._folder / "club"),
            "backing them up": lambda: self._command("backup", self._folder / "again"),
            "deleting the longest story": self._delete,
        }

    def _stored_story(self, most_bytes: float) -> Table:
        game, dice, words = backroom.load("miles", 3), random.Random(1), largest.words_of("miles")
        state, size = play_to(game, "play_scene"), 0
        words.append(state.view(None)["organizations"][0]["name"])
        while size < most_bytes:
            passage = largest.prose(dice, LONGEST_PASSAGE, words)
            size += len(as_line(state.apply(state.moves_made % 3, "narrate", passage).to_json()))
        return stored_table(self._server, game, state, ["human"] * 3)

    def _stored_long_game(self, name: str, moves: int) -> Table:
        game, banned = prolonged(name)
        games = (play(game, seed, moves, banned + NEVER_TAKEN) for seed in range(SEEDS_TO_TRY))
        state = next(it for it in games if not it.is_over)
        return stored_table(self._server, game, state, ["human"] * game.players)

    def _largest_record(self) -> bytes:
        game, dice, words = backroom.load("miles", 3), random.Random(2), largest.words_of("miles")
        state = play_to(game, "play_scene")
        size = len(as_line(state.record()))
        while size < LIMITS.record_bytes - 3 * LONGEST_PASSAGE:
            entry = state.apply(0, "narrate", largest.prose(dice, LONGEST_PASSAGE, words))
            size += len(as_line(entry.to_json())) + 1
        return as_line(state.record())

    def _make_backup_of_a_club(self) -> None:
        game = backroom.load("auxiliary", 3)
        packed = uploaded_table(as_line(play(game, 1, MOVES_IN_A_REVIEW).record()))
        database = str(self._folder / "club.sqlite3")
        with opened(database) as engine:
            store = Store(engine)
            for _ in range(TABLES_IN_A_BACKUP):
                store.create(replace(packed, table=replace(packed.table, id=secrets.token_hex(12))))
            store.create(uploaded_table(self._record))
        self._command("backup", self._folder / "club", database=database)

    def _command(self, *arguments: object, database: str | None = None) -> None:
        command = [sys.executable, "-m", "backroom", *arguments, "--db"]
        command.append(database or self._server.database)
        subprocess.run(list(map(str, command)), check=True, stdout=subprocess.DEVNULL)

    def _subscribe(self, **more: object) -> None:
        def first_message(_: int) -> int:
            with self._story.socket(**more) as socket:
                return sum(map(len, socket.recv_streaming(decode=False)))

        with ThreadPoolExecutor(SOCKETS_AT_ONCE) as threads:
            assert all(threads.map(first_message, range(SOCKETS_AT_ONCE)))

    def _read_story(self) -> None:
        for path in ("?after=-1&notes=0", "/replay", "/writings"):
            ok(self._story.request("GET", path, 0))
        ok(ended(self._story).request("GET", "/record"))

    def _strike(self) -> None:
        """Striking a name plays the whole game again, and rewrites each passage that holds it."""
        listed = ok(self._story.request("GET", "/writings", 0)).json()["writings"]
        quoted = self._story.read()["view"]["organizations"][0]["name"]
        name = next(it for it in listed if it["text"] == quoted)
        for writing in (listed[0], name):
            ok(self._story.post("/strikes", 0, **writing["target"]))

    def _export(self) -> None:
        ended(self._story)
        for ending in ("md", "html"):
            ok(self._story.request("GET", f"/exports/chronicle.{ending}"))
        assert "too long" in self._story.request("GET", "/exports/chronicle.pdf").json()["detail"]
        ok(ended(self._book).request("GET", "/exports/chronicle.pdf"))

    def _upload(self, record: bytes) -> Table:
        reply = ok(self._server.http.post("/api/records", content=record))
        return Table(self._server, reply.json()["id"])

    def _fork(self, table: Table) -> Table:
        log = ok(table.request("GET", "/replay")).json()
        seats = ["human"] * len(log["seats"])
        reply = ok(table.post("/forks", move=log["moves"], seats=seats))
        return Table(self._server, reply.json()["id"]).seat_everyone(seats)

    def _upload_and_fork(self) -> None:
        self._fork(self._upload(self._record))

    def _jump_to_the_end(self) -> None:
        ended(self._long_game)
        for path in (f"/replay/{MOVES_IN_A_LONG_GAME}", "/replay/7000", "/replay", "/record"):
            ok(self._long_game.request("GET", path))

    def _review(self) -> None:
        assert ended(self._long_story).review()["progress"] == 1

    def _play_on(self) -> None:
        self._long_story.play_on(random.Random(1), MOVES_AT_A_LARGE_TABLE)

    def _table_of(self, game: Game) -> Table:
        """By way of a record, so that the server has to prepare the game."""
        return self._fork(self._upload(as_line(game.new(seed=1).record())))

    def _play_at(self, game: Game) -> None:
        table = self._table_of(game)
        ok(table.request("GET", "/reference"))
        table.play_on(random.Random(1), MOVES_AT_A_LARGE_TABLE)

    def _print_kits(self) -> None:
        ok(self._table_of(largest.game_with_cards(LIMITS.kit_pieces)).request("GET", "/kit"))
        refused = self._table_of(self._decks).request("GET", "/kit")
        assert refused.json()["limit"] == "kit_pieces"

    def _use_the_workshop(self) -> None:
        http, route = self._server.http, "/api/workshop/auxiliary"
        version = {"name": "Largest", "content": self._decks.content}
        body = json.dumps(version).encode().ljust(LIMITS.sheet_bytes)
        saved = ok(http.post(f"{route}/versions", content=body)).json()["id"]
        for path in ("", "/workbook", "/differences?against=default"):
            ok(http.get(f"{route}/versions/{saved}{path}"))
        ok(http.post(f"{route}/versions/{saved}/tables", json={"seats": ["human"] * 2}))
        rows = b"name,copies\n".ljust(LIMITS.sheet_bytes, b"x")
        assert not http.post(f"{route}/uploads?name=enemy.csv", content=rows).is_server_error

    def _delete(self) -> None:
        self._command("tables", "delete", self._story.id, "--yes")
