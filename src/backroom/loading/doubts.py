"""Warnings that hold for any game's sheets. Each is in the form of `fault_at`."""

import re
from collections.abc import Iterator
from functools import partial

from backroom.core.content import IMAGE, Content, fault_at, keyword
from backroom.core.definition import GameDefinition
from backroom.core.errors import SetupError, quote
from backroom.core.options import Options, resolve_options
from backroom.core.presentation import RULEBOOK, TITLE, PictureIndex
from backroom.sheets.reading import read_content

_FORMULA = re.compile(r"=.*(\b[A-Za-z]{1,3}\$?[0-9]+\b|[A-Za-z]\(|[0-9][-+*/][0-9])")


def formulas_as_text(own: Content) -> Iterator[str]:
    problem = "This looks like a formula that was kept as text. It is used just as it is written."
    for name, rows in own.items():
        for place, row in enumerate(rows):
            cells = [it for it in row if it != IMAGE.name and _FORMULA.match(str(row[it]))]
            yield from (fault_at(name, place, column, problem) for column in cells)


def names_alike(definition: GameDefinition, usual: Content, own: Content) -> Iterator[str]:
    """Names that differ only in capitals, spaces or hyphens were most likely meant as one."""
    sheets = [sheet.name for sheet in definition.sheets if sheet.columns[0].name == "name"]
    first_spellings: dict[str, str] = {}
    for sheet in sorted(sheets, key=own.__contains__):
        for place, row in enumerate((usual | own).get(sheet, [])):
            name = str(row["name"])
            first = first_spellings.setdefault(keyword(name), name)
            if first != name and sheet in own:
                problem = f"{quote(first)} is almost the same name. They count as two."
                yield fault_at(sheet, place, "name", problem)


def unused_in_titles(own: Content) -> Iterator[str]:
    rows = own.get(RULEBOOK.name, [])
    places = [place for place, row in enumerate(rows) if row["part"] == TITLE]
    for place in places:
        if place != places[-1]:
            problem = "A later row gives the title, so this is unused."
            yield fault_at(RULEBOOK.name, place, "part", problem)
        elif rows[place]["heading"]:
            problem = "A title has no heading, so this is unused."
            yield fault_at(RULEBOOK.name, place, "heading", problem)


def missing_pictures(own: Content, whole: Content, reasons: dict[str, str]) -> Iterator[str]:
    index = PictureIndex(whole)
    for sheet, rows in own.items():
        for place, row in enumerate(rows):
            name = str(row.get(IMAGE.name, ""))
            if name and not index.id_of(name):
                problem = f"There is no picture named {quote(name)}."
                if name in reasons:
                    problem = f"{quote(name)} is left out. {reasons[name]}"
                yield fault_at(
                    sheet, place, IMAGE.name, f"{problem} The card has its usual drawing."
                )


def inherited_descriptions(definition: GameDefinition, usual: Content, own: Content) -> list[str]:
    """A preset's sheet may add to a row by its name, though the designer has rewritten it."""
    warnings = []
    for sheet in definition.sheets:
        if not sheet.describes or sheet.name in own:
            continue
        described = {row[sheet.columns[0].name] for row in usual[sheet.name]}
        problem = (
            f"The preset's {sheet.name} sheet adds to this row. To stop that, give your own "
            f"{sheet.name} sheet, which may be only a header."
        )
        warnings += [
            fault_at(name, place, "name", problem)
            for name in sheet.describes
            for place, row in enumerate(own.get(name, []))
            if row["name"] in described and row not in usual[name]
        ]
    return warnings


def overruled_options(definition: GameDefinition, chosen: Options, own: Content) -> Iterator[str]:
    for name, sheet in options_without_effect(definition, chosen, own):
        yield (
            f"{sheet}: The option {name} does not change your own {sheet} sheet, which is "
            f"used as it is. Change the sheet itself, or go back to the game's own."
        )


def options_without_effect(
    definition: GameDefinition, chosen: Options, own: Content
) -> Iterator[tuple[str, str]]:
    """Some options choose a sheet, such as a map, and the designer's own takes its place.

    Gives the name of each such option that has been changed, with its sheet's.
    """
    choose = definition.content_for_options
    if choose is None or not own:
        return
    read = partial(read_content, sheets=definition.sheets)
    usual = resolve_options(definition.options, {})
    try:
        asked_for = choose(chosen, read)
    except SetupError:  # these options work only with these sheets
        return
    changed = [name for name, value in chosen.items() if value != usual[name]]
    for sheet in [it for it in own if it in asked_for and asked_for[it] != own[it]]:
        for name in changed:
            try:
                chooses = choose(chosen | {name: usual[name]}, read)[sheet] != asked_for[sheet]
            except SetupError:
                continue
            if chooses:
                yield name, sheet
