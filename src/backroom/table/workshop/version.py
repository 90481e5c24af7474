"""A version as the server holds it: with its sheets unparsed, so that it is cheap to hand on."""

import json
from dataclasses import replace
from typing import NamedTuple

from backroom.core.definition import GameDefinition, Preset
from backroom.core.options import Options
from backroom.loading.library import find_preset
from backroom.sheets.reading import read_content
from backroom.table.errors import Damaged


class Version(NamedTuple):
    id: str
    title: str
    options: Options
    content: str | None
    """Its own sheets as JSON. None if it is one of the game's presets."""
    revision: int = 0
    """How many times it had been saved. A preset's is 0."""

    @property
    def name(self) -> str:
        """For whatever is made from it, so that one save is not taken for another."""
        return f"{self.title}, save {self.revision}" if self.revision else self.title

    def as_preset(self, definition: GameDefinition) -> Preset:
        """For a worker."""
        if self.content is None:
            preset = find_preset(definition, self.id)
            folder = preset.content_folder
            content = {} if folder is None else read_content(folder, definition.sheets)
            return replace(preset, content_folder=None, content=content)
        try:
            content = json.loads(self.content)
        except ValueError:
            raise Damaged("That version's stored data is damaged.") from None
        return Preset(self.id, self.title, "From the workshop.", self.options, content=content)
