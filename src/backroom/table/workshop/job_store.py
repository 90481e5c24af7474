"""Jobs and their files in the database, where any process finds them. Use it from a thread."""

import time
from collections.abc import Iterable
from functools import partial
from itertools import accumulate, count, takewhile
from pathlib import Path
from typing import Any, NamedTuple

import sqlalchemy as sa

from backroom.table.bodies import writing_scratch
from backroom.table.errors import NotFound, TooMany
from backroom.table.storage.schema import job_files, jobs
from backroom.table.storage.store import Store
from backroom.table.storage.stored import plain_id
from backroom.table.workshop.command import just_begun
from backroom.table.workshop.replies import Job, JobKind, JobStatus

MOST_KEPT = 50
_MOST_BYTES_KEPT = 1_000_000_000
_MOST_RUNNING = 2
_SECONDS_UNTIL_PRESUMED_DEAD = 15.0
_BYTES_IN_A_PIECE = 256_000
_NO_SERVER = ""
_IS_RUNNING = jobs.c.state == "running"


class Order(NamedTuple):
    """What was asked for. `inputs` and `result` are the names of files in the job's folder."""

    kind: JobKind
    title: str
    version_title: str
    file_name: str
    command: str
    flags: list[str]
    inputs: list[str]
    result: str


class StoredJob(NamedTuple):
    id: str
    game: str
    order: Order
    status: JobStatus
    started_at: float
    crashes: int
    is_closed: bool
    cures: dict[str, str]
    """By a finding's number: the id of the version that its cure was made into."""

    def to_json(self) -> Job:
        return {
            "id": self.id,
            "kind": self.order.kind,
            "title": self.order.title,
            "file_name": self.order.file_name,
            "started_at": round(self.started_at),
            "is_closed": self.is_closed,
            "status": self.status,
        }


def _as_job(row: Any) -> StoredJob:
    order, status = Order(**row.order), row.status | {"state": row.state}
    return StoredJob(
        row.id, row.game, order, status, row.started_at, row.crashes, row.is_closed, row.cures
    )


class JobStore:
    """A running job belongs to one process, for as long as that goes on reporting on it."""

    def __init__(self, store: Store, server_id: str) -> None:
        self._store = store
        self._server_id = server_id
        self._is_ours = _IS_RUNNING & (jobs.c.server_id == server_id)

    def add(self, job_id: str, game: str, order: Order) -> None:
        """Raises `TooMany` if there is no room for it to run."""
        with self._store.writing() as connection:
            running = connection.scalar(sa.select(sa.func.count()).where(_IS_RUNNING)) or 0
            if running >= _MOST_RUNNING:
                raise TooMany(
                    f"Only {_MOST_RUNNING} jobs may run at once, for all games together. "
                    "Wait for one, or cancel it."
                )
            now, asked = time.time(), {"id": job_id, "game": game, "order": order._asdict()}
            progress = {"state": "running", "status": just_begun(), "started_at": now, "size": 0}
            owner = {"server_id": self._server_id, "seen_at": now, "crashes": 0}
            row = {**asked, **progress, **owner, "is_closed": False, "cures": {}}
            connection.execute(jobs.insert().values(row))

    def find(self, job_id: str) -> StoredJob:
        with self._store.reading() as connection:
            row = connection.execute(jobs.select().filter_by(id=plain_id(job_id))).one_or_none()
        if row is None:
            raise NotFound(f"There is no such job. Only the latest {MOST_KEPT} are kept.")
        return _as_job(row)

    def of_game(self, game: str) -> list[StoredJob]:
        """The latest first."""
        query = jobs.select().filter_by(game=game).order_by(jobs.c.started_at.desc())
        with self._store.reading() as connection:
            return list(map(_as_job, connection.execute(query)))

    def report(self, job_id: str, status: JobStatus, size: int = 0) -> bool:
        """Returns whether the job was still this process's to run."""
        news = {"state": status["state"], "status": status, "seen_at": time.time(), "size": size}
        return self._update(self._is_ours & (jobs.c.id == job_id), news)

    def cancel(self, job_id: str) -> None:
        ending = {"state": "cancelled", "is_closed": True}
        self._update(_IS_RUNNING & (jobs.c.id == plain_id(job_id)), ending)

    def change(self, job_id: str, **values: object) -> None:
        self._update(jobs.c.id == plain_id(job_id), values)

    def release_all(self) -> None:
        """For a process that is stopping. The next to start begins them again."""
        self._update(self._is_ours, {"server_id": _NO_SERVER, "seen_at": 0, "status": just_begun()})

    def claim_abandoned(self) -> list[StoredJob]:
        """Those whose process has stopped. They are this one's from now on."""
        now = time.time()
        is_abandoned = _IS_RUNNING & (jobs.c.seen_at < now - _SECONDS_UNTIL_PRESUMED_DEAD)
        with self._store.reading() as connection:
            found = connection.execute(jobs.select().where(is_abandoned)).all()
        claimed = []
        for row in found:
            crashes = row.crashes + (row.server_id != _NO_SERVER)
            ours = {"server_id": self._server_id, "seen_at": now, "crashes": crashes}
            if self._update(is_abandoned & (jobs.c.id == row.id), ours):
                claimed.append(self.find(row.id))
        return claimed

    def _update(self, is_meant: sa.ColumnElement[bool], values: dict[str, Any]) -> bool:
        with self._store.writing() as connection:
            return connection.execute(jobs.update().where(is_meant).values(values)).rowcount > 0

    def keep_files(self, job_id: str, files: Iterable[Path]) -> int:
        """In pieces, so that no move waits long. Returns their size."""
        size = 0
        for file in files:
            is_that_file = (job_files.c.job_id == job_id) & (job_files.c.name == file.name)
            self._delete_pieces(is_that_file)
            with file.open("rb") as opened:
                for piece, data in enumerate(iter(partial(opened.read, _BYTES_IN_A_PIECE), b"")):
                    row = {"job_id": job_id, "name": file.name, "piece": piece, "data": data}
                    with self._store.writing_and_then_pausing() as connection:
                        connection.execute(job_files.insert().values(row))
                        alive = jobs.update().where(self._is_ours).values(seen_at=time.time())
                        connection.execute(alive)
                    size += len(data)
        return size

    def copy_out(self, job_id: str, name: str, file: Path) -> None:
        query = sa.select(job_files.c.data).filter_by(job_id=job_id, name=name)
        with self._store.reading(at_one_instant=True) as connection:
            pieces = (connection.scalar(query.filter_by(piece=piece)) for piece in count())
            with writing_scratch(), file.open("wb") as opened:
                opened.writelines(takewhile(bool, pieces))

    def forget_the_oldest(self) -> None:
        query = sa.select(jobs.c.id, jobs.c.size).where(~_IS_RUNNING)
        with self._store.reading() as connection:
            ended = connection.execute(query.order_by(jobs.c.started_at.desc())).all()
        totals = accumulate(size for _, size in ended)
        for place, ((job_id, _), total) in enumerate(zip(ended, totals, strict=True)):
            if place >= MOST_KEPT or (place > 0 and total > _MOST_BYTES_KEPT):
                self.forget(job_id)

    def forget(self, job_id: str) -> None:
        self._delete_pieces(job_files.c.job_id == job_id)
        with self._store.writing() as connection:
            connection.execute(jobs.delete().filter_by(id=job_id))

    def _delete_pieces(self, is_meant: sa.ColumnElement[bool]) -> None:
        with self._store.reading() as connection:
            keys = connection.execute(sa.select(*job_files.primary_key).where(is_meant)).all()
        for key in keys:
            with self._store.writing_and_then_pausing() as connection:
                connection.execute(job_files.delete().filter_by(**key._asdict()))
