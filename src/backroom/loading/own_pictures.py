"""The pictures that lie beside an author's own sheets. A process reads them once."""

from typing import NamedTuple

from cachetools import cached

from backroom.core.content import PICTURES, Row
from backroom.core.definition import GameDefinition
from backroom.sheets.pictures import add_pictures
from backroom.sheets.reading import read_path


class OwnPictures(NamedTuple):
    """`rows` are those of a `pictures` sheet, and `files` are by id."""

    rows: list[Row]
    files: dict[str, bytes]


@cached({}, key=lambda definition: (definition.name, definition.folder))
def own_pictures(definition: GameDefinition) -> OwnPictures:
    """Those of its presets too. Our own games have drawings in place of any."""
    rows: dict[object, Row] = {}
    files: dict[str, bytes] = {}
    if definition.has_pieces and definition.sheets and definition.folder is not None:
        presets = [preset.content_folder for preset in definition.presets]
        for folder in [*filter(None, presets), definition.folder / "content"]:
            draft = read_path(folder, definition.sheets)
            add_pictures(draft, folder)
            found = draft.sheets[PICTURES.name].check()[0] if draft.pictures else {}
            rows |= {row["name"]: row for row in found.values()}
            files |= draft.pictures
    return OwnPictures(list(rows.values()), files)
