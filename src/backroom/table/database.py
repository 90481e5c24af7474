"""Opens a database and brings it up to date."""

from pathlib import Path
from typing import Any

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from platformdirs import user_data_path

from backroom.table.errors import StorageError

_EXAMPLES = "Give sqlite:///FILE or postgresql://USER@HOST/NAME."


def open_database(address: str | None) -> sa.Engine:
    """`address` is a URL or an SQLite file's path. None is a file in the user's data folder."""
    url = _url(address)
    try:
        engine = _engine(url)
        with engine.begin() as connection:
            config = Config(attributes={"connection": connection})
            config.set_main_option("script_location", "backroom.table:migrations")
            command.upgrade(config, "head")
    except ImportError:
        raise StorageError(
            "PostgreSQL needs an extra. In Backroom's folder, run: pip install '.[postgres]'"
        ) from None
    except CommandError:
        raise StorageError(
            f"{describe(url)} belongs to a newer Backroom or another program."
        ) from None
    except (sa.exc.SQLAlchemyError, OSError, ValueError) as fault:
        raise StorageError(f"Cannot open {describe(url)}: {cause_of(fault)}.") from None
    return engine


def describe(url: sa.URL) -> str:
    """Where the games are, with no password."""
    return str(url.database) if url.get_backend_name() == "sqlite" else url.render_as_string()


def cause_of(fault: Exception) -> str:
    """The driver's own first line, which holds no statement and no stored value."""
    cause = getattr(fault, "orig", None) or fault
    return (str(cause).splitlines() or [type(cause).__name__])[0].rstrip(".")


def _url(address: str | None) -> sa.URL:
    if address is None:
        address = str(user_data_path("backroom", appauthor=False) / "tables.sqlite3")
    if "://" not in address:
        address = f"sqlite:///{address}"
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


def _engine(url: sa.URL) -> sa.Engine:
    if url.get_backend_name() != "sqlite":
        return sa.create_engine(url, pool_pre_ping=True, hide_parameters=True)
    Path(str(url.database)).parent.mkdir(parents=True, exist_ok=True)
    engine = sa.create_engine(url, hide_parameters=True)

    @sa.event.listens_for(engine, "connect")
    def configure(connection: Any, _: object) -> None:
        connection.isolation_level = None  # the driver would leave migrations outside transactions
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA secure_delete = ON")  # struck text must not linger in the file
        connection.execute("PRAGMA foreign_keys = ON")

    @sa.event.listens_for(engine, "begin")
    def begin(connection: sa.Connection) -> None:
        connection.exec_driver_sql("BEGIN")

    return engine
