"""Writes a file whole or not at all."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from backroom.core.errors import BackroomError

_RECORD_PREFIX = "backroom-kept-record-"
_MOST_RECORDS_KEPT = 50


def check_writable(file: Path) -> None:
    """Raise now if the file cannot be written, so that a long run does not fail at its end."""
    with _draft_of(file) as draft:
        draft.touch()
    if file.is_dir():
        raise BackroomError(f"Cannot write {file}: it is a folder.")


def check_name_is_utf8(file: Path) -> None:
    """For a file that goes to a library which takes no other names."""
    try:
        str(file).encode()
    except UnicodeEncodeError:
        raise BackroomError(f"Cannot use {file}: its name is not UTF-8. Choose another.") from None


@contextmanager
def replacing(file: Path) -> Iterator[Path]:
    """Yields a path to write to, which then replaces the file."""
    with _draft_of(file) as draft:
        yield draft
        draft.replace(file)


def keep_record(text: str) -> Path:
    """Save a game's record in a new temporary file that only this user can read.

    Only the latest few such files are kept.
    """
    _remove_old_records()
    with tempfile.NamedTemporaryFile(
        "w", prefix=_RECORD_PREFIX, suffix=".json", delete=False, encoding="utf-8"
    ) as file:
        file.write(text)
    return Path(file.name)


def _remove_old_records() -> None:
    times = {}
    for file in Path(tempfile.gettempdir()).glob(f"{_RECORD_PREFIX}*.json"):
        with suppress(OSError):  # another process has just removed it
            times[file] = file.stat().st_mtime_ns
    for file in sorted(times, key=times.__getitem__, reverse=True)[_MOST_RECORDS_KEPT - 1 :]:
        with suppress(OSError):  # or it is another user's
            file.unlink()


def write_text(file: Path, text: str) -> None:
    """The text may quote a file's name that is not UTF-8."""
    with replacing(file) as draft:
        draft.write_text(text, encoding="utf-8", errors="backslashreplace")


@contextmanager
def _draft_of(file: Path) -> Iterator[Path]:
    draft = file.parent / f".{file.name}.draft"
    try:
        try:
            yield draft
        finally:
            draft.unlink(missing_ok=True)
    except OSError as fault:
        raise BackroomError(f"Cannot write {file}: {fault.strerror or fault}.") from None
