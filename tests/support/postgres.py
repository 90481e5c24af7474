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


@contextmanager
def postgres_cluster(programs):
    """Yields a function that creates a database and returns its URL."""
    with tempfile.TemporaryDirectory(prefix="backroom-pg-") as folder:
        owner = pwd.getpwnam("nobody").pw_uid if _is_root() else None  # it refuses to run as root
        if owner is not None:
            os.chown(folder, owner, -1)

        def run(program, *arguments):
            command = [programs / program, "-D", f"{folder}/data", *arguments]
            subprocess.run(command, check=True, user=owner, cwd=folder, stdout=subprocess.DEVNULL)

        numbers = itertools.count()

        def create_database():
            name = f"tables_{next(numbers)}"
            with psycopg.connect(
                host=folder, user="backroom", dbname="postgres", autocommit=True
            ) as admin:
                admin.execute(f"CREATE DATABASE {name}")
            return f"postgresql://backroom@/{name}?host={folder}"

        run("initdb", "--username=backroom", "--auth=trust", "--encoding=UTF8", "--no-sync")
        run("pg_ctl", "--wait", "-l", f"{folder}/log", "-o", f"-h '' -k {folder}", "start")
        try:
            yield create_database
        finally:
            run("pg_ctl", "--wait", "--mode=immediate", "stop")
