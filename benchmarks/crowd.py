"""What a crowd of spectators costs the server: arriving at once, watching some moves, and leaving.

Ten times the spectators should take at most fifteen times the CPU.
"""

import argparse
import asyncio
import json
import random
import time

import psutil
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.common import NO_RATE_LIMITS, allow_many_sockets, empty_database
from tests.support.server import PATIENCE, ServerProcess, Table

TIMES_AS_MANY = 10
MOST_TIMES_THE_CPU = 15
MOVES_BEFORE = 20
MOVES_WATCHED = 30
WARM_UP_SPECTATORS = 10
SECONDS_BETWEEN_CHECKS = 0.05


async def arrive(table: Table) -> ClientConnection:
    socket = await connect(
        table.socket_address(), proxy=None, max_size=None, ping_interval=None, open_timeout=PATIENCE
    )
    await socket.send(json.dumps({"presence": True, "recent": True}))
    await socket.recv()  # the table
    await socket.recv()  # who is present
    return socket


async def watch(server: ServerProcess, spectators: int) -> dict[str, float]:
    """The server's CPU seconds for each stage."""
    process, dice = psutil.Process(server.process.pid), random.Random(1)
    table = server.open_table(["human"] * 3, pace="instant")
    table.play_on(dice, MOVES_BEFORE)

    def seconds_so_far() -> float:
        return process.cpu_times().user + process.cpu_times().system

    def sockets_open() -> int:
        return server.http.get("/healthz").json()["sockets"]

    others, start = sockets_open(), seconds_so_far()
    sockets = await asyncio.gather(*[arrive(table) for _ in range(spectators)])
    arrived = seconds_so_far()
    for _ in range(MOVES_WATCHED):
        assert not table.read()["outcome"], "The game ended too soon."
        table.play_on(dice, 1)
        for socket in sockets:
            await socket.recv()
    watched = seconds_so_far()
    await asyncio.gather(*[socket.close() for socket in sockets])
    while sockets_open() > others:
        time.sleep(SECONDS_BETWEEN_CHECKS)
    left = seconds_so_far()
    return {"arriving": arrived - start, "watching": watched - arrived, "leaving": left - watched}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--spectators", type=int, default=200, help="in the smaller crowd")
    few = parser.parse_args().spectators
    many = few * TIMES_AS_MANY
    allow_many_sockets()
    flags = [*NO_RATE_LIMITS, "--limit", f"sockets={many}"]
    totals = {}
    with empty_database("sqlite") as database, ServerProcess(database, *flags) as server:
        asyncio.run(watch(server, WARM_UP_SPECTATORS))
        for spectators in (few, many):
            seconds = asyncio.run(watch(server, spectators))
            totals[spectators] = sum(seconds.values())
            stages = ", ".join(f"{stage} {taken:.2f}" for stage, taken in seconds.items())
            print(f"{spectators} spectators: {totals[spectators]:.2f} CPU seconds ({stages})")
    ratio = totals[many] / totals[few]
    print(f"{TIMES_AS_MANY} times the spectators cost {ratio:.1f} times the CPU.")
    if ratio > MOST_TIMES_THE_CPU:
        raise SystemExit(f"That is more than {MOST_TIMES_THE_CPU} times.")


if __name__ == "__main__":
    main()
