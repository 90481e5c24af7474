"""Stops the server under live play, again and again, and audits what was acknowledged.

Half the stops are kills. After any other signal the server must end cleanly, and on SQLite play
goes on from a copy of the database's file alone.

Each game has a table of two people and a bot. After a stop, each client sends its unanswered move
again, as a person would; so too narration, which names no decision. At the end of a game its record
must replay, and must hold the people's accepted moves once each, in order, and no others.
"""

import argparse
import os
import random
import shutil
import signal
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from http import HTTPStatus
from itertools import cycle, islice
from pathlib import Path
from typing import Any

import httpx

import backroom
from benchmarks.common import DATABASES, GAMES, NO_RATE_LIMITS, empty_database
from tests.support.server import PATIENCE, ServerProcess

SEATS = ["human", "heuristic", "human"]
PEOPLE = (0, 2)
SECONDS_OF_PLAY = (0.2, 1.2)
SIGNALS = [
    each
    for polite in (signal.SIGTERM, signal.SIGHUP, signal.SIGTERM, signal.SIGINT)
    for each in (signal.SIGKILL, polite)
]
ROUNDS = {"sqlite": 1000, "postgresql": 200}
SHARE_OF_NARRATION = 0.3
Move = tuple[int, dict[str, Any], tuple[str, Any]]
"""A seat, what it sends, and the action and value that the record should then hold."""


@dataclass
class Tally:
    acknowledged: int = 0
    stored_but_unanswered: int = 0
    neither: int = 0
    bots_resumed: int = 0
    games: int = 0
    signals: Counter[str] = field(default_factory=Counter)
    faults: list[str] = field(default_factory=list)


class Client:
    def __init__(self, server: ServerProcess, game: str, tally: Tally) -> None:
        self._server = server
        self._game = game
        self._tally = tally
        self._dice = random.Random(game)
        self.sit_down()

    def sit_down(self) -> None:
        self._table = self._server.open_table(SEATS, self._game, pace="instant")
        self._accepted: list[tuple[int, str, Any]] = []
        self._moves_seen = 0
        self._unanswered: Move | None = None

    def play_until_stopped(self) -> None:
        try:
            while not (seen := self._table.read())["outcome"]:
                self._moves_seen = seen["moves"]
                for seat in [
                    each["seat"] for each in seen["waiting_for"] if each["seat"] in PEOPLE
                ][:1]:
                    if decision := self._table.read(seat)["decision"]:
                        self._unanswered = self._choose(seat, decision)
                        self._tally.acknowledged += self._send(if_refused_it_was_stored=False)
        except httpx.TransportError:
            return

    def _choose(self, seat: int, decision: dict[str, Any]) -> Move:
        if self._game == "miles" and self._dice.random() < SHARE_OF_NARRATION:
            line = f"Line-{len(self._accepted)}"
            return (
                seat,
                {"decision": None, "action": "narrate", "value": line, "nonce": line},
                ("narrate", line),
            )
        action = self._dice.choice(decision["actions"])
        as_stored = (action.get("fills", action["id"]), action.get("value"))
        return seat, {"decision": decision["id"], "action": action["id"]}, as_stored

    def _send(self, *, if_refused_it_was_stored: bool) -> bool:
        seat, request, as_stored = self._unanswered
        reply = self._table.send(seat, **request)
        self._unanswered = None
        is_accepted = reply.status_code == HTTPStatus.OK
        if is_accepted or if_refused_it_was_stored:
            self._accepted.append((seat, *as_stored))
        if is_accepted:
            self._moves_seen = reply.json()["moves"]
        return is_accepted

    def recover(self) -> None:
        tally, table = self._tally, self._table
        seen = table.read()
        if seen["moves"] < self._moves_seen:
            tally.faults.append(
                f"{self._game}: back from move {self._moves_seen} to {seen['moves']}"
            )
        if self._unanswered is not None:
            was_stored = (table.read(self._unanswered[0])["last_move"] or 0) > self._moves_seen
            self._send(if_refused_it_was_stored=was_stored)
            tally.neither += not was_stored
            tally.stored_but_unanswered += was_stored
        if [each["seat"] for each in seen["waiting_for"]] == [SEATS.index("heuristic")]:
            table.wait_until(lambda now: now["moves"] > seen["moves"])
            tally.bots_resumed += 1
        if seen["outcome"]:
            self.audit()
            self.sit_down()

    def audit(self) -> None:
        for seat in PEOPLE:
            self._table.post("/resign", seat)
        record = self._table.request("GET", "/record").json()
        backroom.replay(record)
        stored = []
        for entry in record["history"]:
            if entry["action"] == "!resign":
                break
            if entry["seat"] in PEOPLE:
                stored.append((entry["seat"], entry["action"], entry["value"]))
        if stored != self._accepted:
            self._tally.faults.append(
                f"{self._game}: {len(self._accepted)} accepted, {len(stored)} stored"
            )
        self._tally.games += 1


def stop(server: ServerProcess, number: signal.Signals, tally: Tally) -> None:
    server.process.send_signal(number)
    status = server.process.wait(PATIENCE)
    tally.signals[number.name] += 1
    if number == signal.SIGKILL:
        return
    if status != 0:
        tally.faults.append(f"{number.name}: the exit status was {status}")
    if server.database.startswith("sqlite"):
        file = Path(server.database.removeprefix("sqlite:///"))
        for companion in file.parent.glob(f"{file.name}-*"):
            tally.faults.append(f"{number.name}: {companion.name} was left")
            companion.unlink()
        shutil.copyfile(file, file.with_suffix(".copy")).replace(file)


def run(database: str, rounds: int, environment: dict[str, str] | None = None) -> Tally:
    dice, tally = random.Random(0), Tally()
    with (
        ServerProcess(database, *NO_RATE_LIMITS, env=environment) as server,
        ThreadPoolExecutor(len(GAMES)) as pool,
    ):
        clients = [Client(server, game, tally) for game in GAMES]
        for number in islice(cycle(SIGNALS), rounds):
            playing = [pool.submit(client.play_until_stopped) for client in clients]
            time.sleep(dice.uniform(*SECONDS_OF_PLAY))
            stop(server, number, tally)
            for client in playing:
                client.result()
            server.restart()
            for client in clients:
                client.recover()
        for client in clients:
            client.audit()
    return tally


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--db", choices=DATABASES, help="by default, each in turn")
    parser.add_argument("--rounds", type=int, help=f"by default, {ROUNDS}")
    asked = parser.parse_args()
    signal.signal(signal.SIGHUP, lambda *_: None)  # under nohup the server would ignore it too
    faults = []
    for kind in [asked.db] if asked.db else DATABASES:
        rounds = asked.rounds or ROUNDS[kind]
        with empty_database(kind) as database, tempfile.TemporaryDirectory() as bytecode:
            caching = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": bytecode}
            tally = run(database, rounds, os.environ | caching)
        print(f"{kind}, {rounds} rounds: {tally}", flush=True)
        faults += tally.faults
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
