"""`backroom replay --export`: documents about a recorded game, made without a server."""

import sys
from pathlib import Path

from backroom.core.definition import GameDefinition, Story, Typeset, export_names, story_of
from backroom.core.errors import SetupError, quote
from backroom.core.record import Record
from backroom.core.replay import game_of_record, replay_steps
from backroom.runtime.extras import require_extra
from backroom.runtime.files import check_writable, replacing

_MOST_CHARACTERS_NAMED = 10


def write_exports(
    record: Record, names: object, files: list[Path], with_bookkeeping: bool, font: str | None
) -> None:
    """`names` is whatever the record's file has under that key."""
    definition = game_of_record(record.setup).definition
    exports = {file: _export_for(definition, file) for file in files}
    if record.outcome is None:
        raise SetupError("The recorded game is not over yet, so it cannot be exported.")
    for file in files:
        check_writable(file)
    *_, state = replay_steps(record)
    players = [_name_of(names, seat) for seat in range(record.setup["players"])]
    story = story_of(players, state.view(None), record.history, with_bookkeeping)
    made = {
        file: definition.exports[name](story).encode(errors="replace")
        if name in definition.exports
        else _typeset(definition.typeset_exports[name], story, font)
        for file, name in exports.items()
    }
    for file, data in made.items():
        with replacing(file) as draft:
            draft.write_bytes(data)


def _export_for(definition: GameDefinition, file: Path) -> str:
    """The export of that name, or else the first with that suffix."""
    names = export_names(definition)
    if not names:
        raise SetupError(f"{definition.title} has nothing to export.")
    alike = [name for name in names if Path(name).suffix == file.suffix.lower()]
    if not alike:
        suffixes = ", ".join(dict.fromkeys(Path(name).suffix for name in names))
        raise SetupError(f"Cannot export to {file}. Its name must end in one of: {suffixes}.")
    return file.name if file.name in alike else alike[0]


def _name_of(names: object, seat: int) -> str:
    name = names[seat] if isinstance(names, list) and seat < len(names) else None
    return name if isinstance(name, str) and name.strip() else f"Player {seat + 1}"


def _typeset(export: Typeset, story: Story, font: str | None) -> bytes:
    require_extra("print", "A PDF")
    from backroom.press.books import code_of, typeset

    pdf, missing = typeset(export.template, export.data(story), font)
    if missing:
        named = [f"{quote(it)} ({code_of(it)})" for it in missing[:_MOST_CHARACTERS_NAMED]]
        more = " and others" if len(missing) > len(named) else ""
        print(
            f"No font has {', '.join(named)}{more}, so the PDF has Unicode numbers instead. "
            "Name a font with --font.",
            file=sys.stderr,
        )
    return pdf
