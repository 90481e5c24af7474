"""What the benchmarks share."""

import resource
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from backroom.core.registry import game_names
from tests.support.postgres import find_postgres, postgres_cluster

MEGABYTE = 1_000_000
OPEN_FILES = 10_240
GAMES = game_names()
DATABASES = ("sqlite", "postgresql")
NO_RATE_LIMITS = [
    part
    for name in (
        "requests_per_minute",
        "tables_per_hour",
        "records_per_hour",
        "chat_lines_per_minute",
    )
    for part in ("--limit", f"{name}=100000000")
]
"""One address stands for a whole club here."""


@contextmanager
def empty_database(kind: str) -> Iterator[str]:
    if kind == "sqlite":
        with tempfile.TemporaryDirectory() as folder:
            yield f"sqlite:///{folder}/tables.db"
    else:
        with postgres_cluster(find_postgres()) as cluster:
            yield cluster.create_database()


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[min(len(values) - 1, int(share * len(values)))]


def allow_many_sockets() -> None:
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, OPEN_FILES), most))
