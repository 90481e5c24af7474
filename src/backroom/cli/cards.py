"""`backroom cards export` and `backroom cards check`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from backroom.cli import flags
from backroom.core.errors import BackroomError
from backroom.core.registry import find_game
from backroom.core.wording import counted
from backroom.loading.library import Examined, examine_for_any_number, illustrated_draft
from backroom.runtime.files import replacing
from backroom.sheets.reading import SUFFIXES

cards = typer.Typer(help="Keep a game's cards in a spreadsheet.")


def _examined(
    game: str, preset: flags.PresetName, settings: flags.Settings, path: Path | None
) -> Examined:
    definition = find_game(game)
    if not definition.sheets:
        raise BackroomError(f"{definition.title} has no sheets: its rules hold all its content.")
    draft, options = illustrated_draft(definition, path), flags.read_settings(settings, "--set")
    chosen = flags.preset_from_flag(definition, preset)
    return examine_for_any_number(definition, chosen, draft, options)


@cards.command()
def export(
    game: flags.GameName,
    path: Annotated[
        Path, typer.Argument(help="A workbook ending in .xlsx, or a folder for CSV files.")
    ],
    preset: flags.PresetName = None,
    settings: flags.Settings = None,
    own_cards: flags.Cards = None,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace files that exist.")
    ] = False,
    as_json: flags.AsJson = False,
) -> None:
    """Write a game's cards and other sheets, to edit in a spreadsheet."""
    from backroom.sheets.export import as_csv, as_workbook

    chosen = _examined(game, preset, settings, own_cards).sound_game()
    definition = chosen.definition
    sheets = [sheet for sheet in definition.sheets if sheet.name in chosen.content]
    content = {sheet.name: chosen.content[sheet.name] for sheet in sheets}
    if path.suffix.lower() == ".xlsx":
        files = {path: as_workbook(definition, content)}
    elif path.suffix.lower() in SUFFIXES:
        raise BackroomError(f"Export to a workbook ending in .xlsx, or to a folder, not to {path}.")
    else:
        files = {
            path / f"{sheet.name}.csv": as_csv(sheet, content.get(sheet.name, []))
            for sheet in definition.sheets
        }
    for file in files:
        if file.exists() and not overwrite:
            raise BackroomError(
                f"{file} exists, and may hold your work. Choose another name, or add --overwrite."
            )
    for file, data in files.items():
        with replacing(file) as draft_file:
            file.parent.mkdir(parents=True, exist_ok=True)
            draft_file.write_bytes(data)
    told = f"Wrote {counted(len(definition.sheets), 'sheet')} to {path}"
    print(json.dumps(content) if as_json else told)


@cards.command()
def check(
    game: flags.GameName,
    path: Annotated[Path, typer.Argument(help="A folder, a workbook, or one sheet's file.")],
    preset: flags.PresetName = None,
    settings: flags.Settings = None,
    as_json: flags.AsJson = False,
) -> None:
    """List every fault in your sheets, and warn of what cannot work."""
    examined = _examined(game, preset, settings, path)
    sheets, own = examined.sound_game().definition.sheets, examined.content
    examined.warn()
    given = [sheet for sheet in sheets if sheet.name in own]
    content = {it.name: own[it.name] for it in given if own[it.name] or not it.is_for_show}
    counts = ", ".join(f"{it.name} ({counted(len(own[it.name]), 'row')})" for it in given)
    print(json.dumps(content) if as_json else f"No faults in {counts}.")
