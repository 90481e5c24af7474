"""`backroom replay`."""

import json
from pathlib import Path
from typing import Annotated, Any

import typer

from backroom.cli.exports import write_exports
from backroom.cli.flags import AsJson, flag
from backroom.cli.serve import LOOPBACK
from backroom.core.errors import RecordError, SetupError
from backroom.core.record import Record, read_record
from backroom.core.registry import game_names, use_folder
from backroom.core.replay import replay_steps
from backroom.core.wording import listed
from backroom.runtime.extras import require_extra
from backroom.runtime.files import write_text
from backroom.runtime.scratch import scratch_folder
from backroom.runtime.signals import noting_stop_signals


def replay(
    file: Annotated[Path, typer.Argument(help="A record, or the results of `sim --out`.")],
    seat: Annotated[int | None, flag("N", "Show only what this seat was told.")] = None,
    game: Annotated[int | None, flag("N", "Which game of the results: its `game` column.")] = None,
    bots: Annotated[
        str, flag("A,B", "For results that have no moves: any bots of your own in them.")
    ] = "",
    save: Annotated[Path | None, flag("FILE", "Also save its record.")] = None,
    watch: Annotated[
        bool, typer.Option("--open", help="Watch it on the board, in your browser.")
    ] = False,
    as_json: AsJson = False,
    export: Annotated[
        list[Path] | None,
        flag("FILE", "Write its chronicle instead, as .md, .html or .pdf. May be repeated."),
    ] = None,
    bookkeeping: Annotated[
        bool, typer.Option("--bookkeeping", help="Export the numbers and the table talk too.")
    ] = False,
    font: Annotated[
        str | None, flag("NAME", "For a PDF: a font, or its file, for characters that others lack.")
    ] = None,
    folder: Annotated[
        Path | None, flag("PATH", "The folder of its game, if that is one of your own.")
    ] = None,
) -> None:
    """Print a recorded game, and check it against the rules move by move.

    The story is printed whole even if the check then fails.
    """
    if not export and (bookkeeping or font is not None):
        raise SetupError("--bookkeeping and --font go with --export FILE.")
    if folder is not None:
        use_folder(folder)
    if file.suffix.lower() in (".parquet", ".csv"):
        record, stored = _play_again(file, game, [name.strip() for name in bots.split(",")]), {}
    else:
        stored = _read_json(file)
        record = read_record(stored)
    if save is not None:
        write_text(save, json.dumps(record.to_json()))
    if export:
        write_exports(record, stored.get("names"), export, bookkeeping, font)
        print(json.dumps({"files": list(map(str, export))}) if as_json else _wrote(export))
    if watch:
        _serve(record)
    if export or watch:
        return
    players = record.setup["players"]
    if seat is not None and not 0 <= seat < players:
        raise SetupError(f"There is no seat {seat}. Seats count from 0 to {players - 1}.")
    names = [f"Seat {number}" for number in range(players)]
    story = [
        (entry.number, event.sentence(names))
        for entry in record.history
        for event in (entry.events if seat is None else entry.events_for(seat))
    ]
    moves = len(record.history) - 1
    fault = _first_mismatch(record)
    if as_json:
        summary = {"game": record.setup["game"], "moves": moves, "outcome": record.outcome}
        summary["log"] = [sentence for _, sentence in story]
        print(json.dumps({**summary, "error": None if fault is None else str(fault)}))
    else:
        for number, sentence in story:
            print(f"{number:>4}  {_printable(sentence)}")
    if fault is not None:
        raise fault
    if not as_json:
        print(f"All {moves} moves replay exactly.")


def _first_mismatch(record: Record) -> RecordError | None:
    try:
        list(replay_steps(record))
    except RecordError as fault:
        if record.setup["game"] not in game_names():
            return RecordError(f"{fault} If it is a game of your own, give its --folder.")
        return fault
    return None


def _serve(record: Record) -> None:
    from backroom.table.http.limits import Limits
    from backroom.table.http.server import run_server

    with noting_stop_signals() as stop, scratch_folder() as folder:
        run_server(LOOPBACK, 0, f"{folder}/tables.sqlite3", Limits(), stop, record=record.to_json())


def _play_again(file: Path, number: int | None, own_bots: list[str]) -> Record:
    require_extra("lab", "Reading results")
    from backroom.lab.results import game_in

    if number is None:
        raise SetupError(f"Say which game of {file} with --game N.")
    return read_record(game_in(file, number, own_bots).record())


def read_record_file(file: Path) -> Record:
    return read_record(_read_json(file))


def _read_json(file: Path) -> Any:
    try:
        return json.loads(file.read_bytes())
    except OSError as fault:
        raise RecordError(f"Cannot read {file}: {fault.strerror}.") from None
    except (ValueError, RecursionError):
        raise RecordError(f"{file} is damaged or is not a record: it is not whole JSON.") from None


def _wrote(files: list[Path]) -> str:
    return f"Wrote {listed(list(map(str, files)))}."


def _printable(text: str) -> str:
    """A record's words must not steer the terminal."""
    return "".join(character if character.isprintable() else " " for character in text)
