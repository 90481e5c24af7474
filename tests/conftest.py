"""Fixtures that start real parts, and the rule that CI skips nothing."""

import logging
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis.internal.conjecture import providers

from tests.support.postgres import find_postgres, postgres_cluster
from tests.support.server import Server

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")
# Even when seeded, Hypothesis draws on the constants in whichever of our modules are imported.
# It has no setting against that.
pytest.MonkeyPatch().setattr(providers, "_get_local_constants", providers.Constants)


class _Loggers(dict):
    """pytest goes through them for each test, while a server's thread may be adding one."""

    def values(self):
        return list(super().values())


logging.root.manager.loggerDict = _Loggers(logging.root.manager.loggerDict)


@pytest.fixture(scope="session", autouse=True)
def _own_cache(tmp_path_factory):
    """No test reads what `best` has learned elsewhere, or leaves anything in the user's cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("BACKROOM_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


def pytest_configure():
    """A shell's background job inherits an ignored Ctrl-C, and some tests press it.

    In the same way, servers would inherit an ignored SIGHUP from nohup.
    """
    signal.signal(signal.SIGINT, signal.default_int_handler)
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) == signal.SIG_IGN:
        signal.signal(signal.SIGHUP, lambda *_: None)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI") == "true":
        report.outcome = "failed"
        report.longrepr = f"In CI nothing may be skipped: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One server for the tests that do not restart it."""
    with Server(f"sqlite:///{tmp_path_factory.mktemp('server')}/tables.db") as running:
        yield running


@pytest.fixture(scope="session")
def with_dead_drop(tmp_path_factory):
    return installed_example("dead_drop", tmp_path_factory)


@pytest.fixture(scope="session")
def with_night_crossing(tmp_path_factory):
    return installed_example("night_crossing", tmp_path_factory)


def installed_example(name, tmp_path_factory):
    """The environment of a process that has one of the example games installed, by pip."""
    folder = tmp_path_factory.mktemp(name)
    source = shutil.copytree(Path(__file__).parents[1] / "examples" / name, folder / "source")
    flags = ["--quiet", "--no-index", "--no-build-isolation", "--target", folder / "site"]
    subprocess.run([sys.executable, "-m", "pip", "install", *flags, source], check=True)
    paths = [str(folder / "site"), os.environ.get("PYTHONPATH")]
    return {"PYTHONPATH": os.pathsep.join(filter(None, paths))}


@pytest.fixture(scope="session")
def postgres():
    programs = find_postgres()
    if programs is None:
        pytest.skip("PostgreSQL is not installed")
    with postgres_cluster(programs) as cluster:
        yield cluster


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.postgresql)])
def database(request, tmp_path):
    """The URL of an empty database of each kind."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/tables.db"
    return request.getfixturevalue("postgres").create_database()
