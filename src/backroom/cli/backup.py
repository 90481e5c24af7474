"""`backroom backup`, `backroom restore` and `backroom check`."""

import gc
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from backroom.cli.flags import Database
from backroom.core.errors import BackroomError
from backroom.core.wording import counted
from backroom.runtime.signals import interrupted_by_stop_signals
from backroom.runtime.workers import give_way

if TYPE_CHECKING:
    from backroom.table.storage.copying import Losses

_WHAT_TO_DO = "See Damage in docs/hosting.md."


def backup(
    file: Annotated[Path, typer.Argument(help="The file to write. It must not exist yet.")],
    db: Database = None,
) -> None:
    """Copy every table to one file. The server may be running."""
    from backroom.table.storage.backup import back_up

    give_way()
    with interrupted_by_stop_signals():
        saved, losses = back_up(db, file)
    print(f"Backed up {counted(saved, 'table')} to {file}.")
    _fail_for(losses, "in the database")


def restore(
    file: Annotated[Path, typer.Argument(help="A file that `backroom backup` wrote.")],
    db: Database = None,
    replace: Annotated[
        bool,
        typer.Option("--replace", help="Also put tables that are still there back as they were."),
    ] = False,
) -> None:
    """Bring back a backup's tables that are missing or damaged. The server may be running."""
    from backroom.table.storage import backup as backups
    from backroom.table.storage.database import describe, opened

    # Moves wait while this has the write lock. So it keeps its priority, and its collections short.
    gc.freeze()
    with interrupted_by_stop_signals():
        restored, losses = backups.restore(file, db, replace=replace)
    with opened(db, None) as engine:  # a wrong --db, or none, makes a new database
        print(f"Restored {counted(restored.written, 'table')} to {describe(engine.url)}.")
    for table_id in restored.mended:
        print(f"Table {table_id} was damaged, and is now as it was in the backup.")
    if restored.kept:
        print(
            f"Left {counted(restored.kept, 'table')} that the database still had. "
            "--replace would undo all play there since the backup."
        )
    _fail_for(losses, "in the backup")


def check(db: Database = None) -> None:
    """Look for damage in a server's database. It changes nothing, and the server may be running."""
    from backroom.table.storage.checking import check_database
    from backroom.table.storage.database import opened_if_up_to_date
    from backroom.table.storage.store import Store

    give_way()
    with interrupted_by_stop_signals(), opened_if_up_to_date(db) as engine:
        found = check_database(Store(engine))
    print(f"Found {counted(len(found.sound), 'sound table')}.")
    faults = [f"Table {table_id} is damaged." for table_id in found.damaged]
    if found.is_file_damaged:
        faults.append("The database's file is damaged.")
    _fail_if_any(faults)


def _fail_for(losses: "Losses", where: str) -> None:
    lost = [f"Table {table_id}" for table_id in losses.tables]
    lost += [f"Some of the data in {name!r}" for name in losses.parts]
    _fail_if_any([f"{what} is damaged {where}, and was left out." for what in lost])


def _fail_if_any(faults: list[str]) -> None:
    if faults:
        raise BackroomError("\n".join(faults) + f" {_WHAT_TO_DO}")
