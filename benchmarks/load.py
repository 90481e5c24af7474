"""Many live tables in one process, beside a bare relay under the same load.

Each table has three people with a socket each, and starts at a random point of a game among
`heuristic` bots. Moves are random, and fall due at random times whatever the server is doing. A
move's delay runs from when it was due until both other seats have its update. Then a few quiet
tables, and the same full load, are measured beside hard bots that think at four more tables.
"""

import argparse
import asyncio
import gc
import json
import random
import subprocess
import sys
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import cycle, islice
from statistics import mean, median
from typing import Any

import psutil
from websockets.asyncio.client import ClientConnection, connect

import backroom
from backroom.bots import find_bot
from backroom.core.generator import seeded
from backroom.core.state import State, ask_bot
from backroom.table.seating import HUMAN, Seat, hashed, new_token
from backroom.table.settings import Settings
from backroom.table.setups import Setup
from backroom.table.storage.adding import PackedTable
from backroom.table.storage.database import opened
from backroom.table.storage.store import Store
from backroom.table.storage.stored import StoredTable, new_id
from benchmarks.common import (
    DATABASES,
    GAMES,
    MEGABYTE,
    NO_RATE_LIMITS,
    allow_many_sockets,
    empty_database,
    percentile,
)
from tests.support.server import PATIENCE, ServerProcess

SEATS = 3
THINKING_TABLES = 4
QUIET = {"tables": 36, "rate": 10}
OPENINGS_PER_GAME = 12
SHARE_PLAYED_AT_MOST = 0.6


@dataclass
class LiveTable:
    path: str
    tokens: list[str]
    sockets: list[ClientConnection] = field(default_factory=list)
    seen: list[dict[str, Any]] = field(default_factory=list)


@dataclass
class Measured:
    delays: list[float] = field(default_factory=list)
    update_bytes: list[int] = field(default_factory=list)
    moves_per_second: float = 0.0
    megabytes: float = 0.0
    share_of_a_core: float = 0.0

    def __str__(self) -> str:
        times = [
            1000 * each
            for each in (median(self.delays), percentile(self.delays, 0.99), max(self.delays))
        ]
        return (
            f"{self.moves_per_second:.0f} moves/s; median {times[0]:.1f} ms, 99th percentile "
            f"{times[1]:.1f} ms, worst {times[2]:.0f} ms; peak {self.megabytes:.0f} MB; "
            f"{self.share_of_a_core:.0%} of a core"
        )


Mover = Callable[[LiveTable], tuple[int, dict[str, Any]] | None]


async def post(port: int, path: str, token: str, body: dict[str, Any]) -> None:
    """By hand, since a client library would cost more than the server that is being measured."""
    content = json.dumps(body)
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    writer.write(
        f"POST {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer {token}\r\n"
        f"Content-Type: application/json\r\nContent-Length: {len(content)}\r\n"
        f"Connection: close\r\n\r\n{content}".encode()
    )
    reply = await reader.read()
    writer.close()
    assert reply.startswith(b"HTTP/1.1 200"), reply


async def join(port: int, table: LiveTable) -> None:
    for token in table.tokens:
        address = f"ws://127.0.0.1:{port}{table.path}/updates"
        socket = await connect(address, proxy=None, max_size=None, ping_interval=None)
        await socket.send(json.dumps({"token": token}))
        table.sockets.append(socket)
        table.seen.append(json.loads(await socket.recv()) | {"events": []})


async def make_move(
    port: int, table: LiveTable, move: tuple[int, dict[str, Any]], due: float, measured: Measured
) -> None:
    seat, body = move

    async def update_for(other: int) -> float:
        text = await table.sockets[other].recv()
        arrived = time.perf_counter()
        table.seen[other] = json.loads(text)
        measured.update_bytes.append(len(text))
        return arrived

    async with asyncio.timeout(PATIENCE):
        posting = post(port, f"{table.path}/moves", table.tokens[seat], body)
        _, *arrivals = await asyncio.gather(posting, *map(update_for, range(SEATS)))
    measured.delays.append(max(arrivals[:seat] + arrivals[seat + 1 :]) - due)


async def drive(
    port: int, process_id: int, tables: list[LiveTable], mover: Mover, flags: argparse.Namespace
) -> Measured:
    for table in tables:
        await join(port, table)
    gc.collect()
    gc.disable()  # the client's own pauses are not the server's
    dice, measured, process = random.Random(0), Measured(), psutil.Process(process_id)
    idle = deque(dice.sample(tables, len(tables)))
    process.cpu_percent()
    start = due = time.perf_counter()
    async with asyncio.TaskGroup() as moves:
        while (due := due + dice.expovariate(flags.rate)) < start + flags.seconds:
            await asyncio.sleep(due - time.perf_counter())
            while (move := mover(idle[0])) is None:  # that game is over
                idle.popleft()
            table = idle.popleft()
            task = moves.create_task(make_move(port, table, move, due, measured))
            task.add_done_callback(lambda _, table=table: idle.append(table))
            measured.megabytes = max(measured.megabytes, process.memory_info().rss / MEGABYTE)
    measured.moves_per_second = len(measured.delays) / (time.perf_counter() - start)
    measured.share_of_a_core = process.cpu_percent() / 100
    gc.enable()
    await asyncio.gather(*[socket.close() for table in tables for socket in table.sockets])
    return measured


def openings(name: str) -> list[tuple[backroom.Game, State]]:
    game = backroom.load(name, SEATS)
    found = []
    for seed in range(OPENINGS_PER_GAME):
        bot = find_bot(game.definition, "heuristic")(seeded(seed, "bot"))
        states = [game.new(seed=seed)]
        while not states[-1].is_over:
            state = states[-1].clone()
            state.apply(state.to_act()[0], ask_bot(state, bot, state.to_act()[0]))
            states.append(state)
        found.append(
            (game, states[int(len(states) * SHARE_PLAYED_AT_MOST * seed / OPENINGS_PER_GAME)])
        )
    return found


def stored_tables(
    database: str, starts: list[tuple[backroom.Game, State]], count: int
) -> list[LiveTable]:
    """With everyone seated. The server loads each when its first socket opens."""
    packed, tables = [], []
    for game, state in starts:
        history = [entry.to_json() for entry in state.history()]
        stored = StoredTable("", Setup.of(game), Settings("instant"), [], history, state.save())
        packed.append(PackedTable.of(stored))
    with opened(database) as engine:
        store = Store(engine)
        for start in islice(cycle(packed), count):
            tokens = [new_token() for _ in range(SEATS)]
            seats = [Seat(HUMAN, f"Player {n + 1}", hashed(it)) for n, it in enumerate(tokens)]
            table = replace(start.table, id=new_id(), seats=seats)
            store.create(replace(start, table=table))
            tables.append(LiveTable(f"/api/tables/{table.id}", tokens))
    return tables


def measure_backroom(flags: argparse.Namespace, thinking_tables: int = 0) -> Measured:
    dice = random.Random(1)

    def random_move(table: LiveTable) -> tuple[int, dict[str, Any]] | None:
        for seat, seen in enumerate(table.seen):
            if decision := seen["decision"]:
                return seat, {
                    "decision": decision["id"],
                    "action": dice.choice(decision["actions"])["id"],
                }
        return None

    limits = [*NO_RATE_LIMITS, "--limit", f"sockets={flags.tables * SEATS}"]
    starts = [each for name in flags.games for each in openings(name)]
    with empty_database(flags.db) as database, ServerProcess(database, *limits) as server:
        tables = stored_tables(database, starts, flags.tables)
        thinking = [
            server.open_table(["hard"] * 4, GAMES[number % len(GAMES)], pace="instant")
            for number in range(thinking_tables)
        ]
        measured = asyncio.run(drive(server.port, server.process.pid, tables, random_move, flags))
        if thinking:
            assert not any(table.read()["outcome"] for table in thinking), (
                "The bots ran out of game."
            )
            moves = sum(table.read()["moves"] for table in thinking)
            fallbacks = server.errors().count("moved without thinking")
            print(f"Hard bots made {moves} moves, and {fallbacks} were past their deadline.")
        return measured


def measure_relay(flags: argparse.Namespace, update_bytes: int) -> Measured:
    tables = [
        LiveTable(f"/api/tables/{number}", ["none"] * SEATS) for number in range(flags.tables)
    ]
    move = (0, {"padding": "x" * update_bytes})
    with subprocess.Popen(
        [sys.executable, "-m", "benchmarks.relay"], stdout=subprocess.PIPE
    ) as relay:
        try:
            port = int(relay.stdout.readline())
            return asyncio.run(drive(port, relay.pid, tables, lambda _: move, flags))
        finally:
            relay.kill()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=2000)
    parser.add_argument("--rate", type=int, default=100, help="moves a second")
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--games", nargs="+", choices=GAMES, default=GAMES)
    parser.add_argument("--db", choices=DATABASES, default=DATABASES[0])
    parser.add_argument("--no-bots", action="store_true", help="leave out the runs with hard bots")
    flags = parser.parse_args()
    allow_many_sockets()

    ours = measure_backroom(flags)
    size = round(mean(ours.update_bytes))
    relay = measure_relay(flags, size)
    print(f"{flags.tables} tables, {flags.tables * SEATS} sockets, updates of {size} bytes")
    print(f"Backroom: {ours}\nRelay:    {relay}")
    usual, slow = (percentile(ours.delays, at) / percentile(relay.delays, at) for at in (0.5, 0.99))
    memory = ours.megabytes / relay.megabytes
    print(f"Ratio:    median {usual:.1f}, 99th percentile {slow:.1f}, memory {memory:.1f}")
    if flags.no_bots:
        return
    quiet = argparse.Namespace(**vars(flags) | QUIET)
    print(f"Quiet tables alone: {measure_backroom(quiet)}")
    print(f"Quiet tables beside hard bots: {measure_backroom(quiet, THINKING_TABLES)}")
    print(f"The full load beside hard bots: {measure_backroom(flags, THINKING_TABLES)}")


if __name__ == "__main__":
    main()
