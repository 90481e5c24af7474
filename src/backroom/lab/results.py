"""A file with a row for each game, which survives Ctrl-C and kill -9.

Rows are written in parts, to a folder beside the file, and joined to it when a run stops. Another
file beside it holds the job, which with a row's moves gives that game again.
"""

import json
import shutil
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

import polars as pl
from filelock import FileLock, Timeout

from backroom.bots.own_bots import is_own_bot
from backroom.core.errors import BackroomError, RecordError, SetupError, quote
from backroom.core.outcome import Outcome
from backroom.core.state import State
from backroom.lab.job import GameResult, Job, job_from_json
from backroom.loading.library import own_sheets
from backroom.runtime.files import check_name_is_utf8, check_writable, replacing, write_text

_SUFFIXES = (".parquet", ".csv")
_SECONDS_PER_PART = 2.0
_ROWS_AT_ONCE = 10_000
_SECONDS_FOR_THE_LOCK = 2
_FORMAT_VERSION = 2
_MOVES = "move_list"
"""The column that format 2 adds: the engine's number for each move, as a JSON list."""


def _job_file(file: Path) -> Path:
    return file.with_name(f"{file.name}.job.json")


def job_of(file: Path, trusted: list[str] | None) -> Job:
    """The job behind these results. It loads a custom bot's code only if `trusted` names it.

    With None for `trusted`, the job has only the rules and the seed, and its bots are `random`.
    """
    try:
        stored = json.loads(_job_file(file).read_bytes())
        if trusted is None:
            return job_from_json(stored | {"bots": ["random"]})
        untrusted = [name for name in stored["bots"] if is_own_bot(name) and name not in trusted]
        if untrusted:
            raise SetupError(
                f"The games in {file} were played by {quote(untrusted[0])}. "
                "To have that code run, name it with --bots."
            )
        return job_from_json(stored)
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        raise SetupError(
            f"{_job_file(file)} is missing or damaged. It says which games {file} holds."
        ) from None


def game_in(file: Path, number: int, trusted: list[str]) -> State:
    """A kept game, with its history. Only a row that has no moves needs the bots that played it."""
    rules = job_of(file, None)
    with _locked(file), closing(Results(file, rules)) as results:
        kept = results.result_of(number)
    if kept.moves is not None:
        state = rules.replayed(kept)
    else:
        job = job_of(file, trusted)
        state = job.play_recorded(number) if job.repeats(kept) else None
    if state is None:
        changed = "the bots or the rules" if kept.moves is None else "its row or the rules"
        raise RecordError(f"Game {number} no longer goes as {file} says: {changed} have changed.")
    return state


def _asks_for(job: Job, stored: Job) -> bool:
    """Whether `job` is the `stored` one, apart from what has come with newer releases.

    That is the rules version, and any sheet that `stored` lacks and `job` leaves as it is.
    """
    game, old = job.game, stored.game
    sheets = old.content.keys() | own_sheets(game).keys()
    return (
        (job.bots, job.seed) == (stored.bots, stored.seed)
        and (game.definition.name, game.players) == (old.definition.name, old.players)
        and game.options == old.options
        and all(game.content.get(sheet) == old.content.get(sheet) for sheet in sheets)
    )


def _read_moves(cell: object) -> list[int] | None:
    """None for a row of format 1, or a cell that has been cut short, as by a spreadsheet."""
    try:
        moves = json.loads(str(cell))
    except (ValueError, RecursionError):
        return None
    return moves if isinstance(moves, list) and all(type(it) is int for it in moves) else None


@contextmanager
def open_results(file: Path, job: Job) -> Iterator["Results"]:
    """Locks the results against other processes. New rows are joined to the file on leaving."""
    with _locked(file), closing(Results(file, _job_to_go_on_with(file, job))) as results:
        yield results


@contextmanager
def _locked(file: Path) -> Iterator[None]:
    if file.suffix.lower() not in _SUFFIXES:
        raise SetupError(f"Results go to a .parquet or a .csv file, not to {file}.")
    check_name_is_utf8(file)
    check_writable(file)
    lock = FileLock(file.with_name(f".{file.name}.lock"))
    try:
        lock.acquire(timeout=_SECONDS_FOR_THE_LOCK)
    except Timeout:
        raise BackroomError(f"Another run is writing to {file}. Let it end, or stop it.") from None
    try:
        yield
    finally:
        lock.release()
        with suppress(OSError):
            Path(lock.lock_file).unlink()


def _parts_folder(file: Path) -> Path:
    return file.with_name(f"{file.name}.parts")


def _job_to_go_on_with(file: Path, job: Job) -> Job:
    """It has the rules that the file began under."""
    existing = [str(path) for path in (file, _parts_folder(file)) if path.exists()]
    if not existing:
        write_text(_job_file(file), json.dumps({"format_version": _FORMAT_VERSION} | job.to_json()))
        return job
    if _job_file(file).exists() and _asks_for(job, begun := job_of(file, job.bots)):
        return begun
    raise SetupError(
        f"{file} holds something else: other rules, bots or seeds. "
        f"Delete {' and '.join(existing)}, or choose another name."
    )


class Results:
    """More games must be played by its `job`."""

    def __init__(self, file: Path, job: Job) -> None:
        self.job = job
        self._file = file
        self._is_csv = file.suffix.lower() == ".csv"
        self._seats = range(job.game.players)
        self._folder = _parts_folder(file)
        self._waiting: list[GameResult] = []
        self._written_at = time.monotonic()
        self.count = self._join()

    def kept(self) -> Iterator[GameResult]:
        for first in range(0, self.count, _ROWS_AT_ONCE):
            rows = self._scan().slice(first, _ROWS_AT_ONCE).collect()
            yield from map(self._read_row, rows.iter_rows(named=True))

    def result_of(self, number: int) -> GameResult:
        if not 0 <= number < self.count:
            raise SetupError(f"{self._file} has {self.count:,} games, which count from 0.")
        return self._read_row(self._scan().slice(number, 1).collect().row(0, named=True))

    def add(self, results: list[GameResult]) -> None:
        self._waiting += results
        is_due = time.monotonic() - self._written_at > _SECONDS_PER_PART
        if is_due or len(self._waiting) >= _ROWS_AT_ONCE:
            self._write_part()

    def close(self) -> None:
        self._write_part()
        self.count = self._join()

    def _write_part(self) -> None:
        if self._waiting:
            rows = pl.DataFrame(map(self._row, self._waiting), infer_schema_length=None)
            with replacing(self._part_at(self._waiting[0].number)) as draft:
                self._folder.mkdir(exist_ok=True)
                rows.write_parquet(draft)
        self._waiting = []
        self._written_at = time.monotonic()

    def _row(self, result: GameResult) -> dict[str, Any]:
        outcome = result.outcome
        return {
            "game": result.number,
            "finished": outcome.finished,
            **{f"bot_{seat}": result.bots[seat] for seat in self._seats},
            **{f"won_{seat}": seat in outcome.winners for seat in self._seats},
            **{f"score_{seat}": outcome.scores[seat] for seat in self._seats},
            "reason": outcome.reason,
            "decisions": result.decisions,
            "moves_hash": result.moves_hash,
            **result.measures,
            _MOVES: json.dumps(result.moves, separators=(",", ":")),
        }

    def _read_row(self, row: dict[str, Any]) -> GameResult:
        winners = [seat for seat in self._seats if row.pop(f"won_{seat}")]
        scores = [row.pop(f"score_{seat}") for seat in self._seats]
        moves = _read_moves(row.pop(_MOVES, None))
        return GameResult(
            row.pop("game"),
            [row.pop(f"bot_{seat}") for seat in self._seats],
            Outcome(winners, scores, row.pop("reason"), row.pop("finished")),
            row.pop("decisions"),
            row.pop("moves_hash"),
            {name: int(value) for name, value in row.items() if value is not None},
            moves,
        )

    def _scan(self) -> pl.LazyFrame:
        scan = pl.scan_csv if self._is_csv else pl.scan_parquet
        return scan(self._file, glob=False)

    def _rows_in_file(self) -> int:
        if not self._file.exists():
            return 0
        is_in_order = (pl.col("game") == pl.int_range(pl.len())).all()
        try:
            count, is_whole = self._scan().select(pl.len(), is_in_order).collect().row(0)
            self._read_row(self._scan().head(1).collect().row(0, named=True))
        except (pl.exceptions.PolarsError, OSError, KeyError, ValueError):
            is_whole = False
        if not is_whole:
            raise BackroomError(f"{self._file} has been changed or damaged, so it cannot be used.")
        return int(count)

    def _parts_from(self, number: int) -> Iterator[pl.LazyFrame]:
        """The parts that follow on from this game with no gap. Later ones are played again."""
        while (part := self._part_at(number)).exists():
            rows = pl.scan_parquet(part, glob=False)
            number += rows.select(pl.len()).collect().item()
            yield rows

    def _part_at(self, number: int) -> Path:
        return self._folder / f"{number:012}.parquet"

    def _join(self) -> int:
        """Append the parts to the file, and count its rows. It is safe to interrupt and repeat."""
        count = self._rows_in_file()
        if sources := list(self._parts_from(count)):
            rows = pl.concat(
                [self._scan(), *sources] if count else sources,
                how="diagonal_relaxed",
                parallel=False,
            )
            with replacing(self._file) as draft:
                if self._is_csv:
                    rows.sink_csv(draft)
                else:
                    rows.sink_parquet(draft, row_group_size=_ROWS_AT_ONCE)
            count = self._rows_in_file()
        shutil.rmtree(self._folder, ignore_errors=True)
        return count
