"""Opens a database and brings it up to date."""

import logging
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from platformdirs import user_data_path
from sqlalchemy.dialects import postgresql, sqlite

from backroom.table.errors import StorageError
from backroom.table.replies import as_json
from backroom.table.storage import sqlite_file
from backroom.table.storage.failures import cause_of
from backroom.table.storage.schema import metadata

_EXAMPLES = "Give sqlite:///FILE or postgresql://USER@HOST/NAME."
_MIGRATION_LOCK = 8206
_IN_EVERY_VERSION = {"alembic_version", "tables", "seats"}
_SECRETS_IN_A_URL = ["password", "sslpassword"]
_POSTGRES_TIMEOUTS = {"connect_timeout": "5", "tcp_user_timeout": "10000"}
"""Without these, a database that stops answering would hold requests for many minutes."""
_create_engine = partial(
    sa.create_engine, hide_parameters=True, json_serializer=partial(as_json, ensure_ascii=True)
)

_log = logging.getLogger(__name__)


def open_database(address: str | None, revision: str | None = "head") -> sa.Engine:
    """`address` is a URL or an SQLite file's path. None is a file in the user's data folder.

    It is migrated to `revision`. With none, it must exist, and is left as it is.
    """
    url = _url(address)
    try:
        with ExitStack() as on_failure:
            is_sqlite = url.get_backend_name() == "sqlite"
            engine = (
                _sqlite_engine(url, create=bool(revision)) if is_sqlite else _postgres_engine(url)
            )
            on_failure.callback(engine.dispose)
            with engine.begin() as connection:
                _check_is_ours(connection)
            if revision:
                if is_sqlite:
                    _adopt_file(engine, is_default=address is None)
                with engine.begin() as connection:
                    _migrate(connection, revision)
            on_failure.pop_all()
    except ImportError:
        raise StorageError(
            "PostgreSQL needs an extra. In Backroom's folder, run: pip install '.[postgres]'"
        ) from None
    except (sa.exc.SQLAlchemyError, OSError, ValueError) as fault:
        raise StorageError(f"Cannot open {describe(url)}: {cause_of(fault)}.") from None
    return engine


@contextmanager
def opened(address: str | None, revision: str | None = "head") -> Iterator[sa.Engine]:
    engine = open_database(address, revision)
    try:
        yield engine
    finally:
        engine.dispose()


def _check_is_ours(connection: sa.Connection) -> None:
    """Or is free to become ours. A PostgreSQL database may also hold tables of other names."""
    names = set(sa.inspect(connection).get_table_names())
    if names >= _IN_EVERY_VERSION:
        revision_of(connection)
        return
    if connection.dialect.name == "postgresql":
        names &= _IN_EVERY_VERSION | set(metadata.tables)
    if names:
        raise StorageError(
            f"{describe(connection.engine.url)} belongs to another program: it has a table named "
            f"{min(names)!r}. Give Backroom a database of its own."
        )


def _adopt_file(engine: sa.Engine, *, is_default: bool) -> None:
    file = Path(str(engine.url.database))
    for path in sqlite_file.with_companions(file):
        sqlite_file.make_private(path)
    if is_default:
        sqlite_file.make_private(file.parent)
    sqlite_file.use_write_ahead_log(engine)


def _migrate(connection: sa.Connection, revision: str) -> None:
    if connection.dialect.name == "postgresql":  # several processes may start at once
        connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
    config = _configuration(connection)
    old = MigrationContext.configure(connection).get_current_revision()
    new = ScriptDirectory.from_config(config).get_current_head() if revision == "head" else revision
    if old != new:
        if old is not None:
            _log.info("Migrating the database from version %s to %s.", old, new)
        command.upgrade(config, revision)


def _configuration(connection: sa.Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "backroom.table.storage:migrations")
    return config


def revision_of(connection: sa.Connection) -> str:
    revision = MigrationContext.configure(connection).get_current_revision()
    known = ScriptDirectory.from_config(_configuration(connection)).walk_revisions()
    if revision is None or revision not in [each.revision for each in known]:
        raise StorageError(
            f"{describe(connection.engine.url)} is empty, or belongs to a newer Backroom "
            "or another program."
        )
    return revision


@contextmanager
def opened_if_up_to_date(address: str | None) -> Iterator[sa.Engine]:
    """It migrates nothing, since a server of an older release may be running."""
    with opened(address, revision=None) as engine:
        if not is_up_to_date(engine):
            raise StorageError(
                f"{describe(engine.url)} is from an older Backroom. Serve it once, and try again."
            )
        yield engine


def is_up_to_date(engine: sa.Engine) -> bool:
    with engine.connect() as connection:
        scripts = ScriptDirectory.from_config(_configuration(connection))
        return revision_of(connection) == scripts.get_current_head()


def upsert(connection: sa.Connection, table: sa.Table) -> postgresql.Insert | sqlite.Insert:
    """An insert that can be told what to do if the row is already there."""
    return sqlite.insert(table) if connection.dialect.name == "sqlite" else postgresql.insert(table)


def insert_if_new(connection: sa.Connection, table: sa.Table) -> sa.Insert:
    return upsert(connection, table).on_conflict_do_nothing()


def address_of(url: sa.URL) -> str:
    """What `open_database` takes, with any password. A file's name may not fit in a URL."""
    is_file = url.get_backend_name() == "sqlite"
    return str(url.database) if is_file else url.render_as_string(hide_password=False)


def describe(url: sa.URL) -> str:
    """Where the games are, with no password and no timeouts."""
    if url.get_backend_name() == "sqlite":
        return str(url.database)
    return (
        url.set(drivername="postgresql")
        .difference_update_query([*_SECRETS_IN_A_URL, *_POSTGRES_TIMEOUTS])
        .render_as_string()
    )


def _url(address: str | None) -> sa.URL:
    if address is None:
        address = str(user_data_path("backroom", appauthor=False) / "tables.sqlite3")
    if not address:
        raise StorageError(f"The database's address is empty. {_EXAMPLES}")
    if "://" not in address:
        url = sa.URL.create("sqlite", database=address)  # a path may hold a ? or a %
    else:
        try:
            url = sa.make_url(address)
        except (sa.exc.ArgumentError, ValueError):
            raise StorageError(f"The database URL cannot be read. {_EXAMPLES}") from None
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() != "sqlite":
        raise StorageError(f"Backroom cannot keep games in {url.get_backend_name()}. {_EXAMPLES}")
    if url.database in (None, "", ":memory:"):
        raise StorageError(f"Games must be kept in a file, not in memory. {_EXAMPLES}")
    return url.set(drivername="sqlite")


def _postgres_engine(url: sa.URL) -> sa.Engine:
    timeouts = {name: value for name, value in _POSTGRES_TIMEOUTS.items() if name not in url.query}
    return _create_engine(url.update_query_dict(timeouts), pool_pre_ping=True)


def _sqlite_engine(url: sa.URL, *, create: bool) -> sa.Engine:
    file = Path(str(url.database))
    try:
        file.stat()
    except FileNotFoundError:
        if not create:
            raise StorageError(f"There is no database at {file}.") from None
        sqlite_file.create_privately(file)
    if not file.is_file():
        raise StorageError(f"Cannot open {file}: it is not a file.")
    engine = _create_engine(url, pool_use_lifo=True)  # each connection has a cache of its own
    sqlite_file.configure(engine)
    sqlite_file.follow_file(engine, file)
    return engine
