"""Fixtures that start real parts, and the rule that CI skips nothing."""

import os

import pytest
from hypothesis import settings

from tests.support.postgres import find_postgres, postgres_cluster
from tests.support.server import Server

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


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
def new_postgres_database():
    programs = find_postgres()
    if programs is None:
        pytest.skip("PostgreSQL is not installed")
    with postgres_cluster(programs) as create_database:
        yield create_database


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request, tmp_path):
    """The URL of an empty database of each kind."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/tables.db"
    return request.getfixturevalue("new_postgres_database")()
