"""`backroom sim`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from backroom.cli.flags import (
    AsJson,
    Cards,
    GameName,
    Players,
    PresetName,
    Settings,
    game_from_flags,
)
from backroom.core.data import JsonObject
from backroom.core.definition import DEFAULT_PLAYERS
from backroom.core.errors import BackroomError

if TYPE_CHECKING:
    from backroom.lab.job import Job

_MOST_WORKERS = 256


def sim(
    game: GameName,
    players: Players = None,
    games: Annotated[int, typer.Option(min=1, metavar="K", help="How many games to play.")] = 1000,
    bots: Annotated[
        str,
        typer.Option(
            metavar="A,B",
            help="heuristic or random: one name for every seat, or one for each. "
            "Unlike bots rotate seats.",
        ),
    ] = "random",
    seed: Annotated[int, typer.Option(metavar="S", help="The same seed plays the same games.")] = 0,
    workers: Annotated[
        int, typer.Option(min=1, max=_MOST_WORKERS, metavar="W", help="Processes to play on.")
    ] = 1,
    preset: PresetName = None,
    settings: Settings = None,
    cards: Cards = None,
    record: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save the first game, for `replay`.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Play many games among bots, and sum them up.

    For example: backroom sim GAME --players 3 --bots heuristic
    """
    from backroom.lab.job import Job
    from backroom.lab.simulation import simulate

    names = [name.strip() for name in bots.split(",")]
    count = max(DEFAULT_PLAYERS, len(names)) if players is None else players
    job = Job(game_from_flags(game, count, preset, settings, cards), names, seed)
    if record is not None:
        _save_first_game(job, record)
    summary = simulate(job, games, workers)
    print(json.dumps(summary) if as_json else _in_words(job, summary))


def _save_first_game(job: "Job", file: Path) -> None:
    try:
        file.write_text(json.dumps(job.play_recorded(0).record()), encoding="utf-8")
    except OSError as fault:
        raise BackroomError(f"Cannot write {file}: {fault.strerror}.") from None


def _in_words(job: "Job", summary: JsonObject) -> str:
    rows = [("unfinished games", f"{summary['unfinished']:,}")]
    for seat, share in enumerate(summary["win_share_by_seat"]):
        rows.append((f"won by seat {seat}", f"{share:.1%}"))
    if len(summary["win_share_by_bot"]) > 1:
        for bot, share in summary["win_share_by_bot"].items():
            rows.append((f"won by {bot}", f"{share:.1%}"))
    for name, figure in summary["measures"].items():
        spread = f"median {figure['median']:g}, from {figure['least']} to {figure['most']}"
        rows.append((name.replace("_", " "), f"mean {figure['mean']:.1f}, {spread}"))
    build = "compiled" if summary["compiled"] else "pure Python"
    rows.append(("decisions", f"{summary['decisions']:,} in {summary['seconds']:.2f} s ({build})"))
    rows.append(("digest", summary["digest"]))

    width = max(len(name) for name, _ in rows)
    heading = (
        f"{job.game.definition.title}: {summary['games']:,} games, {job.game.players} players, "
        f"bots: {', '.join(job.bots)}"
    )
    return "\n".join([heading, *(f"  {name:<{width}}  {value}" for name, value in rows)])
