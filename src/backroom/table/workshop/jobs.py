"""Runs reports, comparisons and kits. One that a restart cuts short is begun again."""

import asyncio
import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from backroom.core.errors import BackroomError
from backroom.core.registry import find_game
from backroom.table.bodies import writing_scratch
from backroom.table.errors import StorageError, WorkerUnavailable
from backroom.table.storage.database import address_of
from backroom.table.storage.store import Store
from backroom.table.storage.stored import new_id
from backroom.table.workers.pool import WorkerPool
from backroom.table.workshop import tasks
from backroom.table.workshop.command import PRINTED, Command, just_begun
from backroom.table.workshop.job_store import JobStore, Order, StoredJob
from backroom.table.workshop.version import Version
from backroom.table.workshop.versions import Workshop

_SECONDS_BETWEEN_REPORTS = 0.5
_SECONDS_BETWEEN_SEARCHES = 4.0
_MOST_CRASHES = 2


class WorkshopJobs:
    def __init__(self, store: Store, pool: WorkerPool, scratch: Path) -> None:
        self.stored = JobStore(store, new_id())
        self.making_a_version = asyncio.Lock()
        self._store = store
        self._pool = pool
        self._scratch = scratch
        self._commands: dict[str, tuple[Command, Order]] = {}

    async def start(
        self, workshop: Workshop, job_id: str, order: Order, versions: dict[str, Version]
    ) -> None:
        """`versions` are by the names of their files."""
        await asyncio.to_thread(self.stored.add, job_id, workshop.definition.name, order)
        try:
            async with self._new_folder(job_id) as folder:
                await workshop.run(tasks.write_presets, versions, folder)
                inputs = [folder / name for name in order.inputs]
                await asyncio.to_thread(self.stored.keep_files, job_id, inputs)
                await self._run(workshop, job_id, order, folder)
        except BaseException:
            await asyncio.to_thread(self.stored.forget, job_id)
            raise

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        tending = [
            asyncio.create_task(it()) for it in (self._report_for_ever, self._resume_for_ever)
        ]
        try:
            yield
        finally:
            for task in tending:
                task.cancel()
            self._stop()

    @asynccontextmanager
    async def _new_folder(self, job_id: str) -> AsyncIterator[Path]:
        folder = self._scratch / f"job-{job_id}"
        with writing_scratch():
            folder.mkdir(exist_ok=True)
        try:
            yield folder
        except BaseException:
            shutil.rmtree(folder, ignore_errors=True)
            raise

    async def _run(self, workshop: Workshop, job_id: str, order: Order, folder: Path) -> None:
        if order.command == "print":
            database = address_of(self._store.engine.url)
            await workshop.run(tasks.write_pictures_beside, database, folder / order.inputs[0])
        game = workshop.definition.name
        try:
            command = await asyncio.to_thread(Command, order.command, game, order.flags, folder)
        except OSError as fault:
            raise WorkerUnavailable(f"The job cannot start: {fault.strerror or fault}.") from None
        self._commands[job_id] = command, order

    async def _report_for_ever(self) -> None:
        while True:
            await asyncio.sleep(_SECONDS_BETWEEN_REPORTS)
            for job_id, (command, order) in list(self._commands.items()):
                with suppress(StorageError):  # the next round tries again
                    await asyncio.to_thread(self._report, job_id, command, order)

    def _report(self, job_id: str, command: Command, order: Order) -> None:
        status, size = command.status.copy(), 0
        if status["state"] == "done":
            files = {command.folder / order.result, command.folder / PRINTED}
            try:
                size = self.stored.keep_files(job_id, files)
            except (StorageError, OSError) as fault:
                status |= {"state": "failed", "problem": f"Its result cannot be kept. {fault}"}
        if not self.stored.report(job_id, status, size) or status["state"] != "running":
            self._commands.pop(job_id, None)
            command.discard()
            self.stored.forget_the_oldest()

    async def _resume_for_ever(self) -> None:
        while True:
            with suppress(StorageError):
                for job in await asyncio.to_thread(self.stored.claim_abandoned):
                    if job.id not in self._commands:
                        await self._resume_or_fail(job)
            await asyncio.sleep(_SECONDS_BETWEEN_SEARCHES)

    async def _resume_or_fail(self, job: StoredJob) -> None:
        try:
            if job.crashes > _MOST_CRASHES:
                raise WorkerUnavailable("The server stopped each time that it ran this job.")
            async with self._new_folder(job.id) as folder:
                for name in job.order.inputs:
                    await asyncio.to_thread(self.stored.copy_out, job.id, name, folder / name)
                workshop = Workshop(find_game(job.game), self._store, self._pool)
                await self._run(workshop, job.id, job.order, folder)
        except BackroomError as fault:
            failure = just_begun()
            failure |= {"state": "failed", "problem": str(fault)}
            await asyncio.to_thread(self.stored.report, job.id, failure)

    def _stop(self) -> None:
        commands, self._commands = self._commands, {}
        if commands:
            with suppress(StorageError):  # they are then found to be abandoned, a little later
                self.stored.release_all()
        for command, _ in commands.values():
            command.discard()
