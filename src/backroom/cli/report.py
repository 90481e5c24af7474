"""`backroom report`."""

import json
import shlex
import sys
import textwrap
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from backroom.cli.flags import AsJson, LabFlags, flag, version_from_flags, with_flag_groups
from backroom.cli.progress import showing_share_done
from backroom.core.errors import SetupError
from backroom.core.game import Game
from backroom.core.registry import find_game
from backroom.core.wording import counted
from backroom.lab.budget import USUAL_SECONDS, Budget
from backroom.runtime.extras import require_extra
from backroom.runtime.files import check_writable, write_text
from backroom.runtime.signals import interrupted_by_stop_signals
from backroom.runtime.workers import is_in_workshop

if TYPE_CHECKING:
    from backroom.lab.findings import Finding
    from backroom.lab.survey import PeoplesGames

_TIMES_AS_LONG_IF_THOROUGH = 10
_START_OF_A_PAGE = b"<!doctype html>"
_MOST_SECONDS = 10**6
_LINE = 100
_HEADINGS = {
    "holds": "These hold for a stronger player too",
    "depends_on_player": "These depend on the player",
    "unconfirmed": "These are unconfirmed",
}


@with_flag_groups
def report(
    *,
    out: Annotated[
        Path | None, flag("FILE", "The page to write. By default, GAME-report.html.")
    ] = None,
    seconds: Annotated[
        int | None,
        flag("S", f"How long to play. By default, {USUAL_SECONDS}.", min=1, max=_MOST_SECONDS),
    ] = None,
    thorough: Annotated[
        bool,
        typer.Option("--thorough", help="Play for ten times as long, unless --games is given."),
    ] = False,
    db: Annotated[
        str | None, flag("URL", "Also show people's finished games from this server's database.")
    ] = None,
    lab: LabFlags,
    as_json: AsJson = False,
) -> None:
    """Find what is wrong with the rules and what would mend it, and write it up as one page.

    For example: backroom report GAME --out report.html
    """
    require_extra("lab", "A report")
    budget = _budget(lab.games, seconds, thorough)
    from backroom.lab.job import study_for
    from backroom.lab.page import page_of
    from backroom.lab.report import Report
    from backroom.lab.runners import open_runner

    definition = find_game(lab.game)
    if lab.players is None and "," not in (lab.bots or ""):
        lab = replace(lab, players=study_for(definition).plan.players)
    job = lab.job()
    file = out or Path(f"{definition.name}-report.html")
    check_writable(file)
    _refuse_to_replace_other_work(file)
    people, remarks = (None, []) if db is None else _peoples_games(db, job.game)

    made = Report(job, budget, people)
    with open_runner(lab.workers, lab.cluster) as runner:
        with showing_share_done() as show:
            meter = made.progress_meter()
            runner.on_games = lambda games: show(meter(games), "Playing")
            made.carry_out(runner)
        remarks += made.remarks()
        version = version_from_flags(definition, lab.preset, lab.settings, lab.cards)
        again, longer = _command(db), _how_to_play_more(budget)
        write_text(file, page_of(made, runner, version, remarks, again, longer))
    if as_json:
        print(json.dumps({**made.to_json(), "remarks": remarks, "page": str(file)}))
        return
    for part in made.parts:
        none = f"these games show no flaw clearly. More games might: {_how_to_play_more(budget)}."
        found = f"{counted(len(part.findings), 'finding')}."
        print(f"Among {part.name}, {found if part.findings else none}")
        for verdict, heading in _HEADINGS.items():
            if findings := [it for it in part.findings if it.verdict == verdict]:
                print(f"{heading}:", *map(_in_words, findings), sep="\n")
    print(" ".join([*remarks, f"The evidence and the plots are in {file}"]))


def _refuse_to_replace_other_work(file: Path) -> None:
    if file.is_file() and file.suffix.lower() not in (".html", ".htm"):
        with file.open("rb") as existing:
            if existing.read(len(_START_OF_A_PAGE)) not in (b"", _START_OF_A_PAGE):
                raise SetupError(f"{file} is not a report, so it is kept. Choose another name.")


def _budget(games: int | None, seconds: int | None, is_thorough: bool) -> Budget:
    effort = _TIMES_AS_LONG_IF_THOROUGH if is_thorough else 1
    if games is None:
        return Budget.of_seconds((seconds or USUAL_SECONDS) * effort)
    if seconds is not None:
        raise SetupError("A report is sized by --games or by --seconds, and not by both.")
    return Budget(games)


def _in_words(finding: "Finding") -> str:
    cure, details = finding.cure, [finding.cause]
    if cure is not None and cure.mends:
        details.append(f"Cure: change {cure.change_in_words}. {cure.side_effects_in_words}")
    indented = [textwrap.indent(textwrap.fill(it, _LINE - 4), " " * 4) for it in details if it]
    return "\n".join([f"  {finding.headline.sentence}", *indented])


def _how_to_play_more(budget: Budget) -> str:
    if is_in_workshop():
        return "ask for a thorough report, or for more games"
    return "add --thorough, or raise --seconds" if budget.games is None else "raise --games"


def _command(database: str | None) -> str:
    """A database's address may hold a password, so it is left out."""
    if is_in_workshop():
        return "choose Report in the workshop"
    words = [word.replace(database, "URL") if database else word for word in sys.argv[1:]]
    return shlex.join(["backroom", *words])


def _peoples_games(database: str, game: Game) -> "tuple[PeoplesGames | None, list[str]]":
    from backroom.lab.survey import PeoplesGames
    from backroom.table.storage.archive import finished_games

    with interrupted_by_stop_signals():
        finished = finished_games(database, game)
    for table_id in finished.damaged:
        print(f"Warning: table {table_id} is damaged, and is left out.", file=sys.stderr)
    records, others = finished.records, finished.under_other_rules
    found = counted(len(records), "finished game")
    remark = f"The database has {found} that people played under these rules"
    remark += f", and {others} under others, which are left out." if others else "."
    return PeoplesGames(records, game) if records else None, [remark]
