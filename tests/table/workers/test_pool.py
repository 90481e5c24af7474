"""Worker processes: when they start and end, and what they leave to the server."""

import asyncio
import os
import signal
import time
from contextlib import closing

import psutil
import pytest

from backroom.table.errors import TooLarge, WorkerUnavailable
from backroom.table.workers.pool import WorkerPool
from backroom.table.workshop.press import Press
from tests.support.server import PATIENCE, eventually
from tests.support.worker_tasks import refuse, wait_for_ever

pytestmark = pytest.mark.processes


def until(holds):
    return asyncio.to_thread(eventually, holds)


def test_a_process_serves_many_tasks_and_ends_when_it_has_been_idle():
    async def use(pool):
        first = await pool.run(PATIENCE, os.getpid)
        with pytest.raises(TooLarge, match="Too much") as refused:
            await pool.run(PATIENCE, refuse)
        assert (refused.value.limit, await pool.run(PATIENCE, os.getpid)) == ("some", first)
        await until(lambda: not psutil.pid_exists(first))
        assert await pool.run(PATIENCE, os.getpid) != first

    with closing(WorkerPool(2, idle_seconds=0.05)) as pool:
        asyncio.run(use(pool))


def test_a_killed_process_fails_only_its_own_task_and_closing_waits_for_none(tmp_path, caplog):
    async def use(pool):
        files = [tmp_path / "one", tmp_path / "other"]
        tasks = [asyncio.create_task(pool.run(PATIENCE, wait_for_ever, it)) for it in files]
        await until(lambda: all(it.exists() and it.read_text() for it in files))
        with pytest.raises(WorkerUnavailable, match="too busy"):
            await pool.run(PATIENCE, os.getpid)
        one, other = (psutil.Process(int(it.read_text())) for it in files)
        one.kill()
        with pytest.raises(WorkerUnavailable, match="has stopped"):
            await tasks[0]
        assert not tasks[1].done()
        pool.close()
        assert not other.is_running()
        with pytest.raises(WorkerUnavailable, match="has stopped"):
            await tasks[1]

    with closing(WorkerPool(2, most_waiting=0)) as pool:
        asyncio.run(use(pool))
    assert caplog.messages == [
        "A worker process was killed (perhaps for lack of memory) during a task."
    ]


def test_a_worker_heeds_no_polite_signal_even_while_it_starts(capfd):
    def workers():
        children = psutil.Process().children()
        return {
            it for it in children if it.status() != "zombie" and "spawn_main" in str(it.cmdline())
        }

    async def use(pool):
        others = workers()
        task = asyncio.create_task(pool.run(PATIENCE, os.getpid))
        while not (started := workers() - others):
            await asyncio.sleep(0)
        [worker] = started
        while not task.done():
            for polite in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
                worker.send_signal(polite)
            await asyncio.sleep(0.01)
        assert await task == await pool.run(PATIENCE, os.getpid) == worker.pid

    with closing(WorkerPool(1)) as pool:
        asyncio.run(use(pool))
    assert capfd.readouterr().err == ""


def test_the_press_does_the_same_work_once_and_keeps_no_process():
    async def use(press):
        crowd = await asyncio.gather(*[press.run_once("same", time.time_ns) for _ in range(50)])
        assert len(set(crowd)) == 1
        later = await press.run_once("same", os.getpid)
        assert (later in crowd, psutil.pid_exists(later)) == (False, False)

    with closing(Press()) as press:
        asyncio.run(use(press))
