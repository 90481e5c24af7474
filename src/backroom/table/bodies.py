"""The bodies of requests and replies. A large one is a file, which only a worker handles whole."""

import json
import re
from array import array
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import accumulate
from pathlib import Path
from typing import Any

from backroom.table.errors import Malformed, StorageError, TableError
from backroom.table.replies import as_json

NOT_JSON = "The request's body is not JSON."
_LONGEST_PLACE = 200
_ALL_BUT_BRACKETS = re.compile(rb'"[^"\\]*+(?:\\.[^"\\]*+)*+"?|[^\[\]{}"]++', re.DOTALL)
_BRACKETS_AS_STEPS = bytes.maketrans(b"[{]}", array("b", [1, 1, -1, -1]))


def checked_json(body: bytes, most_nesting: int) -> bytes:
    """The same JSON in UTF-8, if it is shallow enough to be parsed safely. It is not parsed."""
    if b"\0" in body:  # as UTF-16, where the brackets could not be counted
        try:
            body = body.decode(json.detect_encoding(body)).encode()
        except ValueError:
            raise TableError(NOT_JSON) from None
    steps = array("b", _ALL_BUT_BRACKETS.sub(b"", body).translate(_BRACKETS_AS_STEPS))
    if max(accumulate(steps), default=0) > most_nesting:
        raise TableError(
            f"That is nested too deeply to be read. The most is {most_nesting:,} levels.", "nesting"
        )
    return body


def read_json_body(file: Path, most_nesting: int) -> bytes:
    """For a worker: a request's body, checked as the guards check a small one."""
    return checked_json(file.read_bytes(), most_nesting)


def malformed(place: Sequence[int | str], error: Mapping[str, Any]) -> Malformed:
    """The refusal for one of pydantic's errors. `place` leads to the part that is at fault."""
    if error["type"] == "json_invalid":
        return Malformed(NOT_JSON)
    where = ".".join(map(str, place))[:_LONGEST_PLACE] or "the request's JSON body"
    return Malformed(f"Check {where}: {error['msg'].removeprefix('Value error, ')}.")


@contextmanager
def writing_scratch() -> Iterator[None]:
    """Turns a full disk into a refusal that says so."""
    try:
        yield
    except OSError as fault:
        cause = fault.strerror or fault
        raise StorageError(f"The server cannot write a temporary file: {cause}.") from None


def write_reply(file: Path, data: bytes) -> None:
    """For a worker, in place of returning something large."""
    with writing_scratch():
        file.write_bytes(data)


def write_json_reply(file: Path, content: object) -> None:
    write_reply(file, as_json(content).encode())
