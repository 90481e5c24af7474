"""Temporary folders that do not pile up, even if the process that made one is killed."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

_PREFIX = ".backroom-scratch-"
_LOCK = "lock"
_IN_USE = "in-use"


@contextmanager
def scratch_folder(parent: Path | None = None) -> Iterator[Path]:
    """A private folder in `parent`, or else in the system's temporary folder.

    Its maker holds a lock, which the system lets go when the process ends in any way. Making a
    folder removes those beside it whose locks are free.
    """
    parent = parent or Path(tempfile.gettempdir())
    _remove_abandoned(parent)
    outer = Path(tempfile.mkdtemp(prefix=_PREFIX, dir=parent))
    try:
        with FileLock(outer / _LOCK, thread_local=False), _spared_by_the_system(outer):
            (outer / _IN_USE).mkdir()
            yield outer / _IN_USE
    finally:
        shutil.rmtree(outer, ignore_errors=True)


@contextmanager
def _spared_by_the_system(folder: Path) -> Iterator[None]:
    """systemd removes what has lain unused for some days, unless its folder is locked like this."""
    if sys.platform == "linux":
        import fcntl

        descriptor = os.open(folder, os.O_RDONLY)
        try:
            with suppress(OSError):  # some network file systems cannot lock a folder
                fcntl.flock(descriptor, fcntl.LOCK_SH)
            yield
        finally:
            os.close(descriptor)
    else:
        yield


def _remove_abandoned(parent: Path) -> None:
    for outer in parent.glob(f"{_PREFIX}*"):
        with suppress(OSError):  # it is in use, or another user's
            if (outer / _IN_USE).exists():  # or else its maker has yet to take the lock
                with FileLock(outer / _LOCK, timeout=0):
                    pass
                shutil.rmtree(outer)
