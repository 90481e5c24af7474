"""Runs the `backroom` command as a process."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager


def _command(arguments):
    return [sys.executable, "-m", "backroom", *map(str, arguments)]


@contextmanager
def start(*arguments, stderr=subprocess.PIPE):
    """The process ends with the block, so that a test that fails does not wait for it."""
    with subprocess.Popen(
        _command(arguments), stdout=subprocess.PIPE, stderr=stderr, text=True
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def run(*arguments, **environment):
    return subprocess.run(
        _command(arguments),
        capture_output=True,
        text=True,
        check=False,
        timeout=120,
        env=os.environ | environment,
    )


def run_json(*arguments, **environment):
    done = run(*arguments, "--json", **environment)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def refusal(*arguments):
    """The one line with which a command fails."""
    done = run(*arguments)
    assert done.returncode != 0
    assert len(done.stderr.splitlines()) == 1, done.stderr
    return done.stderr
