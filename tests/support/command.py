"""Runs the `backroom` command: in this process, or in its own where a test is about processes."""

import io
import json
import os
import signal
import subprocess
import sys
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from unittest.mock import patch

from backroom.cli import main

PATIENCE = 300
_SECONDS_BETWEEN_PRESSES = 0.002


def run(*arguments):
    """Run a command in this process. It sees one core, so it starts no workers unless told to."""
    words = ["backroom", *map(str, arguments)]
    streams = [
        io.TextIOWrapper(io.BytesIO(), "utf-8", errors, write_through=True)
        for errors in ("strict", "backslashreplace")  # as Python opens stdout and stderr
    ]
    status, on_ctrl_c = 0, signal.getsignal(signal.SIGINT)
    with (
        patch.object(sys, "argv", words),
        patch.object(os, "sched_getaffinity", lambda _: {0}, create=True),
        patch.object(os, "nice", create=True),  # which would slow every later test
        redirect_stdout(streams[0]),
        redirect_stderr(streams[1]),
    ):
        try:
            main()
        except SystemExit as ending:
            status = ending.code
        finally:
            signal.signal(signal.SIGINT, on_ctrl_c)
    printed = [stream.buffer.getvalue().decode() for stream in streams]
    return subprocess.CompletedProcess(words, status, *printed)


def json_of(done):
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def run_json(*arguments):
    return json_of(run(*arguments, "--json"))


def refusal(*arguments):
    """The one line with which a command fails."""
    done = run(*arguments)
    assert done.returncode != 0
    assert len(done.stderr.splitlines()) == 1, done.stderr
    return done.stderr


def _command(arguments):
    return [sys.executable, "-m", "backroom", *map(str, arguments)]


def run_process(*arguments, **environment):
    """Run a command as a process, with these variables added to its environment."""
    return subprocess.run(
        _command(arguments),
        capture_output=True,
        text=True,
        check=False,
        timeout=PATIENCE,
        env=os.environ | environment,
    )


@contextmanager
def start(*arguments, stderr=subprocess.PIPE):
    """The process ends with the block, so that a test that fails does not wait for it."""
    with subprocess.Popen(
        _command(arguments), stdout=subprocess.PIPE, stderr=stderr, text=True, process_group=0
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def keep_pressing_ctrl_c(process):
    """As a terminal sends it, to the whole process group. Gives the status that it ends with."""
    for _ in range(round(PATIENCE / _SECONDS_BETWEEN_PRESSES)):
        os.killpg(process.pid, signal.SIGINT)
        with suppress(subprocess.TimeoutExpired):
            status = process.wait(_SECONDS_BETWEEN_PRESSES)
            return 128 - status if status < 0 else status  # as a shell reports a signal
    raise AssertionError("Ctrl-C did not stop it.")
