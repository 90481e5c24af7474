"""One worker process: the server's end of it, and the loop that it runs."""

import faulthandler
import logging
import multiprocessing
import os
import pickle
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any, NamedTuple, TypeVar, cast

from backroom.runtime.signals import shielding_new_processes
from backroom.runtime.workers import become_a_worker, give_way, how_it_ended
from backroom.table.errors import WorkerUnavailable
from backroom.table.logs import note_place_in_worker

Result = TypeVar("Result")
_STOPPED = "The process that was working on that has stopped. Try again."
_RUNAWAY_SECONDS = 10.0
"""A process that is still at a task this long after its answer was due is ended."""
_SPAWNING = multiprocessing.get_context("spawn")
_log = logging.getLogger(__name__)


class _Answer(NamedTuple):
    result: Any
    fault: Exception | None
    cpu_seconds: float


class Worker:
    """It has a process from its first task until it rests. Its methods block."""

    def __init__(self, large_task_seconds: float) -> None:
        self._large_task_seconds = large_task_seconds
        self._running: tuple[BaseProcess, Connection] | None = None
        self._is_closed = False
        self._lock = threading.Lock()

    def run(self, call: Callable[[], Result], seconds: float) -> Result:
        task = pickle.dumps(call)
        process, connection = self._started()
        try:
            connection.send(seconds)
            connection.send_bytes(task)
            answer: _Answer = connection.recv()
        except (EOFError, OSError):
            self.rest()
            if not self._is_closed:
                _log.warning("A worker process %s during a task.", how_it_ended(process.exitcode))
            raise WorkerUnavailable(_STOPPED) from None
        if answer.cpu_seconds >= self._large_task_seconds:
            self.rest()
        if answer.fault is not None:
            raise answer.fault
        return cast(Result, answer.result)

    def rest(self) -> None:
        """End its process, which gives all of its memory back."""
        with self._lock:
            if self._running is not None:
                (process, _), self._running = self._running, None
                process.kill()
                process.join()

    def close(self) -> None:
        """For good, and even in the middle of a task."""
        self._is_closed = True
        self.rest()

    def _started(self) -> tuple[BaseProcess, Connection]:
        with self._lock:
            if self._is_closed:
                raise WorkerUnavailable(_STOPPED)
            if self._running is None or not self._running[0].is_alive():
                try:
                    self._running = _start_process()
                except OSError as fault:
                    _log.warning("A worker process cannot start: %s.", fault.strerror or fault)
                    raise WorkerUnavailable(_STOPPED) from None
            return self._running


def _start_process() -> tuple[BaseProcess, Connection]:
    """A terminal or a service manager signals the whole group, but only the server heeds it."""
    if sys.platform != "win32":
        with shielding_new_processes():  # by itself, because starting this one ends the shield
            resource_tracker.ensure_running()
    ours, theirs = _SPAWNING.Pipe()
    with theirs, shielding_new_processes():
        process = _SPAWNING.Process(target=_serve, args=[theirs])
        process.start()
    return process, ours


def _serve(connection: Connection) -> None:
    become_a_worker()
    give_way()
    with open(os.devnull, "w") as nowhere, suppress(EOFError, ConnectionError):  # noqa: PTH123
        while True:
            # Compiled code never yields to a thread or a signal, but this timer needs neither.
            seconds = connection.recv() + _RUNAWAY_SECONDS
            faulthandler.dump_traceback_later(seconds, exit=True, file=nowhere)
            connection.send(_answer_to(connection.recv_bytes()))
            faulthandler.cancel_dump_traceback_later()


def _answer_to(task: bytes) -> _Answer:
    began = time.process_time()
    try:
        return _Answer(pickle.loads(task)(), None, time.process_time() - began)
    except Exception as fault:
        note_place_in_worker(fault)
        return _Answer(None, fault, time.process_time() - began)
