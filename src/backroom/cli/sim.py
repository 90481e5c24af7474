"""`backroom sim`."""

import json
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, Annotated

from backroom.cli.flags import MOST_GAMES, AsJson, Bots, LabFlags, flag, taught, with_flag_groups
from backroom.core.data import JsonObject
from backroom.core.definition import SCORE
from backroom.core.errors import BackroomError, SetupError
from backroom.core.wording import counted
from backroom.runtime.extras import require_extra
from backroom.runtime.files import write_text
from backroom.runtime.workers import WorkersLost

if TYPE_CHECKING:
    from backroom.lab.job import Job
    from backroom.lab.results import Results

_MOST_RESULTS_CHECKED = 10
_SECONDS_TO_CHECK_RESULTS = 1.0


@dataclass(frozen=True)
class SimFlags(LabFlags):
    games: Annotated[int, flag("K", "How many games to play.", min=1, max=MOST_GAMES)] = 1000
    bots: Bots = "random"


@with_flag_groups
def sim(
    lab: SimFlags,
    out: Annotated[
        Path | None,
        flag(
            "FILE", "Keep a row for each game in a .parquet or .csv file. Run it again to resume."
        ),
    ] = None,
    record: Annotated[Path | None, flag("FILE", "Save the first game, for `replay`.")] = None,
    as_json: AsJson = False,
) -> None:
    """Play many games among bots, and sum them up.

    For example: backroom sim GAME --players 3 --bots heuristic
    """
    from backroom.lab.runners import every_core
    from backroom.lab.simulation import simulate

    job, games = lab.job(), lab.games
    advice = "Run the same command to go on." if out else "With --out, a run can be resumed."
    with _results(out, job) as results:
        if results is not None:
            job = results.job
            sys.stderr.writelines(f"Warning: {out} {change}\n" for change in _changes(results))
        job = taught(job)
        if record is not None:
            write_text(record, json.dumps(job.play_recorded(0).record()))
        to_play = games - (results.count if results else 0)
        if to_play < 0:
            raise SetupError(
                f"{out} already has {games - to_play:,} games. Ask for that many or more."
            )
        workers = min(lab.workers or every_core(), max(1, to_play))
        try:
            with replace(lab, workers=workers).runner(to_play) as runner:
                summary = simulate(job, games, runner, results)
        except WorkersLost as fault:
            kept = f"Any finished games are in {out}. " if out else ""
            raise BackroomError(f"{fault} {kept}{advice}") from None
    print(json.dumps(summary) if as_json else _in_words(job, summary))
    if summary["interrupted"]:
        print(f"Stopped after {summary['games']:,} of {games:,} games. {advice}", file=sys.stderr)
        raise KeyboardInterrupt
    if summary["bot_faults"]:
        raise BackroomError("\n".join(map(_fault_in_words, summary["bot_faults"])))


def _fault_in_words(fault: JsonObject) -> str:
    count = f"It spoiled {counted(fault['games'], 'game')}, which the results count as unfinished."
    record = (
        f" Game {fault['game']}, up to there, is in {fault['record']}" if fault["record"] else ""
    )
    return f"{fault['problem']} {count}{record}"


def _results(file: Path | None, job: "Job") -> "AbstractContextManager[Results | None]":
    if file is None:
        return nullcontext()
    require_extra("lab", "--out")
    from backroom.lab.results import open_results

    return open_results(file, job)


def _changes(results: "Results") -> Iterator[str]:
    """What a newer release has changed since the results were begun."""
    job = results.job
    version, newest = job.game.rules_version, job.game.definition.rules_version
    if version != newest:
        yield (
            f"was begun under version {version} of the rules, and goes on under it. "
            f"For version {newest}, choose another name."
        )
    if not job.has_own_bots and not _first_games_repeat(results):
        yield (
            "was begun by bots that played differently. Its rows are kept, and any new games are "
            "played by today's bots."
        )


def _first_games_repeat(results: "Results") -> bool:
    """Where the bots are slow, it tries only one."""
    deadline = monotonic() + _SECONDS_TO_CHECK_RESULTS
    for kept in islice(results.kept(), _MOST_RESULTS_CHECKED):
        if not results.job.repeats(kept):
            return False
        if monotonic() > deadline:
            break
    return True


def _in_words(job: "Job", summary: JsonObject) -> str:
    rows = [("unfinished games", f"{summary['unfinished']:,}")]
    for seat, share in enumerate(summary["win_share_by_seat"]):
        rows.append((f"won by seat {seat}", f"{share:.1%}"))
    is_for_score = job.game.definition.plays_for == SCORE
    for seat, score in enumerate(summary["mean_score_by_seat"] if is_for_score else []):
        rows.append((f"mean score of seat {seat}", f"{score:.3f}"))
    if is_for_score and len(summary["mean_score_by_bot"]) > 1:
        for bot, score in summary["mean_score_by_bot"].items():
            rows.append((f"mean score of {bot}", f"{score:.3f}"))
    if len(summary["win_share_by_bot"]) > 1:
        for bot, share in summary["win_share_by_bot"].items():
            seats = f" ({job.bots.count(bot)} seats)" if job.bots.count(bot) > 1 else ""
            rows.append((f"won by {bot}{seats}", f"{share:.1%}"))
    for name, figure in summary["measures"].items():
        spread = f"median {figure['median']:g}, from {figure['least']} to {figure['most']}"
        rows.append((name.replace("_", " "), f"mean {figure['mean']:.1f}, {spread}"))
    build = "compiled" if summary["compiled"] else "pure Python"
    time = f"{summary['seconds']:.2f} s ({build})"
    if summary["resumed"]:
        time = f"all; after the {summary['resumed']:,} games that were kept, {time}"
    rows.append(("decisions", f"{summary['decisions']:,} in {time}"))
    rows.append(("digest", summary["digest"]))

    width = max(len(name) for name, _ in rows)
    heading = (
        f"{job.game.definition.title}: {summary['games']:,} games, {job.game.players} players, "
        f"bots: {', '.join(job.bots)}"
    )
    return "\n".join([heading, *(f"  {name:<{width}}  {value}" for name, value in rows)])
