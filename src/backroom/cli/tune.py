"""`backroom tune`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from backroom.cli.flags import MOST_GAMES, AsJson, LabFlags, flag, taught, with_flag_groups
from backroom.cli.variations import knob, read_target, read_variations
from backroom.core.definition import Preset
from backroom.core.errors import SetupError
from backroom.loading.library import changed_options, own_sheets
from backroom.loading.presets import write_preset
from backroom.runtime.extras import require_extra
from backroom.runtime.files import check_writable

if TYPE_CHECKING:
    from backroom.lab.tuning import Target, Tuned

_FAIR_SEATS = "share_seat_gap=0..3%"
_SECONDS_FOR_A_TRIAL = 2


@with_flag_groups
def tune(
    *,
    vary: Annotated[
        list[str] | None,
        flag(
            "NAME[=A,B|=LOW..HIGH]",
            "An option to search; may be repeated. By default, a few that matter.",
        ),
    ] = None,
    target: Annotated[
        list[str] | None,
        flag(
            "FIGURE=LOW..HIGH",
            f"A figure that `compare` prints, or fair seats (the default): {_FAIR_SEATS}. "
            "May be repeated.",
        ),
    ] = None,
    trials: Annotated[int, flag("T", "How many settings to try.", min=1, max=MOST_GAMES)] = 25,
    out: Annotated[
        Path | None, flag("FILE", "The preset to write. By default, GAME-tuned.json.")
    ] = None,
    lab: LabFlags,
    as_json: AsJson = False,
) -> None:
    """Search options for your targets, confirm the best on fresh seeds, and write a preset.

    For example: backroom tune GAME --vary OPTION=1..5 --target decisions=100..150
    """
    require_extra("lab", "Tuning")
    from backroom.lab.job import study_for
    from backroom.lab.runners import every_core
    from backroom.lab.sizing import games_in
    from backroom.lab.tuning import FINALISTS, GAMES_TO_CONFIRM, Tuner

    job = lab.job()
    definition = job.game.definition
    variations = read_variations(vary or list(study_for(definition).knobs))
    if not variations:
        raise SetupError("Name the options to search with --vary.")
    knobs = {name: knob(definition, name, values) for name, values in variations.items()}
    aims = target or [_FAIR_SEATS]
    targets = [read_target(each) for each in aims]
    file = out or Path(f"{definition.name}-tuned.json")
    if file.suffix.lower() != ".json":
        raise SetupError(f"A preset's name ends in .json, and {file} does not.")
    check_writable(file)

    runs, most = 1 + trials + FINALISTS + 2 * GAMES_TO_CONFIRM, job.study.plan.games // 2
    workers = lab.workers or every_core()
    count = lab.games or games_in(_SECONDS_FOR_A_TRIAL, [taught(job)], workers, most)
    with lab.runner(count * runs) as runner:
        tuned = Tuner(job, knobs, targets, runner).tune(trials, count)
    purpose = f"Tuned among bots, with {job.game.players} players, for {', '.join(aims)}."
    options = changed_options(definition, job.game.options | tuned.changes)
    preset = Preset(file.stem, file.stem, purpose, options, content=own_sheets(job.game))
    write_preset(file, definition.name, preset)
    if as_json:
        print(json.dumps({**tuned.to_json(targets), "bots": job.bots, "preset": str(file)}))
        return
    print(_in_words(tuned, targets, count * GAMES_TO_CONFIRM))
    print(f"{job.game.players} bots played ({', '.join(job.bots)}), and bots are not people.")
    print(f"To play it: backroom serve --preset {file}")


def _in_words(tuned: "Tuned", targets: "list[Target]", games: int) -> str:
    from backroom.lab.figures import worded

    changes = ", ".join(f"{name}={value}" for name, value in tuned.changes.items())
    best = changes or "to change nothing"
    lines = [f"Of {tuned.settings_tried} settings, the best is {best}. On {games:,} fresh seeds:"]
    for target in targets:
        name, after = target.figure, tuned.after[target.figure]
        before, value = worded(name, tuned.before[name].value), worded(name, after.value)
        interval, aim = (
            f"{worded(name, it.low)} to {worded(name, it.high)}" for it in (after, target)
        )
        lines.append(
            f"  {name}: {value} ({interval}), and {before} before. "
            f"The target, {aim}, is {target.verdict(after)}."
        )
    return "\n".join(lines)
