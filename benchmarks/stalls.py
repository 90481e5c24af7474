"""Whether any heavy request holds up another table.

One table plays throughout, from a process of its own, at 50 moves a second. A move's delay runs
from its sending until the other player has its update. Its usual delay is the median while the
server has nothing else to do. Beside each heavy request, its slowest must stay within ten times
that. The clients of the heavy requests run at a low priority, as if they were on other machines.

A move waits for the disk, so a third process times bare writes to it. They excuse no slow move, but
show whether the server or the machine was slow. With TMPDIR=/dev/shm, no disk is used.
"""

import argparse
import asyncio
import gc
import json
import multiprocessing
import os
import random
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from multiprocessing.connection import Connection
from pathlib import Path
from statistics import median

import psutil

from benchmarks.common import (
    DATABASES,
    MEGABYTE,
    NO_RATE_LIMITS,
    allow_many_sockets,
    empty_database,
)
from benchmarks.heavy_requests import NEVER_TAKEN, HeavyRequests
from benchmarks.load import LiveTable, join, post
from benchmarks.long_game import prolonged
from tests.support.server import ServerProcess, stored_table

MOST_TIMES_THE_USUAL = 10
SECONDS_BETWEEN_MOVES = 0.02
QUIET_SECONDS = 10
SECONDS_AFTERWARDS = 2
"""Also measured, since the server tidies up after a request."""
CLIENTS_NICENESS = 10
BYTES_IN_A_BARE_WRITE = 4096


async def play_on(port: int, table: LiveTable, asker: Connection) -> None:
    """Whenever `asker` sends anything, it is sent the delays since it last did."""
    dice, delays = random.Random(1), []
    await join(port, table)
    gc.disable()  # this client's own pauses are not the server's
    asker.send([])
    while True:
        if asker.poll():
            asker.recv()
            asker.send(delays)
            delays = []
        seat = next(seat for seat, seen in enumerate(table.seen) if seen["decision"])
        decision = table.seen[seat]["decision"]
        actions = [action["id"] for action in decision["actions"]]
        action = dice.choice([it for it in actions if not it.startswith(NEVER_TAKEN)] or actions)
        start = time.perf_counter()
        move = {"decision": decision["id"], "action": action}
        posting = asyncio.create_task(post(port, f"{table.path}/moves", table.tokens[seat], move))
        theirs = await table.sockets[1 - seat].recv()
        delays.append(time.perf_counter() - start)
        table.seen[1 - seat] = json.loads(theirs)
        table.seen[seat] = json.loads(await table.sockets[seat].recv())
        await posting
        await asyncio.sleep(SECONDS_BETWEEN_MOVES)


def run_table(*given: object) -> None:
    asyncio.run(play_on(*given))


def write_on(file: Path, asker: Connection) -> None:
    """It answers `asker` as `play_on` does."""
    delays: list[float] = []
    asker.send([])
    with file.open("wb", buffering=0) as written:
        while True:
            if asker.poll():
                asker.recv()
                asker.send(delays)
                delays = []
            start = time.perf_counter()
            os.pwrite(written.fileno(), os.urandom(BYTES_IN_A_BARE_WRITE), 0)
            os.fsync(written.fileno())
            delays.append(time.perf_counter() - start)
            time.sleep(SECONDS_BETWEEN_MOVES)


@contextmanager
def timing(work: Callable[..., None], *given: object) -> Iterator[Callable[[], list[float]]]:
    """Runs it in a process. Gives a way to ask for its latest delays, in milliseconds."""
    spawning = multiprocessing.get_context("spawn")
    ours, theirs = spawning.Pipe()
    process = spawning.Process(target=work, args=[*given, theirs])
    process.start()
    theirs.close()

    def delays() -> list[float]:
        ours.send(None)
        return [1000 * delay for delay in ours.recv()]

    try:
        ours.recv()
        yield delays
    finally:
        process.kill()


def measure(server: ServerProcess, folder: Path, skipped: list[str]) -> float:
    """The worst ratio of a slowest move to the usual one."""
    heavy, (game, _) = HeavyRequests(server, folder), prolonged("auxiliary")
    table = stored_table(server, game, game.new())
    live = LiveTable(table.path, list(table.tokens.values()))
    with timing(run_table, server.port, live) as moves, timing(write_on, folder / "bare") as writes:
        os.nice(CLIENTS_NICENESS)
        time.sleep(QUIET_SECONDS)
        quiet, worst = moves(), 0.0
        usual = median(quiet)
        print(f"Alone: usually {usual:.1f} ms, and at the slowest {max(quiet):.1f} ms")
        print(f"A bare write: usually {median(writes()):.1f} ms")
        for name, request in heavy.by_name().items():
            if not any(words in name for words in skipped):
                start = time.perf_counter()
                request()
                seconds = time.perf_counter() - start
                time.sleep(SECONDS_AFTERWARDS)
                slowest = max(moves())
                worst = max(worst, slowest / usual)
                megabytes = psutil.Process(server.process.pid).memory_info().rss / MEGABYTE
                print(
                    f"{name}, {seconds:.1f} s: slowest {slowest:.1f} ms, "
                    f"{slowest / usual:.1f} times the usual; {megabytes:.0f} MB; "
                    f"slowest bare write {max(writes()):.0f} ms",
                    flush=True,
                )
        return worst


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--db", choices=DATABASES, default=DATABASES[0])
    parser.add_argument("--skip", nargs="+", default=[], help="words from the names of requests")
    flags = parser.parse_args()
    allow_many_sockets()
    with (
        tempfile.TemporaryDirectory() as folder,
        empty_database(flags.db) as database,
        ServerProcess(database, *NO_RATE_LIMITS, "--limit", "sockets=10000") as server,
    ):
        worst = measure(server, Path(folder), flags.skip)
    if worst > MOST_TIMES_THE_USUAL:
        raise SystemExit(f"A move took more than {MOST_TIMES_THE_USUAL} times as long as usual.")


if __name__ == "__main__":
    main()
