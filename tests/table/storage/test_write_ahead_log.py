"""SQLite's log stays short and keeps nothing that was erased, and no writer waits for a reader."""

import sqlite3
import threading
from contextlib import closing, contextmanager

import pytest

from backroom.table.storage.database import opened
from backroom.table.storage.schema import devices
from backroom.table.storage.store import Store
from backroom.table.storage.write_ahead_log import MOST_PAGES
from tests.support.server import Server, eventually

WORDS = "Rumpelstiltskin"
PAGE_BYTES = 4096


@contextmanager
def a_long_read(file):
    with closing(sqlite3.connect(file, isolation_level=None)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM tables").fetchall()
        yield


def log_of(file):
    """The database's own file is not read: closing it would drop this process's locks on it."""
    return file.with_name(f"{file.name}-wal").read_bytes()


@pytest.fixture
def file(tmp_path):
    return tmp_path / "tables.db"


@pytest.fixture
def store(file):
    with opened(str(file)) as engine:
        yield Store(engine)


def write_and_erase(store, name):
    with store.writing() as connection:
        connection.execute(devices.insert().values(id="a", name=name))
    with store.writing() as connection:
        connection.execute(devices.delete())


def test_words_struck_during_a_long_read_leave_the_log_when_it_ends(file):
    with Server(file) as server:
        table = server.open_table()
        table.post("/chat", 0, text=WORDS)
        with a_long_read(file):
            table.post("/chat", 0, text="Sorry")
            assert table.post("/strikes", 0, note=0).status_code == 200
            table.play(0, "place:airport")
            assert WORDS.encode() in log_of(file)
        eventually(lambda: WORDS.encode() not in log_of(file))
        assert table.read()["moves"] == 1


def test_clearing_never_holds_the_write_lock_to_wait_for_a_reader(store, file):
    write_and_erase(store, WORDS)
    with a_long_read(file), closing(sqlite3.connect(file, timeout=2)) as other:
        clearing = threading.Thread(target=store.write_ahead_log.clear)
        clearing.start()
        while clearing.is_alive():
            other.execute("BEGIN IMMEDIATE")  # a waiting checkpoint would outlast its timeout
            other.rollback()
            clearing.join(0.005)
        assert WORDS.encode() in log_of(file)
    store.write_ahead_log.clear()
    assert log_of(file) == b""


def test_a_server_clears_what_the_last_one_left(store, file):
    write_and_erase(store, WORDS)
    assert WORDS.encode() in log_of(file)
    with Server(file):
        eventually(lambda: WORDS.encode() not in log_of(file))


def test_under_constant_writing_the_log_starts_again_and_no_commit_copies_it(store, file):
    def times_restarted():
        return int.from_bytes(log_of(file)[12:16])  # the header's checkpoint sequence number

    with store.write_ahead_log.tending():
        with store.reading() as connection:
            assert connection.exec_driver_sql("PRAGMA wal_autocheckpoint").scalar() == 0
        write_and_erase(store, WORDS)
        eventually(lambda: log_of(file) == b"")
        write_and_erase(store, "x" * MOST_PAGES * PAGE_BYTES)
        before, done = times_restarted(), threading.Event()

        def keep_writing():
            while not done.is_set():
                write_and_erase(store, WORDS)

        writer = threading.Thread(target=keep_writing)
        writer.start()
        try:
            eventually(lambda: times_restarted() != before)
        finally:
            done.set()
            writer.join()
