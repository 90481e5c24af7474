"""Checks a version as it is being edited. One fault must not hide the rest of the work."""

import re
from dataclasses import replace

from backroom.core.content import Content
from backroom.core.data import JsonObject
from backroom.core.definition import GameDefinition, Preset
from backroom.core.errors import SetupError
from backroom.core.options import Options, resolve_options
from backroom.loading.library import Examined, examine_for_any_number, usual_setup
from backroom.sheets.draft import Draft, Fault
from backroom.table.workshop.replies import Checked

_OPTIONS = "options"
_TRIES_AT_A_PREVIEW = 3


def examine_sketch(definition: GameDefinition, sketch: Preset) -> Examined:
    draft = Draft.of_rows(sketch.content, definition.sheets)
    return examine_for_any_number(definition, None, draft, sketch.options)


def check(definition: GameDefinition, sketch: Preset) -> Checked:
    """The sketch's cells are as they were typed."""
    workable, examined, in_options = without_faulty_options(definition, sketch)
    _, usual = usual_setup(definition, None, workable.options)
    return {
        "faults": in_options + examined.faults,
        "warnings": examined.warnings,
        "usual": usual,
        "changed": [
            name
            for name, rows in examined.content.items()
            if rows != usual.get(name, []) or len(rows) != len(sketch.content[name])
        ],
        "players": list(examined.player_counts),
        "reference": _reference(definition, workable, examined),
    }


def without_faulty_options(
    definition: GameDefinition, sketch: Preset
) -> tuple[Preset, Examined, list[Fault]]:
    """What is left of the sketch, what is found in that, and the faults of the options."""
    options, faults = dict(sketch.options), []
    for name, value in sketch.options.items():
        try:
            resolve_options(definition.options, {name: value})
        except SetupError as refusal:
            faults.append(Fault(str(refusal), "", _OPTIONS, None, name))
            del options[name]
    while True:
        workable = replace(sketch, options=options)
        try:
            return workable, examine_sketch(definition, workable), faults
        except SetupError as refusal:
            if not options:
                raise
            blamed = _to_blame(str(refusal), options)
            faults.append(Fault(str(refusal), "", _OPTIONS, None, blamed))
            options = {it: to for it, to in options.items() if blamed not in (it, None)}


def _to_blame(refusal: str, changed: Options) -> str | None:
    """The changed option that it names first."""
    return next((word for word in re.findall(r"\w+", refusal) if word in changed), None)


def _reference(definition: GameDefinition, sketch: Preset, examined: Examined) -> JsonObject | None:
    """Of the game without its faulty rows. Leaving one out may put a fault in another."""
    for _ in range(_TRIES_AT_A_PREVIEW):
        if examined.game is not None:
            break
        fewer = _without_faulty_rows(sketch.content, examined.faults)
        if fewer == sketch.content:
            break
        sketch = replace(sketch, content=fewer)
        examined = without_faulty_options(definition, sketch)[1]
    return None if examined.game is None else examined.game.reference()


def _without_faulty_rows(content: Content, faults: list[Fault]) -> Content:
    """A sheet that is faulty as a whole gives way to the game's own."""
    faulty = {(fault.sheet, fault.row) for fault in faults}
    return {
        name: [row for number, row in enumerate(rows, start=1) if (name, number) not in faulty]
        for name, rows in content.items()
        if (name, None) not in faulty
    }
