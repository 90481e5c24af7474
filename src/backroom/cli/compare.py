"""`backroom compare`."""

import json
import math
import textwrap
from dataclasses import replace
from functools import partial
from itertools import product
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from backroom.cli.flags import AsJson, LabFlags, flag, with_flag_groups
from backroom.cli.progress import showing_progress
from backroom.cli.variations import read_variations
from backroom.core.data import JsonObject
from backroom.core.errors import SetupError
from backroom.core.hooks.study import Study
from backroom.core.presentation import as_played
from backroom.runtime.extras import require_extra

if TYPE_CHECKING:
    from backroom.lab.comparison import ComparedFigure

_MOST_VARIANTS = 64
_SECONDS_TO_PLAY = 30
_LINE = 100
_OWN_CARDS = "default"


@with_flag_groups
def compare(
    vary: Annotated[
        list[str],
        flag(
            "NAME=A,B",
            "An option, `preset` or `cards`, and its values; the first is the baseline. "
            "`cards=default,FOLDER` compares a folder with the game's own. "
            "Repeat it to try every combination.",
        ),
    ],
    lab: LabFlags,
    as_json: AsJson = False,
) -> None:
    """Play variants of the rules on the same seeds, and say what changed.

    For example: backroom compare GAME --vary preset=default,revised
    """
    require_extra("lab", "A comparison")
    from backroom.bots import BEST_AT_ONCE
    from backroom.lab import comparison
    from backroom.lab.budget import Budget
    from backroom.lab.runners import open_runner
    from backroom.lab.sizing import games_in

    variants = _variants(read_variations(vary))
    jobs = [_varied(lab, variant).job() for variant in variants]
    played = [as_played(job.game.definition.sheets, job.game.content) for job in jobs]
    if lab.bots is None and any(content != played[0] for content in played):
        # No rule of thumb knows a new card.
        jobs = [replace(job, bots=[BEST_AT_ONCE]) for job in jobs]
    with open_runner(lab.workers, lab.cluster) as runner:
        if jobs[0].needs_lessons:
            share = Budget(lab.games).share_of_learning()
            jobs = list(runner.each(partial(job.practised, share) for job in jobs))
        count = lab.games or games_in(
            _SECONDS_TO_PLAY, jobs, runner.workers, jobs[0].study.plan.games
        )
        with showing_progress(count) as runner.on_games:
            changes = comparison.compare(jobs[0], jobs[1:], count, runner)

    baseline, *names = [
        " ".join(f"{name}={value}" for name, value in each.items()) for each in variants
    ]
    caveat = comparison.caveat(jobs[0], count)
    if as_json:
        told = [
            {"variant": variant, "figures": [_explained(it, jobs[0].study) for it in each]}
            for variant, each in zip(variants[1:], changes, strict=True)
        ]
        setting = {"games": count, "bots": jobs[0].bots, "baseline": variants[0]}
        print(json.dumps({**setting, "variants": told, "caveat": caveat}))
        return
    for name, each in zip(names, changes, strict=True):
        print(f"{name}, against {baseline}:\n{_in_words(each, jobs[0].study)}\n")
    print(textwrap.fill(caveat, _LINE))


def _varied(lab: LabFlags, variant: dict[str, str]) -> LabFlags:
    options = dict(variant)
    preset, cards = options.pop("preset", lab.preset), options.pop("cards", lab.cards)
    settings = [*(lab.settings or []), *(f"{name}={value}" for name, value in options.items())]
    own_cards = None if cards is None or cards == _OWN_CARDS else Path(cards)
    return replace(lab, preset=preset, settings=settings, cards=own_cards)


def _variants(variations: dict[str, list[str]]) -> list[dict[str, str]]:
    for name, values in variations.items():
        if len(values) < 2 or "" in values:
            raise SetupError(f"--vary needs two values or more, as in --vary {name}=A,B")
    if (count := math.prod(map(len, variations.values()))) > _MOST_VARIANTS:
        raise SetupError(f"That makes {count:,} variants, and the most is {_MOST_VARIANTS}.")
    return [dict(zip(variations, values, strict=True)) for values in product(*variations.values())]


def _explained(change: "ComparedFigure", study: Study[Any]) -> JsonObject:
    from backroom.lab.figures import meaning_of

    return change.to_json() | {"meaning": meaning_of(change.figure, study)}


def _in_words(changes: "list[ComparedFigure]", study: Study[Any]) -> str:
    if all(change.is_identical for change in changes):
        return "  No figure differed in any game."
    groups = {
        "Changed": [change for change in changes if change.is_clear],
        "These games cannot tell": [it for it in changes if not (it.is_clear or it.is_identical)],
    }
    lines = []
    for heading, group in groups.items():
        lines += [f"  {heading}:"] * bool(group)
        for change in group:
            meaning = _explained(change, study)["meaning"] if change.is_clear else ""
            lines += [
                f"    {change.title}: {change.in_words()}",
                *[f"      {meaning}"] * bool(meaning),
            ]
    if same := [change.title for change in changes if change.is_identical]:
        lines.append(f"  The same in every game: {', '.join(same)}.")
    return "\n".join(lines)
