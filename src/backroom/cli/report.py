"""`backroom report`."""

import json
import shlex
import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from backroom.cli.flags import AsJson, LabFlags, flag, with_flag_groups
from backroom.cli.progress import showing_progress
from backroom.core.game import Game
from backroom.core.registry import find_game
from backroom.core.wording import counted
from backroom.runtime.extras import require_extra
from backroom.runtime.files import check_writable, write_text
from backroom.runtime.signals import interrupted_by_stop_signals
from backroom.runtime.workers import is_in_workshop

if TYPE_CHECKING:
    from backroom.lab.survey import Run

_TIMES_AS_MANY_IF_THOROUGH = 10
_NOT_COMPILED = "This Backroom is not compiled, so it played fewer games."


@with_flag_groups
def report(
    *,
    out: Annotated[
        Path | None, flag("FILE", "The page to write. By default, GAME-report.html.")
    ] = None,
    thorough: Annotated[
        bool, typer.Option("--thorough", help="Ten times the games, and `search` at full strength.")
    ] = False,
    db: Annotated[
        str | None, flag("URL", "Also show people's finished games from this server's database.")
    ] = None,
    lab: LabFlags,
    as_json: AsJson = False,
) -> None:
    """Find what is wrong with the rules, and write it up as one page.

    For example: backroom report GAME --out report.html
    """
    require_extra("lab", "A report")
    from backroom.lab.job import study_for
    from backroom.lab.report import Report
    from backroom.lab.runners import open_runner
    from backroom.lab.simulation import is_compiled
    from backroom.lab.survey import Survey, usual_games

    definition = find_game(lab.game)
    plan = study_for(definition).plan
    if lab.players is None and "," not in (lab.bots or ""):
        lab = replace(lab, players=plan.players)
    job = lab.job()
    file = out or Path(f"{definition.name}-report.html")
    check_writable(file)
    people, remarks = (None, []) if db is None else _peoples_games(db, job.game)
    count = lab.games or (
        plan.games * _TIMES_AS_MANY_IF_THOROUGH if thorough else usual_games(definition)
    )
    remarks += [_NOT_COMPILED] * (not (lab.games or thorough or is_compiled()))

    made = Report(Survey(job, count, is_thorough=thorough), people, remarks)
    with open_runner(lab.workers, lab.cluster) as runner:
        with showing_progress(made.games_to_play()) as runner.on_games:
            made.carry_out(runner)
        write_text(file, made.page(runner, _command(count, db)))
    if as_json:
        print(json.dumps({**made.to_json(), "remarks": remarks, "page": str(file)}))
        return
    for part in made.parts:
        found = f"{counted(len(part.findings), 'finding')}:"
        none = "these games show no flaw clearly. More games might: see --games and --thorough."
        print(f"Among {part.name}, {found if part.findings else none}")
        for finding in part.findings:
            print(f"  {finding.sentence}")
    print(" ".join([*remarks, f"The evidence and the plots are in {file}"]))


def _command(games: int, database: str | None) -> str:
    """A database's address may hold a password, so it is left out."""
    if is_in_workshop():
        return "choose Report in the workshop"
    words = [word.replace(database, "URL") if database else word for word in sys.argv[1:]]
    has_count = any(word.startswith("--games") for word in words)
    return shlex.join(["backroom", *words, *([] if has_count else ["--games", str(games)])])


def _peoples_games(database: str, game: Game) -> "tuple[Run | None, list[str]]":
    from backroom.lab.survey import run_of_records
    from backroom.table.storage.archive import finished_games

    with interrupted_by_stop_signals():
        finished = finished_games(database, game)
    for table_id in finished.damaged:
        print(f"Warning: table {table_id} is damaged, and is left out.", file=sys.stderr)
    records, others = finished.records, finished.under_other_rules
    found = counted(len(records), "finished game")
    remark = f"The database has {found} that people played under these rules"
    remark += f", and {others} under others, which are left out." if others else "."
    what = "Games with at least one person, from the database"
    return run_of_records(what, records, game) if records else None, [remark]
