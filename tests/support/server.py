"""A server on loopback, in this process or in its own, and a client for one of its tables."""

import io
import json
import logging
import re
import secrets
import ssl
import subprocess
import sys
import tempfile
import threading
import time
from concurrent.futures import Future
from contextlib import contextmanager, redirect_stdout
from itertools import takewhile
from unittest.mock import patch

import httpx
import uvicorn
from websockets.sync.client import connect

from backroom.cli.app import build_app
from backroom.table.seating import Seat
from backroom.table.settings import Settings
from backroom.table.setups import Setup
from backroom.table.storage.database import open_database
from backroom.table.storage.store import Store
from backroom.table.storage.stored import StoredTable

PATIENCE = 60
LAST_WORDS = "Games are kept"
"""How the last line of the server's greeting begins."""
LOGGERS = ("asyncio", "backroom", "sqlalchemy", "uvicorn")
NO_TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
"""It trusts nobody, which saves each client from reading the system's certificates."""


class _Served:
    """What the two kinds of server share. Leaving the block fails if a traceback was logged."""

    def __init__(self, database, *flags):
        self.database = database
        self.flags = flags
        self.port = 0
        self.greeting = ""
        self._errors = tempfile.TemporaryFile("a+")  # noqa: SIM115 (closed in __exit__)

    def start(self):
        """A second start takes the same port."""
        arguments = ["serve", "--no-browser", "--port", self.port, "--db", self.database]
        printed = self._launch([str(each) for each in (*arguments, *self.flags)])
        self.greeting = "".join(takewhile(lambda line: not line.startswith(LAST_WORDS), printed))
        found = re.search(r"http://127\.0\.0\.1:(\d+)", self.greeting)
        assert found, self.errors()
        self.url, self.port = found[0], int(found[1])
        self.http = httpx.Client(
            base_url=self.url, timeout=PATIENCE, trust_env=False, verify=NO_TLS
        )
        assert self.http.get("/healthz").status_code == 200
        return self

    def restart(self):
        self.stop()
        self.start()

    def log(self):
        self._errors.seek(0)
        return self._errors.read()

    def errors(self):
        """The log, without its routine lines."""
        return re.sub(r"(?m)^\S+ INFO .*\n", "", self.log())

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()
        errors = self.errors()
        self._errors.close()
        assert "Traceback" not in errors, errors

    def open_table(self, seats=("human", "human"), game="auxiliary", *, sit=True, **more):
        reply = self.http.post("/api/tables", json={"game": game, "seats": seats, **more})
        assert reply.status_code == 200, reply.text
        table = Table(self, reply.json()["id"])
        return table.seat_everyone(seats) if sit else table


class Server(_Served):
    """`backroom serve` on a thread of this process. Its errors include other such servers'."""

    def _launch(self, arguments):
        launched, printed = Future(), io.StringIO()
        run_uvicorn = uvicorn.Server.run

        def hand_over_and_run(server, **sockets):
            launched.set_result(server)
            run_uvicorn(server, **sockets)

        def serve():
            try:
                build_app(arguments)(arguments, standalone_mode=False)
            except BaseException as fault:
                launched.set_exception(fault)

        self._thread = threading.Thread(target=serve, daemon=True)
        with patch.object(uvicorn.Server, "run", hand_over_and_run), redirect_stdout(printed):
            self._thread.start()
            self._uvicorn = launched.result(PATIENCE)
        self._log = logging.StreamHandler(self._errors)
        self._log.setFormatter(logging.Formatter("%(name)s %(levelname)s %(message)s"))
        for name in LOGGERS:
            logging.getLogger(name).addHandler(self._log)
        return printed.getvalue().splitlines(keepends=True)

    def stop(self):
        self.http.close()
        self._uvicorn.should_exit = True
        self._thread.join(PATIENCE)
        for name in LOGGERS:
            logging.getLogger(name).removeHandler(self._log)
        assert not self._thread.is_alive(), "The server does not stop."


class ServerProcess(_Served):
    """`backroom serve` as a process, for tests that kill it or need another environment."""

    module = "backroom"

    def __init__(self, database, *flags, python=sys.executable, **process):
        """`process` goes to `Popen`: an `env` or a `cwd`."""
        super().__init__(database, *flags)
        self._python = python
        self._process = process

    def _launch(self, arguments):
        command = [self._python, "-m", self.module, *arguments]
        self.process = subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=self._errors, text=True, **self._process
        )
        return self.process.stdout

    def stop(self):
        """Kill it, with no chance to tidy up."""
        self.process.kill()
        self.process.communicate()
        self.http.close()


class Table:
    def __init__(self, server, table_id):
        self.server = server
        self.id = table_id
        self.path = f"/api/tables/{table_id}"
        self.tokens = {}

    def request(self, method, path="", seat=None, **more):
        headers = {} if seat is None else {"Authorization": f"Bearer {self.tokens[seat]}"}
        return self.server.http.request(method, self.path + path, headers=headers, **more)

    def post(self, path, seat=None, **body):
        return self.request("POST", path, seat, json=body)

    def post_as_written(self, path, seat, text):
        headers = {
            "Authorization": f"Bearer {self.tokens[seat]}",
            "Content-Type": "application/json",
        }
        return self.server.http.post(self.path + path, headers=headers, content=text)

    def through(self, server):
        """The same table and tokens, by way of another process."""
        twin = Table(server, self.id)
        twin.tokens = self.tokens
        return twin

    def sit(self, seat, name):
        return self.request("POST", f"/seats/{seat}", json={"name": name})

    def seat_everyone(self, seats):
        for seat, kind in enumerate(seats):
            if kind == "human":
                self.tokens[seat] = self.sit(seat, f"Player {seat + 1}").json()["token"]
        return self

    def read(self, seat=None, **query):
        reply = self.request("GET", seat=seat, params=query)
        assert reply.status_code == 200, reply.text
        return reply.json()

    def send(self, seat, decision, action, **more):
        move = {"decision": decision, "action": action, **more}
        return self.request("POST", "/moves", seat, json=move)

    def play(self, seat, action):
        reply = self.send(seat, self.read(seat)["decision"]["id"], action)
        assert reply.status_code == 200, reply.text

    def wait_until(self, holds, seat=None):
        deadline = time.monotonic() + PATIENCE
        while not holds(table := self.read(seat)):
            assert time.monotonic() < deadline, table
            pause(0.01)
        return table

    def review(self):
        """Or the refusal. Uncompiled, it takes a while."""
        while (review := self.request("GET", "/review").json()).get("progress", 1) < 1:
            pause(0.2)
        return review

    def play_on(self, dice, moves=10_000):
        """The human seats choose at random, for some moves or to the end."""
        for _ in range(moves):
            table = self.wait_until(
                lambda table: (
                    table["outcome"]
                    or any(asked["seat"] in self.tokens for asked in table["waiting_for"])
                )
            )
            if table["outcome"]:
                return
            seat = next(
                asked["seat"] for asked in table["waiting_for"] if asked["seat"] in self.tokens
            )
            self.play(seat, dice.choice(self.read(seat)["decision"]["actions"])["id"])

    @contextmanager
    def socket(self, seat=None, after=-1, **watch):
        with self.bare_socket() as socket:
            socket.send(json.dumps({"token": self.tokens.get(seat), "after": after, **watch}))
            yield socket

    def bare_socket(self, **more):
        return connect(self.socket_address(), proxy=None, max_size=None, **more)

    def socket_address(self):
        return f"{self.server.url}{self.path}/updates".replace("http", "ws", 1)


def receive_until(socket, holds):
    while not holds(message := json.loads(socket.recv(PATIENCE))):
        pass
    return message


def pause(seconds):
    """Between two looks at a condition. The browser tests put their own in its place."""
    time.sleep(seconds)


def eventually(holds, patience=PATIENCE):
    deadline = time.monotonic() + patience
    while not (result := holds()):
        assert time.monotonic() < deadline
        pause(0.05)
    return result


def stored_table(server, game, state, seats=("human", "human"), pace="instant", saved=None):
    """Put a position that a test has made into the server's database, and take its seats."""
    table = Table(server, secrets.token_hex(12))
    kinds = [Seat(kind, None if kind == "human" else "Bot") for kind in seats]
    history = [entry.to_json() for entry in state.history()]
    engine = open_database(server.database, revision=None)
    Store(engine).create(
        StoredTable(table.id, Setup.of(game), Settings(pace), kinds, history, saved or state.save())
    )
    engine.dispose()
    return table.seat_everyone(seats)
