"""How a worker process behaves, in the lab and at the table."""

import json
import os
import signal
import sys
import threading
from contextlib import suppress

from backroom.core.errors import BackroomError

_NICENESS = 7


class WorkersLost(BackroomError):
    """The processes or the cluster that played a run's games can play no more."""


def become_a_worker() -> None:
    """It leaves Ctrl-C to its parent, and does not outlive even a parent that is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_leave_with_the_parent, daemon=True).start()


def give_way() -> None:
    """To the server, as far as the system allows: by a low priority, and by leaving it a core."""
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    if hasattr(os, "sched_getaffinity") and len(cores := sorted(os.sched_getaffinity(0))) > 1:
        os.sched_setaffinity(0, cores[1:])


def how_it_ended(status: int | None) -> str:
    """A process's exit status in words. A signal's number is negative."""
    if status is None or status >= 0:
        return f"ended with status {status}"
    if -status == getattr(signal, "SIGKILL", None):  # Windows has none
        return "was killed (perhaps for lack of memory)"
    return f"was ended by a signal ({signal.strsignal(-status)})"


def is_in_workshop() -> bool:
    return "BACKROOM_IN_WORKSHOP" in os.environ


def become_a_workshop_job() -> None:
    """The server holds its standard input open, so the end of that is the end of the server.

    The pipe is moved out of standard input first. On Windows, whatever examines a pipe waits for
    any read of it to end, and both NumPy and a new Python examine standard input as they start.
    """
    pipe = os.dup(sys.stdin.fileno())
    nothing = os.open(os.devnull, os.O_RDONLY)
    os.dup2(nothing, sys.stdin.fileno())
    os.close(nothing)

    def leave_with_the_server() -> None:
        os.read(pipe, 1)
        os._exit(1)

    give_way()
    threading.Thread(target=leave_with_the_server, daemon=True).start()


def report_job_status(**changed: object) -> None:
    """Tell the workshop, in a JSON line on standard error, which fields of its `JobStatus` changed.

    Output is flushed first, since it may be the result. The newline ends any unfinished line.
    """
    sys.stdout.flush()
    print("\n" + json.dumps({"job": changed}), file=sys.stderr, flush=True)


def read_job_status(line: str) -> dict[str, object] | None:
    """None for any other line, such as a library's warning."""
    with suppress(ValueError, LookupError, TypeError):
        return dict(json.loads(line)["job"])
    return None


def _leave_with_the_parent() -> None:
    import multiprocessing  # which `backroom --help` should not wait for

    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(0)
