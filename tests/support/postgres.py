"""A throwaway PostgreSQL cluster that listens only on a socket file of its own."""

import itertools
import os
import pwd
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psycopg


def _is_root():
    return os.geteuid() == 0


def find_postgres():
    """The folder of the server's programs, or None."""
    on_path = shutil.which("initdb")
    found = [Path(on_path)] if on_path else sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    return found[-1].parent if found else None


class Cluster:
    def __init__(self, programs, folder):
        self._programs = programs
        self._folder = folder
        self._numbers = itertools.count()
        self._owner = pwd.getpwnam("nobody").pw_uid if _is_root() else None  # it refuses root
        if self._owner is not None:
            os.chown(folder, self._owner, -1)
        self._run("initdb", "--username=backroom", "--auth=trust", "--encoding=UTF8", "--no-sync")

    def _run(self, program, *arguments):
        command = [self._programs / program, "-D", f"{self._folder}/data", *arguments]
        subprocess.run(
            command, check=True, user=self._owner, cwd=self._folder, stdout=subprocess.DEVNULL
        )

    def start(self):
        folder = self._folder
        self._run("pg_ctl", "--wait", "-l", f"{folder}/log", "-o", f"-h '' -k {folder}", "start")

    def stop(self):
        self._run("pg_ctl", "--wait", "--mode=immediate", "stop")

    def create_database(self):
        """Returns its URL."""
        name = f"tables_{next(self._numbers)}"
        with psycopg.connect(
            host=self._folder, user="backroom", dbname="postgres", autocommit=True
        ) as admin:
            admin.execute(f"CREATE DATABASE {name}")
        return f"postgresql://backroom@/{name}?host={self._folder}"


@contextmanager
def postgres_cluster(programs):
    with tempfile.TemporaryDirectory(prefix="backroom-pg-") as folder:
        cluster = Cluster(programs, folder)
        cluster.start()
        try:
            yield cluster
        finally:
            cluster.stop()
