"""`backroom backup` and `backroom restore`."""

from pathlib import Path
from typing import Annotated

import typer

from backroom.cli.flags import Database
from backroom.core.wording import counted
from backroom.runtime.signals import interrupted_by_stop_signals


def backup(
    file: Annotated[Path, typer.Argument(help="The file to write. It must not exist yet.")],
    db: Database = None,
) -> None:
    """Copy every table to one file. The server may be running."""
    from backroom.table.storage.backup import back_up

    with interrupted_by_stop_signals():
        saved = back_up(db, file)
    print(f"Backed up {counted(saved, 'table')} to {file}.")


def restore(
    file: Annotated[Path, typer.Argument(help="A file that `backroom backup` wrote.")],
    db: Database = None,
    replace: Annotated[
        bool,
        typer.Option("--replace", help="Also put tables that are still there back as they were."),
    ] = False,
) -> None:
    """Bring back the tables of a backup. The server may be running."""
    from backroom.table.storage import backup as backups

    with interrupted_by_stop_signals():
        restored, kept = backups.restore(file, db, replace=replace)
    print(f"Restored {counted(restored, 'table')}.")
    if kept:
        print(
            f"Left {counted(kept, 'table')} that the database still had. "
            "--replace would undo all play there since the backup."
        )
