"""A preset as a file, which `tune` writes and `--preset` reads."""

import json
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from backroom.core.content import fault_at, raise_faults
from backroom.core.definition import Preset
from backroom.core.errors import RecordError, SetupError
from backroom.core.fields import read_field
from backroom.runtime.files import write_text
from backroom.sheets.characters import broken_character_in, control_character_in

_FORMAT = "backroom-preset"
_FORMAT_VERSION = 1


def write_preset(file: Path, game_name: str, preset: Preset) -> None:
    stored = {"format": _FORMAT, "format_version": _FORMAT_VERSION, "game": game_name}
    stored |= {"title": preset.title, "help": preset.help}
    stored |= {"options": preset.options, "content": preset.content}
    write_text(file, json.dumps(stored, indent=2, ensure_ascii=False) + "\n")


def read_preset(file: Path) -> tuple[str, Preset]:
    """The name of its game, and the preset, which is named after the file."""
    game, preset = _read(file)
    raise_faults([f"{file}, sheet {it}" for it in _faulty_cells(preset, broken_character_in)])
    # An older Backroom may have written these, so the preset must still open.
    for warning in _faulty_cells(preset, control_character_in):
        print(f"Warning: {file}, sheet {warning}", file=sys.stderr)
    return game, preset


def _faulty_cells(preset: Preset, problem_in: Callable[[str], str | None]) -> Iterator[str]:
    """A sheet of the wrong shape is refused later, when the game is made."""
    for sheet, rows in preset.content.items():
        for index, row in enumerate(rows if isinstance(rows, list) else []):
            for column, cell in row.items() if isinstance(row, dict) else []:
                if problem := problem_in(str(cell)):
                    yield fault_at(sheet, index, column, problem)


def _read(file: Path) -> tuple[str, Preset]:
    try:
        stored = json.loads(file.read_bytes())
        if read_field(stored, "format", str) != _FORMAT:
            raise RecordError("it has another format")
        if read_field(stored, "format_version", int) > _FORMAT_VERSION:
            raise SetupError(f"{file} was written by a newer Backroom.")
        return read_field(stored, "game", str), Preset(
            file.stem,
            read_field(stored, "title", str),
            read_field(stored, "help", str),
            read_field(stored, "options", dict),
            content=read_field(stored, "content", dict),
        )
    except OSError as fault:
        raise SetupError(f"Cannot read {file}: {fault.strerror}.") from None
    except (ValueError, RecursionError):
        raise SetupError(f"{file} is not a preset: it is not whole JSON.") from None
    except RecordError as fault:
        raise SetupError(f"{file} is not a preset: {str(fault).rstrip('.')}.") from None
