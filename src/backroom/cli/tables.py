"""`backroom tables list`, `delete` and `expire`."""

import re
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from backroom.cli import flags
from backroom.cli.table_rows import as_json, print_rows
from backroom.core.errors import BackroomError, quote, unknown
from backroom.core.registry import game_names
from backroom.core.wording import counted
from backroom.runtime.signals import interrupted_by_stop_signals

if TYPE_CHECKING:
    from backroom.table.storage.listing import Listed
    from backroom.table.storage.store import Store

tables = typer.Typer(help="List, delete and expire a server's tables.")

_SHORTEST_PREFIX = 8
_ID_IN_A_LINK = re.compile(r"/(?:tables|replays|reviews)/([0-9a-f]+)(?:[/?#]|$)")
_DAY = 24 * 3600
_SECONDS_IN = {"h": 3600, "d": _DAY, "w": 7 * _DAY, "y": 365 * _DAY}
_AGE = re.compile(rf"([0-9]{{1,6}})([{''.join(_SECONDS_IN)}])")
_AGE_HELP = "With no move or chat for so long: 12h, 90d, 6w or 2y."


class State(StrEnum):
    lobby = "lobby"
    playing = "playing"
    finished = "finished"
    uploaded = "uploaded"
    damaged = "damaged"


Yes = Annotated[bool, typer.Option("--yes", help="Delete without asking.")]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Only show what would be deleted.")]


@tables.command("list")
def list_(
    db: flags.Database = None,
    state: Annotated[
        list[State] | None, typer.Option(help="Only those in this state; may be repeated.")
    ] = None,
    game: Annotated[
        list[str] | None, flags.flag("NAME", "Only those of this game; may be repeated.")
    ] = None,
    player: Annotated[
        str | None, flags.flag("TEXT", "Only those where a player's name holds this.")
    ] = None,
    older_than: Annotated[str | None, flags.flag("AGE", _AGE_HELP)] = None,
    wants_json: flags.AsJson = False,
) -> None:
    """List the tables, the longest idle first. The server may be running."""
    cutoff = None if older_than is None else _time_ago(older_than)
    with _opened(db) as store:
        every = _all_tables(store)
    games = sorted({table.game for table in every if table.game} | set(game_names()))
    for name in game or []:
        if name not in games:
            raise BackroomError(unknown("game", name, games))
    listed = [
        table
        for table in every
        if (not state or table.state in state)
        and (not game or table.game in game)
        and (player is None or _has_player(table, player))
        and (cutoff is None or _is_idle_since(table, cutoff))
    ]
    if wants_json:
        print(as_json(listed))
    elif listed:
        print_rows(listed)
    else:
        print(f"No match among {counted(len(every), 'table')}." if every else "No tables.")


@tables.command()
def delete(
    wanted: Annotated[
        list[str],
        typer.Argument(
            metavar="TABLE...",
            help=f"An id, its first {_SHORTEST_PREFIX} characters or more, or a link.",
        ),
    ],
    db: flags.Database = None,
    yes: Yes = False,
    dry_run: DryRun = False,
) -> None:
    """Delete those tables for good. The server may be running."""
    from backroom.table.storage.listing import list_tables, table_ids

    with _opened(db) as store:
        known = table_ids(store)
        ids = {_table_named(text, known) for text in wanted}
        chosen = list_tables(store, sorted(ids))
        if _goes_ahead(chosen, yes, dry_run):
            _delete_all(store, chosen, only_if_idle=False)


@tables.command()
def expire(
    older_than: Annotated[str, flags.flag("AGE", _AGE_HELP)],
    db: flags.Database = None,
    unfinished: Annotated[
        bool, typer.Option("--unfinished", help="Also delete games that are still in play.")
    ] = False,
    yes: Yes = False,
    dry_run: DryRun = False,
) -> None:
    """Delete old finished games, uploads, and lobbies that never started.

    The server may be running. A table that changes meanwhile is spared.
    """
    cutoff = _time_ago(older_than)
    states = [State.finished, State.uploaded, State.lobby] + [State.playing] * unfinished
    with _opened(db) as store:
        idle = [table for table in _all_tables(store) if _is_idle_since(table, cutoff)]
        chosen = [table for table in idle if table.state in states]
        if not chosen:
            print(f"No table has expired after {older_than}.")
        if in_play := sum(table.state == State.playing for table in idle if not unfinished):
            print(f"Sparing {counted(in_play, 'idle game')} still in play. See --unfinished.")
        if _goes_ahead(chosen, yes, dry_run):
            _delete_all(store, chosen, only_if_idle=True)


@contextmanager
def _opened(database: str | None) -> Iterator["Store"]:
    from backroom.table.storage.database import opened_if_up_to_date
    from backroom.table.storage.store import Store

    with interrupted_by_stop_signals(), opened_if_up_to_date(database) as engine:
        yield Store(engine)


def _all_tables(store: "Store") -> list["Listed"]:
    from backroom.table.storage.listing import list_tables, table_ids

    return list_tables(store, table_ids(store))


def _time_ago(age: str) -> float:
    found = _AGE.fullmatch(age)
    if found is None:
        raise BackroomError(f"--older-than must be like 12h, 90d, 6w or 2y, not {quote(age)}.")
    return time.time() - int(found[1]) * _SECONDS_IN[found[2]]


def _is_idle_since(table: "Listed", cutoff: float) -> bool:
    return table.last_activity is not None and table.last_activity.timestamp() <= cutoff


def _has_player(table: "Listed", text: str) -> bool:
    return any(text.casefold() in name.casefold() for name in table.players)


def _table_named(text: str, known: list[str]) -> str:
    """A refusal leaves out what follows a link's #, which may be a seat's token."""
    in_link = _ID_IN_A_LINK.search(text)
    prefix = in_link[1] if in_link else text.partition("#")[0].strip().lower()
    matching = [table_id for table_id in known if table_id.startswith(prefix)]
    if len(prefix) < _SHORTEST_PREFIX:
        fault = f"{quote(prefix)} is too short: give {_SHORTEST_PREFIX} characters of an id or more"
    elif not matching:
        fault = f"There is no table {quote(prefix)}"
    elif len(matching) > 1:
        fault = f"{len(matching)} tables' ids begin with {quote(prefix)}: give more of it"
    else:
        return matching[0]
    raise BackroomError(f"{fault}. Nothing was deleted.")


def _goes_ahead(chosen: list["Listed"], yes: bool, dry_run: bool) -> bool:
    if chosen:
        print_rows(chosen)
    if dry_run:
        print("Nothing was deleted, as this is a dry run.")
        return False
    if yes or not chosen:
        return True
    if sys.stdin is None or not sys.stdin.isatty():
        raise BackroomError("Nothing was deleted, as there is no terminal to ask in. Add --yes.")
    if typer.confirm(f"Delete {counted(len(chosen), 'table')} for good?"):
        return True
    print("Nothing was deleted.")
    return False


def _delete_all(store: "Store", chosen: list["Listed"], *, only_if_idle: bool) -> None:
    """It says how far it got, even if it is interrupted."""
    from backroom.table.storage.deleting import clear_away, clear_rows, delete_table

    deleted = 0
    try:
        for table in chosen:
            changed_at = table.changed_at if only_if_idle else None
            if delete_table(store, table.id, "the host", changed_at=changed_at):
                deleted += 1
                clear_rows(store, table.id)
            else:
                print(f"Passed over {table.id}, which has just changed or been deleted.")
    finally:
        if chosen:
            print(f"Deleted {counted(deleted, 'table')}.")
    clear_away(store)
